"""Every kind of result can be drawn, and users' names stay text."""

from dataclasses import replace

import pytest

from attribution.charts.chapters import support_chart
from attribution.charts.theme import author_colours
from attribution.methods.hands import Grouping, cluster, second_opinion, segment
from attribution.methods.style_map import style_map, zeta
from attribution.reading import Corpus, Document
from attribution.report import chapters, parts
from attribution.report import style_map as maps
from attribution.report.html import render

MARKUP = "<img src=x>"


def shows_markup(report):
    charts = "".join(str(part.figure.to_dict()) for part in report.sections if part.figure)
    return MARKUP in render(report) + charts


@pytest.mark.parametrize(
    ("hands", "options", "first"),
    [
        ("ABABABAB", {}, "Chapter by chapter"),
        ("ABABABAB", {"authors": 5}, "Chapter by chapter"),
        ("ABABABAB", {"authors": 8}, "How many hands?"),
        ("ABABABAB", {"method": "vote"}, "The plain vote"),
        ("AAAAAAAA", {}, "How many hands?"),
        ("AAABAAAAAAAA", {"authors": 2}, "How many hands?"),
    ],
)
def test_chapter_reports(writers, hands, options, first):
    book = Corpus((*writers.unsigned(hands, 1500, MARKUP), Document("empty", "")))
    result = cluster(book, anchors={f"{MARKUP}1.txt": MARKUP}, **options)
    vote = second_opinion(book, result) if isinstance(result, Grouping) else None
    report = parts.report(book, result, None, vote)
    assert report.sections[isinstance(result, Grouping)].title == first
    assert not shows_markup(report)


def test_the_strip_of_a_continuous_text_shows_its_stretches(writers):
    book = writers.unsigned("AABBA", 1000, MARKUP)
    result = segment(book, marks={f"{MARKUP}1.txt": MARKUP})
    report = parts.report(book, result)
    bars, colours = report.sections[0].figure.data[0], report.sections[0].figure.data[0].marker.color
    assert (bars.base, bars.x) == ((0, 2000, 4000), (2000, 2000, 1000))
    assert colours[0] == colours[2] != colours[1]
    assert not shows_markup(report)
    shown = parts.passage_section(book, result, 1).html
    assert book.documents[2].text in shown
    assert MARKUP not in shown


def test_a_bar_covers_only_its_own_chapter(writers):
    result = cluster(writers.unsigned("AABAAABAAABA", 1500), authors=2)
    bars = support_chart(result, author_colours(result.hands)).data[1]
    assert (list(bars.x), bars.width) == ([3, 7, 11], 0.88)


def test_a_known_author_keeps_their_colour(writers):
    known, book = ["Author A", "Author B"], writers.unsigned("ABABABAB")
    result = cluster(book, anchors={"text1.txt": "Author B"})
    bars = chapters.sections(result, known)[0].figure.data[:2]
    assert bars[0].marker.color == author_colours(known)["Author B"]
    assert bars[1].marker.color not in author_colours(known).values()


@pytest.mark.parametrize("authors", [2, 14])
def test_map_reports(writers, authors):
    known = writers.known([MARKUP, *map(str, range(1, authors))], texts=2, words=200)
    texts = Corpus((*known, replace(known.documents[0], name="copy", author=None)))
    report = maps.report(texts, style_map(texts), zeta(texts, MARKUP, "1"))
    assert sum(part.figure is not None for part in report.sections) == 4
    assert not shows_markup(report)
