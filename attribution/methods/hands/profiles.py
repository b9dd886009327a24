"""Each chapter's style as a vector: its use of words, marks and pairs of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Matrix
from attribution.features.commonest import commonest
from attribution.features.tokens import Tokens, count, offsets, tokens_of
from attribution.reading import Corpus

_SECTION = 200  # Tokens.
_MOST_TOKENS, _MOST_PAIRS = 3_000, 2_000
_FEWEST_USES = 3
_MOST_RESIDUALS = 600  # Sections enough to show how style moves within chapters.
_DAMPING = 4


@dataclass(frozen=True, eq=False)
class Profiles:
    """Counts for the sections of every chapter, and the chapters' style drawn from them.

    Attributes:
        features: Each column's token, or pair of tokens; single tokens come first, commonest first.
        counts: Sections × features.
        bounds: Section `i` holds the book's tokens `bounds[i]` to `bounds[i + 1]`.
        chapter: The chapter of each section.
        half_weight: The uses in an average chapter at which a feature has half the squared weight.
    """

    features: list[tuple[str, ...]]
    counts: sparse.csr_array
    bounds: NDArray[np.intp]
    chapter: NDArray[np.intp]
    half_weight: float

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
    def mean_rates(self) -> NDArray[np.float64]:
        """Each feature's rate in the whole book."""
        return self.lengths @ self.rates / self.lengths.sum()

    @cached_property
    def dispersion(self) -> NDArray[np.float64]:
        """Each feature's index of dispersion: its variance between a chapter's sections, over Poisson's."""
        squares = (1 / self.sizes) @ self.counts.power(2) - self.lengths @ self.rates**2
        dispersion: NDArray[np.float64] = squares / self.mean_rates / (len(self.sizes) - len(self.lengths))
        return dispersion

    @cached_property
    def weights(self) -> Matrix:
        """√(u / (u + half_weight) / max(dispersion, 1)), for a feature with u uses in an average chapter.

        So rare features count for little, as do those that come in bursts, like names and topics.
        """
        uses = self.mean_rates * self.lengths.mean()
        return np.sqrt(uses / (uses + self.half_weight) / np.maximum(self.dispersion, 1)).astype(np.float32)

    @cached_property
    def z_scores(self) -> Matrix:
        """Chapters × features: weighted z-scores of root rates, with a short chapter's noise scaled down."""
        roots = np.sqrt(self.rates * self.lengths.mean() + 0.25)
        roots -= np.average(roots, axis=0, weights=self.lengths)
        roots *= np.sqrt(self.lengths / self.lengths.mean())[:, None]
        z_scores: Matrix = (roots / (roots.std(axis=0) + 1e-4) * self.weights).astype(np.float32)
        return z_scores

    @cached_property
    def style(self) -> Matrix:
        """Chapters × features: `z_scores`, damped in what varies inside chapters, such as dialogue."""
        return self.whiten_within_chapters(self.z_scores, np.arange(len(self.sizes)), 0.5)

    def discriminants(self, sections: NDArray[np.intp]) -> Matrix:
        """Chapters × features: what one use of a feature adds to a passage's likeness to the chapter.

        What varies between these `sections` and their own chapters is damped.
        """
        scale = self.weights / np.sqrt(self.mean_rates * np.maximum(self.dispersion, 0.5))
        return self.whiten_within_chapters(self.z_scores, sections, 1) * scale.astype(np.float32)

    def whiten_within_chapters(self, vectors: Matrix, sections: NDArray[np.intp], power: float) -> Matrix:
        """Within-class covariance normalisation: `vectors` (rows × features) times (I + 4 C / λ̄) ** −power.

        C is the covariance of these sections about their chapters, and λ̄ its mean eigenvalue above nought.
        """
        sections = sections[:: len(sections) // _MOST_RESIDUALS + 1]
        residuals = self.counts[sections].toarray() / self.sizes[sections, None]
        residuals -= self.rates[self.chapter[sections]]
        residuals *= self.weights / (residuals.std(axis=0) + 1e-6)
        eigenvalues, eigenvectors = np.linalg.eigh(residuals @ residuals.T)
        eigenvalues = np.maximum(eigenvalues, 1e-6)
        shrinkage = (1 - (1 + _DAMPING * eigenvalues / eigenvalues.mean()) ** -power) / eigenvalues
        axes = (eigenvectors.T @ residuals).astype(np.float32)
        return vectors - (vectors @ axes.T * shrinkage.astype(np.float32)) @ axes


@dataclass(frozen=True, eq=False)
class Features:
    """The tokens and pairs that a text is described by, and where they stand in it.

    Attributes:
        names: Each feature's token, or pair of tokens; single tokens come first, commonest first.
        singles: Each token's place among the single tokens; one past the last if it is none of them.
        pairs: Likewise among the pairs, for each token with the next.
    """

    names: list[tuple[str, ...]]
    singles: NDArray[np.int16]
    pairs: NDArray[np.int16]

    @classmethod
    def of(cls, tokens: Tokens) -> "Features":
        """The commonest that occur in more than one of the texts."""
        singles = _shared(tokens.counts, _MOST_TOKENS)
        other = len(singles)
        ranks = _places(singles, len(tokens.vocabulary))[tokens.ids]
        keys = _pair_keys(tokens, ranks.astype(np.int32), other)
        pairs = _shared(count(keys, tokens.bounds, other**2 + 1)[:, :-1], _MOST_PAIRS)
        words = tokens.vocabulary[singles].tolist()
        names: list[tuple[str, ...]] = [(word,) for word in words]
        names += [(words[key // other], words[key % other]) for key in pairs.tolist()]
        return cls(names, ranks, _places(pairs, other**2 + 1)[keys])

    def counts(self, bounds: NDArray[np.intp]) -> sparse.csr_array:
        """Spans × features, for the spans of tokens between each bound and the next."""
        singles = sum(len(name) == 1 for name in self.names)
        parts = ((self.singles, singles), (self.pairs, len(self.names) - singles))
        return sparse.hstack([count(ids, bounds, size + 1)[:, :-1] for ids, size in parts], "csr", np.float32)

    def profiles(self, chapters: NDArray[np.intp], half_weight: float = 2) -> Profiles:
        """For chapters, or windows, with these bounds in tokens."""
        parts = np.maximum(2, np.round(np.diff(chapters) / _SECTION)).astype(np.intp)
        edges = offsets(parts)
        bounds = np.interp(np.arange(edges[-1] + 1), edges, chapters).astype(np.intp)
        chapter = np.repeat(np.arange(len(parts)), parts)
        return Profiles(self.names, self.counts(bounds), bounds, chapter, half_weight)


def profiles_of(chapters: Corpus) -> Profiles:
    """Count the features of a book. Ask through `derive`."""
    tokens = chapters.derive(tokens_of)
    return Features.of(tokens).profiles(tokens.bounds)


def _shared(counts: sparse.csr_array, most: int) -> NDArray[np.intp]:
    """The commonest columns among those that occur in more than one chapter."""
    used, columns = np.unique(counts.indices, return_inverse=True)
    totals = np.bincount(columns, counts.data)
    return used[commonest(totals * ((np.bincount(columns) > 1) & (totals >= _FEWEST_USES)), most)]


def _places(chosen: NDArray[np.intp], size: int) -> NDArray[np.int16]:
    """Each id's place among the chosen; all others come one past the last."""
    places = np.full(size, len(chosen), np.int16)
    places[chosen] = np.arange(len(chosen))
    return places


def _pair_keys(tokens: Tokens, ranks: NDArray[np.int32], other: int) -> NDArray[np.int32]:
    """A number for each token and the next, or `other ** 2` unless both are chosen and in one chapter."""
    following = np.roll(ranks, -1)
    following[tokens.bounds[1:] - 1] = other
    return np.where((ranks < other) & (following < other), ranks * other + following, other**2)
