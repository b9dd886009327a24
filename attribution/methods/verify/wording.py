"""A likelihood ratio in words."""

import pandas as pd

from attribution.wording import counted, listed, roughly

SCALE = {"weak": 2, "moderate": 10, "moderately strong": 100}
"""The ENFSI verbal scale, by the likelihood ratio at which each step starts, as far as the cap can reach."""
_NO_SUPPORT = "no support either way"
_FEWEST_TRIALS = 3
_WITHIN, _OUTSIDE, _UNKNOWN = (
    "no ratio: within the candidate's own variation",
    "no ratio: outside the candidate's own variation",
    "no ratio: too few known works",
)
_VARIATION = {
    _WITHIN: "{file} is as like {who}'s works as those are like one another. That does not show who wrote "
    "it, since other people's texts may be too.",
    _OUTSIDE: "{file} is less like {who}'s works than any of those is like the rest. A new subject can cause "
    "that, as well as another author.",
    _UNKNOWN: "Can't tell whether {who} wrote {file}: it takes three or more known works to see how "
    "{who} varies.",
}
_COLLECT = "texts by five or more other people, like the candidate's in genre and period"


def ratio(log10_lr: float) -> float:
    """The ratio in favour of the likelier side, as it is shown: to two significant figures."""
    return float(f"{10 ** abs(log10_lr):.2g}")


def support(log10_lr: float) -> str:
    """The step of the scale, which goes by the ratio as shown.

    >>> support(0.999), support(-0.5)
    ('moderate support for the same author', 'weak support for a different author')
    """
    reached = [step for step, least in SCALE.items() if ratio(log10_lr) >= least]
    side = "the same author" if log10_lr > 0 else "a different author"
    return f"{reached[-1]} support for {side}" if reached else _NO_SUPPORT


def variation(score: float, own: pd.Series) -> str:
    """Where a text stands among the candidate's own held-out works."""
    return _UNKNOWN if len(own) < _FEWEST_TRIALS else _WITHIN if score >= own.min().round(3) else _OUTSIDE


def doubt(alike: float, match: float, cover: float, has_reference: bool) -> str:
    """From the gates of a ratio, why it was held back and what to collect."""
    if not (has_reference or cover):
        return f"There is no ratio, as nothing shows how others write this kind of text. Add {_COLLECT}."
    if alike < 0.5:
        return (
            "Writing of a different kind from the known texts can hide anyone's style, so it counts for "
            "little or nothing. Collect texts by the candidate that are like it in genre."
        )
    if has_reference and match < 0.5:
        instead = (
            "the built-in background stands in for them" if cover else "they count for little or nothing"
        )
        cause = "The reference texts are a different kind of writing from the candidate's"
        return f"{cause}, so {instead}. Collect {_COLLECT}."
    return ""


def sentence(row: pd.Series, candidate: str) -> str:
    if row.verdict in _VARIATION:
        return _VARIATION[row.verdict].format(file=row.file, who=candidate)
    if pd.isna(row.log10_lr) or row.verdict == _NO_SUPPORT:
        return f"For {row.file}, there is {row.verdict}."
    who = [candidate, "someone else"][:: 1 if row.log10_lr > 0 else -1]
    return (
        f"For {row.file}, there is {row.verdict}: its style is about {roughly(ratio(row.log10_lr))} "
        f"times as likely if {who[0]} wrote it as if {who[1]} did."
    )


def summary(table: pd.DataFrame, candidate: str) -> str:
    verdicts, texts = table.verdict, counted(len(table), "text")
    if verdicts.isin([_WITHIN, _OUTSIDE]).any():
        within, outside = (int((verdicts == side).sum()) for side in (_WITHIN, _OUTSIDE))
        return f"Of {texts}, {candidate}'s own variation takes in {within:,} and leaves out {outside:,}."
    if table.log10_lr.isna().all():
        return f"There is no answer for any of the {texts}; the table says why."
    counts = {
        candidate: verdicts.str.endswith("the same author").sum(),
        f"someone other than {candidate}": verdicts.str.endswith("a different author").sum(),
        "neither side": (verdicts == _NO_SUPPORT).sum(),
    }
    unanswered = int(table.log10_lr.isna().sum())
    parts = listed([f"{side} for {count:,}" for side, count in counts.items() if count])
    rest = f"; for {unanswered:,} there is no answer" if unanswered else ""
    return f"Of {texts}, the evidence supports {parts}{rest}."
