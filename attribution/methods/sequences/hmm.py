"""A hidden Markov model whose states are hands.

Before step t the hand is drawn afresh, uniformly, with probability `change[t]`; otherwise it carries on.
So the transition matrix is (1 − change[t]) · I + change[t] / hands.
"""

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats


def forward_backward(log_likelihoods: Floats, change: Floats | float) -> Floats:
    """The posterior of each hand at each step. Both arrays are steps × hands.

    >>> forward_backward(np.array([[6.0, 0], [0, 1], [6, 0]]), 0.2).argmax(axis=1)
    array([0, 0, 0])
    """
    steps, hands = log_likelihoods.shape
    likelihoods = np.exp(log_likelihoods - log_likelihoods.max(axis=1, keepdims=True))
    # The transitions are symmetric, so the backward pass is a forward pass on the reversed sequence.
    rows = np.stack([likelihoods, likelihoods[::-1]], axis=1)  # Steps × directions × hands.
    between = np.broadcast_to(change, steps)[1:]
    changes = np.stack([between, between[::-1]], axis=1)[:, :, None]
    priors = np.ones(rows.shape)
    for at, (row, stay, fresh) in enumerate(zip(rows, 1 - changes, changes / hands, strict=False)):
        filtered = priors[at] * row
        priors[at + 1] = filtered * (stay / filtered.sum(axis=1, keepdims=True)) + fresh
    joint: Floats = priors[:, 0] * likelihoods * priors[::-1, 1]
    return joint / joint.sum(axis=1, keepdims=True)


def viterbi(log_likelihoods: Floats, cost: Floats | float) -> tuple[NDArray[np.intp], float]:
    """The best path through steps × hands when a change before step t costs `cost[t]`, and its score.

    >>> viterbi(np.array([[5.0, 0], [0, 1], [5, 0], [0, 5], [0, 5]]), 4)
    (array([0, 0, 0, 1, 1]), 16.0)
    """
    costs = np.broadcast_to(cost, len(log_likelihoods)).tolist()
    totals = np.array(log_likelihoods, float)
    for at in range(1, len(totals)):
        totals[at] += np.maximum(totals[at - 1], totals[at - 1].max() - costs[at])
    path, leaders = [int(totals[-1].argmax())], totals.argmax(axis=1).tolist()
    for at in range(len(totals) - 2, -1, -1):
        stays = totals[at, path[-1]] >= totals[at, leaders[at]] - costs[at + 1]
        path.append(path[-1] if stays else leaders[at])
    return np.array(path[::-1]), float(totals[-1].max())
