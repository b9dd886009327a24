import io
import json
import zipfile
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attribution import Case, InputError
from attribution.case.file import case_in, pack, unpack
from attribution.case.workspace import PASSING, ROLES, Workspace
from attribution.reading import Corpus, Document, from_text, read
from attribution.reading.books.cuts import equal_cuts


def saved_parts(space):
    saved = {each.name: getattr(space, each.name) for each in fields(space) if each.metadata != PASSING}
    return saved | {"texts": {role: (each.documents, each.notes) for role, each in space.texts.items()}}


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def opened(files):
    return unpack(case_in(files), Workspace())


@pytest.fixture
def case(writers, tmp_path):
    (tmp_path / "note.html").write_text("<h1>Title</h1><p>Some words.</p><pre><code>x = 1</code></pre>")
    (tmp_path / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    case = Case(
        known=writers.known(["Author A", "作者"], 2),
        questioned=[tmp_path / "note.html", tmp_path / "old.doc"],
        reference=writers.known(["C"], 1),
        book=writers.unsigned("A", 3000),
        settings={"attribute": {"method": "delta", "as_typed": True}, "chapters": {"authors": None}},
    )
    case.workspace.split(lambda manuscript: equal_cuts(manuscript, 5))
    return case


def test_a_case_comes_back_whole_and_saves_to_the_same_bytes(case, tmp_path):
    case.save(tmp_path / "one.zip")
    again = Case.open(tmp_path / "one.zip")
    assert saved_parts(again.workspace) == saved_parts(case.workspace)
    assert [len(getattr(again, role)) for role in ROLES] == [4, 1, 1, 5]
    assert again.questioned.documents == read(tmp_path / "note.html").documents
    assert again.questioned.documents[0].removed
    assert "old.doc" in again.questioned.notes[0]
    again.save(tmp_path / "one.zip")
    assert (tmp_path / "one.zip").read_bytes() == pack(case.workspace)
    assert {name.rpartition(".")[2] for name in members(pack(case.workspace))} == {"txt", "json"}


@given(st.dictionaries(st.text(min_size=1), st.tuples(st.text(), st.none() | st.text()), max_size=4))
def test_any_name_text_and_author_come_back(texts):
    space = Workspace()
    space.restore({"known": Corpus(tuple(Document(name, *rest) for name, rest in texts.items()))})
    assert saved_parts(opened({"": pack(space)})) == saved_parts(space)
    assert not any(".." in name or name.count("/") > 1 for name in members(pack(space)))


def test_a_case_opens_after_it_was_unpacked_or_packed_again(case):
    folder = {f"My case/{name}": data for name, data in members(pack(case.workspace)).items()}
    for files in (folder, {"again.zip": zipped(folder | {"__MACOSX/My case/._case.json": b"\0"})}):
        assert saved_parts(opened(files)) == saved_parts(case.workspace)


def test_other_files_are_no_case_and_may_not_come_with_one(case, tmp_path):
    assert case_in({"a.zip": zipped({"case.json": "{}", "a.txt": "Words."}), "case.json": b"[]"}) is None
    with pytest.raises(InputError, match="by itself"):
        case_in({"case.zip": pack(case.workspace), "a.txt": b"Words."})
    for name, message in [("note.html", "not a saved case"), ("none", "Cannot open"), ("", "Cannot open")]:
        with pytest.raises(InputError, match=message):
            Case.open(tmp_path / name)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda index: index.update(version=2), "newer release"),
        (lambda index: index.update(version="one"), "damaged"),
        (lambda index: index.update(settings=[1]), "damaged"),
        (lambda index: index.update(cuts=[{"start": "x"}]), "damaged"),
        (lambda index: index.pop("book"), "damaged"),
        (lambda index: index["known"]["texts"].append(index["known"]["texts"][0]), "damaged"),
        (lambda index: index["known"]["texts"][0].update(author=3), "damaged"),
        (lambda index: index["known"]["texts"][0]["text"].update(path="/etc/hostname"), "damaged"),
        (lambda index: index["known"]["texts"][0]["text"].update(sha256="0"), "Author A/1.txt” was changed"),
    ],
)
def test_a_spoiled_case_is_refused_with_the_cause(case, spoil, message):
    files = members(pack(case.workspace))
    spoil(index := json.loads(files["case.json"]))
    with pytest.raises(InputError, match=message):
        opened({"": zipped(files | {"case.json": json.dumps(index)})})


@given(st.integers(0, 10**6), st.booleans())
def test_a_damaged_file_is_refused_or_gives_the_same_case(place, cut):
    space = Case(known=Corpus((from_text("Some words. " * 20, "a.txt", "A"),))).workspace
    data = bytearray(pack(space))
    at = place % len(data)
    data[at:] = b"" if cut else bytes([data[at] ^ 0xFF]) + data[at + 1 :]
    try:
        parts = case_in({"": data})
        assert parts is None or saved_parts(unpack(parts, Workspace())) == saved_parts(space)
    except InputError:
        pass


def test_a_case_at_the_limit_opens_and_one_past_it_does_not(monkeypatch):
    book = from_text("word " * 199_000, "book.txt")
    larger = pack(
        Case(questioned=Corpus((book, replace(book, name="again.txt", text="more " * 9000)))).workspace
    )
    monkeypatch.setenv("ATTRIBUTION_MAX_MB", "1")
    assert opened({"": pack(Case(book=Corpus((book,))).workspace)}).manuscript == book
    with pytest.raises(InputError, match="more than 1 MB"):
        opened({"": larger})


def test_one_authors_folder_names_the_author(writers, tmp_path):
    writers.save(writers.known(["Author A"], 2), tmp_path)
    assert [text.author for text in Case(known=tmp_path / "Author A").known] == ["Author A"] * 2
