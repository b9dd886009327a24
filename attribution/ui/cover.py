"""The visitor's title and notes, which stand at the head of a report."""

from datetime import UTC, datetime, timedelta
from typing import Any

import streamlit as st

from attribution.examples import CAVEAT, Example
from attribution.report.sections import Cover
from attribution.ui.session import workspace


def cover(example: Example | None) -> Cover:
    """With today's date where the visitor is."""
    today = (datetime.now(UTC) - timedelta(minutes=st.context.timezone_offset or 0)).date()
    about = (example.about, f"The true answer: {example.truth}", CAVEAT) if example else ()
    return Cover.of(_written(example), date=today, example=about)


def edit_cover(example: Example | None) -> None:
    """A button that opens the title and notes."""
    verb = "Edit the" if any(map(_written(example).get, ("title", "notes"))) else "Add a"
    if st.button(f"{verb} title and notes", icon=":material/edit_note:"):
        _dialog(_written(example))


def _written(example: Example | None) -> dict[str, Any]:
    """The title of the visitor's own case does not belong on an example."""
    place = st.session_state.setdefault("example covers", {}) if example else workspace().settings
    written: dict[str, Any] = place.setdefault(example.about if example else "report", {})
    return written


# In a dialog, so that no report can be downloaded while they are typed but not yet sent.
@st.dialog("Title and notes", width="medium", dismissible=False)
def _dialog(written: dict[str, Any]) -> None:
    with st.form("cover", border=False):
        title = st.text_input("Title", str(written.get("title", "")), max_chars=200)
        notes = st.text_area(
            "Notes",
            str(written.get("notes", "")),
            height=200,
            placeholder="Who made this report, for whom, and where the texts came from.",
        )
        with st.container(horizontal=True):
            if st.form_submit_button("Put them in the report", type="primary"):
                written.update(title=title.strip(), notes=notes.strip())
                st.rerun()
            if st.form_submit_button("Cancel"):
                st.rerun()
