"""Style map: which texts are alike, and which words set authors apart."""

import streamlit as st

from attribution import ui
from attribution.case.mapping import kinds_of, mapped, usual_kinds
from attribution.methods.style_map.layout import WORDS
from attribution.report import style_map as layout

page = ui.open_page("style_map")
texts, top = page.space.usable, st.container()
with page.settings():
    if len(loaded := list(kinds_of(texts))) > 1:
        usual = usual_kinds(texts)
        st.pills("Texts to show", loaded, selection_mode="multi", default=usual, **page.keep("texts"))
    ui.choose_features(page, WORDS)
    about = (
        "Once another page has named the author of a text or a chapter, it gets that author's shape, hollow."
    )
    st.checkbox("Mark the verdicts of the other pages", True, help=about, **page.keep("verdicts"))

with top:
    with ui.working():
        view = mapped(texts, page.values(), page.remember)
    ui.answer(view.result.summary, view.result.notes)
    if len(view.groupings) > 1:
        st.selectbox("Colour by", view.groupings, width=240, **page.keep("by"))
    ui.show([page.remember(layout.map_section, view)], lead=True)


def tree() -> None:
    fold = st.expander("Change the labels", icon=":material/edit:", type="compact", on_change="rerun")
    if fold.open:
        with fold:
            ui.edit_labels(page, view.marks["label"])
    page.show(layout.tree_sections, view)


def genre() -> None:
    if columns := view.groupings[1:]:
        column = st.selectbox("Compare the authors with", columns, width=320, **page.keep("column"))
        page.show(layout.sorting_sections, view, column)
    else:
        st.markdown(
            "Texts of one genre, period or editor can look like the work of one author. To test for that, "
            "add a spreadsheet to your texts, with a column headed **file** for the files' names and a "
            "column for each fact, such as **genre** or **year**. The map can then be coloured by them too."
        )
        ui.add_texts("Add it to your texts", "known")


def words() -> None:
    if not view.pair:
        st.markdown("This needs texts by two known authors.")
        return
    authors = view.result.authors
    with st.container(horizontal=True):
        first = st.selectbox("Compare this author", authors, **page.keep("first"))
        st.selectbox("with this one", [name for name in authors if name != first], **page.keep("second"))
    page.show(layout.zeta_sections, view)


def numbers() -> None:
    ui.show_methods(layout.methods(view), layout.REFERENCES)
    title = st.selectbox("Table", list(layout.TABLES), width=320, **page.keep("table"))
    with ui.working():
        table = page.remember(layout.table_section, view.result, title)
    ui.show([table])


page.tabs(
    {
        "Which belong together?": tree,
        "Does it survive other settings?": lambda: page.show(layout.consensus_sections, view),
        "Author, or genre?": genre,
        "Which words differ?": words,
        "Methods and tables": numbers,
    }
)
page.share()
