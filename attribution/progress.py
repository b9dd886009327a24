"""Long work says how far it has come; the page or the terminal decides how to show that."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, int, int], None]

# A context variable, so that each visitor's thread hears only its own work.
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Call `listener(task, done, total)` as work inside the block advances."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def steps(items: Iterable[T], task: str, total: int | None = None) -> Iterator[T]:
    """Yield the items, reporting each as one step of the task. A generator needs `total`."""
    listener = _listener.get()
    if listener is None:
        yield from items
        return
    count = len(items) if isinstance(items, Sized) else total or 0
    listener(task, 0, count)
    for done, item in enumerate(items, 1):
        yield item
        listener(task, done, count)
