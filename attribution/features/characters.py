"""Text as an array of code points, with its typography levelled."""

import unicodedata
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

SPACE, LETTER, DIGIT, UNSPACED, MARK, INVISIBLE = range(6)
"""Kinds of character. `UNSPACED` is a letter of a script written without spaces; `MARK` is punctuation."""
OTHER_STOPS = "。！？।؟۔։።"
"""Sentence ends outside the Latin script. No abbreviation uses them, and a space need not follow."""

_KINDS = {
    LETTER: r"[\p{L}\p{M}]",
    DIGIT: r"\p{N}",
    UNSPACED: r"[[\p{L}\p{M}]&&[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}ー〆]]",
    INVISIBLE: r"[\p{Cf}\p{Cc}\p{Variation_Selector}]",
    SPACE: r"\s",
}
_LEVELLED = {'"': "“”„‟«»‹›「」『』〝〞", "'": "‘’‚‛`´ʼ′", "—": "–―‒─", "-": "‐‑−", " ": "_"}
_TABLE_SIZE = 0x32400  # Every script ends below this; what lies above is read as one mark.


@dataclass(frozen=True)
class Characters:
    """The characters that count: their code points, their kinds, and their places in the text."""

    codes: NDArray[np.uint32]
    kinds: NDArray[np.uint8]
    places: NDArray[np.int32]

    def take(self, at: NDArray[np.intp]) -> "Characters":
        return Characters(self.codes.take(at), self.kinds.take(at), self.places.take(at))


def characters(text: str, *, as_typed: bool = False) -> Characters:
    """Drop what is an accident of saving or editing a text.

    Line wrapping, invisible characters and spaces inside an unspaced script never count. Unless
    `as_typed`, neither do kinds of quotes and dashes, underscores (e-texts' italics), paragraph breaks,
    or spacing around punctuation.

    >>> decode(characters("“Well -- it’s\\n  late ...”").codes)
    '"Well—it\\'s late…"'
    """
    found = _visible(text, _TYPED_FORM, _KIND) if as_typed else _visible(text, _LEVELLED_FORM, _LEVELLED_KIND)
    keep = _level_spaces(found.codes, found.kinds, as_typed)
    if not as_typed:
        keep[_level_marks(found.codes, found.kinds)] = False
    return found.take(np.flatnonzero(keep))


def loosely_spaced(text: str) -> Characters:
    """The tokens of `characters` in lower case, with less work: white space is left as it is."""
    found = _visible(text, _LOWER, _LEVELLED_KIND)
    found.kinds[_level_marks(found.codes, found.kinds)] = SPACE
    return found


def encode(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def decode(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def lower(codes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Lower-case and level each character in place of itself, so that positions hold."""
    return _LOWER.take(codes)


def runs(mask: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of true values starts and stops."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[::2], edges[1::2]


def _visible(text: str, form_of: NDArray[np.uint32], kind_of: NDArray[np.uint8]) -> Characters:
    points = np.minimum(encode(text), _TABLE_SIZE - 1, dtype=np.intp)
    codes, kinds = form_of.take(points), kind_of.take(points)
    found = Characters(codes, kinds, np.arange(len(codes), dtype=np.int32))
    return found.take(np.flatnonzero(kinds != INVISIBLE)) if INVISIBLE in kinds else found


def _level_spaces(codes: NDArray[np.uint32], kinds: NDArray[np.uint8], as_typed: bool) -> NDArray[np.bool_]:
    """Rewrite each run of white space as one character or none, and return the characters to keep."""
    keep = kinds != SPACE
    starts, stops = runs(~keep)
    inner = (starts > 0) & (stops < len(codes))
    starts, stops = starts[inner], stops[inner]
    before, after = kinds.take(starts - 1), kinds.take(stops)
    if as_typed:
        breaks = np.cumsum(codes == ord("\n"), dtype=np.int32)
        lines = breaks[stops] - breaks[starts - 1]
        wide = (lines == 0) & (stops - starts > 1)
        codes[starts] = np.select([lines > 1, wide], [ord("\n"), ord("\t")], ord(" "))
        keep[starts] = (lines > 1) | ((before != UNSPACED) & (after != UNSPACED))
    else:
        codes[starts] = ord(" ")
        keep[starts] = (before <= DIGIT) & (after <= DIGIT)
    return keep


def _level_marks(codes: NDArray[np.uint32], kinds: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Read `--` and ` - ` as a dash, `...` as an ellipsis, and a single quote outside a word as a quote.

    Returns the characters that have become part of the mark before them.
    """
    at = np.flatnonzero(kinds == MARK)
    marks = codes[at]
    padded = np.pad(kinds, 1)
    before, after = padded[at], padded[at + 2]
    marks[(marks == ord("'")) & ((before > DIGIT) | (before == SPACE) | (after != LETTER))] = ord('"')
    marks[(marks == ord("-")) & ((before == SPACE) | (before == MARK) | (after == MARK))] = ord("—")
    touching, merged = np.diff(at) == 1, []
    for parts, whole in (("—", "—"), (".…", "…")):
        member = np.isin(marks, encode(parts))
        repeats = np.flatnonzero(member[:-1] & member[1:] & touching)
        marks[repeats] = ord(whole)
        merged.append(at[repeats + 1])
    codes[at] = marks
    return np.concatenate(merged)


def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint32]]:
    """For each code point: its kind, its levelled form's kind, that form, and that form in lower case."""
    levelled = _TYPED_FORM.copy()
    everything = decode(levelled)
    kinds = np.full(_TABLE_SIZE, MARK, np.uint8)
    for kind, pattern in _KINDS.items():
        for found in regex.finditer(f"(?V1){pattern}+", everything):
            kinds[found.start() : found.end()] = kind
    full_width = slice(0xFF01, 0xFF5F)
    levelled[full_width] = encode(unicodedata.normalize("NFKC", everything[full_width]))
    for plain, forms in _LEVELLED.items():
        levelled[encode(forms)] = ord(plain)
    lowered = levelled.copy()
    for capital in regex.findall(r"\p{Changes_When_Lowercased}", everything):
        lowered[ord(capital)] = ord(capital.lower()[0])
    return kinds, kinds.take(levelled), levelled, lowered


_TYPED_FORM = np.arange(_TABLE_SIZE, dtype=np.uint32)
_KIND, _LEVELLED_KIND, _LEVELLED_FORM, _LOWER = _tables()
