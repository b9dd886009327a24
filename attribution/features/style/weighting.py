"""Which features of a view to keep, and how much each behaves like style, by the known pieces alone."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.style.bands import Band, band_numbers, banded
from attribution.features.style.vectoriser import Features, log_unit
from attribution.features.style.vocabulary import Vocabulary
from attribution.features.tokens import offsets


def learn_features(
    batches: list[sparse.csr_array], groups: NDArray[np.intp], bits: int, weight: float
) -> tuple[Features, list[Band]]:
    """Keep the features found in two groups or more, and scale the view so that `weight` is its say.

    Args:
        batches: Pieces × hashes, in runs of pieces. The list is emptied on the way, to free its memory.

    Returns:
        The features, band by band, and the pieces' vectors.
    """
    pieces, bounds = len(groups), offsets([counts.shape[0] for counts in batches])
    seen = Vocabulary.of((counts.indices for counts in batches), bits)
    first, last, holders, uses = (np.full(len(seen), start, np.int32) for start in (groups.max(), 0, 0, 0))
    for counts, own in zip(batches, np.split(groups.astype(np.int32), bounds[1:-1]), strict=True):
        counts.indices[:] = seen(counts.indices)
        ids, group = counts.indices.astype(np.intp), np.repeat(own, np.diff(counts.indptr))
        np.minimum.at(first, ids, group)
        np.maximum.at(last, ids, group)
        np.add.at(holders, ids, np.int32(1))
        np.add.at(uses, ids, counts.data)
    shared = np.flatnonzero(first < last)
    bands = band_numbers(holders[shared], pieces)
    kept = shared[np.argsort(bands, kind="stable")]
    columns = np.full(len(seen), -1, np.int32)
    columns[kept] = np.arange(len(kept))

    sums = np.zeros(len(kept), np.float32)
    for at, counts in enumerate(batches):
        batches[at] = rows = log_unit(counts, columns.take(counts.indices), len(kept))
        np.add.at(sums, rows.indices, rows.data)
    variance = max(1 - float(np.square(sums / pieces).sum()), 0.01)
    weights = np.sqrt(style_weights(holders[kept], uses[kept], pieces) * weight / variance).astype(np.float32)
    for rows in batches:
        rows.data *= weights.take(rows.indices)
    features = Features(Vocabulary(seen.hashes[kept], bits), weights)
    return features, banded(batches, np.bincount(bands, minlength=1))


def style_weights(holders: NDArray[np.int32], uses: NDArray[np.int32], pieces: int) -> NDArray[np.float64]:
    """Each feature's weight in a dot product, from the pieces that hold it and its uses in them all.

    A topic is bursty: it is in fewer pieces than a Poisson process of its rate would reach, which is
    `pieces × (1 − exp(−uses / pieces))` (Church and Gale's residual IDF). And what nearly every piece has
    tells less.
    """
    dispersion = (holders + 1) / (pieces * -np.expm1(-uses / pieces) + 1)
    rarity = np.interp(holders / pieces, [0.1, 0.4, 0.8], [1, 0.75, 0.45])
    weights: NDArray[np.float64] = np.interp(dispersion, [0.6, 0.9], [0.35, 1]) * rarity
    return weights
