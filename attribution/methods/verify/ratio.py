"""From a text's measurements to a likelihood ratio, which falls towards 1 as the comparison grows unfair.

ln LR = alike × (match × Σ reference terms + cover × (1 − match) × Σ background terms), each term with a
coefficient from `make fit`. The three gates run from 0 to 1: `match` is how like the candidate's texts the
reference is, `cover` how well the background knows their kind, and `alike` whether the text is of that kind.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from attribution.fitted import fitted
from attribution.fitted.background import unfamiliarity
from attribution.fitted.logistic import Coefficients, Terms, log_odds
from attribution.methods.scorers.kinds import kinship, kinship_terms

_HIDDEN = 0.15  # The prior chance, π, that a new subject leaves no trace of the author.
USUAL_DISTANCE = 0.1
"""In kind, between one person's works, where the case does not show it. It errs on the wide side."""


def mode(measured: pd.DataFrame) -> str:
    """Which model is for these measurements, by what they were compared with; empty if with nothing."""
    return " and ".join(
        name for name, column in (("reference", "cohort"), ("background", "cosine")) if column in measured
    )


def weigh(measured: pd.DataFrame) -> pd.DataFrame:
    """The gates, and the natural `log_lr`, for each row of `Comparison.measure`."""
    if not mode(measured):
        return gates(measured, {}).assign(log_lr=0.0)
    model = fitted("verification")[mode(measured)]
    opened = gates(measured, model)
    return opened.assign(log_lr=log_ratios(model["ratio"], measured, opened))


def log_ratios(coefficients: Coefficients, rows: pd.DataFrame, opened: pd.DataFrame) -> NDArray[np.float64]:
    """With no matching reference, LR becomes (1 − π) LR + π: the candidate may write unrecognisably."""
    hidden = _HIDDEN * (1 - opened.match.to_numpy())
    ratios = np.exp(log_odds(coefficients, ratio_terms(rows, opened)))
    logs: NDArray[np.float64] = np.log((1 - hidden) * ratios + hidden)
    if "cosine" in rows:
        doubt = unfamiliarity(rows.known_novelty, rows.own_cosine.fillna(rows.cosine))
        logs -= doubt * (1 - opened.match.to_numpy()) * logs.clip(0)
    return logs


def gates(rows: pd.DataFrame, model: Mapping[str, Coefficients]) -> pd.DataFrame:
    """Each is shut until its model finds the comparison as likely fair as not."""
    nearest = np.fmin(rows.distance, rows.get("reference_distance", np.inf))
    opened = pd.DataFrame({"match": 0.0, "cover": 0.0}, rows.index)
    usual = rows.own_distance.fillna(USUAL_DISTANCE)
    kin = kinship(kinship_terms(nearest, np.minimum(rows.length, rows.known_length), usual))
    opened["alike"] = np.clip((kin - 0.35) / 0.25, 0, 1)
    for gate, terms in (("match", match_terms), ("cover", cover_terms)):
        if gate in model:
            opened[gate] = np.clip((expit(log_odds(model[gate], terms(rows))) - 0.5) / 0.35, 0, 1)
    return opened


def match_terms(rows: pd.DataFrame) -> Terms:
    """A reference of another kind is further from the candidate than its people are from one another."""
    terms = {
        "intercept": 1,
        "distance to the candidate": rows.known_reference_distance.clip(-0.05, 0.3),
        "distance among themselves": rows.reference_spread.fillna(rows.own_distance)
        .fillna(0.05)
        .clip(-0.05, 0.3),
        "affinity": rows.affinity.clip(-1, 0.3),
        "own works' standing": _compressed(rows.own_cohort).fillna(0),
        "only one work": rows.own_cohort.isna(),
        "log known length": _log_known(rows),
    }
    return terms | ({"background cosine": rows.reference_cosine.clip(-0.1, 0.1)} if "cosine" in rows else {})


def cover_terms(rows: pd.DataFrame) -> Terms:
    """In a kind of text that the background lacks, all that the kind shares is left in the cosines."""
    return {
        "intercept": 1,
        "few people": _few_people(rows),
        "novelty": rows.known_novelty.clip(-0.02, 0.2),
        "own works' cosine": rows.own_cosine.fillna(0),
        "own works' cosine, past the usual": (rows.own_cosine.fillna(0) - 0.18).clip(0),
        "only one work": rows.own_cosine.isna(),
        "log known length": _log_known(rows).clip(upper=0.5),
    }


def ratio_terms(rows: pd.DataFrame, opened: pd.DataFrame) -> Terms:
    """More is asked of a text on like matters when the candidate's own works stand out strongly."""
    size = np.sqrt(np.minimum(rows.length, rows.known_length).clip(0, 1200) / 600)
    nearness = 1 - rows.distance.clip(0, 0.2) / 0.2
    shared = {"intercept": 1, "size": size, "nearness": nearness, "log known length": _log_known(rows)}
    parts = []
    if "cohort" in rows:
        own = {
            "score": _compressed(rows.cohort),
            "own works": (_compressed(rows.own_cohort) - 2).fillna(0) * nearness,
        }
        if "cosine" in rows:
            own["background score"] = _compressed(rows.background_cohort)
            own["background lead"] = (rows.cosine - rows.reference_cosine).clip(-0.1, 0.2)
        parts.append(("reference", opened.match, own))
    if "cosine" in rows:
        cosine = np.tanh(rows.cosine / 0.08)
        own = {
            "cosine": cosine,
            "own works": (rows.own_cosine.fillna(0.1).clip(0, 0.3) - 0.1) * cosine.clip(0),
        }
        # Where every text of the kind has a high cosine, only one that matches the candidate's own counts.
        shortfall = (rows.cosine - rows.own_cosine).fillna(0).clip(-0.15, 0)
        high = ((rows.cosine - 0.05) / 0.05).clip(0, 1)
        own["shortfall"] = shortfall * ((rows.cosine - 0.05) / 0.1).clip(0, 1)
        own["high cosine"] = high
        own["high cosine × novelty"] = high * ((rows.known_novelty - 0.03) / 0.03).clip(0, 1)
        own["few people"] = _few_people(rows)
        parts.append(("background", opened.cover * (1 - opened.match), own))
    # The evidence from a short text is scaled down.
    scale = opened.alike * np.minimum(size, 1)
    return {
        f"{part}: {name}": gate * scale * term
        for part, gate, own in parts
        for name, term in (shared | own).items()
    }


def _compressed(scores: pd.Series) -> pd.Series:
    """Large scores are less reliable than their size suggests."""
    return 2 * np.arcsinh(scores.clip(-10, 15) / 2)


def _few_people(rows: pd.DataFrame) -> pd.Series:
    """The error in a background's mean of a kind of text shrinks with the root of its number of people."""
    return 10 / np.sqrt(rows.background_people)


def _log_known(rows: pd.DataFrame) -> pd.Series:
    return np.log(rows.known_length.clip(100, 10_000) / 2000)
