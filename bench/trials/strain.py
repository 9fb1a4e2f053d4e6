"""A server whose workers are killed, one with many tables, and one under generated requests."""

import shutil
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import psutil
from table import Follower

from trials.servers import FIGHTS, move, serving, start, stocked


def workers(folder, random, times=9):
    tally = Counter()
    with serving(folder, workers=True) as gm, ThreadPoolExecutor() as threads:
        for number in range(times):
            fight = f"/api/fights/{start(gm, FIGHTS[0], number)['id']}"
            path, body = [("advice", None), ("chance", None), ("previews", {"lines": ["pass"] * 20})][number % 3]
            question = gm.build_request("POST" if body else "GET", f"{fight}/{path}", json=body)
            asking = threads.submit(gm.send, question)
            time.sleep(random.uniform(0.01, 0.1))
            hired = [one for one in psutil.Process(gm.pid).children() if "LokyProcess" in " ".join(one.cmdline())]
            random.choice(hired).kill()
            answer = asking.result()
            assert answer.status_code in (200, 503), answer.text
            tally[answer.status_code] += 1
            gm.send(question).raise_for_status()
        left = psutil.Process(gm.pid).children()
        psutil.Process(gm.pid).kill()
    time.sleep(3)
    assert not [one for one in left if one.is_running() and one.status() != psutil.STATUS_ZOMBIE], "workers linger"
    yield f"{times} workers killed, with answers {dict(tally)}; each next request worked, and none outlived the server"


def crowd(folder, random, tables=50, times=5):
    """Each table has the GM's page, a phone for each character, and shared screens to make up six."""

    def seat(number):
        fight = start(gm, FIGHTS[number % 3], number)
        chairs = gm.get(path := f"/api/fights/{fight['id']}/seats").json()
        keys = [gm.post(path, json={"character": one["character"]}).json()["key"] for one in chairs["seats"][:5]]
        join = f"{gm.base_url}/join/{chairs['code']}"
        pages = [Follower(f"{gm.base_url}/fights/{fight['id']}", {"authorization": gm.headers["authorization"]})]
        pages += [Follower(join, {"cookie": f"affray-seat={key}"}) for key in keys]
        pages += [Follower(f"{join}?screen=1", {}) for _ in range(6 - len(pages))]
        assert all(page.arrival(fight["version"]) for page in pages)
        return fight["id"], fight["version"], pages

    def play(fight, version, pages):
        for _ in range(times):
            time.sleep(random.uniform(0, 20))
            sent, answer = time.perf_counter(), move(gm, "go", version, fight)
            version = answer.raise_for_status().json()["version"]
            yield max(page.arrival(version) for page in pages) - sent

    with serving(folder, workers=True) as gm, ThreadPoolExecutor(tables) as threads:
        evenings = [play(*seat(number)) for number in range(tables)]
        before = sum((server := psutil.Process(gm.pid)).cpu_times()[:2])
        delays = [delay for evening in threads.map(list, evenings) for delay in evening]
        memory, work = server.memory_info().rss / 2**20, (sum(server.cpu_times()[:2]) - before) / len(delays)
    yield f"{tables} tables of six clients, {len(delays)} moves: each reached all six, with {memory:.0f} MB in use"
    yield f"the median took {median(delays):.2f} s and the slowest {max(delays):.2f} s; {work:.3f} s of server CPU each"


def api(folder, random, times=40):
    assert shutil.which("schemathesis"), "schemathesis is not on the PATH"
    # Most requests are steered to a fight that exists. A well-formed move may still be stale or against the rules.
    (folder / "schemathesis.toml").write_text(
        f"hooks = '{Path(__file__).with_name('api_hooks.py')}'\n"
        f"[generation]\nmax-examples = {times}\n"
        '[checks.positive_data_acceptance]\nexpected-statuses = ["2xx", "401", "403", "404", "409", "422"]\n'
        "[dictionaries.fights]\nvalues = [1, 2, 3, 4, 5]\n"
        '[parameters]\n"path.fight" = {dictionary = "fights", probability = 0.8}\n'
        f'[[operations]]\ninclude-path = "/api/fights/{{fight}}/moves"\ngeneration.max-examples = {10 * times}'
    )
    with serving(stocked(folder), workers=True) as gm:
        command = ["schemathesis", "run", f"{gm.base_url}/api/openapi.json", "--checks", "all", "--no-color"]
        command += ["-H", f"Authorization: {gm.headers['authorization']}", "--request-timeout", "120"]
        command += ["--max-response-time", "120"]  # this is no test of speed
        command += ["--seed", str(random.randrange(10**6))]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    answers = Counter((folder / "answers.txt").read_text().split())
    assert answers["200"] > answers["404"], answers
    yield f"moves were answered with {dict(sorted(answers.items()))}"
    yield done.stdout[done.stdout.index("SUMMARY") :]
