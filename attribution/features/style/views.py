"""The views of a text. Each is a kind of n-gram, and names are masked in all of them.

To add one, add a line to `VIEWS` and run `make fit`, which gives it a weight.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from attribution.features.characters import MARK, OTHER_STOPS, SPACE, encode, lower
from attribution.features.style.lexicon import COMMON, Lexicon
from attribution.features.style.ngrams import Ngrams, scramble
from attribution.features.style.scan import END, Scan

Symbols = NDArray[np.uint32]

_NAME = np.uint32(1)
_CAPITAL = np.uint32(8)  # Added to a kind of character.
_STOPS, _PAUSES = ".!?" + OTHER_STOPS + END, ",;:—、،"


class Tagged:
    """A scan with what a lexicon tells of it.

    Attributes:
        ranks, names: For each token, as `Lexicon.look_up` gives them.
        kinds, firsts: For each token, the kind of its first character, and that character in lower case.
        spelt: For each character, whether it is part of a word.
    """

    def __init__(self, scan: Scan, lexicon: Lexicon) -> None:
        self.scan = scan
        self.ranks, self.names = lexicon.look_up(scan)
        self.kinds, self.firsts = scan.kinds.take(scan.starts), lower(scan.codes.take(scan.starts))
        self.spelt = (scan.kinds != SPACE) & (scan.kinds != MARK)
        self._tokens = np.arange(len(self.ranks), dtype=np.int32)

    def of_characters(self, symbols: Symbols, *orders: int) -> Ngrams:
        """The n-grams of one symbol for each character."""
        return Ngrams(symbols, self.scan.character_bounds, orders, self.scan.tokens)

    def of_tokens(self, symbols: Symbols, *orders: int) -> Ngrams:
        """The n-grams of one symbol for each token."""
        return Ngrams(symbols, self.scan.bounds, orders, self._tokens)

    def masked(self, symbols: Symbols) -> Symbols:
        """One symbol for each token, with the same one for every name."""
        return np.where(self.names, _NAME, symbols)

    def distorted(self, kept: int) -> Symbols:
        """Stamatatos's text distortion: marks and the `kept` commonest tokens stay, and the rest lose
        all but their kind and case."""
        scan, is_mark = self.scan, self.kinds == MARK
        shapes = np.where(is_mark, scan.codes.take(scan.starts), self.kinds + _CAPITAL * scan.capitalised)
        return self.masked(np.where((self.ranks < kept) & ~is_mark, scan.words + scan.capitalised, shapes))

    def since(self, marked: NDArray[np.bool_], steps: float) -> Symbols:
        """Each token's distance from the last marked one before it, in so many steps for each doubling."""
        last = np.maximum.accumulate(np.r_[-1, np.where(marked, self._tokens, -1)])[:-1]
        return np.round(steps * np.log2(self._tokens - last)).astype(np.uint32)

    @cached_property
    def characters(self) -> Ngrams:
        """The characters, with one symbol in place of each name."""
        in_name = self.names.take(self.scan.tokens) & self.spelt
        return self.of_characters(np.where(in_name, _NAME, self.scan.codes)).only(
            ~(in_name & self.scan.inner)
        )

    @property
    def common(self) -> NDArray[np.bool_]:
        return (self.ranks < COMMON) | (self.kinds == MARK)


@dataclass(frozen=True)
class View:
    name: str
    build: Callable[[Tagged], Ngrams]


def _punctuation(text: Tagged) -> Ngrams:
    """Marks and spaces, with each word cut down to its kind and case."""
    scan = text.scan
    outline = np.where(text.spelt, scan.kinds + _CAPITAL * scan.capitals + np.uint32(64), scan.codes)
    return text.of_characters(outline, 1, 2, 3, 4, 5).only(~(text.spelt & scan.inner))


def _clauses(text: Tagged) -> Ngrams:
    """The length of each clause, with the mark that ends it."""
    pauses = np.isin(text.firsts, encode(_STOPS + _PAUSES))
    return text.of_tokens(scramble(text.since(pauses, 1.5)) + text.firsts, 1, 2).only(pauses)


def _positions(text: Tagged) -> Ngrams:
    """Each common word, with its place in the sentence."""
    places = scramble(text.since(np.isin(text.firsts, encode(_STOPS)), 1))
    return text.of_tokens(places + text.masked(text.scan.long_stems), 1).only(text.common)


def _frames(text: Tagged) -> Ngrams:
    """Each stem between its neighbours, where those are common."""
    stems = text.masked(text.scan.long_stems)
    around = np.where(text.common, stems, np.uint32(0))
    framed = scramble(scramble(np.roll(around, 1)) + np.roll(around, -1)) + stems
    return text.of_tokens(framed, 1).only(text.firsts != ord(END))


VIEWS = (
    View("characters 2-4", lambda text: replace(text.characters, orders=(2, 3, 4))),
    View("characters 5", lambda text: replace(text.characters, orders=(5,))),
    View("short stems", lambda text: text.of_tokens(text.masked(text.scan.short_stems), 1)),
    View(
        "long stems",
        lambda text: text.of_tokens(text.masked(text.scan.long_stems + text.scan.capitalised), 1),
    ),
    View(
        "stem pairs",
        lambda text: text.of_tokens(text.masked(text.scan.short_stems + text.scan.capitalised), 2),
    ),
    View("punctuation", _punctuation),
    View("common words 2-3", lambda text: text.of_tokens(text.distorted(COMMON), 2, 3)),
    View("commonest words 4", lambda text: text.of_tokens(text.distorted(50), 4)),
    View("clause lengths", _clauses),
    View("word positions", _positions),
    View("word frames", _frames),
)
