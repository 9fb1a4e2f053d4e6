"""Lists what the lab can vary in an encounter: values of each sheet and each side, the scene, and the house rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from affray.encounters import Adventure
from affray.encounters.adventure import NO_REST, PARTY, REST_NAMES
from affray.encounters.paths import Target, current, sheet_paths
from affray.errors import InputError
from affray.formats.words import name_key
from affray.game_api.protocol import Encounter, written
from affray.i18n import Joined, ProperName, ThingName, msg
from affray.lab.adventure_setups import Subject
from affray.lab.changes import as_typed
from affray.lab.sweep import stats_of
from affray.web.editor import words
from affray.web.editor.shapes import slots
from affray.web.lab.variables import Variable

_CHANCES = ("0%", "25%", "50%", "75%", "100%")
_LIMITS = ("none", "25%", "50%", "75%")
_YES_OR_NO = ("yes", "no")
_OF_A_POWER = ("chance", "range", "area", "actions", "cost", "uses", "recharge", "resist_modifier")
_OF_AN_EFFECT = ("damage", "heal", "level", "push", "rounds")


def variables_of(subject: Subject) -> dict[str, Variable]:
    found = _of_adventure(subject) if isinstance(subject, Adventure) else _of_encounter(subject)
    return {variable.path: variable for variable in found}


def _of_adventure(adventure: Adventure) -> Iterator[Variable]:
    """Each stage's own keys and foes, and then the party and the house rules."""
    for number, stage in enumerate(adventure.stages, 1):
        name = msg("{name} (stage {number})", name=stage.name, number=number)
        own = partial(Variable, group=Joined([f"{number}.", stage.name]))
        if stage.rest:
            yield own(f"{number}.rest", label=name, now=stage.rest, choices=tuple(REST_NAMES))
        elif number > 1 and not adventure.stages[number - 2].rest:
            label: str = msg("Rest before {name}", name=name)
            yield own(f"{number}.rest", label=label, now=NO_REST, choices=tuple(REST_NAMES))
        if stage.explore:
            yield own(f"{number}.explore", label=Joined([name, msg("Dungeon turns")], ": "), now=stage.explore)
        label = Joined([name, msg("Chance")], ": ")
        yield own(f"{number}.chance", label=label, now=f"{stage.chance}%", choices=_CHANCES)
        for target, path in sheet_paths(stage.fight).items() if stage.fight else ():
            for one in _of_sheet(stage.fight, target, path).values() if stage.fight and target.holder != PARTY else ():
                label = msg("{name} (stage {number})", name=one.label, number=number)
                yield own(f"{number}.{one.path}", label=label, now=one.now, choices=one.choices)
    limit = "none" if adventure.turn_back_at is None else f"{adventure.turn_back_at}%"
    yield Variable("turn_back_at", msg("The party"), msg("Turns back at"), limit, _LIMITS)
    camp = adventure.camp
    shared = _of_encounter(replace(camp, sides={PARTY: camp.sides[PARTY]}))
    yield from (one for one in shared if not one.path.startswith("scene."))


def _of_encounter(encounter: Encounter) -> list[Variable]:
    paths, found = sheet_paths(encounter), list[Variable]()
    party, *foes = encounter.sides
    # The foes come first, as they are what a GM most often changes.
    for side in (*foes, party):
        sheets = [_of_sheet(encounter, target, path) for target, path in paths.items() if target.holder == side]
        found += [variable for own in sheets for variable in own.values()]
        # A sheet that has the side's name hides the side from a path.
        if len(sheets) > 1 and "=" not in side and all(sheet.name != side for _, sheet in encounter.sheets()):
            found += _of_side(side, sheets)
    return [*found, *_of_sections(encounter)]


def _of_sheet(encounter: Encounter, target: Target, path: str) -> dict[str, Variable]:
    """A sheet's variables, by their paths within it."""
    assert target.position is not None
    sheet, game = encounter.sides[target.holder][target.position], encounter.game
    name: str = ProperName(sheet.name)
    if sum(name_key(other.name) == name_key(sheet.name) for _, other in encounter.sheets()) > 1:
        name = msg(
            "{name} ({side}, sheet {number})", name=name, side=ProperName(target.holder), number=target.position + 1
        )
    variable = partial(Variable, group=name, fighter=sheet.name, sheet_path=path)
    found = {"count": variable(f"{path}.count", label=msg("Number of {name}", name=name), now=len(sheet.names()))}
    stated = written(sheet)
    truths = [slot.key for slot in slots(type(sheet)).values() if slot.shape.kind == "truth" and slot.key != "pc"]
    for stat in (*_of_each_entry(stats_of(encounter, path), stated), *truths, *_of_powers(stated)):
        with suppress(InputError):
            steps = stat.split(".")
            now = current(encounter, target, steps)
            if not isinstance(now, list | dict):
                label = msg("{name} {stat}", name=name, stat=_stat(stated, steps))
                choices = _YES_OR_NO if isinstance(now, bool) else ()
                found[stat] = variable(f"{path}.{stat}", label=label, now=now, choices=choices)
    label = msg("{name} tactic", name=name)
    found["tactic"] = variable(f"{path}.tactic", label=label, now=sheet.tactic, choices=tuple(game.tactics))
    return found


def _of_side(side: str, sheets: list[dict[str, Variable]]) -> Iterator[Variable]:
    """A variable for each value that every sheet of the side has."""
    name = msg("Everyone in {side}", side=ProperName(side))
    for stat, first in sheets[0].items():
        if all(stat in own for own in sheets):
            steps = stat.split(".")
            if steps[0] == "powers":
                continue  # the first powers of two sheets have nothing in common
            if stat == "count":
                what: str = msg("number of each kind")
            elif len(steps) > 2 and steps[1].isdigit():
                what = Joined([words.one_of(words.label(steps[0])), int(steps[1]) + 1, words.named(steps[-1])])
            else:
                what = words.named(steps[-1])
            mixed = any(own[stat].now != first.now for own in sheets)
            label = Joined([name, what], ": ")
            yield Variable(f"{side}.{stat}", name, label, None if mixed else first.now, first.choices, mixed=mixed)


def _of_each_entry(stats: list[str], sheet: dict[str, Any]) -> Iterator[str]:
    """Repeat the stats that a game names for a list's first entry, such as a weapon, for every entry."""
    for key, group in groupby(stats, lambda stat: stat.partition(".0.")[0]):
        alike = list(group)
        for place in range(len(sheet[key]) if isinstance(sheet.get(key), list) else 1):
            yield from (stat.replace(".0.", f".{place}.", 1) for stat in alike)


def _of_powers(sheet: dict[str, Any]) -> Iterator[str]:
    """The numbers and dice that the sheet's powers state."""
    for place, power in enumerate(sheet.get("powers", ())):
        yield from (f"powers.{place}.{key}" for key in _OF_A_POWER if key in power)
        for number, effect in enumerate(power.get("effects", ())):
            yield from (f"powers.{place}.effects.{number}.{key}" for key in _OF_AN_EFFECT if key in effect)


def _stat(sheet: Any, steps: list[str]) -> str:
    """A stat's label. `weapons.0.at` becomes "club AT" if the first weapon is a club."""
    if len(steps) > 2 and steps[1].isdigit():
        with suppress(LookupError, TypeError):
            later_effect = f"({int(steps[3]) + 1})" if steps[2] == "effects" and steps[3] != "0" else ""
            return Joined([ThingName(sheet[steps[0]][int(steps[1])]["name"]), words.named(steps[-1]), later_effect])
    return words.named(steps[-1])


def _of_sections(encounter: Encounter) -> Iterator[Variable]:
    for group, prefix, model in ((msg("Scene"), "scene.", encounter.scene), (msg("House rules"), "", encounter.rules)):
        for slot in slots(type(model)).values():
            variable = partial(Variable, prefix + slot.key, group, slot.label)
            if slot.shape.kind in ("number", "choice", "truth"):
                choices = (True, False) if slot.shape.kind == "truth" else slot.shape.choices
                yield variable(getattr(model, slot.name), tuple(map(words.typed, choices)))
            elif model is encounter.rules:
                yield variable(as_typed(model.model_dump(mode="json")[slot.name]), whole=True)
