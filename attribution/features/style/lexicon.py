"""Which words are common, and which are names."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.characters import LETTER
from attribution.features.commonest import commonest
from attribution.features.style.scan import Scan
from attribution.features.style.vocabulary import Vocabulary
from attribution.features.tokens import count

COMMON = 300
_PUBLIC = 4  # A name that so many authors use, such as a country's, is common vocabulary.


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What some texts tell about words, looked up by the top bits of a word's hash.

    Attributes:
        common: The `COMMON` commonest tokens, by rank.
        plain: The words that are no name even when capitalised. A name is new; or it is mostly capitalised
            in mid-sentence, repeated wherever it occurs as a character's name is, and used by few authors.
    """

    common: Vocabulary
    plain: Vocabulary

    @classmethod
    def learn(
        cls, scans: Sequence[Scan], labels: NDArray[np.intp], bits: int, fewest_users: int = 1
    ) -> "Lexicon":
        """`labels` has each scanned text's author. A word of under `fewest_users` authors is left out."""
        hashes = [scan.words >> np.uint32(32 - bits) for scan in scans]
        seen = Vocabulary.of(hashes, bits)
        ids = list(map(seen, hashes))
        counts = sparse.vstack(
            [count(own, scan.bounds, len(seen)) for own, scan in zip(ids, scans, strict=True)]
        )
        word, token = counts.indices, np.concatenate(ids)
        # Square roots rank a word that many texts use above one that a few repeat.
        common = commonest(np.bincount(word, np.sqrt(counts.data)).round(6), COMMON)
        users = np.diff(
            sparse.csr_array((counts.data, (word, np.repeat(labels, np.diff(counts.indptr))))).indptr
        )
        capital = np.concatenate([scan.capitalised for scan in scans])
        after_word = np.roll(np.concatenate([scan.kinds.take(scan.starts) == LETTER for scan in scans]), 1)
        proper = np.bincount(token, capital & after_word) >= np.bincount(token, ~capital)
        repeated = np.bincount(word, counts.data) >= 2 * np.bincount(word)
        plain = ~(proper & repeated & (users < _PUBLIC)) & (users >= fewest_users)
        return cls(Vocabulary(seen.hashes[common], bits), Vocabulary(seen.hashes[plain], bits))

    @property
    def bits(self) -> int:
        return self.common.bits

    def look_up(self, scan: Scan) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """For each token, its rank, which is `COMMON` for any that is not; and whether it is a name."""
        hashes = scan.words >> np.uint32(32 - self.bits)
        ranks = self.common(hashes)
        return np.where(ranks < 0, COMMON, ranks), scan.nameable & (self.plain(hashes) < 0)
