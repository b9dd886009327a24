"""A space of style that is learned once from many people, and is the same for every case.

With a and b two pieces' weighted features less the mean, their product is a·b − Σₖ dampingₖ (a·uₖ)(b·uₖ).
The uₖ are the main directions in which texts differ: by genre, by subject, and within one person. Damping
those is nuisance attribute projection, from speaker recognition.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from attribution.arrays import Matrix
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
        projections: Pieces × directions: a·uₖ.
        norms: The root of each piece's product with itself.
    """

    vectors: sparse.csr_array
    projections: Matrix
    norms: Matrix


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
        parts = list(each(self._embed, batched(pieces), _TASK))
        return Embedding(
            sparse.vstack([part.vectors for part in parts], format="csr"),
            np.vstack([part.projections for part in parts]),
            np.concatenate([part.norms for part in parts]),
        )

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

    def _embed(self, pieces: Sequence[str]) -> Embedding:
        vectors = sparse.hstack(self.vectoriser(pieces), format="csr")
        projections = vectors @ self.components - self.mean @ self.components
        squares = squared_norms(vectors) - 2 * (vectors @ self.mean) + self.mean @ self.mean
        return Embedding(
            vectors, projections, np.sqrt(np.maximum(squares - projections**2 @ self.damping, 1e-9))
        )

    def _cosines(self, ours: Embedding, theirs: Embedding) -> Matrix:
        blocks = []
        for start in range(0, len(ours.norms), 16):  # Dense rows multiply faster, and a few are small.
            centred = ours.vectors[start : start + 16].toarray() - self.mean
            blocks.append((theirs.vectors @ centred.T - centred @ self.mean).T)
        products = np.vstack(blocks) - ours.projections * self.damping @ theirs.projections.T
        cosines: Matrix = products / np.outer(ours.norms, theirs.norms)
        return cosines
