"""Printed lines, put back into paragraphs and headings."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from attribution.reading.drafts import MARGINS, NOTES, PAGE_BREAK, Draft, heading_mark

_SMALL, _LARGE = 0.93, 1.12  # Of the size of the body text.
_MARGIN = 56  # Points: 2 cm.
_SET_OFF = 1.5  # Times the type size, from one baseline to the next.
_MOST_NOTE_LINES = 150
_MARK = re.compile(r"\d{1,3}(?!\d)|[*†‡]{1,2}(?! ?\*)")


@dataclass(frozen=True)
class Line:
    """A printed line, measured in points from the lower left of its page.

    Attributes:
        calls: The raised numbers and stars that it holds.
        opens_raised: It starts with one, as a footnote does.
        slant: Its direction, in steps of 15°.
    """

    text: str
    left: float
    right: float
    base: float
    size: float
    calls: tuple[str, ...] = ()
    opens_raised: bool = False
    slant: int = 0
    font: bytes = b""


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    foot: float
    top: float


def paged_text(pages: list[Page], draft: Draft) -> str:
    """The text without footnotes, with a page break after each page. The draft records what is left out."""
    pages = [replace(page, lines=_edges_outermost(_whole(page.lines, draft))) for page in pages]
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text)
    size = sizes.most_common(1)[0][0]
    steps = Counter(
        round(a.base - b.base) for page in pages for a, b in pairwise(page.lines) if b.size == size
    )
    # Short paragraphs make the step between paragraphs common too, but never the smallest.
    leading = min(
        (step for step, n in steps.items() if 10 * n >= steps.total() and step >= size), default=size
    )
    large = sorted((each for each in sizes if each > _LARGE * size), reverse=True)
    texts = []
    for page in pages:
        # Two pages are too few for a running head to show by repeating.
        lines = _without_margins(page, size, leading, draft) if len(pages) <= 2 else page.lines
        texts.append(_paragraphs(_without_footnotes(lines, size, draft), leading, large) + PAGE_BREAK)
    return "".join(texts)


def _whole(pieces: list[Line], draft: Draft) -> list[Line]:
    """Join the pieces of a line that a raised or lowered character split."""
    lines: list[Line] = []
    for piece in pieces:
        before = lines[-1] if lines else None
        if (
            before is None
            or abs(before.base - piece.base) > 0.6 * max(before.size, piece.size)
            or piece.left < before.left
        ):
            lines.append(piece)
        elif _is_raised_mark(piece, before):
            draft.discard(NOTES, piece.text)
            lines[-1] = replace(before, right=piece.right, calls=(*before.calls, piece.text))
        else:
            text = before.text + " " * (piece.left - before.right > piece.size / 8) + piece.text
            longer = max(before, piece, key=lambda line: len(line.text))
            raised = before.opens_raised or _is_raised_mark(before, piece)
            lines[-1] = Line(
                text, before.left, piece.right, longer.base, longer.size, before.calls + piece.calls, raised
            )
    return lines


def _is_raised_mark(piece: Line, beside: Line) -> bool:
    return (
        bool(_MARK.fullmatch(piece.text)) and piece.size < _SMALL * beside.size and piece.base > beside.base
    )


def _edges_outermost(lines: list[Line]) -> list[Line]:
    """Put the highest line first and the lowest last: many programs draw both before the page's body."""
    if len(lines) < 2:
        return lines
    lowest, low, *_ = ranked = sorted(lines, key=lambda line: line.base)
    *_, high, highest = ranked
    # The top line of a second column is about as high as the first's, and must stay where it is.
    first = highest if highest.base - high.base > _SET_OFF * high.size else None
    last = lowest if low.base - lowest.base > _SET_OFF * low.size else None
    return sorted(lines, key=lambda line: (line is last) - (line is first))


def _without_margins(page: Page, size: float, leading: float, draft: Draft) -> list[Line]:
    """Drop a first or last line that stands by itself in the page's margin."""
    lines = list(page.lines)
    for at, beside in (0, 1), (-1, -2):
        if len(lines) > 2 and lines[at].size < _LARGE * size:
            in_margin = min(page.top - lines[at].base, lines[at].base - page.foot) < _MARGIN
            if in_margin and abs(lines[at].base - lines[beside].base) > 2.2 * leading:
                draft.discard(MARGINS, lines.pop(at).text)
    return lines


def _without_footnotes(lines: list[Line], size: float, draft: Draft) -> list[Line]:
    """Drop the lines from the first that starts a note, in small print or with a mark called above it."""
    called: set[str] = set()
    for at, line in enumerate(lines):
        if at >= len(lines) - _MOST_NOTE_LINES and (mark := _MARK.match(line.text)):
            below = [other for other in lines[at:] if other.base <= line.base and other.right >= line.left]
            # The last line may be a running foot, in any size.
            last = below[-1] if len(below) > 1 and below[-2].base - below[-1].base > 1.8 * size else None
            notes = [other for other in below if other is not last]
            follows_body = at > 0 and lines[at - 1].size >= _SMALL * size
            small = (
                follows_body and len(line.text) > len(mark[0]) and all(n.size < _SMALL * size for n in notes)
            )
            if small or (mark[0] in called and (line.opens_raised or line.size < _SMALL * size)):
                draft.discard(NOTES, " ".join(note.text for note in notes))
                dropped = set(notes)
                return [other for other in lines if other not in dropped]
        called.update(line.calls)
    return lines


def _paragraphs(lines: list[Line], leading: float, large: list[float]) -> str:
    """Lines joined, with a blank line wherever a gap, an indent or a change of size starts a paragraph."""
    pieces = []
    for before, line in zip([None, *lines], lines, strict=False):
        heading = line.size in large
        new = (
            before is None
            or before.base - line.base > max(1.25 * leading, 1.6 * line.size * heading)
            or (0.7 * line.size < line.left - before.left < 6 * line.size and not heading)
            or (line.size != before.size and max(line.size, before.size) in large)
        )
        mark = heading_mark(large.index(line.size) + 1) if heading else ""
        pieces.append((f"\n\n{mark}" if new else "\n") + line.text)
    return "".join(pieces)
