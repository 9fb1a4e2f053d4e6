"""Ways that have been searched for. Simulations ask for the same ones again and again."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.grid import Grid

NOT_KEPT: Final[list[int]] = []  # compare with `is`, since a way can be empty too
_MOST_KEPT: Final = 1_000_000  # counted in numbers, such as those in the keys
_SIZE_OF_A_WAY: Final = 16  # in such numbers


@final
class KeptWays:
    """There is a set of them for each state of the ground and the doors. A key holds all else that a way depends on."""

    def __init__(self, grid: Grid) -> None:
        self._grid: Final = grid
        self._by_state: Final[dict[str, dict[object, list[int] | None]]] = {}
        self._state = ""
        self._ways: dict[object, list[int] | None] = {}  # those for `_state`
        self._used: i64 = 0

    def get(self, key: object) -> list[int] | None:
        """The way, None if there is none, or NOT_KEPT. Nobody may change the list."""
        if self._state is not self._grid.state:
            self._state = self._grid.state
            self._ways = self._by_state.setdefault(self._state, {})
        return self._ways.get(key, NOT_KEPT)

    def keep(self, key: object, way: list[int] | None, in_key: i64 = 0) -> list[int] | None:
        """Keep and return a way for which `get` has just given NOT_KEPT. `in_key` is the length of the key's lists."""
        if self._used > _MOST_KEPT:
            self._by_state.clear()
            self._by_state[self._state] = self._ways = {}
            self._used = 0
        self._ways[key] = way
        self._used += _SIZE_OF_A_WAY + in_key
        return way
