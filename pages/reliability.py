"""How reliable is it?"""

import streamlit as st

from attribution import evaluate, ui
from attribution.case.settings import evaluating
from attribution.evaluation.experiment import MOST_REPEATS
from attribution.methods.scorers.registry import METHODS
from attribution.report import reliability as layout

page = ui.open_page("reliability")
top = st.container()
with page.settings():
    ui.choose_method(page)
    with st.container(horizontal=True):
        st.number_input("Works used for training (%)", 5, 95, 50, 5, **page.keep("split"))
        st.number_input("Random splits", 1, MOST_REPEATS, 20, **page.keep("repeats"))
        st.number_input("Seed", 0, 9999, **page.keep("seed"))
settings = dict(page.values()["reliability"])

with top:
    with ui.working():
        result = page.remember(evaluate, page.known, **evaluating(settings))
    ui.answer(result.summary, result.notes)
    ui.show([layout.luck(result)], lead=True)


def learning() -> None:
    with ui.working():
        beside = tuple(page.remember(evaluate, page.known, **evaluating(settings, name)) for name in METHODS)
    page.show(layout.learning, result, beside)


page.tabs(
    {
        "Which were misjudged?": lambda: page.show(layout.mistakes, result),
        "Does more text help?": learning,
        "How long must a text be?": lambda: page.show(layout.by_length, result.model),
        "The chi-square test": lambda: page.show(layout.chi_square, result),
        "Methods": lambda: ui.show_methods(layout.methods(result), result.model.method.references),
    }
)
page.share()
