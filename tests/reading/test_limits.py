"""Input past a limit is refused before it is unpacked, and no file reaches beyond itself."""

import struct
import tracemalloc
import zipfile

import openpyxl
import pytest
from sample_files import PARAGRAPHS, WORD, WRITERS, epub, html, one, pdf, refusal, saved, tei, zipped

from attribution.errors import InputError
from attribution.reading import from_text, read, read_files
from attribution.reading.limits import SETTING, check_total, limits

HUGE = b" " * 20_000_000


@pytest.fixture
def small_host(monkeypatch):
    """A limit of 1 MB, and proof that the test never held much more."""
    monkeypatch.setenv(SETTING, "1")
    for ending, write in WRITERS.items():  # Imports take memory too.
        read_files([(f"a.{ending}", data.encode() if isinstance(data := write(["Word."]), str) else data)])
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000


def test_the_defaults_are_above_what_people_bring(monkeypatch):
    monkeypatch.delenv(SETTING, raising=False)
    limits().check(size=300_000_000, files=50_000, authors=1_000)
    monkeypatch.setenv("ATTRIBUTION_MEMORY_MB", "64000")
    assert limits().summary.startswith("Up to 500 MB unpacked, 100,000 texts and 2,000 authors")


@pytest.mark.parametrize("setting", ["lots", "0", "-5"])
def test_a_wrong_setting_is_named(monkeypatch, setting):
    monkeypatch.setenv(SETTING, setting)
    with pytest.raises(InputError, match=SETTING):
        limits()


TOO_MUCH = {
    "a bomb": ([("a.zip", zipped({"a.txt": HUGE}))], "1 MB"),
    "a bomb in a zip": ([("a.zip", zipped({"b.zip": zipped({"a.txt": HUGE})}))], "1 MB"),
    "many that add up": ([(f"{n}.zip", zipped({"a.txt": HUGE[:300_000]})) for n in range(9)], "1 MB"),
    "documents that add up": (
        [(f"{n}.odt", zipped({"content.xml": HUGE[:150_000]})) for n in range(9)],
        "1 MB",
    ),
    "files": ([(f"{n}.txt", b"Word") for n in range(201)], "200 texts"),
    "rows": ([("a.csv", b"text\n" + b"Word\n" * 300)], "200 texts"),
    "authors": ([(f"{n}/a.txt", b"Word") for n in range(21)], "21 authors"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_past_a_limit_the_whole_is_refused(small_host, case):
    files, limit = TOO_MUCH[case]
    with pytest.raises(InputError, match=limit):
        read_files(files)


def test_the_styles_that_word_files_share_count_once(small_host):
    style = '<w:style w:styleId="c"><w:name w:val="caption"/></w:style>'
    styles = f"<w:styles {WORD}>{style}{' ' * 150_000}</w:styles>"
    caption = '<w:p><w:pPr><w:pStyle w:val="c"/></w:pPr><w:r><w:t>Figure</w:t></w:r></w:p>'
    body = f"<w:document {WORD}>{caption}<w:p><w:r><w:t>Body text.</w:t></w:r></w:p></w:document>"
    data = zipped({"word/document.xml": body, "word/styles.xml": styles})
    assert [text.text for text in read_files([(f"{n}.docx", data) for n in range(20)])] == ["Body text."] * 20


BOMBS = {
    "a.docx": zipped({"word/document.xml": HUGE}),
    "a.odt": zipped({"content.xml": HUGE}),
    "a.ods": zipped({"content.xml": HUGE}),
    "a.xlsx": zipped({"xl/sharedStrings.xml": HUGE}),
    "a.epub": epub([HUGE.decode()]),
    "a.pdf": pdf([HUGE]),
    "packed twice.pdf": pdf([HUGE], layers=2),
    "tags.html": html("<b>" * 20_000),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_inside_a_document_costs_only_that_document(small_host, name):
    assert "limit" in refusal(name, BOMBS[name])


def understated(data):
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", 100) + data[at + 4 :]


DISHONEST = [
    understated(zipped({"a.txt": HUGE})),
    understated(zipped({"a.txt": HUGE}, zipfile.ZIP_BZIP2)),
]


@pytest.mark.parametrize("data", DISHONEST, ids=["deflate", "bzip2"])
def test_a_zip_that_understates_its_size_is_not_unpacked(small_host, data):
    assert "Skipped" in refusal("a.zip", data)


def test_a_cell_in_the_far_corner_of_a_sheet():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD100000"] = "text", "Words.", "far"
    assert one("a.xlsx", saved(book)).text == "Words."


def test_zips_nest_only_so_deep():
    data = zipped({"a.txt": "Words."})
    for _ in range(2):
        data = zipped({"inner.zip": data})
    assert one("a.zip", data).text == "Words."
    assert "only 3 deep" in refusal("a.zip", zipped({"inner.zip": data}))


def test_a_locked_zip_says_so():
    data = bytearray(zipped({"a.txt": "Words."}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    assert "password" in refusal("a.zip", bytes(data))


def test_the_total_that_a_visitor_holds(monkeypatch):
    monkeypatch.setenv(SETTING, "1")
    document = from_text("word " * 120_000, "a")
    check_total([document])
    with pytest.raises(InputError, match="1 MB"):
        check_total([document, document])


def test_outside_files_are_never_opened(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "outer.dtd").write_text('<!ENTITY outer "secret">')
    doctype = (
        f'<!DOCTYPE TEI SYSTEM "{(tmp_path / "outer.dtd").as_uri()}" '
        f'[<!ENTITY file SYSTEM "{(tmp_path / "secret.txt").as_uri()}"><!ENTITY inner "own">]>'
    )
    document = one("a.xml", tei("<p>Open &file; &inner; &outer; words<note>&file;</note>.</p>", doctype))
    assert document.text == "Open own words."
    assert "secret" not in "".join(removal.sample for removal in document.removed)


def test_entities_cannot_multiply_a_text():
    doctype = f'<!DOCTYPE TEI [<!ENTITY a "{"word " * 20_000}"><!ENTITY b "{"&a;" * 100}">]>'
    assert "Damaged" in refusal("a.xml", tei(f"<p>{'&b;' * 100}</p>", doctype))


def test_a_tables_text_counts_once(small_host):
    assert len(read_files([("a.csv", b"text\n" + (b"word " * 1_400 + b"\n") * 100)])) == 100


def test_nothing_is_written_to_disk(tmp_path, monkeypatch):
    files = {f"../../a.{ending}": write(PARAGRAPHS) for ending, write in WRITERS.items()}
    folder = tmp_path / "deep" / "down"
    folder.mkdir(parents=True)
    (folder / "a.zip").write_bytes(zipped(files))
    monkeypatch.chdir(folder)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    assert len(read("a.zip")) == len(files)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.zip"]
