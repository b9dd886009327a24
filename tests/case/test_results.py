import pickle
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from attribution.case.results import Results
from attribution.memo import lazy
from attribution.reading import Corpus


class Model:
    def __init__(self, corpus, setting):
        self.setting = setting


def analyse(corpus, setting, detail=0):
    return weakref.ref(corpus.derive(Model, setting))


def show(results, view, *arguments):
    with results.showing(view):
        return results.remember(analyse, *arguments)


def test_a_model_stays_while_any_view_shows_a_result_of_it():
    results, corpus = Results(), Corpus(())
    model = show(results, "one", corpus, "a")
    assert show(results, "one", corpus, "a", 1)() is show(results, "two", corpus, "a")() is model()
    show(results, "one", corpus, "b")
    assert model().setting == "a"
    show(results, "two", corpus, "b")
    assert model() is None


def test_a_run_that_is_broken_off_loses_nothing_and_such_runs_do_not_pile_up():
    results, corpus = Results(), Corpus(())
    models = [show(results, "page", corpus, "whole")]
    for setting in "ab":
        with suppress(KeyError), results.showing("page"):
            models.append(results.remember(analyse, corpus, setting))
            raise KeyError
    assert [bool(model()) for model in models] == [True, False, True]


def test_shedding_keeps_only_the_page_in_sight_and_its_open_tab():
    results, corpus = Results(), Corpus(())
    models = [show(results, view, corpus, view) for view in ("other page", "page", "closed tab")]
    with results.showing("page"):
        models.append(results.remember(analyse, corpus, "new setting"))
        with results.showing("tab", beside=True):
            models.append(results.remember(analyse, corpus, "tab"))
            assert all(model() for model in models)
            results.shed()
    assert [model() and model().setting for model in models] == [None, None, None, "new setting", "tab"]


def test_long_work_on_one_object_holds_up_no_other():
    both = threading.Barrier(2, timeout=30)

    class Study:
        @lazy
        def turn(self):
            return both.wait()

    studies = Study(), Study()
    with ThreadPoolExecutor(2) as pool:
        turns = list(pool.map(lambda study: study.turn, studies))
    assert sorted(turns) == [0, 1]
    assert [study.turn for study in studies] == turns


def test_a_program_keeps_its_models_with_its_corpus_and_can_pickle_that(writers):
    corpus = writers.known()
    assert analyse(corpus, "a")() is corpus.derive(Model, "a")
    assert pickle.loads(pickle.dumps(corpus)).documents == corpus.documents
