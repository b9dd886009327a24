"""The pages, and the way between them."""

import logging
from contextlib import ExitStack
from contextvars import ContextVar

import streamlit as st

from attribution.case.questions import PAGES
from attribution.errors import InputError
from attribution.heap import economise
from attribution.ui.assets import asset
from attribution.ui.keeper import keep_case
from attribution.ui.logs import discreet_record
from attribution.ui.messages import refuse
from attribution.ui.session import workspace
from attribution.ui.settings import note_settings

this_run: ContextVar[ExitStack] = ContextVar("this_run")
"""For what must last until the page's script ends, however it ends."""


def script(name: str) -> str:
    return f"pages/{name}.py"


def run() -> None:
    """Run the page that the address names."""
    economise(serving=True)
    debugging = st.get_option("client.showErrorDetails") == "full"
    if not debugging:
        logging.setLogRecordFactory(discreet_record)
    page = _navigation()
    try:
        note_settings()
        keep_case()
        with ExitStack() as stack:
            this_run.set(stack)
            page.run()
    except InputError as error:
        refuse(error)
    except Exception:
        if debugging:
            raise
        logging.getLogger(__name__).exception("A page failed")
        st.error("The app met a fault of its own on this page. Your texts are still loaded.")
        if page.url_path in (space := workspace()).settings:  # A saved case may have brought any value.
            st.button("Reset this page's settings", on_click=space.reset, args=(page.url_path,))


def ensure_routed() -> None:
    """Start again through `app.py` if Streamlit ran this page without it.

    It does so for a link straight to a page, on a server that has not yet seen `st.navigation`.
    """
    if this_run.get(None) is None:
        _navigation()
        st.rerun()


def _navigation() -> st.Page:
    # Without an icon of our own, the browser would fetch each page's Material icon from Google.
    st.set_page_config(page_icon=asset("icon.svg"))
    st.html(f"<style>{asset('page.css')}</style>")
    pages = [st.Page(script("texts"), title="Texts", icon=":material/folder_open:", default=True)]
    for name, question in PAGES.items():
        pages.append(st.Page(script(name), title=question.title, icon=question.icon))
    return st.navigation(pages, position="top")
