"""Author, or genre? Whether texts sort by a column of metadata better than by their authors.

It is PERMANOVA (Anderson 2001) on cosine Delta, which is half the squared distance between unit vectors.
"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from attribution.checks.titles import titles
from attribution.errors import InputError
from attribution.features.pieces import spaced
from attribution.methods.style_map.layout import StyleMap
from attribution.methods.style_map.marks import AUTHOR, groupings
from attribution.progress import steps
from attribution.wording import listed

SHUFFLES = 999
_MOST_WORKS = 1_000
_CLEAR = 0.95  # The share of resamples of the features in which one grouping must lead.
_SIGNIFICANT = 0.05

Codes = NDArray[np.intp]
Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Sorting:
    """Two ways to group the same works.

    Attributes:
        table: A row for the authors and one for the `column`: the `grouping`; its number of `groups`; the
            share of variation `explained` (adjusted R²); and the `p_value` of its effect within the other's
            groups, missing if it never varies there.
        ahead: The share of resamples of the features in which the column explains more than the authors.
    """

    table: pd.DataFrame = field(repr=False)
    column: str
    works: int
    ahead: float

    @property
    def summary(self) -> str:
        (authors, other), name = self.table.itertuples(), f"“{self.column}”"
        if np.isnan(authors.p_value):
            return (
                f"Can't tell author from {name}: no two authors share a value of it, so what looks like "
                f"a difference of author may be one of {name}. Add texts by different authors that share one."
            )
        if self.ahead >= _CLEAR and other.explained > 0 and not other.p_value > _SIGNIFICANT:
            lead = f"The texts sort better by {name} than by author"
        elif self.ahead <= 1 - _CLEAR and authors.p_value <= _SIGNIFICANT:
            lead = f"The texts sort better by author than by {name}"
        else:
            lead = f"Neither author nor {name} clearly sorts the texts better"
        shares = [f"{max(share, 0):.1%}" for share in self.table.explained]
        still = "still differ" if authors.p_value <= _SIGNIFICANT else "cannot be shown to differ"
        return (
            f"{lead}: author explains {shares[0]} of the variation, and {name} {shares[1]}. "
            f"Among texts with the same {name}, the authors {still}."
        )


def sorting(result: StyleMap, column: str) -> Sorting:
    """Compare the authors with a column of metadata, on the texts that have both."""
    ways = groupings(result)
    if column == AUTHOR or column not in ways:
        others = ways.columns.drop(AUTHOR).tolist()
        cure = f"Choose among {listed(others)}." if others else "Add a metadata file beside the folders."
        raise InputError(f"No column called “{column}” puts these texts into a few groups. {cure}")
    # The pieces of a work are alike for that reason alone, so each work counts once.
    keys = [ways[AUTHOR], ways[column], np.array(result.texts.derive(titles), object)[result.rows]]
    works = pd.DataFrame(result.points).groupby(keys).mean()
    works = works.iloc[spaced(len(works), _MOST_WORKS)]
    authors, values = (pd.factorize(works.index.get_level_values(level))[0] for level in (0, 1))
    if not len(works) or not all(1 <= codes.max() < len(works) - 1 for codes in (authors, values)):
        raise InputError(
            f"This test needs two authors and two values of “{column}”, and more works than either. "
            "Add texts that have both."
        )
    points = works.to_numpy(np.float64) - works.to_numpy(np.float64).mean(axis=0)
    total, random = (points**2).sum(axis=0), np.random.default_rng(0)
    # For each feature, the variance within the groups, scaled so that R²adj = 1 − Σ within / Σ total.
    within = [
        (total - _between(points, codes)) * (len(points) - 1) / (len(points) - codes.max() - 1)
        for codes in (authors, values)
    ]
    drawn = random.integers(len(total), size=(SHUFFLES, len(total)))
    gaps = (within[0] - within[1])[drawn].sum(axis=1).round(9)
    table = {
        "grouping": [AUTHOR, column],
        "groups": [authors.max() + 1, values.max() + 1],
        "explained": [1 - each.sum() / total.sum() for each in within],
        "p_value": [_p_value(points, authors, values, random), _p_value(points, values, authors, random)],
    }
    return Sorting(pd.DataFrame(table), column, len(works), float((np.sign(gaps).mean() + 1) / 2))


def _sums(points: Points, codes: Codes) -> Points:
    sums: Points = sparse.csc_array((np.ones(len(codes)), codes, np.arange(len(codes) + 1))) @ points
    return sums


def _between(points: Points, codes: Codes) -> Points:
    """For each feature of centred points, the sum of squares between the groups."""
    squares: Points = (1 / np.bincount(codes)) @ _sums(points, codes) ** 2
    return squares


def _p_value(points: Points, codes: Codes, strata: Codes, random: np.random.Generator) -> float:
    """How often the groups differ as much when their labels are shuffled within each stratum."""
    if len(np.unique([codes, strata], axis=1).T) == strata.max() + 1:
        return np.nan
    residuals = points - (_sums(points, strata) / np.bincount(strata)[:, None])[strata]
    observed, by_stratum, as_great = _between(residuals, codes).sum(), np.argsort(strata), 0
    shuffled = np.empty_like(codes)
    for _ in steps(range(SHUFFLES), "Shuffling the labels"):
        shuffled[by_stratum] = codes[np.lexsort((random.random(len(codes)), strata))]
        as_great += int(_between(residuals, shuffled).sum() >= observed - 1e-9)
    return (1 + as_great) / (1 + SHUFFLES)
