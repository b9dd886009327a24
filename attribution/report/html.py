"""A report as one HTML file that needs nothing else."""

import base64
from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from attribution.charts.theme import CONFIG, PALETTE
from attribution.report.sections import Cover, Report, paragraphs
from attribution.report.tables import cell_text, file_stem, flat, to_csv
from attribution.version import VERSION

_MOST_ROWS = 300  # A longer table is whole in its CSV, which is inside the file too.
_MOST_COLUMNS = 16
_LINE, _PADDING, _LONGEST_WORD = 105, 2, 22  # In characters of a printed table.
_AXIS = {"gridcolor": "#e6e8ec", "zerolinecolor": "#c9cdd4", "automargin": True}
_PAPER = {"layout": {"colorway": PALETTE, "font": {"family": "sans-serif"}, "xaxis": _AXIS, "yaxis": _AXIS}}


def render(*reports: Report, cover: Cover | None = None) -> str:
    """The reports on one case, as a page that opens offline and prints on A4. Save it as UTF-8."""
    environment = Environment(
        loader=PackageLoader("attribution.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        blocks=_blocks,
        breakable=_breakable,
        cell=cell_text,
        chart=_chart,
        csv=_csv,
        flat=flat,
        unwieldy=_is_unwieldy,
        paragraphs=paragraphs,
        stem=file_stem,
    )
    has_charts = any(section.figure is not None for report in reports for section in report.sections)
    return environment.get_template("report.html").render(
        reports=reports,
        cover=cover or Cover(),
        version=VERSION,
        files=_files(reports),
        plotly=Markup(get_plotlyjs()) if has_charts else "",
        most_columns=_MOST_COLUMNS,
    )


def _files(reports: Sequence[Report]) -> pd.DataFrame:
    """Every text, in the role that it has in the first report to use it."""
    rows, met = [], set()
    for report in reports:
        used = [(role, text) for role, corpus in report.texts.items() for text in corpus]
        for role, text in used:
            if (text.sha256, text.text) not in met:
                details = "; ".join(f"{name}: {value}" for name, value in text.metadata)
                rows.append((role, text.name, text.author, text.work, details or None, text.sha256))
        met |= {(text.sha256, text.text) for _, text in used}
    table = pd.DataFrame(rows, columns=["Role", "Text", "Author", "Work", "Details", "SHA-256"])
    return table.dropna(axis="columns", how="all")


def _chart(figure: go.Figure, title: str) -> str:
    spec = figure.to_plotly_json()
    spec["layout"]["template"] = _PAPER
    spec["config"] = {**CONFIG, "toImageButtonOptions": {"filename": file_stem(title), "scale": 2}}
    text: str = to_json_plotly(spec)
    return text


def _blocks(table: pd.DataFrame) -> list[pd.DataFrame]:
    """A table's top left corner, cut into blocks of columns that each fit on paper with no word broken.

    Every block starts with the first column.
    """
    corner = flat(table).iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    widths = []
    for name, values in corner.items():
        longest = max((len(word) for cell in (name, *values) for word in _words(cell)), default=0)
        widths.append(min(longest, _LONGEST_WORD) + _PADDING)
    blocks = [[0] if widths else []]
    for column, width in list(enumerate(widths))[1:]:
        if sum(widths[at] for at in blocks[-1]) + width > _LINE:
            blocks.append([0])
        blocks[-1].append(column)
    return [corner.iloc[: _MOST_ROWS // len(blocks), columns] for columns in blocks]


def _words(value: Any) -> list[str]:
    """The parts of a cell between which a line may break."""
    return cell_text(value).replace("/", "/ ").split()


def _breakable(value: Any) -> Markup:
    """A cell whose long paths may break at their slashes."""
    text = cell_text(value)
    return Markup("/<wbr>").join(
        text.split("/") if max(map(len, text.split()), default=0) > _LONGEST_WORD else [text]
    )


def _is_unwieldy(value: Any) -> bool:
    """Whether a cell has a word so long that it may be broken anywhere."""
    return any(len(word) > _LONGEST_WORD for word in _words(value))


def _csv(table: pd.DataFrame) -> str:
    return "data:text/csv;base64," + base64.b64encode(to_csv(table)).decode()
