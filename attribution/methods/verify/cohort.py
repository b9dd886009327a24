"""How far a text's similarity to one candidate stands out from its similarity to other people."""

import numpy as np

from attribution.arrays import Floats


class Cohort:
    """Score normalisation against reference works, as in speaker recognition.

    A score is the text-candidate cosine, less its ridge regression on the cosines of both with the reference
    works, in residual standard deviations. So whatever those works explain, such as genre and period, is
    taken out. The residuals are those left when each reference work takes the place of either side.

    Args:
        gram: Reference works × reference works: cosines.
    """

    def __init__(self, gram: Floats) -> None:
        size = len(gram)
        row_means = (gram.sum(axis=1) - gram.diagonal()) / (size - 1)
        self._mean = row_means.mean()
        self._offsets = row_means - self._mean
        centred = gram - row_means[:, None] - self._offsets
        self._precision = np.linalg.inv(centred + (centred.diagonal().mean() + 1e-9) * np.eye(size))

    def score(self, cosine: float, text: Floats, candidate: Floats) -> float:
        """From the `cosine` between the two, and that of each with every reference work."""
        ours, theirs = self._centred(text), self._centred(candidate)
        residual = cosine - text.mean() - candidate.mean() + self._mean - ours @ self._precision @ theirs
        return float(
            residual / (np.sqrt(self._residuals(ours).std() * self._residuals(theirs).std()) + 1e-12)
        )

    def _centred(self, cosines: Floats) -> Floats:
        centred: Floats = cosines - cosines.mean() - self._offsets
        return centred

    def _residuals(self, centred: Floats) -> Floats:
        """What is left of each reference work's cosine when the others predict it."""
        residuals: Floats = self._precision @ centred / self._precision.diagonal()
        return residuals
