"""Gaining a state, and what Burning, Bleeding and Bloodlust do as rounds pass. Each state is kept as an effect."""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fighters import STANDING
from affray.engine.power_effects import is_there
from affray.games.dark_eye.rules.checks import BOTCHED, CRITICAL, roll_check
from affray.games.dark_eye.rules.concentration import break_off
from affray.games.dark_eye.rules.floor_plan import surroundings
from affray.games.dark_eye.rules.holds import let_go
from affray.games.dark_eye.rules.kinds import ORDINARY
from affray.games.dark_eye.rules.modifiers import check_modifier
from affray.games.dark_eye.rules.power_words import (
    BLEEDING,
    BLOODLUST,
    BURNING,
    IMMOBILE,
    ONSET,
    UNCONSCIOUS,
    WITH_LEVELS_SET,
)
from affray.games.dark_eye.rules.situations import UNDER_WATER, overlaid
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.table_effects import add_stupor
from affray.games.dark_eye.rules.wounds import resistance_to, take_damage
from affray.i18n import Label

FIRES: Final = [Roll([(1, 3)], 0), Roll([(1, 6)], 0), Roll([(2, 6)], 0)]
BLEEDING_ROUNDS: Final = 7
BLOODLUST_ROUNDS: Final = Roll([(2, 20)], 0)
STUPOR_AFTER_BLOODLUST: Final = 2


def is_immune(fight: DarkEyeFight, fighter: DarkEyeFighter, condition: str) -> bool:
    if condition == BURNING:
        return not _can_burn(fight, fighter)
    nature = fighter.profile.nature
    if nature is None:
        return False
    if condition in WITH_LEVELS_SET:
        return not nature.kind.can_have(condition)
    return not nature.kind.living and condition in (BLEEDING, UNCONSCIOUS)


def _can_burn(fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
    around = fight.situations if fight.map is None else surroundings(fight, fight.map, fighter)
    if fighter.resistances.get("fire") == 0 or overlaid(around, fighter.situations) & UNDER_WATER:
        return False
    nature = fighter.profile.nature
    return nature is None or (not nature.element and nature.kind.factor(ORDINARY) > 0)


def effect_on(fighter: DarkEyeFighter, state: str) -> Effect | None:
    for effect in fighter.effects:
        if effect.on == state and effect.amount > 0:
            return effect
    return None


def gain_state(fight: DarkEyeFight, fighter: DarkEyeFighter, effect: Effect) -> None:
    if effect.on == BURNING:
        _ignite(fight, fighter, effect)
    elif effect.on == BLEEDING:
        _start_bleeding(fight, fighter, effect.rounds)
    elif effect.on == BLOODLUST:
        start_bloodlust(fight, fighter, effect.rounds)
    else:
        _put(fight, fighter, effect)
        if effect.on == IMMOBILE:
            break_off(fight, fighter)
            let_go(fight, fighter)


def _put(fight: DarkEyeFight, fighter: DarkEyeFighter, effect: Effect, replaced: Effect | None = None) -> None:
    if replaced is not None:
        fighter.effects.remove(replaced)
    fighter.effects.append(effect)
    if effect.rounds:
        fight.timed = True
    if fight.log.on:
        fight.log.event("state", fighter, None, {"state": effect.on, "rounds": effect.rounds})
    fight.changed(fighter)


def as_round_starts(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    fire = effect_on(fighter, BURNING)
    if fire is not None and is_there(fighter) and (fight.closed or not fight.over):
        if _can_burn(fight, fighter):
            _burn(fight, fighter, FIRES[fire.amount - 1])
        else:
            fight.end_effect(fighter, fire)


def as_round_ends(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    has_just_ended = fight.over and not fight.closed
    if fighter.has(BLEEDING) and is_there(fighter) and not has_just_ended:
        fight.log.event("bleeds", fighter)
        take_damage(fight, fighter, 1)


# Burning.


def _ignite(fight: DarkEyeFight, fighter: DarkEyeFighter, effect: Effect) -> None:
    """Of two fires the larger holds."""
    fire, earlier = (
        Effect(BURNING, BURNING, min(effect.amount, 3), effect.rounds, effect.anchor),
        effect_on(fighter, BURNING),
    )
    if earlier is None or earlier.amount < fire.amount:
        _put(fight, fighter, fire, earlier)


def _burn(fight: DarkEyeFight, fighter: DarkEyeFighter, dice: Roll) -> None:
    damage = fight.log.base("total", fight.dice.total(fighter, "fire damage", dice))
    damage += resistance_to(fight, fighter, "fire", damage)
    if fight.log.on:
        fight.log.event("burns", fighter, None, {"dice": str(dice), "sum": fight.log.sum()})
    take_damage(fight, fighter, damage, "fire")


# Bleeding.


def _start_bleeding(fight: DarkEyeFight, fighter: DarkEyeFighter, rounds: i64) -> None:
    """Unless its rounds are stated, Self-Control decides them. Of two bleedings the longer holds."""
    if not rounds:
        rounds = _rounds_of_bleeding(fight, fighter)
    earlier = effect_on(fighter, BLEEDING)
    if rounds and (earlier is None or earlier.rounds < rounds):
        _put(fight, fighter, Effect(BLEEDING, BLEEDING, 1, rounds), earlier)


def _rounds_of_bleeding(fight: DarkEyeFight, fighter: DarkEyeFighter) -> i64:
    if fighter.status != STANDING:
        return BLEEDING_ROUNDS
    skill = fighter.profile.self_control
    outcome = roll_check(fight, fighter, skill, check_modifier(fight, fighter, skill), False, None, True, True)
    if outcome == BOTCHED:
        return 2 * BLEEDING_ROUNDS
    if outcome > CRITICAL:
        return 0
    return BLEEDING_ROUNDS - outcome


# Bloodlust.


def start_bloodlust(fight: DarkEyeFight, fighter: DarkEyeFighter, rounds: i64) -> None:
    """With stated rounds it begins at once, and otherwise with the next round."""
    if fighter.has_effect_named(BLOODLUST):
        return
    if rounds:
        _put(fight, fighter, Effect(BLOODLUST, BLOODLUST, 1, rounds))
        break_off(fight, fighter)
    else:
        fighter.effects.append(Effect(BLOODLUST, ONSET, 1, 1))
        fight.timed = True
        fight.log.event("bloodlust_rises", fighter)


def bloodlust_ends(fight: DarkEyeFight, fighter: DarkEyeFighter, effect: Effect) -> None:
    """Either the wait for it has ended, or the Bloodlust itself."""
    if effect.on == BLOODLUST:
        if is_there(fighter):
            add_stupor(fight, fighter, Label("exhaustion"), STUPOR_AFTER_BLOODLUST)
    elif not effect.rounds and fighter.status == STANDING and not fight.over:
        start_bloodlust(fight, fighter, fight.dice.total(fighter, "rounds of Bloodlust", BLOODLUST_ROUNDS))
