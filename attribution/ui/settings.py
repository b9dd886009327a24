"""Widgets whose values belong to the case: they last across pages, and are saved with it."""

from typing import Any

import streamlit as st

from attribution.case.workspace import Workspace
from attribution.ui.session import workspace


def kept(page: str, setting: str) -> dict[str, Any]:
    """Keywords for a widget that shows a setting of the visitor's own case."""
    space = workspace()
    key = f"{_prefix(space)}{page}.{setting}"
    if key not in st.session_state and setting in space.settings.get(page, {}):
        st.session_state[key] = space.settings[page][setting]
    return {"key": key, "persist_state": "session"}


def note_settings() -> None:
    """Copy the widgets' values to the workspace."""
    space = workspace()
    for key, value in st.session_state.to_dict().items():
        if key.startswith(_prefix(space)):
            page, _, setting = key.removeprefix(_prefix(space)).partition(".")
            space.settings.setdefault(page, {})[setting] = value


def _prefix(space: Workspace) -> str:
    return f"own.{space.edition}."
