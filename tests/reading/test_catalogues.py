"""A metadata file beside the folders."""

import pytest

from attribution.case.workspace import Workspace
from attribution.errors import InputError
from attribution.reading import read_files

TEXTS = [(name, f"Some words of {name}.".encode()) for name in ("A/one.txt", "A/two.txt", "B/two.txt")]


def genres(corpus):
    return [dict(text.metadata).get("genre") for text in corpus]


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (("A/one.txt", "A/two.txt"), ["letter", "sermon", None]),
        (("ONE", "B\\two"), ["letter", None, "sermon"]),
        (("corpus/A/one.txt", "two.txt"), ["letter", None, None]),
    ],
)
def test_a_row_describes_the_one_file_that_it_fits(names, found):
    table = "File name;title;genre\n{};A title of several words;letter\n{};Another long title here;sermon"
    corpus = read_files([*TEXTS, ("metadata.csv", table.format(*names).encode())])
    assert (genres(corpus), [text.author for text in corpus]) == (found, list("AAB"))
    assert f"facts about {3 - found.count(None)} of the 3 texts" in corpus.notes[0]


def test_it_can_be_added_after_its_texts():
    space, table = Workspace(), [("facts.csv", b"file,genre\none.txt,letter")]
    with pytest.raises(InputError, match="lists files, but none of these texts"):
        space.add("known", read_files(table))
    space.add("known", read_files(TEXTS))
    space.add("known", read_files(table))
    assert genres(space.texts["known"]) == ["letter", None, None]
