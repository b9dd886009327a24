"""Rebuilds attribution/fitted/ from a folder of labelled corpora.

A part is a module of this package, with `fit(corpora: Path) -> Fit`, and `fingerprint() -> list[float]`:
a few numbers that its features give for a built-in text, so that a test can tell when the fit is stale.
"""

from dataclasses import dataclass
from typing import Any

PARTS = ("views", "background", "kinds", "calibration", "open_set", "verification", "hands")
"""In the order of fitting: a part may use those before it."""


@dataclass(frozen=True)
class Fit:
    """Named numbers, and the corpora, seed and counts of problems behind them."""

    values: dict[str, Any]
    fitted_on: dict[str, Any]
