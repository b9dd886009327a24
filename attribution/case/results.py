"""What has been worked out from some texts."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from attribution.memo import Holder, Memo, holding

T = TypeVar("T")
Remember = Callable[..., Any]
"""`Results.remember`, or whatever else calls a function with some arguments."""

_MOST_VIEWS = 40


class Results:
    """The results that each view, such as a page, showed last, with the counts and models behind them."""

    def __init__(self) -> None:
        self._memo = Memo()
        self._views: dict[Hashable, list[Holder]] = {}
        self._in_sight: list[Holder] = []

    def __bool__(self) -> bool:
        return bool(self._views)

    @contextmanager
    def showing(
        self, view: Hashable, before_work: Callable[[], None] = lambda: None, *, beside: bool = False
    ) -> Iterator[None]:
        """Keep what the block uses in place of what the view used before. A tab is shown `beside` its page.

        A block that is broken off replaces only the last such block, since the view may yet need the rest.
        """
        holder = Holder()
        self._views[view] = [*self._views.pop(view, []), holder]
        self._in_sight = [*self._in_sight[:1], holder] if beside else [holder]
        whole = False
        try:
            with holding(holder, before_work):
                yield
            whole = True
        finally:
            if held := self._views.get(view):  # Unless all was forgotten meanwhile.
                self._views[view] = [holder] if whole else [held[0], holder]
            for oldest in list(self._views)[:-_MOST_VIEWS]:
                self._views.pop(oldest, None)

    def remember(self, work: Callable[..., T], *arguments: Hashable, **options: Hashable) -> T:
        """`work(*arguments, **options)`, done once. Corpora and results are told apart by identity."""
        key = (work, arguments, frozenset(options.items()))
        return self._memo.get(key, lambda: work(*arguments, **options))

    def shed(self) -> None:
        """Keep only what the page in sight, and its open tab, have used in their last run."""
        self._views = {view: held[-1:] for view, held in self._views.items() if held[-1] in self._in_sight}

    def forget(self) -> None:
        self._memo, self._views, self._in_sight = Memo(), {}, []
