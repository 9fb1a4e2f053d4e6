"""Checks that each power names only what its game and its sheet have."""

from collections.abc import Iterator, Sequence

from affray.encounters.checks import all_sheets
from affray.formats import limits
from affray.formats.field_problems import THE_VALUE, field_cause, with_advice
from affray.formats.words import fold, hint, nearest, quoted
from affray.game_api.power_building import word_among
from affray.game_api.power_sheets import Power, PowerWords, powers_of
from affray.game_api.protocol import Encounter, Fault, Trail
from affray.game_api.sheets import KINDS, Sheet
from affray.i18n import FighterName, Label, ThingName, msg


def power_faults(encounter: Encounter) -> Iterator[Fault]:
    sheets = all_sheets(encounter.sides, encounter.scene, encounter.custom)
    for trail, sheet in sheets:
        words = encounter.game.power_words(sheet, encounter) if powers_of(sheet) else PowerWords()
        names = [fold(power.name) for power in powers_of(sheet)]
        for place, power in enumerate(powers_of(sheet)):
            faults = list(wrong_words(power, words))
            if names.index(names[place]) < place:
                faults.append((("name",), msg("The name {name} is repeated.", name=quoted(power.name))))
            for path, cause in faults:
                yield Fault((*trail, "powers", place, *path), field_cause(sheet.name, ("powers", place, *path), cause))
    total = 0
    for trail, sheet in sheets:
        total += _with_summoned(sheet) if "summon" not in trail else 0
        if total > limits.FIGHTERS:
            cause = msg(
                "With all that powers can summon, there would be more than {limit} fighters. Give them fewer `uses`.",
                limit=limits.FIGHTERS,
            )
            yield Fault(trail, cause)
            return


def _with_summoned(sheet: Sheet) -> int:
    each = sum(power.most_uses() * sum(map(_with_summoned, power.summoned())) for power in powers_of(sheet))
    return len(sheet.names()) * (1 + each)


def wrong_words(power: Power, words: PowerWords) -> Iterator[tuple[Trail, str]]:
    named: list[tuple[Trail, str | None, Sequence[str] | None]] = [
        (("with",), power.weapon, words.weapons if power.when == "hits" else None),
        (("pool",), power.pool, words.pools),
        (("check",), power.check, words.checks),
        (("resist",), power.resist, words.resists),
    ]
    for place, effect in enumerate(power.effects):
        named.append((("effects", place, "condition"), effect.condition, words.conditions))
        named += [(("effects", place, "modifier"), value, words.modifiers) for value in effect.modifier]
    for path, typed, known in named:
        if typed is not None and known is not None and word_among(typed, known) is None:
            wrong = msg("{field} cannot be {value}.", field=THE_VALUE, value=quoted(typed))
            yield path, with_advice(wrong, hint(typed, map(Label, known)) or msg("This sheet has none to choose."))
    if power.cost and not words.pools:
        yield ("cost",), msg("This sheet has no pool to pay from. Limit the power with `uses` or `recharge`.")


def power_warnings(encounter: Encounter) -> Iterator[str]:
    sheets = [sheet for _, sheet in all_sheets(encounter.sides, encounter.scene, encounter.custom)]
    for sheet in sheets:
        for power in powers_of(sheet):
            if power.targets is None:
                yield from _forgotten_targets(FighterName(sheet.name), power)
    yield from _misspelled_kinds(sheets, encounter)


def _forgotten_targets(owner: str, power: Power) -> Iterator[str]:
    """Without `targets`, a breath burns its own user, and healing on a hit goes to the victim."""
    harms = any(effect.damage is not None or effect.push for effect in power.effects)
    heals = any(effect.heal is not None for effect in power.effects)
    does_more = any(effect.condition or effect.modifier or effect.summon for effect in power.effects)
    if power.whom() == "self" and (power.resist or (harms and not heals and not does_more)):
        yield msg(
            "{name}: {power} affects its own user. Say whom it is meant for, such as `targets: enemies`.",
            name=owner,
            power=ThingName(power.name),
        )
    elif power.whom() == "other" and heals:
        yield msg(
            "{name}: {power} heals the opponent. To heal its user, give it `targets: self`, or damage with `drain`.",
            name=owner,
            power=ThingName(power.name),
        )


def _misspelled_kinds(sheets: Sequence[Sheet], encounter: Encounter) -> Iterator[str]:
    """Any word is a kind of damage, so a slip of the pen shows only as a kind that is close to another."""
    watched = [(sheet, kind) for sheet in sheets for kind in _watched_kinds(sheet) if kind not in KINDS]
    if not watched:
        return
    dealt = {effect.kind or "" for sheet in sheets for power in powers_of(sheet) for effect in power.effects}
    dealt |= {kind for sheet in sheets for kind in encounter.game.power_words(sheet, encounter).kinds}
    for sheet, kind in watched:
        if kind not in dealt and (closest := nearest(kind, [*sorted(filter(None, dealt)), *KINDS])):
            yield msg(
                "{name}: nothing here deals damage of the kind {kind}. Did you mean {closest}?",
                name=FighterName(sheet.name),
                kind=quoted(kind),
                closest=quoted(closest),
            )


def _watched_kinds(sheet: Sheet) -> list[str]:
    return [*sheet.resistances, *(kind for power in powers_of(sheet) for kind in power.stopped_by())]
