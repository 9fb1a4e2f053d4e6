"""Rolling a defence."""

from typing import Final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.games.dark_eye.rules.concentration import interrupt_by_defending
from affray.games.dark_eye.rules.critical_table import critical_evasion
from affray.games.dark_eye.rules.d20 import botches, confirms, succeeds
from affray.games.dark_eye.rules.defence_choices import choose_defence, tactic_has_a_choice
from affray.games.dark_eye.rules.defence_values import (
    best_defence,
    defence_value,
    hurts_anyway,
    may_defend,
    may_defend_unless_surprised,
    no_defence_reason,
)
from affray.games.dark_eye.rules.fate import END_SURPRISE, REROLL_DEFENCE, improves_die, spends_fate
from affray.games.dark_eye.rules.mishaps import NEXT_ROLL
from affray.games.dark_eye.rules.profile import DODGE_DIE, PARRY_DIE, half, only_if
from affray.games.dark_eye.rules.shots import restart_shot
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import Blow, Manoeuvre, Weapon
from affray.games.dark_eye.rules.wounds import wound_with
from affray.games.dark_eye.rules.zones import NO_ZONE
from affray.i18n import Label

# The outcome of a defence, as bits.
AVERTED: Final = 1
OPENING: Final = 2  # the defender gets an attack of opportunity
ON_THE_TABLE: Final = 4  # it rolls on the table of criticals
DODGED: Final = 8
EXTRA_DAMAGE: Final = 256  # and above: each counts as a point of damage that a failed special parry adds

# Why no defence is made.
BY_CHOICE: Final[str] = Label("by choice")
_TOO_LOW: Final[str] = Label("no defence is above 0")


def defend(fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, halved: bool) -> i64:
    if not may_defend(defender) and not (defender.surprised and _ends_surprise(fight, defender)):
        if fight.log.on:
            _undefended(fight, defender, no_defence_reason(defender))
        return 0
    parry, value = best_defence(fight, defender, attacker, blow, halved)
    if value <= 0:
        return _undefended(fight, defender, _TOO_LOW)
    if defender.asked or tactic_has_a_choice(defender, parry):
        return _defend_as_chosen(fight, defender, attacker, blow, halved, parry, value)
    return _roll(fight, defender, attacker, blow, parry, value)


def _ends_surprise(fight: DarkEyeFight, defender: DarkEyeFighter) -> bool:
    """Decide whether a vigilant fighter spends a fate point. Return whether it may defend after that."""
    able = defender.profile.vigilant and defender.fate > 0 and may_defend_unless_surprised(defender)
    if able and spends_fate(fight, defender, END_SURPRISE, True):
        defender.surprised = False
    return may_defend(defender)


def parry_for_friend(
    fight: DarkEyeFight, protector: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, parry: Weapon, halved: bool
) -> i64:
    value = defence_value(fight, protector, attacker, blow, parry, halved, None)
    return _roll(fight, protector, attacker, blow, parry, value)


def _undefended(fight: DarkEyeFight, defender: DarkEyeFighter, reason: str) -> i64:
    if fight.log.on:
        fight.log.event("undefended", defender, None, {"reason": reason})
    return 0


def _defend_as_chosen(
    fight: DarkEyeFight,
    defender: DarkEyeFighter,
    attacker: DarkEyeFighter,
    blow: Blow,
    halved: bool,
    best: Weapon | None,
    highest: i64,
) -> i64:
    way = choose_defence(fight, defender, attacker, blow, halved, best, highest)
    if way is None:
        return _undefended(fight, defender, BY_CHOICE)
    parry, riposte = way
    value = defence_value(fight, defender, attacker, blow, parry, halved, riposte)
    outcome = _roll(fight, defender, attacker, blow, parry, value)
    return outcome if riposte is None else _after_special_parry(fight, defender, riposte, outcome)


def _after_special_parry(fight: DarkEyeFight, defender: DarkEyeFighter, riposte: Manoeuvre, outcome: i64) -> i64:
    if riposte.own_stupor:
        fight.add_effect(defender, Effect(riposte.family, "Stupor", riposte.own_stupor))
    if not outcome & AVERTED:
        outcome += EXTRA_DAMAGE * riposte.failure_damage
    if not riposte.strikes_back:
        return outcome
    defender.guard_down = riposte.name
    return outcome | OPENING if outcome & AVERTED else outcome


def _roll(
    fight: DarkEyeFight,
    defender: DarkEyeFighter,
    attacker: DarkEyeFighter,
    blow: Blow,
    parry: Weapon | None,
    value: i64,
) -> i64:
    defender.defences_made += 1
    face = _throw(fight, defender, parry, value)
    if defender.fate > 0 and face != 20 and not succeeds(face, value):
        dangerous = _is_dangerous(defender, blow, value)
        die = only_if(parry is None, DODGE_DIE) | only_if(parry is not None, PARRY_DIE)
        if improves_die(fight, defender, die, face, value, dangerous or defender.fate > 1):
            face = value
        elif spends_fate(fight, defender, REROLL_DEFENCE, dangerous):
            face = _throw(fight, defender, parry, value)
    if defender.has_effects():
        fight.use_up(defender, "defence")
        fight.use_up(defender, NEXT_ROLL)
    interrupt_by_defending(fight, defender)
    if defender.hands.has_ranged_weapon:
        restart_shot(fight, defender)
    if face == 20:
        botches(fight, defender, value, parry)
        return 0
    outcome: i64 = 0
    if succeeds(face, value) and not hurts_anyway(parry, blow):
        outcome = AVERTED | only_if(parry is None, DODGED)
        if (blow.weapon.bare or blow.drops_weapon) and parry is not None and not parry.part_of_body():
            if blow.weapon.bare:
                _hurt_bare_hand(fight, defender, attacker, parry)
            elif parry.shield:
                let_fall(fight, attacker, blow.weapon)
    if face == 1:
        outcome |= _critical(fight, defender, attacker, blow, value)
    return outcome


def let_fall(fight: DarkEyeFight, attacker: DarkEyeFighter, weapon: Weapon) -> None:
    if attacker.hands.holds(weapon) and not weapon.part_of_body():
        attacker.hands.drop(weapon)
        fight.log.event("drops", attacker, None, {"weapon": weapon.name})


def _hurt_bare_hand(fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, parry: Weapon) -> None:
    """An unarmed attacker takes half the damage of the weapon that parries it."""
    damage = fight.log.base("total", fight.dice.total(defender, "damage", parry.damage))
    damage += fight.log.term("halved for a parried punch", half(damage) - damage)
    wound_with(fight, defender, attacker, parry, parry.damage, damage, NO_ZONE)


def _throw(fight: DarkEyeFight, defender: DarkEyeFighter, parry: Weapon | None, value: i64) -> i64:
    if defender.profile.improves:
        face = fight.dice.between(defender, "dodge" if parry is None else "parry", 20, 1, 19)
    else:
        face = fight.dice.against(defender, "dodge" if parry is None else "parry", 20, value, 1, 19)
    if fight.log.on:
        _log_roll(fight, defender, parry, face, value)
    return face


def _log_roll(fight: DarkEyeFight, defender: DarkEyeFighter, parry: Weapon | None, face: i64, value: i64) -> None:
    data = {"sum": fight.log.sum(), "face": face, "success": succeeds(face, value)}
    if parry is not None and (parry.bare or parry is not defender.hands.main):
        data["weapon"] = parry.name
    fight.log.event("dodge" if parry is None else "parry", defender, None, data)


def _is_dangerous(defender: DarkEyeFighter, blow: Blow, value: i64) -> bool:
    """Whether average damage would leave the defender with 5 LP or less, and a reroll has a fair chance."""
    return value >= 5 and float(defender.lp + defender.profile.pro) - blow.weapon.damage.mean <= 5.0


def _critical(fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, value: i64) -> i64:
    tables = fight.switches.critical_tables
    if not blow.weapon.ranged:
        if tables:
            return only_if(confirms(fight, defender, value, "critical_defence_for_table"), ON_THE_TABLE)
        return only_if(confirms(fight, defender, value, "critical_defence"), OPENING)
    step = defender.profile.defence_step
    if not confirms(fight, defender, value, "critical_defence_for_table" if tables else "critical_ranged_defence"):
        defender.relief += max(step - 2, 0)
    elif not tables or critical_evasion(fight, defender, attacker):
        defender.relief += step
    return 0
