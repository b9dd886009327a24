"""Choices that several pages offer."""

import streamlit as st

from attribution.features.frequent.table import USUAL_WORDS
from attribution.methods.attribute.verdict import Attribution
from attribution.methods.scorers.registry import METHODS, method_named
from attribution.methods.scorers.settings import is_delta
from attribution.methods.verify.verification import Verification
from attribution.ui.messages import answer
from attribution.ui.page import Page
from attribution.ui.workbench import choose_features


def choose_method(page: Page) -> None:
    """The method and its settings. `case.settings.scoring` reads the choices."""
    about = "The default is the most accurate, and the only one that can answer “none of these”."
    titles = {name: method_named(name).title for name in METHODS}
    method: str = st.selectbox(
        "Method", METHODS, format_func=titles.__getitem__, help=about, width=320, **page.keep("method")
    )
    if is_delta(method):
        choose_features(page, USUAL_WORDS)
    else:
        st.caption("For the number of words, culling, n-grams and samples, choose one of the Deltas.")
        edited = "For texts whose punctuation is an editor's, such as ancient ones. Paragraph breaks go too."
        st.checkbox("Leave out punctuation", help=edited, **page.keep("no_punctuation"))
    choose_typography(page)


def choose_typography(page: Page) -> bool:
    return st.checkbox(
        "The texts are exactly as their authors typed them",
        help="Then the default method counts kinds of quotes, dashes and spacing as style. Leave this off "
        "for anything edited, printed or converted, where they would point to the editor.",
        **page.keep("as_typed"),
    )


def choose_pooling(page: Page) -> bool:
    """Offered only if there are several questioned texts."""
    return len(page.questioned) > 1 and st.checkbox(
        "One person wrote all the questioned texts",
        help="Then they are pooled, and judged as one. Short messages say far more together.",
        **page.keep("pool"),
    )


def choose_text(page: Page, result: Attribution | Verification) -> str:
    """The questioned text to look at. If there are several, offer them and give the chosen one's verdict."""
    files = result.table.file.tolist()
    if len(files) == 1:
        return str(files[0])
    choice, verdict = st.columns([1, 3], vertical_alignment="center")
    file: str = choice.selectbox("Text", files, label_visibility="collapsed", **page.keep("text"))
    with verdict:
        answer(result.sentence(file), minor=True)
    return file
