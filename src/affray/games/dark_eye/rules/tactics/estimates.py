"""What a fighter expects of a blow, from the real values and from what it can see of a foe.

It sees armour, weapons, how hurt a foe looks and what hampers it. It does not know LP, PA, Dodge, Spirit, Toughness or
resistances. Worth is counted in whole numbers, `ONE_LP` to the life point.
"""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.fighters import is_among
from affray.games.dark_eye.rules.d20 import successful_faces
from affray.games.dark_eye.rules.defence_values import defence_modifier, may_defend
from affray.games.dark_eye.rules.floor_plan import as_placed
from affray.games.dark_eye.rules.profile import Skill, only_if
from affray.games.dark_eye.rules.situations import CRAMPED
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import Blow

EIGHTHS: Final = 8  # damage is counted in these
SURE: Final = 400  # the chance of landing a blow is counted out of this
ONE_LP: Final = EIGHTHS * SURE
SPREAD: Final = 3 * EIGHTHS
USUAL_DEFENCE: Final = 7
NO_DEFENCE: Final = -100


def eighths(dice: Roll) -> i64:
    return (dice.least + dice.most) * (EIGHTHS // 2)


def through(damage: i64, pro: i64) -> i64:
    """How much of this mean damage gets past armour, if it varies as a d6 does. The result is at least 1."""
    margin = damage - EIGHTHS * pro
    if margin >= SPREAD:
        return margin
    best = max(margin + SPREAD, 0)
    return max(best * best // (4 * SPREAD), 1)


def defence(fight: DarkEyeFight, target: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow) -> i64:
    if not may_defend(target):
        return NO_DEFENCE
    if fight.map is not None and not blow.weapon.ranged:
        blow = as_placed(fight.map, attacker, target, blow)
    shield = only_if(target.hands.guard is not None, 2)
    return USUAL_DEFENCE + shield + defence_modifier(fight, target, attacker, blow)


def landing(attack: i64, defence: i64) -> i64:
    return successful_faces(attack) * (20 - successful_faces(defence))


def passing(skill: Skill) -> i64:
    """A rough chance, out of 20, of passing an unmodified check."""
    first, second, third = skill.attributes
    points: i64 = first + second + third
    return min(max((points + 2 * skill.rating - 24) * 3 // 5, 1), 19)


def quarters_lost(fighter: DarkEyeFighter) -> i64:
    """How hurt it looks, from 0 to 3."""
    left, most = 4 * fighter.lp, fighter.profile.lp
    return only_if(left <= 3 * most, 1) + only_if(left <= 2 * most, 1) + only_if(left <= most, 1)


def has_room(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter) -> bool:
    """Whether one more can attack the target in this round. By size 2, 3, 4, 6 or 8 can; half if it is cramped."""
    crowd: i64 = len(target.assailants)
    if not crowd or fight.map is not None:  # a map has its own limits
        return True
    size = target.profile.size
    room = max(size + 2, 2 * size)
    if (fight.situations | target.situations) & CRAMPED:
        room = (room + 1) >> 1
    return crowd < room or is_among(attacker, target.assailants)
