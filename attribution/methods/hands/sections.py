"""Inside the chapters: whose hand each section shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from attribution.features.tokens import offsets
from attribution.methods.hands.book import FREE, Groups
from attribution.methods.hands.chains import Chances, smoothed
from attribution.methods.hands.profiles import Profiles
from attribution.progress import steps

CLEAR = 0.8
"""The probability above which a section is clearly in one hand."""

_STAY = 0.95
_MIXED = 0.2  # The share of a chapter that must clearly be in a second hand.


@dataclass(frozen=True, eq=False)
class Sections:
    """What each section says of its author, judged by the other chapters alone.

    Attributes:
        evidence: Sections × groups: log likelihoods, all nought where nothing can be said.
    """

    profiles: Profiles
    evidence: Chances

    @cached_property
    def chances(self) -> Chances:
        """Sections × groups, given the neighbouring sections of the same chapter."""
        return np.concatenate([smoothed(self.evidence[rows], _STAY) for rows in _rows(self.profiles)])

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """Chapters × groups: the share of the chapter that is clearly in each hand."""
        return np.array([(self.chances[rows] > CLEAR).mean(axis=0) for rows in _rows(self.profiles)])

    @property
    def mixed(self) -> NDArray[np.bool_]:
        mixed: NDArray[np.bool_] = (self.shares >= _MIXED).sum(axis=1) > 1
        return mixed

    def favourite(self, chapter: int, among: Groups) -> int:
        """The group that the most distinctive third of a chapter's sections favours, or `FREE`."""
        evidence = self.evidence[self.profiles.chapter == chapter][:, among]
        margins = np.ptp(evidence, axis=1)
        if not (np.isfinite(evidence).all() and margins.any()):
            return FREE
        telling = np.argsort(-margins, kind="stable")[: -(-len(margins) // 3)]
        return int(among[evidence[telling].sum(axis=0).argmax()])


def score_sections(profiles: Profiles, groups: Groups, number: int) -> Sections:
    """Score every section against each group of two or more chapters; `FREE` chapters teach nothing."""
    evidence = np.zeros((len(profiles.sizes), number))
    taught = np.flatnonzero(np.bincount(groups[groups != FREE], minlength=number) > 1)
    if len(taught) < 2:
        return Sections(profiles, evidence)
    members = (groups[:, None] == taught).astype(np.float32)
    pulls = _pulls(profiles, members)
    # Linear discriminant analysis turns the pulls into likelihoods.
    teachers = members[profiles.chapter]
    centres = teachers.T @ pulls / teachers.sum(axis=0)[:, None]
    errors = (pulls - teachers @ centres)[teachers.any(axis=1)]
    slopes = np.linalg.pinv(np.cov(errors.T), rtol=1e-6, hermitian=True) @ centres.T
    judged = (members.any(axis=1) | (groups == FREE))[profiles.chapter]
    evidence[judged] = -np.inf
    evidence[np.ix_(judged, taught)] = pulls[judged] @ slopes - (centres @ slopes).diagonal() / 2
    return Sections(profiles, evidence)


def _pulls(profiles: Profiles, members: NDArray[np.float32]) -> NDArray[np.float64]:
    """Sections × groups: each section's likeness to the groups' centres, less its mean over the groups."""
    # What varies inside a chapter is damped, so that must be learnt from other chapters, or a change of
    # hand would be damped too.
    scale = profiles.weights / np.sqrt(profiles.usual * np.maximum(profiles.burstiness, 0.5))
    views = [
        profiles.steadied(profiles.scores, np.flatnonzero(profiles.chapter % 2 != half), 1) * scale
        for half in (0, 1)
    ]
    totals, sizes = [members.T @ view for view in views], members.sum(axis=0)
    pulls = []
    for at, rows in enumerate(steps(_rows(profiles), "Scoring sections")):
        centres = (totals[at % 2] - np.outer(members[at], views[at % 2][at])) / (sizes - members[at])[:, None]
        centres -= centres.mean(axis=0)
        pulls.append(
            profiles.counts[rows] @ centres.T / profiles.sizes[rows, None] - centres @ profiles.usual
        )
    return np.concatenate(pulls)


def _rows(profiles: Profiles) -> list[slice]:
    edges = offsets(np.bincount(profiles.chapter)).tolist()
    return list(map(slice, edges[:-1], edges[1:]))
