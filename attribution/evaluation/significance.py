"""Could so many right answers be luck?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from attribution.errors import InputError


@dataclass(frozen=True)
class Significance:
    """A count of right answers against chance.

    Attributes:
        chi_square: Pearson's statistic over the right and the wrong answers.
        p_value: The exact binomial chance of this many right answers or more.
    """

    correct: int
    trials: int
    authors: int
    chance: float
    chi_square: float
    p_value: float

    @property
    def degrees(self) -> int:
        """The degrees of freedom that the bigram paper uses; a table of right and wrong has only 1."""
        return self.authors - 1

    @property
    def paper_p_value(self) -> float:
        return float(special.chdtrc(self.degrees, self.chi_square))

    def by_chance(self, correct: NDArray[np.integer]) -> NDArray[np.float64]:
        """The chance that guessing gets exactly so many right."""
        wrong = self.trials - correct
        ways = -special.betaln(correct + 1, wrong + 1) - np.log(self.trials + 1)
        chances: NDArray[np.float64] = np.exp(
            ways + correct * np.log(self.chance) + wrong * np.log1p(-self.chance)
        )
        return chances

    def density(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The chi-square distribution with the paper's degrees of freedom."""
        half = self.degrees / 2
        logs = special.xlogy(half - 1, values / 2) - values / 2 - special.gammaln(half)
        density: NDArray[np.float64] = np.exp(logs) / 2
        return density


def significance(correct: int, trials: int, authors: int, *, chance: float | None = None) -> Significance:
    """Test `correct` right answers in `trials` among so many authors.

    Chance is 1 / `authors` unless given. With unequal authors, give the largest one's share of the trials,
    which always naming that author would score.

    >>> test = significance(46, 50, 5)
    >>> round(test.chi_square), f"{test.p_value:.1e}"
    (162, '6.8e-28')
    """
    if authors < 2 or trials < 1 or not 0 <= correct <= trials:
        raise InputError(
            "Give two or more authors, one or more trials, and no more right answers than trials."
        )
    chance = 1 / authors if chance is None else chance
    if not 0 < chance < 1:
        raise InputError("Chance must lie between 0 and 1.")
    expected = trials * chance
    chi_square = (correct - expected) ** 2 / expected + (correct - expected) ** 2 / (trials - expected)
    exact = float(special.bdtrc(correct - 1, trials, chance))
    return Significance(correct, trials, authors, chance, chi_square, exact)
