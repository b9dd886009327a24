"""What all visitors share: the examples' results, the queue, and the memory."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakSet

from attribution import heap, memory
from attribution.case.results import Results
from attribution.case.workspace import ROLES, Role, Workspace
from attribution.errors import InputError
from attribution.ui.turns import Turns
from attribution.ui.uploads import Upload

FULL = (
    "The server is full: its memory has no room for these texts now. Try again in a few minutes, "
    "use fewer texts, or run the app on your own computer."
)
OUT_OF_MEMORY = (
    "The server has too little memory for this. Try again in a few minutes, use fewer texts, "
    "or run the app on your own computer."
)
_ARRIVING = 2  # Bytes of memory for each byte of a drop.
_TIDY_SECONDS = 2
_BRINK = 0.9  # The share of the allowance at which work is given up.


@dataclass(eq=False)
class Visit:
    """All that the server holds for one tab.

    Attributes:
        session: Streamlit's name for it.
        token: A secret that only the tab is told, by which it takes its workspace over after a reload.
        uploads: The last drop on each zone.
        drafts: What was typed or pasted but not yet added, by the name of its box.
        dropped: A saved case that waits for leave to take the place of `space`.
        used: When a page last ran, by `time.monotonic`.
    """

    session: str
    space: Workspace
    token: str = field(default_factory=secrets.token_hex)
    uploads: dict[Role, Upload] = field(default_factory=lambda: {role: Upload() for role in ROLES})
    drafts: dict[str, str] = field(default_factory=dict)
    dropped: Workspace | None = None
    used: float = field(default_factory=time.monotonic)

    def open(self, space: Workspace) -> None:
        """Put a workspace in the place of the present one."""
        space.revision = self.space.revision + 1
        self.space, self.dropped = space, None
        HOST.tidy_soon()

    def offer(self, space: Workspace) -> None:
        """Open a workspace, or have it wait if that would cost the visitor any texts."""
        if self.space.is_empty:
            self.open(space)
        else:
            self.dropped = space


class Host:
    """Texts are never dropped to make room. Results are, since they can be worked out again."""

    def __init__(self) -> None:
        self.examples = Results()
        self._visits: WeakSet[Visit] = WeakSet()
        self._lock = threading.Lock()
        self._turns = Turns(_spare)
        self._tidying = threading.Lock()

    def arrive(self, session: str) -> Visit:
        with self._lock:
            self._visits.add(visit := Visit(session, self.workspace()))
        return visit

    def leave(self, visit: Visit) -> None:
        """Empty a visit and its workspace, to which Streamlit may still point."""
        with self._lock:
            self._visits.discard(visit)
        vars(visit.space).update(vars(Workspace()))
        vars(visit).update(vars(Visit(visit.session, visit.space)))
        self.tidy_soon()

    def workspace(self) -> Workspace:
        """An empty one, which grows only while the server has room."""
        return Workspace(admit=self.admit)

    def visits(self) -> list[Visit]:
        """The longest idle first."""
        with self._lock:
            return sorted(self._visits, key=lambda visit: visit.used)

    def admit(self, space: Workspace, size: int, arriving: int = 0) -> None:
        """Let a workspace hold `size` bytes, with more `arriving`, if every case can still be analysed."""
        visits = self.visits()
        spaces = {other for visit in visits for other in (visit.space, visit.dropped) if other} - {space}
        sizes = [size, *(other.size for other in spaces)]
        arriving += sum(upload.awaited for visit in visits for upload in visit.uploads.values())
        held = memory.HELD * sum(sizes) + _ARRIVING * arriving
        if memory.IDLE + held + memory.needed(max(sizes)) > memory.allowance():
            raise InputError(FULL)

    @contextmanager
    def turn(
        self, results: Results, size: int, tell: Callable[[int], None] = lambda _: None
    ) -> Iterator[None]:
        """Work on texts of `size` bytes that adds to `results`, once there is time and room for it."""
        need = memory.needed(size)
        with self._turns.taking(results, need, tell), heap.making_room(results.shed):
            self._make_room(need)
            try:
                yield
            except MemoryError as error:
                raise InputError(OUT_OF_MEMORY) from error
            finally:
                self.tidy_soon()

    def tidy_soon(self) -> None:
        """Give back what has been let go, in a moment and once for all who ask until then."""

        def tidy() -> None:
            self._tidying.release()
            heap.give_back()

        if self._tidying.acquire(blocking=False):
            timer = threading.Timer(_TIDY_SECONDS, tidy)
            timer.daemon = True
            timer.start()

    def watch(self) -> None:
        """Give up the work in hand if it is about to take the last of the memory."""
        if _spare() < 0 and not self._make_room(0):
            raise InputError(OUT_OF_MEMORY)

    def _make_room(self, need: int) -> bool:
        if _spare() < need:
            heap.give_back()
        for results in [*(visit.space.results for visit in self.visits()), self.examples]:
            if _spare() >= need:
                break
            if results and not self._turns.is_running(results):
                results.forget()
                heap.give_back()
        return _spare() >= need


def _spare() -> int:
    return int(_BRINK * memory.allowance()) - memory.in_use()


HOST = Host()
