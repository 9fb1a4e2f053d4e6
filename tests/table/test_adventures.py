"""An adventure at the table: going from stage to stage, the GM's changes, undo, and the store."""

import sqlite3

import pytest
from support.adventures import LOSE, MINE, WIN, Evening
from support.tables import health, told

from affray.errors import IllegalMoveError, InputError, MoveError, StaleMoveError, StoreError
from affray.table import adventures
from affray.table.live import Table
from affray.table.storage import adventures as stored
from affray.table.storage.store import Store
from affray.table.views.adventure import adventure_recap, adventure_view
from affray.table.views.board import board
from affray.table.views.markdown import markdown
from affray.table.views.recap import recap

DELVE = """
game: fear-the-dark
party: [{name: Ann, guard: 60}]
scene: {friction: 2}
wandering: [[{name: Rat, guard: 2, attacks: [{name: bite, damage: 1}]}]]
stages: [{explore: 30}, {rest: night}]
"""


def shown(evening):
    return adventure_view(evening.table)


def states(evening):
    return [stage.state for stage in shown(evening).stages]


def at_the_den(**options):
    return Evening(**options).play("", WIN).play("proceed", rolls=[4, 6])


def test_wounds_go_from_stage_to_stage_until_the_adventure_is_won():
    evening = Evening().play("", "hurt Ann 5", WIN).play("", rolls=[4, 6]).play("", rolls=[50])
    assert (evening.table.header.title, health(evening.table, "Ann"), health(evening.table, "Bo")) == (
        "Secret den",
        21,
        24,
    )
    assert (states(evening), evening.table.fight.fights_to_come) == (
        ["played", "played", "now", "to come", "to come"],
        0,
    )
    evening.play(WIN, "", "", "hurt Bo 1", WIN, "")
    assert (shown(evening).ended, shown(evening).next, health(evening.table, "Ann")) == ("won", None, 30)
    whole = adventure_recap(evening.table)
    assert [(one.name, one.taken) for one in whole.fighters] == [("Ann", 9), ("Bo", 7)]
    assert (whole.closest_call.name, whole.luck[0].rolls) == ("Ann", 3)
    assert recap(Table.open(evening.store, 2)).fighters[0].taken == 5
    with pytest.raises(IllegalMoveError):
        evening.play("proceed")


def test_a_stage_takes_real_dice_and_can_be_undone():
    evening = Evening().play("", WIN, "dice real", "proceed", "4")
    assert (evening.table.head.question.who, shown(evening).next.number) == ("Bo", 2)
    assert (health(evening.play("6").table, "Bo"), shown(evening).next.number) == (24, 3)
    assert (health(evening.play("undo").table, "Bo"), shown(evening).next.number) == (30, 2)
    evening.play("redo", "proceed")
    assert evening.table.head.question.die == "1d100"
    assert evening.play("50").table.header.title == "Secret den"
    assert {"Ann", "Wolf 2"} <= set(evening.table.header.settings.real)


@pytest.mark.parametrize("overruling", ["proceed 3", "correct 12"])
def test_the_gm_overrules_a_chance_roll(overruling):
    evening = at_the_den().play("proceed", rolls=[51])
    assert (shown(evening).left_out.number, shown(evening).next.number) == (3, 4)
    assert evening.play(overruling).table.header.title == "Secret den"


def test_a_reroll_gives_a_stage_new_dice():
    evening = Evening().play("", WIN, "proceed")
    assert len({health(evening.play("reroll").table, "Ann") for _ in range(8)}) > 1


def test_stages_are_skipped_added_and_replaced_and_undo_restores_the_plan():
    evening = Evening().play("skip", "insert rest short", "replace dark-eye-toll at 6", "insert explore 2 at 7")
    assert [stage.kind for stage in shown(evening).stages] == [
        "fight",
        "rest",
        "power",
        "fight",
        "rest",
        "fight",
        "explore",
    ]
    assert (states(evening)[0], shown(evening).stages[5].title) == ("left out", "The toll road")
    assert [stage.title for stage in shown(evening.play("undo 2")).stages][5:] == ["Secret lair"]
    assert health(evening.play("redo", "proceed 6").table, "Ann") == 30
    assert "Bandit chief" in evening.table.runner.sheets


@pytest.mark.parametrize(
    "line",
    ["insert rest long", "insert no-such-fight", "insert fear-the-dark-crypt", "insert {rest", "replace night at 9",
     "replace night at 1", "proceed 9", "proceed 3 hide Nobody", "takeback"],
)  # fmt: skip
def test_a_wrong_line_changes_nothing(line):
    evening = Evening().play("skip")
    before = shown(evening), evening.store.fights()
    with pytest.raises(InputError):
        evening.play(line)
    assert (shown(evening), evening.store.fights()) == before


def test_only_the_gm_s_word_goes_on_after_a_lost_fight():
    evening = Evening().play("", LOSE)
    assert shown(evening).ended == "lost"
    with pytest.raises(MoveError):
        evening.play("")
    evening.play("insert rest full", "proceed")
    assert (shown(evening).ended, health(evening.table, "Ann"), shown(evening).next.number) == ("", 30, 3)


@pytest.mark.parametrize("lines", [["proceed"], ["insert rest full", "", ""]])
def test_a_party_that_turns_back_can_be_sent_on(lines):
    evening = Evening().play("hurt party 21", "")
    assert (shown(evening).ended, shown(evening).next.number) == ("turned back", 1)
    assert evening.play(*lines).table.header.title == "Secret gate"


def test_a_fight_that_was_started_by_mistake_is_taken_back():
    evening = at_the_den().play("proceed 3", "pass")
    with pytest.raises(IllegalMoveError):
        evening.play("takeback")
    evening.play("undo", "takeback")
    assert (shown(evening).fights, shown(evening).next.number, len(evening.store.fights())) == ([1, 2], 3, 2)
    assert evening.play("redo").table.header.title == "Secret den"


def test_a_stop_just_before_the_next_fight_is_saved_leaves_that_stage_to_be_played(monkeypatch):
    evening = at_the_den()
    with monkeypatch.context() as patch:
        patch.setattr(stored, "move_code", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            evening.play("proceed 3")
    evening.table = adventures.open_present(evening.store, 1)
    assert (len(evening.store.fights()), shown(evening).next.number) == (2, 3)
    assert evening.play("proceed", rolls=[1]).table.header.title == "Secret den"


def test_an_earlier_fight_can_no_longer_change_or_be_deleted_alone():
    evening = Evening()
    other = Table.open(evening.store, 1)
    evening.play("")
    for change in (lambda: other.play("heal Ann 1"), lambda: adventures.play(other, "proceed")):
        with pytest.raises(StaleMoveError):
            change()
    with pytest.raises(InputError):
        evening.store.delete(2)
    evening.store.delete(1)
    assert evening.store.fights() == evening.store.database.read("SELECT * FROM adventure_plans") == []


def test_handing_one_fight_to_the_tactics_does_not_hand_them_the_next():
    evening = Evening(auto=["foes"]).play("ask off Bo", "", "auto all", "proceed 5")
    settings = evening.table.header.settings
    assert (settings.auto, settings.asked) == (["Troll", "the GM"], ["Ann"])


def test_players_learn_nothing_of_other_stages_or_of_hidden_foes():
    evening = at_the_den().play("proceed", rolls=[99]).play("insert dark-eye-toll at 6", 'proceed 3 hide "Wolf 2"')
    assert [card.name for card in board(evening.table, ()).fighters if not card.pc] == ["Wolf 1"]
    log = markdown(Table.open(evening.store, 1), ())
    assert "Falling rocks" in log and "Wolf 1" in log
    assert not [word for word in ("Secret", "Troll", "Wolf 2", "toll", "tage") if word in log]
    for line in ("proceed", "skip", "takeback"):
        with pytest.raises(IllegalMoveError):
            adventures.play(evening.table, line, ["Ann"])
    assert [card.name for card in board(evening.play("takeback", "proceed 3 hidden").table, ()).fighters] == [
        "Ann",
        "Bo",
    ]


def test_a_wandering_group_interrupts_exploring_and_is_fought():
    evening = Evening(DELVE).play("")
    assert (shown(evening).next.number, shown(evening).next.foes) == (None, ["Rat"])
    assert shown(evening.play("", "takeback")).next.foes == ["Rat"]
    assert shown(evening.play("skip")).next.kind == "explore"
    assert "Rat" in evening.play("undo", "").table.runner.sheets
    assert shown(evening.play("remove Rat")).next.kind == "explore"


def test_a_backup_holds_the_adventure_and_a_changed_byte_is_noticed(tmp_path):
    evening = at_the_den(store=Store(tmp_path / "a"))
    (tmp_path / "b").mkdir()
    evening.store.database.back_up(tmp_path / "b" / "affray.sqlite3")
    assert adventure_view(adventures.open_present(Store(tmp_path / "b"), 1)) == shown(evening)
    connection = sqlite3.connect(tmp_path / "a" / "affray.sqlite3")
    with connection:
        connection.execute("UPDATE adventure_plans SET data = replace(data, 'Troll', 'Trull')")
    connection.close()
    with pytest.raises(StoreError):
        shown(evening)


def test_rulings_work_before_the_first_fight():
    evening = Evening(MINE).play("hurt Ann 3", "skip", "undo", "note hello", "add bandit", "undo", "")
    assert evening.table.header.title == "Secret gate" and "Ann" in told(evening.table)
