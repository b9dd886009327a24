"""The frame of a result page: its title, the texts that it uses, its settings, and sharing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from attribution.case.questions import QUESTIONS, Question
from attribution.case.workspace import ROLES, Workspace
from attribution.examples import CAVEAT
from attribution.reading import Corpus
from attribution.report.html import render
from attribution.report.sections import Report
from attribution.report.tables import file_stem
from attribution.ui.messages import literal, notes
from attribution.ui.navigation import ensure_routed, script
from attribution.ui.session import workspace

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Page:
    """The texts for a page: the visitor's own, or those of the built-in `example`.

    A corpus may be empty unless the page's `Question` needs it. Every known text has an author. A corpus
    is the same object from run to run until the visitor changes it, so `corpus.derive` keeps results.
    """

    name: str
    example: str | None
    known: Corpus
    questioned: Corpus
    reference: Corpus
    book: Corpus

    def settings(self) -> DeltaGenerator:
        """A folded place for expert settings."""
        return st.expander("Settings", icon=":material/tune:", type="compact")

    def keep(self, setting: str) -> dict[str, Any]:
        """Keywords for a widget whose value lasts across pages and, for an example, stands in the address.

        With the visitor's own texts nothing enters the address, since a choice can be a name of theirs.
        """
        key = f"{self.name}.{setting}"
        if self.example:
            return {"key": key, "bind": "query-params", "persist_state": "session"}
        if self.name == "chapters":  # What is known of one book must not carry over to the next.
            key += self.book.documents[0].sha256
        return {"key": f"own.{key}", "persist_state": "session"}

    def remember(self, work: Callable[..., T], *arguments: Hashable, **options: Hashable) -> T:
        """`work(*arguments, **options)`, done once for as long as the visitor's texts stay the same."""
        return workspace().results.remember(work, *arguments, **options)

    def share(self, report: Callable[[], Report]) -> None:
        """End the page with the report, which is built only on a click, and the link to an example.

        `report` runs outside the page's script, so it must not call Streamlit.
        """
        st.header("Share this result", anchor=False)
        st.download_button(
            "Download the report",
            lambda: render(report()).encode(errors="replace"),
            f"{file_stem(QUESTIONS[self.name].title)}.html",
            "text/html",
            on_click="ignore",
            type="primary",
            icon=":material/description:",
        )
        about = "The report is one file that opens offline and prints. It names the texts and may quote them."
        if self.example:
            st.caption(
                f"{about} This link holds the example and its settings. Your own texts never enter a link."
            )
            st.code(
                f"{st.context.url}?{urlencode(st.query_params.to_dict())}", language=None, wrap_lines=True
            )
        else:
            st.caption(
                f"{about} Your texts never enter a link, so this page's address will not show the result."
            )


def open_page(name: str) -> Page:
    """Draw the top of the page `pages/<name>.py` and return its texts, or say what to load and stop."""
    ensure_routed()
    question, space = QUESTIONS[name], workspace()
    st.title(question.title, anchor=False)
    if "example" in st.query_params or (space.touring and space.is_empty):
        return _open_example(name, question, space)
    if not question.is_ready(space):
        _advise(name, question)
        st.stop()
    known = space.texts["known"]
    if unnamed := sum(document.author is None for document in known):
        known = known.derive(_with_authors)
        if name != "chapters":
            notes(
                [f"Known texts left out for want of an author: {unnamed:,}. Name their authors under Texts."]
            )
    return Page(name, None, known, space.texts["questioned"], space.texts["reference"], space.texts["book"])


def _open_example(name: str, question: Question, space: Workspace) -> Page:
    if st.query_params.get("example") != question.example:
        st.query_params["example"] = question.example
    space.touring = True
    example = space.example(question.example)
    with st.container(border=True, gap="xsmall"):
        st.markdown(f":violet-badge[Example] {literal(example.about)}")
        if name in ("attribute", "verify", "chapters", "style_map"):
            st.markdown(f"**The true answer:** {literal(example.truth)}")
        else:
            st.markdown("**The true answer** is known for every text tested: the president who signed it.")
        st.caption(CAVEAT)
        if question.is_ready(space) and st.button("Back to my texts", icon=":material/undo:"):
            st.switch_page(script(name))
    return Page(name, question.example, *(getattr(example, role) for role in ROLES))


def _advise(name: str, question: Question) -> None:
    st.markdown(question.purpose)
    with st.container(border=True):
        st.markdown(question.advice)
        with st.container(horizontal=True):
            if st.button("Add your texts", type="primary", icon=":material/folder_open:"):
                st.switch_page(script("texts"))
            if st.button("See an example", icon=":material/play_arrow:"):
                st.switch_page(script(name), query_params={"example": question.example})


def _with_authors(known: Corpus) -> Corpus:
    return Corpus(tuple(document for document in known if document.author is not None), known.notes)
