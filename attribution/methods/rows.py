"""Finding a questioned text in a result."""

import pandas as pd

from attribution.errors import InputError
from attribution.wording import listed


def row_of(table: pd.DataFrame, file: str) -> int:
    """Where a questioned text stands in a result's table."""
    files = table.file.tolist()
    if file not in files:
        raise InputError(f"No questioned text is called {file}. Choose from {listed(files)}.")
    return int(files.index(file))
