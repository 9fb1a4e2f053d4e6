"""Checks across an encounter whose sheets are each valid."""

from collections.abc import Iterator
from typing import cast

from affray.formats.words import fold, hint, quoted
from affray.game_api.protocol import Encounter, Fault, Trail
from affray.games.dark_eye.catalogue import (
    ABILITIES,
    STYLES,
    find_ability,
    name_and_techniques,
    weapon_word,
)
from affray.games.dark_eye.custom import Custom, Spell
from affray.games.dark_eye.names import hint_in_any_language
from affray.games.dark_eye.printed import Printed
from affray.games.dark_eye.sheet import Scene, Sheet, Switches
from affray.games.dark_eye.spell_catalogue import known_names, written_out
from affray.games.dark_eye.tables import TECHNIQUES
from affray.i18n import FighterName, Label, msg


def faults(encounter: Encounter) -> Iterator[Fault]:
    scene, custom = cast(Scene, encounter.scene), cast(Custom, encounter.custom)
    for field, names in (("ambush", [scene.ambush] if scene.ambush else []), ("surprise", scene.surprise)):
        for name in names:
            if fold(name) not in map(fold, encounter.sides):
                cause = msg("There is no side {name}. {hint}", name=quoted(name), hint=hint(name, encounter.sides))
                yield Fault(("scene", field), cause)
    yield from _spell_faults(custom.spells, ("custom", "spells"), custom)
    for field, own in (("abilities", custom.abilities), ("styles", custom.styles)):
        for place, ability in enumerate(own):
            for key, name in [(one, name) for one in ("not_with", "special_with") for name in getattr(ability, one)]:
                if find_ability(name, custom) is None:
                    yield Fault(("custom", field, place, key), _no_such_ability(name, custom))
    for side, sheets in encounter.sides.items():
        for trail, sheet in _with_summoned(cast(list[Sheet], sheets), ("sides", side)):
            yield from _ability_faults(sheet, trail, custom)
            yield from _spell_faults(sheet.spells, (*trail, "spells"), custom)
            yield from _spell_faults(sheet.liturgies, (*trail, "liturgies"), custom)
            if sheet.lp_lost and sheet.lp_lost >= (lp := Printed(sheet, cast(Switches, encounter.rules), custom).lp):
                cause = msg("{name} has {lp} LP, and must start with at least 1.", name=FighterName(sheet.name), lp=lp)
                yield Fault((*trail, "lp_lost"), cause)


def _with_summoned(sheets: list[Sheet], trail: Trail) -> Iterator[tuple[Trail, Sheet]]:
    for place, sheet in enumerate(sheets):
        yield (*trail, place), sheet
        for number, power in enumerate(sheet.powers):
            for at, effect in enumerate(power.effects):
                yield from _with_summoned(effect.summon, (*trail, place, "powers", number, "effects", at, "summon"))


def _no_such_ability(name: str, custom: Custom) -> str:
    known = [*custom.abilities, *custom.styles, *ABILITIES, *STYLES]
    names = [ability.name for ability in known] + [name for ability in known for name in ability.also]
    return msg(
        "There is no ability or style {name}. {hint} Your own go under `custom`.",
        name=quoted(name),
        hint=hint(name, names),
    )


def _ability_faults(sheet: Sheet, trail: Trail, custom: Custom) -> Iterator[Fault]:
    stated: list[tuple[Trail, str, int]] = [(("styles", place), name, 1) for place, name in enumerate(sheet.styles)]
    stated += [(("abilities", name), name, level) for name, level in sheet.abilities.items()]
    seen = set()
    for where, text, level in stated:
        name, techniques = name_and_techniques(text)
        ability, path = find_ability(name, custom), (*trail, *where)
        if ability is None:
            yield Fault(path, _no_such_ability(name, custom))
            continue
        if level > ability.levels:
            yield Fault(
                path,
                msg(
                    "{ability} goes up to level {most}, not {level}.",
                    ability=Label(ability.name),
                    most=ability.levels,
                    level=level,
                ),
            )
        if (ability.name, techniques) in seen:
            yield Fault(path, msg("{ability} is named twice.", ability=Label(ability.name)))
        seen.add((ability.name, techniques))
        for technique in techniques:
            if technique not in (*TECHNIQUES, *(weapon_word(weapon.name) for weapon in sheet.weapons)):
                advice = hint_in_any_language(technique, TECHNIQUES)
                yield Fault(
                    path, msg("There is no technique or weapon {name}. {hint}", name=quoted(technique), hint=advice)
                )


def _spell_faults(spells: list[Spell], trail: Trail, custom: Custom) -> Iterator[Fault]:
    for place, spell in enumerate(spells):
        if written_out(spell, custom) is None:
            name = spell.like or spell.name
            advice = hint_in_any_language(name, [other for other in known_names(custom) if other != name])
            cause = msg(
                "There is no spell {name}. {hint} For a new one, give its `cost` and what it does, or `by_gm: true`.",
                name=quoted(name),
                hint=advice,
            )
            yield Fault((*trail, place), cause)
