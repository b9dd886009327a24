"""Known texts as a guide to a book: the chapters that they clearly give to an author become anchors."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from attribution.arrays import Floats
from attribution.checks.overlaps import copies
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.verdict import attribute
from attribution.methods.hands.book import UNLABELLED, Anchors, Book, Constraints, Labels, constraints_of
from attribution.methods.hands.naming import Name, authors_of, distinct, name_hands, spelt_as_known
from attribution.reading import Corpus
from attribution.reading.notes import note

_CLEAR = 0.8  # The probability, with someone else allowed for, at which a chapter guides the rest.
_LEAST_SHARE = 0.04  # Of the chapters, for an author to count: among many verdicts, one or two are wrong.
_FEW_CHAPTERS = 10  # Below this, a single chapter is enough.


@dataclass(frozen=True, eq=False)
class Guide:
    """What the known texts say of a book.

    Attributes:
        known: The known texts that are no part of the book.
        anchors: The user's, and those that the known texts add.
        probabilities: For each chapter, that of its closest known author; 1 if it is a known text.
        added: How many authors the known texts find in the book.
    """

    book: Book
    known: Corpus
    anchors: Anchors
    probabilities: Floats
    added: int
    notes: tuple[str, ...]

    def names(self, labels: Labels, anchored: Constraints) -> list[Name]:
        """A name for each hand: the anchors' authors, then any known author whom its chapters point to."""
        names = [Name(author, True, 1.0) for author in anchored.authors]
        if not self.known or labels.max() < len(names):
            return names + [Name()] * (labels.max() + 1 - len(names))
        chapters = np.array([chapter.text for chapter in self.book.chapters], object)
        texts = ["\n\n".join(chapters[labels == hand]) for hand in range(labels.max() + 1)]
        return distinct(names + name_hands(texts, self.known)[len(names) :])


def guide_of(book: Book, known: Corpus, anchors: Anchors, authors: int | None) -> Guide:
    probabilities = np.ones(len(book.names))
    if not known:
        return Guide(book, known, anchors, probabilities, 0, ())
    spelt = spelt_as_known([author for _, author in anchors], known)
    anchors = tuple(zip((file for file, _ in anchors), spelt, strict=True))
    given = constraints_of(book, anchors, authors)
    found, known = _repeated(book, known)
    notes = known.notes
    if len(authors_of(known)) > 1:
        result = attribute(known, book.chapters)
        chances = result.table["chance"]
        clear = result.table["author"].where(chances >= _CLEAR)
        fewest = max(1 + (len(clear) >= _FEW_CHAPTERS), _LEAST_SHARE * len(clear))
        probabilities, notes = chances.where(found.isna(), 1).to_numpy(), result.notes
        found = found.fillna(clear.where(clear.map(clear.value_counts()) >= fewest))
    found = found.where(given.labels == UNLABELLED)
    # The user's number of authors stands: it leaves room for so many more, and needs so many free chapters.
    room = list(dict.fromkeys([*given.authors, *found.value_counts().index]))[:authors]
    found = found[found.isin(room)]
    spare = (given.labels == UNLABELLED).sum() - len(found)
    if authors and len(room) + spare < authors:
        found = found[~found.duplicated()]
    added = tuple((book.names[at], author) for at, author in found.items())
    return Guide(book, known, tuple(sorted(anchors + added)), probabilities, found.nunique(), notes)


def _repeated(book: Book, known: Corpus) -> tuple[pd.Series, Corpus]:
    """The author of each chapter that a known text is an excerpt of, and the other known texts."""
    repeats, words = copies(known, book.chapters), book.chapters.derive(tokens_of).words
    sources = sorted({at for texts in repeats for at in texts})
    # A known text that holds the whole book is a copy of it, and says nothing of any one chapter.
    excerpts = {at for at in sources if words[[at in texts for texts in repeats]].sum() < 0.9 * words.sum()}
    claims = [{known.documents[at].author for at in excerpts.intersection(texts)} for texts in repeats]
    found = pd.Series([claim.pop() if len(claim) == 1 else None for claim in claims], dtype="str")
    if not sources:
        return found, known
    notes = note(
        "Known texts that stand in the book itself were taken to mark those chapters: {}.",
        [known.documents[at].name for at in sources],
    )
    return found, Corpus(
        tuple(text for at, text in enumerate(known) if at not in sources), (*notes, *known.notes)
    )
