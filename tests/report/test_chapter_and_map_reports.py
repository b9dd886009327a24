"""Every kind of result can be drawn, and users' names stay text."""

from dataclasses import replace

import pytest

from attribution.case.mapping import mapped
from attribution.case.results import Results
from attribution.case.workspace import Workspace
from attribution.charts.chapters import support_chart
from attribution.charts.printing import for_print
from attribution.charts.theme import author_colours
from attribution.methods.hands import Grouping, cluster, second_opinion, segment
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
        ("ABABABAB", {"authors": 8}, "Every chapter"),
        ("ABABABAB", {"method": "vote"}, "The plain vote"),
        ("AAAAAAAA", {}, "Every chapter"),
        ("AAABAAAAAAAA", {"authors": 2}, "Every chapter"),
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
    facts = (replace(text, metadata=((MARKUP, f"{MARKUP}{at % 2}"),)) for at, text in enumerate(known))
    for settings in ({}, {"by": MARKUP, "labels": {"text1.txt": MARKUP}}):
        facts = tuple(facts)
        report = maps.report(view(Corpus(facts), writers.unsigned("1"), style_map=settings))
        assert sum(part.figure is not None for part in report.sections) == 5
        assert not shows_markup(report)


def view(known, questioned, **pages):
    texts = Workspace().texts | {"known": known, "questioned": questioned}
    return mapped(texts, pages, Results().remember)


def test_the_map_tells_questioned_texts_apart_once_their_authors_are_named(writers):
    texts = writers.known(words=1500), writers.unsigned(["Author B", "Author C"], 1500)
    before, after = view(*texts), view(*texts, attribute={"method": "delta"})
    assert [trace.name for trace in maps.map_section(before).figure.data[3:-2]] == ["Questioned"]
    assert [(trace.name, trace.marker.symbol) for trace in maps.map_section(after).figure.data[3:-2]] == [
        ("Questioned, given to Author B", "square-open"),
        ("Questioned, given to Author C", "diamond-open"),
    ]
    assert set(after.pair) == {"Author B", "Author C"}


def test_a_firm_percentage_stands_on_a_solid_line_and_a_weak_one_on_a_dotted(writers):
    shown = view(writers.known(words=1500), Corpus(()))
    chart = maps.tree_sections(shown)[0].figure
    _, solid, dotted, supports = chart.data[:4]
    for x, y, share in zip(supports.x, supports.y, shown.result.tree.support, strict=False):
        line = solid if share >= 0.7 else dotted
        assert (x, y) in zip(line.x[::3], line.y[::3], strict=True)
    assert (solid.line.dash, dotted.line.dash, chart.layout.xaxis.title.text) == (
        None,
        "dot",
        "Ward's distance",
    )
    assert "Author A" in [trace.name for trace in chart.data]


def test_a_figure_for_print_has_its_size_and_caption_and_needs_no_colour(writers):
    chart = maps.zeta_sections(view(writers.known(), Corpus(())))[0].figure
    printed = for_print(chart, 12.7, 10, f"Figure 1. {MARKUP}", grey=True)
    assert (printed.layout.width, printed.layout.title.text) == (480, "Figure 1. &lt;img src=x&gt;")
    assert len({bar.marker.pattern.shape for bar in printed.data}) == 2
    assert all(len(set(bar.marker.color[5:].split(",")[:3])) == 1 for bar in printed.data)
    assert chart.data[0].marker.color.startswith("#")


def test_in_print_the_hands_differ_in_grey_and_hatching_still_means_doubt(writers):
    result = cluster(writers.unsigned("ABCABCABC", 1500), authors=3)
    result = replace(result, table=result.table.assign(doubtful=result.table.index == 0))
    bars = for_print(support_chart(result, author_colours(result.hands)), 17, 8, "", grey=True).data[:3]
    assert [list(bar.marker.pattern.shape) for bar in bars] == [["/", "", ""], [""] * 3, [""] * 3]
    dark, middling, light = sorted(int(bar.marker.color[5:].split(",")[0]) for bar in bars)
    assert min(middling - dark, light - middling) >= 60


def test_among_many_authors_the_map_and_the_tree_colour_the_same_two(writers):
    shown = view(
        writers.known([*map(str, range(14))], texts=2, words=200),
        Corpus(()),
        style_map={"first": "3", "second": "7"},
    )
    assert maps.map_section(shown).text.endswith("only 3 and 7 are coloured.")
    for section in (maps.map_section(shown), maps.tree_sections(shown)[0]):
        assert [trace.name for trace in section.figure.data if trace.mode == "markers"] == [
            "Others",
            "3",
            "7",
        ]
