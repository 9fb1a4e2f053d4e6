"""Resolves paths such as `Bandit 2.weapons.axe.at` to the sheets and values that they name."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from affray.encounters.assembly import outline
from affray.encounters.map_paths import cells_meant, mark_at
from affray.errors import InputError
from affray.formats.models import Model
from affray.formats.places import Place, PlacedDict, Report, placed
from affray.formats.validation import KEYS_ARE
from affray.formats.words import fold, hint, key, name_key, quoted
from affray.game_api.protocol import Encounter, written
from affray.game_api.sheets import Sheet
from affray.game_api.syntax.spellings import other_languages, spellings
from affray.i18n import FighterName, Joined, msg

SECTIONS = ("scene", "rules", "custom")
MAP = "map"
_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")


class Target(NamedTuple):
    """A sheet by its side and position, or a section, whose `position` is None."""

    holder: str
    position: int | None = None
    copy: int | None = None  # which one of a counted sheet's fighters, from 0


def stem_and_number(name: str) -> tuple[str, int | None]:
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def outlines(data: PlacedDict) -> dict[Target, Sheet]:
    return {
        Target(side, position): sheet
        for side, entries in data["sides"].items()
        for position, entry in enumerate(entries)
        if (sheet := outline(entry)) is not None
    }


def fighter_names(sheets: Mapping[Target, Sheet], recounted: Collection[Target]) -> dict[Target, list[str]]:
    """The names that each sheet makes. One whose count was changed skips the numbers that other fighters have."""
    names = {target: sheet.names() for target, sheet in sheets.items() if target not in recounted}
    taken = {fold(name) for own in names.values() for name in own} if recounted else set()
    for target, sheet in sheets.items():
        if target in recounted:
            own = sheet.names()
            if not taken.isdisjoint(map(fold, own)):
                numbered = (f"{sheet.name} {number}" for number in count(1))
                own = list(islice((name for name in numbered if fold(name) not in taken), len(own)))
            names[target] = own
            taken.update(map(fold, own))
    return names


def sheet_paths(encounter: Encounter) -> dict[Target, str]:
    """For each sheet, the start of a path that means it alone: its name, or else its side and position."""
    sheets = {
        Target(side, position): sheet
        for side, entries in encounter.sides.items()
        for position, sheet in enumerate(entries)
    }
    uses = Counter(name_key(sheet.name) for sheet in sheets.values())
    return {
        target: sheet.name
        if uses[name_key(sheet.name)] == 1 and "=" not in sheet.name
        else f"{target.holder}.{target.position}"
        for target, sheet in sheets.items()
    }


def split_path(data: PlacedDict, path: str, recounted: Collection[Target] = ()) -> tuple[list[Target], list[str]]:
    """Split a path into the sheets or section that it names, and the keys that follow."""
    parts = path.split(".")
    if len(parts) < 2 or len(parts) > 40 or not parts[-1].strip():
        raise InputError(msg("{path} must be a name, a dot and a key, like Bandit.count.", path=quoted(path)))
    sheets = outlines(data)
    if key(parts[0]) == MAP and not any(_named(name, sheets, recounted) for _, name in _names_meant(parts, sheets)):
        if data.value(MAP) is None:
            raise InputError(msg("That needs a map, and this fight has none."))
        return [Target(MAP)], _steps(data.value(MAP), parts[1:])
    # A name may hold dots of its own, so the longest that fits is taken.
    for cut, name in _names_meant(parts, sheets):
        if targets := _named(name, sheets, recounted):
            if list(map(key, parts[cut:])) == ["count"]:
                targets = _counted(targets, sheets, name)
            side, position, _ = targets[0]
            return targets, _steps(data.value(side) if position is None else data["sides"][side][position], parts[cut:])
    names = [*dict.fromkeys(name for sheet in sheets.values() for name in (sheet.name, *sheet.names()[:20]))]
    advice = hint(parts[0], [*names, *data["sides"], *SECTIONS], msg("There are"))
    raise InputError(Joined([msg("There is no fighter or side called {name}.", name=quoted(parts[0])), advice]))


def _names_meant(parts: list[str], sheets: Mapping[Target, Sheet]) -> Iterator[tuple[int, str]]:
    """Each name that a path may begin with, and its number of parts: as typed, then read in other languages."""
    typed = [(cut, ".".join(parts[:cut]).strip()) for cut in range(len(parts) - 1, 0, -1)]
    yield from typed
    names = dict.fromkeys(name for at, sheet in sheets.items() for name in (sheet.name, at.holder, *sheet.names()))
    for language in other_languages():
        for text, meant in spellings(names, language).items():
            yield from ((cut, meant[0]) for cut, name in typed if name_key(name) == name_key(text))


def _steps(value: Any, parts: list[str]) -> list[str]:
    """Group the parts of a path into keys. A key or a weapon's name may itself hold dots."""
    steps = []
    while parts:
        there = (size for size in range(len(parts), 1, -1) if value_in(value, [".".join(parts[:size])]) is not None)
        size = next(there, 1)
        steps.append(".".join(parts[:size]).strip())
        value, parts = value_in(value, steps[-1:]), parts[size:]
    return steps


def _counted(targets: list[Target], sheets: dict[Target, Sheet], name: str) -> list[Target]:
    """Of several sheets with one name, pick the one with copies, as that is the one whose `count` is meant."""
    if len(targets) == 1 or any(name_key(sheets[target].name) != name_key(name) for target in targets):
        return targets
    counted = [target for target in targets if sheets[target].count not in (None, 1)]
    return counted if len(counted) == 1 else targets


def _named(name: str, sheets: dict[Target, Sheet], recounted: Collection[Target]) -> list[Target]:
    wanted = name_key(name)
    holder, _, position = name.rpartition(".")
    at = [
        target for target in sheets if str(target.position) == position and name_key(target.holder) == name_key(holder)
    ]
    if at and not any(sheet.name == name for sheet in sheets.values()):
        return at
    side = [target for target in sheets if name_key(target.holder) == wanted]
    if key(name) in SECTIONS and not any(sheet.name == name for sheet in sheets.values()):
        return [Target(key(name))]
    # Where the side `wolves` has a sheet `Wolves`, the letter case tells them apart.
    if side and side[0].holder == name and not any(sheet.name == name for sheet in sheets.values()):
        return side
    whole = [target for target, sheet in sheets.items() if name_key(sheet.name) == wanted]
    if whole or side:
        return whole or side
    for target, names in fighter_names(sheets, recounted).items():
        if name_key(sheets[target].name) == wanted.rpartition("_")[0] and wanted in map(name_key, names):
            return [target._replace(copy=[*map(name_key, names)].index(wanted))]
    return [target for target, sheet in sheets.items() if name_key(stem_and_number(sheet.name)[0]) == wanted]


def position_in(items: Sequence[Any], step: str) -> int | None:
    """An entry of a list, by its number from 0 or by its name."""
    if step.isascii() and step.isdigit() and len(step) < 9:
        return int(step) if int(step) < len(items) else None
    names = [name_key(name) for name in entry_names(items)]
    return names.index(name_key(step)) if step and name_key(step) in names else None


def entry_names(items: Sequence[Any]) -> list[str]:
    return [str(value_in(item, ["name"]) or "") for item in items]


def value_in(value: Any, steps: Sequence[str]) -> Any:
    for step in steps:
        if isinstance(value, dict):
            value = next((item for name, item in value.items() if key(str(name)) == key(step)), None)
        elif isinstance(value, list | tuple) and (position := position_in(value, step)) is not None:
            value = value[position]
        else:
            return None
    return value


def current(encounter: Encounter, target: Target, steps: Sequence[str]) -> Any:
    """The value at a path: the stated one, or else the one that the game derives, or else the default."""
    model: Model
    if target == Target(MAP) and (cells := cells_meant(steps)):
        return mark_at(encounter, cells)
    if target.position is None:
        model = getattr(encounter, target.holder)
    else:
        model = encounter.sides[target.holder][target.position]
    value = value_in(written(model), steps)
    if value is None and isinstance(model, Sheet):
        value = 1 if list(map(key, steps)) == ["count"] else value_in(encounter.game.describe(model, encounter), steps)
    if value is not None:
        return value
    everything = model.model_dump(mode="json", by_alias=True)
    value = value_in(everything, steps)
    if value is None:
        owner = FighterName(model.name) if isinstance(model, Sheet) else target.holder
        advice = "" if key(steps[0]) in map(key, everything) else hint(steps[0], everything, KEYS_ARE)
        lacks = msg("{owner} has no value for {key}.", owner=owner, key=quoted(".".join(steps)))
        raise InputError(Joined([lacks, advice]))
    return value


def is_stated(encounter: Encounter, path: str) -> bool:
    """Whether a sheet has a value of its own at the path. For a side, its first sheet."""
    data = placed(encounter.to_data(), Place(""), Report())
    targets, steps = split_path(data, path)
    side, position, _ = targets[0]
    return position is not None and value_in(data["sides"][side][position], steps) is not None


def value_at(encounter: Encounter, path: str) -> Any:
    """The value that a path has now, as a file would state it. For a side, that of its first sheet."""
    targets, steps = split_path(placed(encounter.to_data(), Place(""), Report()), path)
    return current(encounter, targets[0], steps)
