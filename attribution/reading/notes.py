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


class Note(str):
    """A sentence about some files. It remembers them all, so that a page can list them.

    Attributes:
        skipped: The files were left out.
    """

    template: str
    names: tuple[str, ...]
    skipped: bool

    @property
    def is_abridged(self) -> bool:
        return len(self.names) > _SHOWN


def note(template: str, names: Collection[str], *, skipped: bool = False) -> tuple[str, ...]:
    """One note with the names in place of `{}`, or none if there are no names."""
    if not names:
        return ()
    sentence = Note(template.replace("{}", listed(names), 1))
    sentence.template, sentence.names, sentence.skipped = template, tuple(sorted(names)), skipped
    return (sentence,)
