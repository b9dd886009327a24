"""Which features of a view to keep, and how much each behaves like style, by the known pieces alone."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.style.vectoriser import Features, log_unit
from attribution.features.style.vocabulary import Vocabulary

_DENSE = 0.09  # A feature in more than this share of pieces multiplies faster in a dense matrix.


def learn_features(
    counts: sparse.csr_array, groups: NDArray[np.intp], bits: int, weight: float
) -> tuple[Features, int, sparse.csr_array]:
    """Keep the features found in two groups or more, and scale the view so that `weight` is its say.

    Args:
        counts: Pieces × hashes.

    Returns:
        The features; how many at their start are frequent; and pieces × features.
    """
    pieces, seen = counts.shape[0], Vocabulary.of(counts.indices, bits)
    ids = seen(counts.indices).astype(np.intp)
    group = np.repeat(groups.astype(np.int32), np.diff(counts.indptr))
    last, shared = np.zeros(len(seen), np.int32), np.zeros(len(seen), bool)
    last[ids] = group
    shared[ids[last.take(ids) != group]] = True
    holders, uses = np.bincount(ids, minlength=len(seen)), np.bincount(ids, counts.data, len(seen))
    frequent = shared & (holders > _DENSE * pieces)
    kept = np.concatenate([np.flatnonzero(frequent), np.flatnonzero(shared & ~frequent)])
    columns = np.full(len(seen), -1, np.int32)
    columns[kept] = np.arange(len(kept))

    rows = log_unit(counts, columns.take(ids), len(kept))
    variance = max(1 - float(np.square(rows.sum(axis=0) / pieces).sum()), 0.01)
    squares = style_weights(holders[kept], uses[kept], pieces) * weight / variance
    features = Features(Vocabulary(seen.hashes[kept], bits), np.sqrt(squares).astype(np.float32))
    rows.data *= features.weights.take(rows.indices)
    return features, int(frequent.sum()), rows


def style_weights(holders: NDArray[np.intp], uses: NDArray[np.floating], pieces: int) -> NDArray[np.float64]:
    """Each feature's weight in a dot product, from the pieces that hold it and its uses in them all.

    A topic is bursty: it is in fewer pieces than a Poisson process of its rate would reach, which is
    `pieces × (1 − exp(−uses / pieces))` (Church and Gale's residual IDF). And what nearly every piece has
    tells less.
    """
    dispersion = (holders + 1) / (pieces * -np.expm1(-uses / pieces) + 1)
    rarity = np.interp(holders / pieces, [0.1, 0.4, 0.8], [1, 0.75, 0.45])
    weights: NDArray[np.float64] = np.interp(dispersion, [0.6, 0.9], [0.35, 1]) * rarity
    return weights
