"""A whole book in one file, split into chapters.

`find_cuts` proposes; a page lets the user change `chosen` and `kept`, or add cuts; `chapters` cuts.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from attribution.errors import InputError
from attribution.reading.documents import Corpus, Document


@dataclass(frozen=True, order=True)
class Cut:
    """A place where a book may be divided.

    Attributes:
        start: The character at which the heading starts, and the section before it ends.
        body: The character at which body text resumes, after the heading and any byline.
        title: The heading, or the first words where there is none.
        chosen: Whether the book is divided here.
        kept: Whether what follows is a chapter; false for a preface, an appendix or a part's title page.
    """

    start: int
    body: int
    title: str
    chosen: bool = True
    kept: bool = True


def find_cuts(document: Document) -> tuple[Cut, ...]:
    """Every likely heading in order, with the best split chosen."""
    found = re.finditer(r"(?im)^chapter \w+.*$", document.text)
    return tuple(Cut(line.start(), line.end(), line[0]) for line in found)


def cut_at(document: Document, phrase: str) -> Cut:
    """A cut just before a phrase, which must occur exactly once."""
    if document.text.count(phrase) != 1:
        raise InputError("Type words that occur exactly once in the book.")
    start = document.text.index(phrase)
    return Cut(start, start, phrase)


def equal_cuts(document: Document, parts: int) -> tuple[Cut, ...]:
    """Cuts into parts of about equal length."""
    starts = [len(document.text) * part // parts for part in range(parts)]
    return tuple(Cut(start, start, f"Part {number}") for number, start in enumerate(starts, 1))


def chapters(document: Document, cuts: Iterable[Cut] | None = None) -> Corpus:
    """The chapters that the chosen cuts give; by default those of `find_cuts`, or else equal parts."""
    chosen = sorted(c for c in (find_cuts(document) if cuts is None else cuts) if c.chosen)
    chosen = chosen or list(equal_cuts(document, 10))
    stops = [cut.start for cut in chosen[1:]] + [len(document.text)]
    return Corpus(
        tuple(
            Document(f"{number} {cut.title}", document.text[cut.body : stop].strip(), None, document.sha256)
            for number, (cut, stop) in enumerate(zip(chosen, stops, strict=True), 1)
            if cut.kept
        )
    )
