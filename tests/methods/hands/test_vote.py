"""The vote of four feature sets."""

from dataclasses import replace

import numpy as np
import pytest

from attribution.methods.hands import cluster, second_opinion
from attribution.methods.hands.book import UNLABELLED, Constraints
from attribution.methods.hands.feature_sets import feature_sets
from attribution.methods.hands.sections import sections_of
from attribution.methods.hands.vote import _by_anchors, _in_agreement, majority
from attribution.reading import Corpus, Document

HANDS = "ABBABAABAB"


@pytest.fixture(scope="module")
def book(writers):
    return writers.unsigned(HANDS, 1200, "chapter")


def test_the_published_votes_give_ten_winners_and_two_ties():
    rows = ["WLLWLWLWWLWL", "LLLWWLLLWLWL", "WLWLWWLLWLWL", "WLWLWWLLWLWW"]
    winners, _ = majority(np.array([["WL".index(vote) for vote in row] for row in rows]), 2)
    assert "".join("WL="[winner] for winner in winners) == "WL==WWLLWLWL"


@pytest.mark.parametrize(("anchor", "other"), [(1, "B"), (2, "A")])
def test_a_known_chapter_names_the_clusters_of_every_set(book, anchor, other):
    name = HANDS[anchor - 1]
    result = cluster(book, method="vote", anchors={f"chapter{anchor}.txt": name})
    assert result.voters == ("lexical", "punctuation", "bag of words", "syntactic")
    assert set(result.table.loc[anchor - 1, list(result.voters)]) == {name}
    assert "".join(result.table["group"].replace("Hand 1", other)) == HANDS


@pytest.mark.parametrize("flipped", [0, 1])
def test_known_chapters_that_every_set_puts_together_still_name_the_right_clusters(flipped):
    truth = np.repeat([0, 1], 5)
    ballots = [np.r_[slip, truth[1:-1], slip] ^ flipped for slip in (0, 0, 1, 1)]
    known = Constraints(("A", "B"), np.r_[0, [UNLABELLED] * 8, 1])
    kernel = np.where(truth[:, None] == truth, 0.1, -0.1)
    votes = _by_anchors(_in_agreement([*ballots[:3], 1 - ballots[3]], 2), known, kernel, 2)
    assert (votes[:, 1:-1] == truth[1:-1]).all()


def test_three_authors(writers):
    table = cluster(writers.unsigned("ABCCBAABC", 2000), method="vote", authors=3).table
    assert "".join(table["group"].str[-1]) == "123321123"


def test_feature_values():
    text = "The dog ran, and the cat sat; it was late. Mr. Lee said: go."
    sets, notes = feature_sets(Corpus((Document("a", text), Document("b", "It was not the end."))))
    assert sets["lexical"].values.loc["a"].tolist() == pytest.approx([7, 3, 13 / 14])
    assert sets["punctuation"].values.loc["a"].tolist() == [0.5, 0.5, 0.5]
    assert sets["lexical"].scaled.std(axis=0) == pytest.approx(1)
    assert list(sets["bag of words"].values)[:2] == ["“.” per 1,000", "“the” per 1,000"]
    assert np.linalg.norm(sets["bag of words"].scaled, axis=1) == pytest.approx(1)
    assert sets["syntactic"].values.loc["b", "Determiners (DT)"] == pytest.approx(1 / 6)
    assert notes == ()


def test_sets_abstain_and_say_why(book):
    swap = str.maketrans("aeiot", "eioak", ",;")
    result = cluster(Corpus(tuple(replace(d, text=d.text.translate(swap)) for d in book)), method="vote")
    assert result.voters == ("lexical", "bag of words")
    assert "only English" in result.notes[0]
    assert "punctuation set abstains" in result.notes[1]


def test_distinctive_sections_break_a_tie(book):
    labels = np.array([UNLABELLED, UNLABELLED, *("AB".index(hand) for hand in HANDS[2:])])
    sections = sections_of(book, tuple(labels), 2)
    assert [sections.favourite(at, np.arange(2)) for at in (0, 1)] == [0, 1]


def test_the_vote_beside_a_grouping_takes_its_names(book):
    grouping = cluster(book, anchors={"chapter2.txt": "Author B"})
    assert second_opinion(book, grouping).table["group"].equals(grouping.table["group"])
