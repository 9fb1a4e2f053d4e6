"""The optional table of botches, which replaces the 1d6+2 LP of a confirmed botch."""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fighters import STANDING, are_enemies
from affray.games.dark_eye.rules.checks import passes
from affray.games.dark_eye.rules.distance import gap
from affray.games.dark_eye.rules.hit_zones import wound_effect, zone_of_hit
from affray.games.dark_eye.rules.mishaps import (
    BROKEN,
    DAMAGED,
    DESTROYED,
    JAMMED,
    NEXT_ROLL,
    OFF_GUARD,
    STUCK,
    mishap,
    mishaps_of,
)
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.table_effects import TABLE_DICE, add_modifier, add_stupor, add_timed, stagger
from affray.games.dark_eye.rules.weapons import Weapon
from affray.games.dark_eye.rules.wounds import wound, wound_with
from affray.games.dark_eye.rules.zones import NO_ZONE
from affray.i18n import Label, msg

UNARMED_DAMAGE: Final = Roll([(1, 6)], 0)

_BOTCH: Final[str] = Label("botch")
_BUMP: Final[str] = Label("botch, for an hour")

_IN_MELEE: Final[dict[int, str]] = {
    2: msg("the weapon is destroyed"),
    3: msg("the weapon is useless until it is repaired"),
    4: msg("the weapon has -2 AT and PA until it is repaired"),
    5: msg("the weapon is dropped"),
    6: msg("the weapon is stuck; an action and Feat of Strength -1 free it"),
    7: msg("Body Control -2, or prone"),
    8: msg("-2 on the next action or defence"),
    9: msg("+1 Pain for 3 rounds"),
    10: msg("+1 Stupor for an hour"),
    11: msg("hurt by their own weapon"),
    12: msg("hurt by their own weapon, for double damage"),
}
_OF_A_SHOT: Final[dict[int, str]] = {
    **_IN_MELEE,
    4: msg("the weapon has -4 RC until it is repaired"),
    6: msg("the shot hits a friend or a bystander"),
    7: msg("nothing happens"),
    8: _IN_MELEE[9],
    9: msg("the weapon is jammed for 2 whole rounds"),
    10: msg("no defence until the next action"),
}


def roll_botch(
    fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon | None, target: DarkEyeFighter | None
) -> None:
    """Roll on the table for a botch with this weapon, or with None for a dodge. `target` is an attack's."""
    rolled = fight.dice.total(fighter, "botch table", TABLE_DICE)
    row, shot = rolled, weapon is not None and weapon.ranged
    if weapon is None or weapon.part_of_body():
        if row < 7:
            row += 5
    elif weapon.unbreakable:
        row = max(row, 5)
    bystander = _bystander(fight, fighter, target) if shot and row == 6 else None
    if shot and row == 6 and bystander is None:
        row = 11
    if fight.log.on:
        result = _OF_A_SHOT[row] if shot else _IN_MELEE[row]
        data = {"rolled": rolled, "row": row, "shifted": row != rolled, "result": result}
        fight.log.event("botch_table", fighter, None, data)

    if row >= 11:
        _hurt(fight, fighter, fighter, weapon, row == 12)
    elif bystander is not None:
        fight.log.event("stray_shot", fighter, bystander)
        _hurt(fight, fighter, bystander, weapon, False)
    elif weapon is not None and row <= 6:
        _spoil_weapon(fight, fighter, weapon, row)
    elif weapon is not None and shot:
        _after_shot(fight, fighter, weapon, row)
    else:
        _in_melee(fight, fighter, row)


def _spoil_weapon(fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon, row: i64) -> None:
    if row == 2:
        _add_mishap(fight, fighter, weapon, DESTROYED)
    elif row == 3:
        _add_mishap(fight, fighter, weapon, BROKEN)
    elif row == 4:
        _add_mishap(fight, fighter, weapon, DAMAGED)
    elif row == 6:
        _add_mishap(fight, fighter, weapon, STUCK)
    elif fight.log.on:
        fight.log.event("drops", fighter, None, {"weapon": weapon.name})
    if row != 4:
        fighter.hands.drop(weapon)


def _add_mishap(fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon, kind: i64) -> None:
    if not mishaps_of(fighter, weapon) & kind:
        effect = mishap(weapon, kind)
        effect.lasting = kind <= DAMAGED
        if kind == JAMMED:
            effect.rounds = 3  # what is left of this one, and two more
        fight.add_effect(fighter, effect)


def _in_melee(fight: DarkEyeFight, fighter: DarkEyeFighter, row: i64) -> None:
    if row == 7:
        stagger(fight, fighter)
    elif row == 8:
        add_modifier(fight, fighter, _BOTCH, NEXT_ROLL, -2, once=True)
    elif row == 9:
        add_timed(fight, fighter, _BOTCH, "Pain", 1, 3)
    else:
        add_stupor(fight, fighter, _BUMP, 1)


def _after_shot(fight: DarkEyeFight, shooter: DarkEyeFighter, weapon: Weapon, row: i64) -> None:
    if row == 8:
        add_timed(fight, shooter, _BOTCH, "Pain", 1, 3)
    elif row == 9:
        _add_mishap(fight, shooter, weapon, JAMMED)
    elif row == 10 and shooter.actions <= 1:  # with a further action in this turn, it is over at once
        fight.add_effect(shooter, Effect(OFF_GUARD, "", 0, 1, shooter.name))


def _bystander(fight: DarkEyeFight, shooter: DarkEyeFighter, target: DarkEyeFighter | None) -> DarkEyeFighter | None:
    """Who stands nearest to the target, apart from the shooter and the target's own team."""
    nearest: DarkEyeFighter | None = None
    if target is not None:
        for other in fight.fighters:
            in_the_way = other.status == STANDING and not other.unnoticed and are_enemies(other, target)
            nearer = nearest is None or gap(fight, other, target) < gap(fight, nearest, target)
            if in_the_way and nearer and other is not shooter:
                nearest = other
    return nearest


def _hurt(
    fight: DarkEyeFight, fighter: DarkEyeFighter, victim: DarkEyeFighter, weapon: Weapon | None, doubled: bool
) -> None:
    """Deal the weapon's damage by accident. It does not count as damage that the fighter has dealt."""
    dealt, before = fighter.dealt, victim.lp
    dice = UNARMED_DAMAGE if weapon is None or weapon.bare else weapon.damage
    zone: i64 = NO_ZONE
    if victim is not fighter:
        zone = zone_of_hit(fight, fighter, victim, NO_ZONE)
    damage = fight.log.base("total", fight.dice.total(fighter, "botch damage", dice))
    if doubled:
        damage += fight.log.term("doubled", damage)
    if weapon is None:
        wound(fight, fighter, victim, dice, damage, "")
    else:
        wound_with(fight, fighter, victim, weapon, dice, damage, zone)
        if zone:
            wound_effect(fight, fighter, victim, weapon, zone, before - victim.lp)
    fighter.dealt = dealt


def pulls_free(fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon) -> bool:
    """Try to free a weapon that is stuck."""
    if not passes(fight, fighter, fighter.profile.skills["feat_of_strength"], -1):
        return False
    name = mishap(weapon, STUCK).name
    for effect in fighter.effects.copy():
        if effect.name == name:
            fight.end_effect(fighter, effect)
    return True
