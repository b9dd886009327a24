"""The table of frequencies, under each setting."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attribution import InputError, frequencies
from attribution.features.frequent import ngrams
from attribution.features.frequent.recasting import in_samples, unpunctuated
from attribution.features.frequent.settings import Features
from attribution.features.tokens import tokens_of
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.delta import CosineDelta
from attribution.reading import Corpus, Document


def corpus(*texts):
    return Corpus(tuple(Document(str(at), text) for at, text in enumerate(texts)))


@pytest.mark.parametrize(
    ("settings", "first"),
    [
        ({}, {"the": 500, "cat": 250, "dog": 250, "a": 0}),
        ({"culling": 1}, {"cat": 250}),
        ({"exclude": ["The"]}, {"cat": 250, "dog": 250, "a": 0}),
        ({"punctuation": True}, {"the": 500, "cat": 250, "dog": 250, ",": 250, "a": 0}),
        ({"ngram": 2}, {"the cat": 250, "cat the": 250, "the dog": 250, "a cat": 0}),
        ({"ngram": 2, "exclude": "dog, a"}, {"the cat": 250, "cat the": 250}),
        ({"unit": "characters", "ngram": 4, "culling": 1}, {"␣cat": 1000 / 15}),
        ({"unit": "characters", "ngram": 4, "culling": 1, "exclude": ["cat"]}, {}),
    ],
)
def test_each_setting(settings, first):
    table = frequencies(corpus("The cat, the dog", "a cat"), **settings).table
    assert table.loc["0"].to_dict() == pytest.approx(first)


@given(
    st.lists(st.lists(st.sampled_from(["a", "ab", "é"]), max_size=6), min_size=1, max_size=4),
    st.integers(1, 3),
)
def test_n_grams_are_those_of_plain_counting_whatever_the_batches(texts, n):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ngrams, "_BATCH", 4)
        for unit, join in (("words", " ".join), ("characters", "".join)):
            table = frequencies(corpus(*map(" ".join, texts)), unit=unit, ngram=n).table
            for words, (_, row) in zip(texts, table.iterrows(), strict=True):
                units = words if unit == "words" else "␣".join(words)
                uses = Counter(join(units[at : at + n]) for at in range(len(units) - n + 1))
                assert (row[row > 0] * len(units) / 1000).to_dict() == pytest.approx(uses)


def test_an_unspaced_script_gets_no_spaces():
    assert list(frequencies(corpus("红楼梦"), unit="characters", ngram=2).table) == ["楼梦", "红楼"]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("I gave her his book and they kept it", "and book gave kept"),
        ("io e lui i nostri libri li diamo a loro", "a diamo e i li libri"),
        ("Ἐγὼ δὲ λέγω ὑμῖν καὶ αὐτοῖς περὶ ἡμῶν", "δὲ καὶ λέγω περὶ"),
    ],
)
def test_pronouns_are_those_of_the_texts_language(text, left):
    assert sorted(frequencies(corpus(text), pronouns=False).table) == left.split()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"culling": 50}, "0.5 for 50%"),
        ({"ngram": 0}, "from 1 to 6"),
        ({"sample": 3}, "from 50"),
        ({"unit": "letters"}, "words, characters"),
        ({"pronouns": False}, "type them"),
    ],
)
def test_bad_settings_are_explained(settings, cause):
    with pytest.raises(InputError, match=cause):
        frequencies(corpus("kissa istuu matolla"), **settings)


def test_samples_have_their_size_and_are_one_work(writers):
    samples = in_samples(corpus(writers.text("A", words=250), "Too short."), 100)
    assert [(text.name, text.work) for text in samples] == [("0 #1", "0"), ("0 #2", "0"), ("1", "1")]
    assert samples.derive(tokens_of).words.tolist() == [100, 100, 2]
    assert "Used whole" in samples.notes[0]


def test_two_editions_are_one_text_without_their_punctuation():
    editions = unpunctuated(corpus("“It's well-made”; so—\n\nwe go so.", "It's well-made. So, we go so!"))
    assert {text.text for text in editions} == {"It's well-made so we go so"}


@pytest.mark.parametrize(
    "settings",
    [{"words": 30, "exclude": ["the"]}, {"ngram": 2, "culling": 0.5}, {"unit": "characters", "ngram": 3}],
)
def test_delta_compares_the_table_of_frequencies(writers, settings):
    known, questioned = writers.known(), corpus(writers.text("Author B", 9) + " of the unheard")
    table = frequencies(known, **settings).table
    row = frequencies(questioned, **settings | {"words": 5000, "culling": 0}).table
    text = ((row.reindex(columns=table.columns, fill_value=0) - table.mean()) / table.std()).to_numpy()[0]
    authors = ((table - table.mean()) / table.std()).to_numpy().reshape(3, 5, -1).mean(axis=1)
    cosines = authors @ text / np.linalg.norm(authors, axis=1) / np.linalg.norm(text)
    method = CosineDelta(known.derive(candidates), False, Features.of(**settings))
    assert method.scores(questioned, [()]).values[0] == pytest.approx(cosines)
