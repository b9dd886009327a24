"""Tables as readers see them, and as spreadsheets open them."""

import re
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# A spreadsheet that splits at semicolons or tabs starts a cell there, whatever the quotes say.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+@]|[ "]*-\S)')


def flat(table: pd.DataFrame) -> pd.DataFrame:
    """The table with an index that means something as its first column, and any other index dropped."""
    meaningful = any(table.index.names) or (len(table) > 0 and table.index.dtype.kind not in "iu")
    names = [name or "" for name in table.index.names]
    return table.reset_index(drop=not meaningful, names=names, allow_duplicates=True)


def titled(table: pd.DataFrame, **titles: str) -> pd.DataFrame:
    """The table under the given titles, and under its other columns' own names as plain words.

    >>> list(titled(pd.DataFrame(columns=["file", "training_texts"]), file="Chapter"))
    ['Chapter', 'Training texts']
    """
    return table.rename(columns=lambda name: titles.get(name, name.replace("_", " ").capitalize()))


def cell_text(value: Any) -> str:
    """A cell as a reader sees it.

    >>> cell_text(0.123456), cell_text(12345.6), cell_text(True), cell_text(None)
    ('0.1235', '12,346', 'yes', '')
    """
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_float(value):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return str(value)


def to_csv(table: pd.DataFrame) -> bytes:
    """CSV in UTF-8, with the byte order mark that Excel needs in order to read it as such.

    Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers stay numbers.

    >>> to_csv(pd.DataFrame({"file": ["=1+1"], "score": [-2]})).decode("utf-8-sig").split()
    ['file,score', "'=1+1,-2"]
    """
    safe = flat(table).apply(_as_texts).rename(columns=_as_text)
    text: str = safe.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig", "replace")


def file_stem(title: str) -> str:
    """A name for a download.

    >>> file_stem("Who wrote this?")
    'who-wrote-this'
    """
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "download"


def _as_texts(column: pd.Series) -> pd.Series:
    return column if column.dtype.kind in "biuf" else column.astype(object).map(_as_text)


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return ("'" if _FORMULA.match(cell) else "") + _INNER_FORMULA.sub("'", cell)
