"""The likelihood ratio: its gates and its coefficients, for each thing that a text can be compared with."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from attribution.methods.scorers.base import nearest_calibration_length
from attribution.methods.verify import ratio
from attribution.methods.verify.verification import verify
from attribution.methods.verify.wording import SCALE
from fitting import Fit
from fitting.logistic import balanced, coefficients
from fitting.pairs import pairs
from fitting.probe import probe_case
from fitting.problems import described

_MATCHED, _COVERED = 4, 2  # The prior odds that a reference matches, and that the background covers a case.
# Few sources change the subject as real cases do, so these count double.
_NEW_SUBJECTS = ("students", "workers")
_MANY, _MORE_OFTEN = 200, 5


def fit(corpora: Path) -> Fit:
    measured = pairs(corpora)
    both = measured.dropna(subset="cosine")
    values: dict[str, Any] = {}
    alone = both.drop(columns=["cohort", "reference_distance"])
    for rows in (measured.drop(columns="cosine"), both, alone):
        model = values[ratio.mode(rows)] = {}
        if "cohort" in rows:
            model["match"] = coefficients(
                pd.DataFrame(ratio.match_terms(rows)),
                rows.matched,
                balanced(rows.matched, rows.source, _MATCHED),
            )
        if "cosine" in rows:
            # A small background has one or two kinds of text, so real cases fall outside it far more often.
            say = np.where(rows.covered | (rows.background_people >= _MANY), 1, _MORE_OFTEN)
            model["cover"] = coefficients(
                pd.DataFrame(ratio.cover_terms(rows)),
                rows.covered,
                balanced(rows.covered, rows.source, _COVERED) * say,
            )
        terms = ratio.ratio_terms(rows, ratio.gates(rows, model))
        subjects = np.where(rows.source.isin(_NEW_SUBJECTS), 2, 1)
        model["ratio"] = coefficients(
            pd.DataFrame(terms), rows.same, balanced(rows.same, rows.source) * subjects
        )
    values["background errors"] = _errors(alone, values["background"])
    return Fit(values, described(corpora, texts=len(measured)))


def fingerprint() -> list[float]:
    known, questioned = probe_case()
    table = verify(known, questioned, candidate="Jefferson").table
    return [*table.score.tolist(), *table.log10_lr.tolist()]


def _errors(rows: pd.DataFrame, model: Any) -> dict[str, dict[str, float]]:
    """By length, the shares of texts given a ratio whose ratio supports the wrong side."""
    opened = ratio.gates(rows, model)
    log_lr = ratio.log_ratios(model["ratio"], rows, opened)
    misled = pd.Series(np.where(rows.same, -log_lr, log_lr) >= np.log(SCALE["weak"]), rows.index)[
        opened.cover > 0
    ]
    lengths = rows.length.clip(62, 2000).map(nearest_calibration_length)
    shares = misled.groupby([lengths, rows.same.map({True: "own", False: "others"})]).mean().round(3)
    return {str(length): row.to_dict() for length, row in shares.unstack().iterrows()}
