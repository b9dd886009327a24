"""One candidate against reference works by other people."""

from itertools import compress

import numpy as np
import pandas as pd

from attribution.checks.languages import foreign
from attribution.checks.overlaps import copies
from attribution.errors import InputError
from attribution.features.pieces import pieces_of, spaced
from attribution.features.style.space import StyleSpace
from attribution.features.tokens import tokens_of
from attribution.methods.scorers.base import Floats, averager
from attribution.methods.scorers.candidates import FEWEST_WORDS, Candidates, arrange
from attribution.methods.scorers.default.samples import sample
from attribution.methods.verify.cohort import Cohort
from attribution.reading import Corpus
from attribution.reading.notes import note

FEWEST_REFERENCES, MOST_REFERENCES = 5, 500
_WORKS_PER_PERSON = 5  # More reference works by one person add nothing to the cap.
_FULL_LENGTH = 400  # Words; the evidence from a shorter text is scaled down.


class ReferenceModel:
    """The candidate's works and the reference works in one space of style.

    Attributes:
        own: For each of `works`, whether it is the candidate's.
    """

    def __init__(self, known: Corpus, reference: Corpus, as_typed: bool) -> None:
        self._words = known.derive(tokens_of).words.sum()
        if self._words < FEWEST_WORDS:
            raise InputError(
                f"There is almost no text in {known.documents[0].name}. Give more by the candidate."
            )
        self.reference, self.notes = _usable(reference, known)
        self.pool = _pool(known, self.reference)
        samples = sample(self.pool)
        self._space = StyleSpace(samples.pieces, samples.works, samples.labels, as_typed=as_typed)
        self.works, firsts, members = np.unique(samples.works, return_index=True, return_inverse=True)
        self.own = samples.labels[firsts] == 0
        require_references(int((~self.own).sum()))
        among = self._space.among_known()
        self._means = averager(members, len(self.works)) / np.sqrt(among.diagonal() + 1e-9)
        self._among = self._means @ (self._means @ among).T
        self._cohort = Cohort(self._among[np.ix_(~self.own, ~self.own)])

        people = {document.author for document in self.reference}
        self.cap = int(min((~self.own).sum(), np.inf if None in people else _WORKS_PER_PERSON * len(people)))
        own = np.flatnonzero(self.own)
        tested = own[spaced(len(own), 50)] if len(own) > 1 else own[:0]
        held_out = [self.score(self._among[at], np.arange(len(self.works)) != at) for at in tested]
        others = self._cohort.scores(self._among[np.ix_(self.own, ~self.own)].mean(axis=0))
        roles = ["known"] * len(held_out) + ["reference"] * len(others)
        self.yardstick = pd.DataFrame({"role": roles, "score": np.round([*held_out, *others], 2)})
        self._distinct = _compress(float(np.median(held_out))) - 2 if held_out else 0

    def likeness(self, texts: Corpus) -> Floats:
        """Texts × works: the mean cosine between their pieces."""
        pieces, owners = pieces_of(texts, range(len(texts)))
        batches = self._space.likeness(pieces, "Comparing the texts")
        rows = np.vstack([(self._means @ rows.T / np.sqrt(own + 1e-9)).T for rows, own in batches])
        likeness: Floats = averager(owners, len(texts)) @ rows
        return likeness

    def score(self, likeness: Floats, used: np.ndarray) -> float:
        own, others = used & self.own, used & ~self.own
        cohort = self._cohort if used[~self.own].all() else Cohort(self._among[np.ix_(others, others)])
        return cohort.score(
            likeness[own].mean(), likeness[others], self._among[np.ix_(own, others)].mean(axis=0)
        )

    def log10_lr(self, score: float, words: int) -> float:
        """A logistic calibration, fitted on development problems as docs/methods.md says.

        More is asked of a text when the candidate's own works stand out strongly.
        """
        natural = 1.5 * _compress(score) - 0.2 * self._distinct - 1.6
        natural *= min(min(words, self._words) / _FULL_LENGTH, 1) ** 0.5
        # With n reference works, nobody can show that a match is rarer than one in n.
        return float(np.clip(natural / np.log(10), -np.log10(self.cap), np.log10(self.cap)))


def require_references(count: int) -> None:
    if count < FEWEST_REFERENCES:
        raise InputError(
            f"This needs {FEWEST_REFERENCES} or more separate reference works by other people, in the "
            f"candidate's language, and there {'is' if count == 1 else 'are'} {count}. Add more: 30 is good."
        )


def _usable(reference: Corpus, known: Corpus) -> tuple[Corpus, tuple[str, ...]]:
    """The reference texts that can stand for other people, and notes on the rest."""
    reasons = {
        "repeat the candidate's": list(map(bool, copies(known, reference))),
        "are not in the candidate's language": _foreign(reference, known),
        "have almost no text": reference.derive(tokens_of).words < FEWEST_WORDS,
    }
    names = np.array([document.name for document in reference], object)
    notes = tuple(
        sentence
        for reason, found in reasons.items()
        for sentence in note(
            f"Reference texts left out because they {reason}: {{}}.", names[np.array(found)].tolist()
        )
    )
    usable = np.array(list(reasons.values())).sum(axis=0) == 0
    require_references(int(usable.sum()))
    kept = tuple(compress(reference, usable))
    return Corpus(kept), reference.notes + notes


def _foreign(reference: Corpus, known: Corpus) -> list[bool]:
    """One odd known text can make a whole reference look foreign, so then both sides must say so."""
    strange = list(foreign(known, reference))
    flagged = Corpus(tuple(compress(reference, strange)))
    if 2 * len(flagged) > len(reference) and not any(foreign(flagged, known)):
        return [False] * len(reference)
    return strange


def _pool(known: Corpus, reference: Corpus) -> Candidates:
    """The candidate and the reference as two authors, with an even sample of a very large reference."""
    (own_works, own_order), (works, order) = arrange(known), arrange(reference)
    order = order[np.isin(works[order], spaced(works.max() + 1, MOST_REFERENCES))]
    documents = [known.documents[at] for at in own_order] + [reference.documents[at] for at in order]
    labels = np.repeat([0, 1], [len(known), len(order)])
    works = np.concatenate([own_works[own_order], works[order] + len(known)])
    return Candidates(
        Corpus(tuple(documents)), ("candidate", "reference"), labels, works, np.arange(len(labels))
    )


def _compress(score: float) -> float:
    """Large scores are less reliable than their size suggests."""
    return float(2 * np.arcsinh(score / 2))
