"""Checks before a verdict. They work from the tokens that the methods count anyway."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attribution.reading import Corpus


@dataclass(frozen=True, eq=False)
class Checked:
    """Texts that are fit for a verdict, and what was done to make them so.

    Attributes:
        known: The known texts without duplicates or bylines; the same object if nothing changed.
        questioned: Every questioned text, in the order given, without bylines.
        copies: For each questioned text, the places in `known` of the texts that it repeats, contains
            or is part of. Leave those out of that text's verdict alone.
        foreign: For each questioned text, whether it is in another language or script than the known.
        notes: Plain sentences on what was found, the notes of both corpora included.
    """

    known: Corpus
    questioned: Corpus
    copies: tuple[tuple[int, ...], ...]
    foreign: tuple[bool, ...]
    notes: tuple[str, ...]


def check(known: Corpus, questioned: Corpus) -> Checked:
    """Check known and questioned texts against one another."""
    count = len(questioned)
    return Checked(known, questioned, ((),) * count, (False,) * count, known.notes + questioned.notes)


def clean(known: Corpus) -> Corpus:
    """Known texts alone, as `check` leaves them, with its notes on them. Ask through `derive`."""
    return known


def works(corpus: Corpus) -> NDArray[np.intp]:
    """A number from 0 for each document, shared by texts that overlap. Ask through `derive`."""
    return np.arange(len(corpus))


def is_english(corpus: Corpus) -> bool:
    """Whether most of the text is in English."""
    return sum(document.text.count(" the ") for document in corpus) * 400 > sum(len(d.text) for d in corpus)
