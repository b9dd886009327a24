"""The pages, and the way between them."""

import logging

import streamlit as st

from attribution.case.questions import QUESTIONS
from attribution.ui.assets import asset
from attribution.ui.logs import discreet_record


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
