"""Same author? A likelihood ratio for one candidate against other people."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from attribution.checks import check
from attribution.checks.languages import foreign
from attribution.checks.overlaps import copies
from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.verdict import row_of
from attribution.methods.scorers.candidates import FEWEST_WORDS
from attribution.methods.verify.reference import FEWEST_REFERENCES, ReferenceModel, require_references
from attribution.reading import Corpus, Source, read
from attribution.wording import counted, listed, roughly

SCALE = {"weak": 2, "moderate": 10, "moderately strong": 100}
"""The ENFSI verbal scale, by the likelihood ratio at which each step starts, as far as the cap can reach."""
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
        counts = {
            self.candidate: same,
            f"someone other than {self.candidate}": other,
            "neither side": len(self.table) - same - other,
        }
        parts = [f"{side} for {count:,}" for side, count in counts.items() if count]
        return f"Of {counted(len(self.table), 'text')}, the evidence supports {listed(parts)}."

    def sentence(self, file: str) -> str:
        """The evidence on one text."""
        row = self.table.iloc[row_of(self.table, file)]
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
    model = ReferenceModel(checked.known, read(reference), as_typed)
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
    require_references(len(others))
    return Corpus(own, known.notes), Corpus(others, reference.notes)


def _one_author(known: Corpus) -> Corpus:
    """Sub-folders of one author's folder are works, not people."""
    if len({document.author for document in known}) == 1:
        return known
    return Corpus(tuple(replace(document, author=None) for document in known), known.notes)


def _in_words(log10_lr: float) -> str:
    reached = [step for step, ratio in SCALE.items() if abs(log10_lr) >= round(np.log10(ratio), 3)]
    side = "the same author" if log10_lr > 0 else "a different author"
    return f"{reached[-1]} support for {side}" if reached else _NO_SUPPORT
