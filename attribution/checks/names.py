"""An author's name in a text, which would give the answer away without any style."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from attribution.features.tokens import tokenise, tokens_of
from attribution.reading import Corpus, Document
from attribution.reading.books.headings import is_byline
from attribution.reading.drafts import BYLINES, Draft

_EDGE, _EDGE_LINES = 400, 3  # How far from either end a byline or a signature may stand.
_LAST = slice(-_EDGE_LINES, None)
_LONGEST_LINE = 80
_STOPS = tuple('.!?"”。,')
_WORD = re.compile(r"[^\W_]+")
_SIGNATURE = re.compile(r"[-–—~*_( ]*(?:(?i:by|signed|von|par|por):? )?(\w[\w.'’ -]*)[*_) ]*")


class Names:
    """The authors' names, as they would be written in a text."""

    def __init__(self, authors: Iterable[str | None]) -> None:
        spelt = {author: _name_words(author) for author in set(authors) if author}
        # A label such as “author01” or “A” is no name.
        self.words = {
            author: words
            for author, words in spelt.items()
            if not any(map(str.isdigit, author)) and any(map(_is_telling, words))
        }
        self._holders = defaultdict(list)
        for author, words in self.words.items():
            for word in filter(_is_telling, words):
                self._holders[word.casefold()].append(author)

    def signs(self, line: str, author: str | None) -> bool:
        """Whether a line is just this author's name, or anyone's if the author is not known."""
        if is_byline(line):
            return True
        if not (found := _SIGNATURE.fullmatch(line)):
            return False
        written = _WORD.findall(found[1])
        if len(written) > 4 or sum(word[0].islower() for word in written) > (len(written) > 2):
            return False
        words = {word.casefold() for word in written}
        for holder in {holder for word in words for holder in self._holders.get(word, ())}:
            name = {word.casefold() for word in self.words[holder]}
            # The name with a title or first name added, or shortened to one word and initials.
            longer = name <= words and len(words - name) <= 2 and not any(w[0].islower() for w in written)
            if author in (holder, None) and (longer or {word for word in words if len(word) > 1} <= name):
                return True
        return False


def unsigned(document: Document, names: Names, author: str | None) -> Document:
    """A document without a byline or signature among its first or last lines; itself if it has none."""
    text = document.text
    spans = [(at, at + len(line)) for at, line in _edge_lines(text) if names.signs(line.strip(), author)]
    if not spans:
        return document
    draft = Draft(text, removed={removal.kind: removal for removal in document.removed})
    draft.cut(BYLINES, spans)
    if not draft.text.strip():
        return document
    return replace(document, text=draft.text.strip(), removed=tuple(draft.removed.values()), headings=())


def naming(corpus: Corpus, names: Names, *, own: bool) -> list[str]:
    """The documents whose body holds their `own` author's name, or else any author's."""
    if not names.words:
        return []
    tokens = corpus.derive(tokens_of)
    authors = sorted(names.words)
    parts = tokenise([" ".join(names.words[author]) for author in authors])
    places = tokens.places_of(parts.vocabulary)
    present = places >= 0
    holders = tokens.counts[:, places[present]].tocsc()
    column = np.cumsum(present) - 1
    found = set()
    for number, author in enumerate(authors):
        ids = parts.ids[parts.of(number)]
        if not present[ids].all():
            continue
        # Only texts that have the name's rarest word need a look.
        rarest = min(column[ids], key=lambda at: holders.indptr[at + 1] - holders.indptr[at])
        pattern = _pattern(names.words[author])
        for at in holders.indices[holders.indptr[rarest] : holders.indptr[rarest + 1]]:
            document = corpus.documents[at]
            if (
                (document.author == author or not own)
                and document.name not in found
                and pattern.search(document.text)
            ):
                found.add(document.name)
    return sorted(found)


def _edge_lines(text: str) -> set[tuple[int, str]]:
    """The short lines among a text's first and last few, with their places."""
    found = set()
    for start, stop, edge in (0, _EDGE, slice(_EDGE_LINES)), (max(len(text) - _EDGE, 0), len(text), _LAST):
        lines, at, before = [], start, ""
        for line in text[start:stop].split("\n"):
            # The last words of a wrapped sentence may be a name too.
            apart = len(before) < 40 or before.rstrip().endswith(_STOPS)
            if line.strip():
                lines.append((at, line, apart and len(line) <= _LONGEST_LINE))
            at, before = at + len(line) + 1, line
        whole = (line for line in lines[edge] if line[2] and (line[0] > start or not start))
        found |= {(at, line) for at, line, _ in whole if at + len(line) < stop or stop >= len(text)}
    return found


def _name_words(author: str) -> list[str]:
    """The words of a folder's name: JaneDoe, jane_doe and “Doe, Jane” all give Jane and Doe."""
    ordered = " ".join(reversed(author.split(",", 1)))
    return _WORD.findall(re.sub(r"(?<=[a-z]{2})(?<!Mc)(?<!Mac)(?=[A-Z])", " ", ordered))


def _is_telling(word: str) -> bool:
    return len(word) > 2 or (len(word) == 2 and unicodedata.east_asian_width(word[0]) == "W")


def _pattern(words: list[str]) -> re.Pattern[str]:
    """The name with a capital, so that a writer called Young is not found in every young man."""
    plain = r"\s+".join(words)
    forms = {plain, r"\s+".join(w[0].upper() + w[1:] for w in words), r"\s+".join(w.upper() for w in words)}
    capitalised = sorted(form for form in forms if not form[0].islower())
    return re.compile("|".join(rf"{form}(?![a-z])" for form in capitalised))
