"""A PDF page's characters, put together by where they stand and not only by the order they are drawn in."""

import re
import unicodedata
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from dataclasses import replace
from itertools import groupby
from math import atan2, degrees, hypot

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from attribution.reading.drafts import NOTES, Draft
from attribution.reading.formats.pdf_layout import Line

_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")  # PDFium puts one of these for a line-end hyphen.
_CALL = re.compile(r"(?<!\d)(?:\d{1,3}|[*†‡]+)(?!\d)")
_COMBINING = "\u0301\u0300\u0302\u0302\u0303\u0303\u0308\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("´`ˆ^˜~¨¯˘˙˚˝ˇ¸˛", _COMBINING, strict=True))
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_RTL = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"  # Not their digits.
_RTL_RUN = re.compile(f"[{_RTL}](?:[^A-Za-z]*[{_RTL}])?")
_LTR_RUN = re.compile(rf"[^\W\d{_RTL}](?:[^{_RTL}]*[^\W{_RTL}])?|\d(?:[.,:/]?\d)*")
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3000-\u9fff\uff00-\uffef]")
# The least gaps, as shares of the type size: between tight words, between ordinary words, between columns.
_TIGHT, _LOOSE, _WIDE = 0.09, 0.18, 0.8


class Letters:
    """One page's characters.

    Attributes:
        cells: What each character finally stands for: itself, nothing, or more than one.
        left, right, middle: Each character's sides, and the height of its middle, in points.
    """

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self.page, count = page.raw, page.count_chars()
        self.text = page.get_text_range() if count else ""
        if len(self.text) != count:  # It leaves some out, and joins the halves of others.
            self.text = "".join(
                chr(min(raw.FPDFText_GetUnicode(self.page, at), 0x10FFFF)) for at in range(count)
            )
        boxes = (raw.FS_RECTF * count)()
        for at, box in enumerate(boxes):
            raw.FPDFText_GetLooseCharBox(self.page, at, box)
        self.left, top, self.right, bottom = np.frombuffer(boxes, np.float32).reshape(count, 4).T
        self.middle, self.height = (top + bottom) / 2, top - bottom
        self.cells = list(re.sub("[\ufffe\x02]", "-", self.text))
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        self.inked = ~np.isin(codes, [0, 9, 10, 13, 32, 0xA0])
        self.from_right = 2 * sum(map(len, _RTL_RUN.findall(self.text))) > count
        for accent in _ACCENT.finditer(self.text):
            self._place_accent(accent.start())

    def lines(self, draft: Draft) -> Iterator[Line]:
        """The lines without their footnote calls, and in pieces wherever they have a wide gap."""
        runs = (np.arange(*found.span()) for found in _LINE.finditer(self.text))
        rows = [run for run in runs if self.inked[run].any()]
        if has_rtl := bool(_RTL_RUN.search(self.text)):  # PDFium breaks a line where its direction changes.
            rows = [np.concatenate(list(row)) for _, row in groupby(rows, self._baseline)]
        for row in rows:
            inked = row[self.inked[row]]
            size = (usual := self._usual(inked)).size
            if has_rtl and _RTL_RUN.search(self._raw(inked)):
                pieces = [self._in_reading_order(inked, size)]
            else:
                pieces = self._pieces(row, inked, size)
            for piece in pieces:
                if len(inked := piece[self.inked[piece]]):
                    yield self._line(piece, inked, self._usual(inked) if pieces[1:] else usual, draft)

    def _place_accent(self, at: int) -> None:
        """TeX draws an accent by itself, over or under its letter."""
        centre = (self.left[at] + self.right[at]) / 2
        near = np.abs(self.middle - self.middle[at]) < 0.6 * self.height[at]
        for letter in np.flatnonzero(near & (self.left < centre) & (centre < self.right))[::-1]:
            if letter != at and self.text[letter].isalpha() and self.text[letter] not in _ACCENTS:
                cell = self.cells[letter]
                self.cells[letter] = _DOTTED.get(cell, cell) + _ACCENTS[self.text[at]]
                self.cells[at], self.inked[at] = "", False
                for beside in (at - 1, at + 1):  # The gap that is left will say whether a space belongs here.
                    if self.text[beside : beside + 1] == " ":
                        self.cells[beside] = ""
                return

    def _pieces(self, row: NDArray[np.intp], inked: NDArray[np.intp], size: float) -> list[NDArray[np.intp]]:
        """Put in the spaces that PDFium missed in a tight line, and divide it at wide gaps."""
        gaps = (self.left[inked[1:]] - self.right[inked[:-1]]) / max(size, 1)
        if len(gaps) > 3:
            # Spaced-out letters have gaps too, so a word's end is a gap beyond the line's usual one.
            beyond = gaps - max(np.sort(gaps)[len(gaps) // 2], 0)
            if missed := self._unspaced(inked, beyond > _TIGHT):
                spaces = beyond[np.diff(inked) > 1]
                if 2 * len(missed) > len(spaces) or np.median(spaces) < _LOOSE:
                    overhang = np.array([self.text[at] == "f" for at in inked[:-1]]) * _TIGHT / 2
                    missed = self._unspaced(inked, beyond + overhang > 0.7 * _TIGHT)
                else:  # Where words stand well apart, a small gap is the edge of a ligature.
                    missed = self._unspaced(inked, beyond > _LOOSE)
            for at in missed:
                self.cells[at] = f" {self.cells[at]}"
        wide = inked[1:][np.abs(gaps) > np.where(gaps > 0, _WIDE, 2)]
        return np.split(row, wide - row[0]) if len(wide) and row[-1] - row[0] < len(row) else [row]

    def _unspaced(self, inked: NDArray[np.intp], apart: NDArray[np.bool_]) -> list[int]:
        """The letters that follow these gaps with no space before them."""
        pairs = zip(inked[:-1][apart].tolist(), inked[1:][apart].tolist(), strict=True)
        return [
            at
            for before, at in pairs
            if not "".join(self.cells[before + 1 : at])
            and (self.text[at].isalnum() or self.text[at] in "(“‘" or at - before > 1)
            and (self.text[before].isalnum() or self.text[before] in ".,;:!?)”")
            and not _UNSPACED.search(self.text[before] + self.text[at])
        ]

    def _in_reading_order(self, inked: NDArray[np.intp], size: float) -> NDArray[np.intp]:
        """A line with Arabic or Hebrew in it, which programs draw in every possible order."""
        centres = (self.left[inked] + self.right[inked]) / 2
        marks = np.array([unicodedata.category(self.text[at]) == "Mn" for at in inked])
        for mark in np.flatnonzero(marks) if not marks.all() else ():
            centres[mark] = centres[~marks][np.abs(centres[~marks] - centres[mark]).argmin()]
        # Left to right. A ligature's letters share one place, and a vowel sign has its letter's.
        seen = inked[np.lexsort((inked, ~marks, centres))]
        reach = np.maximum.accumulate(self.right[seen])
        apart = np.flatnonzero(self.left[seen[1:]] - reach[:-1] > _LOOSE * size) + 1
        order = np.insert(seen, apart, -1)[:: -1 if self.from_right else 1]
        spelt = "".join(" " if at < 0 else self.text[at] for at in order)
        for run in (_LTR_RUN if self.from_right else _RTL_RUN).finditer(spelt):
            order[slice(*run.span())] = order[slice(*run.span())][::-1].copy()
        for before, at in zip([-1, *order], order, strict=False):
            if at >= 0:
                # Some programs store a mirrored bracket and some do not, so its place in the word decides.
                pair = next((pair for pair in ("()", "[]") if self.text[at] in pair), None)
                self.cells[at] = " " * int(before < 0) + (pair[int(before >= 0)] if pair else self.cells[at])
        return order[order >= 0]

    def _line(self, piece: NDArray[np.intp], inked: NDArray[np.intp], usual: Line, draft: Draft) -> Line:
        calls, opens_note = [], False
        for sign in _CALL.finditer(self._raw(piece)):
            places = piece[slice(*sign.span())]
            call = self._measure(places[0])
            if call.size < 0.85 * usual.size and call.base > usual.base + usual.size / 10:
                calls.append(sign[0])
                if places[0] == inked[0]:
                    opens_note = True
                    continue
                draft.discard(NOTES, sign[0])
                for at in places:
                    self.cells[at] = ""
        text = "".join([self.cells[at] for at in piece.tolist()]).strip()
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
        left, right = float(self.left[inked].min()), float(self.right[inked].max())
        left, right = (-right, -left) if self.from_right else (left, right)  # Mirrored, indents are as usual.
        font = create_string_buffer(200)
        raw.FPDFText_GetFontInfo(self.page, int(inked[len(inked) // 2]), font, len(font), None)
        return replace(
            usual,
            text=text,
            left=left,
            right=right,
            calls=tuple(calls),
            opens_raised=opens_note,
            font=font.value,
        )

    def _raw(self, places: NDArray[np.intp]) -> str:
        return "".join([self.text[at] for at in places.tolist()])

    def _baseline(self, row: NDArray[np.intp]) -> int:
        return round(self._usual(row[self.inked[row]]).base)

    def _usual(self, inked: NDArray[np.intp]) -> Line:
        """The middling of three, since a line may begin with a drop capital or end with a call."""
        places = inked[[0, len(inked) // 2, -1]]
        return sorted(map(self._measure, places), key=lambda character: character.size)[1]

    def _measure(self, at: int) -> Line:
        matrix, x, y, at = raw.FS_MATRIX(), c_double(), c_double(), int(at)
        raw.FPDFText_GetMatrix(self.page, at, matrix)
        raw.FPDFText_GetCharOrigin(self.page, at, x, y)
        size = abs(raw.FPDFText_GetFontSize(self.page, at)) * hypot(matrix.c, matrix.d)
        return Line(
            "",
            x.value,
            x.value,
            y.value,
            round(size, 1),
            slant=round(degrees(atan2(matrix.b, matrix.a)) / 15),
        )
