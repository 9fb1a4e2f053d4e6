"""A fighter's stat block, with a line on what each ability and spell does."""

from collections.abc import Iterator

from affray.engine.powers import BY_RULE
from affray.game_api.stat_blocks import Item, Section, skill_item
from affray.games.dark_eye.ability_lines import ability_line, technique_names
from affray.games.dark_eye.creature_lines import creature_items, weapon_details
from affray.games.dark_eye.names import check_text
from affray.games.dark_eye.optional_rules import body_items
from affray.games.dark_eye.power_text import POWER_TEXT
from affray.games.dark_eye.printed import UNARMED, Printed
from affray.games.dark_eye.rules.profile import Skill
from affray.games.dark_eye.rules.state import DarkEyeFighter
from affray.games.dark_eye.sheet import Weapon
from affray.games.dark_eye.spell_lines import spell_line
from affray.i18n import DiceText, Joined, Label, ThingName, and_list, msg, plural


def stat_block(fighter: DarkEyeFighter, printed: Printed) -> list[Section]:
    sheet = printed.sheet
    attributes = [Item(Label(name.upper()), str(score)) for name, score in printed.scores.items()]
    skills = fighter.profile.skills.values()
    rated = [_skill(fighter, skill) for skill in skills if skill.rating]
    unrated = [_skill(fighter, skill) for skill in skills if not skill.rating]
    powers = fighter.profile.powers[len(fighter.profile.spells) :]
    return [
        Section("", attributes, compact=True),
        Section("", list(_values(printed)), compact=True),
        Section(msg("Weapons"), [_weapon(weapon, printed) for weapon in sheet.carried() or [UNARMED]]),
        Section(msg("Special abilities"), [ability_line(one, sheet.weapons) for one in printed.learnt]),
        Section(msg("Spells"), [spell_line(spell) for spell in printed.spells if spell.pool == "ae"]),
        Section(msg("Liturgies"), [spell_line(spell) for spell in printed.spells if spell.pool == "kp"]),
        Section(msg("Powers"), [POWER_TEXT.item(power) for power in powers if power.when != BY_RULE]),
        Section(msg("Further values"), [*creature_items(fighter, sheet), *_further(printed)]),
        Section(msg("Hit zones"), list(body_items(fighter.profile.body, printed))),
        Section(msg("Skills"), rated, compact=True),
        Section(msg("Skills at 0"), unrated, compact=True, folded=True),
    ]


def _values(printed: Printed) -> Iterator[Item]:
    sheet = printed.sheet
    pools = {Label("AE"): sheet.ae, Label("KP"): sheet.kp, Label("Fate"): sheet.fate}
    values = {Label("LP"): printed.lp} | {name: value for name, value in pools.items() if value}
    values |= {Label("INI"): printed.ini, Label("Dodge"): printed.dodge, Label("MOV"): printed.mov}
    values |= {Label("SPI"): printed.spirit, Label("TOU"): printed.toughness}
    values |= {Label("PRO"): printed.armour.pro, Label("ENC"): printed.armour.enc}
    return (Item(name, str(value)) for name, value in values.items())


def _further(printed: Printed) -> Iterator[Item]:
    sheet = printed.sheet
    steps = "/".join(map(str, printed.pain_at))
    yield Item(Label("Pain"), msg("at {steps} LP", steps=steps) if steps else msg("immune"))
    if printed.armour.enc:
        included = msg("already in the values above") if sheet.armour.included else msg("not yet in the values above")
        yield Item(Label("Encumbrance"), included)
    if sheet.size != "medium":
        yield Item(msg("Size"), Label(sheet.size))
    if sheet.actions > 1:
        yield Item(msg("Actions"), str(sheet.actions))
    for times, name in (
        ("none", msg("No damage from")),
        ("half", msg("Half damage from")),
        ("double", msg("Double damage from")),
    ):
        if techniques := [technique for technique, found in sheet.resistances.items() if found == times]:
            yield Item(name, and_list(technique_names(techniques)))
    if (mount := sheet.mount) is not None:
        values = msg(
            "LP {lp}, INI {ini}, MOV {mov}, PRO {pro}", lp=mount.lp, ini=mount.ini, mov=mount.mov, pro=mount.pro
        )
        yield Item(ThingName(mount.name) or Label("Mount"), values)


def _skill(fighter: DarkEyeFighter, skill: Skill) -> Item:
    return skill_item(fighter.name, skill.name, skill.rating, check_text(skill.attribute_names))


def _weapon(weapon: Weapon, printed: Printed) -> Item:
    attack, parry = printed.attack(weapon), printed.parry(weapon)
    values = [msg("RC {value}", value=attack) if weapon.ranged else msg("AT {value}", value=attack)]
    values += [] if parry is None else [msg("PA {value}", value=parry)]
    values.append(msg("DP {dice}", dice=DiceText(str(printed.damage(weapon)))))
    if weapon.ranged:
        details = [plural("{count} action to load", "{count} actions to load", weapon.reload)]
        details += [msg("range {bands}", bands="/".join(map(str, weapon.range)))] if weapon.range else []
    else:
        details = [msg("reach: {reach}", reach=Label(weapon.reach))] if weapon.technique != "shields" else []
    return Item(
        ThingName(weapon.name),
        Joined(values, "  "),
        Joined([*technique_names([weapon.technique or ""]), *details, *weapon_details(weapon)], ", "),
    )
