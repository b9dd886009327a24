"""How many hands wrote a continuous text? fitting/hands.py fits the numbers that decide it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.special import expit

from attribution.arrays import Floats
from attribution.fitted import fitted
from attribution.methods.hands.contrast import Contrast, Measures, logit
from attribution.methods.hands.windows import Windows
from attribution.progress import steps

MOST_COUNTED = 5
"""The most hands that are looked for unasked."""


@dataclass(frozen=True, eq=False)
class TextSplits:
    """A text's best splits among any number of hands, each found once.

    Attributes:
        fewest: The hands that the user marked, and two at least.
    """

    windows: Windows
    fewest: int
    seed: int
    _found: dict[int, Floats] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def pair(self) -> Floats | None:
        """Coarse blocks × hands for the fewest hands; `None` if the text will not split."""
        return self._filled(self.fewest)

    @cached_property
    def best(self) -> dict[int, Floats]:
        """The same for each number of hands that can all be given some windows."""
        best = {} if self.pair is None else {self.fewest: self.pair}
        for number in steps(
            range(self.fewest + 1, max(MOST_COUNTED, self.fewest + 1) + 1), "Counting the hands"
        ):
            if (posteriors := self._filled(number)) is None:
                break
            best[number] = posteriors
        return best

    @cached_property
    def several(self) -> float:
        """The probability of more than one hand, from even odds."""
        return 0.0 if self.pair is None else float(expit(self.log_odds(self.pair)))

    @cached_property
    def number(self) -> int:
        """How many hands there are if there are several: the best by a conditional logit."""
        model = fitted("hands")["number_in_text"]
        scores = {number: logit(model, self.measures(split)) for number, split in self.best.items()}
        return max(scores, key=scores.__getitem__, default=self.fewest)

    def split(self, number: int) -> Floats:
        """Coarse blocks × hands for any number of them, though some may be left unused."""
        if number == 1:
            return np.ones((len(self.windows.coarse.blocks), 1))
        if number not in self._found:
            self._found[number] = self.windows.split(number, self.seed)
        return self._found[number]

    def log_odds(self, posteriors: Floats) -> float:
        """That a split's clusters are different hands; −∞ if one of them is too small to measure."""
        model = fitted("hands")["several_in_text"]
        return logit(model, self.measures(posteriors)) if self._is_measurable(posteriors) else -np.inf

    def measures(self, posteriors: Floats) -> Measures:
        """Of one split. Those of the windows are means over the two finest scales."""
        scales = []
        for scale, contrast in enumerate(self._contrasts):
            labels = self.windows.labels(posteriors, scale)
            separation, sizes = contrast.separation(labels, "common"), np.bincount(labels)
            scales.append(
                {
                    "common separation": separation.mean(),
                    "closest separation": separation.min(),
                    "common effect": contrast.effect(labels, "common"),
                    "common heterogeneity": contrast.heterogeneity(labels, "common"),
                    "marks heterogeneity": contrast.heterogeneity(labels, "marks"),
                    "marker length": contrast.marker_length(labels),
                    "balance": np.log(sizes.min() / sizes.mean()),
                }
            )
        return {name: float(np.mean([scale[name] for scale in scales])) for name in scales[0]} | {
            "overdispersion": self._overdispersion(posteriors),
            "recurrence": self._recurrence(posteriors),
            "log hands": float(np.log(posteriors.shape[1])),
        }

    @cached_property
    def _contrasts(self) -> list[Contrast]:
        return [Contrast(profiles) for profiles in self.windows.profiles[:2]]

    def _filled(self, number: int) -> Floats | None:
        return self.split(number) if self._is_measurable(self.split(number)) else None

    def _is_measurable(self, posteriors: Floats) -> bool:
        hands = posteriors.shape[1]
        fine, middle = (np.bincount(self.windows.labels(posteriors, at), minlength=hands) for at in (0, 1))
        return bool(fine.min() >= 2 and middle.min() >= 1)

    def _overdispersion(self, posteriors: Floats) -> float:
        """log(the variance of the blocks' scores within a hand / what Poisson counts would give).

        It is high where the clusters are two modes that one writer keeps mixing, such as talk and narrative.
        """
        chain, windows = self.windows.coarse, self.windows
        memberships, roots = chain.memberships(posteriors), np.sqrt(chain.blocks.sizes)[:, None]
        design, targets = posteriors * roots, chain.scores(memberships) / roots
        residuals = (targets - design @ np.linalg.lstsq(design, targets)[0]) * roots
        centroids = memberships.T @ windows.discriminants / (memberships.sum(axis=0)[:, None] + 1)
        poisson = ((centroids - centroids.mean(axis=0)) ** 2 @ windows.profiles[0].mean_rates).sum()
        return float(np.log(((residuals**2).sum() / chain.blocks.sizes.sum() + 1e-12) / (poisson + 1e-12)))

    def _recurrence(self, posteriors: Floats) -> float:
        """Among windows that lie far apart, how much more alike those of one hand are than those of two."""
        labels, kernel = self.windows.labels(posteriors), self.windows.kernels[0]
        places = np.arange(len(labels))
        far, same = np.abs(places[:, None] - places) > max(3, len(labels) / 10), labels[:, None] == labels
        within, between = (kernel[pairs].sum() / (pairs.sum() + 2) for pairs in (far & same, far & ~same))
        return float(np.arcsinh(20 * (within - between)))
