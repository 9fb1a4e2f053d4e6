"""What a creature's kind does to the damage that it takes. Nothing here changes state."""

from mypy_extensions import i64

from affray.engine.log import Log
from affray.games.dark_eye.rules.kinds import BANE, CONSECRATED, MAGICAL, OPPOSITES, ORDINARY, SPELL, WERE_CREATURE
from affray.games.dark_eye.rules.nature import Nature
from affray.games.dark_eye.rules.power_words import CLAWS
from affray.games.dark_eye.rules.state import DarkEyeFighter
from affray.games.dark_eye.rules.weapons import Weapon


def source_of_kind(damage_kind: str, target: DarkEyeFighter) -> i64:
    """Damage of the kinds magic, holy and silver counts as that of such a weapon."""
    if damage_kind == "magic":
        return MAGICAL
    if damage_kind == "holy":
        return CONSECRATED
    if damage_kind == "silver" and target.profile.kind == WERE_CREATURE:
        return BANE
    return ORDINARY


def is_ordinary(bearer: DarkEyeFighter, weapon: Weapon) -> bool:
    """Whether there is nothing about the weapon that any kind of creature minds."""
    return not (_is_magical(bearer, weapon) or weapon.consecrated or len(weapon.banes) > 0 or weapon.kind)


def _is_magical(bearer: DarkEyeFighter, weapon: Weapon) -> bool:
    return weapon.magical or (weapon.bare and bearer.has(CLAWS))


def weapon_source(attacker: DarkEyeFighter, weapon: Weapon, target: DarkEyeFighter) -> i64:
    """Of all that the weapon is, what harms this target most."""
    nature = target.profile.nature
    if nature is None or is_ordinary(attacker, weapon):
        return ORDINARY
    if target.profile.kind in weapon.banes:
        return BANE
    kind, best = nature.kind, source_of_kind(weapon.kind, target)
    if _is_magical(attacker, weapon) and kind.factor(MAGICAL) > kind.factor(best):
        best = MAGICAL
    if weapon.consecrated and kind.factor(CONSECRATED) > kind.factor(best):
        best = CONSECRATED
    return best


def weapon_halves(attacker: DarkEyeFighter, weapon: Weapon, target: DarkEyeFighter) -> i64:
    """What the target's kind leaves of the weapon's damage, in halves."""
    nature = target.profile.nature
    if nature is None:
        return 2
    return nature.kind.factor(weapon_source(attacker, weapon, target))


def _element(damage_kind: str) -> str:
    return "ice" if damage_kind == "cold" else damage_kind


def by_kind(log: Log, nature: Nature, source: i64, damage_kind: str, damage: i64) -> i64:
    """What its kind takes off the damage or adds to it, before PRO. Halves round up."""
    if damage <= 0:
        return 0
    if nature.element and _element(damage_kind) == nature.element:
        return log.term("immune", -damage)
    halves = nature.kind.factor(source)
    change = ((damage * halves + 1) >> 1) - damage
    return log.term("its bane" if halves > 2 else "resistant" if halves else "immune", change)


def against_spells(log: Log, target: DarkEyeFighter, nature: Nature, source: i64, damage_kind: str, pro: i64) -> i64:
    """What is added to damage from which `pro` has been taken: less for its Spirit, or all that PRO back."""
    if source != SPELL or not nature.kind.wards_spells:
        return 0
    if nature.element and _element(damage_kind) == OPPOSITES[nature.element]:
        return log.term("opposite element", pro)
    return log.term("Spirit", -max(target.profile.spirit, 0))
