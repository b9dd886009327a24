"""How the process takes and returns memory. Only the command changes a setting; the API changes none."""

import atexit
import ctypes
import gc
import os
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # From malloc.h.
_REUSED = 30_000_000  # Bytes; larger arrays go straight back to the system.


def economise() -> None:
    """Have all threads and libraries reuse one heap. Call this before the libraries load."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _REUSED)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 2 * _REUSED)


def collect_seldom() -> None:
    """For a short run: the libraries make a million objects that all stay, and searching those is slow."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def give_back() -> None:
    """Return freed memory to the system; Arrow and glibc keep it unless asked."""
    import pyarrow as pa

    gc.collect()
    pa.default_memory_pool().release_unused()
    trim()


def trim() -> None:
    """Return the holes in the heap, which a large array cannot use."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
