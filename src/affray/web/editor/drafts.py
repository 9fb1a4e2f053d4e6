"""An encounter as the builder keeps it.

It differs from a file in two ways. Sides and fighters have ids, so that an edit finds its place whatever another tab
has renamed or removed. And a fighter who `uses` a sheet of the library holds only what differs from that sheet.
"""

import re
import secrets
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from affray.encounters import Adventure
from affray.encounters.assembly import build
from affray.encounters.paths import SECTIONS, stem_and_number
from affray.encounters.uses import Origin
from affray.errors import InputError, StoreError
from affray.formats import limits, values
from affray.formats.models import Model
from affray.formats.places import TOO_MANY_FIGHTERS, PlacedDict, PlacedList
from affray.formats.words import key as plain_key
from affray.formats.words import name_key
from affray.game_api.protocol import FORMAT, AnyGame, Encounter, find_game
from affray.i18n import ProperName, msg, translate
from affray.table.storage.library import Data, Item, Kind, Library, NotInLibraryError
from affray.web.editor.edits import fingerprint
from affray.web.editor.problems import NEEDED, ProblemFinder, Problems
from affray.web.editor.words import typed

WITH_FIGHTERS: tuple[Kind, ...] = ("encounter", "adventure")  # the library's items that a `Draft` can read
MAP_KEYS = ("cell", "facing")  # of a sheet
_READY_MADE = "ready_made"  # holds a fingerprint of the other data as it was copied from a ready-made fight
_LETTER = re.compile(r" ([B-Z])\1*$")


class Checked(NamedTuple):
    encounter: Encounter | None
    problems: Problems


class Draft:
    def __init__(self, game: AnyGame, data: Data, library: Library) -> None:
        self.game, self.data, self._library = game, data, library
        self.models: dict[str, type[Model]] = {"scene": game.scene, "rules": game.switches, "custom": game.custom}

    @classmethod
    def stored(cls, id: int, library: Library) -> "Draft":
        item, data = library.get("encounter", id)
        return cls(find_game(item.game), data, library)

    def store(self) -> int:
        """Add it to the library as a new encounter, and return its id."""
        return self._library.add("encounter", self.game.name, self.data)

    @classmethod
    def new(cls, game: AnyGame, library: Library) -> "Draft":
        scene = game.scene.model_validate(dict(game.new_scene))
        return cls.of(Encounter(game, "", game.switches(), scene, game.custom(), {"Heroes": [], "Foes": []}), library)

    @classmethod
    def of(cls, encounter: Encounter, library: Library, uses: Mapping[str, int] = {}) -> "Draft":
        """A draft of an encounter. `uses` maps a fighter's name to the library sheet that it stays tied to."""
        return cls.of_data(encounter.game, encounter.to_data(), library, uses)

    @classmethod
    def of_data(cls, game: AnyGame, stated: Data, library: Library, uses: Mapping[str, int] = {}) -> "Draft":
        """The reverse of `as_typed`."""
        data = {"title": typed(stated.get("title")), **{name: stated.get(name, {}) for name in SECTIONS}}
        data |= {"map": stated["map"]} if stated.get("map") else {}
        draft = cls(game, data | {"sides": {}, "fighters": {}}, library)
        for name, sheets in stated["sides"].items():
            side = draft.add_side(name)
            for sheet in sheets:
                draft.add_fighter(side, sheet, uses.get(sheet.get("name")))
        return draft

    def store_ready_made(self) -> int:
        """Store a ready-made fight, or find its unchanged copy. It is listed as the GM's only once it is changed."""
        for item in self._library.items("encounter", self.game.name):
            if (
                _is_ready_made(self._library, item)
                and self.stored(item.id, self._library).as_typed() == self.as_typed()
            ):
                return item.id
        self.data[_READY_MADE] = fingerprint(self.data)
        return self.store()

    @property
    def is_ready_made(self) -> bool:
        return _is_unchanged(self.data)

    @property
    def sides(self) -> dict[str, str]:
        """Each side's name, by id."""
        sides: dict[str, str] = self.data["sides"]
        return sides

    @property
    def fighters(self) -> dict[str, Data]:
        """Each fighter's `side`, `sheet` and the library sheet that it `uses`, by id."""
        fighters: dict[str, Data] = self.data["fighters"]
        return fighters

    def on_side(self, side: str) -> list[str]:
        return [id for id, fighter in self.fighters.items() if fighter["side"] == side]

    def add_side(self, name: str) -> str:
        self.sides[id := new_id()] = name
        return id

    def remove_side(self, side: str) -> None:
        for id in self.on_side(side):
            del self.fighters[id]
        del self.sides[side]

    def add_fighter(self, side: str, sheet: Data, uses: int | None = None) -> str:
        if len(self.fighters) >= limits.FIGHTERS:
            raise InputError(TOO_MANY_FIGHTERS)
        self.fighters[id := new_id()] = {"side": side, "sheet": {}, "uses": uses}
        self.put_sheet(id, sheet)
        return id

    def unused_name(self, name: str) -> str:
        """The name, with a letter added if it is taken. A number would clash with those that a count gives."""
        taken = {form for id in self.fighters for form in _readings(str(self.sheet(id).get("name", "")))}
        stem = unlettered(stem_and_number(name)[0])
        others = (f"{stem} {chr(ord('B') + number % 25) * (number // 25 + 1)}" for number in range(len(taken) + 1))
        return next(one for one in (name, *others) if taken.isdisjoint(_readings(one)))

    def sheet(self, id: str) -> Data:
        """A copy of a fighter's whole sheet."""
        return overlaid(self._used(id), deepcopy(self.fighters[id]["sheet"]))

    def put_sheet(self, id: str, sheet: Data) -> None:
        self.fighters[id]["sheet"] = _changes(self._used(id), sheet)

    def tie(self, id: str, uses: int | None, sheet: Data) -> None:
        self.fighters[id]["uses"] = uses
        self.put_sheet(id, sheet)

    def _used(self, id: str) -> Data:
        return self._library_sheet(self.fighters[id]["uses"]) or {}

    def _library_sheet(self, uses: int | None) -> Data | None:
        try:
            return None if uses is None else self._library.get("sheet", uses)[1]
        except NotInLibraryError:
            return None

    def has_lost_its_sheet(self, id: str) -> bool:
        """Whether the fighter uses a sheet that is no longer in the library, and so has only its own changes."""
        uses = self.fighters[id]["uses"]
        return uses is not None and self._library_sheet(uses) is None

    def as_typed(self) -> Data:
        """The unchecked data in a file's layout. Of two sides with one name, the later is numbered."""
        sides: dict[str, list[Data]] = {}
        for side, name in self.sides.items():
            taken = set(map(plain_key, sides))
            names = (name, *(f"{name} ({number})" for number in range(2, len(sides) + 2)))
            sides[next(one for one in names if plain_key(one) not in taken)] = list(map(self.sheet, self.on_side(side)))
        stated = {name: self.data[name] for name in ("title", *SECTIONS, "map") if self.data.get(name)}
        return {"format": FORMAT, "game": self.game.name, **stated, "sides": sides}

    def check(self) -> Checked:
        finder = ProblemFinder()
        stated = {key: self.data[key] for key in ("title", *SECTIONS, "map") if key in self.data}
        document = finder.placed({"game": self.game.name, **stated}, ())
        sides = PlacedDict(finder.place(()))
        for side, name in self.sides.items():
            entries = PlacedList(finder.place(("sides", side)))
            for id in self.on_side(side):
                entries.put(finder.placed(self.sheet(id), ("fighters", id)), finder.place(("fighters", id)))
            # Names are checked apart, since a file cannot hold one key twice.
            sides.put(side if self.problem_with_name(side) else name, entries, entries.place)
        document.put("sides", sides, sides.place)
        encounter = finder.run(lambda report: build(document, "", Origin(), report))
        for side, name in self.sides.items():
            if not self.on_side(side):
                finder.problems["sides", side] = [msg("The side “{name}” has no fighters.", name=ProperName(name))]
            if problem := self.problem_with_name(side):
                finder.problems["sides", side].insert(0, problem)
        return Checked(None if finder.problems else encounter, dict(finder.problems))

    def problem_with_name(self, side: str) -> str:
        """What is wrong with a side's name, if anything."""
        if not (name := self.sides[side]).strip():
            return NEEDED
        try:
            values.name(name)
        except ValueError as error:
            return str(error)
        first = next(id for id, other in self.sides.items() if name_key(other) == name_key(name))
        return "" if first == side else msg("Another side has this name.")

    def checked(self) -> Encounter:
        encounter = self.check().encounter
        if encounter is None:
            raise InputError(msg("This encounter has errors. Open it in the builder to fix them."))
        return encounter

    def setting(self) -> Encounter:
        """The encounter without fighters, for deriving a sheet's values. An invalid section gets its defaults."""
        sections: dict[str, Any] = {}
        for name, model in self.models.items():
            try:
                sections[name] = model.model_validate(self.data[name])
            except ValueError:
                sections[name] = model()
        return Encounter(self.game, "", sides={}, **sections)

    def takes_another_side(self) -> bool:
        return self.game.allows_sides(self.setting(), max(len(self.sides), 1) + 1)


def own_encounters(library: Library, game: str | None = None) -> list[Item]:
    """The library's encounters, without the ready-made fights that were opened but not changed."""
    return [item for item in library.items("encounter", game) if not _is_ready_made(library, item)]


def store_copy(library: Library, kind: Kind, id: int) -> int:
    """Copy an encounter or an adventure, and return the copy's id."""
    item, data = library.get(kind, id)
    title = translate(msg("{name} (copy)", name=ProperName(data["title"]) or msg("Untitled")))
    return library.add(kind, item.game, data | {"title": title})


def readable_data(library: Library, kind: Kind, id: int) -> Data | None:
    """An item's data, or None if it is damaged or gone. For loops over the library, which one item must not break."""
    try:
        return library.get(kind, id)[1]
    except (StoreError, NotInLibraryError):
        return None


def _is_ready_made(library: Library, item: Item) -> bool:
    return _is_unchanged(readable_data(library, "encounter", item.id) or {})


def _is_unchanged(data: Data) -> bool:
    return _READY_MADE in data and data[_READY_MADE] == fingerprint({k: v for k, v in data.items() if k != _READY_MADE})


def fingerprint_of(encounter: Encounter | Adventure) -> str:
    """A fingerprint of everything in an encounter that could change a result."""
    return fingerprint(encounter.to_data() | {"title": ""})


def name_of(sheet: Data) -> str:
    """A sheet's name for display."""
    return ProperName(typed(sheet.get("name")).strip()) or msg("Unnamed")


def _readings(name: str) -> set[str]:
    """A name as it is stored and as the reader sees it, in the form in which names are compared."""
    return {name_key(name), name_key(translate(ProperName(name)))}


def unlettered(name: str) -> str:
    """The name without the letter that `Draft.unused_name` adds."""
    return _LETTER.sub("", name)


def count_of(sheet: Data) -> int:
    try:
        return values.number(sheet.get("count", 1))
    except ValueError:
        return 1


def names_in_scene(scene: Mapping[str, Any], key: str) -> list[Any] | None:
    """The scene's list of values for a sheet's key, such as `zones` for `zone`, or None if it has none."""
    listed = scene.get(f"{key}s")
    return listed if isinstance(listed, list) else None


def portable(sheet: Data, scene: Mapping[str, Any]) -> Data:
    """The sheet without the keys that only make sense in its own encounter."""
    local = ("arrives", *MAP_KEYS)
    return {key: value for key, value in sheet.items() if key not in local and names_in_scene(scene, key) is None}


def new_id() -> str:
    return secrets.token_hex(4)


def overlaid(base: Data, changes: Data) -> Data:
    """Merge changes into `base` in place. Unlike in a file's `use`, None also clears a list or a mapping."""
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            overlaid(base[key], value)
        elif value is None:
            base.pop(key, None)
        else:
            base[key] = value
    return base


def _changes(base: Data, sheet: Data) -> Data:
    changes: Data = dict.fromkeys(base.keys() - sheet.keys())
    for key, value in sheet.items():
        if value != base.get(key):
            both_mappings = isinstance(value, dict) and isinstance(base.get(key), dict)
            changes[key] = _changes(base[key], value) if both_mappings else value
    return changes
