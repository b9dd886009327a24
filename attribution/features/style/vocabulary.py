"""A set of hashes, numbered."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Hashes


class Vocabulary:
    """Numbers distinct hashes below `2**bits` in the order given, and any other hash -1.

    It is a bit vector with a rank directory: a twentieth of the size of a table with an entry for every
    hash, and small enough for the processor's cache.

    >>> Vocabulary(np.array([70, 3]), 8)(np.array([3, 4, 70])).tolist()
    [1, -1, 0]
    """

    def __init__(self, hashes: Hashes, bits: int) -> None:
        self.hashes, self.bits = hashes.astype(np.uint32), bits
        self._blocks = np.zeros((1 << bits >> 6) + 1, np.uint64)
        np.add.at(self._blocks, self.hashes >> 6, np.uint64(1) << (self.hashes & 63))
        self._ends = np.cumsum(np.bitwise_count(self._blocks), dtype=np.int32)
        self._numbers = np.append(np.argsort(self.hashes, kind="stable"), -1).astype(np.int32)

    @classmethod
    def of(cls, batches: Iterable[Hashes], bits: int) -> "Vocabulary":
        """The distinct ones among some hashes, in ascending order."""
        present = np.zeros(1 << bits, bool)
        for hashes in batches:
            present[hashes] = True
        return cls(np.flatnonzero(present), bits)

    def __len__(self) -> int:
        return len(self.hashes)

    def __call__(self, hashes: Hashes) -> NDArray[np.int32]:
        blocks = np.right_shift(hashes, 6, dtype=np.intp)
        onwards = self._blocks.take(blocks) >> (hashes & 63).astype(np.uint8)
        ranks = self._ends.take(blocks) - np.bitwise_count(onwards)
        return self._numbers.take(np.where(onwards & 1, ranks, -1))
