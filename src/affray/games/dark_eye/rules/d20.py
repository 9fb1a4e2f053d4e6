"""The d20 of an attack or a defence."""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.games.dark_eye.rules.botch_table import roll_botch
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import Weapon
from affray.games.dark_eye.rules.wounds import take_damage

BOTCH_DAMAGE: Final = Roll([(1, 6)], 2)


def succeeds(face: i64, value: i64) -> bool:
    return face == 1 or (face <= value and face != 20)


def successful_faces(value: i64) -> i64:
    """How many of the 20 faces succeed at this value. It is 0 at a value of 0 or less."""
    return min(max(value, 0), 19)


def confirms(fight: DarkEyeFight, fighter: DarkEyeFighter, value: i64, kind: str) -> bool:
    face = fight.dice.against(fighter, "confirmation", 20, max(successful_faces(value), 1))
    if fight.log.on:
        fight.log.event(kind, fighter, None, {"value": value, "face": face, "success": succeeds(face, value)})
    return succeeds(face, value)


def botches(
    fight: DarkEyeFight,
    fighter: DarkEyeFighter,
    value: i64,
    weapon: Weapon | None,
    target: DarkEyeFighter | None = None,
) -> bool:
    """Confirm a possible botch with this weapon, or with None for a dodge. `target` is an attack's."""
    if confirms(fight, fighter, value, "botch"):
        return False
    if fight.switches.botch_tables:
        roll_botch(fight, fighter, weapon, target)
    else:
        take_damage(fight, fighter, fight.dice.total(fighter, "botch damage", BOTCH_DAMAGE))
    return True
