"""The consensus tree (after Eder 2017): the branches that survive a change of settings."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from attribution.features.frequent.settings import Features, under_variations
from attribution.methods.style_map.layout import StyleMap, chosen, placed
from attribution.methods.style_map.tree import Dendrogram, linkage, majority_rule
from attribution.wording import counted


@dataclass(frozen=True, eq=False)
class Consensus:
    """The majority-rule `tree` of one Ward's tree for each of the `settings`."""

    tree: Dendrogram = field(repr=False)
    settings: tuple[Features, ...]

    @property
    def summary(self) -> str:
        support = self.tree.support[:-1]  # The root holds every leaf in every tree.
        return (
            f"The tree was built under {counted(len(self.settings), 'setting')}. Such a tree has "
            f"{counted(len(self.tree.leaves) - 2, 'group')} of texts; {len(support):,} formed under more "
            f"than half of the settings, and {(support == 1).sum():,} under all."
        )


def consensus(result: StyleMap) -> Consensus:
    """Vary the number and kind of a map's features, and the culling; its other settings stay."""
    met = set[tuple[str, bytes]]()

    def grown(features: Features) -> Iterator[tuple[Features, NDArray[np.float64]]]:
        ngrams, columns = chosen(result.texts, result.rows, features)
        # Short texts run out of features, and the same tree must not vote twice.
        if len(columns) > 1 and (key := (features.noun, columns.tobytes())) not in met:
            met.add(key)
            yield features, linkage(result.leaves.pooled(placed(ngrams, result.rows, columns)))

    trees = dict(under_variations(result.features, grown))
    return Consensus(majority_rule(result.leaves.table, list(trees.values())), tuple(trees))
