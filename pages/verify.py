"""Same author?"""

import streamlit as st
from natsort import natsorted

from attribution import ui, verify
from attribution.methods.verify.examination import examine
from attribution.report import verify as layout

page = ui.open_page("verify")
authors = natsorted({document.author for document in page.known})
candidate = authors[0] if authors else None
if len(authors) > 1:
    about = "The other known authors join the reference texts."
    candidate = st.selectbox("Candidate", authors, help=about, width=320, **page.keep("candidate"))
top = st.container()
pool = ui.choose_pooling(page)
with page.settings():
    as_typed = ui.choose_typography(page)

with top:
    with ui.working():
        result = page.remember(
            verify,
            page.known,
            page.questioned,
            page.reference,
            candidate=candidate,
            as_typed=as_typed,
            pool=pool,
        )
    ui.answer(result.summary, result.notes)
    file = ui.choose_text(page, result)
    with ui.working():
        examined = page.remember(examine, result, file)
    ui.show(layout.strength(result, examined) if examined else (), lead=True)

tabs = {"Every text": lambda: page.show(layout.overview, result)} if len(result.table) > 1 else {}
if examined:
    if standing := page.remember(layout.standing, result, examined):
        tabs["How does it compare?"] = lambda: ui.show(standing)
    habits = layout.habits(result, examined)
    tabs["Why?"] = lambda: ui.show([habits])
page.tabs(tabs | {"Methods": lambda: ui.show_methods(layout.METHODS, layout.REFERENCES)})
page.share()
