"""Replaces the store with a backup."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from affray.errors import InputError, StoreError
from affray.i18n import msg
from affray.table.storage.database import (
    FILE_NAME,
    Database,
    as_store_errors,
    intact,
    not_a_folder,
    read_only_uri,
    version_of,
)


def restore(backup: Path, folder: Path) -> Path | None:
    """Replace the store with a backup. Return the path at which the old store is kept, if there was one."""
    if not backup.is_file():
        raise InputError(msg("There is no file {path}.", path=str(backup)))
    if folder.is_file():
        raise not_a_folder(folder)
    store = folder / FILE_NAME
    kept = next(path for number in range(1, 10_000) if not (path := folder / f"replaced-{number}.sqlite3").exists())
    with closing(_checked(backup)) as source, as_store_errors(store):
        existed = store.exists()
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # The backup is prepared in a copy, so that a running server never sees an old format or a withdrawn key.
        with TemporaryDirectory(dir=folder) as scratch:
            with closing(sqlite3.connect(Path(scratch, FILE_NAME))) as copy:
                source.backup(copy)
            with closing(Database(Path(scratch))) as ready:
                _limit_access(ready, _set_aside(folder, kept) if existed else {})
                with closing(Database(folder)) as target:
                    ready.copy_into(target)
    return kept if existed else None


def _set_aside(folder: Path, kept: Path) -> dict[str, list[sqlite3.Row]]:
    """Keep the store as `kept`. Returns its settings, codes and seats, or none if it is too damaged to read."""
    try:
        with closing(Database(folder)) as present:
            access = {table: present.read(f"SELECT * FROM {table}") for table in ("settings", "codes", "seats")}
            present.back_up(kept)
    except StoreError:
        for suffix in ("", "-wal", "-shm"):
            if (part := folder / f"{FILE_NAME}{suffix}").exists():
                part.rename(f"{kept}{suffix}")
        return {}
    return {table: list(filter(intact, rows)) for table, rows in access.items()}


def _limit_access(restored: Database, present: dict[str, list[sqlite3.Row]]) -> None:
    """Keep only the backup's codes and seats that the present store also has, so withdrawn access stays withdrawn."""
    codes = {row["code"] for row in present.get("codes", [])}
    seats = {tuple(row) for row in present.get("seats", [])}
    with restored.writing() as connection:
        for row in restored.read("SELECT code FROM codes"):
            if row["code"] not in codes:
                connection.execute("DELETE FROM codes WHERE code = ?", row)
        for row in restored.read("SELECT * FROM seats"):
            if tuple(row) not in seats:
                connection.execute("DELETE FROM seats WHERE code = ? AND character = ?", row[:2])
        connection.execute("DELETE FROM settings WHERE name != 'gm key'")
        connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", present.get("settings", []))


def _checked(backup: Path) -> sqlite3.Connection:
    try:
        with as_store_errors(backup):
            source = sqlite3.connect(read_only_uri(backup.resolve()), uri=True)
            if version_of(source, backup) and source.execute("PRAGMA quick_check").fetchone()[0] == "ok":
                return source
    except StoreError as error:
        if error.__cause__ is None:
            raise InputError(str(error)) from None
    raise InputError(msg("{path} is damaged, or is not a backup of Affray's. Nothing was changed.", path=str(backup)))
