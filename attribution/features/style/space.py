"""Pieces of text as points in a space of style, where a dot product measures likeness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.features.style.views import VIEW_WEIGHTS, Lexicon, Scan, views
from attribution.features.tokens import batches, offsets
from attribution.memory import trim
from attribution.parallel import each

Floats = NDArray[np.float32]

_BATCH = 300_000  # Characters counted at a time.
_PRESENCE = 1.4  # The value of a feature that occurs once; the logarithm of its count is added.
_BLOCK = 400  # Known pieces compared at a time.
_DENSE = 0.09  # A feature in more than this share of pieces multiplies faster in a dense matrix.


@dataclass(frozen=True, eq=False)
class _View:
    """The features of one view that the known pieces showed to be worth keeping.

    Attributes:
        columns: For each hash, its feature's number, or -1. The first `dense` features are the common ones.
    """

    columns: NDArray[np.int32]
    weights: Floats
    dense: int

    def vectors(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Log counts at unit length, then weighted."""
        rows = _log_unit(counts, self.columns, len(self.weights))
        rows.data *= self.weights.take(rows.indices)
        return rows


class StyleSpace:
    """Learns features and their weights from known pieces.

    Args:
        groups: The work that each piece comes from, with the pieces of a work side by side.
        labels: Each piece's author, used only to tell public names from one author's own.
    """

    def __init__(
        self, pieces: Sequence[str], groups: NDArray[np.intp], labels: NDArray[np.intp], *, as_typed: bool
    ) -> None:
        self.as_typed = as_typed
        scans = list(each(lambda batch: Scan(batch, as_typed), _batched(pieces), "Reading the known texts"))
        self.bits = int(np.clip(np.log2(sum(len(scan.words) for scan in scans)) + 6, 18, 22))
        self.lexicon = Lexicon.learn(scans, labels, self.bits)
        counted = list(each(self._count, scans, "Counting habits in the known texts"))
        del scans

        def learn(view: int) -> tuple[_View, Floats, sparse.csr_array]:
            counts = sparse.vstack([batch[view] for batch in counted], format="csr")
            for batch in counted:
                batch[view] = None
            learned, rows = _learn(counts, groups, VIEW_WEIGHTS[view])
            common, rare = _split(rows, learned)
            return learned, common, rare.T.tocsr()

        learned = each(learn, range(len(VIEW_WEIGHTS)), "Weighing habits")
        self._views, self._common, holders = zip(*learned, strict=True)
        self._holders = sparse.vstack(holders, format="csr")  # Rare features × pieces.
        self.width = sum(len(view.weights) for view in self._views)
        trim()  # The counts were several times the size of what is kept.

    def among_known(self) -> Floats:
        """Known pieces × known pieces."""
        rare = self._holders.T.tocsr()
        size = rare.shape[0]
        likeness = np.zeros((size, size), np.float32)

        def fill(block: slice) -> None:
            # Only the part on and below the diagonal is computed.
            earlier = slice(block.stop)
            part = (rare[block] @ self._holders[:, earlier]).toarray()
            for common in self._common:
                part += common[block] @ common[earlier].T
            likeness[block, earlier], likeness[earlier, block] = part, part.T

        list(each(fill, batches(np.ones(size, int), _BLOCK)[::-1], "Comparing the known texts"))
        trim()
        return likeness

    def likeness(self, pieces: Sequence[str], task: str) -> Iterator[tuple[Floats, Floats]]:
        """For batch after batch of pieces: pieces × known pieces, and each piece's likeness to itself."""

        def compare(batch: Sequence[str]) -> tuple[Floats, Floats]:
            vectors, own = self._vectors(batch)
            common, rare = zip(*map(_split, vectors, self._views), strict=True)
            rows = (sparse.hstack(rare, format="csr") @ self._holders).toarray()
            return sum((ours @ known.T for ours, known in zip(common, self._common, strict=True)), rows), own

        return each(compare, _batched(pieces), task)

    def weights(self, mix: Floats) -> list[Floats]:
        """For each view, the weights on its features that come to the same as `likeness @ mix`."""
        bounds = offsets([len(view.weights) - view.dense for view in self._views])

        def weigh(view: int) -> Floats:
            rare = self._holders[bounds[view] : bounds[view + 1]]
            return np.concatenate([self._common[view].T @ mix, rare @ mix])

        return list(each(weigh, range(len(self._views)), "Weighing habits by author"))

    def project(
        self, pieces: Sequence[str], weights: list[Floats], task: str
    ) -> Iterator[tuple[Floats, Floats]]:
        """Like `likeness`, times the mix behind `weights`, and much faster if that has few columns."""

        def weigh(batch: Sequence[str]) -> tuple[Floats, Floats]:
            vectors, own = self._vectors(batch)
            return np.sum([rows @ view for rows, view in zip(vectors, weights, strict=True)], axis=0), own

        return each(weigh, _batched(pieces), task)

    def trace(self, pieces: Sequence[str], mix: Floats) -> list[tuple[NDArray[np.intp], NDArray[np.float64]]]:
        """Share out each piece's `likeness @ mix` among its tokens; return their places and their shares."""
        weights = self.weights(mix)
        scan = Scan(pieces, self.as_typed)
        shares = np.zeros(len(scan.words))
        for at, (view, grams) in enumerate(zip(self._views, views(scan, self.lexicon), strict=True)):
            if not len(view.weights):
                continue
            features = view.columns.take(grams.columns(self.bits))
            starts, orders = np.nonzero(features >= 0)
            features = features[starts, orders]
            piece = np.searchsorted(grams.bounds, starts, side="right") - 1
            _, same, repeats = np.unique(
                piece * len(view.weights) + features, return_inverse=True, return_counts=True
            )
            rows = view.vectors(grams.counts(self.bits)).sorted_indices()
            values = (rows.data / repeats)[same] * weights[at][features]
            lengths = np.take(grams.orders, orders)
            for step in range(grams.orders[-1]):
                covered = np.minimum(starts + step, grams.bounds[piece + 1] - 1)
                shares += np.bincount(grams.tokens[covered], values * (step < lengths) / lengths, len(shares))
        cuts = scan.bounds[1:-1]
        return list(zip(np.split(scan.places, cuts), np.split(shares, cuts), strict=True))

    def _vectors(self, pieces: Sequence[str]) -> tuple[list[sparse.csr_array], Floats]:
        """The pieces in each view, and their squared lengths over all."""
        counted = zip(self._views, self._count(Scan(pieces, self.as_typed)), strict=True)
        vectors = [view.vectors(counts) for view, counts in counted]
        return vectors, np.sum([_row_sums(rows.data**2, rows.indptr) for rows in vectors], axis=0)

    def _count(self, scan: Scan) -> list[sparse.csr_array]:
        return [grams.counts(self.bits) for grams in views(scan, self.lexicon)]


def _learn(counts: sparse.csr_array, groups: NDArray[np.intp], say: float) -> tuple[_View, sparse.csr_array]:
    """Keep the features found in two works or more, and weigh them by how much they behave like style."""
    pieces, size = counts.shape
    work = np.repeat(groups.astype(np.int32), np.diff(counts.indptr))
    last = np.zeros(size, np.int32)
    last[counts.indices] = work
    shared = np.zeros(size, bool)
    shared[counts.indices[last.take(counts.indices) != work]] = True
    kept = np.flatnonzero(shared)
    spread = np.bincount(counts.indices, minlength=size)[kept]
    total = np.bincount(counts.indices, counts.data, size)[kept]
    common = spread > _DENSE * pieces
    order = np.argsort(~common, kind="stable")
    columns = np.full(size, -1, np.int32)
    columns[kept[order]] = np.arange(len(kept))

    # A topic comes in bursts: it is in fewer pieces than a Poisson process of its rate would reach.
    evenness = (spread + 1) / (pieces * -np.expm1(-total / pieces) + 1)
    # What nearly every piece has tells less.
    rarity = np.interp(spread / pieces, [0.1, 0.4, 0.8], [1, 0.75, 0.45])
    weights = (np.interp(evenness, [0.6, 0.9], [0.35, 1]) * rarity)[order]

    rows = _log_unit(counts, columns, len(kept))
    variance = max(1 - float(np.square(rows.sum(axis=0) / pieces).sum()), 0.01)
    view = _View(columns, np.sqrt(weights * say / variance).astype(np.float32), int(common.sum()))
    rows.data *= view.weights.take(rows.indices)
    return view, rows


def _log_unit(counts: sparse.csr_array, columns: NDArray[np.int32], width: int) -> sparse.csr_array:
    features = columns.take(counts.indices)
    at = np.flatnonzero(features >= 0)
    bounds = np.searchsorted(at, counts.indptr).astype(np.int32)
    values = np.log(counts.data.take(at), dtype=np.float32) + np.float32(_PRESENCE)
    values /= np.repeat(np.sqrt(_row_sums(values * values, bounds)), np.diff(bounds))
    return sparse.csr_array((values, features.take(at), bounds), (counts.shape[0], width))


def _row_sums(values: Floats, bounds: NDArray[np.int32]) -> Floats:
    sums = np.zeros(len(bounds) - 1, np.float32)
    filled = np.flatnonzero(np.diff(bounds))
    sums[filled] = np.add.reduceat(values, bounds[filled])
    return sums


def _split(rows: sparse.csr_array, view: _View) -> tuple[Floats, sparse.csr_array]:
    return rows[:, : view.dense].toarray(), rows[:, view.dense :]


def _batched(pieces: Sequence[str]) -> list[Sequence[str]]:
    # A piece takes a row of likenesses however short it is, so it counts for more than its characters.
    return [pieces[group] for group in batches([len(piece) + 1500 for piece in pieces], _BATCH)]
