"""Everything learned from public corpora. `make fit` writes it, and nobody edits it by hand.

Each `NAME.json` holds its `values`, what they were `fitted_on`, and a fingerprint of the `features` that
they were fitted to.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def fitted(name: str) -> Any:
    """The named values of one part of the fit."""
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))["values"]
