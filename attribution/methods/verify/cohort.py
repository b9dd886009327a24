"""How far a text's likeness to one candidate stands out from its likeness to other people."""

import numpy as np

from attribution.methods.scorers.base import Floats


class Cohort:
    """Reference works as the yardstick for a likeness, as in the score normalisation of speaker recognition.

    Whatever the reference works explain of a likeness, such as genre and period, is regressed out. What is
    left is measured against what is left when each reference work takes the place of either side.

    Args:
        likeness: Reference works × reference works.
    """

    def __init__(self, likeness: Floats) -> None:
        size = len(likeness)
        usual = (likeness.sum(axis=1) - likeness.diagonal()) / (size - 1)
        self._mean = usual.mean()
        self._offsets = usual - self._mean
        centred = likeness - usual[:, None] - self._offsets
        self._inverse = np.linalg.inv(centred + (centred.diagonal().mean() + 1e-9) * np.eye(size))

    def score(self, together: float, text: Floats, candidate: Floats) -> float:
        """In deviations, from the likeness of the two `together` and of each to every reference work."""
        ours, theirs = self._centre(text), self._centre(candidate)
        lead = together - text.mean() - candidate.mean() + self._mean - ours @ self._inverse @ theirs
        return float(lead / (np.sqrt(self._left(ours).std() * self._left(theirs).std()) + 1e-12))

    def scores(self, candidate: Floats) -> Floats:
        """How far each reference work's own likeness to the candidate stands out."""
        left = self._left(self._centre(candidate))
        scores: Floats = left / (left.std() + 1e-12)
        return scores

    def _centre(self, likeness: Floats) -> Floats:
        centred: Floats = likeness - likeness.mean() - self._offsets
        return centred

    def _left(self, centred: Floats) -> Floats:
        left: Floats = self._inverse @ centred / self._inverse.diagonal()
        return left
