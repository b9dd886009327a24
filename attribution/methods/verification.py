"""Same author? A likelihood ratio for one candidate against other people."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from attribution.checks import check
from attribution.checks.languages import foreign
from attribution.checks.overlaps import copies
from attribution.errors import InputError
from attribution.features.pieces import pieces_of, spaced
from attribution.features.style import StyleSpace
from attribution.features.tokens import tokens_of
from attribution.methods.base import Floats, averager
from attribution.methods.candidates import FEWEST_WORDS, Candidates, arrange
from attribution.methods.cohort import Cohort
from attribution.methods.samples import sample
from attribution.reading import Corpus, Source, read
from attribution.reading.notes import note
from attribution.wording import counted, listed, roughly

FEWEST_REFERENCES, MOST_REFERENCES = 5, 500
SCALE = {"weak": 2, "moderate": 10, "moderately strong": 100}
"""The ENFSI verbal scale, by the likelihood ratio at which each step starts, as far as the cap can reach."""
_WORKS_PER_PERSON = 5  # More reference works by one person add nothing to the cap.
_FULL_LENGTH = 400  # Words; the evidence from a shorter text is scaled down.
_NO_SUPPORT = "no support either way"


@dataclass(frozen=True, eq=False)
class Verification:
    """The weight of evidence that the candidate wrote each questioned text.

    Attributes:
        table: A row a text: `log10_lr`; the `probability` of the same author at even prior odds; the
            `verdict` in words; and the `score` behind them. The numbers are missing if the text is unusable.
        cap: No likelihood ratio goes above this, or below one over it.
        yardstick: The `score` of each known and reference work, by `role`, against the candidate's others.
    """

    table: pd.DataFrame
    cap: int
    yardstick: pd.DataFrame
    as_typed: bool
    notes: tuple[str, ...]
    known: Corpus = field(repr=False)
    questioned: Corpus = field(repr=False)
    reference: Corpus = field(repr=False)

    @property
    def candidate(self) -> str:
        return self.known.documents[0].author or "the candidate"

    @property
    def summary(self) -> str:
        """The answer in one sentence."""
        if len(self.table) == 1:
            return self.sentence(self.table.file[0])
        edge = np.log10(SCALE["weak"])
        same, other = int((self.table.log10_lr >= edge).sum()), int((self.table.log10_lr <= -edge).sum())
        counts = {self.candidate: same, "someone else": other, "neither side": len(self.table) - same - other}
        parts = [f"{side} for {count:,}" for side, count in counts.items() if count]
        return f"Of {counted(len(self.table), 'text')}, the evidence supports {listed(parts)}."

    def sentence(self, file: str) -> str:
        row = self.table.set_index("file").loc[file]
        if pd.isna(row.log10_lr) or row.verdict == _NO_SUPPORT:
            return f"For {file}, there is {row.verdict}."
        who = [self.candidate, "someone else"][:: 1 if row.log10_lr > 0 else -1]
        return (
            f"For {file}, there is {row.verdict}: its style is about {roughly(10 ** abs(row.log10_lr))} "
            f"times as likely if {who[0]} wrote it as if {who[1]} did."
        )


def verify(known: Source, questioned: Source, reference: Source, *, as_typed: bool = False) -> Verification:
    """Weigh the evidence that the author of the known texts wrote each questioned text.

    Args:
        known: Texts by one candidate.
        reference: Five or more works by other people, as like the questioned text in kind as possible.
        as_typed: The texts are as their authors typed them, so kinds of quotes, dashes and spacing count.

    Raises:
        InputError: With the cause and the cure, if the texts cannot be used.
    """
    checked = check(_one_author(read(known)), read(questioned))
    model = _Model(checked.known, read(reference), as_typed)
    texts = checked.questioned
    words = texts.derive(tokens_of).words
    repeated, strange = copies(model.pool.corpus, texts), foreign(model.pool.corpus, texts)
    rows = []
    for document, length, likeness, own, unlike in zip(
        texts, words, model.likeness(texts), repeated, strange, strict=True
    ):
        used = ~np.isin(model.works, model.pool.works[list(own)])
        problems = {
            "almost no text": length < FEWEST_WORDS,
            "it is in another language": unlike,
            "it repeats the candidate's only known work": not (used & model.own).any(),
            "it repeats the reference texts": (used & ~model.own).sum() < FEWEST_REFERENCES - 1,
        }
        if problem := next((problem for problem, found in problems.items() if found), None):
            rows.append((document.name, np.nan, np.nan, f"no answer ({problem})", np.nan, length))
            continue
        score = model.score(likeness, used)
        log10_lr = round(model.log10_lr(score, length), 3)
        probability = round(1 / (1 + 10**-log10_lr), 3)
        rows.append((document.name, probability, log10_lr, _in_words(log10_lr), round(score, 2), length))
    table = pd.DataFrame(rows, columns=["file", "probability", "log10_lr", "verdict", "score", "words"])
    notes = tuple(dict.fromkeys(checked.notes + model.notes))
    return Verification(
        table, model.cap, model.yardstick, as_typed, notes, checked.known, texts, model.reference
    )


def sides(known: Corpus, reference: Corpus, candidate: str | None) -> tuple[Corpus, Corpus]:
    """One known author's texts, and everyone else's together with the reference texts."""
    own = tuple(document for document in known if document.author == candidate)
    others = tuple(document for document in (*known, *reference) if document.author != candidate)
    if not own:
        raise InputError("No known text has an author yet. Name the candidate under Texts.")
    _require_references(len(others))
    return Corpus(own, known.notes), Corpus(others, reference.notes)


class _Model:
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
        _require_references(int((~self.own).sum()))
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


def _require_references(count: int) -> None:
    if count < FEWEST_REFERENCES:
        raise InputError(
            f"This needs {FEWEST_REFERENCES} or more separate reference works by other people, in the "
            f"candidate's language, and there {'is' if count == 1 else 'are'} {count}. Add more: 30 is good."
        )


def _one_author(known: Corpus) -> Corpus:
    """Sub-folders of one author's folder are works, not people."""
    if len({document.author for document in known}) == 1:
        return known
    return Corpus(tuple(replace(document, author=None) for document in known), known.notes)


def _usable(reference: Corpus, known: Corpus) -> tuple[Corpus, tuple[str, ...]]:
    """The reference texts that can stand for other people, and notes on the rest."""
    reasons = {
        "repeat the candidate's": list(map(bool, copies(known, reference))),
        "are not in the candidate's language": foreign(known, reference),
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
    usable = ~np.array(list(reasons.values())).any(axis=0)
    _require_references(int(usable.sum()))
    kept = tuple(document for document, use in zip(reference, usable, strict=True) if use)
    return Corpus(kept), reference.notes + notes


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


def _in_words(log10_lr: float) -> str:
    reached = [step for step, ratio in SCALE.items() if abs(log10_lr) >= round(np.log10(ratio), 3)]
    side = "the same author" if log10_lr > 0 else "a different author"
    return f"{reached[-1]} support for {side}" if reached else _NO_SUPPORT
