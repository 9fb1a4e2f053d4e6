"""Real servers on loopback, each with a scratch store."""

import multiprocessing
import os
import re
import resource
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from unittest.mock import patch

import httpx

from affray.cli.main import main as affray
from affray.encounters import load
from affray.table import adventures
from affray.table.live import Table
from affray.table.storage.store import Store
from trials.subjects import ADVENTURES, GAMES

FIGHTS = ("dark-eye-mill", "tarnished-tale-toll-house", "fear-the-dark-gaol")  # each is on a map
NOBODY = 65534
PRELOADED = (
    "affray.cli.main",
    "affray.cli.output",
    "affray.web.server",
    "httpx",
    "psutil",
    "loky",
    "unittest.mock",
    "webbrowser",
)
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([*PRELOADED, *(f"affray.games.{game.replace('-', '_')}.game" for game in GAMES)])


def _run(arguments, output, workers, room, unprivileged):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    if unprivileged and os.getuid() == 0:  # nothing is read-only for root
        os.setuid(NOBODY)
    sys.argv = ["affray", *map(str, arguments)]
    with (
        nullcontext() if workers else patch("affray.lab.workers.pool.Pool", lambda low_priority: ThreadPoolExecutor(1))
    ):
        affray()


@contextmanager
def serving(folder, *, port=0, workers=False, room=resource.RLIM_INFINITY, unprivileged=False):
    """The GM's client of `affray serve`, with its `pid`. If it will not start, ChildProcessError has what it said."""
    ours, theirs = FORKS.Pipe(duplex=False)
    arguments = ["serve", "--no-browser", "--port", port, "--data", folder]
    server, said = FORKS.Process(target=_run, args=(arguments, theirs, workers, room, unprivileged)), []
    server.start()
    theirs.close()
    lines = os.fdopen(os.dup(ours.fileno()))
    try:
        for line in lines:
            said.append(line)
            if "/?key=" in line:
                break
        else:
            raise ChildProcessError("".join(said).strip())
        threading.Thread(target=said.extend, args=(lines,), daemon=True).start()
        address, key = line.strip().split("/?key=")
        headers = {"authorization": f"Bearer {key}"}
        # An idle connection is dropped well before the server would close it.
        how = {"timeout": 120, "trust_env": False, "verify": False, "limits": httpx.Limits(keepalive_expiry=1)}
        with httpx.Client(base_url=address, headers=headers, **how) as gm:
            gm.pid = server.pid
            yield gm
    finally:
        server.terminate()
        server.join()
        assert "Traceback" not in "".join(said), "".join(said)[-3000:]


def refusal(folder, cause, **how):
    """The output of a server that is expected to refuse to start."""
    try:
        with serving(folder, **how):
            raise AssertionError(f"it started, and should have said {cause!r}")
    except ChildProcessError as error:
        assert re.search(cause, str(error)), error
        return str(error)


def start(gm, encounter, seed=1):
    return gm.post("/api/fights", json={"encounter": encounter, "seed": seed}).raise_for_status().json()["board"]


def view(gm, fight=1):
    return gm.get(f"/api/fights/{fight}?moves=100000").raise_for_status().json()


def move(gm, line, version, fight=1):
    return gm.post(f"/api/fights/{fight}/moves", json={"line": line, "version": version})


def stocked(folder):
    """A closed store with a few moves of each game, and then an adventure that is in its first fight."""
    with closing(Store(folder)) as store:
        for name in FIGHTS:
            table = Table.start(store, load(name), seed=1)
            for _ in range(6):
                table.play("go")
        adventures.play(adventures.start_adventure(store, load(ADVENTURES[0]), seed=1), "proceed")
    return folder
