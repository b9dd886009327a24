import base64
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attribution.errors import InputError
from attribution.reading import Corpus, from_text
from attribution.reading.books import equal_cuts
from attribution.ui.uploads import PART_BYTES, Upload
from attribution.ui.workspace import Workspace


def part(index, slices, data, *, last=True, size=0):
    packed = base64.b64encode(gzip.compress(data)).decode()
    return {"index": index, "slices": slices, "data": packed, "last": last, "size": size, "files": 1}


@given(st.integers(1, 40))
def test_a_file_is_the_same_however_it_is_cut_into_parts_and_resent(size):
    text = "Ça va très bien, 红楼梦."
    data, upload = text.encode(), Upload()
    for index, start in enumerate(range(0, len(data), size)):
        piece = data[start : start + size]
        for _ in range(2):
            upload.receive(part(index, [[0, "A/a.txt", len(piece)]], piece, last=start + size >= len(data)))
    assert upload.complete
    assert [(d.name, d.author, d.text) for d in upload.read()] == [("A/a.txt", "A", text)]


def test_a_file_that_the_browser_could_read_only_in_part_is_named_and_left_out():
    upload = Upload()
    upload.receive(part(0, [[0, "a.txt", 4], [1, "b.txt", 4]], b"somehalf", last=False))
    upload.receive(part(1, [[1, "b.txt", None]], b""))
    corpus = upload.read()
    assert [document.name for document in corpus] == ["a.txt"]
    assert "b.txt" in corpus.notes[0]


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (part(3, [[0, "a.txt", 4]], b"late", last=False), "Drop them again"),
        (part(0, [[0, "a.txt", 4]], b"tiny", last=False, size=2_000_000), "1 MB"),
        (part(0, [[0, "a.txt", 4]], bytes(2 * PART_BYTES), last=False), "1 MB"),
        (part(0, [[0, "a.txt", 4]], b"many", last=False) | {"files": 201}, "200 texts"),
    ],
)
def test_a_drop_is_refused_at_the_first_wrong_part(monkeypatch, sent, message):
    monkeypatch.setenv("ATTRIBUTION_MAX_MB", "1")
    upload = Upload()
    upload.receive(sent)
    assert upload.complete
    with pytest.raises(InputError, match=message):
        upload.read()


def test_a_corpus_keeps_its_identity_until_it_changes(writers):
    space = Workspace()
    assert space.add("known", writers.known()) == 15
    known = space.texts["known"]
    assert space.add("known", writers.known()) == 0
    space.add("questioned", writers.unsigned(["Author A"]))
    space.name_authors("known", {"Author A/1.txt": " Author  A"})
    space.example("book")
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
