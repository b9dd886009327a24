"""Each command's call to the API. A function takes its command's arguments, by their names.

A report's modules are imported only if it is asked for, since they load Plotly.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

import attribution
from attribution.errors import InputError
from attribution.reading import read, read_book, read_known
from attribution.report.tables import flat
from attribution.wording import p_value

if TYPE_CHECKING:
    from attribution.report.sections import Report

Labelled = Sequence[tuple[str, str]]
"""Parts of a text, each with its author."""

_CORNER = 8  # Columns of a wide table that are printed.


@dataclass(frozen=True, eq=False)
class Answer:
    """What a command prints and saves.

    Attributes:
        table: It is saved whole.
        printed: What a terminal has room for, if that is not the `table`.
        footer: A line below the table.
    """

    summary: str
    notes: tuple[str, ...]
    table: pd.DataFrame
    report: Callable[[], "Report"] | None = None
    printed: pd.DataFrame | None = None
    footer: str = ""


def attribute(**arguments: Any) -> Answer:
    result = attribution.attribute(**arguments)

    def report() -> "Report":
        from attribution.methods.attribute.detail import details
        from attribution.report import attribute as layout

        return layout.report(result, details(result, _detailed(result.table)))

    return Answer(result.summary, result.notes, result.table, report)


def verify(**arguments: Any) -> Answer:
    result = attribution.verify(**arguments)

    def report() -> "Report":
        from attribution.methods.verify.examination import examinations
        from attribution.report import verify as layout

        return layout.report(result, examinations(result, _detailed(result.table)))

    return Answer(result.summary, result.notes, result.table, report)


def cluster(
    chapters: list[Path], known: Path | None, authors: int | None, method: str, anchor: Labelled, seed: int
) -> Answer:
    anchors, book, texts = _one_author_each(anchor), read_book(chapters), read_known(known) if known else None
    result = attribution.cluster(
        book, known=texts, authors=authors, method=method, anchors=anchors, seed=seed
    )

    def report() -> "Report":
        from attribution.methods.hands import Grouping, second_opinion
        from attribution.report import parts

        vote = second_opinion(book, result, seed=seed) if isinstance(result, Grouping) else None
        return parts.report(
            book, result, texts, vote, **parts.listed_settings(method, authors, anchors, seed)
        )

    return Answer(result.summary, result.notes, result.table, report)


def segment(text: list[Path], known: Path | None, authors: int | None, mark: Labelled, seed: int) -> Answer:
    marks, work, texts = _one_author_each(mark), read(text), read_known(known) if known else None
    result = attribution.segment(work, texts, authors=authors, marks=marks, seed=seed)

    def report() -> "Report":
        from attribution.report import parts

        return parts.report(work, result, texts, **parts.listed_settings("continuous", authors, marks, seed))

    return Answer(result.summary, result.notes, result.table, report)


def evaluate(**arguments: Any) -> Answer:
    result = attribution.evaluate(**arguments)

    def report() -> "Report":
        from attribution.report import reliability

        return reliability.report(result)

    test = result.significance
    footer = f"Exact test: {p_value(test.p_value)}. Chi-square: {test.chi_square:.1f}."
    return Answer(result.summary, result.notes, result.table, report, footer=footer)


def sweep(**arguments: Any) -> Answer:
    result = attribution.sweep(**arguments)

    def report() -> "Report":
        from attribution.report import sweep as layout

        return layout.report(result)

    return Answer(result.summary, result.notes, result.table, report, flat(result.votes))


def frequencies(z_scores: bool, **arguments: Any) -> Answer:
    result = attribution.frequencies(**arguments)
    table = result.z_scores if z_scores else result.table
    summary = f"{result.summary} Here they are as z-scores." if z_scores else result.summary
    return Answer(summary, result.notes, table, printed=flat(table.iloc[:, :_CORNER]))


def style_map(texts: Path, questioned: list[Path], table: str, **settings: Any) -> Answer:
    from attribution.methods.style_map import together

    kinds = {"Known": [texts], "Questioned": questioned}
    corpus = together({kind: read(paths) for kind, paths in kinds.items() if paths})
    result = attribution.style_map(corpus, **settings)

    def report() -> "Report":
        from attribution.case.mapping import shown
        from attribution.report import style_map as layout

        return layout.report(shown(corpus, result))

    part = result if table == "texts" else getattr(result, table)
    chosen = part if isinstance(part, pd.DataFrame) else part.table
    return Answer(result.summary, result.notes, chosen, report, flat(chosen.iloc[:, :_CORNER]))


ANSWERS: dict[str, Callable[..., Answer]] = {
    "attribute": attribute,
    "verify": verify,
    "cluster": cluster,
    "segment": segment,
    "evaluate": evaluate,
    "sweep": sweep,
    "frequencies": frequencies,
    "map": style_map,
}


def _detailed(table: pd.DataFrame) -> tuple[str, ...]:
    """The texts whose evidence a report holds."""
    from attribution.report.sections import MOST_DETAILED

    return tuple(table.file[:MOST_DETAILED])


def _one_author_each(labelled: Labelled) -> dict[str, str]:
    authors: dict[str, str] = {}
    for part, author in labelled:
        if authors.setdefault(part, author) != author:
            raise InputError(f"“{part}” is given two authors. Keep one.")
    return authors
