"""Moving on a map. A way is planned around those whom the mover's side knows of, and then walked step by step."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.battlefield import TINY_TO_A_CELL, WIDEST, Battlefield
from affray.engine.fighters import STANDING, Fighter, FighterT, Side, are_enemies, takes_room
from affray.engine.map.grid import Grid, Step
from affray.engine.map.kept_ways import NOT_KEPT, Avoided, KeptWays
from affray.engine.map.layout import HUGE, LARGE, OFF_MAP, TINY
from affray.engine.map.search import KEEPS_DOORS_SHUT, NO_WAY, UNLIMITED, Goal, Search

_NOBODY: Final[list[int]] = []
_ANYWHERE: Final = Goal()
_NO_CELLS: Final = Avoided([])


@final
class InReach(Goal):
    def __init__(self, field: "Battlefield[Fighter]", size: i64, target: i64, target_size: i64, steps: i64) -> None:
        self.field: Final = field
        self.size: Final = size
        self.target: Final = target
        self.target_size: Final = target_size
        self.steps: Final = steps
        self.slack: Final[i64] = steps + 2 * i64(size >= LARGE) + 2 * i64(target_size >= LARGE)

    def is_at(self, cell: i64) -> bool:
        return self.field.reaches_from(cell, self.size, self.target, self.target_size, self.steps)

    def least_cost_from(self, cell: i64) -> i64:
        return max(self.field.layout.steps_apart(cell, self.target) - self.slack, 0)

    def is_all_taken(self, search: Search, start: i64) -> bool:
        """True only if no cell of the goal is free. A search would try the whole map to find that out."""
        if self.slack > 1 or search.size >= LARGE or self.is_at(start):
            return False
        layout = self.field.layout
        for cell in layout.footprint(self.target, HUGE):
            if cell != OFF_MAP and search.can_stop(cell) and self.field.grid.ground(cell).cost and self.is_at(cell):
                return False
        return True


@final
class OneOf(Goal):
    def __init__(self, cells: list[int]) -> None:
        self.cells: Final = {*cells}

    def is_at(self, cell: i64) -> bool:
        return int(cell) in self.cells


@final
class _Free(Goal):
    def __init__(self, field: "Battlefield[Fighter]", fighter: Fighter) -> None:
        self.field: Final = field
        self.fighter: Final = fighter

    def is_at(self, cell: i64) -> bool:
        return self.field.grid.fits(cell, self.fighter.size) and self.field.has_room(self.fighter, cell)


def _as_key(mover: Fighter) -> int:
    return int(mover.cell << 2 | mover.size)


@final
class BattleMap(Battlefield[FighterT]):
    """A way is a list of cells without the start. Nothing here logs; each game words its own moves."""

    def __init__(self, grid: Grid, fighters: list[FighterT], sides: list[Side[FighterT]]) -> None:
        super().__init__(grid, fighters, sides)
        self.search: Final = Search(grid)
        self.door_cost: i64 = 1  # a game sets what opening a door adds to a move
        self.change_count: i64 = 0  # goes up whenever someone is put on a cell, and with each use of a door
        self._empty_ways: Final = KeptWays(grid)
        self._ways: Final = KeptWays(grid)

    # Planning. This changes no state.

    def explore(
        self,
        mover: Fighter,
        budget: i64,
        goal: Goal | None = None,
        opens_doors: bool = True,
        avoided: list[int] | None = None,
    ) -> i64:
        """Search from the mover, and return the goal's cell or OFF_MAP. `search` has the rest until the next one."""
        obstacles = self._obstacles(mover, _ANYWHERE, UNLIMITED)
        self._begin(mover, opens_doors, obstacles)
        if avoided is not None:
            self._avoid(avoided)
        return self.search.run(mover.cell, budget, goal)

    def _obstacles(self, mover: Fighter, goal: Goal, budget: i64) -> list[int]:
        """For each fighter who can matter to a search: its cell, a bit for whether it is passable, and its size."""
        team, found = mover.side.team, []
        for other in self.fighters:
            if takes_room(other) and other is not mover and not other.unnoticed:
                spread = WIDEST * i64(mover.size >= LARGE or other.size >= LARGE)
                if other.side.team != team:
                    there: i64 = other.seen_at[team]
                    if there == OFF_MAP:
                        continue
                    if self.layout.steps_apart(mover.cell, there) + goal.least_cost_from(there) <= budget + 2 * spread:
                        found.append(int(there << 3 | other.size))
                elif goal.least_cost_from(other.cell) <= spread and not self._can_share(mover, other):
                    found.append(int(other.cell << 3 | 4 | other.size))  # an ally matters only where a way ends
        return found

    def _cost_of_door(self, opens_doors: bool) -> i64:
        return self.door_cost if opens_doors else i64(KEEPS_DOORS_SHUT)

    def _begin(self, mover: Fighter, opens_doors: bool, obstacles: list[int]) -> None:
        self.search.begin(mover.size, self._cost_of_door(opens_doors))
        for place in range(i64(len(obstacles))):
            obstacle: i64 = obstacles[place]
            self._take(obstacle >> 3, obstacle & 3, obstacle & 4 != 0)

    def _avoid(self, cells: list[int]) -> None:
        for cell in cells:
            self.search.take(cell, False)

    def _take(self, cell: i64, size: i64, passable: bool) -> None:
        if cell != OFF_MAP and size < LARGE:
            self.search.take(cell, passable)
        elif cell != OFF_MAP:
            for part in self.covered(cell, size):
                self.search.take(part, passable)

    def _can_share(self, mover: Fighter, ally: Fighter) -> bool:
        if mover.size != TINY or ally.size != TINY:
            return False
        return len(self.standing_on(ally.cell, TINY, mover)) < TINY_TO_A_CELL

    def way_to(self, mover: Fighter, cell: i64, opens_doors: bool = True) -> list[int] | None:
        """The cheapest way to a cell on which the mover can stop."""
        return self.way_round_others(mover, self.in_reach(1, cell, 1, 0), UNLIMITED, opens_doors)

    def in_reach(self, size: i64, target: i64, target_size: i64, steps: i64) -> InReach:
        return InReach(self._any(), size, target, target_size, steps)

    def way_round_others(
        self, mover: Fighter, goal: InReach, budget: i64, opens_doors: bool, avoided: Avoided = _NO_CELLS
    ) -> list[int] | None:
        """`explore` for a way. One choice asks the same many times, and simulated fights open alike, so it is kept."""
        obstacles = self._obstacles(mover, goal, budget)
        asked = ((goal.target << 2 | goal.target_size) << 2 | goal.size) << 1 | i64(opens_doors)
        key: object = (int(asked), int(goal.steps), int(budget), _as_key(mover), tuple(obstacles), tuple(avoided.key))
        in_key: i64 = len(obstacles) + len(avoided.key)
        way = self._ways.get(key, in_key)
        if way is not NOT_KEPT:
            return way
        self._begin(mover, opens_doors, obstacles)
        found: i64 = OFF_MAP
        if not goal.is_all_taken(self.search, mover.cell):
            self._avoid(avoided.cells())
            found = self.search.run(mover.cell, budget, goal)
        return self._ways.keep(key, self.search.way(found), in_key)

    def way_to_goal(self, mover: Fighter, goal: Goal, budget: i64, opens_doors: bool = True) -> list[int] | None:
        return self.search.way(self.explore(mover, budget, goal, opens_doors))

    def way_into_reach(
        self, mover: Fighter, target: i64, target_size: i64, steps: i64, detour: i64 = UNLIMITED
    ) -> list[int] | None:
        """The cheapest way to the first free cell with sight of a target cell, at most so many steps from it.

        Going round other fighters may add `detour` to its length.
        """
        way = self.way_if_empty(mover, target, target_size, steps)
        if way is None or self.is_clear(mover, way):
            return way
        goal = self.in_reach(mover.size, target, target_size, steps)
        return self.way_round_others(mover, goal, detour + len(way), True)

    def way_if_empty(self, mover: Fighter, target: i64, target_size: i64, steps: i64) -> list[int] | None:
        """The same if nobody stood in the way."""
        steps = min(steps, 1023)
        key: object = int(((mover.cell << 16 | target) << 10 | steps) << 4 | mover.size << 2 | target_size)
        way = self._empty_ways.get(key)
        if way is not NOT_KEPT:
            return way
        self.search.begin(mover.size, self.door_cost)
        self._take(target, target_size, False)
        found = self.search.run(mover.cell, UNLIMITED, self.in_reach(mover.size, target, target_size, steps))
        return self._empty_ways.keep(key, self.search.way(found))

    def is_clear(self, mover: Fighter, way: list[int], stops: bool = True) -> bool:
        """Whether no known enemy is on a way and, if the mover `stops` at its end, no ally is there."""
        if self.clear_for(mover, way) < len(way):
            return False
        return not way or not stops or self.allies_leave_room(mover, way[-1])

    def clear_for(self, mover: Fighter, way: list[int]) -> i64:
        """How many cells of a way come before the first known enemy."""
        return self._clear_within(mover, way, len(way))

    def _clear_within(self, mover: Fighter, way: list[int], length: i64) -> i64:
        for enemy in mover.side.enemies:
            there: i64 = enemy.seen_at[mover.side.team]
            if there != OFF_MAP:
                spread = WIDEST * i64(mover.size >= LARGE or enemy.size >= LARGE)
                for place in range(max(self.layout.steps_apart(mover.cell, there) - spread - 1, 0), length):
                    if self.overlap(way[place], mover.size, there, enemy.size):
                        length = place
                        break
        return length

    def allies_leave_room(self, mover: Fighter, cell: i64) -> bool:
        for other in self.fighters:
            if not self.overlap(cell, mover.size, other.cell, other.size):
                continue
            if takes_room(other) and other is not mover and other.side.team == mover.side.team:
                return self._can_share(mover, other)
        return True

    def way_to_search(self, mover: Fighter) -> list[int] | None:
        """The way to the nearest lookout that its side has not had in sight."""
        if not self.knows_of_enemy(mover):  # allies let it pass, so they matter only where the way ends
            way = self._way_to_lookout(mover, _NOBODY)
            if way is None or not self.standing_on(way[-1], mover.size, mover):
                return way
        return self._way_to_lookout(mover, self._obstacles(mover, _ANYWHERE, UNLIMITED))

    def _way_to_lookout(self, mover: Fighter, obstacles: list[int]) -> list[int] | None:
        checked: i64 = self.checked[mover.side.team]
        key: object = (int(checked), _as_key(mover), tuple(obstacles))
        way = self._ways.get(key, len(obstacles))
        if way is not NOT_KEPT:
            return way
        checked |= self.lookouts.seen_from(mover.cell, checked)
        left = [cell for bit, cell in enumerate(self.lookouts.cells) if not checked >> i64(bit) & 1]
        self._begin(mover, True, obstacles)
        found = self.search.run(mover.cell, UNLIMITED, OneOf(left)) if left else i64(OFF_MAP)
        return self._ways.keep(key, self.search.way(found), len(obstacles))

    def can_get_at_anyone(self, fighter: Fighter, steps: i64) -> bool:
        for enemy in fighter.side.enemies:
            if self.way_if_empty(fighter, enemy.cell, enemy.size, steps) is not None:
                return True
        return False

    def step_between(self, start: i64, end: i64, size: i64) -> Step | None:
        for step in self.grid.steps(start, size):
            if step.to == end:
                return step
        return None

    def costs(self, mover: Fighter, way: list[int]) -> list[int]:
        """The total cost up to each cell of a way. The list ends early where a step cannot be taken."""
        totals: list[int] = []
        self._pay(mover, way, UNLIMITED, True, totals)
        return totals

    def cost(self, mover: Fighter, way: list[int]) -> i64:
        """The last of the `costs`, or 0."""
        return self._pay(mover, way, UNLIMITED, True, None)[1]

    def _pay(
        self, mover: Fighter, way: list[int], budget: i64, opens_doors: bool, totals: list[int] | None
    ) -> tuple[i64, i64]:
        """How many steps of a way the budget pays for, and their cost. It adds the cost up to each to `totals`."""
        self.search.door_cost = self._cost_of_door(opens_doors)
        cell, total, odd = mover.cell, i64(0), i64(0)
        for place in range(i64(len(way))):
            step = self.step_between(cell, way[place], mover.size)
            if step is None or (cost := self.search.step_cost(step, odd)) == NO_WAY or total + cost > budget:
                return place, total
            cell, total, odd = step.to, total + cost, odd ^ i64(step.diagonal)
            if totals is not None:
                totals.append(total)
        return len(way), total

    def affordable(self, mover: Fighter, way: list[int], budget: i64, opens_doors: bool = True) -> list[int]:
        """As much of a way as the budget pays for, up to the first known enemy, ending where the mover can stop."""
        length = self._clear_within(mover, way, self._pay(mover, way, budget, opens_doors, None)[0])
        while length and not self.allies_leave_room(mover, way[length - 1]):
            length -= 1
        return way[: int(length)]

    def has_known_enemy(self, mover: Fighter, cell: i64) -> bool:
        for enemy in mover.side.enemies:
            there: i64 = enemy.seen_at[mover.side.team]
            if there != OFF_MAP and self.overlap(cell, mover.size, there, enemy.size):
                return True
        return False

    def nearest_free(self, fighter: Fighter, cell: i64) -> i64:
        """The nearest cell that can be walked to from this one and has room for the fighter, or OFF_MAP."""
        if self.zones is not None:
            return self._first_free(fighter, self.zones.around(cell), cell)
        self.search.begin(1, KEEPS_DOORS_SHUT)
        for other in self.fighters:
            if other.status == STANDING and other is not fighter and other.size != TINY and other.cell != cell:
                self._take(other.cell, other.size, True)
        return self.search.run(cell, UNLIMITED, _Free(self._any(), fighter))

    def _first_free(self, fighter: Fighter, cells: list[int], wanted: i64) -> i64:
        """A token keeps out of doorways, where it would stop the door, unless that is the cell wanted."""
        spare: i64 = OFF_MAP
        for cell in cells:
            ground = self.grid.ground(cell)
            if ground.cost and not ground.is_wall and self.has_room(fighter, cell):
                if not ground.is_door or i64(cell) == wanted:
                    return cell
                spare = cell
        return spare

    def _any(self) -> "Battlefield[Fighter]":
        return self  # type: ignore[return-value]

    # Walking.

    def blocker(self, mover: Fighter, cell: i64) -> FighterT | None:
        """The standing enemy, known or not, who keeps the mover from entering a cell."""
        for other in self.fighters:
            is_enemy = takes_room(other) and are_enemies(mover, other)
            if is_enemy and self.overlap(cell, mover.size, other.cell, other.size):
                return other
        return None

    def closed_doors_to(self, mover: Fighter, cell: i64) -> list[int]:
        step = self.step_between(mover.cell, cell, mover.size)
        return [] if step is None else [door for door in step.doors if not self.grid.is_open(door)]

    def set_door(self, door: i64, is_open: bool) -> None:
        self.grid.set_door(door, is_open)
        self.change_count += 1
        self.everyone_looks()

    def put(self, fighter: Fighter, cell: i64) -> None:
        if self.onlooker is not None:
            self.onlooker.look_at(fighter)
        fighter.cell = cell
        self.change_count += 1
        if fighter.status == STANDING:
            self.look_around(fighter)

    def make_room(self, fighter: Fighter) -> None:
        """Move a fighter who has arrived, stood up or been stopped where it has no room to the nearest free one."""
        stays = self.has_room(fighter, fighter.cell) and self.grid.fits(fighter.cell, fighter.size)
        free = fighter.cell if stays else self.nearest_free(fighter, fighter.cell)
        self.put(fighter, fighter.cell if free == OFF_MAP else free)

    def pushed(self, user: Fighter, target: Fighter, steps: i64) -> i64:
        """The cell that a push straight away from the user ends on. It stops at a wall or a fighter, and in a pit."""
        grid, cell = self.grid, target.cell
        user_x, user_y = self.middle(user.cell, user.size)
        x, y = self.middle(cell, target.size)
        direction = self.layout.direction_of(x - user_x, y - user_y)
        for _ in range(steps):
            behind = self.layout.neighbour(cell, direction)
            if behind == OFF_MAP or not self.has_room(target, behind):
                break
            if target.size < LARGE and grid.ground(behind).is_pit():
                doors = grid.doors_between(cell, behind)
                return behind if doors is not None and not grid.closed_among(doors) else cell
            step = self.step_between(cell, behind, target.size)
            if step is None or grid.closed_among(step.doors):
                break
            cell = behind
        return cell
