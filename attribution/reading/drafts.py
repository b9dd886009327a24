"""A file's text on its way to being a document."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from attribution.reading.documents import UNTITLED, Removal

if TYPE_CHECKING:
    from attribution.reading.tables import Table

# Plain names of what is not body text.
GUTENBERG = "Project Gutenberg header and licence"
MARGINS = "Running heads and page numbers"
NOTES = "Footnotes and comments"
CODE = "Code and formulas"
DELETED = "Deleted or hidden text"
FRONT = "Title page and publishing details"
NAVIGATION = "Contents lists and menus"
FIGURES = "Captions and text boxes"
BYLINES = "Bylines and signatures"
STAMPS = "Message headers and time stamps"
QUOTED = "Quoted and forwarded mail"
NOTICES = "The chat's own notices"
COMMENTS = "Readers' comments"
ILLEGIBLE = "Text in an unreadable font"
SPEAKERS = "Speakers' names"
DIRECTIONS = "Stage directions and scene headings"

HEADING_MARKS = "\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6\ufdd7"
"""One starts each heading, by level, so that it keeps its place while text around it is removed.
Unicode reserves these code points for a program's inner use."""
UNTITLED_MARK = HEADING_MARKS[UNTITLED - 1]
TITLE_MARK = "\ufdd0"
"""Stands on both sides of a heading's title that is no part of the text."""
PAGE_BREAK = "\f"

_SAMPLE = 200
_UNMARKED = dict.fromkeys(map(ord, HEADING_MARKS))


@dataclass
class Draft:
    """Text as a format's reader found it, and what has been taken out so far.

    Attributes:
        row: Its name within a file that holds several texts.
        remark: A note for the user, with `{}` for the names of the texts that it is true of.
        mail: It is a mail, and only its sender's own words are left.
        sender: The sender's address or name, if that is where `author` came from.
        table: The table that it is a row of.
    """

    text: str = ""
    author: str | None = None
    row: str = ""
    remark: str = ""
    removed: dict[str, Removal] = field(default_factory=dict)
    work: str | None = None
    metadata: tuple[tuple[str, str], ...] = ()
    mail: bool = False
    sender: str = ""
    table: "Table | None" = None

    def discard(self, kind: str, text: str) -> None:
        """Record that some text was taken out."""
        if text := " ".join(text.translate(_UNMARKED).split()):
            self.record(Removal(kind, len(text), text[:_SAMPLE]))

    def record(self, removal: Removal) -> None:
        """Add to what was taken out."""
        before = self.removed.get(removal.kind, Removal(removal.kind, 0, ""))
        sample = f"{before.sample} … {removal.sample}" if before.sample else removal.sample
        self.removed[removal.kind] = Removal(
            removal.kind, before.characters + removal.characters, sample[:_SAMPLE]
        )

    def remove(self, kind: str, pattern: re.Pattern[str]) -> None:
        """Take out every match of a pattern."""
        self.cut(kind, [match.span() for match in pattern.finditer(self.text)])

    def cut(self, kind: str, spans: list[tuple[int, int]]) -> None:
        """Take out these spans of characters."""
        kept, at = [], 0
        for start, stop in sorted(spans):
            kept.append(self.text[at:start])
            self.discard(kind, self.text[max(start, at) : stop])
            at = max(at, stop)
        self.text = "".join([*kept, self.text[at:]])


def joined(paragraphs: list[str]) -> str:
    """Paragraphs with a blank line between; an empty one stands for a blank line that the file has.

    Wrapped plain text that was pasted into a word processor has a paragraph for each line.
    """
    filled = list(filter(None, paragraphs))
    run_on = sum(
        30 < len(line) <= 100 and line[-1].isalnum() and after[:1].islower()
        for line, after in pairwise(paragraphs)
    )
    return "\n".join(paragraphs) if 4 * run_on > len(filled) else "\n\n".join(filled)


def heading_mark(level: int) -> str:
    """The mark of a heading. Levels below the sixth count as the sixth."""
    return HEADING_MARKS[min(max(level, 1), 6) - 1]


def division_mark(level: int, title: str) -> str:
    """The mark of an act or a scene, with its title."""
    return f"{heading_mark(level)}{TITLE_MARK}{title}{TITLE_MARK}"
