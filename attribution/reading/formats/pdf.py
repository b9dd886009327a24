"""PDF: each page's lines, with their places and sizes."""

import threading
from collections import defaultdict
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from attribution.errors import InputError
from attribution.progress import steps
from attribution.reading.damage import DAMAGED
from attribution.reading.drafts import ILLEGIBLE, Draft
from attribution.reading.formats.pdf_columns import in_reading_order
from attribution.reading.formats.pdf_fonts import is_garbled
from attribution.reading.formats.pdf_layout import Page, paged_text
from attribution.reading.formats.pdf_letters import Letters
from attribution.reading.formats.pdf_streams import measured
from attribution.reading.limits import Budget

_LOCK = threading.Lock()  # PDFium may be called by one thread at a time.
_LONG = 100  # Pages.
_FEWEST_CHARACTERS = 20  # A page with less than this and a picture is a scan.
_PASSWORD = "A locked PDF. Open it with its password, and save a copy without one."
_SCANNED = "A scanned PDF: its pages are pictures. Run text recognition (OCR) on it, and add the result."
_PARTLY_SCANNED = "Many pages of {} are pictures, and were not read. Run text recognition (OCR) to use them."
_GARBLED = "Its fonts hide which letters they show. Run text recognition (OCR) on it, or use the original."
_PARTLY_GARBLED = "Some fonts of {} hide which letters they show, so those parts were left out."


def read(data: bytes, budget: Budget) -> list[Draft]:
    draft = Draft()
    try:
        pages, scans = _pages(measured(data, budget), draft, budget)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(_PASSWORD) from None
        raise InputError(DAMAGED) from None
    if scans == len(pages) or not any(page.lines for page in pages):
        raise InputError(_SCANNED)
    draft.text = paged_text(_legible(pages, draft), draft)
    if 4 * scans > len(pages):
        draft.remark = _PARTLY_SCANNED
    return [draft]


def _pages(data: bytes, draft: Draft, budget: Budget) -> tuple[list[Page], int]:
    """The pages, and how many of them are pictures."""
    pages, scans = [], 0
    with _LOCK, closing(pdfium.PdfDocument(data)) as document:
        numbers = range(len(document))
        for number in steps(numbers, "Reading a long PDF") if len(numbers) > _LONG else numbers:
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                budget.spend(size=text.count_chars())
                _, foot, _, top = page.get_bbox()
                pieces = [piece for piece in Letters(text).lines(draft) if piece.text]
                pages.append(Page(in_reading_order(pieces, draft), foot, top))
                if text.count_chars() < _FEWEST_CHARACTERS:
                    scans += any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return pages, scans


def _legible(pages: list[Page], draft: Draft) -> list[Page]:
    """The pages without the lines in a garbled font, unless those are most of them."""
    lines = defaultdict(list)
    for line in (line for page in pages for line in page.lines):
        lines[line.font].append(line.text)
    texts = {font: " ".join(own) for font, own in lines.items()}
    garbled = {font: text for font, text in texts.items() if is_garbled(text)}
    share = sum(map(len, garbled.values())) / sum(map(len, texts.values()))
    if share > 0.5:
        raise InputError(_GARBLED)
    draft.discard(ILLEGIBLE, " ".join(garbled.values()))
    draft.remark = _PARTLY_GARBLED if garbled else ""
    return [replace(page, lines=[line for line in page.lines if line.font not in garbled]) for page in pages]
