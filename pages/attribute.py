"""Who wrote this?"""

import streamlit as st

from attribution import attribute, explain, rolling, sweep, ui
from attribution.case.settings import attributing, sweeping
from attribution.methods.attribute.agreement import agreement
from attribution.methods.attribute.detail import bigrams, has_evidence
from attribution.report import attribute as layout
from attribution.report import sweep as sweep_layout

page = ui.open_page("attribute")
sides, top = (page.known, page.questioned), st.container()
with st.container(horizontal=True, gap="medium"):
    about = "Tick this only if other evidence rules out everyone else."
    st.checkbox("It must be one of these candidates", help=about, **page.keep("closed"))
    ui.choose_pooling(page)
with page.settings():
    ui.choose_method(page)
settings = page.values()["attribute"]

with top:
    with ui.working():
        result = page.remember(attribute, *sides, **attributing(settings))
    ui.answer(result.summary, result.notes)
    file, sureness = ui.choose_text(page, result), []
    if has_evidence(result, file):
        with ui.working():
            evidence = page.remember(explain, result, file)
        sureness = layout.findings(result, evidence, page.remember(bigrams, result, file))
        ui.show(sureness[:1], lead=True)


def why() -> None:
    rivals = result.scores.columns.drop([evidence.first, evidence.second]).insert(0, evidence.second)
    against, part, parts = None, 1, range(1, evidence.parts + 1)
    if len(rivals) > 1:
        against = st.selectbox(
            "Compare with", rivals, index=None, placeholder=evidence.second, width=240, **page.keep("against")
        )
    habits = st.container()
    if len(parts) > 1:
        part = st.selectbox(f"Part to read, of {len(parts)}", parts, width=200, **page.keep(f"{file}/part"))
    with habits:
        with ui.working():
            usual = part == 1 and against in (None, evidence.second)
            shown = (
                evidence if usual else page.remember(explain, result, file, against=against, part=part - 1)
            )
        ui.show([layout.habits(result, shown)])
    ui.show([layout.highlighted(result, shown)])


def one_hand() -> None:
    with ui.working():
        along = page.remember(rolling, result, file)
    ui.show(layout.along_sections(result, along))
    if not along:
        st.markdown("This text is too short to follow from start to end.")


def robustness() -> None:
    with ui.working():
        answers = page.remember(agreement, result, file)
        swept = page.remember(sweep, *sides, **sweeping(settings))
    page.note("swept", True)  # From now on the report has the grid.
    page.show(sweep_layout.sections, swept, result)
    ui.show([layout.agreement_section(result, file, answers)])


def numbers() -> None:
    ui.show_methods(layout.methods(result, swept=bool(settings.get("swept"))), result.model.method.references)
    ui.show(sureness[1:])


tabs = {"Every text": lambda: page.show(layout.overview, result)} if len(result.table) > 1 else {}
if sureness:
    tabs |= {"Why?": why, "One hand throughout?": one_hand, "Does it survive other settings?": robustness}
page.tabs(tabs | {"Methods and tables": numbers})
page.share()
