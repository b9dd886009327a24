"""Folders, zips and uploads, as one flat run of files."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path

from attribution.errors import InputError
from attribution.progress import steps
from attribution.reading.archives import Archive
from attribution.reading.formats import refusal
from attribution.reading.limits import Budget, limits
from attribution.reading.notes import note
from attribution.saving import expanded

# Matched against a name with a slash before it. A pattern that starts with a plain character is found faster.
_LITTER = re.compile(
    r"/(?i:\.[^./]|~\$|(?:__MACOSX|\$RECYCLE\.BIN|System Volume Information|@eaDir|__pycache__)(?:/|$)"
    r"|(?:(?:eh)?thumbs\.db|desktop\.ini|icon\r)$)"
)
_BACKUPS = ("~", ".tmp", ".bak", ".wbk", ".lnk", ":zone.identifier")
_OUR_FAULT = "The app failed on it ({}), through no fault of the file. Save its text in another format."
_NO_PERMISSION = "No permission to open it. Close it in other programs, or copy it."
_MOST_REASONS = 12
_LONGEST_NAME = 1_000
_FETCHED = 200_000  # Bytes.


@dataclass(frozen=True)
class File:
    """A file that has been found and not yet opened.

    Attributes:
        name: Its path below what the user gave.
        folders: The folders and zips that it is in, as far as they may name its author.
    """

    name: str
    folders: tuple[str, ...]
    size: int
    load: Callable[[], bytes]


@dataclass
class Intake:
    """One reading: how much it has taken in, which files it skipped and why, and its remarks on others."""

    budget: Budget = field(default_factory=lambda: Budget(limits()))
    skipped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @contextmanager
    def trying(self, name: str) -> Iterator[None]:
        """Turn one file's failure into a note. Only passing a limit on the total stops the reading."""
        try:
            yield
        except InputError as error:
            self.budget.spend()
            self.skipped[str(error)].append(name)
        except ImportError:  # A fault in the installation, and not in the file.
            raise
        except PermissionError:
            self.skipped[_NO_PERMISSION].append(name)
        except OSError as error:
            self.skipped[f"It could not be opened: {error.strerror or error}."].append(name)
        except Exception as error:  # The other files are not lost to it.
            self.skipped[_OUR_FAULT.format(type(error).__name__)].append(name)

    @property
    def notes(self) -> tuple[str, ...]:
        reasons = sorted(self.skipped, key=lambda reason: (-len(self.skipped[reason]), reason))
        skipped = {"Skipped {}. " + reason: self.skipped[reason] for reason in reasons[:_MOST_REASONS]}
        others = [name for reason in reasons[_MOST_REASONS:] for name in self.skipped[reason]]
        skipped["Also skipped {}. Add them alone to see why."] = others
        notes = [note(template, names, skipped=True) for template, names in skipped.items()]
        return sum([*notes, *(note(remark, names) for remark, names in sorted(self.remarks.items()))], ())

    def admit(self, files: Iterable[File], depth: int = 0) -> list[File]:
        """The files worth opening, with zips replaced by their contents. Their sizes are spent first."""
        wanted: list[File] = []
        zips: list[File] = []
        for file in files:
            if _is_litter(file.name):
                continue
            if not is_zip(file.name) and (reason := refusal(file.name)):
                self.skipped[reason].append(file.name)
                continue
            self.budget.spend(size=file.size, files=1)
            (zips if is_zip(file.name) else wanted).append(file)
        for file in zips:
            with self.trying(file.name):
                wanted += self.admit(self._inside(file, depth + 1), depth + 1)
        return wanted

    def loaded(self, files: Sequence[File]) -> Iterator[tuple[File, bytes]]:
        """The files that open, with their bytes. Small ones are fetched many at a time, which is faster."""
        waiting, size = [], 0
        for file in steps(files, "Reading files"):
            with self.trying(file.name):
                waiting.append((file, file.load()))
            if (size := size + file.size) > _FETCHED:
                yield from waiting
                waiting, size = [], 0
        yield from waiting

    def _inside(self, file: File, depth: int) -> Iterator[File]:
        if depth > (most := self.budget.limits.nesting):
            raise InputError(f"Zips may lie only {most} deep inside one another. Unpack the outer ones.")
        archive = Archive(file.load(), self.budget)
        for name, info in archive.members:
            parts = file_parts(name)
            folders = (*file.folders, file.name.rpartition("/")[2], *parts[:-1])
            yield File("/".join((file.name, *parts)), folders, info.file_size, partial(archive.unpack, info))


def is_zip(name: str) -> bool:
    return name[-4:].lower() == ".zip"


def unzipped(name: str) -> set[str]:
    """What a file inside a zip is called once that is unpacked, in place or into a folder of its name."""
    return {re.sub(r"(?i)[^/]*\.zip/", "", name), re.sub(r"(?i)\.zip/", "/", name)} - {name}


def uploaded(files: Iterable[tuple[str, bytes]]) -> Iterator[File]:
    """The files of a drop or an upload."""
    for name, data in files:
        parts = file_parts(name)
        yield File("/".join(parts), parts[:-1], len(data), partial(bytes, data))


def on_disk(given: Sequence[str | Path], intake: Intake) -> Iterator[File]:
    """The files of one folder, or of several paths that each stand as they would in one drop."""
    paths = sorted({Path(os.path.abspath(expanded(path))) for path in given})  # noqa: PTH100 (links stay)
    for path in paths:
        try:
            found = path.is_file() or path.is_dir()
        except OSError as error:
            raise InputError(f"“{path}” cannot be opened: {error.strerror}.") from None
        if not found:
            raise InputError(f"There is no file or folder at “{path}”. Check the spelling.")
    if len(paths) == 1 and paths[0].is_dir():
        yield from _walk(str(paths[0]), (), (), intake, set())
        return
    parents = {path.parent for path in paths}
    shared = len(
        list(takewhile(lambda level: len(set(level)) == 1, zip(*(p.parts for p in parents), strict=False)))
    )
    namesakes = Counter(parent.name for parent in parents)
    for path in paths:
        parts = file_parts("/".join(path.parts[shared:]))
        if path.is_dir():
            yield from _walk(str(path), parts, parts[-1:], intake, set())
        else:
            # A list such as known/*/*.txt: each file's own folder names its author.
            folders = parts[-2:-1] if namesakes[path.parent.name] == 1 else ("/".join(parts[:-1]),)
            in_folder = any(folders) and not is_zip(path.name)
            yield File("/".join(parts), folders if in_folder else (), path.stat().st_size, path.read_bytes)


def _walk(
    folder: str, above: tuple[str, ...], folders: tuple[str, ...], intake: Intake, seen: set[str]
) -> Iterator[File]:
    if (real := os.path.realpath(folder)) in seen:  # A link has led round in a circle.
        return
    entries: list[os.DirEntry[str]] = []
    with intake.trying("/".join(above) or Path(folder).name):
        entries = list(os.scandir(folder))
    for entry in entries:
        name = _legible(entry.name)
        try:
            size = entry.stat().st_size if entry.is_file() else None
            is_folder = size is None and entry.is_dir()
        except OSError:  # A link to itself, or a closed folder's file. Opening it gives the note.
            size, is_folder = 0, False
        if size is not None:
            yield File("/".join((*above, name)), folders, size, partial(_load, entry.path))
        elif is_folder and not _is_litter(name):
            yield from _walk(entry.path, (*above, name), (*folders, name), intake, seen | {real})


def _is_litter(name: str) -> bool:
    return bool(_LITTER.search(f"/{name}")) or name.lower().endswith(_BACKUPS)


def _load(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (making a Path costs more than the read)
        return file.read()


def file_parts(path: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[/\\]", _legible(path)) if part.strip(".")) or ("untitled",)


def _legible(name: str) -> str:
    """A name in one Unicode form, since a Mac spells accents differently, and safe to print."""
    return unicodedata.normalize("NFC", name[-_LONGEST_NAME:]).encode(errors="replace").decode()
