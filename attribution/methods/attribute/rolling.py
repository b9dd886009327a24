"""Rolling attribution: where in a long text one hand gives way to another."""

from dataclasses import dataclass

import pandas as pd

from attribution.methods.attribute.stretches import WINDOW, stretches
from attribution.methods.attribute.verdict import Attribution


@dataclass(frozen=True, eq=False)
class Rolling:
    """Windows along one text.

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
    at, model = result.place(file), result.model
    if pd.isna(result.table.closest[at]) or result.checked.foreign[at]:
        return None
    found = stretches(model, result.checked.questioned, at, model.with_works(result.checked.copies[at]))
    if found is None:
        return None
    words = found.sentences.words_before
    table = found.table.rename(columns={"hand": "closest"})[["from_word", "to_word", "closest", "opening"]]
    scores = pd.DataFrame(found.scores, pd.Index(words[found.middles], name="word"), found.authors)
    return Rolling(file, table, scores, int(WINDOW * words[-1] // (len(words) - 1)))
