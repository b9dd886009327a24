"""Whether texts are of one kind, such as essays or novels, in any language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from attribution.arrays import Floats
from attribution.features.register import Registers, register_tokens
from attribution.fitted import fitted
from attribution.fitted.logistic import Terms, log_odds
from attribution.methods.scorers.candidates import Candidates
from attribution.reading import Corpus


@dataclass(frozen=True, eq=False)
class Distances:
    """Distances in kind, and the tokens that they rest on.

    Attributes:
        texts: Texts × authors.
        authors: Authors × authors.
    """

    texts: Floats
    authors: Floats
    text_lengths: Floats
    author_lengths: Floats

    @property
    def usual(self) -> float:
        """The lower quartile of the distances between authors."""
        return float(np.quantile(self.authors[~np.eye(len(self.authors), dtype=bool)], 0.25))

    @property
    def text_terms(self) -> Terms:
        return kinship_terms(self.texts, np.minimum.outer(self.text_lengths, self.author_lengths), self.usual)

    @property
    def author_terms(self) -> Terms:
        return kinship_terms(
            self.authors, np.minimum.outer(self.author_lengths, self.author_lengths), self.usual
        )

    @property
    def text_kinship(self) -> Floats:
        """Texts × authors: the chance that they are of one kind."""
        return kinship(self.text_terms)

    @property
    def rival_kinship(self) -> Floats:
        """For each author, that chance with the nearest other author."""
        among = kinship(self.author_terms, "authors")
        nearest: Floats = np.where(np.eye(len(among), dtype=bool), 0, among).max(axis=1)
        return nearest

    def __getitem__(self, texts: NDArray[np.bool_]) -> "Distances":
        return replace(self, texts=self.texts[texts], text_lengths=self.text_lengths[texts])


class Kinds:
    """The authors of some known texts, by their use of the commonest tokens."""

    def __init__(self, known: Candidates) -> None:
        self._known, self._tokens = known, register_tokens(known.corpus, known.labels)
        self._texts = Registers.of(known.corpus, self._tokens)
        self._authors = self._texts.pooled(known.labels)
        self._between = self._authors.distances(self._authors)

    def distances(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Distances:
        """For these texts, leaving out the known texts listed for each."""
        registers = Registers.of(texts, self._tokens)
        distances = registers.distances(self._authors)
        for at in (at for at, left_out in enumerate(without) if left_out):
            used = ~np.isin(np.arange(len(self._texts)), without[at])
            rest = Registers(self._texts.counts * used[:, None], self._texts.lengths * used)
            distances[at] = registers[np.array([at])].distances(rest.pooled(self._known.labels))[0]
        return Distances(distances, self._between, registers.lengths, self._authors.lengths)


def kinship_terms(distances: Floats, lengths: Floats, usual: Floats | float) -> Terms:
    """A distance says less when the shorter side is short, or the `usual` one in the case is large too."""
    precision = np.sqrt(lengths / (lengths + 150))
    return {
        "intercept": 1,
        "precision": precision,
        "log distance": precision * np.log1p(np.clip(distances, 0, 0.4) / 0.05),
        "log usual distance": precision * np.log1p(np.clip(usual, 0, 0.15) / 0.05),
    }


def kinship(terms: Terms, between: str = "texts") -> Floats:
    """The chance that two sides are of one kind: a text and an author, or two "authors"."""
    chance: Floats = expit(log_odds(fitted("kinds")[between], terms))
    return chance
