"""The browser table's speed targets, against a real server on loopback. Run it compiled, on a quiet machine.

    python bench/table.py [--moves N] [--only moves|maps|crowds]

The exit status is 1 if a target is missed.
"""

import argparse
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx
from maps import halls, thin_walls
from speed import COMMAND, ONE_OF_EACH, SKIRMISH, Line, present_baseline, seconds

import affray
from affray.encounters import from_data, to_yaml
from affray.game_api.protocol import Encounter
from affray.table.live import Table
from affray.table.storage.store import Store

THIRTY = ("Guard.count=15", "Raider.count=15")
AGE = 1000
MAPS = {"rooms and doors": halls(60), "3,000 thin walls": thin_walls(60, 3000)}
PAUSE = 0.15  # between moves: long enough for the chance of winning to be under way
PATIENCE = 120  # seconds, after which the server counts as hung
_VERSION = re.compile(rb'data-version=\\"(\d+)')


class Follower(threading.Thread):
    """Reads a page's stream, and records when each version had fully arrived."""

    def __init__(self, address: str, headers: dict[str, str]) -> None:
        super().__init__(daemon=True)
        self.address, self.headers = address, headers | {"accept": "text/event-stream"}
        self.arrivals: dict[int, float] = {}
        self.start()

    def run(self) -> None:
        event = b""
        asking = httpx.stream("GET", self.address, headers=self.headers, timeout=None, trust_env=False)
        with suppress(httpx.HTTPError), asking as response:
            for piece in response.iter_raw():
                *whole, event = (event + piece).split(b"\n\n")
                for found in filter(None, map(_VERSION.search, whole)):
                    self.arrivals[int(found[1])] = time.perf_counter()

    def arrival(self, version: int) -> float:
        given_up = time.perf_counter() + PATIENCE
        while version not in self.arrivals:
            if not self.is_alive() or time.perf_counter() > given_up:
                sys.exit("A stream has ended or stalled.")
            time.sleep(0.02)
        return self.arrivals[version]


def thirty_fighters() -> Encounter:
    """They have enough LP to last many rounds."""
    return affray.load(SKIRMISH, sets=(*THIRTY, "Guard.lp=400", "Raider.lp=400"), tactic=["plain"])


def on_map(encounter: Encounter, stated: dict[str, Any]) -> Encounter:
    """The sides start about ten cells apart, so that the moves include walking through the fog."""
    data, cells = encounter.to_data(), ("Y25", "AI35")
    data["map"] = stated | {"grid": "square", "cells": dict.fromkeys(cells, ".")}
    data.get("scene", {}).pop("distance", None)
    for sheets, cell in zip(data["sides"].values(), cells, strict=True):
        sheets[0]["cell"] = cell
    return from_data(data)


def save_fight(folder: Path, encounter: Encounter, age: int) -> None:
    table = Table.start(Store(folder), encounter, seed=1)
    table.play("ask off all")
    while table.head.number < age:
        table.play("ok")


@contextmanager
def serving(folder: Path) -> Iterator[httpx.Client]:
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", "--data", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address, key = next(line.strip() for line in server.stdout if "/?key=" in line).split("/?key=")
            headers = {"authorization": f"Bearer {key}"}
            with httpx.Client(base_url=address, headers=headers, timeout=PATIENCE, trust_env=False) as gm:
                yield gm
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(PATIENCE)
            finally:
                server.kill()


@contextmanager
def simulating(gm: httpx.Client) -> Iterator[None]:
    """Keeps every worker busy, by asking for advice on another fight."""
    other, stop = start(gm, SKIRMISH), threading.Event()

    def ask() -> None:
        while not stop.is_set():
            gm.get(f"/api/fights/{other}/advice").raise_for_status()

    asking = threading.Thread(target=ask)
    asking.start()
    try:
        yield
    finally:
        stop.set()
        asking.join()


def start(gm: httpx.Client, encounter: str) -> int:
    return gm.post("/api/fights", json={"encounter": encounter}).raise_for_status().json()["board"]["id"]


def gms_page(gm: httpx.Client) -> Follower:
    return Follower(f"{gm.base_url}/fights/1", {"authorization": gm.headers["authorization"]})


def five_seats(gm: httpx.Client) -> list[Follower]:
    code = gm.get("/api/fights/1/seats").json()["code"]
    keys = [gm.post("/api/fights/1/seats", json={"character": f"Guard {at}"}).json()["key"] for at in range(1, 6)]
    return [Follower(f"{gm.base_url}/join/{code}", {"cookie": f"affray-seat={key}"}) for key in keys]


def delays(gm: httpx.Client, followers: list[Follower], moves: int) -> tuple[float, float]:
    """Milliseconds at the 95th percentile until a move is acknowledged, and until every follower has it."""
    version = gm.get("/api/fights/1").json()["board"]["version"]
    answered, reached = [], []
    for _ in range(moves):
        for follower in followers:
            follower.arrival(version)
        time.sleep(PAUSE)
        sent = time.perf_counter()
        made = gm.post("/api/fights/1/moves", json={"line": "ok", "version": version}).raise_for_status()
        answered.append(time.perf_counter() - sent)
        version = made.json()["version"]
        reached.append(max(follower.arrival(version) for follower in followers) - sent)
    return 1000 * quantiles(answered, n=20)[-1], 1000 * quantiles(reached, n=20)[-1]


def measure(gm: httpx.Client, moves: int) -> Iterator[Line]:
    fights = {name: name for name in (SKIRMISH, *ONE_OF_EACH)}
    fights["a Dark Eye fight of 30"] = to_yaml(affray.load(SKIRMISH, sets=THIRTY))
    for name, encounter in fights.items():
        asks = [f"/api/fights/{start(gm, encounter)}/chance" for _ in range(6)]
        times = [seconds(lambda path=path: gm.get(path).raise_for_status()) for path in asks]
        yield Line(f"chance of winning to 2 points, {name}", median(times[1:]), "s", most=0.5)

    yield Line("the table's page, 30 fighters", len(gm.get("/fights/1").content) / 1000, "KB", most=200)
    followers = [gms_page(gm)]
    answered, shown = delays(gm, followers, moves)
    yield Line(f"a move answered, 30 fighters, {AGE:,} moves old, 95th percentile", answered, "ms", most=50)
    yield Line("and its regions received by the GM's page", shown, "ms", most=50)

    followers += five_seats(gm)
    yield Line("a move reaches the GM and five seats, 95th percentile", delays(gm, followers, moves)[1], "ms", most=80)
    with simulating(gm):
        yield Line("and while a simulation runs", delays(gm, followers, moves)[1], "ms", most=100)


def crowd(fighters: int) -> tuple[str, str]:
    return f"Guard.count={fighters // 2}", f"Raider.count={fighters // 2}"


def peak_megabytes(fighters: int) -> float:
    """Of `play --auto all`, with its address space capped as by `ulimit -v 1048576`."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    with tempfile.TemporaryDirectory() as folder:
        sets = [word for change in crowd(fighters) for word in ("--set", change)]
        command = [*COMMAND, "play", SKIRMISH, *sets, "--auto", "all", "--seed", "1", "--data", folder]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, preexec_fn=cap) as playing:
            _, status, usage = os.wait4(playing.pid, 0)
    if status:
        sys.exit(f"A fight of {fighters} failed under a cap of 1 GB.")
    return usage.ru_maxrss / 1024


def longest_wait(gm: httpx.Client, fighters: int) -> float:
    """Seconds that a move at another table takes at worst, while tactics play a large fight and its log is read."""
    large, small = start(gm, to_yaml(affray.load(SKIRMISH, sets=crowd(fighters)))), start(gm, SKIRMISH)
    versions = {fight: gm.get(f"/api/fights/{fight}").json()["board"]["version"] for fight in (large, small)}

    def move(fight: int, line: str) -> None:
        made = gm.post(f"/api/fights/{fight}/moves", json={"line": line, "version": versions[fight]}, timeout=None)
        versions[fight] = made.raise_for_status().json()["version"]

    def play_out() -> None:
        move(large, "auto all")
        gm.get(f"/fights/{large}").raise_for_status()

    waits = []
    with ThreadPoolExecutor(1) as other_gm:
        playing = other_gm.submit(play_out)
        while not playing.done():
            waits.append(seconds(lambda: move(small, "note still here")))
            time.sleep(0.05)
        playing.result()
    return max(waits)


def measure_crowds() -> Iterator[Line]:
    """For Linux."""
    yield Line("peak memory of play --auto all, 200 fighters", peak_megabytes(200), "MB", most=250)
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as gm:
        yield Line("the longest wait of another table meanwhile", longest_wait(gm, 200), "s", most=1)
    yield Line("peak memory with 500 fighters, under a cap of 1 GB", peak_megabytes(500), "MB", most=1024)


def measure_moves(moves: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        save_fight(Path(folder), thirty_fighters(), AGE)
        with serving(Path(folder)) as gm:
            yield from measure(gm, moves)


def measure_maps(moves: int) -> Iterator[Line]:
    for name, stated in MAPS.items():
        with tempfile.TemporaryDirectory() as folder:
            save_fight(Path(folder), on_map(thirty_fighters(), stated), 1)
            with serving(Path(folder)) as gm:
                reached = delays(gm, [gms_page(gm), *five_seats(gm)], moves)[1]
        yield Line(
            f"a move reaches the GM and five seats, 60 by 60 with fog, {name}, 95th percentile", reached, "ms", most=80
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=100, help="how many moves each percentile is taken over")
    parser.add_argument(
        "--only", choices=["moves", "maps", "crowds"], help="moves, moves on a map, or very large fights"
    )
    chosen, missed = parser.parse_args(), False
    groups = {"moves": measure_moves(chosen.moves), "maps": measure_maps(chosen.moves), "crowds": measure_crowds()}
    for group, lines in groups.items():
        if chosen.only not in (None, group):
            continue
        print(present_baseline(), flush=True)
        for line in lines:
            print(line, flush=True)
            missed |= not line.holds()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
