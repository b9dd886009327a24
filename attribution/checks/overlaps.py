"""Texts that share long runs of words: copies, revisions, excerpts.

Each run of eight words is hashed, and a quarter of the hashes are kept as the text's fingerprints
(Broder's sampled shingles). Which are kept depends on the words alone, so two texts are compared the
same way whatever else is loaded.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.checks.links import linked
from attribution.features.tokens import batches, offsets, ranges, tokens_of
from attribution.parallel import each
from attribution.reading import Corpus

_SHARE = 0.3  # Of the shorter text's fingerprints. Changing one word in ten leaves about 0.43.
_FEWEST = 3  # Shared fingerprints; fewer may be a set phrase.
_NEIGHBOURS = 8
_BOILERPLATE = 200  # A run that more known texts than this share says nothing about any one of them.
_BATCH = 50_000  # Tokens; small enough to stay in the processor's cache.
_TEXT_BITS = 22
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """The fingerprints of a corpus.

    Attributes:
        prints: Every text's distinct fingerprints, sorted.
        texts: The text that each belongs to; texts that share one come in order of `wholes`.
        sizes: How many each text has.
        wholes: A hash of each text's tokens, all of them and in order.
    """

    prints: NDArray[np.uint64]
    texts: NDArray[np.int32]
    sizes: NDArray[np.intp]
    wholes: NDArray[np.uint64]

    def only(self, texts: Sequence[int]) -> "Fingerprints":
        """The fingerprints of some of the texts, given in order."""
        number = np.full(len(self.sizes), -1, np.int32)
        number[texts] = np.arange(len(texts))
        owners = number.take(self.texts)
        kept = owners >= 0
        return Fingerprints(self.prints[kept], owners[kept], self.sizes[texts], self.wholes[texts])


def fingerprints(corpus: Corpus) -> Fingerprints:
    tokens = corpus.derive(tokens_of)
    entries, is_word = tokens.hashes, tokens.is_word

    def of_texts(group: slice) -> tuple[NDArray[np.uint64], NDArray[np.uint64], NDArray[np.int32]]:
        """Their whole hashes, their fingerprints, and each fingerprint's text."""
        ids = tokens.ids[tokens.bounds[group.start] : tokens.bounds[group.stop]]
        bounds = tokens.bounds[group.start : group.stop + 1] - tokens.bounds[group.start]
        hashes, words = entries.take(ids), np.flatnonzero(is_word.take(ids))
        runs = hashes.take(words)
        for step, mixer in zip((1, 2, 4), _MIXERS, strict=True):
            runs = runs[:-step] * mixer + runs[step:]
        kept = np.flatnonzero(runs < np.uint64(1 << 62))
        edges = np.searchsorted(words, bounds)
        owner = np.repeat(np.arange(len(edges) - 1, dtype=np.int32), np.diff(np.searchsorted(kept, edges)))
        within = kept + 8 <= edges.take(owner + 1)
        return _wholes(hashes, bounds), runs.take(kept[within]), owner[within] + group.start

    done = each(of_texts, batches(np.diff(tokens.bounds), _BATCH), "Looking for copies")
    wholes, packed, owners = map(np.concatenate, zip(*done, strict=True))
    # One sort does it all, with each text's rank packed below its fingerprints.
    order = np.argsort(wholes, kind="stable").astype(np.int32)
    packed >>= 20
    packed <<= _TEXT_BITS
    packed |= np.argsort(order).astype(np.uint32).take(owners)
    packed.sort()
    packed = packed[_firsts(packed)]
    texts = order.take(packed.astype(np.int32) & ((1 << _TEXT_BITS) - 1))
    packed >>= _TEXT_BITS
    return Fingerprints(packed, texts, np.bincount(texts, minlength=len(corpus)), wholes)


def works(corpus: Corpus) -> NDArray[np.intp]:
    """A number from 0 for each document, shared by texts that overlap. Ask through `derive`.

    The numbers follow from the texts, and not from their names or order.
    """
    found, count = corpus.derive(fingerprints), len(corpus)
    # Pairing a text with only the next few that share a fingerprint keeps the work linear, and still
    # chains any number of copies together.
    at = np.flatnonzero(found.prints[:-1] == found.prints[1:])
    firsts, seconds = [], []
    for step in range(1, _NEIGHBOURS + 1):
        at = at[at + step < len(found.prints)]
        at = at[found.prints[at] == found.prints[at + step]]
        firsts.append(found.texts[at])
        seconds.append(found.texts[at + step])
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    shared = sparse.csr_array((np.ones(len(first), np.int32), (first, second)), (count, count))
    first, second = _overlapping(shared, found.sizes, found.sizes)
    distinct, identity = np.unique(found.wholes, return_inverse=True)
    return linked(identity[first], identity[second], len(distinct)).take(identity)


def copies(known: Corpus, questioned: Corpus) -> tuple[tuple[int, ...], ...]:
    """For each questioned text, the known texts that it repeats, contains or is part of."""
    ours, theirs = known.derive(fingerprints), questioned.derive(fingerprints)
    starts = np.searchsorted(ours.prints, theirs.prints)
    hits = np.flatnonzero(starts < len(ours.prints))
    hits = hits[ours.prints.take(starts[hits]) == theirs.prints[hits]]
    # A row for each fingerprint that both sides have.
    firsts, rows = np.unique(starts[hits], return_inverse=True)
    sizes = np.searchsorted(ours.prints, ours.prints[firsts], "right") - firsts
    sizes[sizes > _BOILERPLATE] = 0
    owners = ours.texts.take(ranges(firsts, sizes))
    holders = sparse.csr_array((np.ones_like(owners), owners, offsets(sizes)), (len(firsts), len(known)))
    shape = (len(questioned), len(firsts))
    held = sparse.csr_array((np.ones(len(hits), np.int32), (theirs.texts[hits], rows)), shape)
    same: dict[int, set[int]] = {}
    for text, whole in enumerate(ours.wholes.tolist()):
        same.setdefault(whole, set()).add(text)
    found = [set(same.get(whole, ())) for whole in theirs.wholes.tolist()]
    for text, other in zip(*_overlapping(held @ holders, theirs.sizes, ours.sizes), strict=True):
        found[text].add(int(other))
    return tuple(tuple(sorted(others)) for others in found)


def _overlapping(
    shared: sparse.csr_array, rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pairs whose count of shared fingerprints is large for the shorter text."""
    pairs = shared.tocoo()
    enough = pairs.data >= np.maximum(_SHARE * np.minimum(rows[pairs.row], columns[pairs.col]), _FEWEST)
    return pairs.row[enough], pairs.col[enough]


def _wholes(hashes: NDArray[np.uint64], bounds: NDArray[np.intp]) -> NDArray[np.uint64]:
    """Each text's sum of its tokens' hashes, each mixed with its place."""
    places = np.arange(len(hashes)) - np.repeat(bounds[:-1], np.diff(bounds))
    sums = np.zeros(len(hashes) + 1, np.uint64)
    placed = hashes * (2 * places + 1).view(np.uint64)
    np.cumsum(placed ^ (placed >> np.uint64(29)), out=sums[1:])
    return np.diff(sums[bounds])


def _firsts(ordered: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Whether each value differs from the one before it."""
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first
