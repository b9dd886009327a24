"""One candidate's works beside the reference works and the background: the measurements for a ratio."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from attribution.arrays import Floats, Marks, Places
from attribution.features.pieces import pieces_of, spaced
from attribution.features.register import Registers, register_tokens
from attribution.features.style.space import StyleSpace
from attribution.features.tokens import tokens_of
from attribution.fitted import fitted
from attribution.fitted.background import Background
from attribution.methods.scorers.base import averager
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.verify.cohort import Cohort
from attribution.methods.verify.works import Works
from attribution.reading import Corpus, Document

_MOST_HELD_OUT = 20  # Of the candidate's works.
_NEAREST = 3


class _Space:
    """Mean cosines between the works' pieces in one space of style.

    Args:
        gram: Pieces × pieces.
        cosines: From new pieces to their cosines with those.
    """

    def __init__(self, works: Works, gram: Floats, cosines: Callable[[Sequence[str]], Floats]) -> None:
        self._means, self._cosines, self._own = averager(works.owners, len(works.people)), cosines, works.own
        self.gram: Floats = self._means @ (self._means @ gram).T
        self._cohorts: dict[bytes, Cohort] = {}

    def rows(self, pieces: Sequence[str], owners: Places, count: int) -> Floats:
        """Texts × works."""
        cosines = self._cosines(pieces) if pieces else np.zeros((0, self._means.shape[1]))
        rows: Floats = averager(owners, count) @ (self._means @ cosines.T).T
        return rows

    def cosine(self, row: Floats, used: Marks) -> float:
        """With the centroid of the candidate's works."""
        own = used & self._own
        return float(row[own].mean() / np.sqrt(max(self.gram[np.ix_(own, own)].mean(), 1e-9)))

    def affinity(self, used: Marks) -> float:
        """The log of the candidate's mean cosine with the reference works, over theirs with one another."""
        own, others = used & self._own, used & ~self._own
        among = self.gram[np.ix_(others, others)][~np.eye(others.sum(), dtype=bool)]
        return float(np.log((self.gram[np.ix_(own, others)].mean() + 1e-4) / (among.mean() + 1e-4)))

    def cohort_score(self, row: Floats, used: Marks) -> float:
        own, others = used & self._own, used & ~self._own
        if not (cohort := self._cohorts.get(others.tobytes())):  # Calls with the same works come in runs.
            cohort = Cohort(self.gram[np.ix_(others, others)])
            self._cohorts = {others.tobytes(): cohort}
        return cohort.score(row[own].mean(), row[others], self.gram[np.ix_(own, others)].mean(axis=0))


class Comparison:
    """Measures questioned texts against the candidate, with a reference, a background, both or neither."""

    def __init__(
        self,
        candidate: Candidates,
        reference: Candidates | None,
        background: Background | None,
        as_typed: bool,
    ) -> None:
        self.works = works = Works.of(candidate, reference)
        pieces = Corpus(tuple(Document(str(at), piece) for at, piece in enumerate(works.pieces)))
        sides = (works.people > 0)[works.owners].astype(np.intp)
        self._tokens = register_tokens(pieces, sides)
        self._registers = Registers.of(pieces, self._tokens).pooled(works.owners)
        self._local = _local_space(works, as_typed) if reference else None
        self._general = None
        if background:
            known, space = background.space.embed(works.pieces), background.space
            self._general = _Space(works, space.gram(known), lambda new: space.cosines(new, known))
            self.background_distances = background.distances(pieces, sides)[0]
        own = np.flatnonzero(works.own)
        self._held_out = own[spaced(len(own), _MOST_HELD_OUT)] if len(own) > 1 else own[:0]

    def measure(self, texts: Corpus, used: Sequence[Marks]) -> pd.DataFrame:
        """A row of measurements for each text, against the works marked as `used` for it.

        Always: the text's `length`, the `known_length`, and their `distance` in kind. With a reference: the
        `cohort` score; the distances from the text, from the candidate and from one another to the nearest
        reference people; and their `affinity`. With a background: the `cosine` and the candidate's novelty.
        A name that starts with `own_` is the same for the candidate's held-out works, NaN if only one.
        """
        lengths = np.diff(texts.derive(tokens_of).bounds)
        pieces = (*pieces_of(texts, range(len(texts))), len(texts))
        local, general = (
            space.rows(*pieces) if space else np.zeros(0) for space in (self._local, self._general)
        )
        registers, rows = Registers.of(texts, self._tokens), []
        usual: dict[bytes, tuple[Registers, dict[str, float]]] = {}
        for at, marks in enumerate(used):
            if (key := marks.tobytes()) not in usual:
                usual[key] = self._usual(marks)
            people, row = usual[key]
            distances = registers[np.array([at])].distances(people)[0]
            row = row | {"length": lengths[at], "distance": distances[0]}
            if self._local:
                row |= {
                    "cohort": self._local.cohort_score(local[at], marks),
                    "reference_distance": _near(distances),
                }
            if self._general:
                row["cosine"] = self._general.cosine(general[at], marks)
            if self._local and self._general:
                row["background_cohort"] = self._general.cohort_score(general[at], marks)
            rows.append(row)
        return pd.DataFrame(rows)

    def _usual(self, used: Marks) -> tuple[Registers, dict[str, float]]:
        """The people's registers, the candidate's first; and the measurements that need no text."""
        labels = np.unique(self.works.people[used], return_inverse=True)[1]
        people = self._registers[used].pooled(labels)
        row = {"known_length": people.lengths[0]}
        tested = [at for at in self._held_out if used[at] and (used & self.works.own).sum() > 1]
        rest = [used & (np.arange(len(used)) != at) for at in tested]
        apart = [
            self._registers[np.array([at])].distances(self._registers[own].pooled(self.works.people[own]))[
                0, 0
            ]
            for at, marks in zip(tested, rest, strict=True)
            for own in [marks & self.works.own]
        ]
        row["own_distance"] = np.median(apart) if tested else np.nan

        def own(score: Callable[[Floats, Marks], float], space: _Space) -> float:
            return float(np.median([*map(score, space.gram[tested], rest)])) if tested else np.nan

        if self._local:
            row["own_cohort"] = own(self._local.cohort_score, self._local)
            row["affinity"] = self._local.affinity(used)
            row["known_reference_distance"] = _near(people[np.array([0])].distances(people)[0])
            others = people[1 + spaced(len(people) - 1, _MOST_HELD_OUT)].distances(
                people[np.arange(1, len(people))]
            )
            # Each one's nearest is itself, which `_near` passes over as it does the candidate.
            row["reference_spread"] = np.median([*map(_near, np.sort(others))]) if len(people) > 2 else np.nan
        if self._general:
            row["own_cosine"] = own(self._general.cosine, self._general)
            row["background_people"] = len(self.background_distances)
            row["known_novelty"] = np.sort(self.background_distances)[:_NEAREST].mean()
        if self._local and self._general:
            cosines = [
                self._general.cosine(other, used) for other in self._general.gram[used & ~self.works.own]
            ]
            row["reference_cosine"] = float(np.mean(cosines))
        return people, row


def _near(distances: Floats) -> float:
    """The mean distance to the few nearest people, the candidate apart."""
    return float(np.sort(distances[1:])[:_NEAREST].mean())


def _local_space(works: Works, as_typed: bool) -> _Space:
    space = StyleSpace(
        works.pieces, works.owners, works.people[works.owners], fitted("views"), as_typed=as_typed
    )
    gram = space.gram()
    norms = np.sqrt(gram.diagonal() + 1e-9)

    def cosines(pieces: Sequence[str]) -> Floats:
        dots, squares = space.products(pieces, "Comparing the texts")
        return dots / np.outer(np.sqrt(squares + 1e-9), norms)

    return _Space(works, gram / np.outer(norms, norms), cosines)
