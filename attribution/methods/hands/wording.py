"""What a grouping amounts to, in plain words that claim no more than the evidence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from natsort import natsorted

from attribution.features.tokens import tokens_of
from attribution.methods.hands.book import Book, Labels
from attribution.methods.hands.counting import FIRM, LIKELY, MOST_HANDS, POSSIBLE, Splits, limit, most_apart
from attribution.methods.hands.naming import Name
from attribution.reading.notes import note
from attribution.wording import listed

LEFT_TO_ITSELF = "Left to itself"

_MOST_LISTED = 4
_NEARLY = 0.05  # A separation this far below the bar could have passed it.
_FEW_CHAPTERS, _SHORT_CHAPTER = 8, 800


@dataclass(frozen=True)
class Verdict:
    """The start of the answer, whether the groups are too `weak` to trust, and notes on their number."""

    lead: str
    weak: bool = False
    notes: tuple[str, ...] = ()


def verdict(splits: Splits, book: Book, labels: Labels, *, given: bool, by_known: bool) -> Verdict:
    """Judge the number of hands, which was estimated unless it was `given`.

    Args:
        by_known: Known texts clearly give chapters to two or more authors.
    """
    number = int(labels.max()) + 1
    if given:
        return _of_given(splits, book, labels, number)
    if number == 1:
        return _of_one(splits, book, labels)
    if by_known:
        return Verdict(f"With the known texts, the style points to {number} hands")
    if splits.anchored.leaves_no_choice(number) and number not in splits.evidence:
        return Verdict(
            "The chapters differ as much as different authors' do and form no groups, so each may have "
            "its own author",
            weak=True,
            notes=("One author's works in different genres or voices can differ this much too.",),
        )
    if splits.several < LIKELY and number == len(splits.anchored.authors):
        return Verdict(f"Style alone does not clearly separate the {number} authors you named", weak=True)
    crowded = splits.evidence.get(MOST_HANDS, 0) > limit("apart")
    at_most = most_apart(splits.evidence, splits.bar - _NEARLY)
    notes = ["A change of narrator, genre or subject can pass for a new hand."]
    if crowded or splits.variance_ratio(labels) > limit("all different"):
        notes.append("There may be further hands. If you know the number of authors, give it.")
    elif at_most > number:
        notes.append(f"There may be as many as {at_most} hands.")
    if _is_short(book):
        lead = f"There are {number} groups, but in chapters so short they may be subjects rather than authors"
        return Verdict(lead, notes=tuple(notes[1:]))
    if splits.several <= FIRM:
        lead = f"There are weak signs of {number} hands, though one author cannot be ruled out"
        return Verdict(lead, notes=tuple(notes))
    more = " or more" if crowded else ""
    return Verdict(f"The style points to {number}{more} hands", notes=tuple(notes))


def summary(verdict: Verdict, table: pd.DataFrame, sole: Name) -> str:
    """The answer. `sole` is the known author behind a book's only hand."""
    if sole.author:
        return f"{verdict.lead}. {sole.sentence}"
    shares = tally(table["group"])
    return f"{verdict.lead}: {shares}." if shares else f"{verdict.lead}."


def tally(labels: pd.Series) -> str:
    """How many chapters each of a few groups has; nothing if there is one group, or many.

    >>> tally(pd.Series(["A", "B", "A"]))
    'A has 2 chapters and B has 1'
    """
    sizes = natsorted(labels.value_counts().items())
    if not 1 < len(sizes) <= _MOST_LISTED:
        return ""
    parts = [f"{name} has {size:,}" for name, size in sizes]
    parts[0] += " chapter" if sizes[0][1] == 1 else " chapters"
    return listed(parts)


def cautions(splits: Splits, book: Book, table: pd.DataFrame) -> tuple[str, ...]:
    """Notes on single chapters, and on a book that gives little to go on."""
    doubtful = [] if table["doubtful"].sum() > len(table) / 2 else list(table["file"][table["doubtful"]])
    odd = [] if splits.outlier is None else [book.names[splits.outlier]]
    notes = [
        *note(
            "There are signs of two hands inside {}. A quotation or a new subject can look the same.",
            list(table["file"][table["mixed"]]),
        ),
        *note("The hand of {} is in doubt.", doubtful),
        *note(
            "{} is much the least like the rest, and could be by a hand that wrote nothing else here.", odd
        ),
    ]
    if len(book.names) < _FEW_CHAPTERS:
        notes.append("With so few chapters, a second hand is easily missed.")
    if _is_short(book):
        notes.append(f"Chapters of under {_SHORT_CHAPTER} words give little to go on.")
    return tuple(notes)


def _is_short(book: Book) -> bool:
    return bool(np.median(book.chapters.derive(tokens_of).words) < _SHORT_CHAPTER)


def _of_one(splits: Splits, book: Book, labels: Labels) -> Verdict:
    if splits.variance_ratio(labels) > limit("varied"):
        return Verdict(
            "Can't tell how many hands there are: the chapters form no clear groups, but vary more than "
            "those of one author's book usually do",
            weak=True,
        )
    if splits.outlier is not None:
        return Verdict(f"One author may have written it all, but “{book.names[splits.outlier]}” stands apart")
    unseen = "A hand that wrote only one or two chapters, or wrote much like the other, can go unseen."
    if splits.several > POSSIBLE:
        close = "It is a close call. Give the number of authors to see the best split."
        return Verdict("No clear sign of more than one author", notes=(close, unseen))
    return Verdict("No sign of more than one author", notes=(unseen,))


def _of_given(splits: Splits, book: Book, labels: Labels, number: int) -> Verdict:
    notes: tuple[str, ...] = ()
    if splits.estimate != number:
        found = "one hand" if splits.estimate == 1 else f"{splits.estimate} hands"
        notes = (f"{LEFT_TO_ITSELF}, the method would find {found}.",)
    if number == 1:
        return Verdict("With one author given, all the chapters are in one hand", notes=notes)
    if splits.anchored.leaves_no_choice(number):
        return Verdict(f"With {number} authors given, no choice is left for any chapter", notes=notes)
    if splits.outlier is not None and splits.only_outlier_differs(number):
        return Verdict(
            f"Split in two as asked, only “{book.names[splits.outlier]}” stands apart", notes=notes
        )
    if splits.several < POSSIBLE or splits.separation(labels) < limit("apart") - 2 * _NEARLY:
        lead = (
            f"Split among {number} authors as asked, the groups differ no more than one author's chapters can"
        )
        return Verdict(lead, weak=True, notes=notes)
    return Verdict(f"Split among {number} authors as asked", notes=notes)
