"""Where a text passes from one known author to another. The verdict, `rolling` and `segment` all ask here."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import log_softmax

from attribution.features.tokens import tokens_of
from attribution.methods.attribute.model import Model
from attribution.methods.sequences.blocks import Blocks, Places
from attribution.methods.sequences.hmm import Floats, forward_backward, viterbi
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
    tokens, text = texts.derive(tokens_of), texts.documents[at].text
    length = int(tokens.bounds[at + 1] - tokens.bounds[at])
    if length < SHORTEST:
        return None
    sentences = Blocks.sentences(text, tokens, at)
    starts = np.linspace(0, length - WINDOW, min(round(2 * length / WINDOW) - 1, _MOST_WINDOWS)).astype(
        np.intp
    )
    spans = zip(
        sentences.character(starts).tolist(), sentences.character(starts + WINDOW).tolist(), strict=True
    )
    windows = Corpus(tuple(Document(str(start), text[start:stop].strip()) for start, stop in spans))
    scores = model.method.scores(windows, [without] * len(windows)).values.astype(float)
    if calibration := model.calibration(WINDOW):
        log_probabilities = np.log(calibration.probabilities(scores))
    else:
        log_probabilities = log_softmax(scores / (scores.std() or 1), axis=1)
    return Stretches(tuple(model.known.authors), sentences, starts + WINDOW // 2, scores, log_probabilities)


def changes_hand(model: Model, texts: Corpus, at: int, without: tuple[int, ...] = ()) -> bool:
    """Whether there is more than one of those stretches. A short text costs nothing."""
    span = texts.derive(tokens_of).of(at)
    found = (
        stretches(model, texts, at, without) if span.stop - span.start >= _FEWEST_TO_CHANGE * WINDOW else None
    )
    return found is not None and len(found.shares) > 1
