"""How much memory the process may use, how much it needs, and how it takes and returns it."""

import atexit
import ctypes
import gc
import os
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from attribution.errors import InputError

MEMORY_SETTING = "ATTRIBUTION_MEMORY_MB"

# Estimates in bytes. They must cover the peak beside which `benchmarks.hosting` prints them.
IDLE = 400_000_000
"""The app with its libraries and examples."""
HELD = 8
"""For each byte of a visitor's texts, while they are only held."""
_WORK, _WORK_PER_BYTE = 150_000_000, 8
# The models grow faster than the counts, but only until the methods take a sample of the texts.
_MODELS_PER_BYTE, _LARGEST_MODELS = 100, 1_000_000_000
_SPARE_CASES = 3
_LARGE_MODEL = 2_000_000  # Bytes of text.
_room_maker: ContextVar[Callable[[], None] | None] = ContextVar("room_maker", default=None)

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # From malloc.h.
_REUSED, _REUSED_BY_SERVER = 30_000_000, 4_000_000  # Bytes in an array.
_GROWTH = 60_000_000
_least_in_use = 0  # Since the last trim.


def megabytes_set(setting: str) -> int | None:
    """The number in an environment variable, if it has one."""
    value = os.environ.get(setting, "").strip()
    if value and not (value.isdecimal() and int(value)):
        raise InputError(f"{setting} must be a whole number of megabytes, such as 50, not “{value}”.")
    return int(value) if value else None


def allowance() -> int:
    """The bytes that this process may use."""
    return (megabytes_set(MEMORY_SETTING) or 0) * 1_000_000 or _system_allowance()


def in_use() -> int:
    """The bytes that this process uses now."""
    import psutil

    return int(psutil.Process().memory_info().rss)


def needed(size: int) -> int:
    """The bytes that it may take to analyse texts of `size` bytes, beyond holding them."""
    return _WORK + _WORK_PER_BYTE * size + min(_MODELS_PER_BYTE * size, _LARGEST_MODELS)


def largest_case() -> int:
    """The bytes of text that can be analysed while a few more such cases are held."""
    room, per_byte = allowance() - IDLE - _WORK, _WORK_PER_BYTE + (1 + _SPARE_CASES) * HELD
    return max(room // (per_byte + _MODELS_PER_BYTE), (room - _LARGEST_MODELS) // per_byte)


def cgroup_limits(membership: str, root: Path) -> list[int]:
    """The memory limits of a Linux control group and of those above it, in either version of the interface.

    Args:
        membership: The text of `/proc/self/cgroup`.
        root: Where the groups are mounted. In a container, that is the container's own group.
    """
    files = []
    for _, controllers, path in (line.split(":", 2) for line in membership.splitlines()):
        if not controllers or "memory" in controllers.split(","):
            group = Path(path.lstrip("/"))
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            files += [root / controllers / level / name for level in (group, *group.parents)]
    values = [file.read_text().strip() for file in files if os.access(file, os.R_OK)]
    return [int(value) for value in values if value.isdecimal()]


@cache
def _system_allowance() -> int:
    """The least of the machine's memory, its container's limit and `ulimit -v`."""
    import psutil

    bounds = [int(psutil.virtual_memory().total)]
    if (membership := Path("/proc/self/cgroup")).exists():
        bounds += cgroup_limits(membership.read_text(), Path("/sys/fs/cgroup"))
        addresses = psutil.Process().rlimit(psutil.RLIMIT_AS)[0]
        if addresses != psutil.RLIM_INFINITY:
            bounds.append(addresses // 2)  # Threads and libraries reserve addresses that they never use.
    return min(bounds)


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
    """For a short run: the libraries make a million objects that all stay, and searching those is slow."""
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
    if _GLIBC and in_use() > _least_in_use + _GROWTH:
        _GLIBC.malloc_trim(0)
        _least_in_use = in_use()
    _least_in_use = min(_least_in_use, in_use())
