"""What every game must do, tried on each bundled fight with random moves."""

import json
import os

import pytest
from support.wandering import Whims, wander

from affray.encounters import bundled, load
from affray.engine import saved_state
from affray.engine.dice import Roller
from affray.engine.fighters import STANDING, Side
from affray.engine.memory import Record
from affray.game_api.roster import enlist, prepare
from affray.game_api.seats import GM_EYES
from affray.game_api.sentences import sentence
from affray.game_api.syntax.format import write_move
from affray.game_api.syntax.parser import read_move

FIGHTS = [item.name for item in bundled() if item.kind == "encounter"]
SEEDS = range(int(os.environ.get("AFFRAY_TEST_SEEDS", "2")))
pytestmark = pytest.mark.parametrize("name", FIGHTS)
# Each is set before it is read, except `has_lost_anyone`, which only spares a search and may stay true for longer.
NOT_STATE = {"asked", "rank", "score", "ends_in", "is_eluded", "has_lost_anyone", "__dict__"}


def plain_fields(thing):
    """Every number, flag, text, fighter and record that an object holds, read without the help of `keep`."""
    names = {name for kind in type(thing).__mro__ for name in getattr(kind, "__mypyc_attrs__", ())}
    names |= set(getattr(thing, "__dict__", ()))
    return {name: _plain(getattr(thing, name, None)) for name in names - NOT_STATE}


def _plain(value):
    if isinstance(value, Roller | Side):
        return value.name
    if isinstance(value, Record):
        return plain_fields(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int | str | bytes | None) else type(value).__name__


def whole(fight):
    return [plain_fields(thing) for thing in (fight, *fight.fighters)]


def test_there_is_a_legal_move_until_the_fight_ends(name):
    encounter = load(name)
    for seed in SEEDS:
        for fight in wander(encounter, seed):
            if not fight.over:
                assert fight.to_act.status == STANDING
                assert fight.moves(fight.to_act)
                assert fight.refusal(fight.suggestion(fight.to_act)) == ""


def test_looking_at_a_fight_changes_nothing(name):
    encounter = load(name)
    game = encounter.game
    for seed in SEEDS:
        for fight in wander(encounter, seed, 30):
            fight.log.take()
            before = saved_state.save(fight)
            if not fight.over:
                for move in [fight.suggestion(fight.to_act), *fight.moves(fight.to_act)]:
                    game.preview(fight, move)
            for fighter in fight.fighters:
                game.facts(fight, fighter, GM_EYES)
            json.dumps([game.panel(fight, GM_EYES), [fact.text for fact in game.banner(fight, GM_EYES)]])
            assert saved_state.save(fight) == before
            assert fight.log.events == []


def test_a_move_on_offer_reads_back_as_it_was_written(name):
    encounter = load(name)
    for fight in wander(encounter, 0, 30):
        verbs = encounter.game.verbs_in(fight)
        for move in [] if fight.over else [fight.suggestion(fight.to_act), *fight.moves(fight.to_act)]:
            _, again = read_move(write_move(move, verbs, fight), verbs, fight)
            assert (type(again), plain_fields(again)) == (type(move), plain_fields(move))


def test_every_event_is_json_and_has_words(name):
    encounter = load(name)
    for seed in SEEDS:
        for fight in wander(encounter, seed):
            for event in json.loads(json.dumps(fight.log.take())):
                assert sentence(event, encounter.game.wording, GM_EYES), event


def test_saving_and_loading_miss_no_field(name):
    encounter = load(name)
    for seed in SEEDS:
        fresh, _ = enlist(encounter)
        fresh.choices = Whims(None)
        states = [(json.dumps(saved_state.save(fight)), whole(fight)) for fight in wander(encounter, seed)]
        for state, fields in reversed(states):
            saved_state.load(fresh, json.loads(state))
            assert whole(fresh) == fields


def test_a_fight_with_its_log_on_ends_as_it_does_in_simulation(name):
    for tactic in load(name).game.tactics:
        encounter = load(name, tactic=tactic)
        simulated = prepare(encounter)
        fresh = simulated.snapshot()
        for seed in SEEDS:
            simulated.restore(fresh)
            watched = prepare(encounter)
            watched.log.on = True
            for fighter in watched.fighters:
                fighter.asked = True
            for fight in (simulated, watched):
                fight.seed(seed)
                fight.start()
                fight.play_out()
            assert _plain(watched.snapshot()) == _plain(simulated.snapshot())
