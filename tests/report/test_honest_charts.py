"""Charts and sentences say what the numbers do."""

from dataclasses import replace

import pytest

from attribution import attribute, evaluate, explain
from attribution.methods.attribute.detail import bigrams
from attribution.reading import Corpus, Document
from attribution.report import reliability
from attribution.report.attribute import findings, habits


@pytest.fixture(scope="module")
def texts(writers):
    return writers.known(words=1500), writers.unsigned(["Author B"], 1500)


@pytest.mark.parametrize("method", ["auto", "bigram", "burrows"])
def test_the_weights_add_up_to_the_lead_and_each_quote_has_its_source(texts, method):
    result = attribute(*texts, method=method)
    evidence = explain(result, "text1.txt")
    section, scores = habits(result, evidence), result.scores.iloc[0]
    bars = sorted((y, x) for trace in section.figure.data for x, y in zip(trace.x, trace.y, strict=True))
    *weights, together = (x for _, x in bars)
    assert sum(weights) == pytest.approx(together)
    assert together == pytest.approx(scores[evidence.first] - scores[evidence.second])
    sided = evidence.table[evidence.table.favours != "neither"]
    assert (sided.weight > 0).tolist() == (sided.favours == evidence.first).tolist()
    sources = {text.name: " ".join(text.text.split()) for corpus in texts for text in corpus}
    quotes = list(zip(section.table["Example"], section.table["Quoted from"], strict=True))
    assert quotes
    assert all(quote.strip("…") in sources[name] for quote, name in quotes)


def test_the_shared_bigrams_are_whole_and_add_up_to_the_scores(texts):
    result = attribute(*texts, method="bigram")
    table = findings(result, explain(result, "text1.txt"), bigrams(result, "text1.txt"))[2].table
    assert len(table) > 500
    assert {name: table[f"Points for {name}"].sum() for name in result.scores} == result.scores.iloc[
        0
    ].to_dict()


def test_burrowss_winner_is_furthest_right_and_has_no_bar(texts):
    result = attribute(*texts, method="burrows")
    (dots,) = findings(result, explain(result, "text1.txt"), None)[0].figure.data
    assert (dots.type, dots.x[0]) == ("scatter", result.scores.loc["text1.txt", "Author B"])
    assert dots.x[0] == max(dots.x)


@pytest.mark.parametrize("split", [0.05, 0.95])
def test_with_two_works_each_the_counts_are_true_and_there_is_no_curve(writers, split):
    known = writers.known(texts=2)
    result, other = (evaluate(known, method=name, split=split, repeats=2) for name in ("delta", "bigram"))
    assert "learned from 3 of the 6 known works, and was tested on 3" in reliability.luck(result).text
    section = reliability.learning(result, [other])[0]
    assert "no curve" in section.text
    assert {x for trace in section.figure.data for x in trace.x} == {3}
    assert sum(trace.fill == "toself" for trace in section.figure.data) == 1


def test_the_misjudged_and_the_untested_are_named(writers):
    known = writers.known(texts=6)
    wrong = [replace(known.documents[at], text=writers.text("Author C", 90 + at)) for at in (0, 1)]
    known = Corpus((*wrong, *known.documents[2:], Document("Author B/note.txt", "So it is.", "Author B")))
    texts = [reliability.mistakes(evaluate(known, method="delta", seed=seed))[0].text for seed in range(6)]
    assert any("Author A/1.txt (given to Author C)" in text for text in texts)
    assert any("Neither learned from nor tested: Author B/note.txt" in text for text in texts)
    result = attribute(known, writers.unsigned(["Author B"]), method="delta")
    assert "sample: Author B/note.txt." in findings(result, explain(result, "text1.txt"), None)[0].text
