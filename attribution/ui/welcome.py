"""The parts of the Texts page that say what the app does, what to do next, and where texts go."""

from urllib.parse import urlsplit

import streamlit as st

from attribution.case.questions import QUESTIONS, REPORT
from attribution.case.workspace import Role
from attribution.reading.limits import limits
from attribution.ui.downloads import save_case
from attribution.ui.loading import close_case, dropped_case
from attribution.ui.messages import literal
from attribution.ui.navigation import script
from attribution.ui.session import grace_seconds, workspace
from attribution.wording import counted

TABS: dict[Role, str] = {
    "known": "Known authors",
    "questioned": "Questioned texts",
    "reference": "Reference texts",
    "book": "Book",
}


def introduce() -> None:
    """For a visitor with no texts: what the app does, and its examples."""
    st.markdown(
        "**Who wrote this text, how sure is that, and why?** Load texts by known authors and a questioned "
        "one, and get a verdict with its evidence, or a plain “can't tell”. Or load a book, and see how many "
        "hands wrote it. To carry on with a saved case, drop its file below."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if st.button("See an example", type="primary", icon=":material/play_arrow:"):
            st.switch_page(script("attribute"), query_params={"example": QUESTIONS["attribute"].example})
        others = {question.title: name for name, question in QUESTIONS.items() if name != "attribute"}
        if title := st.menu_button("More examples", list(others)):
            name = others[title]
            st.switch_page(script(name), query_params={"example": QUESTIONS[name].example})


def next_step() -> None:
    """For a visitor with texts: what is loaded, and the one thing to do next."""
    space = workspace()
    known, questioned, reference, book = space.texts.values()
    authors = len(space.authors)
    loaded = {
        counted(len(known), "known text") + (f" by {counted(authors, 'author')}" if authors else ""): known,
        counted(len(questioned), "questioned text"): questioned,
        counted(len(reference), "reference text"): reference,
        f"a book of {counted(len(book), 'chapter')}": book,
    }
    ready = [name for name, question in QUESTIONS.items() if question.is_ready(space)]
    on_book = "chapters" in ready and st.session_state.get("tab") == TABS["book"]
    missing = None if on_book else _missing(authors)
    offered = sorted(ready, key=lambda name: not (on_book and name == "chapters"))
    with st.container(border=True):
        st.markdown(f"**Loaded:** {', '.join(label for label, corpus in loaded.items() if corpus)}.")
        with st.container(horizontal=True, gap="xsmall"):
            if missing:
                role, advice = missing
                st.button(advice, type="primary", icon=":material/add:", on_click=open_tab, args=(role,))
            for rank, name in enumerate(offered):
                question = QUESTIONS[name]
                leads = rank == 0 and not missing
                if st.button(question.title, type="primary" if leads else "secondary", icon=question.icon):
                    st.switch_page(script(name))
        with st.container(horizontal=True, gap="medium"):
            if ready and st.button("Report on the whole case", type="tertiary", icon=REPORT.icon):
                st.switch_page(script("report"))
            save_case(type="tertiary")
            close_case()
    dropped_case()


def privacy() -> None:
    """Where texts go, and how much may be loaded."""
    host = urlsplit(st.context.url or "").hostname or "localhost"
    if host in ("localhost", "127.0.0.1", "::1"):
        where = "Your texts go only to the app at localhost, which is this computer."
    else:
        where = f"Your texts go to the server at {literal(host)}: load only what its owner may see."
    if st.get_option("browser.gatherUsageStats"):
        where += " This host reports to Streamlit which features are used."
    st.caption(
        f":material/lock: {where} The app holds your texts in memory for you alone, never saves them, and "
        "sends them nowhere else. This tab keeps an encrypted copy, so a reload or a lost connection loses "
        f"nothing. Within {grace_seconds()} seconds of closing the tab, your case is gone from the server, "
        "and the tab cannot bring it back. “Close this case” removes it from both at once. "
        f"{limits().summary}"
    )


def _missing(authors: int) -> tuple[Role, str] | None:
    known, questioned, reference, book = workspace().texts.values()
    if not (known or questioned or reference) and book:
        return None
    if not authors:
        return "known", "Next: name the known texts' authors" if known else "Next: add known authors"
    if not questioned:
        return "questioned", "Next: add a questioned text"
    return None


def missing_role(page: str) -> Role:
    """The texts that a page needs first, of those that the visitor lacks."""
    if page == "chapters":
        return "book"
    enough = len(workspace().authors) >= (1 if page == "verify" else 2)
    return "questioned" if enough and page in ("attribute", "verify") else "known"


def open_tab(role: Role) -> None:
    st.session_state.tab = TABS[role]
