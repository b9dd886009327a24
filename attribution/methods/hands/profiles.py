"""Each chapter's style as a vector: its use of words, marks and pairs of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.commonest import commonest
from attribution.features.tokens import Tokens, count, offsets, tokens_of
from attribution.reading import Corpus

Matrix = NDArray[np.float32]

_SECTION = 200  # Tokens.
_MOST_TOKENS, _MOST_PAIRS = 3_000, 2_000
_FEWEST_USES = 3
_HALF_WEIGHT = 2  # Uses in an average chapter.
_MOST_MOODS = 600  # Sections enough to show how style moves within chapters.
_DAMPING = 4


@dataclass(frozen=True, eq=False)
class Profiles:
    """Counts for the sections of every chapter, and the chapters' style drawn from them.

    Attributes:
        features: Each column's token, or pair of tokens; single tokens come first, commonest first.
        counts: Sections × features.
        bounds: Section `i` holds the book's tokens `bounds[i]` to `bounds[i + 1]`.
        chapter: The chapter of each section.
    """

    features: list[tuple[str, ...]]
    counts: sparse.csr_array
    bounds: NDArray[np.intp]
    chapter: NDArray[np.intp]

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """Each section's length in tokens."""
        return np.diff(self.bounds)

    @cached_property
    def lengths(self) -> NDArray[np.float64]:
        """Each chapter's length in tokens."""
        return np.bincount(self.chapter, self.sizes).astype(np.float64)

    @cached_property
    def rates(self) -> Matrix:
        """Chapters × features: uses per token."""
        shares = (1 / self.lengths[self.chapter]).astype(np.float32)
        rates: Matrix = (
            sparse.csr_array((shares, (self.chapter, np.arange(len(shares))))) @ self.counts
        ).toarray()
        return rates

    @cached_property
    def usual(self) -> NDArray[np.float64]:
        """Each feature's rate in the whole book."""
        return self.lengths @ self.rates / self.lengths.sum()

    @cached_property
    def burstiness(self) -> NDArray[np.float64]:
        """Each feature's variance between the sections of a chapter, over that of a random scatter."""
        squares = (1 / self.sizes) @ self.counts.power(2) - self.lengths @ self.rates**2
        burstiness: NDArray[np.float64] = squares / self.usual / (len(self.sizes) - len(self.lengths))
        return burstiness

    @cached_property
    def weights(self) -> Matrix:
        """Rare features count for little, and so do those that come in bursts, as names and topics do."""
        uses = self.usual * self.lengths.mean()
        return np.sqrt(uses / (uses + _HALF_WEIGHT) / np.maximum(self.burstiness, 1)).astype(np.float32)

    @cached_property
    def scores(self) -> Matrix:
        """Chapters × features: weighted z-scores of root rates, with a short chapter's noise scaled down."""
        roots = np.sqrt(self.rates * self.lengths.mean() + 0.25)
        roots -= np.average(roots, axis=0, weights=self.lengths)
        roots *= np.sqrt(self.lengths / self.lengths.mean())[:, None]
        scores: Matrix = (roots / (roots.std(axis=0) + 1e-4) * self.weights).astype(np.float32)
        return scores

    @cached_property
    def style(self) -> Matrix:
        """`scores` without what also varies inside chapters, such as dialogue against description."""
        return self.steadied(self.scores, np.arange(len(self.sizes)), 0.5)

    def steadied(self, vectors: Matrix, sections: NDArray[np.intp], power: float) -> Matrix:
        """Multiply by the shrunken covariance of these sections about their chapters, to `-power`."""
        sections = sections[:: len(sections) // _MOST_MOODS + 1]
        moods = self.counts[sections].toarray() / self.sizes[sections, None]
        moods -= self.rates[self.chapter[sections]]
        moods *= self.weights / (moods.std(axis=0) + 1e-6)
        strengths, directions = np.linalg.eigh(moods @ moods.T)
        strengths = np.maximum(strengths, 1e-6)
        lost = (1 - (1 + _DAMPING * strengths / strengths.mean()) ** -power) / strengths
        axes = (directions.T @ moods).astype(np.float32)
        return vectors - (vectors @ axes.T * lost.astype(np.float32)) @ axes


def profiles_of(chapters: Corpus) -> Profiles:
    """Count the features of a book. Ask through `derive`."""
    tokens = chapters.derive(tokens_of)
    parts = np.maximum(2, np.round(np.diff(tokens.bounds) / _SECTION)).astype(np.intp)
    edges = offsets(parts)
    bounds = np.interp(np.arange(edges[-1] + 1), edges, tokens.bounds).astype(np.intp)
    singles = _shared(tokens.counts, _MOST_TOKENS)
    other = len(singles)
    ranks = _places(singles, len(tokens.vocabulary))[tokens.ids]
    keys = _pair_keys(tokens, ranks, other)
    pairs = _shared(count(keys, tokens.bounds, other**2 + 1)[:, :-1], _MOST_PAIRS)
    counts = [
        count(ranks, bounds, other + 1)[:, :-1],
        count(_places(pairs, other**2 + 1)[keys], bounds, len(pairs) + 1)[:, :-1],
    ]
    words = tokens.vocabulary[singles].tolist()
    features = [(word,) for word in words] + [(words[key // other], words[key % other]) for key in pairs]
    chapter = np.repeat(np.arange(len(parts)), parts)
    return Profiles(features, sparse.hstack(counts, "csr", np.float32), bounds, chapter)


def _shared(counts: sparse.csr_array, most: int) -> NDArray[np.intp]:
    """The commonest columns among those that occur in more than one chapter."""
    totals = np.bincount(counts.indices, counts.data)
    return commonest(totals * ((np.bincount(counts.indices) > 1) & (totals >= _FEWEST_USES)), most)


def _places(chosen: NDArray[np.intp], size: int) -> NDArray[np.int32]:
    """Each id's place among the chosen; all others come one past the last."""
    places = np.full(size, len(chosen), np.int32)
    places[chosen] = np.arange(len(chosen))
    return places


def _pair_keys(tokens: Tokens, ranks: NDArray[np.int32], other: int) -> NDArray[np.int32]:
    """A number for each token and the next, or `other ** 2` unless both are chosen and in one chapter."""
    following = np.roll(ranks, -1)
    following[tokens.bounds[1:] - 1] = other
    return np.where((ranks < other) & (following < other), ranks * other + following, other**2)
