"""A continuous text as blocks of whole sentences, and runs of blocks as stretches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.arrays import Floats, Places
from attribution.features.characters import OTHER_STOPS
from attribution.features.tokens import Tokens, offsets

_CLOSERS = "\"'”’»«)\\]」』"
# A stop after a short capitalised word, such as “Mr.”, or before a small letter, ends no sentence.
_SENTENCE_END = re.compile(
    rf"[.!?…](?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{{2}}\.)(?:[{_CLOSERS}]|\s»(?=\s))*+\s++(?![a-z])"
    rf"|[{OTHER_STOPS}][{_CLOSERS}]*"
)
_PARAGRAPH_END = re.compile(r"\n\s*\n")
_LONGEST_SENTENCE = 150  # Tokens. A text without stops is cut this often.
_OPENING = 80  # Characters.


@dataclass(frozen=True, eq=False)
class Blocks:
    """One text, cut between sentences.

    Attributes:
        ids: The text's tokens, as places in `vocabulary`.
        places: The character at which each token starts.
        is_word: For each token, whether it counts as a word.
        bounds: Block `i` holds tokens `bounds[i]` to `bounds[i + 1]`.
        paragraphs: The tokens that open a paragraph or a speech.
    """

    text: str
    ids: NDArray[np.int32]
    places: NDArray[np.int32]
    is_word: NDArray[np.bool_]
    bounds: Places
    paragraphs: Places

    @classmethod
    def sentences(cls, text: str, tokens: Tokens, at: int = 0) -> "Blocks":
        """A block for each sentence of `text`, which is text `at` of `tokens`."""
        ids, places = tokens.ids[tokens.of(at)], tokens.places[tokens.of(at)]
        stops, paragraphs = (
            np.searchsorted(places, [end.end() for end in pattern.finditer(text)])
            for pattern in (_SENTENCE_END, _PARAGRAPH_END)
        )
        bounds = np.unique(np.r_[0, stops, paragraphs, len(ids)])
        long = np.flatnonzero(np.diff(bounds) > 2 * _LONGEST_SENTENCE)
        cuts = [np.arange(bounds[each], bounds[each + 1], _LONGEST_SENTENCE) for each in long]
        bounds = np.unique(np.concatenate([bounds, *cuts]))
        return cls(text, ids, places, tokens.is_word[ids], bounds, paragraphs)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def sizes(self) -> Places:
        """Each block's length in tokens."""
        return np.diff(self.bounds)

    @cached_property
    def middles(self) -> Places:
        """Each block's middle token."""
        return self.bounds[:-1] + self.sizes // 2

    @cached_property
    def words_before(self) -> Places:
        """For each token, and for the end, the number of words before it."""
        return offsets(self.is_word.view(np.uint8))

    def even_bounds(self, parts: int) -> Places:
        """The bounds between sentences that come nearest to cutting the text into equal parts."""
        wanted = np.linspace(0, len(self.ids), parts + 1)
        return np.unique(self.bounds[np.searchsorted((self.bounds[:-1] + self.bounds[1:]) / 2, wanted)])

    def holding(self, tokens: Places) -> Places:
        """The block that each of these tokens is in."""
        return np.searchsorted(self.bounds, tokens, "right") - 1

    def joined(self, chosen: NDArray[np.bool_]) -> str:
        """The text of some blocks, with a blank line for each gap."""
        edges = self.character(self.bounds[np.flatnonzero(np.diff(chosen, prepend=False, append=False))])
        return "\n\n".join(self.text[start:stop] for start, stop in edges.reshape(-1, 2).tolist())

    def character(self, tokens: Places) -> Places:
        """Where these tokens start. The first starts with the text, and one past the last is its end."""
        return np.r_[0, self.places[1:], len(self.text)][tokens]

    def stretches(self, labels: Places, names: Sequence[str], support: Floats) -> pd.DataFrame:
        """A row for each run of blocks with one label. The rows cover the text in order.

        The columns are `from_word`, `to_word`, `hand`, `probability` (the mean over the run's tokens of the
        blocks' `support`), `opening`, and `start` and `end` in characters.
        """
        firsts = np.flatnonzero(np.diff(labels, prepend=-1))
        edges = np.r_[self.bounds[firsts], len(self.ids)]
        words, characters = self.words_before[edges], self.character(edges)
        columns = {
            "from_word": words[:-1] + 1,
            "to_word": words[1:],
            "hand": pd.array([names[label] for label in labels[firsts]], "str"),
            "probability": (np.add.reduceat(support * self.sizes, firsts) / np.diff(edges)).round(3),
            "opening": [self._opening(start) for start in characters[:-1]],
            "start": characters[:-1],
            "end": characters[1:],
        }
        return pd.DataFrame(columns)

    def _opening(self, start: int) -> str:
        return " ".join(self.text[start : start + _OPENING].split()).rsplit(" ", 1)[0] + "…"
