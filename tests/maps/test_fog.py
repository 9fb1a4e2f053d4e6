import json
from dataclasses import asdict

import pytest
from support.building import quick_hero
from support.maps import on_map
from support.tables import play, told

from affray.encounters import from_text
from affray.errors import MoveError
from affray.game_api.protocol import find_game
from affray.table.live import Table
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.fog import known_cells
from affray.table.views.markdown import markdown
from affray.table.views.offers import offers

GAMES = ["dark-eye", "tarnished-tale"]
# A corridor along row 1, with a niche under C1 that is seen only from close by, and a room behind the door on G2.
ROWS = "......... ##.###+## ##.#..... ##~#..o.."
SCREEN = ()


def start(game="tarnished-tale", rows=ROWS, foe=None, store=None, **keys):
    party = json.dumps(quick_hero(game) | {"name": "Ada", "cell": "A1", "facing": "east"})
    foes = json.dumps(dict(find_game(game).quick_foe) | {"name": "Thug", "cell": "I4"} | (foe or {}))
    encounter = from_text(on_map(game, rows, party, foes, grid="square", **keys))
    return Table.start(store or Store(None), encounter, seed=1)


def seen(table, cell, seat=SCREEN):
    """The cell's mark, and whether it is in sight (.) or remembered (-)."""
    view, layout = board(table, seat).map, table.fight.map.layout
    row, column = divmod(layout.named(cell), layout.columns)
    return view.ground[row][column] + view.sight[row][column]


def cards(table):
    return {card.name for card in board(table, SCREEN).fighters}


def tokens(table):
    return {one.name for one in board(table, SCREEN).map.fighters}


def turn_of(table, name):
    while table.head.question or table.fight.to_act.name != name:
        table.play("ok" if table.head.question else "pass")
    return table


@pytest.mark.parametrize("game", GAMES)
def test_what_was_seen_in_mid_move_is_remembered_through_a_restart_and_forgotten_by_undo(game, tmp_path):
    table = turn_of(start(game, store=Store(tmp_path)), "Ada")
    assert (seen(table, "I1"), seen(table, "C4")) == ("..", "  ")
    table.play("move F1")
    assert seen(table, "C4") == seen(Table.open(Store(tmp_path), 1), "C4") == "~-"
    assert table.fight.map.layout.named("C4") in known_cells(table, ["Ada"]) and known_cells(table, None) is None
    assert seen(play(table, "undo"), "C4") == "  "


def test_what_changes_out_of_sight_is_remembered_as_it_was_and_is_not_told():
    table = play(start(doors=[{"from": "2,3", "to": "3,3"}]), "place Ada C1", "place Ada G4")
    before = told(table, SCREEN)
    assert seen(table, "C3") == ".-"
    play(table, "door C3, C4 open", "ground C3 smoke")
    assert seen(table, "C3") == ".-" and not board(table, SCREEN).map.doors[0].open and told(table, SCREEN) == before
    table.play("place Ada C2")
    assert seen(table, "C3") == "*." and board(table, SCREEN).map.doors[0].open
    assert told(play(table, "ground C3 pit"), SCREEN) != before


@pytest.mark.parametrize("game", GAMES)
def test_two_fights_that_differ_only_out_of_sight_give_a_seat_the_same(game):
    plain = start(game, walls=["8,0 8,4"])
    other = start(
        game,
        ROWS.replace("..o..", "*x.ff"),
        {"name": "Ogre", "cell": "E3"},
        walls=["8,0 8,3.7", "5,3 7,3"],
        doors=[{"from": "7,3", "to": "8,3"}],
        legend={"f": {"name": "Embers"}},
        zones={"lair": ["E3:I4"]},
    )
    sent = []
    for table in (plain, other):
        turn_of(table, "Ada").play("ground F3 low cover")
        shown = [asdict(board(table, seat)) for seat in (["Ada"], SCREEN)]
        sent.append((shown, offers(table, ["Ada"]), markdown(table, SCREEN)))
    assert sent[0] == sent[1] and board(plain).map != board(other).map


def test_a_foe_has_a_card_from_when_it_is_first_seen_and_a_token_while_it_is_in_sight():
    table = start()
    assert cards(table) == {"Ada"} and "Thug" not in told(table, SCREEN)
    with pytest.raises(MoveError):
        table.play("attack Thug", ["Ada"])
    assert tokens(play(table, "place Thug I1")) == cards(table) == {"Ada", "Thug"}
    assert tokens(play(table, "place Thug I4")) == {"Ada"} and "Thug" in cards(table)
    assert cards(play(table, "undo", "undo")) == {"Ada"}
    assert "Thug" in cards(play(table, "reveal Thug"))


def test_a_foe_that_only_crosses_the_heroes_sight_has_been_seen():
    table = turn_of(start(rows="....... ####.## ####.## .......", foe={"cell": "B4"}), "Thug")
    assert cards(play(table, "place Ada E1")) == {"Ada"}
    table.play("move G4")
    assert cards(table) == {"Ada", "Thug"} and tokens(table) == {"Ada"}


def test_the_gm_reveals_cells_marks_them_as_explored_and_hides_them_again():
    table = play(start(), "fog explored E3:I4")
    assert seen(table, "G4") == "o-" and cards(table) == {"Ada"}
    table.play("fog reveal G3:I4")
    assert (seen(table, "G4"), seen(table, "E4"), tokens(table)) == ("o.", ".-", {"Ada", "Thug"})
    table.play("fog hide")
    assert (seen(table, "G4"), seen(table, "B1"), tokens(table)) == ("  ", "..", {"Ada"})
    assert "G3" not in told(table, SCREEN) and "G3" in told(table)
    for line, seat in (("fog off", ["Ada"]), ("fog off A1", None)):
        with pytest.raises(MoveError):
            table.play(line, seat)


def test_without_fog_the_players_see_all_but_hidden_foes_and_traps():
    trap = {"t": {"name": "Spikes", "power": {"effects": [{"damage": 1}]}}}
    table = play(start(rows=ROWS.replace("o", "t"), legend=trap), "fog off")
    view = board(table, SCREEN).map
    assert (view.ground[3], view.sight, tokens(table)) == ("##~#.....", [], {"Ada", "Thug"})
    assert tokens(play(table, "hide Thug")) == {"Ada"}
    assert seen(play(table, "fog on"), "C4") == "  "


def test_reinforcements_leave_the_fog_as_it_is_and_arrive_unseen():
    table = play(start(), "place Ada C1", "place Ada A1", "add 2 footpad at F4")
    assert seen(table, "C4") == "~-" and cards(table) == {"Ada"} and "Footpad" not in told(table, SCREEN)
    assert seen(play(table, "undo"), "C4") == "~-"


def test_rival_heroes_have_each_seen_for_themselves():
    table = start(foe={"pc": True})
    assert (seen(table, "G4", ["Ada"]), seen(table, "G4", ["Thug"]), seen(table, "A1", ["Thug"])) == ("  ", "o.", "  ")


def test_a_fight_that_was_saved_without_fog_opens_with_the_map_explored():
    table = start()
    table.runner.load(table.encounter, {key: part for key, part in table.head.state.items() if key != "fog"})
    assert seen(play(table, "note on we go"), "G4") == "o-" and cards(table) == {"Ada", "Thug"}


def test_in_fear_the_dark_the_fog_starts_off_and_a_hero_sees_its_whole_zone():
    table = start("fear-the-dark", zones={"hall": ["A1:I1", "C2:C4"], "lair": ["E3:I4"]})
    assert board(table, SCREEN).map.sight == [] and tokens(table) == {"Ada", "Thug"}
    table.play("fog on")
    assert (seen(table, "C4"), seen(table, "G4"), cards(table)) == ("~.", "  ", {"Ada"})
    assert [zone.name for zone in board(table, SCREEN).map.zones] == ["hall"]


def test_the_card_of_a_foe_out_of_sight_does_not_say_on_what_ground_it_stands():
    def facts(cell, seat):
        table = start("dark-eye", "..#w. w.#..", {"cell": "B1"}, legend={"w": {"situation": "waist-deep"}})
        play(table, "show Thug numbers", f"place Thug {cell}")
        (card,) = (card for card in board(table, seat).fighters if card.name == "Thug")
        return [fact for fact in card.facts if fact.label != "Cell"]

    assert facts("D1", SCREEN) == facts("E1", SCREEN)
    assert facts("D1", None) != facts("E1", None)
    assert facts("A2", SCREEN) != facts("B2", SCREEN)
