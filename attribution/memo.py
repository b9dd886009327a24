"""Values that are computed once, and kept for as long as they are of use.

A `Memo` keeps its values for good, unless they are computed inside `holding`. Those last only while a holder
does that used them, or that used a value which was computed from them.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


@dataclass(eq=False)
class Holder:
    """Keeps alive its `value`, and those that it `used`."""

    value: Any = None
    used: set["Holder"] = field(default_factory=set)


_scope: ContextVar[tuple[Holder, Callable[[], None]] | None] = ContextVar("scope", default=None)


@contextmanager
def holding(holder: Holder, before_work: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Give `holder` every value that the block uses. `before_work` is called whenever one is missing."""
    token = _scope.set((holder, before_work))
    try:
        yield
    finally:
        _scope.reset(token)


class lazy(cached_property[T]):
    """A `cached_property` for long work. In Python 3.11, all instances would wait for one lock."""

    def __init__(self, func: Callable[[Any], T]) -> None:
        super().__init__(func)
        self.lock = nullcontext()


class Memo:
    def __init__(self) -> None:
        self._entries: WeakValueDictionary[Hashable, Holder] = WeakValueDictionary()
        self._for_good = Holder()

    def __reduce__(self) -> tuple[type["Memo"], tuple[()]]:
        """A copy starts empty."""
        return Memo, ()

    def put(self, key: Hashable, value: object) -> Holder:
        """Keep a value for good."""
        self._entries[key] = entry = Holder(value)
        self._for_good.used.add(entry)
        return entry

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value under `key`, from `compute` if there is none."""
        scope = _scope.get()
        entry = self._entries.get(key)
        if scope is None:
            entry = entry or self.put(key, compute())
        else:
            holder, before_work = scope
            if entry is None:
                before_work()
                entry = self._entries.get(key)  # Another thread may have computed it while this one waited.
            if entry is None:
                with holding(entry := Holder(), before_work):
                    entry.value = compute()
                self._entries[key] = entry
            holder.used.add(entry)
        value: T = entry.value
        return value
