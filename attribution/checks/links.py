"""Things that are linked in pairs, as groups."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components


def linked(first: NDArray[np.intp], second: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """A group for each of `count` things, numbered from 0 in order of their first members.

    >>> linked(np.array([4, 2]), np.array([2, 0]), 5).tolist()
    [0, 1, 0, 2, 0]
    """
    graph = sparse.csr_array((np.ones(len(first), bool), (first, second)), (count, count))
    groups: NDArray[np.intp] = connected_components(graph, directed=False)[1].astype(np.intp)
    return groups
