"""A queue for heavy work, so that many visitors at once take time and not memory."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_MOST_AT_ONCE = 2  # So that one long analysis does not hold up everybody.
_TELL_SECONDS = 0.5


@dataclass(eq=False)
class _Job:
    owner: Hashable
    need: int
    running: bool = False


class Turns:
    """Jobs start in order of arrival. One starts beside another only if `spare()` bytes will do for both.

    The jobs of one owner share caches, so they never run together.
    """

    def __init__(self, spare: Callable[[], int]) -> None:
        self._spare = spare
        self._jobs: list[_Job] = []
        self._changed = threading.Condition()

    @contextmanager
    def taking(self, owner: Hashable, need: int, tell: Callable[[int], None]) -> Iterator[None]:
        """Run the block in its turn. Meanwhile `tell` hears how many jobs are ahead, and at last 0.

        It may raise, to leave the queue.
        """
        job, ahead = _Job(owner, need), 0
        with self._changed:
            self._jobs.append(job)
        try:
            while True:
                with self._changed:
                    if self._changed.wait_for(lambda: self._is_next(job), _TELL_SECONDS):
                        job.running = True
                        self._changed.notify_all()
                        break
                    ahead = self._jobs.index(job) or len(self._jobs) - 1
                tell(ahead)
            if ahead:
                tell(0)
            yield
        finally:
            with self._changed:
                self._jobs.remove(job)
                self._changed.notify_all()

    def is_running(self, owner: Hashable) -> bool:
        return any(job.running and job.owner == owner for job in list(self._jobs))

    def _is_next(self, job: _Job) -> bool:
        running = [other for other in self._jobs if other.running]
        busy = {other.owner for other in running}
        first = next((other for other in self._jobs if other.owner not in busy), None)
        if first is not job or len(running) >= _MOST_AT_ONCE:
            return False
        return not running or job.need + sum(other.need for other in running) <= self._spare()
