"""Who wrote this, laid out for the page and the report."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from attribution.charts.theme import author_colours
from attribution.charts.verdicts import chances_chart, rolling_chart, scores_chart, weights_chart
from attribution.evaluation.sweep import Sweep
from attribution.methods.attribute.detail import Bigrams, Detail
from attribution.methods.attribute.evidence import Evidence
from attribution.methods.attribute.outcomes import Outcome
from attribution.methods.attribute.rolling import Rolling
from attribution.methods.attribute.verdict import Attribution
from attribution.report import sweep
from attribution.report.reliance import ATTRIBUTION_LIMITS, attribution_errors, citable
from attribution.report.sections import Report, Section, legend, mark, passage
from attribution.report.tables import titled
from attribution.wording import counted, listed, percent, roughly

_CALIBRATION = (
    " Probabilities were calibrated on the known texts, holding out one whole work or more at a time, at the "
    "length of the questioned text."
)
_OPEN_SET = (
    " The chance of someone else is from a logistic model fitted on public corpora, at prior odds of two "
    "to one that a candidate wrote the text."
)


def readable(result: Attribution) -> pd.DataFrame:
    """The verdicts in words."""
    table = result.table
    names = table.author if result.model.method.cautious else "closest to " + table.author
    return pd.DataFrame(
        {
            "Text": table.file,
            "Verdict" if result.model.method.cautious else "Result": names.fillna(table.verdict),
            "Closest": table.closest if result.model.method.cautious else None,
            "Their chance": table.chance.map(percent, na_action="ignore"),
            "Someone else": None if result.closed else table.outsider.map(percent, na_action="ignore"),
            "Words": table.words,
        }
    ).dropna(axis="columns", how="all")


def overview(result: Attribution) -> list[Section]:
    if len(result.table) == 1:
        return []
    numbers = Section("The same in numbers, for a spreadsheet", table=result.table, folded=True)
    return [Section("Every text", table=readable(result)), numbers]


def findings(result: Attribution, evidence: Evidence, bigrams: Bigrams | None) -> list[Section]:
    """How sure the verdict is."""
    at = result.place(evidence.file)
    scores = result.scores.iloc[at].sort_values(ascending=False, kind="stable")
    chances = result.chances.iloc[at].round(3)  # As in the table, from which the verdict's sentence is made.
    colours, ranks = author_colours(scores.index), scores.rank(method="min", ascending=False)
    ranks = ranks.astype(int).astype(str)
    ranking = pd.DataFrame(
        {
            "Rank": ranks.where(~scores.duplicated(keep=False), ranks + " (tie)"),
            "Author": scores.index,
            "Score": scores,
            "Chance": chances.iloc[:-1].map(percent, na_action="ignore")[scores.index],
        }
    ).dropna(axis="columns", how="all")
    if result.model.method.cautious and chances.notna().all():
        chart = chances_chart(
            chances.iloc[:-1][scores.index], None if result.closed else chances.iloc[-1], colours
        )
        about = _about_chances(result.closed, Outcome(result.table.verdict[at])) + "\n\n"
    else:
        chart, about = scores_chart(scores, colours), ""
    caption = f"The candidates for {evidence.file}. {citable(result.method)}."
    return [
        Section("How sure is that?", about + _tested(evidence), chart, caption=caption),
        Section("Every candidate's score", table=ranking.reset_index(drop=True), folded=True),
        *(_bigram_sections(bigrams) if bigrams else ()),
    ]


def habits(result: Attribution, evidence: Evidence) -> Section:
    titles = [
        "Word or pair",
        f"By {evidence.first}",
        f"By {evidence.second}",
        "In this text",
        "Points to",
        "Example",
        "Quoted from",
    ]
    why = (
        f"The model leans most on these to tell {evidence.first} from {evidence.second}. A word counts by "
        "whether its rate in this text is high or low. The bars estimate what each adds; with the thousands "
        "of smaller habits they add up to the lead. The table's rates are per 1,000 words."
    )
    nothing = f"No single word sets {evidence.first} and {evidence.second} clearly apart in the known texts."
    if pd.isna(result.table.author[result.place(evidence.file)]):
        why = f"No author is named, so this shows only why {evidence.first} comes closest. {why}"
    if evidence.table.empty:
        return Section("Why?", nothing)
    chart = weights_chart(evidence, author_colours(result.scores.columns))
    table = evidence.table.sort_values("weight", ascending=False, kind="stable").drop(columns="weight")
    caption = f"The estimated weight of each habit in {evidence.file}. Each bar starts where the last ends."
    return Section("Why?", why, chart, table.set_axis(titles, axis="columns"), caption=caption)


def highlighted(result: Attribution, evidence: Evidence, *, folded: bool = False) -> Section:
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
        folded=folded,
    )


def along_sections(result: Attribution, along: Rolling | None) -> list[Section]:
    """The text from start to end."""
    if not along:
        return []
    hands = list(dict.fromkeys(along.table.closest))
    leads, windows = int((along.scores.idxmax(axis=1) == hands[0]).sum()), len(along.scores)
    finding = f"{hands[0]} is the closest candidate from start to end."
    if len(hands) > 1:
        finding = (
            f"The closest candidate changes, between {listed(hands)}. That can mean more than one hand, "
            "a change of subject, or a writer who is not among the candidates."
        )
    elif leads < windows:
        finding = (
            f"No change of hand was found. {hands[0]} is closest at {leads} of the {windows} points, and "
            "the others lead by too little, or too briefly, to show another hand."
        )
    titles = ["From word", "To word", "Closest", "Starts near"]
    return [
        Section(
            "One hand throughout?",
            f"{finding} Each point scores a window of about {roughly(along.window)} words.",
            rolling_chart(along, author_colours(result.scores.columns)),
            along.table.set_axis(titles, axis="columns") if len(hands) > 1 else None,
        )
    ]


def agreement_section(result: Attribution, file: str, answers: pd.DataFrame) -> Section:
    closest = result.table.closest[result.place(file)]
    same = int((answers.closest == closest).sum())
    finding = (
        "This method has a tie."
        if pd.isna(closest)
        else f"{same} of the {len(answers)} methods put{'s' * (same == 1)} {closest} first."
    )
    table = answers.fillna({"closest": "a tie"})
    caution = "They read the same words, so they can also be wrong together."
    return Section("Do the methods agree?", f"{finding} {caution}", table=titled(table))


def methods(result: Attribution, *, swept: bool = False) -> str:
    """A paragraph that could stand in a paper."""
    table = result.table
    return (
        result.model.description
        + " Kinds of quotation mark, dash and spacing were kept as typed."
        * (result.as_typed and result.method == "auto")
        + _CALIBRATION * bool(table.probability.notna().any())
        + _OPEN_SET * bool(table.outsider.notna().any() and not result.closed)
        + f" {sweep.METHODS}" * swept
    )


def report(result: Attribution, details: Mapping[str, Detail | None], swept: Sweep | None = None) -> Report:
    """The verdicts, with the evidence on some of the texts."""
    parts = overview(result)[:1]
    for file, detail in details.items():
        if len(result.table) > 1:
            parts.append(Section(f"In detail: {file}", result.sentence(file)))
        if detail:
            evidence = detail.evidence
            parts += [
                *findings(result, evidence, detail.bigrams),
                habits(result, evidence),
                highlighted(result, evidence, folded=len(details) > 1),
                *along_sections(result, detail.along),
                agreement_section(result, file, detail.agreement),
            ]
    parts += sweep.sections(swept, result) if swept else ()
    return Report(
        "Who wrote this?",
        result.summary,
        parts,
        {"Known": result.checked.known, "Questioned": result.checked.questioned},
        methods(result, swept=bool(swept)),
        result.model.method.references,
        {"method": result.method, "as typed": result.as_typed, "must be a candidate": result.closed}
        | result.model.features.changed,
        result.notes,
        method=citable(result.method),
        errors=attribution_errors(detail.evidence for detail in details.values() if detail),
        limits=ATTRIBUTION_LIMITS,
    )


def _about_chances(closed: bool, verdict: Outcome) -> str:
    if verdict == Outcome.SHARED:
        return "These chances hold only if one person wrote it all, which seems not to be so."
    if closed:
        return "You have said that it must be one of the candidates, so their chances add up to 100%."
    return (
        "These chances add up to 100%. They assume that, before its style is looked at, a text like this is "
        "by one of your candidates two times in three."
    )


def _tested(evidence: Evidence) -> str:
    record, left_out = evidence.record, listed(evidence.untested, 3)
    if record is None:
        return (
            "There are too few known works to test the method on, so no probability can be given. The scores "
            "show only who is closest. Add a second separate work, or more, by each author."
        )
    return (
        f"On your known texts, cut to about {roughly(record.words)} words and each left out of training, "
        f"this method puts the right author first for {round(record.accuracy * record.works):,} of "
        f"{counted(record.works, 'work')}. Its true rate is probably between {record.low:.0%} and "
        f"{percent(record.high)} (95% interval)."
    ) + f" Not tested, as too short, an author's only work or outside the sample: {left_out}." * bool(
        left_out
    )


def _bigram_sections(bigrams: Bigrams) -> list[Section]:
    titles = ["In this text", *(f"By {author}" for author in bigrams.shared.columns[1:])]
    pairs, trimmed = bigrams.shared.set_axis(titles, axis="columns"), bigrams.trimmed
    left_out = 1 - trimmed.used.sum() / trimmed.tokens.sum()
    return [
        Section(
            "The shared bigrams",
            "An author's score adds both counts of every pair that the author shares with the text. "
            f"There are {counted(len(pairs), 'pair')}, and each column of points adds up to a score.",
            table=pairs.join(bigrams.points.add_prefix("Points for ")).rename_axis("Bigram"),
        ),
        Section(
            "What the equal-length rule left out",
            f"Every author is trimmed to the length of the shortest, which left out {left_out:.0%} of the "
            "known text. Lengths count words and punctuation marks.",
            table=trimmed.set_axis(["Length", "Used"], axis="columns").rename_axis("Author"),
        ),
    ]
