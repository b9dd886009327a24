"""What the user gave, read into a corpus."""

import hashlib
import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

from attribution.errors import InputError
from attribution.reading.books.cuts import chapters
from attribution.reading.books.headings import numbering
from attribution.reading.cleaning.body import to_document
from attribution.reading.documents import Corpus, Document
from attribution.reading.drafts import Draft
from attribution.reading.files import Intake, on_disk, uploaded
from attribution.reading.gathering import Reading, gather
from attribution.reading.messages import messages_in
from attribution.reading.notes import note
from attribution.saving import expanded

Source: TypeAlias = str | Path | Sequence[str | Path] | Corpus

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


def read_files(
    files: Iterable[tuple[str, bytes]], *, known: bool = True, authors: Collection[str] = ()
) -> Reading:
    """Read uploads, each a relative path and its bytes. Only passing a limit raises `InputError`.

    Args:
        known: Whether the texts are meant to have authors, so that notes on those are of use.
        authors: Those who have texts already, so that a folder of one's name is surely theirs.
    """
    return gather(uploaded(files), Intake(), known=known, rooted=False, loaded=authors)


def from_text(text: str, name: str, author: str | None = None) -> Document:
    """A document from pasted text, cleaned as a plain text file is. A chat is not divided by sender."""
    documents = from_paste(text, name, author).documents
    return documents[0] if len(documents) == 1 else _pasted(Draft(_encodable(text), author), text, name)


def from_paste(text: str, name: str, author: str | None = None) -> Corpus:
    """Pasted text: one document, or one for each sender of a chat or each of several mails."""
    drafts = messages_in(Draft(_encodable(text), author))
    documents = tuple(_pasted(draft, text, name) for draft in drafts)
    named = [document.name for document in documents]
    return Corpus(documents, note(drafts[0].remark, named if drafts[0].remark else ()))


def _pasted(draft: Draft, text: str, name: str) -> Document:
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return to_document(draft, f"{name}/{draft.row}" if draft.row else name, digest)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _read(source: Source, *, known: bool) -> Corpus:
    if isinstance(source, Corpus):
        corpus = source
    else:
        paths = [source] if isinstance(source, str | Path) else list(source)
        intake = Intake()
        rooted = len(paths) == 1 and os.path.isdir(expanded(paths[0]))  # noqa: PTH112 (it never raises)
        corpus = gather(on_disk(paths, intake), intake, known=known, rooted=rooted)
    if not corpus:
        raise InputError(" ".join(("No text was found.", *(corpus.notes or ["Add at least one text."]))))
    return corpus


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
