"""How often a method was right on held-out works."""

from dataclasses import dataclass

import numpy as np

from attribution.arrays import Floats, Places
from attribution.methods.scorers.base import HeldOut


@dataclass(frozen=True)
class Record:
    """How often the closest candidate was right on held-out excerpts, with a 95% Wilson interval.

    Works count equally, and the interval takes each as one trial, since its excerpts are not independent.
    """

    accuracy: float
    low: float
    high: float
    works: int
    words: int


def record(held: HeldOut, words_per_token: float) -> Record:
    right = credit(held.scores.values, held.labels)
    works = len(np.unique(held.works))
    accuracy = float(np.average(right, weights=1 / np.bincount(held.works)[held.works]))
    return Record(accuracy, *wilson(accuracy, works), works, round(held.length * words_per_token))


def credit(scores: Floats, labels: Places) -> Floats:
    """1 where the true author scores highest, shared among those who tie."""
    best = scores == scores.max(axis=1, keepdims=True)
    shares: Floats = best[np.arange(len(labels)), labels] / best.sum(axis=1)
    return shares


def wilson(share: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share.

    >>> [round(end, 2) for end in wilson(1.0, 10)]
    [0.72, 1.0]
    """
    pull = 1.96**2 / trials
    reach = (pull * max(share * (1 - share), 0) + pull**2 / 4) ** 0.5
    return max((share + pull / 2 - reach) / (1 + pull), 0), min((share + pull / 2 + reach) / (1 + pull), 1)
