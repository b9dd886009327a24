"""How much memory the process may use, and how much it needs."""

import os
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
