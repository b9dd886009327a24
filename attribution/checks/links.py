"""Things that are linked in pairs, as groups."""

import numpy as np
from numpy.typing import NDArray


def linked(first: NDArray[np.intp], second: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """A group for each of `count` things, numbered from 0 in order of their first members.

    SciPy's `connected_components` gives the same, but would load its linear algebra for every command.

    >>> linked(np.array([4, 2]), np.array([2, 0]), 5).tolist()
    [0, 1, 0, 2, 0]
    """
    roots = np.arange(count)
    while (roots[first] != roots[second]).any():
        ends = np.sort([roots[first], roots[second]], axis=0)
        np.minimum.at(roots, ends[1], ends[0])
        while (roots != roots[roots]).any():
            roots = roots[roots]
    return np.unique(roots, return_inverse=True)[1]
