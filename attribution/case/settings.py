"""A page's settings, as the keywords of the calls that answer it."""

from collections.abc import Mapping
from typing import Any

from attribution.errors import InputError
from attribution.features.frequent.settings import Features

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
