"""Same author, laid out for the page and the report."""

from collections.abc import Sequence

import pandas as pd

from attribution.charts.verdicts import scale_chart, yardstick_chart
from attribution.methods.attribute.verdict import row_of
from attribution.methods.verify.verification import SCALE, Verification
from attribution.report.reliance import VERIFICATION, VERIFICATION_LIMITS, verification_errors
from attribution.report.sections import Report, Section
from attribution.report.tables import titled
from attribution.wording import counted, listed, roughly

_METHODS = (
    "Texts were cut into pieces of about 1,000 tokens, with repeated proper names masked, and described by "
    "11 kinds of n-gram. The cosine between the questioned text and the candidate's works, less what the "
    "reference works explain of it, was standardised against the reference works. A logistic calibration, "
    "fitted on public corpora and adjusted by the candidate's own held-out works, turned that score into a "
    "likelihood ratio, capped at the number of reference works."
)
_REFERENCES = (
    "Koppel, M. and Winter, Y. (2014). Determining if two documents are written by the same author. "
    "Journal of the Association for Information Science and Technology 65(1).",
    "ENFSI (2015). Guideline for evaluative reporting in forensic science.",
)


def readable(result: Verification) -> pd.DataFrame:
    """The verdicts in words."""
    table = result.table
    ratios = table.log10_lr.map(
        lambda log: f"{roughly(10**log)} to 1" if log >= 0 else f"1 to {roughly(10**-log)}",
        na_action="ignore",
    )
    columns = {
        "Text": table.file,
        "Evidence": table.verdict,
        "Likelihood ratio": ratios,
        "Words": table.words,
    }
    return pd.DataFrame(columns)


def overview(result: Verification) -> list[Section]:
    return [Section("Every text", table=readable(result))] if len(result.table) > 1 else []


def findings(result: Verification, file: str) -> list[Section]:
    row = result.table.iloc[row_of(result.table, file)]
    if pd.isna(row.log10_lr):
        return []
    steps = listed([f"{step} from {ratio}" for step, ratio in SCALE.items()])
    references = counted(int((result.yardstick.role == "reference").sum()), "reference work")
    return [
        Section(
            "How strong is the evidence?",
            "The likelihood ratio says how much more likely this style is from one side than from the "
            "other. It is not the chance of authorship, which depends on all else that you know. On the "
            f"scale of the European forensic institutes (ENFSI), support is {steps}.\n\nYour {references} "
            f"can support a ratio of {result.cap} at most. Works by more people raise that cap.",
            scale_chart(result, row.log10_lr),
        ),
        Section(
            "Where the text stands",
            "Each dot is a work whose author is known, compared with the candidate's other works. If the "
            "reference texts differ from this one in genre, subject or period more than the candidate's "
            "do, the evidence for the candidate is overstated.",
            yardstick_chart(result, row.score),
        ),
        Section("The known works' scores", table=titled(result.yardstick), folded=True),
    ]


def report(result: Verification, files: Sequence[str]) -> Report:
    """The verdicts, with the evidence on each of `files`."""
    parts = overview(result)
    for file in files:
        heading = [Section(f"In detail: {file}", result.sentence(file))] if len(result.table) > 1 else []
        parts += heading + findings(result, file)
    texts = {"Candidate": result.known, "Questioned": result.questioned, "Reference": result.reference}
    settings = {"as typed": "yes" if result.as_typed else "no"}
    return Report(
        "Same author?",
        result.summary,
        parts,
        texts,
        _METHODS,
        _REFERENCES,
        settings,
        result.notes,
        method=VERIFICATION,
        errors=verification_errors(result, files),
        limits=VERIFICATION_LIMITS,
    )
