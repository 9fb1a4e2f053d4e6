"""Turns placed data into a checked encounter."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from affray.encounters import checks
from affray.encounters.headers import check_format, required_game
from affray.encounters.map_checks import checked_map, map_faults, map_warnings, placing_faults
from affray.encounters.map_files import written_out_map
from affray.encounters.power_checks import power_faults, power_warnings
from affray.encounters.sheet_files import not_a_sheet
from affray.encounters.uses import Origin, Resolver
from affray.formats import limits, values
from affray.formats.field_problems import field_cause, said_of
from affray.formats.places import TOO_MANY_FIGHTERS, Place, PlacedDict, PlacedList, Report, as_list, follow
from affray.formats.validation import ModelT, checked
from affray.formats.words import name_key, quoted
from affray.game_api.protocol import AnyGame, Encounter, Fault, game_names
from affray.game_api.sheets import Scene, Sheet
from affray.i18n import Joined, msg

KEYS = ("format", "game", "title", "rules", "scene", "custom", "map", "sides")
NOT_ONE_FIGHT = msg("This is an adventure, and a single encounter is needed here. Name one of its fights.")


def build(document: Any, file: str, origin: Origin, report: Report) -> Encounter:
    """Check a document and return its encounter.

    One EncounterError has all problems, with those already in `report`.
    """
    game = _read_top(document, file, report)
    title = _title(document, report)
    data = _written_out(document, Resolver(game, report), origin, report)
    rules = _section(game.switches, data, "rules", report)
    scene = _section(game.scene, data, "scene", report)
    custom = _section(game.custom, data, "custom", report)

    stated_map, battle_map = document.value("map"), None
    if stated_map is not None:
        place = document.place_of("map")
        data.put("map", written_out_map(stated_map, place, origin, report, game), place)
        battle_map = checked_map(data["map"], place, report)

    sides: dict[str, list[Sheet]] = {}
    # A sheet with a fault elsewhere still has a name, a count and a tactic to check.
    outlines: dict[str, list[Sheet | None]] = {}
    whole = stated_map is None or battle_map is not None
    for side, entries in data["sides"].items():
        sides[side], outlines[side] = [], []
        for index, (entry, place) in enumerate(zip(entries, entries.places, strict=True)):
            sheet = check_sheet(game, entry, place, f"sides.{side}.{index}", report)
            if sheet is None:
                whole = False
            else:
                sides[side].append(sheet)
            outlines[side].append(sheet or outline(entry))

    def note(faults: Iterable[Fault]) -> None:
        for path, cause in faults:
            report.add(follow(data, Place(file), path).place, cause)

    everyone = checks.all_sheets(outlines, scene, custom)
    on_sides = [(trail, sheet) for trail, sheet in everyone if trail[0] == "sides" and len(trail) == 3]
    too_many = list(checks.too_many_fighters(everyone))
    note(too_many or checks.repeated_names(on_sides))
    note(checks.unknown_tactics(game, everyone))
    alliances = list(checks.alliance_faults(list(sides), _allies(scene, data)))
    note(alliances)

    if (
        rules is None
        or scene is None
        or custom is None
        or not whole
        or too_many
        or alliances
        or not _has_two_sides(sides)
    ):
        report.raise_any()
    assert rules is not None and scene is not None and custom is not None
    encounter = Encounter(game, title, rules, _with_real_allies(scene, sides), custom, sides, map=battle_map)
    note(power_faults(encounter))
    note(map_faults(encounter))
    report.raise_any()
    note(game.faults(encounter))
    report.raise_any()
    note(placing_faults(encounter))
    report.raise_any()
    note(checks.priority_faults(encounter))
    report.raise_any()
    if not checks.starts_with_a_fight(encounter):
        report.warn(checks.NO_FIGHT)
    for warning in (*game.warnings(encounter), *power_warnings(encounter), *map_warnings(encounter)):
        report.warn(warning)
    return replace(encounter, warnings=tuple(report.warnings))


def check_sheet(game: AnyGame, entry: Any, place: Place, fallback: str, report: Report) -> Sheet | None:
    if not isinstance(entry, PlacedDict):
        advice = msg("For a bundled sheet or a file, write {line}.", line=quoted(f"use: {entry}"))
        report.add(place, Joined([not_a_sheet(entry), advice if isinstance(entry, str) else ""]))
        return None
    try:
        owner = values.name(entry.value("name"))
    except ValueError:
        owner = fallback
    return checked(game.sheet, entry, place, owner, report)


def outline(entry: Any) -> Sheet | None:
    """The name, count and tactic of a sheet whose other keys may be wrong."""
    if not isinstance(entry, PlacedDict):
        return None
    try:
        return Sheet.model_validate({name: entry.value(name) for name in ("name", "count", "tactic")})
    except ValidationError:
        return None


def _read_top(document: Any, file: str, report: Report) -> AnyGame:
    if document is None:
        report.stop(Place(file), msg("The file is empty. An encounter needs the keys game and sides."))
    if not isinstance(document, PlacedDict):
        line = document.place.line if isinstance(document, PlacedList) else 0
        report.stop(
            Place(file, line),
            msg(
                "This is not an encounter, but {value}. An encounter needs the keys game and sides.",
                value=quoted(document),
            ),
        )
    check_format(document, report)
    if document.spelling("stages"):
        report.stop(document.place_of("stages"), NOT_ONE_FIGHT)
    if document.spelling("sides") is None and (document.spelling("name") or document.spelling("sheets")):
        report.stop(
            document.place,
            msg("This seems to be a sheet, not an encounter. Add it to a side of an encounter with `use`."),
        )
    missing = msg("The encounter needs the key game: one of {games}.", games=", ".join(game_names()))
    return required_game(document, KEYS, missing, report)


def _title(document: PlacedDict, report: Report) -> str:
    try:
        return "" if document.value("title") is None else values.text(document.value("title"))
    except ValueError as error:
        report.add(document.place_of("title"), field_cause("", ["title"], str(error)))
        return ""


def _written_out(document: PlacedDict, resolver: Resolver, origin: Origin, report: Report) -> PlacedDict:
    """The sections with every `use` expanded, and the sides as lists under their tidied names."""
    sides = _sides(document.value("sides"), document.place_of("sides"), report)
    data = PlacedDict(document.place)
    for name in ("rules", "scene", "custom"):
        if document.value(name) is not None:
            place = document.place_of(name)
            data.put(name, resolver.value(document.value(name), place, origin, 2), place)
    listed = 0
    for side, entries in sides.items():
        sides[side] = resolver.value(entries, sides.places[side], origin, 3)
        listed += len(sides[side])
        if listed > limits.FIGHTERS:
            report.stop(sides.places[side], TOO_MANY_FIGHTERS)
    data.put("sides", sides, sides.place)
    return data


def _sides(stated: Any, place: Place, report: Report) -> PlacedDict:
    sides = PlacedDict(place)
    stated = PlacedDict(place) if stated is None else stated
    if not isinstance(stated, PlacedDict):
        report.add(
            place, msg("sides must give each side's name and then its sheets, not {value}.", value=quoted(stated))
        )
        return sides
    if len(stated) < 2:
        report.add(place, msg("The encounter needs two or more sides under sides."))
    seen: set[str] = set()
    for typed, entries in stated.items():
        side_place = stated.places[typed]
        try:
            side = values.name(typed)
        except ValueError as error:
            report.add(side_place, said_of(msg("A side's name"), str(error)))
            continue
        if name_key(side) in seen:
            report.add(side_place, msg("The side {side} is repeated.", side=quoted(side)))
            continue
        seen.add(name_key(side))
        entries = as_list(entries, side_place)
        if not entries:
            report.add(side_place, msg("The side {side} has no fighters.", side=quoted(side)))
        sides.put(side, entries, side_place)
    return sides


def _has_two_sides(sides: dict[str, list[Sheet]]) -> bool:
    return len(sides) > 1 and all(sides.values())


def _section(model: type[ModelT], data: PlacedDict, name: str, report: Report) -> ModelT | None:
    stated = data.value(name)
    return checked(model, {} if stated is None or stated == [] else stated, data.place_of(name), name, report)


def _allies(scene: Scene | None, data: PlacedDict) -> list[list[str]]:
    if scene is not None:
        return scene.allies
    try:
        stated = data.value("scene")
        return Scene.model_validate({"allies": stated.value("allies")}).allies if isinstance(stated, PlacedDict) else []
    except ValidationError:
        return []


def _with_real_allies(scene: Scene, sides: Iterable[str]) -> Scene:
    """The scene with its allies spelled exactly as the sides are, so that later code can compare names directly."""
    if not scene.allies:
        return scene
    real = {name_key(side): side for side in sides}
    allies = [[real[name_key(side)] for side in group] for group in scene.allies]
    return scene.model_copy(update={"allies": allies})
