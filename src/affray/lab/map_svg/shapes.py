"""Where cells lie, and the outlines of groups of cells as SVG path data."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import add

from affray.engine.map.layout import HEX_ROW, Layout
from affray.game_api.map_sheets import Point
from affray.game_api.map_view import MapView

# Corners go clockwise, in whole steps from a cell's centre, so that neighbours share them exactly.
_SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_HEX_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
# A point that is x steps across and y down has the place x * _ACROSS + y. A power of two would make sets of them slow.
_ACROSS = 20_021
_Corner = tuple[int, int]


def layout_of(view: MapView) -> Layout:
    return _layout(view.columns, view.rows, view.grid == "hex")


@lru_cache(maxsize=16)
def _layout(columns: int, rows: int, hexes: bool) -> Layout:
    return Layout(columns, rows, hexes)


def size(view: MapView) -> Point:
    if view.grid == "hex":
        return view.columns + 0.5 * (view.rows > 1), HEX_ROW * (view.rows + 1 / 3)
    return view.columns, view.rows


def centre(view: MapView, *names: str) -> Point:
    """The centre of a cell, or the middle of several."""
    layout = layout_of(view)
    cells = [layout.named(name) for name in names]
    return sum(map(layout.x, cells)) / len(cells), sum(map(layout.y, cells)) / len(cells)


def outline(view: MapView, names: Iterable[str], rounded: float = 0.0) -> str:
    """One path around all the named cells. `rounded` is how far from a corner its curve begins."""
    layout = layout_of(view)
    return outline_of(layout, map(layout.named, names), rounded)


def outline_of(layout: Layout, cells: Iterable[int], rounded: float = 0.0) -> str:
    return "".join([_path(loop, layout.hexes, rounded) for loop in _loops(layout, cells)])


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}"


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _loops(layout: Layout, cells: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """The places of the corners along each border."""
    corners, places = _corner_places(layout), _centres(layout)
    centres = {places[cell] for cell in cells}
    # Fog covers most of a map, so its border is found sooner from outside.
    outside = _centres_with_rim(layout) - centres if 2 * len(centres) > len(places) else None
    edges: list[tuple[int, int]] = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        beyond = start + end
        near = centres if outside is None else centres.intersection([at - beyond for at in outside])
        edges += [(at + start, at + end) for at in near if at + beyond not in centres]
    onward: dict[int, list[int]] = {}
    for start, end in sorted(edges):
        onward.setdefault(start, []).append(end)
    for first, ends in onward.items():
        while ends:
            loop = [first, ends.pop()]
            while loop[-1] != first:
                loop.append(onward[loop[-1]].pop())
            yield tuple(loop[:-1])


@lru_cache(maxsize=16)
def _centres(layout: Layout) -> list[int]:
    cells = (divmod(cell, layout.columns) for cell in range(int(layout.count)))
    if layout.hexes:
        return [(2 * column + 1 + row % 2) * _ACROSS + 3 * row + 2 for row, column in cells]
    return [(2 * column + 1) * _ACROSS + 2 * row + 1 for row, column in cells]


@lru_cache(maxsize=16)
def _centres_with_rim(layout: Layout) -> frozenset[int]:
    """Those of the map's cells, and of the cells that would lie around it."""
    corners = _corner_places(layout)
    steps = [0, *map(add, corners, corners[1:] + corners[:1])]
    return frozenset(at + step for at in _centres(layout) for step in steps)


def _corner_places(layout: Layout) -> list[int]:
    return [x * _ACROSS + y for x, y in (_HEX_CORNERS if layout.hexes else _SQUARE_CORNERS)]


@lru_cache(maxsize=1024)
def _path(loop: tuple[int, ...], hexes: bool, rounded: float) -> str:
    """A move changes few of the borders on a map."""
    down, corners = HEX_ROW / 3 if hexes else 0.5, [divmod(place, _ACROSS) for place in loop]
    bends = [
        (at[0] / 2, at[1] * down) for before, at, after in _with_neighbours(corners) if _is_bend(before, at, after)
    ]
    return _with_round_corners(bends, rounded) if rounded else line(bends) + "Z"


def _with_neighbours(loop: list[_Corner] | list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return ((loop[place - 1], at, loop[(place + 1) % len(loop)]) for place, at in enumerate(loop))


def _is_bend(before: Point, at: Point, after: Point) -> bool:
    return (at[0] - before[0]) * (after[1] - at[1]) != (at[1] - before[1]) * (after[0] - at[0])


def _with_round_corners(loop: list[Point], rounded: float) -> str:
    def near(corner: Point, other: Point) -> str:
        return pair(between(corner, other, min(rounded / math.dist(corner, other), 0.5)))

    curves = (f"{near(at, before)}Q{pair(at)} {near(at, after)}" for before, at, after in _with_neighbours(loop))
    return "M" + "L".join(curves) + "Z"
