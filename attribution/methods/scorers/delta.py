"""Cosine Delta and Burrows's Delta, on the commonest words or n-grams."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Floats, Places
from attribution.features.commonest import ZScores, cosines
from attribution.features.frequent.ngrams import Finder, enough, ngrams_of
from attribution.features.frequent.settings import USUAL, Features
from attribution.features.frequent.table import USUAL_WORDS
from attribution.features.tokens import Tokens, batches, count
from attribution.features.vectors import units
from attribution.methods.scorers.base import averager
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.scorers.profiles import ProfileComparison

_Profiles = tuple[ZScores, Floats]
"""The z-scoring of the training texts, and authors × words: each author's mean z-scores."""

_BATCH = 100_000  # Tokens whose n-grams are held at a time.
_COMMON = (
    "Each text was reduced to the rates of the commonest features of the known texts, standardised "
    "over the known texts, and each author to the mean of their texts. "
)
_BURROWS = (
    "Burrows, J. (2002). 'Delta': a measure of stylistic difference and a guide to likely authorship. "
    "Literary and Linguistic Computing 17(3)."
)


class CosineDelta(ProfileComparison):
    """The score is the cosine between z-scores, which is 1 minus cosine Delta."""

    title = "Cosine Delta"
    description = _COMMON + "The score is the cosine between the two, which is 1 minus cosine Delta."
    references: ClassVar[tuple[str, ...]] = (
        _BURROWS,
        "Evert, S. and others (2017). Understanding and explaining Delta measures for authorship "
        "attribution. Digital Scholarship in the Humanities 32, supplement 2.",
    )

    def __init__(self, known: Candidates, as_typed: bool, features: Features = USUAL) -> None:
        super().__init__(known, as_typed)
        self.features, self._ngrams = features, ngrams_of(known.corpus, features)
        self.columns = enough(self._commonest(known.order), features)
        # In an order that makes sums the same every time.
        self._rates = self._ngrams.rates(known.order, self.columns)
        self._width, self._keys = len(self.columns), pd.Index(self._ngrams.keys[self.columns])

    def excerpts(self, tokens: Tokens, starts: Places, lengths: Places) -> Floats:
        find, rates = Finder(tokens, self._ngrams.scheme), np.empty((len(starts), self._width))
        for some in batches(lengths, _BATCH):
            found = find(starts[some], lengths[some])
            uses = count(self._keys.get_indexer(found.keys) + 1, found.bounds, self._width + 1).toarray()
            rates[some] = uses[:, 1:] / np.maximum(found.totals, 1)[:, None]
        return rates

    def compare(self, profiles: _Profiles, rows: Floats) -> Floats:
        z_scores, authors = profiles
        return cosines(z_scores(rows), authors)

    def contributions(self, profiles: _Profiles, tokens: Tokens, author: int) -> Floats:
        z_scores, authors = profiles
        starts, lengths = tokens.bounds[:-1], np.diff(tokens.bounds)
        slopes = (
            self._slopes(z_scores(self.excerpts(tokens, starts, lengths)), authors[author]) * z_scores.scales
        )
        # Using one word more means using the others less, so each is measured against the average word.
        # The last column is for all those that are no features.
        slopes = np.pad(slopes, ((0, 0), (0, 1))) - (slopes @ z_scores.means)[:, None]
        found = Finder(tokens, self._ngrams.scheme)(starts, lengths)
        text = np.repeat(np.arange(len(starts)), np.diff(found.bounds))
        pulls = slopes[text, self._keys.get_indexer(found.keys)] / np.maximum(found.totals, 1)[text]
        return np.bincount(found.origins, pulls, len(tokens.ids)).astype(float)

    def _slopes(self, texts: Floats, profile: Floats) -> Floats:
        """How the score answers to each z-score of each text."""
        return units(profile[None]) / np.maximum(np.linalg.norm(texts, axis=1, keepdims=True), 1e-12)

    def profiles(self, training: NDArray[np.bool_]) -> _Profiles:
        used = training[self.known.order]
        return self._standardised(self._rates[used], self.known.order[used])

    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        """Each split has its own commonest words: those of all the texts would mislead a small one."""
        for size, tested in splits:
            common = self._commonest(order[:size])
            common = common if len(common) else self.columns  # Culling may leave a split with none.
            profiles = self._standardised(self._ngrams.rates(order[:size], common), order[:size])
            yield self.compare(profiles, self._ngrams.rates(tested, common).toarray())

    def _commonest(self, texts: Places) -> Places:
        return self._ngrams.most_frequent(texts, self.features.words or USUAL_WORDS, self.features.culling)

    def _standardised(self, training: sparse.csr_array, texts: Places) -> _Profiles:
        labels, authors = self.known.labels[texts], len(self.known.authors)
        z_scores, present = ZScores.fit(training), np.bincount(labels, minlength=authors) > 0
        return z_scores, z_scores((averager(labels, authors) @ training).toarray()) * present[:, None]


class BurrowsDelta(CosineDelta):
    """The score is minus the mean absolute difference of z-scores."""

    title = "Burrows's Delta"
    description = (
        _COMMON + "The score is minus Burrows's Delta, the mean absolute difference between the two."
    )
    references = (_BURROWS,)

    def compare(self, profiles: _Profiles, rows: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        z_scores, authors = profiles
        scores: Floats = -cdist(z_scores(rows), authors, "cityblock") / authors.shape[1]
        return scores

    def _slopes(self, texts: Floats, profile: Floats) -> Floats:
        return np.sign(profile - texts) / self._width
