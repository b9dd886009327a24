"""The methods of attribution, by the names that users give."""

from importlib import import_module
from typing import TYPE_CHECKING

from attribution.errors import InputError

if TYPE_CHECKING:
    from attribution.methods.scorers.base import Method

# By path, so that a command imports only the method that it runs, and `--help` none.
METHODS = {
    "auto": "default.scorer.Default",
    "bigram": "bigram.Bigram",
    "delta": "delta.CosineDelta",
    "burrows": "delta.BurrowsDelta",
}


def method_named(name: str) -> "type[Method]":
    if name not in METHODS:
        raise InputError(f"There is no method called {name!r}. Choose one of: {', '.join(METHODS)}.")
    module, kind = METHODS[name].rsplit(".", 1)
    method: type[Method] = getattr(import_module(f"attribution.methods.scorers.{module}"), kind)
    return method
