"""The Streamlit parts that pages share. A result page reads like this:

    page = ui.open_page("attribute")  # Stops here, with advice, if there are no texts to use.
    with page.settings():
        method = st.selectbox("Method", ["auto", "delta"], **page.keep("method"))
    with ui.working():
        result = page.remember(attribute, page.known, page.questioned, method=method)
    ui.answer(result.summary, result.notes)
    ui.show([picture(result)], lead=True)
    page.tabs({"Why?": lambda: page.show(sections, result)})  # Only the open tab is worked out.
    page.share()  # The report comes from `casework.finding`.

Labels, alerts, captions and the options of radios and pills are Markdown: pass users' text through
`ui.literal` there. Select boxes, `st.text` and `st.dataframe` show text as it is.
"""

from attribution.ui.choices import choose_method, choose_pooling, choose_text, choose_typography
from attribution.ui.messages import answer, literal, notes, working
from attribution.ui.opening import add_texts, open_page
from attribution.ui.page import Page
from attribution.ui.sections import show, show_methods
from attribution.ui.workbench import choose_features, edit_labels

__all__ = [
    "Page",
    "add_texts",
    "answer",
    "choose_features",
    "choose_method",
    "choose_pooling",
    "choose_text",
    "choose_typography",
    "edit_labels",
    "literal",
    "notes",
    "open_page",
    "show",
    "show_methods",
    "working",
]
