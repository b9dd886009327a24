"""The best split of the chapters into a given number of clusters, by kernel k-means."""

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats, Matrix
from attribution.features.vectors import units
from attribution.methods.hands.book import UNLABELLED, Labels

_PRIOR_SIZE = 0.5  # Added to a cluster's size, which shrinks its centroid towards the origin.
_SATURATION = 10  # Past about this many chapters, a cluster's topics limit what more chapters can show.
_MOST_SPARE = 10
_MOST_ROUNDS = 20


def kernel_of(style: Matrix) -> Matrix:
    """From chapters × features, chapters × chapters: U-centred cosines.

    A chapter's closest match counts for no more than its second closest, since two chapters on one
    subject would otherwise pass for an author.
    """
    points = units(style)
    kernel = _u_centred(points @ points.T)
    others = np.where(np.eye(len(kernel), dtype=bool), -np.inf, kernel)
    second = np.partition(others, -2, axis=1)[:, -2]
    return _u_centred(np.minimum(kernel, np.maximum.outer(second, second)))


def partition(kernel: Matrix, number: int, fixed: Labels, starts: int, random: np.random.Generator) -> Labels:
    """Split into `number` clusters, in which each chapter keeps its `fixed` label, if it has one.

    K-means would sooner halve a prolific author by topic than set a rare one apart. So a long book is cut
    into spare clusters first, and the least separated are joined.
    """
    most = fixed.max() + 1 + (fixed == UNLABELLED).sum()
    finer = min(max(number, len(kernel) // _SATURATION + 1), number + _MOST_SPARE, most)
    labels = k_means(kernel, finer, fixed, starts, random)
    named = fixed.max() + 1
    for _ in range(finer - number):
        distances = separations(kernel, labels)
        distances[:named, :named] = np.inf
        kept, joined = sorted(divmod(int(distances.argmin()), len(distances)))
        labels[labels == joined] = kept
        labels[labels > joined] -= 1
    return labels


def k_means(kernel: Matrix, number: int, fixed: Labels, starts: int, random: np.random.Generator) -> Labels:
    """The best of several runs of kernel k-means. A row keeps its `fixed` label, if it has one."""
    return _hartigan(kernel, np.array([_start(kernel, number, fixed, random) for _ in range(starts)]), fixed)


def cohesion(kernel: Matrix, labels: Labels) -> float:
    """What `k_means` maximises: Σ over clusters of (the kernel's sum within it) / (its size + ½)."""
    one_hot = one_hot_of(labels)
    return float(((one_hot.T @ kernel @ one_hot).diagonal() / (one_hot.sum(axis=0) + _PRIOR_SIZE)).sum())


def separations(kernel: Matrix, labels: Labels) -> NDArray[np.float64]:
    """Clusters × clusters: ‖centroid₁ − centroid₂‖² / (1/n₁ + 1/n₂ + 2/10), for n₁ and n₂ chapters.

    The distance is unbiased, since the kernel's diagonal plays no part.
    """
    one_hot = one_hot_of(labels)
    sizes = np.bincount(labels)
    means = one_hot.T @ kernel @ one_hot / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
    variances = 1 / sizes + 1 / _SATURATION
    distances: NDArray[np.float64] = np.add.outer(means.diagonal(), means.diagonal()) - 2 * means
    distances /= np.add.outer(variances, variances)
    np.fill_diagonal(distances, np.inf)
    return distances


def align_labels(labels: Labels, reference: Labels, number: int, kept: int = 0) -> Labels:
    """Renumber all but the first `kept` labels to agree most with `reference` (Hungarian method).

    >>> align_labels(np.array([0, 0, 1, 1]), np.array([1, UNLABELLED, 0, 0]), 2)
    array([1, 1, 0, 0])
    """
    from scipy.optimize import linear_sum_assignment

    shared = np.zeros((number, number))
    np.add.at(shared, (labels[reference != UNLABELLED], reference[reference != UNLABELLED]), 1)
    shared[range(kept), range(kept)] = np.iinfo(np.int32).max
    renumbered: Labels = linear_sum_assignment(shared, maximize=True)[1][labels]
    return renumbered


def one_hot_of(labels: Labels) -> Matrix:
    """Chapters × clusters: 1 where the chapter is in the cluster."""
    return np.eye(labels.max() + 1, dtype=np.float32)[labels]


def squared_distances(gram: Floats) -> Floats:
    """Between centroids, from estimates of their products, which need not be symmetric."""
    distances: Floats = np.add.outer(gram.diagonal(), gram.diagonal()) - gram - gram.T
    return distances


def _u_centred(kernel: Matrix) -> Matrix:
    """Székely and Rizzo's U-centring: every row adds up to nought, and the diagonal plays no part."""
    np.fill_diagonal(kernel, 0)
    rows = kernel.sum(axis=1) / (len(kernel) - 2)
    centred: Matrix = kernel - np.add.outer(rows, rows) + rows.sum() / (len(kernel) - 1)
    np.fill_diagonal(centred, 0)
    return centred


def _start(kernel: Matrix, number: int, fixed: Labels, random: np.random.Generator) -> Labels:
    """Gather the chapters round a known chapter of each known author, and round random others."""
    order = random.permutation(len(kernel))
    named = [order[fixed[order] == label][0] for label in range(fixed.max() + 1)]
    seeds = [*named, *order[fixed[order] == UNLABELLED][: number - len(named)]]
    labels = kernel[seeds].argmax(axis=0)
    labels[seeds] = np.arange(number)
    return np.where(fixed == UNLABELLED, labels, fixed)


def _hartigan(kernel: Matrix, labels: Labels, fixed: Labels) -> Labels:
    """Hartigan's k-means from each row of `labels` (starts × chapters) at once; the best result.

    It moves one chapter at a time, judged without itself. Lloyd's algorithm lets a chapter pull on its own
    centre, and with thousands of features that holds it wherever it starts.
    """
    one_hot = (labels[:, None] == np.arange(labels.max() + 1)[:, None]).astype(np.float32)
    kernel_sums = one_hot @ kernel  # Starts × clusters × chapters.
    sizes, within_sums = one_hot.sum(axis=2), (one_hot * kernel_sums).sum(axis=2)
    for _ in range(_MOST_ROUNDS):
        moves = _best_moves(kernel_sums, sizes, within_sums, labels) != labels
        movable = moves.any(axis=0) & (fixed == UNLABELLED)
        if not movable.any():
            break
        for at in np.flatnonzero(movable):
            best = _best_moves(kernel_sums[:, :, at, None], sizes, within_sums, labels[:, at, None])[:, 0]
            moved = np.flatnonzero(best != labels[:, at])
            for label, sign in ((labels[moved, at], -1), (best[moved], 1)):
                sizes[moved, label] += sign
                within_sums[moved, label] += 2 * sign * kernel_sums[moved, label, at]
                kernel_sums[moved, label] += sign * kernel[at]
            labels[:, at] = best
    chosen: Labels = labels[(within_sums / (sizes + _PRIOR_SIZE)).sum(axis=1).argmax()]
    return chosen


def _best_moves(kernel_sums: Matrix, sizes: Matrix, within_sums: Matrix, labels: Labels) -> Labels:
    """Starts × chapters: the cluster in which each adds most to the objective. None is left empty."""
    own = labels[:, None] == np.arange(sizes.shape[1])[:, None]
    others = sizes[:, :, None] - own
    without = within_sums[:, :, None] - 2 * kernel_sums * own
    gains = (without + 2 * kernel_sums) / (others + 1 + _PRIOR_SIZE) - without / (others + _PRIOR_SIZE)
    best: Labels = np.where(others == 0, np.inf, gains + 1e-6 * own).argmax(axis=1)
    return best
