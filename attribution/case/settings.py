"""A page's settings, as the keywords of the calls that answer it."""

from collections.abc import Mapping
from typing import Any

from attribution.errors import InputError
from attribution.features.frequent.settings import Features
from attribution.methods.scorers.settings import is_delta

Values = Mapping[str, Any]


def options(settings: Values, **defaults: Any) -> dict[str, Any]:
    """The named settings. Each must be of its default's type, or a whole number where that is `None`."""
    found = {name: settings.get(name, default) for name, default in defaults.items()}
    for name, default in defaults.items():
        if not isinstance(found[name], int | None if default is None else type(default)):
            raise InputError(f"The setting “{name}” cannot be {found[name]!r}. Change it on its page.")
    return found


def among(choices: list[str], chosen: object) -> str:
    """The choice, or the first if it is no longer there, as a page's select box has it."""
    return next((choice for choice in choices if choice == chosen), choices[0])


def counting(settings: Values) -> dict[str, Any]:
    """What the Deltas or the style map are to count, where that differs from their habit."""
    given = options(
        settings, words=None, culling=0, exclude="", unit="words", ngram=1, sample=None, punctuation=False
    )
    given |= {"culling": given["culling"] / 100, "punctuation": given["punctuation"] or None}
    return Features.of(**given, pronouns=not settings.get("no_pronouns")).changed


def scoring(settings: Values, method: str) -> dict[str, Any]:
    """The keywords of one method, for `attribute` and `evaluate`."""
    bare = {"punctuation": False} if settings.get("no_punctuation") else {}
    return {
        "method": method,
        **options(settings, as_typed=False),
        **(counting(settings) if is_delta(method) else bare),
    }


def attributing(settings: Values) -> dict[str, Any]:
    return scoring(settings, **options(settings, method="auto")) | options(settings, closed=False, pool=False)


def sweeping(settings: Values) -> dict[str, Any]:
    """The keywords of `attributing` that a sweep does not vary."""
    kept = ("as_typed", "pool", "exclude", "pronouns", "punctuation", "sample")
    return {name: value for name, value in attributing(settings).items() if name in kept}


def evaluating(settings: Values, method: str | None = None) -> dict[str, Any]:
    """For the chosen method, or for another to set beside it."""
    chosen = options(settings, method="auto", split=50, repeats=20, seed=0)
    return chosen | scoring(settings, method or chosen["method"]) | {"split": chosen["split"] / 100}
