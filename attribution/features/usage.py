"""Tokens and pairs of tokens as hashes, so that rates can be compared between corpora, or stored."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.arrays import Hashes
from attribution.features.style.ngrams import scramble
from attribution.features.tokens import tokens_of
from attribution.reading import Corpus


def hashes_of(corpus: Corpus) -> Hashes:
    """A hash for each entry of the corpus's vocabulary. Ask through `derive`."""
    vocabulary = corpus.derive(tokens_of).vocabulary
    return np.array([crc32(token.encode(errors="replace")) for token in vocabulary], np.uint32)


def counts_of(corpus: Corpus, wanted: Hashes) -> NDArray[np.float64]:
    """Texts × the tokens that have these hashes."""
    columns = pd.Index(wanted).get_indexer(corpus.derive(hashes_of))
    present = np.flatnonzero(columns >= 0)
    counts = np.zeros((len(corpus), len(wanted)))
    counts[:, columns[present]] = corpus.derive(tokens_of).counts[:, present].toarray()
    return counts


def habits_in(corpus: Corpus, text: int, most: int | None = None) -> Hashes:
    """The hash of each token of a text, or of its first `most`, and then of each pair of neighbours."""
    tokens = corpus.derive(tokens_of)
    singles = corpus.derive(hashes_of).take(tokens.ids[tokens.of(text)][:most])
    return np.concatenate([singles, scramble(singles[:-1]) + singles[1:]])


@dataclass(frozen=True, eq=False)
class Usage:
    """How often people use tokens and pairs: a rate per token for each of some hashes."""

    hashes: Hashes
    rates: NDArray[np.float32]

    def rates_of(self, hashes: Hashes) -> NDArray[np.float32]:
        return np.append(self.rates, np.float32(0)).take(pd.Index(self.hashes).get_indexer(hashes))
