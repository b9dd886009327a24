"""The known pieces' vectors, in bands of features that about equally many pieces hold.

Bands multiply about three times as fast as one matrix does. The frequent features can be dense; the others'
products stay in the processor's cache; and each band can take the order of multiplying that suits it.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Matrix, Places
from attribution.features.tokens import batches, offsets

# A feature in more than this share of the pieces is frequent: among many pieces a dense matrix multiplies
# faster, and among few it is worth only where it takes no more memory.
_FREQUENT, _FREQUENT_AMONG_FEW, _MANY = 0.15, 0.4, 500
_RARE = 24  # Pieces that hold a feature.
_TERMS = 300_000  # Of a sparse product, held at a time.
_SPARSE_COST = 3  # Of a step in a product of two sparse matrices, against one with a dense matrix.


@dataclass(frozen=True, eq=False)
class Band:
    """Some `columns` of the vectors, with their `values`: features × known pieces."""

    columns: slice | Places
    values: Matrix | sparse.csr_array

    def gram(self, block: slice) -> Matrix:
        """A block of the known pieces × all those up to its end."""
        if isinstance(self.values, np.ndarray):
            return self.values[:, block].T @ self.values[:, : block.stop]
        return _product(self.values[:, block].T.tocsr(), self.values[:, : block.stop])

    def products(self, rows: sparse.csr_array) -> Matrix:
        """From pieces × all features to pieces × known pieces."""
        own = rows[:, self.columns]
        if isinstance(self.values, np.ndarray):
            return own.toarray() @ self.values
        return _product(own, self.values)

    def primal_pays(self, pieces: int, outputs: int) -> bool:
        """Whether `rows @ (values @ coef)` is cheaper than `(rows @ values) @ coef`, for so many rows.

        Then `values @ coef` is also no more than a few times the size of the band.
        """
        width, known = self.values.shape
        return _SPARSE_COST * self.values.size / width * pieces > (known + pieces) * outputs


def band_numbers(holders: NDArray[np.integer], pieces: int) -> Places:
    """For features that so many of the pieces hold: 0 if frequent, 1 if middling, 2 if rare."""
    frequent = holders > pieces * (_FREQUENT if pieces > _MANY else _FREQUENT_AMONG_FEW)
    return np.where(frequent, 0, 1 + (holders <= _RARE))


def bands_of(vectors: sparse.csr_array) -> list[Band]:
    """The bands of pieces × features, whose columns are in any order."""
    holders = np.bincount(vectors.indices, minlength=vectors.shape[1])
    held = np.flatnonzero(holders)
    numbers = band_numbers(holders[held], vectors.shape[0])
    order = held[np.argsort(numbers, kind="stable")]
    bands = banded([vectors[:, order]], np.bincount(numbers, minlength=1))
    return [Band(order[band.columns], band.values) for band in bands]


def banded(runs: list[sparse.csr_array], widths: Places) -> list[Band]:
    """Cut runs of pieces × features into bands of these widths. The list is emptied, to free its memory."""
    bounds, edges = offsets([rows.shape[0] for rows in runs]), offsets(widths).tolist()
    frequent, *others = map(slice, edges, edges[1:])
    dense, parts = np.zeros((bounds[-1], widths[0]), np.float32), []
    for start, stop in pairwise(bounds):
        rows = runs.pop(0)
        rows[:, frequent].toarray(out=dense[start:stop])
        parts.append([rows[:, columns] for columns in others])
    values = (sparse.vstack(own, format="csr").T.tocsr() for own in zip(*parts, strict=True))
    return [band for band in (Band(frequent, dense.T), *map(Band, others, values)) if band.values.shape[0]]


def _product(left: sparse.csr_array, right: sparse.csr_array) -> Matrix:
    """`(left @ right).toarray()`, in half the time: each row's terms are listed, and `toarray` adds them up.

    SciPy first builds a sparse result. scikit-learn does not, but holds the interpreter's lock.
    """
    product = np.empty((left.shape[0], right.shape[1]), np.float32)
    ends = offsets(np.diff(right.indptr).take(left.indices)).take(left.indptr)
    for some in batches(np.diff(ends), _TERMS):
        bounds = left.indptr[some.start : some.stop + 1]
        entries = slice(bounds[0], bounds[-1])
        terms = right[left.indices[entries]]
        terms.data *= np.repeat(left.data[entries], np.diff(terms.indptr))
        by_row = terms.data, terms.indices, terms.indptr.take(bounds - bounds[0])
        sparse.csr_array(by_row, product[some].shape).toarray(out=product[some])
    return product
