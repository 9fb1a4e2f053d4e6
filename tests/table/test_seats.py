import pytest
from support.delve import monster, text
from support.tables import BRAWL, DUEL, card, health, play, table_of, told

from affray import IllegalMoveError, UnreadableMoveError
from affray.i18n import FighterName, msg
from affray.table.views.board import board
from affray.table.views.markdown import markdown
from affray.table.views.offers import offers, preview

ADA = ["Ada"]


def names(table, seat=ADA):
    return [card.name for card in board(table, seat).fighters]


def test_players_see_a_foes_health_in_words_until_the_gm_shows_numbers():
    table = play(table_of(rolls=[1]), "attack g1")
    assert (card(table, "Goblin 1", ADA).health, card(table, "Goblin 1", ADA).pools) == ("wounded", [])
    assert "grit" in told(table) and "grit" not in told(table, ADA)
    assert card(play(table, "show goblins numbers"), "Goblin 1", ADA).pools[0].value == 1


def test_a_monster_whose_guard_an_injury_has_refilled_is_not_called_unhurt():
    table = play(table_of(text(monsters=[monster(injuries=2)])), "hurt Ghoul 8")
    assert (health(table, "Ghoul"), card(table, "Ghoul", ADA).health) == (7, "wounded")


def test_an_alias_stands_for_the_name_in_board_log_moves_and_refusals():
    table = play(table_of(rolls=[6]), "show g1 as Old woman")
    table.play("attack old", ADA)
    assert "Ada swings at Old woman" in told(table, ADA)
    assert card(table, "Old woman", ADA).health == ""
    assert table.masked(msg("{name} is fast.", name=FighterName("Goblin 1")), table.eyes(ADA)) == "Old woman is fast."
    with pytest.raises(UnreadableMoveError):
        preview(table, 'attack "Goblin 1"', ADA)


def test_aliases_never_repeat():
    table = play(table_of(), "show g1, g2 as Shape", "show g3 as Ada", "show g4 alias")
    assert names(table)[2:6] == ["Shape 1", "Shape 2", "Ada 1", "Stranger"]


def test_a_hidden_foe_is_felt_but_not_seen():
    table = play(table_of(rolls=[1]), "hide g1", "pass", "pass")
    assert board(table, ADA).to_act is None
    assert "Goblin 1" not in names(table)
    assert "Something unseen swings at Ada: hit." in told(play(table, "attack Ada"), ADA)


def test_revealing_a_foe_does_not_tell_what_it_did_unseen():
    table = play(table_of(), "hide g1", "pass", "pass", "do steals the key", "reveal g1")
    assert "Goblin 1" in names(table)
    assert "steals the key" in told(table) and "key" not in told(table, ADA)


def test_players_know_nothing_of_notes_or_of_those_still_to_come():
    table = play(
        table_of(BRAWL + "  wolves: [{name: Wolf, arrives: 3}]"), "note a trap", "add sailor hidden", "say Rain"
    )
    shown = markdown(table, ADA)
    assert "Rain" in shown
    assert [word for word in ("Wolf", "trap", "Sailor", "Five goblins") if word in shown] == []


@pytest.mark.parametrize("line", ["Bo: pass", "kill g1", "force attack g1", "undo", "auto all", "go", "correct 1"])
def test_a_player_acts_only_for_their_own_character(line):
    with pytest.raises(IllegalMoveError, match=r"Only the GM|your own"):
        table_of().play(line, ADA)


def test_a_shared_screen_cannot_act():
    assert offers(table_of(), []) == []
    with pytest.raises(IllegalMoveError):
        table_of().play("pass", [])


def test_only_its_owner_and_the_gm_can_see_or_answer_a_question():
    table = play(table_of(DUEL, rolls=[1, 1, 7]), "attack")
    assert board(table, []).question.options == {}
    with pytest.raises(IllegalMoveError, match="waiting"):
        table.play("dodge", [])
    table.play("dodge", ["Ortwin"])
    assert board(table).question is None


def test_players_get_odds_only_against_those_whose_numbers_they_see():
    table = table_of()
    assert (preview(table, "attack g1", ADA).value, preview(table, "attack g1", ADA).chance) == (3, None)
    assert preview(play(table, "show g1 numbers"), "attack g1", ADA).chance == 0.5


def test_names_and_notes_stay_text_in_markdown():
    table = play(table_of(BRAWL.replace("Bo,", "'<b>|*Bo*',")), "say [x](y) # <script>")
    assert r"| \<b\>\|\*Bo\* |" in markdown(table)
    assert r"\[x\](y) \# \<script\>" in markdown(table)


def test_the_gm_is_to_act_when_only_the_resolution_is_left():
    table = table_of("game: fear-the-dark\nsides: {party: [{name: Ada, guard: 6}], foes: [{name: Rat, guard: 3}]}")
    assert board(table).to_act == "Ada"
    table.play("pass")
    for seat in (None, ADA):
        assert board(table, seat).to_act is None
        assert not any(card.acting for card in board(table, seat).fighters)
    assert [offer.verb for offer in offers(table)] == ["resolve"]
