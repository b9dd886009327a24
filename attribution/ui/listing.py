"""Tables of what is loaded, in which the visitor corrects authors, previews texts and removes them."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st
from natsort import natsort_keygen

from attribution.reading import Corpus, Document
from attribution.report.sections import passage
from attribution.ui.loading import change
from attribution.ui.messages import counted, literal
from attribution.ui.sections import download_table
from attribution.ui.session import workspace
from attribution.ui.workspace import SIGNED, Role

_PREVIEW = 3000  # Characters from each end of a text.
_COUNT = st.column_config.NumberColumn(format="localized", width=90)


def list_texts(role: Role) -> None:
    """Show a role's texts, under a table of its authors if it has them."""
    corpus = workspace().texts[role]
    table = corpus.derive(_table)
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


@st.dialog("What was kept", width="large")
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
) -> None:
    """Show a table, and call `apply(row, column, value)` for each cell that the visitor changes.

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
                if value != table[column].iloc[row]:
                    apply(row, column, value)
        if steady and all(worked for worked, _ in space.outcomes.values()):
            st.session_state[f"{name} edition"] = (edition, space.revision)

    fixed = [column for column in table if column not in editable]
    st.data_editor(table, key=key, column_config=columns, disabled=fixed, hide_index=True, on_change=edited)


def _table(corpus: Corpus) -> pd.DataFrame:
    words = workspace().words
    rows = [(d.name, d.author or "", words[d.text], d.removed_share) for d in corpus]
    return pd.DataFrame(rows, columns=["Text", "Author", "Words", "Not body text"])


def _authors(role: Role, texts: pd.DataFrame) -> None:
    table = (
        texts.groupby("Author", as_index=False)
        .agg(Texts=("Text", "size"), Words=("Words", "sum"))
        .sort_values("Author", key=natsort_keygen(), ignore_index=True)
    )

    def names(row: int) -> list[str]:
        return list(texts.loc[texts["Author"] == table["Author"][row], "Text"])

    columns = {
        "Author": st.column_config.TextColumn(width="large"),
        "Texts": _COUNT,
        "Words": _COUNT,
        "Remove": _button(f"remove author {role}", lambda row: _remove(role, names(row))),
    }
    edit_table(
        table.assign(Remove=":material/close: Remove"),
        f"authors {role}",
        columns,
        ["Author"],
        lambda row, _, author: _rename(role, names(row), author),
        steady=False,
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Double-click an author to correct the name. Giving two authors one name merges them.")
        download_table(table, f"{role} authors", f"authors {role}")


def _texts(role: Role, table: pd.DataFrame) -> None:
    space = workspace()
    columns = {
        "Words": _COUNT,
        "Not body text": st.column_config.NumberColumn(
            format="percent", width=110, help="How much of the file was removed, such as footnotes."
        ),
        "Preview": st.column_config.ButtonColumn("", type="tertiary", width=100, key=f"preview {role}"),
        "Remove": _button(f"remove text {role}", lambda row: _remove(role, [table["Text"][row]])),
    }
    shown = table.assign(Preview=":material/visibility: Preview", Remove=":material/close: Remove")
    if role == "book" and space.manuscript:  # Its chapters are left out by correcting the split.
        shown = shown.drop(columns=["Not body text", "Remove"])
    edit_table(
        shown,
        f"texts {role}",
        columns,
        ["Author"],
        lambda row, _, author: _rename(role, [table["Text"][row]], author),
    )
    download_table(table, f"{role} texts", f"texts {role}")
    if click := st.session_state.get(f"preview {role}"):
        preview(space.texts[role].documents[click.row])


def _button(key: str, act: Callable[[int], None]) -> Any:
    return st.column_config.ButtonColumn(
        "", type="tertiary", width=100, key=key, on_click=lambda: act(st.session_state[key].row)
    )


def _rename(role: Role, names: Sequence[str], author: str | None) -> None:
    with change(role):
        workspace().name_authors(role, dict.fromkeys(names, author))


def _remove(role: Role, names: Sequence[str]) -> None:
    with change(role):
        workspace().remove(role, set(names))
