"""Rolling attribution: where in a long text one hand gives way to another."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from attribution.features.pieces import excerpt
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.calibration import log_shares
from attribution.methods.attribute.stretches import best_path
from attribution.methods.attribute.verdict import Attribution
from attribution.reading import Corpus, Document

_SHORTEST = 1000  # Tokens.
_MOST_WINDOWS = 300


@dataclass(frozen=True, eq=False)
class Rolling:
    """Overlapping windows along one text.

    Attributes:
        table: A row a stretch by one hand: `from_word`, `to_word`, the `closest` candidate and the `opening`.
        scores: Windows × authors, indexed by the word in the middle of each window.
        window: The words in a window.
    """

    file: str
    table: pd.DataFrame
    scores: pd.DataFrame
    window: int


def rolling(result: Attribution, file: str) -> Rolling | None:
    """Score windows along a questioned text with the verdict's model; `None` if the text is too short."""
    at, texts, model = result.place(file), result.checked.questioned, result.model
    tokens = texts.derive(tokens_of)
    words = np.cumsum(tokens.is_word[tokens.ids[tokens.of(at)]])
    if len(words) < _SHORTEST or pd.isna(result.table.closest[at]) or result.checked.foreign[at]:
        return None
    size = 500 if len(words) < 4 * _SHORTEST else 1000
    while 2 * len(words) > size * _MOST_WINDOWS:
        size *= 2
    starts = np.linspace(0, len(words) - size, round(2 * len(words) / size) - 1).astype(np.intp)
    windows = Corpus(tuple(Document(str(start), excerpt(texts, at, start, start + size)) for start in starts))
    scores = model.method.scores(windows, [model.with_works(result.checked.copies[at])] * len(starts)).values
    calibration = model.calibration(size)
    odds = (
        np.log(calibration.probabilities(scores)) if calibration else log_shares(scores / (scores.std() or 1))
    )
    # Windows overlap by half, so each counts for half.
    hands = best_path(odds / 2)

    firsts = np.flatnonzero(np.diff(hands, prepend=-1))
    begins = np.where(firsts > 0, starts[firsts] + size // 4, 0)
    table = pd.DataFrame(
        {
            "from_word": np.maximum(words[begins], 1),
            "to_word": [*(words[begins[1:]] - 1), words[-1]],
            "closest": np.take(model.known.authors, hands[firsts]),
            "opening": [" ".join(excerpt(texts, at, start, start + 14).split()) + "…" for start in begins],
        }
    )
    middles = pd.Index(words[starts + size // 2], name="word")
    return Rolling(
        file, table, pd.DataFrame(scores, middles, model.known.authors), size * words[-1] // len(words)
    )
