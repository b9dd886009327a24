"""Logistic models, as named coefficients on named terms."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Coefficients = Mapping[str, float]
Terms = Mapping[str, Any]
"""For each name, a number or an array; they broadcast together. The intercept is a term too."""


def log_odds(coefficients: Coefficients, terms: Terms) -> NDArray[np.float64]:
    """Σ coefficient × term.

    >>> log_odds({"intercept": -1, "x": 2}, {"intercept": 1, "x": np.array([0, 3])}).tolist()
    [-1.0, 5.0]
    """
    return np.asarray(sum(coefficients[name] * np.asarray(term) for name, term in terms.items()), np.float64)
