"""Work on all cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from attribution.progress import steps

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 4  # Each holds a batch in memory, and beyond a few they only wait for one another.


def each(work: Callable[[T], R], items: Sequence[T], task: str) -> Iterator[R]:
    """Yield `work(item)` in order, as steps of a task. Threads suffice: NumPy and SciPy free the lock."""
    if len(items) <= 2:
        yield from steps(map(work, items), task, len(items))
        return
    from joblib import Parallel, cpu_count, delayed
    from threadpoolctl import threadpool_limits

    pool = Parallel(min(cpu_count(), _MOST_THREADS), prefer="threads", return_as="generator")
    # Threads of the linear algebra library inside ours would only fight them for the cores.
    with threadpool_limits(1, "blas"):
        yield from steps(pool(delayed(work)(item) for item in items), task, len(items))
