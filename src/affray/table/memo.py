"""Keeps what has been worked out for a fight's pages, so that other seats and later moves can use it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from affray.i18n import current_language

Result = TypeVar("Result")
_MOST_KEPT = 5000


class Memo:
    """A key must hold everything else that its result depends on. The reader's language is added to it."""

    def __init__(self) -> None:
        self._version = 0
        self._present: dict[Hashable, Any] = {}
        self._used: dict[Hashable, Any] = {}
        self._used_before: dict[Hashable, Any] = {}

    def move_to(self, version: int) -> None:
        if version != self._version:
            self._version, self._present = version, {}
            self._used, self._used_before = {}, self._used

    def present(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """For what depends on the fight's state. It is kept until the version changes."""
        key = (key, current_language.get())
        result: Result | None = self._present.get(key)
        return _keep(self._present, key, make()) if result is None else result

    def lasting(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """For what depends on the key alone. It is kept for as long as each version uses it."""
        key = (key, current_language.get())
        result: Result | None = self._used.get(key)
        return _keep(self._used, key, self._used_before.pop(key, None) or make()) if result is None else result


def _keep(results: dict[Hashable, Any], key: Hashable, result: Result) -> Result:
    if len(results) < _MOST_KEPT:
        results[key] = result
    return result
