"""How many hands wrote the book? fitting/hands.py fits the numbers that decide it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from attribution.arrays import Matrix
from attribution.fitted import fitted
from attribution.methods.hands.book import MOST_AUTHORS, UNLABELLED, Constraints, Labels
from attribution.methods.hands.contrast import Contrast, Measures, logit
from attribution.methods.hands.partition import kernel_of, partition, separations
from attribution.methods.hands.profiles import Profiles
from attribution.progress import steps

FIRM, LIKELY, POSSIBLE = 0.85, 0.45, 0.25
"""Probabilities of several hands at which the answer changes. Near even odds, a division is shown."""
MOST_HANDS = 20

_ALWAYS_TRIED = 6
_WORTH_TRYING = 0.25  # Three more numbers of hands are tried after any whose separation is above this.
_COMMON_TOKENS, _COMMON_MARKS = 50, 10
_LONG_BOOK = 40  # Chapters.


def limit(name: str) -> float:
    """One of the fitted thresholds for chapters."""
    return float(fitted("hands")["chapter_limits"][name])


def separation_bar(evidence: dict[int, float], chapters: int, apart: float, minor: float) -> float:
    """The separation that the closest two clusters must pass, given its value for each number of them.

    Style drifts along a long book, so there a split that is `minor` beside the clearest does not count.
    """
    clearest = max(evidence.values(), default=0) if chapters >= _LONG_BOOK else 0
    return float(np.clip(minor * clearest, apart, 5 / 3 * apart))


def most_apart(evidence: dict[int, float], bar: float) -> int:
    """The most clusters that pass the bar, or else the number that comes nearest.

    >>> most_apart({2: 0.5, 3: 0.4, 4: 0.1}, 0.3), most_apart({2: 0.1, 3: 0.2}, 0.3)
    (3, 3)
    """
    nearest = max(evidence, key=evidence.__getitem__)
    return max((number for number, gap in evidence.items() if gap > bar), default=nearest)


@dataclass(frozen=True, eq=False)
class Splits:
    """A book's best splits into any number of clusters, each found once."""

    profiles: Profiles
    anchored: Constraints
    seed: int

    @cached_property
    def kernel(self) -> Matrix:
        return kernel_of(self.profiles.style)

    @cached_property
    def best(self) -> dict[int, Labels]:
        """The best split for each number of clusters that is worth trying."""
        named, chapters = len(self.anchored.authors), len(self.kernel)
        most = min(MOST_HANDS, chapters // 2, self.anchored.most)
        best = {}
        last_apart = 0
        for number in steps(range(max(2, named), most + 1), "Counting the hands"):
            best[number] = self.split(number)
            if self.separation(best[number]) > _WORTH_TRYING:
                last_apart = number
            if number >= max(_ALWAYS_TRIED, last_apart + 3):
                break
        return best

    @cached_property
    def evidence(self) -> dict[int, float]:
        """For each number of clusters tried, the separation of the closest two."""
        return {number: self.separation(labels) for number, labels in self.best.items()}

    @cached_property
    def measures(self) -> Measures:
        """Of the clearest split."""
        labels = self.best[max(self.evidence, key=self.evidence.__getitem__)]
        contrast = Contrast(self.profiles)
        common = float(contrast.separation(labels, "common").mean())
        middling = contrast.effect(labels, "middling")
        overall = np.arcsinh(4 * np.array(list(self.evidence.values())))
        return {
            "common separation": common,
            # Hinges give a slope of their own to wide separations, and to those that the common words lead.
            "excess separation": max(common - 2, 0),
            "wide separation × middling effect": max(common - 1.6, 0) * middling,
            "lead of the common words": max(common - overall.max() - 0.5, 0),
            "lead over the finest split": overall.max() - overall[-1],
            "punctuated separation": float(contrast.separation(labels, "punctuated").mean()),
            "marks effect": contrast.effect(labels, "marks"),
            "middling effect": middling,
            "pairs significance": contrast.significance(labels, "pairs"),
            "pairs heterogeneity": contrast.heterogeneity(labels, "pairs"),
            "marker length": contrast.marker_length(labels),
            "smallness": float((1 / np.bincount(labels)).mean()),
        }

    @cached_property
    def several(self) -> float:
        """The probability that the clusters are different hands, from even odds; nought if there are none."""
        if not self.best:
            return 0.0
        return float(expit(logit(fitted("hands")["several_in_chapters"], self.measures)))

    @property
    def bar(self) -> float:
        return separation_bar(self.evidence, len(self.kernel), limit("apart"), limit("minor"))

    @cached_property
    def estimate(self) -> int:
        """The most clusters that all stand apart; every chapter if there are none and yet all differ."""
        number = max(
            len(self.anchored.authors), most_apart(self.evidence, self.bar) if self.several > LIKELY else 1
        )
        all_differ = (
            number == 1
            and self.variance_ratio() > limit("all different")
            and self.variance_ratio(marks=True) > limit("all different marks")
        )
        return self.anchored.most if all_differ and self.anchored.most <= MOST_AUTHORS else number

    def split(self, number: int) -> Labels:
        starts = int(np.clip(12_000 // len(self.kernel), 8, 128))
        return partition(self.kernel, number, self.anchored.labels, starts, np.random.default_rng(self.seed))

    def separation(self, labels: Labels) -> float:
        return float(separations(self.kernel, labels).min())

    def variance_ratio(self, labels: Labels | None = None, *, marks: bool = False) -> float:
        """The commonest tokens' median F ratio: variance between a cluster's chapters / within chapters.

        Args:
            marks: Take the commonest marks alone. One author's subjects move those less than words.
        """
        profiles = self.profiles
        top = Contrast(profiles).views["marks"][:_COMMON_MARKS] if marks else slice(_COMMON_TOKENS)
        labels = np.zeros(len(self.kernel), np.intp) if labels is None else labels
        rates, shares = profiles.rates[:, top], np.eye(labels.max() + 1)[labels].T * profiles.lengths
        centroids = shares @ rates / shares.sum(axis=1, keepdims=True)
        between = profiles.lengths @ (rates - centroids[labels]) ** 2 / profiles.mean_rates[top]
        between /= max(len(labels) - len(centroids), 1)
        return float(np.median((between + 0.05) / (profiles.dispersion[top] + 0.05)))

    @cached_property
    def furthest(self) -> tuple[int, float]:
        """The chapter furthest from the book's centre, and the z-score of its log distance."""
        distances = np.log(self.profiles.style**2 @ self.profiles.weights**4 + 1e-9)
        at = int(distances.argmax())
        others = np.delete(distances, at)
        return at, float((distances[at] - others.mean()) / (others.std() + 0.03))

    @property
    def outlier(self) -> int | None:
        """A chapter so unlike the rest that its author may have written no other.

        The splits cannot find one, since they go by what chapters share.
        """
        at, z_score = self.furthest
        return at if z_score > limit("outlier") and self.anchored.labels[at] == UNLABELLED else None

    def only_outlier_differs(self, number: int) -> bool:
        """Whether two authors, if there must be two, are best taken as the outlier's and one for the rest."""
        return (
            number == 2
            and len(self.anchored.authors) < 2
            and self.outlier is not None
            and self.evidence[2] < limit("apart")
        )
