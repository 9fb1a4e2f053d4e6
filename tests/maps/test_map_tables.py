"""Random lines at a table with a map, in every game."""

import json
from contextlib import suppress
from dataclasses import asdict
from random import Random

import pytest
from support.building import quick_hero
from support.maps import on_map
from support.wandering import wandering_line

from affray.encounters import from_text
from affray.errors import MoveError
from affray.game_api.protocol import find_game
from affray.table.live import Table
from affray.table.storage.backups import restore
from affray.table.storage.store import Store
from affray.table.views.board import board, drawing_of
from affray.table.views.offers import offers, preview

GAMES = ["brawl", "dark-eye", "fear-the-dark", "tarnished-tale"]
ROWS = "...#.... .o.#.~~. ...+.... ...#..x. ...#...."
THIN = {"walls": [[[0, 3], [2, 3]]], "doors": [{"from": [2, 3], "to": [3, 3]}]}


def rooms(game):
    zones = {"zones": {"hall": ["A1:D5"], "near": ["E1:H2"], "far": ["E3:H5"]}} if game == "fear-the-dark" else {}
    party = json.dumps(quick_hero(game) | {"name": "Ada", "count": 2, "cell": "B1"})
    foes = json.dumps(dict(find_game(game).quick_foe) | {"name": "Thug", "count": 2, "cell": "G1", "shown": "numbers"})
    return from_text(on_map(game, ROWS, party, foes, **THIN, **zones))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_typed_the_map_is_drawn_and_comes_back_from_a_backup(game, seed, tmp_path):
    random, store = Random(seed), Store(tmp_path / "first")
    table = Table.start(store, rooms(game), seed=seed)
    for _ in range(120):
        with suppress(MoveError):
            table.play(wandering_line(random, table) if random.random() < 0.7 else "ok")
        for seat in (None, ["Ada 1"]):
            drawing = drawing_of(table, board(table, seat))
            assert drawing.lines(drawing.around_fighters(80, 24))
    store.database.back_up(tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "second")
    assert board(Table.open(Store(tmp_path / "second"), 1)) == board(table)


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_is_sent_the_same_wherever_an_unseen_foe_stands(game):
    sent = []
    for cell in ("H1", "E3", "H5"):
        table = Table.start(Store(None), rooms(game), seed=1)
        table.play(f"place Thug 2 {cell}")
        if game == "fear-the-dark":  # where sight does not count
            table.play("hide Thug 2")
        while table.head.question or not table.fight.to_act.pc:
            table.play("ok" if table.head.question else "pass")
        seat = [table.fight.to_act.name]
        assert "Thug 2" not in [one.name for one in board(table, seat).map.fighters]
        sent.append((asdict(board(table, seat)), offers(table, seat)))
    assert sent[0] == sent[1] == sent[2]


@pytest.mark.parametrize("game", ["dark-eye", "tarnished-tale"])
def test_trying_moves_tells_a_seat_nothing_of_where_an_unseen_foe_stands(game):
    lines = ["move Thug 2", "attack Thug 2", "move E3", "move H1", "move H5", "run Thug 2", "open door", "flee"]
    answers = []
    for cell in ("H1", "E3", "H5"):
        table = Table.start(Store(None), rooms(game), seed=1)
        table.play(f"place Thug 2 {cell}")
        while table.head.question or not table.fight.to_act.pc:
            table.play("ok" if table.head.question else "pass")
        answers.append([_tried(table, line) for line in lines])
    assert answers[0] == answers[1] == answers[2]


def _tried(table, line):
    try:
        return preview(table, line, [table.fight.to_act.name])
    except MoveError as error:
        return str(error)
