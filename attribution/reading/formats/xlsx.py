"""Excel workbooks. openpyxl reads a row at a time, so a cell in a far corner costs no memory."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from attribution.reading.archives import Archive
from attribution.reading.damage import parsing
from attribution.reading.drafts import Draft
from attribution.reading.formats.markup import check_tags
from attribution.reading.formats.tables import MOST_COLUMNS, drafts_from, table_of
from attribution.reading.limits import Budget
from attribution.reading.tables import Row

_EXCEL_ROWS = 1_048_576


def read(data: bytes, budget: Budget) -> list[Draft]:
    archive = Archive(data, budget)
    # openpyxl trusts the sizes in the archive, so it gets a copy of parts that have been measured.
    with parsing():
        book = openpyxl.load_workbook(_measured(archive), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return drafts_from(table_of(sheet.title, _rows(sheet), budget) for sheet in shown)


def _measured(archive: Archive) -> io.BytesIO:
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as parts:
        for name in archive.parts:
            # Styles only turn numbers into dates, and openpyxl warns of many that other programs write.
            if name.endswith((".xml", ".rels")) and name != "xl/styles.xml":
                check_tags(part := archive.part(name), archive.budget)
                parts.writestr(name, part)
    return copy


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs write a wrong size.
    rows = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
    with parsing():
        for number, cells in enumerate(islice(rows, _EXCEL_ROWS), 1):
            if cells.count(None) < len(cells):
                yield number, ["" if cell is None else unescape(str(cell)) for cell in cells]
