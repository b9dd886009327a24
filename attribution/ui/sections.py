"""Sections on a page."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd
import streamlit as st
from markupsafe import escape

from attribution.charts.theme import CONFIG
from attribution.report.sections import Section, paragraphs
from attribution.report.tables import file_stem, flat, to_csv
from attribution.ui.downloads import download
from attribution.ui.messages import literal
from attribution.ui.printing import print_figure

_MOST_COLUMNS = 60
_MOST_WRAPPED = 40  # Rows.
_LONG_CELL = 30  # Characters.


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
            _figure(section, name, section.text)
        else:
            st.header(literal(section.title), anchor=False)
            _body(section, name)


def show_methods(paragraph: str) -> None:
    show([Section("Methods, for an article", paragraph)])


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


def _figure(section: Section, key: str, below: str = "") -> None:
    image = {"filename": file_stem(section.title), "scale": 2}
    config = {**CONFIG, "toImageButtonOptions": image}
    st.plotly_chart(section.figure, config=config, key=f"{key} chart", alt=section.title)
    row = st.container(horizontal=True, vertical_alignment="center")
    if below:
        row.caption(literal(below))
    if row.button("Figure for print", key=f"{key} print", type="tertiary", icon=":material/print:"):
        print_figure(section.figure, section.title, section.caption or section.text or section.title)


def _needs_wrapping(table: pd.DataFrame) -> bool:
    """Whether it is a small table with sentences, which Streamlit's grid would cut off."""
    small = len(table) <= _MOST_WRAPPED and table.shape[1] <= _MOST_WRAPPED // 4
    return small and any(isinstance(cell, str) and len(cell) > _LONG_CELL for cell in table.to_numpy().flat)


def _body(section: Section, key: str) -> None:
    if section.text:
        st.html(paragraphs(section.text))
    if section.figure is not None:
        _figure(section, key)
    if section.html:
        st.html(f"<div>{escape(section.html)}</div>")
    if section.table is not None:
        table = flat(section.table)
        if _needs_wrapping(table):
            cells = table.to_html(index=False, na_rep="", border=0, float_format="{:,.4g}".format)
            st.html(f'<div class="wrapped" tabindex="0">{cells}</div>')
        else:
            st.dataframe(table.iloc[:, :_MOST_COLUMNS], hide_index=True, placeholder="", alt=section.title)
        if table.shape[1] > _MOST_COLUMNS:
            st.caption(f"The first {_MOST_COLUMNS} of {table.shape[1]:,} columns. The CSV has them all.")
        download_table(table, section.title, key)
