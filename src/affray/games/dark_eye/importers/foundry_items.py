"""A Foundry actor's items, and the ratings and potions among them."""

import re
from dataclasses import dataclass

from affray.formats.words import DASHES
from affray.games.dark_eye.importers.draft import Draft
from affray.games.dark_eye.importers.exports import Node
from affray.games.dark_eye.importers.potions import add_potion
from affray.games.dark_eye.importers.vocabulary import VALUES, skill_named, technique_named
from affray.i18n import msg

EXTRA_PENALTY = {"ini": -1, "mov": -1}
MAGIC = {"spell": "spells", "ritual": "spells", "liturgy": "liturgies", "ceremony": "liturgies"}
TRAITS = ("specialability", "advantage", "disadvantage")
GEAR = ("meleeweapon", "rangeweapon", "armor", "equipment")
_READ = (*MAGIC, "poison", "disease", *TRAITS, *GEAR, "skill", "combatskill", "trait", "ammunition")
_PEACEFUL = ("money", "species", "culture", "career", "book", "plant", "application", "aggregatedtest", "information")
_PEACEFUL_MAGIC = ("magictrick", "blessing")
_OF_USE = re.compile("trank|potion|elixi|gift|poison|öl|oil|bomb|feuer|fire|säure|acid|salbe|salve", re.IGNORECASE)
_PART = re.compile(rf"([+{DASHES}-]?) ?([0-9]{{1,4}}) ?([A-Za-z]+)")


@dataclass
class Item:
    name: str
    kind: str
    system: Node
    document: Node

    def __getitem__(self, field: str) -> Node:
        return self.system[f"{field}.value"]

    @property
    def worn(self) -> bool:
        return bool(self["worn"])

    @property
    def trait_type(self) -> str:
        return self["traitType"].text if self.kind == "trait" else ""

    @property
    def is_trait(self) -> bool:
        """Whether it is an ability, an advantage, a disadvantage or part of a creature's nature."""
        return self.kind in TRAITS or (self.kind == "trait" and not self.is_weapon and self.trait_type != "armor")

    @property
    def level(self) -> int:
        return max(self["step"].number(1), 1) if self.is_trait else 1

    @property
    def is_weapon(self) -> bool:
        return self.kind in ("meleeweapon", "rangeweapon") or self.trait_type in ("meleeAttack", "rangeAttack")


def permanent_parts(effect: str) -> tuple[dict[str, int], list[str]]:
    """Split text like `+1 LeP, -2 AT` into permanent bonuses and the other parts."""
    parts: dict[str, int] = {}
    rest = []
    for part in filter(None, map(str.strip, re.split("[,;]", effect))):
        found = _PART.fullmatch(part)
        if found and (name := VALUES.get(found[3].lower())):
            parts[name] = parts.get(name, 0) + int(found[2]) * (1 if found[1] in "+" else -1)
        else:
            rest.append(part)
    return parts, rest


def read_ratings(items: list[Item], draft: Draft) -> None:
    for item in items:
        if item.kind == "combatskill" and (technique := technique_named(item.name)):
            draft.rate("techniques", technique, item["talentValue"].number(6), 6)
        elif item.kind == "skill" and (skill := skill_named(item.name)):
            draft.rate("skills", skill, item["talentValue"].number(), 0)
        elif item.kind == "skill" and item["talentValue"]:
            draft.list_under(msg("Skills that are not known"), f"{item.name} {item['talentValue'].text}")
        elif item.kind in ("consumable", "equipment") and _read_potion(item, draft):
            continue
        elif item.kind not in (*_READ, *_PEACEFUL, *_PEACEFUL_MAGIC):
            matters = item.kind != "consumable" or bool(_OF_USE.search(item.name))
            draft.unplayed(f"{item.name} ({item.kind})", matters=matters)


def _read_potion(item: Item, draft: Draft) -> bool:
    """Add the item if it is a potion, and return whether it is one."""
    quality = int(item.system["QL"].decimal()) or None
    return add_potion(item.name, int(item["quantity"].decimal(1)), quality, draft)


def affliction_text(name: str, kind: str, system: Node) -> str:
    """A poison or a disease in the words of a stat block."""
    labels = {"step": "Level", "resistance": "Resistance", "effect": "Effect", "start": "Start", "duration": "Duration"}
    fields = (f"{label}: {system[field].prose}" for field, label in labels.items() if system[field].prose)
    return f"{name} ({kind}): {'; '.join(fields)}"
