"""What the reader had to guess, shown as a guess: whose the texts are, and a table's columns."""

from collections.abc import Mapping
from dataclasses import asdict

import streamlit as st
from natsort import natsorted

from attribution.case.workspace import SIGNED, Role
from attribution.reading.gathering import Sheet
from attribution.reading.tables import Columns
from attribution.ui.loading import change
from attribution.ui.messages import literal
from attribution.ui.session import workspace
from attribution.wording import listed

_OPEN_SHEETS, _MOST_SHEETS = 2, 20
_COLUMNS = {"text": "Text", "author": "Author", "work": "Work (if several rows are one)"}


def show_guesses(role: Role) -> None:
    """Offer the other ways to read what was dropped."""
    space = workspace()
    if ways := space.guesses.get(role):
        authors = {document.name: document.author for document in space.texts[role]}
        taken = next((at for at, way in enumerate(ways) if way.items() <= authors.items()), None)
        if taken is not None:  # Otherwise the visitor has named them by hand.
            _authors(role, ways, taken)
    sheets = space.sheets.get(role, ())
    for number, sheet in enumerate(sheets[-_MOST_SHEETS:]):
        with st.expander(f"Columns of {literal(sheet.name)}", expanded=len(sheets) <= _OPEN_SHEETS):
            _columns(role, sheet, number)


def _authors(role: Role, ways: tuple[Mapping[str, str | None], ...], taken: int) -> None:
    key = f"guess {role} {workspace().revision}"

    def label(at: int) -> str:
        names = natsorted(filter(None, set(ways[at].values())))
        return literal(listed(names) if names[1:] else f"All by {names[0]}" if names else "Nobody yet")

    def choose() -> None:
        with change(role):
            workspace().name_authors(role, ways[st.session_state[key]])

    with st.container(border=True):
        st.radio(
            "Who wrote the texts added last? This is a guess from the names of folders and files.",
            range(len(ways)),
            taken,
            label,
            key=key,
            on_change=choose,
            horizontal=True,
        )


def _columns(role: Role, sheet: Sheet, number: int) -> None:
    table, prefix = sheet.table, f"column {role} {number} {workspace().revision}"

    chosen = asdict(table.columns)

    def label(at: int) -> str:
        return "None" if at < 0 else table.headings[at]

    def choose(part: str) -> None:
        at = st.session_state[f"{prefix} {part}"]
        chosen[part] = None if at < 0 else at
        with change(role):
            workspace().choose_columns(role, sheet, Columns(**chosen))

    with st.container(horizontal=True):
        for part in _COLUMNS if role in SIGNED else ["text"]:
            places = list(range(0 if part == "text" else -1, len(table.headings)))
            at = places.index(-1 if chosen[part] is None else chosen[part])
            st.selectbox(
                _COLUMNS[part], places, at, label, key=f"{prefix} {part}", on_change=choose, args=(part,)
            )
