"""Estimates that the tactics keep from one choice to the next. None depends on the state of the fight."""

from typing import Final, final

from mypy_extensions import i64

UNKNOWN: Final = -1.0
_PLACES: Final = 8192


@final
class _Known:
    def __init__(self, first: i64, second: i64, third: i64, fourth: i64, value: float) -> None:
        self.first: Final = first
        self.second: Final = second
        self.third: Final = third
        self.fourth: Final = fourth
        self.value: Final = value


@final
class Memo:
    """The values of an estimate, by the numbers that it depends on. A new value may take the place of an old one."""

    def __init__(self) -> None:
        self._known: Final = [_Known(0, 0, 0, 0, UNKNOWN)] * _PLACES

    def get(self, first: i64, second: i64, third: i64, fourth: i64) -> float:
        known = self._known[_place(first, second, third, fourth)]
        if known.first == first and known.second == second and known.third == third and known.fourth == fourth:
            return known.value
        return UNKNOWN

    def put(self, first: i64, second: i64, third: i64, fourth: i64, value: float) -> float:
        self._known[_place(first, second, third, fourth)] = _Known(first, second, third, fourth, value)
        return value


def _place(first: i64, second: i64, third: i64, fourth: i64) -> i64:
    return (first + 29 * second + 853 * third + 2579 * fourth) & (_PLACES - 1)
