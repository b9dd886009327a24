"""Cosine Delta and Burrows's Delta, on the commonest words."""

from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from attribution.features.tokens import count
from attribution.features.vectors import units
from attribution.methods.base import Floats, Places, averager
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
        totals = tokens.counts.sum(axis=0) * tokens.is_word
        common = np.argsort(-totals, kind="stable")[: min(_WORDS, np.count_nonzero(totals))]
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
        """Each word's mean rate, one over its deviation, and each author's mean z-scores."""
        order, authors = self.known.order, len(self.known.authors)
        (rates, squares), used = self._ordered, training[order]
        labels, texts = np.where(used, self.known.labels[order], authors), max(used.sum(), 1)
        by_author = (averager(labels, authors + 1) @ rates)[:-1]
        sizes = np.bincount(labels, minlength=authors + 1)[:-1]
        means = sizes @ by_author / texts
        variances = (used.astype(float) @ squares - texts * means**2) / max(texts - 1, 1)
        varied = variances > 1e-10 * means**2
        scales = varied / np.sqrt(np.where(varied, variances, 1))
        return means, scales, (by_author - means) * scales * (sizes > 0)[:, None]

    @cached_property
    def _ordered(self) -> tuple[Floats, Floats]:
        """The known texts' rates and their squares, in an order that makes sums the same every time."""
        rates = self.known_rows[self.known.order]
        return rates, rates**2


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
        scores: Floats = -cdist((rows - means) * scales, authors, "cityblock") / self._width
        return scores

    def _slopes(self, texts: Floats, profile: Floats) -> Floats:
        return np.sign(profile - texts) / self._width
