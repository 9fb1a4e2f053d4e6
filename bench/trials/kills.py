"""Servers that are killed in mid-move. A twin of each table, in this process, shows what the store must hold."""

import json
import math
import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import count, cycle

import httpx
import psutil

from affray.encounters import load
from affray.game_api.syntax.format import quote
from affray.table import adventures
from affray.table.live import Table
from affray.table.storage.store import Store
from affray.table.views.board import board
from affray.table.views.transcript import log
from affray.web.api.shapes import View
from affray.web.api.wording import worded
from trials.servers import FIGHTS, move, serving, start, view
from trials.subjects import ADVENTURES, started, winning_line

ON_A_MAP, REST, NEXT_FIGHT = "on a map", "in a rest", "between two fights"


def kills(folder, random, times=90):
    """After a restart, each server must have every acknowledged move, and at most one more."""
    plans = [(name, ON_A_MAP) for name in FIGHTS] + [(name, aim) for aim in (REST, NEXT_FIGHT) for name in ADVENTURES]
    plans, copies, twin, sent, acknowledged, tally = cycle(plans[::-1]), Store(None), None, "", 0, Counter()
    aim, lives = ON_A_MAP, math.ceil(times / 9)  # of servers, for each plan
    for life in range(times + 1):
        with serving(folder) as gm:
            if twin is not None:
                twin, outcome = _caught_up(gm, twin, sent)
                tally[aim, outcome] += 1
            if life == times:
                break
            if life % lives == 0:
                name, aim = next(plans)
                start(gm, name, life)
                twin = started(copies, load(name), life)
            twin, sent, made = _play_until_killed(gm, twin, aim, random)
            acknowledged += made
    assert Store(folder).database.read("PRAGMA integrity_check")[0][0] == "ok"
    yield f"{times} kills lost none of {acknowledged} acknowledged moves. The move under way was"
    yield from (f"  {aim}, {outcome}: {number}" for (aim, outcome), number in sorted(tally.items()))


def _play_until_killed(gm, twin, aim, random):
    """Return the twin, the line that got no answer, and how many did. The kill is timed by the last aimed line."""
    made, took, killer = 0, [], None
    with suppress(httpx.TransportError):
        for number in count():
            sent, is_aimed = _line(twin, aim, random, number)
            if is_aimed and len(took) >= (10 if aim == ON_A_MAP else 2):
                killer = threading.Timer(random.uniform(0, took[-1]), psutil.Process(gm.pid).kill)
                killer.start()
            began = time.perf_counter()
            answer = move(gm, sent, twin.header.version, twin.header.id)
            took += [time.perf_counter() - began] * is_aimed
            if answer.status_code != 422:
                answer.raise_for_status()
                twin, made = adventures.play(twin, sent).table, made + 1
            if killer is not None:
                killer.join()
                return twin, "", made
            assert number < 200, f"no kill {aim}: {answer.text}"
    assert killer is not None, "the server stopped by itself"
    return twin, sent, made


def _line(twin, aim, random, number):
    """The next line, and whether it is of the kind that the kill aims at."""
    if aim == ON_A_MAP:
        return random.choice(["ok", "ok", "go", "go", "undo", "redo", f"note {number}"]), True
    if twin.head.question:
        return "ok", False
    if twin.runner.party_alone:
        return f"proceed {_first_fight(twin)}", False
    if not twin.fight.over:
        if aim == NEXT_FIGHT and adventures.can_take_back(twin) and random.random() < 0.4:
            return "takeback", True
        return winning_line(twin), False
    if twin.head.line.split()[0] != "heal":
        return f"heal {quote(twin.fight.sides[0].name)} 9", False
    if aim == REST:
        return "rest " + random.choice(["short", "night", "full"]), True
    return f"proceed {_first_fight(twin)}", True


def _first_fight(twin):
    return next(number for number, one in enumerate(twin.runner.playthrough.adventure().stages, 1) if one.fight)


def _caught_up(gm, twin, sent):
    """Bring the twin as far with the unanswered line as the server came, and compare the two."""
    store, before = twin.timeline.store, twin.header.id
    fights = gm.get("/api/fights").raise_for_status().json()["fights"]
    shown, outcome = view(gm, max(one["id"] for one in fights)), "stored"
    fight, version = shown["board"]["id"], shown["board"]["version"]
    if (fight, version) == (before, twin.header.version):
        outcome = "not stored" if sent else "answered"
    elif not sent:
        raise AssertionError(f"fight {before} at version {twin.header.version} became {fight} at {version}")
    elif fight < before:  # taking a fight back deletes it, and then undoes the move that called for it
        store.adventures.take_back(twin.header, fight)
        twin = Table.open(store, fight)
        if twin.header.version < version:
            twin.play("undo 1")
        else:
            outcome = "half stored"
    elif fight == before:  # a move calls for the next fight, which is then saved
        twin.play(sent)
        outcome = "half stored" if sent.startswith("proceed") and not twin.head.question else outcome
    else:
        twin = adventures.play(twin, sent).table
    due = json.loads(json.dumps(worded(View(board(twin), [], log(twin, None, None)))))
    assert all(shown[part] == due[part] for part in ("board", "log")), f"after a kill in {sent!r}"
    return twin, outcome
