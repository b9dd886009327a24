"""Eleven views of a text, each a kind of n-gram, with repeated names masked in all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.characters import LETTER, MARK, OTHER_STOPS, SPACE, characters, encode, lower
from attribution.features.commonest import commonest
from attribution.features.style.ngrams import Ngrams, scramble
from attribution.features.tokens import count, offsets, token_starts

VIEW_WEIGHTS = (1.4, 1.2, 1, 1.3, 1.6, 0.8, 1, 0.6, 0.3, 0.3, 0.3)
"""The say of each view, in the order that `views` yields them."""

_END = "\ufffc"  # Closes each text, so that no token reaches into the next.
_NAME = np.uint32(1)
_CAPITAL = np.uint32(8)  # Added to a kind of character.
_STOPS, _PAUSES = ".!?" + OTHER_STOPS + _END, ",;:—、،"
_COMMON, _COMMONEST = 300, 50
_PUBLIC = 4  # A name that so many authors use, such as a country's, is common vocabulary.


class Scan:
    """The characters and tokens of some texts, end to end, with hashes for each token."""

    def __init__(self, texts: Sequence[str], as_typed: bool) -> None:
        text = characters(_END.join([*texts, ""]), as_typed=as_typed)
        starts = token_starts(text)
        lowered = lower(text.codes)
        origins = offsets([len(one) + 1 for one in texts])
        self.codes, self.kinds = text.codes, text.kinds
        self.character_bounds = np.searchsorted(text.places, origins)
        self.bounds = np.searchsorted(starts, self.character_bounds)
        self.places = text.places.take(starts) - np.repeat(origins[:-1], np.diff(self.bounds))
        self.starts = starts
        spans = np.diff(starts, append=len(lowered))
        self.tokens = np.repeat(np.arange(len(starts), dtype=np.int32), spans)
        self.capitals = (lowered != text.codes) & (text.kinds == LETTER)
        # A token's hash is the sum over its letters, so that of its first few comes from the same sums.
        within = (np.arange(len(lowered)) - np.repeat(starts, spans)).astype(np.uint32)
        letters = scramble(lowered + (within << np.uint32(21))) * (text.kinds != SPACE)
        sums = np.zeros(len(letters) + 1, np.uint32)
        np.cumsum(letters, out=sums[1:])
        self.words, self.short_stems, self.long_stems = (
            sums.take(starts + length) - sums.take(starts)
            for length in (spans, np.minimum(spans, 4), np.minimum(spans, 7))
        )
        self.inner = within > 0
        self.capitalised = self.capitals.take(starts)
        # One capital letter alone, such as "I", is no name.
        self.nameable = self.capitalised & (np.append(text.kinds, SPACE).take(starts + 1) == LETTER)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What the known texts tell about words, looked up by the top `bits` of a word's hash.

    Attributes:
        ranks: The word's place among the commonest few hundred; all others share the place after those.
        names: Whether the word is a name when capitalised. That is, it is new; or it is mostly capitalised
            in mid-sentence, repeated wherever it occurs as a character's name is, and used by few authors.
    """

    bits: int
    ranks: NDArray[np.int16]
    names: NDArray[np.bool_]

    @classmethod
    def learn(cls, scans: Sequence[Scan], labels: NDArray[np.intp], bits: int) -> "Lexicon":
        size = 1 << bits
        keys = [scan.words >> np.uint32(32 - bits) for scan in scans]
        counts = sparse.vstack([count(key, scan.bounds, size) for key, scan in zip(keys, scans, strict=True)])
        present = np.bincount(counts.indices, minlength=size) > 0
        seen, number = np.flatnonzero(present), np.cumsum(present, dtype=np.int32) - 1
        word = number.take(counts.indices)
        # Square roots rank a word that many texts use above one that a few repeat.
        common = seen[commonest(np.bincount(word, np.sqrt(counts.data)).round(6), _COMMON)]
        ranks = np.full(size, _COMMON, np.int16)
        ranks[common] = np.arange(len(common))
        uses = (counts.data, (word, np.repeat(labels, np.diff(counts.indptr))))
        users = np.diff(sparse.csr_array(uses).indptr)
        key, capital = number.take(np.concatenate(keys)), np.concatenate([scan.capitalised for scan in scans])
        after_word = np.roll(np.concatenate([scan.kinds.take(scan.starts) == LETTER for scan in scans]), 1)
        proper = np.bincount(key, capital & after_word) >= np.bincount(key, ~capital)
        repeated = np.bincount(word, counts.data) >= 2 * np.bincount(word)
        names = np.ones(size, bool)
        names[seen] = proper & repeated & (users < _PUBLIC)
        return cls(bits, ranks, names)


def views(scan: Scan, lexicon: Lexicon) -> Iterator[Ngrams]:
    """The views of characters, stems, punctuation and common words, and then those of phrasing."""
    keys = scan.words >> np.uint32(32 - lexicon.bits)
    capitals, kinds = scan.capitalised, scan.kinds.take(scan.starts)
    names, ranks = scan.nameable & lexicon.names.take(keys), lexicon.ranks.take(keys)
    spelt = (scan.kinds != SPACE) & (scan.kinds != MARK)
    tokens = np.arange(len(keys), dtype=np.int32)

    def of_characters(symbols: NDArray[np.uint32], *orders: int) -> Ngrams:
        return Ngrams(symbols, scan.character_bounds, orders, scan.tokens)

    def of_tokens(symbols: NDArray[np.uint32], *orders: int) -> Ngrams:
        return Ngrams(np.where(names, _NAME, symbols), scan.bounds, orders, tokens)

    in_name = names.take(scan.tokens) & spelt
    nameless = of_characters(np.where(in_name, _NAME, scan.codes), 2, 3, 4).only(~(in_name & scan.inner))
    yield nameless
    yield replace(nameless, orders=(5,))
    yield of_tokens(scan.short_stems, 1)
    yield of_tokens(scan.long_stems + capitals, 1)
    yield of_tokens(scan.short_stems + capitals, 2)
    outline = np.where(spelt, scan.kinds + _CAPITAL * scan.capitals + np.uint32(64), scan.codes)
    yield of_characters(outline, 1, 2, 3, 4, 5).only(~(spelt & scan.inner))
    shapes = np.where(kinds == MARK, scan.codes.take(scan.starts), kinds + _CAPITAL * capitals)
    for kept, orders in ((_COMMON, (2, 3)), (_COMMONEST, (4,))):
        yield of_tokens(np.where((ranks < kept) & (kinds != MARK), scan.words + capitals, shapes), *orders)
    yield from _phrasing(scan, np.where(names, _NAME, scan.long_stems), (ranks < _COMMON) | (kinds == MARK))


def _phrasing(scan: Scan, stems: NDArray[np.uint32], common: NDArray[np.bool_]) -> Iterator[Ngrams]:
    """The lengths of clauses; common words by their place in the sentence; each word with its neighbours."""
    tokens, firsts = np.arange(len(stems), dtype=np.int32), lower(scan.codes.take(scan.starts))
    stops, pauses = (np.isin(firsts, encode(marks)) for marks in (_STOPS, _STOPS + _PAUSES))

    def since(marked: NDArray[np.bool_], steps: float) -> NDArray[np.uint32]:
        """Each token's distance from the last marked one before it, in so many steps for each doubling."""
        last = np.maximum.accumulate(np.append(-1, np.where(marked, tokens, -1)))[:-1]
        return np.round(steps * np.log2(tokens - last)).astype(np.uint32)

    yield Ngrams(scramble(since(pauses, 1.5)) + firsts, scan.bounds, (1, 2), tokens).only(pauses)
    yield Ngrams(scramble(since(stops, 1)) + stems, scan.bounds, (1,), tokens).only(common)
    around = np.where(common, stems, np.uint32(0))
    framed = scramble(scramble(np.roll(around, 1)) + np.roll(around, -1)) + stems
    yield Ngrams(framed, scan.bounds, (1,), tokens).only(firsts != ord(_END))
