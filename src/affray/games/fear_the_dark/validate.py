"""Checks that span several sheets, or sheets and the scene."""

from collections.abc import Iterable, Iterator
from typing import cast

from affray.formats import limits
from affray.formats.words import fold, hint, quoted
from affray.game_api.power_building import word_among
from affray.game_api.protocol import Encounter, Fault, Trail
from affray.games.fear_the_dark import sheet as stated
from affray.games.fear_the_dark.build_powers import attributes_in
from affray.games.fear_the_dark.rules.rolls import USUAL_ATTRIBUTE
from affray.games.fear_the_dark.zone_plan import ZonePlan
from affray.i18n import FighterName, Joined, msg


def faults(encounter: Encounter) -> Iterator[Fault]:
    scene = cast(stated.Scene, encounter.scene)
    if len(encounter.sides) != 2:
        yield Fault(("sides",), msg("Fear the Dark has exactly two sides: the PCs and the monsters."))
    yield from _repeats(("scene", "zones"), scene.zones)
    plan = None if encounter.map is None else ZonePlan(encounter)
    if plan is not None:
        if wrong := [*_repeats(("map", "zones"), plan.painted), *plan.faults()]:
            yield from wrong
            return
        scene = scene.model_copy(update={"zones": list(plan.cells)})
    yield from _repeats(("scene", "environment"), [peril.name for peril in scene.environment])
    for place, link in enumerate(scene.links):
        for name in link:
            yield from _zone_faults(("scene", "links", place), name, scene)
    for place, peril in enumerate(scene.environment):
        yield from _zone_faults(("scene", "environment", place, "zone"), peril.zone, scene)
    groups: list[tuple[Trail, list[stated.Sheet]]] = [
        *((("sides", side), cast(list[stated.Sheet], sheets)) for side, sheets in encounter.sides.items()),
        *((("scene", "wandering", place), group) for place, group in enumerate(scene.wandering)),
    ]
    for number, (path, sheets) in enumerate(groups):
        yield from _group_faults(path, sheets, scene, plan, pcs=number == 0)
    if sum(_fighter_count(sheets) for _, sheets in groups) > limits.FIGHTERS:
        yield Fault(
            ("sides",),
            msg(
                "There are too many fighters, counting all that can be summoned. The limit is {most}.",
                most=limits.FIGHTERS,
            ),
        )


def warnings(encounter: Encounter) -> Iterator[str]:
    if encounter.map is not None and any(legend.power for legend in encounter.map.legend.values()):
        yield msg("In this game the power of a ground never fires. Give its zone an `environment` in the scene.")
    known = attributes_in(encounter)
    for _, sheet in encounter.sheets():
        for power in cast(stated.Sheet, sheet).powers:
            if power.resist and not word_among(power.resist, known):
                cause = msg(
                    "{name}: nobody here has the attribute {attribute}, so everyone saves against {value}.",
                    name=FighterName(sheet.name),
                    attribute=quoted(power.resist),
                    value=USUAL_ATTRIBUTE,
                )
                yield Joined([cause, hint(power.resist, known)])


def _group_faults(
    path: Trail, sheets: list[stated.Sheet], scene: stated.Scene, plan: ZonePlan | None, pcs: bool
) -> Iterator[Fault]:
    yield from _repeats(path, [name for sheet in sheets for name in sheet.names()])
    for place, sheet in enumerate(sheets):
        here = (*path, place)
        yield from _zone_faults((*here, "zone"), sheet.zone, scene)
        if plan is not None and (misplaced := plan.cell_fault(sheet)):
            yield Fault((*here, "cell"), misplaced)
        if (pcs if sheet.pc is None else sheet.pc) and sheet.has_monster_keys():
            cause = msg(
                "{name} is a PC, and only monsters have attacks, specials or injuries.", name=FighterName(sheet.name)
            )
            advice = msg(
                "Put it on the second side, or mark it as no player's character (`pc`) if it fights for the party."
            )
            yield Fault(here, Joined([cause, advice]))
        stages: list[stated.Sheet | stated.Stage] = [sheet, *sheet.stages()]
        for stage in stages:
            for powers in (stage.attacks, stage.specials):
                yield from _repeats(here, [power.name for power in powers or []])
        specials = {fold(special.name): special.name for special in sheet.all_specials()}
        yield from _repeats(here, [*specials.values(), *(power.name for power in sheet.powers)])
        for number, power in enumerate(sheet.powers):
            for at, effect in enumerate(power.effects):
                yield from _group_faults(
                    (*here, "powers", number, "effects", at, "summon"), effect.summon, scene, plan, False
                )
        for special in sheet.all_specials():
            for fault in _group_faults(here, special.summons, scene, plan, pcs=False):
                yield Fault(here, fault.cause)


def _fighter_count(sheets: list[stated.Sheet]) -> int:
    """The number of fighters, including all that can be summoned."""
    return sum(len(sheet.names()) * (1 + _summoned_count(sheet)) for sheet in sheets)


def _summoned_count(sheet: stated.Sheet) -> int:
    by_powers = [power.most_uses() * _fighter_count(one.summon) for power in sheet.powers for one in power.effects]
    return sum(by_powers) + sum(_fighter_count(special.summons) for special in sheet.all_specials())


def _repeats(path: Trail, names: Iterable[str]) -> Iterator[Fault]:
    seen = set()
    for name in names:
        if fold(name) in seen:
            yield Fault(path, msg("The name {name} is repeated. Use each name only once.", name=quoted(name)))
            return
        seen.add(fold(name))


def _zone_faults(path: Trail, name: str | None, scene: stated.Scene) -> Iterator[Fault]:
    if name is not None and fold(name) not in map(fold, scene.zones):
        advice = hint(name, scene.zones, msg("The zones are")) if scene.zones else msg("List the zones in the scene.")
        yield Fault(path, Joined([msg("There is no zone {name}.", name=quoted(name)), advice]))
