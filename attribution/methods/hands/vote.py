"""The chapter vote: k-means on each of four feature sets, and the majority for each chapter."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from natsort import natsorted
from numpy.typing import NDArray

from attribution.arrays import Matrix
from attribution.errors import InputError
from attribution.methods.hands.book import (
    UNLABELLED,
    Anchors,
    Constraints,
    Labels,
    book_of,
    constraints_of,
)
from attribution.methods.hands.feature_sets import feature_sets
from attribution.methods.hands.partition import align_labels, kernel_of
from attribution.methods.hands.profiles import profiles_of
from attribution.methods.hands.sections import sections_of
from attribution.methods.hands.wording import tally
from attribution.reading import Corpus
from attribution.reading.notes import note


@dataclass(frozen=True, eq=False)
class Vote:
    """The chapters of a book, grouped by the vote of four feature sets.

    Attributes:
        table: A row for each chapter: `file`; `group` (the winner, missing for a tie or a chapter too short
            to judge); `tied`; `tie_break` (the tied hand that its most distinctive sections favour); and
            the vote of each feature set that took part.
        hands: The hands' names.
        voters: The feature sets that took part.
        features: The feature values before scaling, a row for each chapter.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    hands: tuple[str, ...]
    voters: tuple[str, ...]
    features: pd.DataFrame = field(repr=False)


def vote_on_chapters(
    corpus: Corpus, authors: int | None, anchors: Anchors, seed: int, like: Anchors = ()
) -> Vote:
    """Hold the vote. The work is kept with the corpus, and the result is built afresh.

    Args:
        like: Another grouping of the chapters, which lends its names and has no say in the vote.
    """
    book = corpus.derive(book_of)
    anchored = constraints_of(book, anchors, authors)
    number = authors or max(2, len(anchored.authors))
    if number < 2:
        raise InputError("The vote needs two or more authors. The default method can also find just one.")
    sets, abstentions = book.chapters.derive(feature_sets)
    ballots = {}
    for name, features in sets.items():
        if len(np.unique(features.scaled.round(9), axis=0)) < number:
            abstentions += (f"The {name} set abstains: its values hardly differ between the chapters.",)
        else:
            ballots[name] = book.chapters.derive(_k_means, name, number, seed)
    if not ballots:
        raise InputError("The chapters are too much alike to be split. Check that they are not copies.")
    votes = _in_agreement(list(ballots.values()), number)
    if anchored.authors:
        votes = _by_anchors(votes, anchored, kernel_of(book.chapters.derive(profiles_of).style), number)
    winners, leaders = majority(votes, number)
    inside = book.chapters.derive(sections_of, tuple(winners.tolist()), number)
    tie_break = np.full(len(winners), UNLABELLED)
    for at in np.flatnonzero(winners == UNLABELLED).tolist():
        tie_break[at] = inside.favourite(at, np.flatnonzero(leaders[at]))
    names = _names(anchored, winners, number, constraints_of(book, like, None))
    named = np.array([*names, None], object)  # `UNLABELLED` picks the last.
    table = book.table(
        group=pd.array(named[winners], "str"),
        tied=pd.array(winners == UNLABELLED, "boolean"),
        tie_break=pd.array(named[tie_break], "str"),
        **dict(zip(ballots, named[votes], strict=True)),
    )
    table["tied"] = table["tied"].fillna(False).astype(bool)
    values = pd.concat([features.values for features in sets.values()], axis=1).copy()
    notes = (*abstentions, *_overruled(book.names, anchored, winners), *book.notes)
    return Vote(table, _summary(table, number), notes, tuple(natsorted(names)), tuple(ballots), values)


def majority(votes: Labels, number: int) -> tuple[Labels, NDArray[np.bool_]]:
    """From voters × chapters: the winners, `UNLABELLED` for a tie; and chapters × hands: the leaders.

    >>> majority(np.array([[0, 1], [0, 0]]), 2)[0]
    array([ 0, -1])
    """
    totals = (votes[:, :, None] == np.arange(number)).sum(axis=0)
    leaders = totals == totals.max(axis=1, keepdims=True)
    return np.where(leaders.sum(axis=1) == 1, totals.argmax(axis=1), UNLABELLED), leaders


def _k_means(chapters: Corpus, feature_set: str, number: int, seed: int) -> Labels:
    from sklearn.cluster import KMeans

    points = chapters.derive(feature_sets)[0][feature_set].scaled
    labels: Labels = KMeans(number, n_init=10, random_state=seed).fit_predict(points).astype(np.intp)
    return labels


def _in_agreement(ballots: list[Labels], number: int) -> Labels:
    """Feature sets × chapters: the ballots, with each set's clusters numbered like the most typical set's."""
    agreement = [
        sum((align_labels(one, other, number) == other).sum() for one in ballots) for other in ballots
    ]
    typical = ballots[int(np.argmax(agreement))]
    return np.array([align_labels(ballot, typical, number) for ballot in ballots])


def _by_anchors(votes: Labels, anchored: Constraints, kernel: Matrix, number: int) -> Labels:
    """The votes, with all sets' clusters renumbered at once to give the known chapters to their authors.

    Where the votes on those chapters leave a choice, an author takes the cluster most like their chapters.
    """
    from scipy.optimize import linear_sum_assignment

    received = (votes[:, :, None] == np.arange(number)).sum(axis=0)  # Chapters × clusters.
    similarity = kernel @ (received / np.maximum(received.sum(axis=0), 1))  # Chapters × clusters.
    anchors = anchored.labels[:, None] == np.arange(number)  # Chapters × authors.
    fit = received.T @ anchors + 1e-3 * similarity.T @ anchors  # Clusters × authors.
    renumbered: Labels = linear_sum_assignment(fit, maximize=True)[1][votes]
    return renumbered


def _names(anchored: Constraints, winners: Labels, number: int, like: Constraints) -> list[str]:
    if len(like.authors) != number:
        return anchored.name(winners, number)
    order = [*anchored.authors, *(name for name in like.authors if name not in anchored.authors)]
    model = np.array([order.index(name) for name in like.authors])[like.labels]
    decided = winners != UNLABELLED
    # Every label is added once more at the end, to read off its new number.
    labels = np.r_[winners[decided], :number]
    renumbered = align_labels(
        labels, np.r_[model[decided], [UNLABELLED] * number], number, len(anchored.authors)
    )
    return [order[label] for label in renumbered[-number:]]


def _overruled(chapters: Sequence[str], anchored: Constraints, winners: Labels) -> tuple[str, ...]:
    return note(
        "The vote does not give {} to the known author, so its other answers are in doubt too.",
        [
            chapters[at]
            for at in np.flatnonzero((anchored.labels != UNLABELLED) & (winners != anchored.labels)).tolist()
        ],
    )


def _summary(table: pd.DataFrame, number: int) -> str:
    ties = int(table["tied"].sum())
    tied = {0: "no ties", 1: "one tie"}.get(ties, f"{ties:,} ties")
    shares = tally(table["group"])
    return f"The vote splits the book {number} ways, with {tied}{f': {shares}' if shares else ''}."
