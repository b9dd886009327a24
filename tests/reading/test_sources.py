"""Authors from folders, zips, file names and spreadsheets; the same from a path as from an upload."""

import csv
import struct
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_files import opendocument, refusal, xlsx, zipped

from attribution.errors import InputError
from attribution.reading import read, read_book, read_files, read_known

TWO = {"A/one.txt": b"First words.", "A/two.txt": b"More words.", "B/one.txt": b"Other words."}
WHO = {"First words.": "A", "More words.": "A", "Other words.": "B"}


def under(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def who(corpus):
    return {document.text: document.author for document in corpus}


def flat(*names):
    return {name: f"Words of {name}".encode() for name in names}


A, B = {"one.txt": b"First words.", "two.txt": b"More words."}, {"one.txt": b"Other words."}
LITTER = dict.fromkeys(
    [
        "__MACOSX/A/._one.txt",
        ".DS_Store",
        "A/Thumbs.db",
        "A/~$one.docx",
        "B/desktop.ini",
        "B/one.txt~",
        ".git/x",
    ],
    b"Litter",
)
LAYOUTS = {
    "author folders": TWO,
    "a parent folder": under("known", TWO),
    "a zip": {"known.zip": zipped(TWO)},
    "a zip with a wrapping": {"known.ZIP": zipped(under("export/known", TWO))},
    "a zip made on Windows": {"known.zip": zipped({n.replace("/", "\\"): d for n, d in TWO.items()})},
    "a zip for each author": {"A.zip": zipped(A), "B.zip": zipped(under("B", B))},
    "zips in a folder": under("known", {"A/works.zip": zipped(A), "B.zip": zipped(B)}),
    "works in folders": {**under("A/Novel/Part 1", A), **under("B/Letters", B)},
    "litter": under("known", TWO | LITTER),
    "litter in a zip": {"known.zip": zipped(under("known", TWO) | LITTER)},
    "stylo's names": {
        "corpus/A_One.txt": A["one.txt"],
        "corpus/A_2.txt": A["two.txt"],
        "corpus/B_One_1.txt": B["one.txt"],
    },
    "a sheet": {"all/t.csv": b"author,text\nA,First words.\na ,More words.\nB,Other words.\n"},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_authors_from_paths_and_uploads(layout, tmp_path):
    files = LAYOUTS[layout]
    paths = sorted(write(tmp_path, files).iterdir())
    for corpus in (read_files(files.items()), read_known(paths), read_known([str(path) for path in paths])):
        assert who(corpus) == WHO
        assert not [note for note in corpus.notes if "taken" not in note]


def test_a_named_folders_first_level_is_the_authors(tmp_path):
    corpus = read_known(write(tmp_path, under("Author A", TWO)))
    assert {document.author for document in corpus} == {"Author A"}
    assert corpus.documents[0].name == "Author A/A/one.txt"


def test_a_guess_at_the_authors_level_is_said():
    assert "folders: “A” and “B”" in read_files(under("Federalist", TWO).items()).notes[0]
    assert not read_files(under("Federalist", TWO).items(), known=False).notes
    assert not read_files(under("known", TWO).items()).guesses


def test_a_list_of_files_or_of_far_apart_folders(tmp_path):
    write(tmp_path, under("x/y/A", A) | under("z/B", B))
    assert who(read_known([tmp_path / "x/y/A", tmp_path / "z/B"])) == WHO
    assert who(read_known(list(tmp_path.rglob("*.txt")))) == WHO


@pytest.mark.parametrize(
    "names",
    [
        ("Emma_1815.txt", "Persuasion_1817.txt"),
        ("The_Mill.txt", "Sense_and_Nonsense.txt"),
        ("chapter_1.txt", "chapter_2.txt", "preface_1.txt"),
        ("a.txt", "b.txt", "c.txt", "letters/d.txt", "essays/e.txt"),
    ],
)
def test_one_authors_folder_stays_one_author(names):
    assert {document.author for document in read_files(under("A", flat(*names)).items())} == {"A"}


def test_two_authors_with_one_file_each():
    for names in (("A/x.txt", "B/x.txt"), ("A_Title.txt", "B_Title.txt")):
        assert [document.author for document in read_known(read_files(flat(*names).items()))] == ["A", "B"]


def test_loose_files_get_a_note_and_are_not_known_texts(tmp_path):
    corpus = read_known(write(tmp_path, TWO | flat("README.txt")))
    assert who(corpus) == WHO
    assert "README.txt" in corpus.notes[0]
    assert len(read(tmp_path)) == 4


def test_namesakes_never_overwrite_one_another():
    files = [("a.txt", b"One."), ("a.txt", b"Two."), ("(2)/a.txt", b"Three."), ("x/../a.txt", b"Four.")]
    corpus = read_files(files)
    assert len({document.name for document in corpus}) == 4
    assert {Path(document.name).name for document in corpus} == {"a.txt"}


@pytest.mark.parametrize(
    ("author", "encoding"), [("Писатель", "cp866"), ("作家の名前", "cp932"), ("Müller", "utf-8")]
)
def test_names_in_any_script_also_in_an_old_zip(author, encoding):
    spelt = author.encode(encoding)
    data = zipped({f"{'Q' * len(spelt)}/a.txt": "Words.", "B/b.txt": "More."}).replace(
        b"Q" * len(spelt), spelt
    )
    assert who(read_files([("known.zip", data)]))["Words."] == author


def test_a_zip_that_states_its_names_in_a_field_of_their_own():
    member = zipfile.ZipInfo("_______/a.txt")
    field = struct.pack("<BL", 1, zlib.crc32(member.filename.encode())) + "Толстой/a.txt".encode()
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert (
        who(read_files([("known.zip", zipped({member: "Words.", "B/b.txt": "More."}))]))["Words."]
        == "Толстой"
    )


def test_a_macs_spelling_of_a_name_is_the_same_author():
    files = flat("Zoë/a.txt", unicodedata.normalize("NFD", "Zoë/b.txt"), "B/c.txt")
    assert {document.author for document in read_files(files.items())} == {"Zoë", "B"}


@pytest.mark.parametrize(
    "names",
    [
        ["chapter1.txt", "Chapter2.txt", "chapter2b.txt", "chapter10.txt"],
        ["part 2/9.txt", "part 2/10.txt", "part 10/1.txt"],
        ["Chapter_IV.txt", "Chapter_V.txt", "Chapter_IX.txt", "Chapter_X.txt"],
        ["第一回.txt", "第二回.txt", "第三回.txt", "第十回.txt"],
    ],
)
def test_chapter_files_come_in_reading_order(names, tmp_path):
    assert [document.name for document in read_book(write(tmp_path, flat(*names)))] == names


@given(st.permutations([*TWO.items(), ("A/one.txt", b"A namesake."), ("x.jpg", b""), ("B/y.txt", b"")]))
def test_file_order_never_counts(files):
    corpus, ordered = read_files(files), read_files(sorted(files))
    assert (corpus.documents, corpus.notes) == (ordered.documents, ordered.notes)


def test_a_corpus_is_passed_on_as_it_is():
    corpus = read_files(TWO.items())
    assert read(corpus) is read_known(corpus) is read_book(corpus) is corpus


def test_a_link_that_leads_in_a_circle(tmp_path):
    (write(tmp_path, TWO) / "A" / "back").symlink_to(tmp_path)
    assert len(read(tmp_path)) == 3


def test_a_link_to_itself_and_a_name_that_starts_with_a_tilde(tmp_path, monkeypatch):
    (write(tmp_path, flat("~draft.txt")) / "loop.txt").symlink_to("loop.txt")
    monkeypatch.chdir(tmp_path)
    assert len(read("~draft.txt")) == 1
    assert "“loop.txt”. It could not be opened" in read(tmp_path).notes[0]


def test_hundreds_of_bad_files_give_one_note():
    corpus = read_files((f"{number}.txt", b"") for number in range(300))
    assert len(corpus.notes) == 1
    assert "297 more" in corpus.notes[0]


def test_what_cannot_be_read_at_all_is_an_error_with_the_cure(tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        read(tmp_path / "absent")
    for nothing in (tmp_path, []):
        with pytest.raises(InputError, match="Add at least one"):
            read(nothing)
    with pytest.raises(InputError, match=r"empty\.txt.*No words"):
        read(write(tmp_path, {"empty.txt": b""}))
    with pytest.raises(InputError, match="folder named after the author"):
        read_known(write(tmp_path, flat("a.txt")))


CELLS = "".join(
    "<table:table-row>"
    '<table:table-cell table:number-columns-repeated="3"/>'
    + "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row)
    + '<table:table-cell table:number-columns-repeated="99999999"/></table:table-row>'
    for row in [("text", "author"), *WHO.items()]
)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "t.csv",
            b"sep=;\r\nMy texts;;\r\n\r\nText ;Year; AUTHOR\r\n"
            b"First words.;1;A\r\nMore words.;2;A\r\nOther words.;3;B",
        ),
        ("t.tsv", "autor\ttexto\nA\tFirst words.\nA\tMore words.\nB\tOther words.\n".encode("utf-16")),
        (
            "t.xlsx",
            xlsx([["My texts"], [], [None, "Text", "Author"], *([None, *row] for row in WHO.items())]),
        ),
        ("t.ods", opendocument(f"<table:table>{CELLS}</table:table>", "spreadsheet")),
    ],
    ids=["csv", "tsv", "xlsx", "ods"],
)
def test_spreadsheets_as_people_keep_them(name, data):
    assert who(read_files([(name, data)])) == WHO


def test_long_cells_and_quotation_marks():
    long = "Many words, on and on.\n" * 20_000 + "End."
    assert who(read_files([("t.csv", f'author,text\nNA,"{long}"'.encode())])) == {long: "NA"}
    assert who(read_files([("t.tsv", b'author\ttext\nA\t"No," I said.')])) == {'"No," I said.': "A"}


def test_reading_a_table_leaves_the_callers_limit_on_cells():
    assert len(read_files([("t.csv", b"text\n" + b"word " * 50_000)])) == 1
    assert csv.field_size_limit() == 131_072


def test_a_cell_that_excel_cut_short_is_noted():
    assert "32,767" in read_files([("t.xlsx", xlsx([["text"], [("word " * 7000)[:32_767]]]))]).notes[0]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,year\nA,1900", "No column of it holds texts"),
        ("author,text\nA,Fine.\nB,One, two.", "Row 3 has more cells"),
        ('author,text\nA,"Never closed\nB,Fine.', "Row 2 has a stray quotation mark"),
        ("text,author,text\nOne,A,Two", "Two columns"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(table, cause):
    assert cause in refusal("t.csv", table)


def test_many_short_texts_by_many_authors():
    rows = "".join(f"Author {number % 500},Post number {number}\n" for number in range(20_000))
    corpus = read_files([("posts.csv", f"author,text\n{rows}".encode())])
    assert (len(corpus), len({document.author for document in corpus})) == (20_000, 500)
