import sqlite3
from contextlib import closing

import pytest
from support.tables import DUEL, health, play, table_of, told

from affray import InputError, StaleMoveError, StoreError
from affray.table.live import Table
from affray.table.move_runner import MoveRunner
from affray.table.storage import database
from affray.table.storage.backups import restore
from affray.table.storage.database import FILE_NAME
from affray.table.storage.store import Store
from affray.table.views.board import board


def test_names_are_unchanged_by_saving_and_a_fight_started_again_has_everyone_once(tmp_path):
    first, again = table_of(store=Store(tmp_path)), table_of(store=Store(tmp_path))
    for table in (first, again):
        names = [card.name for card in board(Table.open(Store(tmp_path), table.header.id)).fighters]
        assert names == ["Ada", "Bo", *(f"Goblin {number}" for number in range(1, 6))]


def test_a_fight_reopens_in_the_middle_of_a_question(tmp_path):
    play(table_of(DUEL, Store(tmp_path)), "dice real", "attack", "7", "none")
    assert health(play(Table.open(Store(tmp_path), 1), "3 4"), "Ortwin") == 23


def test_opening_a_fight_runs_no_rule(tmp_path, monkeypatch):
    table = play(table_of(store=Store(tmp_path)), "", "", "add sailor", "", "undo")
    monkeypatch.setattr(MoveRunner, "make", None)
    reopened = Table.open(Store(tmp_path), 1)
    assert told(reopened) == told(table)
    assert play(reopened, "redo", "undo", "undo").head.number == 3


def test_a_move_chosen_on_an_old_version_is_refused():
    table = table_of()
    version = table.header.version
    table.play("pass", version=version)
    with pytest.raises(StaleMoveError):
        table.play("pass", version=version)
    assert board(table).to_act == "Bo"


def test_of_two_processes_that_move_at_once_one_is_told(tmp_path, monkeypatch):
    one, other = table_of(store=Store(tmp_path)), Table.open(Store(tmp_path), 1)
    one.play("hurt Ada 1")
    with monkeypatch.context() as patch, pytest.raises(StaleMoveError):
        patch.setattr(Table, "refresh", lambda self: False)
        other.play("hurt Ada 2")
    assert health(play(other, "hurt Ada 2"), "Ada") == 2


def test_a_move_that_a_full_disk_cannot_hold_has_not_happened(tmp_path):
    store = Store(tmp_path)
    table = table_of(store=store)
    store.database.read("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        table.play("note " + "x" * 3900)
    assert table.head.number == 1
    store.database.read("PRAGMA max_page_count = 100000")
    assert play(table, "pass").head.number == 2


def test_a_read_only_store_says_so(tmp_path):
    store = Store(tmp_path)
    table = table_of(store=store)
    store.database.read("PRAGMA query_only = ON")
    with pytest.raises(StoreError, match="read-only"):
        table.play("pass")
    assert board(table).to_act == "Ada"


def test_a_store_that_another_program_holds_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    table = table_of(store=Store(tmp_path))
    with Store(tmp_path).database.writing(), pytest.raises(StoreError, match="Another program"):
        table.play("pass")


def test_of_two_processes_that_make_a_store_at_once_one_waits(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr("time.sleep", lambda seconds: other.rollback())
        assert Store(tmp_path).fights() == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 999", "newer Affray"),
        ("PRAGMA application_id = 7", "not Affray's"),
        ("UPDATE moves SET state = '{\"round'", "damaged"),
        ("UPDATE moves SET state = '{}'", "damaged"),
        ("DELETE FROM moves", "damaged"),
        ("UPDATE moves SET state = replace(state, '5', '7')", "damaged"),
        ("UPDATE moves SET events = replace(events, 'round', 'rounf')", "damaged"),
        ("UPDATE moves SET state = CAST(x'ff' AS TEXT) || state", "^[^{]*damaged[^{]*$"),
        ("UPDATE fights SET seed = 2", "damaged"),
        ("ALTER TABLE moves RENAME line TO lime", "damaged"),
        ("ALTER TABLE moves RENAME fight TO light", "damaged"),
    ],
)
def test_a_store_that_cannot_be_read_says_why(tmp_path, change, cause):
    table_of(store=Store(tmp_path))
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as connection:
        connection.execute(change)
    with pytest.raises(StoreError, match=cause):
        Table.open(Store(tmp_path), 1)


def test_a_fight_saved_without_checksums_plays_on(tmp_path):
    store = Store(tmp_path)
    play(table_of(store=store), "hurt Ada 2")
    for rows in ("fights", "moves"):
        store.database.read(f"UPDATE {rows} SET checksum = NULL")
    assert health(play(Table.open(store, 1), "hurt Ada 1"), "Ada") == 2


def test_a_file_given_as_the_data_folder_is_named(tmp_path):
    Store(tmp_path)
    with pytest.raises(StoreError, match="is a file, not a folder"):
        Store(tmp_path / FILE_NAME)


def test_a_backup_replaces_a_damaged_store_which_is_kept(tmp_path):
    with closing(Store(tmp_path)) as store:
        play(table_of(store=store), "hurt Ada 2")
        store.database.back_up(tmp_path / "backup")
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 1000)
    with pytest.raises(StoreError, match="damaged"):
        Store(tmp_path)
    assert restore(tmp_path / "backup", tmp_path).read_bytes() == b"rubbish" * 1000
    assert health(Table.open(Store(tmp_path), 1), "Ada") == 3


def test_a_restore_keeps_what_it_replaces_and_an_open_table_follows_it(tmp_path):
    table = table_of(store=Store(tmp_path))
    table.timeline.store.database.back_up(tmp_path / "backup")
    table.play("hurt Ada 2")
    kept = restore(tmp_path / "backup", tmp_path)
    assert table.refresh()
    assert health(table, "Ada") == 5
    restore(kept, tmp_path)
    assert health(Table.open(Store(tmp_path), 1), "Ada") == 3


def test_an_older_backup_can_be_restored_under_an_open_store(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", database.MIGRATIONS[:1])
        Store(tmp_path / "old").database.back_up(tmp_path / "backup")
    store = Store(tmp_path)
    restore(tmp_path / "backup", tmp_path)
    assert table_of(store=store).header.id == 1


@pytest.mark.parametrize("content", [b"", b"game: dark-eye\n" * 100])
def test_what_is_no_backup_is_not_restored(tmp_path, content):
    table_of(store=Store(tmp_path))
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match="not a backup"):
        restore(tmp_path / "other", tmp_path)
    assert len(Store(tmp_path).fights()) == 1


def test_deleting_a_fight_takes_its_moves_and_its_number_is_never_used_again(tmp_path):
    store = Store(tmp_path)
    store.delete(table_of(store=store).header.id)
    assert store.database.read("SELECT * FROM moves") == []
    assert table_of(store=store).header.id == 2
