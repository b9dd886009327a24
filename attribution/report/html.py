"""A report as one HTML file that needs nothing else."""

import base64
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from attribution.charts.theme import CONFIG, PALETTE
from attribution.report.sections import Report, paragraphs
from attribution.report.tables import file_stem, flat, to_csv
from attribution.version import VERSION

_MOST_ROWS = 300  # A longer table is whole in its CSV, which is inside the file too.
_MOST_COLUMNS = 16
_AXIS = {"gridcolor": "#e6e8ec", "zerolinecolor": "#c9cdd4", "automargin": True}
_PAPER = {"layout": {"colorway": PALETTE, "font": {"family": "sans-serif"}, "xaxis": _AXIS, "yaxis": _AXIS}}


def render(report: Report) -> str:
    """The report as a page that opens offline and prints. Save it as UTF-8."""
    environment = Environment(
        loader=PackageLoader("attribution.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        cell=_cell, chart=_chart, corner=_corner, csv=_csv, flat=flat, paragraphs=paragraphs, stem=file_stem
    )
    has_charts = any(section.figure is not None for section in report.sections)
    return environment.get_template("report.html").render(
        report=report,
        version=VERSION,
        files=_files(report),
        plotly=Markup(get_plotlyjs()) if has_charts else "",
        most_rows=_MOST_ROWS,
        most_columns=_MOST_COLUMNS,
    )


def _files(report: Report) -> pd.DataFrame:
    rows = [
        (role, document.name, document.author, document.sha256)
        for role, corpus in report.texts.items()
        for document in corpus
    ]
    return pd.DataFrame(rows, columns=["Role", "Text", "Author", "SHA-256"])


def _chart(figure: go.Figure, title: str) -> str:
    spec = figure.to_plotly_json()
    spec["layout"]["template"] = _PAPER
    spec["config"] = {**CONFIG, "toImageButtonOptions": {"filename": file_stem(title), "scale": 2}}
    text: str = to_json_plotly(spec)
    return text


def _corner(table: pd.DataFrame) -> pd.DataFrame:
    return flat(table).iloc[:_MOST_ROWS, :_MOST_COLUMNS]


def _csv(table: pd.DataFrame) -> str:
    return "data:text/csv;base64," + base64.b64encode(to_csv(table)).decode()


def _cell(value: Any) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_float(value):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return str(value)
