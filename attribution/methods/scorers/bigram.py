"""Bigram scoring (Nazar and Sánchez Pol)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Floats, Places
from attribution.features.tokens import count, offsets, tokenise
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.scorers.profiles import ProfileMethod, gather

_HALF = np.uint64(32)


@dataclass(frozen=True)
class _Profiles:
    """Pairs × authors, for only those authors who lose or gain text when some known texts are left out."""

    changed: NDArray[np.bool_]
    packed: sparse.csr_array


class Bigram(ProfileMethod):
    """Adds up both counts of every pair of tokens that a text shares with an author.

    The paper's formula sums over all pairs, which gives every author of equal length the same score. Summing
    over the shared pairs is our reading of its likeness to the matching coefficient.
    """

    title = "Bigram scoring"
    description = (
        "Texts were lower-cased and split into words and punctuation marks. Each author's texts were "
        "trimmed in proportion to the length of the smallest author's, and pooled. An author's score is "
        "the sum, over the pairs of neighbouring tokens shared with the questioned text, of the pair's "
        "counts in both."
    )
    references = (
        "Nazar, R. and Sánchez Pol, M. (2007). An extremely simple authorship attribution system. "
        "Proceedings of the Second European IAFL Conference on Forensic Linguistics / Language and the Law "
        "(2006). Barcelona: Institut Universitari de Lingüística Aplicada, Universitat Pompeu Fabra.",
    )

    def __init__(self, known: Candidates, as_typed: bool) -> None:
        super().__init__(known, as_typed)
        keys = self._keys(known.tokens.ids, known.tokens.bounds)
        codes, distinct = pd.factorize(keys, size_hint=len(keys) // 4)
        self._pairs, self._index = codes.astype(np.int32), pd.Index(distinct)
        self._nothing = self._index.get_loc(-1)  # Stands for any pair that no author has.
        self._usually_kept = self._kept(self.training(()))
        self._usual = self._pooled(self._usually_kept)

    def rows(self, ids: NDArray[np.int32], bounds: Places) -> sparse.csr_array:
        return count(self._find(ids, bounds), bounds, len(self._index))

    def known_excerpts(self, starts: Places, lengths: Places) -> sparse.csr_array:
        pairs = np.maximum(lengths - 1, 0)  # These are numbered already, which saves looking them up.
        return count(gather(self._pairs, starts, pairs), offsets(pairs), len(self._index))

    def profiles(self, training: NDArray[np.bool_]) -> _Profiles:
        kept, labels = self._kept(training), self.known.labels
        changed = np.bincount(labels, kept != self._usually_kept) > 0
        return _Profiles(changed, self._pooled(kept * changed[labels]))

    def compare(self, profiles: _Profiles, rows: sparse.csr_array) -> Floats:
        ours, changed = _packed(rows), profiles.changed
        products = (ours @ profiles.packed).toarray()
        if not changed.all():
            products = np.where(changed, products, (ours @ self._usual).toarray())
        scores: Floats = (products >> _HALF).astype(float)
        return scores

    def pulls(self, profiles: _Profiles, ids: NDArray[np.int32], bounds: Places, author: int) -> Floats:
        pairs = self._find(ids, bounds)
        theirs = self._counts(profiles, author).take(pairs)
        text = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        _, same, repeats = np.unique(text * len(self._index) + pairs, return_inverse=True, return_counts=True)
        return np.where(theirs > 0, 1 + theirs / repeats[same], 0)

    def shared(self, text: str, authors: list[int], without: tuple[int, ...]) -> pd.DataFrame:
        """The paper's Table 1: each shared pair's count in the text (column -1) and for each author."""
        tokens = tokenise([text])
        row = self.rows(self.translate(tokens), tokens.bounds)
        profiles = self.profiles(self.training(without))
        theirs = [self._counts(profiles, author).take(row.indices) for author in authors]
        firsts, seconds = np.divmod(self._index[row.indices].to_numpy(), len(self.known.tokens.vocabulary))
        pairs = self.known.tokens.vocabulary[firsts] + " " + self.known.tokens.vocabulary[seconds]
        table = pd.DataFrame({-1: row.data, **dict(zip(authors, theirs, strict=True))}, pairs).sort_index()
        table = table[table[authors].any(axis=1)]
        return table.iloc[np.argsort(-table.sum(axis=1).to_numpy(), kind="stable")]

    def trimmed(self, without: tuple[int, ...]) -> pd.DataFrame:
        """Each author's `tokens`, and how many the equal-length rule `used`."""
        training = self.training(without)
        lengths = {"tokens": self.known.lengths * training, "used": self._kept(training)}
        return pd.DataFrame(lengths).groupby(self.known.labels).sum().set_axis(self.known.authors)

    def _kept(self, training: NDArray[np.bool_]) -> Places:
        """The tokens of each known text that the equal-length rule keeps.

        Every text loses the same share of its end, so the order of files cannot matter.
        """
        lengths = self.known.lengths * training
        totals = np.bincount(self.known.labels, lengths).astype(np.intp)
        smallest = totals[totals > 0].min(initial=totals.max())
        kept: Places = np.round(lengths * smallest / np.maximum(totals, 1)[self.known.labels]).astype(np.intp)
        return kept

    def _pooled(self, kept: Places) -> sparse.csr_array:
        """Pairs × authors, packed: their counts in the first `kept` tokens of each known text."""
        known, pairs = self.known, np.maximum(kept - 1, 0)
        texts = np.flatnonzero(pairs)
        texts = texts[np.argsort(known.labels[texts])]
        bounds = offsets(np.bincount(known.labels, pairs).astype(np.intp))
        counts = count(
            gather(self._pairs, known.tokens.bounds[texts], pairs[texts]), bounds, len(self._index)
        )
        return _packed(counts.T.tocsr())

    def _counts(self, profiles: _Profiles, author: int) -> Places:
        """One author's count of every pair."""
        packed = profiles.packed if profiles.changed[author] else self._usual
        counts: Places = (packed[:, [author]].toarray()[:, 0] >> _HALF).astype(np.intp)
        return counts

    def _keys(self, ids: NDArray[np.int32], bounds: Places) -> NDArray[np.int64]:
        """A number for the pair that starts at each token; -1 at a text's end or with an unknown token."""
        following = np.roll(ids, -1)
        following[bounds[1:][np.diff(bounds) > 0] - 1] = -1
        keys = ids.astype(np.int64) * len(self.known.tokens.vocabulary) + following
        keys[(ids < 0) | (following < 0)] = -1
        return keys

    def _find(self, ids: NDArray[np.int32], bounds: Places) -> NDArray[np.int32]:
        pairs = self._index.get_indexer(self._keys(ids, bounds)).astype(np.int32)
        return np.where(pairs < 0, np.int32(self._nothing), pairs)


def _packed(counts: sparse.csr_array) -> sparse.csr_array:
    """Each count in the upper half of a number, and 1 in the lower.

    The upper half of a product of two is then the sum of their counts, so one multiplication gives the score.
    """
    packed = counts.data.astype(np.uint64) << _HALF | np.uint64(1)
    return sparse.csr_array((packed, counts.indices, counts.indptr), counts.shape)
