"""A file is called damaged only where the library that parses it says so."""

from collections.abc import Iterator
from contextlib import contextmanager

from attribution.errors import InputError

DAMAGED = "Damaged, or not the kind of file that its name says. Open it, and save a new copy."


@contextmanager
def parsing() -> Iterator[None]:
    """Wrap a library's call on a file's bytes. Each has its own errors for bad ones, and few list them."""
    try:
        yield
    except (InputError, ImportError, MemoryError):
        raise
    except Exception as error:
        raise InputError(DAMAGED) from error
