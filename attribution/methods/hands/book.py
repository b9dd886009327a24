"""The chapters that can be grouped, and what the user knows of their authors."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from numbers import Integral
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
from natsort import natsorted
from numpy.typing import NDArray

from attribution.checks import works
from attribution.checks.languages import languages
from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.reading import Corpus
from attribution.reading.authors import one_spelling
from attribution.reading.notes import note

FEWEST_CHAPTER_WORDS = 50
FEWEST_CHAPTERS = 4
MOST_CHAPTERS = 3_000
MOST_AUTHORS = 100
UNLABELLED = -1
"""In an array of labels, one for each chapter: no hand."""

Labels = NDArray[np.intp]
Anchors = tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Book:
    """The chapters that are long enough to judge, the names of all that were given, and notes on them."""

    chapters: Corpus
    given: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return [chapter.name for chapter in self.chapters]

    def table(self, **columns: object) -> pd.DataFrame:
        """A row for each chapter given; one that was too short has only its name."""
        return pd.DataFrame(columns, self.names).reindex(list(self.given)).reset_index(names="file")


@dataclass(frozen=True, eq=False)
class Constraints:
    """The authors whom the user named, and each chapter's or token's place among them, or `UNLABELLED`."""

    authors: tuple[str, ...]
    labels: Labels

    @property
    def most(self) -> int:
        """The number of hands if every other chapter had an author of its own."""
        return len(self.authors) + int((self.labels == UNLABELLED).sum())

    def leaves_no_choice(self, number: int) -> bool:
        """Whether so many hands leave one for each unlabelled chapter."""
        return number == self.most > len(self.authors)

    def name(self, labels: Labels, number: int, authors: Sequence[str | None] = ()) -> list[str]:
        """A name for each of `number` hands: these authors', any other `authors`, or numbers in order."""
        names = dict(enumerate(authors)) | dict(enumerate(self.authors))
        taken = set(names.values())
        spare = (name for at in count(1) if (name := f"Hand {at}") not in taken)
        order = dict.fromkeys([*labels[labels != UNLABELLED].tolist(), *range(number)])
        given = {label: names.get(label) or next(spare) for label in order}
        return [given[label] for label in range(number)]


def book_of(corpus: Corpus) -> Book:
    """Check a corpus of chapters. Ask through `derive`."""
    if len(corpus) > MOST_CHAPTERS:
        raise InputError(
            f"There are {len(corpus):,} chapters, and the limit is {MOST_CHAPTERS:,}. "
            "Join short ones, or take the book in parts."
        )
    enough = corpus.derive(tokens_of).words >= FEWEST_CHAPTER_WORDS
    kept = tuple(chapter for chapter, long in zip(corpus, enough, strict=True) if long)
    left_out = note(
        f"Left out, with fewer than {FEWEST_CHAPTER_WORDS} words to judge by: {{}}. "
        "Join so short a piece to a neighbouring chapter, or remove it.",
        [chapter.name for chapter, long in zip(corpus, enough, strict=True) if not long],
    )
    if len(kept) < FEWEST_CHAPTERS:
        found = note("All that was found to group is {}.", [chapter.name for chapter in kept])
        cure = (
            f"Grouping needs at least {FEWEST_CHAPTERS} chapters. Give a file for each chapter, or one file "
            "with a heading above each chapter; long chapters can be cut into parts."
        )
        raise InputError(" ".join((*found, cure, *left_out, *corpus.notes)))
    chapters = corpus.with_notes((), keep=[tokens_of]) if enough.all() else Corpus(kept)
    work = chapters.derive(works)
    notes = (
        *corpus.notes,
        *left_out,
        *note(
            "Some chapters repeat much of one another, which makes them alike whoever wrote them: {}.",
            [kept[at].name for at in np.flatnonzero(np.bincount(work)[work] > 1)],
        ),
        *note(
            "The language of {} seems to differ from the rest, and language can pass for style.",
            [kept[at].name for language in chapters.derive(languages)[1:] for at in language.texts],
        ),
    )
    return Book(chapters, tuple(chapter.name for chapter in corpus), notes)


def as_anchors(anchors: Mapping[str, str] | None) -> Anchors:
    """Anchors in a form that can key a cache. Names that differ only in case or spacing are one author."""
    given = anchors or {}
    authors = one_spelling([str(author or "") for author in given.values()])
    return tuple(sorted((str(file), author or "") for file, author in zip(given, authors, strict=True)))


def constraints_of(book: Book, anchors: Anchors, authors: int | None) -> Constraints:
    """Find the anchors' chapters, and check that they and the number of authors can all be true."""
    places = {name: at for at, name in enumerate(book.names)}
    by_file = defaultdict(list)
    for name in book.given:
        by_file[PurePosixPath(name).name].append(name)
    names = tuple(natsorted(sorted({author for _, author in anchors})))
    labels = np.full(len(places), UNLABELLED)
    for file, author in anchors:
        matches = [file] if file in book.given else by_file[file]
        if len(matches) != 1:
            raise InputError(
                f"{'More than one' if matches else 'No'} chapter is called “{file}”. "
                f"Give a known chapter's name as it stands in the book, such as “{book.given[0]}”."
            )
        if not author:
            raise InputError(f"“{file}” is given as known, but with no author. Give the author's name.")
        if matches[0] not in places:
            raise InputError(f"“{file}” is too short to show its author's style. Choose a longer chapter.")
        if labels[places[matches[0]]] not in (UNLABELLED, names.index(author)):
            raise InputError(f"“{file}” is given two authors. Keep one.")
        labels[places[matches[0]]] = names.index(author)
    anchored = Constraints(names, labels)
    check_whole(authors)
    if authors is not None:
        _check_number(authors, anchored)
    if (authors or len(names)) > MOST_AUTHORS:
        raise InputError(f"The limit is {MOST_AUTHORS} authors for one book. Take the book in parts.")
    return anchored


def check_whole(authors: int | None) -> None:
    """Refuse a number of authors that no text could have."""
    if authors is not None and (not isinstance(authors, Integral) or authors < 1):
        raise InputError(f"The number of authors must be a whole number from 1 up, not {authors!r}.")


def _check_number(authors: int, anchored: Constraints) -> None:
    chapters, named = len(anchored.labels), len(anchored.authors)
    if authors > chapters:
        raise InputError(
            f"There are more authors ({authors:,}) than chapters to group ({chapters:,}). "
            "Give fewer authors, or leave their number to be estimated."
        )
    if authors < named:
        raise InputError(
            f"The known chapters name {named} authors, but the number of authors is given as {authors}. "
            "Raise that number, or correct the names."
        )
    if authors > anchored.most:
        raise InputError(
            f"Too few chapters of unknown authorship are left for {authors} authors. Give fewer authors."
        )
