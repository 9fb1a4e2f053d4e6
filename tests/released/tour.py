"""Uses every command and API route of format 1 as a program would, and prints the shape of each answer.

It uses only what is public, so any release can run it. `tour-1.json` is what format 1 printed.
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path

import httpx

from affray.cli.main import main

FILES = Path(__file__).resolve().with_name("format-1")
GAMES = ("dark-eye", "fear-the-dark", "tarnished-tale")
DUEL = ["dark-eye-duel", "--tactic", "plain", "--set", "Ortwin.lp=8", "--set", "Brega.lp=8"]
SMALL = ["--seed", 1, "--jobs", 1, "-n", 20]


def shape(value, path=""):
    """The path and the kind of every value. All numbered keys count as one, and a null says nothing of its kind."""
    if isinstance(value, dict):
        for key, item in value.items():
            step = f"{path}.{'#' if key.lstrip('-').isdecimal() else key}"
            yield step
            yield from shape(item, step)
    elif isinstance(value, list):
        yield from (line for item in value for line in shape(item, f"{path}[]"))
    elif value is not None:
        yield f"{path}: {'text' if isinstance(value, str) else 'truth' if isinstance(value, bool) else 'number'}"


def printed(*words):
    sys.argv, sys.stdin = ["affray", *map(str, words)], io.StringIO()
    with redirect_stdout(io.StringIO()) as output:
        try:
            main()
        except SystemExit as end:
            assert not end.code, words
    return output.getvalue()


def answer(*words):
    return json.loads(printed(*words, "--json"))


def columns(*words):
    printed(*words, "--csv", "rows.csv")
    return dict.fromkeys(Path("rows.csv").read_text("utf-8-sig").splitlines()[0].split(","))


def of_each_game():
    for game in GAMES:
        file = FILES / f"{game}.yaml"
        Path("table.csv").write_text(printed("template", game), "utf-8")
        yield f"import {game}", answer("import", "table.csv", "--game", game, "--out", game)
        yield f"show {game}", answer("show", file)
        yield f"rules {game}", answer("rules", game)
        yield f"play {game}", answer("play", file, "--seed", 1, "--dice", "ask")
        yield f"play {game}", answer("play", file, "--seed", 1, "--tactic", "plain", "--auto", "all")
        yield f"simulate {game}", answer("simulate", file, "--tactic", "plain", *SMALL)


def of_the_lab():
    yield "odds of dice", answer("odds", "2d6+1")
    yield "odds of a check", answer("odds", "dark-eye", "check", "13/14/12", 7, -1)
    yield "odds of a contest", answer("odds", "tarnished-tale", "contest", 60, 45, "--rule", "contest=pass_cancels")
    yield "odds of friction", answer("odds", "fear-the-dark", "friction", 4)
    yield "odds of an attack", answer("odds", *DUEL, "Ortwin", "Brega")
    duel = ["Mara", "Lookout", "--duel", "--set", "Mara.hp=2", "--set", "Lookout.hp=2", "--tactic", "plain"]
    yield "odds of a duel", answer("odds", "tarnished-tale-alley", *duel, "--fractions")
    for name, words in {
        "compare": ["compare", *DUEL, "--vs", "Brega.lp+=4", "--measure", "rounds"],
        "sweep": ["sweep", "dark-eye-duel", "Brega.lp=8..9", "--tactic", "plain"],
        "sweep of two": ["sweep", "dark-eye-duel", "Brega.lp=8..9", "Ortwin.lp=8,9", "--tactic", "plain"],
        "sweep --worth": ["sweep", *DUEL, "--worth", "Ortwin"],
        "sweep --rulings": ["sweep", "tarnished-tale-alley", "--rulings", "--tactic", "plain"],
    }.items():
        yield name, answer(*words, *SMALL)
        yield f"{name} --csv", columns(*words, *SMALL)
    goals = ["--win", "70%", "--down", "90%", "--death", "90%", "--wipe", "90%"]
    yield "balance", answer("balance", *DUEL, "Brega.lp=4,5", *goals, *SMALL[:4], "--pick", 1, "-o", "easier.yaml")


def of_the_store():
    yield "examples", answer("examples")
    yield "rules", answer("rules")
    yield "show of a sheet", answer("show", "bandit", "--game", "dark-eye")
    Path("moves").write_text("hurt Ortwin 1\n", "utf-8")
    printed("play", *DUEL, "--script", "moves", "--rolls", "3,4")
    yield "fights", (saved := answer("fights"))
    last = max(fight["id"] for fight in saved["fights"])
    yield "simulate --from", answer("simulate", "--from", last, "--seed", 1, "--precision", "10%", "--report", "a.html")
    yield "play --resume", answer("play", "--resume", last)
    yield "play --carry", answer("play", *DUEL, "--carry", last, "--seed", 1)
    for words in (["export", 1, "--players"], ["backup", "kept"], ["delete", 1, "-y"], ["restore", "kept"], ["schema"]):
        assert printed(*words), words


@contextmanager
def server():
    """A client with the GM's key."""
    command = [sys.executable, "-m", "affray", "serve", "--port", "0", "--no-browser", "--data", "served"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as serving:
        try:
            address, key = next(
                filter(None, (re.search(r"(http://[^/]+).*key=(\S+)", x) for x in serving.stdout))
            ).groups()
            with httpx.Client(base_url=f"{address}/api", headers=bearer(key), timeout=300, trust_env=False) as client:
                yield client
        finally:
            serving.terminate()


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def reply(response):
    return {f"status {response.status_code}": response.json() if response.content else None}


def of_a_fight(api, game):
    made = api.post("/fights", json={"encounter": (FILES / f"{game}.yaml").read_text("utf-8"), "seed": 1})
    yield f"POST fights {game}", reply(made)
    fight = f"/fights/{max(one['id'] for one in api.get('/fights').json()['fights'])}"

    def play(line):
        return api.post(f"{fight}/moves", json={"line": line, "version": api.get(fight).json()["board"]["version"]})

    hero = next(one["name"] for one in made.json()["board"]["fighters"] if one["pc"])
    code = api.get(f"{fight}/seats").json()["code"]
    seat = api.post(f"{fight}/seats", json={"character": hero}, headers=bearer(code))
    yield "POST seats", reply(seat)
    yield "POST seats, taken", reply(api.post(f"{fight}/seats", json={"character": hero}, headers=bearer(code)))
    yield "GET seats", reply(api.get(f"{fight}/seats"))
    yield "POST moves", reply(play(f"effect {hero} Soaked for 3"))
    lines = [offer["line"] for offer in api.get(fight).json()["offers"][:3]]
    yield f"POST previews {game}", reply(api.post(f"{fight}/previews", json={"lines": [*lines, "xyzzy"], "odds": True}))
    play("dice real all")
    for _ in range(6):
        play("ok")
        yield f"GET fight {game}", reply(api.get(fight, params={"moves": 20}))
        yield f"GET fight {game}, by a seat", reply(api.get(fight, headers=bearer(seat.json()["key"])))
    yield "forbidden", reply(api.get(f"{fight}/advice", headers=bearer(code)))
    yield "unreadable", reply(play("xyzzy"))
    yield "stale", reply(api.post(f"{fight}/moves", json={"line": "ok", "version": 0}))
    yield "DELETE seats", reply(api.delete(f"{fight}/seats", params={"character": hero}))
    yield "DELETE seats", reply(api.delete(f"{fight}/seats"))


def of_the_api():
    with server() as api:
        api.post("/fights", json={"encounter": Path("easier.yaml").read_text("utf-8"), "seed": 1})
        yield "GET chance", reply(api.get("/fights/1/chance"))
        yield "GET advice", reply(api.get("/fights/1/advice"))
        yield (
            "POST fights, carried",
            reply(api.post("/fights", json={"encounter": "dark-eye-duel", "seed": 1, "carry": 1})),
        )
        with api.stream("GET", "/fights/1", headers={"accept": "text/event-stream"}) as stream:
            yield "the stream", json.loads(next(line for line in stream.iter_lines() if line.startswith("data:"))[5:])
        for game in GAMES:
            yield from of_a_fight(api, game)
        yield "GET fights", reply(api.get("/fights"))
        yield "unknown", reply(api.get("/fights", headers=bearer("no-such-key")))
        yield "missing", reply(api.get("/fights/99"))


def tour():
    shapes = {}
    for part in (of_each_game, of_the_lab, of_the_store, of_the_api):
        for name, found in part():
            shapes.setdefault(name, set()).update(shape(found))
    return {name: sorted(lines) for name, lines in shapes.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        os.environ["AFFRAY_DATA"] = str(Path(folder, "data"))
        print(json.dumps(tour(), indent=0))
