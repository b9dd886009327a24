"""Eight views of a text, each a kind of n-gram, with repeated names masked in all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.characters import LETTER, MARK, SPACE, characters, lower
from attribution.features.ngrams import Ngrams, scramble
from attribution.features.tokens import count, offsets, token_starts

VIEW_WEIGHTS = (1.4, 1.4, 1, 1.2, 1.2, 0.9, 1, 0.5)
"""The say of each view, in the order that `views` yields them."""

_END = "\ufffc"  # Closes each text, so that no token reaches into the next.
_NAME = np.uint32(1)
_CAPITAL = np.uint32(8)  # Added to a kind of character.
_COMMON, _COMMONEST = 300, 50
_PUBLIC = 4  # A name that so many authors use, such as a country's, is common vocabulary.
_NEVER_NAMES = 30  # So many of the commonest words are no names even if always capitalised, like "I".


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


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What the known texts tell about words, looked up by the top `bits` of a word's hash.

    Attributes:
        ranks: From 0 for the commonest; every rarer word than `_COMMON` shares that rank.
        names: Whether the word is a name when capitalised. A name is never seen in lower case, and is
            either new or repeated wherever it occurs, as a character's name or a story's subject is.
    """

    bits: int
    ranks: NDArray[np.int16]
    names: NDArray[np.bool_]

    @classmethod
    def learn(cls, scans: Sequence[Scan], labels: NDArray[np.intp], bits: int) -> "Lexicon":
        size = 1 << bits
        keys = [scan.words >> np.uint32(32 - bits) for scan in scans]
        counts = sparse.vstack([count(key, scan.bounds, size) for key, scan in zip(keys, scans, strict=True)])
        seen = np.unique(counts.indices)
        word = np.searchsorted(seen, counts.indices)
        # Square roots rank a word that many texts use above one that a few repeat.
        common = seen[np.argsort(-np.bincount(word, np.sqrt(counts.data)).round(6), kind="stable")[:_COMMON]]
        ranks = np.full(size, _COMMON, np.int16)
        ranks[common] = np.arange(len(common))
        names = np.ones(size, bool)
        authors = labels.max() + 1
        users = np.bincount(np.unique(word * authors + np.repeat(labels, np.diff(counts.indptr))) // authors)
        names[seen] = (np.bincount(word, counts.data) >= 2 * np.bincount(word)) & (users < _PUBLIC)
        names[common[:_NEVER_NAMES]] = False
        for key, scan in zip(keys, scans, strict=True):
            names[key[~scan.capitals.take(scan.starts)]] = False
        return cls(bits, ranks, names)


def views(scan: Scan, lexicon: Lexicon) -> Iterator[Ngrams]:
    """Characters (short, long); short and long stems; pairs of stems; punctuation; two of common words."""
    keys = scan.words >> np.uint32(32 - lexicon.bits)
    capitals, kinds = scan.capitals.take(scan.starts), scan.kinds.take(scan.starts)
    names, ranks = capitals & lexicon.names.take(keys), lexicon.ranks.take(keys)
    spelt = (scan.kinds != SPACE) & (scan.kinds != MARK)
    tokens = np.arange(len(keys), dtype=np.int32)

    def of_characters(symbols: NDArray[np.uint32], *orders: int) -> Ngrams:
        return Ngrams(symbols, scan.character_bounds, orders, scan.tokens)

    def of_tokens(symbols: NDArray[np.uint32], *orders: int) -> Ngrams:
        return Ngrams(np.where(names, _NAME, symbols), scan.bounds, orders, tokens)

    in_name = names.take(scan.tokens) & spelt
    nameless = of_characters(np.where(in_name, _NAME, scan.codes), 2, 3).only(~(in_name & scan.inner))
    yield nameless
    yield replace(nameless, orders=(4, 6))
    yield of_tokens(scan.short_stems, 1)
    yield of_tokens(scan.long_stems, 1)
    yield of_tokens(scan.short_stems + capitals, 2)
    outline = np.where(spelt, scan.kinds + _CAPITAL * scan.capitals + np.uint32(64), scan.codes)
    yield of_characters(outline, 1, 2, 3, 4, 5).only(~(spelt & scan.inner))
    shapes = np.where(kinds == MARK, scan.codes.take(scan.starts), kinds + _CAPITAL * capitals)
    cased = scan.words + capitals
    yield of_tokens(np.where((ranks < _COMMON) & (kinds != MARK), cased, shapes), 2, 3)
    yield of_tokens(np.where((ranks < _COMMONEST) & (kinds != MARK), cased, shapes), 3, 4)
