"""The lines of a book that may be headings, each judged by itself."""

import re
from dataclasses import dataclass
from itertools import pairwise

from attribution.reading.books.headings import CHAPTER, Numbering, is_matter, numbering
from attribution.reading.documents import UNTITLED, Document

LONGEST_HEADING, LONGEST_PLAIN = 200, 60
"""Characters in a heading, which may be wrapped, and in one that has neither a number nor a level."""

_LINE = re.compile(r"^[^\S\n]*+(\S.*)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_REST_OF_HEADING = re.compile(r"(?:\n[^\S\n]*+\S.*+){0,2}?(?=\n[^\S\n]*\n|\Z)")
_LONGEST_LINE, _SHORTEST_FULL_LINE = 120, 50
_STOPS = tuple(".!?…\"'”’»«)*。！？」』")


@dataclass(frozen=True)
class Line:
    """A line that may be a heading.

    Attributes:
        stop: Where the heading ends; it may be wrapped over a few lines.
        level: Its level in the file's own structure, or 0.
        opens: It starts a paragraph.
        alone: It is a paragraph to itself.
    """

    start: int
    stop: int
    text: str
    numbering: Numbering | None
    level: int
    opens: bool
    alone: bool

    @property
    def is_paragraph(self) -> bool:
        """The file starts a division here with body text, and no title."""
        return self.level == UNTITLED or (self.stop - self.start > LONGEST_HEADING and not self.numbering)

    @property
    def number(self) -> int | None:
        return self.numbering.number if self.numbering else None

    @property
    def key(self) -> str:
        return self.numbering.key if self.numbering else self.text.casefold()


def candidate_lines(document: Document) -> list[Line]:
    """The file's own headings, and the short lines that are numbered or stand alone."""
    text = document.text
    levels = {heading.start: heading.level for heading in document.headings}
    # Some texts put each paragraph on one line, with no blank line between.
    spaced = 50 * len(_BLANK_LINE.findall(text)) > text.count("\n") and not _one_line_paragraphs(text)
    lines, before, before_stop = [], "", 0
    for found in _LINE.finditer(text):
        words, level = found[1].rstrip(), levels.get(found.start(), 0)
        runs_on = len(before) > LONGEST_PLAIN and before[-1].islower() and not (spaced or numbering(before))
        opens = not before or found.start() - before_stop > 1 or not (spaced or runs_on)
        follows_stop = before.endswith(_STOPS)
        before, before_stop = words, found.end()
        if not level and (len(words) > _LONGEST_LINE or not (opens or follows_stop)):
            continue
        rest = _REST_OF_HEADING.match(text, found.end()) if spaced else None
        single = not spaced or bool(rest and not rest[0])
        numbered = numbering(words if len(words) <= LONGEST_HEADING else words[:_LONGEST_LINE] + "…")
        if numbered and len(words) > LONGEST_HEADING and numbered.label != CHAPTER:
            numbered = None
        # A wrapped heading is still short; a heading with the text right below it ends at its line.
        full = bool(numbered and numbered.title) and len(words) >= _SHORTEST_FULL_LINE
        wrapped = opens and bool(level or full)
        wrapped = wrapped and bool(rest and rest.end() - found.start() <= LONGEST_HEADING)
        stop = rest.end() if rest and wrapped else found.end()
        alone = bool(level) or (opens and (single or wrapped))
        plain = alone and single and len(words) <= LONGEST_PLAIN and _looks_like_title(words)
        plain = plain and not text[stop : stop + 20].lstrip()[:1].islower()
        if level or plain or (numbered and (alone or numbered.label == CHAPTER or (opens and not full))):
            heading = " ".join(text[found.start() : stop].split())
            lines.append(Line(found.start(), stop, heading, numbered, level, opens, alone))
    return lines


def _one_line_paragraphs(text: str) -> bool:
    """Whether lines too long to be wrapped ones often have another line right below them."""
    pairs = pairwise(text.split("\n"))
    unspaced = sum(len(line) for line, after in pairs if len(line) > _LONGEST_LINE and after.strip())
    return 4 * unspaced > len(text)


def _looks_like_title(words: str) -> bool:
    bare = words.strip("#*_=[] ")
    if not bare or not bare[0].isalnum() or bare[0].islower():
        return False
    return bare.isupper() or bare[-1].isalnum() or is_matter(bare)
