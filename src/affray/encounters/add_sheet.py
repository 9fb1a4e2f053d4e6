"""Adds a sheet to an encounter whose fight is under way."""

from typing import Any

from affray.encounters import checks
from affray.encounters.assembly import build, outline
from affray.encounters.overrides import Draft
from affray.encounters.paths import stem_and_number
from affray.encounters.sheet_files import own_contents
from affray.encounters.uses import Find, Origin, Resolver
from affray.formats import limits
from affray.formats.places import TOO_MANY_FIGHTERS, Place, PlacedDict, PlacedList, placed
from affray.formats.words import fold, name_key
from affray.game_api.protocol import Encounter, Roster
from affray.i18n import msg


def with_sheet(encounter: Encounter, side: str, sheet_data: Any, *, find: Find | None = None) -> Encounter:
    """Add a sheet (or several) to the end of a side, which may be new. No existing fighter is renamed."""
    draft, place = Draft(encounter), Place("")
    report, sides = draft.report, draft.data["sides"]
    contents = own_contents(placed(sheet_data, place, report), place, report)
    if contents.game is not None and contents.game.name != encounter.game.name:
        report.stop(
            place,
            msg("This sheet is for {stated}, not {wanted}.", stated=contents.game.name, wanted=encounter.game.name),
        )
    side = next((name for name in sides if name_key(name) == name_key(side)), side)
    if side not in sides:
        sides.put(side, PlacedList(place), place)

    everyone = checks.all_sheets(encounter.sides, encounter.scene)
    taken = {fold(name) for _, sheet in everyone for name in sheet.names()}
    taken |= {fold(entry.name) for entry, _ in Roster(encounter).entries}
    resolver = Resolver(encounter.game, report)
    for entry in contents.sheets:
        for data in resolver.several(entry, Origin(find=find), 4):
            for newcomer in _named_apart(data, taken):
                sides[side].put(newcomer, place)
            if len(taken) > limits.FIGHTERS:
                report.stop(place, TOO_MANY_FIGHTERS)
    report.raise_any()
    return build(draft.data, "", Origin(), report)


def _named_apart(data: PlacedDict, taken: set[str]) -> list[PlacedDict]:
    """The sheet, or numbered copies of its fighters if its name is in use. Adds their names to `taken`."""
    sheet = outline(data)
    if sheet is None:
        return [data]
    names = sheet.names()
    # A lone Bandit beside Bandit 1 and Bandit 2 would be hard to tell from them in a move.
    stem = stem_and_number(sheet.name)[0] if fold(sheet.name) in taken else sheet.name
    numbers = [number or 1 for other, number in map(stem_and_number, taken) if other == fold(stem)]
    if not numbers:
        taken.update(map(fold, names))
        return [data]
    copies = []
    for number in range(max(numbers) + 1, max(numbers) + 1 + len(names)):
        copy = data.without("count", "short_name")
        copy.put("name", f"{stem} {number}", data.place)
        taken.add(fold(f"{stem} {number}"))
        copies.append(copy)
    return copies
