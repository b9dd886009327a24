"""Same author?"""

import streamlit as st
from natsort import natsorted

from attribution import ui, verify
from attribution.methods.verify.examination import examine
from attribution.report.verify import findings, overview, report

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
ui.show(overview(result))
file = ui.choose_text(page, result)
with ui.working():
    examined = page.remember(examine, result, file)
ui.show(page.remember(findings, result, examined))
page.share(lambda: report(result, {file: examined}))
