"""A method set up on known texts, with its calibration at each length of text."""

import numpy as np

from attribution.methods.attribute.calibration import Calibration, Record, can_calibrate, record
from attribution.methods.scorers.base import HeldOut
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.registry import method_named
from attribution.parallel import each
from attribution.reading import Corpus


class Model:
    """Ask through `known.derive(Model, method, as_typed)`, so that every page shares one."""

    def __init__(self, known: Corpus, method: str, as_typed: bool) -> None:
        self.known = known.derive(candidates)
        self.method = method_named(method)(self.known, as_typed)
        self._tests: dict[int, tuple[HeldOut, Calibration | None]] = {}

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

    def record(self, length: int) -> Record | None:
        held, calibration = self._test(length)
        return record(held, self.known.tokens.words.sum() / self.known.lengths.sum()) if calibration else None

    def with_works(self, texts: tuple[int, ...]) -> tuple[int, ...]:
        """These known texts, and the rest of their works."""
        works = self.known.works
        return texts and tuple(np.flatnonzero(np.isin(works, works[list(texts)])).tolist())

    def _test(self, length: int) -> tuple[HeldOut, Calibration | None]:
        if length not in self._tests:
            held = self.method.held_out(length)
            self._tests[length] = held, Calibration(held) if can_calibrate(held) else None
        return self._tests[length]
