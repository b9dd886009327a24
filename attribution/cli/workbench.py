"""The commands `frequencies`, `map` and `sweep`."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, fields

import pandas as pd

from attribution.case.mapping import shown
from attribution.evaluation.sweep import sweep
from attribution.features.frequent.settings import Features
from attribution.features.frequent.table import frequencies
from attribution.methods.style_map import style_map, together
from attribution.reading import read
from attribution.report import style_map as map_layout
from attribution.report import sweep as sweep_layout
from attribution.report.sections import Report
from attribution.report.tables import flat

_CORNER = 8  # Columns of a wide table that are printed.


@dataclass(frozen=True, eq=False)
class Output:
    """The `table` is saved whole; `printed` is what a terminal has room for."""

    summary: str
    notes: tuple[str, ...]
    table: pd.DataFrame
    printed: pd.DataFrame
    report: Callable[[], Report] | None = None


def answer(options: Namespace) -> Output:
    settings = {each.name: getattr(options, each.name) for each in fields(Features) if each.name in options}
    if options.command == "frequencies":
        counted = frequencies(options.texts, **settings)
        table = counted.z_scores if options.z_scores else counted.table
        summary = f"{counted.summary}{' Here they are as z-scores.' * options.z_scores}"
        return Output(summary, counted.notes, table, flat(table.iloc[:, :_CORNER]))
    if options.command == "sweep":
        swept = sweep(options.known, options.questioned, as_typed=options.as_typed, **settings)
        votes = flat(swept.votes)
        return Output(swept.summary, swept.notes, swept.table, votes, lambda: sweep_layout.report(swept))
    kinds = {"Known": options.texts, "Questioned": options.questioned}
    texts = together({kind: read(paths) for kind, paths in kinds.items() if paths})
    result = style_map(texts, **settings)
    part = result if options.table == "texts" else getattr(result, options.table)
    table = part if isinstance(part, pd.DataFrame) else part.table
    corner = flat(table.iloc[:, :_CORNER])
    return Output(
        result.summary, result.notes, table, corner, lambda: map_layout.report(shown(texts, result))
    )
