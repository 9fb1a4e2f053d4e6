"""Where to go on a map. Each function gives one move, or None if there is no such place."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.battle_map import BattleMap
from affray.engine.crowds import IN_VIEW
from affray.engine.fight import AnyMove
from affray.engine.map.grid import NO_COVER
from affray.engine.map.layout import OFF_MAP
from affray.engine.map.search import UNLIMITED, Goal
from affray.engine.moves import Pass
from affray.games.tarnished_tale.rules.battleground import (
    can_retreat,
    is_threatened,
    map_of,
    may_strike_freely,
    planner_of,
)
from affray.games.tarnished_tale.rules.moves.walking import OpenDoor, Walk, immobility, is_dangerous, safest
from affray.games.tarnished_tale.rules.profile import Weapon
from affray.games.tarnished_tale.rules.state import Character, TaleFight

MOVES_TO_AN_EXIT: Final = 4  # with none so near, one who would flee fights on


def foes_in_sight(fight: TaleFight, me: Character) -> list[Character]:
    """The enemies that its side sees. In a crowd, the nearest of them."""
    planner, enemies = planner_of(fight), me.side.enemies
    if len(enemies) <= IN_VIEW:
        return [enemy for enemy in enemies if planner.in_sight(me, enemy)]
    ranked = sorted([(int(planner.field.distance(me, enemy)), place) for place, enemy in enumerate(enemies)])
    foes: list[Character] = []
    for _, place in ranked:
        if len(foes) < IN_VIEW and planner.in_sight(me, enemies[place]):
            foes.append(enemies[place])
    return foes


def advance(fight: TaleFight, me: Character, enemies: list[Character], steps: i64, detour: i64, wary: bool) -> AnyMove:
    """Make for the first of the enemies that a way leads to, or else queue or search."""
    planner = planner_of(fight)
    way = [] if immobility(me) else planner.advance(me, enemies, steps, me.profile.speed, detour)
    if way:
        return Walk(me, (cut_short(fight, me, way) if wary else way)[-1])
    door = planner.door_to_open(me)
    return Pass(me) if door == OFF_MAP else OpenDoor(me, door)


def cut_short(fight: TaleFight, me: Character, way: list[int]) -> list[int]:
    """A way up to the first door that it opens, or the first cell that it could not leave without a free attack."""
    field = map_of(fight)
    if len(way) == field.cost(me, way) and not is_dangerous(fight, me, way):  # a door would cost more
        return way
    way = safest(fight, me, way)
    for place in range(i64(len(way)) - 1):
        cell: i64 = way[place]
        step = field.step_between(way[place - 1] if place else int(me.cell), cell, me.size)
        opens = step is not None and field.grid.closed_among(step.doors) > 0
        if (opens or is_threatened(fight, me, cell)) and field.allies_leave_room(me, cell):
            return way[: int(place + 1)]
    return way


def facing(fight: TaleFight, me: Character, way: list[int], foe: Character) -> Walk:
    """A move along a way, after which it turns to a foe."""
    field = map_of(fight)
    (x, y), (foe_x, foe_y) = field.middle(way[-1], me.size), field.middle(foe.cell, foe.size)
    return Walk(me, way[-1], None, False, int(field.layout.direction_of(foe_x - x, foe_y - y)))


def is_safe(fight: TaleFight, me: Character, way: list[int]) -> bool:
    """Whether one move covers the way, with no free attack and no ground's power."""
    if map_of(fight).is_known_hazard(me, way[-1]) or map_of(fight).cost(me, way) > me.profile.speed:
        return False
    if len(way) > 1 and is_threatened(fight, me, me.cell):
        return False
    return not is_dangerous(fight, me, way) or not is_dangerous(fight, me, safest(fight, me, way))


def to_the_back(fight: TaleFight, me: Character, foe: Character, weapon: Weapon) -> Walk | None:
    """A safe move to a cell from which an attack on the foe comes from behind."""
    field, speed = map_of(fight), me.profile.speed
    if field.is_behind(me.cell, me.size, foe) and field.reaches(me, foe, weapon.reach):
        return None
    nearest: i64 = OFF_MAP
    least = speed + 1
    if not field.is_behind(me.cell, me.size, foe) and may_strike_freely(fight, foe, me):
        least -= 1  # going round the cells that it threatens takes a step more
    for part in field.cells_of(foe):
        for step in field.grid.steps(part):
            apart = field.layout.steps_apart(me.cell, step.to)
            if apart < least and field.is_behind(step.to, me.size, foe) and _is_free(field, me, step.to):
                nearest, least = step.to, apart
    way = None if nearest == OFF_MAP else planner_of(fight).way_to(me, nearest)
    return facing(fight, me, way, foe) if way and is_safe(fight, me, way) else None


def _is_free(field: BattleMap[Character], me: Character, cell: i64) -> bool:
    return field.allies_leave_room(me, cell) and not field.has_known_enemy(me, cell)


def to_cover(fight: TaleFight, me: Character, foes: list[Character], target: Character) -> Walk | None:
    """A safe move into half cover from the most dangerous shooter who has a clear shot, keeping sight of a target."""
    field = map_of(fight)
    shooter: Character | None = None
    for foe in foes:
        if foe.profile.first_weapon.ranged and (shooter is None or foe.profile.threat > shooter.profile.threat):
            shooter = foe
    if shooter is None or (field.cover(shooter, me) != NO_COVER and field.sees(me, target)):
        return None
    way = planner_of(fight).way_to_cover(me, shooter, target, me.profile.speed)
    return facing(fight, me, way, target) if way and is_safe(fight, me, way) else None


def step_back(fight: TaleFight, me: Character, foes: list[Character], target: Character) -> Walk | None:
    """A single step, which gives no free attack, to a cell with no foe beside it."""
    field = map_of(fight)
    for step in field.grid.steps(me.cell, me.size):
        beside = [foe for foe in foes if field.distance_between(step.to, me.size, foe.cell, foe.size) <= 1]
        if not beside and not step.doors and field.reaches_from(step.to, me.size, target.cell, target.size, UNLIMITED):
            way = planner_of(fight).way_to(me, step.to)
            if way and len(way) == 1 and is_safe(fight, me, way):
                return facing(fight, me, way, target)
    return None


@final
class _Exit(Goal):
    """The map's edge, or a cell that none of the watchers has sight of."""

    def __init__(self, field: BattleMap[Character], me: Character, watchers: list[Character] | None) -> None:
        self.field: Final = field
        self.me: Final = me
        self.watchers: Final = watchers

    def is_at(self, cell: i64) -> bool:
        for part in self.field.covered(cell, self.me.size):
            if self.field.layout.is_on_edge(part):
                return True
        return self.watchers is not None and not is_watched(self.field, self.me, cell, self.watchers)


def is_watched(field: BattleMap[Character], me: Character, cell: i64, enemies: list[Character]) -> bool:
    """Whether one of the enemies has sight of a cell, as far as its side knows where they are."""
    for enemy in enemies:
        there: i64 = enemy.seen_at[me.side.team]
        if there != OFF_MAP and field.reaches_from(there, enemy.size, cell, me.size, UNLIMITED):
            return True
    return False


def way_out(fight: TaleFight, me: Character) -> Walk | None:
    """A move toward a cell from which it can retreat. The edge comes first, since cover can be lost."""
    field, speed = map_of(fight), me.profile.speed
    if immobility(me) or can_retreat(fight, me):
        return None
    budget = speed * max(me.actions, 1)
    is_near = field.layout.steps_to_edge(me.cell, me.size) <= budget
    way = field.way_to_goal(me, _Exit(field, me, None), budget) if is_near else None
    way = way or field.way_to_goal(me, _Exit(field, me, me.side.enemies), speed * MOVES_TO_AN_EXIT)
    walked = planner_of(fight).stretch(me, way, speed) if way else []
    return Walk(me, walked[-1]) if walked else None
