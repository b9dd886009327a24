"""A book in one file gives its chapters, and the user can correct the split."""

import textwrap
from dataclasses import replace

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_files import epub, html, one, pdf, printed, rtf, saved, tagged, tei, typeset

from attribution.errors import InputError
from attribution.reading import Corpus, from_text, read_book
from attribution.reading.books import chapters, cut_at, equal_cuts, find_cuts


@pytest.fixture
def bodies(writers):
    return [writers.text("Author A", number, 300) for number in range(4)]


def book(headings, bodies):
    return "\n\n".join(f"{heading}\n\n{body}" for heading, body in zip(headings, bodies, strict=True))


def split(text):
    return [chapter.text for chapter in chapters(from_text(text, "book.txt"))]


HEADINGS = [
    "CHAPTER I.|CHAPTER II.|CHAPTER III.|CHAPTER IV.",
    "Chapter One|Chapter Two: The Road|Chapter Twenty-One|Chapter the Last",
    "Erstes Kapitel|Zweites Kapitel|Drittes Kapitel|Viertes Kapitel",
    "1. Kapitel|2. Kapitel|3. Kapitel|4. Kapitel",
    "Chapitre premier|Chapitre II|Chapitre III|Chapitre IV",
    "Capítulo primero. Que trata de algo|Capítulo II. De otra cosa|Capítulo III|Capítulo IV",
    "Глава первая|Глава вторая|Глава третья|Глава четвёртая",
    "Rozdział 1|Rozdział 2|Rozdział 3|Rozdział 4",
    "第一回 开始|第二回 路上|第十一回 回家|第一百二十回 结束",
    "第１章|第２章|第３章|第４章",
    "제1장|제2장|제3장|제4장",
    "一|二|三|四",
    "- I -|- II -|- III -|- IV -",
    "1|2|3|4",
    "ONE|TWO|THREE|FOUR",
    "I. THE ROAD, by Author A|II. THE INN, by Author B|III. THE SEA, by Author C|IV. HOME, by Author D",
    "ESSAY No. 1|ESSAY No. 2|ESSAY No. 3|ESSAY No. 4",
    "THE ROAD|THE INN|THE SEA|AT HOME",
]


@pytest.mark.parametrize("headings", HEADINGS)
@pytest.mark.parametrize("contents", ["none", "first", "last"])
def test_headings_in_many_languages_with_and_without_contents(headings, contents, bodies, writers):
    headings = headings.split("|")
    listing = "CONTENTS\n\n" + "\n\n".join(headings)
    preface = "PREFACE\n\n" + writers.text("Author B")
    parts = {"none": ("", ""), "first": (f"{listing}\n\n{preface}", ""), "last": ("", listing)}[contents]
    assert split(f"{parts[0]}\n\n{book(headings, bodies)}\n\n{parts[1]}") == bodies


def test_contents_with_summaries_just_before_the_first_chapter(bodies):
    headings = [f"Chapter {number}" for number in range(1, 5)]
    listing = book(headings, ["In which much happens, and more is promised."] * 4)
    assert split(f"{listing}\n\n{book(headings, bodies)}") == bodies


def test_parts_with_their_own_contents_and_numbering(bodies):
    part = "PART {}\n\nContents\n\nChapter 1 The Road\n\nChapter 2 The Inn\n\n"
    text = "\n\n".join(
        part.format(n + 1) + book(["Chapter 1", "Chapter 2"], bodies[2 * n :][:2]) for n in (0, 1)
    )
    assert split(text) == bodies


def test_titles_bylines_signatures_and_back_matter_are_not_body(bodies, writers):
    headings = [
        f"Paper {n}\n\nOn the Public Good\n\nMonday, 3 March 1800\n\nBy Author B" for n in range(1, 5)
    ]
    text = book(headings, [f"{body}\n\nA CITIZEN" for body in bodies])
    assert split(f"A TITLE\n\n{text}\n\nAPPENDIX\n\n{writers.text('Author B')}") == bodies


def test_text_before_the_first_heading_is_used_exactly_when_its_cut_says_so(bodies):
    document = from_text("Some words first.\n\n" + book([f"Chapter {n}" for n in range(1, 5)], bodies), "a")
    opening, *rest = find_cuts(document)
    assert not opening.kept
    used = chapters(document, [replace(opening, kept=True), *rest])
    assert [chapter.text for chapter in used] == ["Some words first.", *bodies]


def test_an_epilogue_is_a_chapter(bodies):
    assert split(book(["Chapter 1", "Chapter 2", "Chapter 3", "Epilogue"], bodies)) == bodies


def test_mentions_and_lists_inside_a_chapter_do_not_divide_it(bodies):
    bodies[1] += "\n\nChapter 3 shows why.\n\n1. Eggs\n\n2. Milk\n\nAs was said.\nChapter 1.\nIt ends so."
    assert split(book([f"Chapter {number}" for number in range(1, 5)], bodies)) == bodies


def test_numbered_sections_within_chapters_are_not_chapters(bodies):
    bodies = [f"{body}\n\n1\n\n{body}\n\n2\n\n{body}" for body in bodies]
    assert split(book([f"Chapter {number}" for number in range(1, 5)], bodies)) == bodies


@pytest.mark.parametrize("width", [70, 9_999])
def test_a_book_without_blank_lines(bodies, width):
    bodies = [textwrap.fill(body, width) for body in bodies]
    assert split(book(["I", "II", "III", "IV"], bodies).replace("\n\n", "\n")) == bodies


TITLES = ["Leaving", "On the road", "A storm?", "Home again"]


def as_word(bodies):
    document = docx.Document()
    for number, (title, body) in enumerate(zip(TITLES, bodies, strict=True)):
        if number % 2 == 0:
            document.add_heading(("Spring", "Autumn")[number // 2], 1)
        document.add_heading(title, 2)
        for paragraph in body.split("\n\n"):
            document.add_paragraph(paragraph)
    return saved(document)


def each(template, bodies):
    return [
        template.format(title, tagged(body.split("\n\n"))) for title, body in zip(TITLES, bodies, strict=True)
    ]


STRUCTURED = {
    "a.docx": as_word,
    "a.md": lambda bodies: "# A book\n\n" + book([f"## {title}" for title in TITLES], bodies),
    "a.html": lambda bodies: html("".join(each("<h3>{}</h3>{}", bodies))),
    "a.epub": lambda bodies: epub(each("<h1>{}</h1>{}", bodies)),
    "unmarked.epub": lambda bodies: epub(each("<p>{}</p>{}", bodies)),
    "a.xml": lambda bodies: tei("".join(each("<div><head>{}</head>{}</div>", bodies))),
    "untitled.xml": lambda bodies: tei("".join(each('<div type="chapter">{1}</div>', bodies))),
    "a.rtf": lambda bodies: rtf(
        book([f"\\outlinelevel0 {t}\\par\\pard " for t in TITLES], bodies).split("\n\n")
    ),
    "a.pdf": lambda bodies: pdf(
        [
            printed(t, 720, 16) + typeset(body.split("\n\n"), 690)
            for t, body in zip(TITLES, bodies, strict=True)
        ]
    ),
}


@pytest.mark.parametrize("name", STRUCTURED)
def test_a_files_own_structure_divides_it(name, bodies):
    found = read_book(Corpus((one(name, STRUCTURED[name](bodies)),)))
    assert [chapter.text.split() for chapter in found] == [body.split() for body in bodies]


def test_the_user_can_join_leave_out_and_add(bodies):
    bodies[3] += "\n\n“It’s a new\nday,” she said."
    document = from_text(book([f"Chapter {number}/4" for number in range(1, 5)], bodies), "book.txt")
    first, second, third, fourth = find_cuts(document)
    cuts = [replace(first, kept=False), second, replace(third, chosen=False), fourth]
    found = chapters(document, [cut_at(document, "\"it's a new day"), *cuts])
    assert [chapter.text[:9] for chapter in found] == [bodies[1][:9], bodies[3][:9], "“It’s a n"]
    assert found.documents[0].text.endswith(bodies[2])
    assert found.documents[0].name == "1 Chapter 2-4"


def test_a_cut_at_a_phrase_keeps_what_stands_before_it():
    document = from_text("One thing. Another thing.", "a")
    assert [c.text for c in chapters(document, [cut_at(document, "another")])] == [
        "One thing.",
        "Another thing.",
    ]
    for phrase, message in (
        ("thing", "more than once"),
        ("absent", "not in the book"),
        (" ", "not in the book"),
    ):
        with pytest.raises(InputError, match=message):
            cut_at(document, phrase)
    with pytest.raises(InputError, match="no chapter"):
        chapters(document, [replace(cut_at(document, "one"), kept=False)])


def test_without_headings_a_book_is_cut_into_equal_parts(writers):
    text = writers.text("Author A", words=12_000)
    found = chapters(from_text(text, "book.txt"))
    assert len(found) > 2
    assert "\n\n".join(chapter.text for chapter in found) == text
    assert "No chapter headings" in found.notes[0]


@given(st.integers(1, 30), st.sampled_from(["A short sentence. ", "字字字字。", "字", "A LINE\n\n"]))
def test_equal_parts_lose_nothing(parts, unit):
    document = from_text(unit * 400, "a")
    found = chapters(document, equal_cuts(document, parts))
    assert len(found) == parts
    assert "".join("".join(chapter.text.split()) for chapter in found) == "".join(document.text.split())


@given(
    st.lists(
        st.sampled_from(["Chapter 1", "II", "Part 2", "NOTES", "", "Some words, in prose.", "3. A"]),
        max_size=12,
    )
)
def test_cuts_are_always_in_order_and_in_the_text(lines):
    document = from_text("\n".join(lines), "a")
    cuts = find_cuts(document)
    assert [cut.start for cut in cuts] == sorted({cut.start for cut in cuts})
    assert all(cut.start <= cut.body <= len(document.text) for cut in cuts)


def test_a_first_chapter_without_a_heading_is_kept(bodies):
    bodies[0] = f"A MOTTO\n\n{bodies[0]}"
    assert split(book(["", "Chapter 2", "Chapter 3", "Chapter 4"], bodies)) == bodies


@pytest.mark.parametrize("heading", ["第{}回 路上", "{}. The Road"])
def test_a_short_first_paragraph_right_below_its_heading_is_body(heading, bodies):
    bodies = [f"It began so.\n\n{body}" for body in bodies]
    assert split("\n\n".join(f"{heading.format(n)}\n{body}" for n, body in enumerate(bodies, 1))) == bodies


@pytest.mark.parametrize(
    "headings",
    [
        "Letter 1|Letter 2|Chapter 1|Chapter 2|Chapter 3",
        "Chapter 1|Chapter 2|Chapter 3|Letter I|Letter II",
        "Chapter 1.I.|Chapter 1.II.|Chapter 2.I.|Chapter 2.II.",
        "CHAPTER I|CHAPTYER II|CHAPTER III|CHAPTER IV",
        "FIRST TALE\n\nCHAPTER I|CHAPTER II|SECOND TALE\n\nCHAPTER I|CHAPTER II|THIRD TALE|FOURTH TALE",
        "PART ONE\n\nChapter 1|Chapter 2|PART TWO|PART THREE\n\nChapter 1|Chapter 2",
        "PART I\n\nI|II|III|PART II\n\nI|II|III",
        "The Secret Door|The Queer Bell|The Three Tools|The Last Boat",
        "1880|1891|1907|1908",
        "|Chapter 1|Chapter 2|Chapter 3",
    ],
)
def test_no_part_of_the_story_is_lost_or_joined_to_another(headings, writers):
    headings = headings.split("|")
    bodies = [writers.text("Author A", number, 900) for number in range(len(headings))]
    assert split(book(headings, bodies)) == bodies


def test_one_very_long_letter_among_short_ones(writers):
    bodies = [writers.text("Author A", n, 9_000 if n == 19 else 300) for n in range(20)]
    assert split(book([f"LETTER {n}" for n in range(1, 21)], bodies)) == bodies


def test_two_stray_chapter_headings_do_not_divide_a_long_novel(writers):
    bodies = [writers.text("Author A", number, 3_000) for number in range(24)]
    for at in (1, 2):
        bodies[7 * at] += f"\n\nChapter {at}\n\nSo began the book that he read."
    assert split(book(range(1, 25), bodies)) == bodies


def test_contents_whose_numbers_start_again(bodies, writers):
    headings = ["BOOK I\n\nCHAPTER I", "CHAPTER II", "BOOK II\n\nCHAPTER I", "CHAPTER II"]
    front = "\n\n".join(["CONTENTS", *headings, "GENERAL INTRODUCTION", writers.text("Author B", words=900)])
    assert split(f"{front}\n\n{book(headings, bodies)}") == bodies


def test_a_marked_heading_may_be_very_long(bodies):
    page = "".join(
        f"<h3>Chapter {n}. In which{' it rains, and' * 20 * (n == 2)} it ends</h3>{tagged([body])}"
        for n, body in enumerate(bodies, 1)
    )
    assert [c.text.split() for c in chapters(one("a.html", html(page)))] == [body.split() for body in bodies]
