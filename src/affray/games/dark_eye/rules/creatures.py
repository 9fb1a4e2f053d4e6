"""What a creature does without acting: it frightens its foes, and regenerates."""

from mypy_extensions import i64

from affray.engine.fighters import STANDING, are_enemies, is_among
from affray.engine.power_effects import is_there
from affray.games.dark_eye.rules.power_words import FEARSOME
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.states import is_immune


def frighten(fight: DarkEyeFight) -> None:
    """Each foe of a fearsome creature rolls once, and not again for another copy of its sheet."""
    for creature in fight.fighters:
        nature = creature.profile.nature
        power = None if nature is None else nature.fearsome
        if power is None or creature.status != STANDING or creature.hidden or creature.powers.is_suppressed(power):
            continue
        foes = [
            foe
            for foe in creature.side.enemies
            if not (foe.has_effect_named(FEARSOME) or is_immune(fight, foe, "Fear") or _has_faced(fight, foe, creature))
        ]
        if foes and not fight.over:
            creature.faced = creature.faced + foes
            fight.powers.use(creature, power, foes)


def _has_faced(fight: DarkEyeFight, foe: DarkEyeFighter, creature: DarkEyeFighter) -> bool:
    for other in fight.fighters:  # noqa: SIM110 - a generator is slow when compiled
        if other.profile is creature.profile and is_among(foe, other.faced):
            return True
    return False


def end_fear(fight: DarkEyeFight) -> None:
    """The Fear lasts while a fearsome enemy stands."""
    for fighter in fight.fighters:
        if fighter.has_effect_named(FEARSOME) and not _has_fearsome_enemy(fight, fighter):
            for effect in fighter.effects.copy():
                if effect.name == FEARSOME:
                    fight.end_effect(fighter, effect)


def _has_fearsome_enemy(fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
    for other in fight.fighters:
        nature = other.profile.nature
        seen = other.status == STANDING and not other.unnoticed
        if nature is not None and nature.fearsome is not None and seen and are_enemies(fighter, other):
            return True
    return False


def can_regenerate(fighter: DarkEyeFighter) -> i64:
    """The LP that it has lost, less those lost to its bane."""
    return max(fighter.profile.lp - fighter.lp - fighter.bane_wounds, 0)


def creature_round_ends(fight: DarkEyeFight, fighter: DarkEyeFighter) -> None:
    fighter.eluded, fighter.eluded_by, fighter.elusion = None, "", 0
    nature = fighter.profile.nature
    power = None if nature is None else nature.regeneration
    if power is None or fight.over or fighter.powers.is_suppressed(power):
        return
    if is_there(fighter) and can_regenerate(fighter):
        fight.powers.use(fighter, power, [fighter])
