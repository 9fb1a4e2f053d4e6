"""Fighters on a map: where they stand and face, and what they see of each other."""

from typing import Final, Generic, final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, Fighter, FighterT, Side, are_enemies, takes_room
from affray.engine.map.grid import NO_COVER, TOTAL_COVER, Grid
from affray.engine.map.layout import LARGE, OFF_MAP, ORDINARY, TINY
from affray.engine.map.lookouts import Lookouts
from affray.engine.map.painted_zones import PaintedZones
from affray.engine.memory import Memory

TINY_TO_A_CELL: Final = 4
ROUNDS_OF_SEARCH: Final = 5  # after so many without a sign of the enemy, a side hears where they are
WIDEST: Final = 2  # two big fighters can overlap although their own cells are so far apart


class Onlooker:
    """Follows a fight on a map, and changes nothing."""

    def look_at(self, fighter: Fighter) -> None:
        """Called in mid-move, before a fighter leaves its cell or is healed by a rule."""


@final
class Trail(Onlooker):
    """The cells that one fighter has stood on, in order. A last `look_at` adds the one where it ends."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter: Final = fighter
        self.cells: Final[list[int]] = [fighter.cell]

    def look_at(self, fighter: Fighter) -> None:
        if fighter is self.fighter and int(fighter.cell) != self.cells[-1]:
            self.cells.append(fighter.cell)


class Battlefield(Generic[FighterT]):
    """A fighter's `cell` is a cell of the grid. Only those who stand take up room and see."""

    def __init__(self, grid: Grid, fighters: list[FighterT], sides: list[Side[FighterT]]) -> None:
        self.grid: Final = grid
        self.layout: Final = grid.layout
        self.fighters: Final = fighters
        self.onlooker: Onlooker | None = None
        self.zones: PaintedZones | None = None  # set by a game that moves by zones, in which everyone is in view
        self.lookouts: Final = Lookouts(grid)
        self.checked: list[int] = [0] * len(sides)  # for each team, a bit for each lookout
        self.quiet_rounds: list[int] = [0] * len(sides)
        self.found: list[int] = []  # the hidden ground that the heroes have seen set off: its mark and its cell
        self._covered: Final[list[list[int] | None]] = [None] * int(3 * grid.layout.count)  # for each cell and size
        for fighter in fighters:
            fighter.on_map, fighter.seen_at = True, [OFF_MAP] * len(sides)

    def keep(self, memory: Memory) -> None:
        self.grid.keep(memory)
        self.checked = _at_least(memory.numbers("checked", self.checked), len(self.checked))
        self.quiet_rounds = _at_least(memory.numbers("quiet_rounds", self.quiet_rounds), len(self.quiet_rounds))
        if self.grid.has_powers:
            self.found = memory.numbers("found_ground", self.found)

    # Distance and sight. For big fighters the best pair of cells counts.

    def cells_of(self, fighter: Fighter) -> list[int]:
        return self.covered(fighter.cell, fighter.size)

    def covered(self, cell: i64, size: i64) -> list[int]:
        """The `footprint` as far as it is on the map. The list is kept, so nobody may change it."""
        if cell == OFF_MAP:
            return []
        place = 3 * cell + max(size - ORDINARY, 0)
        parts = self._covered[place]
        if parts is None:
            parts = [part for part in self.layout.footprint(cell, size) if part != OFF_MAP]
            self._covered[place] = parts
        return parts

    def distance(self, one: Fighter, other: Fighter) -> i64:
        return self.distance_between(one.cell, one.size, other.cell, other.size)

    def distance_between(self, cell: i64, size: i64, other: i64, other_size: i64) -> i64:
        least = self._distance_to(cell, other, other_size)
        if size >= LARGE:
            for part in self.covered(cell, size):
                if i64(part) != cell:
                    least = min(least, self._distance_to(part, other, other_size))
        return least

    def _distance_to(self, cell: i64, other: i64, other_size: i64) -> i64:
        least = self.layout.distance(cell, other)
        if other_size >= LARGE:
            for part in self.covered(other, other_size):
                least = min(least, self.layout.distance(cell, part))
        return least

    def overlap(self, cell: i64, size: i64, other: i64, other_size: i64) -> bool:
        if size < LARGE and other_size < LARGE:
            return cell == other
        return self._is_within(cell, size, other, other_size, 0)

    def _is_within(self, cell: i64, size: i64, other: i64, other_size: i64, steps: i64) -> bool:
        if size < LARGE and other_size < LARGE:
            return self.layout.distance(cell, other) <= steps
        if self.layout.steps_apart(cell, other) > steps + WIDEST:
            return False
        return self.distance_between(cell, size, other, other_size) <= steps

    def cover(self, viewer: Fighter, target: Fighter) -> i64:
        return self.cover_between(viewer.cell, viewer.size, target.cell, target.size)

    def cover_between(self, viewer: i64, size: i64, target: i64, target_size: i64) -> i64:
        least = self.grid.cover(viewer, target)
        if least != NO_COVER and (size >= LARGE or target_size >= LARGE):
            for part in self.covered(viewer, size):
                for target_part in self.covered(target, target_size):
                    least = min(least, self.grid.cover(part, target_part))
                    if least == NO_COVER:
                        return least
        return least

    def sees(self, viewer: Fighter, target: Fighter) -> bool:
        if self.grid.cover(viewer.cell, target.cell) != TOTAL_COVER:
            return True
        return (viewer.size >= LARGE or target.size >= LARGE) and self.cover(viewer, target) != TOTAL_COVER

    def reaches(self, fighter: Fighter, target: Fighter, steps: i64) -> bool:
        """Whether the target is in sight and at most so many steps away."""
        return self.reaches_from(fighter.cell, fighter.size, target.cell, target.size, steps)

    def reaches_from(self, cell: i64, size: i64, target: i64, target_size: i64, steps: i64) -> bool:
        if not self._is_within(cell, size, target, target_size, steps):
            return False
        return self.cover_between(cell, size, target, target_size) != TOTAL_COVER

    # Facing.

    def face(self, fighter: Fighter, cell: i64, size: i64 = 1) -> None:
        across, down = self._offset(fighter.cell, fighter.size, cell, size)
        if across != 0.0 or down != 0.0:
            fighter.heading = self.layout.direction_of(across, down)

    def is_behind(self, cell: i64, size: i64, fighter: Fighter) -> bool:
        """Whether someone on this cell is more than a right angle away from where the fighter faces."""
        across, down = self._offset(fighter.cell, fighter.size, cell, size)
        return self.layout.along(fighter.heading, across, down) < -1e-9

    def _offset(self, start: i64, size: i64, end: i64, end_size: i64) -> tuple[float, float]:
        start_x, start_y = self.middle(start, size)
        end_x, end_y = self.middle(end, end_size)
        return end_x - start_x, end_y - start_y

    def middle(self, cell: i64, size: i64) -> tuple[float, float]:
        if size == LARGE:
            return self._middle_of(self.covered(cell, size))
        return self.layout.x(cell), self.layout.y(cell)

    def _middle_of(self, parts: list[int]) -> tuple[float, float]:
        layout, x, y = self.layout, 0.0, 0.0
        for part in parts:
            x, y = x + layout.x(part), y + layout.y(part)
        return x / float(len(parts)), y / float(len(parts))

    # Room.

    def standing_on(self, cell: i64, size: i64, besides: Fighter) -> list[FighterT]:
        """Those who would share a cell with a fighter of this size."""
        return [
            other
            for other in self.fighters
            if takes_room(other) and other is not besides and self.overlap(cell, size, other.cell, other.size)
        ]

    def has_room(self, fighter: Fighter, cell: i64) -> bool:
        """Whether nobody keeps the fighter from stopping on this cell."""
        there: i64 = 0
        for other in self.fighters:
            if other is not fighter and takes_room(other) and self.overlap(cell, fighter.size, other.cell, other.size):
                if fighter.size != TINY or other.size != TINY or are_enemies(fighter, other):
                    return False
                there += 1
        return there < TINY_TO_A_CELL

    # What each side knows.

    def look_around(self, fighter: Fighter) -> None:
        """Let the fighter and its enemies note where the other is, if they can see that."""
        if self.zones is not None:
            return
        team, cell = fighter.side.team, fighter.cell
        for other in self.fighters:
            if other.side.team != team and other.status == STANDING:
                last: i64 = other.seen_at[team]
                has_news = last != other.cell or i64(fighter.seen_at[other.side.team]) != cell
                if has_news and self.sees(fighter, other):
                    if last != other.cell and not other.concealed:
                        last = other.cell
                        other.seen_at[team] = last
                    if not fighter.concealed and i64(fighter.seen_at[other.side.team]) != cell:
                        fighter.seen_at[other.side.team] = cell
                if last != other.cell and last != OFF_MAP and self.reaches_from(cell, fighter.size, last, 1, 1):
                    other.seen_at[team] = OFF_MAP

    def everyone_looks(self) -> None:
        for fighter in self.fighters:
            if fighter.status == STANDING:
                self.look_around(fighter)

    def is_known_to_players(self, fighter: Fighter) -> bool:
        """Whether the log may tell where it is: every team that has a hero either is its own or sees it."""
        unaware = {int(one.side.team) for one in self.fighters if one.pc} - {int(fighter.side.team)}
        for viewer in self.fighters:
            if viewer.status == STANDING and not fighter.concealed and self.sees(viewer, fighter):
                unaware.discard(int(viewer.side.team))
        return not unaware

    def is_known_hazard(self, mover: Fighter, cell: i64) -> bool:
        """Whether the mover knows of a power in the ground. A team with a hero does not know what is still hidden."""
        ground = self.grid.ground(cell)
        if not ground.power:
            return False
        if not ground.looks_like or self._as_found(cell) in self.found:
            return True
        return not any([one.pc and one.side.team == mover.side.team for one in self.fighters])  # noqa: C419

    def find_ground(self, cell: i64) -> None:
        self.found = sorted({*self.found, self._as_found(cell)})

    def _as_found(self, cell: i64) -> int:
        return ord(self.grid.ground(cell).mark) << 16 | int(cell)

    def knows_of_enemy(self, fighter: Fighter) -> bool:
        for enemy in fighter.side.enemies:  # noqa: SIM110 - a generator is slow when compiled
            if i64(enemy.seen_at[fighter.side.team]) != OFF_MAP:
                return True
        return False

    def turn_opens(self, fighter: Fighter) -> None:
        if self.zones is not None:
            return
        self.look_around(fighter)
        if not self.knows_of_enemy(fighter):
            checked: i64 = self.checked[fighter.side.team]
            if seen := self.lookouts.seen_from(fighter.cell, checked):
                self.checked[fighter.side.team] = checked | seen

    def round_opens(self, sides: list[Side[FighterT]]) -> None:
        """Without this, two sides that both search could miss each other for ever."""
        if self.zones is not None:
            return
        counted: list[int] = []
        for side in sides:
            team = int(side.team)
            if side.standing and team not in counted:
                counted.append(team)
                if self.quiet_rounds[team] >= ROUNDS_OF_SEARCH:
                    for enemy in side.enemies:
                        enemy.seen_at[team] = enemy.cell
                if self.knows_of_enemy(side.standing[0]):
                    self.quiet_rounds[team], self.checked[team] = 0, 0
                else:
                    self.quiet_rounds[team] += 1


def _at_least(values: list[int], count: int) -> list[int]:
    """A saved list by team is too short if the GM has added a side since."""
    return values if len(values) >= count else values + [0] * (count - len(values))
