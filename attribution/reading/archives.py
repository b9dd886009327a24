"""Zip archives, unpacked in memory and never past the limits."""

import io
import struct
import zipfile
import zlib
from collections.abc import Callable
from typing import TypeVar

from attribution.errors import InputError
from attribution.reading.damage import DAMAGED, parsing
from attribution.reading.decoding import decode
from attribution.reading.limits import TOO_BIG, Budget

T = TypeVar("T")

_LOCKED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = 0x7075
# Older zips name their files in the code page of the computer that made them, without saying which.
_NAME_ENCODINGS = ["utf-8", "cp1252", "cp850", "cp852", "cp866", "cp932", "cp949", "gb18030", "big5"]


class Archive:
    """A zip file, or a document that is one inside."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        self.budget = budget
        with parsing():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        files = [info for info in self._zip.infolist() if not info.filename.endswith(("/", "\\"))]
        self.members = list(zip(_names(files), files, strict=True))
        self.parts = dict(self.members)

    def part(self, name: str) -> bytes:
        """One part of a document. A part that alone passes the limit fails that document only."""
        if (info := self.parts.get(name)) is None:
            raise InputError(DAMAGED)
        if info.file_size > self.budget.limits.part:
            raise InputError(TOO_BIG)
        self.budget.spend(size=info.file_size)
        return self.unpack(info)

    def template(self, name: str, read: Callable[[bytes, Budget], T]) -> T:
        """`read` a part that many documents have in common, such as their styles; it counts only once."""
        key = self.parts[name].CRC, self.parts[name].file_size
        if key not in self.budget.templates:
            self.budget.templates[key] = read(self.part(name), self.budget)
        found: T = self.budget.templates[key]
        return found

    def unpack(self, info: zipfile.ZipInfo) -> bytes:
        """A member's bytes, and never more than the archive declares."""
        if info.flag_bits & _LOCKED:
            raise InputError("Locked with a password. Unpack the zip, and add its folders instead.")
        # zipfile cannot stop its other decompressors at a size.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("Packed in an unusual way. Unpack the zip, and add its folders instead.")
        with parsing(), self._zip.open(info) as member:
            return member.read(info.file_size)


def _names(files: list[zipfile.ZipInfo]) -> list[str]:
    stated = [_stated_name(file) for file in files]
    legacy = sorted({file.orig_filename for file, name in zip(files, stated, strict=True) if name is None})
    decoded = decode("\n".join(legacy).encode("cp437"), _NAME_ENCODINGS).split("\n") if legacy else []
    spelling = dict(zip(legacy, decoded, strict=False))
    return [name or spelling.get(f.orig_filename, f.filename) for f, name in zip(files, stated, strict=True)]


def _stated_name(file: zipfile.ZipInfo) -> str | None:
    """A member's name, if the zip says how it is spelt. zipfile reads the Unicode Path only from 3.12."""
    if file.flag_bits & _UTF8_NAME:
        return file.filename
    extra = file.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        checksum = struct.pack("<BL", 1, zlib.crc32(file.orig_filename.encode("cp437")))
        if kind == _UNICODE_PATH and extra[4:9] == checksum:
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return file.filename if file.orig_filename.isascii() else None
