"""How a split into clusters looks, in the measures that tell two hands from one person's variety.

Subjects, plot lines and narrators split a text as cleanly as hands do, but differently: through long and
rare words, and along the directions in which the text also varies from one paragraph to the next.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Matrix
from attribution.methods.hands.book import Labels
from attribution.methods.hands.partition import kernel_of, one_hot_of, separations
from attribution.methods.hands.profiles import Profiles

Measures = dict[str, float]

_LONGEST_TOKEN = 8  # Characters; longer ones count as this long.
_USUAL_EFFECT = 0.04  # A squared relative difference of rates; it caps the weight of the commonest features.
_GREATEST_SQUARE = 9.0  # So that a few features, such as a narrator's “I”, cannot decide.


@dataclass(frozen=True, eq=False)
class Contrast:
    """Measures of any split of some chapters, or windows. Each is a mean over the pairs of clusters."""

    profiles: Profiles

    @cached_property
    def views(self) -> dict[str, NDArray[np.intp]]:
        """Sets of features by their rank, which means much the same in any language.

        The common features stand in for a set that the text lacks, as one without punctuation does.
        """
        features = self.profiles.features
        single = np.array([len(feature) == 1 for feature in features])
        word = np.array([feature[0][0].isalnum() for feature in features])
        words, marks = np.flatnonzero(single & word), np.flatnonzero(single & ~word)
        views = {
            "common": np.r_[words[:100], marks],
            "middling": words[100:300],
            "marks": marks,
            "pairs": np.flatnonzero(~single)[:200],
            "punctuated": np.flatnonzero(
                [not all(token[0].isalnum() for token in each) for each in features]
            ),
        }
        return {name: view if len(view) else views["common"] for name, view in views.items()}

    @cached_property
    def _kernels(self) -> dict[str, Matrix]:
        return {
            view: kernel_of(self.profiles.style[:, self.views[view]]) for view in ("common", "punctuated")
        }

    @cached_property
    def _token_lengths(self) -> NDArray[np.intp]:
        return np.minimum([max(map(len, feature)) for feature in self.profiles.features], _LONGEST_TOKEN)

    def separation(self, labels: Labels, view: str) -> NDArray[np.float64]:
        """For each pair of clusters, arsinh(4 × their separation on one view)."""
        gaps = separations(self._kernels[view], labels)
        return np.arcsinh(4 * gaps[np.triu_indices(len(gaps), 1)])

    def marker_length(self, labels: Labels) -> float:
        """log(the length of the tokens that separate the clusters / that of all tokens).

        A feature's weight is the fourth power of its difference between centroids.
        """
        one_hot = one_hot_of(labels)
        centroids = one_hot.T @ self.profiles.style / one_hot.sum(axis=0)[:, None]
        weights = centroids.var(axis=0) ** 2 + 1e-20
        usual = np.average(self._token_lengths, weights=self.profiles.weights**2)
        return float(np.log(np.average(self._token_lengths, weights=weights) / usual))

    def effect(self, labels: Labels, view: str) -> float:
        """The log of the mean squared relative difference of rates between clusters, less sampling noise."""
        differences, variances, _ = self._differences(labels, view)
        weights = 1 / (variances + _USUAL_EFFECT)
        excess = (np.minimum(differences**2 * weights, _GREATEST_SQUARE) - variances * weights).sum()
        return float(np.log(max(excess / (weights.sum() + 1), 0) + 0.005))

    def significance(self, labels: Labels, view: str) -> float:
        """The mean of log(1 + t²), where t is a difference of rates over its standard error."""
        differences, variances, dispersion = self._differences(labels, view)
        squares = differences**2 / variances / np.maximum(dispersion, 0.7)
        return float(np.log1p(squares).sum() / (squares.size + 1))

    def heterogeneity(self, labels: Labels, view: str) -> float:
        """The mean log index of dispersion between the chapters of one cluster."""
        dispersion = self._differences(labels, view)[2]
        return float(np.log(dispersion).sum() / (len(dispersion) + 1))

    def _differences(self, labels: Labels, view: str) -> tuple[NDArray[np.float64], ...]:
        """Pairs of clusters × features: 2 (√p₁ − √p₂) / √p for rates p, and its Poisson variance.

        And for each feature, its index of dispersion within the clusters, shrunk towards 1.
        """
        lengths, columns = self.profiles.lengths, self.views[view]
        rates, overall = self.profiles.rates[:, columns], self.profiles.mean_rates[columns]
        tokens = np.eye(labels.max() + 1)[labels] * lengths[:, None]  # Chapters × clusters.
        totals = tokens.sum(axis=0)[:, None]
        means = tokens.T @ rates / totals
        dispersion = (lengths @ (rates - means[labels]) ** 2 / overall + 2) / (len(labels) - len(totals) + 2)
        roots = 2 * np.sqrt((means + 3 / 8 / totals) / overall)  # Anscombe's transform.
        first, second = np.triu_indices(len(totals), 1)
        return roots[first] - roots[second], (1 / totals[first] + 1 / totals[second]) / overall, dispersion


def logit(model: Mapping[str, Any], measures: Measures) -> float:
    """A fitted linear model's value. No measure counts beyond the range that the model was fitted on.

    >>> logit({"intercept": 1, "terms": {"x": {"coef": 2, "low": 0, "high": 3}}}, {"x": 9})
    7.0
    """
    terms = model["terms"].items()
    return float(
        model["intercept"] + sum(t["coef"] * np.clip(measures[x], t["low"], t["high"]) for x, t in terms)
    )
