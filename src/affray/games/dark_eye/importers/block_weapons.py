"""A stat block's weapons, and which of them are in hand."""

import re
from typing import Any

from affray.formats.words import fold
from affray.games.dark_eye.importers import gear
from affray.games.dark_eye.importers.breaths import BREATH, breath
from affray.games.dark_eye.importers.draft import Draft, tidy_name, with_remark
from affray.games.dark_eye.importers.labels import Attack
from affray.games.dark_eye.importers.variants import Variant
from affray.games.dark_eye.importers.vocabulary import REACHES
from affray.games.dark_eye.importers.weapon_names import is_pair, likely_technique, needs_both_hands
from affray.i18n import Joined, Label, msg


def read_attack(attack: Attack, variant: Variant, draft: Draft) -> None:
    values, name = attack.values, tidy_name(attack.name, "Attack")
    to_hit = {
        field: variant.single(Joined([name, Label(field.upper())], ": "), values.get(field), draft)
        for field in ("at", "pa", "rc")
    }
    ranged = to_hit["rc"] is not None
    damage, reach = values.get("damage", ""), values.get("reach", "")
    weapon: dict[str, Any] = {"name": name, "damage": variant.pick(damage).rstrip("*")}
    if not re.match(r"[\dwd]", damage):
        weapon["damage"] = 0
        draft.warn(msg("{name} does no damage, and whatever else it does is not played.", name=name))
        draft.not_simulated(name)
    elif not variant.fits(damage):
        draft.warn(msg("{name} has the damage {damage}, and the first is played.", name=name, damage=damage))
    if to_hit["rc"] is not None and BREATH.search(fold(name)):
        power = breath(name, to_hit["rc"], weapon["damage"], reach, variant.number(values.get("reload")) or 0)
        draft.remarks[draft.add_power(power)] = list(attack.remarks)
        return
    if ranged:
        if to_hit["at"] is not None:
            draft.warn(
                msg("{name} is played as a ranged weapon, and its AT {at} is left out.", name=name, at=to_hit["at"])
            )
        time = values.get("reload", "")
        reload = 0 if time.startswith(("fre", "-")) else variant.single(msg("{name}: reload", name=name), time, draft)
        if reload is None:
            draft.warn(msg("{name} has no reload time, so 1 action is assumed.", name=name))
        weapon |= {"rc": to_hit["rc"], "reload": reload, "range": draft.ranges(name, reach)}
    else:
        length = next((own for word, own in REACHES.items() if word.replace(" ", "") == reach), None)
        if length is None:
            draft.unknown_reach(name)
        weapon |= {"at": to_hit["at"], "pa": to_hit["pa"]}
        weapon |= {"reach": None if length == "medium" else length, "two_handed": needs_both_hands(name) or None}
    if not draft.data.get("creature") and (technique := likely_technique(name, ranged)):
        weapon["technique"] = technique
        if technique != "brawling":
            draft.list_under(
                msg("Techniques assumed from the names"), with_remark(name, Label(technique.replace("_", " ")))
            )
    if added := draft.add_weapon(weapon):
        draft.remarks[added["name"]] = list(attack.remarks)


def choose_weapons(draft: Draft) -> None:
    """Put the first melee weapon in hand. If its name stands for two, there is one in each hand."""
    held = [] if draft.data.get("creature") else draft.hold(list(range(len(draft.weapons))), by_order=True)
    for weapon, checked in list(zip(draft.weapons, draft.checked, strict=True)):
        if checked.ranged or not is_pair(checked.name):
            continue
        can_pair = held == [checked.name] and not gear.takes_both_hands(checked)
        if can_pair and (second := draft.add_weapon(dict(weapon))):
            held.append(second["name"])
            gear.hold(draft.weapons, *held)
            draft.warn(msg("{name} is played as two weapons with these values, one in each hand.", name=checked.name))
        else:
            draft.warn(
                msg("{name} is played as one weapon. For a pair, list it twice on the sheet.", name=checked.name)
            )
    draft.assume_in_use(held if sum(one.technique != "brawling" for one in draft.checked) > 1 else [])
