"""A grid of hexes or squares without its ground: names, centres, neighbours and distances."""

import math
import re
from typing import Final, final

from mypy_extensions import i64

OFF_MAP: Final = -1

# How many cells a fighter covers.
TINY: Final = 0  # one, which up to four can share
ORDINARY: Final = 1
LARGE: Final = 2  # its own cell, and those to the east and south-east of it
HUGE: Final = 3  # its own cell and all around it

HEX_ROW: Final = 0.8660254037844386  # the distance between rows of hexes, in cell widths
_HEX_TOP: Final = 0.5773502691896258  # from a hex's centre to its point

# Directions go clockwise. A hex has a point at the top, so it has no neighbour to the north or south.
_SQUARE_DIRECTIONS: Final = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
_HEX_DIRECTIONS: Final = ["north-east", "east", "south-east", "south-west", "west", "north-west"]
_SQUARE_ACROSS: Final = [0.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, -1.0]
_SQUARE_DOWN: Final = [-1, -1, 0, 1, 1, 1, 0, -1]
_HEX_ACROSS: Final = [0.5, 1.0, 0.5, -0.5, -1.0, -0.5]
_HEX_DOWN: Final = [-1, 0, 1, 1, 0, -1]

_NAME: Final = re.compile(r"([A-Za-z]{1,2}) ?0*([0-9]{1,3})")


@final
class _Direction:
    def __init__(self, across: float, rows: i64, row_height: float, diagonal: bool) -> None:
        self.across: Final = across
        self.rows: Final = rows
        self.down: Final = float(rows) * row_height
        self.length: Final = math.sqrt(2.0) if diagonal else 1.0

    def along(self, across: float, down: float) -> float:
        return (across * self.across + down * self.down) / self.length

    def next_column(self, column: i64, row: i64) -> i64:
        if self.across > 0.5:
            return column + 1
        if self.across > 0.0:
            return column + (row & 1)
        if self.across < -0.5:
            return column - 1
        if self.across < 0.0:
            return column + (row & 1) - 1
        return column


@final
class Layout:
    """Cells are numbered row by row from 0. Points are in cell widths from the top left corner."""

    def __init__(self, columns: i64, rows: i64, hexes: bool, alternate: bool = False) -> None:
        self.columns: Final = columns
        self.rows: Final = rows
        self.count: Final[i64] = columns * rows
        self.hexes: Final = hexes
        self.alternate: Final = alternate and not hexes  # every second diagonal counts 1 more
        self.directions: Final = _HEX_DIRECTIONS if hexes else _SQUARE_DIRECTIONS
        self._row_height: Final = HEX_ROW if hexes else 1.0
        across, down = (_HEX_ACROSS, _HEX_DOWN) if hexes else (_SQUARE_ACROSS, _SQUARE_DOWN)
        self._directions: Final = [
            _Direction(across[way], down[way], self._row_height, not hexes and way % 2 == 1) for way in range(len(down))
        ]
        self._edges: Final = self._directions if hexes else self._directions[::2]  # those that cross a cell's edge
        self._footprints: Final[list[list[int] | None]] = [None] * int(3 * self.count)
        self._reciprocal: Final[i64] = (1 << 32) // int(columns) + 1

    def row(self, cell: i64) -> i64:
        """`cell // columns`. Every distance needs two, and a multiplication is much quicker than a division."""
        return cell * self._reciprocal >> 32

    def column(self, cell: i64) -> i64:
        return cell - self.row(cell) * self.columns

    def cell_at(self, column: i64, row: i64) -> i64:
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return row * self.columns + column
        return OFF_MAP

    def name(self, cell: i64) -> str:
        return f"{column_name(self.column(cell))}{self.row(cell) + 1}"

    def named(self, name: str) -> i64:
        """The cell of a name such as D4. OFF_MAP if it is no name, or not on this map."""
        found = _NAME.fullmatch(name.strip())
        if found is None:
            return OFF_MAP
        column = 0
        for letter in found[1].upper():
            column = 26 * column + ord(letter) - ord("A") + 1
        return self.cell_at(column - 1, int(found[2]) - 1)

    def x(self, cell: i64) -> float:
        return self.centre_x(self.column(cell), self.row(cell))

    def y(self, cell: i64) -> float:
        return self.centre_y(self.row(cell))

    def centre_x(self, column: i64, row: i64) -> float:
        if self.hexes and row & 1:
            return float(column) + 1.0
        return float(column) + 0.5

    def centre_y(self, row: i64) -> float:
        if self.hexes:
            return _HEX_TOP + HEX_ROW * float(row)
        return float(row) + 0.5

    def is_on_edge(self, cell: i64) -> bool:
        row, column = self.row(cell), self.column(cell)
        return row == 0 or column == 0 or row == self.rows - 1 or column == self.columns - 1

    def steps_to_edge(self, cell: i64, size: i64) -> i64:
        """Never more than the steps that a fighter of this size needs to touch the map's edge."""
        row, column = self.row(cell), self.column(cell)
        steps = min(min(row, self.rows - 1 - row), min(column, self.columns - 1 - column))
        return max(steps - i64(size >= LARGE), 0)

    # Neighbours and directions.

    def neighbour(self, cell: i64, direction: i64) -> i64:
        row, way = self.row(cell), self._directions[direction]
        return self.cell_at(way.next_column(self.column(cell), row), row + way.rows)

    def is_diagonal(self, direction: i64) -> bool:
        return not self.hexes and bool(direction & 1)

    def along(self, direction: i64, across: float, down: float) -> float:
        """How far an offset goes in a direction, in cell widths."""
        return self._directions[direction].along(across, down)

    def direction_of(self, across: float, down: float) -> i64:
        """The direction that is nearest to an offset. Of two that are equally near, the first."""
        best: i64 = 0
        furthest = self.along(0, across, down)
        for direction in range(1, i64(len(self.directions))):
            if (far := self.along(direction, across, down)) > furthest + 1e-9:
                best, furthest = direction, far
        return best

    def distance(self, start: i64, end: i64) -> i64:
        """The least number of steps, whatever the ground."""
        start_row, end_row = self.row(start), self.row(end)
        down = end_row - start_row
        across = end - start - down * self.columns
        if self.hexes:
            across -= (end_row >> 1) - (start_row >> 1)
            return max(max(_abs(across), _abs(down)), _abs(across + down))
        longer = max(_abs(across), _abs(down))
        if self.alternate:
            return longer + (min(_abs(across), _abs(down)) >> 1)
        return longer

    def steps_apart(self, start: i64, end: i64) -> i64:
        """The distance, with every diagonal counted as 1."""
        if not self.alternate:
            return self.distance(start, end)
        return max(_abs(self.row(end) - self.row(start)), _abs(self.column(end) - self.column(start)))

    def within(self, cell: i64, steps: i64) -> list[int]:
        """The cells up to so many steps away, row by row."""
        row, column, found = self.row(cell), self.column(cell), []
        for near_row in range(max(row - steps, 0), min(row + steps + 1, self.rows)):
            for near_column in range(max(column - steps, 0), min(column + steps + 1, self.columns)):
                if self.distance(cell, near_row * self.columns + near_column) <= steps:
                    found.append(int(near_row * self.columns + near_column))
        return found

    def footprint(self, cell: i64, size: i64) -> list[int]:
        """The cells that a fighter of this size covers, its own first. Any of the others may be OFF_MAP.

        The list is kept, so nobody may change it.
        """
        if cell == OFF_MAP:
            return [cell]
        place = 3 * cell + max(size - ORDINARY, 0)
        parts = self._footprints[place]
        if parts is None:
            around = list(range(len(self.directions))) if size == HUGE else [1, 2] if self.hexes else [2, 3, 4]
            parts = [cell, *[int(self.neighbour(cell, direction)) for direction in around if size >= LARGE]]
            self._footprints[place] = parts
        return parts

    # Lines.

    def padded(self, column: i64, row: i64) -> i64:
        """A number for each cell of the map and of a border of one cell around it. OFF_MAP beyond that."""
        if -1 <= column <= self.columns and -1 <= row <= self.rows:
            return (row + 1) * (self.columns + 2) + column + 1
        return OFF_MAP

    def unpadded(self, place: i64) -> i64:
        row = place // (self.columns + 2)
        return self.cell_at(place - row * (self.columns + 2) - 1, row - 1)

    def crossed(self, x: float, y: float, across: float, down: float, solid: list[bool] | None = None) -> list[int]:
        """The padded numbers of the cells that a line passes through, from a point to that point plus an offset.

        It ends early at a cell that is `solid`, other than its first.
        """
        row: i64 = math.floor((y - self.centre_y(0)) / self._row_height + 0.5)
        column: i64 = math.floor(x - self.centre_x(0, row) + 0.5)
        found: list[int] = []
        while True:
            # A cell holds the points that are nearest to its centre, so each edge lies half way to a neighbour.
            off_x, off_y = x - self.centre_x(column, row), y - self.centre_y(row)
            soonest = 1.0
            leaves_by: _Direction | None = None
            is_inside = True
            for edge in self._edges:
                speed, room = edge.along(across, down), 0.5 - edge.along(off_x, off_y)
                if room < -1e-9 and len(found) == 0:  # near a hex's point, the first guess is a neighbour
                    is_inside, leaves_by = False, edge
                elif is_inside and speed > 1e-12 and room / speed < soonest:
                    soonest, leaves_by = room / speed, edge
            if is_inside:
                place = self.padded(column, row)
                found.append(place)
                if solid is not None and len(found) > 1 and solid[place]:
                    return found
            if leaves_by is None:
                return found
            column, row = leaves_by.next_column(column, row), row + leaves_by.rows


def column_name(column: int) -> str:
    letter = chr(ord("A") + column % 26)
    return letter if column < 26 else column_name(column // 26 - 1) + letter


def _abs(value: i64) -> i64:
    if value < 0:
        return -value
    return value
