"""The text as a strip, in which a click shows the passage."""

import streamlit as st

from attribution.charts.theme import Authors
from attribution.methods.hands import Grouping, Segmentation
from attribution.reading import Corpus
from attribution.report.parts import passage_section, passage_titles, strip_section
from attribution.ui.sections import show, show_figure

_CHART, _CHOICE = "strip chart", "strip passage"


def show_strip(book: Corpus, result: Grouping | Segmentation, known: Authors) -> None:
    strip, titles = strip_section(result, known), passage_titles(result)
    # Another result has other passages, so the choice starts afresh.
    choice = f"{_CHOICE} {hash(tuple(titles.items()))}"

    def clicked() -> None:
        for point in st.session_state[_CHART].selection.points:
            st.session_state[choice] = point["customdata"]

    show_figure(strip, _CHART, strip.text, on_select=clicked, selection_mode="points")
    chosen = st.selectbox(
        "Read a passage",
        titles,
        index=None,
        format_func=titles.__getitem__,
        placeholder="Click the strip, or choose here",
        width=480,
        key=choice,
    )
    if chosen is not None:
        show([passage_section(book, result, chosen, known)])
