import pytest
from support.tables import BRAWL, DUEL, play, table_of, told

from affray import IllegalMoveError, UnreadableMoveError
from affray.table.views.markdown import markdown

APART = DUEL + "scene: {distance: 12}"
TALE = "game: tarnished-tale\nsides: {party: [{name: Ada}], thugs: [{name: Thug, far: true}]}"


def test_players_are_not_told_that_someone_unseen_comes_up_to_them():
    table = play(table_of(APART), "hide brega", "run ortwin")
    assert "Brega moves 11 yd up to Ortwin." in told(table, most=1)
    assert told(table, ["Ortwin"], most=1) == ""


def test_a_move_toward_someone_unseen_does_not_give_them_away():
    table = play(table_of(APART), "hide brega", "pass", "move brega")
    assert told(table, ["Ortwin"], most=1) == "Ortwin moves 8 yd."


def test_closing_in_on_someone_unseen_does_not_give_them_away():
    table = play(table_of(TALE, rolls=[1, 99]), "hide thug", "close thug")
    assert told(table, ["Ada"], most=1) == "Ada closes in."


def test_a_contest_for_initiative_says_that_there_was_a_tie():
    assert "Ada is tied, and contests with initiative 20; rolled 5" in told(table_of(TALE, rolls=[99, 99, 5, 50]))


def test_an_ambush_that_fails_is_said_to():
    table = table_of(DUEL + "scene: {ambush: foes}", rolls=[19, 19, 19, 5, 5, 5])
    assert "Ortwin notices the ambush in time." in told(table)


def test_carried_wounds_are_told_with_their_numbers():
    table = table_of(carry=play(table_of(), "hurt ada 2"))
    assert "Ada comes into the fight with 3 of 5 grit." in told(table)


def test_wounds_that_fit_nobody_are_not_dropped_in_silence():
    with pytest.raises(IllegalMoveError, match="has none of: Ada, Bo"):
        table_of(BRAWL.replace("Ada", "Cy").replace("Bo", "Di"), carry=table_of())


def test_a_die_that_nobody_asked_for_points_to_correct():
    with pytest.raises(UnreadableMoveError, match="No die is being asked for"):
        table_of().play("14")


def test_there_is_no_round_0():
    assert "Before round 1." in markdown(table_of(TALE + "\nscene: {hidden: party}"))
