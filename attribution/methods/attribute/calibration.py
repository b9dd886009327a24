"""From scores to probabilities, by how the method fared on held-out works.

A handful of works cannot fix a calibration alone, so the constants here say what is usual. They were fitted
on development problems in seven languages; docs/methods.md says how.
"""

from dataclasses import dataclass

import numpy as np

from attribution.methods.scorers.base import Floats, HeldOut, Places, Scores

FEWEST_WORKS = 4
"""Held-out works, by two authors or more, below which no probability is given."""
HIGHEST = 0.999

# Sharpness multiplies scores whose spread among the wrong candidates is 1. Its logarithm has a normal prior.
_LOG_SHARPNESS = np.linspace(-2, 1.6, 25)
_USUAL, _LEEWAY = 0.48, 0.3
_DRIFTS = (0.68, 1.12, 1.85)  # New texts may suit the method better or worse than the known ones did.
_USELESS = 0.1  # The prior chance that the method can tell nothing about these authors.
_RESTORED = 0.4  # Holding out a work starves its author; this much of the loss, pro rata, is given back.
_PIECES_PER_WORK = 3  # A work counts for no more excerpts than this.


@dataclass(frozen=True)
class Record:
    """How often the closest candidate was right on held-out excerpts, with a 95% Wilson interval.

    Works count equally, and the interval takes each as one trial, since its excerpts are not independent.
    """

    accuracy: float
    low: float
    high: float
    works: int
    words: int


class Calibration:
    """Turns scores into probabilities for texts about as long as the held-out excerpts.

    Attributes:
        spread: The deviation of the wrong candidates' scores.
        useless: The chance that the method does no better than guessing on these authors.
    """

    def __init__(self, held: HeldOut) -> None:
        self._held = held
        scores = _centred(held.scores.values)
        authors = scores.shape[1]
        own = np.eye(authors, dtype=bool)[held.labels]
        excerpts = np.bincount(held.works)[held.works]
        self._weights = weights = np.minimum(excerpts, _PIECES_PER_WORK) / excerpts
        wrong = scores[~own].reshape(len(scores), -1)
        self.spread = float(np.sqrt(np.average((wrong - wrong.mean()) ** 2, 0, weights).mean())) + 1e-9

        lead = max(float(np.average(scores[own], weights=weights)), 0)
        restored = _RESTORED * lead * held.removed / np.maximum(1 - held.removed, 0.4)
        self._own_scores = scores[own] + restored
        scores[own] += restored * authors / (authors - 1)
        tamed = self._tamed(scores).astype(np.float32)
        fits = [log_shares(np.exp(at, dtype=np.float32) * tamed)[own] @ weights for at in _LOG_SHARPNESS]
        posterior = np.array(fits) + log_shares(-0.5 * ((_LOG_SHARPNESS - _USUAL) / _LEEWAY) ** 2)
        self._sharpness = np.exp(np.exp(log_shares(posterior)) @ _LOG_SHARPNESS)
        guessing = np.log(_USELESS / (1 - _USELESS)) - weights.sum() * np.log(authors)
        self.useless = float(np.exp(log_shares(np.append(posterior, guessing))[-1]))

    def probabilities(self, scores: Floats) -> Floats:
        """Texts × authors, given that one of the authors wrote each text."""
        authors = scores.shape[1]
        # However well n works went, the next may be the one that goes wrong.
        doubt = max(0.5 / (self._weights.sum() + 2), 1 - HIGHEST) * authors / (authors - 1)
        trust = (1 - doubt) * (1 - self.useless)
        logits = self._sharpness * self._tamed(_centred(scores))
        mixed = sum(np.exp(log_shares(drift * logits)) for drift in _DRIFTS) / len(_DRIFTS)
        shares: Floats = trust * mixed + (1 - trust) / authors
        return shares

    def among(self, scores: Scores, lengths: Places) -> Floats:
        """The chance that any candidate wrote each text, from odds of two to one; NaN if unknowable.

        A stranger's best score stands out less from the wrong candidates' than a true author's does, and the
        text is less like the closest author's works than those are like one another.
        """
        held = self._held
        if scores.likeness is None or held.scores.likeness is None:
            return np.full(len(lengths), np.nan)
        values = _centred(scores.values)
        authors, closest, best = values.shape[1], values.argmax(axis=1), values.max(axis=1)
        lead, leads, lead_spread = self._by_author(self._own_scores, pooled=3)
        own_likeness = held.scores.likeness[np.arange(len(held.labels)), held.labels]
        usual, usuals, usual_spread = self._by_author(own_likeness, pooled=1)
        likeness = scores.likeness[np.arange(len(best)), closest]

        # Among few candidates a stranger is bound to be near one of them, so standing out means less.
        standing = best / np.hypot(self.spread, 0.1 * lead) * (1 - 1 / authors) ** 1.5
        shortfall = np.clip((best - leads[closest]) / (lead_spread + 1e-9), -6, 0)
        familiar = np.clip(
            (likeness - usuals[closest]) / (np.hypot(usual_spread, 0.02 * usual) + 1e-9), -8, 2
        )
        longer = np.clip(np.log(np.maximum(lengths, 1) / held.length), -0.5, 0.5)
        log_odds = 1.2 * standing + 0.3 * shortfall + 0.4 * familiar - 0.9 * (longer + np.log(authors)) - 0.2
        chance: Floats = np.clip(1 / (1 + np.exp(-log_odds) / 2), 1 - HIGHEST, HIGHEST)
        return chance

    def _tamed(self, scores: Floats) -> Floats:
        """In units of the spread. Very high scores count for less: a shared subject can cause them."""
        standard = scores / self.spread
        return np.where(standard > 0, 3 * np.arcsinh(standard / 3), standard)

    def _by_author(self, values: Floats, pooled: int) -> tuple[float, Floats, float]:
        """The mean of all, each author's mean drawn towards it by `pooled` excerpts, and the deviation."""
        labels, weights, authors = self._held.labels, self._weights, self._held.scores.values.shape[1]
        mean = float(np.average(values, weights=weights))
        sums, counts = np.bincount(labels, weights * values, authors), np.bincount(labels, weights, authors)
        deviation = float(np.sqrt(np.average((values - mean) ** 2, weights=weights)))
        return mean, (sums + pooled * mean) / (counts + pooled), deviation


def can_calibrate(held: HeldOut) -> bool:
    return len(np.unique(held.works)) >= FEWEST_WORKS and len(np.unique(held.labels)) > 1


def record(held: HeldOut, words_per_token: float) -> Record:
    right = credit(held.scores.values, held.labels)
    works = len(np.unique(held.works))
    accuracy = float(np.average(right, weights=1 / np.bincount(held.works)[held.works]))
    return Record(accuracy, *wilson(accuracy, works), works, round(held.length * words_per_token))


def credit(scores: Floats, labels: Places) -> Floats:
    """1 where the true author scores highest, shared among those who tie."""
    best = scores == scores.max(axis=1, keepdims=True)
    shares: Floats = best[np.arange(len(labels)), labels] / best.sum(axis=1)
    return shares


def wilson(share: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share.

    >>> [round(end, 2) for end in wilson(1.0, 10)]
    [0.72, 1.0]
    """
    pull = 1.96**2 / trials
    reach = (pull * max(share * (1 - share), 0) + pull**2 / 4) ** 0.5
    return max((share + pull / 2 - reach) / (1 + pull), 0), min((share + pull / 2 + reach) / (1 + pull), 1)


def log_shares(logits: Floats) -> Floats:
    """The log-softmax along the last axis; SciPy's would add a quarter second of imports to every command."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    shares: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return shares


def _centred(scores: Floats) -> Floats:
    centred: Floats = scores - scores.mean(axis=1, keepdims=True)
    return centred
