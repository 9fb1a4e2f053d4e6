"""What a sheet says and the rules forbid. Such a sheet still loads."""

from collections.abc import Iterator

from affray.games.dark_eye.ability_lines import technique_names
from affray.games.dark_eye.printed import UNARMED, Printed
from affray.games.dark_eye.sheet import Weapon
from affray.i18n import FighterName, Label, ThingName, msg, or_list


def forbidden(printed: Printed) -> Iterator[str]:
    yield from _off_hand_warnings(printed)
    yield from _ability_warnings(printed)


def _off_hand_warnings(printed: Printed) -> Iterator[str]:
    name, carried = FighterName(printed.sheet.name), printed.sheet.carried()
    for weapon in carried[1:]:
        if not weapon.off_hand:
            continue
        main, names = carried[0], {"name": name, "main": ThingName(carried[0].name), "off": ThingName(weapon.name)}
        if weapon.takes_both_hands:
            yield msg("{name}: the {off} needs both hands, so it is not held in the off hand.", **names)
        elif main.technique == "polearms" and main.two_handed is None:
            yield msg(
                "{name}: the {main} is taken to need both hands, so the {off} is not held with it. "
                "State `two_handed` as true or false.",
                **names,
            )
        elif main.takes_both_hands and not any(_can_lead(one) for one in carried):
            yield msg("{name}: the {main} needs both hands, so the {off} is not held with it.", **names)
        elif "chain_weapons" in (techniques := (main.technique, weapon.technique)) and "shields" not in techniques:
            yield msg("{name}: a chain weapon pairs only with a shield, so the {off} is not held.", **names)


def _can_lead(weapon: Weapon) -> bool:
    """Whether it can be held in the main hand with something in the other."""
    return not weapon.takes_both_hands and not weapon.off_hand and not weapon.natural


def _ability_warnings(printed: Printed) -> Iterator[str]:
    name, weapons = FighterName(printed.sheet.name), printed.sheet.weapons
    for one in printed.learnt:
        ability = one.ability
        usable = any(one.suits(weapon.technique, weapon.ranged, weapon.name) for weapon in (*weapons, UNARMED))
        if ability.techniques and ability.kind != "passive" and not usable:
            yield msg(
                "{name}: {ability} suits none of the weapons. It is for {techniques}.",
                name=name,
                ability=Label(ability.name),
                techniques=or_list(technique_names(ability.techniques)),
            )
    for lance in (weapon for weapon in weapons if weapon.technique == "lances"):
        if not any(one.ability.run_up and one.suits("lances", False, lance.name) for one in printed.learnt):
            yield msg(
                "{name}: the {weapon} is of no use without the ability Tilt.", name=name, weapon=ThingName(lance.name)
            )
