"""How reliable it is, laid out for the page and the report."""

from collections.abc import Sequence

import pandas as pd

from attribution.charts import reliability as charts
from attribution.evaluation.experiment import Evaluation
from attribution.evaluation.held_out import accuracy_by_length, calibration_curve
from attribution.methods.attribute.model import Model
from attribution.report.reliance import citable, evaluation_errors
from attribution.report.sections import Report, Section
from attribution.report.tables import titled
from attribution.wording import counted, p_value, percent, roughly

_PROTOCOL = (
    " Each author's works were split at random into training and test works; pieces of one work, and "
    "near-duplicates, stayed on one side."
)


def sections(result: Evaluation, beside: Sequence[Evaluation] = ()) -> list[Section]:
    """One method's tests, with the learning curves of those `beside` it."""
    curves = [result, *(other for other in beside if other.method != result.method)]
    points = pd.concat({each.model.method.title: each.table for each in curves}, names=["Method", None])
    test = result.significance
    return [
        Section(
            "Does more text help?",
            f"Each line is a method's mean accuracy over up to {counted(result.repeats, 'random split')}, "
            "and its band holds eight splits in ten. If a line is still rising at the right, more known text "
            "would help. Chance is the score for always naming the author with most texts.",
            charts.learning_chart(curves),
        ),
        Section("The learning curve in numbers", table=titled(points.droplevel(1)), folded=True),
        Section(
            "Could it be luck?",
            f"The method learned from {result.split:.0%} of the known works, and was tested on the rest. "
            f"The bars show what guessing would score: about {test.chance * test.trials:,.0f} right. "
            f"The exact chance of guessing {test.correct:,} or more right is {p_value(test.p_value)}.",
            charts.chance_chart(test),
        ),
        Section(
            "The chi-square test",
            f"The bigram paper's own test gives chi-square = {test.chi_square:,.1f} and "
            f"{p_value(test.paper_p_value)}. It is approximate, and large for very bad results too, so "
            "quote the exact value above.",
            charts.chi_square_chart(test),
        ),
        Section(
            "Who is mistaken for whom?",
            "Right answers lie on the diagonal. Anything off it is a work given to the wrong author.",
            charts.confusion_chart(result.confusion),
        ),
        Section("The confusion matrix in numbers", table=result.confusion, folded=True),
        *_held_out_sections(result.model),
    ]


def report(result: Evaluation, beside: Sequence[Evaluation] = ()) -> Report:
    method = result.model.method
    settings = {name: getattr(result, name) for name in ("method", "split", "repeats", "seed")}
    return Report(
        "How reliable is it?",
        result.summary,
        sections(result, beside),
        {"Known": result.model.known.corpus},
        method.description + _PROTOCOL,
        method.references,
        settings | {"as typed": "yes" if result.as_typed else "no"},
        result.notes,
        method=citable(result.method),
        errors=evaluation_errors(result.significance),
    )


def _held_out_sections(model: Model) -> list[Section]:
    lengths, honesty = accuracy_by_length(model), calibration_curve(model)
    if lengths.empty:
        return []
    short, long = lengths.iloc[0], lengths.iloc[-1]
    return [
        Section(
            "How long must a text be?",
            f"With one work held out at a time, {percent(short.accuracy)} of excerpts of "
            f"{roughly(short.words)} words go to the right author, and {percent(long.accuracy)} at "
            f"{roughly(long.words)} words. The band is a 95% interval.",
            charts.length_chart(lengths),
        ),
        Section("Accuracy by length in numbers", table=titled(lengths), folded=True),
        Section(
            "Do the probabilities mean what they say?",
            "Of the excerpts given 80%, about 80% should be right, which puts the dots on the line. Dots "
            "below it mean too much confidence. With only a few works by each author they tend to fall "
            "there, since holding one out removes much of what is known.",
            charts.calibration_chart(honesty),
        ),
        Section("Calibration in numbers", table=titled(honesty), folded=True),
    ]
