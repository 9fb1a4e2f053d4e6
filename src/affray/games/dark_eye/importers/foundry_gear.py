"""What a Foundry actor holds and wears, and what is special about it."""

from math import inf
from typing import Any

from affray.errors import InputError
from affray.formats.words import fold
from affray.games.dark_eye.importers.breaths import BREATH
from affray.games.dark_eye.importers.draft import Draft, tidy_name
from affray.games.dark_eye.importers.foundry_items import EXTRA_PENALTY, GEAR, Item, affliction_text, permanent_parts
from affray.games.dark_eye.importers.foundry_weapons import WeaponReader
from affray.games.dark_eye.importers.special_rules import read_rule
from affray.games.dark_eye.printed import UNARMED
from affray.i18n import Joined, msg

_UNARMED_THRESHOLD = 14
_PROPERTIES = {
    "rangeMultiplier": msg("range multiplier"),
    "atmod": msg("attack modifier"),
    "crit": msg("crit at"),
    "botch": msg("botch at"),
    "damageMod": msg("damage modifier"),
    "armorMod": msg("armour modifier"),
    "poison": msg("poison"),
    "enchantments": msg("enchantments"),
}


def read_gear(items: list[Item], further_pro: int, draft: Draft) -> None:
    arms = WeaponReader(items, draft)
    in_use, second = [], None
    other_hand_at: dict[str, int] = {}  # what a weapon or shield adds to the AT of the weapon in the other hand
    for item in items:
        trait = item.trait_type
        if not item.is_weapon:
            continue
        try:
            if trait == "rangeAttack" and BREATH.search(fold(item.name)):
                _read_described(item, draft.add_power(arms.breath(item)), draft)
                continue
            weapon = arms.natural(item, trait == "rangeAttack") if trait else arms.carried(item)
        except InputError as error:
            draft.warn(msg("The weapon {name} was left out: {reason}", name=item.name, reason=str(error)))
            continue
        if added := draft.add_weapon(weapon):
            _read_described(item, added["name"], draft)
        if added and (amount := int(item.system["atmod.offhandMod"].decimal())):
            other_hand_at[added["name"]] = amount
        if added and (item.worn or trait):
            in_use.append(len(draft.weapons) - 1)
            # Where both spellings are there, the one in small letters is stale.
            flags = item.system["worn"]
            if second is None and flags["offhand" if flags["offHand"].value is None else "offHand"]:
                second = in_use[-1]
    carried = [place for place in in_use if not draft.checked[place].natural]
    held: list[str] = []
    if carried or not draft.data.get("creature"):
        held = draft.hold(carried or in_use or list(range(len(draft.weapons))), by_order=bool(in_use), second=second)
        if len(held) != len(carried) and (carried or not in_use):
            draft.assume_in_use(held)
    _add_other_hand_at(other_hand_at, held, draft)
    _read_unarmed(draft)
    _read_armour(items, further_pro, draft)
    for item in items:
        in_play = item.kind == "ammunition" or (item.kind in GEAR and item.worn)
        if in_play and not item.is_weapon:
            draft.remarks.setdefault(item.name, []).extend(_specials(item))


def _read_described(item: Item, name: str, draft: Draft) -> None:
    """Read a weapon's poison and what its description says. What is not played stays as a remark."""
    draft.remarks[name] = _specials(item)
    poison = item.document["flags.dsa5.poison"]
    if poison["name"]:
        system = poison["system"] if poison["system"] else poison["data"]
        read_rule(poison["name"].text, affliction_text(poison["name"].text, "poison", system), draft, name)
    if item.kind == "trait" and (text := item.system["description"].prose):
        read_rule("", text, draft, name)


def _add_other_hand_at(other_hand_at: dict[str, int], held: list[str], draft: Draft) -> None:
    """Add the AT modifier that gear gives the other hand to the weapon held there, as a sheet has no key for it."""
    for name, amount in other_hand_at.items():
        other = next((one for one in draft.weapons if name in held and one["name"] in set(held) - {name}), None)
        if other is None or "rc" in other:
            draft.warn(
                msg("Not played, on {name}: {amount:+} AT for the weapon in the other hand.", name=name, amount=amount)
            )
            continue
        field = "at" if "at" in other else "at_mod"
        other[field] = other.get(field, 0) + amount
        draft.warn(
            msg(
                "{weapon} has {amount:+} AT from {name} in its {key}, and keeps that without {name}.",
                weapon=other["name"],
                amount=amount,
                name=name,
                key=field,
            )
        )


def _read_unarmed(draft: Draft) -> None:
    """Account for the damage threshold of Foundry's unarmed attack, which Affray's bare hands do not have."""
    weapon = {"name": UNARMED.name, "technique": "brawling", "damage": "1d6", "reach": "short"}
    printed = draft.printed()
    lost = printed.damage(UNARMED.model_copy(update={"threshold": _UNARMED_THRESHOLD})).bonus
    if not draft.weapons:
        draft.add_weapon(weapon | {"threshold": _UNARMED_THRESHOLD, "natural": False})
    elif lost and not any(not one.ranged and (one.natural or one.technique == "brawling") for one in draft.checked):
        draft.warn(msg("Its bare hands do 1d6 here, and 1d6+{bonus} in Foundry.", bonus=lost))


def _specials(item: Item) -> list[str]:
    """The properties of a piece of gear that Affray does not play, apart from its active effects."""
    system, flags = item.system, item.document["flags.dsa5"]
    found = [*permanent_parts(item["effect"].text)[1], system["effect.attributes"].text]
    usual = {"rangeMultiplier": 1, "atmod": 0} if item.kind == "ammunition" else {"crit": 1, "botch": 20}
    found += [
        Joined([_PROPERTIES[field], item[field].text])
        for field, one in usual.items()
        if item[field].decimal(one) != one
    ]
    found += [Joined([_PROPERTIES[field], system[field].text]) for field in ("damageMod", "armorMod") if system[field]]
    found += [msg("the other attack {name}", name=attack["name"].text) for attack in flags["alternateAttacks"]]
    if system["worn.wrongGrip"]:
        found.append(msg("held with the other grip"))
    if system["structure.value"].decimal(inf) < system["structure.max"].decimal():
        found.append(msg("wear and tear"))
    if system["pamod.offhandMod"].decimal() < 0:
        found.append(msg("{amount} PA for the weapon in the other hand", amount=system["pamod.offhandMod"].text))
    found += [_PROPERTIES[name] for name in ("poison", "enchantments") if flags[name]]
    return [text for text in found if text]


def _read_armour(items: list[Item], further_pro: int, draft: Draft) -> None:
    """Read the armour. Worn pieces and a creature's hide are added together."""
    worn: list[dict[str, Any]] = []
    spare: list[dict[str, Any]] = []
    for item in items:
        name = tidy_name(item.name, "armour")
        if item.trait_type == "armor":
            worn.append({"name": name, "pro": item["at"].number()})
        elif item.kind == "armor":
            extra = permanent_parts(item["effect"].text)[0].items() >= EXTRA_PENALTY.items()
            piece = {"name": name, "pro": item["protection"].number(), "enc": item["encumbrance"].number()}
            (worn if item.worn else spare).append(piece | ({"extra": True} if extra else {}))
    total: dict[str, Any] = {"name": tidy_name(" + ".join(piece["name"] for piece in worn), "armour")}
    total |= {field: sum(piece.get(field, 0) for piece in worn) for field in ("pro", "enc")}
    total["pro"] += further_pro
    if extras := sum("extra" in piece for piece in worn):
        total["extra"] = True
    if extras > 1:
        draft.warn(msg("Several pieces of its armour have a further -1 on INI and MOV, which is taken once."))
    draft.wear(total if worn or further_pro else None, spare)
