"""The settings that scholars report, and the labels of their figures."""

import pandas as pd
import streamlit as st

from attribution.features.frequent import settings as limits
from attribution.ui.page import Page


def choose_features(page: Page, usual: int) -> None:
    """What the Deltas or the style map count. `case.settings.counting` reads the choices."""
    with st.container(horizontal=True):
        st.selectbox("Count", limits.UNITS, width=150, **page.keep("unit"))
        runs = "2 counts pairs of neighbours, and so on. For characters, 3 or 4 is usual."
        st.number_input(
            "In runs of (n-grams)", 1, limits.LONGEST_NGRAM, help=runs, width=170, **page.keep("ngram")
        )
        st.number_input(
            "How many of the commonest",
            limits.FEWEST_FEATURES,
            limits.MOST_FEATURES,
            None,
            50,
            placeholder=f"{usual:,}",
            width=200,
            **page.keep("words"),
        )
        culled = "Use only what occurs in at least this share of the texts, which drops names and subjects."
        st.number_input("Culling (%)", 0, 100, 0, 10, help=culled, width=150, **page.keep("culling"))
        st.number_input(
            "Words in a sample",
            limits.SMALLEST_SAMPLE,
            limits.LARGEST_SAMPLE,
            None,
            500,
            placeholder="Whole texts",
            help="Cut texts into samples of this length. A verdict is still on the whole questioned text.",
            width=180,
            **page.keep("sample"),
        )
    st.text_input("Words to leave out", placeholder="Such as: said, chapter, lord", **page.keep("exclude"))
    with st.container(horizontal=True, gap="medium"):
        narrators = "They tell more of who narrates, and of whom, than of who wrote."
        st.checkbox("Leave out pronouns", help=narrators, **page.keep("no_pronouns"))
        st.checkbox("Count punctuation", **page.keep("punctuation"))


def edit_labels(page: Page, labels: pd.Series) -> None:
    """A table in which the visitor can type over the texts' labels, which are kept by file."""
    kept, editor = page.keep("labels")["key"], f"labels {page.example}"

    def note() -> None:
        edits = st.session_state[editor]["edited_rows"]
        typed = {labels.index[row]: (cells.get("Label") or "").strip() for row, cells in edits.items()}
        merged = st.session_state.get(kept, {}) | typed
        st.session_state[kept] = {file: label for file, label in merged.items() if label}

    st.caption("Type over a label to change it on the map and the trees. Clear it to get the usual one back.")
    table = pd.DataFrame({"Text": labels.index, "Label": labels.to_numpy()})
    st.data_editor(table, hide_index=True, disabled=["Text"], key=editor, on_change=note)
