"""Who wrote which part?"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from attribution import ui
from attribution.case.parts import (
    ANYWHERE,
    BOOK,
    CHAPTERS,
    WAYS,
    book_named,
    choices,
    parts,
    scope,
    usual_way,
)
from attribution.methods.hands import Grouping, Vote, second_opinion
from attribution.methods.hands.book import MOST_AUTHORS
from attribution.methods.hands.segmenting import MOST_TEXT_HANDS
from attribution.report import parts as layout
from attribution.report.chapters import vote_sections
from attribution.ui.marking import mark_rows
from attribution.ui.splitting import divide_play
from attribution.ui.strip import show_strip

METHODS = {"auto": "Consensus (recommended)", "vote": "The plain vote alone"}
WAY_TITLES = {CHAPTERS: "Between chapters", ANYWHERE: "At any sentence"}

page = ui.open_page("chapters")
texts = page.space.usable
known = frozenset(document.author for document in page.known)
names = choices(texts)
name = st.selectbox("Text", names, width=320, **page.keep("text")) if len(names) > 1 else names[0]
with ui.working():
    book, own = book_named(texts, name, page.remember), scope(name)
settings: dict[str, Any] = {"text": name}
top = st.container()

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    way = settings[f"{own}way"] = st.segmented_control(
        "The hand may change",
        WAYS,
        default=usual_way(book),
        required=True,
        format_func=WAY_TITLES.__getitem__,
        **page.keep(f"{own}way"),
    )
    if name == BOOK and not page.example:
        divide_play()
    settings[f"{own}authors"] = st.selectbox(
        "Number of authors, if you know it",
        range(1, (MOST_TEXT_HANDS if way == ANYWHERE else min(len(book), MOST_AUTHORS)) + 1),
        index=None,
        placeholder="Estimate it for me",
        width=240,
        **page.keep(f"{own}authors"),
    )
if known:
    settings["use_known"] = st.checkbox("Use the known authors' texts", True, **page.keep("use_known"))
settings |= mark_rows(page, book, own, passages=way == ANYWHERE)
with page.settings():
    if way == CHAPTERS:
        settings["method"] = st.selectbox(
            "Method", METHODS, format_func=METHODS.__getitem__, **page.keep("method")
        )
    seed = settings["seed"] = st.number_input(
        "Seed", 0, 9999, help="A firm result stays the same.", **page.keep("seed")
    )

with top:
    with ui.working():
        found = parts(texts, settings, page.remember)
    result = found.result
    ui.answer(result.summary, result.notes)
    if not isinstance(result, Vote):
        show_strip(book, result, known)


def second_look() -> None:
    if isinstance(result, Grouping):
        with ui.working():
            voted = page.remember(second_opinion, book, result, seed=seed)
        ui.show(vote_sections(result, voted, known))


shown = {
    "Part by part": page.remember(layout.sections, result, known),
    "Why?": page.remember(layout.reasons, result),
}
tabs: dict[str, Callable[[], None]] = {
    title: partial(ui.show, sections) for title, sections in shown.items() if sections
}
if isinstance(result, Grouping):
    tabs["Does the plain vote agree?"] = second_look
page.tabs(tabs | {"Methods": lambda: ui.show_methods(*layout.methods(result, found.known))})
page.share()
