"""The grouping that most resamples of the features agree on."""

import numpy as np

from attribution.arrays import Floats
from attribution.methods.hands.book import Labels
from attribution.methods.hands.counting import Splits
from attribution.methods.hands.partition import align_labels, kernel_of, partition
from attribution.methods.hands.runs import smooth_labels
from attribution.progress import steps

_STARTS = 8
_LEAD = 0.25  # The grouping on all features wins close calls, so that the seed does not decide them.


def consensus(splits: Splits, number: int) -> tuple[Labels, Floats]:
    """Each chapter's label, and chapters × hands: the share of resamples that put it in each.

    A resample groups the whole book afresh from a random half of the features.
    """
    fixed, style, named = splits.anchored.labels, splits.profiles.style, len(splits.anchored.authors)
    best = splits.best[number] if number in splits.best else splits.split(number)
    best = smooth_labels(splits.kernel, best, fixed)
    random, one_hot = np.random.default_rng(splits.seed), np.eye(number)
    rounds = int(np.clip(12_000 // len(best), 10, 40))
    votes = np.zeros((len(best), number))
    for _ in steps(range(rounds), "Checking the hands"):
        kernel = kernel_of(style[:, random.random(style.shape[1]) < 0.5])
        labels = smooth_labels(kernel, partition(kernel, number, fixed, _STARTS, random), fixed)
        votes += one_hot[align_labels(labels, best, number, kept=named)] / rounds
    agreed = (votes + _LEAD * one_hot[best]).argmax(axis=1)
    return agreed if len(set(agreed)) == number else best, votes
