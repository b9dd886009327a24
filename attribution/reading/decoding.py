"""Bytes into text."""

import re
from contextlib import suppress

import chardet

from attribution.errors import InputError

_TELLING = re.compile(rb"[\x80-\xff\x1b]|\Z")  # Japanese mail encodings mark their letters with an escape.
_HEAD = 1024  # Bytes, in which a web page or an XML file names its encoding.
_STRAYS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 256)}


def decode(data: bytes, encodings: list[str] | None = None, declared: str | None = None) -> str:
    """Decode as `declared` if that fits, or else in whichever encoding fits, or whichever of `encodings`."""
    if declared:
        with suppress(LookupError, ValueError):
            return data.decode("cp1252" if declared == "iso-8859-1" else declared)
    text = _as_utf8(data)
    if text is None:
        # chardet has no option to weigh more than its first 16 KB, and the first accent may come anywhere.
        sample = data[:_HEAD] + data[max(next(_TELLING.finditer(data)).start() // _HEAD, 1) * _HEAD :]
        found = chardet.detect(
            sample, max_bytes=len(sample) + 1, prefer_superset=True, include_encodings=encodings
        )
        if found["encoding"] is None:
            raise InputError("Not a text file. Save the text as .txt, .docx or .pdf.")
        text = data.decode(found["encoding"], "replace")
    return text.replace("\0", "").replace("\x1a", "").removeprefix("\ufeff")  # Old padding.


def _as_utf8(data: bytes) -> str | None:
    """The text, if it is UTF-8 but for a few bytes from a Windows editor.

    chardet, charset-normalizer, uchardet and chardetng all rule out UTF-8 at one such byte, and ftfy cannot
    undo most of what they then guess.
    """
    if b"\0" in data.rstrip(b"\0") or b"\x1b" in data:
        return None
    if data.isascii():
        return data.decode()
    valid = data.decode("utf-8", "ignore")
    strays = len(data) - len(valid.encode())
    if strays > len(valid) - len(valid.encode("ascii", "ignore")):
        return None
    return data.decode("utf-8", "surrogateescape").translate(_STRAYS) if strays else valid
