"""The background's weight in the scores, and the prior of the probabilities among the candidates."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from attribution.arrays import Floats
from attribution.methods.attribute.calibration import Prior
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.default.scorer import Default
from fitting import Fit
from fitting.lineups import Lineup, lineups
from fitting.probe import probe_case
from fitting.problems import described

_START = Prior(prior_mean=0.5, prior_sd=0.3, drift_mean=0, drift_sd=0.5, restored=0.5)
_BOUNDS = [(-1, 1.5), (0.1, 2), (-1, 1), (0, 2), (0, 1)]
_LOG_WEIGHTS = np.linspace(-2, 2.5, 7)


def fit(corpora: Path) -> Fit:
    closed = [
        lineup for lineup in lineups(corpora) if lineup.alike.all(axis=1).any() and (lineup.truth >= 0).any()
    ]
    texts = Counter(lineup.source for lineup in closed for author in lineup.truth if author >= 0)
    say = {source: 1 / max(count, 300) / len(texts) for source, count in texts.items()}
    background = _background([lineup for lineup in closed if lineup.novelty is not None], say)
    weights = [lineup.weight(background) for lineup in closed[::2]]

    def loss(numbers: Floats) -> float:
        pairs = zip(closed[::2], weights, strict=True)
        return sum(say[lineup.source] * _loss(lineup, weight, Prior(*numbers)) for lineup, weight in pairs)

    options = {"eps": 0.01, "ftol": 1e-4}
    numbers = minimize(
        loss, list(asdict(_START).values()), method="L-BFGS-B", bounds=_BOUNDS, options=options
    ).x
    values = {"background": background, "prior": asdict(Prior(*numbers.round(2).tolist()))}
    return Fit(values, described(corpora, texts=texts.total()))


def fingerprint() -> list[float]:
    known, questioned = probe_case()
    scores: list[float] = (
        Default(candidates(known), False).scores(questioned, [(), ()]).values.max(axis=1).tolist()
    )
    return scores


def _background(closed: list[Lineup], say: dict[str, float]) -> dict[str, float]:
    """Each lineup's loss is measured at a few weights, and read off between them."""
    losses = [
        [say[own.source] * _loss(own, weight, _START) for weight in np.exp(_LOG_WEIGHTS)] for own in closed
    ]
    polynomials = np.polynomial.polynomial.polyfit(_LOG_WEIGHTS, np.transpose(losses), 4)
    names = [*sorted({lineup.language for lineup in closed}), "shared"]
    # A log weight is linear in the coefficients, so each one's term is what it gives alone.
    alone = ({**dict.fromkeys(names, 0), name: 1} for name in names)
    terms = np.log([[lineup.weight(model) or 1 for lineup in closed] for model in alone])

    def loss(numbers: Floats) -> float:
        logs = (numbers @ terms).clip(*_LOG_WEIGHTS[[0, -1]])
        return float(np.polynomial.polynomial.polyval(logs, polynomials, tensor=False).sum())

    best = minimize(loss, np.zeros(len(names)), method="BFGS", options={"gtol": 1e-6}).x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def _loss(lineup: Lineup, weight: float | None, prior: Prior) -> float:
    """The summed log loss on the candidates' own texts."""
    calibration, scores = lineup.calibrated(weight, prior)
    own = np.flatnonzero(lineup.truth >= 0)
    return float(-np.log(calibration.probabilities(scores.values)[own, lineup.truth[own]]).sum())
