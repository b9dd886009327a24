"""Authors' scores on one footing, so that none wins by having more text, or a narrower range of it."""

from dataclasses import dataclass

import numpy as np

from attribution.arrays import Floats, Places


@dataclass(frozen=True)
class Balance:
    """A linear correction of raw scores, learned from held-out ones.

    Attributes:
        offsets: Each author's mean score on the other authors' texts, with each of those counting once.
        scales: Lower for an author whose scores on other authors' texts swing widely.
        gains: Lower for an author who wins their own texts easily, and so should be expected to.
    """

    offsets: Floats
    scales: Floats
    gains: Floats

    @classmethod
    def learn(cls, held_out: Floats, labels: Places) -> "Balance":
        authors = held_out.shape[1]
        own = np.eye(authors, dtype=bool)[labels]
        sizes, others = own.sum(axis=0), (~own).sum(axis=0)
        weights = ~own / sizes[labels, None]
        offsets = (held_out * weights).sum(axis=0) / np.maximum(weights.sum(axis=0), 1e-9)
        ones = np.ones(authors)
        if authors == 2:  # One author's score is then the mirror of the other's.
            return cls(offsets, ones, ones)
        # Both are noisy, so they are levelled only in part.
        variances = ((held_out - offsets) ** 2 * ~own).sum(axis=0) / np.maximum(others, 1)
        scales = (1 + others / (others + 10) * (variances / (variances.mean() + 1e-12) - 1)) ** -0.25
        leads = np.bincount(labels, cls(offsets, scales, ones)(held_out)[own], authors) / np.maximum(sizes, 1)
        usual = leads[sizes > 0].mean()
        gains = np.clip(np.where(sizes > 0, leads / usual, 1), 0.3, 3) ** -0.2 if usual > 0.02 else ones
        return cls(offsets, scales, gains)

    def __call__(self, raw: Floats) -> Floats:
        scores = (raw - self.offsets) * self.scales
        balanced: Floats = (scores - scores.mean(axis=1, keepdims=True)) * self.gains
        return balanced

    def margin(self, first: int, second: int) -> tuple[Floats, float]:
        """The weights on raw scores, and the constant, that give the first author's lead over the second."""
        contrast = np.zeros(len(self.gains))
        contrast[[first, second]] = self.gains[first], -self.gains[second]
        weights = (contrast - contrast.mean()) * self.scales
        return weights, float(-self.offsets @ weights)
