"""The verdicts, and the sentences that give them."""

from collections import Counter
from enum import StrEnum

import pandas as pd

from attribution.wording import counted, listed, percent

SOMEONE_ELSE = "someone else"
_VERY_PROBABLY = 0.9


class Outcome(StrEnum):
    NAMED = "named"
    CLOSEST = "closest only"
    NONE = "none of these"
    EMPTY = "can't tell: almost no text"
    SHORT = "can't tell: too little text"
    FOREIGN = "can't tell: another language"
    ONLY_COPY = "can't tell: it is a candidate's only known work"
    TIE = "can't tell: a tie"
    UNTESTED = "can't tell: too few known works"
    USELESS = "can't tell: the method fails on the known texts"
    SHARED = "can't tell: more than one hand"
    UNLIKE = "can't tell: another kind of text"
    UNEVEN = "can't tell: the candidates' texts differ in kind"
    CLOSE = "can't tell: too close"
    OPEN = "can't tell: may be someone else"


_CANT = "Can't tell who wrote {file}: "
_SENTENCES = {
    Outcome.NAMED: "{file} was {degree} written by {closest}: the chance is {chance}{against}.",
    Outcome.CLOSEST: "{file} is closest to {closest}. This method always finds a closest candidate, even for "
    "a text by someone else.",
    Outcome.NONE: "{file} was probably written by none of these authors: the chance of someone else "
    "is {outsider}.",
    Outcome.EMPTY: _CANT + "it has almost no text. Check the file, or give more of it.",
    Outcome.SHORT: _CANT
    + "it is closest to {closest}, but its {words} words are too few to be sure. Find more "
    "by the same writer, and pool them.",
    Outcome.FOREIGN: _CANT + "it is not in the language of the known texts.",
    Outcome.ONLY_COPY: _CANT
    + "it repeats a candidate's only known work, so there is nothing else of theirs to "
    "compare it with.",
    Outcome.TIE: _CANT + "{tied} tie.",
    Outcome.UNTESTED: "{file} is closest to {closest}, but there are too few known works to tell how sure "
    "that is. Give two or more separate works by each author.",
    Outcome.USELESS: _CANT + "the method fails even on the known texts.",
    Outcome.SHARED: "Can't give {file} to one author: parts of it point to different candidates.",
    Outcome.UNLIKE: _CANT
    + "it is a different kind of writing from all the known texts, which can hide anyone's "
    "style. Collect texts by each candidate that are like it in genre.",
    Outcome.UNEVEN: _CANT
    + "only {closest}'s known texts are of its kind, so anyone's text of that kind would "
    "come closest to {closest}. Collect texts of that kind by the other candidates.",
    Outcome.CLOSE: _CANT + "{closest} is closest, but only at {chance}, with {runner_up} next.",
    Outcome.OPEN: _CANT
    + "{closest} is closest, but only at {chance}, and the chance of someone else is {outsider}.",
}
_UNFAIR = {
    Outcome.UNLIKE: "a different kind of writing from the known texts: collect known texts of that kind",
    Outcome.UNEVEN: "of a kind that only one candidate's known texts are: collect such texts by the others",
}


def sentence(row: pd.Series, scores: pd.Series, closed: bool) -> str:
    """The verdict in a row of `Attribution.table`."""
    outsider = percent(row.outsider)
    words = {
        "degree": "very probably" if row.chance >= _VERY_PROBABLY else "probably",
        "chance": percent(row.chance),
        "outsider": outsider,
        "against": ", if it must be one of the candidates"
        if closed
        else f", against {outsider} for someone else",
        "tied": listed(scores.index[scores == scores.max()].tolist()),
    }
    return _SENTENCES[Outcome(row.verdict)].format_map(row.to_dict() | words)


def summary(table: pd.DataFrame, cautious: bool) -> str:
    """The verdicts on several texts."""
    named = sorted(Counter(table.author.dropna()).items(), key=lambda pair: (-pair[1], pair[0]))
    if named and named[0][1] == len(table):
        every = "both" if len(table) == 2 else f"all {len(table):,}"
        if cautious:
            return f"The evidence gives {every} texts to {named[0][0]}."
        return f"{every.capitalize()} texts are closest to {named[0][0]}."
    shares = [(count, author) for author, count in named]
    if len(shares) > 4:
        shares = [(table.author.count(), f"{len(shares):,} different authors")]
    if denied := int((table.verdict == Outcome.NONE).sum()):
        shares.append((denied, "none of the candidates"))
    undecided, why = len(table) - table.author.count() - denied, _unfair(table)
    if not shares:
        ending = f".{why}" if why else "; the table says why."
        return f"Can't tell who wrote any of the {undecided:,} texts{ending}"
    parts = listed(
        [f"{count:,} to {whom}" if cautious else f"{count:,} closest to {whom}" for count, whom in shares]
    )
    rest = f"; for {undecided:,} it can't tell" if undecided else ""
    verb = "the evidence gives" if cautious else "this method puts"
    return f"Of {counted(len(table), 'text')}, {verb} {parts}{rest}.{why}"


def _unfair(table: pd.DataFrame) -> str:
    counts = {why: int((table.verdict == outcome).sum()) for outcome, why in _UNFAIR.items()}
    return "".join(
        f" {counted(n, 'text')} {'is' if n == 1 else 'are'} {why}." for why, n in counts.items() if n
    )
