"""All that is shown of one questioned text."""

from dataclasses import dataclass

import pandas as pd

from attribution.methods.attribute.agreement import agreement
from attribution.methods.attribute.evidence import Evidence, explain
from attribution.methods.attribute.outcomes import Outcome
from attribution.methods.attribute.rolling import Rolling, rolling
from attribution.methods.attribute.verdict import Attribution
from attribution.methods.scorers.bigram import Bigram

_UNCOMPARED = (Outcome.EMPTY, Outcome.FOREIGN, Outcome.ONLY_COPY)
_PAIR_AUTHORS = 5


@dataclass(frozen=True, eq=False)
class Bigrams:
    """The workings of bigram scoring.

    Attributes:
        shared: Each shared pair's count in the text, and then for each of the closest few authors.
        trimmed: Each author's `tokens`, and how many the equal-length rule `used`.
    """

    shared: pd.DataFrame
    trimmed: pd.DataFrame

    @property
    def points(self) -> pd.DataFrame:
        """Pairs × authors: both counts, if the author has the pair. A column adds up to their score."""
        theirs = self.shared.iloc[:, 1:]
        return theirs.add(self.shared.iloc[:, 0], axis="index").where(theirs > 0, 0)


@dataclass(frozen=True, eq=False)
class Detail:
    evidence: Evidence
    bigrams: Bigrams | None
    along: Rolling | None
    agreement: pd.DataFrame


def has_evidence(result: Attribution, file: str) -> bool:
    return result.table.verdict[result.place(file)] not in _UNCOMPARED


def bigrams(result: Attribution, file: str) -> Bigrams | None:
    """`None` for any other method."""
    model, at = result.model, result.place(file)
    if not isinstance(model.method, Bigram):
        return None
    without = model.with_works(result.checked.copies[at])
    authors = result.scores.iloc[at].sort_values(ascending=False, kind="stable").index[:_PAIR_AUTHORS]
    places = [model.known.authors.index(author) for author in authors]
    shared = model.method.shared(result.checked.questioned.documents[at].text, places, without)
    return Bigrams(shared.set_axis(["", *authors], axis="columns"), model.method.trimmed(without))


def details(
    result: Attribution, files: tuple[str, ...], against: str | None = None
) -> dict[str, Detail | None]:
    """For a report on these texts; `None` for one that could not be compared.

    The evidence is `against` that candidate, where they are one of the rivals.
    """

    def rival(file: str) -> str | None:
        scores = result.scores.iloc[result.place(file)]
        return against if against in scores.index.drop(scores.idxmax()) else None

    return {
        file: Detail(
            explain(result, file, against=rival(file)),
            bigrams(result, file),
            rolling(result, file),
            agreement(result, file),
        )
        if has_evidence(result, file)
        else None
        for file in files
    }
