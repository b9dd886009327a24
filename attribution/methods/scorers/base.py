"""What a method of attribution must do."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from scipy import sparse

from attribution.arrays import Floats, Places
from attribution.methods.scorers.candidates import Candidates
from attribution.reading import Corpus

MOST_PROBES = 400
"""Held-out excerpts scored at one length."""


@dataclass(frozen=True)
class Scores:
    """Texts × authors. Higher is closer.

    Attributes:
        parts: Texts × authors again, by name: the similarities behind `values`. From the default method's,
            the chance of someone else is worked out.
    """

    values: Floats
    parts: Mapping[str, Floats] = field(default_factory=dict)


@dataclass(frozen=True)
class HeldOut:
    """Excerpts of known texts, each scored without the work that it comes from.

    Attributes:
        removed: The share of the author's known text that was held out with each excerpt.
        length: The tokens in a middling excerpt.
    """

    scores: Scores
    labels: Places
    works: Places
    removed: Floats
    length: int


def nearest_calibration_length(length: int, steps: int = 1) -> int:
    """The nearest of the lengths at which methods are tested: 1,000 tokens, halved or doubled in `steps`.

    >>> [nearest_calibration_length(length) for length in (5, 330, 800, 3000, 10**6)]
    [31, 250, 1000, 4000, 32000]
    """
    doublings = round(math.log2(max(length, 1) / 1000) * steps) / steps
    return int(1000 * 2 ** min(max(doublings, -5), 5))


class Method(ABC):
    """A method, set up on known texts."""

    title: ClassVar[str]
    description: ClassVar[str]
    """For a report's paragraph on methods."""
    references: ClassVar[tuple[str, ...]]
    cautious: ClassVar[bool] = False
    """Whether it gives verdicts, which need the default method's `parts`, or only the closest candidate."""
    curve_budget: ClassVar[float] = math.inf
    """The tokens in a split of a learning curve above which it gets fewer repeats, in proportion."""

    def __init__(self, known: Candidates, as_typed: bool) -> None:
        self.known = known
        self.as_typed = as_typed
        self.novelty: Floats | None = None
        """If it uses a background: each candidate's distance in kind to the nearest people there."""

    @abstractmethod
    def scores(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Scores:
        """Score each text, leaving out the known texts listed for it."""

    @abstractmethod
    def held_out(self, length: int) -> HeldOut:
        """Test the method on excerpts of about `length` tokens, or as near as the known texts allow."""

    @abstractmethod
    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        """For each size and test texts, their scores after training on the first so many texts of `order`."""

    @abstractmethod
    def leanings(
        self, texts: Sequence[str], first: int, second: int, without: tuple[int, ...]
    ) -> list[tuple[Places, Floats]]:
        """For each text, where its tokens start, and how far each moves the scores from second to first."""


def averager(labels: Places, count: int) -> sparse.csr_array:
    """The matrix that averages the rows of each label."""
    weights = 1 / np.bincount(labels, minlength=count)[labels]
    return sparse.csr_array((weights, (labels, np.arange(len(labels)))), (count, len(labels)))
