"""Each page gives the API's answer, keeps its settings, and shares what may be shared."""

import gc
import weakref
from contextlib import ExitStack
from contextvars import copy_context

import pytest
from streamlit.delta_generator import DeltaGenerator

from attribution import attribute, cluster, evaluate, heap, memory, style_map, verify
from attribution.case.file import case_in, pack, unpack
from attribution.case.questions import QUESTIONS
from attribution.case.results import Results
from attribution.case.workspace import Workspace
from attribution.errors import InputError
from attribution.methods.attribute.model import Model
from attribution.reading import Corpus
from attribution.ui.host import HOST


@pytest.fixture
def texts(writers):
    return {"known": writers.known(), "questioned": writers.unsigned(["Author B"])}


@pytest.fixture
def models(monkeypatch):
    """Weak references to every model that is made."""
    made, make = [], Model.__init__

    def record(model, *arguments, **options):
        made.append(weakref.ref(model))
        make(model, *arguments, **options)

    monkeypatch.setattr(Model, "__init__", record)
    return made


@pytest.mark.parametrize("page", QUESTIONS)
def test_a_page_without_texts_gives_advice_and_then_its_example(reader, page):
    visitor = reader().go(page)
    assert visitor.answer is None
    assert QUESTIONS[page].advice in [each.value for each in visitor.app.markdown]
    assert visitor.go(page, example=QUESTIONS[page].example).answer
    assert visitor.app.get("plotly_chart")
    assert visitor.space.is_empty


def test_who_wrote_this_follows_its_method(reader, texts):
    visitor = reader(**texts).go("attribute")
    assert visitor.answer == attribute(**texts).summary
    assert "Author B" in visitor.answer
    expected = attribute(**texts, method="bigram").summary
    assert visitor.set("attribute.method", "bigram").answer == expected
    assert visitor.go("texts").go("attribute").answer == expected
    assert not visitor.app.query_params


def test_same_author_weighs_one_candidate_against_the_reference(reader, writers, texts):
    texts |= {"known": writers.known(["Author B"]), "reference": writers.known("CDEFG")}
    assert reader(**texts).go("verify").answer == verify(**texts).summary


def test_the_chapters_are_grouped(reader, writers):
    book = writers.unsigned("AABABBAAAB", 1000, "chapter")
    visitor = reader(book=book).go("chapters")
    assert visitor.answer == cluster(book).summary
    assert visitor.set("chapters.authors", 3).answer == cluster(book, authors=3).summary


def test_reliability_and_the_map_need_only_known_texts(reader, texts):
    visitor = reader(known=texts["known"])
    assert visitor.go("reliability").answer == evaluate(texts["known"]).summary
    assert visitor.set("reliability.split", 80).answer == evaluate(texts["known"], split=0.8).summary
    assert visitor.go("style_map").answer == style_map(texts["known"]).summary


def test_pasted_text_waits_through_a_visit_to_another_page_and_is_then_added(reader, writers):
    visitor = reader()
    visitor.app.text_area("pasted known").set_value(text := writers.text("Author A"))
    visitor.app.text_input("pasted author known").set_value(" Author  A")
    visitor.run().go("attribute").go("texts").press("Add this text")
    assert [(each.author, each.text) for each in visitor.space.texts["known"]] == [("Author A", text)]
    assert visitor.app.text_area("pasted known").value == ""


def test_the_settings_of_a_saved_case_come_back(reader, texts):
    first, second = reader(**texts).go("attribute").set("attribute.method", "delta"), reader(**texts)
    second.go("attribute").set("attribute.method", "bigram")
    second.app.session_state["visit"].open(unpack(case_in({"": pack(first.space)}), Workspace()))
    assert second.run().answer == first.answer == attribute(**texts, method="delta").summary


def test_a_setting_that_no_longer_fits_gives_way_to_the_default(reader, texts):
    visitor = reader(known=texts["known"])
    visitor.space.settings["style_map"] = {"words": 10**9, "first": "Nobody"}
    assert visitor.go("style_map").answer == style_map(texts["known"]).summary


def test_a_setting_that_breaks_its_page_can_be_reset(reader, texts):
    visitor = reader(**texts)
    visitor.space.settings["style_map"] = {"words": "many"}
    assert visitor.app.switch_page("pages/style_map.py").run().error
    assert visitor.press("Reset this page's settings").answer


def test_what_is_known_of_one_book_does_not_pass_to_the_next(reader, writers):
    visitor = reader(book=writers.unsigned("AABABB", 1000)).go("chapters").set("chapters.authors", 3)
    visitor.space.remove("book", {"text1.txt"})
    assert visitor.run().space.settings["chapters"]["authors"] == 3
    visitor.space.add("book", book := writers.unsigned("CCDCDD", 1000), afresh=True)
    assert visitor.run().answer == cluster(book).summary


def test_an_example_is_worked_out_once_for_everybody(reader, models):
    HOST.examples.forget()
    gc.collect()
    answer = reader().go("attribute", example="presidents").answer
    assert models
    models.clear()
    gc.collect()
    assert reader().go("attribute", example="presidents").answer == answer
    assert not models


def test_a_model_that_is_no_longer_shown_goes(reader, texts, models):
    visitor = reader(**texts).go("attribute")
    first = len(models)
    visitor.go("texts").go("attribute")
    assert len(models) == first
    visitor.set("attribute.as_typed", True)
    gc.collect()
    assert models[0]() is None
    assert sum(model() is not None for model in models) == first


def test_others_results_make_room_and_their_texts_stay(reader, texts, monkeypatch):
    idle = reader(**texts).go("attribute")
    answer = idle.answer
    monkeypatch.setattr(memory, "in_use", lambda: memory.allowance() if idle.space.results else 0)
    assert reader(**texts).go("style_map").answer
    assert not idle.space.results
    monkeypatch.undo()
    assert idle.run().answer == answer


def test_a_full_server_refuses_more_texts_until_somebody_leaves(reader, writers, monkeypatch):
    corpus = writers.known(words=20_000)
    first = reader(known=corpus)
    room = memory.IDLE + memory.needed(first.space.size) + 1.5 * memory.HELD * first.space.size
    monkeypatch.setattr(memory, "allowance", lambda: room)
    monkeypatch.setenv("ATTRIBUTION_MAX_MB", "20")
    second = reader(questioned=writers.unsigned("A"))
    with pytest.raises(InputError, match="server is full"):
        second.space.add("known", corpus)
    assert len(second.space.texts["questioned"]) == 1
    second.space.add("known", Corpus(corpus.documents[:2]))
    first.run().press("Yes, close it")
    assert second.space.add("known", corpus) == 13


def test_work_is_given_up_before_the_memory_runs_out(reader, texts, monkeypatch):
    visitor = reader(**texts)
    monkeypatch.setattr("attribution.ui.messages._REDRAW_SECONDS", -1)
    monkeypatch.setattr(memory, "in_use", memory.allowance)
    assert "too little memory" in visitor.go("attribute").warning
    monkeypatch.undo()
    assert "Author B" in visitor.run().answer


@pytest.mark.parametrize("page", ["attribute", "reliability", "report"])
def test_an_idle_visitors_models_can_go_and_their_report_still_downloads(
    reader, texts, models, monkeypatch, page
):
    buttons = {}
    monkeypatch.setattr(
        "attribution.ui.page.download", lambda label, make, *_, **__: buttons.update({label: make})
    )
    visitor = reader(**texts).go(page)
    assert any(model() for model in models)
    visitor.space.results.forget()
    gc.collect()
    assert not any(model() for model in models)
    assert b"Author B" in buttons["Download the report"]()


def test_a_large_model_takes_the_place_of_those_out_of_sight(reader, texts, models, monkeypatch):
    visitor = reader(**texts).go("attribute")
    visitor.go("verify")
    assert models[0]()
    monkeypatch.setattr(heap, "_LARGE_MODEL", 0)
    visitor.set("verify.as_typed", True)
    assert not models[0]()


def test_a_visitor_who_must_wait_is_told_so_and_then_answered(reader, texts, monkeypatch):
    visitor, told, info = reader(**texts), [], DeltaGenerator.info
    monkeypatch.setattr(memory, "needed", lambda _: memory.allowance())
    with ExitStack() as other:
        context = copy_context()  # The other visitor's.
        context.run(other.enter_context, HOST.turn(Results(), 0))

        def tell(place, message, **looks):
            told.append(message)
            context.run(other.close)
            return info(place, message, **looks)

        monkeypatch.setattr(DeltaGenerator, "info", tell)
        assert "Author B" in visitor.go("attribute").answer
    assert "waiting your turn behind 1 visitor" in told[0]
    assert not visitor.app.info
