"""What tells the hands apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from attribution.methods.hands.book import Labels
from attribution.methods.hands.profiles import Profiles

_EACH = 10


def markers(profiles: Profiles, labels: Labels, names: Sequence[str]) -> pd.DataFrame:
    """For each hand with two or more chapters, the features that weigh most in setting it apart.

    The columns are `group`, `marker`, and its uses per 1,000 tokens in its chapters (`rate`) and in the rest
    of the book (`elsewhere`).
    """
    rows = []
    for label in np.flatnonzero(np.bincount(labels) > 1).tolist() if len(names) > 1 else ():
        sides = (labels == label, labels != label)
        lengths = np.array(sides) * profiles.lengths
        shares = 1000 * lengths / lengths.sum(axis=1, keepdims=True)
        rate, elsewhere = shares.astype(np.float32) @ profiles.rates
        lead = profiles.style[sides[0]].mean(axis=0) - profiles.style[sides[1]].mean(axis=0)
        for at in np.argsort(-lead * (rate > elsewhere), kind="stable")[:_EACH]:
            rows.append(
                (names[label], " ".join(profiles.features[at]), float(rate[at]), float(elsewhere[at]))
            )
    table = pd.DataFrame(rows, columns=["group", "marker", "rate", "elsewhere"])
    return table[table["rate"] > table["elsewhere"]].reset_index(drop=True)
