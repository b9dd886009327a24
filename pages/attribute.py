"""Who wrote this?"""

import streamlit as st

from attribution import attribute, explain, rolling, ui
from attribution.methods.attribute.agreement import agreement
from attribution.methods.attribute.detail import bigrams, details, has_evidence
from attribution.report.attribute import findings, habits, highlighted, overview, report, second_looks

page = ui.open_page("attribute")
top = st.container()
with st.container(horizontal=True, gap="medium"):
    about = "Tick this only if other evidence rules out everyone else."
    closed = st.checkbox("It must be one of these candidates", help=about, **page.keep("closed"))
    pool = ui.choose_pooling(page)
with page.settings():
    method, as_typed = ui.choose_method(page), ui.choose_typography(page)

options = {"method": method, "as_typed": as_typed, "closed": closed, "pool": pool}
with top:
    with ui.working():
        result = page.remember(attribute, page.known, page.questioned, **options)
    ui.answer(result.summary, result.notes)
ui.show(page.remember(overview, result))
file, against = ui.choose_text(page, result), None

if has_evidence(result, file):
    with ui.working():
        evidence = page.remember(explain, result, file)
    ui.show(findings(result, evidence, page.remember(bigrams, result, file)))
    why = st.container()
    with st.container(horizontal=True):
        rivals = result.scores.columns.drop([evidence.first, evidence.second]).insert(0, evidence.second)
        if len(rivals) > 1:
            against = st.selectbox(
                "Compare with",
                rivals,
                index=None,
                placeholder=evidence.second,
                width=240,
                **page.keep("against"),
            )
        part, parts = 1, range(1, evidence.parts + 1)
        if len(parts) > 1:
            part = st.selectbox(f"Part to read, of {len(parts)}", parts, width=200, **page.keep("part"))
    with why:
        if part > 1 or against not in (None, evidence.second):
            with ui.working():
                evidence = page.remember(explain, result, file, against=against, part=part - 1)
        ui.show([habits(result, evidence)])
    ui.show([highlighted(result, evidence)])
    with ui.working():
        along, answers = page.remember(rolling, result, file), page.remember(agreement, result, file)
    ui.show(second_looks(result, file, along, answers))

page.share(lambda: report(result, details(result, (file,), against)))
