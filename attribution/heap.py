"""How the process takes memory, and returns it."""

import atexit
import ctypes
import gc
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from attribution.memory import in_use

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # From malloc.h.
_REUSED, _REUSED_BY_SERVER = 30_000_000, 4_000_000  # Bytes in an array.
_LARGE_MODEL = 2_000_000  # Bytes of text.

_growth = 30_000_000  # Bytes between trims.
_least_in_use = 0  # Since the last trim.
_room_maker: ContextVar[Callable[[], None] | None] = ContextVar("room_maker", default=None)


@cache
def economise(*, serving: bool = False) -> None:
    """Have all threads and libraries reuse one heap. Call this before any heavy work.

    Large arrays go straight back to the system. A server, which runs for long, returns smaller ones too.
    """
    import pyarrow as pa

    pa.set_memory_pool(pa.system_memory_pool())
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _REUSED_BY_SERVER if serving else _REUSED)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 2 * _REUSED)


def collect_seldom() -> None:
    """For a short run, which would soon take back what it returned.

    The libraries make a million objects that all stay, and searching those is slow too.
    """
    global _growth
    _growth = 250_000_000
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


@contextmanager
def making_room(let_go: Callable[[], None]) -> Iterator[None]:
    """Call `let_go` whenever the block is about to build a large model."""
    token = _room_maker.set(let_go)
    try:
        yield
    finally:
        _room_maker.reset(token)


def expect_model(size: int) -> None:
    """Say that a model, or a table of counts, is to be built from `size` bytes of text."""
    if size > _LARGE_MODEL and (let_go := _room_maker.get()):
        let_go()
        give_back()


def give_back() -> None:
    """Return freed memory to the system; Arrow and glibc keep it unless asked."""
    import pyarrow as pa

    gc.collect()
    pa.default_memory_pool().release_unused()
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def trim() -> None:
    """Return the holes in the heaps, if the process has grown. A small job would only take them back."""
    global _least_in_use
    if _GLIBC and in_use() > _least_in_use + _growth:
        _GLIBC.malloc_trim(0)
        _least_in_use = in_use()
    _least_in_use = min(_least_in_use, in_use())
