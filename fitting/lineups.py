"""Attribution problems, scored once for all the parts that learn from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Floats, Places
from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.calibration import Calibration, Prior, can_calibrate
from attribution.methods.scorers.base import HeldOut, Scores, nearest_calibration_length
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.default.scorer import Default, background_weight, fused
from attribution.methods.scorers.kinds import Distances, Kinds
from attribution.reading import Corpus
from fitting.people import as_corpus
from fitting.problems import Setting, solve

_CANDIDATES = (2, 2, 3, 3, 3, 5, 5, 9, 16)


@dataclass(frozen=True, eq=False)
class Lineup:
    """The questioned texts of one problem that have the same calibration length.

    Attributes:
        truth: Each text's author among the candidates, or -1 for someone else.
        alike: Texts × candidates: whether they are of one kind, by their sources.
        novelty: Each candidate's, if there is a background in this `language`.
    """

    source: str
    language: str
    held: HeldOut
    parts: Mapping[str, Floats]
    distances: Distances
    novelty: Floats | None
    truth: Places
    alike: NDArray[np.bool_]

    @property
    def usual(self) -> NDArray[np.bool_]:
        """For each candidate, whether they are of the kind of the problem's source."""
        return np.asarray(self.alike.any(axis=0))

    def weight(self, coefficients: Mapping[str, float]) -> float | None:
        if self.novelty is None:
            return None
        return background_weight(
            coefficients, self.language, self.held.scores.parts["background"], self.held.labels
        )

    def calibrated(self, weight: float | None, prior: Prior | None = None) -> tuple[Calibration, Scores]:
        """With this `weight` for the background, or as if there were none."""

        def scores(parts: Mapping[str, Floats]) -> Scores:
            kept = {name: part for name, part in parts.items() if name != "background" or weight is not None}
            return Scores(fused(kept, weight or 0), kept)

        return Calibration(replace(self.held, scores=scores(self.held.scores.parts)), prior), scores(
            self.parts
        )


@cache
def lineups(corpora: Path) -> list[Lineup]:
    return solve(corpora, _lineups)


def _lineups(setting: Setting) -> Iterator[Lineup]:
    """In a quarter, some candidates are of another kind. In the rest, one questioned text is."""
    for number in setting.rounds(28):
        mixed, length = bool(setting.unlike) and number % 4 == 3, setting.length()
        count = setting.random.choice((1, 1, 1, 2) if mixed else _CANDIDATES)
        drawn = setting.draw(count + max(3, count // 2))
        count = min(count, len(drawn) - 2)
        unlike = setting.draw_unlike(setting.random.choice((1, 2, 2, 3))) if mixed else []
        texts = setting.questioned(drawn[:count], max(2, 6 // count), length)
        texts += setting.questioned(drawn[count:], 2, length)
        odd = setting.questioned(setting.draw_unlike(1), 1) if setting.unlike and not mixed else []
        try:
            known = candidates(as_corpus(setting.thinned([*drawn[:count], *unlike], 2)))
        except InputError:  # Thinning left someone next to nothing.
            continue
        if not texts:
            continue
        questioned, nothing = Corpus((*texts, *odd)), [()] * (len(texts) + len(odd))
        method = Default(known, setting.as_typed(), lambda _: setting.background)
        parts, distances = (
            method.scores(questioned, nothing).parts,
            Kinds(known).distances(questioned, nothing),
        )
        truth = np.array(
            [known.authors.index(d.author) if d.author in known.authors else -1 for d in questioned]
        )
        alike = np.outer(
            np.arange(len(truth)) < len(texts), ~np.isin(known.authors, [p.name for p in unlike])
        )
        nearest = np.array([*map(nearest_calibration_length, np.diff(questioned.derive(tokens_of).bounds))])
        for calibration_length in np.unique(nearest).tolist():
            held, at = method.held_out(calibration_length), nearest == calibration_length
            if can_calibrate(held):
                own = {name: part[at] for name, part in parts.items()}
                names = setting.source.name, setting.source.language
                yield Lineup(*names, held, own, distances[at], method.novelty, truth[at], alike[at])
