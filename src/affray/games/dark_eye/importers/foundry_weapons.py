"""The values of a Foundry actor's weapons and natural attacks."""

import re
from typing import Any

from affray.errors import InputError
from affray.formats.dice import read_dice
from affray.games.dark_eye.importers.breaths import breath
from affray.games.dark_eye.importers.draft import Draft
from affray.games.dark_eye.importers.foundry_items import Item
from affray.games.dark_eye.importers.vocabulary import ATTRIBUTES, REACHES, technique_named
from affray.games.dark_eye.importers.weapon_names import needs_both_hands
from affray.games.dark_eye.printed import bonus
from affray.games.dark_eye.rules.profile import half
from affray.games.dark_eye.tables import TECHNIQUES
from affray.i18n import DiceText, msg

_SHIELD_SIZES = {"medium": "medium", "average": "medium", "long": "large", "large": "large", "big": "large"}
_DICE = re.compile(r"[0-9]{0,3}[dw][0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}\b)?|[0-9]{1,4}", re.IGNORECASE)


class WeaponReader:
    def __init__(self, items: list[Item], draft: Draft) -> None:
        self._draft, self._printed = draft, draft.printed()
        self._skills = {item.name: item for item in items if item.kind == "combatskill"}
        self._stock: dict[str, int] = {}
        for item in items:
            if item.kind == "ammunition":
                group = item["ammunitiongroup"].text
                self._stock[group] = self._stock.get(group, 0) + item["quantity"].number()

    def natural(self, item: Item, ranged: bool) -> dict[str, Any]:
        """Read a natural weapon from a trait, whose values are final."""
        weapon = self._basics(item, ranged) | {"natural": True}
        if ranged:
            return weapon | {"rc": item["at"].number()}
        return weapon | {"at": item["at"].number(), "pa": item["pa"].number() or None}

    def breath(self, item: Item) -> dict[str, Any]:
        reload = int(item["reloadTime"].decimal())
        return breath(item.name, item["at"].number(), self._damage(item), item["reach"].text, reload)

    def carried(self, item: Item) -> dict[str, Any]:
        ranged, skill = item.kind == "rangeweapon", item["combatskill"].text
        technique = technique_named(skill)
        technique = technique if technique and TECHNIQUES[technique].ranged == ranged else None
        weapon = self._basics(item, ranged) | {"technique": technique}
        weapon["natural"] = False if self._draft.data.get("creature") else None
        rating = self._skills[skill]["talentValue"].number(6) if skill in self._skills else 6
        if technique is None:
            self._draft.warn(
                msg(
                    "{name} has the unknown combat technique {technique}, rated {rating}.",
                    name=item.name,
                    technique=skill or "-",
                    rating=rating,
                )
            )
            attack = rating + bonus(self._printed.scores["dex" if ranged else "cou"]) + item["atmod"].number()
            weapon["rc" if ranged else "at"] = attack
        else:
            rating = self._draft.data.get("techniques", {}).get(technique, 6)
            weapon["at_mod"] = item["atmod"].number() or None
        if not ranged:
            return weapon | self._melee(item, technique, rating)
        thrown = technique is not None and TECHNIQUES[technique].thrown
        return weapon | {
            "ammunition": item["quantity"].number(1) if thrown else self._stock.get(item["ammunitiongroup"].text)
        }

    def _basics(self, item: Item, ranged: bool) -> dict[str, Any]:
        draft, reach = self._draft, item["reach"].text
        weapon: dict[str, Any] = {"name": item.name, "damage": self._damage(item)}
        if not ranged:
            if reach not in REACHES:
                draft.unknown_reach(item.name)
            return weapon | {"reach": None if reach == "medium" else REACHES.get(reach)}
        times = re.findall("[0-9]{1,4}", item["reloadTime"].text)
        if len(times) != 1:
            draft.unclear_reload(item.name, times[0] if times else 1)
        return weapon | {"range": draft.ranges(item.name, reach), "reload": int(times[0]) if times else None}

    def _damage(self, item: Item) -> str:
        text = item["damage"].text
        try:
            return str(read_dice(text))
        except InputError:
            dice = _DICE.search(text)
            self._draft.warn(
                msg(
                    "{name} has the damage {text}, which is played as {dice}.",
                    name=item.name,
                    text=text or "-",
                    dice=DiceText(dice[0] if dice else "0"),
                )
            )
            return dice[0] if dice else "0"

    def _melee(self, item: Item, technique: str | None, rating: int) -> dict[str, Any]:
        scores, shield = self._printed.scores, technique == "shields"
        usual = list(TECHNIQUES[technique].primary) if technique else []
        guide = [ATTRIBUTES[name] for name in item["guidevalue"].text.split("/") if name in ATTRIBUTES]
        modifier, passive = item["pamod"].number(), item.system["pamod.offhandMod"].number()
        weapon: dict[str, Any] = {
            "pa_mod": passive or modifier or None,
            "parrying": (passive > 0 and not shield) or None,
        }
        weapon["two_handed"] = needs_both_hands(item.name) or None
        weapon["size"] = _SHIELD_SIZES.get(item.system["reach.shieldSize"].text) if shield else None
        if guide and item["damageThreshold"]:
            weapon |= {"threshold": item["damageThreshold"].number(), "primary": None if guide == usual else guide}
        elif guide or not item["guidevalue"]:
            self._draft.warn(
                msg("{name} has no damage threshold, so no damage is added for a high attribute.", name=item.name)
            )
        # Foundry parries with the weapon's attribute, and not with its technique's.
        own, derived = (bonus(max((scores[name] for name in names), default=0)) for names in (guide or usual, usual))
        if technique is None or (TECHNIQUES[technique].parries and (own != derived or passive not in (0, modifier))):
            weapon["pa"] = half(rating) + own + modifier * (2 if shield else 1)
        return weapon
