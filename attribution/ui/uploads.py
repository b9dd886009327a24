"""Files that arrive from the browser in parts. `assets/dropzone.js` is the other end.

Streamlit closes the connection on a message above 25 MB, so a drop cannot come whole.
"""

import base64
import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from attribution.case.file import Load, case_in
from attribution.errors import InputError
from attribution.reading import Corpus, read_files
from attribution.reading.limits import limits
from attribution.reading.notes import note

PART_BYTES = 6_000_000


@dataclass(eq=False)
class Upload:
    """One drop, in memory.

    Attributes:
        drop: The browser's name for it.
        received: How many parts have come.
        complete: All have come, or the drop was refused; `read` says which.
        finished: The outcome has been dealt with, and the bytes let go.
        awaited: The size of a drop that was let in, until all of it has come.
    """

    drop: str = ""
    received: int = 0
    complete: bool = False
    finished: bool = False
    awaited: int = 0
    _files: dict[tuple[int, str], bytearray] = field(default_factory=dict, repr=False)
    _unreadable: set[tuple[int, str]] = field(default_factory=set, repr=False)
    _size: int = 0
    _refusal: str = ""

    def receive(self, part: Mapping[str, Any], admit: Callable[[int], None] = lambda _: None) -> None:
        """Take the next part. One that comes twice is ignored. `admit` may refuse the drop by its size."""
        if self.complete or part["index"] < self.received:
            return
        try:
            self._unpack(part)
            if not self.received:
                admit(part["size"])
                self.awaited = part["size"]
        except InputError as error:
            self._refusal = str(error)
        self.received += 1
        self.complete = bool(part["last"] or self._refusal)
        if self.complete:
            self.awaited = 0

    @property
    def size(self) -> int:
        return sum(map(len, self._files.values()))

    def case(self) -> Load | None:
        """The parts of the saved case that a complete drop is, if it is one."""
        return None if self._refusal else case_in({path: data for (_, path), data in self._files.items()})

    def read(self, authors: Collection[str] = ()) -> Corpus:
        """The texts of a complete drop, given the authors who have texts already."""
        if self._refusal:
            raise InputError(self._refusal)
        files = ((key[1], bytes(data)) for key, data in self._files.items() if key not in self._unreadable)
        # The page shows who was taken to be the author; a note on that would outlive its correction.
        corpus = read_files(files, known=False, authors=authors)
        reason = "Skipped {}. The browser could not open it. Save a copy of it, and drop that."
        lost = note(reason, [path for _, path in self._unreadable], skipped=True)
        return replace(corpus, notes=(*lost, *corpus.notes))

    def finish(self) -> None:
        self._files.clear()
        self.finished = True

    def _unpack(self, part: Mapping[str, Any]) -> None:
        if part["index"] > self.received:
            raise InputError("The connection broke while the files were on their way. Drop them again.")
        data = zlib.decompressobj(wbits=31).decompress(base64.b64decode(part["data"]), PART_BYTES)
        self._size += len(data)
        # The browser's totals make a refusal quick; our own counts make it certain.
        limits().check(size=max(part["size"], self._size), files=max(part["files"], len(self._files)))
        start = 0
        for number, path, size in part["slices"]:
            if size is None or size < 0:
                self._unreadable.add((number, path))
            else:
                self._files.setdefault((number, path), bytearray()).extend(data[start : start + size])
                start += size
