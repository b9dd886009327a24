"""Who wrote this?"""

import streamlit as st

from attribution import attribute, explain, ui
from attribution.report.attribute import findings, has_evidence, highlighted, overview, report, second_looks

page = ui.open_page("attribute")
top = st.container()
with page.settings():
    method, as_typed = ui.choose_method(page), ui.choose_typography(page)

with top:
    with ui.working():
        result = page.remember(attribute, page.known, page.questioned, method=method, as_typed=as_typed)
    ui.answer(result.summary, result.notes)
ui.show(page.remember(overview, result))
file = ui.choose_text(page, result)

if has_evidence(result, file):
    with ui.working():
        evidence = page.remember(explain, result, file)
    ui.show(page.remember(findings, result, evidence))
    passages = st.container()
    if evidence.parts > 1:
        key = f"part of {file}"
        part = st.number_input(f"Part to read, of {evidence.parts}", 1, evidence.parts, width=200, key=key)
        evidence = page.remember(explain, result, file, part=part - 1)
    with passages:
        ui.show([highlighted(result, evidence)])
    with ui.working():
        more = page.remember(second_looks, result, file)
    ui.show(more)

page.share(lambda: report(result, [file]))
