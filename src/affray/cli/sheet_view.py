"""Prints each fighter's derived values for `show`."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from affray.cli.adventure_view import described_stages, print_plan
from affray.cli.map_view import print_map
from affray.cli.output import bracketed, console, print_hanging, print_json, warn
from affray.encounters import Adventure, Sheets, read_any, vary_any
from affray.errors import InputError
from affray.game_api.power_sheets import Power, powers_of
from affray.game_api.protocol import Encounter, written
from affray.game_api.sheets import Sheet
from affray.game_api.stat_blocks import resistance_items
from affray.i18n import DiceText, FighterName, Joined, Label, ProperName, ThingName, msg, number
from affray.table.views.starting_map import starting_map


def described(
    file: str, game: str | None, tactics: list[str] | None, rules: list[str], sets: list[str]
) -> dict[str, Any]:
    return _described(_read(file, game, tactics, rules, sets), as_json=True)


def show_file(
    file: str, game: str | None, tactics: list[str] | None, rules: list[str], sets: list[str], as_json: bool
) -> None:
    encounter = _read(file, game, tactics, rules, sets)
    found = _described(encounter, as_json)
    if as_json:
        print_json(found)
    else:
        _print_described(encounter, found)


def _read(
    file: str, game: str | None, tactics: list[str] | None, rules: list[str], sets: list[str]
) -> Encounter | Adventure:
    found = read_any(file, game)
    if not isinstance(found, Sheets):
        return vary_any(found, tactic=tactics, rules=rules, sets=sets)
    if tactics or rules or sets:
        raise InputError(msg("--tactic, --rule and --set need a whole encounter, and this file has only sheets."))
    return found.alone()


def _described(encounter: Encounter | Adventure, as_json: bool) -> dict[str, Any]:
    if isinstance(encounter, Adventure):
        party = _described(encounter.camp, as_json)
        return party | {"warnings": list(encounter.warnings)} | described_stages(encounter)
    shown: dict[str, Any] = {"game": encounter.game.name} | (
        {} if "" in encounter.sides else {"title": encounter.title}
    )
    shown |= {"warnings": list(encounter.warnings), "fighters": _fighters(encounter, as_json)}
    return shown | ({"map": asdict(starting_map(encounter).view)} if encounter.map else {})


def _fighters(encounter: Encounter, as_json: bool) -> list[dict[str, Any]]:
    describe = encounter.game.describe_as_json if as_json else encounter.game.describe
    fighters = []
    for side, sheet in encounter.sheets():
        values = describe(sheet, encounter) | ({"side": side} if side else {})
        if powers := [_power(power, sheet, encounter) for power in powers_of(sheet)]:
            values["powers"] = powers
        if sheet.resistances:
            values["resistances"] = dict(sheet.resistances)
        fighters += [
            values | {"name": name} | ({"notes": sheet.notes} if sheet.notes else {}) for name in sheet.names()
        ]
    return fighters


def _power(power: Power, sheet: Sheet, encounter: Encounter) -> dict[str, Any]:
    game = encounter.game
    return written(power) | {"text": game.power_text.sentence(game.ready_power(power, sheet, encounter))}


def _print_described(encounter: Encounter | Adventure, found: Mapping[str, Any]) -> None:
    out = console()
    out.print(
        Joined([ProperName(found["title"]), bracketed(found["game"])]) if found.get("title") else found["game"],
        style="bold",
    )
    alike: dict[str, tuple[list[str], dict[str, Any]]] = {}
    for fighter in found["fighters"]:
        values = {key: value for key, value in fighter.items() if key != "name"}
        alike.setdefault(repr(values), ([], values))[0].append(fighter["name"])
    for names, values in alike.values():
        side = bracketed(ProperName(values.pop("side", "")))
        out.print()
        out.print(Joined([Joined(map(FighterName, names), ", "), side]), style="bold")
        for line in filter(None, _lines(values)):
            print_hanging(out, line, 2, 4)
    if isinstance(encounter, Adventure):
        print_plan(encounter)
    elif encounter.map:
        out.print()
        print_map(out, starting_map(encounter, out.options.ascii_only))
    for warning in found["warnings"]:
        warn(msg("Warning: {warning}", warning=warning))


def _lines(values: Mapping[str, Any]) -> list[str]:
    """Lay out values: the simple ones on one line, then a line for each group and each named item."""
    single = {}
    lines: list[str] = []
    for key, value in values.items():
        if key == "powers":
            lines += [Joined([ThingName(power["name"]), power["text"]], ": ") for power in value]
        elif key == "resistances":
            lines += [Joined([item.name, item.value], ": ") for item in resistance_items(value)]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [_named(item) for item in value]
        elif key == "notes":
            lines += [msg("Note: {note}", note=ThingName(note)) for note in value]
        elif value and (isinstance(value, dict) or (isinstance(value, list) and isinstance(value[0], str))):
            lines.append(Joined([_label(key), _text(value)], ": "))
        else:
            single[key] = value
    return [_text(single), *lines]


def _named(item: Mapping[str, Any]) -> str:
    rest = _text({key: value for key, value in item.items() if key != "name"})
    return Joined([ThingName(item.get("name") or ""), rest], ": ")


def _label(key: str) -> str:
    return Label(key.upper() if len(key) <= 3 else key.replace("_", " "))


def _entry(key: str, values: Mapping[str, Any]) -> str:
    """A value with its label. `damage_why` explains `damage`, and follows it in brackets."""
    value, why = values[key], values.get(f"{key}_why")
    return Joined([_label(key), "" if value is True else _text(value), bracketed(why or "")])


def _text(value: Any) -> str:
    if isinstance(value, dict):
        shown = {
            key: one for key, one in value.items() if one is not None and one is not False and one not in ("", [], {})
        }
        return Joined((_entry(key, shown) for key in shown if not key.endswith("_why")), ", ")
    if isinstance(value, list):
        return Joined(map(_text, value), "/" if all(isinstance(one, int) for one in value) else ", ")
    if isinstance(value, float):
        return number(value)
    return DiceText(value) if re.fullmatch(r"[-+d\d]+", str(value)) else Label(str(value))
