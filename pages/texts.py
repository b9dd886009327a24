"""Texts: what the app does, and the place to load, check and correct texts."""

import streamlit as st

from attribution import ui
from attribution.ui import guesses, listing, loading, splitting, welcome
from attribution.ui.navigation import ensure_routed
from attribution.ui.session import workspace

FORMATS = "Text, Word, PDF, e-books, web pages, TEI, LaTeX, mail, chats or tables, loose or zipped."
WORDING = {
    "known": (
        "Drop one folder for each author",
        "A folder's name becomes the author's. Their parent folder or a zip of it works too, "
        "as do files named Author_Title, a table with author and text columns, mail and WhatsApp chats.",
    ),
    "questioned": ("Drop the texts whose author is in question", FORMATS),
    "reference": (
        "Drop texts by other people, a folder for each",
        "They make “Same author?” surer, by showing how alike other people can be. "
        "Choose many writers, in the language and genre of the questioned text.",
    ),
    "book": ("Drop a book: one file, or a file for each chapter", FORMATS),
}

ensure_routed()
space = workspace()

st.title("Authorship attribution", anchor=False)
with st.container():
    if space.is_empty:
        welcome.introduce()
    else:
        welcome.next_step()

st.header("Your texts", anchor=False)
# Every tab is drawn, open or not, so that a drop carries on while the visitor looks at another.
tabs = st.tabs(list(welcome.TABS.values()), key="tab", on_change="rerun")
for role, tab in zip(welcome.TABS, tabs, strict=True):
    with tab:
        corpus = space.texts[role]
        loading.drop_zone(role, *WORDING[role])
        if role != "book":
            loading.paste_box(role)
        elif space.manuscript:
            st.caption("Another drop replaces this book. Drop chapter files all together.")
        elif corpus:
            st.toggle("Add the next drop to these chapters, instead of replacing them", key="more chapters")
        loading.outcome(role)
        if corpus and tab.open:
            ui.notes(corpus.notes)
            guesses.show_guesses(role)
            if role == "book" and space.manuscript:
                splitting.show_split(space.manuscript)
            else:
                listing.list_texts(role)
            listing.remove_all(role)

welcome.privacy()
