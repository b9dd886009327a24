"""The best split of the chapters into a given number of groups."""

import numpy as np
from numpy.typing import NDArray

from attribution.features.vectors import units
from attribution.methods.hands.book import FREE, Groups
from attribution.methods.hands.profiles import Matrix

_PRIOR = 0.5  # Chapters' worth of doubt about a group's centre.
_ENOUGH = 10  # Past about this many chapters, a group's topics limit what more chapters can show.
_MOST_SPARE = 10
_MOST_ROUNDS = 20


def likeness(style: Matrix) -> Matrix:
    """Chapters × chapters: how much more alike two are than each is to chapters in general.

    A chapter's closest match counts for no more than its second closest, since two chapters on one
    subject would otherwise pass for an author.
    """
    points = units(style)
    alike = _centred(points @ points.T)
    others = np.where(np.eye(len(alike), dtype=bool), -np.inf, alike)
    second = np.partition(others, -2, axis=1)[:, -2]
    return _centred(np.minimum(alike, np.maximum.outer(second, second)))


def partition(alike: Matrix, number: int, known: Groups, starts: int, random: np.random.Generator) -> Groups:
    """Split into `number` groups, keeping each known chapter in its own.

    K-means would sooner halve a prolific author by topic than set a rare one apart. So a long book is cut
    into spare groups first, and the least separated are joined.
    """
    most = known.max() + 1 + (known == FREE).sum()
    finer = min(max(number, len(alike) // _ENOUGH + 1), number + _MOST_SPARE, most)
    groups = _k_means(alike, np.array([_start(alike, finer, known, random) for _ in range(starts)]), known)
    named = known.max() + 1
    for _ in range(finer - number):
        gaps = separations(alike, groups)
        gaps[:named, :named] = np.inf
        kept, joined = sorted(divmod(int(gaps.argmin()), len(gaps)))
        groups[groups == joined] = kept
        groups[groups > joined] -= 1
    return groups


def separations(alike: Matrix, groups: Groups) -> NDArray[np.float64]:
    """Groups × groups: the squared distance between their centres, over the doubt about those centres."""
    members = np.eye(groups.max() + 1, dtype=np.float32)[groups]
    sizes = np.bincount(groups)
    means = members.T @ alike @ members / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
    doubts = 1 / sizes + 1 / _ENOUGH
    gaps: NDArray[np.float64] = np.add.outer(means.diagonal(), means.diagonal()) - 2 * means
    gaps /= np.add.outer(doubts, doubts)
    np.fill_diagonal(gaps, np.inf)
    return gaps


def matched(groups: Groups, model: Groups, number: int, kept: int = 0) -> Groups:
    """Renumber all but the first `kept` groups to agree with `model`, which may have `FREE` chapters.

    >>> matched(np.array([0, 0, 1, 1]), np.array([1, FREE, 0, 0]), 2)
    array([1, 1, 0, 0])
    """
    from scipy.optimize import linear_sum_assignment

    shared = np.zeros((number, number))
    np.add.at(shared, (groups[model != FREE], model[model != FREE]), 1)
    shared[range(kept), range(kept)] = np.iinfo(np.int32).max
    renumbered: Groups = linear_sum_assignment(shared, maximize=True)[1][groups]
    return renumbered


def _centred(alike: Matrix) -> Matrix:
    """Székely and Rizzo's U-centring: every row adds up to nought, and the diagonal plays no part."""
    np.fill_diagonal(alike, 0)
    rows = alike.sum(axis=1) / (len(alike) - 2)
    centred: Matrix = alike - np.add.outer(rows, rows) + rows.sum() / (len(alike) - 1)
    np.fill_diagonal(centred, 0)
    return centred


def _start(alike: Matrix, number: int, known: Groups, random: np.random.Generator) -> Groups:
    """Gather the chapters round a known chapter of each known author, and round random others."""
    order = random.permutation(len(alike))
    named = [order[known[order] == group][0] for group in range(known.max() + 1)]
    seeds = [*named, *order[known[order] == FREE][: number - len(named)]]
    groups = alike[seeds].argmax(axis=0)
    groups[seeds] = np.arange(number)
    return np.where(known == FREE, groups, known)


def _k_means(alike: Matrix, groups: Groups, known: Groups) -> Groups:
    """Hartigan's k-means from each row of `groups` at once, and the best of the results.

    It moves one chapter at a time, judged without itself. Lloyd's algorithm lets a chapter pull on its own
    centre, and with thousands of features that holds it wherever it starts.
    """
    members = (groups[:, None] == np.arange(groups.max() + 1)[:, None]).astype(np.float32)
    pulls = members @ alike  # Starts × groups × chapters.
    sizes, totals = members.sum(axis=2), (members * pulls).sum(axis=2)
    for _ in range(_MOST_ROUNDS):
        restless = (_best_moves(pulls, sizes, totals, groups) != groups).any(axis=0) & (known == FREE)
        if not restless.any():
            break
        for at in np.flatnonzero(restless):
            best = _best_moves(pulls[:, :, at, None], sizes, totals, groups[:, at, None])[:, 0]
            moved = np.flatnonzero(best != groups[:, at])
            for group, sign in ((groups[moved, at], -1), (best[moved], 1)):
                sizes[moved, group] += sign
                totals[moved, group] += 2 * sign * pulls[moved, group, at]
                pulls[moved, group] += sign * alike[at]
            groups[:, at] = best
    chosen: Groups = groups[(totals / (sizes + _PRIOR)).sum(axis=1).argmax()]
    return chosen


def _best_moves(pulls: Matrix, sizes: Matrix, totals: Matrix, groups: Groups) -> Groups:
    """The group in which each chapter adds most to the groups' cohesion. No group is left empty."""
    own = groups[:, None] == np.arange(sizes.shape[1])[:, None]
    others = sizes[:, :, None] - own
    without = totals[:, :, None] - 2 * pulls * own
    gains = (without + 2 * pulls) / (others + 1 + _PRIOR) - without / (others + _PRIOR)
    best: Groups = np.where(others == 0, np.inf, gains + 1e-6 * own).argmax(axis=1)
    return best
