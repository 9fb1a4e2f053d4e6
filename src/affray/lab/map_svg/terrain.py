"""The parts of a map that stay in place: ground, zones, walls and doors. All cells of one kind share a path."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby

from markupsafe import Markup, escape

from affray.engine.map.layout import HEX_ROW, OFF_MAP, Layout, column_name
from affray.game_api.map_sheets import Point
from affray.game_api.map_view import UNKNOWN, GroundKind, MapView
from affray.i18n import translate
from affray.lab.map_svg.labels import Box, Taken, text_width
from affray.lab.map_svg.shapes import between, centre, layout_of, line, number, outline_of, outline_of_ones, pair, size

USUAL_MARKS = ".~o*x#+/"
_TEXT = 100  # text is set this much larger and scaled down, since browsers space tiny letters badly

_TEXTURES = {"water": ("water", "waves"), "~": ("rough", "pebbles"), "*": ("smoke", "curls"), ".": ("special", "dots")}
_PATTERNS = """
<pattern id="map-stone" width="1.2" height="1.2" patternUnits="userSpaceOnUse" patternTransform="rotate(24)">
<path class="hatch" d="M.04 .1h.52M.02 .3h.55M.05 .5h.5M.7 .03v.54M.9 .05v.5M1.1 .02v.55M.1 .64v.52M.3 .62v.56M.5 .65v.5
M.63 .7h.54M.65 .9h.5M.62 1.1h.55"/></pattern>
<pattern id="map-waves" width="1" height=".7" patternUnits="userSpaceOnUse">
<path class="wave" d="M.05 .2q.1-.12.2 0t.2 0M.55 .55q.1-.12.2 0t.2 0"/></pattern>
<pattern id="map-pebbles" width="1.3" height=".9" patternUnits="userSpaceOnUse">
<path class="pebble" d="M.1 .26l.05-.11l.12-.02l.07 .12ZM.72 .7l.04-.12l.14 0l.05 .11ZM.92 .24l.06-.08l.08 .08Z
M.26 .7l.04-.07l.08 .06ZM.52 .36h.03M1.14 .52h.03M.58 .1h.02M.08 .5h.02M.52 .82h.03"/></pattern>
<pattern id="map-curls" width=".9" height=".9" patternUnits="userSpaceOnUse">
<path class="curl" d="M.08 .3a.1 .1 0 0 1 .14-.12a.11 .11 0 0 1 .2 .1
M.5 .76a.1 .1 0 0 1 .14-.12a.11 .11 0 0 1 .2 .1"/></pattern>
<pattern id="map-dots" width=".25" height=".25" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
<circle class="dot" cx=".125" cy=".125" r=".02"/></pattern>
<pattern id="map-depth" width=".16" height="1" patternUnits="userSpaceOnUse" patternTransform="rotate(35)">
<path class="depth" d="M.08 0v1"/></pattern>
<pattern id="map-square" width="1" height="1" patternUnits="userSpaceOnUse">
<path class="grid-line" d="M0 0H1V1H0Z"/></pattern>
<pattern id="map-hex" width="1" height="1.7320508" patternUnits="userSpaceOnUse">
<path class="grid-line" d="M0 .2887L.5 0L1 .2887V.866L.5 1.1547L0 .866ZM.5 1.1547V1.7321"/></pattern>
"""


def ground(view: MapView) -> Markup:
    return _ground(layout_of(view), "".join(view.ground), tuple(view.legend))


@lru_cache(maxsize=8)
def _ground(layout: Layout, marks: str, legend: tuple[GroundKind, ...]) -> Markup:
    known = area_of(layout, marks, "".join(sorted(set(marks) - {UNKNOWN})))
    parts = [f'<defs>{_PATTERNS}</defs><path class="floor" d="{known}"/>']
    parts += [ground_of_kind(layout, marks, kind, legend) for kind in legend if kind.like not in "#+/"]
    parts.append(f'<path fill="url(#map-{"hex" if layout.hexes else "square"})" d="{known}"/>')
    return Markup("".join([*parts, _edge_names(layout)]))


def ground_of_kind(layout: Layout, marks: str, kind: GroundKind, legend: Sequence[GroundKind] | None = None) -> str:
    """`marks` has one for each cell of the layout. `legend` has the grounds that it must be told from."""
    if kind.mark == ".":
        return ""
    if kind.like == "o" and not kind.water:
        shape = f'<path class="crate" d="{"".join(_crate(layout, cell) for cell in _cells(marks, kind.mark))}"/>'
    elif kind.like == "x" and not kind.water:
        area = area_of(layout, marks, kind.mark, 0.12)
        shape = f'<path class="pit" d="{area}"/><path class="brink" d="{area}"/>'
        shape += f'<path class="texture" fill="url(#map-depth)" d="{area}"/>'
    elif kind.like == "#":
        shape = _stone(area_of(layout, marks, kind.mark, 0.06))
    else:
        name, pattern = _TEXTURES["water" if kind.water else kind.like]
        area = area_of(layout, marks, kind.mark, 0.3)
        shape = f'<path class="{name}" d="{area}"/><path class="texture" fill="url(#map-{pattern})" d="{area}"/>'
    return shape + _own_marks(layout, marks, kind, legend)


def _cells(marks: str, wanted: str) -> list[int]:
    runs = re.finditer(f"[{re.escape(wanted)}]+", marks) if wanted else ()
    return list(chain.from_iterable([range(*run.span()) for run in runs]))


@lru_cache(maxsize=128)
def area_of(layout: Layout, marks: str, wanted: str, rounded: float = 0.0) -> str:
    """One path around the cells whose mark is among `wanted`."""
    within = marks.translate({ord(mark): "1" if mark in wanted else "0" for mark in set(marks)})
    return outline_of_ones(layout, within.encode(), rounded)


def _own_marks(layout: Layout, marks: str, kind: GroundKind, legend: Sequence[GroundKind] | None) -> str:
    """A ground from the map's own legend has its mark in each cell if another looks like it."""
    looks = [one.water or one.like for one in legend or (kind, kind) if one.mark != "."]
    if kind.mark in USUAL_MARKS or looks.count(kind.water or kind.like) < 2:
        return ""
    cells = _cells(marks, kind.mark)
    xs = " ".join(number(_TEXT * (layout.x(cell) + 0.26)) for cell in cells)
    ys = " ".join(number(_TEXT * (layout.y(cell) + 0.3)) for cell in cells)
    return f'<text class="own-mark" transform="scale(.01)" x="{xs}" y="{ys}">{escape(kind.mark * len(cells))}</text>'


@lru_cache(maxsize=4096)
def _crate(layout: Layout, cell: int) -> str:
    """Each is turned a little differently, as by hand."""
    x, y, turn = layout.x(cell), layout.y(cell), (cell * 37 % 11 - 5) * 0.035

    def corners(reach: float) -> list[Point]:
        angles = (turn + math.pi * (quarter + 0.5) / 2 for quarter in range(4))
        return [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]

    inner = corners(0.31)
    return f"{line(corners(0.43))}Z{line(inner)}Z{line(inner[::2])}{line(inner[1::2])}"


def _stone(area: str) -> str:
    return (
        f'<path class="stone-shadow" d="{area}"/><path class="stone" d="{area}"/>'
        f'<path class="stone-edge" fill="url(#map-stone)" d="{area}"/>'
    )


@lru_cache(maxsize=16)
def _edge_names(layout: Layout) -> str:
    places = [(float(column) + 0.5, -0.14, column_name(column)) for column in range(layout.columns)]
    places += [(-0.3, layout.centre_y(row) + 0.1, str(row + 1)) for row in range(layout.rows)]
    if layout.hexes and layout.rows > 1:
        below, last = HEX_ROW * (float(layout.rows) + 1 / 3) + 0.34, layout.rows - 1
        places += [(layout.centre_x(column, last), below, column_name(column)) for column in range(layout.columns)]
    names = "".join(f'<text x="{number(_TEXT * x)}" y="{number(_TEXT * y)}">{name}</text>' for x, y, name in places)
    return f'<g class="edge-names" transform="scale(.01)">{names}</g>'


def zones(view: MapView, others: Iterable[Box] = ()) -> tuple[Markup, list[Box]]:
    """With the places of their names, which keep clear of `others` and of the tokens and the room for their names."""
    layout, drawn, boxes = layout_of(view), [], []
    taken = Taken(others)
    for one in view.fighters if view.zones else ():
        (x, y), width = centre(view, *one.covers), math.sqrt(len(one.covers))
        taken.add(Box(x, y, 0.9 * width, 0.9 * width))
        taken.add(Box(x, y + width / 2, 1.2, 0.2))
    for place, zone in enumerate(view.zones):
        if zone.cells:
            name, cells = translate(zone.name), sorted(map(layout.named, zone.cells))
            boxes.append(box := taken.clearest(_places_for_a_name(view, cells, text_width(name, 0.3))))
            taken.add(box)
            drawn.append(
                f'<g class="painted painted-{place % 4}"><path d="{outline_of(layout, cells, 0.15)}"/>'
                f'<text transform="translate({pair((box.x, box.y + 0.1))}) scale(.01)">{escape(name)}</text></g>'
            )
    return Markup("".join(drawn)), boxes


def _places_for_a_name(view: MapView, cells: list[int], width: float) -> Iterator[Box]:
    """Along a zone's top row, then its bottom row, then those between. Last, just outside it where no wall is."""
    layout, marks = layout_of(view), "".join(view.ground)
    solid = {kind.mark for kind in view.legend if kind.like in "#+/"}
    cells = [cell for cell in cells if marks[cell] not in solid] or cells
    stretches = groupby(enumerate(cells), lambda one: (one[1] - one[0], layout.row(one[1])))
    runs = [[cell for _, cell in run] for _, run in stretches]
    lines = [(runs[0], -0.27), (runs[-1], 0.27), *((run, 0.0) for run in runs[1:-1])]
    for run, step in ((runs[0], -1), (runs[-1], 1)):
        if all(0 <= (at := cell + step * layout.columns) < len(marks) and marks[at] not in solid for cell in run):
            lines.append((run, 0.72 * step))
    for run, down in lines:
        middle, spare = (layout.x(run[0]) + layout.x(run[-1])) / 2, len(run) - width - 0.2
        for half_cells in sorted(range(-int(max(spare, 0)), int(max(spare, 0)) + 1), key=abs):
            yield Box(middle + half_cells / 2, layout.y(run[0]) + down, width, 0.3)


def walls(view: MapView) -> Markup:
    """A door has `data-door`: its cell's name or, for a thin one, its place among the view's doors."""
    layout, marks = layout_of(view), "".join(view.ground)
    solid = [kind for kind in view.legend if kind.like == "#"]
    parts = [_stone(area_of(layout, marks, "".join(kind.mark for kind in solid), 0.06))] if solid else []
    parts += [_own_marks(layout, marks, kind, view.legend) for kind in solid]
    if view.walls:
        parts.append(_within(view, thin_walls(view.walls)))
    parts.append(_doors_in_cells(layout, marks, tuple(view.legend)))
    parts += [door(one.start, one.end, one.open, str(place)) for place, one in enumerate(view.doors)]
    return Markup("".join(parts))


def _within(view: MapView, content: str) -> str:
    """A cropped export has walls that run far off the map. An inner svg element cuts them off."""
    width, height = (number(side + 0.4) for side in size(view))
    return f'<svg x="-.2" y="-.2" width="{width}" height="{height}" viewBox="-.2 -.2 {width} {height}">{content}</svg>'


_wall_line = lru_cache(maxsize=8192)(line)


def thin_walls(lines: Sequence[Sequence[Point]]) -> str:
    return _thin_walls(_Lines(lines))


class _Lines(tuple[Sequence[Point], ...]):
    """Thousands of lines are slow to hash, but quick to compare with the very same ones."""

    def __hash__(self) -> int:
        return len(self)


@lru_cache(maxsize=4)
def _thin_walls(lines: _Lines) -> str:
    path = "".join(map(_wall_line, map(tuple, lines)))
    return f'<path class="thin-wall-shadow" d="{path}"/><path class="thin-wall" d="{path}"/>'


@lru_cache(maxsize=8)
def _doors_in_cells(layout: Layout, marks: str, legend: tuple[GroundKind, ...]) -> str:
    blocking = {UNKNOWN, *(kind.mark for kind in legend if kind.like in "#+/")}
    return "".join(
        door(*_door_ends(layout, marks, cell, blocking), kind.like == "/", layout.name(cell))
        for kind in legend
        if kind.like in "+/"
        for cell in _cells(marks, kind.mark)
    )


def _door_ends(layout: Layout, marks: str, cell: int, blocking: set[str]) -> tuple[Point, Point]:
    """A door that fills a cell spans it from wall to wall."""
    count = len(layout.directions)

    def is_walled(direction: int) -> float:
        beside = layout.neighbour(cell, direction % count)
        return 0.5 if beside == OFF_MAP else marks[beside] in blocking

    def towards(direction: int) -> Point:
        angle = math.radians(heading(layout.directions[direction % count], layout.hexes))
        return layout.x(cell) + math.sin(angle) / 2, layout.y(cell) - math.cos(angle) / 2

    # A wall that runs down a map of hexes bends at every cell.
    pairs = [(one, one + apart) for apart in ((3, 2) if layout.hexes else (4,)) for one in range(count)]
    straight = [ends for ends in pairs if not layout.is_diagonal(ends[0])]
    first, second = max(straight, key=lambda ends: is_walled(ends[0]) + is_walled(ends[1]))
    return towards(first), towards(second)


@lru_cache
def heading(direction: str, hexes: bool) -> int:
    """In degrees, clockwise from north."""
    place = Layout(1, 1, hexes).directions.index(direction)
    return 30 + 60 * place if hexes else 45 * place


@lru_cache(maxsize=1024)
def door(start: Point, end: Point, is_open: bool, name: str = "") -> str:
    """A shut door is a plank between two posts. An open one is swung aside, with the arc that it went through."""
    length, half = math.dist(start, end), number(math.dist(start, end) / 2)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    leaf = max(length - 0.2, 0.05)
    swung = min(leaf, 0.8)
    posts = "".join(f"M{number(x - 0.1)}-.14h.2v.28h-.2Z" for x in (0.02, length - 0.02))
    if is_open:
        tip = pair((0.1 + 0.26 * swung, -0.966 * swung))
        shape = f'<path class="swing" d="M{number(0.1 + leaf)} 0Q{pair((0.1 + leaf, -0.75 * swung))} {tip}"/>'
        shape += f'<path class="leaf" transform="translate(.1) rotate(-75)" d="M0-.05h{number(swung)}v.1H0Z"/>'
    else:
        shape = f'<path class="leaf" d="M.1-.11h{number(leaf)}v.22H.1ZM{half}-.11v.22"/>'
    return (
        f'<g class="door{" open" * is_open}" data-door="{name}" data-at="{pair(between(start, end, 0.5))}" '
        f'transform="translate({pair(start)}) rotate({number(angle)})">'
        f'<path class="handle" d="M0-.18h{number(length)}v.36H0Z"/>{shape}<path class="post" d="{posts}"/></g>'
    )
