"""Which cells, thin walls and doors of a map can be seen from where. Answers are kept, and all seats share them."""

import math
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from affray.engine.map.field_of_view import field_of_view
from affray.engine.map.grid import Grid
from affray.engine.map.wall_faces import wall_faces
from affray.engine.map.walls import NO_DOOR, Segment
from affray.game_api.map_sheets import Point

_BESIDE = 1.1  # a thin wall is seen with a cell that is at most this far from it, in cell widths
_SHORT_OF = 0.02  # a look ends this far from its wall, so that walls which overlap do not hide each other
_MOST_KEPT_CELLS = 1_000_000


class _Piece(NamedTuple):
    """A stretch of a segment within half a cell's width."""

    segment: int  # its place among the map's segments
    place: int  # along that segment
    start: Point
    end: Point


class _View(NamedTuple):
    """A field of view, which holds for as long as the ground and these doors stay as they were."""

    cells: set[int]
    revision: int  # of the ground
    doors: dict[int, bool]  # whether each was open


class Sight:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.layout = grid, grid.layout
        self._most_kept = min(_MOST_KEPT_CELLS // grid.layout.count, 256)
        self._from = lru_cache(self._most_kept)(self._look)
        self._last_views: dict[int, _View] = {}  # by viewer
        self._walls = lru_cache(4)(self._join_walls)
        self._walls_at = cache(self._wall_pieces_beside)

    def cells_from(self, cell: int) -> frozenset[int]:
        """The cells that this one has sight of now, with the walls around them."""
        return self._from(cell, self.grid.state)

    def _look(self, viewer: int, state: str) -> frozenset[int]:
        grid, view = self.grid, self._last_views.pop(viewer, None)
        if view is None or view.revision != grid.revision or view.doors != self._open(view.doors):
            doors: list[int] = []
            view = _View(field_of_view(grid, viewer, doors), grid.revision, self._open(doors))
        self._last_views[viewer] = view
        if len(self._last_views) > self._most_kept:
            del self._last_views[next(iter(self._last_views))]
        return frozenset(view.cells | wall_faces(grid, viewer, view.cells))

    def _open(self, doors: Iterable[int]) -> dict[int, bool]:
        return {door: self.grid.is_open(door) for door in doors}

    # Thin walls and doors.

    def walls_beside(self, cells: Iterable[int]) -> list[tuple[Point, ...]]:
        """The stretches of thin wall that are seen with these cells, as lines of points."""
        return list(self._walls(frozenset(cells)))

    def _join_walls(self, cells: frozenset[int]) -> list[tuple[Point, ...]]:
        pieces = set[_Piece]().union(*map(self._walls_at, cells))
        lines: list[list[Point]] = []
        before = None
        for piece in sorted(pieces):
            if before is None or before.end != piece.start:
                lines.append([piece.start])
            elif before.segment == piece.segment:
                lines[-1].pop()
            lines[-1].append(piece.end)
            before = piece
        return list(map(tuple, lines))

    @cached_property
    def cells_at_doors(self) -> list[set[int]]:
        """For each thin door, the cells with which it is seen."""
        segments = self.grid.walls.segments
        found: list[set[int]] = [set() for _ in self.grid.walls.doors]
        doors = {at for at, pieces in self._pieces.items() if any(segments[one.segment].door >= 0 for one in pieces)}
        near = {place for column, row in doors for place in _squares_near(column + 0.5, row + 0.5, 2)}
        for cell in range(self.layout.count):
            if (math.floor(self.layout.x(cell)), math.floor(self.layout.y(cell))) in near:
                for piece in self._pieces_beside(cell):
                    if (door := segments[piece.segment].door) != NO_DOOR:
                        found[door].add(cell)
        return found

    @cached_property
    def _pieces(self) -> dict[tuple[int, int], list[_Piece]]:
        """Every piece, under the square in which its middle lies."""
        filed: dict[tuple[int, int], list[_Piece]] = {}
        size = (self.layout.columns + 2, self.layout.rows + 2)
        for number, segment in enumerate(self.grid.walls.segments):
            for place, (start, end) in enumerate(pairwise(_cuts(segment, size))):
                piece = _Piece(number, place, start, end)
                x, y = _middle(piece)
                filed.setdefault((math.floor(x), math.floor(y)), []).append(piece)
        return filed

    def _wall_pieces_beside(self, cell: int) -> set[_Piece]:
        return {one for one in self._pieces_beside(cell) if self.grid.walls.segments[one.segment].door == NO_DOOR}

    def _pieces_beside(self, cell: int) -> list[_Piece]:
        walls = self.grid.walls
        x, y = walls.eye_x(cell), walls.eye_y(cell)
        near = [piece for square in _squares_near(x, y, _BESIDE) for piece in self._pieces.get(square, ())]
        segments = {piece.segment: walls.segments[piece.segment] for piece in near}.values()
        return [piece for piece in near if _is_in_view(piece, x, y, segments)]


def _squares_near(x: float, y: float, reach: float) -> list[tuple[int, int]]:
    columns, rows = (range(math.floor(at - reach), math.floor(at + reach) + 1) for at in (x, y))
    return [(column, row) for column in columns for row in rows]


def _middle(piece: _Piece) -> Point:
    return (piece.start[0] + piece.end[0]) / 2, (piece.start[1] + piece.end[1]) / 2


def _is_in_view(piece: _Piece, x: float, y: float, segments: Iterable[Segment]) -> bool:
    middle_x, middle_y = _middle(piece)
    distance = math.hypot(middle_x - x, middle_y - y)
    if not _SHORT_OF < distance <= _BESIDE:
        return distance <= _BESIDE
    share = 1 - _SHORT_OF / distance
    return not any(one.is_crossed_by(x, y, (middle_x - x) * share, (middle_y - y) * share) for one in segments)


def _cuts(segment: Segment, size: tuple[int, int]) -> list[Point]:
    """A segment's ends, and where it crosses every half cell of the map. So a piece tells nothing of its length."""
    start, change = (segment.x, segment.y), (segment.end_x - segment.x, segment.end_y - segment.y)
    axis = int(abs(change[1]) > abs(change[0]))
    low, high = sorted((start[axis], start[axis] + change[axis]))
    halves = range(max(math.floor(2 * low) + 1, -2), min(math.ceil(2 * high), 2 * size[axis]))
    shares = sorted({0.0, 1.0, *((half / 2 - start[axis]) / change[axis] for half in halves)})
    return [(round(start[0] + share * change[0], 6), round(start[1] + share * change[1], 6)) for share in shares]
