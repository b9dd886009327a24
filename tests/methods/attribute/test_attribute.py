import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from attribution import InputError, attribute, explain, rolling
from attribution.examples import presidents
from attribution.methods.attribute.detail import details
from attribution.methods.scorers.default import samples
from attribution.methods.scorers.registry import METHODS
from attribution.reading import Corpus, Document
from attribution.report.attribute import readable, report
from attribution.report.html import render

AUTHORS = ["Author A", "Author B", "Author C"]
every_method = pytest.mark.parametrize("method", METHODS)


def one(text, name="letter.txt"):
    return Corpus((Document(name, text),))


@pytest.fixture(scope="module")
def known(writers):
    return writers.known(texts=6)


@pytest.fixture(scope="module")
def example():
    texts = presidents()
    return attribute(texts.known, texts.questioned)


@every_method
def test_each_method_finds_the_authors(writers, known, method):
    table = attribute(known, writers.unsigned(AUTHORS), method=method).table
    assert table.author.tolist() == AUTHORS
    assert table.probability.between(0.7, 0.999).all()


def test_real_texts_someone_elses_and_a_splice(example):
    assert example.table.author[:3].tolist() == ["Jefferson", "Madison", "Monroe"]
    assert example.table.author[3:].isna().all()
    assert "more than one hand" in example.table.verdict[4]


@every_method
@pytest.mark.parametrize("seed", range(3))
def test_file_order_and_names_change_nothing(writers, method, seed):
    random = np.random.default_rng(seed)
    known = Corpus(tuple(writers.known(texts=4, words=1700)) + tuple(writers.known(["Author D"], 3, 300)))
    questioned = writers.unsigned([*AUTHORS, "Someone else"], words=250)
    new = dict(
        zip([*AUTHORS, "Author D"], random.permutation(["作者", "1", "Zed", "<b>"]).tolist(), strict=True)
    )
    shuffled = [known.documents[at] for at in random.permutation(len(known))]
    renamed = Corpus(
        tuple(replace(d, name=f"{at}.txt", author=new[d.author]) for at, d in enumerate(shuffled))
    )
    before, after = (attribute(texts, questioned, method=method).table for texts in (known, renamed))
    for column in ("closest", "author", "runner_up"):
        before[column] = before[column].map(new).astype("str")
    pd.testing.assert_frame_equal(before, after, check_exact=True)


@every_method
def test_other_questioned_texts_change_nothing(writers, known, method):
    texts = [
        *writers.unsigned(["Author A", "Someone else"], words=150),
        *writers.unsigned(["Author B"], words=4000, stem="long"),
        replace(known.documents[0], name="copy.txt", author=None),
    ]
    together = attribute(Corpus(known.documents), Corpus(tuple(texts)), method=method).table
    alone = [attribute(Corpus(known.documents), Corpus((text,)), method=method).table for text in texts]
    pd.testing.assert_frame_equal(together, pd.concat(alone, ignore_index=True), check_exact=True)


def test_other_peoples_texts_are_not_named(writers, known):
    table = attribute(known, writers.unsigned([f"Other {at}" for at in range(20)])).table
    assert table.author.notna().sum() <= 1
    assert table.outsider.median() > 0.5
    assert (table.verdict == "none of these").any()
    assert table.closest.notna().all()


def test_the_chances_add_up_to_one_with_someone_else(example):
    assert example.chances.columns[-1] == "someone else"
    assert example.chances.sum(axis=1).tolist() == pytest.approx([1] * 5)
    table = example.table
    assert table.chance.tolist() == pytest.approx(
        (table.probability * (1 - table.outsider)).tolist(), abs=2e-3
    )
    (bars,) = report(example, details(example, ("Text D",))).sections[2].figure.data
    assert sum(bars.x) == pytest.approx(1)
    assert bars.x[-1] == pytest.approx(table.outsider[3], abs=1e-3) and bars.x[-1] > 0.5


def test_the_user_can_say_that_it_must_be_a_candidate(example):
    closed = attribute(example.known, example.checked.questioned, closed=True)
    assert closed.table.outsider.tolist() == [0] * 5
    assert closed.table.chance.tolist() == example.table.probability.tolist()
    assert "if it must be one of the candidates" in closed.sentence("Text A")


@pytest.mark.parametrize("method", ["bigram", "delta", "burrows"])
@pytest.mark.parametrize("authors", [AUTHORS, AUTHORS[:1] * 2, AUTHORS[:1]])
def test_a_published_method_only_says_who_is_closest(writers, known, method, authors):
    result = attribute(known, writers.unsigned(authors), method=method)
    assert "closest to Author A" in result.summary
    assert "evidence gives" not in result.summary
    assert readable(result).Result[0] == "closest to Author A"
    assert set(result.table.verdict) == {"closest only"}


def test_the_only_candidate_of_a_texts_kind_does_not_get_it_for_that(writers):
    texts = presidents()
    jefferson = [document for document in texts.known if document.author == "Jefferson"]
    result = attribute(
        Corpus((*jefferson, *writers.known(AUTHORS[:2]))), one(texts.questioned.documents[3].text)
    )
    assert result.table.closest[0] == "Jefferson"
    assert result.table.chance[0] < 0.5
    assert "Collect texts of that kind by the other candidates" in result.summary


def test_another_kind_of_text_is_no_evidence_of_another_person(writers, example):
    result = attribute(example.known, writers.unsigned(["Anyone", "Anyone else"]))
    assert set(result.table.verdict) == {"can't tell: another kind of text"}
    assert result.table.outsider.between(0.3, 0.7).all()
    assert "collect known texts of that kind" in result.summary


def test_a_prolific_author_does_not_win_by_bulk(writers):
    known = Corpus(tuple(writers.known(["Author A"], 40)) + tuple(writers.known(["Author B"], 2)))
    assert set(attribute(known, writers.unsigned(["Author B"] * 8, words=200)).table.closest) == {"Author B"}


def test_character_names_do_not_pass_for_style(writers):
    def starring(text, names):
        cast = iter(names * 1000)
        return re.sub(r"(?<=[a-z,] )(\w+ \w+ \w+ \w+ )", lambda found: f"{found[1]}{next(cast)} ", text)

    casts = dict(zip(AUTHORS, (["Quill", "Such"], ["Yewdale", "Fitch"], ["Hawthe", "Juxon"]), strict=True))
    known = Corpus(tuple(replace(d, text=starring(d.text, casts[d.author])) for d in writers.known()))
    text = writers.text("Author A", "pastiche")
    own, borrowed = (attribute(known, one(starring(text, casts[author]))) for author in AUTHORS[:2])
    assert borrowed.table.closest[0] == "Author A"
    # The background takes “Such” for the common word, which it is to people in general.
    assert borrowed.scores.to_numpy() == pytest.approx(own.scores.to_numpy(), abs=0.02)


def test_typography_counts_only_when_the_user_says_so(writers):
    def retyped(text, author):
        return text.replace(",", " ,").replace(". ", ".  ") if author == "Author B" else text

    texts = [("Author A", at) for at in range(5)] + [("Author B", at) for at in range(5, 10)]
    known = Corpus(tuple(Document(str(at), retyped(writers.text("One", at), by), by) for by, at in texts))
    plain = writers.text("One", "letter")
    spaced = one(retyped(plain, "Author B"))
    pd.testing.assert_frame_equal(attribute(known, spaced).scores, attribute(known, one(plain)).scores)
    assert attribute(known, spaced, as_typed=True).table.author[0] == "Author B"


def test_unspaced_scripts(writers):
    def ideographs(corpus):
        def convert(text):
            return re.sub(r"\w+\s*", lambda w: chr(0x4E00 + int(w[0].strip(), 36) % 5003), text).replace(
                " ", ""
            )

        return Corpus(tuple(replace(document, text=convert(document.text)) for document in corpus))

    assert (
        attribute(ideographs(writers.known()), ideographs(writers.unsigned(AUTHORS))).table.author.tolist()
        == AUTHORS
    )


@every_method
def test_one_known_text_each_gives_the_closest_and_no_probability(writers, method):
    result = attribute(writers.known(AUTHORS[:2], texts=1), writers.unsigned(["Author B"]), method=method)
    assert result.table.closest[0] == "Author B"
    assert result.table.probability.isna().all()
    assert result.table.author.isna().all() == ("too few known works" in result.summary) == (method == "auto")
    assert "no probability can be given" in render(report(result, details(result, ("text1.txt",))))


def test_labels_that_mean_nothing_give_no_verdict(writers):
    known = Corpus(tuple(Document(str(at), writers.text("One", at), AUTHORS[at % 3]) for at in range(60)))
    table = attribute(known, writers.unsigned(["One"] * 10)).table
    assert set(table.verdict) == {"can't tell: the method fails on the known texts"}
    assert (table.probability < 0.5).all()


@every_method
@pytest.mark.parametrize("text", ["", " \n", "Only four words here.", "?!… — ..." * 30])
def test_no_verdict_on_an_empty_text(known, method, text):
    result = attribute(known, one(text), method=method)
    assert result.table[["closest", "author", "probability"]].isna().all(axis=None)
    assert "letter.txt: it has almost no text" in result.summary
    assert result.summary.replace("'", "&#39;") in render(report(result, details(result, ("letter.txt",))))


def test_short_messages_say_more_when_pooled(writers, known):
    messages = writers.unsigned(["Author A"] * 40, words=15)
    assert attribute(known, messages).table.author.isna().all()
    pooled = attribute(known, messages, pool=True).table
    assert (pooled.author.tolist(), pooled.words[0]) == (["Author A"], 600)
    pd.testing.assert_frame_equal(pooled, attribute(known, Corpus(messages.documents[::-1]), pool=True).table)


def test_a_short_text_is_named_only_as_far_as_the_method_works_at_its_length(writers, known, example):
    assert attribute(known, writers.unsigned(["Author A"] * 10, words=90)).table.author.notna().any()
    opening = " ".join(example.checked.questioned.documents[1].text.split()[200:230])
    assert attribute(example.known, one(opening)).table.verdict[0] == "can't tell: too little text"


def test_very_many_tiny_known_texts_still_show_their_author(writers):
    result = attribute(
        writers.known(AUTHORS[:2], texts=400, words=5), writers.unsigned(["Author B"], words=400)
    )
    assert result.table.closest[0] == "Author B"
    assert result.table.verdict[0] != "none of these"


def test_another_language_is_not_named(known):
    row = attribute(known, one("Вчера мы долго гуляли по городу, а потом пошли домой. " * 30)).table.iloc[0]
    assert row.verdict == "can't tell: another language"
    assert pd.isna(row.probability)


@every_method
def test_a_text_cannot_vouch_for_itself(writers, known, method):
    misfiled = Document("Author C/misfiled.txt", writers.text("Author A", "misfiled"), "Author C")
    result = attribute(Corpus((*known, misfiled)), one(misfiled.text), method=method)
    assert result.table.closest[0] == "Author A"
    assert any("also among the known" in note for note in result.notes)


@every_method
def test_a_copy_of_an_authors_only_work_gets_no_verdict(writers, method):
    known = writers.known(texts=1)
    table = attribute(known, one(known.documents[0].text), method=method).table
    assert table.verdict[0] == "can't tell: it is a candidate's only known work"


def test_bad_input_names_the_cause(writers, known):
    questioned = writers.unsigned(["Author A"])
    with pytest.raises(InputError, match=r"All the known texts are by Author A\. Add a folder"):
        attribute(writers.known(["Author A"]), questioned)
    with pytest.raises(InputError, match=r"Author D \(in tiny\.txt\)"):
        attribute(Corpus((*known, Document("tiny.txt", "Hello there.", "Author D"))), questioned)
    with pytest.raises(InputError, match="auto, bigram, delta, burrows"):
        attribute(known, questioned, method="magic")
    with pytest.raises(InputError, match=r"Choose from text1\.txt"):
        explain(attribute(known, questioned), "other.txt")


def test_many_short_texts_are_joined_rather_than_dropped(writers):
    known = attribute(writers.known(texts=60, words=50), writers.unsigned(AUTHORS)).model.known
    pieces = samples.sample(known, 15)
    assert len(pieces.pieces) <= 15
    assert pieces.lengths.sum() == known.lengths.sum()


@every_method
def test_the_evidence_shows_a_planted_habit(writers, method):
    def text(author, number):
        plain = writers.text("One", f"{author} {number}", 900)
        return re.sub(r" (the|of) ", r" whilst \1 ", plain) if author == "Author B" else plain

    known = Corpus(tuple(Document(f"{by}/{at}", text(by, at), by) for by in AUTHORS[:2] for at in range(6)))
    evidence = explain(attribute(known, one(text("Author B", "letter")), method=method), "letter.txt")
    habit = evidence.table.set_index("habit").loc["whilst"]
    rates = {evidence.first: habit["first"], evidence.second: habit.second}
    assert rates == {"Author A": 0, "Author B": pytest.approx(habit.text, rel=0.4)}
    assert habit.favours == "Author B"
    assert "whilst" in habit.example
    assert "".join(evidence.passages.text).split() == text("Author B", "letter").split()


@pytest.mark.parametrize("stop", ".。।۔።")
def test_highlights_end_where_sentences_do_in_any_script(writers, known, stop):
    text = re.sub(r"[.!?]", stop, writers.text("Author B", "letter", 600))
    passages = explain(attribute(known, one(text)), "letter.txt").passages.text[:-1]
    assert len(passages) > 5
    assert passages.str.rstrip().str.endswith(stop).all()


def test_the_highlights_add_up_to_the_verdicts_margin(writers, known):
    questioned = writers.unsigned(["Author C"])
    result = attribute(known, questioned)
    ((_, pushes),) = result.model.method.leanings([questioned.documents[0].text], 2, 0, ())
    assert pushes.sum() == pytest.approx(result.scores.iloc[0, 2] - result.scores.iloc[0, 0], abs=1e-3)


def test_the_closest_can_be_set_against_any_other(example):
    assert explain(example, "Text A", against="Monroe").second == "Monroe"
    with pytest.raises(InputError, match="other than the closest"):
        explain(example, "Text A", against="Jefferson")


def test_rolling_finds_the_change_of_hand(example):
    stretches = rolling(example, "Text E").table
    assert stretches.closest.tolist() == ["Jefferson", "Monroe"]
    assert stretches.from_word[1] == pytest.approx(0.4 * example.table.words[4], abs=500)
    assert rolling(example, "Text A").table.closest.tolist() == ["Jefferson"]


def test_the_report_holds_the_case_and_no_certainty(example):
    made = report(example, details(example, ("Text A",)))
    titles = [section.title for section in made.sections]
    assert {"How sure is that?", "Why?", "One hand throughout?", "Do the methods agree?"} <= set(titles)
    assert not any("100%" in section.text.replace("add up to 100%", "") for section in made.sections)
    assert example.known.documents[0].sha256 in render(made)


def test_a_text_that_ends_in_another_hand_is_given_to_no_one(writers):
    text = f"{writers.text('Author A', 9, 5000)} {writers.text('Author B', 9, 1000)}"
    result = attribute(writers.known(), Corpus((Document("mixed", text),)))
    assert result.table.verdict[0] == "can't tell: more than one hand"
    assert list(rolling(result, "mixed").table.closest) == ["Author A", "Author B"]
