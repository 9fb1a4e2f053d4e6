"""Adventures that are being played. Each is a chain of saved fights, and has the number of the first."""

import json
import sqlite3
from collections.abc import Collection
from typing import Any

from affray.errors import StaleMoveError, StoreError
from affray.i18n import msg
from affray.table.storage.database import Database, checksum_of, intact
from affray.table.storage.rows import Header

MOVED_ON = msg("The adventure has moved on from this fight. Look again, then make your move.")
_DAMAGED = msg("A saved adventure is damaged, and cannot be read. Restore a backup with `affray restore`.")


class Adventures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[int, list[int]]:
        """The fights of each adventure, oldest first."""
        found: dict[int, list[int]] = {}
        for row in self._links("SELECT * FROM adventure_fights ORDER BY fight"):
            found.setdefault(row["adventure"], []).append(row["fight"])
        return found

    def fights_with(self, fight: int) -> list[int]:
        """The fights of the adventure that this one belongs to, oldest first. Empty if it belongs to none."""
        query = """
            SELECT * FROM adventure_fights WHERE adventure = (SELECT adventure FROM adventure_fights WHERE fight = ?)
            ORDER BY fight
        """
        return [row["fight"] for row in self._links(query, fight)]

    def present(self, fight: int) -> int:
        """The fight at which this one's adventure stands, or the fight itself if it is in none."""
        return max(self.fights_with(fight), default=fight)

    def plan(self, fight: int, number: int) -> str:
        """The adventure as JSON. Number 0 is as it began, and each of the GM's changes adds another."""
        query = """
            SELECT * FROM adventure_plans
            WHERE adventure = (SELECT adventure FROM adventure_fights WHERE fight = ?) AND number = ?
        """
        found = self._database.read(query, fight, number)
        if not found or not intact(found[0]):
            raise StoreError(_DAMAGED)
        return str(found[0]["data"])

    def add_plan(self, fight: int, data: dict[str, Any]) -> int:
        """Plans are never changed or removed, so undo can return to an earlier one."""
        adventure = self.fights_with(fight)[0]
        with self._database.writing() as connection:
            return _add_plan(connection, adventure, data)

    def take_back(self, fight: Header, earlier: int) -> None:
        """Delete an adventure's last fight, and return the players to the one before."""
        with self._database.writing() as connection:
            _check_is_last(connection, fight)
            move_code(connection, fight.id, earlier)
            connection.execute("DELETE FROM fights WHERE id = ?", (fight.id,))

    def _links(self, query: str, *values: object) -> list[sqlite3.Row]:
        found = self._database.read(query, *values)
        if not all(map(intact, found)):
            raise StoreError(_DAMAGED)
        return found


def begin(data: dict[str, Any], connection: sqlite3.Connection, fight: int) -> None:
    """Make a new fight the first of an adventure, in the transaction that saves it."""
    _link(connection, fight, fight)
    _add_plan(connection, fight, data)


def follow(earlier: Header, heroes: Collection[str], connection: sqlite3.Connection, fight: int) -> None:
    """Make a new fight the next of an adventure, in the transaction that saves it. The heroes keep their seats."""
    _check_is_last(connection, earlier)
    (adventure,) = connection.execute(
        "SELECT adventure FROM adventure_fights WHERE fight = ?", (earlier.id,)
    ).fetchone()
    _link(connection, fight, adventure)
    seats = connection.execute(
        "SELECT code, character FROM seats JOIN codes USING (code) WHERE fight = ?", (earlier.id,)
    )
    gone = [tuple(seat) for seat in seats if seat["character"] not in heroes]
    connection.executemany("DELETE FROM seats WHERE code = ? AND character = ?", gone)
    move_code(connection, earlier.id, fight)


def is_followed(connection: sqlite3.Connection, fight: int) -> bool:
    query = (
        "SELECT 1 FROM adventure_fights a JOIN adventure_fights b USING (adventure) WHERE a.fight = ?1 AND b.fight > ?1"
    )
    return connection.execute(query, (fight,)).fetchone() is not None


def _check_is_last(connection: sqlite3.Connection, fight: Header) -> None:
    same = connection.execute("SELECT 1 FROM fights WHERE id = ? AND version = ?", (fight.id, fight.version)).fetchone()
    if not same or is_followed(connection, fight.id):
        raise StaleMoveError(MOVED_ON)


def _link(connection: sqlite3.Connection, fight: int, adventure: int) -> None:
    connection.execute("INSERT INTO adventure_fights VALUES (?1, ?2, checksum_of(?1, ?2))", (fight, adventure))


def _add_plan(connection: sqlite3.Connection, adventure: int, data: dict[str, Any]) -> int:
    number: int = connection.execute(
        "SELECT count(*) FROM adventure_plans WHERE adventure = ?", (adventure,)
    ).fetchone()[0]
    values = adventure, number, json.dumps(data, separators=(",", ":"))
    connection.execute("INSERT INTO adventure_plans VALUES (?, ?, ?, ?)", (*values, checksum_of(*values)))
    return number


def move_code(connection: sqlite3.Connection, source: int, target: int) -> None:
    """Give one fight the code of another, and with it the seats."""
    connection.execute("DELETE FROM codes WHERE fight = ?", (target,))
    connection.execute(
        "UPDATE codes SET fight = ?1, checksum = checksum_of(code, ?1) WHERE fight = ?2", (target, source)
    )
