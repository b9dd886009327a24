"""The default method: how many hands, which wrote each chapter, and how firm that is."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from natsort import natsorted

from attribution.arrays import Floats
from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.methods.hands import wording
from attribution.methods.hands.book import UNLABELLED, Anchors, Book, Labels, book_of, constraints_of
from attribution.methods.hands.consensus import consensus
from attribution.methods.hands.counting import Splits
from attribution.methods.hands.guiding import guide_of
from attribution.methods.hands.markers import markers
from attribution.methods.hands.naming import Name, authors_of, naming_notes
from attribution.methods.hands.profiles import profiles_of
from attribution.methods.hands.sections import Sections, sections_of
from attribution.reading import Corpus

STEADY = 0.8
"""A chapter with less support than this is doubtful."""


@dataclass(frozen=True, eq=False)
class Grouping:
    """The chapters of a book, grouped by author.

    Attributes:
        table: A row for each chapter: `file`; `group` (missing if it is too short to judge); `support`
            (the share of resamples that agree, missing where there was no choice to make); `doubtful`;
            `mixed`; `second` (a mixed chapter's other hand); `known` (the user named its author); `words`.
        hands: The hands' names: the known authors', and "Hand 1", "Hand 2"… for the rest.
        estimate: The number of hands that the text suggests, whatever number the user gave.
        several: The probability that the clearest split is between hands, from even odds.
        evidence: For each number of `hands` tried, the `separation` of the closest two.
        bar: The separation above which clusters count as different hands.
        sections: A row for each section: `file`; `start` and `end` (characters); `group`; `probability`.
        markers: What sets each `group` apart: the `marker`, its `rate` per 1,000 tokens, and `elsewhere`.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    hands: tuple[str, ...]
    estimate: int
    several: float
    evidence: pd.DataFrame = field(repr=False)
    bar: float
    sections: pd.DataFrame = field(repr=False)
    markers: pd.DataFrame = field(repr=False)


def group_chapters(
    corpus: Corpus, known: Corpus, authors: int | None, anchors: Anchors, seed: int
) -> Grouping:
    """Group a corpus of chapters. The work is kept with the corpus, and the result is built afresh."""
    book = corpus.derive(book_of)
    given = constraints_of(book, anchors, authors).labels != UNLABELLED
    guide = guide_of(book, known, anchors, authors)
    anchors = guide.anchors
    anchored = constraints_of(book, anchors, authors)
    splits = corpus.derive(_splits, anchors, seed)
    number, free = authors or splits.estimate, anchored.labels == UNLABELLED
    support = np.full(len(free), np.nan)
    if number == 1:
        labels = np.zeros(len(free), np.intp)
    elif anchored.leaves_no_choice(number):
        labels = np.where(free, len(anchored.authors) + np.cumsum(free) - 1, anchored.labels)
    elif splits.only_outlier_differs(number):
        labels = (np.arange(len(free)) == splits.outlier).astype(np.intp)
    else:
        labels, votes = corpus.derive(_consensus, anchors, seed, number)
        support[free] = votes[free, labels[free]].round(3)
    support[~free & ~given] = guide.probabilities[~free & ~given]
    found = guide.names(labels, anchored)
    names = np.array(anchored.name(labels, number, [name.author for name in found]), object)
    verdict = wording.verdict(splits, book, labels, given=authors is not None, by_known=guide.added > 1)
    inside = book.chapters.derive(sections_of, tuple(labels.tolist()), number)
    rivals = np.where(labels[:, None] == np.arange(number), -1, inside.shares).argmax(axis=1)
    table = book.table(
        group=names[labels],
        support=support,
        doubtful=pd.array(
            free & ((support < STEADY) | verdict.weak | (np.arange(len(free)) == splits.outlier)), "boolean"
        ),
        mixed=pd.array(inside.mixed, "boolean"),
        second=pd.array(np.where(inside.mixed, names[rivals], np.array(None)), "str"),
        known=pd.array(given, "boolean"),
        words=pd.array(book.chapters.derive(tokens_of).words, "Int64"),
    )
    flags = ["doubtful", "mixed", "known"]
    table[flags] = table[flags].fillna(False).astype(bool)
    naming = naming_notes(dict(zip(names, found, strict=True)), authors_of(guide.known), marked=given.any())
    notes = (*verdict.notes, *naming, *wording.cautions(splits, book, table), *book.notes, *guide.notes)
    return Grouping(
        table,
        wording.summary(verdict, table, found[0] if number == 1 and not given.any() else Name()),
        tuple(dict.fromkeys(notes)),
        tuple(natsorted(names)),
        splits.estimate,
        splits.several,
        pd.DataFrame(splits.evidence.items(), columns=["hands", "separation"]),
        splits.bar,
        _section_table(book, inside, labels, names),
        markers(splits.profiles, labels, names.tolist()),
    )


def as_counted(grouping: Grouping, lead: str, several: float) -> Grouping:
    """A grouping whose number of hands came from reading the book as one text, with that answer's `lead`."""
    notes = (note for note in grouping.notes if not note.startswith(wording.LEFT_TO_ITSELF))
    return replace(
        grouping,
        summary=wording.summary(wording.Verdict(lead), grouping.table, Name()),
        notes=(
            "The hands were counted with the play read as one text. They may change within a scene.",
            *notes,
        ),
        estimate=len(grouping.hands),
        several=several,
        evidence=grouping.evidence.iloc[:0],
    )


def _splits(corpus: Corpus, anchors: Anchors, seed: int) -> Splits:
    book = corpus.derive(book_of)
    profiles = book.chapters.derive(profiles_of)
    if not profiles.features:
        raise InputError("The chapters have no words in common. Check that they are prose in one language.")
    return Splits(profiles, constraints_of(book, anchors, None), seed)


def _consensus(corpus: Corpus, anchors: Anchors, seed: int, number: int) -> tuple[Labels, Floats]:
    return consensus(corpus.derive(_splits, anchors, seed), number)


def _section_table(book: Book, inside: Sections, labels: Labels, names: np.ndarray) -> pd.DataFrame:
    """Where a section could not be judged, it takes its chapter's hand and has no probability."""
    chapter, bounds = inside.profiles.chapter, inside.profiles.bounds
    starts = book.chapters.derive(tokens_of).places[bounds[:-1]] * (np.diff(chapter, prepend=-1) == 0)
    lengths = np.array([len(document.text) for document in book.chapters])
    judged = inside.log_likelihoods.any(axis=1)
    columns = {
        "file": np.array(book.names, object)[chapter],
        "start": starts,
        "end": np.where(np.diff(chapter, append=-1) == 0, np.roll(starts, -1), lengths[chapter]),
        "group": names[np.where(judged, inside.posteriors.argmax(axis=1), labels[chapter])],
        "probability": np.where(judged, inside.posteriors.max(axis=1), np.nan),
    }
    return pd.DataFrame(columns)
