"""Charts and sentences say what the numbers do."""

from dataclasses import replace

import pytest

from attribution import attribute, evaluate, explain, sweep
from attribution.charts.verdicts import scale_chart
from attribution.methods.attribute.detail import bigrams, details
from attribution.reading import Corpus, Document
from attribution.report import reliability
from attribution.report.attribute import findings, habits, report
from attribution.report.html import render
from attribution.report.sweep import sections as grid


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


def test_a_habit_is_named_with_the_way_in_which_the_text_uses_it(texts):
    result = attribute(*texts)
    evidence = explain(result, "text1.txt")
    rates = {"first": [4, 4, 1, 1], "second": [1, 1, 4, 4], "weight": [2, -1, 1, -2], "habit": list("abcd")}
    chart = habits(result, replace(evidence, table=evidence.table.head(4).assign(**rates))).figure
    assert chart.layout.yaxis.ticktext[:4] == ("“a”: high", "“c”: low", "“b”: low", "“d”: high")


def test_the_chart_and_the_sentence_round_a_chance_alike(texts):
    result = attribute(*texts)
    chances = result.chances.copy()
    chances.iloc[0] = [0.03, 0.7146, 0.01, 0.2454]
    result = replace(result, chances=chances, table=result.table.assign(chance=0.715, outsider=0.245))
    best, *_, others = findings(result, explain(result, "text1.txt"), None)[0].figure.data[0].text
    assert f"{best}, against {others} for someone else" in result.sentence("text1.txt")


def test_the_grid_names_the_texts_that_have_no_verdict(writers):
    sides = writers.known(words=1500), writers.unsigned(["Author B", "Author Z"], 1500)
    assert "No author is named for text2.txt, and" in grid(sweep(*sides), attribute(*sides))[0].text


def test_every_band_of_the_gauge_has_its_name():
    names = {note.x: note.text for note in scale_chart(100, 1).layout.annotations if note.y < 0}
    assert [names[x] for x in sorted(names)] == ["moderate", "weak", "no<br>support", "weak", "moderate"]


def test_a_report_on_several_texts_keeps_their_passages_off_paper(writers):
    result = attribute(writers.known(), writers.unsigned(["Author B", "Author C"]), method="delta")
    one, both = (render(report(result, details(result, tuple(result.table.file[:n])))) for n in (1, 2))
    assert [page.count("<summary>The marked text") for page in (one, both)] == [0, 2]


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
    assert section.figure.layout.yaxis.ticktext == ("Cosine Delta", "Bigram scoring", "Guessing")
    assert section.figure.data[0].x == pytest.approx(
        (result.table.accuracy[0], other.table.accuracy[0], 1 / 3), abs=1e-3
    )
    low, high = reliability.luck(result).figure.layout.xaxis.range
    assert -1 < low < 0 < 3 < high < 4


def test_only_the_chosen_method_has_a_band(writers):
    result, other = (evaluate(writers.known(), method=name, repeats=2) for name in ("delta", "bigram"))
    chart = reliability.learning(result, [other])[0].figure
    assert [trace.legendgroup for trace in chart.data if trace.fill == "toself"] == ["Cosine Delta"]


def test_the_misjudged_and_the_untested_are_named(writers):
    known = writers.known(texts=6)
    wrong = [replace(known.documents[at], text=writers.text("Author C", 90 + at)) for at in (0, 1)]
    known = Corpus((*wrong, *known.documents[2:], Document("Author B/note.txt", "So it is.", "Author B")))
    texts = [reliability.mistakes(evaluate(known, method="delta", seed=seed))[0].text for seed in range(6)]
    assert any("Author A/1.txt (given to Author C)" in text for text in texts)
    assert any("Neither learned from nor tested: Author B/note.txt" in text for text in texts)
    result = attribute(known, writers.unsigned(["Author B"]), method="delta")
    assert "sample: Author B/note.txt." in findings(result, explain(result, "text1.txt"), None)[0].text
