"""Same author?"""

import streamlit as st
from natsort import natsorted

from attribution import ui, verify
from attribution.methods.verify.verification import sides
from attribution.report.verify import findings, overview, report

page = ui.open_page("verify")
authors = natsorted({document.author for document in page.known})
candidate = authors[0] if authors else None
if len(authors) > 1:
    about = "The other known authors join the reference texts."
    candidate = st.selectbox("Candidate", authors, help=about, width=320, **page.keep("candidate"))
top = st.container()
with page.settings():
    as_typed = ui.choose_typography(page)

with top:
    with ui.working():
        known, reference = page.remember(sides, page.known, page.reference, candidate)
        result = page.remember(verify, known, page.questioned, reference, as_typed=as_typed)
    ui.answer(result.summary, result.notes)
ui.show(overview(result))
file = ui.choose_text(page, result)
ui.show(page.remember(findings, result, file))
page.share(lambda: report(result, [file]))
