"""The style map, its tree, and Zeta."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

from attribution.errors import InputError
from attribution.methods.style_map import consensus, leaves, sorting, style_map, together, zeta
from attribution.methods.style_map.marks import groupings, labels, marks
from attribution.methods.style_map.tree import linkage, majority_rule
from attribution.reading import Corpus, Document


@pytest.fixture(scope="module")
def known(writers):
    return writers.known(words=1500)


def test_authors_gather_on_the_map_and_in_the_tree(known):
    result = style_map(known)
    assert result.summary.startswith("Among the 15 texts whose authors are known, 15 are closest")
    on_map = squareform(pdist(result.table[["x", "y"]])) + 9 * np.eye(15)
    assert (on_map.argmin(axis=1) // 5 == np.arange(15) // 5).all()
    fives = result.tree.joins[:, 3] == 5
    assert fives.sum() == 3
    assert result.tree.support[fives].min() > 0.9
    assert np.median(result.tree.support[result.tree.joins[:, 3] < 5]) < 0.7


def test_the_answer_counts_every_known_text(known, writers):
    twin = replace(known.documents[0], name="twin", author=None)
    result = style_map(Corpus((*known, twin, Document("only", writers.text("D", 0, 1500), "Author D"))))
    assert result.table.nearest[0] == "twin"
    assert result.summary == (
        "Among the 16 texts whose authors are known, 15 are closest in style to another text by the same "
        "author. 1 author has only one text."
    )


def test_authors_rank_by_their_closest_text_and_not_by_their_mean(known):
    angles = np.radians([0, 10, 30, 150, 210, 80])
    table = pd.DataFrame({"author": [None, "A", "B", "B", "B", "C"], "words": 1})
    result = replace(style_map(known), table=table, points=np.c_[np.cos(angles), np.sin(angles)])
    assert result.authors == ["A", "B", "C"]


def test_distances_are_cosine_delta():
    uses = np.array([[10, 5, 9], [3, 12, 8], [7, 7, 20], [15, 2, 4]])
    texts = Corpus(
        tuple(Document(str(at), "a " * a + "b, " * b + "c " * c) for at, (a, b, c) in enumerate(uses))
    )
    expected = squareform(pdist(zscore(uses / uses.sum(axis=1, keepdims=True)), "cosine"))
    distances = style_map(texts).tree.distances.sort_index().sort_index(axis=1)
    assert distances.to_numpy() == pytest.approx(expected, abs=1e-5)


@settings(max_examples=5)
@given(order=st.permutations(range(15)))
def test_the_order_of_texts_does_not_matter(known, order):
    first, second = style_map(known), style_map(Corpus(tuple(known.documents[at] for at in order)))
    table = second.table.sort_values("file", ignore_index=True)
    assert table["nearest"].equals(first.table["nearest"])
    assert table[["x", "y"]].to_numpy() == pytest.approx(first.table[["x", "y"]].to_numpy(), abs=1e-3)
    assert second.tree.support == pytest.approx(first.tree.support)


def test_many_texts_are_pooled_by_author_or_thinned(writers, monkeypatch):
    monkeypatch.setattr(leaves, "MOST_LEAVES", 6)
    pooled = style_map(together({"Known": writers.known(), "Questioned": writers.unsigned(["Author B"])}))
    assert list(pooled.tree.leaves["name"]) == ["Author A", "Author B", "Author C", "text1.txt"]
    assert pooled.tree.distances["text1.txt"].drop("text1.txt").idxmin() == "Author B"
    thinned = style_map(writers.unsigned("ABABABABAB"))
    assert (len(thinned.table), len(thinned.tree.leaves)) == (10, 6)
    assert "evenly spaced" in thinned.notes[-1]


def test_texts_of_one_name_stay_apart(writers):
    kinds = {"Questioned": writers.unsigned("AB"), "Book": writers.unsigned("C")}
    assert [text.name for text in together(kinds)] == [
        "Questioned: text1.txt",
        "text2.txt",
        "Book: text1.txt",
    ]
    assert together(kinds) is together(kinds)


def test_bad_input(known):
    empty = Document("empty.txt", "")
    result = style_map(Corpus((*known, empty)))
    assert len(result.table) == 15
    assert "empty.txt" in result.notes[0]
    with pytest.raises(InputError, match=r"at least 3 texts.*empty\.txt"):
        style_map(Corpus((*known.documents[:2], empty)))
    with pytest.raises(InputError, match="all the same"):
        style_map(Corpus(tuple(replace(known.documents[0], name=name) for name in "abc")))
    with pytest.raises(InputError, match="from 10 to 5,000"):
        style_map(known, words=1)
    with pytest.raises(InputError, match=r"“Nobody”.*“Author A”"):
        zeta(known, "Author A", "Nobody")


def test_zeta_is_the_difference_in_shares_of_segments():
    openings = {"A": ["upon", "upon", "upon upon", "on"], "B": ["upon", "on", "on", "on"]}
    texts = [
        Document(f"{by}{at}", " ".join([*words.split(), *["the"] * 30][:30]) + "!", by)
        for by in openings
        for at, words in enumerate(openings[by])
    ]
    result = zeta(Corpus(tuple(texts)), "A", "B")
    assert result.table.to_numpy().tolist() == [["upon", 0.75, 0.25, 0.5], ["on", 0.25, 0.75, -0.5]]
    assert result.summary == "A prefers “upon”; B prefers “on”."


def test_changing_a_result_does_not_change_the_next(known):
    first, contrast = style_map(known), zeta(known, "Author A", "Author B")
    first.table["author"] = contrast.table["word"] = "X"
    first.tree.support[:] = 0
    again = style_map(known)
    assert again.table["author"].tolist() == [text.author for text in known]
    assert again.tree.support.max() == 1
    assert "X" not in set(zeta(known, "Author A", "Author B").table["word"])


def test_zetas_ties_go_by_the_gap_in_rates():
    uses = {"A": "able " + "zeal " * 5, "B": "other " * 6}
    texts = [Document(f"{by}{at}", words + "the " * 24, by) for by, words in uses.items() for at in range(2)]
    assert zeta(Corpus(tuple(texts)), "A", "B").table.word.tolist() == ["zeal", "able", "other"]


@pytest.mark.parametrize("settings", [{"words": 10}, {"unit": "characters", "ngram": 3}, {"sample": 500}])
def test_the_tables_are_enough_to_draw_the_map_again(known, settings):
    result = style_map(known, **settings)
    scores = zscore(result.frequencies.table.to_numpy(), ddof=1)
    assert result.frequencies.z_scores.to_numpy() == pytest.approx(scores, abs=1e-6)
    assert result.distances.to_numpy() == pytest.approx(squareform(pdist(scores, "cosine")), abs=1e-5)
    points = scores / np.linalg.norm(scores, axis=1, keepdims=True)
    places = (points - points.mean(axis=0)) @ result.loadings[["x", "y"]].to_numpy()
    assert result.table[["x", "y"]].to_numpy() == pytest.approx(places, abs=1e-4)
    variances = np.linalg.svd(points - points.mean(axis=0))[1] ** 2
    assert result.explained == pytest.approx(variances[:2] / variances.sum(), abs=1e-4)


def test_the_consensus_keeps_only_what_most_trees_have(known):
    def tree(*angles):
        return linkage(np.array([[np.cos(angle), np.sin(angle)] for angle in angles], np.float32))

    trees = [tree(0, 0.1, 1, 1.1), tree(0, 0.1, 0.4, 2), tree(0, 0.1, 2, 0.4), tree(0, 1, 0.1, 1.1)]
    found = majority_rule(pd.DataFrame({"name": list("abcd")}), trees)
    assert (found.children, found.support.tolist()) == ([[0, 1], [2, 3, 4]], [0.75, 1])
    authors = consensus(style_map(known)).tree
    assert len(authors.children[-1]) <= 3
    assert all(len(set(five)) == 1 for five in (authors.order // 5).reshape(3, 5))


def test_labels_are_authors_and_titles_and_stay_apart(known):
    texts = [
        Document("Known authors/Aaron Pressman/106247newsML.txt", "", "Aaron Pressman"),
        Document("Austen_Emma.txt #2", "", "Austen"),
        Document("a/one.txt", ""),
        Document("b/one.txt", ""),
    ]
    assert labels(texts) == ["Aaron Pressman: 106247newsML", "Austen: Emma #2", "a/one.txt", "b/one.txt"]
    typed = marks(style_map(known), renamed=(("Author A/2.txt", "Romans"),))
    assert typed.label.tolist()[:2] == ["Author A: 1", "Romans"]


def with_facts(writers, style, **facts):
    """Four texts by each of three authors, in the style that `style(author, number)` names."""
    return Corpus(
        tuple(
            Document(
                f"{by}/text {at}",
                writers.text(style(by, at), f"{by}{at}"),
                by,
                metadata=tuple((name, str(fact(by, at))) for name, fact in facts.items()),
            )
            for by in "ABC"
            for at in range(4)
        )
    )


@pytest.mark.parametrize(
    ("style", "genre", "finding"),
    [
        (lambda by, at: by, lambda by, at: at % 2, "better by author than by “genre”.*still differ"),
        (lambda by, at: str(at % 2), lambda by, at: at % 2, "better by “genre” than by author.*cannot be"),
        (lambda by, at: by, lambda by, at: by.lower(), "Can't tell author from “genre”"),
    ],
)
def test_author_or_genre(writers, style, genre, finding):
    result = style_map(with_facts(writers, style, genre=genre))
    found = sorting(result, "genre")
    assert re.search(finding, found.summary)
    points = pd.DataFrame(result.points)
    within = ((points - points.groupby(result.table.author).transform("mean")) ** 2).sum().sum() / (12 - 3)
    assert found.table.explained[0] == pytest.approx(1 - within / points.var().sum(), abs=1e-4)


def test_years_are_grouped_and_a_column_of_names_is_not_offered(writers):
    facts = {"year": lambda by, at: 1800 + 4 * "ABC".index(by) + at, "title": lambda by, at: f"{by}{at}"}
    result = style_map(with_facts(writers, lambda by, at: by, **facts))
    assert list(groupings(result)) == ["Author", "year"]
    assert groupings(result).year.unique().tolist() == ["1800–1802", "1803–1805", "1806–1808", "1809–1811"]
    with pytest.raises(InputError, match="Choose among year"):
        sorting(result, "title")
