"""Comma-, semicolon- and tab-separated tables."""

import csv
import io
from collections.abc import Iterator
from importlib.util import find_spec, module_from_spec
from itertools import islice
from typing import Any

from attribution.errors import InputError
from attribution.reading.decoding import decode
from attribution.reading.drafts import Draft
from attribution.reading.formats.tables import HEADER_WITHIN, NO_COLUMNS, drafts_from, header_of, table_of
from attribution.reading.limits import Budget
from attribution.reading.tables import AUTHOR, TEXT, Row, column


def _own_parser() -> Any:
    """An instance of the `csv` module's parser with its own limit on a cell, which may hold a novel.

    The limit belongs to the instance, so the caller's `csv.field_size_limit` stays as it is. The parsers of
    pandas and pyarrow have no limit, but silently change a text that has a stray quotation mark.
    """
    spec: Any = find_spec("_csv")
    parser = module_from_spec(spec)
    spec.loader.exec_module(parser)
    parser.field_size_limit(2**31 - 1)
    return parser


_csv = _own_parser()

_DELIMITERS = ",;\t|"


def read(data: bytes, budget: Budget) -> list[Draft]:
    text = decode(data)
    delimiter, header, width = _header(text)
    try:
        return drafts_from([table_of("", _rows(text, delimiter, header, width, quoted=True), budget)])
    except csv.Error as error:
        if delimiter != "\t":
            raise InputError(str(error)) from None
    # Many programs write tab-separated text with no quoting, so that quotation marks are the text's own.
    return drafts_from([table_of("", _rows(text, delimiter, header, width, quoted=False), budget)])


def _header(text: str) -> tuple[str, int, int]:
    """The delimiter, the header's line, and its number of cells. Titles and comments may stand above it."""
    numbered = enumerate(io.StringIO(text[:100_000], newline=None))
    lines = list(
        islice(((n, line) for n, line in numbered if line.strip(f" \n{_DELIMITERS}")), HEADER_WITHIN)
    )
    if not lines:
        raise InputError(NO_COLUMNS)
    fits = []
    for mark in _DELIMITERS:
        rows = [next(_csv.reader([line], delimiter=mark, skipinitialspace=True)) for _, line in lines]
        cells = rows[at := header_of(rows)]
        named = sum(column(cells, names) is not None for names in (TEXT, AUTHOR))
        even = sum(len(row) == len(cells) > 1 for row in rows)
        fits.append(((named, -at if named else 0, even, len(cells)), mark, lines[at][0], len(cells)))
    return max(fits, key=lambda fit: fit[0])[1:]


def _rows(text: str, delimiter: str, header: int, width: int, *, quoted: bool) -> Iterator[Row]:
    lines = islice(io.StringIO(text, newline=None), header, None)
    reader = _csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = header
    try:
        for number, cells in enumerate(reader, header + 1):
            if any(cell.strip() for cell in cells[width:]):
                raise InputError(
                    f"Row {number} has more cells than the header. Put quotation marks round each text, "
                    "or save the table as .xlsx."
                )
            yield number, cells
    except _csv.Error:
        raise csv.Error(
            f"Row {number + 1} has a stray quotation mark. "
            "Double those inside a text, or save the table as .xlsx."
        ) from None
