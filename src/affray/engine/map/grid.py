"""A battle map without its fighters: ground, doors, sight, cover and steps. Answers are worked out once and kept."""

import math
from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.ground import CLOSED_DOOR, IMPASSABLE, OPEN_DOOR, Ground
from affray.engine.map.layout import LARGE, OFF_MAP, ORDINARY, Layout
from affray.engine.map.space import Space
from affray.engine.map.walls import NO_DOOR, Segment, Walls
from affray.engine.memory import Memory

NO_COVER: Final = 1
HALF_COVER: Final = 2
TOTAL_COVER: Final = 3
COVERS: Final = ("", "none", "half", "total")

_UNKNOWN: Final = 0
_DEPENDS_ON_DOORS: Final = 4  # plus the place in `_past_doors` of the first of its two lines
_MOST_KEPT: Final = 8_000_000  # pairs of cells, at 8 bytes each
_KEPT_FOR_DOORS: Final = 64  # as how many pairs one with a door between counts
_MOST_DOOR_CHANGES: Final = 1000
SHIFT: Final = 1e-6  # a line between two cells is tried this far to either side
_NO_ROW: Final[list[int]] = []
_NO_DOORS: Final[list[int]] = []


@final
class Step:
    """A step to a neighbouring cell. It can be taken when all of `doors` are open."""

    def __init__(self, to: i64, direction: i64, cost: i64, diagonal: bool, doors: list[int]) -> None:
        self.to: Final = to
        self.direction: Final = direction
        self.cost: Final = cost
        self.diagonal: Final = diagonal  # on a map where every second one counts more
        self.doors: Final = doors


@final
class _Sight:
    """The cover along one line while all of `doors` are open."""

    def __init__(self, cover: i64, doors: list[int]) -> None:
        self.cover: Final = cover
        self.doors: Final = doors


_BLOCKED: Final = _Sight(TOTAL_COVER, _NO_DOORS)


@final
class Grid(Space):
    """A door's number is its cell's, or for a thin door the count of cells plus its place among those."""

    def __init__(
        self, layout: Layout, grounds: list[Ground], cells: list[int], walls: Walls, opened: list[int]
    ) -> None:
        self.layout: Final = layout
        self.grounds: Final = grounds
        self.walls: Final = walls
        self.has_powers: Final = any(ground.power for ground in grounds)
        self.scale = 1.0  # a cell's width in the game's own unit
        self._drawn: Final = cells  # for each cell, a place in `grounds`
        self._cells: Final = [grounds[kind] for kind in cells]

        self.changes: list[int] = []  # cells that differ from the drawing, each followed by its place in `grounds`
        self.opened = opened  # the thin doors that are open, by place
        self.state = self._state()  # equal for equal ground and doors
        self.door_checks: i64 = 0  # counts the calls of `is_open`; an answer found with none holds for any doors
        self._door_changes: dict[tuple[str, int], tuple[list[int], str]] = {}

        self._covers: list[list[int]] = []
        self._kept: i64 = 0
        self._steps: list[list[Step] | None] = []  # for each cell and size
        self._past_doors: list[_Sight] = []
        self._seen_near: dict[int, list[int]] = {}  # only where no door matters
        self._solid: list[bool] = []  # by padded number, the walls that are no doors
        self.revision: i64 = 0  # goes up with each change of the ground other than a door's
        self._forget()

    def _forget_sight(self) -> None:
        self._covers, self._past_doors, self._kept = [_NO_ROW] * int(self.layout.count), [], 0
        self._seen_near = {}

    def _forget(self) -> None:
        self.revision += 1
        self._forget_sight()
        layout = self.layout
        self._steps = [None] * int(3 * layout.count)
        self._solid = [False] * int((layout.columns + 2) * (layout.rows + 2))
        for cell in range(layout.count):
            if self._cells[cell].is_wall and not self._cells[cell].is_door:
                self._solid[layout.padded(layout.column(cell), layout.row(cell))] = True

    def distance(self, start: i64, end: i64) -> i64:
        return self.layout.distance(start, end)

    # Ground and doors.

    def ground(self, cell: i64) -> Ground:
        return self._cells[cell]

    def set_ground(self, cell: i64, kind: i64) -> None:
        self.set_grounds([int(cell)], int(kind))

    def set_grounds(self, cells: list[int], kind: int) -> None:
        changed = dict(zip(self.changes[::2], self.changes[1::2], strict=True)) | dict.fromkeys(cells, kind)
        self._apply([n for at in sorted(changed) if changed[at] != self._drawn[at] for n in (at, changed[at])])

    def _apply(self, changes: list[int]) -> None:
        kinds = {cell: self._drawn[cell] for cell in self.changes[::2]}
        kinds.update(zip(changes[::2], changes[1::2], strict=True))
        self.changes, only_doors = changes, True
        for cell, kind in kinds.items():
            before, after = self._cells[cell], self.grounds[kind]
            only_doors = only_doors and (before is after or (before.is_door and after.is_door))
            self._cells[cell] = after
        if not only_doors:
            self._forget()
        self.state = self._state()

    def _state(self) -> str:
        return f"{self.changes}{self.opened}"

    def is_open(self, door: i64) -> bool:
        self.door_checks += 1
        if door < self.layout.count:
            return not self._cells[door].is_wall
        return int(door - self.layout.count) in self.opened

    def is_shut(self, segment: Segment) -> bool:
        """Whether it is a thin wall or a closed thin door."""
        return segment.door == NO_DOOR or not self.is_open(self.layout.count + segment.door)

    def set_door(self, door: i64, is_open: bool) -> None:
        if door < self.layout.count:
            self._set_door_cell(door, OPEN_DOOR if is_open else CLOSED_DOOR)
        else:
            place = int(door - self.layout.count)
            self.opened = sorted({*self.opened, place} if is_open else {*self.opened} - {place})
            self.state = self._state()

    def _set_door_cell(self, cell: i64, kind: i64) -> None:
        """Tactics try out the same few doors again and again, so what each does to the state is kept."""
        key = (self.state, int(cell << 4 | kind))
        known = self._door_changes.get(key)
        if known is not None and self._cells[cell].is_door:
            self.changes, self.state = known
            self._cells[cell] = self.grounds[kind]
            return
        self.set_ground(cell, kind)
        if len(self._door_changes) >= _MOST_DOOR_CHANGES:
            self._door_changes = {}
        self._door_changes[key] = (self.changes, self.state)

    def doors_beside(self, cell: i64, size: i64 = ORDINARY) -> list[int]:
        """The doors that a step from this cell goes through."""
        own = self.layout.footprint(cell, size)
        found = [door for part in own for step in self.steps(part) for door in step.doors]
        return sorted({*found} - {*own})

    def keep(self, memory: Memory) -> None:
        opened, changes = memory.numbers("open_doors", self.opened), memory.numbers("ground", self.changes)
        if opened != self.opened or changes != self.changes:
            self.opened = opened
            self._apply(changes)

    # Sight.

    def sees(self, viewer: i64, target: i64) -> bool:
        return self.cover(viewer, target) != TOTAL_COVER

    def cover(self, viewer: i64, target: i64) -> i64:
        """The cover that a target has from a viewer."""
        row = self._covers[viewer]
        if row is _NO_ROW:
            row = self._new_row(viewer)
        cover: i64 = row[target]
        if cover == _UNKNOWN:
            cover = self._trace_cover(viewer, target)
            row[target] = cover
            if cover == TOTAL_COVER and self._covers[target] is not _NO_ROW:  # sight is mutual
                self._covers[target][viewer] = cover
        if cover >= _DEPENDS_ON_DOORS:
            left, right = self._past_doors[cover - _DEPENDS_ON_DOORS], self._past_doors[cover - _DEPENDS_ON_DOORS + 1]
            return _cover_of(self._cover_now(left), self._cover_now(right))
        return cover

    def could_see(self, viewer: i64, target: i64) -> bool:
        """Whether it sees the target, or doors may be what hides it."""
        return self.sees(viewer, target) or i64(self._covers[viewer][target]) >= _DEPENDS_ON_DOORS

    def seen_within(self, viewer: i64, steps: i64) -> list[int]:
        """The cells in sight up to so many steps away, row by row. The list may be kept, so nobody may change it."""
        key = int(viewer << 20 | steps)
        cells = self._seen_near.get(key)
        if cells is None:
            near = self.layout.within(viewer, steps)
            cells = [cell for cell in near if self.sees(viewer, cell)]
            if all([i64(self._covers[viewer][cell]) < _DEPENDS_ON_DOORS for cell in near]):  # noqa: C419
                self._seen_near[key] = cells
                self._kept += 5 * len(cells)
        return cells

    def _new_row(self, viewer: i64) -> list[int]:
        if self._kept > _MOST_KEPT:
            self._forget_sight()
        self._kept += self.layout.count
        self._covers[viewer] = [_UNKNOWN] * int(self.layout.count)
        return self._covers[viewer]

    def _trace_cover(self, viewer: i64, target: i64) -> i64:
        if viewer == target:
            return NO_COVER
        left, right = self._sight_along(viewer, target, SHIFT), self._sight_along(viewer, target, -SHIFT)
        if not left.doors and not right.doors:
            return _cover_of(left.cover, right.cover)
        self._past_doors += [left, right]
        self._kept += _KEPT_FOR_DOORS
        return _DEPENDS_ON_DOORS + len(self._past_doors) - 2

    def _sight_along(self, viewer: i64, target: i64, shift: float) -> _Sight:
        doors: list[int] = []
        cells = self._line(viewer, target, shift, doors)
        if cells is None:
            return _BLOCKED
        cover: i64 = NO_COVER
        for cell in cells:
            ground = self._cells[cell]
            if ground.obscures:
                return _BLOCKED
            if ground.gives_cover and self.layout.distance(cell, target) == 1:
                cover = HALF_COVER
        return _Sight(cover, doors)

    def _cover_now(self, sight: _Sight) -> i64:
        if self.closed_among(sight.doors):
            return TOTAL_COVER
        return sight.cover

    def _line(self, start: i64, end: i64, shift: float, doors: list[int]) -> list[int] | None:
        """The cells between two, along one of the two lines, or None if a wall is in the way. Adds to `doors`."""
        layout, walls = self.layout, self.walls
        start, end = min(start, end), max(start, end)  # so that both ends get the very same lines
        across, down = layout.x(end) - layout.x(start), layout.y(end) - layout.y(start)
        length = math.hypot(across, down)
        shift_x, shift_y = shift * down / length, -shift * across / length
        eye_x, eye_y = walls.eye_x(start), walls.eye_y(start)
        eye_across, eye_down = walls.eye_x(end) - eye_x, walls.eye_y(end) - eye_y
        between: list[int] = []
        x, y = layout.x(start) + shift_x, layout.y(start) + shift_y
        if layout.steps_apart(start, end) == 1:
            places = _crossed_by_step(layout, start, end, x + across / 2.0, y + down / 2.0)
        else:
            places = layout.crossed(x, y, across, down, self._solid)
        for place in places:
            for segment in walls.touching(place):
                if segment.is_crossed_by(eye_x + shift_x, eye_y + shift_y, eye_across, eye_down):
                    if segment.door == NO_DOOR:
                        return None
                    doors.append(layout.count + segment.door)
            cell = layout.unpadded(place)
            if cell != OFF_MAP and cell != start and cell != end:
                if self._cells[cell].is_door:
                    doors.append(cell)
                elif self._cells[cell].is_wall:
                    return None
                between.append(cell)
        return between

    # Steps.

    def steps(self, cell: i64, size: i64 = ORDINARY) -> list[Step]:
        """The steps that a fighter of this size can take from a cell, the straight ones first."""
        place = 3 * cell + max(size - ORDINARY, 0)
        steps = self._steps[place]
        if steps is None:
            steps = self._find_steps(cell, size)
            self._steps[place] = steps
        return steps

    def _find_steps(self, cell: i64, size: i64) -> list[Step]:
        directions = sorted(range(len(self.layout.directions)), key=self.layout.is_diagonal)
        tried = [self._big_step(cell, way, size) if size >= LARGE else self._step(cell, way) for way in directions]
        return [step for step in tried if step is not None]

    def _step(self, cell: i64, direction: i64) -> Step | None:
        to = self.layout.neighbour(cell, direction)
        if to == OFF_MAP or self._cells[to].cost == IMPASSABLE:
            return None
        doors = self.doors_between(cell, to)
        if doors is None:
            return None
        doors = [*doors, int(to)] if self._cells[to].is_door else doors
        diagonal = self.layout.alternate and self.layout.is_diagonal(direction)
        return Step(to, direction, self._cells[to].cost, diagonal, doors)

    def doors_between(self, cell: i64, neighbour: i64) -> list[int] | None:
        """The doors on either line between two cells. None if a wall is on one."""
        layout = self.layout
        column, row = layout.column(cell), layout.row(cell)
        to_column, to_row = layout.column(neighbour), layout.row(neighbour)
        # A step that is no diagonal touches only its own two cells, and most of those are far from any wall.
        if (
            (layout.hexes or column == to_column or row == to_row)
            and len(self.walls.touching(layout.padded(column, row))) == 0
            and len(self.walls.touching(layout.padded(to_column, to_row))) == 0
        ):
            return _NO_DOORS
        doors: list[int] = []
        if self._line(cell, neighbour, SHIFT, doors) is None or self._line(cell, neighbour, -SHIFT, doors) is None:
            return None
        return sorted({*doors}) if doors else _NO_DOORS

    def _big_step(self, cell: i64, direction: i64, size: i64) -> Step | None:
        to = self.layout.neighbour(cell, direction)
        within = None if to == OFF_MAP else self.doors_within(to, size)
        if within is None:
            return None
        doors = {*within}
        cost: i64 = 0
        for part in self.layout.footprint(cell, size):
            step = None if part == OFF_MAP else self._step(part, direction)
            if step is None:
                return None
            doors.update(step.doors)
            cost = max(cost, step.cost)
        return Step(to, direction, cost, self.layout.alternate and self.layout.is_diagonal(direction), sorted(doors))

    def doors_within(self, cell: i64, size: i64) -> list[int] | None:
        """The doors that must be open for a fighter of this size to stand here. None if it can never stand here."""
        if size < LARGE and cell != OFF_MAP and self._cells[cell].cost != IMPASSABLE and not self._cells[cell].is_door:
            return _NO_DOORS
        parts = self.layout.footprint(cell, size)
        doors: list[int] = []
        for part in parts:
            if part == OFF_MAP or self._cells[part].cost == IMPASSABLE:
                return None
            if self._cells[part].is_door:
                doors.append(part)
        for part in parts:
            for other in parts:
                if part < other and self.layout.distance(part, other) == 1:
                    between = self.doors_between(part, other)
                    if between is None:
                        return None
                    doors += between
        return doors

    def fits(self, cell: i64, size: i64 = ORDINARY) -> bool:
        """Whether a fighter of this size can stand here now."""
        doors = self.doors_within(cell, size)
        return doors is not None and self.closed_among(doors) == 0

    def closed_among(self, doors: list[int]) -> i64:
        closed: i64 = 0
        for door in doors:
            if not self.is_open(door):
                closed += 1
        return closed


def _crossed_by_step(layout: Layout, start: i64, end: i64, middle_x: float, middle_y: float) -> list[int]:
    """`Layout.crossed` for neighbours, which is most of the work on a new map. A diagonal clips a third square."""
    first = layout.padded(layout.column(start), layout.row(start))
    last = layout.padded(layout.column(end), layout.row(end))
    if layout.hexes or layout.column(start) == layout.column(end) or layout.row(start) == layout.row(end):
        return [first, last]
    return [first, layout.padded(math.floor(middle_x), math.floor(middle_y)), last]


def _cover_of(left: i64, right: i64) -> i64:
    if left == right:
        return left
    return HALF_COVER
