"""The slots of moves on a map: a cell, several cells, a door, a direction and a kind of ground."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from affray.engine.battle_map import BattleMap
from affray.engine.fight import AnyFight
from affray.engine.fighters import Fighter
from affray.engine.map.layout import OFF_MAP, Layout
from affray.errors import InputError, UnreadableMoveError
from affray.game_api.compass import compass_point, direction_named
from affray.game_api.map_building import cell_blocks, cell_named, cells_named
from affray.game_api.syntax.spellings import word_meant
from affray.game_api.syntax.tokens import Cursor, Token
from affray.game_api.syntax.verbs import Pick, Slot, Verb
from affray.i18n import Label, msg

CELL_NAME = re.compile(r"[A-Za-z]{1,2}[0-9]{1,3}")
DOOR = "door"
NEEDS_A_MAP = msg("That needs a map, and this fight has none.")
MAP_WORDS = ("face", "open", "shut", "close", "place", "ground", "fog", DOOR)


def map_of(fight: AnyFight) -> BattleMap[Fighter]:
    if fight.map is None:
        raise UnreadableMoveError(NEEDS_A_MAP)
    return fight.map


@dataclass(frozen=True)
class Cell(Slot):
    """A cell such as D4, as its number. Where a fighter could be meant too, as with `b2`, the cell wins."""

    def is_next(self, cursor: Cursor, fight: AnyFight) -> bool:
        token = cursor.left[0]
        return _is_cell(token) and fight.map is not None and fight.map.layout.named(token.text) != OFF_MAP

    def read(self, cursor: Cursor, fight: AnyFight) -> Any:
        return _readable(cell_named, map_of(fight).layout, cursor.left.pop(0).text)

    def write(self, value: Any, fight: AnyFight) -> str:
        return map_of(fight).layout.name(value)


@dataclass(frozen=True)
class Cells(Cell):
    """Cells and blocks of cells, such as A1:C4, D5, as a list of numbers."""

    def is_next(self, cursor: Cursor, fight: AnyFight) -> bool:
        return CELL_NAME.match(cursor.left[0].text) is not None

    def read(self, cursor: Cursor, fight: AnyFight) -> Any:
        typed = [cursor.left.pop(0).text]
        while cursor.skip(",") and self.is_next(cursor, fight):
            typed.append(cursor.left.pop(0).text)
        return sorted(_readable(cells_named, map_of(fight).layout, ", ".join(typed)))

    def write(self, value: Any, fight: AnyFight) -> str:
        return cells_text(map_of(fight).layout, value)


@dataclass(frozen=True)
class Door(Cell):
    """The word "door" and a cell that names one. Either may be left out."""

    def is_next(self, cursor: Cursor, fight: AnyFight) -> bool:
        return True

    def read(self, cursor: Cursor, fight: AnyFight) -> Any:
        if word_meant(cursor.left[0].text, [DOOR]):
            del cursor.left[0]
        return super().read(cursor, fight) if cursor.left else None


def _directions(fight: AnyFight, actor: Fighter) -> dict[str, int]:
    return {} if fight.map is None else {name: place for place, name in enumerate(fight.map.layout.directions)}


def _grounds(fight: AnyFight, actor: Fighter) -> dict[str, int]:
    found: dict[str, int] = {}
    for kind, ground in enumerate(map_of(fight).grid.grounds):
        found[ground.mark if ground.name in found else ground.name] = kind
    return found


@dataclass(frozen=True)
class MapPick(Pick):
    """A pick that has short forms beside its options' names."""

    def short_form(self, token: Token, fight: AnyFight, actor: Fighter) -> int | None:
        raise NotImplementedError


@dataclass(frozen=True)
class Direction(MapPick):
    """A place in `Layout.directions`. It is typed as a point of the compass, or as its initials."""

    options: Callable[[Any, Any], Mapping[str, Any]] = _directions
    label: str = field(default=Label("direction"), kw_only=True)

    def short_form(self, token: Token, fight: AnyFight, actor: Fighter) -> int | None:
        point = compass_point(token.text)
        return None if point is None or fight.map is None else direction_named(fight.map.layout, point)


@dataclass(frozen=True)
class KindOfGround(MapPick):
    """A place in `Grid.grounds`. It is typed as its name or its mark."""

    options: Callable[[Any, Any], Mapping[str, Any]] = _grounds

    def short_form(self, token: Token, fight: AnyFight, actor: Fighter) -> int | None:
        return {ground.mark: kind for kind, ground in enumerate(map_of(fight).grid.grounds)}.get(token.text)


def with_cell(verb: Verb, help: str = "") -> Verb:
    """The verb for a map, where it takes a cell as well as what it takes elsewhere. Its move has a `cell` argument."""
    return replace(verb, slots=[Cell("cell", optional=True), *verb.slots], help=help or verb.help)


def cells_text(layout: Layout, cells: Iterable[int]) -> str:
    return ", ".join(cell_blocks(layout, cells))


def _is_cell(token: Token) -> bool:
    return not token.quoted and CELL_NAME.fullmatch(token.text) is not None


def _readable(read: Callable[[Layout, str], Any], layout: Layout, typed: str) -> Any:
    try:
        return read(layout, typed)
    except InputError as error:
        raise UnreadableMoveError(error.args[0]) from None
