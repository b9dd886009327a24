"""Why, and how often it errs: the habits that a text shares with the candidate, and tests at its length."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import xlogy

from attribution.features.pieces import spaced
from attribution.features.quotes import quote
from attribution.features.tokens import tokens_of
from attribution.features.usage import habits_in
from attribution.fitted import fitted
from attribution.methods.rows import row_of
from attribution.methods.scorers.base import nearest_calibration_length
from attribution.methods.scorers.candidates import arranged
from attribution.methods.verify.verification import Verification
from attribution.methods.verify.wording import SCALE, ratio
from attribution.reading import Corpus

_EACH = 6  # Shared habits, and missing ones.
_MOST_TEXTS, _MOST_TOKENS = 200, 20_000  # Read of each side, and of each text.
_COLUMNS = ["habit", "finding", "candidate", "others", "text", "example", "source"]


@dataclass(frozen=True, eq=False)
class Examination:
    """The evidence on one questioned text.

    Attributes:
        table: Words and pairs that the candidate uses steadily, and more than others do: the `habit`; the
            `finding`, "shared" or "missing"; its rate per 1,000 tokens by the `candidate`, by `others` and in
            the `text`; and an `example` with its `source`.
        trials: Excerpts of about the text's length, weighed as if questioned: `role`, `file`, `score`,
            `log10_lr`, and whether that `misleads` by supporting the wrong side.
        usual: Where the background gives the ratio: the shares of "others" and of "own" texts that it
            misjudged in public corpora, at about this length.
    """

    file: str
    table: pd.DataFrame
    trials: pd.DataFrame
    usual: dict[str, float] | None


def examine(result: Verification, file: str) -> Examination | None:
    """`None` for a text that could not be compared."""
    at = row_of(result.table, file)
    if pd.isna(result.table.score[at]):
        return None
    length = nearest_calibration_length(int(np.diff(result.questioned.derive(tokens_of).bounds)[at]))
    trials = result.verifier.trials(length)
    wrong = (trials.log10_lr > 0) != (trials.role == "known")
    trials["misleads"] = wrong & (trials.log10_lr.map(ratio) >= SCALE["weak"])
    usual = None
    if result.verifier.by_background:
        errors = fitted("verification")["background errors"]
        usual = errors[min(errors, key=lambda tested: abs(np.log(int(tested) / length)))]
    columns = ["role", "file", "score", "log10_lr", "misleads"]
    return Examination(file, _habits(result, at), trials[columns].round(3), usual)


def examinations(result: Verification, files: tuple[str, ...]) -> dict[str, Examination | None]:
    """For a report on these texts."""
    return {file: examine(result, file) for file in files}


def _uses(corpus: Corpus) -> pd.DataFrame:
    """For each habit's hash: its rate, the share of the texts that have it, and the first of them."""
    order = arranged(corpus).order
    texts = order[spaced(len(order), _MOST_TEXTS)]
    habits = [habits_in(corpus, text, _MOST_TOKENS) for text in texts]
    uses = pd.DataFrame({"text": np.repeat(texts, [*map(len, habits)])}).groupby(np.concatenate(habits)).text
    tokens = max(sum(len(own) + 1 for own in habits) / 2, 1)
    return pd.DataFrame({"rate": uses.size() / tokens, "texts": uses.nunique(), "first": uses.first()})


def _habits(result: Verification, at: int) -> pd.DataFrame:
    known, background = result.known, result.verifier.background
    own = known.derive(_uses)
    own = own[own.texts >= min(len(known), 3)]
    if result.reference and not result.verifier.by_background:
        others = result.reference.derive(_uses).rate.reindex(own.index, fill_value=0).to_numpy()
    else:
        others = background.usage.rates_of(own.index.to_numpy()) if background else np.zeros(len(own))
    found = habits_in(result.questioned, at)
    length, uses = (len(found) + 1) // 2, pd.Series(found).value_counts().reindex(own.index, fill_value=0)
    # The log likelihood ratio of two Poisson rates. A word that others never use is likelier a subject.
    floor = others + own.rate / 20
    weight = xlogy(uses, own.rate / floor) - length * (own.rate - floor)
    steady = (own.rate > 1.5 * others) & ((others > 0) | (not (result.reference or background)))
    shared, missing = steady & (uses > 0) & (weight > 0), steady & (uses == 0) & (length * own.rate > 1.5)
    rows: list[tuple[object, ...]] = []
    for finding, ranked in (("shared", weight[shared]), ("missing", -weight[missing])):
        taken: set[str] = set()
        for habit in ranked.round(9).sort_values(ascending=False, kind="stable").index[: 10 * _EACH]:
            corpus, text = (
                (result.questioned, at) if finding == "shared" else (known, int(own["first"][habit]))
            )
            words, example = _found(corpus, text, habit)
            if sum(row[1] == finding for row in rows) < _EACH and not taken & set(words):
                taken |= set(words)
                usual = others[own.index.get_loc(habit)] if result.reference or background else np.nan
                rates = 1000 * np.array([own.rate[habit], usual, uses[habit] / length])
                rows.append((" ".join(words), finding, *rates.round(2), example, corpus.documents[text].name))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _found(corpus: Corpus, text: int, habit: int) -> tuple[list[str], str]:
    """A habit's tokens, and a quotation of it from a text that has it."""
    tokens = corpus.derive(tokens_of)
    ids = tokens.ids[tokens.of(text)]
    is_pair, start = divmod(int(np.argmax(habits_in(corpus, text) == habit)), len(ids))
    return tokens.vocabulary[ids[start : start + 1 + is_pair]].tolist(), quote(corpus, text, start)
