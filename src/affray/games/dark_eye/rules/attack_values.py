"""AT, RC and what is added to damage, with the reason for each modifier. Nothing here changes state."""

from typing import Final

from mypy_extensions import i64

from affray.engine.log import Log
from affray.games.dark_eye.rules.distance import WALKING_PACE, gap, in_melee
from affray.games.dark_eye.rules.edges import FEWER_PENALTIES, NO_ATTACK, ON_ATTACK, edge, penalties_waived
from affray.games.dark_eye.rules.floor_plan import has_total_cover
from affray.games.dark_eye.rules.formations import FOR_ATTACK, formation_bonus
from affray.games.dark_eye.rules.hit_zones import aim_modifier
from affray.games.dark_eye.rules.mishaps import NEXT_ROLL, damage_penalty
from affray.games.dark_eye.rules.modifiers import (
    QUIET,
    bonuses,
    cap_at_one,
    conditions,
    cramped_and_water,
    has_position,
    has_situations,
    movement,
    off_hand,
    rides_against_foot,
    situations_of,
    two_weapons,
)
from affray.games.dark_eye.rules.power_words import BLOODLUST, CLAWS, MELEE_ATTACK, NEXT_SHOT, PEACE
from affray.games.dark_eye.rules.profile import LARGE, MEDIUM_SIZE, TINY, half, only_if
from affray.games.dark_eye.rules.situations import (
    ADVANTAGE,
    AT_MOUNT,
    BAND,
    CLOSE,
    FAR,
    FULL_COVER,
    GAIT,
    HALF_COVER,
    INTO_MELEE,
    MEDIUM,
    MOTION,
    STILL,
    TROT,
    VISIBILITY_4,
    WALK,
    ZIGZAG,
    darkness,
)
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.swarms import is_swarm, swarm_attack, swarm_damage
from affray.games.dark_eye.rules.weapons import Blow, Manoeuvre
from affray.games.dark_eye.rules.zones import AIMED

_TARGETS: Final = ["tiny target", "small target", "", "large target", "huge target"]


def attack_value(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> i64:
    """AT in melee or RC at range, with every modifier."""
    if attacker.has_effects() and attacker.bonus(PEACE) > 0:
        return fight.log.base(PEACE, 0)
    if fight.has_edges():
        return _value_with_edges(fight, attacker, target, blow)
    return _value(fight, attacker, target, blow, 0)


def _value_with_edges(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> i64:
    log, logged = fight.log, fight.log.on
    log.on = True  # waiving penalties needs the terms of the sum
    value = _value(fight, attacker, target, blow, edge(fight.edges, ON_ATTACK, attacker, target))
    value += penalties_waived(log, edge(fight.edges, FEWER_PENALTIES, attacker, target))
    if value > 0 and edge(fight.edges, NO_ATTACK, attacker, target):
        value += log.term("a foe's critical defence", -value)
    log.on = logged
    return value


def _value(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, edges: i64) -> i64:
    if blow.weapon.ranged:
        value = fight.log.base("RC", blow.weapon.at) + conditions(fight.log, attacker, False)
    else:
        value = fight.log.base("AT", blow.weapon.at) + conditions(fight.log, attacker, True)
        if blow.weapon.reach < target.hands.reach and not is_swarm(attacker):
            value += fight.log.term("shorter reach", 2 * (blow.weapon.reach - target.hands.reach))
            if target.stance:
                value += bonuses(fight.log, target.profile.on_shorter_reach, target)
        if target.profile.size == TINY and not blow.situations & AIMED and not is_swarm(target):
            value += fight.log.term("tiny target", -4)
        if blow.opportunity:
            value += fight.log.term("attack of opportunity", -4)

    # These count in melee and at range alike.
    if blow.weapon.on_attack:
        value += bonuses(fight.log, blow.weapon.on_attack, attacker, target, blow.opportunity)
    if blow.manoeuvres:
        value += manoeuvring(fight.log, blow, target)
    if attacker.hands.in_off_hand(blow.weapon):
        value += off_hand(fight.log, attacker)
    if attacker.prone():
        value += fight.log.term("prone", -4)
    if attacker.has_effects():
        value += fight.modifier(attacker, "attack") + fight.modifier(attacker, NEXT_ROLL)
        value += fight.modifier(attacker, NEXT_SHOT if blow.weapon.ranged else MELEE_ATTACK)
        value += damage_penalty(fight.log, attacker, blow.weapon)
        value += fight.log.term(BLOODLUST, only_if(attacker.has(BLOODLUST), 4))
    if fight.has_creatures:
        value += swarm_attack(fight.log, attacker, blow.parts)
        if target.eluded is attacker and not blow.weapon.ranged:
            value += fight.log.term(target.eluded_by, target.elusion)
    if target.has_effects():
        value += fight.log.term(PEACE, -max(target.bonus(PEACE), 0))
    if blow.situations & AIMED:
        value += aim_modifier(fight.log, target, blow)
    value += fight.log.term("critical defence", edges)
    if blow.weapon.ranged:
        return _with_shooting_modifiers(fight, attacker, target, blow, value)

    if (
        blow.situations & ADVANTAGE
        or rides_against_foot(attacker, target)
        or (has_position(attacker, target) and gap(fight, attacker, target) <= fight.reach)
    ):
        value += fight.log.term("advantageous position", 2)
    if fight.has_formations:
        value += formation_bonus(fight, attacker, FOR_ATTACK)
    if blow.paired:
        value += two_weapons(fight.log, attacker)
    if blow.opportunity:
        value += bonuses(fight.log, target.profile.on_opportunities, target)
    blind = attacker.is_blind_to(target)
    if blind or has_situations(fight, attacker, blow):
        return _with_melee_situations(fight.log, situations_of(fight, attacker, blow, blind, target), blow, value)
    return value


def _with_melee_situations(log: Log, situations: i64, blow: Blow, value: i64) -> i64:
    value += cramped_and_water(log, situations, blow.weapon, False) + log.term("visibility", -darkness(situations))
    if situations & VISIBILITY_4 and value > 0:
        value += log.term("halved by visibility", half(value) - value)
    return value


def manoeuvring(log: Log, blow: Blow, target: DarkEyeFighter) -> i64:
    value: i64 = 0
    for manoeuvre in blow.manoeuvres:
        modifier = manoeuvre.modifier + manoeuvre.further_modifier(blow.struck_before)
        if manoeuvre.ignores_reach:
            modifier += 2 * min(manoeuvre.ignores_reach, max(target.hands.reach - blow.weapon.reach, 0))
        if manoeuvre.against_two_handers and target.hands.main.two_handed:
            modifier += manoeuvre.against_two_handers
        if manoeuvre.against_larger and target.profile.size > manoeuvre.own_size:
            modifier += manoeuvre.against_larger
        value += log.term(manoeuvre.name, modifier)
    return value


def band(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> i64:
    """The range band of a shot, as named or as measured; 0 if it is out of range or sight."""
    weapon = blow.weapon
    if fight.map is not None and has_total_cover(fight.map, attacker, target, blow):
        return 0
    if blow.situations & BAND:
        return blow.situations & BAND
    if not weapon.far or not fight.switches.distances:
        return MEDIUM
    yards = gap(fight, attacker, target)
    if yards <= weapon.close:
        return CLOSE
    if yards <= weapon.medium:
        return MEDIUM
    return only_if(yards <= weapon.far, FAR)


def _by_range(log: Log, range_band: i64, step: i64) -> i64:
    close, far = only_if(range_band == CLOSE, step), only_if(range_band == FAR, -step)
    return log.term("close range", close) + log.term("far range", far)


def _with_shooting_modifiers(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, value: i64
) -> i64:
    log, weapon = fight.log, blow.weapon
    own = situations_of(fight, attacker, blow, attacker.is_blind_to(target), target)
    theirs = situations_of(fight, target, blow, False, attacker)
    by_range = _by_range(log, band(fight, attacker, target, blow), 2)
    value += by_range + log.term("aiming", attacker.aim)
    by_size = _by_size(log, target, theirs)
    value += by_size + _by_cover(log, theirs)
    by_motion = _by_motion(log, target, theirs)
    value += by_motion + _by_melee(fight, attacker, target, blow, theirs) + log.term("visibility", -2 * darkness(own))
    by_pace = _by_pace(log, attacker, blow, own & GAIT)
    value += by_pace
    if weapon.shot_penalties is not None:
        penalties = -min(by_range, 0) - min(by_size, 0) - min(by_motion, 0) - by_pace
        value += log.term(weapon.shot_penalties.name, min(penalties, weapon.shot_penalties.amount))
    if attacker.mounted and own & TROT:
        value = cap_at_one(log, "at a trot", value)
    return cap_at_one(log, "visibility", value) if own & VISIBILITY_4 else value


def _by_size(log: Log, target: DarkEyeFighter, situations: i64) -> i64:
    size = target.profile.size
    if situations & AT_MOUNT:
        size = LARGE
    if situations & AIMED or (size < MEDIUM_SIZE and is_swarm(target)):
        size = MEDIUM_SIZE
    return log.term(_TARGETS[size], 4 * (size - MEDIUM_SIZE))


def _by_cover(log: Log, situations: i64) -> i64:
    if situations & FULL_COVER:
        return log.term("full cover", -8)
    return log.term("half cover", only_if(bool(situations & HALF_COVER), -4))


def _by_motion(log: Log, target: DarkEyeFighter, situations: i64) -> i64:
    if situations & STILL:
        return log.term("target still", 2)
    if situations & MOTION or target.moved > WALKING_PACE:
        return log.term("target moving", -2) + log.term("zigzag", only_if(bool(situations & ZIGZAG), -4))
    return 0


def _by_melee(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, situations: i64
) -> i64:
    value: i64 = 0
    point_blank = blow.weapon.point_blank
    if point_blank is not None and in_melee(fight, attacker):
        value = fight.log.term(point_blank.name, point_blank.amount)
        if gap(fight, attacker, target) <= fight.reach and not situations & INTO_MELEE:
            return value
    if situations & INTO_MELEE or in_melee(fight, target):
        value += fight.log.term("into a melee", -2)
    return value


def _by_pace(log: Log, shooter: DarkEyeFighter, blow: Blow, gait: i64) -> i64:
    if not (gait or shooter.moved) or (shooter.mounted and gait == TROT):
        return 0
    slowly = gait == WALK or (not gait and shooter.moved <= WALKING_PACE)
    if not shooter.mounted:
        return log.term("shooter walking", -2) if slowly else log.term("shooter running", -4)
    value = log.term("at a walk", -4) if slowly else log.term("at a gallop", -8)
    if (practice := blow.weapon.mounted_shots) is not None:
        value += log.term(practice.name, min(practice.amount, -value))
    return value


def damage_bonus(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> i64:
    """Everything that is added to the weapon's dice, except further dice."""
    value: i64 = 0
    if blow.weapon.on_damage:
        value += bonuses(fight.log, blow.weapon.on_damage, attacker, target, blow.opportunity)
    if attacker.hands.both_hands and blow.weapon is attacker.hands.main:
        value += fight.log.term("both hands", 1)
    if blow.manoeuvres:
        for manoeuvre in blow.manoeuvres:
            value += fight.log.term(
                manoeuvre.name,
                added_damage(manoeuvre, attacker) + only_if(blow.struck_before > 0, manoeuvre.further_damage),
            )
    if fight.has_creatures:
        value += swarm_damage(fight.log, attacker, blow.parts)
    if blow.weapon.ranged:
        value += _by_range(fight.log, band(fight, attacker, target, blow), 1)
    if attacker.has_effects():
        value += fight.modifier(attacker, "damage") + fight.log.term(BLOODLUST, only_if(attacker.has(BLOODLUST), 2))
        if blow.weapon.bare:
            value += fight.modifier(attacker, CLAWS)
    return value


def added_damage(manoeuvre: Manoeuvre, attacker: DarkEyeFighter) -> i64:
    value = manoeuvre.damage
    if manoeuvre.run_up and not manoeuvre.only_approaches:
        mount, unmodified = attacker.profile.mount, attacker.profile.mov
        if attacker.mounted and mount is not None:
            unmodified = mount.mov
        value = min(value + half(movement(QUIET, attacker)), unmodified)
    return min(value, manoeuvre.most_damage) if manoeuvre.most_damage else value
