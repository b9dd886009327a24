"""Style map: which texts are alike, and which words set authors apart."""

import streamlit as st
from natsort import natsorted

from attribution import ui
from attribution.methods.style_map import style_map, together, zeta
from attribution.methods.style_map.layout import FEWEST_FEATURES, MOST_FEATURES, WORDS
from attribution.report.style_map import likeness_sections, map_section, report, zeta_sections

page = ui.open_page("style_map")
known = frozenset(document.author for document in page.known)
kinds = {"Known": page.known, "Questioned": page.questioned, "Reference": page.reference, "Book": page.book}
loaded = [kind for kind, corpus in kinds.items() if corpus]
top = st.container()

shown = loaded
if len(loaded) > 1:
    usual = [kind for kind in loaded if kind in ("Known", "Questioned")] or loaded
    shown = st.pills("Texts to show", loaded, selection_mode="multi", default=usual, **page.keep("texts"))
with page.settings():
    words = st.number_input(
        "How many of the commonest words to compare",
        FEWEST_FEATURES,
        MOST_FEATURES,
        WORDS,
        50,
        **page.keep("words"),
    )

with top:
    with ui.working():
        texts = together({kind: kinds[kind] for kind in loaded if kind in shown})
        result = page.remember(style_map, texts, words=words)
    ui.answer(result.summary, result.notes)

place = st.container()
authors, contrast = natsorted(result.table["author"].dropna().unique()), None
if len(authors) > 1:
    with st.container(horizontal=True):
        first = st.selectbox("Compare this author", authors, **page.keep("first"))
        second = st.selectbox(
            "with this one", [name for name in authors if name != first], **page.keep("second")
        )
    with ui.working():
        contrast = page.remember(zeta, texts, first, second)
    ui.show(page.remember(zeta_sections, texts, contrast, known))
with place:
    ui.show([page.remember(map_section, texts, result, known, (first, second) if contrast else ())])
ui.show(page.remember(likeness_sections, texts, result, known))

page.share(lambda: report(texts, result, contrast, known))
