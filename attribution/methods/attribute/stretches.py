"""A run of scored windows as stretches by one hand each."""

import numpy as np

from attribution.methods.scorers.base import Floats, Places

_CHANGE = 4.0  # What a change of hand costs, in log odds: chance alone often tips a window or two.


def best_path(odds: Floats) -> Places:
    """The author of each window that fits their log odds best when every change has a price (Viterbi).

    >>> best_path(np.log([[0.99, 0.01], [0.4, 0.6], [0.9, 0.1], [0.01, 0.99], [0.01, 0.99]])).tolist()
    [0, 0, 0, 1, 1]
    """
    totals = [odds[0]]
    for window in odds[1:]:
        totals.append(np.maximum(totals[-1], totals[-1].max() - _CHANGE) + window)
    path = [int(totals[-1].argmax())]
    for before in reversed(totals[:-1]):
        path.append(path[-1] if before[path[-1]] >= before.max() - _CHANGE else int(before.argmax()))
    return np.array(path[::-1])


def is_shared(probabilities: Floats) -> bool:
    """Whether two authors each clearly hold a fifth or more of a text's pieces, and two at least."""
    hands = best_path(np.log(probabilities))
    sizes = np.bincount(hands)
    sureness = np.bincount(hands, probabilities[np.arange(len(hands)), hands]) / np.maximum(sizes, 1)
    return bool(np.count_nonzero((sizes >= max(len(hands) / 5, 2)) & (sureness > 0.9)) > 1)
