"""Cosine Delta and Burrows's Delta, on the commonest words."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.tokens import count
from attribution.features.vectors import units
from attribution.methods.base import Floats, Places
from attribution.methods.candidates import Candidates
from attribution.methods.profiles import ProfileMethod

_Profiles = tuple[Floats, Floats, Floats]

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
        self._rates = self._rates_of(known.order, common)  # In an order that makes sums the same every time.
        # Two more columns take the other words and the punctuation; the last entry is for unknown tokens.
        self._width = len(common)
        self._columns = np.append(self._width + ~tokens.is_word, self._width).astype(np.int32)
        self._columns[common] = np.arange(self._width)

    def rows(self, ids: NDArray[np.int32], bounds: Places) -> Floats:
        words = count(self._columns.take(ids), bounds, self._width + 2).toarray()[:, :-1]
        rates: Floats = words[:, :-1] / np.maximum(words.sum(axis=1, keepdims=True), 1)
        return rates

    def compare(self, profiles: _Profiles, rows: Floats) -> Floats:
        means, scales, authors = profiles
        return units((rows - means) * scales) @ units(authors).T

    def pulls(self, profiles: _Profiles, ids: NDArray[np.int32], bounds: Places, author: int) -> Floats:
        means, scales, authors = profiles
        slopes = self._slopes((self.rows(ids, bounds) - means) * scales, authors[author]) * scales
        # Using one word more means using the others less, so each is measured against the average word.
        slopes = np.pad(slopes, ((0, 0), (0, 1))) - (slopes @ means)[:, None]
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
            profiles = self._standardised(self._rates_of(order[:size], common), order[:size])
            yield self.compare(profiles, self._rates_of(tested, common).toarray())

    def _commonest(self, counts: sparse.csr_array) -> Places:
        totals = counts.sum(axis=0) * self.known.tokens.is_word
        seen = np.flatnonzero(totals)
        return seen[np.argsort(-totals[seen], kind="stable")[:_WORDS]]

    def _rates_of(self, texts: Places, words: Places) -> sparse.csr_array:
        tokens = self.known.tokens
        rates = tokens.counts[texts][:, words]
        rates.data = rates.data / np.repeat(tokens.words[texts], np.diff(rates.indptr))
        return rates

    def _standardised(self, rates: sparse.csr_array, texts: Places) -> _Profiles:
        """Each word's mean rate in these texts, one over its deviation, and each author's mean z-scores."""
        labels, authors, width = self.known.labels[texts], len(self.known.authors), rates.shape[1]
        cells = np.repeat(labels * width, np.diff(rates.indptr)) + rates.indices
        sums = np.bincount(cells, rates.data, authors * width).reshape(authors, width)
        sizes = np.bincount(labels, minlength=authors)[:, None]
        means = sums.sum(axis=0) / max(len(texts), 1)
        squares = np.bincount(rates.indices, rates.data**2, width)
        variances = (squares - len(texts) * means**2) / max(len(texts) - 1, 1)
        varied = variances > 1e-10 * means**2
        scales = varied / np.sqrt(np.where(varied, variances, 1))
        return means, scales, (sums / np.maximum(sizes, 1) - means) * scales * (sizes > 0)


class BurrowsDelta(CosineDelta):
    """The score is minus the mean absolute difference of z-scores."""

    title = "Burrows's Delta"
    description = (
        _COMMON + "The score is minus Burrows's Delta, the mean absolute difference between the two."
    )
    references = (_BURROWS,)

    def compare(self, profiles: _Profiles, rows: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        means, scales, authors = profiles
        scores: Floats = -cdist((rows - means) * scales, authors, "cityblock") / len(means)
        return scores

    def _slopes(self, texts: Floats, profile: Floats) -> Floats:
        return np.sign(profile - texts) / self._width
