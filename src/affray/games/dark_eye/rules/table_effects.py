"""What wound effects and the tables of botches and criticals leave on a fighter. The GM's `clear` ends any of it."""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fighters import STANDING
from affray.games.dark_eye.rules.checks import passes
from affray.games.dark_eye.rules.state import HIGHEST_LEVEL, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.wounds import fall_prone

TABLE_DICE: Final = Roll([(2, 6)], 0)
THIS_ROUND_AND_NEXT: Final = 2


def add_timed(fight: DarkEyeFight, fighter: DarkEyeFighter, name: str, on: str, amount: i64, rounds: i64) -> None:
    fight.add_effect(fighter, Effect(name, on, amount, rounds, fight.anchor()))


def add_stupor(fight: DarkEyeFight, fighter: DarkEyeFighter, name: str, levels: i64) -> None:
    """Add Stupor that outlasts the fight. Levels from the same cause are kept as one effect."""
    effect = Effect(name, "Stupor", levels)
    effect.lasting = True
    for earlier in fighter.effects.copy():
        if earlier.name == name and earlier.on == effect.on and not earlier.rounds:
            effect.amount = min(earlier.amount + levels, HIGHEST_LEVEL)
            fighter.effects.remove(earlier)
    fight.add_effect(fighter, effect)


def add_modifier(
    fight: DarkEyeFight, fighter: DarkEyeFighter, name: str, on: str, amount: i64, once: bool = False
) -> None:
    """Add a modifier until the end of the next round. It replaces an earlier one from the same cause on that value."""
    fighter.effects = [effect for effect in fighter.effects if effect.name != name or effect.on != on]
    effect = Effect(name, on, amount, THIS_ROUND_AND_NEXT)
    effect.once = once
    fight.add_effect(fighter, effect)


def knock_down(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    if not fighter.prone():
        fall_prone(fight, fighter)


def stagger(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    """Body Control at -2, or prone."""
    upright = fighter.status == STANDING and not fighter.prone()
    if upright and not passes(fight, fighter, fighter.profile.skills["body_control"], -2):
        fall_prone(fight, fighter)
