"""How many hands wrote the book?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from attribution.methods.hands.book import MOST_AUTHORS, UNLABELLED, Constraints, Labels
from attribution.methods.hands.partition import kernel_of, partition, separations
from attribution.methods.hands.profiles import Profiles
from attribution.progress import steps

# The limits come from books of known authorship; docs/chapters.md has the figures.
APART = 0.3
"""Groups that are further apart than this count as different hands."""
BORDERLINE = 0.05
"""A separation this close to `APART` could have gone either way."""
VARIED, ALL_DIFFERENT = 2.7, 4.0
"""A `spread` that one novel seldom reaches, and one that is usual when each chapter has its own author."""
MOST_HANDS = 20

_ALWAYS_TRIED = 6
_COMMON_TOKENS = 50
_ODD = 3.7  # Standard deviations.
_LONG_BOOK = 40  # Chapters.
_DRIFT = 0.4  # The separation that one author can reach along a long book.
_MINOR, _NEVER_MINOR = 0.7, 0.5


@dataclass(frozen=True, eq=False)
class Splits:
    """A book's best splits into any number of groups, each found once."""

    profiles: Profiles
    known: Constraints
    seed: int

    @cached_property
    def kernel(self) -> NDArray[np.float32]:
        return kernel_of(self.profiles.style)

    @cached_property
    def best(self) -> dict[int, Labels]:
        """The best split for each number of groups that is worth trying."""
        named, chapters = len(self.known.authors), len(self.kernel)
        most = min(MOST_HANDS, chapters // 2, self.known.most)
        best = {}
        last_apart = 0
        for number in steps(range(max(2, named), most + 1), "Counting the hands"):
            best[number] = self.split(number)
            if self.separation(best[number]) > APART:
                last_apart = number
            if number >= max(_ALWAYS_TRIED, last_apart + 3):
                break
        return best

    @cached_property
    def evidence(self) -> dict[int, float]:
        """For each number of groups tried, the separation of the closest two."""
        return {number: self.separation(labels) for number, labels in self.best.items()}

    @property
    def bar(self) -> float:
        """The separation that a split must pass.

        Style drifts along a long book, so there a split that is minor beside the clearest does not count.
        """
        clearest = max(self.evidence.values(), default=0) if len(self.kernel) >= _LONG_BOOK else 0
        return float(np.clip(_MINOR * clearest, APART, _NEVER_MINOR))

    @property
    def is_firm(self) -> bool:
        """Whether the clearest split is beyond what one author's book reaches."""
        enough = _DRIFT if len(self.kernel) >= _LONG_BOOK else APART + BORDERLINE
        return max(self.evidence.values(), default=0) > enough

    @property
    def at_most(self) -> int:
        """The most groups that pass the bar, or nearly."""
        nearly = min(self.bar - BORDERLINE, _DRIFT)
        return max((number for number, gap in self.evidence.items() if gap > nearly), default=1)

    @cached_property
    def estimate(self) -> int:
        """The most groups that all stand apart, or every chapter if none do and yet all differ."""
        apart = [number for number, gap in self.evidence.items() if gap > self.bar]
        number = max([1, len(self.known.authors), *apart])
        all_differ = number == 1 and self.variance_ratio(np.zeros(len(self.kernel), np.intp)) > ALL_DIFFERENT
        return self.known.most if all_differ and self.known.most <= MOST_AUTHORS else number

    def split(self, number: int) -> Labels:
        starts = int(np.clip(12_000 // len(self.kernel), 8, 128))
        return partition(self.kernel, number, self.known.labels, starts, np.random.default_rng(self.seed))

    def separation(self, labels: Labels) -> float:
        return float(separations(self.kernel, labels).min())

    def variance_ratio(self, labels: Labels) -> float:
        """How many times more the commonest tokens vary between a group's chapters than within chapters."""
        profiles, top = self.profiles, slice(_COMMON_TOKENS)
        rates, shares = profiles.rates[:, top], np.eye(labels.max() + 1)[labels].T * profiles.lengths
        centres = shares @ rates / shares.sum(axis=1, keepdims=True)
        between = profiles.lengths @ (rates - centres[labels]) ** 2 / profiles.mean_rates[top]
        between /= max(len(labels) - len(centres), 1)
        return float(np.median((between + 0.05) / (profiles.dispersion[top] + 0.05)))

    @cached_property
    def outlier(self) -> int | None:
        """A chapter so unlike the rest that its author may have written no other.

        The splits cannot find one, since they go by what chapters share.
        """
        distances = np.log(self.profiles.style**2 @ self.profiles.weights**4 + 1e-9)
        at = int(distances.argmax())
        others = np.delete(distances, at)
        is_odd = distances[at] - others.mean() > _ODD * (others.std() + 0.03)
        return at if is_odd and self.known.labels[at] == UNLABELLED else None

    def only_outlier_differs(self, number: int) -> bool:
        """Whether two authors, if there must be two, are best taken as the guest and one for the rest."""
        return (
            number == 2
            and len(self.known.authors) < 2
            and self.outlier is not None
            and self.evidence[2] < APART
        )
