"""Files for the visitor to save: made on a click, and served only for as long as it takes to fetch them."""

import secrets
import threading
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit import runtime

from attribution.case.file import SUFFIX, pack
from attribution.report.tables import file_stem
from attribution.ui.session import grace_seconds, workspace

_SERVED_SECONDS = 20
_NO_SESSION = "dontcare"  # Streamlit's name for whatever runs outside a page's script.


def download(label: str, make: Callable[[], bytes], name: str, kind: str, **looks: Any) -> None:
    """A button that saves what `make` gives. It runs outside the script, and must not call Streamlit."""

    def served() -> bytes:
        _serve_briefly(data := make(), name, kind)
        return data

    st.download_button(label, served, name, kind, on_click="ignore", **looks)


def save_case(**looks: Any) -> None:
    """The button that saves the case file."""
    space = workspace()
    download(
        "Save this case",
        lambda: pack(space),
        file_stem(str(space.settings.get("report", {}).get("title") or "attribution")) + SUFFIX,
        "application/zip",
        icon=":material/save:",
        help="One file with your texts, corrections and settings. Drop it here to carry on, or send it to a "
        "colleague. It holds the texts in full.",
        **looks,
    )


def _serve_briefly(data: bytes, name: str, kind: str) -> None:
    """Streamlit deletes a download when any two runs of a page have ended, whoever's they are.

    That is too soon on a busy server, and never on an idle one. So hold the file, and then sweep twice.
    """
    files, place = runtime.get_instance().media_file_mgr, secrets.token_hex()
    files.add(data, kind, place, name, is_for_static_download=True)

    def delete() -> None:
        with files._lock:
            del files._files_by_session_and_coord[_NO_SESSION][place]
        files.remove_orphaned_files()
        files.remove_orphaned_files()

    timer = threading.Timer(min(_SERVED_SECONDS, grace_seconds()), delete)
    timer.daemon = True
    timer.start()
