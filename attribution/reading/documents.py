"""Texts once they are read."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from attribution.memo import Memo

T = TypeVar("T")

UNTITLED = 7
"""The level of a paragraph of body text that opens a chapter with no heading."""
ACT, SCENE = 1, 2
"""The levels of a play's divisions. A prologue or an interlude has the level at which it stands."""


@dataclass(frozen=True)
class Removal:
    """One kind of thing that was taken out of a file: its plain name, its size and how it begins."""

    kind: str
    characters: int
    sample: str = field(repr=False)


@dataclass(frozen=True)
class Heading:
    """Where a division of the text starts, and its level (1 is the top).

    Attributes:
        title: In a play, whose text is speech alone: “Act 2”, “Scene 3” or “Prologue”. An act and its first
            scene start at the same place. Elsewhere it is empty, and the paragraph at `start` is the heading.
    """

    start: int
    level: int
    title: str = ""


@dataclass(frozen=True)
class Document:
    """The body text of one file, chapter or spreadsheet row.

    Attributes:
        name: The path below what the user gave, with forward slashes; unique in its corpus.
        text: Body text in Unicode form NFC, with a blank line between paragraphs.
        author: Who the user says wrote it.
        sha256: The hash of the file that it came from.
        removed: What the file held besides body text.
        headings: The file's own structure, where its format has one.
        work: The work that it is a piece of, if the user or a table says so.
        metadata: Further facts as (name, value): a table's other columns, or a mail's date and subject.
    """

    name: str
    text: str = field(repr=False)
    author: str | None = None
    sha256: str = ""
    removed: tuple[Removal, ...] = field(default=(), repr=False)
    headings: tuple[Heading, ...] = field(default=(), repr=False)
    work: str | None = None
    metadata: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    @property
    def removed_share(self) -> float:
        """The share of the file's characters that was not body text."""
        removed = sum(removal.characters for removal in self.removed)
        return removed / (removed + len(self.text)) if removed else 0.0


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents in natural order of name, and plain sentences on what was skipped or changed."""

    documents: tuple[Document, ...]
    notes: tuple[str, ...] = ()
    _derived: Memo = field(default_factory=Memo, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def knowing(self, derived: Mapping[Callable[..., Any], Any]) -> "Corpus":
        """Take note of what some builders would give, to save running them; return the corpus."""
        for build, result in derived.items():
            self._derived.put((build,), result)
        return self

    def with_notes(self, notes: Iterable[str], keep: Iterable[Callable[..., Any]] = ()) -> "Corpus":
        """The same documents with further notes, and with what the builders in `keep` derived from them."""
        noted = Corpus(self.documents, tuple(dict.fromkeys([*self.notes, *notes])))
        return noted.knowing({build: self.derive(build) for build in keep})

    def derive(self, build: Callable[..., T], *settings: Hashable) -> T:
        """Return `build(self, *settings)`, computed once.

        Counts and models are kept here and not in a global cache, so they go when the texts go and
        no visitor can reach another's. In the app they go sooner, once no page shows them: see `memo`.
        """
        return self._derived.get((build, *settings), lambda: build(self, *settings))
