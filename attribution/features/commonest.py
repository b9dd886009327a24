"""The most frequent words, their rates, and the z-scores that every Delta compares."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Floats
from attribution.features.vectors import units


def commonest(frequencies: NDArray[Any], most: int) -> NDArray[np.intp]:
    """The places of the `most` highest frequencies above nought, from the highest down.

    A tie goes to the earlier place. Rounding keeps the order of adding from breaking one.

    >>> commonest(np.array([1, 0, 3, 1]), 4).tolist()
    [2, 0, 3]
    """
    used = np.flatnonzero(frequencies)
    return used[np.argsort(-frequencies[used].round(10), kind="stable")[:most]]


@dataclass(frozen=True, eq=False)
class ZScores:
    """z = (rate − mean) × scale, with one mean and one scale for each word.

    The scale is one over the sample standard deviation, or nought for a word whose rate never varies.
    """

    means: Floats
    scales: Floats

    @classmethod
    def fit(cls, rates: sparse.csr_array) -> "ZScores":
        texts, words = rates.shape
        means = np.bincount(rates.indices, rates.data, words) / max(texts, 1)
        variances = (np.bincount(rates.indices, rates.data**2, words) - texts * means**2) / max(texts - 1, 1)
        varied = variances > 1e-10 * means**2
        return cls(means, varied / np.sqrt(np.where(varied, variances, 1)))

    def __call__(self, rates: Floats) -> Floats:
        return (rates - self.means) * self.scales


def cosines(first: Floats, second: Floats) -> Floats:
    """Rows of `first` × rows of `second`. Between z-scores, this is 1 minus cosine Delta."""
    return units(first) @ units(second).T
