"""What the spreadsheet formats share: rows in, one text a row out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from attribution.errors import InputError
from attribution.reading.drafts import Draft
from attribution.reading.limits import Budget

Row: TypeAlias = tuple[int, Sequence[str]]
"""A row's number, as the spreadsheet shows it, and its cells."""

MOST_COLUMNS = 200
HEADER_WITHIN = 30
NO_COLUMNS = (
    "It has no texts under a heading “text”. Head the columns “author” and “text”, with one text a row."
)

# Each column's headings, the surest first.
_TEXT = (
    "text|texts|fulltext|texto|texte|testo|tekst|текст|文本|本文|正文|content|contents|body"
    "|message|tweet|post"
)
_AUTHOR = (
    "author|authors|authorname|autor|auteur|autore|verfasser|автор|作者|著者|writer|authorid|speaker|sender"
    "|user|username|candidate|label"
)
_TITLE = "title|titel|titre|título|titolo|file|filename|id"
_EXCEL_CELL = 32_767
_CUT_SHORT = (
    "Excel holds 32,767 characters in a cell, and seems to have cut {} short. Add long texts as files."
)


def is_header(cells: Sequence[str]) -> bool:
    return _column(cells, _TEXT) is not None


def drafts_from(sheets: Iterable[tuple[str, Iterator[Row]]], budget: Budget) -> list[Draft]:
    """A draft for each row below the header, from every sheet that has a column of texts."""
    found = {name: drafts for name, rows in sheets if (drafts := list(_rows(rows, budget)))}
    if not found:
        raise InputError(NO_COLUMNS)
    if len(found) > 1:
        for name, drafts in found.items():
            for draft in drafts:
                draft.row = f"{name}/{draft.row}"
    return [draft for drafts in found.values() for draft in drafts]


def _rows(rows: Iterator[Row], budget: Budget) -> Iterator[Draft]:
    filled = ((number, cells) for number, cells in rows if any(cell.strip() for cell in cells))
    header = next((cells for _, cells in islice(filled, HEADER_WITHIN) if is_header(cells)), None)
    if header is None:
        return
    columns = [_column(header, names) for names in (_TEXT, _AUTHOR, _TITLE)]
    if _keys(header).count(_keys(header)[columns[0] or 0]) > 1:
        raise InputError("Two columns have the heading of the texts. Rename the one that is not to be read.")
    for number, cells in filled:
        if list(cells) == list(header):
            continue
        text, author, title = (cells[at] if at is not None and at < len(cells) else "" for at in columns)
        budget.spend(files=1, size=len(text))
        title = " ".join(re.sub(r"[/\\]", " ", title).split())[:80]
        remark = _CUT_SHORT if len(text) == _EXCEL_CELL else ""
        yield Draft(text, author.strip() or None, f"row {number} {title}".strip(), remark)


def _column(cells: Sequence[str], names: str) -> int | None:
    keys = _keys(cells)
    return next((keys.index(name) for name in names.split("|") if name in keys), None)


def _keys(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell[:40].casefold()) for cell in cells]
