"""An ambush on a map as its GM and its players meet it."""

import json

import pytest
from support.command import affray
from support.tables import card, play, table_of, told

from affray.games.tarnished_tale.conditions import read_map_condition
from affray.games.tarnished_tale.rules.state import BY_GM, ENTERS, IN_REACH, SEEN
from affray.table.views.board import board

ADA = ["Ada"]
ROOMS = ["....#....", "....#....", ".........", "....#....", "....#...."]


@pytest.fixture
def ambush(text):
    def stated(cast="Ada Rook", **placed):
        return json.dumps(json.loads(text(cast, **placed)) | {"map": {"rows": ROOMS, "grid": "square"}})

    return stated


def state(table, name, seat=None):
    return next((str(fact.text) for fact in card(table, name, seat).facts if fact.label == "State"), "")


def test_a_hero_is_not_told_whether_a_hidden_foe_has_sight_of_her(ambush):
    for_gm, for_ada = [], []
    for cell in ("I1", "A5"):
        stated = ambush(scene={"hidden": "foes"}, Ada={"cell": "A1"}, Rook={"cell": cell})
        table = play(table_of(stated, rolls=[100, 100]), "pass")
        for_gm.append(state(table, "Ada"))
        for_ada.append(state(table, "Ada", ADA))
    assert for_gm == ["obscured", ""]
    assert for_ada == ["", ""]


def test_whoever_holds_an_action_is_marked_for_those_who_see_its_numbers(ambush):
    table = play(table_of(ambush(Ada={"cell": "A3"}, Rook={"cell": "I3"}), rolls=[100, 100]), "overwatch")
    play(table, "pass", "overwatch")
    assert [state(table, "Ada", ADA), state(table, "Rook"), state(table, "Rook", ADA)] == ["ready", "ready", ""]


def test_ordinary_combat_has_no_phase_so_its_absence_gives_no_ambush_away(text):
    for scene in ({}, {"hidden": "foes"}):
        table = table_of(text(scene=scene), rolls=[100, 100])
        assert [fact.label for fact in board(table, ADA).banner] == ["Time"]
    assert "Phase" in [fact.label for fact in board(table).banner]


@pytest.mark.parametrize(
    ("typed", "trigger"),
    [
        ("any enemy comes into sight", SEEN),
        ("when anyone comes into view", SEEN),
        ("an enemy comes within range", IN_REACH),
        ("someone reaches C3:D4", ENTERS),
        ("any enemy moves to C3", ENTERS),
        ("ein Gegner in Sicht kommt", SEEN),
        ("ein Gegner in Reichweite kommt", IN_REACH),
        ("jemand C3 erreicht", ENTERS),
        ("the barge comes into sight", BY_GM),
        ("any enemy reaches for a gun", BY_GM),
    ],
)
def test_a_condition_in_everyday_words_fires_by_itself(typed, trigger):
    assert read_map_condition(typed, {})[:2] == (trigger, None)


def test_the_log_says_when_a_condition_is_left_to_the_gm(text):
    table = play(table_of(text(), rolls=[100, 100]), "hold attack when enemy moves")
    assert "GM" not in told(table)
    assert "the GM triggers it" in told(play(table, "hold attack when the bell rings"))


def cells(table, seat=None):
    return {str(token.name): token.cell for token in board(table, seat).map.fighters}


def test_while_a_reserved_shot_waits_for_its_die_the_map_shows_the_target_where_it_is_shot(ambush):
    table = table_of(ambush(Ada={"cell": "A3"}, Rook={"cell": "F1"}), rolls=[100, 100])
    play(table, "hold attack with bow when Rook is seen", "pass", "dice real Ada")
    assert cells(table, ADA) == {"Ada": "A3"}
    play(table, "move F5")
    shot_at = table.head.events[0]["to"]
    assert shot_at not in ("F1", "F5")
    assert cells(table) == cells(table, ADA) == {"Ada": "A3", "Rook": shot_at}
    assert cells(play(table, "cancel")) == {"Ada": "A3", "Rook": "F1"}


@pytest.mark.parametrize(("observation", "shown"), [(None, []), ("1", ["Rook"])])
def test_a_sneaking_foe_is_on_the_players_map_in_mid_move_only_once_it_is_spotted(ambush, observation, shown):
    stated = ambush(scene={"hidden": "foes"}, Ada={"cell": "A3"}, Rook={"cell": "F1"})
    table = play(table_of(stated, rolls=[100, 100]), "overwatch", "pass", "dice real Ada", "move F5")
    play(table, *filter(None, [observation]))
    assert table.head.question is not None
    assert cells(table)["Rook"] != "F1"
    assert list(cells(table, ADA)) == ["Ada", *shown]


def test_a_foe_that_stays_in_hiding_as_combat_begins_loses_a_tie_without_a_roll(ambush):
    rook = {"cell": "I1", "aptitudes": {"intuition": 20}}
    table = table_of(ambush(scene={"hidden": "foes"}, Ada={"cell": "A1"}, Rook=rook), rolls=[100] * 4)
    assert "tied" not in told(play(table, "noticed"))
    assert [one.name for one in table.fight.order] == ["Ada", "Rook"]


def test_a_tie_with_a_foe_in_sight_is_shown_though_a_third_in_it_is_in_the_fog(ambush):
    alike = {"aptitudes": {"intuition": 20}}
    placed = {"Ada": {"cell": "A1"}, "Rook": alike | {"cell": "I1"}, "Wren": alike | {"cell": "C1"}}
    table = table_of(ambush("Ada Rook Wren", **placed), rolls=[100, 100, 100, 5, 90])
    assert "Ada is tied" in told(table, ADA)
    assert "Rook" not in told(table, ADA)


def test_the_terminal_tells_each_part_of_an_interrupted_walk_once(ambush, tmp_path):
    (tmp_path / "ambush.json").write_text(ambush(Ada={"cell": "A3"}, Rook={"cell": "I3"}))
    holds = "hold attack with bow when Rook enters G3\nhold attack with bow when Rook enters E3\n"
    done = affray(
        "play", tmp_path / "ambush.json", "--rolls", "100,100", typed=f"{holds}dice real Ada\nmove C3\n99\n99\n"
    )
    assert done.stderr == ""
    assert [done.stdout.count(f"Rook moves from {cell}") for cell in ("I3", "G3", "E3")] == [1, 1, 1]
