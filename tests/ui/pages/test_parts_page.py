"""Who wrote which part: the page's marks, and corrections to the split."""

import pytest

from attribution.case.parts import chapter_keys
from attribution.casework import findings
from attribution.reading import Corpus, from_text, read
from attribution.reading.books import chapters, find_cuts
from attribution.ui.splitting import corrected, in_use


@pytest.fixture
def manuscript(writers):
    parts = [f"Chapter {at}\n\n{writers.text(by, at, 900)}" for at, by in enumerate("AABABBAAB", 1)]
    return from_text("\n\n".join(["Some words first.", *parts]), "book.txt")


def test_marks_outlast_corrections_and_reach_the_case(reader, manuscript):
    visitor = reader(book=Corpus((manuscript,))).go("chapters")
    last = list(chapter_keys(visitor.space.texts["book"]))[-1]
    visitor.set("chapters.name1", "Mary").set("chapters.by1", [last])
    visitor.space.split(lambda _: corrected(visitor.space.cuts, 2, "Split here", False))
    visitor.space.split(lambda _: corrected(visitor.space.cuts, 9, "Heading", "The end"))
    assert "Mary has 4" in visitor.run().answer
    (found,) = [each for each in findings(visitor.space) if each.report.summary == visitor.answer]
    assert found.report.settings["marks"] == "8 The end: Mary"


def test_clearing_the_first_row_of_marks_keeps_the_others(reader, writers):
    visitor = reader(book=writers.unsigned("AABABBAB", 1000)).go("chapters")
    visitor.set("chapters.name1", "Ann").set("chapters.name2", "Mary").set("chapters.by2", ["text3.txt"])
    assert "Mary has 4" in visitor.set("chapters.name1", "").answer


def test_a_questioned_text_is_divided_among_the_known_authors(reader, writers):
    text = from_text(f"{writers.text('Author B', 9, 2000)} {writers.text('Author A', 9, 2000)}", "mixed.txt")
    visitor = reader(known=writers.known(), questioned=Corpus((text,))).go("chapters")
    assert "Author B has 50% and Author A has 50%" in visitor.answer
    assert "Hand 1 has 50%" in visitor.set("chapters.use_known", False).answer


def test_one_click_divides_a_play_by_act_or_by_scene(reader, writers, tmp_path):
    def scene(act, number):
        speeches = writers.text("AB"[act - 1], number, 600).split("\n\n")
        return "".join(f"<sp><speaker>X</speaker><p>{speech}</p></sp>" for speech in speeches)

    acts = ("".join(f"<div type='scene' n='{n}'>{scene(act, n)}</div>" for n in (1, 2, 3)) for act in (1, 2))
    body = "".join(f"<div type='act' n='{at}'>{act}</div>" for at, act in enumerate(acts, 1))
    (tmp_path / "play.xml").write_text(
        f"<TEI xmlns='http://www.tei-c.org/ns/1.0'><text><body>{body}</body></text></TEI>"
    )
    visitor = reader(book=read(tmp_path / "play.xml")).go("chapters")
    assert len(visitor.space.texts["book"]) == 6
    assert "The hand changes once" in visitor.answer
    visitor.set(f"divide {visitor.space.revision}", "Act")
    assert [act.name for act in visitor.space.texts["book"]] == ["1 Act 1", "2 Act 2"]
    assert "The hand changes once" in visitor.answer


@pytest.mark.parametrize(
    ("row", "column", "value", "count"), [(0, "Use", True, 10), (1, "Split here", False, 9)]
)
def test_the_opening_is_used_when_ticked_or_joined_to_a_chapter(manuscript, row, column, value, count):
    cuts = find_cuts(manuscript)
    assert in_use(cuts) == [False] + [True] * 9
    now = corrected(cuts, row, column, value)
    book = chapters(manuscript, now)
    assert all(in_use(now))
    assert (len(book), book.documents[0].text[:17]) == (count, "Some words first.")
    assert chapters(manuscript).documents[0].text in "".join(chapter.text for chapter in book)
