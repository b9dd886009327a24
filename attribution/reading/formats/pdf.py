"""PDF: lines with their places and sizes, put back into paragraphs."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from attribution.errors import InputError
from attribution.reading.drafts import MARGINS, NOTES, PAGE_BREAK, Draft, heading_mark
from attribution.reading.formats.pdf_streams import check_streams
from attribution.reading.limits import Budget

_LOCK = threading.Lock()  # PDFium may be called by one thread at a time.
_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")  # PDFium puts one of these for a line-end hyphen.
_CALL = re.compile(r"(?<=\D)(?:\d{1,3}|[*†‡]+)(?!\d)")
_SMALL, _LARGE = 0.93, 1.12
_FEWEST_CHARACTERS = 20  # A page with less than this and a picture is a scan.
_SCANNED = "A scanned PDF: its pages are pictures. Run text recognition (OCR) on it, and add the result."
_PARTLY_SCANNED = "Many pages of {} are pictures, and were not read. Run text recognition (OCR) to use them."
_GARBLED = "Its fonts hide which letters they show. Run text recognition (OCR) on it, or use the original."


@dataclass(frozen=True)
class _Line:
    text: str
    left: float
    right: float
    base: float
    size: float


def read(data: bytes, budget: Budget) -> list[Draft]:
    check_streams(data, budget)
    draft, pages, scans = Draft(), [], 0
    with _LOCK, closing(_open(data)) as document:
        for number in range(len(document)):
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                budget.spend(size=text.count_chars())
                pages.append(list(_lines(text, draft)))
                if text.count_chars() < _FEWEST_CHARACTERS:
                    scans += any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[line.size] += len(line.text)
    if not sizes or scans == len(pages):
        raise InputError(_SCANNED)
    size = sizes.most_common(1)[0][0]
    steps = Counter(
        round(a.base - b.base) for lines in pages for a, b in pairwise(lines) if a.base - b.base > 1
    )
    # Short paragraphs make the step between paragraphs common too, but never the smallest.
    leading = min(
        (step for step, n in steps.items() if 10 * n >= steps.total() and step >= size), default=size
    )
    large = sorted((s for s in sizes if s > _LARGE * size), reverse=True)
    pages = [_edges_outermost(_without_footnotes(lines, size, draft)) for lines in pages]
    draft.text = "".join(_page(lines, leading, large) + PAGE_BREAK for lines in pages)
    if 2 * sum(map(str.isalpha, draft.text)) < len("".join(draft.text.split())) > 200:
        raise InputError(_GARBLED)
    draft.remark = _PARTLY_SCANNED if 4 * scans > len(pages) else ""
    return [draft]


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(
                "A locked PDF. Open it with its password, and save a copy without one."
            ) from None
        raise


def _lines(page: pdfium.PdfTextPage, draft: Draft) -> Iterator[_Line]:
    """A page's lines without their footnote calls, in the order that the file draws them."""
    text = page.get_text_range()

    def measure(at: int) -> tuple[float, float, float, float]:
        """A character's left and right edges, baseline and size."""
        index = raw.FPDFText_GetCharIndexFromTextIndex(page, len(text[:at].encode("utf-16-le")) // 2)
        left, _, right, _ = page.get_charbox(max(index, 0), loose=True)
        matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        return (
            left,
            right,
            y.value,
            round(raw.FPDFText_GetFontSize(page, index) * abs(complex(matrix.c, matrix.d)), 1),
        )

    for found in _LINE.finditer(text):
        places = [at for at in range(*found.span()) if not text[at].isspace()]
        if not places:
            continue
        first, middle, last = (measure(places[at]) for at in (0, len(places) // 2, -1))
        _, _, base, size = sorted((first, middle, last), key=lambda measures: measures[3])[1]
        line = Draft(re.sub("[\ufffe\x02]", "-", found[0]), removed=draft.removed)
        calls = [(call.span(), measure(found.start() + call.start())) for call in _CALL.finditer(line.text)]
        line.cut(NOTES, [span for span, at in calls if at[3] < 0.85 * size and at[2] > base + size / 10])
        yield _Line(line.text.strip(), first[0], last[1], base, size)


def _without_footnotes(lines: list[_Line], size: float, draft: Draft) -> list[_Line]:
    """Drop small print that starts with a number or a star and has no body text below it."""
    foot = min((line.base for line in lines), default=0)  # The last line may be a running foot of any size.
    body = [line.base for line in lines if line.size >= _SMALL * size and line.base > foot + 1]
    low = [line for line in lines if body and line.size < _SMALL * size and line.base < min(body)]
    start = next((at for at, line in enumerate(low) if re.match(r"[\d*†‡]", line.text)), len(low))
    for line in low[start:]:
        draft.discard(NOTES if len(line.text) > 4 else MARGINS, line.text)
    notes = set(low[start:])
    return [line for line in lines if line not in notes]


def _edges_outermost(lines: list[_Line]) -> list[_Line]:
    """Put the highest line first and the lowest last: many programs draw both before the page's body."""
    bases = [line.base for line in lines]
    top, foot = max(bases, default=0) - 1, min(bases, default=0) + 1
    # The top line of a second column is as high as the first's, and must stay where it is.
    if sum(base > top for base in bases) > 1:
        top = float("inf")
    if sum(base < foot for base in bases) > 1:
        foot = float("-inf")
    return sorted(lines, key=lambda line: (line.base < foot) - (line.base > top))


def _page(lines: list[_Line], leading: float, large: list[float]) -> str:
    """Lines joined, with a blank line wherever a gap, an indent or a change of size starts a paragraph."""
    pieces = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before is None:
            new = True
        elif abs(before.base - line.base) < line.size / 2:  # A raised or lowered character split the line.
            pieces.append(" " * (line.left - before.right > line.size / 8) + line.text)
            continue
        else:
            gap = before.base - line.base > max(1.25 * leading, 1.4 * line.size * (line.size in large))
            indent = 0.7 < (line.left - before.left) / (line.size or 1) < 6 and line.size not in large
            new = gap or indent or (line.size != before.size and max(line.size, before.size) in large)
        mark = heading_mark(large.index(line.size) + 1) if line.size in large else ""
        pieces.append((f"\n\n{mark}" if new else "\n") + line.text)
    return "".join(pieces)
