"""Stores that are full, unusable, damaged or shared by two servers."""

import re
import resource
import shutil
import socket
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil

from affray.table.live import Table
from affray.table.storage.database import FILE_NAME
from affray.table.storage.store import Store
from affray.table.views.transcript import log
from trials.servers import FIGHTS, move, refusal, serving, stocked, view


def full(folder, random):
    yield "no room at the start: " + refusal(folder / "new", "full", room=0)
    with serving(stocked(folder)) as gm:
        server, version = psutil.Process(gm.pid), view(gm)["board"]["version"]
        server.rlimit(resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))
        while (answer := move(gm, "note " + "x" * 2000, version)).is_success:
            version = answer.json()["version"]
        assert (answer.status_code, view(gm)["board"]["version"]) == (503, version), answer.text
        yield f"no room at version {version}: {answer.json()['message']}"
        server.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        for path in ("/", "/fights/1", "/fights/2", "/playing/4", "/api/fights"):
            assert gm.get(path).status_code == 200, f"{path} cannot be read on a full disk"
        assert gm.post("/api/fights", json={"encounter": FIGHTS[0]}).status_code == 503
        server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        move(gm, "go", version).raise_for_status()
        before = view(gm)
        server.kill()
    with serving(folder) as gm:
        assert view(gm) == before
    yield "the pages could still be read, and play went on once there was room"


def unusable(folder, random):
    (whole := stocked(folder / "whole")).chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield "a busy port: " + refusal(whole, "cannot listen", port=taken.getsockname()[1])
    yield "a file for a folder: " + refusal(whole / FILE_NAME, "not a folder")
    with closing(sqlite3.connect(shutil.copytree(whole, folder / "newer") / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 999")
    yield "a newer store: " + refusal(folder / "newer", "newer Affray")
    folder.chmod(0o755)
    stocked(folder / "folder").chmod(0o555)
    yield "a read-only folder: " + refusal(folder / "folder", "read-only", unprivileged=True)
    with serving(whole) as gm:
        before = view(gm)
    for part in whole.iterdir():
        part.chmod(0o444)
    with serving(whole, unprivileged=True) as gm:
        answer = move(gm, "go", before["board"]["version"]).json()
        assert "read-only" in answer["message"] and view(gm) == before, answer
    yield f"a read-only file can be looked at, and a move is told: {answer['message']}"


def damaged(folder, random, times=60):
    with serving(stocked(folder / "whole")) as gm:
        views = [view(gm, fight) for fight in range(1, 6)]
    Store(folder / "whole").close()
    whole, tally = (folder / "whole" / FILE_NAME).read_bytes(), Counter()
    for number in range(times):
        data, page = bytearray(whole), random.randrange(len(whole) // 4096) * 4096
        if number % 6 < 2:
            data[page:] = bytes(4096) + data[page + 4096 :] if number % 6 else b"x"
        else:
            for _ in range(random.choice([5, 20, 60])):
                data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        (here := folder / str(number)).mkdir()
        (here / FILE_NAME).write_bytes(data)
        try:
            with serving(here) as gm:
                answers = [gm.get("/"), gm.get("/api/fights")]
                for fight, before in enumerate(views, 1):
                    shown, version = gm.get(f"/api/fights/{fight}?moves=100000"), before["board"]["version"]
                    assert not shown.is_success or shown.json() == before, f"store {number} shows a changed fight"
                    answers += [shown, gm.get(f"/fights/{fight}")]
                    answers += [move(gm, "undo", version, fight), move(gm, "go", version + 1, fight)]
        except ChildProcessError as error:
            assert re.search("damaged|newer|not Affray's", str(error)), error
            tally["refused at the start"] += 1
        else:
            messages = [answer.json()["message"] for answer in answers if answer.status_code >= 500]
            assert all("damaged" in message and len(message) < 400 for message in messages), messages
            tally["named when reached" if messages else "shown unchanged"] += 1
    yield f"{times} stores cut short, with a page blanked or with bits flipped: {dict(tally)}"


def shared(folder, random, times=150):
    def write(name):
        with serving(folder) as gm:
            together.wait(60)
            made, stale = [], 0
            while len(made) < times:
                version = gm.get("/api/fights/1?moves=1").raise_for_status().json()["board"]["version"]
                answer = move(gm, f"note {name}{len(made)}.", version)
                if answer.status_code == 409:
                    stale += 1
                else:
                    made.append(answer.raise_for_status().json()["version"])
            return made, stale

    together = threading.Barrier(2)
    stocked(folder)
    with ThreadPoolExecutor() as threads:
        (first, stale), (second, more) = threads.map(write, "ab")
    told = [one.text for passage in log(Table.open(Store(folder), 1), None, None) for one in passage.sentences]
    notes = re.findall(r"\b[ab]\d+\.", " ".join(told))
    assert len({*first, *second}) == len(notes) == len(set(notes)) == 2 * times
    yield f"two servers made {2 * times} moves in one fight, each stored once; {stale + more} were refused as stale"
