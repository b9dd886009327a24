"""Words and punctuation marks, as numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Places
from attribution.features.characters import DIGIT, LETTER, SPACE, Characters, loosely_spaced
from attribution.parallel import each
from attribution.reading import Corpus

_BATCH = 300_000  # Characters; few enough to stay in the processor's cache.
_TASK = "Counting words"
_GAP = re.compile("[ \n]")
_POOL = pa.system_memory_pool()  # Arrow's own would keep what it is given back, out of NumPy's reach.
_BYTES = "utf-32-be"  # Sorting by these bytes is sorting by code point.


@dataclass(frozen=True, eq=False)
class Tokens:
    """The lower-cased tokens of some texts, end to end.

    A token is a run of letters and digits, one punctuation mark, or one letter of an unspaced script.

    Attributes:
        ids: Each token's place in `vocabulary`.
        places: The character at which each token starts in its own text.
        bounds: Text `i` holds tokens `bounds[i]` to `bounds[i + 1]`.
        vocabulary: The distinct tokens in code point order, so ids do not depend on the texts' order.
    """

    ids: NDArray[np.int32]
    places: NDArray[np.int32]
    bounds: NDArray[np.intp]
    vocabulary: NDArray[np.object_]

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """For each entry of the vocabulary, whether it is a word rather than punctuation."""
        return np.array([token[0].isalnum() for token in self.vocabulary], bool)

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        """For each entry of the vocabulary, a hash that is the same in any texts."""
        hashes: NDArray[np.uint64] = pd.util.hash_array(self.vocabulary, categorize=False)
        return hashes

    @cached_property
    def counts(self) -> sparse.csr_array:
        """Texts × vocabulary."""

        def of_texts(some: slice) -> sparse.csr_array:
            return count(self.ids, self.bounds[some.start : some.stop + 1], len(self.vocabulary))

        groups = batches(np.diff(self.bounds), _BATCH)
        return sparse.vstack(list(each(of_texts, groups, _TASK)), format="csr")

    @cached_property
    def words(self) -> NDArray[np.int64]:
        """The length of each text in words; a letter of an unspaced script counts as one."""
        return self.counts @ self.is_word.astype(np.int64)

    def places_of(self, words: NDArray[np.object_]) -> Places:
        """Each word's place in the vocabulary, or -1."""
        places = np.searchsorted(self.vocabulary, words)
        found = places < len(self.vocabulary)
        found[found] = self.vocabulary[places[found]] == words[found]
        return np.where(found, places, -1)

    def of(self, text: int) -> slice:
        return slice(self.bounds[text], self.bounds[text + 1])

    def only(self, texts: Sequence[int]) -> "Tokens":
        """The tokens of some of the texts, given in order."""
        lengths = np.diff(self.bounds)
        keep = np.repeat(np.isin(np.arange(len(lengths)), texts), lengths)
        return Tokens(self.ids[keep], self.places[keep], offsets(lengths[texts]), self.vocabulary)


def tokens_of(corpus: Corpus) -> Tokens:
    """The tokens of a corpus's documents. Ask through `corpus.derive(tokens_of)` to count only once."""
    return tokenise([document.text for document in corpus])


def tokenise(texts: Sequence[str]) -> Tokens:
    """Split texts into tokens.

    >>> tokens = tokenise(["It’s late.", "红楼梦"])
    >>> tokens.vocabulary[tokens.ids].tolist()
    ['it', "'", 's', 'late', '.', '红', '楼', '梦']
    """
    cuts = list(map(_cuts, texts))
    parts = [(text, *span) for text, own in zip(texts, cuts, strict=True) for span in pairwise(own)]
    groups = batches([stop - start for _, start, stop in parts], _BATCH)
    done = each(_tokenise_batch, [parts[group] for group in groups], _TASK)
    spellings, numbers, places, lengths = zip(*done, strict=True)
    bounds = offsets(np.concatenate(lengths)).take(offsets([len(own) - 1 for own in cuts]))
    merged = pc.dictionary_encode(pa.concat_arrays(spellings, _POOL), memory_pool=_POOL)
    order = pc.sort_indices(merged.dictionary).to_numpy()
    ranks = np.argsort(order).astype(np.int32).take(merged.indices.to_numpy())
    firsts, starts = offsets([len(own) for own in spellings]), offsets([len(own) for own in numbers])
    ids, all_places = np.empty((2, bounds[-1]), np.int32)

    def renumber(batch: int) -> None:
        span = slice(starts[batch], starts[batch + 1])
        ids[span], all_places[span] = ranks[firsts[batch] :].take(numbers[batch]), places[batch]

    list(each(renumber, range(len(groups)), _TASK))
    # No token holds a space, so they can all be decoded at once.
    words = " ".encode(_BYTES).join(merged.dictionary.take(order).to_pylist()).decode(_BYTES, "surrogatepass")
    vocabulary = np.array(words.split(" ") if words else [], object)
    return Tokens(ids, all_places, bounds, vocabulary)


def token_starts(text: Characters, *, backwards: bool = False) -> NDArray[np.intp]:
    """The characters at which tokens start, or at which they end if read `backwards`."""
    spelt = (text.kinds == LETTER) | (text.kinds == DIGIT)
    starts = text.kinds != SPACE
    starts[slice(None, -1) if backwards else slice(1, None)] &= ~(spelt[1:] & spelt[:-1])
    return np.flatnonzero(starts)


def count(ids: NDArray[np.integer], bounds: NDArray[np.intp], columns: int) -> sparse.csr_array:
    """How often each id occurs between each bound and the next."""
    ordered = ids[bounds[0] : bounds[-1]].astype(np.int32)
    bounds = bounds - bounds[0]
    for start, stop in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True):
        ordered[start:stop].sort()
    first = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:-1])
    first[bounds] = True
    at = np.flatnonzero(first)
    rows = np.searchsorted(at, bounds).astype(np.int32)
    shape = (len(bounds) - 1, columns)
    return sparse.csr_array((np.diff(at).astype(np.int32), ordered.take(at[:-1]), rows), shape)


def offsets(lengths: NDArray[np.integer] | Sequence[int]) -> NDArray[np.intp]:
    """The bounds of things of these lengths laid end to end."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.intp)])


def ranges(starts: Places, lengths: Places) -> Places:
    """The ranges with these starts and lengths, end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - offsets(lengths)[:-1], lengths)


def batches(lengths: NDArray[np.integer] | Sequence[int], size: int) -> list[slice]:
    """Runs of neighbours whose lengths add up to about `size`; one empty run if there are none."""
    cuts = (np.flatnonzero(np.diff(offsets(lengths)[:-1] // size)) + 1).tolist()
    return [slice(start, stop) for start, stop in zip([0, *cuts], [*cuts, len(lengths)], strict=True)]


def _cuts(text: str) -> list[int]:
    """The bounds of parts that fill a batch each. They lie at white space, which ends any token."""
    cuts = [0]
    while gap := _GAP.search(text, cuts[-1] + _BATCH):
        cuts.append(gap.start())
    return [*cuts, len(text)]


def _tokenise_batch(
    parts: Sequence[tuple[str, int, int]],
) -> tuple[pa.Array, NDArray[np.int32], NDArray[np.int32], NDArray[np.intp]]:
    """Of texts from one character to another: the distinct tokens' bytes; each token's number among those,
    and its place; and each part's length."""
    texts = [text[start:stop] for text, start, stop in parts]
    scanned = loosely_spaced(" ".join(texts))
    starts, stops = token_starts(scanned), token_starts(scanned, backwards=True) + 1
    places = scanned.places.take(starts)
    origins = offsets([len(text) + 1 for text in texts])
    lengths = np.diff(np.searchsorted(places, origins))
    # Arrow reads the tokens straight from the code points, so no Python string is made for each.
    # What lies between one token and the next is an entry too, marked as missing.
    edges = np.full(2 * len(starts) + 1, len(scanned.codes), np.int32)
    edges[:-1:2], edges[1::2] = starts, stops
    buffers = (b"\x55" * (len(edges) // 8 + 1), 4 * edges, scanned.codes.astype(">u4"))
    entries = pa.Array.from_buffers(pa.binary(), len(edges) - 1, list(map(pa.py_buffer, buffers)))
    encoded = pc.dictionary_encode(entries, null_encoding="mask", memory_pool=_POOL)
    numbers = np.frombuffer(encoded.indices.buffers()[1], np.int32, len(entries))[::2].copy()
    shifts = np.array([start for _, start, _ in parts], np.int32) - origins[:-1].astype(np.int32)
    return encoded.dictionary, numbers, places + np.repeat(shifts, lengths), lengths
