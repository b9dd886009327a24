"""A visitor's workspace lives in that visitor's session and nowhere else, and goes when they leave."""

import asyncio
from contextlib import suppress

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

from attribution.case.workspace import ROLES, Role, Workspace
from attribution.memory import give_back
from attribution.ui.uploads import Upload

_departures: dict[str, asyncio.TimerHandle] = {}


def workspace() -> Workspace:
    """This visitor's workspace."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace()
    if context := get_script_run_ctx():
        _connection(context)
    space: Workspace = st.session_state.workspace
    return space


def uploads() -> dict[Role, Upload]:
    """The last drop on each of this visitor's zones."""
    found: dict[Role, Upload] = st.session_state.setdefault("uploads", {role: Upload() for role in ROLES})
    return found


def grace_seconds() -> int:
    """How long a lost connection may take to come back before the texts are let go."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def _disconnected(context: ScriptRunContext) -> None:
    """Close the session just before Streamlit forgets it.

    Left to itself, Streamlit keeps an expired session in memory until another visitor comes or goes.
    """
    with suppress(RuntimeError):  # No event loop: this is not a browser leaving a server.
        loop = asyncio.get_running_loop()
        if earlier := _departures.get(context.session_id):
            earlier.cancel()
        _departures[context.session_id] = loop.call_later(max(grace_seconds() - 1, 0), _close, context)


@st.cache_resource(scope="session", on_release=_disconnected, show_spinner=False)
def _connection(_context: ScriptRunContext) -> ScriptRunContext:
    """Streamlit releases a session's resources on a disconnection, which is how we hear of one."""
    return _context


def _close(context: ScriptRunContext) -> None:
    del _departures[context.session_id]
    server = runtime.get_instance()
    if server.is_active_session(context.session_id):
        return
    server.close_session(context.session_id)
    # Streamlit's main loop still points to the last session that it served, so closing is not enough.
    for key, value in context.session_state.filtered_state.items():
        if isinstance(value, Workspace):
            vars(value).update(vars(Workspace()))
        del context.session_state[key]
    context.fragment_storage.clear()
    asyncio.get_running_loop().call_later(1, give_back)
