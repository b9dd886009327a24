"""A case's questions, answered with the settings that their pages were left at."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from natsort import natsorted

from attribution.case.mapping import mapped
from attribution.case.parts import parts
from attribution.case.questions import QUESTIONS
from attribution.case.results import Results
from attribution.case.settings import Values, among, attributing, evaluating, options, sweeping
from attribution.case.workspace import Role, Workspace
from attribution.errors import InputError
from attribution.evaluation.experiment import evaluate
from attribution.evaluation.sweep import sweep
from attribution.heap import making_room
from attribution.methods.attribute.detail import details
from attribution.methods.attribute.verdict import attribute
from attribution.methods.hands import Grouping, second_opinion
from attribution.methods.scorers.registry import METHODS
from attribution.methods.verify.examination import examinations
from attribution.methods.verify.verification import verify
from attribution.reading import Corpus
from attribution.report import attribute as attribute_layout
from attribution.report import parts as parts_layout
from attribution.report import reliability as reliability_layout
from attribution.report import style_map as style_map_layout
from attribution.report import verify as verify_layout
from attribution.report.sections import MOST_DETAILED, Report

Texts = Mapping[Role, Corpus]


@dataclass(frozen=True, eq=False)
class Finding:
    """The report on one question, and its result's table; `None` if the question has no answer."""

    report: Report
    table: pd.DataFrame | None = None


def questions_of(space: Workspace) -> list[str]:
    """Those that the texts allow. Two wait until their page was opened.

    They are “Same author?” among several authors, and “Who wrote which part?” without a book.
    """
    waits = {"verify": len(space.authors) > 1, "chapters": not space.texts["book"]}
    return [
        name
        for name, question in QUESTIONS.items()
        if question.is_ready(space) and (name in space.settings or not waits.get(name))
    ]


def findings(space: Workspace) -> list[Finding]:
    """The answers to all of a case's questions, but for those that were left out of its report."""
    chosen = [name for name in questions_of(space) if space.settings.get("report", {}).get(name, True)]
    if not chosen:
        needs = " ".join(f"{question.title} {question.advice}" for question in QUESTIONS.values())
        raise InputError(f"This case has no question to answer. {needs}")
    with space.results.showing("report"), making_room(space.results.shed):
        return [finding(name, space.usable, space.settings, space.results) for name in chosen]


def finding(
    name: str, texts: Texts, pages: Mapping[str, Values], results: Results, *, brief: bool = False
) -> Finding:
    """The answer to one of `QUESTIONS`. The calls are the page's own, so `results` may have them already.

    A `brief` report has the evidence only on the text that the page was left at.
    """
    settings = {page: {**pages[page], "brief": brief} for page in QUESTIONS if page in pages}
    hashable = tuple(texts.items()), json.dumps(settings, sort_keys=True)
    try:
        return results.remember(_finding, name, *hashable, results)
    except InputError as error:
        return Finding(Report(QUESTIONS[name].title, f"This could not be answered. {error}", (), {}, ""))


def _finding(name: str, roles: tuple[tuple[Role, Corpus], ...], settings: str, results: Results) -> Finding:
    texts, pages = dict(roles), json.loads(settings)
    # In a view of their own, the models can be shed while the finding stays.
    with results.showing(("finding", name), beside=True):
        if name == "style_map":  # It shows the verdicts of the other pages too.
            return _style_map(texts, pages, results.remember)
        return _ANSWERS[name](texts, pages.get(name, {}), results.remember)


def _attribute(texts: Texts, settings: Values, remember: Callable[..., Any]) -> Finding:
    sides = texts["known"], texts["questioned"]
    result = remember(attribute, *sides, **attributing(settings))
    found = remember(details, result, _detailed(result.table.file, settings), settings.get("against"))
    swept = remember(sweep, *sides, **sweeping(settings)) if settings.get("swept") else None
    return Finding(attribute_layout.report(result, found, swept), result.table)


def _verify(texts: Texts, settings: Values, remember: Callable[..., Any]) -> Finding:
    candidate = among(_authors(texts["known"]), settings.get("candidate"))
    chosen = options(settings, as_typed=False, pool=False)
    result = remember(
        verify, texts["known"], texts["questioned"], texts["reference"], candidate=candidate, **chosen
    )
    examined = remember(examinations, result, _detailed(result.table.file, settings))
    return Finding(verify_layout.report(result, examined), result.table)


def _chapters(texts: Texts, settings: Values, remember: Callable[..., Any]) -> Finding:
    found = parts(texts, settings, remember)
    book, result, listed = found.book, found.result, parts_layout.listed_settings(*found.settings)
    vote = (
        remember(second_opinion, book, result, seed=listed["seed"]) if isinstance(result, Grouping) else None
    )
    return Finding(parts_layout.report(book, result, found.known, vote, **listed), result.table)


def _reliability(texts: Texts, settings: Values, remember: Callable[..., Any]) -> Finding:
    result = remember(evaluate, texts["known"], **evaluating(settings))
    beside = tuple(remember(evaluate, texts["known"], **evaluating(settings, name)) for name in METHODS)
    return Finding(remember(reliability_layout.report, result, beside), result.table)


def _style_map(texts: Texts, pages: Mapping[str, Values], remember: Callable[..., Any]) -> Finding:
    view = mapped(texts, pages, remember)
    return Finding(remember(style_map_layout.report, view), view.result.table)


_ANSWERS = {
    "attribute": _attribute,
    "verify": _verify,
    "chapters": _chapters,
    "reliability": _reliability,
}


def _authors(corpus: Corpus) -> list[str]:
    return natsorted({document.author for document in corpus if document.author})


def _detailed(files: pd.Series, settings: Values) -> tuple[str, ...]:
    """The text that the page was left at; and unless the report is brief, the first few."""
    chosen = among(files.tolist(), settings.get("text"))
    first = 0 if settings.get("brief") else MOST_DETAILED
    return tuple(file for at, file in enumerate(files) if at < first or file == chosen)
