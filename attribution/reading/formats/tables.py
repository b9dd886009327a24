"""What the spreadsheet formats share: rows in, one text a row out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from attribution.errors import InputError
from attribution.reading.drafts import Draft
from attribution.reading.limits import Budget
from attribution.reading.tables import AUTHOR, FILE, TEXT, Catalogue, Row, Table, column

MOST_COLUMNS = 200
HEADER_WITHIN = 30
NO_COLUMNS = "No column of it holds texts. Head the columns “author” and “text”, with one text a row."
_LONGEST_HEADING = 4  # Words.


def header_of(rows: Sequence[Sequence[str]]) -> int:
    """Which of a sheet's first rows is the header: the first that names most columns, or of full width."""
    widths = [sum(bool(cell.strip()) for cell in cells) for cells in rows]

    def fit(at: int) -> tuple[int, bool, bool]:
        # “Name” by itself is a title, and “speech” beside a sentence is that text's genre.
        kinds = [AUTHOR, FILE] * (widths[at] > 1) + [TEXT] * _are_labels(rows[at])
        named = [names for names in kinds if column(rows[at], names) is not None]
        # An author's label may stand above the header, with the name beside it.
        return len(named), named != [AUTHOR], widths[at] >= min(max(widths), 3)

    return max(range(len(rows)), key=fit)


def table_of(name: str, rows: Iterator[Row], budget: Budget) -> Table | Catalogue | None:
    """A sheet as a table, if it has a column of texts. Titles may stand above its header."""
    filled = ((number, cells) for number, cells in rows if any(cell.strip() for cell in cells))
    if not (first := list(islice(filled, HEADER_WITHIN))):
        return None
    at = header_of([cells for _, cells in first])
    header = list(first[at][1])
    width = max(place for _, cells in first[at:] for place, cell in enumerate(cells, 1) if cell.strip())
    headed = any(column(header, names) is not None for names in (TEXT, AUTHOR)) or _are_labels(header)
    body = []
    for number, cells in chain(first[at + headed :], filled):
        if not headed or list(cells) != header:
            body.append((number, [*cells[:width], *[""] * (width - len(cells))]))
            budget.spend(files=1, cells=sum(map(len, cells)))
    headings = [*(cell.strip() * headed for cell in header), *[""] * width][:width]
    return Table.guessed(name, [heading or f"Column {n}" for n, heading in enumerate(headings, 1)], body)


def drafts_from(sheets: Iterable[Table | Catalogue | None], otherwise: str = NO_COLUMNS) -> list[Draft]:
    """A draft for each row. Where some sheets head a column as texts, the others are notes or lists."""
    found = list(filter(None, sheets))
    tables = [table for table in found if isinstance(table, Table)]
    tables = [table for table in tables if column(table.headings, TEXT) is not None] or tables
    if not tables:
        raise next((each for each in found if isinstance(each, Catalogue)), InputError(otherwise))
    if not tables[1:]:
        tables = [replace(tables[0], name="")]
    return [draft for table in tables for draft in table.drafts()]


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether no cell is a sentence."""
    return all(
        len(cell.split()) <= _LONGEST_HEADING and not cell.rstrip().endswith((".", "!", "?", "。"))
        for cell in cells
    )
