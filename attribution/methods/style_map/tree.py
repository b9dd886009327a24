"""Ward's tree of texts, with each branch's support under resampling of the words."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.features.commonest import cosines
from attribution.progress import steps

RESAMPLES = 100


@dataclass(frozen=True, eq=False)
class Tree:
    """Leaves joined two by two.

    Attributes:
        leaves: Each leaf's `name` and `author`.
        joins: SciPy's linkage matrix.
        support: For each join, the share of resamples in which exactly its leaves form a branch.
        order: The leaves from top to bottom, so that no branches cross.
        distances: Leaves × leaves in that order: cosine Delta, from 0 (alike) to 2.
    """

    leaves: pd.DataFrame
    joins: NDArray[np.float64]
    support: NDArray[np.float64]
    order: NDArray[np.intp]
    distances: pd.DataFrame


def tree_of(leaves: pd.DataFrame, scores: NDArray[np.float32]) -> Tree:
    """Join the leaves by their rows of `scores`; the support is Felsenstein's bootstrap over the columns."""
    from scipy.cluster.hierarchy import leaves_list

    random = np.random.default_rng(0)
    joins, words = _joins(scores), scores.shape[1]
    branches = _branches(joins)
    found = np.zeros(len(joins))
    for _ in steps(range(RESAMPLES), "Testing the branches"):
        again = set(_branches(_joins(scores[:, random.integers(words, size=words)])))
        found += [branch in again for branch in branches]
    order = leaves_list(joins).astype(np.intp)
    names = leaves["name"].to_numpy()[order]
    distances = pd.DataFrame(_distances(scores[order]), names, names)
    return Tree(leaves.reset_index(drop=True), joins, found / RESAMPLES, order, distances)


def _distances(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    distances: NDArray[np.float32] = np.maximum(1 - cosines(scores, scores), 0, dtype=np.float32)
    np.fill_diagonal(distances, 0)
    return distances


def _joins(scores: NDArray[np.float32]) -> NDArray[np.float64]:
    from scipy.cluster.hierarchy import ward

    # Ward's method needs straight-line distances, and between unit vectors these are they.
    joins: NDArray[np.float64] = ward(np.sqrt(2 * _distances(scores)[np.triu_indices(len(scores), 1)]))
    return joins


def _branches(joins: NDArray[np.float64]) -> list[int]:
    """The leaves under each join, as the bits of a number."""
    members = [1 << leaf for leaf in range(len(joins) + 1)]
    for first, second in joins[:, :2].astype(int).tolist():
        members.append(members[first] | members[second])
    return members[len(joins) + 1 :]
