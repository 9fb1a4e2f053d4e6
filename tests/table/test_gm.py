"""The GM's moves, in a game that overrides none of them."""

import pytest
from support.tables import BRAWL, DUEL, card, health, play, table_of, told, turn

from affray import IllegalMoveError
from affray.table.views.board import board


def turns(table, count):
    names = []
    for _ in range(count):
        names.append(board(table).to_act)
        table.play("pass")
    return names


def test_removing_an_earlier_fighter_skips_nobody():
    table = play(table_of(), "pass", "pass", "pass", "remove Goblin 1")
    assert turns(table, 2) == ["Goblin 2", "Goblin 3"]


def test_removing_the_last_in_the_order_on_its_own_turn_begins_the_next_round():
    assert turn(play(table_of(), *["pass"] * 6, "remove Goblin 5")) == (2, "Ada")


def test_reordering_neither_skips_nor_repeats_a_turn():
    table = play(table_of(), "pass", "order Ada after Goblin 2", "order Goblin 5")
    assert turns(table, 8) == ["Bo", "Goblin 5", *(f"Goblin {n}" for n in (1, 2, 3, 4)), "Goblin 5", "Bo"]


def test_someone_given_the_turn_takes_it_now_and_not_again():
    assert turns(play(table_of(), "turn Goblin 1"), 4) == ["Goblin 1", "Ada", "Bo", "Goblin 2"]


def test_an_effect_ends_when_the_turn_on_which_it_began_has_come_round_often_enough():
    table = play(table_of(), "pass", "effect Ada Blessed by 2 on attack for 1", *["pass"] * 6)
    assert card(table, "Ada").effects == ["Blessed (+2 attack, 1 round)"]
    table.play("attack g1")
    assert "skill 3, +2 Blessed = 5" in told(table)
    assert card(table, "Ada").effects == []


def test_next_pressed_by_mistake_and_undone_leaves_timers_and_round_as_they_were():
    table = play(table_of(), "effect Ada Blessed for 2", *["pass"] * 6)
    before = table.runner.save()
    assert play(table, "next", "undo").runner.save() == before
    assert card(table, "Ada").effects == ["Blessed (2 rounds)"]


def test_a_one_off_modifier_applies_to_one_roll():
    table = play(table_of(), "modify Ada -2 attack because rain", "attack g1", "force Ada: attack g1")
    assert told(table).count("-2 rain") == 1


def test_an_effect_can_be_cleared():
    assert card(play(table_of(), "effect Ada Cursed", "clear Ada curs"), "Ada").effects == []


def test_a_pool_can_be_set_and_healing_stands_the_downed_up():
    table = play(table_of(), "set Bo grit 0")
    assert card(table, "Bo").status == "down"
    assert (health(play(table, "heal Bo 2"), "Bo"), card(table, "Bo").status) == (2, "standing")


def test_the_dead_stay_dead_until_the_gm_revives_them():
    table = play(table_of(), "hurt Bo 9", "kill Bo", "force heal Bo 2")
    assert card(table, "Bo").status == "dead"
    assert card(play(table, "revive Bo"), "Bo").status == "standing"


def test_someone_put_down_by_the_gm_stays_down_whatever_else_changes():
    assert card(play(table_of(), "down Bo", "effect Bo Wet", "rule punch 2"), "Bo").status == "down"


def test_a_forbidden_move_can_be_forced_and_the_log_says_so():
    table = play(table_of(rolls=[1]), "force Bo: attack g1")
    assert "The GM overrules: It is not Bo's turn." in told(table)
    assert (health(table, "Goblin 1"), turn(table)) == (1, (1, "Ada"))


def test_an_action_can_be_spent_on_anything():
    table = play(table_of(), "do tips over the table")
    assert "tips over the table" in told(table)
    assert turn(table) == (1, "Bo")


def test_a_changed_switch_holds_from_then_on_and_can_be_undone():
    table = play(table_of(rolls=[1, 1]), "rule punch 2", "attack g1")
    assert health(table, "Goblin 1") == 0
    assert health(play(table, "undo", "undo", "attack g1"), "Goblin 1") == 1
    with pytest.raises(IllegalMoveError, match="at most 10"):
        table.play("rule punch 11")


@pytest.mark.parametrize(
    ("line", "name", "side"),
    [
        ("add goblin", "Goblin 6", "goblins"),
        ("add 2 sailor to party", "Sailor 2", "party"),
        ("add {name: Bear, grit: 8} new-side wild things", "Bear", "wild things"),
    ],
)
def test_reinforcements_join_the_round_and_can_be_undone(line, name, side):
    table = play(table_of(), line)
    assert card(table, name).side == side
    assert name in turns(table, 9)
    table.play("undo 10")
    assert len(board(table).fighters) == 7


def test_a_newcomer_is_run_like_the_rest_of_its_side():
    assert card(play(table_of(auto=["goblins"]), "add goblin"), "Goblin 6").gm.auto


def test_fleeing_surrender_and_changing_sides_end_a_fight():
    table = play(table_of(), "fled g1", "surrendered g2", "remove g3", "side g4 party")
    assert not board(table).over
    assert board(play(table, "down g5")).outcome == "Victory for party."


def test_the_end_is_only_proposed():
    table = play(table_of(), *(f"kill g{number}" for number in range(1, 6)))
    with pytest.raises(IllegalMoveError, match="over"):
        table.play("pass")
    assert turn(play(table, "reopen", "pass", "pass")) == (2, "Ada")
    assert board(play(table, "revive g1", "kill g1")).over


def test_the_gm_can_end_a_fight_that_nobody_has_won():
    assert board(play(table_of(), "end")).outcome == "Nobody has won."


def test_allies_win_together_and_those_still_to_come_keep_no_fight_open():
    yaml = BRAWL.replace("count: 5", "count: 1") + "  watch: [{name: Guard}]\n  wolves: [{name: Wolf, arrives: 3}]\n"
    table = play(table_of(yaml + "scene: {allies: [[party, watch]]}"), "kill Goblin")
    assert board(table).outcome == "Victory for party and watch."
    assert turn(play(table, "reopen", *["pass"] * 9)) == (3, "Wolf")


def test_the_partys_wounds_and_lasting_conditions_can_be_carried_into_the_next_fight():
    first = play(table_of(), "hurt Ada 2", "hurt Bo 5", "hurt g1 1", "effect Ada Lame", "effect Ada Dazzled for 3")
    second = table_of(carry=first)
    assert [health(second, name) for name in ("Ada", "Bo", "Goblin 1")] == [3, 0, 2]
    assert (card(second, "Ada").effects, card(second, "Bo").status) == (["Lame"], "down")


def test_a_live_table_has_no_round_cap_but_tactics_alone_pause():
    yaml = BRAWL.replace("grit: 5", "grit: 500").replace("grit: 2", "grit: 500") + "rules: {max_rounds: 2}"
    table = table_of(yaml, auto=["all"])
    assert (table.fight.round, table.fight.over) == (3, False)
    assert "pause" in table.play("")


def test_a_ruling_about_several_rolls_for_each_and_is_undone_as_one():
    table = play(table_of(rolls=[1, 3]), "hurt ada, bo 1d4")
    assert (health(table, "Ada"), health(table, "Bo"), table.head.line) == (4, 2, "hurt Ada, Bo 1d4")
    table.play("undo")
    assert (health(table, "Ada"), health(table, "Bo")) == (5, 5)


def test_a_whole_side_can_surrender_and_its_fallen_stay_as_they_are():
    table = play(table_of(), "down g1", "fled g2", "surrendered goblins")
    assert [card(table, f"Goblin {n}").status for n in (1, 2, 3, 5)] == ["down", "fled", "surrendered", "surrendered"]
    assert table.fight.over


def test_a_ruling_that_is_refused_for_one_of_several_is_made_for_none():
    table = play(table_of(), "fled g2")
    with pytest.raises(IllegalMoveError, match="Goblin 2 is marked as fled already"):
        table.play("fled Goblin 1, Goblin 2")
    assert card(table, "Goblin 1").status == "standing"


def test_a_name_that_a_fighter_shares_with_its_side_means_the_fighter():
    table = play(table_of(BRAWL.replace("party:", "ada:")), "hurt ada 2")
    assert (health(table, "Ada"), health(table, "Bo")) == (3, 5)


def test_an_effect_with_several_modifiers_has_one_tag():
    table = play(table_of(DUEL), "effect Ortwin Hex by -1 on attack for 2", "effect Ortwin Hex by -2 on defence for 2")
    assert card(table, "Ortwin").effects == ["Hex (-1 attack, -2 defence, 2 rounds)"]
    play(table, "effect Ortwin Wet", "effect Ortwin Wet", "modify Ortwin -3 attack because Hex")
    assert card(table, "Ortwin").effects == ["Hex (-1 attack, -2 defence, 2 rounds; -3 attack, once)", "Wet"]
