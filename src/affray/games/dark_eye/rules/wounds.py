"""Losing and regaining LP, and what conditions do to a fighter as a whole."""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.fighters import DEAD, DOWN, FLED, STANDING
from affray.games.dark_eye.rules.checks import check, passes
from affray.games.dark_eye.rules.concentration import break_off, concentrate, finish
from affray.games.dark_eye.rules.distance import WALKING_PACE
from affray.games.dark_eye.rules.fate import flesh_wound
from affray.games.dark_eye.rules.holds import end_hold, let_go
from affray.games.dark_eye.rules.kind_damage import against_spells, by_kind, weapon_source
from affray.games.dark_eye.rules.kinds import BANE, ORDINARY
from affray.games.dark_eye.rules.modifiers import AFFLICTIONS, CONDITIONS, signed_terms
from affray.games.dark_eye.rules.nature import Nature
from affray.games.dark_eye.rules.power_words import IMMOBILE, UNCONSCIOUS, UNHARMABLE
from affray.games.dark_eye.rules.situations import GAIT, GALLOP, PRONE
from affray.games.dark_eye.rules.state import ENDURES, HIGHEST_LEVEL, OVERCOME, UNTESTED, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.swarms import base_sizes, is_swarm
from affray.games.dark_eye.rules.weapons import Weapon

LEVELS_THAT_FELL: Final = 8
FALL: Final = Roll([(2, 6)], 0)
FALL_AT_A_GALLOP: Final = Roll([(3, 6)], 0)


def wound_with(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    weapon: Weapon,
    dice: Roll,
    damage: i64,
    zone: i64,
) -> None:
    """Deal a weapon's damage, whether by a blow, a parry or a botch."""
    source = weapon_source(attacker, weapon, target)
    wound(fight, attacker, target, dice, damage, weapon.technique, True, zone, weapon.kind, source)


def wound(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    dice: Roll,
    damage: i64,
    technique: str,
    armour_counts: bool = True,
    zone: i64 = 0,
    kind: str = "",
    source: i64 = ORDINARY,
) -> None:
    """Take resistance and armour off damage that has just been summed, and deal the rest."""
    log = fight.log
    terms: i64 = len(log.terms)
    nature = target.profile.nature
    if nature is not None:
        damage += by_kind(log, nature, source, kind, damage)
    if target.resists:
        damage += fight.resistance(target, technique, damage)
        damage += resistance_to(fight, target, kind, damage)
    if armour_counts:
        pro = target.profile.pro
        if zone and (body := target.profile.body) is not None:
            pro = body.pro[zone]
        damage += log.term("PRO", -pro)
        if nature is not None:
            damage += against_spells(log, target, nature, source, kind, pro)
        if target.has_effects():
            damage -= _protection(fight, target)
    damage = max(damage, 0)
    if log.on:
        _log_damage(fight, attacker, target, dice, terms, damage)
    lost = take_damage(fight, target, damage, kind, source)
    attacker.dealt += lost


def resistance_to(fight: DarkEyeFight, fighter: DarkEyeFighter, kind: str, damage: i64) -> i64:
    """What its resistance to a kind takes off the damage, or its weakness adds. Everyone sees it work."""
    if damage <= 0 or kind not in fighter.resistances:
        return 0
    if kind not in fighter.seen_resistances:
        fighter.seen_resistances = sorted([*fighter.seen_resistances, kind])
    return fight.resistance(fighter, kind, damage)


def take_damage(
    fight: DarkEyeFight, fighter: DarkEyeFighter, damage: i64, kind: str = "", source: i64 = ORDINARY
) -> i64:
    """All damage ends here, after any resistance and armour. Return the LP that it costs."""
    if damage and fighter.has(UNHARMABLE):
        fight.log.event("unharmable", fighter)
        damage = 0
    if fighter.fate and damage >= fighter.lp:
        damage -= flesh_wound(fight, fighter, damage)
    if source == BANE:
        fighter.bane_wounds += damage
    if fighter.has_powers and damage:
        fighter.powers.note_damage(kind)
    lose_lp(fight, fighter, damage)
    return damage


def _protection(fight: DarkEyeFight, target: DarkEyeFighter) -> i64:
    total: i64 = 0
    for effect in target.effects:
        if effect.on == "pro":
            total -= fight.log.term(effect.name, -effect.amount)
    fight.use_up(target, "pro")
    return total


def _log_damage(
    fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, dice: Roll, own: i64, left: i64
) -> None:
    """Log the attacker's `own` terms apart from the target's, which the attacker's player may not know."""
    terms = fight.log.sum()
    soaked = signed_terms(terms[own:])
    fight.log.event("damage", attacker, target, {"dice": str(dice), "sum": terms[:own], "soaked": soaked, "left": left})


def wound_mount(fight: DarkEyeFight, attacker: DarkEyeFighter, rider: DarkEyeFighter, dice: Roll, damage: i64) -> None:
    log, mount = fight.log, rider.profile.mount
    assert mount is not None
    terms = len(log.terms)
    damage = max(damage + log.term("PRO", -mount.pro), 0)
    rider.mount_lp = max(rider.mount_lp - damage, 0)
    if log.on:
        _log_damage(fight, attacker, rider, dice, terms, damage)
        log.event("mount_loses", rider, None, {"amount": damage, "lp": rider.mount_lp, "most": mount.lp})
    if damage and not _stays_on(fight, rider, damage):
        fall_prone(fight, rider)


def _stays_on(fight: DarkEyeFight, rider: DarkEyeFighter, damage: i64) -> bool:
    if not rider.mount_lp or rider.status != STANDING:
        return False
    return passes(fight, rider, rider.profile.skills["riding"], -(damage // 5), "mount hurt")


def fall_prone(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    if is_swarm(fighter):
        return
    fight.log.event("unhorsed" if fighter.mounted else "falls", fighter)
    fighter.situations |= PRONE
    if fighter.mounted:
        fighter.set_mounted(False)
        _fall_from_mount(fight, fighter)
    update_status(fight, fighter)


def _fall_from_mount(fight: DarkEyeFight, rider: DarkEyeFighter) -> None:
    gait = rider.situations & GAIT
    take_fall(fight, rider, FALL_AT_A_GALLOP if gait == GALLOP or (not gait and rider.moved > WALKING_PACE) else FALL)


def take_fall(fight: DarkEyeFight, fighter: DarkEyeFighter, dice: Roll) -> None:
    quality: i64 = 0
    if fighter.status == STANDING:
        quality = check(fight, fighter, fighter.profile.skills["body_control"])
    damage = fight.log.base("total", fight.dice.total(fighter, "falling damage", dice))
    damage += fight.log.term("Body Control", -2 * quality)
    if fight.log.on:
        fight.log.event("fall_damage", fighter, None, {"dice": str(dice), "sum": fight.log.sum()})
    take_damage(fight, fighter, max(damage, 0))


def lose_lp(fight: DarkEyeFight, fighter: DarkEyeFighter, amount: i64) -> None:
    """Nothing protects against this. Damage goes through `take_damage`."""
    before = fighter.lp
    fighter.lp -= amount
    if amount:
        fighter.stable = False
    if fight.log.on:
        _log_lp(fight, "loses", fighter, amount)
    profile = fighter.profile
    if fighter.lp <= 0 or profile.pain_from(fighter.lp) != profile.pain_from(before) or profile.nature is not None:
        update_status(fight, fighter)
    if amount and fighter.spell is not None:
        concentrate(fight, fighter, fighter.spell, amount)


def regain_lp(fight: DarkEyeFight, fighter: DarkEyeFighter, amount: i64) -> None:
    amount = max(min(amount, fighter.profile.lp - fighter.lp), 0)
    fighter.lp += amount
    fighter.bane_wounds = max(min(fighter.bane_wounds, fighter.profile.lp - fighter.lp), 0)
    if fight.log.on:
        _log_lp(fight, "regains", fighter, amount)
    update_status(fight, fighter)


def _log_lp(fight: DarkEyeFight, kind: str, fighter: DarkEyeFighter, amount: i64) -> None:
    fight.log.event(kind, fighter, None, {"amount": amount, "lp": fighter.lp, "most": fighter.profile.lp})


def update_status(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    """Work out the fighter's conditions again, and put it down or stand it up accordingly."""
    if (nature := fighter.profile.nature) is not None and fighter.status == STANDING and fighter.lp > 0:
        _scatter_or_rage(fight, fighter, nature)
    before = fighter.pain
    fighter.count_levels()
    pain = fighter.pain
    if fighter.is_paralysed() != fighter.helpless:
        _set_paralysed(fight, fighter, not fighter.helpless)
    if fighter.status != STANDING and fighter.status != DOWN:
        return
    if fight.log.on and pain != before and fighter.lp > 0:
        fight.log.event("pain", fighter, None, {"level": "I" * pain if pain < HIGHEST_LEVEL else "IV"})
    if fighter.lp < -fighter.profile.con:
        fight.set_status(fighter, DEAD, "LP below -CON")
    elif fighter.lp <= 0:
        fight.set_status(fighter, DOWN, "dying")
    else:
        fighter.rounds_dying = 0
        if pain < HIGHEST_LEVEL:
            fighter.resolve = UNTESTED
        elif fighter.resolve == UNTESTED:
            fighter.resolve = OVERCOME
            if passes(fight, fighter, fighter.profile.self_control, vital=True):
                fighter.resolve = ENDURES
        cause = felling_condition(fighter)
        if cause:
            fight.set_status(fighter, DOWN, cause)
        elif fighter.status == DOWN:
            _end_activities(fighter)
            fight.recover(fighter)


def _set_paralysed(fight: DarkEyeFight, fighter: DarkEyeFighter, paralysed: bool) -> None:
    """Paralysis IV leaves a fighter standing and Immobile. A side that has nobody else is beaten."""
    if paralysed and fighter.status == STANDING:
        fight.log.event("state", fighter, None, {"state": IMMOBILE, "rounds": 0})
        break_off(fight, fighter)
        let_go(fight, fighter)
        fighter.aim, fighter.running = 0, False
    fight.set_helpless(fighter, paralysed)


def _scatter_or_rage(fight: DarkEyeFight, fighter: DarkEyeFighter, nature: Nature) -> None:
    rage = nature.rage
    if not base_sizes(fighter):
        fight.log.event("scatters", fighter)
        fight.set_status(fighter, FLED)
    elif rage is not None and fighter.lp <= nature.rages_at and not fighter.has_raged:
        fighter.has_raged = len(fight.order) > 0 and not fighter.powers.is_suppressed(rage)
        if fighter.has_raged:
            fight.powers.use(fighter, rage, [fighter])


def _end_activities(fighter: DarkEyeFighter) -> None:
    """End the fighter's task, holds, aim and flight."""
    finish(fighter)
    end_hold(fighter)
    end_hold(fighter.held_by)
    fighter.aim, fighter.running = 0, False


def revive_fighter(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    """Revive a fighter for the GM. It loses the conditions that keep it out of the fight, the highest first."""
    fighter.lp = max(fighter.lp, 1)
    fighter.resolve = ENDURES
    fighter.count_levels()
    fighter.effects = [effect for effect in fighter.effects if UNCONSCIOUS not in (effect.name, effect.on)]
    levels = [effect for effect in fighter.effects if effect.on in CONDITIONS and effect.amount > 0]
    for effect in sorted(levels, key=lambda effect: -fighter.level(effect.on)):
        if felling_condition(fighter) or (effect.on == "Paralysis" and fighter.helpless):
            fight.end_effect(fighter, effect)
    if fighter.status != STANDING:
        _end_activities(fighter)
        fight.set_status(fighter, STANDING)
    update_status(fight, fighter)


def felling_condition(fighter: DarkEyeFighter) -> str:
    if fighter.resolve == OVERCOME:
        return "Pain IV"
    if fighter.encumbrance >= HIGHEST_LEVEL:
        return "Encumbrance IV"
    if fighter.afflictions >= HIGHEST_LEVEL:
        for name in AFFLICTIONS:
            if name != "Paralysis" and fighter.level(name) == HIGHEST_LEVEL:
                return f"{name} IV"
    if fighter.has_effects():
        for effect in fighter.effects:
            if effect.name == UNCONSCIOUS or effect.on == UNCONSCIOUS:
                return UNCONSCIOUS
    levels = fighter.pain + fighter.encumbrance + fighter.afflictions
    return "eight levels of conditions" if levels >= LEVELS_THAT_FELL else ""


def bleed(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    """Count a round for someone who is dying. The round in which it fell does not count."""
    fighter.rounds_dying += 1
    if fighter.rounds_dying > fighter.profile.con:
        fight.set_status(fighter, DEAD, "CON rounds unaided")


def make_stable(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    fighter.stable, fighter.rounds_dying = True, 0
    fight.log.event("stable", fighter)
