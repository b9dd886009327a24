"""New texts among those that are held: none twice, none lost to a namesake, and notes that stay true."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from attribution.reading import Document
from attribution.reading.authors import key, one_spelling
from attribution.reading.files import unzipped
from attribution.reading.notes import Note, note
from attribution.reading.order import natural_order


def merged(held: Sequence[Document], new: Sequence[Document]) -> tuple[tuple[Document, ...], dict[str, str]]:
    """All the documents, and the name that each added one now has, by the name that it came with."""
    by_name = {document.name: document for document in held}
    met = {identity for document in held for identity in _identities(document)}
    authors = one_spelling([d.author for d in new], {d.author for d in held if d.author})
    added = {}
    for document, author in zip(new, authors, strict=True):
        if met and not met.isdisjoint(_identities(document)):
            continue
        name, copy = document.name, 1
        while name in by_name:
            suffix, copy = PurePosixPath(document.name).suffix, copy + 1
            name = f"{document.name.removesuffix(suffix)} ({copy}){suffix}"
        by_name[name], added[document.name] = replace(document, name=name, author=author), name
    # The reader has put one drop in order already.
    return tuple(by_name[name] for name in (sorted(by_name, key=natural_order) if held else by_name)), added


def current(old: Iterable[str], new: Iterable[str], added: Collection[str]) -> tuple[str, ...]:
    """The notes after a drop. A file is no longer skipped once it is added, repaired or in another format."""
    stems = defaultdict(set)
    for name in added:
        for file in _files(name):
            folder, stem = _place(file)
            stems[stem].add(folder)

    def mended(name: str) -> bool:
        folder, stem = _place(name)
        return any(other == folder or not (other and folder) for other in stems.get(stem, ()))

    return _rewritten([*new, *without(old, lambda sentence, name: sentence.skipped and mended(name))])


def without(notes: Iterable[str], outdated: Callable[[Note, str], bool]) -> tuple[str, ...]:
    """The notes without the names of which `outdated(note, name)` is true."""
    kept: list[str] = []
    for sentence in notes:
        if isinstance(sentence, Note):
            names = [name for name in sentence.names if not outdated(sentence, name)]
            kept += note(sentence.template, names, skipped=sentence.skipped)
        else:
            kept.append(sentence)
    return tuple(kept)


def _identities(document: Document) -> Iterator[tuple[str, ...]]:
    """A text is the same if it is at the same place, zipped or not, or in its author's file of that name."""
    name = re.sub(r" \(\d+\)(?=(\.\w+)?$)", "", document.name)
    for place in {name, *unzipped(name)} if ".zip/" in name.lower() else [name]:
        yield document.text, place
    yield document.text, document.sha256, key(document.author or ""), name.rpartition("/")[2]


def _files(name: str) -> Iterator[str]:
    """A text's name, and those of the table, mailbox or zip that it is in."""
    return (name[: end.start()] for end in re.finditer(r"(?:(?<=\.\w{3})|(?<=\.\w{4}))/|$", name))


def _place(name: str) -> tuple[str, str]:
    *folders, file = name.casefold().split("/")
    return "".join(folders[-1:]), file.rpartition(".")[0] or file


def _rewritten(notes: Iterable[str]) -> tuple[str, ...]:
    """One note for each thing that is said, however many drops it is true of."""
    said: dict[str, str] = {}
    for sentence in notes:
        if isinstance(sentence, Note):
            names = {*sentence.names, *getattr(said.get(sentence.template), "names", ())}
            (said[sentence.template],) = note(sentence.template, names, skipped=sentence.skipped)
        else:
            said[sentence] = sentence
    return tuple(said.values())
