"""A book in one file: where its chapters start, for the visitor to check and correct."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import pandas as pd
import streamlit as st

from attribution.reading import Document
from attribution.reading.books.cuts import Cut, cut_at, equal_cuts, find_cuts
from attribution.ui.listing import edit_table, list_texts, preview
from attribution.ui.loading import change
from attribution.ui.session import workspace

_TICKS = ("Split here", "Use")
_OPENING = 90  # Characters shown of what follows a heading.


def show_split(manuscript: Document) -> None:
    """The chapters that the book was cut into, with the means to cut it otherwise."""
    space = workspace()
    list_texts("book")
    with st.expander("Correct the split", icon=":material/content_cut:"):
        if space.cuts:
            _headings(manuscript, space.cuts)
        with st.form("cut", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("A chapter was missed? Type its first words", key="phrase")
            st.form_submit_button("Split there", on_click=_cut, args=(_with_phrase,))
        with st.form("equal", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input("No chapters? Choose a number of equal parts", 2, 500, 20, key="parts")
            st.form_submit_button("Split evenly", on_click=_cut, args=(_in_equal_parts,))
        st.button(
            "Undo my corrections",
            icon=":material/undo:",
            on_click=_cut,
            args=(find_cuts,),
        )
    if st.button("See what was kept of the file", icon=":material/visibility:", type="tertiary"):
        preview(manuscript)


def _headings(manuscript: Document, cuts: tuple[Cut, ...]) -> None:
    st.caption(
        "Untick “Split here” to join a part to the one before it. "
        "Untick “Use” to leave out a preface or an appendix."
    )
    rows = [
        (cut.chosen, cut.kept, cut.title, " ".join(manuscript.text[cut.body : cut.body + _OPENING].split()))
        for cut in cuts
    ]

    def tick(row: int, column: str, value: bool) -> None:
        now = list(workspace().cuts)
        now[row] = replace(now[row], kept=value) if column == "Use" else replace(now[row], chosen=value)
        _cut(lambda _: now)

    table = pd.DataFrame(rows, columns=[*_TICKS, "Heading", "Begins"])
    edit_table(table, "cuts", {}, _TICKS, tick)


def _with_phrase(manuscript: Document) -> list[Cut]:
    new = cut_at(manuscript, st.session_state.phrase)
    return [*(cut for cut in workspace().cuts if cut.start != new.start), new]


def _in_equal_parts(manuscript: Document) -> tuple[Cut, ...]:
    return equal_cuts(manuscript, st.session_state.parts)


def _cut(choose: Callable[[Document], Iterable[Cut]]) -> None:
    with change("book"):
        workspace().split(choose)
