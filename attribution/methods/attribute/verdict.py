"""Who wrote this? Scores become a verdict, or a reason for giving none."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.checks import Checked, check
from attribution.errors import InputError
from attribution.features.pieces import PIECE
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.model import Model
from attribution.methods.attribute.stretches import is_shared
from attribution.methods.scorers.base import Floats, Places, Scores, rung
from attribution.methods.scorers.candidates import FEWEST_WORDS
from attribution.methods.scorers.registry import method_named
from attribution.reading import Corpus, Source, read, read_known
from attribution.wording import counted, listed, percent

SHORT = 100
"""Words below which the default method names nobody."""
_CLEAR = 0.7  # The least probability, among the candidates, for naming one.
_NAMED = 0.65  # The least once strangers are allowed for.
_STRANGER = 0.5  # Below this chance that any candidate wrote it, a stranger is the greater doubt.
_NONE = 0.3  # Below this, the verdict is "none of these".


class Outcome(StrEnum):
    NAMED = "named"
    NONE = "none of these"
    EMPTY = "can't tell: almost no text"
    SHORT = "can't tell: too little text"
    FOREIGN = "can't tell: another language"
    ONLY_COPY = "can't tell: it is a candidate's only known work"
    TIE = "can't tell: a tie"
    UNTESTED = "can't tell: too few known works"
    USELESS = "can't tell: the method fails on the known texts"
    SHARED = "can't tell: more than one hand"
    CLOSE = "can't tell: too close"
    OUTSIDER = "can't tell: may be someone else"


_SENTENCES = {
    Outcome.NAMED: "{file} was {degree} written by {closest}: {probability} among these candidates, "
    "and the chance of someone else is {outsider}.",
    Outcome.NONE: "{file} was probably written by none of these authors.",
    Outcome.EMPTY: "Can't tell who wrote {file}: it has almost no text. Check the file, or give more of it.",
    Outcome.SHORT: "Can't tell who wrote {file}: it is closest to {closest}, but {words} words are too few.",
    Outcome.FOREIGN: "Can't tell who wrote {file}: it is not in the language of the known texts.",
    Outcome.ONLY_COPY: "Can't tell who wrote {file}: it repeats a candidate's only known work, "
    "so there is nothing else of theirs to compare it with.",
    Outcome.TIE: "Can't tell who wrote {file}: {tied} tie.",
    Outcome.UNTESTED: "{file} is closest to {closest}, but there are too few known works to tell how sure "
    "that is. Give two or more separate works by each author.",
    Outcome.USELESS: "Can't tell who wrote {file}: the method fails even on the known texts.",
    Outcome.SHARED: "Can't give {file} to one author: parts of it point to different candidates.",
    Outcome.CLOSE: "Can't tell who wrote {file}: {closest} is closest, but only at {probability}, "
    "with {runner_up} next.",
    Outcome.OUTSIDER: "Can't tell who wrote {file}: {closest} is the closest of these candidates, "
    "but it could well be by someone else.",
}
_RANKED = "{file} is closest to {closest}. This method always names a candidate, even for a stranger's text."


@dataclass(frozen=True, eq=False)
class Attribution:
    """The verdict on each questioned text.

    Attributes:
        table: A row a text. `closest` is the best candidate, and `author` the verdict, missing unless
            `verdict` is "named". `probability` is that `closest` wrote it, given that a candidate did;
            `outsider` is the chance that none did. Each is missing where it cannot be measured.
        scores: Texts × authors; higher is closer.
        probabilities: Texts × authors, given that a candidate wrote the text.
    """

    table: pd.DataFrame
    scores: pd.DataFrame
    probabilities: pd.DataFrame
    method: str
    as_typed: bool
    notes: tuple[str, ...]
    known: Corpus = field(repr=False)
    checked: Checked = field(repr=False)
    model: Model = field(repr=False)

    @property
    def summary(self) -> str:
        """The answer in one sentence."""
        if len(self.table) == 1:
            return self.sentence(self.table.file[0])
        named = sorted(Counter(self.table.author.dropna()).items(), key=lambda pair: (-pair[1], pair[0]))
        if named and named[0][1] == len(self.table):
            every = "both" if len(self.table) == 2 else f"all {len(self.table):,}"
            return f"The evidence gives {every} texts to {named[0][0]}."
        parts = [f"{count:,} to {author}" for author, count in named]
        if len(parts) > 4:
            parts = [f"{self.table.author.count():,} to {len(parts):,} different authors"]
        if strangers := int((self.table.verdict == Outcome.NONE).sum()):
            parts.append(f"{strangers:,} to none of the candidates")
        undecided = len(self.table) - self.table.author.count() - strangers
        if not parts:
            return f"Can't tell who wrote any of the {undecided:,} texts; the table says why."
        rest = f"; for {undecided:,} it can't tell" if undecided else ""
        return f"Of {counted(len(self.table), 'text')}, the evidence gives {listed(parts)}{rest}."

    def sentence(self, file: str) -> str:
        """The verdict on one text."""
        at = self.place(file)
        row, scores = self.table.iloc[at], self.scores.iloc[at]
        ranked = row.verdict == Outcome.NAMED and not self.model.method.cautious
        sure = row.probability * (1 - row.outsider) >= 0.9
        return (_RANKED if ranked else _SENTENCES[Outcome(row.verdict)]).format_map(
            row.to_dict()
            | {
                "degree": "very probably" if sure else "probably",
                "probability": percent(row.probability),
                "outsider": percent(row.outsider),
                "tied": listed(scores.index[scores == scores.max()].tolist()),
            }
        )

    def place(self, file: str) -> int:
        """The row of a questioned text."""
        return row_of(self.table, file)


def row_of(table: pd.DataFrame, file: str) -> int:
    """Where a questioned text stands in a result's table."""
    files = table.file.tolist()
    if file not in files:
        raise InputError(f"No questioned text is called {file}. Choose from {listed(files)}.")
    return int(files.index(file))


def attribute(
    known: Source, questioned: Source, *, method: str = "auto", as_typed: bool = False
) -> Attribution:
    """Say who wrote each questioned text.

    Args:
        known: A folder or zip with a sub-folder for each author, a list of authors' folders, or a `Corpus`.
        questioned: A file, folder or zip, a list of those, or a `Corpus`.
        method: "auto", "bigram", "delta" (cosine) or "burrows".
        as_typed: The texts are as their authors typed them, so kinds of quotes, dashes and spacing count.

    Raises:
        InputError: With the cause and the cure, if the texts cannot be used.
    """
    method_named(method)
    known = read_known(known)
    checked = check(known, read(questioned))
    model = checked.known.derive(Model, method, as_typed)
    texts, authors = checked.questioned, np.array(model.known.authors, object)
    tokens = texts.derive(tokens_of)
    without = [model.with_works(copies) for copies in checked.copies]
    scores = model.method.scores(texts, without)

    usable = tokens.words >= FEWEST_WORDS
    shares, among, useless = _calibrated(model, scores, np.diff(tokens.bounds), usable)

    values = np.where(usable[:, None], scores.values.round(9), np.nan)
    first, second = np.argsort(-values, axis=1, kind="stable")[:, :2].T
    rows = np.arange(len(texts))
    foreign, tie = np.array(checked.foreign), values[rows, first] == values[rows, second]
    labels = model.known.labels
    alone = np.array([bool(out) and len(set(np.delete(labels, out))) < len(authors) for out in without])
    # No test on the known texts says how far scores like these can be trusted.
    shares[foreign | alone], among[foreign | alone] = np.nan, np.nan
    probability = shares[rows, first]
    reasons = {Outcome.EMPTY: ~usable, Outcome.FOREIGN: foreign, Outcome.ONLY_COPY: alone, Outcome.TIE: tie}
    if model.method.cautious:
        reasons |= {
            Outcome.SHORT: tokens.words < SHORT,
            Outcome.UNTESTED: np.isnan(probability),
            Outcome.USELESS: useless,
            Outcome.SHARED: _shared(model, scores),
            Outcome.NONE: among < _NONE,
            Outcome.CLOSE: (probability < _CLEAR) & ~(among < _STRANGER),
            Outcome.OUTSIDER: probability * among < _NAMED,
        }
    verdicts = np.select(list(reasons.values()), [str(reason) for reason in reasons], str(Outcome.NAMED))

    files = pd.Index([document.name for document in texts], name="file")
    closest = pd.Series(authors[first], dtype="str").where(usable & ~tie)
    table = pd.DataFrame(
        {
            "file": files,
            "closest": closest,
            "author": closest.where(verdicts == Outcome.NAMED),
            "probability": probability.round(3),
            "verdict": verdicts,
            "outsider": (1 - among).round(3),
            "runner_up": pd.Series(authors[second], dtype="str").where(usable & ~tie),
            "words": tokens.words,
        }
    )
    by_score, by_share = pd.DataFrame(values, files, authors), pd.DataFrame(shares.round(3), files, authors)
    return Attribution(table, by_score, by_share, method, as_typed, checked.notes, known, checked, model)


def _calibrated(
    model: Model, scores: Scores, lengths: Places, usable: NDArray[np.bool_]
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """For each text: the authors' probabilities, the chance that any wrote it, and if the method fails."""
    rungs = np.array([rung(length) for length in lengths.tolist()])
    shares, among = np.full(scores.values.shape, np.nan), np.full(len(lengths), np.nan)
    useless = np.zeros(len(lengths), bool)
    for length, calibration in model.calibrations(np.unique(rungs[usable]).tolist()).items():
        if calibration:
            at = usable & (rungs == length)
            likeness = None if scores.likeness is None else scores.likeness[at]
            shares[at] = calibration.probabilities(scores.values[at])
            among[at] = calibration.among(Scores(scores.values[at], likeness), lengths[at])
            useless[at] = calibration.useless > 0.5
    return shares, among, useless


def _shared(model: Model, scores: Scores) -> NDArray[np.bool_]:
    """Which texts change hands."""
    shared = np.zeros(len(scores.values), bool)
    for at, pieces in enumerate(scores.pieces):
        if len(pieces) >= 4 and (calibration := model.calibration(PIECE)):
            shared[at] = is_shared(calibration.probabilities(pieces))
    return shared
