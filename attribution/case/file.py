"""The case file: a zip of `case.json` and one text file for each text. docs/case-file.md has the format.

Every field of `Document` is stored, and every field of `Workspace` that is not marked `PASSING`. Files of
every earlier version must open whole: give a new field a default, and never rename one without a new version.
"""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any, get_type_hints

import msgspec

from attribution.case.workspace import PASSING, ROLES, Workspace
from attribution.errors import InputError
from attribution.progress import steps
from attribution.reading import Corpus, Document
from attribution.reading.archives import Archive
from attribution.reading.limits import Budget, limits
from attribution.reading.notes import Note, note
from attribution.version import VERSION

FORMAT, FORMAT_VERSION = "authorship-attribution case", 1
SUFFIX = ".case.zip"
Load = Callable[[str, Budget], bytes]
"""Gives a part of a case by its path, having spent its size."""

_INDEX = "case.json"
_DAMAGED = "This case file is damaged. Use another copy of it, or save the case again."
_STATE = {
    field.name: get_type_hints(Workspace)[field.name]
    for field in fields(Workspace)
    if field.metadata != PASSING and field.name not in ("texts", "manuscript")
}


def pack(space: Workspace) -> bytes:
    """The file. The same case always gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:

        def write(path: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED, compresslevel=3)

        def store(document: Document, folder: str, number: int) -> dict[str, Any]:
            # The name is only a help to the eye; every system must be able to unpack it.
            stem = re.sub(r"\W+", "-", document.name.removesuffix(".txt"))[-50:]
            path, data = f"{folder}/{number}-{stem}.txt", _encoded(document.text)
            write(path, data)
            about = _plain(replace(document, text=""))
            return about | {"text": {"path": path, "sha256": hashlib.sha256(data).hexdigest()}}

        index = {"format": FORMAT, "version": FORMAT_VERSION, "software": VERSION, **state_of(space)}
        for role, corpus in space.texts.items():
            stored = [store(document, role, number) for number, document in enumerate(corpus, 1)]
            index[role] = {"notes": [_plain_note(sentence) for sentence in corpus.notes], "texts": stored}
        index["manuscript"] = space.manuscript and store(space.manuscript, "manuscript", 1)
        write(_INDEX, _encoded(json.dumps(index, ensure_ascii=False, indent=1)))
    return packed.getvalue()


def state_of(space: Workspace) -> dict[str, Any]:
    """All that is saved besides the texts, fit for JSON."""
    return {name: _plain(getattr(space, name)) for name in _STATE}


def case_in(files: Mapping[str, bytes | bytearray]) -> Load | None:
    """The parts of the case among some files, if they hold one: as saved, unpacked, or packed again."""
    found = [_case_among(files, lambda path, budget: _spent(files[path], budget))]
    for data in files.values():
        if data.startswith(b"PK") and _INDEX.encode() in data:
            with _reading():
                found.append(_zipped(Archive(bytes(data), Budget(limits()))))
    cases = list(filter(None, found))
    if len(cases) > 1 or (cases and not found[0] and len(files) > 1):
        raise InputError("A saved case cannot be opened together with other files. Drop it by itself.")
    return cases[0] if cases else None


def unpack(load: Load, space: Workspace, state: Mapping[str, Any] | None = None) -> Workspace:
    """Fill an empty workspace from a case's parts, with a later `state` in place of the case's own."""
    with _reading():
        index = json.loads(load(_INDEX, Budget(limits())))
        if index["version"] > FORMAT_VERSION:
            raise InputError(
                f"This case was saved by a newer release of the app than this one, which is {VERSION}. "
                "Upgrade the app to open it."
            )
        saved, budget = {**index, **(state or {})}, Budget(limits())
        texts = {}
        for role in ROLES:
            entries = steps(index[role]["texts"], "Opening the case")
            documents = tuple(_document(entry, load, budget) for entry in entries)
            if len({document.name for document in documents}) < len(documents):
                raise InputError(_DAMAGED)
            texts[role] = Corpus(documents, sum(map(_note, index[role]["notes"]), ()))
        # The manuscript repeats its chapters, so it has a budget of its own.
        manuscript = index["manuscript"] and _document(index["manuscript"], load, Budget(limits()))
        rest = {name: msgspec.convert(saved[name], kind) for name, kind in _STATE.items() if name in saved}
    space.restore(texts, manuscript=manuscript or None, **rest)
    return space


def _zipped(archive: Archive) -> Load | None:
    def load(path: str, budget: Budget) -> bytes:
        budget.spend(size=archive.parts[path].file_size, files=1)
        return archive.unpack(archive.parts[path])

    return _case_among(archive.parts, load)


def _case_among(paths: Mapping[str, object], load: Load) -> Load | None:
    folders = []
    for path in paths:
        if path.rpartition("/")[2] == _INDEX:
            with _reading():
                if FORMAT.encode() in load(path, Budget(limits())):
                    folders.append(path.removesuffix(_INDEX))
    if len(folders) > 1:
        raise InputError("That holds several saved cases. Open one at a time.")
    return (lambda path, budget: load(folders[0] + path, budget)) if folders else None


def _spent(data: bytes | bytearray, budget: Budget) -> bytes:
    budget.spend(size=len(data), files=1)
    return bytes(data)


def _document(entry: Mapping[str, Any], load: Load, budget: Budget) -> Document:
    data = load(entry["text"]["path"], budget)
    if hashlib.sha256(data).hexdigest() != entry["text"]["sha256"]:
        raise InputError(
            f"The text “{entry['name']}” was changed after this case was saved, so it is no longer the text "
            "that was read from its file. Use the case file as it was saved."
        )
    return msgspec.convert({**entry, "text": data.decode(errors="surrogatepass")}, Document)


def _plain_note(sentence: str) -> object:
    return vars(sentence) if isinstance(sentence, Note) else sentence


def _note(entry: Any) -> tuple[str, ...]:
    if isinstance(entry, str):
        return (entry,)
    names = msgspec.convert(entry["names"], list[str])
    return note(entry["template"], names, skipped=bool(entry["skipped"]))


@contextmanager
def _reading() -> Iterator[None]:
    faults = (AttributeError, EOFError, KeyError, RecursionError, TypeError, ValueError)
    try:
        yield
    except InputError:
        raise
    except (*faults, msgspec.ValidationError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(_DAMAGED) from error


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=lambda number: number.item())  # NumPy's, from a widget.


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
