"""The sweep over settings, and its grid."""

from dataclasses import replace

import pytest

from attribution import InputError, attribute, sweep
from attribution.reading import Corpus, Document
from attribution.report.sweep import sections


@pytest.fixture(scope="module")
def texts(writers):
    return writers.known(words=1000), writers.unsigned(["Author B", "Author C", "Someone else"], 2000)


@pytest.fixture(scope="module")
def result(texts):
    return sweep(texts[0], Corpus((*texts[1], Document("empty.txt", ""))))


def test_each_text_has_a_row_for_each_setting(result):
    assert result.table.groupby("file").size().tolist() == [result.settings] * 3
    assert set(result.table.method) == {"auto", "bigram", "delta", "burrows"}
    assert set(result.table.ngram.dropna()) == {1, 2, 3, 4}
    assert "empty.txt" in result.notes[-1]


@pytest.mark.parametrize("method", ["auto", "bigram", "delta", "burrows"])
def test_it_agrees_with_each_method_alone(texts, result, method):
    rows = result.table[(result.table.method == method) & (result.table.ngram.fillna(1) == 1)]
    rows = rows[rows.culling.fillna(0) == 0].groupby("file").tail(1)
    assert rows.closest.tolist() == attribute(*texts, method=method).table.closest.tolist()


def test_the_sentence_and_the_grid_say_what_the_table_does(result):
    table = result.table.assign(closest="Author A")
    assert "same closest candidate under all" in replace(result, table=table).summary
    table.loc[:9, "closest"] = "Author C"
    split = replace(result, table=table)
    assert split.summary.startswith("For 2 of the 3 texts")
    assert split.summary.endswith("It depends on the settings for text1.txt.")
    assert split.sentence("text1.txt").endswith(f"A under {split.settings - 10} and to Author C under 10.")
    marks = sections(split)[0].figure.data[-1]
    assert (marks.name, list(marks.x), list(marks.y)) == ("Author C", [0] * 10, list(range(10)))


def test_what_it_varies_cannot_be_given(texts):
    with pytest.raises(InputError, match="varies words by itself"):
        sweep(*texts, words=100)
