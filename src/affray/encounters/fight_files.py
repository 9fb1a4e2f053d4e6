"""Finds the fight that a stage names, and writes out what it uses."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from affray.encounters.adventure import SECTIONS
from affray.encounters.bundles import bundled, bundled_encounter
from affray.encounters.headers import stated_game
from affray.encounters.uses import Origin, Resolver
from affray.errors import InputError
from affray.formats import limits
from affray.formats.documents import read_document
from affray.formats.places import Place, PlacedDict, PlacedList, Report, as_list, placed
from affray.formats.text import read_bytes
from affray.formats.words import did_you_mean, fold, nearest, quoted
from affray.game_api.protocol import AnyGame
from affray.i18n import Joined, msg

FOES = "foes"  # the side of a fight that is only a list of sheets


class FightFile(NamedTuple):
    document: PlacedDict  # with every `use` of a sheet written out
    origin: Origin
    source: str  # empty for a fight that the adventure writes out


def read_fight(stated: Any, place: Place, game: AnyGame, origin: Origin, report: Report) -> FightFile:
    if isinstance(stated, PlacedDict) and stated.spelling("use") and len(stated) == 1:
        stated = stated.value("use")
    source = ""
    if isinstance(stated, str) and 0 < len(source := stated.strip()) < limits.TEXT:
        stated, origin = _named(source, place, game, origin, report)
        if isinstance(stated, PlacedDict) and stated.spelling("stages"):
            report.stop(place, msg("{name} is an adventure, and a stage takes one fight.", name=quoted(source)))
        if not isinstance(stated, PlacedDict) or stated.value("sides") is None:
            report.stop(place, msg("{name} is not an encounter: it has no `sides`.", name=quoted(source)))
    if stated and (isinstance(stated, PlacedList) or _is_sheet(stated)):
        foes, stated = stated, placed({"sides": {}}, place, report)
        stated["sides"].put(FOES, foes, place)
    if not isinstance(stated, PlacedDict) or stated.value("sides") is None:
        report.stop(place, msg("`fight` takes a file, a bundled name, a list of foes, or an encounter with `sides`."))
    if (own := stated_game(stated, report)) is not None and own.name != game.name:
        cause = msg(
            "{name} is for {stated}, not {wanted}.", name=quoted(source or "fight"), stated=own.name, wanted=game.name
        )
        report.stop(place, cause)
    return FightFile(_written_out(stated, game, origin, report), origin, source)


def _is_sheet(stated: Any) -> bool:
    if not isinstance(stated, PlacedDict) or stated.spelling("sides"):
        return False
    return bool(stated.spelling("use") or stated.spelling("name"))


def _named(name: str, place: Place, game: AnyGame, origin: Origin, report: Report) -> tuple[Any, Origin]:
    if path := origin.file(name):
        return _document(path, os.path.normpath(path), report), origin.inside(path)
    stored = origin.find(game, name) if origin.find else None
    if stored is not None and "sides" in stored:
        return placed(dict(stored), Place(name), report), origin
    item = bundled_encounter(name, ("encounter", "adventure"))
    if item is None:
        report.stop(place, _not_found(name, origin, game))
    return _document(item.path, item.path.name, report), Origin()


def _not_found(name: str, origin: Origin, game: AnyGame) -> str:
    if cause := origin.out_of_reach(name):
        return cause
    if any(item.is_sheet and fold(item.name) == fold(name) for item in bundled(game)):
        line = quoted(f"fight: [{{use: {name}}}]")
        return msg("{name} is a sheet. For a fight against it, write {line}.", name=quoted(name), line=line)
    names = [item.name for item in bundled(game) if item.kind == "encounter"]
    closest = nearest(name, names + origin.files_like(name))
    return Joined([msg("There is no file or bundled fight called {name}.", name=quoted(name)), did_you_mean(closest)])


def _document(path: Path, label: str, report: Report) -> Any:
    try:
        content = read_bytes(path, limits.ENCOUNTER_BYTES)
    except InputError as error:
        report.stop(Place(label), str(error))
    return read_document(content, label, report)


def _written_out(stated: PlacedDict, game: AnyGame, origin: Origin, report: Report) -> PlacedDict:
    resolver, fight = Resolver(game, report), stated.without("game")
    fight.put("game", game.name, stated.place)
    for name in SECTIONS:
        if stated.value(name) is not None:
            fight.put(name, resolver.value(stated.value(name), stated.place_of(name), origin, 2), stated.place_of(name))
    listed, place = stated.value("sides"), stated.place_of("sides")
    if not isinstance(listed, PlacedDict) or not listed:
        report.stop(
            place, msg("sides must give each side's name and then its sheets, not {value}.", value=quoted(listed))
        )
    sides = PlacedDict(listed.place)
    for side, entries in listed.items():
        at = listed.places[side]
        sides.put(side, resolver.value(as_list(entries, at), at, origin, 3), at)
    fight.put("sides", sides, place)
    return fight


def override(fight: PlacedDict, sections: PlacedDict) -> None:
    """Lay rules, a scene and custom content over a fight's. Lists under `custom` are joined, by name."""
    for section in SECTIONS:
        over, under = sections.value(section), fight.value(section)
        if over is None or over == []:
            continue
        if not isinstance(over, PlacedDict):
            fight.put(section, over, sections.place_of(section))
            continue
        merged = under.without() if isinstance(under, PlacedDict) else PlacedDict(over.place)
        for name, value in over.items():
            joins = section == "custom" and isinstance(value, PlacedList) and isinstance(merged.value(name), PlacedList)
            merged.put(name, _joined(value, merged.value(name)) if joins else value, over.places[name])
        if under is None or under == [] or isinstance(under, PlacedDict):
            fight.put(section, merged, fight.place_of(section) if under else sections.place_of(section))


def _joined(over: PlacedList, under: PlacedList) -> PlacedList:
    items, taken = PlacedList(over.place), [_name_of(item) for item in over]
    for item, place in zip([*over, *under], [*over.places, *under.places], strict=True):
        if len(items) < len(over) or _name_of(item) not in taken:
            items.put(item, place)
    return items


def _name_of(item: Any) -> str:
    return fold(str(item.value("name") if isinstance(item, PlacedDict) else item))
