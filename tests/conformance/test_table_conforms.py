"""What a live fight must do in every game, tried on each bundled fight with random moves, the GM's too."""

import json
import os
from contextlib import suppress
from dataclasses import asdict
from random import Random

import pytest
from support.wandering import wandering_line

from affray.encounters import bundled, from_data, load
from affray.errors import MoveError
from affray.game_api.roster import prepare
from affray.table.live import Table
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.markdown import markdown
from affray.table.views.offers import offers, preview
from affray.table.views.transcript import log

FIGHTS = [item.name for item in bundled() if item.kind == "encounter"]
SEEDS = range(int(os.environ.get("AFFRAY_TEST_SEEDS", "3")) // 3 or 1)
pytestmark = pytest.mark.parametrize("name", FIGHTS)


def wander(table, seed, moves=70, avoid=()):
    """Yield each line that the table took. One that it refused must have changed nothing."""
    random = Random(seed)
    for _ in range(moves):
        line, before = wandering_line(random, table, avoid), (table.header, table.runner.save())
        try:
            table.play(line)
        except MoveError:
            assert (table.header, table.runner.save()) == before, line
        else:
            yield line


def seen(table):
    return {**asdict(board(table)), "version": 0, "can_redo": 0, "can_undo": 0}, log(table), table.runner.save()


def check_as_before(states, table):
    now = seen(table)
    assert states.setdefault(table.head.id, now) == now


def test_undo_and_redo_restore_the_exact_state(name):
    for seed in SEEDS:
        table = Table.start(Store(None), load(name), seed=seed)
        states = {table.head.id: seen(table)}
        for _ in wander(table, seed, 40, avoid=("auto", "dice", "ask")):
            check_as_before(states, table)
        last, undone = table.head.id, 0
        while table.can_undo():
            table.play("undo")
            undone += 1
            check_as_before(states, table)
        assert table.head.number == 1
        for _ in range(undone):
            table.play("redo")
        assert seen(table) == states[last]


def test_a_saved_fight_reopens_the_same(name):
    for seed in SEEDS:
        store = Store(None)
        table = Table.start(store, load(name), seed=seed, real=["pcs"] if seed % 2 else [])
        for count, _ in enumerate(wander(table, seed)):
            if count % 8 == 0:
                reopened = Table.open(store, table.header.id)
                assert seen(reopened) == seen(table)
                assert offers(reopened) == offers(table)


def test_a_fight_at_the_table_ends_as_it_does_in_simulation(name):
    encounter = load(name)
    for seed in SEEDS:
        table = Table.start(Store(None), encounter, seed=seed, auto=["all"])
        fight = prepare(encounter)
        fight.seed(seed)
        fight.start()
        fight.play_out()
        assert (table.fight.round, table.fight.winner) == (fight.round, fight.winner)
        assert [one.health() for one in table.fight.fighters] == [one.health() for one in fight.fighters]


def secretive(data, shown):
    """Every foe is hidden, and what it fights with gets a name that is easy to find."""
    for sheets in list(data["sides"].values())[1:]:
        for sheet in sheets:
            sheet |= {"shown": shown, "notes": ["secretnote"], "priorities": []}
            sheet.pop("alias", None)
            for things in ("weapons", "attacks"):
                for thing in sheet.get(things, []):
                    thing["name"] = f"secret {thing['name']}"
            if "abilities" in sheet:  # those that name a weapon are then for any
                sheet["abilities"] = {name.partition(" (")[0]: level for name, level in sheet["abilities"].items()}
            for power in sheet.get("powers", []):
                if "with" in power:
                    power["with"] = f"secret {power['with']}"
    return data | {"title": "secrettitle"}


@pytest.mark.parametrize("shown", ["nothing", "alias"])
def test_nothing_hidden_appears_in_a_players_view(name, shown):
    data = secretive(load(name).to_data(), shown)
    for sheet in next(iter(data["sides"].values())):
        sheet["priorities"] = []
    encounter = from_data(data)
    foes = [name for _, sheet in encounter.sheets() if "secretnote" in sheet.notes for name in sheet.names()]
    for seed in SEEDS:
        table = Table.start(Store(None), encounter, seed=seed)
        seat = [fighter.name for fighter in table.fight.fighters if fighter.pc and fighter.name not in foes]
        views = []
        for _ in wander(table, seed, 50, avoid=("show", "reveal", "add", "correct", "reroll")):
            offered = offers(table, seat)
            views += [board(table, seat), *offered, *log(table, seat, 3)]
            for offer in offered[:3]:
                with suppress(MoveError):
                    views.append(preview(table, offer.line, seat, odds=False))
        sent = json.dumps([asdict(view) for view in views], ensure_ascii=False) + markdown(table, seat)
        assert seat[0] in sent
        for secret in ("secret", *foes):
            place = sent.find(secret)
            assert place < 0, sent[max(place - 200, 0) : place + 100]
