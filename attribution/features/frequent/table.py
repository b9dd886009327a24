"""The table of frequencies, from which a reader can repeat a study in other software."""

from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.errors import InputError
from attribution.features.commonest import ZScores
from attribution.features.frequent.ngrams import Ngrams, ngrams_of
from attribution.features.frequent.recasting import in_samples
from attribution.features.frequent.settings import Features, Settings
from attribution.reading import Corpus, Source, read
from attribution.wording import counted

USUAL_WORDS = 1_000
"""The number of features for the Deltas and this table, unless the user gives another."""
_MOST_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Frequencies:
    """How often each text uses the most frequent features.

    Attributes:
        table: Texts × features from the commonest down, indexed by `file`: uses per 1,000 words, or per
            1,000 characters if those are the unit.
    """

    table: pd.DataFrame = field(repr=False)
    features: Features
    notes: tuple[str, ...]
    scaling: ZScores = field(repr=False)

    @property
    def summary(self) -> str:
        texts, columns = self.table.shape
        return (
            f"The {columns:,} commonest {self.features.noun} in {counted(texts, 'text')}, "
            f"in uses per 1,000 {self.features.unit}."
        )

    @property
    def z_scores(self) -> pd.DataFrame:
        """Each frequency less its column's mean, over the column's sample standard deviation."""
        return pd.DataFrame(self.scaling(self.table.to_numpy() / 1000), self.table.index, self.table.columns)


def frequencies(texts: Source, **settings: Unpack[Settings]) -> Frequencies:
    """Count the commonest words of any texts, or whatever else the `settings` ask for."""
    features = Features.of(**settings)
    corpus = in_samples(read(texts), features.sample)
    ngrams, rows = ngrams_of(corpus, features), np.arange(len(corpus))
    columns = ngrams.most_frequent(rows, features.words or USUAL_WORDS, features.culling)
    return tabulated(corpus, ngrams, rows, columns, features)


def tabulated(
    corpus: Corpus, ngrams: Ngrams, rows: NDArray[np.intp], columns: NDArray[np.intp], features: Features
) -> Frequencies:
    """The table for chosen texts and features."""
    if len(rows) * len(columns) > _MOST_CELLS:
        raise InputError(f"A table of frequencies takes {_MOST_CELLS:,} cells. Use fewer words or texts.")
    rates = ngrams.rates(rows, columns)
    files = pd.Index([corpus.documents[at].name for at in rows], name="file")
    table = pd.DataFrame((1000 * rates).toarray(), files, ngrams.names(columns), copy=False)
    return Frequencies(table, features, corpus.notes, ZScores.fit(rates))
