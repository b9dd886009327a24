"""Scores from the background: the cosine with each author's centroid in its whitened space."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats, Places
from attribution.features.style.vectoriser import Trace
from attribution.features.style.whitened import WhitenedSpace
from attribution.methods.scorers.default.samples import Samples


class Centroids:
    """As `Regression`, but each call gives one array of pieces × authors.

    A centroid is the sum of an author's pieces. So its cosine with a piece is the sum of their cosines with
    that piece, over the root of the sum of their cosines with one another.
    """

    def __init__(self, samples: Samples, space: WhitenedSpace) -> None:
        self._space, self._groups = space, samples.groups
        self._known = space.embed(samples.pieces)
        self._gram = space.gram(self._known)
        self._members = np.eye(samples.labels.max() + 1, dtype=np.float32)[samples.labels]
        self._within = self._gram * (samples.labels[:, None] == samples.labels)
        self.held_out = self._to_centroids(self._gram, self._groups[:, None] != self._groups)

    def score(self, pieces: Sequence[str], without: Sequence[Places], sizes: Places) -> Floats:
        runs = np.split(self._space.cosines(pieces, self._known), np.cumsum(sizes)[:-1])
        return np.vstack([rows @ self._dual_coef(own) for rows, own in zip(runs, without, strict=True)])

    def score_held_out(self, excerpts: Sequence[str], sources: Places) -> Floats:
        cosines = self._space.cosines(excerpts, self._known)
        return self._to_centroids(cosines, self._groups[sources, None] != self._groups)

    def trace(self, pieces: Sequence[str], contrast: Floats, without: Places) -> list[Trace]:
        return self._space.trace(
            pieces, self._known, (self._dual_coef(without) @ contrast).astype(np.float32)
        )

    def _dual_coef(self, without: Places) -> Floats:
        used = ~np.isin(np.arange(len(self._groups)), without)
        return self._members * used[:, None] / self._norms(used[None])

    def _to_centroids(self, cosines: Floats, used: NDArray[np.bool_]) -> Floats:
        return cosines * used @ self._members / self._norms(used)

    def _norms(self, used: NDArray[np.bool_]) -> Floats:
        """For each row of marks on the known pieces, the length of each author's sum of the marked ones."""
        norms: Floats = np.sqrt(np.maximum(used @ self._within * used @ self._members, 1e-9))
        return norms
