"""Where the hand changes in one text, by made-up authors."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attribution import InputError, segment
from attribution.reading import Corpus, Document


@pytest.fixture(scope="module")
def runs(writers):
    return lambda hands, words=1200: [
        writers.text(f"Author {by}", f"run {at}", words) for at, by in enumerate(hands)
    ]


def as_text(runs):
    """With nothing to mark the seams."""
    return Corpus((Document("text.txt", " ".join(" ".join(runs).split())),))


@pytest.mark.parametrize("hands", ["AB", "ABAB", "ABCABC"])
def test_finds_the_hands_and_their_seams(runs, hands):
    result = segment(as_text(runs(hands, 1500)))
    assert list(result.table["hand"]) == [f"Hand {'ABC'.index(by) + 1}" for by in hands]
    assert list(result.table["to_word"]) == pytest.approx(1500 * np.arange(1, len(hands) + 1), abs=200)
    assert all(result.text[:start].rstrip().endswith(".") for start in result.table["start"][1:])


@pytest.mark.parametrize("author", "ABC")
def test_one_hand_is_one_stretch(runs, author):
    result = segment(as_text(runs(author * 4)))
    assert result.table[["from_word", "to_word", "hand"]].to_numpy().tolist() == [[1, 4800, "Hand 1"]]
    assert "sign of more than one author" in result.summary


def test_a_forced_division_of_one_hand_is_doubted(runs):
    result = segment(as_text(runs("AAAA")), authors=2)
    assert "can vary as much" in result.summary or "could tell apart only 1" in " ".join(result.notes)


def test_known_texts_name_the_hands(runs, writers):
    result = segment(as_text(runs("CAC")), writers.known())
    assert list(result.table["hand"]) == ["Author C", "Author A", "Author C"]
    assert segment(as_text(runs("BBB")), writers.known()).summary.endswith("to Author B.")


def test_a_hand_that_is_not_known_takes_no_name(runs, writers):
    result = segment(as_text(runs("AXAX", 1500)), writers.known([f"Author {by}" for by in "ABCDEF"]))
    assert list(result.table["hand"]) == ["Author A", "Hand 1"] * 2
    assert "No known author could be matched to Hand 1." in result.notes


def test_a_lone_known_author_is_matched_with_a_caution(runs, writers):
    result = segment(as_text(runs("ABAB")), writers.known(["Author B"]))
    assert list(result.table["hand"]) == ["Hand 1", "Author B"] * 2
    assert "a hand closest to Author B" in result.summary


def test_marked_passages_name_their_hands(runs):
    parts = runs("ABAB")
    words = parts[1].split()
    marks = {
        parts[0][:400].rpartition(" ")[0]: "Jean",
        f"{' '.join(words[20:27])} … {' '.join(words[300:306])}": "Marie",
    }
    assert list(segment(as_text(parts), marks=marks).table["hand"]) == ["Jean", "Marie"] * 2


def test_known_texts_that_are_excerpts_are_marked_passages(runs):
    parts = runs("ABAB")
    known = Corpus(
        (Document("g.txt", parts[0][:3000], "Guillaume"), Document("j.txt", parts[3][-3000:], "Jean"))
    )
    result = segment(as_text(parts), known)
    assert list(result.table["hand"]) == ["Guillaume", "Jean"] * 2
    assert any("taken as marked passages" in note for note in result.notes)


def test_a_known_copy_of_the_whole_text_proves_nothing(runs, writers):
    text = as_text(runs("ABAB"))
    known = Corpus((*writers.known(), replace(text.documents[0], author="Author C")))
    assert segment(text, known).hands == ("Author A", "Author B")


def test_stretches_are_placed_in_their_chapters_which_can_be_marked(runs):
    book = "\n\n".join(f"Chapter {at}\n\n{run}" for at, run in enumerate(runs("AABBA"), 1))
    result = segment(Corpus((Document("book.txt", book),)), marks={"Chapter 4": "Marie"})
    assert list(result.table["part"]) == ["1 Chapter 1", "3 Chapter 3", "5 Chapter 5"]
    assert list(result.parts["hand"]) == ["Hand 1", "Hand 1", "Marie", "Marie", "Hand 1"]
    assert list(result.parts["share"]) == [1] * 5


def test_words_are_numbered_as_a_word_processor_does(runs):
    text = as_text([*runs("AA"), "It's well-known — isn't it?"])
    assert segment(text).table["to_word"].iloc[-1] == 2404


def test_an_unspaced_script_without_stops(runs):
    text = "".join(
        chr(0x4E00 + int.from_bytes(w.encode()) % 4999) for w in " ".join(runs("ABAB", 2000)).split()
    )
    table = segment(as_text([text])).table
    assert list(table["to_word"]) == pytest.approx([2000, 4000, 6000, 8000], abs=200)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"authors": 0}, "whole number"),
        ({"authors": 11}, "authors at most"),
        ({"seed": -1}, "seed"),
        ({"marks": {"not here at all": "X"}}, "not in the text"),
        ({"marks": {"…": "X"}}, "not in the text"),
        ({"marks": {"the": "X"}}, "several places"),
        ({"marks": {"Alpha beta": " "}}, "no author"),
        ({"marks": {"Alpha beta": "X", "alpha beta gamma": "Y"}}, "two authors"),
        ({"marks": {"Alpha": "X", "delta": "Y"}, "authors": 1}, "name 2 authors"),
    ],
)
def test_bad_settings_are_explained(runs, options, message):
    with pytest.raises(InputError, match=message):
        segment(as_text(["Alpha beta gamma.", *runs("A"), "Delta."]), **options)


def test_a_short_text_is_refused(runs):
    with pytest.raises(InputError, match="has 300 words"):
        segment(as_text(runs("A", 300)))


@settings(max_examples=30)
@given(
    parts=st.lists(
        st.lists(st.sampled_from(["a", "b", "c.", "語", "d,", "E!"]), min_size=1, max_size=5),
        min_size=1,
        max_size=3,
    ),
    authors=st.none() | st.integers(1, 3),
    marks=st.dictionaries(st.sampled_from(["Alpha", "beta", "Omega"]), st.sampled_from("XYZ")),
)
def test_the_rows_cover_any_text_in_order(parts, authors, marks):
    text = as_text(["Alpha beta.", *(" ".join(words * (1300 // len(words))) for words in parts), "Omega."])
    try:
        result = segment(text, authors=authors, marks=marks)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        table = result.table
        assert [*table["from_word"] - 1, len(result.text.split())] == [0, *table["to_word"]]
        assert [*table["start"], len(result.text)] == [0, *table["end"]]
        assert table["probability"].between(0, 1).all()
