"""Who wrote this? Scores become a verdict, or a reason for giving none."""

from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
import pandas as pd

from attribution.checks import Checked
from attribution.features.frequent.settings import Settings
from attribution.features.tokens import tokens_of
from attribution.methods.attribute import outcomes
from attribution.methods.attribute.model import Model
from attribution.methods.attribute.outcomes import SOMEONE_ELSE, Outcome
from attribution.methods.attribute.stretches import changes_of_hand
from attribution.methods.rows import row_of
from attribution.methods.scorers.candidates import FEWEST_WORDS
from attribution.methods.scorers.settings import features_for, prepared
from attribution.reading import Corpus, Source, read, read_known

_NAMED, _CLEAR = 0.71, 0.85  # The least chance for naming a candidate: in all, and among the candidates.
_NONE = 0.85  # The least chance of someone else for "none of these".
_SHORT = 150  # Words under which length is given as the reason for an open verdict. It decides nothing.


@dataclass(frozen=True, eq=False)
class Attribution:
    """The verdict on each questioned text.

    Attributes:
        table: A row a text. `closest` is the best candidate, and `author` the verdict, missing for "none of
            these" and "can't tell". `chance` is that `closest` wrote it, and `outsider` that someone else
            did; `probability` is that `closest` did, given that a candidate did. Each is missing where it
            cannot be measured.
        scores: Texts × authors; higher is closer.
        chances: Texts × (authors, then someone else). A row adds up to 1.
        probabilities: Texts × authors, given that a candidate wrote the text.
    """

    table: pd.DataFrame
    scores: pd.DataFrame
    chances: pd.DataFrame
    probabilities: pd.DataFrame
    method: str
    as_typed: bool
    closed: bool
    notes: tuple[str, ...]
    known: Corpus = field(repr=False)
    checked: Checked = field(repr=False)
    model: Model = field(repr=False)

    @property
    def summary(self) -> str:
        """The answer in a sentence or two."""
        if len(self.table) == 1:
            return self.sentence(self.table.file[0])
        return outcomes.summary(self.table, self.model.method.cautious)

    def sentence(self, file: str) -> str:
        """The verdict on one text."""
        at = self.place(file)
        return outcomes.sentence(self.table.iloc[at], self.scores.iloc[at], self.closed)

    def place(self, file: str) -> int:
        """The row of a questioned text."""
        return row_of(self.table, file)


def attribute(
    known: Source,
    questioned: Source,
    *,
    method: str = "auto",
    as_typed: bool = False,
    closed: bool = False,
    pool: bool = False,
    **settings: Unpack[Settings],
) -> Attribution:
    """Say who wrote each questioned text.

    Args:
        known: A folder or zip with a sub-folder for each author, a list of authors' folders, or a `Corpus`.
        questioned: A file, folder or zip, a list of those, or a `Corpus`.
        method: "auto", "bigram", "delta" (cosine) or "burrows".
        as_typed: The texts are as their authors typed them, so kinds of quotes, dashes and spacing count.
        closed: Other evidence shows that it must be one of the candidates.
        pool: One person wrote all the questioned texts, so they are judged together as one.
        settings: What a Delta counts: see `Features`. Every method takes `punctuation=False`.

    Raises:
        InputError: With the cause and the cure, if the texts cannot be used.
    """
    features = features_for(method, settings)
    known = read_known(known)
    checked = prepared(known, read(questioned), features, pool=pool)
    model = checked.known.derive(Model, method, as_typed, features)
    texts, authors = checked.questioned, np.array(model.known.authors, object)
    words, rows = texts.derive(tokens_of).words, np.arange(len(texts))
    without = [model.with_works(copies) for copies in checked.copies]
    scores = model.method.scores(texts, without)

    usable, foreign = words >= FEWEST_WORDS, np.array(checked.foreign)
    alone = np.array(
        [bool(out) and len(set(np.delete(model.known.labels, out))) < len(authors) for out in without]
    )
    # For the last two, no test on the known texts says how far the scores can be trusted.
    weighed = model.weigh(texts, scores, without, usable & ~foreign & ~alone)
    probabilities = weighed.probabilities
    # Adding nought times a probability keeps a missing row missing.
    chances = np.column_stack([probabilities, 0 * probabilities[:, 0]]) if closed else weighed.chances

    values = np.where(usable[:, None], scores.values.round(9), np.nan)
    first, second = np.argsort(-values, axis=1, kind="stable")[:, :2].T
    tie, chance, outsider = values[rows, first] == values[rows, second], chances[rows, first], chances[:, -1]
    reasons = {Outcome.EMPTY: ~usable, Outcome.FOREIGN: foreign, Outcome.ONLY_COPY: alone, Outcome.TIE: tie}
    if model.method.cautious:
        reasons |= {
            Outcome.UNTESTED: np.isnan(chance),
            Outcome.USELESS: weighed.useless,
            Outcome.SHARED: changes_of_hand(model, texts, without),
            Outcome.NAMED: (chance >= _NAMED) & (probabilities[rows, first] >= _CLEAR),
            Outcome.NONE: outsider >= _NONE,
            Outcome.UNLIKE: ~weighed.alike.any(axis=1),
            Outcome.UNEVEN: weighed.alike[rows, first] & ~weighed.rivalled[first],
            Outcome.SHORT: words < _SHORT,
            Outcome.OPEN: (outsider > 1 - outsider - chance) & (chance < _NAMED),
        }
    last = Outcome.CLOSE if model.method.cautious else Outcome.CLOSEST
    verdicts = np.select(list(reasons.values()), [str(reason) for reason in reasons], str(last))

    files = pd.Index([document.name for document in texts], name="file")
    closest = pd.Series(authors[first], dtype="str").where(usable & ~tie)
    table = pd.DataFrame(
        {
            "file": files,
            "closest": closest,
            "author": closest.where(np.isin(verdicts, [Outcome.NAMED, Outcome.CLOSEST])),
            "probability": probabilities[rows, first].round(3),
            "verdict": verdicts,
            "outsider": outsider.round(3),
            "runner_up": pd.Series(authors[second], dtype="str").where(usable & ~tie),
            "words": words,
            "chance": chance.round(3),
        }
    )
    return Attribution(
        table,
        pd.DataFrame(values, files, authors),
        pd.DataFrame(chances, files, [*authors, SOMEONE_ELSE]),
        pd.DataFrame(probabilities.round(3), files, authors),
        method,
        as_typed,
        closed,
        checked.notes,
        known,
        checked,
        model,
    )
