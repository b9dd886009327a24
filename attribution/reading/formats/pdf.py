"""PDF: each page's lines, with their places and sizes."""

import re
import threading
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from math import hypot

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from attribution.errors import InputError
from attribution.progress import steps
from attribution.reading.drafts import NOTES, Draft
from attribution.reading.formats.pdf_layout import Line, Page, paged_text
from attribution.reading.formats.pdf_streams import check_streams
from attribution.reading.limits import Budget

_LOCK = threading.Lock()  # PDFium may be called by one thread at a time.
_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")  # PDFium puts one of these for a line-end hyphen.
_CALL = re.compile(r"(?<!\d)(?:\d{1,3}|[*†‡]+)(?!\d)")
_WIDE = re.compile("[\U00010000-\U0010ffff]")  # PDFium counts each of these as two.
_LONG = 100  # Pages.
_FEWEST_CHARACTERS = 20  # A page with less than this and a picture is a scan.
_SCANNED = "A scanned PDF: its pages are pictures. Run text recognition (OCR) on it, and add the result."
_PARTLY_SCANNED = "Many pages of {} are pictures, and were not read. Run text recognition (OCR) to use them."
_GARBLED = "Its fonts hide which letters they show. Run text recognition (OCR) on it, or use the original."


def read(data: bytes, budget: Budget) -> list[Draft]:
    check_streams(data, budget)
    draft, pages, scans = Draft(), [], 0
    with _LOCK, closing(_open(data)) as document:
        numbers = range(len(document))
        for number in steps(numbers, "Reading a long PDF") if len(numbers) > _LONG else numbers:
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                budget.spend(size=text.count_chars())
                _, foot, _, top = page.get_bbox()
                pages.append(Page(list(_lines(text, draft)), foot, top))
                if text.count_chars() < _FEWEST_CHARACTERS:
                    scans += any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    if scans == len(pages) or not any(page.lines for page in pages):
        raise InputError(_SCANNED)
    draft.text = paged_text(pages, draft)
    printed = Counter("".join(draft.text.split()))
    letters = sum(uses for sign, uses in printed.items() if unicodedata.category(sign)[0] in "LM")
    if printed.total() > max(200, 2 * letters):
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


def _lines(page: pdfium.PdfTextPage, draft: Draft) -> Iterator[Line]:
    """A page's lines without their footnote calls, in the order that the file draws them."""
    text = page.get_text_range()
    wide = [found.start() for found in _WIDE.finditer(text)]

    def measure(at: int) -> Line:
        """Where one character stands."""
        index = max(raw.FPDFText_GetCharIndexFromTextIndex(page, at + bisect_left(wide, at)), 0)
        left, _, right, _ = page.get_charbox(index, loose=True)
        matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(page, index)) * hypot(matrix.c, matrix.d)
        return Line(text[at], left, right, y.value, round(size, 1))

    for found in _LINE.finditer(text):
        places = [at for at in range(*found.span()) if not text[at].isspace()]
        if not places:
            continue
        first, middle, last = (measure(places[at]) for at in (0, len(places) // 2, -1))
        # The middling of the three, since a line may begin with a drop capital or end with a call.
        usual = sorted((first, middle, last), key=lambda character: character.size)[1]
        line = Draft(re.sub("[\ufffe\x02]", "-", found[0]), removed=draft.removed)
        signs = ((sign, measure(found.start() + sign.start())) for sign in _CALL.finditer(line.text))
        calls = [
            sign
            for sign, at in signs
            if at.size < 0.85 * usual.size and at.base > usual.base + usual.size / 10
        ]
        line.cut(NOTES, [call.span() for call in calls if call.start()])
        marks = tuple(call[0] for call in calls)
        opens_note = bool(calls) and not calls[0].start()
        yield Line(line.text.strip(), first.left, last.right, usual.base, usual.size, marks, opens_note)
