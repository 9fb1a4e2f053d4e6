"""Replaces every `use` with the sheet that it names, overridden by the keys beside it."""

import os
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from affray.encounters.bundles import bundled_sheets, is_called
from affray.encounters.sheet_files import Contents, own_contents, read_contents
from affray.errors import EncounterError, InputError
from affray.formats import limits
from affray.formats.places import Budget, Place, PlacedDict, PlacedList, Report, placed
from affray.formats.text import read_bytes
from affray.formats.validation import Incomplete
from affray.formats.words import choice_named, did_you_mean, hint, key, name_key, nearest, quoted
from affray.game_api.protocol import AnyGame
from affray.i18n import Joined, msg

_LONGEST_PATH = 1000
_MOST_FILES = 200  # that are compared with a mistyped name
_LARGEST_NUMBER = 10**20  # the largest number that `use` accepts as a name


class Find(Protocol):
    """Gives the stored sheet or map that a `use` names, if there is one."""

    def __call__(self, game: AnyGame, name: str, /, *, is_map: bool = False) -> Mapping[str, Any] | None: ...


class Origin(NamedTuple):
    """Where data came from, which decides what its `use` may reach."""

    folder: Path | None = None  # None if `use` may not read files
    find: Find | None = None
    chain: tuple[str, ...] = ()  # the `use` sources that led here
    picture: str | None = None  # a picture's file that was found earlier, and may be named without a folder

    def file(self, name: str) -> Path | None:
        """The file of this name, which may be written with the slashes of another system."""
        paths = [self.folder / spelling for spelling in (name, name.replace("\\", "/"))] if self.folder else []
        return next(filter(_is_file, paths), None)

    def inside(self, path: Path) -> "Origin":
        """The origin of what that file holds."""
        return Origin(path.parent, chain=(*self.chain, str(path.resolve())))

    def files_like(self, name: str) -> list[str]:
        """The files in the folder that `name` points to, each written with the same folder prefix as `name`."""
        parent = Path(name).parent
        try:
            listed = islice((self.folder / parent).iterdir(), _MOST_FILES) if self.folder else ()
            return [str(parent / path.name) for path in listed]
        except (OSError, ValueError):
            return []

    def out_of_reach(self, name: str) -> str:
        """The error for a name that looks like a file, where none may be read. Otherwise empty."""
        if self.folder is not None or not any(mark in name for mark in "./\\"):
            return ""
        return msg(
            "{name} is a file, and other files cannot be read from here. Import it, or paste its contents here.",
            name=quoted(name),
        )


class _Source(NamedTuple):
    identity: str
    label: str
    read: Callable[[Report], Contents]
    folder: Path | None = None
    find: Find | None = None


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


class Resolver:
    def __init__(self, game: AnyGame, report: Report) -> None:
        self._game = game
        self._report = report
        self._budget = Budget(report)
        self._sources: dict[tuple[str, Path | None, bool], _Source | None] = {}
        self._contents: dict[str, Contents | None] = {}

    def value(self, value: Any, place: Place, origin: Origin, depth: int) -> Any:
        """A copy of `value` with no `use` left in it."""
        if isinstance(value, PlacedDict):
            sheets = self.several(value, origin, depth)
            return sheets[0] if len(sheets) == 1 else _listed(sheets, place)
        self._budget.spend(value, depth, place)
        if not isinstance(value, PlacedList):
            return value
        items = PlacedList(value.place)
        for item, item_place in zip(value, value.places, strict=True):
            if isinstance(item, PlacedDict):
                for sheet in self.several(item, origin, depth + 1):
                    items.put(sheet, item_place)
            else:
                items.put(self.value(item, item_place, origin, depth + 1), item_place)
        return items

    def several(self, data: PlacedDict, origin: Origin, depth: int) -> list[PlacedDict]:
        """The mappings that `data` stands for: more than one if it uses a file of several sheets."""
        if data.spelling("use") is None:
            return [self._entries(data, origin, depth)]
        overrides = data.without("use")
        used = self._used(data.value("use"), data.place_of("use"), origin, depth) or [Incomplete(data.place)]
        return [overlaid(sheet, self._entries(overrides, origin, depth)) for sheet in used]

    def _entries(self, data: PlacedDict, origin: Origin, depth: int) -> PlacedDict:
        self._budget.spend(data, depth, data.place)
        entries = PlacedDict(data.place)
        for name, value in data.items():
            place = data.places[name]
            self._budget.spend(name, depth, place)
            if key(name) == "tactic" and isinstance(value, str):
                # A sheet's model does not know its game's tactics, so a translated one is replaced here.
                value = choice_named(value, self._game.tactics) or value
            if key(name) == "summon" and isinstance(value, str):
                value = placed({"use": value}, place, self._report)
            entries.put(name, self.value(value, place, origin, depth + 1), place)
        return entries

    def _used(self, name: object, place: Place, origin: Origin, depth: int) -> list[PlacedDict]:
        is_text = isinstance(name, str) or (type(name) is int and abs(name) <= _LARGEST_NUMBER)
        if not is_text or not 0 < len(str(name)) < _LONGEST_PATH:
            self._report.add(place, msg("use must name one file or bundled sheet, not {value}.", value=quoted(name)))
            return []
        name = str(name).strip()
        source = self._source(name, origin)
        if source is None:
            self._report.add(place, self._not_found(name, origin))
        elif source.identity in origin.chain:
            self._report.add(place, msg("use forms a cycle: {name} leads back to itself.", name=quoted(name)))
        elif len(origin.chain) >= limits.DEPTH:
            self._report.add(place, msg("use is chained too deeply: the limit is {limit} files.", limit=limits.DEPTH))
        elif (contents := self._read(source)) is not None:
            if contents.game is None or contents.game.name == self._game.name:
                inside = Origin(source.folder, source.find, (*origin.chain, source.identity))
                return [sheet for data in contents.sheets for sheet in self.several(data, inside, depth)]
            self._report.add(
                place,
                msg(
                    "{name} is for {stated}, not {wanted}.",
                    name=quoted(name),
                    stated=contents.game.name,
                    wanted=self._game.name,
                ),
            )
        return []

    def _read(self, source: _Source) -> Contents | None:
        if source.identity not in self._contents:
            self._contents[source.identity] = None
            # A report of its own lets the using file be checked further when this one cannot be read.
            own = Report()
            try:
                self._contents[source.identity] = source.read(own)
                own.raise_any()
            except EncounterError as error:
                for problem in error.problems:
                    self._report.add(Place(problem.file, problem.line), problem.cause)
            except InputError as error:
                self._report.add(Place(source.label), str(error))
            for warning in own.warnings:
                self._report.warn(warning)
        return self._contents[source.identity]

    def _source(self, name: str, origin: Origin) -> _Source | None:
        asked = (name, origin.folder, origin.find is None)
        if asked not in self._sources:
            self._sources[asked] = self._on_disk(name, origin) or self._stored(name, origin) or self._bundled(name)
        return self._sources[asked]

    def _on_disk(self, name: str, origin: Origin) -> _Source | None:
        path = origin.file(name)
        return None if path is None else self._file(path, os.path.normpath(path), path.parent)

    def _stored(self, name: str, origin: Origin) -> _Source | None:
        data = origin.find(self._game, name) if origin.find else None
        if data is None:
            return None

        def read(report: Report) -> Contents:
            return own_contents(placed(dict(data), Place(name), report), Place(name), report)

        return _Source(f"stored {name_key(name)}", name, read, find=origin.find)

    def _bundled(self, name: str) -> _Source | None:
        item = next((item for item in bundled_sheets(self._game) if is_called(item, name)), None)
        return None if item is None else self._file(item.path, item.path.name, None)

    def _file(self, path: Path, label: str, folder: Path | None) -> _Source:
        def read(report: Report) -> Contents:
            return read_contents(read_bytes(path, limits.IMPORT_BYTES), label, [self._game], report)

        return _Source(str(path.resolve()), label, read, folder)

    def _not_found(self, name: str, origin: Origin) -> str:
        names = [item.name for item in bundled_sheets(self._game)]
        if origin.folder is not None:
            closest = nearest(name, names + origin.files_like(name))
            missing = msg("There is no file or bundled sheet called {name}.", name=quoted(name))
            return Joined([missing, did_you_mean(closest)])
        if cause := origin.out_of_reach(name):
            return cause
        advice = hint(name, names, msg("The bundled ones are"))
        return Joined([msg("There is no sheet called {name}.", name=quoted(name)), advice])


def _listed(sheets: list[PlacedDict], place: Place) -> PlacedList:
    items = PlacedList(place)
    for sheet in sheets:
        items.put(sheet, place)
    return items


def overlaid(base: PlacedDict, overrides: PlacedDict) -> PlacedDict:
    """Override `base` in place. Mappings are merged at every depth, and other values are replaced."""
    if overrides.spelling("name") and (short := base.spelling("short_name")):
        # It was short for the name that is being replaced.
        del base[short]
    for name, value in overrides.items():
        under = base.value(name)
        if isinstance(under, PlacedDict) and isinstance(value, PlacedDict):
            value = overlaid(under, value)
        elif value is None and isinstance(under, dict | list):
            continue
        base.put(name, value, overrides.places[name])
    return base
