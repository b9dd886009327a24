"""Words that a line end has broken."""

import re
from collections import Counter
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

_LETTERS = r"[^\W\d_]"
# One pattern a hyphen, since a pattern that starts with a plain character is found many times faster.
_BREAKS = {
    hyphen: re.compile(rf"{hyphen}(?<={_LETTERS}.)[ \t]*+\n[ \t]*+(?=({_LETTERS}{{1,40}}))")
    for hyphen in "-‐\xad¬"
}
_ALWAYS_BREAKS = "\xad¬"
_FIRST_HALF = re.compile(rf"{_LETTERS}*")
_WORD = re.compile(rf"{_LETTERS}+(?:-{_LETTERS}+)*")
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "och", "eller", "og"}


def rejoin(text: str) -> str:
    """Close up each word that is hyphenated at a line end, keeping the hyphen if it is the word's own.

    The text's other spellings of the word decide. Failing those, the hyphen stays in a text that
    mostly breaks its lines at real hyphens, and between two words that it uses apart.

    >>> rejoin("A well-known exam-\\nple is well-\\nknown: an example.")
    'A well-known example is well-known: an example.'
    """
    breaks = [at for hyphen, pattern in _BREAKS.items() if hyphen in text for at in pattern.finditer(text)]
    if not breaks:
        return text
    breaks.sort(key=re.Match.start)
    halves = {at.start(): (_word_before(text, at.start()), at[1].lower()) for at in breaks}
    words = _spellings(text)
    words.subtract(half for pair in halves.values() for half in pair)
    lean = {pair: words["-".join(pair)] - words["".join(pair)] for pair in halves.values()}
    habit = sum((vote > 0) - (vote < 0) for vote in lean.values())

    def close(at: re.Match[str]) -> str:
        hyphen = at[0][0]
        first, second = pair = halves[at.start()]
        if hyphen in _ALWAYS_BREAKS or lean[pair] < 0:
            return ""
        if lean[pair] > 0:
            return hyphen
        apart = words[first] > 0 and words[second] > 0
        if second in _CONJUNCTIONS and words[second] > 0:  # “pre- and post-war”
            return at[0]
        new_capital = at[1][0].isupper() and text[at.start() - 1].islower()
        chained = "-" in (text[at.start() - len(first) - 1], text[at.end(1) : at.end(1) + 1])
        return hyphen if habit > 1 or apart or new_capital or (chained and habit >= 0) else ""

    starts = [0, *(at.end() for at in breaks)]
    joined = (text[start : at.start()] + close(at) for start, at in zip(starts, breaks, strict=False))
    return "".join(joined) + text[starts[-1] :]


def _word_before(text: str, stop: int) -> str:
    found = _FIRST_HALF.match(text[max(stop - 40, 0) : stop][::-1])
    return found[0][::-1].lower() if found else ""


def _spellings(text: str) -> Counter[str]:
    """How often each word occurs, and each pair of words with a hyphen between them."""
    whole = pa.array([text.lower().replace("‐", "-").encode(errors="replace")], pa.large_string())
    chunks, counts = pc.value_counts(pc.ascii_split_whitespace(whole).values).flatten()
    words: Counter[str] = Counter()
    for chunk, count in zip(chunks.to_numpy(zero_copy_only=False), counts.to_numpy().tolist(), strict=True):
        for word in [chunk] if chunk.isalpha() else _WORD.findall(chunk):
            if "-" not in word:
                words[word] += count
                continue
            parts = word.split("-")
            for spelling in (*parts, *map("-".join, pairwise(parts))):
                words[spelling] += count
    return words
