"""Ways to load texts: a drop zone and a box to paste into.

`st.file_uploader` will not do: it loses the names of dropped folders, and fails on thousands of files.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from attribution.case.file import unpack
from attribution.case.workspace import SIGNED, Role, tidy
from attribution.errors import InputError
from attribution.reading import Corpus, from_paste
from attribution.reading.limits import limits
from attribution.reading.notes import Note
from attribution.ui.assets import asset
from attribution.ui.host import HOST
from attribution.ui.messages import literal, progress, waiting
from attribution.ui.session import visit, workspace
from attribution.ui.uploads import PART_BYTES, Upload
from attribution.wording import counted


@st.fragment
def drop_zone(role: Role, prompt: str, hint: str) -> None:
    """Take files and folders for a role. While parts arrive, only this fragment runs."""
    upload = visit().uploads[role]
    zone = st.components.v2.component(
        "drop_zone", html=asset("dropzone.html"), css=asset("dropzone.css"), js=asset("dropzone.js")
    )
    wording = {"role": role, "prompt": prompt, "hint": hint}
    sizes = {"mostFiles": limits().files, "partBytes": PART_BYTES}
    state = {"drop": upload.drop, "received": upload.received, "finished": upload.finished}
    zone(key=f"zone {role}", data=wording | sizes | state, on_part_change=lambda: _receive(role))
    if upload.complete and not upload.finished:
        # A click elsewhere stops this run; the upload is then still whole, and the next run reads it.
        try:
            with change(role), HOST.turn(workspace().results, upload.size, waiting()), progress():
                _take(role, upload)
        except Exception:
            upload.finish()  # Or one fault would come back on every run.
            raise
        upload.finish()
        st.rerun()


def paste_box(role: Role) -> None:
    """Take one pasted text, with its author if the role has authors. It is kept until it is added."""
    key = f"paste {role}"
    if visit().drafts.get(f"pasted {role}") and not st.session_state.get(f"pasted {role}"):
        st.session_state[key] = True  # Show a draft that has come back.
    with st.expander(
        "Or paste a text", icon=":material/content_paste:", type="compact", key=key, on_change="rerun"
    ):
        st.text_area("Text", height=160, **_draft(f"pasted {role}"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if role in SIGNED:
                st.text_input("Author", **_draft(f"pasted author {role}"))
            st.text_input("Title (optional)", **_draft(f"pasted name {role}"))
            st.button("Add this text", key=f"add {role}", on_click=_paste, args=(role,))


def dropped_case() -> None:
    """Ask before a saved case takes the place of the texts that are loaded."""
    here = visit()
    if here.dropped:
        with st.container(border=True):
            st.markdown(
                "**You dropped a saved case.** Opening it closes the one that is loaded now, "
                "so save that first if you want to keep it."
            )
            with st.container(horizontal=True):
                st.button("Open the dropped case", type="primary", on_click=here.open, args=(here.dropped,))
                st.button("Keep what is loaded", on_click=setattr, args=(here, "dropped", None))


def close_case() -> None:
    """A button that lets all texts go, on the server and in this tab, after asking."""
    with st.popover("Close this case", icon=":material/close:", type="tertiary"):
        st.caption("Its texts leave the server and this browser. Your own files are not touched.")
        st.button("Yes, close it", on_click=_close)


@contextmanager
def change(role: Role) -> Iterator[None]:
    """Make a change to a role's texts, and keep any refusal for `outcome` to show."""
    space = workspace()
    space.outcomes.pop(role, None)
    space.revision += 1
    try:
        yield
    except InputError as error:
        space.outcomes[role] = (False, f"{error} Nothing was changed.")
    HOST.tidy_soon()


def outcome(role: Role) -> None:
    """Say how the last change to a role went."""
    place = st.empty()
    if last := workspace().outcomes.get(role):
        worked, message = last
        if worked:
            place.success(message, icon=":material/check:")
        else:
            place.warning(literal(message), icon=":material/error:")


def _receive(role: Role) -> None:
    space, drops = workspace(), visit().uploads
    if part := st.session_state[f"zone {role}"].get("part"):
        if part["drop"] != drops[role].drop:
            drops[role] = Upload(part["drop"])
        drops[role].receive(part, lambda size: HOST.admit(space, space.size, size))


def _take(role: Role, upload: Upload) -> None:
    here = visit()
    if case := upload.case():
        here.offer(unpack(case, HOST.workspace()))
    else:
        afresh = role == "book" and not st.session_state.get("more chapters")
        _add(role, upload.read({d.author for d in here.space.texts[role] if d.author}), afresh=afresh)


def _close() -> None:
    visit().open(HOST.workspace())
    visit().drafts.clear()


def _draft(box: str) -> dict[str, Any]:
    """Keywords for a box that shows a draft of the visit's."""
    drafts = visit().drafts
    # Only when they differ: setting a box that is being typed in would undo the typing.
    if st.session_state.get(box, "") != drafts.get(box, ""):
        st.session_state[box] = drafts.get(box, "")
    return {"key": box, "on_change": lambda: drafts.update({box: st.session_state[box]})}


def _paste(role: Role) -> None:
    drafts, state = visit().drafts, st.session_state
    name = tidy(state[f"pasted name {role}"]) or "Pasted text"
    author = tidy(state.get(f"pasted author {role}"))
    with change(role):
        if not state[f"pasted {role}"].strip():
            raise InputError("The box is empty: paste a text into it first.")
        _add(role, from_paste(state[f"pasted {role}"], name, author))
        for box in (f"pasted {role}", f"pasted name {role}"):
            state[box] = drafts[box] = ""


def _add(role: Role, new: Corpus, *, afresh: bool = False) -> None:
    added = workspace().add(role, new, afresh=afresh)
    if not new:  # Only a metadata file is taken without texts.
        workspace().outcomes[role] = (True, "Added its facts to the texts that it lists.")
        return
    skipped = sum(len(note.names) for note in new.notes if isinstance(note, Note) and note.skipped)
    noun = "file" if role == "book" else "text"
    told = [f"Added {counted(added, noun)}." if added else "Nothing new." if skipped else "Already loaded."]
    if len(new) > added and (added or skipped):
        told.append(f"{counted(len(new) - added, noun)} had been loaded already.")
    if skipped:
        told.append(f"{skipped:,} could not be used: the notes below say why.")
    workspace().outcomes[role] = (bool(added or not skipped), " ".join(told))
