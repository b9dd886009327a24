"""Who wrote this?"""

import streamlit as st

from attribution import attribute, explain, ui
from attribution.report.attribute import (
    findings,
    habits,
    has_evidence,
    highlighted,
    overview,
    report,
    second_looks,
)

page = ui.open_page("attribute")
top = st.container()
with page.settings():
    method, as_typed = ui.choose_method(page), ui.choose_typography(page)

with top:
    with ui.working():
        result = page.remember(attribute, page.known, page.questioned, method=method, as_typed=as_typed)
    ui.answer(result.summary, result.notes)
ui.show(page.remember(overview, result))
file, against = ui.choose_text(page, result), None

if has_evidence(result, file):
    with ui.working():
        evidence = page.remember(explain, result, file)
    ui.show(page.remember(findings, result, evidence))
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
        more = page.remember(second_looks, result, file)
    ui.show(more)

page.share(lambda: report(result, [file], against))
