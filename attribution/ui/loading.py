"""Ways to load texts: a drop zone and a box to paste into.

`st.file_uploader` will not do: it loses the names of dropped folders, and fails on thousands of files.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from attribution.case.workspace import SIGNED, Role, tidy
from attribution.errors import InputError
from attribution.reading import Corpus, from_text
from attribution.reading.limits import limits
from attribution.ui.assets import asset
from attribution.ui.messages import literal, progress
from attribution.ui.session import uploads, workspace
from attribution.ui.uploads import PART_BYTES, Upload
from attribution.wording import counted


@st.fragment
def drop_zone(role: Role, prompt: str, hint: str) -> None:
    """Take files and folders for a role. While parts arrive, only this fragment runs."""
    space = workspace()
    upload = uploads()[role]
    zone = st.components.v2.component(
        "drop_zone", html=asset("dropzone.html"), css=asset("dropzone.css"), js=asset("dropzone.js")
    )
    wording = {"role": role, "prompt": prompt, "hint": hint}
    sizes = {"mostFiles": limits().files, "partBytes": PART_BYTES}
    state = {"drop": upload.drop, "received": upload.received, "finished": upload.finished}
    zone(key=f"zone {role}", data=wording | sizes | state, on_part_change=lambda: _receive(role))
    if upload.complete and not upload.finished:
        afresh = role == "book" and not st.session_state.get("more chapters")
        # A click elsewhere stops this run; the upload is then still whole, and the next run reads it.
        with progress():
            try:
                with change(role):
                    _tell(role, space.add(role, upload.read(), afresh=afresh))
            except Exception:
                upload.finish()  # Or one fault would come back on every run.
                raise
            upload.finish()
        st.rerun()


def paste_box(role: Role) -> None:
    """Take one pasted text, with its author if the role has authors."""
    with (
        st.expander("Or paste a text", icon=":material/content_paste:", type="compact"),
        st.form(f"paste {role}", border=False, enter_to_submit=False),
    ):
        st.text_area("Text", key=f"pasted {role}", height=160)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if role in SIGNED:
                st.text_input("Author", key=f"pasted author {role}")
            st.text_input("Title (optional)", key=f"pasted name {role}")
            st.form_submit_button("Add this text", on_click=_paste, args=(role,))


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
    drops = uploads()
    if part := st.session_state[f"zone {role}"].get("part"):
        if part["drop"] != drops[role].drop:
            drops[role] = Upload(part["drop"])
        drops[role].receive(part)


def _paste(role: Role) -> None:
    state = st.session_state
    name = tidy(state[f"pasted name {role}"]) or "Pasted text"
    author = tidy(state.get(f"pasted author {role}"))
    with change(role):
        if not state[f"pasted {role}"].strip():
            raise InputError("The box is empty: paste a text into it first.")
        document = from_text(state[f"pasted {role}"], name, author)
        _tell(role, workspace().add(role, Corpus((document,))))
        state[f"pasted {role}"] = state[f"pasted name {role}"] = ""


def _tell(role: Role, added: int) -> None:
    message = f"Added {counted(added, 'file' if role == 'book' else 'text')}." if added else "Already loaded."
    workspace().outcomes[role] = (True, message)
