"""A space of style that is learned once from many people, and is the same for every case.

With a and b two pieces' weighted features less the mean, their product is a·b − Σₖ dampingₖ (a·uₖ)(b·uₖ).
The uₖ are the main directions in which texts differ: by genre, by subject, and within one person. Damping
those is nuisance attribute projection, from speaker recognition.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from attribution.arrays import Matrix
from attribution.features.style.bands import Band, bands_of
from attribution.features.style.scan import batched
from attribution.features.style.vectoriser import Trace, Vectoriser, squared_norms
from attribution.features.tokens import offsets
from attribution.parallel import each

_TASK = "Comparing with how people write"


@dataclass(frozen=True, eq=False)
class Embedding:
    """Some pieces in the space.

    Attributes:
        vectors: Pieces × features, before the mean is taken off, so that they stay sparse.
        on_mean: Each of those vectors' product with the mean.
        projections: Pieces × directions: a·uₖ.
        norms: The root of each piece's product with itself.
    """

    vectors: sparse.csr_array
    on_mean: Matrix
    projections: Matrix
    norms: Matrix

    @classmethod
    def joined(cls, parts: Sequence["Embedding"]) -> "Embedding":
        return cls(
            sparse.vstack([part.vectors for part in parts], format="csr"),
            np.concatenate([part.on_mean for part in parts]),
            np.vstack([part.projections for part in parts]),
            np.concatenate([part.norms for part in parts]),
        )

    def __getitem__(self, rows: slice) -> "Embedding":
        return Embedding(self.vectors[rows], self.on_mean[rows], self.projections[rows], self.norms[rows])

    @cached_property
    def bands(self) -> list[Band]:
        return bands_of(self.vectors)


@dataclass(frozen=True, eq=False)
class WhitenedSpace:
    """The features, with the views side by side, and the directions that are damped.

    Attributes:
        mean: One value a feature.
        components: Features × directions, orthonormal.
        damping: One value a direction, from 0 to 1.
    """

    vectoriser: Vectoriser
    mean: Matrix
    components: Matrix
    damping: Matrix

    def embed(self, pieces: Sequence[str]) -> Embedding:
        return Embedding.joined(list(each(self._embed, batched(pieces), _TASK)))

    def gram(self, known: Embedding) -> Matrix:
        """Known pieces × known pieces: cosines."""
        return self._cosines(known, known)

    def cosines(self, pieces: Sequence[str], known: Embedding) -> Matrix:
        """Pieces × known pieces."""
        parts = each(lambda batch: self._cosines(self._embed(batch), known), batched(pieces), _TASK)
        return np.vstack(list(parts))

    def trace(self, pieces: Sequence[str], known: Embedding, dual_coef: Matrix) -> list[Trace]:
        """Share out each piece's `cosines @ dual_coef` among its tokens."""
        dual_coef = dual_coef / known.norms
        coef = dual_coef @ known.vectors - dual_coef.sum() * self.mean
        coef -= self.components @ (dual_coef @ known.projections * self.damping)
        bounds = offsets([len(features.weights) for features in self.vectoriser.features])
        traces = self.vectoriser.trace(pieces, np.split(coef, bounds[1:-1]))
        return [
            (places, (shares - self.mean @ coef / len(shares)) / norm)
            for (places, shares), norm in zip(traces, self.embed(pieces).norms, strict=True)
        ]

    @cached_property
    def _mean_projections(self) -> Matrix:
        return self.mean @ self.components

    def _embed(self, pieces: Sequence[str]) -> Embedding:
        vectors = sparse.hstack(self.vectoriser(pieces), format="csr")
        on_mean, projections = vectors @ self.mean, vectors @ self.components - self._mean_projections
        squares = squared_norms(vectors) - 2 * on_mean + self.mean @ self.mean - projections**2 @ self.damping
        return Embedding(vectors, on_mean, projections, np.sqrt(np.maximum(squares, 1e-9)))

    def _cosines(self, ours: Embedding, theirs: Embedding) -> Matrix:
        products = self.mean @ self.mean - np.add.outer(ours.on_mean, theirs.on_mean)
        for band in theirs.bands:
            products += band.products(ours.vectors)
        products -= ours.projections * self.damping @ theirs.projections.T
        cosines: Matrix = products / np.outer(ours.norms, theirs.norms)
        return cosines


class MemoisedSpace(WhitenedSpace):
    """The same space, for work that meets each piece again and again. It keeps them all."""

    @classmethod
    def of(cls, space: WhitenedSpace) -> "MemoisedSpace":
        return cls(space.vectoriser, space.mean, space.components, space.damping)

    @cached_property
    def _embedded(self) -> dict[str, Embedding]:
        return {}

    def _embed(self, pieces: Sequence[str]) -> Embedding:
        if new := [piece for piece in pieces if piece not in self._embedded]:
            rows = super()._embed(new)
            self._embedded.update({piece: rows[at : at + 1] for at, piece in enumerate(new)})
        return Embedding.joined([self._embedded[piece] for piece in pieces])
