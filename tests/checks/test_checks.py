"""Checks before a verdict."""

import random
import textwrap
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from attribution.checks import check, clean, is_english, works
from attribution.checks.links import linked
from attribution.checks.overlaps import fingerprints
from attribution.errors import InputError
from attribution.reading import Corpus, Document

ENGLISH = "It was the end of the day, and you could not have told that this was to be the last of them. "
SPANISH = "Era el final de la tarde, y nadie en la casa sabía que con ella se iba lo mejor del año. "
CHINESE = "早上我们走到河边，可是水还太冷，没有人愿意下去游泳。"


def plus(corpus, *added):
    """The corpus with further texts, each an author and a text."""
    more = (Document(f"added{number}", text, author) for number, (author, text) in enumerate(added))
    return Corpus((*corpus, *more))


def asked(*texts):
    return Corpus(tuple(Document(f"q{number}", text) for number, text in enumerate(texts)))


def edited(text):
    return " ".join("changed" if at % 25 == 0 else word for at, word in enumerate(text.split()))


def said(notes, words):
    (note,) = (note for note in notes if words in note)
    return note


@pytest.fixture
def known(writers):
    return writers.known()


def test_sound_texts_pass_unchanged_and_without_a_word(known, writers):
    questioned = writers.unsigned(["Author A", "Author Z"])
    checked = check(known, questioned)
    assert (checked.known.documents, checked.questioned) == (known.documents, questioned)
    assert (checked.copies, checked.foreign, checked.notes) == (((), ()), (False, False), ())
    assert check(known, questioned).known is checked.known


@pytest.mark.parametrize("resave", [str, str.upper, lambda text: textwrap.fill(text, 50)])
def test_a_copy_among_the_known_is_dropped(known, resave):
    cleaned = clean(plus(known, ("Author A", resave(known.documents[0].text))))
    assert len(cleaned) == len(known)
    assert said(cleaned.notes, "exact copies")


def test_a_text_under_two_authors_counts_for_neither(known):
    text = known.documents[0].text
    cleaned = clean(plus(known, ("Author D", text)))
    assert text not in [document.text for document in cleaned]
    assert "Author A/1.txt" in said(cleaned.notes, "more than one author")
    assert "Author D" in said(cleaned.notes, "leaves no text")
    with pytest.raises(InputError, match="same texts"):
        clean(plus(Corpus(()), ("Author A", text), ("Author B", text)))


def test_texts_of_the_same_words_in_another_order_are_not_copies():
    assert len(clean(plus(Corpus(()), ("A", "yes no no yes"), ("B", "no yes yes no")))) == 2


def test_revisions_and_excerpts_are_one_work(known):
    first, other = known.documents[0].text, known.documents[5].text
    corpus = plus(
        known, ("Author A", edited(first)), ("Author A", first[500:1200]), ("Author C", edited(other))
    )
    groups = works(corpus).tolist()
    assert groups[-3:] == [groups[0], groups[0], groups[5]]
    assert sorted(set(groups)) == list(range(len(known)))
    assert "added1" in said(clean(corpus).notes, "one work")
    assert "added2" in said(clean(corpus).notes, "different authors")


def test_hundreds_of_revisions_are_one_work_but_a_shared_footer_is_not(writers):
    text, footer = writers.text("Author A"), writers.text("Author B", words=30)
    assert set(works(asked(*(f"{text} Draft {number}." for number in range(300))))) == {0}
    assert len(set(works(asked(*(f"{writers.text('Author A', n)} {footer}" for n in range(40)))))) == 40


def test_a_questioned_text_among_the_known_is_marked_for_that_text_alone(known, writers):
    texts = [document.text for document in known]
    questioned = [
        texts[2],
        edited(texts[3]),
        texts[4][300:900],
        f"{texts[5]} {texts[6]}",
        writers.text("Author A", 99),
    ]
    checked = check(known, asked(*questioned))
    assert checked.copies == ((2,), (3,), (4,), (5, 6), ())
    assert len(checked.known) == len(known)
    assert [check(known, asked(text)).copies[0] for text in questioned] == list(checked.copies)
    assert "q0" in said(checked.notes, "also among the known")


def test_a_copy_too_short_for_fingerprints_is_still_found(known):
    assert check(plus(known, ("Author A", "See you soon.")), asked("See you  soon.")).copies == (
        (len(known),),
    )


@pytest.mark.parametrize("seed", range(3))
def test_order_and_names_never_count(known, seed):
    texts = [document.text for document in known]
    corpus = plus(
        known, ("Author A", texts[0].upper()), ("Author A", edited(texts[1])), ("Author B", texts[12])
    )
    shuffled = random.Random(seed).sample(corpus.documents, len(corpus))

    def outcome(documents):
        checked = check(Corpus(tuple(documents)), asked(texts[1]))
        groups = dict(zip((d.text for d in checked.known), works(checked.known).tolist(), strict=True))
        return groups, {checked.known.documents[at].text for at in checked.copies[0]}

    assert outcome(replace(d, name=f"{at}.txt") for at, d in enumerate(shuffled)) == outcome(corpus)


@pytest.mark.parametrize(
    ("author", "signed"),
    [
        ("Ann Writer", "By Ann Writer\n\n{}"),
        ("AnnWriter", "Ann Writer\n{}"),
        ("Writer, Ann", "{}\n\n— A. Writer"),
        ("Writer", "{}\n\nANN WRITER"),
        ("ann_writer", "{}\nAnn"),
        ("author01", "Author: Ann Writer\n\n{}"),
        ("某作家", "{}\n\n某作家"),
    ],
)
def test_a_byline_or_signature_is_removed(known, writers, author, signed):
    first, second = writers.text(author, 1), writers.text(author, 2)
    checked = check(plus(known, (author, signed.format(first))), asked(signed.format(second)))
    assert (checked.known.documents[-1].text, checked.questioned.documents[0].text) == (first, second)
    assert sum("was removed" in note for note in checked.notes) == 2


@pytest.mark.parametrize(
    "text",
    [
        "By Monday\n\n{}",
        "{}\n\nWriter laughed.",
        "Dear Writer,\n\n{}",
        "{}\nAnd that is all that there is to be said of our old friend\nWriter.",
    ],
)
def test_prose_is_not_a_byline(known, writers, text):
    text = text.format(writers.text("Writer"))
    assert clean(plus(known, ("Writer", text))).documents[-1].text == text


def test_a_name_in_the_body_is_noted_and_left(known, writers):
    named, unnamed = (
        f"{writers.text('Young', words)} {words} {ENGLISH}" for words in ("Young said so.", "A young man.")
    )
    checked = check(plus(known, ("Young", named), ("Young", unnamed)), asked(unnamed, named))
    assert "in “added0”." in said(checked.notes, "own name")
    assert "in “q1”." in said(checked.notes, "candidate is named")


def test_another_language_or_script(known, writers):
    questioned = asked(SPANISH * 10, CHINESE, writers.text("Author Z"), "Yes.", "12 13 14 " * 50)
    assert check(known, questioned).foreign == (True, True, False, False, False)
    mixed = check(plus(known, ("Author A", SPANISH * 20)), questioned)
    assert "added0" in said(mixed.notes, "more than one language")
    assert mixed.foreign[:3] == (False, True, False)


def test_english_is_told_from_other_languages():
    assert [is_english(asked(text * 5)) for text in (ENGLISH, SPANISH, CHINESE, "")] == [
        True,
        False,
        False,
        False,
    ]


def test_short_messages_are_english_too():
    messages = ["What time u coming back?", "Ok lor, we go eat later can", "Wann kommst du denn zurück?"]
    assert [is_english(asked(message)) for message in messages] == [True, True, False]


def test_mail_with_its_headers_is_in_the_language_of_prose():
    header = "Message ID Date From To Subject Mime Version Content Type Charset Encoding Folder Origin. " * 2
    mails = plus(Corpus(()), *(("Author A", f"{header}{ENGLISH} {number}") for number in range(40)))
    prose = "She was not at home, and he had to wait in the rain by her door until it grew dark. " * 30
    assert check(mails, asked(prose, SPANISH * 10)).foreign == (False, True)


def test_one_tiny_file_among_hundreds_is_named_and_harms_nothing(writers):
    known = plus(writers.known(texts=70, words=100), ("Author A", "Hi"))
    checked = check(known, writers.unsigned(["Author A"]))
    assert len(checked.known) == 211
    assert checked.notes == (said(checked.notes, "only a few words in “added0”"),)


def test_too_little_text_gives_one_note_for_any_number_of_files(writers):
    checked = check(writers.known(texts=1, words=300), writers.unsigned(["Author A"] * 50, words=40))
    assert len(checked.notes) == 2
    assert "47 more" in said(checked.notes, "very little")
    assert "Author B" in said(checked.notes, "known words")


def test_texts_without_words_or_authors_do_not_break_the_checks(known):
    assert check(known, asked("", "…")).copies == ((), ())
    assert len(check(asked("One text.", "Another."), known).known) == 2


def test_another_genre_is_not_another_language(writers):
    story = (
        writers.text("Author A").replace(" the ", " she ").replace(" of ", " her ").replace(" and ", " I ")
    )
    known = plus(Corpus(()), *(("Author A", f"{'she said I told her ' * 60}{story} {n}") for n in range(4)))
    assert check(
        known, asked(story.replace(" she ", " ").replace(" her ", " ").replace(" I ", " "))
    ).foreign == (False,)


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(0, 29)), max_size=40))
def test_linked_groups_match_scipy(pairs):
    first, second = np.array(pairs, np.intp).reshape(-1, 2).T
    graph = sparse.coo_array((np.ones(len(pairs)), (first, second)), (30, 30))
    assert linked(first, second, 30).tolist() == connected_components(graph, directed=False)[1].tolist()


def test_some_texts_keep_the_fingerprints_that_they_have_alone(writers):
    known, kept = writers.known(), [0, 3, 4, 11]
    alone = fingerprints(Corpus(tuple(known.documents[at] for at in kept)))
    for name, values in vars(fingerprints(known).only(kept)).items():
        assert values.tolist() == getattr(alone, name).tolist()
