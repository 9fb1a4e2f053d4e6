"""What the tactics of every game ask of a map. Its plans use only what the mover's side knows, and move nobody."""

from typing import Final, Generic, final

from mypy_extensions import i64

from affray.engine.battle_map import BattleMap, OneOf
from affray.engine.fighters import Fighter, FighterT, Side
from affray.engine.map.grid import HALF_COVER, Grid
from affray.engine.map.kept_ways import NOT_KEPT, Avoided, KeptWays
from affray.engine.map.layout import LARGE, OFF_MAP
from affray.engine.map.places import Places
from affray.engine.map.search import UNLIMITED, Goal
from affray.engine.memory import Memory

PATIENCE: Final = 3  # for so many rounds without an attack of its own, a side may wait for the enemy to come
WIDEST_FRONT: Final = 2  # a place where more can strike at once is not worth holding
_FAR_OFF: Final = 9  # in steps


@final
class _At(Goal):
    def __init__(self, grid: Grid, cell: i64) -> None:
        self.layout: Final = grid.layout
        self.cell: Final = cell

    def is_at(self, cell: i64) -> bool:
        return cell == self.cell

    def least_cost_from(self, cell: i64) -> i64:
        return self.layout.steps_apart(cell, self.cell)


@final
class Planner(Generic[FighterT]):
    """A game makes one for a fight on a map, and calls `keep`, `round_opens` and `note_attack`."""

    def __init__(self, field: BattleMap[FighterT], sides: list[Side[FighterT]]) -> None:
        self.field: Final = field
        self.sides: Final = sides
        self.places: Final = Places(field.grid, field.search)
        self.idle_rounds: list[int] = [0] * len(sides)  # for each team
        self._ways: Final = KeptWays(field.grid)

    # Waiting. Two sides that would both rather wait must still meet.

    def keep(self, memory: Memory) -> None:
        idle = memory.numbers("idle_rounds", self.idle_rounds)
        self.idle_rounds = idle if len(idle) >= len(self.sides) else idle + [0] * (len(self.sides) - len(idle))

    def round_opens(self) -> None:
        counted: list[int] = []
        for side in self.sides:
            team = int(side.team)
            if side.standing and team not in counted and self.field.knows_of_enemy(side.standing[0]):
                counted.append(team)
                self.idle_rounds[team] = min(self.idle_rounds[team] + 1, PATIENCE + 1)

    def note_attack(self, attacker: Fighter) -> None:
        self.idle_rounds[attacker.side.team] = 0

    def may_wait(self, fighter: Fighter) -> bool:
        return self.idle_rounds[fighter.side.team] <= PATIENCE

    # What a side sees.

    def in_sight(self, fighter: Fighter, enemy: Fighter) -> bool:
        """Whether the fighter or an ally sees the enemy now."""
        if enemy.concealed or i64(enemy.seen_at[fighter.side.team]) != enemy.cell:
            return False
        if self.field.sees(fighter, enemy):
            return True
        for ally in enemy.side.enemies:  # noqa: SIM110 - a generator is slow when compiled
            if ally.side.team == fighter.side.team and self.field.sees(ally, enemy):
                return True
        return False

    # Ways.

    def way_to(self, mover: Fighter, cell: i64) -> list[int] | None:
        """As the map's `way_to`, but quick when it is asked again."""
        field = self.field
        if not field.allies_leave_room(mover, cell):
            return None
        way = self._way_if_empty(mover, cell)
        if way is None or field.is_clear(mover, way):
            return way
        return None if field.has_known_enemy(mover, cell) else field.way_to(mover, cell)

    def _way_if_empty(self, mover: Fighter, cell: i64) -> list[int] | None:
        field = self.field
        key: object = int((mover.cell << 16 | cell) << 2 | mover.size)
        way = self._ways.get(key)
        if way is not NOT_KEPT:
            return way
        field.search.begin(mover.size, field.door_cost)
        return self._ways.keep(key, field.search.way(field.search.run(mover.cell, UNLIMITED, _At(field.grid, cell))))

    def way_around(self, mover: Fighter, cell: i64, budget: i64, avoided: Avoided) -> list[int] | None:
        """The cheapest way to a cell that enters none of the avoided ones and stays within the budget."""
        return self.field.way_round_others(mover, self.field.in_reach(1, cell, 1, 0), budget, True, avoided)

    def stretch(self, mover: Fighter, way: list[int], budget: i64) -> list[int]:
        """What one move covers of a way. A budget above 0 always pays for one step, however hard the ground."""
        walked = self.field.affordable(mover, way, budget)
        return walked if walked or budget <= 0 else self.field.affordable(mover, way[:1], UNLIMITED)

    # Finding the enemy.

    def way_to_attack(self, mover: Fighter, enemy: Fighter, steps: i64, detour: i64) -> list[int] | None:
        """The way to a cell within so many steps of an enemy, or to where it was last seen.

        None if its place is unknown, or if going round those in the way would cost more than `detour` extra.
        """
        field = self.field
        there: i64 = enemy.seen_at[mover.side.team]
        if there == OFF_MAP:
            return None
        if steps == 1 and self._is_surrounded(mover, there, enemy.size, detour):
            return None
        if steps == 1 or self.in_sight(mover, enemy):
            quick = self._quick_way(mover, there, enemy.size, steps) if detour < UNLIMITED else None
            return field.way_into_reach(mover, there, enemy.size, steps, detour) if quick is None else quick
        way = field.way_into_reach(mover, there, enemy.size, 1, detour)
        if way is None:
            return field.way_into_reach(mover, there, enemy.size, steps, detour)
        if not field.reaches_from(mover.cell, mover.size, there, enemy.size, steps):
            for place, cell in enumerate(way):  # stop for a look, and go on only if it has gone
                looks = field.reaches_from(cell, mover.size, there, enemy.size, steps)
                if looks and field.allies_leave_room(mover, cell):
                    return way[: place + 1]
        return way

    def _is_surrounded(self, mover: Fighter, there: i64, size: i64, detour: i64) -> bool:
        """Whether each cell beside one is taken or too far round. A search would try the whole map to find that out."""
        field, layout = self.field, self.field.layout
        if size >= LARGE or mover.size >= LARGE:
            return False
        for direction in range(i64(len(layout.directions))):
            cell = layout.neighbour(there, direction)
            usable = cell != OFF_MAP and field.grid.ground(cell).cost > 0 and field.grid.sees(cell, there)
            if usable and field.allies_leave_room(mover, cell) and not field.has_known_enemy(mover, cell):
                if not self.places.fronts(there):
                    return False
                if self.places.cost_round(there, cell, mover.cell) <= detour + layout.steps_apart(mover.cell, there):
                    return False
        return True

    def _quick_way(self, mover: Fighter, there: i64, size: i64, steps: i64) -> list[int] | None:
        """A way that is good enough, from those that are kept. None if it takes a search to tell."""
        field = self.field
        way = field.way_if_empty(mover, there, size, steps)
        if way is None or field.is_clear(mover, way):
            return way
        clear = field.clear_for(mover, way)
        if clear >= _FAR_OFF and not self.places.fronts(way[min(clear, i64(len(way)) - 1)]):
            return way  # those who stand in the open so far ahead will have moved, or are easily passed
        best: list[int] | None = None
        for step in field.grid.steps(there) if steps == 1 and size < LARGE else []:
            least = field.layout.steps_apart(mover.cell, step.to)
            if least <= len(way) + 1 and (best is None or least < len(best)) and not step.doors:
                other = self._way_if_empty(mover, step.to)
                if other and len(other) <= least and field.is_clear(mover, other):
                    best = other
        return best

    def advance(self, mover: Fighter, enemies: list[FighterT], steps: i64, budget: i64, detour: i64) -> list[int]:
        """One move toward the first of these enemies that a way leads to; empty if the mover had better stay.

        If others block every way, it queues behind them. If it knows of no enemy, it searches.
        """
        for enemy in enemies:
            way = self.way_to_attack(mover, enemy, steps, detour)
            if way and (walked := self.stretch(mover, way, budget)):
                return walked
        shortest: list[int] | None = None
        for enemy in enemies:
            there: i64 = enemy.seen_at[mover.side.team]
            if there != OFF_MAP:
                way = self.field.way_if_empty(mover, there, enemy.size, steps)
                way = self._way_to_door(mover, there) if way is None else way
                if way is not None and (shortest is None or len(way) < len(shortest)):
                    shortest = way
        if not self.field.knows_of_enemy(mover):
            shortest = self.field.way_to_search(mover)
        return self.stretch(mover, shortest, budget) if shortest else []

    def _way_to_door(self, mover: Fighter, there: i64) -> list[int] | None:
        """The way to a closed thin door that someone stands right behind."""
        field = self.field
        before = [int(step.to) for step in field.grid.steps(there) if field.grid.closed_among(step.doors)]
        if not before:
            return None
        field.search.begin(mover.size, field.door_cost)
        field.search.take(there, False)
        return field.search.way(field.search.run(mover.cell, UNLIMITED, OneOf(before)))

    def door_to_open(self, mover: Fighter) -> i64:
        """The cell of an enemy that only a closed door parts from the mover, or OFF_MAP."""
        for step in self.field.grid.steps(mover.cell):
            if self.field.grid.closed_among(step.doors) and self.field.has_known_enemy(mover, step.to):
                return step.to
        return OFF_MAP

    def can_get_at_anyone(self, fighter: Fighter, steps: i64) -> bool:
        """For `Fight.can_fight_on`. Unlike the rest, it goes by where the enemies really are."""
        field = self.field
        for enemy in fighter.side.enemies:
            if field.reaches(fighter, enemy, steps):
                return True
        if field.can_get_at_anyone(fighter, steps):
            return True
        return any([self._way_to_door(fighter, one.cell) is not None for one in fighter.side.enemies])  # noqa: C419

    # Good places.

    def way_to_cover(self, mover: Fighter, shooter: Fighter, target: Fighter, budget: i64) -> list[int] | None:
        """The way to a cell near by that has half cover from a shooter, and sight of a target. Both are in sight."""
        field = self.field
        for cell in self.places.shelters_near(mover.cell):
            if field.cover_between(shooter.cell, shooter.size, cell, mover.size) != HALF_COVER:
                continue
            if field.is_known_hazard(mover, cell):
                continue
            apart = field.distance_between(cell, mover.size, target.cell, target.size)
            if apart > 1 and field.reaches_from(cell, mover.size, target.cell, target.size, UNLIMITED):
                way = self.way_to(mover, cell)
                if way is not None and field.cost(mover, way) <= budget:
                    return way
        return None

    def place_to_hold(self, mover: Fighter, foes: list[FighterT], budget: i64) -> i64:
        """A narrow place near by where fewer of these foes, who are in sight, can strike at once. Else OFF_MAP.

        It may be the mover's own cell, or one on which an ally stands already.
        """
        best: i64 = OFF_MAP
        fewest = min(i64(len(foes)), i64(WIDEST_FRONT + 1))
        if mover.size >= LARGE:
            return best
        for cell in self.places.narrows_near(mover.cell):
            if fewest <= 1:
                break
            if self.field.is_known_hazard(mover, cell):
                continue
            way = self._way_if_empty(mover, cell) if self.field.grid.fits(cell) else None
            if way is None or self.field.cost(mover, way) > budget or not self.field.is_clear(mover, way, False):
                continue
            front = self._front(cell, foes)
            if 0 < front < fewest:
                best, fewest = cell, front
        return best

    def _front(self, cell: i64, foes: list[FighterT]) -> i64:
        """How many cells beside a narrow one the foes can get to."""
        entries: list[int] = []
        for foe in foes:
            way = self.field.way_if_empty(foe, cell, 1, 1)
            if way is not None:
                entries.append(way[-1] if way else int(foe.cell))
        count: i64 = 0
        for front in self.places.fronts(cell):
            if any([entry in front for entry in entries]):  # noqa: C419
                count += len(front)
        return count
