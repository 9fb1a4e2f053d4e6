"""The abilities, styles and spells that ship with the game, and looking one up by name."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from affray.formats.words import key, name_key
from affray.games.dark_eye import shipped_abilities
from affray.games.dark_eye.custom import Ability, Custom, Spell
from affray.games.dark_eye.names import english
from affray.games.dark_eye.tables import TECHNIQUES

ABILITIES, STYLES = shipped_abilities.ABILITIES, shipped_abilities.STYLES

_BOLT = {"cost": 8, "damage": "2d6", "per_ql": 2}
_SPELLS: dict[str, dict[str, Any]] = {
    "fire lance": {**_BOLT, "actions": 2, "range": 16, "defence": True},
    "mind bolt": {**_BOLT, "check": ["sgc", "int", "con"], "armour": False, "resisted_by": "toughness"},
    "dazzle": {"cost": 4, "resisted_by": "spirit", "effect": "Confusion", "rounds": [1, 2, 3, 4, 5, 6]},
    "dread": {
        "actions": 2,
        "cost": 8,
        "resisted_by": "spirit",
        "effect": "Fear",
        "amount": [1, 1, 2, 3, 4, 4],
        "rounds": [2, 0],
    },
    "stone skin": {"cost": [4, 8, 16], "range": "self", "effect": "pro"},
    "mend": {"actions": 2, "cost": 8, "range": "touch", "healing": "1d6", "per_ql": 2},
}

SPELLS = [Spell.model_validate({"name": name, **data}) for name, data in _SPELLS.items()]


def _by_name(abilities: Iterable[Ability]) -> dict[str, Ability]:
    return {name_key(name): ability for ability in abilities for name in (*ability.also, ability.name)}


_SHIPPED = _by_name([*ABILITIES, *STYLES])
_NAMES = [ability.name for ability in (*ABILITIES, *STYLES)]


def find_ability(name: str, custom: Custom | None = None) -> Ability | None:
    """An ability or a style by any of its names, with no level. A custom one overrides a shipped one."""
    own = _by_name([*custom.abilities, *custom.styles]) if custom else {}
    if name_key(name) in own:
        return own[name_key(name)]
    shipped = _SHIPPED.get(name_key(name)) or _SHIPPED.get(name_key(english(name, _NAMES) or ""))
    return own.get(name_key(shipped.name), shipped) if shipped else None


class Learnt(NamedTuple):
    """An ability as one fighter has it."""

    ability: Ability
    level: int
    only: tuple[str, ...] = ()  # the techniques or weapons that it was learnt for; all if empty

    def amount(self, key: str) -> int:
        return self.ability.amount(key, self.level)

    def suits(self, technique: str | None, ranged: bool, weapon: str) -> bool:
        """Whether the ability applies to a weapon. One with no technique (as in a stat block) needs no match."""
        ability = self.ability
        if weapon_word(weapon) in self.only or (technique is None and set(self.only) <= TECHNIQUES.keys()):
            return ranged == ability.ranged
        if technique in ability.not_for or (self.only and technique not in self.only):
            return False
        return technique in ability.techniques if ability.techniques else ranged == ability.ranged


def weapon_word(name: str) -> str:
    """How an ability's brackets name a weapon: up to its first comma or bracket."""
    return key(re.split("[,()]", name)[0])


def name_and_techniques(text: str) -> tuple[str, tuple[str, ...]]:
    """Split an entry like `Quickload (bows, slings)` into the ability and the techniques that it was learnt for."""
    match = re.fullmatch(r"([^()]+)\(([^()]*)\)", text)
    if match is None:
        return text, ()
    return match[1].strip(), tuple(english(word, TECHNIQUES) or key(word) for word in match[2].split(","))
