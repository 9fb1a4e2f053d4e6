"""Random moves, legal, refused and forced: on the bare rules, and at a table with exact undo."""

from collections import Counter
from dataclasses import replace

from support.wandering import wander

from affray.errors import MoveError
from affray.game_api.roster import prepare
from affray.game_api.seats import GM_EYES
from affray.game_api.sentences import sentence
from affray.i18n import reading_in
from affray.table import adventures
from affray.table.live import Table
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.markdown import markdown
from affray.table.views.offers import offers
from affray.table.views.transcript import log
from trials.subjects import GAMES, random_line, started, subjects

LINES = 120  # at each table
MOST_MOVES = 5000  # of tactics, in 30 rounds


def rules(folder, random, times=30_000):
    for game in GAMES:
        made, ended, fights = 0, 0, subjects(random, game, with_adventures=False)
        while made < times:
            encounter, seed = next(fights), random.randrange(10**6)
            try:
                for fight in wander(encounter, seed, 300, careful=False):
                    made += 1
                    assert all(sentence(event, encounter.game.wording, GM_EYES) for event in fight.log.take())
                    assert fight.over or not fight.refusal(fight.suggestion(fight.to_act))
                _play_out(encounter, seed)
            except Exception as error:
                raise AssertionError(f"{encounter.title} with seed {seed}") from error
            made, ended = made - 1, ended + 1  # the start is no move
        yield f"{game}: {made:,} random moves made, in {ended} fights that the tactics also played"


def _play_out(encounter, seed):
    fight = prepare(encounter)
    fight.seed(seed)
    fight.start()
    for _ in range(MOST_MOVES):
        if fight.over or fight.round > 30:
            return
        fight.apply(fight.suggestion(fight.to_act))
    raise AssertionError(f"the tactics do not get past round {fight.round}")


def tables(folder, random, times=2000):
    for game in GAMES:
        tally, each = Counter(), subjects(random, game)
        while tally["made"] + tally["refused"] < times:
            subject, seed, lines = next(each), random.randrange(10**6), []
            try:
                _play(started(Store(None), subject, seed), random, lines, tally)
            except Exception as error:
                raise AssertionError(f"{subject.title} with seed {seed}: {lines}") from error
        yield f"{game}: {dict(sorted(tally.items()))}"


def _play(table, random, lines, tally):
    states = {}
    _check_as_before(states, table)
    for _ in range(LINES):
        lines.append(line := random_line(random, table))
        before, twin = (table.header, table.runner.save()), _reopened(table) if random.random() < 0.15 else None
        try:
            now = adventures.play(table, line).table
        except MoveError:
            assert (table.header, table.runner.save()) == before, "a refused line changed the fight"
            tally["refused"] += 1
            continue
        if now.header.id < table.header.id:
            states = {key: state for key, state in states.items() if key[0] != table.header.id}
        tally["fights begun in adventures"] += now.header.id > table.header.id
        table = now
        tally.update({"made": 1, "forced": line.startswith("force"), "on a map": table.fight.map is not None})
        tally["rests"] += table.head.id > before[0].head and any(one["kind"] == "rest" for one in table.head.events)
        tally["returns to an earlier state"] += _check_as_before(states, table)
        if twin is not None:
            assert _state(adventures.play(twin, line).table) == _state(table), "it plays differently once reopened"
        if len(lines) % 10 == 0:
            for seat in (None, [table.fight.fighters[0].name]):
                board(table, seat), offers(table, seat), log(table, seat, 10)
    with reading_in(random.choice(["en", "de"])):
        markdown(Table.open(table.timeline.store, 1))
    last, undone = _state(table), 0
    while table.can_undo():
        table.play("undo")
        tally["returns to an earlier state"] += _check_as_before(states, table)
        undone += 1
    for _ in range(undone):
        table.play("redo")
    assert _state(table) == last, "redo does not lead back"


def _reopened(table):
    """The table in a copy of its store, with nothing that only the running table knows."""
    copy = Store(None)
    table.timeline.store.database.copy_into(copy.database)
    return Table.open(copy, table.header.id)


def _state(table):
    shown = replace(board(table), version=0, can_redo=False, can_undo=False)
    return table.runner.save(), shown, log(table, None, 2)


def _check_as_before(states, table):
    """Return whether the table has been at this row before. The board also shows settings, which undo leaves alone."""
    row, (state, shown, told) = (table.header.id, table.head.id), _state(table)
    is_return = row in states
    assert states.setdefault(row, (state, told)) == (state, told), "the state differs from what it was at this move"
    assert states.setdefault((*row, repr(table.header.settings)), shown) == shown, "the board differs"
    return is_return
