"""The top of a result page: its title, and then the visitor's texts, an example, or advice."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import Any

import streamlit as st

from attribution.case.questions import PAGES, Question
from attribution.case.workspace import ROLES, Role, Workspace
from attribution.examples import CAVEAT
from attribution.ui.host import HOST
from attribution.ui.messages import literal, notes, waiting
from attribution.ui.navigation import ensure_routed, script, this_run
from attribution.ui.page import Page, shared_example
from attribution.ui.session import workspace
from attribution.ui.welcome import missing_role, open_tab


def open_page(name: str) -> Page:
    """Draw the top of the page `pages/<name>.py` and return its texts, or say what to load and stop."""
    ensure_routed()
    question, space = PAGES[name], workspace()
    st.title(question.title, anchor=False)
    if "example" in st.query_params or (space.touring and space.is_empty):
        return _open_example(name, question, space)
    if not question.is_ready(space):
        _advise(name, question)
        st.stop()
    page = Page(name, None, space, space.results)
    if (unnamed := len(space.texts["known"]) - len(page.known)) and name != "chapters":
        notes([f"Known texts left out for want of an author: {unnamed:,}. Name their authors under Texts."])
    return _shown(page, name)


def add_texts(label: str, role: Role, **looks: Any) -> None:
    """A button that leads to Texts, with the tab for that role open."""
    if st.button(label, icon=":material/folder_open:", **looks):
        open_tab(role)
        st.switch_page(script("texts"))


def _shown(page: Page, view: Hashable) -> Page:
    """Until the script ends, keep what it works out as the view's. Its first work waits for a turn."""
    run, tell = this_run.get(), waiting()
    size = page.space.size
    take_turn = cache(lambda: run.enter_context(HOST.turn(page.results, size, tell)))
    run.enter_context(page.results.showing(view, take_turn))
    return replace(page, take_turn=take_turn)


def _open_example(name: str, question: Question, space: Workspace) -> Page:
    if st.query_params.get("example") != question.example:
        st.query_params["example"] = question.example
    space.touring = True
    example = shared_example(question.example)
    truth = f":** {literal(example.truth)}"
    if name == "reliability":
        truth = "** is known for every text tested: the president who signed it."
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.caption(
            f":violet-badge[Example] {literal(example.about)} **The true answer{truth} {CAVEAT}",
            width="stretch",
        )
        if not question.is_ready(space):
            add_texts("Use your own texts", missing_role(name))
        elif st.button("Back to my texts", icon=":material/undo:"):
            st.switch_page(script(name))
    texts = Workspace({role: getattr(example, role) for role in ROLES})
    page = Page(name, question.example, texts, HOST.examples)
    return _shown(page, (name, *sorted(st.query_params.items())))


def _advise(name: str, question: Question) -> None:
    st.markdown(question.purpose)
    with st.container(border=True):
        st.markdown(question.advice)
        with st.container(horizontal=True):
            add_texts("Add your texts", missing_role(name), type="primary")
            if st.button("See an example", icon=":material/play_arrow:"):
                st.switch_page(script(name), query_params={"example": question.example})
