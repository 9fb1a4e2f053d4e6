"""What a restore does to keys and seats, and how the store's file is left."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from support.tables import table_of

from affray.table.storage.backups import restore
from affray.table.storage.database import FILE_NAME, read_only_uri
from affray.table.storage.store import Store
from affray.web.keys import Keys


@pytest.fixture
def keys(tmp_path):
    store = Store(tmp_path / "data")
    table_of(store=store)
    keys = Keys(store.database)
    keys.seat(1, "Ada", "the-key-of-ada", unseating=False)
    keys.seat(1, "Bo", "the-key-of-bo", unseating=False)
    keys.keep_setting("lan until", "99")
    store.database.back_up(tmp_path / "backup")
    return keys


def test_a_restore_does_not_bring_back_a_changed_code_or_its_seats(keys, tmp_path):
    code = keys.code(1)
    keys.revoke_code(1)
    restore(tmp_path / "backup", tmp_path / "data")
    assert (keys.guest(code), keys.guest("the-key-of-ada"), keys.holders(1)) == (None, None, {})


def test_a_restore_keeps_those_who_are_still_seated_and_the_network_switch(keys, tmp_path):
    code = keys.code(1)
    keys.free(1, "Bo")
    keys.keep_setting("lan until", "0")
    restore(tmp_path / "backup", tmp_path / "data")
    assert (keys.code(1), keys.holders(1), keys.setting("lan until")) == (code, {"Ada": "the-key-of-ada"}, "0")


def test_a_restore_into_a_new_folder_lets_in_only_the_gm(keys, tmp_path):
    assert restore(tmp_path / "backup", tmp_path / "new") is None
    assert [path.name for path in (tmp_path / "new").iterdir()] == [FILE_NAME]
    new = Keys(Store(tmp_path / "new").database)
    assert (new.gm, new.guest(keys.code(1)), new.holders(1), new.setting("lan until")) == (keys.gm, None, {}, "")


def test_the_key_in_another_gms_backup_does_not_open_this_store(keys, tmp_path):
    own = Keys(Store(tmp_path / "own").database).gm
    restore(tmp_path / "backup", tmp_path / "own")
    assert Keys(Store(tmp_path / "own").database).gm == own


def test_a_released_backup_is_restored_and_left_unchanged(tmp_path):
    released = Path(__file__).parents[1] / "released/format-1/dark-eye.sqlite3"
    backup = Path(shutil.copy(released, tmp_path / "100% #1 ü.db"))
    restore(backup, tmp_path / "data")
    assert len(Store(tmp_path / "data").fights()) == 1
    assert backup.read_bytes() == released.read_bytes()


def test_the_uri_of_a_backup_on_a_windows_share_names_no_host(keys, tmp_path):
    assert read_only_uri(PureWindowsPath(r"\\nas\games\a b")) == "file:////nas/games/a%20b?mode=ro"
    assert read_only_uri(PureWindowsPath(r"C:\games\a")) == "file:///C:/games/a?mode=ro"


def test_a_closed_store_is_whole_in_its_file_while_another_program_has_it_open(tmp_path):
    with closing(Store(tmp_path / "data")) as other:
        with closing(Store(tmp_path / "data")) as store:
            table_of(store=store)
            other.fights()
        shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as copy:
        assert copy.execute("SELECT count(*) FROM fights").fetchone() == (1,)


def test_a_commit_asks_the_drive_to_flush_on_macos_too(tmp_path):
    database = Store(tmp_path).database
    assert [database.read(f"PRAGMA {name}")[0][0] for name in ("synchronous", "fullfsync")] == [2, 1]
