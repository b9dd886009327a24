"""N-grams of any symbols, hashed to column numbers.

A hash needs no vocabulary, so a text is counted the same way whatever else is loaded.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Hashes
from attribution.features.tokens import count

_ODD = np.uint32(0x9E3779B1)
_STEP = np.uint32(0x85EBCA6B)


@dataclass(frozen=True)
class Ngrams:
    """The n-grams of some texts whose symbols lie end to end.

    Attributes:
        bounds: Text `i` holds symbols `bounds[i]` to `bounds[i + 1]`.
        orders: The values of n, ascending.
        tokens: The token that each symbol lies in.
    """

    symbols: NDArray[np.uint32]
    bounds: NDArray[np.intp]
    orders: tuple[int, ...]
    tokens: NDArray[np.int32]

    def columns(self, bits: int) -> NDArray[np.uint32]:
        """Symbols × orders: the column, below `2**bits`, of the n-gram that starts at each symbol."""
        following = scramble(self.symbols)
        hashes = following.copy()
        columns = np.empty((len(hashes), len(self.orders)), np.uint32)
        for order in range(1, self.orders[-1] + 1):
            if order > 1:
                following[:-1] = following[1:]
                following[self.bounds[1:] - 1] = 0  # No n-gram reads into the next text.
                hashes *= _STEP
                hashes += following
            if order in self.orders:
                columns[:, self.orders.index(order)] = (hashes * _ODD) >> np.uint32(32 - bits)
        return columns

    def counts(self, bits: int) -> sparse.csr_array:
        """Texts × columns."""
        return count(self.columns(bits).ravel(), self.bounds * len(self.orders), 1 << bits)

    def only(self, keep: NDArray[np.bool_]) -> "Ngrams":
        at = np.flatnonzero(keep)
        bounds = np.searchsorted(at, self.bounds)
        return Ngrams(self.symbols.take(at), bounds, self.orders, self.tokens.take(at))


def scramble(numbers: Hashes) -> NDArray[np.uint32]:
    """Spread numbers evenly over 32 bits."""
    mixed: NDArray[np.uint32] = (np.asarray(numbers, np.uint32) + np.uint32(1)) * _ODD
    mixed ^= mixed >> np.uint32(15)
    mixed *= _STEP
    mixed ^= mixed >> np.uint32(13)
    return mixed
