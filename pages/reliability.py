"""How reliable is it?"""

import streamlit as st

from attribution import evaluate, ui
from attribution.evaluation.experiment import MOST_REPEATS
from attribution.methods.scorers.registry import METHODS
from attribution.report.reliability import report, sections

page = ui.open_page("reliability")
top = st.container()
with page.settings():
    method, as_typed = ui.choose_method(page), ui.choose_typography(page)
    with st.container(horizontal=True):
        split = st.number_input("Works used for training (%)", 5, 95, 50, 5, **page.keep("split"))
        repeats = st.number_input("Random splits", 1, MOST_REPEATS, 20, **page.keep("repeats"))
        seed = st.number_input("Seed", 0, 9999, **page.keep("seed"))

options = {"split": split / 100, "repeats": repeats, "seed": seed, "as_typed": as_typed}
with top:
    with ui.working():
        result = page.remember(evaluate, page.known, method=method, **options)
    ui.answer(result.summary, result.notes)
with ui.working():
    beside = tuple(page.remember(evaluate, page.known, method=name, **options) for name in METHODS)
    parts = page.remember(sections, result, beside)
ui.show(parts)
page.share(lambda: report(result, beside))
