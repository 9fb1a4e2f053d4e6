"""The rolls of a power: its user's check, a poison's roll, and each target's defence and resistance."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.power_effects import is_there
from affray.engine.powers import HEAL, RESISTED, UNAFFECTED
from affray.games.dark_eye.rules.checks import CRITICAL, FAILED, check, passes, quality, roll_check
from affray.games.dark_eye.rules.d20 import succeeds
from affray.games.dark_eye.rules.defence import AVERTED, defend
from affray.games.dark_eye.rules.modifiers import check_modifier, conditions
from affray.games.dark_eye.rules.poisons import await_onset, can_be_poisoned, poison_check
from affray.games.dark_eye.rules.power_words import SPIRIT, TOUGHNESS
from affray.games.dark_eye.rules.profile import DarkEyePower, only_if
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter

HIGH_COST: Final = 8  # a cost that is worth a fate point


def is_resisted_by_a_value(power: DarkEyePower) -> bool:
    return power.resist == SPIRIT or power.resist == TOUGHNESS


def resistance(power: DarkEyePower, target: DarkEyeFighter) -> i64:
    """The target's Spirit or Toughness, whichever resists the power."""
    if power.resist == SPIRIT:
        return target.profile.spirit + target.bonus(SPIRIT) + power.resist_modifier
    return target.profile.toughness + power.resist_modifier


def user_check(
    fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower, targets: list[DarkEyeFighter], cost: i64
) -> i64:
    """The quality level of the user's check, plus CRITICAL for a critical. Without a check it is 1.

    Of several targets, the one with the highest Spirit or Toughness resists.
    """
    skill = power.skill
    if power.rc:
        return only_if(_breath_hits(fight, user, power), 1)
    if skill is None:
        return 1
    modifier = check_modifier(fight, user, skill)
    resisting: DarkEyeFighter | None = None
    if is_resisted_by_a_value(power):
        for target in targets:
            if resisting is None or resistance(power, target) > resistance(power, resisting):
                resisting = target
    if resisting is not None:
        modifier += fight.log.term(power.resist, -resistance(power, resisting))
    vital = cost >= HIGH_COST and (user.fate > 1 or power.does(HEAL))
    return roll_check(fight, user, skill, modifier, vital, resisting)


def _breath_hits(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower) -> bool:
    value = fight.log.base("RC", power.rc) + conditions(fight.log, user, False) + fight.modifier(user, "attack")
    face = fight.dice.against(user, "attack", 20, value, 1, 19)
    if fight.log.on:
        fight.log.event("breath", user, None, {"sum": fight.log.sum(), "face": face, "success": succeeds(face, value)})
    fight.use_up(user, "attack")
    return succeeds(face, value)


def quality_against(
    fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower, target: DarkEyeFighter, outcome: i64, harder: i64
) -> i64:
    """How the power fares against one target, given the `outcome` of the user's check."""
    level = outcome % CRITICAL
    if not level:
        if is_resisted_by_a_value(power) and not power.rc:
            return RESISTED
        return UNAFFECTED
    if power.is_wasted_on(target.profile):
        fight.log.event("unaffected", user, target, {"power": power.name})
        return UNAFFECTED
    missile = power.missile
    if (
        missile is not None
        and (target is not user or power.ownerless)
        and defend(fight, target, user, missile.blow, False) & AVERTED
    ):
        return UNAFFECTED
    if power.poison_level and not can_be_poisoned(target):
        fight.log.event("unaffected", user, target, {"power": power.name})
        return UNAFFECTED
    if power.onset and not power.ownerless:
        if is_there(target):
            await_onset(fight, power, target)
        return UNAFFECTED
    if power.poison_level:
        return poison_roll(fight, user, power, target)
    if power.resisting_skill and target.status == STANDING and _resists(fight, power, target, level, harder):
        return RESISTED
    return level


def _resists(fight: DarkEyeFight, power: DarkEyePower, target: DarkEyeFighter, level: i64, harder: i64) -> bool:
    """Against a check the target needs as high a quality level. Otherwise a success is enough."""
    skill, difficulty = target.profile.skills[power.resisting_skill], power.resist_modifier - harder
    if power.skill is None:
        return passes(fight, target, skill, difficulty)
    return check(fight, target, skill, difficulty) >= level


def poison_roll(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower, target: DarkEyeFighter) -> i64:
    """The poison's own 3d20. A success is the strong effect, and a failure the weak one."""
    test = poison_check(power.poison_level, resistance(power, target) + target.profile.poison_resistance)
    faces: list[int] = []
    left: i64 = FAILED
    if test.possible():
        faces = fight.dice.several(user, "poison", 3, 20, test)
        left = test.points_left(faces)
    if fight.log.on:
        data = {
            "power": power.name,
            "level": power.poison_level,
            "value": test.first,
            "faces": faces,
            "quality": quality(left),
        }
        fight.log.event("poison_roll", user, target, data)
    return quality(left)
