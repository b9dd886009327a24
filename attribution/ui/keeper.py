"""The tab's own copy of its case, which brings it back after a reload, a sleep or a restart of the server.

`assets/keeper.js` is the other end. The copy has two parts, so that a changed setting does not send the texts
again: `texts` is a case file, and `state` is JSON.
"""

import base64
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import ref

import streamlit as st

from attribution.case.file import case_in, pack, state_of, unpack
from attribution.case.workspace import Workspace
from attribution.errors import InputError
from attribution.ui.assets import asset
from attribution.ui.downloads import save_case
from attribution.ui.host import HOST, Visit
from attribution.ui.messages import literal, progress, waiting
from attribution.ui.session import grace_seconds, is_connected, visit

_MOST_TEXT = 40_000_000  # Bytes.
_MOST_PACKED = 17_000_000  # It comes back in one message, and Streamlit takes none above 25 MB.


@dataclass(eq=False)
class _Copy:
    """What the server knows of the tab's copy.

    Attributes:
        versions: A name for the present content of each part; none if there is nothing to keep.
        sources: What each part was made from.
        message: The tab's last message, until it is answered.
        heard: The tab's name for its last message.
        took: The token of the earlier session whose case was brought back, or could not be.
        wanted: The server no longer has the case that the tab spoke of, and needs the copy.
        trouble: Why the case could not be brought back.
        too_large: The texts have no copy.
        unstored: The browser cannot store the copy, so it will not outlast a reload.
    """

    versions: dict[str, str] = field(default_factory=dict)
    sources: dict[str, object] = field(default_factory=dict)
    message: Mapping[str, Any] = field(default_factory=dict)
    heard: str = ""
    took: str = ""
    wanted: bool = False
    trouble: str = ""
    too_large: bool = False
    unstored: bool = False


def keep_case() -> None:
    """Bring back a case that the tab has and this session lacks; then bring the tab's copy up to date."""
    here = visit()
    copy: _Copy = st.session_state.setdefault("copy", _Copy())
    place, notice = st.container(key="keeper"), st.container(key="keeper-notice")
    if copy.message:
        with notice:
            _answer(here, copy)
    if not here.space.is_empty:
        copy.trouble = ""
    parts = _changed_parts(here, copy)
    with place:
        st.components.v2.component("keeper", js=asset("keeper.js"))(
            key="keeper link",
            data={
                "token": here.token,
                "grace": grace_seconds(),
                "versions": copy.versions,
                "parts": {name: base64.b64encode(data).decode() for name, data in parts.items()},
                "heard": copy.heard,
                "took": copy.took,
                "wanted": copy.wanted,
                "unstored": copy.unstored,
                "failed": bool(copy.trouble),
            },
            on_message_change=lambda: _receive(copy),
        )
    with notice:
        _warn(here.space, copy)


def _receive(copy: _Copy) -> None:
    copy.message = st.session_state["keeper link"].get("message") or copy.message


def _answer(here: Visit, copy: _Copy) -> None:
    """A click stops this run, and leaves the message for the next."""
    message = copy.message
    if (token := message.get("token", "")) not in ("", copy.took):
        try:
            found = _from_last_session(here, token) or _from_copy(here, message.get("parts"))
        except InputError as error:
            found, copy.trouble = True, str(error)
        copy.took, copy.wanted = token if found else "", not found
    for name in message.get("lacks", ()):
        copy.sources.pop(name, None)
    copy.heard, copy.unstored, copy.message = message["id"], bool(message.get("unstored")), {}


def _from_last_session(here: Visit, token: str) -> bool:
    for last in HOST.visits():
        # A duplicate of a tab has its token too, and must leave the original its case.
        if secrets.compare_digest(last.token, token) and not is_connected(last):
            here.offer(last.space)
            here.drafts, last.space, last.token = last.drafts, HOST.workspace(), secrets.token_hex()
            return True
    return False


def _from_copy(here: Visit, encoded: Mapping[str, str] | None) -> bool:
    if encoded is None:
        return False
    parts = {name: base64.b64decode(data) for name, data in encoded.items()}
    state = json.loads(parts.get("state", "{}"))
    here.drafts = state.pop("drafts", {})
    if "texts" in parts:
        if not (case := case_in({"case": parts["texts"]})):
            raise InputError("This tab could not keep a copy of it. Drop the file that you saved it in.")
        with HOST.turn(here.space.results, len(parts["texts"]), waiting()), progress():
            here.offer(unpack(case, HOST.workspace(), state))
    return True


def _changed_parts(here: Visit, copy: _Copy) -> dict[str, bytes]:
    space, parts = here.space, {}
    drafts = {key: text for key, text in here.drafts.items() if text}
    sources: dict[str, object] = {}
    if drafts or not space.is_empty:
        sources["state"] = json.dumps(state_of(space) | {"drafts": drafts})
    if not space.is_empty:
        sources["texts"] = [ref(corpus) for corpus in space.texts.values()]
    for name, source in sources.items():
        if source != copy.sources.get(name):
            parts[name] = str(source).encode() if name == "state" else _packed(space)
    copy.too_large = not parts["texts"] if "texts" in parts else copy.too_large
    copy.versions = {name: secrets.token_hex(8) if name in parts else copy.versions[name] for name in sources}
    copy.sources = sources
    return parts


def _packed(space: Workspace) -> bytes:
    """The case file, or nothing if it is too large."""
    data = pack(space) if space.size <= _MOST_TEXT else b""
    return data if len(data) <= _MOST_PACKED else b""


def _warn(space: Workspace, copy: _Copy) -> None:
    if copy.trouble:
        st.warning(f"Your case could not be brought back. {literal(copy.trouble)}", icon=":material/error:")
        st.button("Start without it", on_click=setattr, args=(copy, "trouble", ""))
    elif not space.is_empty and (copy.too_large or copy.unstored):
        reason = (
            f"This case is too large for the tab to keep a copy, so {grace_seconds()} seconds without a "
            "connection, or a restart of the server, would lose it."
            if copy.too_large
            else "This browser cannot store a copy of your case here, so a reload could lose it."
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(f"{reason} Save it now.", icon=":material/save:", width="stretch")
            save_case(key="save in time")
