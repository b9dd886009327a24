"""Inside the chapters: whose hand each section shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats
from attribution.features.tokens import offsets
from attribution.methods.hands.book import UNLABELLED, Labels
from attribution.methods.hands.profiles import Profiles, profiles_of
from attribution.methods.sequences.hmm import forward_backward
from attribution.progress import steps
from attribution.reading import Corpus

CLEAR = 0.8
"""The probability above which a section is clearly in one hand."""

_CHANGE = 0.05
_MIXED = 0.2  # The share of a chapter that must clearly be in a second hand.


@dataclass(frozen=True, eq=False)
class Sections:
    """What each section says of its author, judged by the other chapters alone.

    Attributes:
        log_likelihoods: Sections × hands; all nought where nothing can be said.
    """

    profiles: Profiles
    log_likelihoods: Floats

    @cached_property
    def posteriors(self) -> Floats:
        """Sections × hands, given the neighbouring sections of the same chapter."""
        return np.concatenate(
            [forward_backward(self.log_likelihoods[rows], _CHANGE) for rows in _rows(self.profiles)]
        )

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """Chapters × hands: the share of the chapter that is clearly in each hand."""
        return np.array([(self.posteriors[rows] > CLEAR).mean(axis=0) for rows in _rows(self.profiles)])

    @property
    def mixed(self) -> NDArray[np.bool_]:
        mixed: NDArray[np.bool_] = (self.shares >= _MIXED).sum(axis=1) > 1
        return mixed

    def favourite(self, chapter: int, among: Labels) -> int:
        """The hand that the most distinctive third of a chapter's sections favours, or `UNLABELLED`."""
        log_likelihoods = self.log_likelihoods[self.profiles.chapter == chapter][:, among]
        margins = np.ptp(log_likelihoods, axis=1)
        if not (np.isfinite(log_likelihoods).all() and margins.any()):
            return UNLABELLED
        telling = np.argsort(-margins, kind="stable")[: -(-len(margins) // 3)]
        return int(among[log_likelihoods[telling].sum(axis=0).argmax()])


def sections_of(chapters: Corpus, hands: tuple[int, ...], number: int) -> Sections:
    """Score every section against each hand with two or more labelled chapters. Ask through `derive`."""
    profiles, labels = chapters.derive(profiles_of), np.array(hands)
    log_likelihoods = np.zeros((len(profiles.sizes), number))
    trained = np.flatnonzero(np.bincount(labels[labels != UNLABELLED], minlength=number) > 1)
    if len(trained) < 2:
        return Sections(profiles, log_likelihoods)
    one_hot = (labels[:, None] == trained).astype(np.float32)
    projections = _projections(profiles, one_hot)
    # Linear discriminant analysis turns them into likelihoods: x·Σ⁻¹μ − μ·Σ⁻¹μ / 2.
    section_one_hot = one_hot[profiles.chapter]
    centroids = section_one_hot.T @ projections / section_one_hot.sum(axis=0)[:, None]
    residuals = (projections - section_one_hot @ centroids)[section_one_hot.any(axis=1)]
    coef = np.linalg.pinv(np.cov(residuals.T), rtol=1e-6, hermitian=True) @ centroids.T
    judged = (one_hot.any(axis=1) | (labels == UNLABELLED))[profiles.chapter]
    log_likelihoods[judged] = -np.inf
    log_likelihoods[np.ix_(judged, trained)] = projections[judged] @ coef - (centroids @ coef).diagonal() / 2
    return Sections(profiles, log_likelihoods)


def _projections(profiles: Profiles, one_hot: NDArray[np.float32]) -> NDArray[np.float64]:
    """Sections × hands: each section's product with the centroids, less its mean over the hands."""
    # What varies inside a chapter is damped, so that must be learnt from other chapters, or a change of
    # hand would be damped too.
    views = [profiles.discriminants(np.flatnonzero(profiles.chapter % 2 != half)) for half in (0, 1)]
    totals, sizes = [one_hot.T @ view for view in views], one_hot.sum(axis=0)
    projections = []
    for at, rows in enumerate(steps(_rows(profiles), "Scoring sections")):
        others = totals[at % 2] - np.outer(one_hot[at], views[at % 2][at])
        centroids = others / (sizes - one_hot[at])[:, None]
        centroids -= centroids.mean(axis=0)
        projections.append(
            profiles.counts[rows] @ centroids.T / profiles.sizes[rows, None] - centroids @ profiles.mean_rates
        )
    return np.concatenate(projections)


def _rows(profiles: Profiles) -> list[slice]:
    edges = offsets(np.bincount(profiles.chapter)).tolist()
    return list(map(slice, edges[:-1], edges[1:]))
