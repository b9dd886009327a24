"""The chapter vote: k-means on each of four feature sets, and the majority for each chapter."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from natsort import natsorted
from numpy.typing import NDArray

from attribution.errors import InputError
from attribution.methods.hands.book import (
    FREE,
    Anchors,
    Groups,
    Known,
    book_of,
    known_authors,
)
from attribution.methods.hands.feature_sets import feature_sets
from attribution.methods.hands.partition import matched
from attribution.methods.hands.profiles import profiles_of
from attribution.methods.hands.sections import score_sections
from attribution.methods.hands.wording import tally
from attribution.reading import Corpus
from attribution.reading.notes import note


@dataclass(frozen=True, eq=False)
class Vote:
    """The chapters of a book, grouped by the vote of four feature sets.

    Attributes:
        table: A row for each chapter: `file`; `group` (the winner, missing for a tie or a chapter too short
            to judge); `tied`; `tie_break` (the tied group that its most distinctive sections favour); and
            the vote of each feature set that took part.
        groups: The groups' names.
        voters: The feature sets that took part.
        features: The feature values before scaling, a row for each chapter.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    groups: tuple[str, ...]
    voters: tuple[str, ...]
    features: pd.DataFrame = field(repr=False)


def vote_on_chapters(
    corpus: Corpus, authors: int | None, anchors: Anchors, seed: int, like: Anchors = ()
) -> Vote:
    """Hold the vote. Ask through `derive`.

    Args:
        like: Another grouping of the chapters, which lends its names and has no say in the vote.
    """
    book = corpus.derive(book_of)
    known = known_authors(book, anchors, authors)
    number = authors or max(2, len(known.authors))
    if number < 2:
        raise InputError("The vote needs two or more authors. The default method can also find just one.")
    sets, abstentions = book.chapters.derive(feature_sets)
    ballots = {}
    for name, features in sets.items():
        if len(np.unique(features.scaled.round(9), axis=0)) < number:
            abstentions += (f"The {name} set abstains: its values hardly differ between the chapters.",)
        else:
            ballots[name] = _k_means(features.scaled, number, seed)
    if not ballots:
        raise InputError("The chapters are too much alike to be split. Check that they are not copies.")
    votes = _in_agreement(list(ballots.values()), known, number)
    winners, leaders = majority(votes, number)
    inside = score_sections(book.chapters.derive(profiles_of), winners, number)
    tie_break = np.full(len(winners), FREE)
    for at in np.flatnonzero(winners == FREE).tolist():
        tie_break[at] = inside.favourite(at, np.flatnonzero(leaders[at]))
    names = _names(known, winners, number, known_authors(book, like, None))
    named = np.array([*names, None], object)  # `FREE` picks the last.
    table = book.table(
        group=pd.array(named[winners], "str"),
        tied=pd.array(winners == FREE, "boolean"),
        tie_break=pd.array(named[tie_break], "str"),
        **dict(zip(ballots, named[votes], strict=True)),
    )
    table["tied"] = table["tied"].fillna(False).astype(bool)
    values = pd.concat([features.values for features in sets.values()], axis=1)
    notes = (*abstentions, *_overruled(book.names, known, winners), *book.notes)
    return Vote(table, _summary(table, number), notes, tuple(natsorted(names)), tuple(ballots), values)


def majority(votes: Groups, number: int) -> tuple[Groups, NDArray[np.bool_]]:
    """From voters × chapters: each chapter's winner, `FREE` for a tie; and chapters × groups: the leaders.

    >>> majority(np.array([[0, 1], [0, 0]]), 2)[0]
    array([ 0, -1])
    """
    totals = (votes[:, :, None] == np.arange(number)).sum(axis=0)
    leaders = totals == totals.max(axis=1, keepdims=True)
    return np.where(leaders.sum(axis=1) == 1, totals.argmax(axis=1), FREE), leaders


def _k_means(points: NDArray[np.float64], number: int, seed: int) -> Groups:
    from sklearn.cluster import KMeans

    groups: Groups = KMeans(number, n_init=10, random_state=seed).fit_predict(points).astype(np.intp)
    return groups


def _in_agreement(ballots: list[Groups], known: Known, number: int) -> Groups:
    """Number each set's clusters alike: by the known chapters first, and then by the most typical set."""
    agreement = [sum((matched(one, other, number) == other).sum() for one in ballots) for other in ballots]
    model = matched(ballots[int(np.argmax(agreement))], known.groups, number)
    # A known chapter outweighs all the others together.
    rows = np.repeat(np.arange(len(model)), np.where(known.groups == FREE, 1, len(model)))
    model = np.where(known.groups == FREE, model, known.groups)
    firsts = np.searchsorted(rows, np.arange(len(model)))
    return np.array([matched(ballot[rows], model[rows], number)[firsts] for ballot in ballots])


def _names(known: Known, winners: Groups, number: int, like: Known) -> list[str]:
    if len(like.authors) != number:
        return known.name(winners, number)
    order = [*known.authors, *(name for name in like.authors if name not in known.authors)]
    model = np.array([order.index(name) for name in like.authors])[like.groups]
    decided = winners != FREE
    # Every group is added once more at the end, to read off its new number.
    groups = np.r_[winners[decided], :number]
    renumbered = matched(groups, np.r_[model[decided], [FREE] * number], number, len(known.authors))
    return [order[group] for group in renumbered[-number:]]


def _overruled(chapters: Sequence[str], known: Known, winners: Groups) -> tuple[str, ...]:
    return note(
        "The vote does not give {} to the known author, so its other answers are in doubt too.",
        [chapters[at] for at in np.flatnonzero((known.groups != FREE) & (winners != known.groups)).tolist()],
    )


def _summary(table: pd.DataFrame, number: int) -> str:
    ties = int(table["tied"].sum())
    tied = {0: "no ties", 1: "one tie"}.get(ties, f"{ties:,} ties")
    shares = tally(table["group"])
    return f"The vote splits the book {number} ways, with {tied}{f': {shares}' if shares else ''}."
