"""What the GM's moves make of numbers, sides and the dead, in each game."""

from collections import Counter

import pytest
from support.tables import card, play, table_of

from affray.encounters import load
from affray.encounters.bundles import installed_games
from affray.errors import IllegalMoveError, UnreadableMoveError
from affray.table.live import Table
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.offers import offers
from affray.table.views.recap import recap
from affray.web.play.forms import Field


def bundled(name, seed=3, **how):
    return Table.start(Store(None), load(name), seed=seed, **how)


def fighter(table, name):
    return next(one for one in table.fight.fighters if one.name == name)


def pool(table, name, which):
    return next(gauge.value for gauge in card(table, name).pools if gauge.name == which)


def kinds(table):
    return [event["kind"] for event in table.head.events]


def test_a_newcomer_joins_the_side_that_a_short_name_means():
    assert fighter(play(bundled("dark-eye-toll"), "add wolf to bandit"), "Wolf").side.name == "bandits"


@pytest.mark.parametrize("typed", ["pit-ogre", "Pit ogre", "grubenoger"])
def test_a_bundled_newcomer_can_be_named_in_any_language(typed):
    assert fighter(play(bundled("fear-the-dark-crypt"), f"add {typed}"), "Pit ogre").side.name == "monsters"


def test_a_stored_sheet_comes_before_a_bundled_one_with_that_german_name():
    own = {"name": "Grubenoger", "guard": 3, "attacks": [{"name": "club", "damage": 2}]}
    table = bundled("fear-the-dark-crypt", find=lambda game, name: own if name == "Grubenoger" else None)
    assert pool(play(table, "add Grubenoger"), "Grubenoger", "guard") == 3


def test_an_unknown_side_is_refused_with_the_list_of_sides():
    with pytest.raises(UnreadableMoveError, match="bandits"):
        bundled("dark-eye-toll").play("add wolf to foes")


@pytest.mark.parametrize(
    ("name", "sheet", "is_advised"), [("dark-eye-toll", "wolf", True), ("fear-the-dark-crypt", "ghoul", False)]
)
def test_a_new_side_is_advised_only_in_a_game_that_allows_one(name, sheet, is_advised):
    with pytest.raises(UnreadableMoveError, match="pirates") as refused:
        bundled(name).play(f"add {sheet} to pirates")
    assert ("new-side" in str(refused.value)) == is_advised


def test_a_new_side_is_made_when_it_is_asked_for():
    table = play(bundled("dark-eye-toll"), "add wolf new-side wild beasts")
    assert (fighter(table, "Wolf").side.name, fighter(table, "Wolf").side.team) == ("wild beasts", 2)


@pytest.mark.parametrize("name", ["dark-eye-toll", "tarnished-tale-alley", "fear-the-dark-crypt"])
def test_a_pool_stops_at_its_maximum_and_a_plus_sign_adds(name):
    table = bundled(name)
    hero = play(table, "ask off").fight.fighters[0]
    which, most = hero.pools()[0].name, hero.pools()[0].most
    assert pool(play(table, f"set {hero.name} {which} 500"), hero.name, which) == most
    assert table.head.events[0]["capped"]
    play(table, f"set {hero.name} {which} 3", f"set {hero.name} {which} +2", "undo", "redo")
    assert pool(table, hero.name, which) == 5


@pytest.mark.parametrize("name", ["dark-eye-toll", "tarnished-tale-alley", "fear-the-dark-crypt"])
def test_the_gm_can_set_a_pool_over_its_maximum_and_healing_takes_none_of_that_away(name):
    table = bundled(name)
    hero = table.fight.fighters[0]
    which = hero.pools()[0].name
    assert pool(play(table, f"set {hero.name} {which} 90 over", f"heal {hero.name} 1"), hero.name, which) == 90


def test_only_a_pool_that_the_rules_let_fall_below_zero_can_be_set_there():
    table = play(bundled("dark-eye-toll"), "set Odo lp -3")
    assert pool(table, "Odo", "LP") == -3
    with pytest.raises(IllegalMoveError):
        table.play("set Odo ae -4")
    with pytest.raises(IllegalMoveError):
        bundled("tarnished-tale-alley").play("set Mara hp -3")


def test_a_plus_sign_adds_to_the_friction_pool():
    assert play(bundled("fear-the-dark-crypt"), "friction 3", "friction +2").fight.friction == 5


@pytest.mark.parametrize("place", [1, 2, 3, -3, 0])
def test_a_number_after_a_name_is_the_place_and_not_a_numbered_fighter(place):
    table = play(bundled("dark-eye-toll"), f"place Odo {place}", f"place Isaude, ban1 {place}")
    assert [fighter(table, name).cell for name in ("Odo", "Isaude", "Bandit 1")] == [place] * 3


def test_tactics_play_on_from_any_distance():
    assert play(bundled("dark-eye-toll"), "place Odo 1100", "auto all").fight.round > 2


@pytest.mark.parametrize("game", list(installed_games()), ids=lambda game: game.name)
def test_no_form_has_two_fields_with_one_label(game):
    for verb in game.all_verbs:
        assert set(Counter(Field(slot, "").caption for slot in verb.slots).values()) <= {1}, verb.word


@pytest.mark.parametrize("name", ["dark-eye-duel", "tarnished-tale-alley", "fear-the-dark-crypt"])
def test_healing_the_dead_is_refused_and_names_revive(name):
    table = bundled(name)
    hero = table.fight.fighters[0].name
    with pytest.raises(IllegalMoveError, match="revive"):
        play(table, f"kill {hero}", f"heal {hero} 200")


@pytest.mark.parametrize(("name", "damage"), [("dark-eye-duel", 0), ("tarnished-tale-alley", 5)])
def test_the_summary_calls_the_dying_dying(name, damage):
    table = bundled(name)
    hero = table.fight.fighters[0]
    assert recap(play(table, f"hurt {hero.name} {hero.health() + damage}")).fighters[0].status == "dying"


def test_an_opening_that_cannot_be_used_gives_the_reason():
    sides = """
      a: [{name: A, weapons: [{name: sword, at: 15, pa: 7, damage: 1d6+4}]}]
      b: [{name: B, dodge: 8, weapons: [{name: bow, technique: bows, rc: 12, damage: 1d6+4, range: [10, 50, 80]}]}]"""
    table = table_of(f"game: dark-eye\nscene: {{distance: 0}}\nsides:{sides}", rolls=[6, 1, 5, 1, 2])
    assert kinds(play(table, "attack"))[-2:] == ["critical_defence", "no_opportunity"]


def test_a_surprise_round_in_which_one_side_chooses_its_order_shows_no_initiative():
    table = bundled("tarnished-tale-warehouse", seed=2)
    while board(table).panel["phase"] != "surprise":
        table.play("go")
    assert {rung["initiative"] for rung in board(table).panel["ladder"]} == {None}


def test_scores_that_were_rolled_for_the_next_round_are_not_shown_beside_the_present_order():
    table = play(bundled("tarnished-tale-alley"), "join", "add footpad")
    assert {rung["initiative"] for rung in board(table).panel["ladder"]} == {None}


@pytest.mark.parametrize(("sheet", "offered"), [("bandit", True), ("skeleton", False), ("wolf", False)])
def test_first_aid_is_not_offered_to_creatures_or_the_undead(sheet, offered):
    table = table_of(f"game: dark-eye\nsides: {{a: [{{name: A, ini: 1}}], b: [{{use: {sheet}, name: B, count: 2}}]}}")
    acting = table.fight.to_act
    other = next(one for one in acting.side.standing if one is not acting)
    play(table, f"set {other.name} lp 0")
    assert ("treat" in [offer.verb for offer in offers(table)]) == offered


@pytest.mark.parametrize("lines", [["add quill to delvers"], ["order {last}", "add quill to delvers"]])
def test_a_pc_who_joins_in_mid_round_is_threatened_by_the_hazard(lines):
    table = play(bundled("fear-the-dark-friction", seed=1, rolls=[1, 4, 4, 1, 2, 1, 3, 3]), "resolve")
    hazard, last = table.fight.scene.hazard.name, table.fight.order[-1].name
    play(table, *[line.format(last=last) for line in lines])
    assert [[threat.name for threat in pc.threats].count(hazard) for pc in table.fight.order] == [1, 1, 1]


def test_a_hidden_foe_is_revealed_as_it_was_shown_before():
    table = play(bundled("dark-eye-troll"), "show Troll numbers as Shape", "hide Troll", "hide Troll", "reveal Troll")
    assert card(table, "Shape", []).pools
    assert card(play(table, "reveal Troll"), "Troll", []).pools


def test_a_question_for_3d20_names_the_attributes_with_the_modifier():
    question = board(play(bundled("dark-eye-duel"), "dice real", "check Ortwin body control -2")).question
    assert question.detail.startswith("AGI 9, AGI 9, CON 9")  # 13 each, with -2 and Encumbrance II
