"""What a map says of distance, sight, cover, facing and ground. Nothing here changes state."""

from typing import Final

from mypy_extensions import i64

from affray.engine.battle_map import BattleMap
from affray.engine.fighters import STANDING, are_enemies
from affray.engine.map import grid
from affray.engine.map.ground import Ground
from affray.engine.map.layout import LARGE, OFF_MAP
from affray.games.dark_eye.rules.situations import (
    BEHIND,
    COVER,
    CRAMPED,
    FROM_THE_FRONT,
    HALF_COVER,
    NO_COVER,
    NOT_CRAMPED,
    VISIBILITY,
    overlaid,
)
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import Blow

FloorPlan = BattleMap[DarkEyeFighter]

OUT_OF_SIGHT: Final = 1_000_000  # as a distance


def in_yards(plan: FloorPlan, cells: i64) -> i64:
    return i64(float(cells) * plan.grid.scale + 0.5)


def in_cells(plan: FloorPlan, yards: i64) -> i64:
    """The whole cells in a length. Any length at all is at least one."""
    if yards <= 0:
        return 0
    return max(i64(float(yards) / plan.grid.scale + 1e-9), 1)


def gap_on_map(fight: DarkEyeFight, plan: FloorPlan, one: DarkEyeFighter, other: DarkEyeFighter) -> i64:
    """The yards between two fighters. It is within the attack distance only if one could strike the other."""
    cells = plan.distance(one, other)
    if cells <= fight.reach_in_cells and plan.sees(one, other):
        return min(in_yards(plan, cells), fight.reach)
    return max(in_yards(plan, cells), fight.reach + 1)


def yards_in_sight(plan: FloorPlan, cell: i64, fighter: DarkEyeFighter) -> i64:
    if plan.cover_between(cell, 1, fighter.cell, fighter.size) == grid.TOTAL_COVER:
        return OUT_OF_SIGHT
    return in_yards(plan, plan.distance_between(cell, 1, fighter.cell, fighter.size))


def known_cell(fighter: DarkEyeFighter, other: DarkEyeFighter) -> i64:
    """Where the fighter takes the other to be, or OFF_MAP."""
    if other.status == STANDING and are_enemies(fighter, other):
        return other.seen_at[fighter.side.team]
    return other.cell


def is_in_view(plan: FloorPlan, fighter: DarkEyeFighter, other: DarkEyeFighter) -> bool:
    """Whether the other is a friend, or anyone on the fighter's team sees it now."""
    if not are_enemies(fighter, other):
        return True
    if known_cell(fighter, other) != other.cell:
        return False
    if plan.sees(fighter, other):
        return True
    for friend in plan.fighters:
        if friend.status == STANDING and not are_enemies(friend, fighter) and plan.sees(friend, other):
            return True
    return False


def last_seen_enemy(plan: FloorPlan, fighter: DarkEyeFighter) -> DarkEyeFighter | None:
    """The enemy whose last known place is nearest."""
    nearest: DarkEyeFighter | None = None
    least: i64 = 0
    for enemy in fighter.side.enemies:
        cell = known_cell(fighter, enemy)
        if cell != OFF_MAP and not (enemy.hidden and fighter.pc):
            cells = plan.layout.distance(fighter.cell, cell)
            if nearest is None or cells < least:
                nearest, least = enemy, cells
    return nearest


def has_total_cover(plan: FloorPlan, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> bool:
    """The GM overrules it by naming any cover."""
    return not blow.situations & (COVER | NO_COVER) and not plan.sees(attacker, target)


def ground_at(fight: DarkEyeFight, plan: FloorPlan, cell: i64, size: i64) -> i64:
    """The situations that the legend gives to someone who stands there."""
    if len(fight.grounds) == 0:
        return 0
    situations = _situations_of(fight, plan.grid.ground(cell))
    if size >= LARGE:
        for part in plan.covered(cell, size):
            situations = overlaid(_situations_of(fight, plan.grid.ground(part)), situations)
    return situations


def _situations_of(fight: DarkEyeFight, ground: Ground) -> i64:
    if not ground.situation:
        return 0
    return fight.grounds.get(ground.situation, 0)


def surroundings(fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter) -> i64:
    return overlaid(fight.situations, ground_at(fight, plan, fighter.cell, fighter.size))


def situations_on_map(
    fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter, blow: Blow, foe: DarkEyeFighter | None
) -> i64:
    """The map's situations lie over the scene's, and under the fighter's own and those named for the attack.

    Against a `foe`, the darker of the two places counts, and so does the fighter's cover from a shot.
    """
    situations = surroundings(fight, plan, fighter)
    if foe is not None:
        if len(fight.grounds) > 0:
            darker = max(situations & VISIBILITY, surroundings(fight, plan, foe) & VISIBILITY)
            situations = overlaid(situations, darker)
        if blow.weapon.ranged and plan.cover(foe, fighter) == grid.HALF_COVER:
            situations |= HALF_COVER
    situations = overlaid(overlaid(situations, fighter.situations), blow.situations)
    if situations & NO_COVER:
        situations &= ~COVER
    if situations & FROM_THE_FRONT:
        situations &= ~BEHIND
    if situations & NOT_CRAMPED:
        situations &= ~CRAMPED
    return situations


def as_placed(plan: FloorPlan, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> Blow:
    """The blow, marked as coming from behind if it does."""
    if blow.situations & FROM_THE_FRONT or not plan.is_behind(attacker.cell, attacker.size, target):
        return blow
    situations = blow.situations | BEHIND
    return Blow(blow.weapon, blow.basic, blow.special, situations, blow.paired, blow.struck_before, False, blow.parts)
