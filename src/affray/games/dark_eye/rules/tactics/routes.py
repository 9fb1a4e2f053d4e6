"""How any tactic gets to the enemy on a map. It goes by what its side has seen."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.map.layout import OFF_MAP
from affray.engine.map.search import UNLIMITED
from affray.engine.map_moves import door_cells
from affray.engine.map_tactics import Planner
from affray.games.dark_eye.rules.floor_plan import OUT_OF_SIGHT, FloorPlan, in_cells, known_cell
from affray.games.dark_eye.rules.modifiers import QUIET, movement
from affray.games.dark_eye.rules.moves.on_map import Open
from affray.games.dark_eye.rules.moves.travel import Walk
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.ways import has_door_ahead, leg
from affray.games.dark_eye.rules.weapons import Weapon

Scout = Planner[DarkEyeFighter]

_HIGHEST_STEP_COST: Final = 2


def range_of(fight: DarkEyeFight, plan: FloorPlan, weapon: Weapon) -> i64:
    """How far the weapon reaches or shoots, in cells."""
    if not weapon.ranged:
        return fight.reach_in_cells
    return in_cells(plan, weapon.far or OUT_OF_SIGHT)


def way_on(scout: Scout, fighter: DarkEyeFighter, foes: list[DarkEyeFighter], steps: i64, detour: i64) -> list[int]:
    """The next stretch toward the first of these foes that it can get to, with any door that comes next."""
    plan = scout.field
    budget = in_cells(plan, movement(QUIET, fighter)) + 2 * (plan.door_cost + _HIGHEST_STEP_COST)
    return scout.advance(fighter, foes, steps, budget, detour)


def follow(scout: Scout, fighter: DarkEyeFighter, way: list[int], foe: DarkEyeFighter | None) -> AnyMove | None:
    """One move along a way, or opening the door on it. It ends facing the foe."""
    plan = scout.field
    if has_door_ahead(plan, fighter, way):
        return _open(plan, fighter, way[0])
    cells = leg(plan, fighter, way, movement(QUIET, fighter))
    if len(cells) > 0:
        return Walk(fighter, foe, cell=cells[-1])
    behind_door = scout.door_to_open(fighter)
    return None if behind_door == OFF_MAP else _open(plan, fighter, behind_door)


def _open(plan: FloorPlan, fighter: DarkEyeFighter, beyond: i64) -> AnyMove | None:
    closed = plan.closed_doors_to(fighter, beyond)
    for cell in door_cells(plan, fighter, True):  # type: ignore[arg-type]
        move = Open(fighter, cell)
        for door in move.use().doors(plan):  # type: ignore[arg-type]
            if door in closed:
                return move
    return None


def first_with_a_way(scout: Scout, fighter: DarkEyeFighter, first: DarkEyeFighter, steps: i64) -> DarkEyeFighter:
    """The first enemy, counting from this one, whom it could attack from here or has a way to."""
    enemies = fighter.side.enemies
    place = enemies.index(first)
    for foe in enemies[place:] + enemies[:place]:
        if known_cell(fighter, foe) == foe.cell and scout.field.reaches(fighter, foe, steps):
            return foe
        if scout.way_to_attack(fighter, foe, steps, UNLIMITED):
            return foe
    return first


def plain_advance(scout: Scout, fighter: DarkEyeFighter, target: DarkEyeFighter, steps: i64) -> AnyMove | None:
    foes = [target, *[foe for foe in fighter.side.enemies if foe is not target]]
    return follow(scout, fighter, way_on(scout, fighter, foes, steps, UNLIMITED), None)
