"""What the visitor knows of who wrote which part."""

from itertools import count
from typing import Any

import streamlit as st

from attribution.case.parts import chapter_keys
from attribution.reading import Corpus
from attribution.ui.page import Page

_MOST_BLANK = 20  # Rows that are searched for one that is still filled.


def mark_rows(page: Page, book: Corpus, scope: str, *, passages: bool) -> dict[str, Any]:
    """A row for each author and a blank one after the last. Returns the settings that they stand for."""
    names, settings = chapter_keys(book), dict[str, Any]()

    def fields(row: int) -> list[str]:
        return [f"{scope}{field}{row}" for field in ("name", "by", "passages")]

    with st.expander("I know who wrote some parts", icon=":material/push_pin:", type="compact"):
        st.caption("A part with a known author names its hand, and guides the rest.")
        for row in count(1):
            (name, by, quoted), (left, right) = fields(row), st.columns([1, 2])
            settings[name] = left.text_input(f"Author {row}", placeholder="Name", **page.keep(name))
            if len(names) > 1:
                label = f"Parts by author {row}"
                settings[by] = right.multiselect(label, names, format_func=names.__getitem__, **page.keep(by))
            if passages:
                settings[quoted] = right.text_area(
                    f"Passages by author {row}",
                    placeholder="Paste a passage, or type its first words … its last words. "
                    "Leave a blank line between passages.",
                    height=68,
                    **page.keep(quoted),
                )
            onward = (field for later in range(row, row + _MOST_BLANK) for field in fields(later))
            if not any(st.session_state.get(page.keep(field)["key"]) for field in onward):
                break
    return settings
