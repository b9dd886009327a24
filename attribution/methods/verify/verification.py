"""Same author? A likelihood ratio for one candidate against other people."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from attribution.checks import check
from attribution.checks.languages import foreign
from attribution.checks.overlaps import copies
from attribution.features.pieces import PIECE
from attribution.features.tokens import tokens_of
from attribution.methods.rows import row_of
from attribution.methods.scorers.base import nearest_calibration_length
from attribution.methods.scorers.candidates import FEWEST_WORDS
from attribution.methods.verify import wording
from attribution.methods.verify.reference import FEWEST_REFERENCES, folder_of, sides
from attribution.methods.verify.verifier import Verifier
from attribution.reading import Corpus, Source, read

_NO_REFERENCE = Corpus(())


@dataclass(frozen=True, eq=False)
class Verification:
    """The weight of evidence that the candidate wrote each questioned text.

    Attributes:
        table: A row a text: `log10_lr`; the `probability` of the same author at even prior odds; the
            `verdict` in words; and the `score` behind them. The numbers are missing where there is no ratio.
        doubts: For each text, why the comparison is unfair and what to collect; empty if it is fair.
    """

    table: pd.DataFrame
    doubts: tuple[str, ...]
    as_typed: bool
    notes: tuple[str, ...]
    questioned: Corpus = field(repr=False)
    verifier: Verifier = field(repr=False)

    @property
    def known(self) -> Corpus:
        return self.verifier.known

    @property
    def reference(self) -> Corpus:
        return self.verifier.reference

    @property
    def cap(self) -> int:
        """No likelihood ratio goes above this, or below one over it."""
        return self.verifier.cap

    @property
    def yardstick(self) -> pd.DataFrame:
        """The `score` of each known and reference work, by `role` and `file`, as if it were questioned."""
        return self.verifier.trials(PIECE)[["role", "score", "file"]].round(2)

    @property
    def candidate(self) -> str:
        return self.known.documents[0].author or "the candidate"

    @property
    def summary(self) -> str:
        """The answer, and any reason to doubt the comparison."""
        if len(self.table) == 1:
            return self.sentence(self.table.file[0])
        return " ".join(
            [wording.summary(self.table, self.candidate), *dict.fromkeys(filter(None, self.doubts))]
        )

    def sentence(self, file: str) -> str:
        """The evidence on one text."""
        at = row_of(self.table, file)
        return f"{wording.sentence(self.table.iloc[at], self.candidate)} {self.doubts[at]}".strip()


def verify(
    known: Source,
    questioned: Source,
    reference: Source | None = None,
    *,
    candidate: str | None = None,
    as_typed: bool = False,
    pool: bool = False,
) -> Verification:
    """Weigh the evidence that the candidate wrote each questioned text.

    Args:
        known: Texts by the candidate, and perhaps by others, who then join the reference.
        reference: Five or more works by other people, as like the candidate's in kind as possible. Without
            them the built-in background is used, where it covers the case.
        candidate: Which author of the known texts is meant, if there are several.
        as_typed: The texts are as their authors typed them, so kinds of quotes, dashes and spacing count.
        pool: One person wrote all the questioned texts, so they are judged together as one.

    Raises:
        InputError: With the cause and the cure, if the texts cannot be used.
    """
    given = read(reference) if reference else _NO_REFERENCE
    own, others = read(known).derive(sides, given, candidate, folder_of(known))
    checked = check(own, read(questioned), pool=pool)
    verifier, texts = checked.known.derive(Verifier, others, as_typed), checked.questioned
    works, tokens = verifier.works, texts.derive(tokens_of)

    borrowed = copies(verifier.reference, texts) if verifier.reference else [()] * len(texts)
    repeated = (
        [*mine, *np.add(theirs, len(checked.known)).astype(int)]
        for mine, theirs in zip(checked.copies, borrowed, strict=True)
    )
    used = np.array([~np.isin(np.arange(len(works.people)), works.of_texts[own]) for own in repeated])
    strange = np.array(checked.foreign) & (foreign(verifier.reference, texts) if verifier.reference else True)
    problems = {
        "almost no text": tokens.words < FEWEST_WORDS,
        "it is in another language": strange,
        "it repeats the candidate's only known work": ~(used & works.own).any(axis=1),
        "it repeats the reference texts": (used & ~works.own).sum(axis=1)
        < min(FEWEST_REFERENCES - 1, (~works.own).sum()),
    }
    problem = np.select(list(problems.values()), list(problems), "")
    weighed = verifier.weigh(texts, list(used | (problem != "")[:, None])).round(3)
    weighed.loc[problem != "", ["log10_lr", "score"]] = np.nan

    verdicts, doubts = [], []
    for row, cause, length in zip(
        weighed.itertuples(), problem, np.diff(tokens.bounds).tolist(), strict=True
    ):
        if cause:
            verdicts.append(f"no answer ({cause})")
        elif pd.isna(row.log10_lr):
            verdicts.append(
                wording.variation(row.score, verifier.trials(nearest_calibration_length(length)).score)
            )
        else:
            verdicts.append(wording.support(row.log10_lr))
        doubts.append(
            "" if cause else wording.doubt(row.alike, row.match, row.cover, bool(verifier.reference))
        )
    table = pd.DataFrame(
        {
            "file": [document.name for document in texts],
            "probability": (1 / (1 + 10**-weighed.log10_lr)).round(3),
            "log10_lr": weighed.log10_lr + 0,
            "verdict": verdicts,
            "score": weighed.score,
            "words": tokens.words,
        }
    )
    notes = tuple(dict.fromkeys(checked.notes + verifier.notes))
    return Verification(table, tuple(doubts), as_typed, notes, texts, verifier)
