"""The pages, and what each needs."""

import logging
from dataclasses import dataclass

import streamlit as st

from attribution.ui.assets import asset
from attribution.ui.logs import discreet_record
from attribution.ui.workspace import Role, Workspace


@dataclass(frozen=True)
class Question:
    """A result page.

    Attributes:
        needs: The roles that must all hold texts; with none listed, any texts will do.
        advice: What to load, for a visitor who has not.
        example: The name of its built-in example.
    """

    title: str
    icon: str
    purpose: str
    needs: tuple[Role, ...]
    advice: str
    example: str

    def is_ready(self, space: Workspace) -> bool:
        return not space.is_empty and all(space.texts[role] for role in self.needs)


QUESTIONS = {
    "attribute": Question(
        "Who wrote this?",
        ":material/person_search:",
        "Weigh a questioned text against known authors: who, how sure, and why.",
        ("known", "questioned"),
        "This needs texts by two or more known authors, and a questioned text.",
        "presidents",
    ),
    "verify": Question(
        "Same author?",
        ":material/balance:",
        "Weigh the evidence that one person wrote a questioned text.",
        ("known", "questioned"),
        "This needs texts by one known author, a questioned text, and reference texts by other people.",
        "madison",
    ),
    "chapters": Question(
        "Who wrote each chapter?",
        ":material/menu_book:",
        "Find how many hands wrote a book, and which wrote what.",
        ("book",),
        "This needs a book, as one file or as a file for each chapter.",
        "book",
    ),
    "reliability": Question(
        "How reliable is it?",
        ":material/fact_check:",
        "Test the methods on texts whose authors are known.",
        ("known",),
        "This needs several texts by each of two or more known authors.",
        "presidents",
    ),
    "style_map": Question(
        "Style map",
        ":material/scatter_plot:",
        "See which texts are alike in style, and which words set authors apart.",
        (),
        "This needs a few texts of any kind: known, questioned, or the chapters of a book.",
        "presidents",
    ),
}
"""By the name of the page's script, which is also its address."""


def script(name: str) -> str:
    return f"pages/{name}.py"


def run() -> None:
    """Run the page that the address names."""
    debugging = st.get_option("client.showErrorDetails") == "full"
    if not debugging:
        logging.setLogRecordFactory(discreet_record)
    page = _navigation()
    try:
        page.run()
    except Exception:
        if debugging:
            raise
        logging.getLogger(__name__).exception("A page failed")
        st.error("The app met a fault of its own on this page. Your texts are still loaded.")


def ensure_routed() -> None:
    """Start again through `app.py` if Streamlit ran this page without it.

    It does so for a link straight to a page, on a server that has not yet seen `st.navigation`.
    """
    if "routed" not in st.session_state:
        _navigation()
        st.rerun()


def _navigation() -> st.Page:
    st.session_state.routed = True
    # Without an icon of our own, the browser would fetch each page's Material icon from Google.
    st.set_page_config(page_icon=asset("icon.svg"))
    st.html(f"<style>{asset('page.css')}</style>")
    pages = [st.Page(script("texts"), title="Texts", icon=":material/folder_open:", default=True)]
    for name, question in QUESTIONS.items():
        pages.append(st.Page(script(name), title=question.title, icon=question.icon))
    return st.navigation(pages, position="top")
