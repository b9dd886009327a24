"""A case's questions, answered with the settings that their pages were left at."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
from natsort import natsorted

from attribution.case.parts import parts
from attribution.case.questions import QUESTIONS
from attribution.case.results import Results
from attribution.case.workspace import Role, Workspace
from attribution.errors import InputError
from attribution.evaluation.experiment import evaluate
from attribution.methods.attribute.verdict import attribute
from attribution.methods.hands import Grouping, second_opinion
from attribution.methods.scorers.registry import METHODS
from attribution.methods.style_map import style_map, together, zeta
from attribution.methods.style_map.layout import WORDS
from attribution.methods.verify.verification import sides, verify
from attribution.reading import Corpus
from attribution.report import attribute as attribute_layout
from attribution.report import parts as parts_layout
from attribution.report import reliability as reliability_layout
from attribution.report import style_map as style_map_layout
from attribution.report import verify as verify_layout
from attribution.report.sections import MOST_DETAILED, Report

Texts = Mapping[Role, Corpus]
Settings = Mapping[str, Any]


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
    return [finding(name, space.usable, space.settings.get(name, {}), space.results) for name in chosen]


def finding(name: str, texts: Texts, settings: Settings, results: Results) -> Finding:
    """The answer to one of `QUESTIONS`. The calls are the page's own, so `results` may have them already."""
    try:
        return _ANSWERS[name](texts, settings, results.remember)
    except InputError as error:
        return Finding(Report(QUESTIONS[name].title, f"This could not be answered. {error}", (), {}, ""))


def _attribute(texts: Texts, settings: Settings, remember: Callable[..., Any]) -> Finding:
    options = _options(settings, method="auto", as_typed=False)
    result = remember(attribute, texts["known"], texts["questioned"], **options)
    files = _detailed(result.table.file, settings)
    return Finding(remember(attribute_layout.report, result, files), result.table)


def _verify(texts: Texts, settings: Settings, remember: Callable[..., Any]) -> Finding:
    candidate = _among(_authors(texts["known"]), settings.get("candidate"))
    known, reference = remember(sides, texts["known"], texts["reference"], candidate)
    result = remember(verify, known, texts["questioned"], reference, **_options(settings, as_typed=False))
    return Finding(
        remember(verify_layout.report, result, _detailed(result.table.file, settings)), result.table
    )


def _chapters(texts: Texts, settings: Settings, remember: Callable[..., Any]) -> Finding:
    found = parts(texts, settings, remember)
    book, result, listed = found.book, found.result, parts_layout.listed_settings(*found.settings)
    vote = (
        remember(second_opinion, book, result, seed=listed["seed"]) if isinstance(result, Grouping) else None
    )
    return Finding(parts_layout.report(book, result, found.known, vote, **listed), result.table)


def _reliability(texts: Texts, settings: Settings, remember: Callable[..., Any]) -> Finding:
    options = _options(settings, split=50, repeats=20, seed=0, as_typed=False)
    test = partial(remember, evaluate, texts["known"], **options | {"split": options["split"] / 100})
    result = test(**_options(settings, method="auto"))
    beside = tuple(test(method=name) for name in METHODS)
    return Finding(remember(reliability_layout.report, result, beside), result.table)


def _style_map(texts: Texts, settings: Settings, remember: Callable[..., Any]) -> Finding:
    kinds = {role.capitalize(): corpus for role, corpus in texts.items() if corpus}
    wanted = settings.get("texts") or ("Known", "Questioned")
    mapped = together({kind: corpus for kind, corpus in kinds.items() if kind in wanted} or kinds)
    result = remember(style_map, mapped, **_options(settings, words=WORDS))
    authors, contrast = natsorted(result.table["author"].dropna().unique()), None
    if len(authors) > 1:
        first = _among(authors, settings.get("first"))
        second = _among([name for name in authors if name != first], settings.get("second"))
        contrast = remember(zeta, mapped, first, second)
    known = frozenset(_authors(texts["known"]))
    return Finding(remember(style_map_layout.report, mapped, result, contrast, known), result.table)


_ANSWERS = {
    "attribute": _attribute,
    "verify": _verify,
    "chapters": _chapters,
    "reliability": _reliability,
    "style_map": _style_map,
}


def _options(settings: Settings, **defaults: Any) -> dict[str, Any]:
    """The named settings. Each must be of its default's type, or a whole number where that is `None`."""
    options = {name: settings.get(name, default) for name, default in defaults.items()}
    for name, default in defaults.items():
        if not isinstance(options[name], int | None if default is None else type(default)):
            raise InputError(f"The setting “{name}” cannot be {options[name]!r}. Change it on its page.")
    return options


def _among(choices: list[str], chosen: object) -> str:
    """The choice, or the first if it is no longer there, as a page's select box has it."""
    return next((choice for choice in choices if choice == chosen), choices[0])


def _authors(corpus: Corpus) -> list[str]:
    return natsorted({document.author for document in corpus if document.author})


def _detailed(files: Iterable[str], settings: Settings) -> tuple[str, ...]:
    """The first few texts, and the one that the page was left at."""
    return tuple(file for at, file in enumerate(files) if at < MOST_DETAILED or file == settings.get("text"))
