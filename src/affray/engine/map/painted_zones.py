"""Zones that are painted on a map: which are next to each other as the doors stand, and where a token goes."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.grid import Grid
from affray.engine.map.ground import IMPASSABLE
from affray.engine.map.layout import OFF_MAP
from affray.engine.map.zones import Zones

NO_ZONE: Final = -1
_MOST_KEPT: Final = 256  # states of the ground, and orders of a zone's cells


@final
class Links:
    """How the zones are joined in one state of the ground and the doors."""

    def __init__(self, names: list[str], closed: dict[tuple[int, int], list[int]]) -> None:
        self.closed: Final = closed  # for each pair of zones with a way between them, the doors that it needs opened
        opened = [pair for pair, doors in closed.items() if not doors]
        self.zones: Final = Zones(names, opened, False)
        self.ways: Final = Zones(names, opened, False, [pair for pair, doors in closed.items() if doors])
        self.to_shut: Final[dict[int, list[int]]] = {}  # by near << 16 | far


@final
class PaintedZones:
    """Cells of no zone are passages: they join the zones at their ends, and no token stands on them."""

    def __init__(self, grid: Grid, names: list[str], cells: list[list[int]], links: list[tuple[int, int]]) -> None:
        self.grid: Final = grid
        self.names: Final = names
        self.cells: Final = cells
        self.extra_links: Final = links  # whatever the ground, as by a ladder
        self._zone_of: Final = [NO_ZONE] * int(grid.layout.count)
        for zone, own in enumerate(cells):
            for cell in own:
                self._zone_of[cell] = zone
        self._borders: Final = [[cell for cell in own if self._is_border(cell)] for own in cells]
        self.middles: Final = [self._middle(own) for own in cells]
        self._links: dict[str, Links] = {}
        self._state = ""
        self._now: Links | None = None  # those for `_state`
        self._around: dict[int, list[int]] = {}

    def zone_of(self, cell: i64) -> i64:
        return self._zone_of[cell]

    def _is_border(self, cell: i64) -> bool:
        layout = self.grid.layout
        for direction in range(i64(len(layout.directions))):
            beside = layout.neighbour(cell, direction)
            if beside != OFF_MAP and self.zone_of(beside) != self.zone_of(cell):
                return True
        return False

    def _middle(self, cells: list[int]) -> int:
        layout = self.grid.layout
        x = sum([layout.x(cell) for cell in cells]) / len(cells)
        y = sum([layout.y(cell) for cell in cells]) / len(cells)
        return min([(round((layout.x(cell) - x) ** 2 + (layout.y(cell) - y) ** 2, 6), cell) for cell in cells])[1]

    # Tokens.

    def around(self, cell: i64) -> list[int]:
        """The cells of this cell's zone, the nearest first. For a cell of no zone, those of every zone."""
        if int(cell) not in self._around:
            if len(self._around) >= _MOST_KEPT:
                self._around = {}
            layout, zone = self.grid.layout, self.zone_of(cell)
            among = [other for own in self.cells for other in own] if zone == NO_ZONE else self.cells[zone]
            x, y = layout.x(cell), layout.y(cell)
            ranked = [(round((layout.x(other) - x) ** 2 + (layout.y(other) - y) ** 2, 6), other) for other in among]
            self._around[int(cell)] = [other for _, other in sorted(ranked)]
        return self._around[int(cell)]

    # Links.

    def links(self) -> Links:
        links = self._now
        if links is None or self._state is not self.grid.state:
            self._state = self.grid.state
            links = self._now = self._links.get(self._state) or self._new_links()
        return links

    def _new_links(self) -> Links:
        closed: dict[tuple[int, int], list[int]] = {}
        for near in range(len(self.names)):
            for far, doors in self._ways_out(near, []).items():
                closed[near, far] = [door for door in doors if not self.grid.is_open(door)]
        for near, far in self.extra_links:
            closed[near, far], closed[far, near] = [], []
        if len(self._links) >= _MOST_KEPT:
            self._links = {}
        links = self._links[self.grid.state] = Links(self.names, closed)
        return links

    def doors_to_open(self, near: int, far: int) -> list[int]:
        """The fewest closed doors that part two zones. Empty if they are next to each other, or cannot be."""
        return self.links().closed.get((near, far), [])

    def doors_to_shut(self, near: int, far: int) -> list[int]:
        """The open doors that would part two zones. Empty if they are parted already, or no doors can part them."""
        known, key = self.links().to_shut, near << 16 | far
        doors = known.get(key)
        if doors is None:
            linked = (near, far) in self.extra_links or (far, near) in self.extra_links
            doors = known[key] = [] if linked else self._doors_that_part(near, far)
        return doors

    def _doors_that_part(self, near: int, far: int) -> list[int]:
        shut: list[int] = []
        while True:
            doors = self._ways_out(near, shut).get(far)
            if doors is None or self._closed_among(doors, shut):
                return shut
            if not doors:
                return []
            shut.append(doors[0])

    def _closed_among(self, doors: list[int], shut: list[int]) -> int:
        return len([door for door in doors if door in shut or not self.grid.is_open(door)])

    def _ways_out(self, zone: int, shut: list[int]) -> dict[int, list[int]]:
        """For each zone that a way leads straight to, the doors on the way with the fewest closed. `shut` count too."""
        grid = self.grid
        by_closed: list[list[tuple[int, list[int]]]] = [[]]
        for cell in self._borders[zone]:
            if grid.ground(cell).cost != IMPASSABLE:
                self._queue(by_closed, cell, [cell] if grid.ground(cell).is_door else [], shut)
        found: dict[int, list[int]] = {}
        seen: set[int] = set()
        for queue in by_closed:  # both lists grow as they are walked
            for cell, doors in queue:
                if cell not in seen:
                    seen.add(cell)
                    if self._zone_of[cell] not in (zone, NO_ZONE):
                        found.setdefault(self._zone_of[cell], doors)
                        continue
                    for step in grid.steps(cell):
                        if self._zone_of[step.to] != zone and int(step.to) not in seen:
                            more = [door for door in step.doors if door not in doors]
                            self._queue(by_closed, step.to, doors + more, shut)
        return found

    def _queue(
        self, by_closed: list[list[tuple[int, list[int]]]], cell: int, doors: list[int], shut: list[int]
    ) -> None:
        closed = self._closed_among(doors, shut)
        while len(by_closed) <= closed:
            by_closed.append([])
        by_closed[closed].append((cell, doors))


def rooms(grid: Grid) -> list[list[int]]:
    """The areas that walls, pits and doors part from each other, in reading order."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for first in range(int(grid.layout.count)):
        if first not in seen and grid.ground(first).cost != IMPASSABLE and not grid.ground(first).is_door:
            room = [first]
            seen.add(first)
            for cell in room:
                for step in grid.steps(cell):
                    if not step.doors and int(step.to) not in seen:
                        seen.add(int(step.to))
                        room.append(int(step.to))
            found.append(sorted(room))
    return found
