"""The GM's own encounters, adventures, sheets and maps. They are stored as typed, even if unfinished or invalid."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from affray.errors import InputError, StoreError
from affray.formats.words import name_key, quoted
from affray.game_api.power_building import word_among
from affray.game_api.protocol import FORMAT, AnyGame
from affray.i18n import msg
from affray.table.storage.database import LARGEST_ID, checksum_of, intact
from affray.table.storage.store import Store

Kind = Literal["encounter", "sheet", "map", "adventure"]
Data = dict[str, Any]

_NAMED_BY = {"encounter": "title", "sheet": "name", "map": "name", "adventure": "title"}
_MISSING = {
    "encounter": msg("This encounter is not in your library. It may have been deleted."),
    "sheet": msg("This sheet is not in your library. It may have been deleted."),
    "adventure": msg("This adventure is not in your library. It may have been deleted."),
    "map": msg("This map is not in your library. It may have been deleted."),
}


class NotInLibraryError(InputError):
    pass


class Item(NamedTuple):
    id: int
    kind: Kind
    game: str
    name: str
    updated: str  # ISO 8601, in UTC


class Library:
    def __init__(self, store: Store) -> None:
        self._database = store.database

    def items(self, kind: Kind, game: str | None = None) -> list[Item]:
        """The stored items of one kind, the most recently changed first."""
        query = f"SELECT {', '.join(Item._fields)} FROM library WHERE kind = ? AND game = coalesce(?, game)"
        return [Item(*found) for found in self._database.read(f"{query} ORDER BY updated DESC, id DESC", kind, game)]

    def get(self, kind: Kind, id: int) -> tuple[Item, Data]:
        query = "SELECT * FROM library WHERE kind = ? AND id = ?"
        found = self._database.read(query, kind, id) if 0 < id < LARGEST_ID else []
        if not found:
            raise NotInLibraryError(_MISSING[kind])
        return Item(*(found[0][column] for column in Item._fields)), _decoded(found[0])

    def add(self, kind: Kind, game: str, data: Data) -> int:
        query = "INSERT INTO library (kind, game, name, format, data, updated, checksum) VALUES (?, ?, ?, ?, ?, ?, ?)"
        with self._database.writing() as connection:
            return connection.execute(query, (kind, game, *_encoded(kind, game, data))).lastrowid or 0

    def change(self, kind: Kind, id: int, change: Callable[[Data], object]) -> None:
        """Apply `change` in place to the newest data, in one transaction, so that no other editor's work is lost."""
        query = "UPDATE library SET name = ?, format = ?, data = ?, updated = ?, checksum = ? WHERE id = ?"
        with self._database.writing() as connection:
            item, data = self.get(kind, id)
            change(data)
            connection.execute(query, (*_encoded(kind, item.game, data), id))

    def delete(self, kind: Kind, id: int) -> None:
        with self._database.writing() as connection:
            connection.execute(
                "DELETE FROM library WHERE kind = ? AND id = ?", (kind, id if abs(id) < LARGEST_ID else 0)
            )

    def sheet_called(self, game: str, name: str) -> Item | None:
        return next((item for item in self.items("sheet", game) if name_key(item.name) == name_key(name)), None)

    def keep_sheet(self, game: str, sheet: Data) -> int:
        """Add a sheet, or replace the one with the same name."""
        known = self.sheet_called(game, sheet["name"])
        if known is None:
            return self.add("sheet", game, sheet)

        def replace(data: Data) -> None:
            data.clear()
            data.update(sheet)

        self.change("sheet", known.id, replace)
        return known.id

    def map_called(self, name: str) -> Item | None:
        """A map can be used in any game. Its item's `game` is the one that it was drawn for, or empty."""
        return next((item for item in self.items("map") if name_key(item.name) == name_key(name)), None)

    def map_for(self, game: AnyGame, id: int) -> Data:
        item, data = self.get("map", id)
        return map_for_game(data["map"], item.game, game)

    def find(self, game: AnyGame, name: str, *, is_map: bool = False) -> Mapping[str, Any] | None:
        """An `affray.encounters.Find`, which lets `use` name a stored sheet or map."""
        if is_map:
            return None if (item := self.map_called(name)) is None else self.map_for(game, item.id)
        item = self.sheet_called(game.name, name)
        return None if item is None else self.get("sheet", item.id)[1]


def map_for_game(keys: Data, made_for: str, game: AnyGame) -> Data:
    """A map's keys without those that only its own game understands: its scale, zones and situations."""
    if made_for in ("", game.name):
        return keys
    keys = {key: value for key, value in keys.items() if key not in ("scale", "zones")}
    for ground in keys.get("legend", {}).values():
        if word_among(ground.get("situation") or "", game.ground_situations) is None:
            ground.pop("situation", None)
    return keys


def _encoded(kind: Kind, game: str, data: Data) -> tuple[str, int, str, str, int]:
    # Half of a surrogate pair can be typed, and JSON can hold it, but SQLite's text cannot.
    name = str(data.get(_NAMED_BY[kind], "")).strip().encode(errors="replace").decode()
    values = name, FORMAT, json.dumps(data, separators=(",", ":")), datetime.now(UTC).isoformat()
    return *values, checksum_of(kind, game, *values)


def _decoded(found: sqlite3.Row) -> Data:
    name = quoted(str(found["name"]))
    if isinstance(found["format"], int) and found["format"] > FORMAT:
        raise StoreError(msg("{name} was saved by a newer Affray. Upgrade to open it.", name=name))
    try:
        data = json.loads(found["data"]) if intact(found) else None
    except ValueError:
        data = None
    if not isinstance(data, dict):
        raise StoreError(
            msg(
                "{name} in your library is damaged, and cannot be read. Restore a backup with `affray restore`.",
                name=name,
            )
        )
    return data
