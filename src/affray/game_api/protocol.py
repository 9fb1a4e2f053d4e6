"""The `Game` protocol, with the encounter and the roster that a game builds a fight from. It is provisional."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from itertools import count, islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from affray.engine.fight import AnyFight, AnyMove, FightT
from affray.engine.fighters import NEVER, RESISTANCES, Entry, FighterT, Side
from affray.engine.map.grid import Grid
from affray.engine.powers import Power as ReadyPower
from affray.errors import InputError
from affray.formats.models import Model
from affray.formats.words import fold, key, name_key, nearest, quoted
from affray.game_api.gm_moves import gm_verbs
from affray.game_api.map_building import build_grid
from affray.game_api.map_moves import GM_VERBS
from affray.game_api.map_play import MapPlay
from affray.game_api.map_sheets import Map
from affray.game_api.power_building import ready
from affray.game_api.power_moves import power_verbs
from affray.game_api.power_sheets import Power, PowerWords, powers_of
from affray.game_api.power_text import PowerText
from affray.game_api.recaps import Recapping
from affray.game_api.rest_moves import rest_verbs
from affray.game_api.seats import Eyes, Fact
from affray.game_api.sheets import Custom, Scene, Sheet, Switches
from affray.game_api.stat_blocks import Item, Section
from affray.game_api.syntax.verbs import Count, Verb
from affray.i18n import Joined, Label, ThingName, msg

FORMAT = 1
Trail = tuple[str | int, ...]  # the keys and list positions that lead to a value


@dataclass(frozen=True)
class Encounter:
    """Made by `affray.load`. Only `title` and `warnings` are public."""

    game: "AnyGame"
    title: str
    rules: Switches
    scene: Scene
    custom: Custom
    sides: dict[str, list[Sheet]]
    warnings: tuple[str, ...] = field(default=(), compare=False)
    map: Map | None = None

    @classmethod
    def usual(cls, game: "AnyGame", sheets: Iterable[Sheet] = ()) -> "Encounter":
        """These sheets on one unnamed side, under the default rules. It can be described, but not played."""
        return cls(game, "", game.switches(), game.scene(), game.custom(), {"": list(sheets)})

    def __repr__(self) -> str:
        sides = (f"{sum(len(sheet.names()) for sheet in sheets)} {side}" for side, sheets in self.sides.items())
        title = f" {self.title!r}" if self.title else ""
        return f"<Encounter{title}: {self.game.name}, {' v '.join(sides)}{', on a map' if self.map else ''}>"

    def sheets(self) -> Iterator[tuple[str, Sheet]]:
        """Each sheet with its side, in file order."""
        return ((side, sheet) for side, sheets in self.sides.items() for sheet in sheets)

    def to_data(self) -> dict[str, Any]:
        """The encounter as the data of a file, with every `use` written out."""
        data = {
            "format": FORMAT,
            "game": self.game.name,
            "title": self.title,
            "rules": written(self.rules),
            "scene": written(self.scene),
            "custom": written(self.custom),
            "map": self.map and written(self.map),
            "sides": {side: [written(sheet) for sheet in sheets] for side, sheets in self.sides.items()},
        }
        return {key: value for key, value in data.items() if value}


def written(model: Model) -> dict[str, Any]:
    """What was stated for a sheet, a scene or the switches, as plain data."""
    return model.model_dump(mode="json", by_alias=True, exclude_unset=True)


def teams(sides: Sequence[str], allies: Sequence[Sequence[str]]) -> Mapping[str, int]:
    """A number for each side, shared by allies and the allies of allies."""
    team = {name_key(side): number for number, side in enumerate(sides)}
    for members in allies:
        joined = {team[name] for name in map(name_key, members) if name in team}
        if len(joined) > 1:
            lowest = min(joined)
            team = {side: lowest if number in joined else number for side, number in team.items()}
    return {side: team[name_key(side)] for side in sides}


class Roster:
    """The sides of an encounter, an entry for each fighter in file order, and the grid if there is a map."""

    def __init__(self, encounter: Encounter, grid: Grid | None = None) -> None:
        game, stated = encounter.game, encounter.map
        self.grid = None if stated is None else grid or build_grid(stated, game.usual_grid, game.usual_scale)
        team = teams(list(encounter.sides), encounter.scene.allies)
        self.sides: list[Side[Any]] = [Side(name, index, team[name]) for index, name in enumerate(encounter.sides)]
        self.entries: list[tuple[Entry, Any]] = []
        for side in self.sides:
            for sheet in encounter.sides[side.name]:
                self.entries += [(_entry(name, side, sheet, sheet.arrives), sheet) for name in sheet.names()]
        self._add_summoned(0)

    def _add_summoned(self, first: int) -> None:
        """Add those whom the entries from this place on can summon."""
        # The list grows as it is walked, since those who are summoned may summon in turn.
        for entry, sheet in islice(self.entries, first, None):
            for power in powers_of(sheet):
                if power.summoned():
                    waves = range(power.most_uses())
                    entry.summons[power.name] = [self._wave(power.summoned(), entry.side, len(waves)) for _ in waves]

    def _wave(self, sheets: list[Sheet], side: Side[Any], waves: int) -> list[int]:
        """Add entries for fighters that a power may summon, each with the lowest free number."""
        first, taken = len(self.entries), {fold(entry.name) for entry, _ in self.entries}
        for sheet in sheets:
            copies = len(sheet.names())
            alone = copies * waves == 1 and not {fold(sheet.name), fold(f"{sheet.name} 1")} & taken
            names = (name for number in count(1) if fold(name := f"{sheet.name} {number}") not in taken)
            for _ in range(copies):
                entry = _entry(sheet.name if alone else next(names), side, sheet, NEVER)
                entry.pc = bool(sheet.pc)
                taken.add(fold(entry.name))
                self.entries.append((entry, sheet))
        return list(range(first, len(self.entries)))

    def side(self, name: str) -> Side[Any]:
        return next(side for side in self.sides if fold(side.name) == fold(name))

    def reserve(self, sheet: Sheet, side: Side[Any], origin: str) -> list[Entry]:
        """Add entries for fighters that only a rule can bring in. A name that is taken gets `origin` in brackets."""
        taken = {fold(entry.name) for entry, _ in self.entries}
        names = [f"{name} ({origin})" if fold(name) in taken else name for name in sheet.names()]
        entries = [_entry(name, side, sheet, NEVER) for name in names]
        self.entries += [(entry, sheet) for entry in entries]
        self._add_summoned(len(self.entries) - len(entries))
        return entries


def _entry(name: str, side: Side[Any], sheet: Sheet, arrives: int) -> Entry:
    entry = Entry(name, side, side.index == 0 if sheet.pc is None else sheet.pc, sheet.tactic)
    entry.arrives = arrives
    entry.leader = sheet.leader
    entry.resistances = {kind: RESISTANCES[left] for kind, left in sheet.resistances.items()}
    return entry


class Fault(NamedTuple):
    """Something wrong with an encounter as a whole. `path` leads to it from the top of the file."""

    path: Trail
    cause: str


class Check(NamedTuple):
    """A roll that the `odds` command can work out without a fight.

    `throws` gets the switches, then the numbers by name. For each way in which the dice can fall, it yields whether
    each outcome holds, and the number of equivalent throws.
    """

    word: str
    help: str
    numbers: Sequence[Count]
    throws: Callable[..., Iterable[tuple[Mapping[str, bool], int]]]


@dataclass
class Imported:
    """What was read from another tool's file: sheets in the form of an encounter file, and warnings."""

    kind: str
    sheets: list[dict[str, Any]]
    warnings: list[str] = field(default_factory=list)


class Slot(NamedTuple):
    """One choice of what a sheet wears or holds, such as its armour. `chosen` is one of the options."""

    name: str
    options: list[str]
    chosen: str


class Game(ABC, Generic[FightT, FighterT]):
    name: str  # as after `game:` in a file
    title: str
    folder: Path  # may hold content/encounters/*.yaml, content/party/*.yaml, content/bestiary/*.yaml and templates/

    sheet: type[Sheet]
    scene: type[Scene] = Scene
    switches: type[Switches] = Switches
    custom: type[Custom] = Custom

    verbs: Sequence[Verb]  # its own moves; every game needs attack, pass, flee and surrender
    map_verbs: Sequence[Verb] = ()  # its further moves on a map; each replaces any other with the same word
    not_on_maps: Mapping[str, str] = MappingProxyType({})  # a move that a map removes -> what to type instead
    wording: Mapping[str, str]  # event kind -> template, as `affray.game_api.sentences` describes
    tactics: Mapping[str, str]  # name -> how it fights; every game needs plain and smart
    effects: Mapping[str, str] = {}  # what an effect or a one-off modifier can be on -> its meaning
    tallies: Sequence[str] = ()  # what each of `Fight.tallies` counts
    fighter_tallies: Sequence[str] = ()  # what each of `Fighter.tallies` counts
    health_pools: Sequence[str] = ()  # pools after the first that count wounds; a forecast reports all others as spent
    # The sheet keys that decide a fight, health first. They are dotted where nested; {key} stands for that key's value.
    stats: Sequence[str] = ()
    checks: Sequence[Check] = ()
    exact_duels: bool = True  # whether one against one has few enough states to be worth trying to solve
    idle: Sequence[str] = ()  # saved numbers that no rule reads once the order is set; exact duels drop them
    # A key whose value names something else in the encounter -> what: side, character, or an entry of one of the
    # scene's lists, such as zone for `zones`. The builder offers those names, and keeps them in step with a rename.
    references: Mapping[str, Sequence[str]] = {"allies": ["side"]}
    usual_grid = ""  # hex or square; empty for a game that is not played on a map
    usual_scale = 1.0  # a cell's width in the game's own unit
    length_unit = ""  # that unit's short name, as a message
    ground_situations: Sequence[str] = ()  # what a map's legend may name
    rest_options: Mapping[str, Sequence[str]] = {}  # a circumstance of a night's rest -> its choices, the usual first
    has_dungeon_turns = False  # whether anything happens while the party explores
    # Scene keys that hold between an adventure's fights, from the first that has each.
    lasting_scene: Sequence[str] = ()
    opening_scene: Sequence[str] = ()  # the same for keys that only its first fight can give
    map_play: MapPlay = MapPlay()  # what pointing at the map means
    power_text: PowerText = PowerText()
    recapping: Recapping = Recapping()
    quick_foe: Mapping[str, Any] = {}  # the smallest useful sheet, as a start for a form
    new_scene: Mapping[str, Any] = {}  # the scene that a new fight in the builder starts with

    @abstractmethod
    def build(self, encounter: Encounter, roster: Roster) -> FightT:
        """Build a fight with a fighter for each entry. Call it through `affray.game_api.roster`, which adds orders."""

    @abstractmethod
    def describe(self, sheet: Sheet, encounter: Encounter) -> dict[str, Any]:
        """A sheet's derived values, for `show`."""

    def describe_as_json(self, sheet: Sheet, encounter: Encounter) -> dict[str, Any]:
        """The same for `show --json`, whose released keys keep their meaning."""
        return self.describe(sheet, encounter)

    @abstractmethod
    def facts(self, fight: FightT, fighter: FighterT, eyes: Eyes) -> list[Fact]:
        """What the board shows of a fighter beside its name, pools and effects: a column for each label."""

    def stat_block(self, fighter: FighterT, sheet: Sheet, encounter: Encounter) -> list[Section]:
        """The fighter's sheet as the game prints one. Only the GM and the fighter's own player see it."""
        values = self.describe(sheet, encounter).items()
        items = [Item(Label(name), str(value)) for name, value in values if isinstance(value, int)]
        return [Section("", items, compact=True)]

    def ready_power(self, power: Power, sheet: Sheet, encounter: Encounter) -> ReadyPower:
        """A power of this sheet, as the rules read it."""
        return ready(power, self.power_words(sheet, encounter), ReadyPower(ThingName(power.name)))

    def power_words(self, sheet: Sheet, encounter: Encounter) -> PowerWords:
        """What the powers of this sheet may name."""
        return PowerWords(modifiers=list(self.effects))

    def not_simulated(self, sheet: Sheet, encounter: Encounter) -> list[str]:
        """The names of what is on the sheet and has no effect in a simulated fight."""
        notes = [power.name for power in powers_of(sheet) if all(effect.is_only_a_note() for effect in power.effects)]
        return [*sheet.not_simulated, *notes]

    def allows_sides(self, encounter: Encounter, count: int) -> bool:
        """Whether a fight may have so many sides, found by running the checks on empty ones."""
        sides: dict[str, list[Sheet]] = {str(number): [] for number in range(count)}
        return all(fault.path != ("sides",) for fault in self.faults(replace(encounter, sides=sides)))

    def zones(self, fight: FightT) -> list[str]:
        """In a game whose sheets have a `zone`, the names that it can hold."""
        return []

    def arrival_zone(self, encounter: Encounter, newcomers: list[str]) -> str:
        """The zone for these fighters, whom the GM has just added. Empty if their sheets say where they start."""
        return ""

    def awaits_gm(self, fight: FightT) -> bool:
        """Whether the next move is the GM's own, although the fight names a fighter as the one to act."""
        return False

    def banner(self, fight: FightT, eyes: Eyes) -> list[Fact]:
        """What the board shows of the whole fight beside the round."""
        return []

    def panel(self, fight: FightT, eyes: Eyes) -> dict[str, Any]:
        """Plain data for the game's own screen, holding only what `eyes` may see."""
        return {}

    def preview(self, fight: FightT, move: AnyMove) -> list[list[Any]]:
        """The terms of the number that a move would roll against, if it has one. The fight's log is on."""
        return []

    def faults(self, encounter: Encounter) -> Iterable[Fault]:
        """Errors in how the sheets, scene and switches fit together. Each is already valid by itself."""
        return ()

    def has_exact_duels(self, encounter: Encounter) -> bool:
        """As `exact_duels`, for a game where that depends on the switches."""
        return self.exact_duels

    def warnings(self, encounter: Encounter) -> Iterable[str]:
        """Warnings about stated values that are allowed but inconsistent."""
        return ()

    def followed(self, before: Sheet, after: Sheet, changed: Collection[Trail], encounter: Encounter) -> Sheet:
        """`after`, with the stated values that depend on the `changed` paths updated."""
        return after

    def read_foreign(self, document: Any) -> Imported | None:
        """Sheets from another tool's file, given as parsed JSON or as text. None if it is of no kind known here."""
        return None

    def gear(self, sheet: Sheet) -> list[Slot]:
        """The choices that the sheet's equipment allows, such as which armour to wear."""
        return []

    def equip(self, sheet: Sheet, choices: Mapping[str, str]) -> Sheet:
        """The sheet with the chosen option in each named slot. Raises InputError if the choices conflict."""
        return sheet

    def table_words(self) -> Mapping[str, str]:
        """Maps other words for a spreadsheet's headers and choices to the sheet's word, or to `mapping.key`."""
        return {}

    @cached_property
    def all_verbs(self) -> list[Verb]:
        """The game's moves and the GM's. Where both use the same word, the game's move wins."""
        own = {verb.word for verb in self.verbs}
        common = [*gm_verbs(self.effects), *power_verbs(own), *rest_verbs(self.rest_options)]
        return [*self.verbs, *(verb for verb in common if verb.word not in own)]

    def verbs_in(self, fight: AnyFight) -> list[Verb]:
        """`all_verbs`, as a map changes them if the fight has one."""
        return self.all_verbs if fight.map is None else self._all_map_verbs

    def own_verbs_in(self, fight: AnyFight) -> Sequence[Verb]:
        return self.verbs if fight.map is None else [verb for verb in self._all_map_verbs if not verb.gm]

    @cached_property
    def _all_map_verbs(self) -> list[Verb]:
        new = {verb.word: verb for verb in [*GM_VERBS, *self.map_verbs]}
        kept = [new.pop(verb.word, verb) for verb in self.all_verbs if verb.word not in self.not_on_maps]
        return sorted([*kept, *(replace(verb, map_only=True) for verb in new.values())], key=lambda verb: verb.gm)

    def __reduce__(self) -> tuple[Any, tuple[str]]:
        return find_game, (self.name,)


AnyGame = Game[Any, Any]


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="affray.games"), key=lambda point: point.name)}


def game_names() -> list[str]:
    return list(_installed())


def find_game(name: str) -> AnyGame:
    for known, point in _installed().items():
        if key(name).removeprefix("the_") == key(known):
            game: AnyGame = point.load()
            return game
    closest = nearest(name, game_names())
    hint = msg("The games are {games}.", games=", ".join(game_names()))
    hint = msg("Did you mean {name}?", name=closest) if closest else hint
    raise InputError(Joined([msg("There is no game called {name}.", name=quoted(name)), hint]))
