"""Scores from the case's own texts: ridge regression in a space that is learned from them."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats, Places
from attribution.features.style.space import StyleSpace
from attribution.features.style.vectoriser import Trace
from attribution.methods.scorers.default.ridge import KernelCentrer, Ridge
from attribution.methods.scorers.default.samples import Samples

_TASK = "Scoring the texts"
_MOST_COEFFICIENTS = 120_000_000
_MANY = 200  # Pieces to score, from which primal coefficients are worth making.


class Regression:
    """A score is two arrays of pieces × authors: raw ridge scores, and mean cosines."""

    def __init__(self, samples: Samples, weights: Mapping[str, float], as_typed: bool) -> None:
        self._groups, authors = samples.groups, samples.labels.max() + 1
        self._space = StyleSpace(samples.pieces, samples.groups, samples.labels, weights, as_typed=as_typed)
        gram = self._space.gram()
        self._centrer = KernelCentrer(gram)
        self._ridge = Ridge(self._centrer(gram), samples.labels, samples.groups, authors)
        self._members = np.eye(authors, dtype=np.float32)[samples.labels]
        self._norms = np.sqrt(np.maximum(gram.diagonal(), 1e-9))
        others = self._groups[:, None] != self._groups
        self.held_out = self._ridge.held_out, self._cosines(gram, gram.diagonal(), others)

    def score(self, pieces: Sequence[str], without: Places) -> tuple[Floats, Floats]:
        """By the model without some known pieces."""
        coef = self._ridge.dual_coef_without(without) if len(without) else self._ridge.dual_coef
        coef, intercept = self._centrer.uncentred(coef)
        members = self._members.copy()
        members[without] = 0
        means = members / np.maximum(members.sum(axis=0), 1) / self._norms[:, None]
        both = np.hstack([coef, means], dtype=np.float32)
        if len(pieces) >= _MANY and both.shape[1] * self._space.width < _MOST_COEFFICIENTS:
            batches = self._space.project(pieces, self._space.primal(both), _TASK)
        else:
            batches = ((dots @ both, squares) for dots, squares in self._space.products(pieces, _TASK))
        scores, squares = _joined(batches)
        raw, dots = np.hsplit(scores, 2)
        return raw + intercept, dots / np.sqrt(np.maximum(squares, 1e-9))[:, None]

    def score_held_out(self, excerpts: Sequence[str], sources: Places) -> tuple[Floats, Floats]:
        """Excerpts of the known pieces `sources`, each by the model without its group."""
        dots, squares = _joined(self._space.products(excerpts, "Testing short excerpts"))
        own = self._groups[sources, None] == self._groups
        return self._ridge.predict_held_out(self._centrer(dots), own), self._cosines(dots, squares, ~own)

    def trace(self, pieces: Sequence[str], contrast: Floats, without: Places) -> list[Trace]:
        """Share out each piece's raw `scores @ contrast` among its tokens; the intercept goes evenly."""
        coef = self._ridge.dual_coef_without(without) if len(without) else self._ridge.dual_coef
        coef, intercept = self._centrer.uncentred(coef @ contrast)
        traces = self._space.vectoriser.trace(pieces, self._space.primal(coef.astype(np.float32)))
        return [(places, shares + float(intercept) / len(shares)) for places, shares in traces]

    def _cosines(self, dots: Floats, squares: Floats, used: NDArray[np.bool_]) -> Floats:
        sums = np.where(used, dots, 0) @ (self._members / self._norms[:, None])
        means: Floats = sums / np.maximum(used @ self._members, 1)
        return means / np.sqrt(np.maximum(squares, 1e-9))[:, None]


def _joined(batches: Iterable[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    firsts, seconds = zip(*batches, strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)
