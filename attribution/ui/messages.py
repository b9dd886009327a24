"""Answers, notes, progress and errors, in which users' text stays text."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import streamlit as st
from markupsafe import Markup

from attribution.charts.theme import ACCENT, tint
from attribution.errors import InputError
from attribution.progress import listening
from attribution.reading.notes import Note
from attribution.ui.host import HOST
from attribution.wording import counted

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji, icons and arrows after it has undone the escapes; a word joiner hides them.
_PATTERNS = re.compile(r"(?i)(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])")
_OPEN_NOTES = 3
_REDRAW_SECONDS = 0.2


def literal(text: str) -> str:
    r"""Markdown that shows `text` as it is, on one line.

    >>> print(literal("![a](b.png)"))
    \!\[a\]\(b\.png\)
    """
    return _PUNCTUATION.sub(r"\\\g<0>", _PATTERNS.sub("\u2060", " ".join(text.split())))


def answer(summary: str, remarks: Sequence[str] = (), *, minor: bool = False) -> None:
    """Lead with the answer in one sentence, with its notes under it; `minor` for a part's answer."""
    template = Markup(
        '<p role="status" class="{}" style="font-size:{}rem;line-height:1.45;margin:0;'
        'padding:1rem 1.25rem;overflow-wrap:anywhere;border-left:4px solid {};background:{}">{}</p>'
    )
    st.html(
        template.format(*(("detail", 1.1) if minor else ("answer", 1.3)), ACCENT, tint(ACCENT, 0.12), summary)
    )
    notes(remarks)


def notes(remarks: Sequence[str]) -> None:
    """Show plain sentences; after the first few they are folded away."""
    shown = remarks if len(remarks) <= _OPEN_NOTES + 1 else remarks[:_OPEN_NOTES]
    if shown:
        st.caption("  \n".join(f":material/info: {literal(remark)}" for remark in shown))
    if rest := remarks[len(shown) :]:
        with st.expander(f"{len(rest):,} more notes", type="compact"):
            st.container(height=240 if len(rest) > 8 else "content", border=False).text("\n".join(rest))
    if abridged := [remark for remark in remarks if isinstance(remark, Note) and remark.is_abridged]:
        with st.expander("Every name in these notes", type="compact"):
            lists = (
                note.template.replace("{}", "these", 1) + "\n  ".join(["", *note.names]) for note in abridged
            )
            st.container(
                height=240 if sum(len(n.names) for n in abridged) > 8 else "content", border=False
            ).text("\n\n".join(lists))


@contextmanager
def progress() -> Iterator[None]:
    """Show how far the work inside the block has come, unless it is over in a moment."""
    bar = st.empty()
    drawn = time.monotonic()

    def draw(task: str, done: int, total: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > _REDRAW_SECONDS:
            bar.progress(min(done / max(total, 1), 1.0), literal(task))
            HOST.watch()
            drawn = time.monotonic()

    try:
        with listening(draw), st.spinner("Working…", show_time=True):
            yield
    finally:
        bar.empty()


def waiting() -> Callable[[int], None]:
    """A place on the page, and a function that says there how many visitors are ahead in the queue."""
    place = st.empty()

    def tell(ahead: int) -> None:
        if ahead:
            place.info(
                f"The server is busy, and you are waiting your turn behind {counted(ahead, 'visitor')}. "
                "This page will carry on by itself.",
                icon=":material/hourglass_top:",
            )
        else:
            place.empty()

    return tell


@contextmanager
def working() -> Iterator[None]:
    """Show progress for the block; if it raises `InputError`, show the message and end the page there."""
    try:
        with progress():
            yield
    except InputError as error:
        refuse(error)
        st.stop()


def refuse(error: InputError) -> None:
    st.warning(literal(str(error)), icon=":material/error:")
    st.page_link("pages/texts.py", label="Go to your texts", icon=":material/folder_open:")
