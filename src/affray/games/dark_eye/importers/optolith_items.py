"""An Optolith hero's weapons and armour. Nothing in the file says what is worn or held."""

import re
from math import ceil
from typing import Any

from affray.errors import InputError
from affray.games.dark_eye.importers import optolith_ids as ids
from affray.games.dark_eye.importers.common_weapons import usual_threshold, usual_weapon
from affray.games.dark_eye.importers.draft import Draft, tidy_name
from affray.games.dark_eye.importers.exports import Node
from affray.games.dark_eye.importers.potions import add_potion
from affray.games.dark_eye.importers.weapon_names import needs_both_hands
from affray.games.dark_eye.tables import TECHNIQUES
from affray.i18n import Joined, Label, msg

_MELEE, _RANGED, _ARMOUR = "1", "2", "4"
_REACHES = {1: "short", 2: None, 3: "long", 4: "long"}
_ZONES = {"head": 1, "torso": 5, "leftArm": 2, "rightArm": 2, "leftLeg": 2, "rightLeg": 2}
_ENC_BY_PRO = (0, 0, 1, 1, 2, 2, 3, 4, 5)
_EXTRA_AT_PRO = (1, 3, 5)
_PARRYING = re.compile(r"link(er)?hand|main.?gauche|parierdolch|parrying dagger", re.IGNORECASE)
_WORN_OUT = msg("Wear and tear is not played on")
_SHIELD_SIZES = {2: "medium", 3: "large"}  # by the bonus to parry


def read_belongings(hero: Node, draft: Draft) -> None:
    belongings, street_fighter = hero["belongings"], bool(hero["activatable"][ids.STREET_STYLE])
    items = list(belongings["items"])
    stock: dict[str, int] = {}
    for item in items:
        for id in {item["id"].text, item["template"].text} if item["gr"].text == "3" else ():
            stock[id] = stock.get(id, 0) + item["amount"].number(1)
    armours, protection = [], dict(ids.ARMOUR_TEMPLATES)
    # From 1.2 on the export omits `forArmorZoneOnly`, so a piece is known by the set that names it.
    pieces = {zones[zone].text for zones in belongings["armorZones"] for zone in _ZONES if zones[zone]}
    for item in items:
        name, group = tidy_name(item["name"].text, item["template"].text or "item"), item["gr"].text
        try:
            if group in (_MELEE, _RANGED) or item["imp"].text in (_MELEE, _RANGED):
                _read_weapon(item, name, stock, street_fighter, draft)
            elif group == _ARMOUR:
                armour = _armour(item, name, draft)
                protection[item["id"].text] = armour["pro"]
                protection.setdefault(item["template"].text or name, armour["pro"])
                armours += [] if item["forArmorZoneOnly"] or item["id"].text in pieces else [armour]
            else:
                add_potion(name, int(item["amount"].decimal(1)), None, draft)
            if group in (_MELEE, _RANGED, _ARMOUR) and item["loss"]:
                draft.list_under(_WORN_OUT, name)
        except InputError as error:
            draft.warn(msg("{name} was left out: {reason}", name=name, reason=str(error)))
    sets = list(filter(None, (_zone_set(zones, protection, draft) for zones in belongings["armorZones"])))
    worn = max(armours + sets, key=lambda armour: (armour["pro"], -armour["enc"]), default=None)
    draft.wear(worn, [armour for armour in armours + sets if armour is not worn])
    held = draft.hold(list(range(len(draft.weapons))))
    if len(draft.weapons) > 1 or any(armour["pro"] for armour in armours + sets):
        draft.assume_in_use(held + ([worn["name"]] if worn else []))


def _read_weapon(item: Node, name: str, stock: dict[str, int], street_fighter: bool, draft: Draft) -> None:
    technique, common = ids.TECHNIQUE_IDS.get(item["combatTechnique"].text), usual_weapon(name) or {}
    if technique is None and (item["combatTechnique"] or not common):
        draft.warn(msg("{name} is among the weapons, but has no known combat technique, and was left out.", name=name))
        return
    if technique is None:
        draft.warn(msg("The export has no values for {name}, so the usual ones are assumed.", name=name))
        weapon = {"name": name, **common}
    else:
        weapon = {"name": name, "technique": technique, "damage": _damage(item, name, draft)}
        weapon["at_mod"] = item["at"].number() or None
        weapon |= _shot(item, name, draft) if TECHNIQUES[technique].ranged else _melee(item, name, technique, draft)
    if street_fighter and technique == "brawling" and weapon["threshold"]:
        weapon["threshold"] -= 1
    if TECHNIQUES[weapon["technique"]].thrown:
        weapon["ammunition"] = item["amount"].number(1)
    elif TECHNIQUES[weapon["technique"]].ranged and item["ammunition"]:
        weapon["ammunition"] = stock.get(item["ammunition"].text)
    draft.add_weapon(weapon)


def _damage(item: Node, name: str, draft: Draft) -> str:
    dice, sides, flat = (item[field].number() for field in ("damageDiceNumber", "damageDiceSides", "damageFlat"))
    if dice and not sides:
        draft.warn(msg("{name} does not say which dice it rolls, so d6 are assumed.", name=name))
    elif not dice and not flat:
        draft.warn(msg("{name} has no damage.", name=name))
    return f"{dice}d{sides or 6}{flat:+}" if dice else str(flat)


def _shot(item: Node, name: str, draft: Draft) -> dict[str, Any]:
    stated = item["reloadTime"]
    times = [time.text for time in stated] or stated.text.split("/")
    reload = Node(times[0], "reloadTime").number(None)
    if reload is None or len(times) > 1:
        draft.unclear_reload(name, 1 if reload is None else reload)
    return {"reload": reload, "range": draft.ranges(name, "/".join(band.text for band in item["range"]))}


def _melee(item: Node, name: str, technique: str, draft: Draft) -> dict[str, Any]:
    reach = item["reach"].number()
    if reach == 4:
        draft.warn(msg("{name} has extra long reach, played as long.", name=name))
    elif reach not in _REACHES:
        draft.unknown_reach(name)
    weapon: dict[str, Any] = {"pa_mod": item["pa"].number() or None, "reach": _REACHES.get(reach)}
    # Optolith often writes false as a default, so only true is trusted.
    weapon["two_handed"] = bool(item["isTwoHandedWeapon"] or item["isTwoHanded"] or needs_both_hands(name)) or None
    # Versions 1.2 to 1.4 omit `isParryingWeapon`.
    parrying = item["isParryingWeapon"] or item["template"].text == ids.LINKHAND or _PARRYING.search(name)
    weapon["parrying"] = bool(parrying) or None
    if technique == "shields":
        weapon["size"] = _SHIELD_SIZES.get(min(item["pa"].number(), 3))
        draft.list_under(
            msg("A shield's size is not exported, and is assumed"), Joined([name, Label(weapon["size"] or "small")])
        )
    return weapon | _threshold(item["primaryThreshold"] or item["damageBonus"], name, technique, draft)


def _threshold(stated: Node, name: str, technique: str, draft: Draft) -> dict[str, Any]:
    named = [id.text for id in stated["primary"]] or [stated["primary"].text]
    # In 1.0 two attributes share one id.
    named = ["ATTR_6", "ATTR_8"] if named == ["ATTR_6_8"] else named
    primary = [ids.ATTRIBUTE_IDS[id] for id in named if id in ids.ATTRIBUTE_IDS]
    if isinstance(stated["threshold"].value, list) and stated["threshold"]:
        # One threshold for each attribute: the pair that gives the most counts.
        scores = draft.data["attributes"]
        pairs = zip(primary or TECHNIQUES[technique].primary, map(Node.number, stated["threshold"]), strict=False)
        attribute, best = max(pairs, key=lambda pair: scores[pair[0]] - pair[1])
        return {"threshold": best, "primary": [attribute]}
    threshold = stated["threshold"].number() if stated["threshold"] else None
    if threshold is None:
        threshold = usual_threshold(name, technique)
        if threshold:
            draft.warn(
                msg(
                    "The export has no damage threshold for {name}, so {threshold} is assumed.",
                    name=name,
                    threshold=threshold,
                )
            )
        else:
            draft.warn(
                msg(
                    "The export has no damage threshold for {name}, so no damage is added for a high attribute.",
                    name=name,
                )
            )
    return {"threshold": threshold, "primary": primary or None}


def _armour(item: Node, name: str, draft: Draft) -> dict[str, Any]:
    pro = item["pro"].number(ids.ARMOUR_TEMPLATES.get(item["template"].text, -1))
    if pro < 0:
        raise InputError(msg("the export has no PRO for it."))
    enc = item["enc"].number(_ENC_BY_PRO[min(pro, 8)])
    extra = bool(item["addPenalties"])
    if item["addPenalties"].value is None and pro in _EXTRA_AT_PRO:
        extra = True
        draft.list_under(msg("The usual further -1 on INI and MOV is assumed for"), name)
    if item["iniMod"] or item["movMod"]:
        draft.warn(
            msg(
                "{name} has INI {ini:+} and MOV {mov:+}, which is not played.",
                name=name,
                ini=item["iniMod"].number(),
                mov=item["movMod"].number(),
            )
        )
    return {"name": name, "pro": pro, "enc": enc} | ({"extra": True} if extra else {})


def _zone_set(zones: Node, protection: dict[str, int], draft: Draft) -> dict[str, Any] | None:
    name = tidy_name(zones["name"].text, "zone armour")
    pieces = [(zones[zone].text, weight) for zone, weight in _ZONES.items() if zones[zone]]
    if any(piece not in protection for piece, _ in pieces):
        draft.warn(msg("The zone armour {name} was left out: the export has no values for its pieces.", name=name))
        return None
    if any(zones[f"{zone}Loss"] for zone in _ZONES):
        draft.list_under(_WORN_OUT, name)
    pro = ceil(sum(protection[piece] * weight for piece, weight in pieces) / sum(_ZONES.values()))
    armour = {"name": name, "pro": pro, "enc": _ENC_BY_PRO[min(pro, 8)]}
    armour |= {"extra": True} if pro in _EXTRA_AT_PRO else {}
    by_zone = {re.sub("(?=[A-Z])", "_", zone).lower(): protection.get(zones[zone].text, 0) for zone in _ZONES}
    return armour | {"zones": by_zone}
