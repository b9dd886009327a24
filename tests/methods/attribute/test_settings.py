"""The workbench's settings in verdicts and in the experiment."""

from dataclasses import replace

import pytest

from attribution import InputError, attribute, evaluate, explain
from attribution.reading import Corpus
from attribution.report.attribute import methods


@pytest.fixture(scope="module")
def texts(writers):
    return writers.known(), writers.unsigned(["Author B"])


def edited(corpus, old, new):
    return Corpus(tuple(replace(text, text=text.text.replace(old, new)) for text in corpus))


@pytest.mark.parametrize("method", ["auto", "bigram"])
def test_without_punctuation_an_editor_changes_nothing(texts, method):
    known, questioned = texts
    other = edited(edited(questioned, ",", ";"), "\n\n", " ")
    plain, bare = ({"method": method, "punctuation": counts} for counts in (None, False))
    assert not attribute(known, other, **plain).scores.equals(attribute(*texts, **plain).scores)
    result = attribute(*texts, **bare)
    assert attribute(known, other, **bare).scores.equals(result.scores)
    assert result.table.closest[0] == "Author B"
    assert "had been removed" in methods(result)


@pytest.mark.parametrize(
    ("settings", "stated"),
    [
        ({"words": 50}, "the 50 commonest words"),
        ({"culling": 0.8}, "under 80% of the texts were culled"),
        ({"exclude": ["the", "of"]}, "“of” and “the” were left out"),
        ({"pronouns": False}, "pronouns were left out"),
        ({"punctuation": True}, "punctuation was counted"),
        ({"unit": "characters", "ngram": 3}, "commonest character 3-grams"),
        ({"sample": 200}, "samples of 200 words"),
    ],
)
def test_each_setting_changes_the_deltas_and_is_stated(texts, settings, stated):
    result = attribute(*texts, method="delta", **settings)
    assert not result.scores.equals(attribute(*texts, method="delta").scores)
    assert (result.table.closest[0], stated in methods(result)) == ("Author B", True)
    assert explain(result, "text1.txt").passages.leaning.mean() > 0
    tested = evaluate(texts[0], method="burrows", repeats=1, **settings)
    assert (tested.significance.trials, tested.trained) == (6, 9)  # Samples of a work count as one.
    assert stated in tested.model.description


def test_a_setting_that_a_method_would_ignore_is_refused(texts):
    with pytest.raises(InputError, match="Only the Deltas take words"):
        attribute(*texts, words=100)
