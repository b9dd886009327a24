"""Long texts cut into pieces of like length."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from attribution.features.tokens import tokenise, tokens_of
from attribution.reading import Corpus

PIECE = 1000
"""Tokens in a piece."""


def cuts(length: int, size: int = PIECE, fewest: int = 1) -> list[int]:
    """The bounds of equal pieces of about `size` tokens.

    >>> cuts(2900), cuts(10), cuts(10, fewest=2), cuts(0)
    ([0, 966, 1933, 2900], [0, 10], [0, 5, 10], [0])
    """
    pieces = min(max(round(length / size), fewest), length)
    return [at * length // max(pieces, 1) for at in range(pieces + 1)]


def excerpt(corpus: Corpus, text: int, start: int, stop: int) -> str:
    """One text from token `start` to token `stop`."""
    tokens = corpus.derive(tokens_of)
    places = tokens.places[tokens.of(text)]
    return corpus.documents[text].text[places[start] : places[stop] if stop < len(places) else None].rstrip()


def pieces_of(
    corpus: Corpus, texts: Iterable[int], most: int | None = None
) -> tuple[list[str], NDArray[np.intp]]:
    """The pieces of some texts, or an even sample of `most` of each; and each piece's text."""
    lengths, spans = np.diff(corpus.derive(tokens_of).bounds).tolist(), []
    for at, text in enumerate(texts):
        own = list(pairwise(cuts(lengths[text])))
        spans += [(at, text, *own[piece]) for piece in spaced(len(own), most or len(own))]
    return [excerpt(corpus, *span[1:]) for span in spans], np.array([span[0] for span in spans], np.intp)


def openings(texts: Sequence[str], length: int) -> list[str]:
    """The first `length` tokens of each text.

    >>> openings(["One, two three.", "Four"], 3)
    ['One, two ', 'Four']
    """
    tokens = tokenise(texts)
    ends = (tokens.places[tokens.of(at)][length:][:1].tolist() or [None] for at in range(len(texts)))
    return [text[: end[0]] for text, end in zip(texts, ends, strict=True)]


def spaced(count: int, most: int) -> NDArray[np.intp]:
    """At most `most` evenly spaced places among `count`.

    >>> spaced(10, 3).tolist(), spaced(2, 3).tolist()
    ([1, 5, 8], [0, 1])
    """
    taken = min(count, most)
    return (2 * np.arange(taken) + 1) * count // max(2 * taken, 1)


def fair_share(wanted: NDArray[np.intp], budget: int) -> int:
    """The highest limit on each that keeps the total within the budget.

    >>> fair_share(np.array([2, 50, 90]), 62)
    30
    """
    ordered = np.sort(wanted)
    limits = (budget - (np.cumsum(ordered) - ordered)) // np.arange(len(ordered), 0, -1)
    return int(min(limits.max(), ordered[-1]))
