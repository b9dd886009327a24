"""Bytes into text."""

import chardet

from attribution.errors import InputError


def decode(data: bytes, encodings: list[str] | None = None) -> str:
    """Decode in whichever encoding fits all the bytes, or whichever of `encodings`."""
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, include_encodings=encodings)
    if found["encoding"] is None:
        raise InputError("Not a text file. Save the text as .txt, .docx or .pdf.")
    return data.decode(found["encoding"], "replace")
