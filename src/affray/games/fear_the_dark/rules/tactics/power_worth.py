"""What the parts of a power are worth to the smart tactics, from its data alone."""

from typing import Final

from mypy_extensions import i64

from affray.engine.power_effects import has_effect_of
from affray.engine.powers import DAMAGE, RESISTED, Op
from affray.games.fear_the_dark.rules.injuries import has_condition
from affray.games.fear_the_dark.rules.power_data import CLEAN_SUCCESS, SUCCESS, Condition, DarkPower, Result
from affray.games.fear_the_dark.rules.rolls import USUAL_ATTRIBUTE, attribute_of
from affray.games.fear_the_dark.rules.state import Combatant

ROUNDS_AHEAD: Final = 3  # nothing counts for longer
LATER: Final = 0.4  # the share that damage or healing in a later round counts for, as a higher value may hide it
# What a point of each value is worth for one round, in points of damage.
_PER_ROUND: Final = {"attack": 0.9, "defend": 0.4, "actions": 4.0, "move": 0.3, "check": 0.1, "save": 0.2}


def _chance_up_to(value: i64) -> float:
    return float(max(min(value, 20), 0)) / 20.0


def chance_of(user: Combatant, power: DarkPower, quality: i64) -> float:
    """The chance of this quality against one target. The user does not know the target's attribute."""
    if not power.check and not power.resist:
        return float(power.chance) / 100.0 if quality == SUCCESS else 0.0
    saved = _chance_up_to(USUAL_ATTRIBUTE + power.resist_modifier) if power.resist else 0.0
    clean, success = 0.0, 1.0
    if power.check:
        die = _chance_up_to(attribute_of(user, power.check))
        clean, success = die * die, 2.0 * die * (1.0 - die)
    if quality == RESISTED:
        return float(power.chance) / 100.0 * (clean + success) * saved
    return float(power.chance) / 100.0 * (clean if quality == CLEAN_SUCCESS else success) * (1.0 - saved)


def chance_to_work(user: Combatant, power: DarkPower) -> float:
    return chance_of(user, power, RESISTED) + chance_of(user, power, SUCCESS) + chance_of(user, power, CLEAN_SUCCESS)


def known_share(target: Combatant, kind: str) -> float:
    """The share of this kind of damage that the target takes, as far as the fight has shown."""
    if target.resists and kind in target.kinds_met and kind in target.resistances:
        return float(target.resistances[kind]) / 2.0
    return 1.0


def expected_damage(result: Result, quality: i64, target: Combatant, bonus: i64) -> float:
    if not target.resists:
        return result.mean_damage + float(bonus)
    return _resisted_damage(result, quality, target, bonus)


def _resisted_damage(result: Result, quality: i64, target: Combatant, bonus: i64) -> float:
    damage = float(bonus) * known_share(target, result.damage[0].what)
    for op in result.damage:
        damage += op.mean_at(quality) * known_share(target, op.what)
    return damage


def _later(op: Op, quality: i64) -> float:
    return LATER * op.mean_at(quality) * float(min(op.rounds_at(quality), ROUNDS_AHEAD))


def later_harm(power: DarkPower, quality: i64, target: Combatant) -> float:
    """What lasting damage takes from the target in later rounds, less what lasting healing gives it."""
    harm = 0.0
    if power.results[quality].lasting and not has_effect_of(power, target):
        for op in power.results[quality].lasting:
            harm += _later(op, quality) * known_share(target, op.what) if op.code == DAMAGE else -_later(op, quality)
    return harm


def benefit(condition: Condition, target: Combatant) -> float:
    """What gaining a condition is worth to the target: below 0 if it harms."""
    if has_condition(target, condition):
        return 0.0
    rounds = min(condition.rounds, ROUNDS_AHEAD) if condition.rounds else i64(ROUNDS_AHEAD)
    worth = 0.0
    for on, amount in condition.changes:
        if on == "guard":
            worth += float(amount)
        elif target.pc or on == "attack" or (on != "defend" and amount < 0):  # a monster never defends or acts twice
            worth += _PER_ROUND.get(on, 0.0) * float(amount) * float(rounds)
    return worth


def help_worth(user: Combatant, power: DarkPower, ally: Combatant, healing_point: float) -> float:
    """What the power is worth to one of the user's own side."""
    worth = 0.0
    for quality in range(power.worst, power.best + 1):
        result = power.results[quality]
        gain = healing_point * min(result.mean_healing, float(max(ally.full_health() - ally.guard, 0)))
        gain -= result.mean_damage + later_harm(power, quality, ally)
        for condition in result.conditions:
            gain += benefit(condition, ally)
        worth += chance_of(user, power, quality) * gain
    return worth
