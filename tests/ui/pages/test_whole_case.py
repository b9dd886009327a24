"""The pages, the report on the whole case and `attribution run` give the same answers."""

import datetime

import pytest
from lxml import html

from attribution import Case
from attribution.case.file import pack
from attribution.case.questions import QUESTIONS
from attribution.casework import findings
from attribution.cli import main
from attribution.examples import CAVEAT, presidents

CHANGES = {
    "attribute": {"method": "delta", "as_typed": True, "closed": True},
    "verify": {"candidate": "Author B", "as_typed": True},
    "chapters": {"authors": 3, "seed": 2},
    "reliability": {"method": "burrows", "culling": 50, "split": 80, "repeats": 2, "seed": 1},
    "style_map": {"words": 50, "texts": ["Known", "Book"]},
}


@pytest.fixture
def downloads(monkeypatch):
    """What each download button would save, by its label."""
    found = {}
    monkeypatch.setattr(
        "attribution.ui.page.download", lambda label, make, *_, **__: found.update({label: make})
    )
    return found


@pytest.mark.parametrize("changes", [{}, CHANGES], ids=["defaults", "changed"])
def test_a_saved_case_is_answered_as_its_pages_were(reader, writers, downloads, changes, tmp_path, capsys):
    visitor = reader(
        known=writers.known(),
        questioned=writers.unsigned(["Author B"]),
        reference=writers.known("DEFGH", 2),
        book=writers.unsigned("AABABBAB", 1000, "chapter"),
    )
    answers = []
    for page in QUESTIONS:
        visitor.go(page)
        for setting, value in changes.get(page, {}).items():
            visitor.set(f"{page}.{setting}", value)
        answers.append(visitor.answer)
    visitor.space.settings["report"] = {"title": "Our case", "notes": "For the seminar."}
    visitor.go("report")
    (tmp_path / "case.zip").write_bytes(pack(visitor.space))
    assert main(["run", str(tmp_path / "case.zip"), "--report", str(tmp_path / "report.html")]) == 0
    printed = capsys.readouterr().out
    assert all(answer in printed for answer in answers)

    for source in (
        downloads["Download the report"]().decode(),
        (tmp_path / "report.html").read_text("utf-8"),
    ):
        report = html.fromstring(source)
        assert report.xpath("//p[@class='answer']/text()") == answers
        assert report.xpath("//h1/text() | //p[@class='notes']/text()") == ["Our case", "For the seminar."]
        assert (
            abs((datetime.date.fromisoformat(report.xpath("//@datetime")[0]) - datetime.date.today()).days)
            < 2
        )
        assert "nobody should be accused on this alone" in source
        hashes = report.xpath("//section[@id='files']//td[last()]/text()")
        assert sorted(hashes) == sorted(
            text.sha256 for texts in visitor.space.texts.values() for text in texts
        )


@pytest.mark.parametrize("page", ["attribute", "report"])
def test_an_examples_report_has_its_true_answer_and_not_the_visitors_title(reader, downloads, page):
    visitor = reader()
    visitor.space.settings["report"] = {"title": "My own case"}
    visitor.go(page, example="presidents")
    text = html.fromstring(downloads["Download the report"]().decode()).text_content()
    assert [words in text for words in (presidents().truth, CAVEAT, "My own case")] == [True, True, False]


def test_a_question_without_an_answer_says_why_and_the_rest_are_answered(writers):
    case = Case(known=writers.known("ABC", 1), settings={"style_map": {"words": 100}})
    reliability, style_map = findings(case.workspace)
    assert (reliability.table, len(style_map.table)) == (None, 3)
    assert "two or more separate works" in reliability.report.summary


@pytest.mark.parametrize(
    ("authors", "settings", "cause"),
    [("A", {}, "no question to answer"), ("ABC", {"style_map": {"words": "9"}}, "“words” cannot be '9'")],
)
def test_a_case_that_cannot_be_run_gets_a_message(writers, tmp_path, capsys, authors, settings, cause):
    Case(known=writers.known(authors, 1), settings=settings).save(tmp_path / "case.zip")
    assert main(["run", str(tmp_path / "case.zip"), "--report", str(tmp_path / "report.html")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "report.html").exists()
