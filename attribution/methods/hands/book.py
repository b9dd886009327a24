"""The chapters that can be grouped, and what the user knows of their authors."""

from collections import defaultdict
from collections.abc import Mapping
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
from attribution.reading.notes import note

FEWEST_WORDS = 50
FEWEST_CHAPTERS = 4
MOST_CHAPTERS = 3_000
MOST_AUTHORS = 100
FREE = -1
"""In an array of groups: a chapter that belongs to none."""

Groups = NDArray[np.intp]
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
class Known:
    """The authors whom the user named, and for each chapter its author's place among them, or `FREE`."""

    authors: tuple[str, ...]
    groups: Groups

    @property
    def most(self) -> int:
        """The number of groups if every other chapter had an author of its own."""
        return len(self.authors) + int((self.groups == FREE).sum())

    def is_spent(self, number: int) -> bool:
        """Whether so many groups leave each unknown chapter alone in its own."""
        return number == self.most > len(self.authors)

    def name(self, groups: Groups, number: int) -> list[str]:
        """A name for each of `number` groups: the known authors', then numbers in order of appearance."""
        spare = (name for at in count(1) if (name := f"Group {at}") not in self.authors)
        names = dict(enumerate(self.authors))
        for group in [*groups[groups != FREE].tolist(), *range(number)]:
            names[group] = names.get(group) or next(spare)
        return [names[group] for group in range(number)]


def book_of(corpus: Corpus) -> Book:
    """Check a corpus of chapters. Ask through `derive`."""
    if len(corpus) > MOST_CHAPTERS:
        raise InputError(
            f"There are {len(corpus):,} chapters, and the limit is {MOST_CHAPTERS:,}. "
            "Join short ones, or take the book in parts."
        )
    enough = corpus.derive(tokens_of).words >= FEWEST_WORDS
    kept = tuple(chapter for chapter, long in zip(corpus, enough, strict=True) if long)
    left_out = note(
        f"Left out, with fewer than {FEWEST_WORDS} words to judge by: {{}}. "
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
    """Anchors in a form that can key a cache."""
    return tuple(sorted((str(file), str(by or "").strip()) for file, by in (anchors or {}).items()))


def known_authors(book: Book, anchors: Anchors, authors: int | None) -> Known:
    """Find the anchors' chapters, and check that they and the number of authors can all be true."""
    places = {name: at for at, name in enumerate(book.names)}
    by_file = defaultdict(list)
    for name in book.given:
        by_file[PurePosixPath(name).name].append(name)
    names = tuple(natsorted(sorted({author for _, author in anchors})))
    groups = np.full(len(places), FREE)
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
        if groups[places[matches[0]]] not in (FREE, names.index(author)):
            raise InputError(f"“{file}” is given two authors. Keep one.")
        groups[places[matches[0]]] = names.index(author)
    known = Known(names, groups)
    if authors is not None:
        _check_number(authors, known)
    if (authors or len(names)) > MOST_AUTHORS:
        raise InputError(f"The limit is {MOST_AUTHORS} authors for one book. Take the book in parts.")
    return known


def _check_number(authors: int, known: Known) -> None:
    chapters, named = len(known.groups), len(known.authors)
    if not isinstance(authors, Integral) or authors < 1:
        raise InputError(f"The number of authors must be a whole number from 1 up, not {authors!r}.")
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
    if authors > known.most:
        raise InputError(
            f"Too few chapters of unknown authorship are left for {authors} authors. Give fewer authors."
        )
