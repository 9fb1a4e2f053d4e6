"""What a fighter's abilities and styles give it: bonuses, manoeuvres and stances."""

from affray.games.dark_eye import sheet as stated
from affray.games.dark_eye.ability_model import Ability
from affray.games.dark_eye.catalogue import Learnt, find_ability
from affray.games.dark_eye.custom import Custom
from affray.games.dark_eye.power_building import INFLICTS, manoeuvre_power
from affray.games.dark_eye.printed import Printed, as_played, levelled
from affray.games.dark_eye.rules.profile import IMPROVABLE, Formation, Profile, Stance, half
from affray.games.dark_eye.rules.weapons import (
    AGAINST_FOOT,
    ALWAYS,
    ANY_WEAPON,
    BINDS,
    GRAPPLES,
    HANDS_FULL,
    LONE_WEAPON,
    MOUNTED,
    NOT_PRONE,
    PINS,
    Blow,
    Bonus,
    Manoeuvre,
    Weapon,
)
from affray.i18n import Label, msg

Suited = list[tuple[Weapon, stated.Weapon]]
_WHEN = {"mounted": MOUNTED, "lone_weapon": LONE_WEAPON, "not_prone": NOT_PRONE}
_HOLDS = {None: 0, "grapple": GRAPPLES, "bind": BINDS, "pin": PINS}
_LIGHT_DAMAGE = 8  # the most that a light weapon deals
# The keys of an ability that its manoeuvre takes as they are.
_COPIED = (
    *("further_damage", "no_special", "needs_hold", "drops_weapon", "splits_shield"),
    *("uses_at", "strikes_back", "failure_damage", "own_stupor", "against_two_handers"),
    *("most_damage", "extra_damage", "only_damage", "risky", "no_weapon_parry"),
    *("halves_aim", "run_up", "sweep", "against_larger", "no_larger"),
    *("free_hands", "only_dodge", "own_defence", "target_at", "target_at_on_hit"),
    *("repeats_damage", "rising_damage"),
)


def learn(profile: Profile, printed: Printed, carried: list[stated.Weapon], custom: Custom) -> None:
    learnt, weapons = printed.usable(), list(zip(profile.weapons, carried, strict=True))
    for one in learnt:
        _learn(profile, printed, one, weapons, custom)
    freed = [find_ability(name, custom) for one in learnt for name in one.ability.special_with]
    for manoeuvre in profile.manoeuvres:
        if any(ability is not None and ability.name == manoeuvre.family for ability in freed):
            manoeuvre.no_special = False
    grapple = find_ability("Grapple", custom) if printed.switches.grapple == "anyone" else None
    if grapple is not None and all(one.ability.name != grapple.name for one in learnt):
        body = [(weapon, given) for weapon, given in weapons if weapon.part_of_body()]
        _learn(profile, printed, as_played(Learnt(grapple, 1, ("brawling",)), printed.switches), body, custom)


def _learn(profile: Profile, printed: Printed, one: Learnt, weapons: Suited, custom: Custom) -> None:
    suited = [(weapon, given) for weapon, given in weapons if one.suits(given.technique, given.ranged, given.name)]
    if one.ability.light_weapons:
        suited = [(weapon, given) for weapon, given in suited if given.damage.most <= _LIGHT_DAMAGE]
    if one.ability.two_handed_riding:
        suited = [(weapon, given) for weapon, given in suited if weapon.two_handed]
    if one.ability.kind == "passive":
        _add_bonuses(profile, printed, one, suited, 0)
        _add_special_rules(profile, printed, one, suited)
        _add_weapon_rules(one, suited)
        _add_fate_and_leadership(profile, one)
    elif one.ability.kind == "stance":
        profile.stances.append(_stance(one, suited, len(profile.stances) + 1))
        _add_bonuses(profile, printed, one, suited, len(profile.stances))
        if amount := one.amount("shorter_reach"):
            profile.on_shorter_reach.append(Bonus(_name(one), amount, ALWAYS, len(profile.stances), ANY_WEAPON))
    elif one.ability.kind == "parry":
        for weapon, _ in suited:
            setattr(
                weapon,
                "riposte" if one.ability.strikes_back else "counter",
                _manoeuvre(profile, one, one.level, suited, custom),
            )
    elif one.ability.kind == "brace":
        for weapon, _ in suited:
            weapon.brace = Blow(weapon, None, _manoeuvre(profile, one, one.level, suited, custom))
    else:
        levels = [one.level] if one.ability.sweep else range(1, one.level + 1)
        _add_manoeuvres(profile, [_manoeuvre(profile, one, level, suited, custom) for level in levels])


def _add_manoeuvres(profile: Profile, manoeuvres: list[Manoeuvre]) -> None:
    """Add manoeuvres to the profile. One that was learnt twice, for different techniques, is merged."""
    for manoeuvre in manoeuvres:
        earlier = next((one for one in profile.manoeuvres if one.name == manoeuvre.name), None)
        if earlier is not None:
            earlier.weapons |= manoeuvre.weapons
        else:
            profile.manoeuvres.append(manoeuvre)


def _name(one: Learnt) -> str:
    return levelled(one.ability.name, one.level, one.ability.levels)


def _when(one: Learnt) -> int:
    return _WHEN.get(one.ability.when or "", ALWAYS)


def _bits(suited: Suited) -> int:
    return sum(weapon.bit for weapon, _ in suited)


def _needed(one: Learnt, suited: Suited) -> int:
    """The mask of weapons of which one must be in hand, for a bonus that belongs to no weapon."""
    return _bits(suited) if one.ability.techniques or one.ability.not_for or one.only else ANY_WEAPON


def _add_bonuses(profile: Profile, printed: Printed, one: Learnt, suited: Suited, stance: int) -> None:
    ability = one.ability
    # A stated value already includes permanent bonuses, but not those of a stance or of being mounted.
    momentary = bool(stance) or ability.when == "mounted"

    def add(to: list[Bonus], amount: int, is_stated: bool, weapon: Weapon | None) -> None:
        weapons = _needed(one, suited) if weapon is None else ANY_WEAPON
        if amount and (momentary or not is_stated):
            to.append(Bonus(_name(one), amount, _when(one), stance, weapons, ability.no_opportunity))
        elif amount and ability.when == "lone_weapon" and (weapon is None or weapon.is_one_hander()):
            to.append(Bonus(msg("without {ability}", ability=Label(_name(one))), -amount, HANDS_FULL, 0, weapons))
        if ability.against_foot and (weapon is None or to is not weapon.on_damage):
            to.append(Bonus(_name(one), one.amount("against_foot"), AGAINST_FOOT, stance, weapons))

    add(profile.on_dodge, one.amount("dodge") + one.amount("defence"), printed.sheet.dodge is not None, None)
    for weapon, given in suited:
        add(weapon.on_attack, one.amount("at"), given.at is not None or given.rc is not None, weapon)
        add(weapon.on_parry, one.amount("pa") + one.amount("defence"), given.pa is not None, weapon)
        add(weapon.on_damage, one.amount("damage"), printed.sheet.is_finished(given), weapon)


def _add_special_rules(profile: Profile, printed: Printed, one: Learnt, suited: Suited) -> None:
    ability = one.ability
    for to, key in (
        (profile.on_two_weapons, "two_weapons"),
        (profile.on_off_hand, "off_hand"),
        (profile.on_noticing, "notice"),
        (profile.on_opportunities, "opportunity"),
    ):
        if amount := one.amount(key):
            to.append(Bonus(_name(one), amount, ALWAYS, 0, _needed(one, suited)))
    if ability.defence_step is not None:
        profile.defence_step = min(profile.defence_step, ability.defence_step)
    profile.parry_step = _lower_step(profile.parry_step, one, ability.parry_step)
    profile.dodge_step = _lower_step(profile.dodge_step, one, ability.dodge_step)
    profile.ini_dice = ability.ini_dice or profile.ini_dice
    profile.blind_fighting += one.amount("visibility")
    profile.pain_shift += one.amount("pain")
    if ability.quickdraw:
        profile.quickdraw |= _needed(one, suited)
    for weapon, given in suited:
        if (actions := one.amount("reload")) and given.ranged and not printed.sheet.is_finished(given):
            halved = actions < 0 and given.technique == "crossbows"
            weapon.reload = half(weapon.reload) if halved else max(weapon.reload + actions, 0)


def _add_weapon_rules(one: Learnt, suited: Suited) -> None:
    ability = one.ability

    def best(known: Bonus | None, amount: int | None) -> Bonus | None:
        if amount is None or (known is not None and known.amount >= amount):
            return known
        return Bonus(_name(one), amount, ALWAYS, 0, ANY_WEAPON)

    for weapon, given in suited:
        weapon.guard += one.amount("parrying_weapon") if given.parrying else 0
        weapon.cross_blocks = weapon.cross_blocks or ability.cross_block
        weapon.protects = weapon.protects or ability.protects
        weapon.on_foot_only = weapon.on_foot_only and not ability.two_handed_riding
        for key in ("water", "mounted_shots", "shot_penalties"):
            setattr(weapon, key, best(getattr(weapon, key), one.amount(key) or None))
        if ability.point_blank:
            weapon.point_blank = best(weapon.point_blank, ability.point_blank[one.level - 1])


def _add_fate_and_leadership(profile: Profile, one: Learnt) -> None:
    ability = one.ability
    profile.improves |= IMPROVABLE.get(ability.improves or "", 0)
    profile.vigilant = profile.vigilant or ability.ends_surprise
    profile.flesh_wound = ability.fate_soaks or profile.flesh_wound
    profile.leads = profile.leads or ability.leads
    if (bonus := one.amount("formation")) and (profile.formation is None or profile.formation.bonus < bonus):
        profile.formation = Formation(_name(one), bonus, ability.formation_size)


def _lower_step(known: Bonus | None, one: Learnt, step: int | None) -> Bonus | None:
    if step is None or (known is not None and known.amount <= step):
        return known
    return Bonus(_name(one), step, ALWAYS, 0, ANY_WEAPON)


def _stance(one: Learnt, suited: Suited, number: int) -> Stance:
    ability, stance = one.ability, Stance(_name(one), number)
    stance.weapons, stance.when = _bits(suited), _when(one)
    stance.at = one.amount("at")
    stance.defence = one.amount("defence") + min(one.amount("pa"), one.amount("dodge"))
    stance.special, stance.no_basic = not ability.allows_special, ability.no_basic
    stance.takes_action, stance.takes_free_action = ability.costs == "action", ability.costs == "free_action"
    stance.no_defence = ability.no_defence
    return stance


def _manoeuvre(profile: Profile, one: Learnt, level: int, suited: Suited, custom: Custom) -> Manoeuvre:
    ability = one.ability
    manoeuvre = Manoeuvre(levelled(ability.name, level, ability.levels), ability.name, ability.kind != "basic")
    manoeuvre.weapons, manoeuvre.when = _bits(suited), _when(one)
    manoeuvre.not_with = [other.name for name in ability.not_with if (other := find_ability(name, custom))]
    if ability.sweep:
        manoeuvre.foes, level = level + 1, 1
    if ability.further_at:
        manoeuvre.foes, manoeuvre.further_at = len(ability.further_at) + 1, list(ability.further_at)
    for name in ("extra_blows", "ignores_reach"):
        setattr(manoeuvre, name, ability.amount(name, level))
    for name in _COPIED:
        setattr(manoeuvre, name, getattr(ability, name))
    manoeuvre.modifier = ability.amount("at", level) + ability.amount("pa", level)
    manoeuvre.target_defence, manoeuvre.damage = (
        ability.amount("target_defence", level),
        ability.amount("damage", level),
    )
    manoeuvre.only_for = list(ability.only_for)
    manoeuvre.own_size, manoeuvre.skill_check = profile.size, ability.skill_check or ""
    manoeuvre.inflicts = INFLICTS[ability.inflicts]
    manoeuvre.power = manoeuvre_power(ability, manoeuvre.name)
    _add_creature_rules(manoeuvre, ability)
    return manoeuvre


def _add_creature_rules(manoeuvre: Manoeuvre, ability: Ability) -> None:
    manoeuvre.hold = _HOLDS[ability.hold] if ability.inflicts == "hold" else 0
    if ability.approach > ability.run_up:
        manoeuvre.run_up, manoeuvre.only_approaches = ability.approach, not ability.run_up
    if ability.opening_at:
        manoeuvre.opening = Manoeuvre(manoeuvre.name, manoeuvre.family, False)
        manoeuvre.opening.modifier = ability.opening_at
    if ability.one_roll_for:
        manoeuvre.one_roll, manoeuvre.foes, manoeuvre.sweep = True, ability.one_roll_for, ability.at_per_foe
        manoeuvre.modifier += ability.at_per_foe
