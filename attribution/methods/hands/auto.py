"""The default method: how many hands, which wrote each chapter, and how firm that is."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from natsort import natsorted

from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.methods.hands import wording
from attribution.methods.hands.book import FREE, Anchors, Book, Groups, book_of, known_authors
from attribution.methods.hands.consensus import consensus
from attribution.methods.hands.hands import Hands
from attribution.methods.hands.markers import markers
from attribution.methods.hands.profiles import profiles_of
from attribution.methods.hands.sections import Sections, score_sections
from attribution.reading import Corpus

FIRM = 0.8
"""A chapter with less support than this is doubtful."""


@dataclass(frozen=True, eq=False)
class Grouping:
    """The chapters of a book, grouped by author.

    Attributes:
        table: A row for each chapter: `file`; `group` (missing if it is too short to judge); `support`
            (the share of resamples that agree, missing where there was no choice to make); `doubtful`;
            `mixed`; `second` (a mixed chapter's other hand); `known` (the user named its author); `words`.
        groups: The groups' names: the known authors', and "Group 1", "Group 2"… for the rest.
        estimate: The number of hands that the text suggests, whatever number the user gave.
        evidence: For each number of `groups` tried, the `separation` of the closest two.
        bar: The separation above which groups count as different hands.
        sections: A row for each section: `file`; `start` and `end` (characters); `group`; `probability`.
        markers: What sets each `group` apart: the `marker`, its `rate` per 1,000 tokens, and `elsewhere`.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    groups: tuple[str, ...]
    estimate: int
    evidence: pd.DataFrame = field(repr=False)
    bar: float
    sections: pd.DataFrame = field(repr=False)
    markers: pd.DataFrame = field(repr=False)


def group_chapters(corpus: Corpus, authors: int | None, anchors: Anchors, seed: int) -> Grouping:
    """Group a corpus of chapters. Ask through `derive`."""
    book = corpus.derive(book_of)
    known = known_authors(book, anchors, authors)
    hands = corpus.derive(_hands, anchors, seed)
    number, free = authors or hands.estimate, known.groups == FREE
    support = np.full(len(free), np.nan)
    if number == 1:
        groups = np.zeros(len(free), np.intp)
    elif known.is_spent(number):
        groups = np.where(free, len(known.authors) + np.cumsum(free) - 1, known.groups)
    elif hands.only_guest_differs(number):
        groups = (np.arange(len(free)) == hands.guest).astype(np.intp)
    else:
        groups, votes = consensus(hands, number)
        support[free] = votes[free, groups[free]].round(3)
    verdict = wording.verdict(hands, book, groups, given=authors is not None)
    names = np.array(known.name(groups, number), object)
    inside = score_sections(hands.profiles, groups, number)
    rivals = np.where(groups[:, None] == np.arange(number), -1, inside.shares).argmax(axis=1)
    table = book.table(
        group=names[groups],
        support=support,
        doubtful=pd.array(
            free & ((support < FIRM) | verdict.weak | (np.arange(len(free)) == hands.guest)), "boolean"
        ),
        mixed=pd.array(inside.mixed, "boolean"),
        second=pd.array(np.where(inside.mixed, names[rivals], np.array(None)), "str"),
        known=pd.array(~free, "boolean"),
        words=pd.array(book.chapters.derive(tokens_of).words, "Int64"),
    )
    flags = ["doubtful", "mixed", "known"]
    table[flags] = table[flags].fillna(False).astype(bool)
    return Grouping(
        table,
        wording.summary(verdict, table),
        (*verdict.notes, *wording.cautions(hands, book, table), *book.notes),
        tuple(natsorted(names)),
        hands.estimate,
        pd.DataFrame(hands.evidence.items(), columns=["groups", "separation"]),
        hands.bar,
        _section_table(book, inside, groups, names),
        markers(hands.profiles, groups, names.tolist()),
    )


def _hands(corpus: Corpus, anchors: Anchors, seed: int) -> Hands:
    book = corpus.derive(book_of)
    profiles = book.chapters.derive(profiles_of)
    if not profiles.features:
        raise InputError("The chapters have no words in common. Check that they are prose in one language.")
    return Hands(profiles, known_authors(book, anchors, None), seed)


def _section_table(book: Book, inside: Sections, groups: Groups, names: np.ndarray) -> pd.DataFrame:
    """Where a section could not be judged, it takes its chapter's group and has no probability."""
    chapter, bounds = inside.profiles.chapter, inside.profiles.bounds
    starts = book.chapters.derive(tokens_of).places[bounds[:-1]] * (np.diff(chapter, prepend=-1) == 0)
    lengths = np.array([len(document.text) for document in book.chapters])
    judged = inside.evidence.any(axis=1)
    columns = {
        "file": np.array(book.names, object)[chapter],
        "start": starts,
        "end": np.where(np.diff(chapter, append=-1) == 0, np.roll(starts, -1), lengths[chapter]),
        "group": names[np.where(judged, inside.chances.argmax(axis=1), groups[chapter])],
        "probability": np.where(judged, inside.chances.max(axis=1), np.nan),
    }
    return pd.DataFrame(columns)
