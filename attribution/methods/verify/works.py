"""The works that a verification compares."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from attribution.arrays import Marks, Places
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.scorers.default.samples import sample

_MOST_OWN, _MOST_OTHERS = 100, 500  # Pieces.


@dataclass(frozen=True, eq=False)
class Works:
    """The candidate's works, and then the reference works. Short ones are bundled.

    Attributes:
        pieces: Their text, with each piece's work in `owners`.
        people: Each work's author: 0 for the candidate.
        names: The name of each work's first text.
        of_texts: For each of the candidate's texts, and then each reference text, its work, or -1.
    """

    pieces: list[str]
    owners: Places
    people: Places
    names: list[str]
    of_texts: Places

    @classmethod
    def of(cls, candidate: Candidates, reference: Candidates | None) -> "Works":
        pieces: list[str] = []
        owners: list[int] = []
        people: list[int] = []
        names: list[str] = []
        of_texts: list[int] = []
        for side, most in ((candidate, _MOST_OWN), (reference, _MOST_OTHERS)):
            if side:
                samples = sample(side, most, tested=side is candidate)
                bundles, firsts, inverse = np.unique(samples.works, return_index=True, return_inverse=True)
                found = pd.Index(bundles).get_indexer(samples.bundles)
                pieces += samples.pieces
                owners += (inverse + len(people)).tolist()
                of_texts += np.where(found < 0, -1, found + len(people)).tolist()
                people += (samples.labels[firsts] + (side is reference)).tolist()
                texts = side.order[np.searchsorted(side.works[side.order], bundles)]
                names += [side.corpus.documents[at].name for at in texts]
        return cls(pieces, np.array(owners), np.array(people), names, np.array(of_texts))

    @property
    def own(self) -> Marks:
        own: Marks = self.people == 0
        return own
