"""Saved fights."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, fields, is_dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from affray.engine.log import Event
from affray.errors import InputError, StaleMoveError, StoreError
from affray.game_api.syntax.format import Written
from affray.i18n import msg
from affray.i18n.values import from_json, to_json
from affray.table.storage.adventures import MOVED_ON, Adventures, is_followed
from affray.table.storage.database import LARGEST_ID, Database, checksum_of
from affray.table.storage.differences import apply_differences, differences
from affray.table.storage.rows import Answer, By, Header, Resumption, Row, Settings

_MESSAGE_COLUMNS = {"answers", "question", "events", "written"}
_JSON_COLUMNS = _MESSAGE_COLUMNS | {"redo", "settings", "masks", "state", "encounter"}
_ROW_COLUMNS = [field.name for field in fields(Row) if field.name != "resumption"]
_WHOLE_EVERY = 200  # a whole state is stored this often, which limits the rows needed to read one
# A query locks the store, and each row or statement must retake the GIL from any busy thread. These limit that wait.
_ROWS_PER_READ = 50
_ROWS_PER_INSERT = 60  # SQLite before 3.32 takes 999 values at most


WriteMore = Callable[[sqlite3.Connection, int], None]
"""Writes more in the transaction that saves a new fight. It gets the fight's id."""


class NoSuchFightError(InputError):
    pass


class HistoryRow(NamedTuple):
    """The part of a row that the log and a correction need."""

    id: int
    number: int
    line: str
    by: By
    answers: list[Answer]
    events: list[Event]
    masks: dict[str, list[Any]]
    written: Written | None


class Batch:
    """The new rows of one change, encoded in advance so that the store is locked only to write them.

    Tactics can make thousands of moves in one change, so rows between the first and the last are shortened. Their state
    is `[id of the last row with a whole state, differences from the row before]`. Unchanged masks are stored as the id
    of the row that holds them.
    """

    def __init__(self) -> None:
        self._encoded: list[dict[str, Any]] = []
        self._before: Row | None = None
        self._last: Row | None = None
        self._whole_state = self._whole_masks = 0
        self.write_more: WriteMore | None = None

    def add(self, row: Row) -> None:
        if self._last is not None:
            self._encoded.append(_encoded_row(self._last, self._shortened(self._last)))
        self._before, self._last = self._last, row

    def encoded(self) -> list[dict[str, Any]]:
        return [] if self._last is None else [*self._encoded, _encoded_row(self._last, {})]

    def _shortened(self, row: Row) -> dict[str, Any]:
        before = self._before
        if before is None or row.id - self._whole_state >= _WHOLE_EVERY:
            self._whole_state = self._whole_masks = row.id
            return {}
        short: dict[str, Any] = {"state": [self._whole_state, list(differences(before.state, row.state))]}
        if row.masks == before.masks:
            return short | {"masks": self._whole_masks}
        self._whole_masks = row.id
        return short


class Store:
    """The saved fights of a data folder. With no folder they are kept in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.database = Database(folder)
        self.adventures = Adventures(self.database)

    def fights(self) -> list[Header]:
        """The header of each fight, the most recently played first."""
        return [_header(found) for found in self.database.read("SELECT * FROM fights ORDER BY updated DESC, id DESC")]

    def header(self, fight: int) -> Header:
        found = self.database.read("SELECT * FROM fights WHERE id = ?", fight) if 0 < fight < LARGEST_ID else []
        if not found:
            raise NoSuchFightError(msg("There is no saved fight {id}. `affray fights` lists them.", id=fight))
        return _header(found[0])

    def row(self, fight: int, id: int) -> Row:
        values = self._columns(fight, id, _ROW_COLUMNS)
        if isinstance(values["state"], list):
            whole = values["state"][0]
            state = values["state"] = self._columns(fight, whole, ["state"])["state"]
            for step in range(whole + 1, id + 1):
                apply_differences(state, self._columns(fight, step, ["state"])["state"][1])
        return Row(**self._with_masks(fight, values, {}))

    def history(
        self, fight: int, head: int, most: int | None = None, known: Iterable[HistoryRow] = ()
    ) -> list[HistoryRow]:
        """The rows that lead to `head`, oldest first. `most` limits them to that many of the last.

        Those among `known` are not read again.
        """
        query = """
            WITH RECURSIVE chain(row) AS (
                SELECT ?2 UNION ALL
                SELECT parent FROM moves, chain WHERE fight = ?1 AND id = row AND parent < id LIMIT ?3
            )
            SELECT row FROM chain
        """
        ids = [id for (id,) in self.database.read(query, fight, head, most or -1)]
        masks: dict[int, Any] = {}
        rows = {row.id: row for row in known}
        unread = [id for id in ids if id not in rows]
        for first in range(0, len(unread), _ROWS_PER_READ):
            some = unread[first : first + _ROWS_PER_READ]
            query = f"SELECT * FROM moves WHERE fight = ? AND id IN ({', '.join('?' * len(some))})"
            for one in self.database.read(query, fight, *some):
                rows[one["id"]] = HistoryRow(**self._with_masks(fight, _decoded(one, HistoryRow._fields), masks))
        return [rows[id] for id in sorted(rows.keys() & ids)]

    def lineage(self, fight: int, head: int) -> list[int]:
        """The ids of the rows that lead to `head`, from the start of the fight."""
        query = """
            WITH RECURSIVE chain(row) AS (
                SELECT ?2 UNION ALL
                SELECT parent FROM moves, chain WHERE fight = ?1 AND id = row AND parent < id AND number > 1
            )
            SELECT group_concat(row) FROM chain
        """
        return sorted(map(int, self.database.read(query, fight, head)[0][0].split(",")))

    def save(self, header: Header, batch: Batch) -> Header:
        """Store new rows and the header's next version together. A header whose id is 0 is a new fight."""
        saved = replace(header, version=header.version + 1, updated=datetime.now(UTC).isoformat())
        values, rows = _encoded(_fields(saved)), batch.encoded()
        del values["id"]
        with self.database.writing() as connection:
            if is_followed(connection, header.id):
                raise StaleMoveError(MOVED_ON)
            if header.id:
                columns = ", ".join(f"{name} = :{name}" for name in values)
                query = f"UPDATE fights SET {columns} WHERE id = :id AND version = :version - 1"
                if not connection.execute(query, values | {"id": header.id}).rowcount:
                    raise StaleMoveError(msg("Someone else has just made a move. Look again, then make yours."))
            else:
                saved = replace(saved, id=_insert(connection, "fights", [values]))
                if batch.write_more is not None:
                    batch.write_more(connection, saved.id)
            for first in range(0, len(rows), _ROWS_PER_INSERT):
                some = rows[first : first + _ROWS_PER_INSERT]
                _insert(connection, "moves", [row | {"fight": saved.id} for row in some])
        return saved

    def delete(self, fight: int) -> None:
        """Delete a fight, or the whole adventure that has this number."""
        self.header(fight)
        with self.database.writing() as connection:
            fights = self.adventures.fights_with(fight) or [fight]
            if fights[0] != fight:
                raise InputError(
                    msg(
                        "Fight {fight} is part of adventure {adventure}, which can only be deleted as a whole.",
                        fight=fight,
                        adventure=fights[0],
                    )
                )
            connection.executemany("DELETE FROM fights WHERE id = ?", [(one,) for one in fights])

    def close(self) -> None:
        self.database.close()

    def _columns(self, fight: int, id: int, names: Iterable[str]) -> dict[str, Any]:
        found = self.database.read("SELECT * FROM moves WHERE fight = ? AND id = ?", fight, id)
        if not found:
            self.header(fight)
            raise StoreError(msg("Saved fight {id} is damaged: a move is missing.", id=fight))
        return _decoded(found[0], names)

    def _with_masks(self, fight: int, values: dict[str, Any], known: dict[int, Any]) -> dict[str, Any]:
        """Look up masks that are stored as another row's id. `known` caches them, so that rows share one copy."""
        holder = values["masks"]
        if not isinstance(holder, int):
            return values
        if holder not in known:
            known[holder] = self._columns(fight, holder, ["masks"])["masks"]
        return values | {"masks": known[holder]}


def _insert(connection: sqlite3.Connection, table: str, rows: Sequence[dict[str, Any]]) -> int:
    names = list(rows[0])
    marks = ", ".join([f"({', '.join('?' * len(names))})"] * len(rows))
    values = [row[name] for row in rows for name in names]
    return connection.execute(f"INSERT INTO {table} ({', '.join(names)}) VALUES {marks}", values).lastrowid or 0


def _fields(record: Header | Row) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _encoded_row(row: Row, shortened: Mapping[str, Any]) -> dict[str, Any]:
    """A row's column values. Its resumption is stored in the question's column."""
    values = _fields(row)
    values["answers"] = [vars(answer) for answer in row.answers]
    values["question"] = row.question and vars(row.question)
    if (resumption := values.pop("resumption")) is not None:
        values["question"] = values["question"] | {"resumption": resumption}
    for name in _MESSAGE_COLUMNS:
        # A message of a kind that cannot be stored must not cost the move: the column is then kept in English.
        with suppress(KeyError):
            values[name] = to_json(values[name])
    return _encoded({**values, **shortened})


def _encoded(values: dict[str, Any]) -> dict[str, Any]:
    for name in _JSON_COLUMNS & values.keys():
        values[name] = json.dumps(values[name], default=_as_data, separators=(",", ":"))
    return values | {"checksum": _checksum(values)}


def _as_data(value: Any) -> Any:
    """A record as a mapping, and any other value of a message, such as dice, as its text."""
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


def _checksum(values: dict[str, Any]) -> int:
    """The checksum of a fight or a move. NULLs are left out, so that adding a column keeps old rows valid."""
    counted = (name for name in sorted(values) if name not in ("id", "fight", "checksum") and values[name] is not None)
    # Passed as text, so that a text value that damage has turned into a blob no longer matches.
    return checksum_of(
        *(str(int(values[name]) if isinstance(values[name], bool) else values[name]) for name in counted)
    )


def _decoded(found: sqlite3.Row, names: Iterable[str]) -> dict[str, Any]:
    try:
        if found["checksum"] not in (None, _checksum(dict(found))):
            raise ValueError("The checksum differs.")
        values = {name: found[name] for name in names}
        for name in _JSON_COLUMNS & values.keys():
            # Rows of the first format have no `written`.
            text = "null" if name == "written" and values[name] is None else values[name]
            values[name] = json.loads(text, object_hook=from_json if name in _MESSAGE_COLUMNS else None)
        if values.get("written"):
            values["written"] = Written(*values["written"])
        if "answers" in values:
            values["answers"] = [Answer(**answer) for answer in values["answers"]]
        if values.get("question"):
            if resumption := values["question"].pop("resumption", None):
                values["resumption"] = Resumption(**resumption)
            values["question"] = Answer(**values["question"])
        if "settings" in values:
            values["settings"] = Settings(**values["settings"])
    except (LookupError, ValueError, TypeError) as error:
        raise StoreError(
            msg("A saved fight is damaged, and cannot be read. Restore a backup with `affray restore`.")
        ) from error
    return values


def _header(found: sqlite3.Row) -> Header:
    return replace(Header(**_decoded(found, Header.__dataclass_fields__)), over=bool(found["over"]))
