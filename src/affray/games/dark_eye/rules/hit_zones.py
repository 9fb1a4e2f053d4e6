"""The optional rule of hit zones: aiming, finding the zone of a hit, and wound effects."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.fighters import STANDING
from affray.engine.log import Log
from affray.games.dark_eye.rules.checks import passes
from affray.games.dark_eye.rules.kind_damage import weapon_source
from affray.games.dark_eye.rules.profile import HUGE, MEDIUM_SIZE, half
from affray.games.dark_eye.rules.situations import AT_MOUNT, WEAK_SPOT_KNOWN
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.table_effects import add_stupor, knock_down
from affray.games.dark_eye.rules.weapons import Blow, Weapon
from affray.games.dark_eye.rules.wounds import take_damage
from affray.games.dark_eye.rules.zones import (
    HEAD,
    LEFT_ARM,
    NO_ZONE,
    RIGHT_ARM,
    TAIL,
    TENTACLE,
    TORSO,
    WEAK_SPOT,
    ZONES,
    aimed_zone,
)
from affray.i18n import Label, msg, or_list

TORSO_WOUND: Final = Roll([(1, 3)], 1)
_HEAD_WOUND: Final[str] = Label("head wound")

_NO_ZONES: Final[str] = msg("The target has no hit zones.")
_NO_WEAK_SPOT: Final[str] = msg("No weak spot of the target is known.")
_NO_DAMAGE: Final[str] = msg("Only an attack that deals damage can be aimed at a zone.")


@lru_cache
def _no_such_zone(zones: tuple[int, ...]) -> str:
    return msg("The target has no such zone. Choose {zones}.", zones=or_list([ZONES[zone] for zone in zones]))


def aim_refusal(target: DarkEyeFighter, blow: Blow) -> str:
    """Why this attack cannot be aimed as it is declared."""
    zone, body = aimed_zone(blow.situations), target.profile.body
    if body is None or blow.situations & AT_MOUNT:
        return _NO_ZONES
    if not blow.deals_damage:
        return _NO_DAMAGE
    if zone == WEAK_SPOT:
        known = body.weak_spot_known or bool(target.situations & WEAK_SPOT_KNOWN)
        return "" if body.weak_spot and known else _NO_WEAK_SPOT
    return "" if int(zone) in body.zones else _no_such_zone(tuple(body.zones))


def aim_modifier(log: Log, target: DarkEyeFighter, blow: Blow) -> i64:
    """What aiming at a zone takes off AT or RC. It replaces the modifier for the target's size."""
    zone = aimed_zone(blow.situations)
    value = log.term(ZONES[zone], -_penalty(target, zone))
    if target.surprised:
        value += log.term("target surprised", 2)
    for manoeuvre in blow.manoeuvres:
        if manoeuvre.halves_aim:
            value += log.term(manoeuvre.name, -value - half(-value))
    return value


def _penalty(target: DarkEyeFighter, zone: i64) -> i64:
    body = target.profile.body
    if zone == WEAK_SPOT and body is not None and body.weak_spot:
        return body.weak_penalty
    if zone == HEAD:
        return 10
    if zone == TORSO:
        return 4
    return 8


def zone_of_hit(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, aimed: i64) -> i64:
    """The zone that was `aimed` at, or else the one that a d20 gives. NO_ZONE if the target has none."""
    body = target.profile.body
    if body is None:
        return NO_ZONE
    zone = aimed
    face: i64 = 0
    if int(zone) not in body.zones and not (zone == WEAK_SPOT and body.weak_spot):
        row = body.rows[min(max(MEDIUM_SIZE + target.profile.size - attacker.profile.size, 0), HUGE)]
        faces = fight.dice.several(attacker, "hit zone", 1, 20, row)
        zone, face = row.read(faces), faces[0]
    if fight.log.on:
        spot = body.weak_spot if zone == WEAK_SPOT else ""
        fight.log.event("hit_zone", attacker, target, {"zone": ZONES[zone], "spot": spot, "face": face})
    return zone


def wound_effect(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon, zone: i64, lost: i64
) -> None:
    """A hit that cost as many LP as the wound threshold calls for Self-Control. A failure has the zone's effect."""
    body = target.profile.body
    if body is None or lost < body.threshold or target.status != STANDING:
        return
    if zone == WEAK_SPOT:
        zone = body.weak_zone
    if zone == TAIL or zone == TENTACLE:  # noqa: SIM109 - `in` would box the number
        return
    if fight.log.on:
        fight.log.event("wound_threshold", target, None, {"lost": lost, "threshold": body.threshold})
    if passes(fight, target, target.profile.self_control, body.wound_check - lost // body.threshold, "wound"):
        return
    if fight.log.on:
        fight.log.event("wound_effect", target, None, {"zone": ZONES[zone]})
    if zone == HEAD:
        add_stupor(fight, target, _HEAD_WOUND, 1)
    elif zone == TORSO:
        more = fight.dice.total(attacker, "torso wound", TORSO_WOUND)
        more = take_damage(fight, target, more, weapon.kind, weapon_source(attacker, weapon, target))
        attacker.dealt += more
    elif zone <= LEFT_ARM:
        _lose_grip(fight, target, zone == RIGHT_ARM)
    else:
        knock_down(fight, target)


def _lose_grip(fight: DarkEyeFight, fighter: DarkEyeFighter, main_hand: bool) -> None:
    hands = fighter.hands
    for weapon in hands.held.copy():
        if (weapon is hands.main if main_hand else hands.in_off_hand(weapon)) and _can_slip(weapon):
            hands.drop(weapon)
            if fight.log.on:
                fight.log.event("drops", fighter, None, {"weapon": weapon.name})
            return


def _can_slip(weapon: Weapon) -> bool:
    return not (weapon.shield or weapon.two_handed or weapon.part_of_body())
