"""What has been worked out from some texts."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Results:
    """Results by the call that gave them. Corpora and results are told apart by identity."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def remember(self, work: Callable[..., T], *arguments: Hashable, **options: Hashable) -> T:
        """`work(*arguments, **options)`, done once."""
        key = (work, arguments, frozenset(options.items()))
        if key not in self._kept:
            self._kept[key] = work(*arguments, **options)
        result: T = self._kept[key]
        return result
