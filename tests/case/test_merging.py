"""One drop after another: whose the texts are, and what the notes say."""

import pytest
from sample_files import zipped

from attribution.case.file import case_in, pack, unpack
from attribution.case.workspace import Workspace
from attribution.errors import InputError
from attribution.reading import read_files
from attribution.reading.tables import Columns


def words(*names):
    return {name: f"Words of {name.rpartition('/')[2]}".encode() for name in names}


def drop(space, files):
    return space.add("known", read_files(files.items(), known=False, authors=space.authors))


@pytest.mark.parametrize(
    ("files", "authors"),
    [
        (words("Smith/Email_March.txt", "Smith/Report_final.txt"), {"Smith"}),
        (words("Smith/Budget_March.txt", "Smith/Minutes_May.txt"), {"Smith"}),
        (words("Jones/2019/a.txt", "Jones/2020/b.txt"), {"Jones"}),
        (words("Case 4/Jones/Letters/a.txt", "Case 4/Jones/Essays/b.txt"), {"Jones"}),
        (words("Jones/Sermons/a.txt", "Jones/Columns/b.txt"), {"Jones"}),
        (words("New finds/Madison/a.txt"), set()),
        (words("madison/Tracts/a.txt", "madison/Pamphlets/b.txt"), set()),
        (words("Found/Madison_Tract.txt", "Found/Jay_Tract.txt"), {"Jay"}),
        (words("Case/Smith/a.txt") | {"Case/t.csv": b"author,text\nJay,Some words."}, {"Smith", "Jay"}),
        (words("known/Smith/a.txt"), {"Smith"}),
        (words("Study/001/a.txt", "Study/002/b.txt"), {"001", "002"}),
        (words("Federalist/Jay/a.txt", "Federalist/Hamilton/b.txt"), {"Jay", "Hamilton"}),
    ],
)
def test_a_second_drop(files, authors):
    space = Workspace()
    drop(space, words("Madison/first.txt"))
    drop(space, files)
    assert space.authors == {"Madison", *authors}


def test_a_guess_can_be_changed():
    space = Workspace()
    drop(space, words("Austen/Emma/1.txt", "Austen/Persuasion/2.txt"))
    assert [set(way.values()) for way in space.guesses["known"]] == [{"Emma", "Persuasion"}, {"Austen"}]
    space.name_authors("known", space.guesses["known"][1])
    assert space.authors == {"Austen"}


@pytest.mark.parametrize("inner", ["Smith/", ""])
def test_a_folder_and_its_zip_count_once(inner):
    folder, packed = words("Smith/a.txt", "Smith/b.txt"), {"Smith.zip": zipped(words(f"{inner}a.txt"))}
    space = Workspace()
    assert (drop(space, folder), drop(space, packed)) == (2, 0)
    assert drop(Workspace(), folder | packed) == 2


def test_a_skipped_file_is_noted_until_it_is_repaired():
    space = Workspace()
    drop(space, words("Smith/a.txt"))
    assert drop(space, words("Smith/a.txt") | {"Smith/b.docx": b"cut", "Smith/c.docx": b"cut"}) == 0
    assert "“Smith/b.docx” and “Smith/c.docx”. Damaged" in space.texts["known"].notes[0]
    space = unpack(case_in({"saved.zip": pack(space)}), Workspace())
    drop(space, words("Smith/b.txt"))
    assert space.texts["known"].notes[0].startswith("Skipped “Smith/c.docx”. ")
    drop(space, words("c.txt"))
    assert space.texts["known"].notes == ()


def test_a_tables_columns_can_be_chosen():
    space = Workspace()
    drop(space, words("Smith/a.txt"))
    drop(space, {"t.csv": b"who,year,text,reply\nAsh,1901,One.,Two.\nsmith,1902,Three.,Four."})
    space.choose_columns("known", space.sheets["known"][0], Columns(text=3, author=0, work=1))
    assert [(d.author, d.text, d.work) for d in space.texts["known"]][1:] == [
        ("Ash", "Two.", "1901"),
        ("Smith", "Four.", "1902"),
    ]
    with pytest.raises(InputError, match="no words"):
        space.choose_columns("known", space.sheets["known"][0], Columns(text=1))
    assert (len(space.texts["known"]), len(space.sheets["known"])) == (3, 1)


def test_texts_stand_in_one_order_however_they_were_dropped():
    names, space = ["A/intro.txt", "A/intro 2.txt", "A/intro-b.txt"], Workspace()
    for name in reversed(names):
        drop(space, words(name))
    assert (
        [d.name for d in space.texts["known"]] == [d.name for d in read_files(words(*names).items())] == names
    )
