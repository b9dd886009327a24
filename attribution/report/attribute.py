"""Who wrote this, laid out for the page and the report."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from attribution.charts.theme import author_colours
from attribution.charts.verdicts import ranking_chart, rolling_chart
from attribution.methods.attribute.agreement import agreement
from attribution.methods.attribute.evidence import Evidence, explain
from attribution.methods.attribute.rolling import rolling
from attribution.methods.attribute.verdict import Attribution, Outcome
from attribution.methods.scorers.bigram import Bigram
from attribution.report.reliance import ATTRIBUTION_LIMITS, attribution_errors, citable
from attribution.report.sections import Report, Section, legend, mark, passage
from attribution.report.tables import titled
from attribution.wording import counted, listed, percent, roughly

_MOST_PAIRS, _PAIR_AUTHORS = 500, 5
_CALIBRATION = (
    " Probabilities were calibrated on the known texts, holding out one whole work or more at a time, at the "
    "length of the questioned text."
)
_UNCOMPARED = (Outcome.EMPTY, Outcome.FOREIGN, Outcome.ONLY_COPY)


def readable(result: Attribution) -> pd.DataFrame:
    """The verdicts in words."""
    table = result.table
    return pd.DataFrame(
        {
            "Text": table.file,
            "Verdict": table.author.fillna(table.verdict),
            "Closest": table.closest,
            "Probability among these": table.probability.map(percent, na_action="ignore"),
            "Chance of someone else": table.outsider.map(percent, na_action="ignore"),
            "Words": table.words,
        }
    ).dropna(axis="columns", how="all")


def overview(result: Attribution) -> list[Section]:
    if len(result.table) == 1:
        return []
    numbers = Section("The same in numbers, for a spreadsheet", table=result.table, folded=True)
    return [Section("Every text", table=readable(result)), numbers]


def has_evidence(result: Attribution, file: str) -> bool:
    return result.table.verdict[result.place(file)] not in _UNCOMPARED


def findings(result: Attribution, evidence: Evidence) -> list[Section]:
    """How sure the verdict is."""
    at = result.place(evidence.file)
    scores = result.scores.iloc[at].sort_values(ascending=False, kind="stable")
    shares = result.probabilities.iloc[at][scores.index]
    by_chance = result.model.method.cautious and shares.notna().all()
    chart = ranking_chart(
        shares if by_chance else scores, author_colours(scores.index), probabilities=by_chance
    )
    ranks = scores.rank(method="min", ascending=False).astype(int).astype(str)
    ranking = pd.DataFrame(
        {
            "Rank": ranks.where(~scores.duplicated(keep=False), ranks + " (tie)"),
            "Author": scores.index,
            "Score": scores,
            "Probability": shares.map(percent, na_action="ignore"),
        }
    )
    return [
        Section("How sure is that?", _sureness(result.table.outsider[at], evidence), chart),
        Section("Every candidate's score", table=ranking.reset_index(drop=True), folded=True),
        *_bigram_sections(result, evidence.file, scores.index[:_PAIR_AUTHORS]),
    ]


def habits(result: Attribution, evidence: Evidence) -> Section:
    titles = [
        "Word or pair",
        f"By {evidence.first}",
        f"By {evidence.second}",
        "In this text",
        "Points to",
        "Example",
    ]
    why = (
        f"The model leans most on these to tell {evidence.first} from {evidence.second}. "
        "Rates are per 1,000 words. It weighs thousands of smaller habits too, so some here may point the "
        "other way."
    )
    nothing = f"No single word sets {evidence.first} and {evidence.second} clearly apart in the known texts."
    if pd.isna(result.table.author[result.place(evidence.file)]):
        why = f"No author is named, so this shows only why {evidence.first} comes closest. {why}"
    if evidence.table.empty:
        return Section("Why?", nothing)
    return Section("Why?", why, table=evidence.table.set_axis(titles, axis="columns"))


def highlighted(result: Attribution, evidence: Evidence) -> Section:
    colours = author_colours(result.scores.columns)
    passages = evidence.passages
    strong = np.quantile(passages.leaning.abs(), 0.9) or 1
    marks = [
        mark(text, colours[author], abs(leaning) / strong, f"Leans to {author}")
        for text, leaning in passages.itertuples(index=False)
        for author in [evidence.first if leaning >= 0 else evidence.second]
    ]
    part = f" This is part {evidence.part + 1} of {evidence.parts}." if evidence.parts > 1 else ""
    return Section(
        "Passage by passage",
        "The deeper the colour, the more a passage favours that author over the other. Even one author's "
        f"text has passages of both colours, so look for long runs.{part}",
        html=legend({author: colours[author] for author in (evidence.first, evidence.second)})
        + passage(marks),
    )


def second_looks(result: Attribution, file: str) -> list[Section]:
    """The text from start to end, and the other methods' answers."""
    parts = []
    if along := rolling(result, file):
        hands = list(dict.fromkeys(along.table.closest))
        finding = (
            f"{hands[0]} is the closest candidate from start to end."
            if len(hands) == 1
            else f"The closest candidate changes, between {listed(hands)}. That can mean more than one hand, "
            "a change of subject, or a writer who is not among the candidates."
        )
        titles = ["From word", "To word", "Closest", "Starts near"]
        parts.append(
            Section(
                "One hand throughout?",
                f"{finding} Each point scores a window of about {roughly(along.window)} words.",
                rolling_chart(along, author_colours(result.scores.columns)),
                along.table.set_axis(titles, axis="columns") if len(hands) > 1 else None,
            )
        )
    answers = agreement(result, file)
    closest = result.table.closest[result.place(file)]
    same = int((answers.closest == closest).sum())
    finding = (
        "This method has a tie."
        if pd.isna(closest)
        else f"{same} of the {len(answers)} methods put{'s' * (same == 1)} {closest} first."
    )
    table = answers.assign(probability=answers.probability.map(percent, na_action="ignore")).fillna(
        {"closest": "a tie"}
    )
    caution = "They read the same words, so they can also be wrong together."
    return [
        *parts,
        Section("Do the methods agree?", f"{finding} {caution}", table=titled(table)),
    ]


def report(result: Attribution, files: Sequence[str], against: str | None = None) -> Report:
    """The verdicts, with the evidence on each of `files`."""
    parts, shown = overview(result)[:1], []
    for file in files:
        if len(result.table) > 1:
            parts.append(Section(f"In detail: {file}", result.sentence(file)))
        if has_evidence(result, file):
            shown.append(evidence := explain(result, file, against=against))
            parts += [*findings(result, evidence), habits(result, evidence), highlighted(result, evidence)]
            parts += second_looks(result, file)
    method = result.model.method
    return Report(
        "Who wrote this?",
        result.summary,
        parts,
        {"Known": result.checked.known, "Questioned": result.checked.questioned},
        method.description + (_CALIBRATION if result.table.probability.notna().any() else ""),
        method.references,
        {"method": result.method, "as typed": "yes" if result.as_typed else "no"},
        result.notes,
        method=citable(result.method),
        errors=attribution_errors(shown),
        limits=ATTRIBUTION_LIMITS,
    )


def _sureness(outsider: float, evidence: Evidence) -> str:
    record = evidence.record
    if record is None:
        return (
            "There are too few known works to test the method on, so no probability can be given. The scores "
            "show only who is closest. Add a second separate work, or more, by each author."
        )
    tested = (
        f"On your known texts, cut to about {roughly(record.words)} words and tested one work at a time, "
        f"this method picks the right author for {round(record.accuracy * record.works):,} of "
        f"{counted(record.works, 'work')}. Its true rate is probably between {record.low:.0%} and "
        f"{percent(record.high)} (95% interval)."
    )
    if pd.isna(outsider):
        return tested
    return (
        f"The bars assume that one of the candidates wrote it. The chance that someone else did is "
        f"{percent(outsider)}, starting from one in three.\n\n{tested}"
    )


def _bigram_sections(result: Attribution, file: str, authors: Sequence[str]) -> list[Section]:
    model, at = result.model, result.place(file)
    if not isinstance(model.method, Bigram):
        return []
    without = model.with_works(result.checked.copies[at])
    places = [model.known.authors.index(author) for author in authors]
    pairs = model.method.shared(result.checked.questioned.documents[at].text, places, without)
    pairs = pairs.set_axis(["In this text", *(f"By {author}" for author in authors)], axis="columns")
    trimmed = model.method.trimmed(without)
    left_out = 1 - trimmed.used.sum() / trimmed.tokens.sum()
    return [
        Section(
            "The shared bigrams",
            "An author's score adds both counts of every pair that the author shares with the text. "
            f"These are the commonest of {counted(len(pairs), 'pair')}.",
            table=pairs.head(_MOST_PAIRS).rename_axis("Bigram"),
        ),
        Section(
            "What the equal-length rule left out",
            f"Every author is trimmed to the length of the shortest, which left out {left_out:.0%} of the "
            "known text. Lengths count words and punctuation marks.",
            table=trimmed.set_axis(["Length", "Used"], axis="columns").rename_axis("Author"),
        ),
    ]
