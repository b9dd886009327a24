"""Bytes into text."""

import re

import chardet

from attribution.errors import InputError

_ACCENT = re.compile(rb"[\x80-\xff\x1b]")  # Japanese mail encodings mark their letters with an escape.
_HEAD = 1024  # Bytes, in which a web page or an XML file names its encoding.
_PLAIN = 64  # Bytes, which are enough to tell ASCII from UTF-16.


def decode(data: bytes, encodings: list[str] | None = None) -> str:
    """Decode in whichever encoding fits all the bytes, or whichever of `encodings`."""
    # chardet weighs only the first pages of what it is given, and the first accent may come anywhere.
    accent = None if data.isascii() and b"\x1b" not in data else _ACCENT.search(data)
    telling = data[:_HEAD] + data[max(accent.start() // _HEAD, 1) * _HEAD :] if accent else data[:_PLAIN]
    found = chardet.detect(
        telling, max_bytes=len(data) + 1, prefer_superset=True, include_encodings=encodings
    )
    if found["encoding"] is None:
        raise InputError("Not a text file. Save the text as .txt, .docx or .pdf.")
    return data.decode(found["encoding"], "replace").replace("\0", "").replace("\x1a", "")  # Old padding.
