from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from attribution import InputError, attribute, evaluate, significance
from attribution.evaluation import splits
from attribution.evaluation.held_out import accuracy_by_length, calibration_curve
from attribution.evaluation.splits import shuffle
from attribution.features.pieces import spaced
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.default.scorer import Default
from attribution.methods.scorers.registry import METHODS
from attribution.reading import Corpus, Document


def test_the_papers_figures():
    test = significance(46, 50, 5)
    assert test.chi_square == pytest.approx(162)
    assert test.p_value == pytest.approx(6.8e-28, rel=0.01)
    assert (test.degrees, test.paper_p_value < 1e-5) == (4, True)


@given(st.integers(1, 300), st.floats(0, 1), st.integers(2, 50))
def test_the_distributions_match_scipy(trials, share, authors):
    correct = round(trials * share)
    test = significance(correct, trials, authors)
    exact = stats.binomtest(correct, trials, 1 / authors, alternative="greater").pvalue
    assert test.p_value == pytest.approx(exact, rel=1e-6, abs=1e-200)
    assert test.by_chance(np.arange(trials + 1)).sum() == pytest.approx(1)
    assert test.density(np.array([2.5]))[0] == pytest.approx(stats.chi2.pdf(2.5, authors - 1))


@pytest.mark.parametrize("numbers", [(5, 4, 2), (-1, 4, 2), (0, 0, 2), (1, 2, 1)])
def test_impossible_counts_are_refused(numbers):
    with pytest.raises(InputError):
        significance(*numbers)


@pytest.mark.parametrize("method", METHODS)
def test_the_curve_rises_and_ignores_file_order(writers, method):
    known = writers.known(texts=12, words=250 if method == "burrows" else 60)
    result = evaluate(known, method=method, repeats=4)
    table = result.table
    assert len(table) == 10
    assert table.accuracy.iloc[-3:].mean() > table.accuracy.iloc[0] > table.chance.iloc[0]
    assert result.significance.p_value < 0.01
    assert np.trace(result.confusion) == result.significance.correct
    assert result.confusion.sum(axis=None) == result.significance.trials == 18
    backwards = Corpus(known.documents[::-1])
    pd.testing.assert_frame_equal(table, evaluate(backwards, method=method, repeats=4).table)
    assert not table.equals(evaluate(known, method=method, repeats=4, seed=1).table)


@pytest.mark.parametrize("method", METHODS)
def test_naming_the_biggest_author_is_not_significant(writers, method):
    known = Corpus(tuple(Document(str(at), writers.text("One", at, 200), "AB"[at >= 54]) for at in range(60)))
    result = evaluate(known, method=method, repeats=1)
    assert result.significance.chance == 0.9
    assert result.significance.p_value > 0.05
    assert "could well be luck" in result.summary


@pytest.mark.parametrize("method", METHODS)
def test_many_short_messages_can_be_tested(writers, method):
    result = evaluate(writers.known(texts=60, words=10), method=method, repeats=1)
    assert result.significance.trials == 90


def test_numbered_pieces_of_a_work_are_not_tested_against_one_another(writers):
    texts = [
        Document(f"{by}_Book{work}_{piece}.txt", writers.text(by + work, piece, 200), by)
        for by in ("Ash", "Birch")
        for work in "abcdefgh"
        for piece in (1, 2, 3)
    ]
    result = evaluate(Corpus(tuple(texts)), repeats=1)
    assert result.significance.trials == 8
    assert result.significance.p_value > 0.05


def test_a_slow_method_gets_fewer_splits_of_large_texts_and_says_so(writers, monkeypatch):
    monkeypatch.setattr(Default, "curve_budget", 1000)
    known = writers.known(texts=3, words=300)
    assert evaluate(known, repeats=4).table.splits.between(1, 3).all()
    assert set(evaluate(known, method="delta", repeats=4).table.splits) == {4}


@pytest.mark.parametrize("method", METHODS)
def test_near_duplicates_do_not_flatter_a_method(writers, method):
    texts = [
        (f"{at}-{copy}", writers.text("One", at, 300) + f" End {copy}.", "AB"[at % 2])
        for at in range(30)
        for copy in range(3)
    ]
    result = evaluate(Corpus(tuple(Document(*text) for text in texts)), method=method, repeats=5)
    assert result.table.accuracy.mean() < 0.7
    assert result.significance.trials <= 15
    assert result.model.record(250).accuracy < 0.75


@given(st.integers(0, 1000), st.floats(0.01, 0.99))
def test_a_works_chapters_stay_on_one_side(writers, seed, share):
    texts = writers.known(texts=9, words=30)
    known = candidates(
        Corpus(tuple(replace(d, name=f"{d.author}/book{at % 3}/{at}.txt") for at, d in enumerate(texts)))
    )
    shuffled = shuffle(known, np.random.default_rng(seed))
    size, tested = shuffled.split(share)
    trained, held = (
        {known.corpus.documents[at].name.rpartition("/")[0] for at in part}
        for part in (shuffled.order[:size], tested)
    )
    assert not trained & held
    assert len(trained | held) == 9
    assert set(known.labels[shuffled.order[:size]]) == set(known.labels[tested]) == {0, 1, 2}


def test_longer_excerpts_do_better_and_probabilities_hold(writers):
    model = evaluate(writers.known([f"Author {at}" for at in range(12)], texts=4, words=900), repeats=1).model
    lengths, honesty = accuracy_by_length(model), calibration_curve(model)
    assert lengths.words.is_monotonic_increasing
    assert lengths.accuracy.iloc[-1] > lengths.accuracy.iloc[0]
    assert ((lengths.low <= lengths.accuracy) & (lengths.accuracy <= lengths.high)).all()
    assert np.average(abs(honesty.said - honesty.right), weights=honesty.excerpts) < 0.1


def test_bad_input_names_the_cause(writers):
    with pytest.raises(InputError, match="two or more separate works"):
        evaluate(writers.known(texts=1))
    with pytest.raises(InputError, match="split between 0 and 1"):
        evaluate(writers.known(), split=50)


def test_of_very_many_texts_only_an_even_sample_is_ever_tested(writers, monkeypatch):
    monkeypatch.setattr(splits, "_MOST_EVER_TESTED", 12)
    known = candidates(writers.known(texts=10, words=50))
    draws = (shuffle(known, np.random.default_rng(seed)).split(0.1)[1] for seed in range(10))
    tested = np.unique(np.concatenate(list(draws)))
    assert tested.tolist() == sorted(known.order[spaced(30, 12)])


@pytest.mark.parametrize("method", METHODS)
def test_a_split_scores_as_an_attribution_from_its_training_texts_would(writers, method):
    model = evaluate(writers.known(texts=4), method=method, repeats=1).model
    shuffled = shuffle(model.known, np.random.default_rng(0))
    size, tested = shuffled.split(0.3)
    known, questioned = (
        Corpus(tuple(model.known.corpus.documents[at] for at in side))
        for side in (shuffled.order[:size], tested)
    )
    scores = next(model.method.learning(shuffled.order, [(size, tested)]))
    assert scores == pytest.approx(attribute(known, questioned, method=method).scores.to_numpy(), abs=1e-5)
