"""How reliable it is, laid out for the page and the report."""

from collections.abc import Sequence

import pandas as pd

from attribution.charts import reliability as charts
from attribution.evaluation.experiment import TESTED, TRAINED, Evaluation
from attribution.evaluation.held_out import accuracy_by_length, calibration_curve
from attribution.methods.attribute.model import Model
from attribution.report.reliance import citable, evaluation_errors
from attribution.report.sections import Report, Section
from attribution.report.tables import titled
from attribution.wording import counted, listed, p_value, percent, roughly

_PROTOCOL = (
    " Each author's works were split at random into training and test works; pieces of one work, and "
    "near-duplicates, stayed on one side."
)


def luck(result: Evaluation) -> Section:
    test, works = result.significance, result.model.known.works.max() + 1
    return Section(
        "Could it be luck?",
        f"The method learned from {result.trained:,} of the {counted(works, 'known work')}, and was tested "
        f"on {test.trials:,}. “Guessing” means being right {test.chance:.0%} of the time, which is what "
        "always naming the author with most tested works would score. The bars show how that turns out; the "
        f"exact chance of {test.correct:,} or more right is {p_value(test.p_value)}.",
        charts.chance_chart(test),
    )


def mistakes(result: Evaluation) -> list[Section]:
    wrong, texts = result.misjudged, result.texts
    named = [
        f"{row.file} ({'a tie' if pd.isna(row.closest) else f'given to {row.closest}'})"
        for row in wrong.itertuples()
    ]
    left_out = texts.file[~texts.use.isin([TRAINED, TESTED])].tolist()
    finding = f"Misjudged: {listed(named, 8)}." if named else "No tested work was misjudged."
    finding += f" Neither learned from nor tested: {listed(left_out)}." if left_out else ""
    return [
        Section(
            "Who is mistaken for whom?",
            f"{finding}\n\nEach square counts works. They were judged rightly where its row and its column "
            "name the same author.",
            charts.confusion_chart(result.confusion),
        ),
        Section("What became of each text", table=titled(texts, file="Text"), folded=True),
        Section("The confusion matrix in numbers", table=result.confusion, folded=True),
    ]


def learning(result: Evaluation, beside: Sequence[Evaluation] = ()) -> list[Section]:
    """One method's learning curve, with the curves of those `beside` it."""
    curves = [result, *(other for other in beside if other.method != result.method)]
    tables = {each.model.method.title: charts.distinct(each.table).drop(columns="share") for each in curves}
    about = (
        f"Each line is a method's mean accuracy over up to {counted(result.repeats, 'random split')}. The "
        "band, for your chosen method, holds eight splits in ten. If a line is still rising at the right, "
        "more known text would help."
    )
    draw = charts.learning_chart
    if len(sizes := result.table.training_texts.unique()) == 1:
        draw = charts.accuracy_chart
        about = (
            f"With so few works there is no curve: every split learns from {sizes[0]:g} of the "
            f"{len(result.texts):,} texts. Each bar is a method's mean accuracy. Add a third work by an "
            "author to see whether more text helps."
        )
    points = titled(pd.concat(tables, names=["Method", None]).droplevel(1))
    return [
        Section("Does more text help?", about, draw(curves)),
        Section("The learning curve in numbers", table=points, folded=True),
    ]


def chi_square(result: Evaluation) -> list[Section]:
    test = result.significance
    about = (
        f"The test published with bigram scoring gives chi-square = {test.chi_square:,.1f} and "
        f"{p_value(test.paper_p_value)}. It is approximate, and large for very bad results too, so "
        f"quote the exact value, {p_value(test.p_value)}."
    )
    return [Section("The chi-square test", about, charts.chi_square_chart(test))]


def methods(result: Evaluation) -> str:
    """A paragraph that could stand in a paper."""
    return (
        f"{result.model.description}{_PROTOCOL} The exact binomial test is on one split "
        f"(seed {result.seed}), with {counted(result.trained, 'work')} for training and "
        f"{result.significance.trials:,} for testing."
    )


def report(result: Evaluation, beside: Sequence[Evaluation] = ()) -> Report:
    method = result.model.method
    settings = {name: getattr(result, name) for name in ("method", "split", "repeats", "seed")}
    return Report(
        "How reliable is it?",
        result.summary,
        [
            *learning(result, beside),
            luck(result),
            *chi_square(result),
            *mistakes(result),
            *by_length(result.model),
        ],
        {"Known": result.model.known.corpus},
        methods(result),
        method.references,
        settings | {"as typed": "yes" if result.as_typed else "no"} | result.model.features.changed,
        result.notes,
        method=citable(result.method),
        errors=evaluation_errors(result.significance),
    )


def by_length(model: Model) -> list[Section]:
    lengths, honesty = accuracy_by_length(model), calibration_curve(model)
    if lengths.empty:
        return []
    short, long = lengths.iloc[0], lengths.iloc[-1]
    return [
        Section(
            "How long must a text be?",
            f"With each work left out of training, {percent(short.accuracy)} of excerpts of "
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
