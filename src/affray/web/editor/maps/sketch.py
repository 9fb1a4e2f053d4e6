"""A map in the form in which the editor's tools change it."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from affray.engine.map.grid import Grid
from affray.engine.map.ground import usual_grounds
from affray.engine.map.layout import HEX_ROW, OFF_MAP, Layout
from affray.errors import InputError
from affray.formats import limits
from affray.formats.universal_vtt import wrong_size
from affray.game_api.map_building import build_grid, cell_blocks, cells_named, layout_of
from affray.game_api.map_sheets import TOO_MANY_WALLS, Door, Legend, Map, Point
from affray.game_api.protocol import written
from affray.i18n import msg, plural
from affray.table.storage.library import Data
from affray.web.editor.maps import geometry
from affray.web.editor.maps.geometry import Box, Line, Segment, cut_out, gap

OPEN, WALL, CLOSED_DOOR, OPEN_DOOR = ".#+/"
_ON_A_LINE = 0.25  # how near the pointer must be to a wall or a door, in cell widths


def drawable(keys: Data) -> Map:
    """A draft's map. Its scale and its grounds are kept as typed, so those that are wrong get their defaults here."""

    def sound(legend: Any) -> Any:
        try:
            Legend.model_validate(legend)
        except ValueError:
            return {}
        return legend

    legend = {mark: sound(ground) for mark, ground in keys.get("legend", {}).items()}
    return Map.model_validate(keys | {"legend": legend, "scale": None})


def sized(columns: int, rows: int, hexes: bool) -> Layout:
    if not (1 <= columns <= limits.MAP_SIDE and 1 <= rows <= limits.MAP_SIDE):
        raise InputError(wrong_size(columns, rows))
    return Layout(columns, rows, hexes)


def rows_for(height: float, hexes: bool) -> int:
    """How many rows cover a height in cell widths. A sliver gets none."""
    return max(round(height / HEX_ROW - 0.25) if hexes else math.ceil(height - 0.25), 1)


class Sketch:
    def __init__(self, keys: Data, usual_grid: str) -> None:
        stated = drawable(keys)
        self._keys, self.layout = keys, layout_of(stated, usual_grid)
        self.known_marks = [*(ground.mark for ground in usual_grounds()), *stated.legend]
        self.marks = list("".join(stated.marks()))
        for names, mark in stated.cells.items():
            self.paint(cells_named(self.layout, names), mark)
        self.walls: list[Line] = list(stated.walls)
        self.doors: dict[Segment, bool] = {(door.start, door.end): door.open for door in stated.doors}
        self.zones = {
            name: {cell for part in parts for cell in cells_named(self.layout, part)}
            for name, parts in stated.zones.items()
        }

    def as_keys(self) -> Data:
        if len(self.segments()) > limits.WALL_SEGMENTS:
            raise InputError(TOO_MANY_WALLS)
        if len(self.doors) > limits.DOORS:
            raise InputError(msg("The map has too many doors: the limit is {limit:,}.", limit=limits.DOORS))
        layout = self.layout
        rows = (self.marks[first : first + layout.columns] for first in range(0, layout.count, layout.columns))
        drawn = Map.model_construct(
            grid="hex" if layout.hexes else "square",
            rows="".join(f"{' ' * (layout.hexes and number % 2)}{' '.join(row)}\n" for number, row in enumerate(rows)),
            walls=self.walls,
            doors=[
                Door.model_validate({"from": start, "to": end, **({"open": True} if is_open else {})})
                for (start, end), is_open in self.doors.items()
            ],
            zones={name: cell_blocks(layout, cells) for name, cells in self.zones.items() if cells},
        )
        return {key: value for key, value in (self._keys | written(drawn)).items() if value and key != "cells"}

    def grid(self) -> Grid:
        return build_grid(drawable(self.as_keys()))

    def segments(self) -> list[Segment]:
        return [segment for line in self.walls for segment in pairwise(line)]

    # Which cells a stroke means.

    def brushed(self, points: Sequence[Point]) -> set[int]:
        return {geometry.cell_at(self.layout, point) for point in geometry.traced(points)} - {OFF_MAP}

    def block(self, points: Sequence[Point]) -> set[int]:
        """The rectangle of cells between a stroke's ends."""
        ends = (self.layout.name(geometry.nearest_cell(self.layout, point)) for point in (points[0], points[-1]))
        return set(cells_named(self.layout, ":".join(ends)))

    def flooded(self, point: Point, same_ground: bool) -> set[int]:
        """The cells that hang together with one, up to walls and doors."""
        layout, grid = self.layout, self.grid()
        found = [geometry.nearest_cell(layout, point)]
        seen, mark = set(found), self.marks[found[0]]
        is_solid = same_ground and not grid.ground(found[0]).cost
        ways = [way for way in range(len(layout.directions)) if not (is_solid and layout.is_diagonal(way))]

        def leads(cell: int, near: int) -> bool:
            ground = grid.ground(near)
            return is_solid or (bool(ground.cost) and not ground.is_door and grid.doors_between(cell, near) == [])

        for cell in found:
            for way in ways:
                near = layout.neighbour(cell, way)
                is_new = near != OFF_MAP and near not in seen and (self.marks[near] == mark or not same_ground)
                if is_new and leads(cell, near):
                    seen.add(near)
                    found.append(near)
        return seen

    # The tools.

    def paint(self, cells: Iterable[int], mark: str) -> None:
        for cell in cells:
            self.marks[cell] = mark

    def paint_zone(self, cells: set[int], name: str | None) -> None:
        for own in self.zones.values():
            own -= cells
        if name is not None:
            self.zones.setdefault(name, set()).update(cells)

    def add_room(self, block: set[int]) -> None:
        self.paint([cell for cell in block if self.marks[cell] == WALL], OPEN)
        self._add_wall(geometry.outline(self.layout, block))

    def draw_wall(self, points: Sequence[Point], snaps: bool) -> None:
        start, end = (self._snapped(point, snaps) for point in (points[0], points[-1]))
        if math.dist(start, end) < _ON_A_LINE:
            self._add_wall(self._edge_at(points[0]))
        elif self.layout.hexes and snaps and all(geometry.nearest_corner(self.layout, at) == at for at in (start, end)):
            self._add_wall(geometry.along_hexes(start, end))
        else:
            self._add_wall((start, end))

    def _add_wall(self, line: Line) -> None:
        """A door that lies on the line stays, so that a room can be drawn next to another."""
        self.walls = cut_out(self.walls, list(pairwise(line))) + cut_out([line], list(self.doors))

    def _snapped(self, point: Point, to_grid: bool) -> Point:
        """A wall's end is drawn to other ends even off the grid, as a gap would let sight through."""
        ends = [end for line in (*self.walls, *self.doors) for end in line if math.dist(end, point) < _ON_A_LINE]
        ends += [geometry.nearest_corner(self.layout, point)] if to_grid else []
        return min(ends, key=lambda end: math.dist(end, point), default=(round(point[0], 2), round(point[1], 2)))

    def _edge_at(self, point: Point) -> Segment:
        around = geometry.edges(self.layout, geometry.nearest_cell(self.layout, point))
        return min(around, key=lambda edge: gap(point, edge))

    def draw_door(self, points: Sequence[Point], snaps: bool) -> None:
        """A stroke makes a door of its own length."""
        ends = self._snapped(points[0], snaps), self._snapped(points[-1], snaps)
        if math.dist(points[0], points[-1]) < 0.5 or ends[0] == ends[1]:
            self.door_at(points[0])
            return
        on_hexes = self.layout.hexes and snaps and all(geometry.nearest_corner(self.layout, at) == at for at in ends)
        for door in pairwise(geometry.along_hexes(*ends) if on_hexes else ends):
            self._add_door(door)

    def door_at(self, point: Point) -> None:
        """Open or close the door at a point. If there is none, make one in the wall there, or on the nearest edge."""
        cell, wall = geometry.nearest_cell(self.layout, point), _nearest(self.segments(), point, 2 * _ON_A_LINE)
        door = _nearest(self.doors, point, _ON_A_LINE)
        if door is not None and (wall is None or gap(point, door) <= gap(point, wall)):
            self.doors[door] = not self.doors[door]
        elif self.marks[cell] in (WALL, CLOSED_DOOR, OPEN_DOOR):
            self.marks[cell] = OPEN_DOOR if self.marks[cell] == CLOSED_DOOR else CLOSED_DOOR
        else:
            self._add_door(self._edge_at(point) if wall is None else geometry.piece_at(wall, point))

    def _add_door(self, door: Segment) -> None:
        self.walls = cut_out(self.walls, [door])
        self.doors = {old: is_open for old, is_open in self.doors.items() if cut_out([old], [door]) == [old]}
        self.doors[door] = False

    def erase_along(self, points: Sequence[Point]) -> None:
        """Erase the doors and pieces of wall that a stroke touches, and elsewhere the ground."""
        near = list(filter(Box(points, _ON_A_LINE).is_near, [*self.doors, *self.segments()]))
        touched = {}
        for point in geometry.traced(points):
            if (line := _nearest(near, point, _ON_A_LINE)) is not None:
                touched[line if line in self.doors else geometry.piece_at(line, point)] = True
            else:
                self.paint(self.brushed([point]), OPEN)
        self.doors = {door: is_open for door, is_open in self.doors.items() if door not in touched}
        self.walls = cut_out(self.walls, list(touched))

    def erase_block(self, block: set[int]) -> None:
        """Erase the ground of a block, and the walls and doors in it and around it."""
        self.paint(block, OPEN)
        box = Box(geometry.outline(self.layout, block), 0)
        self.doors = {door: is_open for door, is_open in self.doors.items() if box.clipped(door) is None}
        self.walls = cut_out(self.walls, list(filter(None, map(box.clipped, self.segments()))))

    # Its size and its grid.

    def resize(self, columns: int, rows: int) -> list[str]:
        """Add or take off cells at the right and the bottom. Returns what was lost, in words."""
        old, new = self.layout, sized(columns, rows, self.layout.hexes)
        kept = [old.cell_at(new.column(cell), new.row(cell)) for cell in range(new.count)]
        gone = set(range(old.count)) - set(kept)
        painted = sum(self.marks[cell] != OPEN for cell in gone)
        zoned = sum(len(own & gone) for own in self.zones.values())
        self._lay_out(new, kept)
        # An imported map may have walls a little outside it, which stay unless their side is cut.
        right, bottom = geometry.extent(new)
        far = (right if columns < old.columns else limits.NUMBER), (bottom if rows < old.rows else limits.NUMBER)
        box = Box([(-limits.NUMBER, -limits.NUMBER), far], 1e-5)
        walls = [line for line in self.walls if not all(box.is_near((point, point)) for point in line)]
        doors = [door for door in self.doors if not all(box.is_near((point, point)) for point in door)]
        self.doors = {door: is_open for door, is_open in self.doors.items() if door not in doors}
        cut = set(walls)
        self.walls = [line for line in self.walls if line not in cut]
        self.walls += filter(None, (box.clipped(segment) for line in walls for segment in pairwise(line)))
        lost = [
            painted and plural("{count} painted cell", "{count} painted cells", painted),
            len(walls) and plural("{count} wall or part of it", "{count} walls or parts of them", len(walls)),
            len(doors) and plural("{count} door", "{count} doors", len(doors)),
            zoned and plural("{count} cell of a zone", "{count} cells of zones", zoned),
        ]
        return [one for one in lost if isinstance(one, str)]

    def change_grid(self, hexes: bool) -> None:
        """Lay the other grid over the same area. Walls stay, and each cell takes the ground under its centre."""
        old = self.layout
        new = sized(
            old.columns, min(rows_for(geometry.extent(old)[1] - 0.25 * old.hexes, hexes), limits.MAP_SIDE), hexes
        )
        # A hex's centre may lie on a square's edge.
        centres = ((new.x(cell) - 0.01, new.y(cell)) for cell in range(new.count))
        self._lay_out(new, [geometry.nearest_cell(old, point) for point in centres])

    def _lay_out(self, layout: Layout, sources: list[int]) -> None:
        """`sources` has the old cell for each new one, or OFF_MAP."""
        self.layout, self.marks = layout, [OPEN if cell == OFF_MAP else self.marks[cell] for cell in sources]
        self.zones = {
            name: {cell for cell, source in enumerate(sources) if source in own} for name, own in self.zones.items()
        }

    def used_size(self) -> tuple[int, int]:
        """The fewest columns and rows that hold all that is drawn."""
        layout = self.layout
        cells = {cell for cell, mark in enumerate(self.marks) if mark != OPEN}.union(*self.zones.values())
        ends = (end for line in (*self.walls, *self.doors) for end in line)
        cells |= {geometry.nearest_cell(layout, (x - 0.01, y - 0.01)) for x, y in ends}
        return max(map(layout.column, cells), default=0) + 1, max(map(layout.row, cells), default=0) + 1


def _nearest(segments: Iterable[Segment], point: Point, within: float) -> Segment | None:
    near = [segment for segment in filter(Box([point], within).is_near, segments) if gap(point, segment) <= within]
    return min(near, key=lambda segment: gap(point, segment), default=None)
