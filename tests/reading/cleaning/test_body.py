"""Plain text, however it was saved, and what is taken out of any text."""

import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_files import TEXT, kinds, one, tokens

from attribution.reading import from_text
from attribution.reading.drafts import FIGURES, GUTENBERG, MARGINS, NOTES

RUSSIAN = "Утром мы пошли к реке, но вода была ещё слишком холодной, и никто не хотел купаться."
POLISH = "Rano poszliśmy nad rzekę, ale woda była jeszcze zbyt zimna i nikt nie chciał się kąpać. Żałuję."
CHINESE = "早上我们走到河边，可是水还太冷，没有人愿意下去游泳。大家只好坐在岸上说话。"
JAPANESE = "朝、私たちは川へ行きましたが、水はまだ冷たくて、誰も泳ぎたがりませんでした。"


def body(text):
    return from_text(text, "a").text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((TEXT, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        *((RUSSIAN, name) for name in ("cp1251", "koi8-r", "utf-16")),
        *((JAPANESE, name) for name in ("shift_jis", "euc-jp")),
        (TEXT, "mac-roman"),
        (POLISH, "cp1250"),
        (CHINESE, "gbk"),
    ],
    ids=lambda value: value[:9],
)
def test_common_encodings(text, encoding):
    assert one("a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("late", "encoding"), [(TEXT, "cp1252"), (TEXT, "utf-8"), (RUSSIAN * 20, "cp1251")], ids=range(3)
)
def test_the_first_accent_may_come_late(late, encoding):
    text = "Plain words, and nothing more than that. " * 10_000 + late
    assert one("a.txt", text.encode(encoding)).text[-200:] == text[-200:]


@pytest.mark.parametrize("text", [TEXT, RUSSIAN, POLISH, CHINESE], ids=range(4))
def test_a_stray_byte_costs_no_other_letter(text):
    assert one("a.txt", text.encode() + b" It\x92s " + text.encode()).text == f"{text} It’s {text}"


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\u2028"])
def test_line_ends_and_unicode_form_never_count(line_end):
    assert one("a.txt", unicodedata.normalize("NFD", TEXT).replace("\n", line_end) + "\0\0").text == TEXT


def test_typing_habits_are_kept():
    typed = 'He said  "no" -- twice ...\tIt’s  ‘odd’ , isn\'t it - really?\nA new line.\n\n\n  Indented.'
    assert body(typed) == typed


def test_curly_and_straight_apostrophes_give_the_same_tokens():
    assert tokens(one("a.txt", "It’s Ann’s “turn”.").text) == tokens(
        one("b.txt", "It's Ann's \"turn\".").text
    )


def test_chinese_with_and_without_spaces_gives_the_same_tokens():
    spaced = " ".join(textwrap.wrap(CHINESE, 2))
    assert tokens(one("a.txt", spaced).text) == tokens(one("b.txt", CHINESE).text)


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("An exam-\nple.", "An example."),
        ("An exam-\r\n   ple.", "An example."),
        ("An exam\xad\nple.", "An example."),
        ("Well-known, so well-\nknown.", "Well-known, so well-known."),
        ("We can not, and cannot; so can-\nnot.", "We can not, and cannot; so cannot."),
        ("Known as well: well-\nknown.", "Known as well: well-known."),
        ("To-day, to-\nday, a-go, a-\ngo, ash-\nhopper.", "To-day, to-day, a-go, a-go, ash-hopper."),
        ("The Anglo-\nSaxon mother-in-\nlaw.", "The Anglo-Saxon mother-in-law."),
        ("Before and in pre-\nand post-war days.", "Before and in pre-\nand post-war days."),
        ("Wait--\nno, 1914-\n18, a -\nb.", "Wait--\nno, 1914-\n18, a -\nb."),
        ("He broke of-\n\nnext.", "He broke of-\n\nnext."),
    ],
)
def test_words_broken_at_line_ends(wrapped, whole):
    assert body(wrapped) == whole


@given(st.integers(12, 90))
def test_wrapping_never_changes_the_tokens(width):
    text = f"{TEXT} A well-known place, a well-known face, a well-known way to say so: well-known indeed."
    assert tokens(body(textwrap.fill(text, width))) == tokens(text)


HEADER = "The Project Gutenberg eBook of A Book\n\n*** START OF THE PROJECT GUTENBERG EBOOK A\nBOOK ***\n\n"
LICENCE = "\n\n*** END OF THE PROJECT GUTENBERG EBOOK A BOOK ***\n\nTerms follow here."


def test_project_gutenberg_header_and_licence():
    last_line = "\n\nEnd of Project Gutenberg's A Book, by Author A"
    read = from_text(f"{HEADER}Produced by Volunteer A\nand others\n\n{TEXT}{last_line}{LICENCE}", "a")
    assert (read.text, kinds(read)) == (TEXT, {GUTENBERG})
    assert 0.3 < read.removed_share < 0.6
    assert read.removed[0].sample.startswith("The Project Gutenberg eBook")


def test_joined_e_books_each_keep_their_text():
    assert body(f"{HEADER}One.{LICENCE}\n\n{HEADER}Two.{LICENCE}").split() == ["One.", "Two."]


def test_a_text_that_merely_mentions_project_gutenberg_is_whole():
    text = (
        "Project Gutenberg is a library.\n\nIts files say *** START OF THE PROJECT GUTENBERG EBOOK *** "
        "on top.\n\n"
        "End of Project Gutenberg's story? Hardly.\n\nProduced by volunteers, it goes on."
    )
    assert body(text) == text


def test_notes_and_captions_of_e_texts():
    read = from_text(
        "One.[1] Two.(2) Three[3] [sic].\n\n[Illustration: A [small] boat]\n\n[1] A note\non two lines.\n\n"
        "2. Another.\n\n[Footnote 3: A third.]\n\nFour.",
        "a",
    )
    assert (" ".join(read.text.split()), kinds(read)) == ("One. Two. Three [sic]. Four.", {NOTES, FIGURES})


@pytest.mark.parametrize(
    "text",
    [
        "See (1) below, and section 5(1).\n\n1. The first point.\n\n2. The second.",
        "Rule 4(a)(1) and Rule 4(a)(2) say:\n\n1. The first point.\n\n2. The second.",
        "1. As Ash[1] and Birch[2] say.\n\n2. The second point.\n\n3. The third.",
    ],
)
def test_numbered_points_are_not_notes(text):
    assert body(text) == text


@pytest.mark.parametrize("page_break", ["\f", "\n"])
def test_running_heads_and_page_numbers_in_plain_text(writers, page_break):
    text = writers.text("Author A", words=900).replace("\n\n", " ")
    lines = textwrap.wrap(text, 60)
    pages = ["\n".join(lines[at : at + 12]) for at in range(0, len(lines), 12)]
    read = from_text(
        page_break.join(f"A TITLE\n\n{page}\n\n- {n} -\n" for n, page in enumerate(pages, 1)), "a"
    )
    assert (read.text.split(), kinds(read)) == (text.split(), {MARGINS})


def test_numbered_sections_are_not_pages(writers):
    text = "\n\n".join(f"{number}\n\n{writers.text('Author A', number, 80)}" for number in range(1, 8))
    assert body(text) == text


@given(st.text(st.sampled_from([*"ab A1.-[]()*\n\n\f\r\xad\ufdd1章\ud800"]), max_size=60))
def test_any_pasted_text_makes_a_document(text):
    document = from_text(text, "a")
    assert not {"\r", "\f", "\ufdd1", "\ud800"} & set(document.text)
    assert all(0 <= heading.start <= len(document.text) for heading in document.headings)
