"""A method set up on known texts, with its calibration at each length of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats
from attribution.features.frequent.settings import USUAL, Features
from attribution.features.tokens import tokens_of
from attribution.methods.attribute import open_set
from attribution.methods.attribute.calibration import Calibration, can_calibrate
from attribution.methods.attribute.record import Record, record
from attribution.methods.scorers.base import HeldOut, Method, Scores, nearest_calibration_length
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.delta import CosineDelta
from attribution.methods.scorers.kinds import Kinds
from attribution.methods.scorers.registry import method_named
from attribution.parallel import each
from attribution.reading import Corpus


@dataclass(frozen=True, eq=False)
class Weighed:
    """What the scores of some texts come to. Rows that cannot be measured are NaN.

    Attributes:
        probabilities: Texts × authors, given that one of them wrote the text.
        chances: Texts × (authors, then someone else), from a cautious method.
        useless: For each text, whether the method fails on the known texts at its length.
        alike: Texts × authors: whether they are of one kind.
        rivalled: For each author, whether another's texts are of the same kind.
    """

    probabilities: Floats
    chances: Floats
    useless: NDArray[np.bool_]
    alike: NDArray[np.bool_]
    rivalled: NDArray[np.bool_]


class Model:
    """Ask through `known.derive(Model, method, as_typed, features)`, so that every page shares one."""

    def __init__(self, known: Corpus, method: str, as_typed: bool, features: Features = USUAL) -> None:
        self.known = known.derive(candidates)
        self.features, kind = features, method_named(method)
        self.method: Method = (
            kind(self.known, as_typed, features)
            if issubclass(kind, CosineDelta)
            else kind(self.known, as_typed)
        )
        self._tests: dict[int, tuple[HeldOut, Calibration | None]] = {}

    @property
    def description(self) -> str:
        """The method and its settings, for a paragraph on methods."""
        features, text = self.features, self.method.description
        if not isinstance(self.method, CosineDelta):
            bare = " Punctuation, paragraph breaks and the capitals of sentences had been removed."
            return text + bare * (features.punctuation is False)
        cut = (
            f" The known texts were cut into samples of {features.sample:,} words." if features.sample else ""
        )
        count = len(self.method.columns)
        return f"{text} The features were the {count:,} commonest {features.noun}. {features.sentence}{cut}"

    def untested(self, length: int) -> list[str]:
        """The known texts whose works have no excerpt in the test at this length."""
        left = ~np.isin(self.known.works, self.held_out(length).works)
        return [text.name for text, out in zip(self.known.corpus, left, strict=True) if out]

    def held_out(self, length: int) -> HeldOut:
        return self._test(length)[0]

    def calibration(self, length: int) -> Calibration | None:
        """`None` if there are too few known works."""
        return self._test(length)[1]

    def calibrations(self, lengths: list[int]) -> dict[int, Calibration | None]:
        """Several at once. The first goes alone, since it prepares what the rest share."""
        first = [self.calibration(length) for length in lengths[:1]]
        rest = each(self.calibration, lengths[1:], "Testing on the known texts")
        return dict(zip(lengths, [*first, *rest], strict=True))

    def weigh(
        self, texts: Corpus, scores: Scores, without: Sequence[tuple[int, ...]], usable: NDArray[np.bool_]
    ) -> Weighed:
        """Turn the `usable` texts' scores into probabilities, each by the calibration at its length."""
        count, authors = scores.values.shape
        nearest = np.array(
            [*map(nearest_calibration_length, np.diff(texts.derive(tokens_of).bounds).tolist())]
        )
        probabilities, chances = np.full((count, authors), np.nan), np.full((count, authors + 1), np.nan)
        useless = np.zeros(count, bool)
        distances = self._kinds.distances(texts, without) if self.method.cautious else None
        for length, calibration in self.calibrations(np.unique(nearest[usable]).tolist()).items():
            at = usable & (nearest == length)
            if calibration and distances:
                own = Scores(scores.values[at], {name: part[at] for name, part in scores.parts.items()})
                chances[at] = open_set.chances(calibration, own, distances[at], self.method.novelty)
                probabilities[at] = chances[at, :-1] / chances[at, :-1].sum(axis=1, keepdims=True)
                useless[at] = calibration.useless > 0.5
            elif calibration:
                probabilities[at] = calibration.probabilities(scores.values[at])
        if not distances:
            return Weighed(
                probabilities, chances, useless, np.ones((count, authors), bool), np.ones(authors, bool)
            )
        return Weighed(
            probabilities, chances, useless, distances.text_kinship > 0.5, distances.rival_kinship > 0.5
        )

    def record(self, length: int) -> Record | None:
        held, calibration = self._test(length)
        return record(held, self.known.tokens.words.sum() / self.known.lengths.sum()) if calibration else None

    def with_works(self, texts: tuple[int, ...]) -> tuple[int, ...]:
        """These known texts, and the rest of their works."""
        works = self.known.works
        return texts and tuple(np.flatnonzero(np.isin(works, works[list(texts)])).tolist())

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds(self.known)

    def _test(self, length: int) -> tuple[HeldOut, Calibration | None]:
        if length not in self._tests:
            held = self.method.held_out(length)
            self._tests[length] = held, Calibration(held) if can_calibrate(held) else None
        return self._tests[length]
