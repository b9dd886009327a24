"""Which known author is behind each hand? All of a hand's text is attributed at once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from attribution.methods.attribute.verdict import Outcome, attribute
from attribution.reading import Corpus, Document
from attribution.reading.authors import one_spelling
from attribution.wording import listed

# If someone else is likelier than all the known authors, a name must be this clear among them.
_CLEAR = 0.9
_CONSISTENT = 0.75  # The share of a lone known author's words that must favour one hand.


@dataclass(frozen=True)
class Name:
    """A hand's author, or `None` for someone else.

    Attributes:
        sure: The verdict names them. Otherwise they are only the closest.
        probability: That they wrote the hand's text; NaN if it cannot be measured.
    """

    author: str | None = None
    sure: bool = False
    probability: float = np.nan

    @property
    def sentence(self) -> str:
        return f"The style {'points' if self.sure else 'is closest'} to {self.author}."


def authors_of(known: Corpus) -> set[str | None]:
    return {document.author for document in known}


def spelt_as_known(authors: Sequence[str], known: Corpus) -> list[str]:
    """Typed names in one spelling each, which is that of the known texts where they have one."""
    return [name or "" for name in one_spelling(authors, sorted(filter(None, authors_of(known))))]


def name_hands(texts: Sequence[str], known: Corpus) -> list[Name]:
    """A name for each hand's text. Several may get the same one."""
    if len(authors_of(known)) < 2:
        return _by_one_author(texts, known)
    table = attribute(known, Corpus(tuple(Document(str(at), text) for at, text in enumerate(texts)))).table
    return [
        Name()
        if pd.isna(row.closest)
        or row.verdict in (Outcome.NONE, Outcome.FOREIGN)
        or (row.outsider > 0.5 and row.probability < _CLEAR)
        else Name(row.closest, pd.notna(row.author), row.chance)
        for row in table.itertuples()
    ]


def distinct(names: Sequence[Name]) -> list[Name]:
    """Where hands share an author, the likeliest keeps the name and the others are someone else.

    >>> [name.author for name in distinct([Name("A", False, 0.4), Name("A", True, 0.9), Name("B")])]
    [None, 'A', 'B']
    """
    ranked = sorted(
        range(len(names)), key=lambda at: (names[at].sure, np.nan_to_num(names[at].probability), -at)
    )
    keepers = {names[at].author: at for at in ranked}
    return [name if keepers[name.author] == at else Name() for at, name in enumerate(names)]


def naming_notes(hands: Mapping[str, Name], known: Collection[str | None], *, marked: bool) -> list[str]:
    """What the names of these hands rest on, given the `known` authors and whether any text was `marked`."""
    unnamed = [hand for hand, name in hands.items() if not name.author]
    unsure = [hand for hand, name in hands.items() if name.author and not name.sure]
    if len(known) == 1 and unsure:
        return ["A lone known author is given the hand most like theirs, even if they wrote nothing here."]
    if len(known) == 1 and not marked:
        return ["No hand was matched to the known author. Add rivals, or ask “Same author?”."]
    notes = []
    if unsure:
        notes.append(f"Only the closest of the known authors, and not clearly the writer: {listed(unsure)}.")
    if len(known) > 1 and unnamed:
        notes.append(f"No known author could be matched to {listed(unnamed)}.")
    return notes


def _by_one_author(texts: Sequence[str], known: Corpus) -> list[Name]:
    """With no rival to compare them with, the author can only be matched to the hand most like them."""
    names = [Name()] * len(texts)
    if not known or len(texts) < 2:
        return names
    hands = Corpus(tuple(Document(f"{at}/text", text, f"Hand {at}") for at, text in enumerate(texts)))
    table = attribute(hands, Corpus(tuple(replace(document, author=None) for document in known))).table
    usable = table[~table["verdict"].isin([Outcome.NONE, Outcome.FOREIGN])]
    for hand, words in usable.groupby("closest")["words"].sum().items():
        if words >= _CONSISTENT * table["words"].sum():
            names[int(hand.removeprefix("Hand "))] = Name(known.documents[0].author)
    return names
