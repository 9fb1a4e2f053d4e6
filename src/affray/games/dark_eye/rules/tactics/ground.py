"""How `smart` uses a map: doorways, cover, a foe's back, and ways that give nobody an opening."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.map.grid import NO_COVER
from affray.engine.map.kept_ways import Avoided
from affray.engine.map.layout import LARGE, OFF_MAP, Layout
from affray.engine.map.search import UNLIMITED, Goal
from affray.engine.map_tactics import PATIENCE, WIDEST_FRONT
from affray.games.dark_eye.rules.distance import WALKING_PACE, gap, in_melee, nearest_enemy
from affray.games.dark_eye.rules.floor_plan import FloorPlan, in_cells, known_cell, last_seen_enemy
from affray.games.dark_eye.rules.modifiers import QUIET, movement
from affray.games.dark_eye.rules.movement import striking_cell
from affray.games.dark_eye.rules.moves.travel import Walk
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.tactics.formation import is_in_the_front, is_shooter, needs_shielding
from affray.games.dark_eye.rules.tactics.routes import Scout, follow, way_on
from affray.games.dark_eye.rules.ways import (
    crosses_hazard,
    hazards_near,
    is_safe,
    leg,
    threatened,
    way_away,
)

DETOUR: Final = 12  # the cells that it goes round others, before it would rather queue
LONG_DETOUR: Final = 30  # the same in a fight that has lasted longer than a side's patience
BEHIND_A_FRIEND: Final = 3  # the cells that a caster or a shooter keeps back on the march


# Getting there.


def _nearest_first(plan: FloorPlan, fighter: DarkEyeFighter, chases: bool) -> list[DarkEyeFighter]:
    """The foes that it knows of. Unless it `chases`, it leaves out those who run."""
    enemies = fighter.side.enemies
    ranked = [
        (int(plan.layout.distance(fighter.cell, known_cell(fighter, foe))), place)
        for place, foe in enumerate(enemies)
        if known_cell(fighter, foe) != OFF_MAP and (chases or not foe.running)
    ]
    return [enemies[place] for _, place in sorted(ranked)]


def approach(fight: DarkEyeFight, scout: Scout, fighter: DarkEyeFighter, steps: i64, chases: bool) -> AnyMove | None:
    """One move toward a cell within so many steps of a foe, or in search of one. It runs past nobody."""
    plan = scout.field
    if not movement(QUIET, fighter):
        return None
    leader = _leader(plan, fighter) if steps > fight.reach_in_cells and scout.may_wait(fighter) else None
    if leader is not None and _is_before_a_door(plan, fighter.cell):
        aside = _step_aside(fight, plan, fighter)
        if aside is not None:
            return aside
        leader = None  # nobody else can get at the door
    if leader is not None and not plan.knows_of_enemy(fighter):
        way = (plan.way_if_empty(fighter, leader.cell, leader.size, 1) or [])[:-1]
    else:
        detour: i64 = LONG_DETOUR if fight.round > PATIENCE else DETOUR
        way = way_on(scout, fighter, _nearest_first(plan, fighter, chases), steps, detour)
    if crosses_hazard(plan, fighter, way):
        way = _round_hazards(scout, fighter, way)
    if leader is not None:
        way = leg(plan, fighter, _behind_the_front(fight, plan, fighter, way), movement(QUIET, fighter))
        while len(way) > 0 and _is_before_a_door(plan, way[-1]):
            way = way[:-1]
    while len(way) > 0 and not is_safe(fight, plan, fighter, way):
        way = way[:-1]
    return follow(scout, fighter, way, last_seen_enemy(plan, fighter))


def _leader(plan: FloorPlan, fighter: DarkEyeFighter) -> DarkEyeFighter | None:
    """The nearest friend in the front whom a caster or a shooter can follow."""
    leader: DarkEyeFighter | None = None
    if needs_shielding(fighter):
        for friend in fighter.side.standing:
            nearer = leader is None or plan.distance(fighter, friend) < plan.distance(fighter, leader)
            if (
                nearer
                and is_in_the_front(friend)
                and plan.way_if_empty(fighter, friend.cell, friend.size, 1) is not None
            ):
                leader = friend
    return leader


def _is_before_a_door(plan: FloorPlan, cell: i64) -> bool:
    return plan.grid.closed_among(plan.grid.doors_beside(cell)) > 0


def _step_aside(fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter) -> AnyMove | None:
    """Make room at a closed door for a friend in the front."""
    plan.explore(fighter, in_cells(plan, movement(QUIET, fighter)), None, False, threatened(fight, plan, fighter))
    for cell in plan.search.reached:
        if not _is_before_a_door(plan, cell):
            return Walk(fighter, cell=cell)
    return None


def _round_hazards(scout: Scout, fighter: DarkEyeFighter, way: list[int]) -> list[int]:
    """It goes straight through if there is no short way round, or if it has waited too long."""
    budget = scout.field.cost(fighter, way) + DETOUR
    hazards = Avoided(hazards_near(scout.field, fighter, budget))
    return (scout.way_around(fighter, way[-1], budget, hazards) if scout.may_wait(fighter) else None) or way


def _behind_the_front(fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter, way: list[int]) -> list[int]:
    """As much of a way as keeps it out of a foe's reach and no nearer than its friends. It leaves doors to them."""
    before = fighter.cell
    for place, cell in enumerate(way):
        step = plan.step_between(before, cell, fighter.size)
        if step is not None and plan.grid.closed_among(step.doors):
            way = way[: max(place - BEHIND_A_FRIEND, 0)]
            break
        before = cell
    foe = last_seen_enemy(plan, fighter)
    friends = [one for one in fighter.side.standing if one is not fighter and is_in_the_front(one)]
    if foe is None or len(friends) == 0:
        return way
    there, danger = known_cell(fighter, foe), threatened(fight, plan, fighter)
    front: i64 = min([int(plan.layout.distance(one.cell, there)) for one in friends])
    keeps = min(front + 1, plan.layout.distance(fighter.cell, there))
    for place, cell in enumerate(way):
        if cell in danger or plan.layout.distance(cell, there) < min(keeps, 2 * BEHIND_A_FRIEND):
            return way[:place]
    return way


def is_open_ground_to(scout: Scout, fighter: DarkEyeFighter, foe: DarkEyeFighter, steps: i64) -> bool:
    """Whether nothing lies between them, so that it can weigh the distance as it would on the line."""
    plan = scout.field
    if known_cell(fighter, foe) != foe.cell or not plan.sees(fighter, foe):
        return False
    way = plan.way_if_empty(fighter, foe.cell, foe.size, steps)
    if not way or crosses_hazard(plan, fighter, way) or not plan.is_clear(fighter, way):
        return False
    return plan.cost(fighter, way) <= plan.distance(fighter, foe) - steps + 1


# Holding a doorway.


def place_to_hold(scout: Scout, fighter: DarkEyeFighter) -> i64:
    """A narrow place where its side is to await greater numbers. It may be a friend's cell. Else OFF_MAP."""
    plan, enemies = scout.field, fighter.side.enemies
    if len(enemies) < 2 or not scout.may_wait(fighter) or not scout.places.narrows_near(fighter.cell):
        return OFF_MAP
    coming = [foe for foe in enemies if known_cell(fighter, foe) != OFF_MAP and is_in_the_front(foe)]
    front = [one for one in fighter.side.standing if is_in_the_front(one)]
    if len(coming) <= len(front):
        return OFF_MAP
    for friend in [fighter, *front]:
        if plan.distance(fighter, friend) <= 2 * BEHIND_A_FRIEND and _bars_the_way(scout, friend, coming):
            return friend.cell
    for friend in front:
        if in_reach_of_any(plan, friend, coming):
            return OFF_MAP  # it is too late, and nobody is left to fight alone
    seen = [foe for foe in coming if scout.in_sight(fighter, foe)]
    return scout.place_to_hold(fighter, seen, 2 * in_cells(plan, movement(QUIET, fighter)))


def in_reach_of_any(plan: FloorPlan, fighter: DarkEyeFighter, foes: list[DarkEyeFighter]) -> bool:
    return any([plan.reaches(foe, fighter, 1) for foe in foes])  # noqa: C419


def _bars_the_way(scout: Scout, fighter: DarkEyeFighter, foes: list[DarkEyeFighter]) -> bool:
    """Whether it stands where these foes, coming from where they were seen, have only a narrow front."""
    if fighter.size >= LARGE:
        return False
    fronts = scout.places.fronts(fighter.cell)
    if len(fronts) == 0:
        return False
    entries: list[int] = []
    for foe in foes:
        there = known_cell(fighter, foe)
        way = scout.field.way_if_empty(fighter, there, foe.size, 1)
        if way is not None:
            entries.append(way[0] if way else int(there))
    width = sum([len(front) for front in fronts if not {*front}.isdisjoint(entries)])
    return 0 < width <= WIDEST_FRONT and width < len(foes)


def take_up(fight: DarkEyeFight, scout: Scout, fighter: DarkEyeFighter, place: i64) -> AnyMove | None:
    """The move to a place that is to be held, if it is free and the way there is safe."""
    way = None if place == fighter.cell else scout.way_to(fighter, place)
    if way is None or not is_safe(fight, scout.field, fighter, way):
        return None
    return follow(scout, fighter, way, last_seen_enemy(scout.field, fighter))


# Cover, and a foe's back.


def seek_cover(fight: DarkEyeFight, scout: Scout, fighter: DarkEyeFighter) -> AnyMove | None:
    """A caster or a shooter takes cover from the nearest shooter who sees it, and keeps a foe in sight."""
    plan, target = scout.field, nearest_enemy(fight, fighter)
    if fighter.free_spent or target is None or fighter.size >= LARGE or not needs_shielding(fighter):
        return None
    shooter: DarkEyeFighter | None = None
    for foe in fighter.side.enemies:
        nearer = shooter is None or gap(fight, fighter, foe) < gap(fight, fighter, shooter)
        if is_shooter(foe) and nearer and not foe.running and plan.sees(foe, fighter):
            shooter = foe
    if shooter is None or plan.cover(shooter, fighter) != NO_COVER or in_melee(fight, shooter):
        return None
    if not plan.sees(fighter, target):
        target = shooter
    yards = min(movement(QUIET, fighter), WALKING_PACE)
    way = scout.way_to_cover(fighter, shooter, target, in_cells(plan, yards))
    if not way or way[-1] in threatened(fight, plan, fighter) or crosses_hazard(plan, fighter, way):
        return None
    if len(leg(plan, fighter, way, yards)) < len(way) or not is_safe(fight, plan, fighter, way):
        return None
    return Walk(fighter, target, cell=way[-1])


def step_back(
    fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter, foe: DarkEyeFighter, yards: i64
) -> AnyMove | None:
    """Back away by so many yards, unless that gives up its cover or its sight of the foe."""
    if not plan.sees(fighter, foe) or plan.cover(foe, fighter) != NO_COVER:
        return None
    way = way_away(fight, plan, fighter, foe.cell, yards, True)
    if (
        not way
        or crosses_hazard(plan, fighter, way)
        or not plan.reaches_from(way[-1], fighter.size, foe.cell, foe.size, UNLIMITED)
    ):
        return None
    return Walk(fighter, foe, cell=way[-1])


@final
class _Among(Goal):
    def __init__(self, layout: Layout, cells: list[int]) -> None:
        self.layout: Final = layout
        self.cells: Final = cells

    def is_at(self, cell: i64) -> bool:
        for other in self.cells:  # noqa: SIM110 - much quicker than `in` when compiled
            if i64(other) == cell:
                return True
        return False

    def least_cost_from(self, cell: i64) -> i64:
        least: i64 = UNLIMITED
        for other in self.cells:
            least = min(least, self.layout.steps_apart(cell, other))
        return least


def get_behind(fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter, foe: DarkEyeFighter) -> AnyMove | None:
    """Close in on the back of a foe whom a friend keeps busy, if the free action gets it there safely."""
    if fighter.free_spent or fighter.size >= LARGE or not in_melee(fight, foe):
        return None
    steps, budget = fight.reach_in_cells, in_cells(plan, movement(QUIET, fighter))
    around = steps + i64(foe.size >= LARGE)
    if plan.layout.distance(fighter.cell, foe.cell) > budget + around + 1:
        return None
    if plan.is_behind(striking_cell(fight, fighter, foe, False), fighter.size, foe):
        return None
    backs = [
        cell
        for cell in plan.layout.within(foe.cell, around)
        if plan.layout.distance(fighter.cell, cell) <= budget
        and plan.is_behind(cell, 1, foe)
        and plan.reaches_from(cell, 1, foe.cell, foe.size, steps)
    ]
    backs = [cell for cell in backs if plan.grid.ground(cell).cost and plan.allies_leave_room(fighter, cell)]
    if len(backs) == 0:
        return None
    goal = _Among(plan.layout, backs)
    avoided = [cell for cell in threatened(fight, plan, fighter, budget) if not goal.is_at(cell)]
    if plan.grid.has_powers:
        avoided += hazards_near(plan, fighter, budget)
    found = plan.explore(fighter, budget, goal, False, avoided)
    if found == OFF_MAP or not is_safe(fight, plan, fighter, plan.search.path(found)):
        return None
    return Walk(fighter, foe, cell=int(found))
