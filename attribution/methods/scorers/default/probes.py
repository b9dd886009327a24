"""Excerpts of the known pieces at one length, scored without their own works."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from attribution.arrays import Floats, Places
from attribution.features.pieces import openings, spaced
from attribution.methods.scorers.base import MOST_PROBES
from attribution.methods.scorers.default.balance import Balance
from attribution.methods.scorers.default.samples import Samples


@dataclass(frozen=True)
class Probes:
    """The excerpts of one length.

    Attributes:
        sources, lengths: The known piece that each is from, and its tokens.
        parts: Excerpts × authors, by name, before `balance`.
        weight: The background's, at this length.
    """

    sources: Places
    lengths: Places
    parts: Mapping[str, Floats]
    balance: Balance
    weight: float


def excerpts_of(samples: Samples, length: int) -> tuple[Places, list[str]]:
    """An even sample of the pieces, and the first `length` tokens of each."""
    sources = spaced(len(samples.pieces), max(MOST_PROBES, 2 * (samples.labels.max() + 1)))
    return sources, openings([samples.pieces[at] for at in sources], length)


def runs(works: Places, labels: Places, lengths: Places, length: int) -> Places:
    """Number runs of neighbouring pieces of one work and author, each about `length` tokens long.

    >>> runs(np.array([0, 0, 0, 0, 1]), np.zeros(5, int), np.full(5, 1000), 2000).tolist()
    [0, 0, 1, 1, 2]
    """
    _, firsts, work, sizes = np.unique(
        np.column_stack([works, labels]), return_index=True, return_inverse=True, return_counts=True, axis=0
    )
    counts = np.maximum(np.round(np.bincount(work, lengths) / length), 1).clip(max=sizes)
    run = (np.arange(len(works)) - firsts[work]) * counts[work] // sizes[work]
    return np.unique(work * len(works) + run, return_inverse=True)[1]
