"""Ways that have been searched for. Simulations ask for the same ones again and again."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.grid import Grid

NOT_KEPT: Final[list[int]] = []  # compare with `is`, since a way can be empty too
_MOST_KEPT: Final = 1_000_000  # counted in numbers, such as those in the keys
_SIZE_OF_A_WAY: Final = 16  # in such numbers
_SIZE_OF_AN_ENTRY: Final = 2  # for a way that is counted already


class Avoided:
    """Cells that a way must not enter. Here the key is those cells.

    Listing cells can take longer than finding a kept way. A subclass therefore gives as its key what they depend on,
    besides the mover, the goal, the budget and the ground, in negative numbers that cannot be taken for cells.
    """

    def __init__(self, key: list[int]) -> None:
        self.key: Final = key

    def cells(self) -> list[int]:
        return self.key


@final
class KeptWays:
    """There is a set of them for each state of the ground and the doors. A key holds all else that a way depends on."""

    def __init__(self, grid: Grid) -> None:
        self._grid: Final = grid
        self._by_state: Final[dict[str, dict[object, list[int] | None]]] = {}
        self._state = ""
        self._ways: dict[object, list[int] | None] = {}  # those for `_state`
        self._revision: i64 = -1
        self._for_any_doors: Final[dict[object, list[int] | None]] = {}  # on the ground of that revision
        self._door_checks: i64 = 0  # the grid's count when the present search began
        self._used: i64 = 0

    def get(self, key: object, in_key: i64 = 0) -> list[int] | None:
        """The way, None if there is none, or NOT_KEPT. Nobody may change it. `in_key` counts the key's numbers."""
        if self._state is not self._grid.state:
            self._follow_grid()
        way = self._ways.get(key, NOT_KEPT)
        if way is NOT_KEPT:
            self._door_checks = self._grid.door_checks
            way = self._for_any_doors.get(key, NOT_KEPT)
            if way is not NOT_KEPT:
                self._add(key, way, in_key)
        return way

    def keep(self, key: object, way: list[int] | None, in_key: i64 = 0) -> list[int] | None:
        """Keep and return a way for which `get` has just given NOT_KEPT."""
        self._add(key, way, in_key)
        if self._door_checks == self._grid.door_checks:
            self._for_any_doors[key] = way
            self._used += _SIZE_OF_AN_ENTRY
        return way

    def _follow_grid(self) -> None:
        self._state = self._grid.state
        self._ways = self._by_state.setdefault(self._state, {})
        if self._revision != self._grid.revision:
            self._revision = self._grid.revision
            self._for_any_doors.clear()

    def _add(self, key: object, way: list[int] | None, in_key: i64) -> None:
        if self._used > _MOST_KEPT:
            self._by_state.clear()
            self._for_any_doors.clear()
            self._by_state[self._state] = self._ways = {}
            self._used = 0
        self._ways[key] = way
        self._used += _SIZE_OF_A_WAY + in_key
