"""Sections on a page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup, escape

from attribution.charts.theme import CONFIG
from attribution.report.sections import Section, paragraphs
from attribution.report.tables import cell_text, file_stem, flat, to_csv
from attribution.ui.downloads import download
from attribution.ui.messages import literal
from attribution.ui.printing import print_figure
from attribution.version import VERSION

_MOST_COLUMNS = 60
_SMALL_ROWS, _SMALL_COLUMNS = 40, 10


def show(sections: Iterable[Section], key: str = "", *, lead: bool = False) -> None:
    """Draw sections. A folded one sends nothing to the browser until it is opened.

    A page that calls this twice with a title in common gives each call a `key`. The picture that stands with
    the answer is the `lead`: it needs no title, and its text comes after it.
    """
    seen: Counter[str] = Counter()
    for section in sections:
        seen[section.title] += 1
        name = f"section {key} {section.title} {seen[section.title]}"
        if section.folded:
            fold = st.expander(literal(section.title), key=name, on_change="rerun")
            if fold.open:
                with fold:
                    _body(section, name)
        elif lead:
            show_figure(section, name, section.text)
        else:
            st.header(literal(section.title), anchor=False)
            _body(section, name)


def show_methods(paragraph: str, references: Sequence[str]) -> None:
    software = f"The software was authorship-attribution, version {VERSION}."
    show([Section("Methods, for an article", "\n\n".join([f"{paragraph} {software}", *references]))])


def download_table(table: pd.DataFrame, title: str, key: str) -> None:
    """A button that saves a table as CSV, which is written only on a click."""
    download(
        "Download CSV",
        lambda: to_csv(table),
        f"{file_stem(title)}.csv",
        "text/csv",
        key=f"{key} csv",
        type="tertiary",
        icon=":material/download:",
    )


def show_figure(section: Section, key: str, below: str = "", **selecting: Any) -> None:
    """A section's chart and the way to print it. Keywords go to `st.plotly_chart`, whose key is `key`."""
    image = {"filename": file_stem(section.title), "scale": 2}
    config = {**CONFIG, "toImageButtonOptions": image}
    frame = st.container(key=f"wide {key}" if section.wide else None)
    frame.plotly_chart(section.figure, config=config, key=key, alt=section.title, **selecting)
    row = st.container(horizontal=True, vertical_alignment="center")
    if below:
        row.caption("\n\n".join(map(literal, below.split("\n\n"))))
    if row.button("Figure for print", key=f"{key} print", type="tertiary", icon=":material/print:"):
        print_figure(section.figure, section.title, section.caption or section.text or section.title)


def _wrapped(table: pd.DataFrame) -> Markup:
    """A table shown whole, with its sentences wrapped, where Streamlit's grid would cut both off."""
    head = Markup().join(Markup("<th>{}</th>").format(name) for name in table.columns)
    cell = Markup('<td data-title="{}">{}</td>')
    rows = (
        Markup().join(cell.format(name, cell_text(value)) for name, value in zip(table, row, strict=True))
        for row in table.itertuples(index=False, name=None)
    )
    body = Markup().join(Markup("<tr>{}</tr>").format(row) for row in rows)
    whole = Markup(
        '<div class="wrapped" tabindex="0"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>'
    )
    return whole.format(head, body)


def _body(section: Section, key: str) -> None:
    if section.text:
        st.html(paragraphs(section.text))
    if section.figure is not None:
        show_figure(section, key)
    if section.html:
        st.html(f"<div>{escape(section.html)}</div>")
    if section.table is not None:
        table = flat(section.table)
        if len(table) <= _SMALL_ROWS and table.shape[1] <= _SMALL_COLUMNS:
            st.html(_wrapped(table))
        else:
            st.dataframe(table.iloc[:, :_MOST_COLUMNS], hide_index=True, placeholder="", alt=section.title)
        if table.shape[1] > _MOST_COLUMNS:
            st.caption(f"The first {_MOST_COLUMNS} of {table.shape[1]:,} columns. The CSV has them all.")
        download_table(table, section.title, key)
