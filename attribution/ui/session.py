"""A visitor's texts live in that visitor's session and nowhere else on the server, and go when they leave."""

import asyncio
import time
from contextlib import suppress

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

from attribution.case.workspace import Workspace
from attribution.ui.host import HOST, Visit

_WATCH_SECONDS = 0.5
_watched: set[str] = set()


def visit() -> Visit:
    """All that the server holds for this tab."""
    context = get_script_run_ctx()
    if "visit" not in st.session_state:
        st.session_state.visit = HOST.arrive(context.session_id if context else "")
    if context:
        _connection(context)
    found: Visit = st.session_state.visit
    found.used = time.monotonic()
    return found


def workspace() -> Workspace:
    """This visitor's workspace."""
    return visit().space


def is_connected(other: Visit) -> bool:
    return bool(runtime.get_instance().is_active_session(other.session))


def grace_seconds() -> int:
    """How long a lost connection may take to come back before the texts are let go."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def _disconnected(context: ScriptRunContext) -> None:
    with suppress(RuntimeError):  # No event loop: this is not a browser leaving a server.
        loop = asyncio.get_running_loop()
        if context.session_id not in _watched:
            _watched.add(context.session_id)
            loop.call_soon(_watch, context, time.monotonic())


@st.cache_resource(scope="session", on_release=_disconnected, show_spinner=False)
def _connection(_context: ScriptRunContext) -> ScriptRunContext:
    """Streamlit releases a session's resources on a disconnection, which is how we hear of the first."""
    return _context


def _watch(context: ScriptRunContext, seen: float) -> None:
    """From its first disconnection on, watch a session, and close it just before Streamlit forgets it.

    Left to itself, Streamlit keeps an expired session in memory until another visitor comes or goes.
    """
    now = time.monotonic()
    if runtime.get_instance().is_active_session(context.session_id):
        seen = now
    elif now - seen >= grace_seconds() - 2 * _WATCH_SECONDS:
        _close(context)
        return
    asyncio.get_running_loop().call_later(_WATCH_SECONDS, _watch, context, seen)


def _close(context: ScriptRunContext) -> None:
    server = runtime.get_instance()
    server.close_session(context.session_id)
    _watched.remove(context.session_id)
    # Streamlit's main loop still points to the last session that it served, so closing is not enough.
    for key, value in context.session_state.filtered_state.items():
        if isinstance(value, Visit):
            HOST.leave(value)
        del context.session_state[key]
    context.fragment_storage.clear()
    server.media_file_mgr.clear_session_refs(context.session_id)  # What its download buttons would save.
    server.media_file_mgr.remove_orphaned_files()
