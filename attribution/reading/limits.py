"""How much may be loaded. `ATTRIBUTION_MAX_MB` sets the unpacked size; files and authors follow it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from attribution.errors import InputError
from attribution.memory import largest_case, megabytes_set
from attribution.reading.documents import Document

SETTING = "ATTRIBUTION_MAX_MB"
TOO_BIG = "It unpacks to more than the limit for one document. Save its text as a plain text file."
_MEGABYTE = 1_000_000
_MOST_BY_DEFAULT = 500  # Megabytes.


@dataclass(frozen=True)
class Limits:
    """The most that one visitor, or one call, may load.

    Attributes:
        size: Bytes, once every archive is unpacked.
        files: Files, or rows of a spreadsheet.
        authors: Distinct authors.
        nesting: Zips inside one another.
    """

    size: int
    files: int
    authors: int
    nesting: int = 3

    @property
    def tags(self) -> int:
        """The most markup in one file. A parsed tag takes over a hundred bytes."""
        return self.size // 200

    @property
    def part(self) -> int:
        """The most bytes in one part of a document, such as the text of a Word file."""
        return self.size // 5

    @property
    def source(self) -> int:
        """The most bytes of Markdown, LaTeX or one PDF stream, which their parsers hold many times over."""
        return self.part // 5

    @property
    def summary(self) -> str:
        return (
            f"Up to {self.size / _MEGABYTE:,.0f} MB unpacked, {self.files:,} texts and "
            f"{self.authors:,} authors, in zips up to {self.nesting} deep."
        )

    def check(self, *, size: int = 0, files: int = 0, authors: int = 0) -> None:
        """Refuse amounts that are past a limit."""
        if size > self.size:
            raise InputError(
                f"That comes to more than {self.size / _MEGABYTE:,.0f} MB once unpacked, which is the limit. "
                "Use fewer or shorter texts."
            )
        if files > self.files:
            raise InputError(f"That comes to more than {self.files:,} texts, which is the limit. Use fewer.")
        if authors > self.authors:
            raise InputError(
                f"That comes to {authors:,} authors, and the limit is {self.authors:,}. "
                "Leave out the least likely."
            )


@dataclass
class Budget:
    """What one reading has used so far. Amounts are spent before they are unpacked.

    Attributes:
        cells: The text in tables, which may repeat a cell that their files hold once.
        templates: What was made of the parts that documents have in common, by their checksum and size.
    """

    limits: Limits
    size: int = 0
    files: int = 0
    cells: int = 0
    templates: dict[tuple[int, int], Any] = field(default_factory=dict)

    def spend(self, *, size: int = 0, files: int = 0, cells: int = 0) -> None:
        self.size += size
        self.files += files
        self.cells += cells
        self.limits.check(size=max(self.size, self.cells), files=self.files)


def limits() -> Limits:
    """The limits in force: the setting's, or else those that the memory allows."""
    megabytes = megabytes_set(SETTING) or min(max(largest_case() // _MEGABYTE, 1), _MOST_BY_DEFAULT)
    return Limits(megabytes * _MEGABYTE, files=200 * megabytes, authors=max(20, 4 * megabytes))


def size_of(documents: Iterable[Document]) -> int:
    """In bytes of UTF-8."""
    return sum(len(document.text.encode(errors="replace")) for document in documents)


def check_total(documents: Iterable[Document]) -> None:
    """Raise `InputError` if these documents, such as all that a visitor would hold, are past a limit."""
    held = list(documents)
    limits().check(
        size=size_of(held),
        files=len(held),
        authors=len({document.author for document in held} - {None}),
    )
