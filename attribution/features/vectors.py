"""Rows of numbers as directions."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Rows = TypeVar("Rows", bound=NDArray[np.floating[Any]])


def units(rows: Rows) -> Rows:
    """Each row scaled to length 1, so that dot products are cosines. A row of noughts stays as it is.

    >>> units(np.array([[3.0, 4], [0, 0]])).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    scaled: Rows = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return scaled
