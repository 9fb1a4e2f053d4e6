"""What a power's effects are worth, from its data alone. Worth is counted as damage, in eighths of an LP."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import DOWN, STANDING, are_enemies
from affray.engine.powers import CONDITION, DAMAGE, HEAL, MODIFIER, PUSH, Op, Power
from affray.games.dark_eye.rules.distance import gap, in_melee
from affray.games.dark_eye.rules.enchantments import poisons_in
from affray.games.dark_eye.rules.poisons import can_be_poisoned
from affray.games.dark_eye.rules.power_words import (
    AE,
    ANTIDOTE,
    BLEEDING,
    BLOODLUST,
    BOUND,
    BURNING,
    CLAWS,
    COURAGE,
    DOUBLES,
    ENDURANCE,
    HASTE,
    INVISIBLE,
    MELEE_ATTACK,
    NEXT_SHOT,
    PEACE,
    SLOW_HEALING,
    SPIRIT,
    STATE_SET,
    UNHARMABLE,
    WARD,
    WITH_LEVELS_SET,
)
from affray.games.dark_eye.rules.powers import own
from affray.games.dark_eye.rules.profile import DarkEyePower, only_if
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.states import is_immune
from affray.games.dark_eye.rules.tactics.estimates import EIGHTHS, eighths, quarters_lost, through
from affray.games.dark_eye.rules.weapons import DISARMS, FELLS, HOLDS

HORIZON: Final = 5  # the rounds that an effect is expected to matter for
# What these are worth in a round, for each action that the target has.
A_POINT: Final = 2  # +1 on one kind of roll, or on PRO
A_LEVEL: Final = 3  # of a condition


def gain(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower, target: DarkEyeFighter, quality: i64) -> i64:
    """What the power is worth to its user on one target. Harm to a friend and help for a foe count below 0."""
    if power.is_wasted_on(target.profile) or (power.poison_level and not can_be_poisoned(target)):
        return 0
    is_foe, is_new = are_enemies(user, target), not target.has_effect_named(power.family)
    total: i64 = 0
    for op in power.ops:
        if op.applies_at(quality):
            harm = _harm(fight, user, op, target, quality, is_new)
            if not is_foe:
                total -= harm
            elif target.status == STANDING:
                total += harm
            if op.drains and op.code == DAMAGE and quarters_lost(user):
                total += harm // 2
    return total


def manoeuvre_gain(fight: DarkEyeFight, user: DarkEyeFighter, power: Power, target: DarkEyeFighter) -> i64:
    """What a manoeuvre's power adds to a hit. What can be resisted is expected to work half of the time."""
    worth = gain(fight, user, own(power), target, 1)
    if power.resist:
        return worth // 2
    return worth


def summons_gain(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower) -> i64:
    """Each of those who come is expected to land a blow in every third round."""
    total: i64 = 0
    for summoned in fight.powers.next_wave(user, power):
        total += HORIZON * summoned.profile.actions * eighths(summoned.hands.main.damage) // 3
    return total


def _harm(fight: DarkEyeFight, user: DarkEyeFighter, op: Op, target: DarkEyeFighter, quality: i64, is_new: bool) -> i64:
    if op.code <= HEAL:
        amount = eighths(op.dice_at(quality)) + EIGHTHS * op.per_quality * quality
        times = 1 + only_if(is_new, min(op.rounds_at(quality), HORIZON - 2))
        if op.code == DAMAGE:
            if target.resists and op.what in target.seen_resistances:
                halves: i64 = target.resistances[op.what]
                if halves == 0:
                    return 0
                amount = amount * halves // 2
            return times * through(amount, only_if(op.armour, target.profile.pro))
        if op.what:
            return -_energy_gain(target, op.what, amount)
        return -_healing_gain(target, times * amount)
    if target.status != STANDING:
        return 0
    if op.code == PUSH:
        return only_if(fight.switches.distances and gap(fight, user, target) <= fight.reach, EIGHTHS)
    if op.code == CONDITION and op.what in (DISARMS, FELLS, HOLDS):
        return _state_harm(op.what, target)
    if op.code == CONDITION and is_immune(fight, target, op.what):
        return 0
    if op.code == CONDITION and op.what in STATE_SET:
        return _lasting_state_harm(op, target, quality)
    if op.code > MODIFIER or not is_new:
        return 0
    rounds = op.rounds_at(quality)
    if not rounds or rounds > HORIZON:
        rounds = HORIZON
    amount, actions = op.amount_at(quality), rounds * target.profile.actions
    if amount < 0 and op.what in WITH_LEVELS_SET:
        from_wounds = only_if(op.code == MODIFIER and op.what == "Pain", target.pain)
        return -min(-amount, target.level(op.what, from_wounds)) * actions * A_LEVEL
    if op.code == CONDITION or op.what in WITH_LEVELS_SET:
        return amount * actions * A_LEVEL
    return -_benefit(fight, target, op.what, amount, actions * A_POINT)


def _lasting_state_harm(op: Op, target: DarkEyeFighter, quality: i64) -> i64:
    """A level below 0 ends the state."""
    level, rounds = op.amount_at(quality), op.rounds_at(quality)
    if not level or (level > 0) == target.has(op.what):
        return 0
    if not rounds or rounds > HORIZON:
        rounds = HORIZON
    harm = rounds * target.profile.actions * 2 * EIGHTHS  # it can hardly fight
    if op.what == BURNING:
        harm = 3 * EIGHTHS * max(level, 1)
    elif op.what == BLEEDING or op.what == BOUND:
        harm = min(rounds, 3) * EIGHTHS
    elif op.what == INVISIBLE:
        harm = -harm
    elif op.what == BLOODLUST:
        harm = -rounds * EIGHTHS
    if level < 0:
        return -harm
    return harm


def _benefit(fight: DarkEyeFight, target: DarkEyeFighter, value: str, amount: i64, a_point: i64) -> i64:
    """What a modifier is worth to its target. `a_point` is the worth of +1 on a roll for as long as it lasts."""
    if value in (COURAGE, SPIRIT, PEACE, UNHARMABLE, SLOW_HEALING):
        return 0
    if value == MELEE_ATTACK:
        return only_if(not target.hands.main.ranged, amount * a_point)
    if value == NEXT_SHOT:
        return only_if(target.hands.main.ranged, amount * A_POINT)
    if value == CLAWS:
        return only_if(target.hands.main.bare and _is_engaged(fight, target), amount * a_point)
    if value == DOUBLES:
        return only_if(_is_engaged(fight, target), (amount + 2) * a_point)
    if value == ENDURANCE:
        return 3 * target.pain * a_point // 2
    if value == ANTIDOTE:
        return only_if(len(poisons_in(fight, target, amount)) > 0, 2 * a_point)
    if value == WARD:
        return only_if(_faces_damaging_spell(target), amount * EIGHTHS)
    if value == HASTE:
        return only_if(not target.hands.main.ranged and not target.tactic.keeps_back, 3 * a_point)
    return amount * a_point


def _is_engaged(fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
    return not fight.switches.distances or in_melee(fight, fighter)


def _faces_damaging_spell(fighter: DarkEyeFighter) -> bool:
    for foe in fighter.side.enemies:
        spell = foe.spell
        if spell is not None and spell.pool == AE and spell.does(DAMAGE):
            return True
    return False


def _state_harm(condition: str, target: DarkEyeFighter) -> i64:
    """It is worth less against a foe who is badly hurt."""
    fresh = 3 - quarters_lost(target)
    if condition == DISARMS:
        return only_if(not target.hands.main.part_of_body(), eighths(target.hands.main.damage) * fresh // 4)
    if condition == FELLS and not target.prone():
        return (1 + only_if(target.mounted, 3)) * EIGHTHS * fresh
    return 0


def _healing_gain(friend: DarkEyeFighter, healing: i64) -> i64:
    """What healing is worth: nothing for the lightly hurt, and double for one who would stand up again."""
    if friend.status == DOWN:
        return only_if(friend.lp <= 5 and EIGHTHS * (friend.lp - 3) + healing > 0, 2 * healing)
    return only_if(quarters_lost(friend) >= 2, healing)


def _energy_gain(friend: DarkEyeFighter, pool: str, amount: i64) -> i64:
    """Energy is worth having back once the friend lacks it for a spell, and this much would be enough."""
    for spell in friend.profile.spells:
        lacking = spell.cost - friend.energy(spell)
        if (spell.pool == AE) == (pool == AE) and spell.does(DAMAGE) and 0 < EIGHTHS * lacking <= amount:
            return only_if(friend.status == STANDING, amount)
    return 0
