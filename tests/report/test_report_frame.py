import base64
import csv
import io
import json

import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from attribution.charts import theme
from attribution.reading import Corpus, from_text
from attribution.report.html import render
from attribution.report.sections import Cover, Report, Section, legend, mark, passage
from attribution.report.tables import flat, to_csv
from attribution.version import VERSION

MARKUP = "</script><img src=\"a.png\" title='b'> & {{ 7 * 7 }} 红楼梦"


def cells(table, delimiter=","):
    return list(csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.mark.parametrize(
    ("value", "cell"),
    [("红楼梦", "红楼梦"), ("a, b", "a, b"), ("a-b=c", "a-b=c"), (-1.5, "-1.5"), (None, ""), ("@a", "'@a")],
)
def test_csv_cells(value, cell):
    assert cells(pd.DataFrame({"a": [value], "b": [1]}))[1] == [cell, "1"]


@given(st.text('=+@a; \t\n",'), st.sampled_from(",;\t"))
def test_no_csv_cell_starts_a_formula_whichever_separator_the_spreadsheet_expects(text, delimiter):
    table = pd.DataFrame({text: [text]}, index=pd.Index([text], name="name"))
    assert not [cell for row in cells(table, delimiter) for cell in row if cell.startswith(("=", "+", "@"))]


def test_an_index_is_shown_only_if_it_means_something():
    table = pd.DataFrame({"a": [1, 2]})
    assert list(flat(table.iloc[::-1])) == ["a"]
    assert list(flat(table.set_axis(["x", "y"]))) == ["", "a"]
    assert list(flat(table.rename_axis("a"))) == ["a", "a"]


def test_users_text_stays_text_in_every_part_of_the_report():
    figure = theme.figure(go.Bar(y=[1], name=theme.label(MARKUP)))
    marked = legend({MARKUP: theme.NEUTRAL}) + passage([MARKUP, mark(MARKUP, theme.NEUTRAL, hint=MARKUP)])
    sections = [
        Section(MARKUP, MARKUP, figure, pd.DataFrame({MARKUP: [MARKUP]}), marked),
        Section("", html=MARKUP),
    ]
    texts = {"Known": Corpus((from_text("Words.", MARKUP, MARKUP),))}
    rest = {"method": MARKUP, "errors": MARKUP, "limits": [MARKUP]}
    report = Report(MARKUP, MARKUP, sections, texts, MARKUP, [MARKUP], {MARKUP: MARKUP}, **rest)
    page = html.fromstring(render(report, report, cover=Cover(MARKUP, MARKUP, example=[MARKUP])))
    assert not page.xpath(
        "//*[@src] | //link | //a[not(starts-with(@href, 'data:') or starts-with(@href, '#'))]"
    )
    assert len(page.xpath("//script")) == 2
    assert page.findtext(".//h1") == page.findtext(".//td") == page.xpath("//mark/@title")[1] == MARKUP
    assert "<" not in json.loads(page.xpath("//@data-figure")[0])["data"][0]["name"]


def test_the_report_holds_version_hashes_and_the_whole_of_a_long_table(writers):
    known, table = writers.known(), pd.DataFrame({"number": range(5000)})
    text = render(Report("Title", "Answer.", [Section("Long", table=table)], {"Known": known}, "Methods."))
    assert all(fact in text for fact in [VERSION, "of 5,000 rows", *(document.sha256 for document in known)])
    assert base64.b64decode(html.fromstring(text).xpath("//a/@href")[0].split(",")[1]) == to_csv(table)


@given(st.permutations([f"Author {number}" for number in range(56)]))
def test_authors_look_different_and_the_same_in_any_order(authors):
    colours, symbols = theme.author_colours(authors), theme.author_symbols(authors)
    assert colours == theme.author_colours(sorted(authors))
    assert len({(colours[author], symbols[author]) for author in authors}) == 56


def test_an_axis_of_many_names_stays_readable():
    axis = theme.category_axis(range(500))
    assert len(axis["tickvals"]) <= 60
    assert axis["ticktext"] == [str(position) for position in axis["tickvals"]]
