"""A continuous text, and the passages of it whose authors the user knows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from natsort import natsorted
from numpy.typing import NDArray

from attribution.arrays import Places
from attribution.checks.overlaps import copies
from attribution.errors import InputError
from attribution.features.tokens import Tokens, offsets, tokenise, tokens_of
from attribution.methods.hands.book import UNLABELLED, Constraints
from attribution.methods.hands.naming import spelt_as_known
from attribution.methods.sequences.blocks import Blocks
from attribution.reading import Corpus, Document, read_book
from attribution.reading.books import find_cuts
from attribution.reading.notes import note

FEWEST_TEXT_WORDS = 1_000

_BREAK = "\n\n"
_SPACE = re.compile(r"\s+")
_UNSPACED = "\u0e00"  # Scripts without spaces come from here on, and each of their letters is a token.
_ACT_OR_SCENE = re.compile(r"(?i)\b(?:act|scene)[ _-]?[\dIVX]+(?![a-z])")
_ELLIPSIS = re.compile(r"…|\.\.\.")
_RUN = 5  # Words in a row by which an excerpt is recognised.
_VARIANT = 60  # Words; an excerpt from another edition may stray for so long.
_SHORTEST_EXCERPT = 40  # Words.
_WHOLE = 0.9  # A known text that holds this share of the text is a copy of it, and no excerpt.
_QUOTED = 60  # Characters of a passage in a message.


@dataclass(frozen=True, eq=False)
class Work:
    """One text, made of its parts laid end to end.

    Attributes:
        corpus: The text, as its only document.
        parts: The names of its chapters, scenes or files; none if it has no divisions.
        starts: The character at which each part starts.
        titled: The parts are the author's divisions, and not equal cuts.
    """

    corpus: Corpus
    parts: tuple[str, ...]
    starts: Places
    titled: bool

    @property
    def text(self) -> str:
        return self.corpus.documents[0].text

    @property
    def tokens(self) -> Tokens:
        return self.corpus.derive(tokens_of)

    @cached_property
    def sentences(self) -> Blocks:
        """Words are numbered as a word processor counts them, so that the user can find a place by one."""
        blocks = Blocks.sentences(self.text, self.tokens)
        spaces = np.fromiter((space.start() for space in _SPACE.finditer(self.text)), np.int32)
        words = np.flatnonzero(blocks.is_word)
        counted = np.zeros(len(blocks.ids), bool)
        counted[words] = np.diff(np.searchsorted(spaces, blocks.places[words]), prepend=-1) > 0
        unspaced = np.array([len(token) == 1 and token >= _UNSPACED for token in self.tokens.vocabulary])
        return replace(blocks, is_word=counted | (blocks.is_word & unspaced[blocks.ids]))

    @cached_property
    def part_bounds(self) -> Places:
        """Part `i` holds tokens `part_bounds[i]` to `part_bounds[i + 1]`."""
        return np.searchsorted(self.sentences.places, np.append(self.starts, len(self.text)))

    @cached_property
    def _words(self) -> tuple[Places, NDArray[np.uint64]]:
        """The tokens that are words, and their hashes."""
        return np.flatnonzero(self.tokens.is_word[self.tokens.ids]), _hashed_words(self.tokens, 0)

    def passage(self, quoted: str) -> slice:
        """The tokens of a named part, or of a passage quoted whole or as “first words … last words”."""
        for names in (self.parts, [part.partition(" ")[2] for part in self.parts]):  # Or without its number.
            if quoted and names.count(quoted) == 1:
                return slice(*self.part_bounds[names.index(quoted) :][:2])
        shown = quoted if len(quoted) <= _QUOTED else f"{quoted[:_QUOTED]}…"
        pieces = _ELLIPSIS.split(quoted)
        first, last = (quoted, quoted) if len(self._find(quoted)[0]) else (pieces[0], pieces[-1])
        starts, stops = self._find(first)[0], self._find(last)[1]
        if len(starts) > 1:
            raise InputError(f"The passage “{shown}” could start in several places. Give more of its words.")
        if not len(starts) or not (stops > starts[0]).any():
            raise InputError(
                f"The passage “{shown}” is not in the text. Copy it whole, or give its first and last words "
                "with “…” between them."
            )
        return slice(starts[0], stops[stops > starts[0]][0])

    def excerpts(self, tokens: Tokens, at: int) -> list[slice]:
        """The passages that also stand in text `at` of `tokens`."""
        places, words = self._words
        hits = np.flatnonzero(np.isin(_runs(words), _runs(_hashed_words(tokens, at))))
        runs = np.split(hits, np.flatnonzero(np.diff(hits) > _VARIANT) + 1)
        return [
            slice(places[run[0]], places[run[-1] + _RUN - 1] + 1)
            for run in runs
            if len(run) >= _SHORTEST_EXCERPT
        ]

    def _find(self, phrase: str) -> tuple[Places, Places]:
        """The tokens at which a phrase starts and stops, wherever it occurs. Only its words count."""
        (places, words), wanted = self._words, _hashed_words(tokenise([phrase]), 0)
        found = np.arange(len(words) - len(wanted) + 1 if len(wanted) else 0)
        for step, word in enumerate(wanted):
            found = found[words[found + step] == word]
        return places[found], places[found + len(wanted) - 1] + 1


def has_titles(book: Corpus) -> bool:
    """Whether most of a book's parts are called something other than their first words."""
    openings = ((part.name.partition(" ")[2].removesuffix("…"), part.text[:200].split()) for part in book)
    return 2 * sum(bool(name) and " ".join(words).startswith(name) for name, words in openings) < len(book)


def is_play(book: Corpus) -> bool:
    """Whether most of a book's parts are acts or scenes."""
    return 2 * sum(bool(_ACT_OR_SCENE.search(part.name)) for part in book) > len(book)


def work_of(corpus: Corpus) -> Work:
    """Join what the user gave. One file loses its headings and its front and back matter, if it has any."""
    undivided = len(corpus) == 1 and not any(cut.chosen for cut in find_cuts(corpus.documents[0]))
    parts = corpus if undivided else read_book(corpus)
    text = Document(
        corpus.documents[0].name if len(corpus) == 1 else "the text", _BREAK.join(p.text for p in parts)
    )
    starts = offsets([len(part.text) + len(_BREAK) for part in parts])[:-1]
    work = Work(Corpus((text,), parts.notes), tuple(part.name for part in parts), starts, has_titles(parts))
    if (words := int(work.tokens.words[0])) < FEWEST_TEXT_WORDS:
        raise InputError(
            f"The text has {words:,} words, and a change of hand can be seen only in {FEWEST_TEXT_WORDS:,} "
            "or more. Give more of it."
        )
    return work if len(parts) > 1 else Work(work.corpus, (), starts[:0], False)


def marked(work: Work, marks: Mapping[str, str], known: Corpus) -> tuple[Constraints, Corpus]:
    """Each token's author as far as the user gave it, and the known texts that are no part of the work."""
    given = [(work.passage(str(quoted)), str(author or "")) for quoted, author in marks.items()]
    if not all(author.strip() for _, author in given):
        raise InputError("A passage is marked, but with no author. Give the author's name.")
    repeated, excerpts = copies(known, work.corpus)[0] if known else (), []
    for at in repeated:
        passages = work.excerpts(known.derive(tokens_of), at)
        if 0 < sum(span.stop - span.start for span in passages) < _WHOLE * len(work.tokens.ids):
            given += [(span, known.documents[at].author or "") for span in passages]
            excerpts.append(at)
    spelt = spelt_as_known([author for _, author in given], known)
    authors = tuple(natsorted(sorted(set(spelt))))
    labels = np.full(len(work.tokens.ids), UNLABELLED)
    for (span, _), author in zip(given, spelt, strict=True):
        taken = (labels[span] != UNLABELLED) & (labels[span] != authors.index(author))
        if 2 * taken.sum() > len(taken):
            opening = " ".join(work.text[work.sentences.places[span.start] :][:_QUOTED].split())
            raise InputError(f"The passage that begins “{opening}…” is given two authors. Keep one.")
        labels[span] = authors.index(author)
    if not repeated:
        return Constraints(authors, labels), known
    names = [document.name for document in known]
    notes = (
        *note(
            "Known texts that stand in the text itself were taken as marked passages: {}.",
            [names[at] for at in excerpts],
        ),
        *note(
            "Left out of the known texts, as a copy of the text: {}.",
            [names[at] for at in repeated if at not in excerpts],
        ),
    )
    rest = tuple(document for at, document in enumerate(known) if at not in repeated)
    return Constraints(authors, labels), Corpus(rest, (*notes, *known.notes))


def _hashed_words(tokens: Tokens, at: int) -> NDArray[np.uint64]:
    ids = tokens.ids[tokens.of(at)]
    return tokens.hashes[ids[tokens.is_word[ids]]]


def _runs(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A hash of each run of words."""
    count = max(len(words) - _RUN + 1, 0)
    return np.sum([words[step : step + count] * np.uint64(2 * step + 1) for step in range(_RUN)], axis=0)
