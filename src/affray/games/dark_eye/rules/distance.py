"""Distances between fighters, in yards. Nothing here changes state."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import plain_target
from affray.engine.map.line import Line
from affray.games.dark_eye.rules.floor_plan import gap_on_map, is_in_view, yards_in_sight
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter

REACH: Final = 1  # the yards of a touch; `fight.reach` is the attack distance
WALKING_PACE: Final = 4  # the most yards that count as moving slowly
_LINE: Final = Line()  # compiled, its distance is inlined, and that of `fight.space` is not


def gap(fight: DarkEyeFight, one: DarkEyeFighter, other: DarkEyeFighter) -> i64:
    """The yards between two fighters. It is 0 at a table that plays without distances."""
    if one.cell == other.cell or not fight.switches.distances:
        return 0
    if fight.map is not None:
        return gap_on_map(fight, fight.map, one, other)
    return _LINE.distance(one.cell, other.cell)


def yards_from(fight: DarkEyeFight, cell: i64, fighter: DarkEyeFighter) -> i64:
    """How far the fighter is from a spot. On a map, out of its sight is out of any range."""
    if fight.map is not None:
        return yards_in_sight(fight.map, cell, fighter)
    return fight.space.distance(cell, fighter.cell)


def is_seen(fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter) -> bool:
    return fight.map is None or is_in_view(fight.map, fighter, foe)


def in_melee(fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
    """Whether an enemy is in reach. False without distances."""
    if fight.switches.distances:
        for enemy in fighter.side.enemies:
            if gap(fight, enemy, fighter) <= fight.reach:
                return True
    return False


def enemies_in_reach(fight: DarkEyeFight, fighter: DarkEyeFighter) -> list[DarkEyeFighter]:
    """Without distances, one enemy counts as in reach unless the fighter is running away."""
    enemies = fighter.side.enemies
    if fight.switches.distances:
        return [enemy for enemy in enemies if gap(fight, enemy, fighter) <= fight.reach]
    return [plain_target(fighter)] if enemies and not fighter.running else []


def nearest_enemy(fight: DarkEyeFight, fighter: DarkEyeFighter) -> DarkEyeFighter | None:
    """For a player's character, the nearest that the players can see. On a map, the nearest in view."""
    nearest: DarkEyeFighter | None = None
    least: i64 = 0
    for enemy in fighter.side.enemies:
        yards = fight.space.distance(enemy.cell, fighter.cell)
        if (nearest is None or yards < least) and not (enemy.hidden and fighter.pc) and is_seen(fight, fighter, enemy):
            nearest, least = enemy, yards
    return nearest


# The rest is for the line only. `ways.py` answers the same questions on a map.


def away_from(fighter: DarkEyeFighter, other: DarkEyeFighter | None) -> i64:
    """The direction along the line, as 1 or -1. From the same spot, the first side goes down it and the others up."""
    if other is not None and other.cell != fighter.cell:
        return 1 if fighter.cell > other.cell else -1
    return -1 if fighter.side.team == 0 else 1


def beside(fight: DarkEyeFight, fighter: DarkEyeFighter, other: DarkEyeFighter) -> i64:
    """The nearest cell from which the other is in reach."""
    return _LINE.toward(other.cell, fighter.cell, fight.reach)


def leaves_melee(fight: DarkEyeFight, fighter: DarkEyeFighter, end: i64) -> bool:
    """Whether a move to `end` takes it out of the reach of an enemy."""
    for enemy in fighter.side.enemies:
        if _LINE.distance(enemy.cell, fighter.cell) <= fight.reach and _LINE.distance(enemy.cell, end) > fight.reach:
            return True
    return False


def runs_past(fight: DarkEyeFight, fighter: DarkEyeFighter, enemy: DarkEyeFighter, end: i64) -> bool:
    """Whether the enemy stands on the way to `end`, and is out of reach from there."""
    up_to, beyond = _LINE.distance(fighter.cell, enemy.cell), _LINE.distance(enemy.cell, end)
    return up_to > 0 and beyond > fight.reach and up_to + beyond == _LINE.distance(fighter.cell, end)


def way_is_clear(fight: DarkEyeFight, fighter: DarkEyeFighter, end: i64) -> bool:
    """Whether it can move to `end` without giving anyone an attack of opportunity."""
    for enemy in fighter.side.enemies:
        if runs_past(fight, fighter, enemy, end):
            return False
    return not leaves_melee(fight, fighter, end)
