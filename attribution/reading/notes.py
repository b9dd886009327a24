"""Notes that stay short however many files they are about."""

from collections.abc import Collection

from attribution import wording

_SHOWN = 3


def listed(names: Collection[str]) -> str:
    """Name a few things and count the rest.

    >>> listed(["b", "a"])
    '“a” and “b”'
    >>> listed("abcde")
    '“a”, “b”, “c” and 2 more'
    """
    shown = [f"“{name}”" for name in sorted(names)[:_SHOWN]]
    if len(names) > _SHOWN:
        shown.append(f"{len(names) - _SHOWN:,} more")
    return wording.listed(shown)


def note(template: str, names: Collection[str]) -> tuple[str, ...]:
    """One note with the names in place of `{}`, or none if there are no names."""
    return (template.replace("{}", listed(names), 1),) if names else ()
