import pytest
from hypothesis import given
from hypothesis import strategies as st

from attribution.case.questions import QUESTIONS
from attribution.case.workspace import Workspace
from attribution.checks.titles import titles
from attribution.errors import InputError
from attribution.reading import Corpus, Document, from_text
from attribution.reading.books import equal_cuts


def test_a_corpus_keeps_its_identity_until_it_changes(writers):
    space = Workspace()
    assert space.add("known", writers.known()) == 15
    known = space.texts["known"]
    assert space.add("known", writers.known()) == 0
    space.add("questioned", writers.unsigned(["Author A"]))
    space.name_authors("known", {"Author A/1.txt": " Author  A"})
    assert space.texts["known"] is known
    space.name_authors("known", {"Author A/1.txt": ""})
    assert space.texts["known"].documents[0].author is None


@given(st.lists(st.tuples(st.sampled_from(["a.txt", "a (2).txt", "b"]), st.sampled_from("xyz")), min_size=1))
def test_no_text_is_lost_to_another_of_the_same_name(files):
    space = Workspace()
    for name, text in files:
        space.add("questioned", Corpus((from_text(text, name),)))
    held = space.texts["questioned"]
    assert {document.text for document in held} == {text for _, text in files}
    assert len({document.name for document in held}) == len(held) <= len(set(files))


def test_only_known_and_reference_texts_keep_their_folders_as_authors(writers):
    space = Workspace()
    for role in space.texts:
        space.add(role, writers.known(["Folder"]))
    assert [corpus.documents[0].author for corpus in space.texts.values()] == ["Folder", None, "Folder", None]


def test_the_limit_counts_all_roles_and_a_refusal_changes_nothing(monkeypatch):
    monkeypatch.setenv("ATTRIBUTION_MAX_MB", "1")
    space = Workspace()
    space.add("known", Corpus((from_text("word " * 120_000, "a", "A"),)))
    before = dict(space.texts)
    with pytest.raises(InputError, match="1 MB"):
        space.add("book", Corpus((from_text("other " * 100_000, "b"),)))
    assert (space.texts, space.manuscript) == (before, None)


def test_a_removed_text_is_let_go(writers):
    space = Workspace()
    space.add("known", writers.known(["A"], texts=2, words=50))
    space.remove("known", {"A/1.txt"})
    assert space.words == {writers.text("A", 2, 50): 50}


def test_a_book_is_split_again_and_then_replaced_by_chapter_files(writers):
    space = Workspace()
    space.add("book", writers.unsigned(["A"], words=3000))
    space.split(lambda manuscript: equal_cuts(manuscript, 6))
    assert len(space.texts["book"]) == 6
    space.add("book", Corpus(tuple(from_text("Some words.", f"Chapter {n}.txt") for n in ("IX", "V", "X"))))
    assert [document.name[8:-4] for document in space.texts["book"]] == ["V", "IX", "X"]
    assert space.manuscript is None


def test_results_are_kept_until_a_text_changes_or_goes(writers):
    space = Workspace()
    space.add("known", known := writers.known())

    def shown():
        with space.results.showing("page"):
            return space.results.remember(list, known)

    first = shown()
    space.add("questioned", writers.unsigned(["A"]))
    assert shown() is first
    space.remove("questioned", {"text1.txt"})
    assert shown() is not first


@pytest.mark.parametrize(
    ("authors", "questioned", "ready"),
    [
        ("", "", ""),
        ("", "ABC", "chapters style_map"),
        ("A", "A", "verify chapters"),
        ("AB", "", "reliability"),
        ("AB", "A", "attribute verify chapters reliability style_map"),
    ],
)
def test_each_question_is_ready_once_its_texts_are_there(writers, authors, questioned, ready):
    space = Workspace()
    for role, corpus in {
        "known": writers.known(authors, 1),
        "questioned": writers.unsigned(questioned),
    }.items():
        if corpus:
            space.add(role, corpus)
    assert [name for name, question in QUESTIONS.items() if question.is_ready(space)] == ready.split()


def test_the_user_corrects_which_texts_are_one_work(writers):
    space, names = Workspace(), ["Emma_1.txt", "Emma_2.txt", "notes.txt"]
    space.add("known", Corpus(tuple(Document(name, writers.text("A", name), "Ash") for name in names)))
    assert titles(space.texts["known"]) == ("Emma", "Emma", "notes.txt")
    space.name_work("notes.txt", " Emma ")
    space.name_work("Emma_1.txt", "")
    assert titles(space.texts["known"]) == ("Emma_1.txt", "Emma", "Emma")
