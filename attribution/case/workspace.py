"""One visitor's texts, and the changes that the visitor can make to them."""

import secrets
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from attribution.case.merging import current, merged, without
from attribution.case.results import Results
from attribution.errors import InputError
from attribution.features.tokens import tokenise, tokens_of
from attribution.reading import Corpus, Document, read_book
from attribution.reading.authors import one_spelling
from attribution.reading.books.cuts import Cut, chapters, find_cuts
from attribution.reading.catalogues import described
from attribution.reading.gathering import Reading, Sheet
from attribution.reading.limits import check_total, size_of
from attribution.reading.notes import Note
from attribution.reading.tables import Columns

Role = Literal["known", "questioned", "reference", "book"]
ROLES: tuple[Role, ...] = get_args(Role)
Texts = Mapping[Role, Corpus]
SIGNED: tuple[Role, ...] = ("known", "reference")
"""The roles whose texts have authors."""
PASSING = {"saved": False}
"""Marks a field of the workspace that is no part of the case. The case file holds every other."""


@dataclass(eq=False)
class Workspace:
    """A corpus keeps its identity until the visitor changes it, and with it all that was derived from it.

    A change that raises `InputError` changes nothing.

    Attributes:
        manuscript: The file from which the book's chapters are cut, if it came as one.
        settings: For each page, the values of its settings by name.
        edition: Changes when settings are replaced, so that the widgets that show them start afresh.
        admit: Hears the size in bytes that the texts are about to grow to, and may refuse it.
        guesses: For each role, the ways in which its last drop may name its authors.
        sheets: For each role, the tables whose columns can be chosen anew.
        words: The length of each text, so that a correction does not count them all again.
        results: What the pages have worked out from these texts.
        outcomes: For each role, whether the last change worked, and a sentence on it.
        revision: Counts the changes, so that a table knows when its pending edits are out of date.
        touring: The visitor has opened an example, so pages show theirs until the visitor loads a text.
    """

    texts: dict[Role, Corpus] = field(default_factory=lambda: {role: Corpus(()) for role in ROLES})
    manuscript: Document | None = None
    cuts: tuple[Cut, ...] = ()
    settings: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False)
    edition: str = field(default_factory=lambda: secrets.token_hex(4), metadata=PASSING)
    admit: Callable[["Workspace", int], None] | None = field(default=None, repr=False, metadata=PASSING)
    words: dict[str, int] = field(default_factory=dict, repr=False, metadata=PASSING)
    results: Results = field(default_factory=Results, repr=False, metadata=PASSING)
    outcomes: dict[Role, tuple[bool, str]] = field(default_factory=dict, metadata=PASSING)
    revision: int = field(default=0, metadata=PASSING)
    touring: bool = field(default=False, metadata=PASSING)
    guesses: dict[Role, tuple[Mapping[str, str | None], ...]] = field(
        default_factory=dict, repr=False, metadata=PASSING
    )
    sheets: dict[Role, tuple[Sheet, ...]] = field(default_factory=dict, repr=False, metadata=PASSING)

    @property
    def is_empty(self) -> bool:
        return not any(self.texts.values())

    @property
    def usable(self) -> dict[Role, Corpus]:
        """The texts, without the known ones that have no author yet."""
        known = self.texts["known"]
        return {**self.texts, "known": known if all(d.author for d in known) else known.derive(_with_authors)}

    @property
    def size(self) -> int:
        """Of all the texts, in bytes."""
        return sum(corpus.derive(size_of) for corpus in self.texts.values())

    @property
    def authors(self) -> set[str]:
        """Those of the known texts."""
        return {document.author for document in self.texts["known"] if document.author}

    def add(self, role: Role, new: Corpus, *, afresh: bool = False) -> int:
        """Add texts to those in a role, or put them in their place `afresh`; return how many were new.

        A text that is already there is skipped. Another text of the same name is kept, under a new one.
        A book that came as one file is always replaced.
        """
        if isinstance(new, Reading) and new.catalogues and self._describe(new) and not new:
            return 0
        if not new:
            raise InputError(" ".join(["No text was found in that.", *new.notes[:3]]))
        old = Corpus(()) if afresh or (role == "book" and self.manuscript) else self.texts[role]
        return self._add(role, old, new)

    def choose_columns(self, role: Role, sheet: Sheet, columns: Columns) -> None:
        """Read a table again, from other columns."""
        if not (new := sheet.read(columns)):
            raise InputError("That column holds no words.")
        old = self.texts[role]
        kept = tuple(document for document in old if not sheet.holds(document))
        self._add(
            role, Corpus(kept, without(old.notes, lambda _, name: name.startswith(f"{sheet.name}/"))), new
        )

    def _describe(self, new: Reading) -> bool:
        """Give the texts that are held the facts of new metadata files; return whether any is listed."""
        listed = False
        for role, old in self.texts.items():
            documents, notes = described(old.documents, new.catalogues)
            if fitting := [sentence for sentence in notes if not isinstance(sentence, Note)]:
                self._set(role, Corpus(documents, tuple(dict.fromkeys([*old.notes, *fitting]))))
                listed = True
        return listed

    def _add(self, role: Role, old: Corpus, new: Corpus) -> int:
        unsigned = new.documents if role in SIGNED else [replace(d, author=None) for d in new]
        documents, added = merged(old.documents, unsigned)
        notes = current(old.notes, new.notes, added)
        if not added and set(notes) == set(old.notes):
            return 0
        if role != "book":
            self._set(role, Corpus(documents, notes))
        elif len(documents) == 1:
            self._split(documents[0], find_cuts(documents[0]), notes)
        else:
            self._set(role, read_book(Corpus(documents, notes)))
            self.manuscript, self.cuts = None, ()
        if added:
            self._keep_choices(role, old, new, added)
        return len(added)

    def _keep_choices(self, role: Role, old: Corpus, new: Corpus, added: Mapping[str, str]) -> None:
        ways, sheets = (new.guesses, new.sheets) if isinstance(new, Reading) else ((), ())
        renamed = tuple({now: way[name] for name, now in added.items()} for way in ways)
        self.guesses[role] = renamed if role in SIGNED else ()
        held = self.sheets.get(role, ()) if old else ()
        by_file = {(s.name, s.sha256): s for s in (*held, *sheets)}
        self.sheets[role] = tuple(by_file.values())

    def restore(self, texts: Texts, **saved: Any) -> None:
        """Take up a saved case just as it was: its texts, and its other fields by name."""
        for role, corpus in texts.items():
            self._set(role, corpus)
        vars(self).update(saved)

    def reset(self, page: str) -> None:
        """Put a page's settings back to their defaults."""
        self.settings.pop(page, None)
        self.edition = secrets.token_hex(4)

    def remove(self, role: Role, names: Collection[str]) -> None:
        old = self.texts[role]
        kept = tuple(document for document in old if document.name not in names)
        notes = without(old.notes, lambda sentence, name: not sentence.skipped and name in names)
        self._set(role, Corpus(kept, notes if kept else ()))
        # Other columns would bring back the rows that were removed.
        gone = [document for document in old if document.name in names]
        self.sheets[role] = tuple(s for s in self.sheets.get(role, ()) if not any(map(s.holds, gone)))
        if role == "book" and not kept:
            self.manuscript, self.cuts = None, ()

    def name_authors(self, role: Role, authors: Mapping[str, str | None]) -> None:
        """Give texts, by name, the authors that the visitor typed; a blank means none."""
        old = self.texts[role]
        others = {d.author for d in old if d.author and d.name not in authors}
        spelt = dict(zip(authors, one_spelling(list(map(tidy, authors.values())), others), strict=True))
        documents = tuple(replace(d, author=spelt[d.name]) if d.name in spelt else d for d in old)
        if documents != old.documents:
            self._set(role, Corpus(documents, old.notes))

    def name_work(self, name: str, work: str | None) -> None:
        """Say which work a known text is a piece of. With a blank it is a work of its own."""
        old = self.texts["known"]
        documents = tuple(replace(d, work=tidy(work) or name) if d.name == name else d for d in old)
        self._set("known", Corpus(documents, old.notes))

    def split(self, choose: Callable[[Document], Iterable[Cut]]) -> None:
        """Cut the manuscript anew, at the cuts that `choose` gives for it."""
        if self.manuscript:
            self._split(self.manuscript, choose(self.manuscript), ())

    def _split(self, manuscript: Document, cuts: Iterable[Cut], notes: tuple[str, ...]) -> None:
        ordered = tuple(sorted(cuts))
        book = chapters(manuscript, ordered)
        self._set("book", Corpus(book.documents, notes + book.notes))
        self.manuscript, self.cuts = manuscript, ordered

    def _set(self, role: Role, corpus: Corpus) -> None:
        texts = {**self.texts, role: corpus}
        held = [document for each in texts.values() for document in each]
        check_total(held)
        if self.admit and (size := size_of(held)) > self.size:
            self.admit(self, size)
        uncounted = [document.text for document in corpus if document.text not in self.words]
        if uncounted:
            # Where all are new, the pages can use these tokens too.
            tokens = corpus.derive(tokens_of) if len(uncounted) == len(corpus) else tokenise(uncounted)
            self.words.update(zip(uncounted, tokens.words.tolist(), strict=True))
        if role == "book" and not {d.sha256 for d in corpus} & {d.sha256 for d in self.texts[role]}:
            self.reset("chapters")  # What is known of one book must not carry over to the next.
        # One more questioned text leaves the known texts' models as they are, and takes no text away.
        if role != "questioned" or not set(self.texts[role]) <= set(corpus):
            self.results.forget()
        self.texts, self.words = texts, {document.text: self.words[document.text] for document in held}


def _with_authors(known: Corpus) -> Corpus:
    return Corpus(tuple(document for document in known if document.author), known.notes)


def tidy(name: str | None) -> str | None:
    """A typed name in the form that folder names take, so that the two match.

    >>> tidy("  Author   A "), tidy(" ")
    ('Author A', None)
    """
    return unicodedata.normalize("NFC", " ".join((name or "").split())) or None
