"""From scores to probabilities among the candidates, by how the method fared on held-out works.

A handful of works cannot fix a calibration alone, so it has a prior, which `make fit` learns.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax

from attribution.arrays import Floats
from attribution.fitted import fitted
from attribution.methods.scorers.base import HeldOut

FEWEST_WORKS = 4
"""Held-out works, by two authors or more, below which no probability is given."""
HIGHEST = 0.999
_LOG_SHARPNESS = np.linspace(-2, 1.6, 25)
_USELESS = 0.1  # The prior chance that the method can tell nothing about these authors.
_EXCERPTS_PER_WORK = 3  # A work counts for no more than this.


@dataclass(frozen=True)
class Prior:
    """What is usual for the sharpness, the inverse temperature of a softmax over standardised scores.

    Attributes:
        prior_mean, prior_sd: Of the normal prior on its logarithm.
        drift_mean, drift_sd: New texts may suit the method better or worse than the known ones did. So the
            softmax is averaged over three temperatures: log sharpness + mean, and that ± sd.
        restored: Holding out a work starves its author. This much of the loss, pro rata, is given back.
    """

    prior_mean: float
    prior_sd: float
    drift_mean: float
    drift_sd: float
    restored: float


class Calibration:
    """Turns scores into probabilities for texts about as long as the `held` excerpts.

    Attributes:
        weights: How much each excerpt counts.
        own_scores: Each excerpt's centred score for its true author, as if nothing had been held out.
        spread: The standard deviation of the wrong candidates' scores.
        useless: The chance that the method does no better than guessing on these authors.
    """

    def __init__(self, held: HeldOut, prior: Prior | None = None) -> None:
        self.held, self._prior = held, prior or Prior(**fitted("calibration")["prior"])
        scores = centred(held.scores.values)
        authors = scores.shape[1]
        own = np.eye(authors, dtype=bool)[held.labels]
        excerpts = np.bincount(held.works)[held.works]
        self.weights = weights = np.minimum(excerpts, _EXCERPTS_PER_WORK) / excerpts
        wrong = scores[~own].reshape(len(scores), -1)
        self.spread = float(np.sqrt(np.average((wrong - wrong.mean()) ** 2, 0, weights).mean())) + 1e-9

        lead = max(float(np.average(scores[own], weights=weights)), 0)
        restored = self._prior.restored * lead * held.removed / np.maximum(1 - held.removed, 0.4)
        self.own_scores = scores[own] + restored
        scores[own] += restored * authors / (authors - 1)
        standard = self._standardised(scores).astype(np.float32)
        steps = np.exp(_LOG_SHARPNESS, dtype=np.float32)
        grids = np.array_split(steps, min(standard.size // 20_000 + 1, len(steps)))
        fits = [log_softmax(grid[:, None, None] * standard, axis=2)[:, own] @ weights for grid in grids]
        log_prior = log_softmax(
            -0.5 * ((_LOG_SHARPNESS - self._prior.prior_mean) / self._prior.prior_sd) ** 2
        )
        log_posterior = np.concatenate(fits) + log_prior
        self._log_sharpness = softmax(log_posterior) @ _LOG_SHARPNESS
        guessing = np.log(_USELESS / (1 - _USELESS)) - weights.sum() * np.log(authors)
        self.useless = float(softmax(np.append(log_posterior, guessing))[-1])

    def probabilities(self, scores: Floats) -> Floats:
        """Texts × authors, given that one of the authors wrote each text."""
        authors, standard = scores.shape[1], self._standardised(centred(scores))
        # However well n works went, the next may be the one that goes wrong.
        doubt = max(0.5 / (self.weights.sum() + 2), 1 - HIGHEST) * authors / (authors - 1)
        trust = (1 - doubt) * (1 - self.useless)
        drifts = self._prior.drift_mean + self._prior.drift_sd * np.array([-1, 0, 1])
        mixed = sum(softmax(np.exp(self._log_sharpness + drift) * standard, axis=1) for drift in drifts) / 3
        shares: Floats = trust * mixed + (1 - trust) / authors
        return shares

    def _standardised(self, scores: Floats) -> Floats:
        """In units of the spread. Very high scores count for less: a shared subject can cause them."""
        standard = scores / self.spread
        return np.where(standard > 0, 3 * np.arcsinh(standard / 3), standard)


def can_calibrate(held: HeldOut) -> bool:
    return len(np.unique(held.works)) >= FEWEST_WORKS and len(np.unique(held.labels)) > 1


def centred(scores: Floats) -> Floats:
    """Texts × authors, less each text's mean."""
    rows: Floats = scores - scores.mean(axis=1, keepdims=True)
    return rows
