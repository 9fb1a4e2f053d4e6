"""Values that all rolls share, with the reason for each modifier. Nothing here changes state or rolls a die."""

from typing import Any, Final

from mypy_extensions import i64

from affray.engine.fighters import is_among
from affray.engine.log import Log
from affray.games.dark_eye.rules.floor_plan import situations_on_map
from affray.games.dark_eye.rules.holds import grip_on, is_held
from affray.games.dark_eye.rules.mishaps import NEXT_ROLL
from affray.games.dark_eye.rules.power_words import BLOODLUST, BOUND, HASTE, IMMOBILE
from affray.games.dark_eye.rules.profile import Skill, only_if
from affray.games.dark_eye.rules.situations import (
    ADVANTAGE,
    CRAMPED,
    UNDER_WATER,
    VISIBILITY_4,
    WAIST_DEEP,
    clearer,
    overlaid,
)
from affray.games.dark_eye.rules.state import HIGHEST_LEVEL, UNHINDERED, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import (
    AGAINST_FOOT,
    ALWAYS,
    GRAPPLES,
    LARGE_SHIELD,
    LONE_WEAPON,
    MOUNTED,
    NOT_PRONE,
    WITH_LARGE_SHIELD,
    Blow,
    Bonus,
    Weapon,
)
from affray.i18n import Joined, Label

WORST_PENALTY: Final = -5
# The conditions that come only from effects. Pain and Encumbrance come from LP and armour as well.
AFFLICTIONS: Final = ("Stupor", "Fear", "Confusion", "Paralysis")
CONDITIONS: Final = ("Pain", "Encumbrance", *AFFLICTIONS)
# For a value that is needed in the middle of another's sum.
QUIET: Final = Log()


def signed_terms(terms: list[list[Any]]) -> list[str]:
    """Each term as a message, such as "-2 Pain"."""
    return [Joined([f"{amount:+}", Label(reason)]) for reason, amount in terms]


def conditions(log: Log, fighter: DarkEyeFighter, encumbered: bool, skill: Skill | None = None) -> i64:
    """The penalty from all its conditions together, on a combat roll or else on a skill.

    Encumbrance counts only for a roll that is `encumbered`, and one level less on a rider's combat rolls.
    """
    total = -fighter.pain - fighter.afflictions
    if encumbered:
        total -= fighter.encumbrance
        if fighter.mounted:
            total += _eased_by_riding(fighter, skill)
    if skill is not None and skill.motionless and fighter.afflictions:
        total += fighter.level("Paralysis")
    penalty = max(total, WORST_PENALTY)
    if fighter.boons & UNHINDERED:
        penalty = 0
    if log.on:
        _log_conditions(log, fighter, encumbered, skill, penalty - total)
    return penalty


def _eased_by_riding(fighter: DarkEyeFighter, skill: Skill | None) -> i64:
    return only_if(fighter.mounted and skill is None and fighter.encumbrance > 0, 1)


def _log_conditions(log: Log, fighter: DarkEyeFighter, encumbered: bool, skill: Skill | None, waived: i64) -> None:
    if encumbered:
        log.term("Encumbrance", _eased_by_riding(fighter, skill) - fighter.encumbrance)
    log.term("Pain", -fighter.pain)
    for name in AFFLICTIONS:
        if name != "Paralysis" or skill is None or not skill.motionless:
            log.term(name, -fighter.level(name))
    log.term("fate point" if fighter.boons & UNHINDERED else "as conditions stop at -5", waived)


def _armour_penalty(log: Log, fighter: DarkEyeFighter) -> i64:
    return log.term("Encumbrance", -fighter.encumbrance) + log.term("armour", only_if(fighter.profile.extra, -1))


def initiative_value(log: Log, fighter: DarkEyeFighter) -> i64:
    mount = fighter.profile.mount
    if fighter.mounted and mount is not None:
        return log.base("mount's INI", mount.ini) + _armour_penalty(log, fighter)
    return (
        log.base("INI", fighter.profile.ini) + _haste(log, fighter, fighter.profile.ini) + _armour_penalty(log, fighter)
    )


def _haste(log: Log, fighter: DarkEyeFighter, base: i64) -> i64:
    """Haste doubles MOV and the base INI."""
    return log.term(HASTE, only_if(fighter.has_effects() and fighter.bonus(HASTE) > 0, base))


def movement(log: Log, fighter: DarkEyeFighter) -> i64:
    mount = fighter.profile.mount
    value = log.base("mount's MOV", mount.mov) if fighter.mounted and mount is not None else _on_foot(log, fighter)
    if is_held(fighter):
        value += log.term("held", -value)
    elif fighter.has(BOUND) or fighter.is_immobile():
        value += log.term(BOUND if fighter.has(BOUND) else IMMOBILE, -value)
    elif fighter.prone() and value > 1:
        value += log.term("prone", 1 - value)
    return max(value, 0)


def _on_foot(log: Log, fighter: DarkEyeFighter) -> i64:
    value = log.base("MOV", fighter.profile.mov) + _armour_penalty(log, fighter) + log.term("Pain", -fighter.pain)
    value += _haste(log, fighter, fighter.profile.mov)
    if fighter.boons & UNHINDERED:
        value += log.term("fate point", fighter.encumbrance + fighter.pain)
    elif fighter.afflictions and value > 0:
        quarters = HIGHEST_LEVEL - fighter.level("Paralysis")
        value += log.term("Paralysis", (value * quarters + 2) // 4 - value)
    return value


def check_modifier(fight: DarkEyeFight, fighter: DarkEyeFighter, skill: Skill) -> i64:
    """Start the sum of a check's modifiers with conditions and effects. The caller adds the difficulty."""
    value = fight.log.base("modifier", 0) + conditions(fight.log, fighter, skill.encumbered, skill)
    if fighter.effects:
        value += fight.modifier(fighter, "check")
        if fighter.has(BLOODLUST) and skill is fighter.profile.skills["feat_of_strength"]:
            value += fight.log.term(BLOODLUST, 2)
        if is_its_action(fight, fighter, skill):
            value += fight.modifier(fighter, NEXT_ROLL)
    return value


def is_its_action(fight: DarkEyeFight, fighter: DarkEyeFighter, skill: Skill) -> bool:
    """Whether a check is something that the fighter does in its turn, and not one that a wound calls for."""
    return fight.to_act is fighter and skill is not fighter.profile.self_control


def has_situations(fight: DarkEyeFight, fighter: DarkEyeFighter, blow: Blow) -> bool:
    """Whether `situations_of` could find any. Most attacks have none, and this test is much quicker."""
    return (
        (fight.situations | fighter.situations | blow.situations) != 0
        or fighter.held_by is not None
        or fight.map is not None
    )


def situations_of(
    fight: DarkEyeFight, fighter: DarkEyeFighter, blow: Blow, blind: bool = False, foe: DarkEyeFighter | None = None
) -> i64:
    """The situations that a fighter is in during one attack: the scene's, its own, and those named for the attack."""
    if fight.map is None:
        situations = overlaid(overlaid(fight.situations, fighter.situations), blow.situations)
    else:
        situations = situations_on_map(fight, fight.map, fighter, blow, foe)
    if blind:
        situations = overlaid(situations, VISIBILITY_4)
    elif fighter.profile.darksight and not situations & VISIBILITY_4:
        situations = clearer(situations, fighter.profile.darksight)
    if fighter.profile.blind_fighting and not blow.weapon.ranged:
        situations = clearer(situations, fighter.profile.blind_fighting)
    if is_held(fighter) and ((grip := grip_on(fighter)) is None or grip.hold == GRAPPLES):
        return situations | CRAMPED
    return situations


def applies(when: i64, fighter: DarkEyeFighter, foe: DarkEyeFighter | None) -> bool:
    if when == ALWAYS:
        return True
    if when == MOUNTED:
        return fighter.mounted
    if when == AGAINST_FOOT:
        return foe is not None and rides_against_foot(fighter, foe)
    if when == NOT_PRONE:
        return not fighter.prone()
    if when == WITH_LARGE_SHIELD:
        guard = fighter.hands.guard
        return guard is not None and guard.shield and guard.bulk == LARGE_SHIELD
    return fighter.hands.lone == (when == LONE_WEAPON)


def bonuses(
    log: Log, listed: list[Bonus], fighter: DarkEyeFighter, foe: DarkEyeFighter | None = None, opportunity: bool = False
) -> i64:
    total: i64 = 0
    for bonus in listed:
        if opportunity and bonus.no_opportunity:
            continue
        armed = bool(bonus.weapons & (fighter.hands.main.bit | fighter.hands.off))
        if armed and (not bonus.stance or bonus.stance == fighter.stance) and applies(bonus.when, fighter, foe):
            total += log.term(bonus.name, bonus.amount)
    return total


def rides_against_foot(fighter: DarkEyeFighter, foe: DarkEyeFighter) -> bool:
    """A rider has the advantageous position against anyone on foot."""
    return fighter.mounted and not foe.mounted


def has_position(fighter: DarkEyeFighter, foe: DarkEyeFighter) -> bool:
    """Whether it has taken an advantageous position against this foe. It loses that by moving."""
    return bool(fighter.situations & ADVANTAGE) or (len(fighter.vantage) > 0 and is_among(foe, fighter.vantage))


def two_weapons(log: Log, fighter: DarkEyeFighter) -> i64:
    """The penalty for striking with two weapons. An ability eases it only if it suits both."""
    value, both = log.term("two weapons", -2), fighter.hands.main.bit
    if fighter.hands.second is not None:
        both |= fighter.hands.second.bit
    for bonus in fighter.profile.on_two_weapons:
        if bonus.weapons & both == both:
            value += log.term(bonus.name, bonus.amount)
    return value


def off_hand(log: Log, fighter: DarkEyeFighter) -> i64:
    return log.term("off hand", -4) + bonuses(log, fighter.profile.on_off_hand, fighter)


def cramped_and_water(log: Log, situations: i64, weapon: Weapon, parrying: bool) -> i64:
    """What a cramped space and water take off AT or PA."""
    value: i64 = 0
    if situations & CRAMPED:
        if weapon.shield:
            value += log.term("cramped", -2 - weapon.bulk - only_if(not parrying, weapon.bulk))
        else:
            value += log.term("cramped", -4 * weapon.reach)
    if situations & WAIST_DEEP:
        value += log.term("waist-deep water", -2)
    if situations & UNDER_WATER:
        value += log.term("under water", -6)
    if weapon.water is not None and situations & (WAIST_DEEP | UNDER_WATER):
        value += log.term(weapon.water.name, min(weapon.water.amount, 2 + only_if(bool(situations & UNDER_WATER), 4)))
    return value


def cap_at_one(log: Log, reason: str, value: i64) -> i64:
    """Cap the target number at 1."""
    return value + log.term(reason, min(1 - value, 0))
