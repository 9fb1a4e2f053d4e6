"""The cells that a side checks when it searches for its enemies."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.grid import Grid

_MOST: Final = 60  # each is a bit of a number


@final
class Lookouts:
    def __init__(self, grid: Grid) -> None:
        cells = range(int(grid.layout.count))
        free = [cell for cell in cells if grid.ground(cell).cost and not grid.ground(cell).is_door]
        count = min(_MOST, (len(free) + 6) // 7)
        self.cells: Final = [free[(2 * place + 1) * len(free) // (2 * count)] for place in range(count)]
        self._grid: Final = grid
        self._revision: i64 = -1
        self._possible: list[list[int] | None] = []  # for each cell, the bits of those that no wall hides from it

    def seen_from(self, cell: i64, checked: i64) -> i64:
        """The bits of those that are in sight of a cell and not yet `checked`."""
        seen: i64 = 0
        for number in self._possible_from(cell):
            bit: i64 = number
            if not checked >> bit & 1 and self._grid.sees(cell, self.cells[bit]):
                seen |= 1 << bit
        return seen

    def _possible_from(self, cell: i64) -> list[int]:
        grid = self._grid
        if self._revision != grid.revision:
            self._revision, self._possible = grid.revision, [None] * int(grid.layout.count)
        bits = self._possible[cell]
        if bits is None:
            bits = [bit for bit, lookout in enumerate(self.cells) if grid.could_see(cell, lookout)]
            self._possible[cell] = bits
        return bits
