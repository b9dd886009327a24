"""Pieces of text as sparse vectors, one for each view, and a score traced back to their tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Matrix
from attribution.features.style.lexicon import Lexicon
from attribution.features.style.scan import Scan
from attribution.features.style.views import VIEWS, Tagged
from attribution.features.style.vocabulary import Vocabulary

Trace = tuple[NDArray[np.intp], NDArray[np.float64]]
"""For each token of a piece, the character at which it starts, and its share of a score."""

_PRESENCE = 1.4  # The value of a feature that occurs once.


@dataclass(frozen=True, eq=False)
class Features:
    """The features that are kept of one view, and a weight for each."""

    vocabulary: Vocabulary
    weights: Matrix

    def vectors(self, counts: sparse.csr_array) -> sparse.csr_array:
        """From pieces × hashes to pieces × features: `log_unit`, then weighted."""
        rows = log_unit(counts, self.vocabulary(counts.indices), len(self.weights))
        rows.data *= self.weights.take(rows.indices)
        return rows


@dataclass(frozen=True, eq=False)
class Vectoriser:
    """A lexicon, and the features of each of `VIEWS`."""

    lexicon: Lexicon
    features: Sequence[Features]
    as_typed: bool

    def __call__(self, pieces: Sequence[str]) -> list[sparse.csr_array]:
        """For each view, pieces × features."""
        counted = count_views(Scan(pieces, self.as_typed), self.lexicon)
        return [features.vectors(counts) for features, counts in zip(self.features, counted, strict=True)]

    def trace(self, pieces: Sequence[str], coefficients: Sequence[Matrix]) -> list[Trace]:
        """Share out each piece's sum of `vector @ coefficients` over the views among its tokens.

        A feature's term goes equally to its occurrences, and each of those equally to its symbols.
        """
        scan, bits = Scan(pieces, self.as_typed), self.lexicon.bits
        text, shares = Tagged(scan, self.lexicon), np.zeros(len(scan.words))
        for view, features, coef in zip(VIEWS, self.features, coefficients, strict=True):
            grams = view.build(text)
            columns = features.vocabulary(grams.columns(bits))
            starts, orders = np.nonzero(columns >= 0)
            if not len(starts):
                continue
            columns = columns[starts, orders]
            piece = np.searchsorted(grams.bounds, starts, side="right") - 1
            _, same, repeats = np.unique(piece * len(coef) + columns, return_inverse=True, return_counts=True)
            rows = features.vectors(grams.counts(bits)).sorted_indices()
            values = (rows.data / repeats)[same] * coef[columns]
            lengths = np.take(grams.orders, orders)
            for step in range(grams.orders[-1]):
                covered = np.minimum(starts + step, grams.bounds[piece + 1] - 1)
                shares += np.bincount(grams.tokens[covered], values * (step < lengths) / lengths, len(shares))
        cuts = scan.bounds[1:-1]
        return list(zip(np.split(scan.places, cuts), np.split(shares, cuts), strict=True))


def count_views(scan: Scan, lexicon: Lexicon) -> list[sparse.csr_array]:
    """For each view, pieces × hashes."""
    text = Tagged(scan, lexicon)
    return [view.build(text).counts(lexicon.bits) for view in VIEWS]


def log_unit(counts: sparse.csr_array, columns: NDArray[np.int32], width: int) -> sparse.csr_array:
    """1.4 + log(count), with each row scaled to length 1. `columns` has each count's new column, or -1."""
    at = np.flatnonzero(columns >= 0)
    bounds = np.searchsorted(at, counts.indptr).astype(np.int32)
    values = np.log(counts.data.take(at), dtype=np.float32) + np.float32(_PRESENCE)
    rows = sparse.csr_array((values, columns.take(at), bounds), (counts.shape[0], width))
    rows.data /= np.repeat(np.sqrt(squared_norms(rows)), np.diff(bounds))
    return rows


def squared_norms(rows: sparse.csr_array) -> Matrix:
    sums = np.zeros(rows.shape[0], np.float32)
    filled = np.flatnonzero(np.diff(rows.indptr))
    sums[filled] = np.add.reduceat(rows.data**2, rows.indptr[filled])
    return sums
