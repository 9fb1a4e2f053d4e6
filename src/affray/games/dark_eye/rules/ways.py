"""Planning moves on a map, from what the mover's side knows. A way is a list of cells without the start.

Nothing here changes state.
"""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.battle_map import InReach
from affray.engine.battlefield import WIDEST
from affray.engine.map.kept_ways import Avoided
from affray.engine.map.layout import LARGE, OFF_MAP, Layout
from affray.engine.map.search import UNLIMITED, Goal
from affray.games.dark_eye.rules.floor_plan import FloorPlan, in_cells, is_in_view, known_cell
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter

NO_OPENING: Final = -1


def opening_at(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, foe: DarkEyeFighter, way: list[int]) -> i64:
    """The step that runs through the foe's attack distance: one that leaves it, or the second one inside it."""
    steps, cell = fight.reach_in_cells, mover.cell
    if len(way) == 0 or plan.layout.steps_apart(cell, foe.cell) > steps + len(way) + WIDEST:
        return NO_OPENING
    inside, has_stepped = plan.reaches_from(foe.cell, foe.size, cell, mover.size, steps), False
    for place in range(i64(len(way))):
        stays = plan.reaches_from(foe.cell, foe.size, way[place], mover.size, steps)
        if inside and (has_stepped or not stays):
            return place
        inside, has_stepped = stays, inside
    return NO_OPENING


def way_leaves_melee(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, way: list[int]) -> bool:
    for foe in mover.side.enemies:
        if plan.reaches(foe, mover, fight.reach_in_cells) and opening_at(fight, plan, mover, foe, way) != NO_OPENING:
            return True
    return False


def is_safe(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, way: list[int]) -> bool:
    """Whether no foe that it knows of gets an attack of opportunity."""
    for foe in mover.side.enemies:
        if known_cell(mover, foe) == foe.cell and opening_at(fight, plan, mover, foe, way) != NO_OPENING:
            return False
    return True


def threatened(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, steps: i64 = UNLIMITED) -> list[int]:
    """The cells in the attack distance of the foes that it knows of. Those beyond so many steps may be left out."""
    cells: list[int] = []
    for foe in mover.side.enemies:
        there = known_cell(mover, foe)
        if there != OFF_MAP:
            for part in plan.covered(there, foe.size):
                if plan.layout.steps_apart(mover.cell, part) <= steps + fight.reach_in_cells:
                    cells.extend(plan.grid.seen_within(part, fight.reach_in_cells))
    return cells


def has_door_ahead(plan: FloorPlan, mover: DarkEyeFighter, way: list[int]) -> bool:
    return len(way) > 0 and len(plan.closed_doors_to(mover, way[0])) > 0


def leg(plan: FloorPlan, mover: DarkEyeFighter, way: list[int], yards: i64) -> list[int]:
    """As much of a way as a move of so many yards covers. It ends at a closed door. One step is always possible."""
    budget = in_cells(plan, yards)
    if budget > 0 and len(way) > 0 and (first := plan.step_between(mover.cell, way[0], mover.size)) is not None:
        budget = max(budget, first.cost)
    return plan.affordable(mover, way, budget, False)


def _is_one_leg(plan: FloorPlan, mover: DarkEyeFighter, way: list[int], yards: i64) -> bool:
    return len(leg(plan, mover, way, yards)) == len(way)


def safe_way_up_to(
    fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, other: DarkEyeFighter, yards: i64
) -> list[int] | None:
    """A way into reach of someone in view that one move covers without an attack of opportunity."""
    steps, budget = fight.reach_in_cells, in_cells(plan, yards)
    apart = plan.distance(mover, other)
    if apart > steps + budget or not is_in_view(plan, mover, other):
        return None
    if apart > steps + 1 + i64(plan.layout.alternate) and _is_engaged(fight, plan, mover):
        return None
    way = plan.way_if_empty(mover, other.cell, other.size, steps)
    if way is None or (len(way) > 1 and plan.cost(mover, way) > budget):
        return None
    return _best_way(fight, plan, mover, way, other.cell, other.size, steps, yards)


def _is_engaged(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter) -> bool:
    """Whether it is in a known foe's attack distance, so that no way of more than one step `is_safe`."""
    for foe in mover.side.enemies:
        if known_cell(mover, foe) == foe.cell and plan.reaches(foe, mover, fight.reach_in_cells):
            return True
    return False


def hazards_near(plan: FloorPlan, mover: DarkEyeFighter, steps: i64) -> list[int]:
    """The cells whose ground has a power that the mover knows of."""
    return [one for one in plan.layout.within(mover.cell, steps) if plan.is_known_hazard(mover, one)]


def crosses_hazard(plan: FloorPlan, mover: DarkEyeFighter, way: list[int]) -> bool:
    return plan.grid.has_powers and any([plan.is_known_hazard(mover, cell) for cell in way])  # noqa: C419


def _best_way(
    fight: DarkEyeFight,
    plan: FloorPlan,
    mover: DarkEyeFighter,
    cheapest: list[int],
    cell: i64,
    size: i64,
    steps: i64,
    yards: i64,
) -> list[int] | None:
    """A safe way that one move covers, to within so many steps of a cell. It keeps off hazards if it can."""
    way: list[int] | None = cheapest
    if not (_is_one_leg(plan, mover, cheapest, yards) and is_safe(fight, plan, mover, cheapest)):
        way = _safe_way(fight, plan, mover, cell, size, steps, yards, [])
    if way is not None and crosses_hazard(plan, mover, way):
        hazards = hazards_near(plan, mover, in_cells(plan, yards))
        return _safe_way(fight, plan, mover, cell, size, steps, yards, hazards) or way
    return way


@final
class _Unsafe(Avoided):
    """Some hazards, and the `threatened` cells other than those from which a target of this size is in reach."""

    def __init__(
        self,
        fight: DarkEyeFight,
        plan: FloorPlan,
        mover: DarkEyeFighter,
        budget: i64,
        goal: InReach,
        size: i64,
        hazards: list[int],
    ) -> None:
        self.fight: Final = fight
        self.plan: Final = plan
        self.mover: Final = mover
        self.within: Final[i64] = budget + i64(mover.size >= LARGE)
        self.goal: Final = goal
        self.size: Final = size
        self.hazards: Final = hazards
        key = [int(~(fight.reach_in_cells << 2 | size))]
        for foe in mover.side.enemies:
            there, reach = known_cell(mover, foe), fight.reach_in_cells + i64(foe.size >= LARGE)
            if there != OFF_MAP and plan.layout.steps_apart(mover.cell, there) <= self.within + reach:
                key.append(~(there << 2 | foe.size))
        super().__init__(key + hazards if hazards else key)

    def cells(self) -> list[int]:
        plan, goal = self.plan, self.goal
        near = threatened(self.fight, plan, self.mover, self.within)
        return [one for one in near if not plan.reaches_from(one, 1, goal.target, self.size, goal.steps)] + self.hazards


def _safe_way(
    fight: DarkEyeFight,
    plan: FloorPlan,
    mover: DarkEyeFighter,
    cell: i64,
    size: i64,
    steps: i64,
    yards: i64,
    hazards: list[int],
) -> list[int] | None:
    # With no steps, it has to stand on that very cell.
    goal = plan.in_reach(mover.size if steps else 1, cell, size if steps else 1, steps)
    budget = in_cells(plan, yards)
    way = plan.way_round_others(mover, goal, budget, False, _Unsafe(fight, plan, mover, budget, goal, size, hazards))
    return way if way is not None and is_safe(fight, plan, mover, way) else None


def way_toward(
    fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, other: DarkEyeFighter, yards: i64
) -> list[int] | None:
    """The way into reach of someone. If others are in the way, it leads as far as they are."""
    cell, steps = known_cell(mover, other), fight.reach_in_cells
    if cell == OFF_MAP:
        return None
    way = safe_way_up_to(fight, plan, mover, other, yards)
    if way is None:
        way = plan.way_into_reach(mover, cell, other.size, steps)
    return plan.way_if_empty(mover, cell, other.size, steps) if way is None else way


def way_to_cell(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, cell: i64, yards: i64) -> list[int] | None:
    """The cheapest way, unless the move could get there without an attack of opportunity or a door."""
    way = plan.way_to(mover, cell)
    if way is None or plan.layout.distance(mover.cell, cell) > in_cells(plan, yards):
        return way
    best = _best_way(fight, plan, mover, way, cell, mover.size, 0, yards)
    if best is None and len(leg(plan, mover, way, yards)) == 0 and not has_door_ahead(plan, mover, way):
        # An ally stands where the cheapest way would stop, such as before a door.
        best = plan.way_round_others(mover, plan.in_reach(1, cell, 1, 0), in_cells(plan, yards), False)
    return best or way


def way_away(
    fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter, cell: i64, yards: i64, wary: bool
) -> list[int]:
    """The way that ends furthest from a cell. If `wary`, it keeps out of the foes' reach."""
    plan.explore(mover, in_cells(plan, yards), None, False, threatened(fight, plan, mover) if wary else None)
    best = mover.cell
    most: i64 = -1
    for end in plan.search.reached:
        cells = plan.distance_between(end, mover.size, cell, 1)
        if cells > most:
            best, most = end, cells
    return plan.search.path(best)


@final
class _MapEdge(Goal):
    def __init__(self, layout: Layout, size: i64) -> None:
        self.layout: Final = layout
        self.size: Final = size

    def is_at(self, cell: i64) -> bool:
        for part in self.layout.footprint(cell, self.size):  # noqa: SIM110 - a generator is slow when compiled
            if part != OFF_MAP and self.layout.is_on_edge(part):
                return True
        return False

    def least_cost_from(self, cell: i64) -> i64:
        return self.layout.steps_to_edge(cell, self.size)


def is_at_edge(plan: FloorPlan, fighter: DarkEyeFighter) -> bool:
    return _MapEdge(plan.layout, fighter.size).is_at(fighter.cell)


def way_out(fight: DarkEyeFight, plan: FloorPlan, mover: DarkEyeFighter) -> list[int] | None:
    """The way to the map's edge, out of the foes' reach if there is such a way."""
    edge = _MapEdge(plan.layout, mover.size)
    found = plan.explore(mover, UNLIMITED, edge, True, threatened(fight, plan, mover))
    return plan.way_to_goal(mover, edge, UNLIMITED) if found == OFF_MAP else plan.search.path(found)
