"""Trees of texts: Ward's, with each branch's support, and the consensus of several."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.features.commonest import cosines
from attribution.progress import steps

RESAMPLES = 100


@dataclass(frozen=True, eq=False)
class Dendrogram:
    """Leaves gathered into branches. Of `n` leaves, node `i` is a leaf, and node `n + i` is branch `i`.

    Attributes:
        leaves: Each leaf's `name` and `author`.
        children: For each branch, its nodes, which all come before it. The last is the root.
        heights: For each branch, Ward's distance.
        support: For each branch, the share of trees in which exactly its leaves form a branch.
        order: The leaves from top to bottom, so that no branches cross.
    """

    leaves: pd.DataFrame
    children: list[list[int]]
    heights: NDArray[np.float64]
    support: NDArray[np.float64]
    order: NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Tree(Dendrogram):
    """Leaves joined two by two.

    Attributes:
        joins: SciPy's linkage matrix.
        distances: Leaves × leaves in their `order`: cosine Delta, from 0 (alike) to 2.
    """

    joins: NDArray[np.float64]
    distances: pd.DataFrame


def tree_of(leaves: pd.DataFrame, scores: NDArray[np.float32]) -> Tree:
    """Join the leaves by their rows of `scores`; the support is Felsenstein's bootstrap over the columns."""
    random = np.random.default_rng(0)
    joins, words = linkage(scores), scores.shape[1]
    branches = _branches(joins)
    found = np.zeros(len(joins))
    for _ in steps(range(RESAMPLES), "Testing the branches"):
        again = set(_branches(linkage(scores[:, random.integers(words, size=words)])))
        found += [branch in again for branch in branches]
    children = joins[:, :2].astype(int).tolist()
    order = _order(children, len(leaves))
    names = leaves["name"].to_numpy()[order]
    table = pd.DataFrame(distances(scores[order]), names, names)
    return Tree(leaves.reset_index(drop=True), children, joins[:, 2], found / RESAMPLES, order, joins, table)


def majority_rule(leaves: pd.DataFrame, trees: Sequence[NDArray[np.float64]]) -> Dendrogram:
    """The branches that over half of the linkage matrices have, each at its mean height among those."""
    found = defaultdict(list)
    for joins in trees:
        for branch, height in zip(_branches(joins), joins[:, 2].tolist(), strict=True):
            found[branch].append(height)
    # Two branches that each have a majority share a tree, so they are nested or apart.
    kept = sorted((b for b in found if 2 * len(found[b]) > len(trees)), key=lambda b: (b.bit_count(), b))
    loose = {leaf: 1 << leaf for leaf in range(len(leaves))}
    children, heights = [], [0.0] * len(leaves)
    for node, branch in enumerate(kept, len(leaves)):
        children.append([child for child, members in loose.items() if members & branch])
        heights.append(max(float(np.mean(found[branch])), *(heights[child] for child in children[-1])))
        loose = {child: members for child, members in loose.items() if not members & branch} | {node: branch}
    support = np.array([len(found[branch]) / len(trees) for branch in kept])
    order = _order(children, len(leaves))
    return Dendrogram(
        leaves.reset_index(drop=True), children, np.array(heights[len(leaves) :]), support, order
    )


def distances(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Cosine Delta between every two rows."""
    apart: NDArray[np.float32] = np.maximum(1 - cosines(scores, scores), 0, dtype=np.float32)
    np.fill_diagonal(apart, 0)
    return apart


def linkage(scores: NDArray[np.float32]) -> NDArray[np.float64]:
    from scipy.cluster.hierarchy import ward

    # Ward's method needs straight-line distances, and between unit vectors these are they.
    joins: NDArray[np.float64] = ward(np.sqrt(2 * distances(scores)[np.triu_indices(len(scores), 1)]))
    return joins


def _branches(joins: NDArray[np.float64]) -> list[int]:
    """The leaves under each join, as the bits of a number."""
    members = [1 << leaf for leaf in range(len(joins) + 1)]
    for first, second in joins[:, :2].astype(int).tolist():
        members.append(members[first] | members[second])
    return members[len(joins) + 1 :]


def _order(children: list[list[int]], leaves: int) -> NDArray[np.intp]:
    under = [[leaf] for leaf in range(leaves)]
    for nodes in children:
        under.append([leaf for node in nodes for leaf in under[node]])
    return np.array(under[-1])
