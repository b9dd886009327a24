"""Word and character n-grams, found among tokens and counted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Places
from attribution.errors import InputError
from attribution.features.commonest import commonest
from attribution.features.frequent.pronouns import pronouns_in
from attribution.features.frequent.settings import Features
from attribution.features.tokens import Tokens, batches, count, offsets, ranges, tokens_of
from attribution.heap import expect_model
from attribution.progress import steps
from attribution.reading import Corpus

SPACE_SIGN = "␣"
_BATCH = 100_000  # Tokens.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Scheme:
    """How tokens become n-grams. Words are `dropped` before the characters are read."""

    characters: bool
    n: int
    punctuation: bool
    dropped: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Occurrences:
    """The n-grams of some stretches of tokens, end to end.

    Attributes:
        keys: A 64-bit hash of each n-gram, the same whatever the vocabulary.
        symbols: The stretches' token ids or code points. N-gram `i` starts at `symbols[firsts[i]]`.
        origins: For each n-gram, the token in which it starts.
        bounds: Stretch `i` holds n-grams `bounds[i]` to `bounds[i + 1]`.
        totals: Each stretch's length in words, or in characters.
    """

    keys: NDArray[np.uint64]
    symbols: NDArray[np.int32]
    firsts: Places
    origins: Places
    bounds: Places
    totals: Places


class Finder:
    """Finds n-grams in any stretches of some tokens. None runs past the end of its stretch."""

    def __init__(self, tokens: Tokens, scheme: Scheme) -> None:
        self._tokens, self._scheme = tokens, scheme
        words = tokens.vocabulary
        self._kept = (tokens.is_word | scheme.punctuation) & ~_among(tokens, scheme.dropped)
        if scheme.characters:
            self._letters = np.frombuffer(" ".join([*words, ""]).encode("utf-32-le", "surrogatepass"), "<i4")
            self._sizes = np.fromiter(map(len, words), np.intp, len(words))
            self._spellings = offsets(self._sizes + 1)

    def __call__(self, starts: Places, lengths: Places) -> Occurrences:
        tokens, n = self._tokens, self._scheme.n
        origins = ranges(starts, lengths)
        kept = np.flatnonzero(self._kept.take(tokens.ids.take(origins)))
        origins, bounds = origins.take(kept), np.searchsorted(kept, offsets(lengths))
        symbols = tokens.ids.take(origins)
        if self._scheme.characters:
            sizes, places = self._sizes.take(symbols), tokens.places.take(origins)
            # A space follows each token that the next does not touch, as it does in an unspaced script.
            spaced = np.diff(places, append=0) != sizes
            spaced[bounds[1:][np.diff(bounds) > 0] - 1] = False
            sizes = sizes + spaced
            symbols = self._letters.take(ranges(self._spellings.take(symbols), sizes))
            origins, bounds = np.repeat(origins, sizes), offsets(sizes)[bounds]
            hashes, totals = symbols.astype(np.uint64), np.diff(bounds)
        else:
            words = np.flatnonzero(tokens.is_word.take(symbols))
            hashes, totals = tokens.hashes.take(symbols), np.diff(np.searchsorted(words, bounds))
        found = np.maximum(np.diff(bounds) - n + 1, 0)
        firsts = ranges(bounds[:-1], found)
        keys = hashes.take(firsts)
        for step in range(1, n):
            keys = keys * _MULTIPLIER + hashes.take(firsts + step)
        return Occurrences(keys, symbols, firsts, origins.take(firsts), offsets(found), totals)


@dataclass(frozen=True, eq=False)
class Ngrams:
    """Every n-gram of some texts, in code point order.

    Attributes:
        counts: Texts × n-grams.
        totals: Each text's length in words, or in characters.
        symbols: N-grams × n: token ids or code points.
        barred: The n-grams that hold a word which the user left out.
    """

    tokens: Tokens
    scheme: Scheme
    counts: sparse.csr_array
    totals: NDArray[np.integer]
    keys: NDArray[np.uint64]
    symbols: NDArray[np.int32]
    barred: NDArray[np.bool_]

    @cached_property
    def per_length(self) -> NDArray[np.float64]:
        return 1 / np.maximum(self.totals, 1)

    def most_frequent(self, texts: Places, most: int, culling: float, *, evenly: bool = False) -> Places:
        """The commonest n-grams of some texts, among those that a share of `culling` of them hold.

        With `evenly`, each text has an equal say whatever its length, and an n-gram must occur in two.
        """
        counts = self.counts[texts]
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        wanted = ~self.barred & (holders >= max(culling * len(texts) - 1e-9, 1 + evenly))
        return commonest((self.per_length[texts] @ counts if evenly else counts.sum(axis=0)) * wanted, most)

    def rates(self, texts: Places, columns: Places) -> sparse.csr_array:
        """Texts × columns: uses per word, or per character."""
        found = self.counts[texts][:, columns]
        found.data = found.data / np.repeat(self.totals[texts], np.diff(found.indptr)).clip(1)
        return found

    def names(self, columns: Places) -> list[str]:
        if self.scheme.characters:
            return ["".join(map(chr, row)).replace(" ", SPACE_SIGN) for row in self.symbols[columns].tolist()]
        return [" ".join(row) for row in self.tokens.vocabulary[self.symbols[columns]]]


def ngrams_of(corpus: Corpus, features: Features) -> Ngrams:
    """A corpus's n-grams. They are counted once for all numbers of words and degrees of culling."""
    left_out = frozenset([*features.exclude, *(() if features.pronouns else corpus.derive(_pronouns))])
    return corpus.derive(_counted, features.unit, features.ngram, bool(features.punctuation), left_out)


def enough(columns: Places, features: Features) -> Places:
    """The chosen features, unless there are too few to compare."""
    if len(columns) < 2:
        cure = "Lower the culling." if features.culling else "Check what was loaded, and the settings."
        raise InputError(f"The texts are all the same, or have no {features.noun} in common. {cure}")
    return columns


def _pronouns(corpus: Corpus) -> list[str]:
    return pronouns_in(corpus.derive(tokens_of))


def _counted(corpus: Corpus, unit: str, n: int, punctuation: bool, left_out: frozenset[str]) -> Ngrams:
    tokens, characters = corpus.derive(tokens_of), unit == "characters"
    scheme = Scheme(characters, n, punctuation, left_out if characters else frozenset())
    find, barred = Finder(tokens, scheme), _among(tokens, left_out)
    if n == 1 and not characters:  # These are counted already.
        ids = np.arange(len(barred), dtype=np.int32)[:, None]
        barred |= ~(tokens.is_word | punctuation)
        return Ngrams(tokens, scheme, tokens.counts, tokens.words, tokens.hashes, ids, barred)
    expect_model(sum(len(document.text) for document in corpus))
    lengths, blocks, keys, spellings, totals = np.diff(tokens.bounds), [], [], [], []
    for group in steps(batches(lengths, _BATCH), "Counting n-grams"):
        found = find(tokens.bounds[:-1][group], lengths[group])
        codes, distinct = pd.factorize(found.keys)
        firsts = np.empty(len(distinct), np.intp)
        firsts[codes] = found.firsts
        blocks.append(count(codes, found.bounds, len(distinct)))
        keys.append(distinct)
        spellings.append(found.symbols[firsts[:, None] + np.arange(n)])
        totals.append(found.totals)
    codes, distinct = pd.factorize(np.concatenate(keys))
    symbols = np.empty((len(distinct), n), np.int32)
    symbols[codes] = np.concatenate(spellings)
    del keys, spellings  # With word 3-grams, each of these arrays is as large as the texts.
    order = np.lexsort(symbols.T[::-1])
    columns = np.argsort(order).astype(np.int32).take(codes)
    # Side by side, each batch has columns of its own; these are then renumbered.
    apart = sparse.csr_array(sparse.block_diag(blocks, "csr"))
    counts = sparse.csr_array((apart.data, columns[apart.indices], apart.indptr), (len(lengths), len(order)))
    barred = np.zeros(len(order), bool) if characters else np.asarray(barred[symbols[order]].any(axis=1))
    return Ngrams(tokens, scheme, counts, np.concatenate(totals), distinct[order], symbols[order], barred)


def _among(tokens: Tokens, chosen: frozenset[str]) -> NDArray[np.bool_]:
    return np.isin(np.arange(len(tokens.vocabulary)), tokens.places_of(np.array([*chosen], object)))
