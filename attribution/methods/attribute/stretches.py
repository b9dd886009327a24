"""Where a text passes from one known author to another. The verdict, `rolling` and `segment` all ask here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import log_softmax

from attribution.arrays import Floats, Places
from attribution.features.pieces import excerpt
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.model import Model
from attribution.methods.sequences.blocks import Blocks
from attribution.methods.sequences.hmm import forward_backward, viterbi
from attribution.reading import Corpus, Document

WINDOW = 500
"""Tokens in a window."""
SHORTEST = 2 * WINDOW
"""A text with fewer tokens has no stretches."""

_MOST_WINDOWS = 80  # In a short text they overlap by half; in a long one they are samples.
_MOST_BLOCKS = 600
_CHANGE_COST = 2.5  # In log odds: chance alone often tips a window or two.
_FREE_CHANCES = 10
_FEWEST_TO_CHANGE = 3  # Windows end to end. A shorter text cannot show two hands.


@dataclass(frozen=True, eq=False)
class Stretches:
    """Windows along one text, scored against the known authors, and the best path through them.

    Attributes:
        middles: Each window's middle token.
        scores: Windows × authors.
        log_probabilities: Windows × authors, given that one of the authors wrote the window.
    """

    authors: tuple[str, ...]
    sentences: Blocks
    middles: Places
    scores: Floats
    log_probabilities: Floats

    @cached_property
    def blocks(self) -> Blocks:
        return replace(self.sentences, bounds=self.sentences.even_bounds(_MOST_BLOCKS))

    @cached_property
    def path(self) -> Places:
        """Each block's author (Viterbi). An author who adds less than the cost of a hand is dropped.

        That cost is the log of the chances for a rival to lead by luck, rivals × windows, over ten.
        """
        emissions = self.emissions(self.blocks)
        windows = len(self.sentences.ids) / WINDOW
        if windows < _FEWEST_TO_CHANGE:
            return np.full(len(emissions), emissions.sum(axis=0).argmax())
        hand_cost = max(np.log((len(self.authors) - 1) * windows / _FREE_CHANCES), 0.5)

        def best(among: Places) -> tuple[Places, float]:
            path, score = viterbi(emissions[:, among], _CHANGE_COST)
            return among[path], score

        path, score = best(np.arange(len(self.authors)))
        while len(hands := np.unique(path)) > 1:
            rival, rival_score = max(
                (best(np.delete(hands, at)) for at in range(len(hands))), key=lambda x: x[1]
            )
            if score - rival_score > hand_cost:
                break
            path, score = rival, rival_score
        return path

    @property
    def table(self) -> pd.DataFrame:
        """A row for each stretch, as `Blocks.stretches` gives it."""
        change = np.minimum(self.blocks.sizes / (4 * WINDOW), 0.5)
        posteriors = forward_backward(self.emissions(self.blocks), change)
        return self.blocks.stretches(self.path, self.authors, posteriors[np.arange(len(change)), self.path])

    @property
    def shares(self) -> dict[str, float]:
        """Each hand's share of the text, from the greatest down."""
        shares = np.bincount(self.path, self.blocks.sizes) / self.blocks.sizes.sum()
        return {
            self.authors[at]: float(shares[at]) for at in np.argsort(-shares, kind="stable") if shares[at]
        }

    def emissions(self, blocks: Blocks) -> Floats:
        """Blocks × authors: log likelihoods, shared out so that no token and no window counts twice."""
        span = max(WINDOW, self.middles[1] - self.middles[0])
        rates = [np.interp(blocks.middles, self.middles, column) for column in self.log_probabilities.T]
        emissions: Floats = np.array(rates).T * (blocks.sizes / span)[:, None]
        return emissions


def stretches(model: Model, texts: Corpus, at: int, without: tuple[int, ...] = ()) -> Stretches | None:
    """The stretches of text `at`, leaving out the known texts in `without`; `None` if it is too short."""
    length = np.diff(texts.derive(tokens_of).bounds)[at]
    return next(_stretches(model, texts, {at: without})) if length >= SHORTEST else None


def changes_of_hand(model: Model, texts: Corpus, without: Sequence[tuple[int, ...]]) -> NDArray[np.bool_]:
    """For each text, whether it has more than one of those stretches. A short text costs nothing."""
    changes = np.diff(texts.derive(tokens_of).bounds) >= _FEWEST_TO_CHANGE * WINDOW
    if long := {at: without[at] for at in np.flatnonzero(changes).tolist()}:
        changes[list(long)] = [len(found.shares) > 1 for found in _stretches(model, texts, long)]
    return changes


def _stretches(model: Model, texts: Corpus, without: Mapping[int, tuple[int, ...]]) -> Iterator[Stretches]:
    """For each of some texts. Their windows are scored in one go, which is several times faster."""
    tokens = texts.derive(tokens_of)
    lengths = np.diff(tokens.bounds)
    counts = np.minimum(np.round(2 * lengths / WINDOW).astype(np.intp) - 1, _MOST_WINDOWS)
    starts = {at: np.linspace(0, lengths[at] - WINDOW, counts[at]).astype(np.intp) for at in without}
    spans = [(at, start) for at, own in starts.items() for start in own.tolist()]
    windows = tuple(
        Document(f"{at} {start}", excerpt(texts, at, start, start + WINDOW)) for at, start in spans
    )
    scores = model.method.scores(Corpus(windows), [without[at] for at, _ in spans]).values.astype(float)
    calibration = model.calibration(WINDOW)
    for at, own in zip(without, np.split(scores, np.cumsum(counts[list(without)])[:-1]), strict=True):
        logs = (
            np.log(calibration.probabilities(own))
            if calibration
            else log_softmax(own / (own.std() or 1), axis=1)
        )
        sentences = Blocks.sentences(texts.documents[at].text, tokens, at)
        yield Stretches(tuple(model.known.authors), sentences, starts[at] + WINDOW // 2, own, logs)
