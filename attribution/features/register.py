"""How far apart texts are in kind, by their rates of the commonest tokens, in any language."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.arrays import Hashes
from attribution.features.commonest import commonest
from attribution.features.tokens import tokens_of
from attribution.features.usage import counts_of, hashes_of
from attribution.reading import Corpus

_TOKENS = 100


def register_tokens(corpus: Corpus, labels: NDArray[np.intp]) -> Hashes:
    """The commonest tokens, when the texts of each label have an equal say."""
    tokens = corpus.derive(tokens_of)
    shares = 1 / np.maximum(np.bincount(labels, np.diff(tokens.bounds)), 1)[labels]
    return pd.unique(corpus.derive(hashes_of)[commonest(shares @ tokens.counts, _TOKENS)])


@dataclass(frozen=True, eq=False)
class Registers:
    """Some texts, or people, by their use of the same few tokens.

    Attributes:
        counts: Texts × tokens.
        lengths: Each text's tokens, of any kind.
    """

    counts: NDArray[np.float64]
    lengths: NDArray[np.float64]

    @classmethod
    def of(cls, corpus: Corpus, tokens: Hashes) -> "Registers":
        return cls(counts_of(corpus, tokens), np.diff(corpus.derive(tokens_of).bounds).astype(np.float64))

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> "Registers":
        return Registers(self.counts[rows], self.lengths[rows])

    def pooled(self, labels: NDArray[np.intp]) -> "Registers":
        """One row for each label."""
        sums = np.zeros((labels.max() + 1, self.counts.shape[1]))
        np.add.at(sums, labels, self.counts)
        return Registers(sums, np.bincount(labels, self.lengths).astype(np.float64))

    def distances(self, others: "Registers") -> NDArray[np.float64]:
        """These × others: the symmetric chi-square distance, less what sampling alone adds to it.

        For rates p and q in n and m tokens, it is Σ ((p − q)² − p/n − q/m) / (p + q + 1/n + 1/m). Texts from
        one source are near nought at any length.
        """
        n = np.maximum(self.lengths, 1)[:, None]
        p, columns = self.counts / n, np.zeros((len(self), len(others)))
        for at, (counts, m) in enumerate(zip(others.counts, np.maximum(others.lengths, 1), strict=True)):
            q = counts / m
            columns[:, at] = (((p - q) ** 2 - p / n - q / m) / (p + q + 1 / n + 1 / m)).sum(axis=1)
        return columns
