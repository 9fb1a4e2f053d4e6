"""What a botch has done to a weapon or its bearer. Each mishap is an effect, such as "sword (stuck)"."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fighters import Fighter
from affray.engine.log import Log
from affray.games.dark_eye.rules.weapons import Weapon
from affray.i18n import Label, ThingInState, msg

# As bits. A weapon's effect holds one of them as its amount, and modifies no value.
DESTROYED: Final = 1
BROKEN: Final = 2
DAMAGED: Final = 4
STUCK: Final = 8
JAMMED: Final = 16
_WORDS: Final[dict[int, str]] = {
    DESTROYED: Label("destroyed"),
    BROKEN: Label("broken"),
    DAMAGED: Label("damaged"),
    STUCK: Label("stuck"),
    JAMMED: Label("jammed"),
}

OFF_GUARD: Final[str] = Label("dropping its guard")  # it has no defence
NEXT_ROLL: Final[str] = Label("next action or defence")  # what the effect of a stumble modifies


def mishap(weapon: Weapon, kind: i64) -> Effect:
    return Effect(ThingInState(f"{weapon.name} ({_WORDS[kind]})"), "", kind)


def mishaps_of(fighter: Fighter, weapon: Weapon) -> i64:
    found: i64 = 0
    for effect in fighter.effects:
        if effect.amount and not effect.on and effect.name.rpartition(" (")[0] == weapon.name:
            found |= effect.amount
    return found


def damage_penalty(log: Log, fighter: Fighter, weapon: Weapon) -> i64:
    """What a damaged weapon takes off its AT, PA or RC."""
    if not mishaps_of(fighter, weapon) & DAMAGED:
        return 0
    if weapon.ranged:
        return log.term("damaged weapon", -4)
    return log.term("damaged weapon", -2)


def mishap_refusal(fighter: Fighter, weapon: Weapon) -> str:
    """Why a weapon cannot be used or taken up; empty if it can."""
    if len(fighter.effects) > 0:
        found = mishaps_of(fighter, weapon)
        for kind in (DESTROYED, BROKEN, JAMMED):
            if found & kind:
                return _unusable(weapon.name, kind)
    return ""


@lru_cache
def _unusable(weapon: str, kind: int) -> str:
    return msg("The {weapon} cannot be used: it is {state}.", weapon=Label(weapon), state=_WORDS[kind])


def is_off_guard(fighter: Fighter) -> bool:
    for effect in fighter.effects:  # noqa: SIM110 - quicker when compiled
        if effect.name == OFF_GUARD:
            return True
    return False
