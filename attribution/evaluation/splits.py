"""Seeded splits of the known texts that keep every work whole."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Places
from attribution.features.pieces import spaced
from attribution.methods.scorers.candidates import Candidates

_MOST_EVER_TESTED = 3000


@dataclass(frozen=True)
class Shuffle:
    """The known texts in an order in which, for any share, the training texts come first.

    Attributes:
        joins: The share from which each text of `order` is a training text.
        usable: A random number for each that decides which are tested first; negative if it never is.
    """

    order: Places
    joins: np.ndarray
    usable: np.ndarray

    def split(self, share: float) -> tuple[int, Places]:
        """How many texts train, and the rest, to be tested, in random order."""
        size = int(np.searchsorted(self.joins, share, side="right"))
        rest = size + np.flatnonzero(self.usable[size:] >= 0)
        return size, self.order[rest[np.argsort(self.usable[rest])]]


def shuffle(known: Candidates, random: np.random.Generator) -> Shuffle:
    """Each author trains on the share of their works, to the nearest: at least one, and never the last."""
    draws = random.random(known.works.max() + 1)
    joins = np.zeros(len(draws))
    for own in known.works_by_author:
        turns = (np.arange(len(own)) + 0.5) / max(len(own), 1)
        turns[-1:], turns[:1] = 1, 0
        joins[np.take(own, np.argsort(draws[own])).astype(np.intp)] = turns
    order = known.order[np.argsort(joins[known.works[known.order]], kind="stable")]
    usable = np.where(_ever_tested(known)[order], random.random(len(order)), -1)
    return Shuffle(order, joins[known.works[order]], usable)


def _ever_tested(known: Candidates) -> NDArray[np.bool_]:
    """The texts that are long enough; of very many, an even sample, since each must be scored once."""
    long_enough = known.order[known.substantial[known.order]]
    tested = np.zeros(len(known.order), bool)
    tested[long_enough[spaced(len(long_enough), _MOST_EVER_TESTED)]] = True
    return tested
