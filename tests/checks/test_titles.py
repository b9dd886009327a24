import pytest

from attribution.checks.titles import titles
from attribution.reading import Corpus, Document


def works_in(*names):
    """How many works each author has. A name starts with its author's."""
    corpus = Corpus(tuple(Document(name, "", name.replace("_", "/").split("/")[0]) for name in names))
    return len(set(zip((document.author for document in corpus), titles(corpus), strict=True)))


@pytest.mark.parametrize(
    ("names", "works"),
    [
        (["Ash_Emma_1.txt", "Ash_Emma_2.txt", "Ash_Villette_1.txt", "Ash_Villette_2.txt"], 2),
        (["Ash/Emma_1815-1.txt", "Ash/Emma_1815-2.txt"], 1),
        (["Ash/Emma - Chapter 1.docx", "Ash/Emma - Chapter 12.docx"], 1),
        (["Ash/Emma_part1.txt", "Ash/Emma_part2.txt"], 1),
        (["Ash/Emma/a.txt", "Ash/Emma/b.txt", "Ash/Villette/a.txt"], 2),
        (["Ash/a.txt", "Ash/b.txt", "Ash_pasted.txt"], 3),
        (["Ash/essay1.txt", "Ash/essay2.txt"], 2),
        (["Ash/essay_1.txt", "Ash/essay_2.txt", "Ash/letter 1.txt", "Ash/letter 2.txt"], 4),
        (["Ash/play_1.txt", "Ash/play_2.txt"], 2),
        (["Ash/chapter_1.txt", "Ash/chapter_2.txt"], 1),
        (["Ash_Letter_1.txt", "Ash_Letter_2.txt"], 2),
        (["Ash_1.txt", "Ash_2.txt"], 2),
        (["Ash/carta_1.txt", "Ash/carta_2.txt", "Birch/carta_1.txt", "Birch/carta_2.txt"], 4),
        (["Ash/Review_2019.txt", "Ash/Review_2020.txt"], 2),
        (["Ash/diary 2019-03-01.txt", "Ash/diary 2019-03-02.txt"], 2),
    ],
)
def test_pieces_of_a_work_are_told_from_numbered_works(names, works):
    assert works_in(*names) == works
    assert works_in(*names[::-1]) == works


def test_the_users_word_beats_the_file_names():
    given = {"Emma_1.txt": "First", "Emma_2.txt": "Second", "notes.txt": "Second"}
    corpus = Corpus(tuple(Document(name, "", "Ash", work=work) for name, work in given.items()))
    assert titles(corpus) == ("First", "Second", "Second")
