"""What the user gave, read into a corpus."""

import hashlib
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import chardet
from natsort import natsorted

from attribution.errors import InputError
from attribution.reading.books import chapters
from attribution.reading.documents import Corpus, Document

Source: TypeAlias = str | Path | Sequence[str | Path] | Corpus


def read(source: Source) -> Corpus:
    """Read files, folders and zips. Files that cannot be read become notes."""
    corpus = source if isinstance(source, Corpus) else read_files(_on_disk(source))
    if not corpus:
        raise InputError("No text was found. " + " ".join(corpus.notes))
    return corpus


def read_known(source: Source) -> Corpus:
    """Read texts that each have an author."""
    corpus = read(source)
    if any(document.author is None for document in corpus):
        raise InputError("Put each author's texts in a folder named after the author.")
    return corpus


def read_book(source: Source) -> Corpus:
    """Read chapter files in natural order, or one file split into chapters."""
    corpus = read(source)
    return chapters(corpus.documents[0]) if len(corpus) == 1 else corpus


def read_files(files: Iterable[tuple[str, bytes]]) -> Corpus:
    """Read uploads, each a relative path and its bytes. Only passing a limit raises `InputError`."""
    found = dict(_unpacked(files))
    paths = [name.split("/") for name in found]
    depth = 0
    while paths and all(len(p) > depth + 2 and p[depth] == paths[0][depth] for p in paths):
        depth += 1
    documents = []
    for name in natsorted(found):
        parts, data = name.split("/"), found[name]
        text = data.decode(chardet.detect(data)["encoding"] or "utf-8", "replace")
        author = parts[depth] if len(parts) > depth + 1 else None
        documents.append(Document(name, from_text(text, name).text, author, hashlib.sha256(data).hexdigest()))
    return Corpus(tuple(documents))


def from_text(text: str, name: str, author: str | None = None) -> Document:
    """A document from pasted text."""
    body = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).strip()
    return Document(name, body, author, hashlib.sha256(text.encode()).hexdigest())


def _on_disk(source: str | Path | Sequence[str | Path]) -> Iterator[tuple[str, bytes]]:
    paths = [Path(source)] if isinstance(source, str | Path) else [Path(p) for p in source]
    for number, path in enumerate(paths):
        if path.is_dir():
            base = path if len(paths) == 1 else path.parent
            yield from (
                (f.relative_to(base).as_posix(), f.read_bytes()) for f in path.rglob("*") if f.is_file()
            )
        else:
            clash = any(other.name == path.name for other in paths[:number])
            yield (f"{number}/{path.name}" if clash else path.name), path.read_bytes()


def _unpacked(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    for name, data in files:
        if name.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                yield from ((f"{name[:-4]}/{m}", archive.read(m)) for m in archive.namelist() if m[-1] != "/")
        else:
            yield name, data
