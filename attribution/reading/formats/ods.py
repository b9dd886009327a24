"""OpenDocument spreadsheets."""

from collections.abc import Iterator

from attribution.reading.archives import Archive
from attribution.reading.drafts import Draft
from attribution.reading.formats.markup import Element, attribute, whole_number
from attribution.reading.formats.odt import content, role_of
from attribution.reading.formats.roles import text_of
from attribution.reading.formats.tables import MOST_COLUMNS, drafts_from, table_of
from attribution.reading.limits import Budget
from attribution.reading.tables import Row


def read(data: bytes, budget: Budget) -> list[Draft]:
    sheets = content(Archive(data, budget)).iter("{*}table")
    return drafts_from(table_of(attribute(sheet, "name"), _rows(sheet), budget) for sheet in sheets)


def _rows(sheet: Element) -> Iterator[Row]:
    """A run of equal rows is stored once, and read once: the rest would be duplicates."""
    number = 1
    for row in sheet.iter("{*}table-row"):
        cells: list[str] = []
        for cell in row[:MOST_COLUMNS]:
            repeats = min(whole_number(cell, "number-columns-repeated"), MOST_COLUMNS - len(cells))
            cells += [text_of(cell, role_of, Draft())] * repeats
        yield number, cells
        number += whole_number(row, "number-rows-repeated")
