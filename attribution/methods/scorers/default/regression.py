"""Scores from the case's own texts: ridge regression in a space that is learned from them."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats, Matrix, Places
from attribution.features.style.space import StyleSpace
from attribution.features.style.vectoriser import Trace
from attribution.methods.scorers.default.ridge import KernelCentrer, Ridge
from attribution.methods.scorers.default.samples import Samples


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

    def score(self, pieces: Sequence[str], without: Sequence[Places], sizes: Places) -> tuple[Floats, Floats]:
        """Runs of pieces of these `sizes`, each by the model without some known pieces."""
        coefficients, task = map(self._coefficients, without), "Scoring the texts"
        if len(without) == 1:
            coef, intercept = next(coefficients)
            scores, squares = self._space.project(pieces, coef, task)
            scores += intercept
        else:
            products, squares = self._space.products(pieces, task)
            runs = zip(np.split(products, np.cumsum(sizes)[:-1]), coefficients, strict=True)
            scores = np.vstack([rows @ coef + intercept for rows, (coef, intercept) in runs])
        raw, dots = np.hsplit(scores, 2)
        return raw, dots / np.sqrt(np.maximum(squares, 1e-9))[:, None]

    def score_held_out(self, excerpts: Sequence[str], sources: Places) -> tuple[Floats, Floats]:
        """Excerpts of the known pieces `sources`, each by the model without its group."""
        dots, squares = self._space.products(excerpts, "Testing short excerpts")
        own = self._groups[sources, None] == self._groups
        return self._ridge.predict_held_out(self._centrer(dots), own), self._cosines(dots, squares, ~own)

    def trace(self, pieces: Sequence[str], contrast: Floats, without: Places) -> list[Trace]:
        """Share out each piece's raw `scores @ contrast` among its tokens; the intercept goes evenly."""
        coef, intercept = self._centrer.uncentred(self._ridge.dual_coef_without(without) @ contrast)
        traces = self._space.vectoriser.trace(pieces, self._space.primal(coef.astype(np.float32)))
        return [(places, shares + float(intercept) / len(shares)) for places, shares in traces]

    def _coefficients(self, without: Places) -> tuple[Matrix, Floats]:
        """Known pieces × (raw scores, then mean products), and the intercept of each column."""
        coef, intercept = self._centrer.uncentred(self._ridge.dual_coef_without(without))
        members = self._members.copy()
        members[without] = 0
        means = members / np.maximum(members.sum(axis=0), 1) / self._norms[:, None]
        return np.hstack([coef, means], dtype=np.float32), np.pad(intercept, (0, len(intercept)))

    def _cosines(self, dots: Floats, squares: Floats, used: NDArray[np.bool_]) -> Floats:
        sums = np.where(used, dots, 0) @ (self._members / self._norms[:, None])
        means: Floats = sums / np.maximum(used @ self._members, 1)
        return means / np.sqrt(np.maximum(squares, 1e-9))[:, None]
