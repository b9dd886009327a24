"""A book in one file: where its chapters start, for the visitor to check and correct."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import pandas as pd
import streamlit as st

from attribution.case.workspace import tidy
from attribution.reading import Document
from attribution.reading.books.cuts import Cut, cut_at, equal_cuts, find_cuts, play_cuts
from attribution.reading.documents import ACT, SCENE
from attribution.ui.listing import edit_table, list_texts, preview
from attribution.ui.loading import change
from attribution.ui.messages import literal
from attribution.ui.session import workspace

_EDITABLE = ("Split here", "Use", "Heading")
_LEVELS = {"Act": ACT, "Scene": SCENE}
_OPENING = 90  # Characters shown of what follows a heading.


def show_split(manuscript: Document) -> None:
    """The chapters that the book was cut into, with the means to cut it otherwise."""
    space = workspace()
    divide_play()
    list_texts("book")
    with st.expander("Correct the split", icon=":material/content_cut:"):
        if space.cuts:
            _headings(manuscript, space.cuts)
        refusal = st.empty()  # Where the form stood: above it or below, the message could be out of sight.
        worked, message = space.outcomes.get("book", (True, ""))
        if not worked:
            refusal.warning(literal(message), icon=":material/error:")
        with st.form("cut", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("A chapter was missed? Type its first words", key="phrase")
            st.form_submit_button("Split there", on_click=_cut, args=(_with_phrase,))
        with st.form("equal", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input("No chapters? Choose a number of equal parts", 2, 500, 20, key="parts")
            st.form_submit_button("Split evenly", on_click=_cut, args=(_in_equal_parts,))
        st.button("Undo my corrections", icon=":material/undo:", on_click=_cut, args=(find_cuts,))
    if st.button("See what was kept of the file", icon=":material/visibility:", type="tertiary"):
        preview(manuscript)


def divide_play() -> None:
    """If the book is a play with acts and scenes, a choice between the two."""
    space = workspace()
    ways = {
        name: play_cuts(space.manuscript, level) if space.manuscript else ()
        for name, level in _LEVELS.items()
    }
    if 1 < len(ways["Act"]) < len(ways["Scene"]):
        key = f"divide {space.revision}"
        st.segmented_control(
            "Divide the play by",
            ways,
            default=next((name for name, cuts in ways.items() if cuts == space.cuts), None),
            required=True,
            key=key,
            on_change=lambda: _cut(lambda _: ways[st.session_state[key]]),
        )


def corrected(cuts: Sequence[Cut], row: int, column: str, value: Any) -> list[Cut]:
    """The cuts after one cell of their table was changed. Text is used exactly where “Use” shows a tick."""
    now, used = list(cuts), in_use(cuts)
    if column == "Heading":
        now[row] = replace(now[row], title=tidy(value) or now[row].title)
    elif column == "Use":
        now[row] = replace(now[row], chosen=True, kept=value)
    else:
        now[row] = replace(now[row], chosen=value, kept=used[row])
        if not value and used[row]:  # The part that it joins is used too, or this one would be lost with it.
            first = max((at for at in range(row) if now[at].chosen), default=0)
            now[first] = replace(now[first], kept=True)
    return now


def in_use(cuts: Sequence[Cut]) -> list[bool]:
    """Whether the text after each cut is used. An unchosen cut goes with the part before."""
    return list(
        accumulate(cuts[1:], lambda used, cut: cut.kept if cut.chosen else used, initial=cuts[0].kept)
    )


def _headings(manuscript: Document, cuts: tuple[Cut, ...]) -> None:
    st.caption(
        "Untick “Split here” to join a part to the one before it. "
        "Untick “Use” to leave out a preface or an appendix. Double-click a heading to rename its chapter."
    )
    rows = [
        (cut.chosen, used, cut.title, " ".join(manuscript.text[cut.body : cut.body + _OPENING].split()))
        for cut, used in zip(cuts, in_use(cuts), strict=True)
    ]

    def edit(row: int, column: str, value: Any) -> None:
        _cut(lambda _: corrected(workspace().cuts, row, column, value))

    edit_table(pd.DataFrame(rows, columns=[*_EDITABLE, "Begins"]), "cuts", {}, _EDITABLE, edit)


def _with_phrase(manuscript: Document) -> list[Cut]:
    new = cut_at(manuscript, st.session_state.phrase)
    return [*(cut for cut in workspace().cuts if cut.start != new.start), new]


def _in_equal_parts(manuscript: Document) -> tuple[Cut, ...]:
    return equal_cuts(manuscript, st.session_state.parts)


def _cut(choose: Callable[[Document], Iterable[Cut]]) -> None:
    with change("book"):
        workspace().split(choose)
