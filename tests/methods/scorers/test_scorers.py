from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from attribution import attribute
from attribution.methods.scorers.default.ridge import Ridge
from attribution.reading import Corpus, Document


def corpus(*texts):
    return Corpus(tuple(Document(f"{at}.txt", text, author) for at, (author, text) in enumerate(texts)))


@given(st.integers(0, 10**6), st.lists(st.integers(40, 90), min_size=4, max_size=4))
def test_bigram_scores_match_a_plain_count(seed, lengths):
    random = np.random.default_rng(seed)
    *known, questioned = (random.choice([*"abcdefghi,"], length).tolist() for length in lengths)
    authors = {"A": known[:2], "B": known[2:]}
    totals = {author: sum(map(len, texts)) for author, texts in authors.items()}
    pairs, expected = Counter(pairwise(questioned)), []
    for author, texts in authors.items():
        kept = (text[: round(len(text) * min(totals.values()) / totals[author])] for text in texts)
        profile = Counter(pair for text in kept for pair in pairwise(text))
        expected.append(sum(pairs[pair] + profile[pair] for pair in pairs.keys() & profile.keys()))
    texts = corpus(*((author, " ".join(text)) for author, texts in authors.items() for text in texts))
    result = attribute(texts, corpus((None, " ".join(questioned).upper())), method="bigram")
    assert result.scores.iloc[0].tolist() == expected


@pytest.mark.parametrize("repeated", [0, 3, 6], ids=["longest author", "becomes shortest", "shortest"])
def test_bigram_scores_without_a_copy_are_those_of_a_corpus_without_it(writers, repeated):
    lengths = {"A": 900, "B": 500, "C": 400}
    texts = [(name, writers.text(name, n, words)) for name, words in lengths.items() for n in range(3)]
    questioned, rest = corpus((None, texts[repeated][1])), texts[:repeated] + texts[repeated + 1 :]
    with_copy, without = (attribute(corpus(*known), questioned, method="bigram") for known in (texts, rest))
    assert with_copy.scores.equals(without.scores)


def test_a_bigram_tie_names_nobody():
    known = corpus(("A", "red fox " + "one two " * 15), ("B", "red fox " + "six ten " * 15))
    result = attribute(known, corpus((None, "red fox " + "blue cat " * 15)), method="bigram")
    assert result.scores.iloc[0].tolist() == [2, 2]
    assert result.table[["closest", "author"]].isna().all(axis=None)
    assert "A and B tie" in result.summary


def test_bigrams_sort_by_whatever_the_folders_mean():
    known = corpus(
        ("Greek", "το σπίτι είναι μεγάλο και η πόρτα είναι ανοιχτή. " * 4),
        ("Chinese", "房子很大，门是开着的。" * 4),
    )
    questioned = corpus((None, "他说门是开着的，我们就进去了，里面的房子很大很亮。"))
    assert attribute(known, questioned, method="bigram").table.author[0] == "Chinese"


@pytest.mark.parametrize("method", ["delta", "burrows"])
def test_delta_matches_its_definition(writers, method):
    known, questioned = writers.known(), writers.unsigned(["Author B", "Author C"])
    counts = [
        Counter(d.text.lower().translate(str.maketrans("", "", ".,;")).split()) for d in (*known, *questioned)
    ]
    words = sorted(set().union(*counts[:15]))
    rates = np.array([[text[word] / text.total() for word in words] for text in counts])
    z = (rates - rates[:15].mean(axis=0)) / rates[:15].std(axis=0, ddof=1)
    profiles = z[:15].reshape(3, 5, -1).mean(axis=1)
    expected = {
        "delta": 1 - cdist(z[15:], profiles, "cosine"),
        "burrows": -cdist(z[15:], profiles, "cityblock") / len(words),
    }
    assert len(words) < 1000
    assert attribute(known, questioned, method=method).scores.to_numpy() == pytest.approx(
        expected[method], abs=1e-5
    )


@given(st.integers(0, 10**6))
def test_closed_forms_match_training_again(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(13, 30))
    kernel, row = points[:12] @ points[:12].T, points[12:] @ points[:12].T
    labels, groups = np.arange(12) // 4, np.sort(random.integers(0, 6, 12))
    ridge = Ridge(kernel, labels, groups, 3)
    for group in set(groups):
        rest, out = np.flatnonzero(groups != group), np.flatnonzero(groups == group)
        if len(set(labels[rest])) == 3:
            part, members = kernel[np.ix_(rest, rest)], np.eye(3)[labels[rest]]
            mix = np.linalg.solve(part + 0.01 * np.eye(len(rest)), members)
            shift = ridge._plain_coef.sum(axis=0) - mix.sum(axis=0)
            mix -= ridge.discount * members / members.sum(axis=0)
            assert ridge.held_out[out] == pytest.approx(kernel[np.ix_(out, rest)] @ mix + shift, abs=1e-8)
            assert row @ ridge.dual_coef_without(out) == pytest.approx(row[:, rest] @ mix, abs=1e-8)
            assert ridge.predict_held_out(row, groups[None] == group) == pytest.approx(
                row[:, rest] @ mix + shift, abs=1e-8
            )
