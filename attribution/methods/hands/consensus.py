"""The grouping that most resamples of the features agree on."""

import numpy as np

from attribution.methods.hands.book import Groups
from attribution.methods.hands.chains import Chances, in_order
from attribution.methods.hands.hands import Hands
from attribution.methods.hands.partition import likeness, matched, partition
from attribution.progress import steps

_STARTS = 8
_LEAD = 0.25  # The grouping on all features wins close calls, so that the seed does not decide them.


def consensus(hands: Hands, number: int) -> tuple[Groups, Chances]:
    """Each chapter's group, and chapters × groups: the share of resamples that put it in each.

    A resample groups the whole book afresh from a random half of the features.
    """
    known, style, named = hands.known.groups, hands.profiles.style, len(hands.known.authors)
    best = hands.splits[number] if number in hands.splits else hands.split(number)
    best = in_order(hands.alike, best, known)
    random, choices = np.random.default_rng(hands.seed), np.eye(number)
    rounds = int(np.clip(12_000 // len(best), 10, 40))
    votes = np.zeros((len(best), number))
    for _ in steps(range(rounds), "Checking the groups"):
        alike = likeness(style[:, random.random(style.shape[1]) < 0.5])
        groups = in_order(alike, partition(alike, number, known, _STARTS, random), known)
        votes += choices[matched(groups, best, number, kept=named)] / rounds
    agreed = (votes + _LEAD * choices[best]).argmax(axis=1)
    return agreed if len(set(agreed)) == number else best, votes
