"""Names for the kinds of array that are passed around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Matrix = NDArray[np.float32]
"""Single precision, where the size matters."""
Places = NDArray[np.intp]
"""Indices, labels and counts."""
Hashes = NDArray[np.integer[Any]]
Marks = NDArray[np.bool_]
