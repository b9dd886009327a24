"""Work on all cores."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from attribution.heap import trim
from attribution.progress import steps

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 4  # Each holds a batch in memory, and beyond a few they only wait for one another.
_WORKER = "attribution-worker"


def each(work: Callable[[T], R], items: Sequence[T], task: str) -> Iterator[R]:
    """Yield `work(item)` in order, as steps of a task. Threads suffice: NumPy and SciPy free the lock."""
    if len(items) <= 2 or threading.current_thread().name.startswith(_WORKER):
        yield from steps(map(work, items), task, len(items))
        return
    cores, libraries = _machine()
    pool = ThreadPoolExecutor(min(cores, _MOST_THREADS), _WORKER)
    # Threads of the linear algebra library inside ours would only fight them for the cores.
    with libraries.limit(limits=1, user_api="blas"):
        try:
            yield from steps(pool.map(work, items), task, len(items))
        finally:
            pool.shutdown(cancel_futures=True)
            trim()  # Each thread has a heap of its own, whose holes no other can use.


@cache
def _machine() -> tuple[int, Any]:
    import scipy.linalg  # noqa: F401  It has a linear algebra library of its own, to be found with NumPy's.
    from joblib import cpu_count
    from threadpoolctl import ThreadpoolController

    return cpu_count(), ThreadpoolController()
