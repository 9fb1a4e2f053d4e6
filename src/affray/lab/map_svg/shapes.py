"""Where cells lie, and the outlines of groups of cells as SVG path data."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from affray.engine.map.layout import HEX_ROW, Layout
from affray.game_api.map_sheets import Point
from affray.game_api.map_view import MapView

# Corners go clockwise, in whole steps from a cell's centre, so that neighbours share them exactly.
_SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_HEX_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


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
    return _centre(layout_of(view), names)


@lru_cache(maxsize=1024)
def _centre(layout: Layout, names: tuple[str, ...]) -> Point:
    cells = [layout.named(name) for name in names]
    return sum(map(layout.x, cells)) / len(cells), sum(map(layout.y, cells)) / len(cells)


def outline(view: MapView, names: Iterable[str], rounded: float = 0.0) -> str:
    """One path around all the named cells. `rounded` is how far from a corner its curve begins."""
    layout = layout_of(view)
    return outline_of(layout, map(layout.named, names), rounded)


def outline_of(layout: Layout, cells: Iterable[int], rounded: float = 0.0) -> str:
    within = bytearray(b"0") * layout.count
    for cell in cells:
        within[cell] = ord("1")
    return outline_of_ones(layout, bytes(within), rounded)


@lru_cache(maxsize=128)
def outline_of_ones(layout: Layout, within: bytes, rounded: float) -> str:
    """`within` has the digit 0 or 1 for each cell."""
    return "".join([_path(layout, loop, rounded) for loop in _loops(layout, within)])


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


@lru_cache(maxsize=4096)
def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}"


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _loops(layout: Layout, within: bytes) -> Iterator[tuple[int, ...]]:
    """The places of the bends along each border."""
    onward: dict[int, list[int]] = {}
    for start, end in sorted(_stretches(layout, within)):
        onward.setdefault(start, []).append(end)
    for first, ends in onward.items():
        while ends:
            loop = [first, ends.pop()]
            while loop[-1] != first:
                loop.append(onward[loop[-1]].pop())
            yield tuple(loop[:-1])


def _stretches(layout: Layout, within: bytes) -> Iterator[tuple[int, int]]:
    """The ends of each straight part of a border. Fog covers thousands of cells, so they are the bits of a number."""
    across, columns = _across(layout), layout.columns
    digits = bytearray(b"0") * (2 * columns + 2) * across
    for row in range(layout.rows):
        at = (1 + row % 2) * across + 3 * row + 2 if layout.hexes else across + 2 * row + 1
        digits[at : at + 2 * across * columns : 2 * across] = within[row * columns : (row + 1) * columns]
    first = digits.find(b"1")
    if first < 0:
        return
    inside = int(digits[first : digits.rfind(b"1") + 1][::-1], 2)
    corners = [x * across + y for x, y in (_HEX_CORNERS if layout.hexes else _SQUARE_CORNERS)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        border, along = _with_none_at(inside, start + end), end - start
        # Sorted by the line that they are on, each start has its end in the same place.
        starts, ends = (sorted(_set_bits(_with_none_at(border, step)), key=along.__rmod__) for step in (-along, along))
        yield from [(first + one + start, first + other + end) for one, other in zip(starts, ends, strict=True)]


def _with_none_at(bits: int, step: int) -> int:
    """The bits that have no other this far on."""
    return bits & ~(bits >> step if step > 0 else bits << -step)


def _set_bits(bits: int) -> list[int]:
    _, *gaps = f"{bits:b}".split("1")
    return list(accumulate([len(gap) + 1 for gap in reversed(gaps)], initial=-1))[1:]


def _across(layout: Layout) -> int:
    """A point that is x steps across and y down has the place x times this, plus y."""
    return (3 if layout.hexes else 2) * layout.rows + 5


@lru_cache(maxsize=1024)
def _path(layout: Layout, loop: tuple[int, ...], rounded: float) -> str:
    """A move changes few of the borders on a map."""
    down, across = HEX_ROW / 3 if layout.hexes else 0.5, _across(layout)
    bends = [(place // across / 2, place % across * down) for place in loop]
    return _with_round_corners(bends, rounded) if rounded else line(bends) + "Z"


def _with_neighbours(loop: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return ((loop[place - 1], at, loop[(place + 1) % len(loop)]) for place, at in enumerate(loop))


def _with_round_corners(loop: list[Point], rounded: float) -> str:
    def near(corner: Point, other: Point) -> str:
        return pair(between(corner, other, min(rounded / math.dist(corner, other), 0.5)))

    curves = (f"{near(at, before)}Q{pair(at)} {near(at, after)}" for before, at, after in _with_neighbours(loop))
    return "M" + "L".join(curves) + "Z"
