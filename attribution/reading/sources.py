"""What the user gave, read into a corpus."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from natsort import natsort_keygen

from attribution.errors import InputError
from attribution.reading.authors import authors_of, one_spelling
from attribution.reading.books.cuts import chapters
from attribution.reading.books.headings import numbering
from attribution.reading.cleaning.body import to_document
from attribution.reading.documents import Corpus, Document
from attribution.reading.drafts import Draft
from attribution.reading.files import File, Intake, on_disk, uploaded
from attribution.reading.formats import drafts_of
from attribution.reading.notes import note

Source: TypeAlias = str | Path | Sequence[str | Path] | Corpus

_natural = natsort_keygen()
_HOW_TO_NAME = (
    "Put each author's texts in a folder named after the author, name the files like Author_Title.txt, "
    "or use a spreadsheet with “author” and “text” columns."
)


def read(source: Source) -> Corpus:
    """Read files, folders and zips. A file that cannot be read becomes a note."""
    return _read(source, known=False)


def read_known(source: Source) -> Corpus:
    """Read texts with their authors. Texts without one are left out, with a note."""
    corpus = _read(source, known=True)
    return corpus if all(document.author for document in corpus) else corpus.derive(_with_authors)


def read_book(source: Source) -> Corpus:
    """Read chapter files in order, or one file split into chapters."""
    corpus = read(source)
    return corpus.derive(_in_chapters) or corpus


def read_files(files: Iterable[tuple[str, bytes]], *, known: bool = True) -> Corpus:
    """Read uploads, each a relative path and its bytes. Only passing a limit raises `InputError`.

    Args:
        known: Whether the texts are meant to have authors, so that notes on those are of use.
    """
    return _gather(uploaded(files), Intake(), known=known, rooted=False)


def from_text(text: str, name: str, author: str | None = None) -> Document:
    """A document from pasted text, cleaned as a plain text file is."""
    data = text.encode(errors="replace")
    return to_document(Draft(data.decode(), author=author), name, hashlib.sha256(data).hexdigest())


def _read(source: Source, *, known: bool) -> Corpus:
    if isinstance(source, Corpus):
        corpus = source
    else:
        paths = [source] if isinstance(source, str | Path) else list(source)
        intake = Intake()
        rooted = len(paths) == 1 and Path(paths[0]).expanduser().is_dir()
        corpus = _gather(on_disk(paths, intake), intake, known=known, rooted=rooted)
    if not corpus:
        raise InputError(" ".join(("No text was found.", *(corpus.notes or ["Add at least one text."]))))
    return corpus


def _gather(found: Iterable[File], intake: Intake, *, known: bool, rooted: bool) -> Corpus:
    opened: list[tuple[File, Document]] = []
    remarks = defaultdict(list)
    for file, data in intake.loaded(intake.admit(found)):
        with intake.trying(file.name):
            digest = hashlib.sha256(data).hexdigest()
            for draft in drafts_of(file.name, data, intake.budget):
                name = f"{file.name}/{draft.row}" if draft.row else file.name
                document = to_document(draft, name, digest)
                if not any(map(str.isalpha, document.text)):
                    intake.skipped["No words were found. Check that it is the right file."].append(name)
                    continue
                opened.append((file, document))
                if draft.remark:
                    remarks[draft.remark].append(name)
    documents, guesses = _attributed(opened, rooted)
    authors = {document.author for document in documents}
    intake.budget.limits.check(authors=len(authors - {None}) if known else 0)
    notes = intake.notes + sum((note(remark, names) for remark, names in sorted(remarks.items())), ())
    if known and authors != {None}:
        loose = [document.name for document in documents if document.author is None]
        notes += guesses + note("No author's folder or name goes with {}.", loose)
    return Corpus(_in_order(documents), notes)


def _attributed(opened: list[tuple[File, Document]], rooted: bool) -> tuple[list[Document], tuple[str, ...]]:
    """A sheet's author column comes first; folders and file names speak for the rest."""
    sheets = {file for file, document in opened if document.author}
    placed = [file for file, _ in opened if file not in sheets]
    names, guesses = authors_of(placed, rooted=rooted)
    by_file = dict(zip(placed, names, strict=True))
    authors = one_spelling([by_file.get(file, document.author) for file, document in opened])
    signed = zip(opened, authors, strict=True)
    return [d if d.author == author else replace(d, author=author) for (_, d), author in signed], guesses


def _in_order(documents: list[Document]) -> tuple[Document, ...]:
    """Sort so that chapter2 comes before chapter10, and give namesakes a numbered folder each."""
    by_name: dict[str, Document] = {}
    copies: defaultdict[str, int] = defaultdict(lambda: 1)
    taken = {document.name for document in documents}
    for document in sorted(documents, key=lambda document: (document.name, document.sha256)):
        name = document.name
        while name in by_name or (name != document.name and name in taken):
            copies[document.name] += 1
            folder, slash, own = document.name.rpartition("/")
            name = f"{folder}{slash}({copies[document.name]})/{own}"
        by_name[name] = document if name == document.name else replace(document, name=name)
    return tuple(by_name[name] for name in sorted(by_name, key=_place))


def _place(name: str) -> tuple[object, str]:
    # Control characters sort first, so a folder's or a stem's end comes before any longer name.
    return _natural(name.casefold().replace("/", "\1").replace(".", "\2")), name


def _with_authors(corpus: Corpus) -> Corpus:
    documents = tuple(document for document in corpus if document.author)
    if not documents:
        raise InputError(" ".join((f"The known texts have no authors. {_HOW_TO_NAME}", *corpus.notes)))
    return Corpus(documents, (*corpus.notes, f"Known texts without an author were left out. {_HOW_TO_NAME}"))


def _in_chapters(corpus: Corpus) -> Corpus | None:
    """The chapters, or `None` if the corpus is that already."""
    if len(corpus) == 1:
        book = chapters(corpus.documents[0])
        return Corpus(book.documents, corpus.notes + book.notes)
    # Natural order knows digits only: “Chapter IX” would come before “Chapter V”.
    paths = [Path(document.name) for document in corpus]
    found = [numbering(path.stem.replace("_", " ")) for path in paths]
    numbers = [heading.number for heading in found if heading and heading.number is not None]
    series = {(path.parent, heading and heading.label) for path, heading in zip(paths, found, strict=True)}
    if len(series) > 1 or len(set(numbers)) < len(corpus) or numbers == sorted(numbers):
        return None
    order = sorted(range(len(corpus)), key=numbers.__getitem__)
    return Corpus(tuple(corpus.documents[at] for at in order), corpus.notes)
