"""Which texts stand for each leaf of a tree, when there are too many to give each its own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.features.pieces import spaced

MOST_LEAVES = 500
_FEWEST_AUTHORS = 3


@dataclass(frozen=True, eq=False)
class Leaves:
    """Each leaf's `name` and `author`, in `table`; and for each text, its leaf or -1, in `places`."""

    table: pd.DataFrame
    places: NDArray[np.intp]
    notes: tuple[str, ...] = ()

    def pooled(self, points: NDArray[np.float32]) -> NDArray[np.float32]:
        """Leaves × features, from texts × features."""
        means = pd.DataFrame(points).groupby(self.places).mean().drop(-1, errors="ignore")
        pooled: NDArray[np.float32] = means.to_numpy()
        return pooled


def leaves_of(texts: pd.DataFrame) -> Leaves:
    """For texts with a `file` and an `author`."""
    table = texts[["file", "author"]].rename(columns={"file": "name"})
    if len(table) <= MOST_LEAVES:
        return Leaves(table, np.arange(len(table)))
    remark = f"With more than {MOST_LEAVES} texts, the tree and the heat map show"
    places, authors = pd.factorize(table["author"], sort=True)
    if not _FEWEST_AUTHORS <= len(authors) <= MOST_LEAVES:
        shown, places = spaced(len(table), MOST_LEAVES), np.full(len(table), -1)
        places[shown] = np.arange(len(shown))
        return Leaves(table.loc[shown], places, (f"{remark} {MOST_LEAVES} evenly spaced ones.",))
    # A few unsigned texts are what the user came to see; a crowd of them would bury the authors.
    unsigned = np.flatnonzero(places < 0)
    fit = len(authors) + len(unsigned) <= MOST_LEAVES
    shown = unsigned if fit else unsigned[:0]
    places[shown] = len(authors) + np.arange(len(shown))
    table = pd.concat([pd.DataFrame({"name": authors, "author": authors}), table.loc[shown]])
    remark += " each author's texts together" + ("." if fit else ", and no texts of unknown authorship.")
    return Leaves(table, places, (remark,))
