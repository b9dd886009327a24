"""What every method says of one text."""

import pandas as pd

from attribution.methods.attribute.verdict import Attribution, attribute
from attribution.methods.scorers.registry import METHODS
from attribution.methods.scorers.settings import taken_by
from attribution.reading import Corpus


def agreement(result: Attribution, file: str) -> pd.DataFrame:
    """A row a method: its `method` title, and its `closest` candidate."""
    alone = Corpus((result.checked.questioned.documents[result.place(file)],))
    rows = []
    for name in METHODS:
        settings = taken_by(name, result.model.features).changed
        own = (
            result
            if name == result.method
            else attribute(result.known, alone, method=name, as_typed=result.as_typed, **settings)
        )
        rows.append((own.model.method.title, own.table.closest[own.place(file)]))
    return pd.DataFrame(rows, columns=["method", "closest"])
