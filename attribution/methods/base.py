"""What a method of attribution must do, and most of it ready-made."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.pieces import spaced
from attribution.features.tokens import Tokens, offsets, tokenise, tokens_of
from attribution.methods.candidates import Candidates
from attribution.parallel import each
from attribution.reading import Corpus

Floats = NDArray[np.floating[Any]]
Places = NDArray[np.intp]

MOST_PROBES = 400
"""Held-out excerpts scored at one length."""
_FOLDS = 5


@dataclass(frozen=True)
class Scores:
    """Texts × authors. Higher is closer.

    Attributes:
        likeness: Plain similarity to each author's texts. A method that gives it can turn strangers away.
        pieces: For each text, its pieces × authors, from a method that scores piece by piece.
    """

    values: Floats
    likeness: Floats | None = None
    pieces: Sequence[Floats] = ()


@dataclass(frozen=True)
class HeldOut:
    """Excerpts of known texts, each scored without the work that it comes from.

    Attributes:
        removed: The share of the author's known text that was held out with each excerpt.
        length: The tokens in a middling excerpt.
    """

    scores: Scores
    labels: Places
    works: Places
    removed: Floats
    length: int


def rung(length: int) -> int:
    """The nearest of the lengths at which methods are tested: 1,000 tokens, halved or doubled.

    >>> rung(5), rung(330), rung(800), rung(3000), rung(10**6)
    (62, 250, 1000, 4000, 32000)
    """
    return int(1000 * 2.0 ** np.clip(np.round(np.log2(max(length, 1) / 1000)), -4, 5))


class Method(ABC):
    """A method, set up on known texts."""

    title: ClassVar[str]
    description: ClassVar[str]
    """For a report's paragraph on methods."""
    references: ClassVar[tuple[str, ...]]
    cautious: ClassVar[bool] = False
    """Whether it withholds a name when in doubt. The published methods always name the closest."""

    def __init__(self, known: Candidates, as_typed: bool) -> None:
        self.known = known
        self.as_typed = as_typed

    @abstractmethod
    def scores(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Scores:
        """Score each text, leaving out the known texts listed for it."""

    @abstractmethod
    def held_out(self, length: int) -> HeldOut:
        """Test the method on excerpts of about `length` tokens, or as near as the known texts allow."""

    @abstractmethod
    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        """For each size and test texts, their scores after training on the first so many texts of `order`."""

    @abstractmethod
    def leanings(
        self, texts: Sequence[str], first: int, second: int, without: tuple[int, ...]
    ) -> list[tuple[Places, Floats]]:
        """For each text, where its tokens start, and how far each moves the scores from second to first."""


class ProfileMethod(Method):
    """A method that compares a text's counts with a profile of each author. Fill in four functions."""

    @abstractmethod
    def rows(self, ids: NDArray[np.int32], bounds: Places) -> Any:
        """One row of features for the tokens between each bound and the next; -1 is an unknown token."""

    @abstractmethod
    def profiles(self, training: NDArray[np.bool_]) -> Any:
        """What the marked known texts show of each author."""

    @abstractmethod
    def compare(self, profiles: Any, rows: Any) -> Floats:
        """Rows × authors."""

    @abstractmethod
    def pulls(self, profiles: Any, ids: NDArray[np.int32], bounds: Places, author: int) -> Floats:
        """Each token's part in its text's score for an author."""

    def scores(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Scores:
        tokens = texts.derive(tokens_of)
        rows = self.rows(self.translate(tokens), tokens.bounds)
        alike = defaultdict(list)
        for text, left_out in enumerate(without):
            alike[left_out].append(text)
        values = np.zeros((len(texts), len(self.known.authors)))

        def score(left_out: tuple[int, ...]) -> None:
            values[alike[left_out]] = self.compare(
                self.profiles(self.training(left_out)), rows[alike[left_out]]
            )

        list(each(score, sorted(alike), "Scoring the texts"))
        return Scores(values)

    def held_out(self, length: int) -> HeldOut:
        known = self.known
        usable = known.order[known.testable[known.order]]
        parts = np.maximum(known.lengths[usable] // length, 1)
        chosen = spaced(parts.sum(), min(MOST_PROBES, 2_000_000 // length))
        at = np.searchsorted(offsets(parts), chosen, side="right") - 1
        texts, lengths = usable[at], np.minimum(known.lengths[usable[at]], length)
        starts = known.tokens.bounds[texts] + (chosen - offsets(parts)[at]) * length
        rows = self.rows(gather(known.tokens.ids, starts, lengths), offsets(lengths))

        folds, profiles = self._folds
        values, removed = np.zeros((len(texts), len(known.authors))), np.zeros(len(texts))
        for fold in np.unique(folds[texts]).tolist():
            tested = np.flatnonzero(folds[texts] == fold)
            values[tested] = self.compare(profiles[fold], rows[tested])
            shares = np.bincount(known.labels, known.lengths * (folds == fold)) / np.bincount(
                known.labels, known.lengths
            )
            removed[tested] = shares[known.labels[texts[tested]]]
        typical = int(np.median(lengths)) if len(texts) else 0
        return HeldOut(Scores(values), known.labels[texts], known.works[texts], removed, typical)

    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        for size, tested in splits:
            yield self.compare(self.profiles(~self.training(order[:size])), self.known_rows[tested])

    def leanings(
        self, texts: Sequence[str], first: int, second: int, without: tuple[int, ...]
    ) -> list[tuple[Places, Floats]]:
        tokens = tokenise(texts)
        ids, profiles = self.translate(tokens), self.profiles(self.training(without))
        ahead, behind = (self.pulls(profiles, ids, tokens.bounds, author) for author in (first, second))
        parts = map(tokens.of, range(len(texts)))
        return [(tokens.places[part].astype(np.intp), ahead[part] - behind[part]) for part in parts]

    @cached_property
    def known_rows(self) -> Any:
        return self.rows(self.known.tokens.ids, self.known.tokens.bounds)

    @cached_property
    def _folds(self) -> tuple[Places, list[Any]]:
        """Each text's fold, or -1 for an author's only work; and the profiles without each fold."""
        fold_of_work = np.full(self.known.works.max() + 1, -1)
        for own in self.known.works_by_author:
            fold_of_work[own] = np.arange(len(own)) % _FOLDS if len(own) > 1 else -1
        folds = fold_of_work[self.known.works]
        masks = [folds != fold for fold in range(folds.max() + 1)]
        return folds, list(each(self.profiles, masks, "Testing on the known texts"))

    def translate(self, tokens: Tokens) -> NDArray[np.int32]:
        """Tokens as ids in the known texts' vocabulary, with -1 for the rest."""
        places = pd.Index(self.known.tokens.vocabulary, object).get_indexer(
            pd.Index(tokens.vocabulary, object)
        )
        ids: NDArray[np.int32] = places.astype(np.int32).take(tokens.ids)
        return ids

    def training(self, left_out: Sequence[int] | Places) -> NDArray[np.bool_]:
        marked = np.ones(len(self.known.labels), bool)
        marked[np.asarray(left_out, np.intp)] = False
        return marked


def gather(values: NDArray[np.int32], starts: Places, lengths: Places) -> NDArray[np.int32]:
    """Stretches of an array, end to end."""
    stretches = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
    return np.concatenate([values[:0], *(values[start:stop] for start, stop in stretches)])


def averager(labels: Places, count: int) -> sparse.csr_array:
    """The matrix that averages the rows of each label."""
    weights = 1 / np.bincount(labels, minlength=count)[labels]
    return sparse.csr_array((weights, (labels, np.arange(len(labels)))), (count, len(labels)))
