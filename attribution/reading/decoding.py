"""Bytes into text."""

import re

import chardet

from attribution.errors import InputError

_TELLING = re.compile(rb"[\x80-\xff\x1b]|\Z")  # Japanese mail encodings mark their letters with an escape.
_HEAD = 1024  # Bytes, in which a web page or an XML file names its encoding.


def decode(data: bytes, encodings: list[str] | None = None) -> str:
    """Decode in whichever encoding fits all the bytes, or whichever of `encodings`."""
    sample = _sample(data)
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, prefer_superset=True, include_encodings=encodings
    )
    if found["encoding"] is None:
        raise InputError("Not a text file. Save the text as .txt, .docx or .pdf.")
    return data.decode(found["encoding"], "replace").replace("\0", "").replace("\x1a", "")  # Old padding.


def _sample(data: bytes) -> bytes:
    """The bytes that tell encodings apart.

    chardet weighs only the first pages of what it is given, and the first accent may come anywhere.
    Plain ASCII tells nothing, and chardet answers UTF-8 for nothing.
    """
    if data.isascii() and b"\0" not in data and b"\x1b" not in data:
        return b""
    first = next(_TELLING.finditer(data)).start()
    return data[:_HEAD] + data[max(first // _HEAD, 1) * _HEAD :]
