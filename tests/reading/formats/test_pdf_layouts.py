"""A PDF gives the words that a reader sees, in their order, or is refused."""

import textwrap
import zlib

import pytest
from sample_files import TEXT, kinds, one, pdf, printed, refusal, typeset

from attribution.reading import read_files
from attribution.reading.drafts import MARGINS
from attribution.reading.limits import SETTING

WORDS = TEXT.replace("well-known", "famous").split()
LINES = textwrap.wrap(" ".join(WORDS), 24)


def words(page):
    return one("a.pdf", pdf([page])).text.split()


def test_accents_that_are_drawn_over_their_letters():
    # Courier's letters are 600 wide. The capital's accent is raised, and drawn last.
    page = b"BT /F1 10 Tf 72 700 Td [(caf\xb4)600(e Ubel, it\xb4s)] TJ ET\n" + printed("¨", 702.5, x=102)
    assert words(page) == ["café", "Übel,", "it´s"]


@pytest.mark.parametrize("letter_spacing", [0, 1])
def test_tight_words_are_apart_and_spaced_letters_together(letter_spacing):
    line = b"-110".join(b"(%s)" % word for word in b"The ferry left, in the rain".split())
    assert " ".join(words(b"BT /F1 10 Tf %d Tc 72 700 Td [%s] TJ ET" % (letter_spacing, line))) == (
        "The ferry left, in the rain"
    )


@pytest.mark.parametrize("columns", [2, 3])
def test_columns_that_are_drawn_row_by_row(columns):
    rows = len(LINES) // columns
    page = printed("A title that runs right across the gutter", 720) + b"".join(
        printed(LINES[column * rows + row], 700 - 12 * row, x=40 + 170 * column)
        for row in range(rows)
        for column in range(columns)
    )
    assert words(page)[8:] == " ".join(LINES[: rows * columns]).split()


@pytest.mark.parametrize(("x", "step"), [(40, 1), (300, 1), (40, 5)])
def test_line_numbers_and_a_watermark(x, step):
    page = b"BT /F1 50 Tf .7 .7 -.7 .7 100 500 Tm (DRAFT) Tj ET\n" + b"".join(
        printed(str(n), 700 - 12 * n, 8, x) * (n % step == 0) + printed(line, 700 - 12 * n)
        for n, line in enumerate(LINES, 5)
    )
    document = one("a.pdf", pdf([page]))
    assert (document.text.split(), kinds(document)) == (WORDS, {MARGINS})


@pytest.mark.parametrize("shift", [-29, -3, 1, 3, 128])
def test_shifted_codes_are_refused(shift):
    plain = (line.encode("ascii", "ignore") for line in LINES)
    shifted = (bytes(code + shift * (code != 32) for code in line).hex().encode() for line in plain)
    page = b"".join(b"BT /F1 10 Tf 72 %d Td <%s> Tj ET\n" % (700 - 12 * n, h) for n, h in enumerate(shifted))
    assert "fonts" in refusal("a.pdf", pdf([page]))


def test_a_table_of_figures_is_read():
    rows = [f"Week {n} ........ $1,204.50   (3,118.75)   43%" for n in range(30)]
    assert words(b"".join(printed(row, 700 - 12 * n) for n, row in enumerate(rows))) == " ".join(rows).split()


def test_right_to_left_with_a_number_and_brackets():
    names = b"".join(b"/uni%04X" % code for code in range(0x5D0, 0x5D6))
    data = pdf([printed("(FE) 1984 DC BA", 700)])
    data = data.replace(b"/WinAnsiEncoding", b"<</Differences[65%s]>>" % names)
    assert one("a.pdf", data).text == "אב גד 1984 (הו)"


def test_a_screenshot_does_not_count_against_a_small_limit(monkeypatch):
    monkeypatch.setenv(SETTING, "20")
    picture = b"9 0 obj\n<</Subtype/Image>>stream\n%s\nendstream\nendobj\n" % zlib.compress(bytes(12_000_000))
    (document,) = read_files([("a.pdf", pdf([typeset([" ".join(WORDS)])]) + b"\n" + picture)])
    assert document.text.split() == WORDS
