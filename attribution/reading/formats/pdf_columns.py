"""What stands side by side on a PDF's page: columns, and numbers and stamps in the margin."""

from collections import Counter
from itertools import pairwise
from statistics import median

from attribution.reading.drafts import MARGINS, Draft
from attribution.reading.formats.pdf_layout import Line

_FEWEST_ROWS = 3
_NARROWEST_COLUMN = 8  # Times the type size. Anything narrower is a cell of a table.


def in_reading_order(pieces: list[Line], draft: Draft) -> list[Line]:
    """A page's pieces of lines, a column at a time, without its furniture."""
    slants: Counter[int] = Counter()
    for piece in pieces:
        slants[piece.slant] += len(piece.text)
    upright = max(slants, key=slants.__getitem__, default=0)
    numbers = _line_numbers(pieces)
    kept = []
    for piece in pieces:
        if piece.slant != upright or piece in numbers:  # A watermark, or a stamp up the side.
            draft.discard(MARGINS, piece.text)
        else:
            kept.append(piece)
    return _by_column(kept)


def _line_numbers(pieces: list[Line]) -> set[Line]:
    """Numbers that stand one below another and count up in equal steps."""
    numbers = sorted((p for p in pieces if p.text.isdecimal() and len(p.text) < 6), key=lambda p: p.right)
    stacks: list[list[Line]] = []
    for number in numbers:
        if not stacks or number.left > stacks[-1][-1].right:
            stacks.append([])
        stacks[-1].append(number)
    found: set[Line] = set()
    for stack in stacks:
        pairs = list(pairwise(sorted(stack, key=lambda number: -number.base)))
        for step in (1, 5, 10):
            counting = [(a, b) for a, b in pairs if int(b.text) - int(a.text) == step]
            if len(counting) >= max(_FEWEST_ROWS - 1, len(pairs) / 2):
                found.update(*counting)
    return found


def _by_column(pieces: list[Line]) -> list[Line]:
    """Where wide pieces are drawn in pairs across one gutter, the left ones come first."""
    rows = [(a, b) for a, b in pairwise(pieces) if abs(a.base - b.base) < a.size and a.right < b.left]
    starts = Counter(round(b.left / 2) for _, b in rows)
    for start in sorted(start for start, uses in starts.items() if uses >= _FEWEST_ROWS):
        gutter = 2 * start - 2
        across = [(a, b) for a, b in rows if round(b.left / 2) == start]
        widths = (
            median((p.right - p.left) / max(p.size, 1) for p in side) for side in zip(*across, strict=True)
        )
        if min(widths) < _NARROWEST_COLUMN:
            continue
        # A line across the gutter, or a deep gap as below a running head, ends a band of columns.
        bands: list[list[Line]] = [[]]
        for before, piece in pairwise([pieces[0], *pieces]):
            spans = any(each.left < gutter < each.right for each in (before, piece))
            if spans or abs(before.base - piece.base) > 2.6 * piece.size:
                bands.append([])
            bands[-1].append(piece)
        ordered = []
        for band in bands:
            paired = len({piece for piece, _ in across}.intersection(band)) >= _FEWEST_ROWS
            right = [piece for piece in band if paired and piece.left >= gutter]
            ordered += [piece for piece in band if not paired or piece.left < gutter] + _by_column(right)
        return ordered
    return pieces
