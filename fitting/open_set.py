"""The chance that the scores point to a candidate, and not to someone else."""

from pathlib import Path

import numpy as np
import pandas as pd

from attribution.fitted import fitted
from attribution.methods.attribute.open_set import PRIOR_ODDS, terms
from attribution.methods.attribute.verdict import attribute
from fitting import Fit
from fitting.lineups import Lineup, lineups
from fitting.logistic import balanced, coefficients
from fitting.probe import probe_case
from fitting.problems import described

_FACTS = ["in_set", "source", "size", "alike"]
_MIXED = 3  # The say of problems whose candidates differ in kind. They are few, and do the most harm.


def fit(corpora: Path) -> Fit:
    weights = [(lineup, lineup.weight(fitted("calibration")["background"])) for lineup in lineups(corpora)]
    plain = pd.concat([_rows(lineup, None) for lineup, _ in weights], ignore_index=True)
    helped = pd.concat([_rows(lineup, weight) for lineup, weight in weights if weight], ignore_index=True)
    # Candidates of another kind take their share of the prior with them. A background, which stands in for
    # the missing rivals, gives part of it back.
    values = {
        "without background": _fit(plain, plain.alike),
        "with background": _fit(helped, helped.alike**0.5),
    }
    return Fit(values, described(corpora, texts=len(plain)))


def fingerprint() -> list[float]:
    chances: list[float] = attribute(*probe_case()).table.outsider.tolist()
    return chances


def _fit(rows: pd.DataFrame, prior_share: pd.Series) -> dict[str, float]:
    """The prior odds are the same for every number of candidates, however many texts were drawn."""
    say = balanced(rows.in_set, rows.source, PRIOR_ODDS, rows["size"]) * prior_share.where(rows.in_set, 1)
    return coefficients(rows.drop(columns=_FACTS), rows.in_set, say * np.where(rows["size"], 1, _MIXED))


def _rows(lineup: Lineup, weight: float | None) -> pd.DataFrame:
    """The terms, and the facts. `size` is the number of candidates, or 0 if they differ in kind."""
    found = terms(*lineup.calibrated(weight), lineup.distances, None if weight is None else lineup.novelty)
    usual = lineup.usual
    facts = [
        lineup.truth >= 0,
        lineup.source,
        0 if usual.any() and not usual.all() else len(usual),
        lineup.alike.mean(axis=1),
    ]
    return pd.DataFrame({**found, **dict(zip(_FACTS, facts, strict=True))})
