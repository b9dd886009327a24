import base64
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attribution.errors import InputError
from attribution.ui.uploads import PART_BYTES, Upload


def part(index, slices, data, *, last=True, size=0):
    packed = base64.b64encode(gzip.compress(data)).decode()
    return {"index": index, "slices": slices, "data": packed, "last": last, "size": size, "files": 1}


@given(st.integers(1, 40))
def test_a_file_is_the_same_however_it_is_cut_into_parts_and_resent(size):
    text = "Ça va très bien, 红楼梦."
    data, upload = text.encode(), Upload()
    for index, start in enumerate(range(0, len(data), size)):
        piece = data[start : start + size]
        for _ in range(2):
            upload.receive(part(index, [[0, "A/a.txt", len(piece)]], piece, last=start + size >= len(data)))
    assert upload.complete
    assert [(d.name, d.author, d.text) for d in upload.read()] == [("A/a.txt", "A", text)]


def test_a_file_that_the_browser_could_read_only_in_part_is_named_and_left_out():
    upload = Upload()
    upload.receive(part(0, [[0, "a.txt", 4], [1, "b.txt", 4]], b"somehalf", last=False))
    upload.receive(part(1, [[1, "b.txt", None]], b""))
    corpus = upload.read()
    assert [document.name for document in corpus] == ["a.txt"]
    assert "b.txt" in corpus.notes[0]


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (part(3, [[0, "a.txt", 4]], b"late", last=False), "Drop them again"),
        (part(0, [[0, "a.txt", 4]], b"tiny", last=False, size=2_000_000), "1 MB"),
        (part(0, [[0, "a.txt", 4]], bytes(2 * PART_BYTES), last=False), "1 MB"),
        (part(0, [[0, "a.txt", 4]], b"many", last=False) | {"files": 201}, "200 texts"),
    ],
)
def test_a_drop_is_refused_at_the_first_wrong_part(monkeypatch, sent, message):
    monkeypatch.setenv("ATTRIBUTION_MAX_MB", "1")
    upload = Upload()
    upload.receive(sent)
    assert upload.complete
    with pytest.raises(InputError, match=message):
        upload.read()
