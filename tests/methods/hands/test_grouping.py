"""The default method, on books by made-up authors."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attribution.errors import InputError
from attribution.methods.hands import cluster
from attribution.methods.hands.book import MOST_CHAPTERS, UNLABELLED
from attribution.methods.hands.partition import kernel_of, partition
from attribution.methods.hands.runs import smooth_labels
from attribution.reading import Corpus, Document


@pytest.fixture(scope="module")
def book(writers):
    return lambda hands, words=900: writers.unsigned(hands, words, "chapter")


def pattern(result):
    """The groups as letters, in order of appearance."""
    return "".join(chr(ord("A") + code) for code in pd.factorize(result.table["group"])[0])


def rewritten(corpus, number, text):
    return Corpus(tuple(replace(d, text=text) if at == number else d for at, d in enumerate(corpus, 1)))


@pytest.mark.parametrize("hands", ["ABBABAAB", "AAAAAAAABBBB", "ABCABCCBAABC", "ABCDDCBAABCDDCBA"])
def test_finds_the_number_of_authors_and_their_chapters(book, hands):
    result = cluster(book(hands))
    assert pattern(result) == hands
    assert result.summary.startswith(f"The style points to {len(set(hands))} hands")
    assert result.table["support"].min() > 0.9
    assert not result.table["mixed"].any()


@pytest.mark.parametrize("author", "ABC")
def test_one_author_is_an_answer(book, author):
    result = cluster(book(author * 12))
    assert result.hands == ("Hand 1",)
    assert result.summary == "No sign of more than one author."


def test_a_forced_split_of_one_author_is_all_doubtful(book):
    result = cluster(book("A" * 12), authors=2)
    assert result.table["doubtful"].all()
    assert "no more than one author's" in result.summary


def test_every_chapter_by_another_author(book):
    result = cluster(book("ABCDEFGH", 3000))
    assert pattern(result) == "ABCDEFGH"
    assert "each may have its own author" in result.summary


def test_a_single_chapter_by_a_guest(book):
    chapters = book("AAAABAAAAAAA", 2000)
    assert "“chapter5.txt” stands apart" in cluster(chapters).summary
    assert pattern(cluster(chapters, authors=2)) == "AAAABAAAAAAA"


def test_a_rare_author_is_found_in_a_long_book(book):
    hands = "A" * 20 + "B" * 4 + "C" * 12 + "A" * 10
    assert pattern(cluster(book(hands, 600), authors=3)) == hands


def test_short_chapters_get_no_firm_verdict(book):
    assert "may be subjects rather than authors" in cluster(book("AABBABAB", 400)).summary


def test_known_chapters_name_their_groups(book):
    result = cluster(book("ABCABCCBAABC"), anchors={"chapter2.txt": "Author B", "chapter1.txt": "Hand 1"})
    assert list(result.table["group"][:3]) == ["Hand 1", "Author B", "Hand 2"]
    assert pattern(result) == "ABCABCCBAABC"
    assert list(result.table["known"][:3]) == [True, True, False]


def test_known_texts_name_the_hands_and_leave_someone_else_unnamed(writers):
    hands = ["Author C", "Author A", "Someone"] * 4
    table = cluster(writers.unsigned(hands, 1000), known=writers.known()).table
    assert list(table["group"]) == ["Author C", "Author A", "Hand 1"] * 4
    assert not table["known"].any()


@pytest.mark.parametrize("authors", [1, 2, 5, 6])
def test_a_given_number_stands_against_the_known_texts(writers, authors):
    chapters = writers.unsigned(["Author A", "Author B", "Author C"] * 2, 1000)
    assert cluster(chapters, known=writers.known(), authors=authors).table["group"].nunique() == authors


def test_known_texts_that_are_chapters_mark_them(book):
    chapters = book("ABABABAB")
    known = Corpus(
        tuple(replace(d, author=by) for d, by in zip(chapters, ["Jean", "Guillaume"], strict=False))
    )
    assert list(cluster(chapters, known=known).table["group"]) == ["Jean", "Guillaume"] * 4


def test_a_play_with_few_scenes_is_counted_as_one_text(writers):
    scenes = writers.unsigned("AAAB", 2000, "Act 1, scene ")
    assert pattern(cluster(scenes)) == "AAAB"


def test_names_that_differ_in_case_are_one_author(book):
    anchors = {"chapter1.txt": "Mary Smith", "chapter3.txt": "mary  smith"}
    assert cluster(book("ABABABAB"), anchors=anchors).hands == ("Hand 1", "Mary Smith")


@pytest.mark.parametrize("method", ["auto", "vote"])
def test_changing_a_result_does_not_change_the_next(book, method):
    chapters = book("ABABABAB")
    tables = {k: v for k, v in vars(cluster(chapters, method=method)).items() if isinstance(v, pd.DataFrame)}
    before = {name: table.copy() for name, table in tables.items()}
    for table in tables.values():
        table.iloc[0] = table.iloc[-1]
        table["group"] = "X"
    again = cluster(chapters, method=method)
    assert all(getattr(again, name).equals(table) for name, table in before.items())


def test_known_chapters_decide_which_split_is_meant(book):
    chapters = book("ABCABCABCABC")
    for third, expected in (("X", "ABA"), ("Y", "ABB")):
        anchors = {f"chapter{at}.txt": name for at, name in enumerate(["X", "Y", third] * 3, 1)}
        assert pattern(cluster(chapters, authors=2, anchors=anchors)) == expected * 4


def test_a_spliced_chapter_is_flagged_and_its_seam_found(book, writers):
    first, second = writers.text("A", 99, 1000), writers.text("B", 99, 1000)
    result = cluster(rewritten(book("ABABABABAB"), 5, f"{first} {second}"), authors=2)
    assert list(result.table["file"][result.table["mixed"]]) == ["chapter5.txt"]
    inside = result.sections[result.sections["file"] == "chapter5.txt"]
    assert list(inside["group"].unique()) == ["Hand 1", "Hand 2"]
    assert abs(inside["start"][inside["group"] == "Hand 2"].min() - len(first)) < 1000
    assert [*inside["start"], len(first) + 1 + len(second)] == [0, *inside["end"]]


def test_markers_hold_a_planted_habit(book):
    chapters = book("ABABABAB")
    habit = [replace(d, text=d.text.replace(" the ", " whilst the ")) for d in chapters.documents[::2]]
    markers = cluster(Corpus((*habit, *chapters.documents[1::2]))).markers.set_index("marker")
    assert markers.loc["whilst", ["group", "elsewhere"]].tolist() == ["Hand 1", 0]


def test_order_settles_a_doubtful_chapter_only_where_authors_come_in_runs():
    def settled(truth):
        style = np.random.default_rng(0).normal(size=(len(truth), 300))
        style[:, :30] += np.where(truth, 0.5, -0.5)[:, None]
        style[10, :30] = 0.05 * (1 - 2 * truth[10])
        labels = np.where(np.arange(len(truth)) == 10, 1 - truth, truth)
        return (
            smooth_labels(kernel_of(style.astype(np.float32)), labels, np.full(len(truth), UNLABELLED))[10]
            == truth[10]
        )

    assert settled(np.repeat([0, 1], 20))
    assert not settled(np.tile([0, 1, 1, 0], 10))


def test_an_unspaced_script(book):
    def in_han(text):
        return "".join(chr(0x4E00 + int.from_bytes(word.encode()) % 4999) for word in text.split())

    chapters = Corpus(tuple(replace(d, text=in_han(d.text)) for d in book("ABBABAAB")))
    assert pattern(cluster(chapters)) == "ABBABAAB"


@settings(max_examples=8)
@given(order=st.permutations(range(9)), seed=st.integers(0, 2**32 - 1))
def test_neither_order_nor_seed_changes_the_groups(book, order, seed):
    chapters = book("ABCABCABC").documents
    table = cluster(Corpus(tuple(chapters[at] for at in order)), authors=3, seed=seed).table
    assert list(pd.factorize(table.sort_values("file")["group"])[0]) == [0, 1, 2] * 3


@given(
    known=st.lists(st.sampled_from([UNLABELLED, UNLABELLED, 0, 1]), min_size=4, max_size=35), data=st.data()
)
def test_a_partition_fills_every_group_and_keeps_known_chapters(known, data):
    known = np.array([0, 1, *known])
    number = data.draw(st.integers(2, 2 + (known == UNLABELLED).sum()))
    random = np.random.default_rng(number)
    kernel = kernel_of(random.normal(size=(len(known), 20)).astype(np.float32))
    labels = smooth_labels(kernel, partition(kernel, number, known, 4, random), known)
    assert set(labels) == set(range(number))
    assert (labels == known)[known != UNLABELLED].all()


@pytest.mark.parametrize("method", ["auto", "vote"])
@pytest.mark.parametrize("text", ["", "Too short.", "?! " * 200])
def test_a_tiny_chapter_gets_a_note_and_no_group(book, method, text):
    result = cluster(rewritten(book("ABABABABA"), 9, text), method=method)
    assert list(result.table["group"].isna()) == [False] * 8 + [True]
    assert any("chapter9.txt" in note and "Join" in note for note in result.notes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"authors": 7}, r"more authors \(7\) than chapters"),
        ({"authors": 0}, "whole number"),
        ({"authors": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"method": "delta"}, "auto or vote"),
        ({"method": "vote", "authors": 1}, "two or more"),
        ({"anchors": {"chapter9.txt": "X"}}, "No chapter is called “chapter9.txt”"),
        ({"anchors": {"chapter1.txt": " "}}, "no author"),
        ({"anchors": {"chapter1.txt": "X", "chapter2.txt": "Y"}, "authors": 1}, "name 2 authors"),
        ({"anchors": {"chapter1.txt": "X", "chapter2.txt": "X"}, "authors": 6}, "Too few chapters"),
    ],
)
def test_bad_settings_are_explained(book, options, message):
    with pytest.raises(InputError, match=message):
        cluster(book("ABABAB", 100), **options)


def test_too_few_and_too_many_chapters(book):
    with pytest.raises(InputError, match="at least 4 chapters"):
        cluster(book("A"))
    with pytest.raises(InputError, match=r"chapter2\.txt.*at least 4 chapters"):
        cluster(book("AB"))
    with pytest.raises(InputError, match="limit is 3,000"):
        cluster(Corpus(tuple(Document(str(at), "word") for at in range(MOST_CHAPTERS + 1))))


def test_copies_are_named(writers):
    result = cluster(Corpus(tuple(Document(f"{at}.txt", writers.text("A")) for at in range(6))))
    assert len(result.hands) == 1
    assert any("repeat much of one another" in note for note in result.notes)


@settings(max_examples=40)
@given(
    texts=st.lists(
        st.lists(st.sampled_from(["a", "b", "c.", "語", "d,", "1"]), min_size=1, max_size=6),
        min_size=4,
        max_size=8,
    ),
    authors=st.none() | st.integers(1, 4),
    known=st.lists(st.sampled_from("XY"), max_size=4),
    method=st.sampled_from(["auto", "vote"]),
)
def test_degenerate_books_give_an_answer_or_a_message(texts, authors, known, method):
    chapters = Corpus(tuple(Document(str(at), " ".join(words * 60)) for at, words in enumerate(texts)))
    anchors = {str(at): name for at, name in enumerate(known)}
    try:
        result = cluster(chapters, authors=authors, anchors=anchors, method=method)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert list(result.table["file"]) == [chapter.name for chapter in chapters]
        assert authors in (None, len(result.hands))
