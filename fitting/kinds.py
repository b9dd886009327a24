"""From a distance in kind to the chance that two sides are texts of one kind."""

from pathlib import Path

import numpy as np
import pandas as pd

from attribution.fitted.logistic import Terms
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.kinds import Kinds
from fitting import Fit
from fitting.lineups import lineups
from fitting.logistic import balanced, coefficients
from fitting.probe import probe_case
from fitting.problems import described

_ODDS = {"texts": 4, "authors": 1}  # People mostly bring texts of one kind.


def fit(corpora: Path) -> Fit:
    rows: dict[str, list[pd.DataFrame]] = {"texts": [], "authors": []}
    for lineup in lineups(corpora):
        distances, usual = lineup.distances, lineup.usual
        if usual.all() or not usual.any():  # Among mixed candidates the usual distance gives the answer away.
            rows["texts"].append(_table(distances.text_terms, lineup.alike, lineup.source))
        if usual.any():
            pairs = _table(distances.author_terms, usual[:, None] == usual, lineup.source)
            rows["authors"].append(pairs[np.tri(len(usual), k=-1).ravel() > 0].head(10))
    tables = {name: pd.concat(own, ignore_index=True) for name, own in rows.items()}
    values = {
        name: coefficients(
            table.drop(columns=["alike", "source"]),
            table.alike,
            balanced(table.alike, table.source, _ODDS[name]),
        )
        for name, table in tables.items()
    }
    return Fit(values, described(corpora, pairs=sum(map(len, tables.values()))))


def _table(terms: Terms, alike: np.ndarray, source: str) -> pd.DataFrame:
    columns = {name: np.broadcast_to(term, alike.shape).ravel() for name, term in terms.items()}
    return pd.DataFrame(columns).assign(alike=alike.ravel(), source=source)


def fingerprint() -> list[float]:
    known, questioned = probe_case()
    distances: list[float] = Kinds(candidates(known)).distances(questioned, []).texts.ravel().tolist()
    return distances
