"""Neighbours tend to share an author: a hidden Markov chain along chapters, or along sections."""

import numpy as np
from numpy.typing import NDArray

from attribution.methods.hands.book import FREE, Groups
from attribution.methods.hands.profiles import Matrix

Chances = NDArray[np.float64]

_TEMPER = 0.5  # Neighbours share topics too, so their evidence is not independent.


def smoothed(evidence: Chances, stay: float) -> Chances:
    """Each row's chances given its neighbours too, by the forward-backward algorithm.

    Args:
        evidence: Rows in order × authors: log likelihoods, each row judged alone.
        stay: The chance that an author simply carries on; otherwise the next is drawn at random.

    >>> smoothed(np.array([[6.0, 0], [0, 1], [6, 0]]), 0.8).argmax(axis=1)
    array([0, 0, 0])
    """
    likely = np.exp(evidence - evidence.max(axis=1, keepdims=True))

    def expected(rows: Chances) -> Chances:
        beliefs = [np.ones(rows.shape[1])]
        for row in rows[:-1]:
            seen = beliefs[-1] * row
            beliefs.append(stay * seen / seen.sum() + (1 - stay) / len(row))
        return np.array(beliefs)

    both: Chances = expected(likely) * likely * expected(likely[::-1])[::-1]
    return both / both.sum(axis=1, keepdims=True)


def stickiness(groups: Groups) -> float:
    """How often a chapter carries on the last one's group, beyond chance and two standard errors.

    >>> stickiness(np.array([0, 1, 1, 0] * 9)), round(stickiness(np.repeat([0, 1], 18)), 2)
    (0.0, 0.61)
    """
    chance = ((np.bincount(groups) / len(groups)) ** 2).sum()
    kappa = ((groups[1:] == groups[:-1]).mean() - chance) / (1 - chance)
    return max(0.0, float(kappa - 2 / np.sqrt(len(groups))))


def in_order(alike: Matrix, groups: Groups, known: Groups) -> Groups:
    """Let neighbours settle doubtful chapters, as far as this book's groups come in runs."""
    sizes, stay = np.bincount(groups), stickiness(groups)
    if not stay or sizes.min() < 2:
        return groups
    members = np.eye(len(sizes), dtype=np.float32)[groups]
    pulls = alike @ members / (sizes - members)
    usual = members.T @ pulls / sizes[:, None]
    distances = np.add.outer(usual.diagonal(), usual.diagonal()) - usual - usual.T
    errors = pulls - usual[groups]
    noise = ((errors - errors[members > 0][:, None]) ** 2).sum() / max(distances[groups].sum(), 1e-9)
    evidence = _TEMPER * (pulls - usual.diagonal() / 2) / max(noise, 1e-9)
    evidence[(known != FREE)[:, None] & (members == 0)] = -np.inf
    settled: Groups = smoothed(evidence, stay).argmax(axis=1)
    return settled if len(set(settled)) == len(sizes) else groups
