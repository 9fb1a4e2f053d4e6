"""An attack, from its roll to its damage."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.powers import ON_A_HIT
from affray.games.dark_eye.rules.attack_values import attack_value, damage_bonus
from affray.games.dark_eye.rules.creature_blows import (
    after_blow,
    after_creature_hit,
    before_blow,
    finds_unseen,
    hits_unrolled,
    mighty_blow,
)
from affray.games.dark_eye.rules.critical_table import (
    critical_damage,
    critical_effect,
    critical_parry,
    opening_with,
    roll_critical_hit,
)
from affray.games.dark_eye.rules.d20 import botches, confirms, succeeds
from affray.games.dark_eye.rules.defence import (
    AVERTED,
    BY_CHOICE,
    DODGED,
    EXTRA_DAMAGE,
    ON_THE_TABLE,
    OPENING,
    defend,
    let_fall,
    parry_for_friend,
)
from affray.games.dark_eye.rules.fate import ALL, REROLL_ATTACK, improves_die, roll_damage, spends_fate
from affray.games.dark_eye.rules.floor_plan import as_placed
from affray.games.dark_eye.rules.hit_zones import wound_effect, zone_of_hit
from affray.games.dark_eye.rules.holds import grip_of, let_go
from affray.games.dark_eye.rules.mishaps import NEXT_ROLL
from affray.games.dark_eye.rules.modifiers import rides_against_foot
from affray.games.dark_eye.rules.power_words import BLIND, IMMOBILE, NEXT_SHOT
from affray.games.dark_eye.rules.profile import ATTACK_DIE, SHOT_DIE, only_if
from affray.games.dark_eye.rules.reactions import protection
from affray.games.dark_eye.rules.shields import damage_shield
from affray.games.dark_eye.rules.situations import AT_MOUNT, BEHIND, WEAPON_SIDE
from affray.games.dark_eye.rules.spell_defences import is_turned_aside
from affray.games.dark_eye.rules.state import HAS_GRIPPED, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.swarms import is_swarm
from affray.games.dark_eye.rules.weapons import Blow, Manoeuvre
from affray.games.dark_eye.rules.wounds import wound_mount, wound_with
from affray.games.dark_eye.rules.zones import AIMED, NO_ZONE, ZONES, aimed_zone
from affray.i18n import Label, msg

# Why no attack of opportunity is made.
_NOT_STANDING: Final[str] = Label("one of them is not standing")
_NO_WEAPON: Final[str] = Label("no melee weapon to strike with")
_CASTING: Final[str] = Label("busy casting")
_AT_TOO_LOW: Final[str] = Label("AT is 0 or less")

_FAILED_PARRY: Final[str] = Label("failed parry")


def attack(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    blow: Blow,
    others: list[DarkEyeFighter] | None = None,
) -> bool:
    """Resolve an attack in melee or at range. Its roll also counts against the `others`. Return False on a botch."""
    if fight.planner is not None:
        fight.planner.note_attack(attacker)
        fight.planner.field.face(attacker, target.cell, target.size)
        blow = as_placed(fight.planner.field, attacker, target, blow)
    if not fight.has_creatures:
        return _rolled_attack(fight, attacker, target, blow, others)
    before_blow(fight, attacker, target, blow)
    steady = _holds_on(fight, attacker, target, blow) or _rolled_attack(fight, attacker, target, blow, others)
    after_blow(fight, attacker, target, blow)
    return steady


def _holds_on(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> bool:
    """Hit without a roll, if the attacker's hold allows that."""
    grip = grip_of(attacker)
    if grip is None or not hits_unrolled(attacker, target, blow):
        return False
    attacker.boons |= HAS_GRIPPED
    attacker.grip_hits += only_if(grip.rising_damage > 0, 1)
    fight.log.event("holds_on", attacker, target)
    _land(fight, attacker, target, blow, False, attacker.grip_hits * grip.rising_damage, grip.family)
    return True


def _rolled_attack(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    blow: Blow,
    others: list[DarkEyeFighter] | None,
) -> bool:
    if attacker.is_blind_to(target) and not finds_unseen(fight, attacker, target):
        return True
    if target.has_effects() and is_turned_aside(fight, attacker, target):
        return True

    # The attacker rolls a d20 against AT or RC.
    value = attack_value(fight, attacker, target, blow)
    face = _roll_to_hit(fight, attacker, target, blow, value)
    if not _hits(face, value, blow):
        botched = face > blow.last_safe_face and botches(fight, attacker, value, blow.weapon, target)
        if blow.risky and not blow.weapon.ranged and not target.surprised:
            attack_of_opportunity(fight, target, attacker, None if blow.special is None else blow.special.opening)
        return not botched

    # A 1 is a critical success. It halves the defence, and doubles the damage if it is confirmed.
    critical = face == 1
    confirmed = critical and confirms(fight, attacker, value, _critical_kind(fight))

    _defend_or_land(fight, attacker, target, blow, critical, confirmed)
    if others is not None:
        for other in others:
            if other.status == STANDING and attacker.status == STANDING:
                fight.log.event("also_struck", attacker, other)
                _defend_or_land(fight, attacker, other, blow, critical, confirmed)
    return True


def _defend_or_land(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, critical: bool, confirmed: bool
) -> None:
    if fight.has_protectors and _is_parried_by_friend(fight, attacker, target, blow, critical):
        return

    # The target parries or dodges. Unless that succeeds, it takes the damage.
    outcome = defend(fight, target, attacker, blow, critical)
    if not outcome & AVERTED:
        _land(fight, attacker, target, blow, confirmed, outcome // EXTRA_DAMAGE)
    if blow.weapon.knocks_down and not outcome & DODGED:
        mighty_blow(fight, attacker, target, blow)
    if outcome & (OPENING | ON_THE_TABLE):
        _strike_back(fight, target, attacker, outcome)


def _is_parried_by_friend(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, critical: bool
) -> bool:
    if blow.weapon.ranged or blow.at_shield:
        return False
    # The target may have its back to the attacker, but the protector has not.
    blow = Blow(blow.weapon, blow.basic, blow.special, blow.situations & ~(BEHIND | WEAPON_SIDE), parts=blow.parts)
    chosen = protection(fight, target, attacker, blow, critical)
    if chosen is None:
        return False
    protector, parry = chosen
    fight.log.event("protects", protector, target)
    outcome = parry_for_friend(fight, protector, attacker, blow, parry, critical)
    if outcome & (OPENING | ON_THE_TABLE):
        _strike_back(fight, protector, attacker, outcome)
    return bool(outcome & AVERTED)


def _critical_kind(fight: DarkEyeFight) -> str:
    return "critical_for_table" if fight.switches.critical_tables else "critical"


def _strike_back(fight: DarkEyeFight, defender: DarkEyeFighter, foe: DarkEyeFighter, outcome: i64) -> None:
    """Make the attacks of opportunity that a defence has earned. A riposte adds none to those of the table."""
    openings: list[Manoeuvre | None] = []
    if outcome & ON_THE_TABLE and defender.status == STANDING:
        openings = critical_parry(fight, defender, foe)
    if outcome & OPENING and not openings:
        openings = [None]
    for manoeuvre in openings:
        if (reason := attack_of_opportunity(fight, defender, foe, manoeuvre)) and fight.log.on:
            fight.log.event("no_opportunity", defender, None, {"reason": reason})


def attack_of_opportunity(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    manoeuvre: Manoeuvre | None = None,
    passing: bool = False,
) -> str:
    """Make a free attack that cannot be defended, if it can be made. Return the reason if it cannot.

    If the target is a `passing` rider, someone on foot strikes the mount.
    """
    weapon = attacker.hands.melee
    if attacker.status != STANDING or target.status != STANDING:
        return _NOT_STANDING
    if weapon is None or not attacker.can_wield(weapon):
        return _NO_WEAPON
    if attacker.spell is not None:
        return _CASTING
    if attacker.is_immobile() or attacker.is_blind_to(target):
        return IMMOBILE if attacker.is_immobile() else BLIND
    blow = weapon.opportunity if manoeuvre is None else opening_with(weapon, manoeuvre)
    if passing and rides_against_foot(target, attacker):
        blow = Blow(weapon, None, None, AT_MOUNT, opportunity=True)
    value = attack_value(fight, attacker, target, blow)
    if value <= 0:
        return _AT_TOO_LOW
    if attacker.asked and _declines_opportunity(fight, attacker, value):
        return BY_CHOICE
    if target.has_effects():
        if is_turned_aside(fight, attacker, target):
            return ""
        value = attack_value(fight, attacker, target, blow)  # a check has replaced the log's sum
    if _hits(_roll_to_hit(fight, attacker, target, blow, value), value, blow):
        _land(fight, attacker, target, blow, False)
        mighty_blow(fight, attacker, target, blow)
    return ""


def _declines_opportunity(fight: DarkEyeFight, attacker: DarkEyeFighter, value: i64) -> bool:
    """The attack costs and risks nothing, so a person is asked only if they want every question."""
    if fight.switches.questions != ALL:
        return False
    options: dict[str, str] = {"strike": msg("Attack (AT {value})", value=value), "no": msg("Do not attack")}
    return fight.choices.ask(attacker, "attack of opportunity", options, "strike") == "no"


# The attack roll.


def _hits(face: i64, value: i64, blow: Blow) -> bool:
    return succeeds(face, value) and face <= blow.last_safe_face


def _roll_to_hit(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, value: i64) -> i64:
    """Return the face that counts. A fate point rerolls a miss, but not a possible botch."""
    fight.attacks += 1
    face = _throw(fight, attacker, target, blow, value)
    if attacker.fate and not succeeds(face, value) and (blow.opportunity or face <= blow.last_safe_face):
        costly = value >= 10 and (blow.weapon.reload > 2 or blow.risky)
        die = only_if(blow.weapon.ranged, SHOT_DIE) | only_if(not blow.weapon.ranged, ATTACK_DIE)
        if improves_die(fight, attacker, die, face, value, costly or attacker.fate > 1):
            face = min(value, face - 1)
        elif spends_fate(fight, attacker, REROLL_ATTACK, costly):
            face = _throw(fight, attacker, target, blow, value)
    if attacker.has_effects():
        fight.use_up(attacker, "attack")
        if blow.weapon.ranged:
            fight.use_up(attacker, NEXT_SHOT)
        fight.use_up(attacker, NEXT_ROLL)
    return face


def _throw(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, value: i64) -> i64:
    if attacker.profile.improves:
        face = fight.dice.between(attacker, "attack", 20, 1, 19)
    else:
        face = fight.dice.against(attacker, "attack", 20, value, 1, blow.last_safe_face)
    if fight.log.on:
        _log_roll(fight, attacker, target, blow, face, value)
    return face


def _log_roll(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, face: i64, value: i64
) -> None:
    data = {
        "weapon": blow.weapon.name,
        "manoeuvres": [manoeuvre.family for manoeuvre in blow.manoeuvres],
        "mount": bool(blow.situations & AT_MOUNT),
        "sum": fight.log.sum(),
        "face": face,
        "success": _hits(face, value, blow),
    }
    if blow.situations & AIMED:
        data["zone"] = ZONES[aimed_zone(blow.situations)]
    kind = "opportunity" if blow.opportunity else "shot" if blow.weapon.ranged else "attack"
    fight.log.event(kind, attacker, target, data)


# Damage, and what manoeuvres do on a hit.


def _land(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    blow: Blow,
    critical: bool,
    added: i64 = 0,
    cause: str = "",
) -> None:
    """`added` is further damage, which the log puts down to `cause`, or else to a failed parry."""
    at_mount = target.mounted and bool(blow.situations & AT_MOUNT)
    zone: i64 = NO_ZONE
    if target.profile.body is not None and blow.deals_damage and not at_mount and not blow.at_shield:
        zone = zone_of_hit(fight, attacker, target, aimed_zone(blow.situations))
    row: i64 = 0  # of the table of criticals
    if critical and fight.switches.critical_tables:
        row = roll_critical_hit(fight, attacker, target)
    damage: i64 = 0
    lost: i64 = 0
    if blow.deals_damage:
        damage = fight.log.base("total", roll_damage(fight, attacker, blow.dice, critical))
        if blow.uses_weapon_damage:
            rolled = damage
            damage += damage_bonus(fight, attacker, target, blow)
            if blow.manoeuvres:
                damage += _roll_extra_damage(fight, attacker, blow)
                damage += fight.log.term("at least 1", max(min(rolled, 1) - damage, 0))
            if attacker.has_effects():
                fight.use_up(attacker, "damage")
        damage += fight.log.term(cause or _FAILED_PARRY, added)
        if row:
            damage += fight.log.term("critical hit", critical_damage(row, damage))
        elif critical:
            damage += fight.log.term("doubled", damage)
        if at_mount:
            wound_mount(fight, attacker, target, blow.dice, damage)
        elif blow.at_shield:
            damage_shield(fight, attacker, target, blow.dice, damage)
        else:
            before = target.lp
            wound_with(fight, attacker, target, blow.weapon, blow.dice, damage, zone)
            lost = before - target.lp
            if zone:
                wound_effect(fight, attacker, target, blow.weapon, zone, lost)
    if row and not at_mount and not blow.at_shield and target.status == STANDING:
        critical_effect(fight, target, row)
    if blow.manoeuvres:
        if blow.drops_weapon:
            let_fall(fight, attacker, blow.weapon)
        for manoeuvre in blow.manoeuvres:
            if manoeuvre.needs_hold:
                let_go(fight, attacker)
    sets_off = len(blow.manoeuvres) > 0 or (attacker.triggers | target.triggers) & ON_A_HIT != 0
    if sets_off and not at_mount and not blow.at_shield:
        fight.after_hit(attacker, target, blow, damage, lost)
    if fight.has_creatures and not at_mount and not blow.at_shield:
        after_creature_hit(fight, attacker, target, blow, lost)


def _roll_extra_damage(fight: DarkEyeFight, attacker: DarkEyeFighter, blow: Blow) -> i64:
    damage: i64 = 0
    for manoeuvre in blow.manoeuvres:
        if manoeuvre.extra_damage is not None:
            damage += fight.log.term(manoeuvre.name, fight.dice.total(attacker, "damage", manoeuvre.extra_damage))
    return damage


def can_be_disarmed(fighter: DarkEyeFighter) -> bool:
    return not fighter.hands.main.part_of_body() and not fighter.hands.main.shield and not is_swarm(fighter)
