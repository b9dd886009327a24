"""Zeta (Burrows 2007, in Craig's form): words that one author uses steadily and another seldom."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.errors import InputError
from attribution.features.tokens import Tokens, count, tokens_of
from attribution.reading import Source, read
from attribution.reading.notes import listed

_SHORTEST, _LONGEST = 20, 1_000  # Words in a segment.
_FEW_SEGMENTS = 10
_EACH = 50


@dataclass(frozen=True, eq=False)
class Zeta:
    """The words that most divide two authors.

    Attributes:
        table: The `word`; the shares of the `first` and the `second` author's segments that hold it; and
            `zeta`, the one less the other, from high to low. Ties go by the gap in rates.
        segment: The length of every segment, in words.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    first: str
    second: str
    segment: int


def zeta(texts: Source, first: str, second: str) -> Zeta:
    """Compare two of the texts' authors."""
    corpus = read(texts)
    if first == second:
        raise InputError("Choose two different authors to compare.")
    tokens, authors = corpus.derive(tokens_of), np.array([text.author for text in corpus], object)
    sides = [np.flatnonzero((authors == author) & (tokens.words >= _SHORTEST)) for author in (first, second)]
    for author, side in zip((first, second), sides, strict=True):
        if not len(side):
            choices = {name for name in authors[tokens.words >= _SHORTEST] if name}
            cure = f"Choose among {listed(choices)}." if choices else "Give a folder for each author."
            raise InputError(f"There is no text of {_SHORTEST} words or more by “{author}”. {cure}")
    # Three quarters of either author's texts hold a segment.
    size = int(min(_LONGEST, *(np.quantile(tokens.words[side], 0.25) for side in sides)))
    ours, theirs = (_shares(tokens, side, size) for side in sides)
    table = pd.DataFrame({"word": tokens.vocabulary, "first": ours, "second": theirs, "zeta": ours - theirs})
    # With few segments many words tie, and the gap in their rates decides.
    rates = [tokens.counts[side].sum(axis=0) / tokens.words[side].sum() for side in sides]
    table = table.iloc[np.lexsort((-abs(rates[0] - rates[1]).round(12), -abs(ours - theirs).round(9)))]
    ends = table[table["zeta"] > 0].head(_EACH), table[table["zeta"] < 0].head(_EACH)
    likes = [
        f"{author} prefers " + ", ".join(f"“{word}”" for word in end["word"][:3])
        for author, end in zip((first, second), ends, strict=True)
        if len(end)
    ]
    few = min((tokens.words[side] // size).sum() for side in sides) < _FEW_SEGMENTS
    return Zeta(
        pd.concat([ends[0], ends[1][::-1]], ignore_index=True),
        f"{'; '.join(likes)}." if likes else "The two use the same words.",
        ("With so little text, many of these words differ by chance.",) if few else (),
        first,
        second,
        size,
    )


def _shares(tokens: Tokens, texts: NDArray[np.intp], size: int) -> NDArray[np.float64]:
    """For each entry of the vocabulary, the share of the texts' whole segments that hold it."""
    pieces = []
    for text in texts.tolist():
        ids = tokens.ids[tokens.of(text)]
        pieces.append(ids[tokens.is_word[ids]][: tokens.words[text] // size * size])
    words = np.concatenate(pieces)
    segments = count(words, np.arange(0, len(words) + 1, size), len(tokens.vocabulary))
    shares: NDArray[np.float64] = (
        np.bincount(segments.indices, minlength=len(tokens.vocabulary)) / segments.shape[0]
    )
    return shares
