"""The SQLite file: opening, migrations, transactions, backups and error messages."""

import os
import sqlite3
import threading
import time
import weakref
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

import platformdirs

from affray.errors import InputError, StoreError
from affray.i18n import Joined, msg

FILE_NAME = "affray.sqlite3"
APPLICATION_ID = 0x41666672
BUSY_SECONDS = 5
LARGEST_ID = 2**63 - 1

# Each entry takes the database up one version. A released entry is never changed.
MIGRATIONS = (
    """
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, game TEXT NOT NULL, seed INTEGER NOT NULL,
        version INTEGER NOT NULL, head INTEGER NOT NULL, last_row INTEGER NOT NULL, redo TEXT NOT NULL,
        settings TEXT NOT NULL, round INTEGER NOT NULL, over INTEGER NOT NULL, updated TEXT NOT NULL
    );
    CREATE TABLE moves (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, id INTEGER NOT NULL, parent INTEGER NOT NULL,
        undo_to INTEGER NOT NULL, number INTEGER NOT NULL, line TEXT NOT NULL, by TEXT NOT NULL,
        answers TEXT NOT NULL, question TEXT NOT NULL, events TEXT NOT NULL, masks TEXT NOT NULL,
        setup INTEGER NOT NULL, state TEXT NOT NULL, encounter TEXT NOT NULL, PRIMARY KEY (fight, id)
    )
    """,
    """
    CREATE TABLE library (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL,
        format INTEGER NOT NULL, data TEXT NOT NULL, updated TEXT NOT NULL
    )
    """,
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE codes (code TEXT PRIMARY KEY, fight INTEGER NOT NULL UNIQUE REFERENCES fights ON DELETE CASCADE);
    CREATE TABLE seats (
        code TEXT NOT NULL REFERENCES codes ON DELETE CASCADE, character TEXT NOT NULL, key TEXT NOT NULL,
        PRIMARY KEY (code, character)
    )
    """,
    "ALTER TABLE fights ADD COLUMN checksum INTEGER; ALTER TABLE moves ADD COLUMN checksum INTEGER",
    # Text is passed as bytes, so that one row of broken UTF-8 cannot stop the migration.
    """
    ALTER TABLE library ADD COLUMN checksum INTEGER;
    ALTER TABLE settings ADD COLUMN checksum INTEGER;
    ALTER TABLE codes ADD COLUMN checksum INTEGER;
    ALTER TABLE seats ADD COLUMN checksum INTEGER;
    UPDATE library SET checksum = checksum_of(
        CAST(kind AS BLOB), CAST(game AS BLOB), CAST(name AS BLOB), format, CAST(data AS BLOB), CAST(updated AS BLOB)
    );
    UPDATE settings SET checksum = checksum_of(CAST(name AS BLOB), CAST(value AS BLOB));
    UPDATE codes SET checksum = checksum_of(CAST(code AS BLOB), fight);
    UPDATE seats SET checksum = checksum_of(CAST(code AS BLOB), CAST(character AS BLOB), CAST(key AS BLOB))
    """,
    # From here on, events and answers hold messages as ids and values, which an older Affray cannot read.
    "ALTER TABLE moves ADD COLUMN written TEXT",
    """
    CREATE TABLE pictures (
        hash TEXT PRIMARY KEY, unused_since TEXT, width INTEGER NOT NULL, height INTEGER NOT NULL, checksum INTEGER,
        content BLOB NOT NULL
    )
    """,
    """
    CREATE TABLE adventure_fights (
        fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
        adventure INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, checksum INTEGER
    );
    CREATE INDEX fights_of_adventures ON adventure_fights (adventure);
    CREATE TABLE adventure_plans (
        adventure INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, number INTEGER NOT NULL, data TEXT NOT NULL,
        checksum INTEGER, PRIMARY KEY (adventure, number)
    )
    """,
)

_CAUSES = {
    "FULL": msg("The disk is full. Free some space and try again."),
    "READONLY": msg("It is read-only. Allow writing to it and its folder, or choose another with --data."),
    "CANTOPEN": msg("It cannot be opened. Check that its folder can be written to, or choose another with --data."),
    "BUSY": msg("Another program is holding it. Try again in a moment."),
    "CORRUPT": msg("It is damaged. Put a backup in its place with `affray restore`."),
    "NOTADB": msg("It is damaged, or is not a store of Affray's. Put a backup in its place with `affray restore`."),
    "IOERR": msg("The disk failed to read or write it, and may be full."),
}


def data_folder(chosen: Path | None = None) -> Path:
    return chosen or platformdirs.user_data_path("affray", appauthor=False)


def checksum_of(*values: object) -> int:
    """The checksum stored with each row, as SQLite does not notice a changed byte. It is also an SQL function."""
    parts = (value if isinstance(value, bytes) else str(value).encode(errors="replace") for value in values)
    return zlib.crc32(b"\0".join(parts))


def intact(row: sqlite3.Row) -> bool:
    """Whether a row of any table but the fights and moves still has the values that were written."""
    values = dict(row)
    values.pop("id", None)
    return bool(values.pop("checksum", None) == checksum_of(*values.values()))


@contextmanager
def as_store_errors(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        kind = [*getattr(error, "sqlite_errorname", "").split("_"), "", ""][1]
        # A missing column or invalid UTF-8. SQLite's own message would quote stored text, which may be secret.
        garbled = kind in ("", "ERROR") and isinstance(error, sqlite3.OperationalError | UnicodeDecodeError)
        cause = _CAUSES.get("CORRUPT" if garbled else kind, f"{error}.")
        failed = msg("The store {path} cannot be used, and nothing was changed.", path=str(path))
        raise StoreError(Joined([failed, cause])) from error
    except OSError as error:
        raise StoreError(
            msg("The store {path} cannot be used: {cause}.", path=str(path), cause=error.strerror)
        ) from error


def not_a_folder(folder: Path) -> StoreError:
    return StoreError(
        msg("{path} is a file, not a folder. --data names the folder that holds the store.", path=str(folder))
    )


class Database:
    """One connection, which threads may share. With no folder the database is in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.path = None if folder is None else folder / FILE_NAME
        self._lock = threading.RLock()
        with as_store_errors(self.path):
            if folder is not None:
                if folder.is_file():
                    raise not_a_folder(folder)
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = _connect(self.path or ":memory:")
            try:
                self._prepare()
            except sqlite3.OperationalError as error:
                self._connection.close()
                if self.path is None or not error.sqlite_errorname.startswith("SQLITE_READONLY"):
                    raise
                self._open_copy(self.path)
        self._close = weakref.finalize(self, _close, self._connection, self._lock)

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock, as_store_errors(self.path):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A write transaction, which is rolled back if the block raises."""
        with self._lock, as_store_errors(self.path):
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection

    def back_up(self, file: Path) -> None:
        """Copy the database into one new file. This is safe while fights are running."""
        if file.exists():
            raise InputError(msg("{path} exists already. Choose another name.", path=str(file)))
        try:
            with self._lock, as_store_errors(file):
                self._connection.execute("VACUUM INTO ?", (str(file),))
        except StoreError:
            file.unlink(missing_ok=True)
            raise

    def copy_into(self, target: "Database") -> None:
        """Replace all that the target holds."""
        self._connection.backup(target._connection)

    def close(self) -> None:
        """Move everything into the main file and close it. This also happens when the program ends."""
        self._close()

    def _prepare(self) -> None:
        behind = version_of(self._connection, self.path) < len(MIGRATIONS)
        _write_ahead(self._connection)
        # A move that has been shown must survive a power cut. macOS flushes the drive only with fullfsync.
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        if behind:
            self._migrate()

    def _open_copy(self, file: Path) -> None:
        """Show a read-only store from an upgraded copy in memory, which refuses changes as the file would."""
        # Unless the file is declared immutable, SQLite must create a -wal file to read it. An existing one holds moves.
        immutable = "" if Path(f"{file}-wal").exists() else "&immutable=1"
        self._connection = _connect(":memory:")
        with closing(sqlite3.connect(read_only_uri(file.resolve()) + immutable, uri=True)) as source:
            source.backup(self._connection)
        self._migrate()
        self._connection.execute("PRAGMA query_only = ON")

    def _migrate(self) -> None:
        self._connection.execute("BEGIN IMMEDIATE")
        with self._connection as connection:
            # Read again under the lock: another process may have got here first.
            for script in MIGRATIONS[version_of(connection, self.path) :]:
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _connect(file: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.create_function("checksum_of", -1, checksum_of, deterministic=True)
    return connection


def _close(connection: sqlite3.Connection, lock: AbstractContextManager[object]) -> None:
    with lock:
        # Closing empties the -wal file only if no other program has the store open. A failure here loses nothing.
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        connection.close()


def _write_ahead(connection: sqlite3.Connection) -> None:
    """Turn on WAL mode. Retry while another process is creating the store, as SQLite does not wait here."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def version_of(connection: sqlite3.Connection, path: Path | None) -> int:
    owner, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise StoreError(msg("{path} is a database, but not Affray's. It was left as it is.", path=str(path)))
    if version > len(MIGRATIONS):
        raise StoreError(
            msg("{path} was saved by a newer Affray. Upgrade to open it; it was left as it is.", path=str(path))
        )
    return int(version)


def read_only_uri(file: PurePath) -> str:
    """A URI that opens the file read-only. SQLite refuses a host, so a Windows share's server stays in the path."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file:///{path.removeprefix('/')}?mode=ro"
