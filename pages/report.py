"""One report on the whole case."""

import streamlit as st

from attribution import ui
from attribution.case.questions import QUESTIONS
from attribution.casework import finding, questions_of

page = ui.open_page("report")
st.markdown(
    "One report for a committee or a journal: each question with its answer and evidence, how often the "
    "method errs, its limits, and the files. Each part has the settings that you chose on its page."
)

chosen = []
for name in questions_of(page.space):
    with st.container(border=True, gap="xsmall"):
        if st.checkbox(f"**{QUESTIONS[name].title}**", True, **page.keep(name)):
            with ui.working():
                found = finding(name, page.space.usable, page.values(), page.results)
            ui.answer(found.report.summary, minor=True)
            chosen.append(name)

if chosen:
    page.share(*chosen)
else:
    st.info("Tick at least one question to make a report.", icon=":material/info:")
