"""A table with one text a row, and which of its columns are the text, the author and the work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from attribution.errors import InputError
from attribution.reading.drafts import Draft

Row: TypeAlias = tuple[int, Sequence[str]]
"""A row's number, as the spreadsheet shows it, and its cells."""

# Each column's headings, the surest first. Never “label”, which is as often a sentiment or a topic.
TEXT = (
    "text|texts|fulltext|texto|texte|testo|tekst|текст|文本|本文|正文|content|contents|body"
    "|message|tweet|post|essay|speech|review|comment"
)
AUTHOR = (
    "author|authors|authorname|autor|auteur|autore|verfasser|автор|作者|著者|writer|speaker|sendername|sender"
    "|from|realname|screenname|username|user|handle|candidate|authorid|userid|student|reviewer|by|name"
)
_WORK = "work|book|novel|werk|obra|œuvre|oeuvre|title|titel|titre|título|titolo"
_LABEL = "file|filename|id"
FILE = "file|filename|path|filepath|datei|dateiname|fichier|archivo"
_LONGEST_FACT = 15  # Words in a usual cell of a catalogue.
_SAMPLE = 500  # Rows.
_EXCEL_CELL = 32_767
_CUT_SHORT = (
    "Excel holds 32,767 characters in a cell, and seems to have cut {} short. Add long texts as files."
)


class Catalogue(InputError):
    """A table that lists files, in its column `files`. A file that holds no other table raises it."""

    def __init__(self, headings: Sequence[str], rows: Sequence[Row], files: int) -> None:
        super().__init__("It lists files, and holds no texts.")
        self.headings, self.rows, self.files = headings, rows, files


@dataclass(frozen=True)
class Columns:
    """The places of the columns that are read."""

    text: int
    author: int | None = None
    work: int | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """One sheet. Its name is empty if the file has no other."""

    name: str
    headings: Sequence[str]
    rows: Sequence[Row] = field(repr=False)
    columns: Columns

    @staticmethod
    def guessed(name: str, headings: Sequence[str], rows: Sequence[Row]) -> "Table | Catalogue | None":
        """A table whose columns are told by their headings and cells; none if no column holds texts."""
        sample = rows[:: len(rows) // _SAMPLE + 1]
        sizes = [sum(_words(cells[at]) for _, cells in sample) for at in range(len(headings))]
        text, files = column(headings, TEXT), column(headings, FILE)
        named = [at for at, heading in enumerate(headings) if {*_parts(heading)} & {*TEXT.split("|")}]
        prose = any(
            size >= (3 if at in named else _LONGEST_FACT) * len(sample) for at, size in enumerate(sizes)
        )
        if text is None and files is not None and not prose:
            return Catalogue(headings, rows, files)
        if text is not None and [_key(heading) for heading in headings].count(_key(headings[text])) > 1:
            raise InputError(
                "Two columns have the heading of the texts. Rename the one that is not to be read."
            )
        if text is None or _key(headings[text]) != "text":
            # “post” may be a number and “tweet_text” the text, so the cells decide.
            wordy = [at for at, size in enumerate(sizes) if size >= 3 * len(sample)]
            likely = [at for at in named if at in wordy] or wordy or [at for at in named if sizes[at]]
            text = max(likely, key=sizes.__getitem__, default=None)
        if text is None or not rows:
            return None
        others = [heading * (at != text) for at, heading in enumerate(headings)]
        return Table(name, headings, rows, Columns(text, column(others, AUTHOR), column(others, _WORK)))

    def choosing(self, columns: Columns) -> "Table":
        return replace(self, columns=columns)

    def drafts(self) -> list[Draft]:
        """A draft for each row that has a text, with the cells of the other columns as its metadata."""
        chosen = self.columns
        label = chosen.work if chosen.work is not None else column(self.headings, _LABEL)
        others = [at for at in range(len(self.headings)) if at not in (chosen.text, chosen.author)]
        drafts = []
        for number, cells in self.rows:
            text = cells[chosen.text]
            author, work, title = (
                "" if at is None else " ".join(cells[at].split())
                for at in (chosen.author, chosen.work, label)
            )
            row = f"row {number} {title.replace('/', ' ').replace(chr(92), ' ')[:80]}".strip()
            drafts.append(
                Draft(
                    text,
                    author or None,
                    f"{self.name}/{row}" if self.name else row,
                    _CUT_SHORT if len(text) == _EXCEL_CELL else "",
                    work=work or None,
                    metadata=tuple((self.headings[at], cells[at]) for at in others if cells[at]),
                    table=self,
                )
            )
        return drafts


def column(headings: Sequence[str], names: str) -> int | None:
    """The column with the surest of these headings. “user.screen_name” counts as a whole, or by its end."""
    whole = [_key(heading) for heading in headings]
    ends = [_key(heading.rpartition(".")[2]) for heading in headings]
    for name in names.split("|"):
        for keys in (whole, ends):
            if name in keys and (keys is whole or name not in ("name", "title")):
                return keys.index(name)
    return None


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:40].casefold())


def _parts(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80]).casefold())


def _words(cell: str) -> int:
    """Roughly; two letters of an unspaced script count as a word."""
    return len(re.findall(r"(?<!\S)[^\W\d_]+(?![^\s,.;!?'’])|[\u0e00-\u0eff\u3040-\u9fff]{2}", cell[:2_000]))
