"""Who may defend how, and against what number. A parry of None is a dodge. Nothing here changes state."""

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.log import Log
from affray.games.dark_eye.rules.edges import ON_DEFENCE, edge_modifier
from affray.games.dark_eye.rules.formations import FOR_DEFENCE, formation_bonus
from affray.games.dark_eye.rules.holds import is_held, is_holding, is_pinned
from affray.games.dark_eye.rules.mishaps import NEXT_ROLL, damage_penalty, is_off_guard
from affray.games.dark_eye.rules.modifiers import (
    QUIET,
    bonuses,
    cap_at_one,
    conditions,
    cramped_and_water,
    has_position,
    has_situations,
    off_hand,
    rides_against_foot,
    situations_of,
    two_weapons,
)
from affray.games.dark_eye.rules.power_words import BLIND, BLOODLUST, BOUND, HASTE, IMMOBILE
from affray.games.dark_eye.rules.profile import HUGE, LARGE, ONCE, REPEATED, half
from affray.games.dark_eye.rules.situations import BEHIND, VISIBILITY_4, WEAPON_SIDE, darkness
from affray.games.dark_eye.rules.state import GUARDED, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.swarms import swarm_defence
from affray.games.dark_eye.rules.weapons import Blow, Bonus, Manoeuvre, Weapon
from affray.i18n import Label, msg


def may_defend(defender: DarkEyeFighter) -> bool:
    return not defender.surprised and may_defend_unless_surprised(defender)


def may_defend_unless_surprised(defender: DarkEyeFighter) -> bool:
    if defender.status != STANDING or _has_used_its_one(defender):
        return False
    if defender.has_effects() and (is_off_guard(defender) or defender.is_immobile() or defender.has(BLOODLUST)):
        return False
    return defender.guard_down is None and (not is_holding(defender) or _pins(defender))


def _pins(holder: DarkEyeFighter) -> bool:
    return holder.holding is not None and is_pinned(holder.holding)


def _has_used_its_one(defender: DarkEyeFighter) -> bool:
    return defender.defences_made > 0 and defender.profile.defences == ONCE


def no_defence_reason(defender: DarkEyeFighter) -> str:
    """Why a fighter may not defend."""
    if defender.status != STANDING:
        return Label("not standing")
    if defender.surprised:
        return Label("surprised")
    if defender.is_immobile() or defender.has(BLOODLUST):
        return IMMOBILE if defender.is_immobile() else BLOODLUST
    if is_off_guard(defender):
        return msg("no defence until its next action")
    if defender.guard_down:
        return msg("no defence this round after {ability}", ability=Label(defender.guard_down))
    return Label("it has used its one defence this round" if _has_used_its_one(defender) else "it is holding someone")


def can_parry(defender: DarkEyeFighter, parry: Weapon, attacker: DarkEyeFighter, blow: Blow) -> bool:
    size = attacker.profile.size
    if not parry.parries or size == HUGE or blow.only_dodge:
        return False
    if parry.shield:
        return _shield_covers(defender, blow)
    if defender.mounted and parry.on_foot_only:
        return False
    if size == LARGE or blow.weapon.ranged or blow.at_shield:
        return False
    if parry.light and blow.weapon.heavy and not _cross_blocks(defender, parry, blow):
        return False
    return blow.ordinary or blow.special is None or not blow.special.no_weapon_parry


def _cross_blocks(defender: DarkEyeFighter, parry: Weapon, blow: Blow) -> bool:
    """Whether it meets a heavy weapon with two of its own."""
    main, second = defender.hands.main, defender.hands.second
    if not parry.cross_blocks or not blow.weapon.heavy or second is None:
        return False
    return not (second.shield or main.shield or main.ranged or main.part_of_body())


def _shield_covers(defender: DarkEyeFighter, blow: Blow) -> bool:
    """A rider's shield covers neither its weapon side nor its back."""
    if not defender.mounted:
        return True
    return not defender.running and not (defender.situations | blow.situations) & (WEAPON_SIDE | BEHIND)


def hurts_anyway(parry: Weapon | None, blow: Blow) -> bool:
    return parry is not None and parry.bare and not blow.weapon.bare


def best_defence(
    fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, halved: bool
) -> tuple[Weapon | None, i64]:
    """The weapon with the highest parry, or None if dodging is higher, and the `defence_value` of that."""
    best: Weapon | None = None
    highest = _dodge_value(QUIET, defender, attacker)
    for parry in defender.hands.held:
        if can_parry(defender, parry, attacker, blow):
            value = _parry_value(fight, QUIET, defender, attacker, blow, parry)
            better = value > highest or (value == highest and best is None)
            if better and not (hurts_anyway(parry, blow) and defender.tactic.wary):
                best, highest = parry, value
    if fight.log.on:
        _log_own_value(fight, defender, attacker, blow, best)
    highest += defence_modifier(fight, defender, attacker, blow)
    return best, _limited(fight, defender, attacker, blow, highest, halved)


def defence_value(
    fight: DarkEyeFight,
    defender: DarkEyeFighter,
    attacker: DarkEyeFighter,
    blow: Blow,
    parry: Weapon | None,
    halved: bool,
    riposte: Manoeuvre | None,
) -> i64:
    """PA or Dodge with every modifier. A critical attack has it `halved`."""
    value = _log_own_value(fight, defender, attacker, blow, parry) + defence_modifier(fight, defender, attacker, blow)
    if riposte is not None:
        modifier = riposte.modifier
        if riposte.uses_at and parry is not None:
            modifier += parry.at - parry.pa
        value += fight.log.term(riposte.name, modifier)
    return _limited(fight, defender, attacker, blow, value, halved)


def _log_own_value(
    fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, parry: Weapon | None
) -> i64:
    """Start the log's sum with the terms that belong to this defence alone, and return their total."""
    if parry is None:
        return _dodge_value(fight.log, defender, attacker)
    return _parry_value(fight, fight.log, defender, attacker, blow, parry)


def _limited(
    fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, value: i64, halved: bool
) -> i64:
    """In total darkness only a 1 defends. Otherwise a critical attack halves the defence."""
    blind = defender.is_blind_to(attacker)
    if blind and blow.weapon.ranged:
        return value + fight.log.term(BLIND, min(-value, 0))
    if (blind or has_situations(fight, defender, blow)) and situations_of(fight, defender, blow, blind) & VISIBILITY_4:
        return cap_at_one(fight.log, "visibility", value)
    if halved and value > 0:
        value += fight.log.term("halved by the critical", half(value) - value)
    return value


def _dodge_value(log: Log, defender: DarkEyeFighter, attacker: DarkEyeFighter) -> i64:
    value = log.base("Dodge", defender.profile.dodge)
    if defender.profile.on_dodge:
        value += bonuses(log, defender.profile.on_dodge, defender, attacker)
    if defender.defences_made and defender.profile.dodge_step is not None:
        value += _lower_step(log, defender, defender.profile.dodge_step)
    if defender.mounted:
        value += log.term("mounted", -2)
    if is_held(defender):
        value += log.term("held", -4)
    elif defender.has(BOUND):
        value += log.term(BOUND, -4)
    if defender.paired:
        value += two_weapons(log, defender)
    return value


def _parry_value(
    fight: DarkEyeFight, log: Log, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow, parry: Weapon
) -> i64:
    value = log.base("PA", parry.pa)
    if parry.on_parry:
        value += bonuses(log, parry.on_parry, defender, attacker)
    if defender.has_effects():
        value += damage_penalty(log, defender, parry)
    if not parry.shield:
        if defender.hands.off:
            value += _second_hand(log, defender, parry, blow)
        if defender.paired:
            value += two_weapons(log, defender)
    elif blow.at_shield:
        value += log.term("shield without its bonus", -2 * parry.guard)
    if defender.defences_made and defender.profile.parry_step is not None:
        value += _lower_step(log, defender, defender.profile.parry_step)
    if blow.weapon.flexible:
        value += log.term("against a chain weapon" if blow.weapon.chain else "against a whip", -2)
        if parry.shield and not blow.at_shield:
            value += log.term("shield counts only once", -parry.guard)
    if has_situations(fight, defender, blow):
        value += cramped_and_water(log, situations_of(fight, defender, blow), parry, True)
    return value


def _lower_step(log: Log, defender: DarkEyeFighter, step: Bonus) -> i64:
    """What an ability gives back, for one kind of defence, of the penalty for earlier defences."""
    usual = defender.profile.defence_step
    if step.amount >= usual:
        return 0
    return log.term(step.name, -earlier_defences(defender) * (usual - step.amount) // usual)


def _second_hand(log: Log, defender: DarkEyeFighter, parry: Weapon, blow: Blow) -> i64:
    """A shield or a parrying weapon helps the main weapon's parry. A parry with the off hand is harder."""
    guard = defender.hands.guard
    if parry is defender.hands.main and defender.hands.both_hands:
        return log.term("both hands", -1)
    if parry is defender.hands.main and guard is not None and (not guard.shield or _shield_covers(defender, blow)):
        return log.term("shield" if guard.shield else "parrying weapon", guard.guard)
    if defender.hands.in_off_hand(parry) and not _cross_blocks(defender, parry, blow):
        return off_hand(log, defender)
    return 0


def defence_modifier(fight: DarkEyeFight, defender: DarkEyeFighter, attacker: DarkEyeFighter, blow: Blow) -> i64:
    """The modifiers that count for parry and dodge alike."""
    log = fight.log
    situations: i64 = 0
    blind = defender.is_blind_to(attacker)
    if blind or has_situations(fight, defender, blow):
        situations = situations_of(fight, defender, blow, blind)
    value = conditions(log, defender, True)
    if defender.defences_made:
        value += log.term("earlier defences", earlier_defences(defender))
    if rides_against_foot(defender, attacker) or has_position(defender, attacker):
        value += log.term("advantageous position", 2)
    if blow.manoeuvres:
        for manoeuvre in blow.manoeuvres:
            value += log.term(manoeuvre.name, manoeuvre.target_defence)
    if blow.weapon.ranged:
        value += log.term("against a thrown weapon", -2) if blow.weapon.thrown else log.term("against a shot", -4)
    elif situations & BEHIND or defender.running:
        value += log.term("from behind", -4)
    if blow.weapon.fencing:
        value += log.term("against a fencing weapon", -1)
    if situations:
        if defender.prone():
            value += log.term("prone", -2)
        value += log.term("visibility", -darkness(situations))
    if fight.has_formations:
        value += formation_bonus(fight, defender, FOR_DEFENCE)
    if fight.has_creatures:
        value += swarm_defence(log, defender, attacker, blow.parts)
    if defender.boons & GUARDED:
        value += log.term("fate point", 4)
    if attacker.has_effects() and attacker.bonus(HASTE) > 0:
        value += log.term("against haste", -2)
    if defender.has_effects():
        value += fight.modifier(defender, "defence") + fight.modifier(defender, NEXT_ROLL)
    if fight.has_edges():
        value += edge_modifier(log, fight.edges, ON_DEFENCE, defender, attacker)
    return value


def earlier_defences(defender: DarkEyeFighter) -> i64:
    """The penalty for the defences that it has made in this round."""
    if not defender.defences_made or defender.profile.defences != REPEATED:
        return 0
    return defender.relief - defender.profile.defence_step * defender.defences_made
