"""Tables of what is loaded, in which the visitor corrects authors, previews texts and removes them."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st
from natsort import natsort_keygen

from attribution.case.workspace import SIGNED, Role
from attribution.checks.titles import titles
from attribution.reading import Corpus, Document
from attribution.report.sections import passage
from attribution.ui.loading import change
from attribution.ui.messages import literal
from attribution.ui.sections import download_table
from attribution.ui.session import workspace
from attribution.wording import counted

_PREVIEW = 3000  # Characters from each end of a text.
_TICK = "Select"  # Not a column of buttons, which a keyboard cannot press.
_COUNT = st.column_config.NumberColumn(format="localized", width=80)


def list_texts(role: Role) -> None:
    """Show a role's texts, under a table of its authors if it has them."""
    corpus = workspace().texts[role]
    table = corpus.derive(_table)
    if role != "known":
        table = table.drop(columns="Work")
    if role not in SIGNED:
        _texts(role, table.drop(columns="Author"))
        return
    if unnamed := int((table["Author"] == "").sum()):
        st.info(
            f"{counted(unnamed, 'text')} with no author yet. Type a name in the blank Author cell to name "
            "them all, or name each in the table of texts.",
            icon=":material/edit:",
        )
    _authors(role, table)
    fold = st.expander(
        "Every text", expanded=bool(unnamed), key=f"every {role} {bool(unnamed)}", on_change="rerun"
    )
    if fold.open:
        with fold:
            _texts(role, table)


def remove_all(role: Role) -> None:
    """A button that empties a role, after asking."""
    space = workspace()
    with st.popover("Remove all", icon=":material/delete:", type="tertiary", key=f"remove {role}"):
        st.caption("Your own files are not touched.")
        names = [document.name for document in space.texts[role]]
        st.button("Yes, remove them", key=f"remove all {role}", on_click=_remove, args=(role, names))


@st.dialog("What was kept", width="medium")
def preview(document: Document) -> None:
    """Show both ends of a text as the methods see it, and what was taken out of its file."""
    share = (
        f"{document.removed_share:.1%} of the file was removed" if document.removed else "Nothing was removed"
    )
    st.markdown(f"**{literal(document.name)}**  \n{share}. Only the text below counts.")
    text = document.text
    if len(text) > 2 * _PREVIEW:
        gap = f"\n\n[… {len(text) - 2 * _PREVIEW:,} more characters, kept but not shown …]\n\n"
        text = text[:_PREVIEW] + gap + text[-_PREVIEW:]
    st.html(passage([text]))
    if document.removed:
        rows = [(removal.kind, removal.characters, removal.sample) for removal in document.removed]
        st.dataframe(pd.DataFrame(rows, columns=["Removed", "Characters", "Beginning"]), hide_index=True)


def edit_table(
    table: pd.DataFrame,
    name: str,
    columns: dict[str, Any],
    editable: Sequence[str],
    apply: Callable[[int, str, Any], None],
    *,
    steady: bool = True,
) -> pd.DataFrame:
    """Show a table, call `apply(row, column, value)` for each changed cell, and return it as edited.

    A table is `steady` if an edit never moves its rows.
    """
    space = workspace()
    # Streamlit lays old edits over new data, so any other change starts the table afresh. Its own edits do
    # not, which keeps the visitor's place in a long table.
    edition, revision = st.session_state.get(f"{name} edition", (0, None))
    edition += revision != space.revision
    st.session_state[f"{name} edition"] = (edition, space.revision)
    key = f"{name} {edition}"

    def edited() -> None:
        for row, cells in st.session_state[key]["edited_rows"].items():
            for column, value in cells.items():
                if column != _TICK and value != table[column].iloc[row]:
                    apply(row, column, value)
        if steady and all(worked for worked, _ in space.outcomes.values()):
            st.session_state[f"{name} edition"] = (edition, space.revision)

    fixed = [column for column in table if column not in editable]
    return st.data_editor(
        table, key=key, column_config=columns, disabled=fixed, hide_index=True, on_change=edited
    )


def _table(corpus: Corpus) -> pd.DataFrame:
    words = workspace().words
    works = zip(corpus, corpus.derive(titles), strict=True)
    rows = [
        (d.name, d.author or "", work * (work != d.name), words[d.text], d.removed_share) for d, work in works
    ]
    return pd.DataFrame(rows, columns=["Text", "Author", "Work", "Words", "Not body text"])


def _authors(role: Role, texts: pd.DataFrame) -> None:
    table = (
        texts.groupby("Author", as_index=False)
        .agg(Texts=("Text", "size"), Words=("Words", "sum"))
        .sort_values("Author", key=natsort_keygen(), ignore_index=True)
    )

    def names(row: int) -> list[str]:
        return list(texts.loc[texts["Author"] == table["Author"][row], "Text"])

    rows = _select(
        table, f"authors {role}", lambda row, _, author: _rename(role, names(row), author), steady=False
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        _remove_button(role, "authors", [name for row in rows for name in names(row)])
        download_table(table, f"{role} authors", f"authors {role}")
        st.caption("Double-click an author to rename or merge.")


def _texts(role: Role, table: pd.DataFrame) -> None:
    space = workspace()
    is_split = role == "book" and space.manuscript  # Its chapters are left out by correcting the split.
    if is_split:
        table = table.drop(columns="Not body text")

    def edit(row: int, column: str, value: str | None) -> None:
        if column == "Author":
            _rename(role, [table["Text"][row]], value)
        else:
            with change(role):
                space.name_work(table["Text"][row], value)

    rows = _select(table, f"texts {role}", edit)
    with st.container(horizontal=True, gap="medium"):
        label = "Preview selected" if rows else "Preview the first"
        if st.button(label, key=f"preview {role}", type="tertiary", icon=":material/visibility:"):
            preview(space.texts[role].documents[rows[0] if rows else 0])
        if not is_split:
            _remove_button(role, "texts", list(table["Text"][rows]))
        download_table(table, f"{role} texts", f"texts {role}")


def _select(
    table: pd.DataFrame, name: str, edit: Callable[[int, str, str | None], None], *, steady: bool = True
) -> list[int]:
    """Show a table whose authors and works can be changed, and return the rows that are ticked."""
    columns = {
        _TICK: st.column_config.CheckboxColumn(width=80, pinned=True),
        "Work": st.column_config.TextColumn(
            help="Pieces of one work are never tested against one another. Give them the same name here, "
            "and leave a separate work blank."
        ),
        "Texts": _COUNT,
        "Words": _COUNT,
        "Not body text": st.column_config.NumberColumn(
            format="percent", help="How much of the file was removed, such as footnotes."
        ),
    }
    shown = table.assign(**{_TICK: False})[[_TICK, *table]]
    edited = edit_table(shown, name, columns, [_TICK, "Author", "Work"], edit, steady=steady)
    return list(edited.index[edited[_TICK].eq(True)])


def _remove_button(role: Role, table: str, names: Sequence[str]) -> None:
    st.button(
        "Remove selected",
        key=f"remove {table} {role}",
        on_click=_remove,
        args=(role, names),
        type="tertiary",
        icon=":material/close:",
        disabled=not names,
    )


def _rename(role: Role, names: Sequence[str], author: str | None) -> None:
    with change(role):
        workspace().name_authors(role, dict.fromkeys(names, author))


def _remove(role: Role, names: Sequence[str]) -> None:
    with change(role):
        workspace().remove(role, set(names))
