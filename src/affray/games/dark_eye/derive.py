"""From a sheet to the values that the rules work with."""

import re

from affray.engine.powers import ACTION
from affray.game_api.power_sheets import PowerWords
from affray.games.dark_eye import custom as defined
from affray.games.dark_eye import sheet as stated
from affray.games.dark_eye.abilities import learn
from affray.games.dark_eye.creature_building import give_nature
from affray.games.dark_eye.optional_rules import body_of
from affray.games.dark_eye.power_building import power_words, spell_powers, stated_power
from affray.games.dark_eye.printed import UNARMED, Printed
from affray.games.dark_eye.rules import situations
from affray.games.dark_eye.rules.kinds import KINDS
from affray.games.dark_eye.rules.powers import own
from affray.games.dark_eye.rules.profile import DEFENCES, SIZES, Mount, Profile, Skill
from affray.games.dark_eye.rules.state import HIGHEST_LEVEL
from affray.games.dark_eye.rules.weapons import ANY_WEAPON, LARGE_SHIELD, REACHES, WITH_LARGE_SHIELD, Bonus, Weapon
from affray.games.dark_eye.sheet import Scene, Sheet, Switches, without_base
from affray.games.dark_eye.tables import MOTIONLESS_SKILLS, SKILLS, TECHNIQUES
from affray.i18n import Label, ThingName

_LIGHT = ("daggers", "fencing_weapons")
_LONGBOW = re.compile("long ?bow|langbogen", re.IGNORECASE)


def derive(sheet: Sheet, switches: Switches, custom: defined.Custom, pc: bool) -> Profile:
    printed = Printed(sheet, switches, custom)
    carried = _carried(sheet)
    weapons = [_weapon(weapon, number, printed) for number, weapon in enumerate(carried)]
    skills = {
        name: _skill(row.name, row.attributes, sheet.skills.get(name, 0), row.encumbered, printed)
        for name, row in SKILLS.items()
    }
    for name in ("stealth", "perception"):
        skills[name].critical_factor = 2
    for name in MOTIONLESS_SKILLS:
        skills[name].motionless = True
    profile = Profile(weapons, skills, printed.pain_at)
    for name in ("lp", "ini", "dodge", "mov", "spirit", "toughness"):
        setattr(profile, name, getattr(printed, name))
    for name in ("lp_lost", "ae", "kp", "fate", "actions", "creature"):
        setattr(profile, name, getattr(sheet, name))
    profile.kind = sheet.creature_kind()
    profile.con = printed.scores["con"]
    profile.size = SIZES.index(sheet.size)
    profile.defences = DEFENCES.index(sheet.defences or _usual_defences(sheet, switches, pc))
    profile.defence_step = switches.defence_step
    profile.situations = surroundings(sheet) | _own_situations(sheet)
    if (mount := sheet.mount) is not None:
        profile.mount = Mount(mount.lp, mount.ini, mount.mov, mount.pro)
    # From here on, a value under `base` is treated as a derived one: armour and abilities change it.
    printed.sheet, carried = without_base(sheet), [without_base(weapon) for weapon in carried]
    _wear_armour(profile, printed, carried)
    _carry_large_shield(profile, carried)
    learn(profile, printed, carried, custom)
    profile.body = body_of(printed)
    _give_powers(profile, printed)
    give_nature(profile, printed, carried)
    counts_shots = any(weapon.ammunition >= 0 for weapon in weapons)
    profile.has_further_pools = any((sheet.ae, sheet.kp, sheet.fate, sheet.mount, counts_shots))
    return profile


def surroundings(where: Sheet | Scene) -> int:
    bits = situations.CRAMPED if where.cramped else 0
    if where.water:
        bits |= situations.WAIST_DEEP if where.water == "waist" else situations.UNDER_WATER
    if where.visibility or (where.visibility == 0 and isinstance(where, Sheet)):
        bits |= situations.VISIBILITY_0 << where.visibility
    return bits


def _own_situations(sheet: Sheet) -> int:
    cover = situations.OF_A_FIGHTER[f"{sheet.cover} cover"] if sheet.cover else 0
    return cover | (situations.PRONE if sheet.prone and not sheet.mount else 0)


def _usual_defences(sheet: Sheet, switches: Switches, pc: bool) -> str:
    if pc:
        return "repeated"
    if switches.npc_defences == "once":
        return "once"
    if KINDS[sheet.creature_kind()].wards_spells:
        return "repeated"
    return "unlimited" if sheet.creature else "repeated" if sheet.fate else "once"


def _wear_armour(profile: Profile, printed: Printed, carried: list[stated.Weapon]) -> None:
    sheet, armour = printed.sheet, printed.armour
    left = armour.enc + printed.total("encumbrance")
    profile.pro, profile.enc, profile.extra = armour.pro, max(left, 0), armour.extra and left >= 0
    if not armour.included:
        return
    # The penalties go back into the stated values, so that they come off again by name, and within the limit of -5.
    burden = min(profile.enc, HIGHEST_LEVEL)
    profile.ini += (burden + profile.extra) * (sheet.ini is not None)
    profile.mov += (burden + profile.extra) * (sheet.mov is not None)
    profile.dodge += burden * (sheet.dodge is not None)
    for weapon, given in zip(profile.weapons, carried, strict=True):
        weapon.at += burden * (given.at is not None)
        weapon.pa += burden * (given.pa is not None)


def _is_natural(weapon: stated.Weapon, sheet: Sheet) -> bool:
    return sheet.creature if weapon.natural is None else weapon.natural


def _carried(sheet: Sheet) -> list[stated.Weapon]:
    """The sheet's weapons, with bare hands added last unless it has a natural or brawling weapon."""
    own = any(not one.ranged and (_is_natural(one, sheet) or one.technique == "brawling") for one in sheet.weapons)
    return sheet.carried() if own else [*sheet.carried(), UNARMED]


def _weapon(given: stated.Weapon, number: int, printed: Printed) -> Weapon:
    sheet, technique = printed.sheet, given.technique or ""
    usual = TECHNIQUES.get(technique)
    twins = [one.name for one in _carried(sheet)[:number]].count(given.name)
    name = f"{given.name} {twins + 1}" if twins else given.name
    weapon = Weapon(ThingName(name), number, printed.damage(given), technique in ("chain_weapons", "whips"))
    parry = printed.parry(given)
    weapon.technique, weapon.at = technique, printed.attack(given)
    weapon.parries, weapon.pa = parry is not None and technique != "chain_weapons", parry or 0
    weapon.family, weapon.kind = given.name, given.kind or ""
    weapon.natural = _is_natural(given, sheet)
    weapon.bare = technique == "brawling" and not weapon.natural
    weapon.shield, weapon.bulk = technique == "shields", ("small", "medium", "large").index(given.size)
    weapon.structure = given.structure
    weapon.guard = given.pa_mod if weapon.shield or given.parrying else 0
    weapon.off_hand, weapon.unbreakable = given.off_hand and not given.takes_both_hands, given.unbreakable
    weapon.reach = REACHES.index(given.reach if "reach" in given.model_fields_set or not weapon.shield else "short")
    weapon.two_handed = given.takes_both_hands
    weapon.chain, weapon.lance = technique == "chain_weapons", technique == "lances"
    weapon.on_foot_only = _is_for_foot(given)
    weapon.light, weapon.fencing = technique in _LIGHT, technique == "fencing_weapons"
    weapon.heavy = weapon.chain or weapon.two_handed or technique == "polearms"
    if given.ranged:
        weapon.ranged, weapon.reload = True, given.reload
        weapon.thrown = bool(usual and usual.thrown) if given.thrown is None else given.thrown
        weapon.crossbow = technique == "crossbows"
        weapon.close, weapon.medium, weapon.far = given.range or (0, 0, 0)
        weapon.ammunition = -1 if given.ammunition is None else given.ammunition
    return weapon


def _is_for_foot(weapon: stated.Weapon) -> bool:
    if weapon.on_foot_only is not None:
        return weapon.on_foot_only
    return bool(_LONGBOW.search(weapon.name)) if weapon.ranged else weapon.takes_both_hands


def _carry_large_shield(profile: Profile, carried: list[stated.Weapon]) -> None:
    """A large shield hinders the main weapon. A stated AT includes that already."""
    if any(weapon.shield and weapon.bulk == LARGE_SHIELD for weapon in profile.weapons):
        for weapon, given in zip(profile.weapons, carried, strict=True):
            if given.at is None and not (weapon.shield or weapon.ranged or weapon.natural):
                weapon.on_attack.append(Bonus(Label("large shield"), -1, WITH_LARGE_SHIELD, 0, ANY_WEAPON))


def _skill(name: str, attributes: tuple[str, ...], rating: int, encumbered: bool, printed: Printed) -> Skill:
    first, second, third = (printed.scores[attribute] for attribute in attributes)
    skill = Skill(name, (first, second, third), rating, encumbered)
    skill.attribute_names = [attribute.upper() for attribute in attributes]
    return skill


def words_for_powers(sheet: Sheet) -> PowerWords:
    return power_words(sheet, [weapon.name for weapon in _carried(sheet)])


def _give_powers(profile: Profile, printed: Printed) -> None:
    for spell in printed.spells:
        skill = _skill(spell.name, tuple(spell.check), spell.rating, False, printed)
        skill.supernatural = True
        profile.spells += spell_powers(spell, skill)
    sheet = printed.sheet
    powers = [stated_power(power, words_for_powers(sheet), profile.skills) for power in sheet.powers]
    profile.attributes = printed.scores
    profile.action_powers = [power for power in powers if power.when == ACTION]
    of_manoeuvres = [own(one.power) for one in profile.manoeuvres if one.power is not None]
    profile.powers = [*profile.spells, *powers, *(power for power in of_manoeuvres if not power.quiet)]
    profile.poisons = [power for power in (*powers, *of_manoeuvres) if power.poison_level]
