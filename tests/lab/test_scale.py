"""The figures are the same wherever the fights are played, and workers come and go cleanly."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from support.command import affray as command
from support.command import environment

import affray
from affray.lab.workers import runner

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")
# Workers are forked only from a process that has one thread.
STARTS = {
    "alone": "",
    "with a thread": "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()\n",
}


def test_processes_and_threads_give_the_same_figures(pool, figures):
    encounter = affray.load("fear-the-dark-friction", tactic="plain")
    expected = figures(affray.simulate(encounter, seed=3, precision=0.045, jobs=1))
    with ThreadPoolExecutor(3) as threads:
        for executor in (pool, threads):
            assert figures(affray.simulate(encounter, seed=3, precision=0.045, executor=executor)) == expected


def test_compare_sweep_and_balance_give_the_same_figures_on_an_executor(pool, brawl):
    for ask in (
        lambda **how: affray.compare([brawl(), brawl({"grit": 4})], precision=0.03, **how),
        lambda **how: affray.sweep(brawl(), "Bob.grit=1..3", precision=0.05, **how),
        lambda **how: affray.balance(brawl(), "Bob.grit=1..3", win=0.95, **how),
    ):
        assert ask(seed=4, jobs=1).to_json() == ask(seed=4, executor=pool).to_json()


def test_threads_can_share_a_warm_pool(pool, brawl):
    with ThreadPoolExecutor(3) as threads:
        shared = list(threads.map(lambda seed: affray.simulate(brawl(), 300, seed, executor=pool).party, range(3)))
    assert shared == [affray.simulate(brawl(), 300, seed).party for seed in range(3)]


def test_a_small_run_starts_no_pool(brawl, monkeypatch):
    monkeypatch.setattr(runner, "Pool", None)
    assert affray.simulate(brawl(), 20, jobs=8).fights == 20


def test_a_run_outlives_a_worker_that_dies(pool, brawl, figures):
    doomed = [pool.submit(os.getpid).result()]

    def kill(*_):
        while doomed:
            psutil.Process(doomed.pop()).kill()

    result = affray.simulate(brawl(), 1000, 1, executor=pool, progress=kill)
    assert figures(result) == figures(affray.simulate(brawl(), 1000, 1))


def test_an_executor_that_stays_broken_is_reported(brawl):
    class Broken(Executor):
        def submit(self, *_):
            raise BrokenExecutor

    with pytest.raises(affray.AffrayError, match="workers died"):
        affray.simulate(brawl(), 10, executor=Broken())


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_script_needs_no_guard_and_any_jobs_give_the_same_figures(tmp_path, start):
    (tmp_path / "script.py").write_text(
        f"{start}import affray, affray.lab.workers.runner as runner\n"
        "runner.POOL_PAYS_FROM = runner.FORKED_POOL_PAYS_FROM = runner.PIECE_SECONDS = 0.002\n"
        "print('once')\n"
        "runs = [affray.simulate(affray.load('brawl-last-orders'), 600, 1, jobs=jobs) for jobs in (1, 2)]\n"
        "import sys; print('loky' in sys.modules, runs[0].fighters == runs[1].fighters)\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, env=environment())
    assert done.stdout.split() == ["once", "True", "True"]
    assert done.stderr.count("not compiled") == (0 if runner.COMPILED else 1)


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_only_a_linux_process_with_one_thread_is_forked(start):
    script = (
        f"{start}import sys; from affray.lab.workers.pool import Pool; sys.inherited = True\n"
        "with Pool(1, used_at_once=True) as pool:\n"
        '    print(pool.submit(eval, \'hasattr(__import__("sys"), "inherited")\').result())\n'
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment())
    assert (done.stdout.strip(), done.stderr) == (str(sys.platform == "linux" and not start), "")


@pytest.fixture(params=STARTS.values(), ids=STARTS)
def busy(request):
    """A long run of the command, and its processes, once its workers have begun."""
    program = [sys.executable, "-c", f"{request.param}from affray.cli.main import main; main()"]
    words = [*program, "simulate", "brawl-last-orders", "-n", "1000000000", "--jobs", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=environment(), start_new_session=True, **pipes) as run:
        try:
            for _ in range(1200):
                children = psutil.Process(run.pid).children()
                if sum(child.num_threads() > 1 for child in children) == 2:  # a worker has one that watches its parent
                    break
                time.sleep(0.05)
            yield run, children
        finally:
            run.kill()


def all_end(processes):
    def lives(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(600):
        if not any(map(lives, processes)):
            return bool(processes)
        time.sleep(0.05)
    return False


@posix
def test_ctrl_c_reports_what_there_is(busy):
    run, children = busy
    os.killpg(run.pid, signal.SIGINT)
    out, err = run.communicate(timeout=60)
    assert (run.returncode, json.loads(out)["stopped"]) == (1, True)
    assert "Stopped early" in err
    assert "Traceback" not in err
    assert all_end(children)


@posix
def test_workers_never_outlive_their_parent(busy):
    run, children = busy
    run.kill()
    run.wait()
    assert all_end(children)


def test_a_dask_cluster_gives_the_same_figures():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        words = ("--seed", 6, "--precision", "4%", "--tactic", "plain", "--json")
        done = command("simulate", "tarnished-tale-alley", *words, "--cluster", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    here = affray.simulate(affray.load("tarnished-tale-alley", tactic="plain"), seed=6, precision=0.04)
    there = json.loads(done.stdout)
    assert there == here.to_json() | {"seconds": there["seconds"]}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The package under test, without its compiled parts."""
    folder = tmp_path_factory.mktemp("plain")
    shutil.copytree(Path(affray.__file__).parent, folder / "affray", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    return str(folder)


@pytest.mark.skipif(not runner.COMPILED, reason="the installed package is plain Python too")
@pytest.mark.parametrize("name", ["dark-eye-troll", "fear-the-dark-friction", "tarnished-tale-three-ways"])
@pytest.mark.parametrize("tactic", ["plain", "smart"])
def test_compiled_and_plain_python_give_the_same_figures(name, tactic, figures, sources):
    words = ("simulate", name, "-n", 150, "--seed", 2**47 + 11, "--tactic", tactic, "--json")
    plain = json.loads(command(*words, PYTHONPATH=sources).stdout)
    compiled = figures(affray.simulate(affray.load(name, tactic=tactic), 150, 2**47 + 11))
    assert plain == compiled | {"compiled": False, "seconds": plain["seconds"]}
