"""One candidate, set up to give the ratio for any text, and to be tried on texts of known authorship."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from attribution.arrays import Marks
from attribution.errors import InputError
from attribution.features.pieces import openings, spaced
from attribution.features.tokens import tokens_of
from attribution.fitted.background import background_for
from attribution.methods.scorers.candidates import FEWEST_WORDS, arranged
from attribution.methods.scorers.kinds import kinship, kinship_terms
from attribution.methods.verify.comparison import Comparison
from attribution.methods.verify.ratio import USUAL_DISTANCE, weigh
from attribution.methods.verify.reference import FEWEST_REFERENCES, by_person, usable
from attribution.reading import Corpus, Document

_WORKS_PER_PERSON = 5  # More reference works by one person add nothing to the cap.
_BACKGROUND_CAP = 100
_MOST_TRIALS = 30  # On each side.
_TOO_FEW = (
    f"The reference texts were not used: it takes {FEWEST_REFERENCES} or more separate works by other "
    "people, in the candidate's language. Add more: 30 is good."
)


class Verifier:
    """Ask through `known.derive(Verifier, reference, as_typed)`.

    Attributes:
        reference: The reference texts in use, which may be none.
        by_background: Whether the background, more than a reference, shows how other people write.
        cap: With n works to compare with, nobody can show that a match is rarer than one in n.
    """

    def __init__(self, known: Corpus, reference: Corpus, as_typed: bool) -> None:
        if known.derive(tokens_of).words.sum() < FEWEST_WORDS:
            raise InputError(
                f"There is almost no text in {known.documents[0].name}. Give more by the candidate."
            )
        kept = usable(reference, known)
        others = by_person(kept) if kept else None
        if others and others.works.max() + 1 < FEWEST_REFERENCES:
            others = None
        self.notes = (*kept.notes, *[_TOO_FEW] * (bool(reference) and not others))
        self.known, self.reference = known, others.corpus if others else Corpus(())
        self.background = background_for(known)
        self._comparison = Comparison(arranged(known), others, self.background, as_typed)
        self.works = self._comparison.works
        self.cap = int(np.minimum(np.bincount(self.works.people)[1:], _WORKS_PER_PERSON).sum())
        self._trials: dict[int, pd.DataFrame] = {}
        gates = self.weigh(self._excerpts([0], 1), [self.everything]).iloc[0]
        self.by_background = bool(gates.cover and gates.match < 0.5)
        if self.background and gates.cover:
            distances, lengths = self._comparison.background_distances, self.background.people.lengths
            peers = kinship(kinship_terms(distances, lengths, USUAL_DISTANCE)) > 0.5
            self.cap = max(self.cap, min(int(peers.sum()), _BACKGROUND_CAP))
        self.cap = max(self.cap, 1)

    @property
    def everything(self) -> Marks:
        return np.ones(len(self.works.people), bool)

    def weigh(self, texts: Corpus, used: Sequence[Marks]) -> pd.DataFrame:
        """For each text, the gates of `ratio`, its `score`, and its `log10_lr`.

        The ratio is NaN if there is neither a reference nor a background that covers the case. The score is
        the cohort score; without a reference, the background's cosine; and without both, minus the distance.
        """
        measured = self._comparison.measure(texts, used)
        weighed = weigh(measured)
        limit = np.log10(max(self.cap, 1)) * weighed.alike * np.maximum(weighed.match, weighed.cover)
        ratios = (weighed.pop("log_lr") / np.log(10)).clip(-limit, limit)
        score = measured.get("cohort", measured.get("cosine", -measured.distance))
        return weighed.assign(score=score, log10_lr=ratios.where((weighed.cover > 0) | bool(self.reference)))

    def trials(self, length: int) -> pd.DataFrame:
        """Excerpts of known and reference works, weighed as if questioned: each one's `role` and `file` too.

        A known work is left out for its own trial, and so is everything by a reference work's author.
        """
        if length not in self._trials:
            people, own = self.works.people, self.works.own
            sides = np.flatnonzero(own & (own.sum() > 1)), np.flatnonzero(~own)
            tested = [int(work) for side in sides for work in side[spaced(len(side), _MOST_TRIALS)]]
            apart = [people != people[work] for work in tested]
            used = [
                marks
                if not own[work] and (marks & ~own).sum() >= FEWEST_REFERENCES - 1
                else np.arange(len(own)) != work
                for work, marks in zip(tested, apart, strict=True)
            ]
            weighed = self.weigh(self._excerpts(tested, length), used) if tested else _NO_TRIALS
            roles, files = (
                np.where(own[tested], "known", "reference"),
                [self.works.names[work] for work in tested],
            )
            self._trials[length] = weighed.assign(role=roles, file=files)
        return self._trials[length].copy()

    def _excerpts(self, works: list[int], length: int) -> Corpus:
        pieces = np.array(self.works.pieces, object)
        texts = ["\n\n".join(pieces[self.works.owners == work][: length // 500 + 1]) for work in works]
        return Corpus(tuple(Document(str(at), text) for at, text in enumerate(openings(texts, length))))


_NO_TRIALS = pd.DataFrame({"score": [], "log10_lr": []})
