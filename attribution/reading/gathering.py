"""Files into documents with authors, and the guesses that this took."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from attribution.reading.authors import FILE_NAMES, FOLDERS, Naming, key, namings, one_spelling, senders
from attribution.reading.catalogues import described
from attribution.reading.cleaning.body import to_document
from attribution.reading.documents import Corpus, Document
from attribution.reading.drafts import Draft
from attribution.reading.files import File, Intake, unzipped
from attribution.reading.formats import drafts_of
from attribution.reading.messages import messages_in
from attribution.reading.notes import note
from attribution.reading.order import natural_order
from attribution.reading.tables import Catalogue, Columns, Table

_NO_WORDS = "No words were found. Check that it is the right file."
_NO_OWN_WORDS = "It holds no words of its sender's own, only what is quoted, forwarded or attached."


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table that was read, kept so that the user can choose other columns.

    Attributes:
        file: The name of the file that holds it.
        folder: The author of its rows if no column names theirs.
    """

    file: str
    sha256: str
    table: Table
    folder: str | None = None

    @property
    def name(self) -> str:
        return f"{self.file}/{self.table.name}".rstrip("/")

    def holds(self, document: Document) -> bool:
        return document.sha256 == self.sha256 and document.name.startswith(f"{self.name}/")

    def read(self, columns: Columns) -> "Reading":
        """The table's texts, from other columns."""
        intake, table = Intake(), self.table.choosing(columns)
        texts = _texts(File(self.file, (), 0, bytes), self.sha256, table.drafts(), intake)
        authors = one_spelling([self.folder if columns.author is None else t.document.author for t in texts])
        return Reading(_in_order(texts, authors)[0], intake.notes, sheets=(replace(self, table=table),))


@dataclass(frozen=True, eq=False)
class Reading(Corpus):
    """A corpus fresh from its files.

    Attributes:
        guesses: If folders and file names can be read in several ways: each way's author for each text by
            name, the one taken first.
        catalogues: The metadata files among them, by name.
    """

    guesses: tuple[Mapping[str, str | None], ...] = field(default=(), repr=False)
    sheets: tuple[Sheet, ...] = field(default=(), repr=False)
    catalogues: tuple[tuple[str, Catalogue], ...] = field(default=(), repr=False)


@dataclass(slots=True)
class _Text:
    file: File
    document: Document
    sender: str
    table: Table | None


def gather(
    found: Iterable[File], intake: Intake, *, known: bool, rooted: bool, loaded: Collection[str] = ()
) -> Reading:
    """Read files; see `authors.namings` for `rooted` and `loaded`."""
    texts: list[_Text] = []
    listings: dict[str, Catalogue] = {}
    for file, data in intake.loaded(intake.admit(found)):
        with intake.trying(file.name):
            try:
                drafts = drafts_of(file.name, data, intake.budget)
                texts += _texts(file, hashlib.sha256(data).hexdigest(), drafts, intake)
            except Catalogue as catalogue:
                listings[file.name] = catalogue.with_traceback(None)
    texts = _once(texts)
    ways = _attributions(texts, loaded, rooted)
    source, authors = ways[0]
    intake.budget.limits.check(authors=len(set(authors) - {None}) if known else 0)
    documents, names = _in_order(texts, authors)
    sheets = {
        text.table: Sheet(
            text.file.name, text.document.sha256, text.table, None if text.document.author else a
        )
        for text, a in zip(texts, authors, strict=True)
        if text.table
    }
    catalogues = tuple(sorted(listings.items()))
    documents, facts = described(documents, catalogues)
    notes = intake.notes + facts
    if known and any(authors):
        guessed = source == FILE_NAMES or ways[1:]
        placed = {a for text, a in zip(texts, authors, strict=True) if a and not text.document.author}
        notes += note(source, placed if guessed else ())
        notes += note("No author's folder or name goes with {}.", [d.name for d in documents if not d.author])
    guesses = tuple(dict(zip(names, authors, strict=True)) for _, authors in ways) if ways[1:] else ()
    tables = tuple(sorted(sheets.values(), key=lambda sheet: sheet.name))
    return Reading(documents, notes, guesses, tables, catalogues)


def _texts(file: File, sha256: str, drafts: Iterable[Draft], intake: Intake) -> list[_Text]:
    texts = []
    for whole in drafts:
        for draft in [whole] if whole.mail else messages_in(whole):
            name = f"{file.name}/{draft.row}" if draft.row else file.name
            document = to_document(draft, name, sha256)
            if not any(map(str.isalpha, document.text)):
                intake.skipped[_NO_OWN_WORDS if draft.mail else _NO_WORDS].append(name)
                continue
            texts.append(_Text(file, document, "" if draft.table else draft.sender, draft.table))
            if draft.remark:
                intake.remarks[draft.remark].append(name)
    return texts


def _once(texts: list[_Text]) -> list[_Text]:
    """Without the files of a zip that also stand unpacked beside it."""
    zipped = [text for text in texts if ".zip/" in text.file.name.lower()]
    loose = {(text.document.sha256, text.file.name) for text in texts} if zipped else set()
    again = {t.file for t in zipped if any((t.document.sha256, n) in loose for n in unzipped(t.file.name))}
    return [text for text in texts if text.file not in again] if again else texts


def _attributions(
    texts: list[_Text], loaded: Collection[str], rooted: bool
) -> list[tuple[str, tuple[str | None, ...]]]:
    """Each way to give the texts authors, with its source. Tables and chats name their own in every way."""
    signed = {text.file for text in texts if text.document.author and not text.sender}
    placed = [at for at, text in enumerate(texts) if not signed or text.file not in signed]
    mails = [at for at in placed if texts[at].sender]

    def applied(naming: Naming, *, mail_too: bool = False) -> tuple[str | None, ...]:
        authors = [text.document.author for text in texts]
        for at, author in zip(placed, naming.authors, strict=True):
            authors[at] = author
        if mails and not mail_too:
            folders = set(naming.authors) - {None}
            settled = {authors[at] for at in placed if not texts[at].sender or len(folders) > 1}
            settled |= {folder for folder in folders if folder and key(folder) in map(key, loaded)}
            sent = [(texts[at].sender, texts[at].document.author or "") for at in mails]
            for at, author in zip(mails, senders(sent, [authors[at] for at in mails], settled), strict=True):
                authors[at] = author
        return tuple(one_spelling(authors, loaded))

    found = namings([texts[at].file for at in placed], tables=signed, loaded=loaded, rooted=rooted)
    ways: dict[tuple[str | None, ...], str] = {}
    for naming in found:
        if not ways or any(naming.authors):
            ways.setdefault(applied(naming), naming.source)
    if mails and any(found[0].authors):
        ways.setdefault(applied(found[0], mail_too=True), FOLDERS)
    return [(source, authors) for authors, source in ways.items()]


def _in_order(texts: list[_Text], authors: Iterable[str | None]) -> tuple[tuple[Document, ...], list[str]]:
    """Sort so that chapter2 comes before chapter10, and give namesakes a numbered folder each.

    Returns the documents, and each text's name among them.
    """
    documents = [text.document for text in texts]
    signed = list(authors)
    by_name: dict[str, Document] = {}
    names = [""] * len(documents)
    copies: defaultdict[str, int] = defaultdict(lambda: 1)
    taken = {document.name for document in documents}
    for at, document in sorted(enumerate(documents), key=lambda each: (each[1].name, each[1].sha256)):
        name = document.name
        while name in by_name or (name != document.name and name in taken):
            copies[document.name] += 1
            folder, slash, own = document.name.rpartition("/")
            name = f"{folder}{slash}({copies[document.name]})/{own}"
        same = name == document.name and signed[at] == document.author
        by_name[name], names[at] = document if same else replace(document, name=name, author=signed[at]), name
    return tuple(by_name[name] for name in sorted(by_name, key=natural_order)), names
