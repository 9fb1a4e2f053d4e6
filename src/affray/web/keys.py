"""The secrets that open a table, kept in the store so that they outlive a restart.

The GM has one key for everything. A fight has a short code, with which one can watch and take a free seat. A seat has
a key of its own, and holds one character or more.
"""

import json
import secrets
import sqlite3
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from affray.errors import StoreError
from affray.i18n import msg
from affray.table.storage.adventures import move_code
from affray.table.storage.database import Database, intact

CODE_LENGTH = 6
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ23456789"  # no look-alike characters, and no vowels that could spell words
_MERGED = "merged codes"  # a setting that maps each replaced code to the one that replaced it

_DAMAGED = {
    "settings": msg("The GM's key or a setting in the store was damaged, and has been removed. Start Affray again."),
    "codes": msg(
        "This table's code was damaged in the store, and has been removed. Players must join with the new code."
    ),
    "seats": msg("A seat was damaged in the store, and has been freed. Its player must take it again."),
}


class Guest(NamedTuple):
    fight: int
    code: str
    key: str  # the seat's key, or the table's code for a watcher
    characters: frozenset[str]


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database
        if not self.setting("gm key"):
            self._write("INSERT OR IGNORE INTO settings VALUES (?1, ?2, checksum_of(?1, ?2))", "gm key", new_key())
        self.gm = self.setting("gm key")

    def setting(self, name: str) -> str:
        return next((row["value"] for row in self._rows("settings", "name", name)), "")

    def keep_setting(self, name: str, value: str) -> None:
        self._write("INSERT OR REPLACE INTO settings VALUES (?1, ?2, checksum_of(?1, ?2))", name, value)

    def is_gm(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self.gm.encode())

    def code(self, fight: int) -> str:
        while not (found := self._rows("codes", "fight", fight)):
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
            self._write("INSERT OR IGNORE INTO codes VALUES (?1, ?2, checksum_of(?1, ?2))", code, fight)
        return str(found[0]["code"])

    def guest(self, key: str) -> Guest | None:
        """The guest that a table's code or a seat's key stands for, or None if it is unknown."""
        if not key.isascii():
            return None
        if len(key) == CODE_LENGTH:
            code = key.upper()
            found = self._rows("codes", "code", code) or self._rows("codes", "code", self._merged().get(code, ""))
            return Guest(found[0]["fight"], found[0]["code"], found[0]["code"], frozenset()) if found else None
        seats = self._rows("seats", "key", key)
        found = self._rows("codes", "code", seats[0]["code"]) if seats else []
        characters = frozenset(seat["character"] for seat in seats)
        return Guest(found[0]["fight"], found[0]["code"], key, characters) if found else None

    def holders(self, fight: int) -> dict[str, str]:
        """Each character that is taken, with its seat's key."""
        codes = self._rows("codes", "fight", fight)
        return {seat["character"]: seat["key"] for code in codes for seat in self._rows("seats", "code", code["code"])}

    def phones(self, fight: int) -> dict[int, list[str]]:
        """Each seat's characters, by a number that the seat keeps for as long as it holds any."""
        holders, name = self.holders(fight), f"phones {self.code(fight)}"
        known: dict[str, int] = json.loads(self.setting(name) or "{}")
        numbers = {key: number for key, number in known.items() if key in holders.values()}
        for key in holders.values():
            numbers.setdefault(key, next(number for number in count(1) if number not in numbers.values()))
        if numbers != known:
            self.keep_setting(name, json.dumps(numbers))
        return {
            numbers[key]: [one for one in holders if holders[one] == key]
            for key in sorted(numbers, key=numbers.__getitem__)
        }

    def seat(self, fight: int, character: str, key: str, *, unseating: bool) -> bool:
        """Give a character to a seat. Returns False if another seat keeps it, which `unseating` prevents."""
        query = (
            f"INSERT OR {'REPLACE' if unseating else 'IGNORE'} INTO seats VALUES (?1, ?2, ?3, checksum_of(?1, ?2, ?3))"
        )
        self._write(query, self.code(fight), character, key)
        return self.holders(fight).get(character) == key

    def free(self, fight: int, character: str) -> None:
        self._write("DELETE FROM seats WHERE code = ? AND character = ?", self.code(fight), character)

    def revoke_code(self, fight: int) -> None:
        """Delete the fight's code, which frees every seat."""
        self._write("DELETE FROM codes WHERE fight = ?", fight)

    def move_code(self, earlier: int, fight: int, characters: Collection[str]) -> None:
        """Point the earlier fight's code at `fight`. Only the given characters keep their seats.

        A code that `fight` already had may have been given out, so it keeps working as an alias.
        """
        kept = self.code(earlier)
        for row in self._rows("codes", "fight", fight):
            merged = {code: kept if usual == row["code"] else usual for code, usual in self._merged().items()}
            self.keep_setting(_MERGED, json.dumps(merged | {row["code"]: kept}))
        for character in self.holders(earlier).keys() - characters:
            self.free(earlier, character)
        with self._database.writing() as connection:
            move_code(connection, earlier, fight)

    def _merged(self) -> dict[str, str]:
        merged: dict[str, str] = json.loads(self.setting(_MERGED) or "{}")
        return merged

    def _rows(self, table: str, column: str, value: object) -> list[sqlite3.Row]:
        """The matching rows. A damaged one is deleted and reported, since a new key or code can replace it."""
        found = self._database.read(f"SELECT rowid AS id, * FROM {table} WHERE {column} = ? ORDER BY rowid", value)
        damaged = [row["id"] for row in found if not intact(row)]
        for id in damaged:
            self._write(f"DELETE FROM {table} WHERE rowid = ?", id)
        if damaged:
            raise StoreError(_DAMAGED[table])
        return found

    def _write(self, query: str, *values: object) -> None:
        with self._database.writing() as connection:
            connection.execute(query, values)


def new_key() -> str:
    return secrets.token_urlsafe(24)
