"""Same author, laid out for the page and the report."""

from collections.abc import Mapping

import pandas as pd

from attribution.charts.verdicts import scale_chart, trials_chart
from attribution.features.style.views import VIEWS
from attribution.methods.rows import row_of
from attribution.methods.verify.examination import Examination
from attribution.methods.verify.verification import Verification
from attribution.methods.verify.wording import ratio
from attribution.report.reliance import VERIFICATION, VERIFICATION_LIMITS, verification_errors
from attribution.report.sections import Report, Section
from attribution.wording import roughly

METHODS = (
    "Texts were cut into pieces of about 1,000 tokens, with repeated proper names masked, and described by "
    f"{len(VIEWS)} kinds of n-gram. With reference works, the cosine between the questioned text and the "
    "candidate's works, less what the reference works explain of it, was standardised against them. With a "
    "background of public corpora, the cosine was also taken after damping the directions in which genres "
    "and subjects differ there. A logistic calibration, fitted on public corpora, turned these into a "
    "likelihood ratio. That was shrunk towards 1 as far as the reference, the background or the questioned "
    "text differed in kind from the candidate's texts, and capped at the number of works or people compared."
)
REFERENCES = (
    "Brümmer, N. and du Preez, J. (2006). Application-independent evaluation of speaker detection. Computer "
    "Speech and Language 20(2-3).",
    "ENFSI (2015). Guideline for evaluative reporting in forensic science.",
)


def readable(result: Verification) -> pd.DataFrame:
    """The verdicts in words."""
    table = result.table
    columns = {
        "Text": table.file,
        "Evidence": table.verdict,
        "Likelihood ratio": table.log10_lr.map(_odds, na_action="ignore"),
        "Words": table.words,
    }
    return pd.DataFrame(columns).dropna(axis="columns", how="all")


def overview(result: Verification) -> list[Section]:
    return [Section("Every text", table=readable(result))] if len(result.table) > 1 else []


def findings(result: Verification, examined: Examination | None) -> list[Section]:
    if not examined:
        return []
    return [*strength(result, examined), *standing(result, examined), habits(result, examined)]


def strength(result: Verification, examined: Examination) -> list[Section]:
    """The ratio on its scale, if there is one, and how often such a ratio misleads."""
    file = examined.file
    if pd.isna(log10_lr := result.table.log10_lr[row_of(result.table, file)]):
        return []
    basis = "built-in public texts" if result.verifier.by_background else "your texts by them"
    about = (
        "The likelihood ratio says how much more likely this style is from one side than from the other. It "
        "is not the chance of authorship, which depends on all else that you know. The words are those of "
        f"the European forensic institutes (ENFSI). How others write is learned from {basis}, and the ratio "
        f"can reach {result.cap} at most.\n\n{verification_errors(examined)}"
    )
    caption = f"The likelihood ratio for {file}, with {result.candidate} as candidate, on the ENFSI scale."
    chart = scale_chart(max(result.cap, 3), log10_lr)
    return [Section("How strong is the evidence?", about, chart, caption=caption)]


def standing(result: Verification, examined: Examination) -> list[Section]:
    """The text among those whose authors are known."""
    trials, score = examined.trials, result.table.score[row_of(result.table, examined.file)]
    if trials.empty:
        return []
    about = (
        "Each dot is an excerpt, about as long as this text, from a work whose author is known. It was "
        "compared with the candidate's other works just as this text was. Further right is more alike."
    )
    columns = {
        "Text": trials.file,
        "By": trials.role.map({"known": result.candidate, "reference": "someone else"}),
        "Score": trials.score,
        "Likelihood ratio": trials.log10_lr.map(_odds, na_action="ignore"),
    }
    return [
        Section("Where the text stands", about, trials_chart(trials, score)),
        Section(
            "The known works' scores", table=pd.DataFrame(columns).dropna(axis=1, how="all"), folded=True
        ),
    ]


def report(result: Verification, examined: Mapping[str, Examination | None]) -> Report:
    """The verdicts, with the evidence on some of the texts."""
    parts = overview(result)
    for file, own in examined.items():
        heading = [Section(f"In detail: {file}", result.sentence(file))] if len(result.table) > 1 else []
        parts += heading + findings(result, own)
    texts = {"Candidate": result.known, "Questioned": result.questioned, "Reference": result.reference}
    return Report(
        "Same author?",
        result.summary,
        parts,
        texts,
        METHODS,
        REFERENCES,
        {"candidate": result.candidate, "as typed": result.as_typed},
        result.notes,
        method=VERIFICATION,
        errors="\n\n".join(dict.fromkeys(verification_errors(own) for own in examined.values() if own)),
        limits=VERIFICATION_LIMITS,
    )


def _odds(log10_lr: float) -> str:
    return f"{roughly(ratio(log10_lr))} to 1" if log10_lr >= 0 else f"1 to {roughly(ratio(log10_lr))}"


def habits(result: Verification, examined: Examination) -> Section:
    if examined.table.empty:
        return Section(
            "Shared and missing habits", f"No habit of {result.candidate}'s stands out at this length."
        )
    compared = ", and more than other people do" * bool(examined.table.others.notna().any())
    about = (
        f"These are what {result.candidate} uses steadily{compared}. The text shares some, and misses "
        "others that so long a text should have. Rates are per 1,000 words and marks. Thousands of smaller "
        "habits count too, and anyone's text has a few of each kind."
    )
    titles = [
        "Word or pair",
        "In this text it is",
        f"By {result.candidate}",
        "By others",
        "In this text",
        "Example",
        "Quoted from",
    ]
    table = examined.table.set_axis(titles, axis="columns").dropna(axis="columns", how="all")
    return Section("Shared and missing habits", about, table=table)
