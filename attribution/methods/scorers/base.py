"""What a method of attribution must do."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.methods.scorers.candidates import Candidates
from attribution.reading import Corpus

Floats = NDArray[np.floating[Any]]
Places = NDArray[np.intp]

MOST_PROBES = 400
"""Held-out excerpts scored at one length."""


@dataclass(frozen=True)
class Scores:
    """Texts × authors. Higher is closer.

    Attributes:
        likeness: Plain similarity to each author's texts. A method that gives it can turn strangers away.
        pieces: For each text, its pieces × authors, from a method that scores piece by piece.
    """

    values: Floats
    likeness: Floats | None = None
    pieces: Sequence[Floats] = ()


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


def rung(length: int, steps: int = 1) -> int:
    """The nearest of the lengths at which methods are tested: 1,000 tokens, halved or doubled in `steps`.

    >>> rung(5), rung(330), rung(800), rung(3000), rung(10**6)
    (62, 250, 1000, 4000, 32000)
    """
    doublings = round(math.log2(max(length, 1) / 1000) * steps) / steps
    return int(1000 * 2 ** min(max(doublings, -4), 5))


class Method(ABC):
    """A method, set up on known texts."""

    title: ClassVar[str]
    description: ClassVar[str]
    """For a report's paragraph on methods."""
    references: ClassVar[tuple[str, ...]]
    cautious: ClassVar[bool] = False
    """Whether it withholds a name when in doubt. The published methods always name the closest."""
    curve_caveats: ClassVar[tuple[str, ...]] = ()
    """Sentences to show beside its learning curve."""

    def __init__(self, known: Candidates, as_typed: bool) -> None:
        self.known = known
        self.as_typed = as_typed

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
