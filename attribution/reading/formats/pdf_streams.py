"""A look at a PDF's compressed streams, since PDFium would unpack one of any size."""

import base64
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from attribution.errors import InputError
from attribution.reading.limits import TOO_BIG, Budget

_STREAM = re.compile(rb"(?<!end)stream[ \t]*(?:\r\n|\r|\n)")
_ASCII85 = re.compile(rb"([!-uz\s]*+)(~>)?")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_STEP = 1 << 16
_MOST_LAYERS = 4


def measured(data: bytes, budget: Budget) -> bytes:
    """Unpack each stream a step at a time, keeping nothing, and refuse one that is too big to parse.

    A picture is not needed for the text, so a big one is spoilt instead, and cannot be unpacked at all.
    """
    view, scanned, spoilt = memoryview(data), 0, []
    for stream in _STREAM.finditer(data):
        start = stream.end()
        packed = view[start:]
        if start >= scanned and (spelt := _ASCII85.match(data, start)):
            scanned = spelt.end()
            with suppress(ValueError):
                packed = memoryview(base64.a85decode(spelt[1])) if spelt[2] else packed
        chunks: Iterable[bytes] = (bytes(packed[at : at + 4096]) for at in range(0, len(packed), 4096))
        picture = _PICTURE.search(
            data, max(data.rfind(b" obj", max(start - 2000, 0), start), start - 2000, 0), start
        )
        size = texts = 0
        for chunk in _unpacked(iter(chunks), _MOST_LAYERS):
            size += len(chunk)
            texts += chunk.count(b"Tj") + chunk.count(b"TJ")
            budget.spend(size=0 if picture else len(chunk))
            if size > budget.limits.source or texts > budget.limits.tags // 5:
                if not picture:
                    raise InputError(TOO_BIG)
                spoilt.append(start)
                break
    kept = zip([0, *(start + 2 for start in spoilt)], [*spoilt, len(data)], strict=True)
    # These two bytes start no zlib data, and end any ASCII85.
    return b"~>".join(view[start:stop] for start, stop in kept) if spoilt else data


def _unpacked(chunks: Iterator[bytes], layers: int) -> Iterator[bytes]:
    """What zlib data unpacks to, through every layer; nothing if it is not zlib data."""
    inflated = _inflate(chunks)
    first = next(inflated, b"")
    if layers and next(_inflate(iter([first])), None) is not None:
        return _unpacked(chain([first], inflated), layers - 1)
    return chain([first], inflated)


def _inflate(chunks: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for chunk in chunks:
        while chunk and not inflater.eof:
            try:
                piece = inflater.decompress(chunk, _STEP)
            except zlib.error:
                return
            chunk = inflater.unconsumed_tail
            if piece:
                yield piece
        if inflater.eof:
            return
