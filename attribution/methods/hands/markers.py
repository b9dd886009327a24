"""What tells the groups apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from attribution.methods.hands.book import Groups
from attribution.methods.hands.profiles import Profiles

_EACH = 10


def markers(profiles: Profiles, groups: Groups, names: Sequence[str]) -> pd.DataFrame:
    """For each group of two or more chapters, the features that weigh most in setting it apart.

    The columns are `group`, `marker`, and its uses per 1,000 tokens in the group (`rate`) and in the rest
    of the book (`elsewhere`).
    """
    rows = []
    for group in np.flatnonzero(np.bincount(groups) > 1).tolist() if len(names) > 1 else ():
        sides = (groups == group, groups != group)
        lengths = np.array(sides) * profiles.lengths
        shares = 1000 * lengths / lengths.sum(axis=1, keepdims=True)
        rate, elsewhere = shares.astype(np.float32) @ profiles.rates
        lead = profiles.style[sides[0]].mean(axis=0) - profiles.style[sides[1]].mean(axis=0)
        for at in np.argsort(-lead * (rate > elsewhere), kind="stable")[:_EACH]:
            rows.append(
                (names[group], " ".join(profiles.features[at]), float(rate[at]), float(elsewhere[at]))
            )
    table = pd.DataFrame(rows, columns=["group", "marker", "rate", "elsewhere"])
    return table[table["rate"] > table["elsewhere"]].reset_index(drop=True)
