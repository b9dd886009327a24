"""Cosine Delta and Burrows's Delta, on the commonest words."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.commonest import ZScores, commonest, cosines, rates
from attribution.features.tokens import count
from attribution.features.vectors import units
from attribution.methods.scorers.base import Floats, Places, averager
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.scorers.profiles import ProfileMethod

_Profiles = tuple[ZScores, Floats]
"""The z-scoring of the training texts, and authors × words: each author's mean z-scores."""

_WORDS = 1000
_COMMON = (
    f"Each text was reduced to the rates of the {_WORDS:,} commonest words of the known texts, standardised "
    "over the known texts, and each author to the mean of their texts. "
)
_BURROWS = (
    "Burrows, J. (2002). 'Delta': a measure of stylistic difference and a guide to likely authorship. "
    "Literary and Linguistic Computing 17(3)."
)


class CosineDelta(ProfileMethod):
    """The score is the cosine between z-scores, which is 1 minus cosine Delta."""

    title = "Cosine Delta"
    description = _COMMON + "The score is the cosine between the two, which is 1 minus cosine Delta."
    references: ClassVar[tuple[str, ...]] = (
        _BURROWS,
        "Evert, S. and others (2017). Understanding and explaining Delta measures for authorship "
        "attribution. Digital Scholarship in the Humanities 32, supplement 2.",
    )

    def __init__(self, known: Candidates, as_typed: bool) -> None:
        super().__init__(known, as_typed)
        tokens = known.tokens
        common = self._commonest(tokens.counts)
        self._rates = rates(tokens, known.order, common)  # In an order that makes sums the same every time.
        # Two more columns take the other words and the punctuation; the last entry is for unknown tokens.
        self._width = len(common)
        self._columns = np.append(self._width + ~tokens.is_word, self._width).astype(np.int32)
        self._columns[common] = np.arange(self._width)

    def rows(self, ids: NDArray[np.int32], bounds: Places) -> Floats:
        words = count(self._columns.take(ids), bounds, self._width + 2).toarray()[:, :-1]
        shares: Floats = words[:, :-1] / np.maximum(words.sum(axis=1, keepdims=True), 1)
        return shares

    def compare(self, profiles: _Profiles, rows: Floats) -> Floats:
        z_scores, authors = profiles
        return cosines(z_scores(rows), authors)

    def pulls(self, profiles: _Profiles, ids: NDArray[np.int32], bounds: Places, author: int) -> Floats:
        z_scores, authors = profiles
        slopes = self._slopes(z_scores(self.rows(ids, bounds)), authors[author]) * z_scores.scales
        # Using one word more means using the others less, so each is measured against the average word.
        slopes = np.pad(slopes, ((0, 0), (0, 1))) - (slopes @ z_scores.means)[:, None]
        text = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        pulls: Floats = (
            np.pad(slopes, ((0, 0), (0, 1)))[text, self._columns.take(ids)] / np.diff(bounds)[text]
        )
        return pulls

    def _slopes(self, texts: Floats, profile: Floats) -> Floats:
        """How the score answers to each z-score of each text."""
        return units(profile[None]) / np.maximum(np.linalg.norm(texts, axis=1, keepdims=True), 1e-12)

    def profiles(self, training: NDArray[np.bool_]) -> _Profiles:
        used = training[self.known.order]
        return self._standardised(self._rates[used], self.known.order[used])

    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        """Each split has its own commonest words: those of all the texts would mislead a small one."""
        for size, tested in splits:
            common = self._commonest(self.known.tokens.counts[order[:size]])
            profiles = self._standardised(rates(self.known.tokens, order[:size], common), order[:size])
            yield self.compare(profiles, rates(self.known.tokens, tested, common).toarray())

    def _commonest(self, counts: sparse.csr_array) -> Places:
        return commonest(counts.sum(axis=0) * self.known.tokens.is_word, _WORDS)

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
