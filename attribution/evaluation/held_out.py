"""Accuracy against length, and whether the probabilities mean what they say, on held-out works."""

import numpy as np
import pandas as pd

from attribution.methods.attribute.model import Model
from attribution.methods.attribute.record import credit, wilson
from attribution.methods.scorers.base import nearest_calibration_length
from attribution.progress import steps

_LENGTHS = (62, 125, 250, 500, 1000, 2000, 4000, 8000)
_BINS = (0, 0.5, 0.7, 0.9, 0.97, 1)


def accuracy_by_length(model: Model) -> pd.DataFrame:
    """`words`, `accuracy`, its 95% interval from `low` to `high`, and the `works` tested."""
    rows: list[dict[str, float]] = []
    for length in steps(_lengths(model), "Testing each length of text"):
        record = model.record(length)
        if record and (not rows or record.words > 1.2 * rows[-1]["words"]):
            rows.append(vars(record))
    return pd.DataFrame(rows, columns=["words", "accuracy", "low", "high", "works"]).round(3)


def calibration_curve(model: Model) -> pd.DataFrame:
    """Excerpts of all lengths, binned by the probability `said`, and how many were `right`.

    The calibration was fitted on these same excerpts, but has only one free number at each length.
    """
    trials = [pd.DataFrame({"said": [], "right": [], "work": []})]
    for length in _lengths(model):
        if calibration := model.calibration(length):
            held = model.held_out(length)
            said = calibration.probabilities(held.scores.values).max(axis=1)
            right = credit(held.scores.values, held.labels)
            trials.append(pd.DataFrame({"said": said, "right": right, "work": held.works}))
    pooled = pd.concat(trials)
    rows = [
        (part.said.mean(), part.right.mean(), *wilson(part.right.mean(), part.work.nunique()), len(part))
        for _, part in pooled.groupby(pd.cut(pooled.said, _BINS))
    ]
    return pd.DataFrame(rows, columns=["said", "right", "low", "high", "excerpts"]).round(3)


def _lengths(model: Model) -> list[int]:
    longest = nearest_calibration_length(int(np.median(model.known.lengths)))
    return [length for length in _LENGTHS if length <= longest]
