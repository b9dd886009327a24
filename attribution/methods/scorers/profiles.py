"""Most of a method ready-made, for those that compare a text with a profile of each author."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.arrays import Floats, Places
from attribution.features.pieces import spaced
from attribution.features.tokens import Tokens, batches, offsets, tokenise, tokens_of
from attribution.methods.scorers.base import MOST_PROBES, HeldOut, Method, Scores
from attribution.parallel import each
from attribution.reading import Corpus

_FOLDS = 5
_BATCH = 200_000  # Tokens scored at a time.


class ProfileComparison(Method):
    """A method that compares a row of features for each text with a profile of each author."""

    @abstractmethod
    def excerpts(self, tokens: Tokens, starts: Places, lengths: Places) -> Any:
        """One row of features for each stretch of any texts' tokens."""

    @abstractmethod
    def profiles(self, training: NDArray[np.bool_]) -> Any:
        """What the marked known texts show of each author."""

    @abstractmethod
    def compare(self, profiles: Any, rows: Any) -> Floats:
        """Rows × authors."""

    @abstractmethod
    def contributions(self, profiles: Any, tokens: Tokens, author: int) -> Floats:
        """Each token's part in its text's score for an author."""

    def scores(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Scores:
        tokens = texts.derive(tokens_of)
        lengths = np.diff(tokens.bounds)
        alike = defaultdict(list)
        for text, left_out in enumerate(without):
            alike[left_out].append(text)
        usual = self.profiles(self.training(()))
        values = np.zeros((len(texts), len(self.known.authors)))

        def score(batch: tuple[tuple[int, ...], list[int]]) -> None:
            left_out, some = batch
            rows = self.excerpts(tokens, tokens.bounds[some], lengths[some])
            values[some] = self.compare(self.profiles(self.training(left_out)) if left_out else usual, rows)

        work = [(out, own[part]) for out, own in alike.items() for part in batches(lengths[own], _BATCH)]
        list(each(score, work, "Scoring the texts"))
        return Scores(values)

    def held_out(self, length: int) -> HeldOut:
        known = self.known
        usable = known.order[known.testable[known.order]]
        parts = np.maximum(known.lengths[usable] // length, 1)
        chosen = spaced(parts.sum(), min(MOST_PROBES, 2_000_000 // length))
        at = np.searchsorted(offsets(parts), chosen, side="right") - 1
        texts, lengths = usable[at], np.minimum(known.lengths[usable[at]], length)
        starts = known.tokens.bounds[texts] + (chosen - offsets(parts)[at]) * length
        rows = self.known_excerpts(starts, lengths)

        (folds, profiles), totals = self._folds, np.bincount(known.labels, known.lengths)
        values, removed = np.zeros((len(texts), len(known.authors))), np.zeros(len(texts))
        for fold in np.unique(folds[texts]).tolist():
            tested = np.flatnonzero(folds[texts] == fold)
            values[tested] = self.compare(profiles[fold], rows[tested])
            shares = np.bincount(known.labels, known.lengths * (folds == fold)) / totals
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
        profiles = self.profiles(self.training(without))
        ahead, behind = (self.contributions(profiles, tokens, author) for author in (first, second))
        parts = map(tokens.of, range(len(texts)))
        return [(tokens.places[part].astype(np.intp), ahead[part] - behind[part]) for part in parts]

    @cached_property
    def known_rows(self) -> Any:
        return self.known_excerpts(self.known.tokens.bounds[:-1], self.known.lengths)

    def known_excerpts(self, starts: Places, lengths: Places) -> Any:
        """The rows of stretches of the known texts' tokens."""
        return self.excerpts(self.known.tokens, starts, lengths)

    @cached_property
    def _folds(self) -> tuple[Places, list[Any]]:
        """Each text's fold, or -1 for an author's only work; and the profiles without each fold."""
        fold_of_work = np.full(self.known.works.max() + 1, -1)
        for own in self.known.works_by_author:
            fold_of_work[own] = np.arange(len(own)) % _FOLDS if len(own) > 1 else -1
        folds = fold_of_work[self.known.works]
        masks = [folds != fold for fold in range(folds.max() + 1)]
        return folds, list(each(self.profiles, masks, "Testing on the known texts"))

    def training(self, left_out: Sequence[int] | Places) -> NDArray[np.bool_]:
        marked = np.ones(len(self.known.labels), bool)
        marked[np.asarray(left_out, np.intp)] = False
        return marked


class ProfileMethod(ProfileComparison):
    """One that needs only the known texts' vocabulary. Fill in `rows`, `profiles`, `compare` and `pulls`."""

    @abstractmethod
    def rows(self, ids: NDArray[np.int32], bounds: Places) -> Any:
        """One row of features for the tokens between each bound and the next; -1 is an unknown token."""

    @abstractmethod
    def pulls(self, profiles: Any, ids: NDArray[np.int32], bounds: Places, author: int) -> Floats:
        """The `contributions` of those tokens."""

    def excerpts(self, tokens: Tokens, starts: Places, lengths: Places) -> Any:
        return self.rows(self._known_ids(tokens).take(gather(tokens.ids, starts, lengths)), offsets(lengths))

    def contributions(self, profiles: Any, tokens: Tokens, author: int) -> Floats:
        return self.pulls(profiles, self.translate(tokens), tokens.bounds, author)

    def translate(self, tokens: Tokens) -> NDArray[np.int32]:
        """Tokens as ids in the known texts' vocabulary, with -1 for the rest."""
        return self._known_ids(tokens).take(tokens.ids)

    def _known_ids(self, tokens: Tokens) -> NDArray[np.int32]:
        known = pd.Index(self.known.tokens.vocabulary, object)
        return np.asarray(known.get_indexer(pd.Index(tokens.vocabulary, object)), np.int32)


def gather(values: NDArray[np.int32], starts: Places, lengths: Places) -> NDArray[np.int32]:
    """Stretches of an array, end to end."""
    stretches = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
    return np.concatenate([values[:0], *(values[start:stop] for start, stop in stretches)])
