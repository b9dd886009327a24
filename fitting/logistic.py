"""Named coefficients, by scikit-learn's logistic regression."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

_FEWEST = 400  # A source with fewer rows than this has less than a full say.


def balanced(truth: ArrayLike, sources: ArrayLike, odds: float = 1, strata: ArrayLike = 0) -> pd.Series:
    """Weights that give each source an equal say, and true rows `odds` times the false in every stratum."""
    rows = pd.DataFrame(
        {"truth": np.asarray(truth), "source": np.asarray(sources), "stratum": np.asarray(strata)}
    )
    say = 1 / rows.groupby("source").source.transform("size").clip(_FEWEST)
    shares = say.groupby([rows.stratum, rows.truth]).transform("sum") / say.groupby(rows.stratum).transform(
        "sum"
    )
    return say * np.where(rows.truth, odds, 1) / shares


def coefficients(terms: pd.DataFrame, truth: ArrayLike, weights: ArrayLike) -> dict[str, float]:
    """One for each column of `terms`, with a light penalty on their standardised sizes."""
    scale, say = np.sqrt((terms.astype(float) ** 2).mean()), np.asarray(weights)
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    model.fit((terms / scale).to_numpy(), np.asarray(truth), sample_weight=say / say.mean())
    return {str(name): round(float(value), 3) for name, value in (model.coef_[0] / scale).items()}
