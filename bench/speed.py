"""Each speed target beside the baseline, in one run. Run it on a compiled install and a quiet machine.

    python bench/speed.py [--rounds N] [GROUP ...]

What is compared is measured in turn, several times over, and the medians are printed. The exit status is 1 if a target
is missed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any, NamedTuple

import baseline
import psutil
from maps import five_a_side, halls, thin_walls

import affray
from affray.encounters import Adventure, bundled, from_data, from_text
from affray.game_api.protocol import Encounter
from affray.game_api.roster import prepare
from affray.lab.adventure_setups import Start, runs_of
from affray.lab.kernel.spending import Supplies
from affray.lab.kernel.stage_tallies import TRACED_RUNS, take_run_census
from affray.lab.kernel.tallies import TRACED_FIGHTS, take_census
from affray.lab.odds import move_odds
from affray.lab.setups import player_for
from affray.lab.workers.runner import COMPILED

SKIRMISH = "dark-eye-skirmish"
ONE_OF_EACH = ("dark-eye-duel", "tarnished-tale-alley", "fear-the-dark-crypt")
OTHER_GAMES = ("tarnished-tale-alley", "tarnished-tale-three-ways", "fear-the-dark-crypt", "fear-the-dark-friction")
# The geometric mean is of these, so that it can be compared from release to release.
FIRST_RELEASE = {
    "dark-eye": "cellar duel mire riders skirmish toll troll",
    "fear-the-dark": "belfry chapel crypt friction ossuary wyrm",
    "tarnished-tale": "alley foundry rooftops three-ways towpath warehouse",
}
FIRST_FIGHTS = [f"{game}-{name}" for game, names in FIRST_RELEASE.items() for name in names.split()]
RESTED = {
    "dark-eye": "toll troll mill",
    "fear-the-dark": "gaol crypt chapel",
    "tarnished-tale": "rooftops alley foundry",
}
CROWDS = {"tarnished-tale": ("watchman", "footpad"), "fear-the-dark": ("sefa", "ghoul")}
COMMAND = (sys.executable, "-m", "affray")
SAMPLE_SECONDS = 0.4
BATCH = 50  # fights between looks at the clock
WARMING_SECONDS = 2.0  # in which a worker works out a map's sight and ways


class Line(NamedTuple):
    what: str
    figure: float
    unit: str
    least: float | None = None
    most: float | None = None

    def holds(self) -> bool:
        return (self.least is None or self.figure >= self.least) and (self.most is None or self.figure <= self.most)

    def __str__(self) -> str:
        target = f"at least {self.least:.3g}" if self.least else f"at most {self.most:g}" if self.most else ""
        return f"{self.what:62}{self.figure:9.2f} {self.unit:12}{target:14}{'' if self.holds() else 'MISSED'}".rstrip()


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def ratio(one: Callable[[], float], other: Callable[[], float], rounds: int) -> float:
    return median(one() / other() for _ in range(rounds))


def simulation_rate(encounter: Encounter, fewest: int) -> Callable[[], float]:
    """A way to measure attacks per CPU second of `simulate`, on one core."""
    fights = max(
        int(SAMPLE_SECONDS * fewest / affray.simulate(encounter, fewest, 1, jobs=1, both_tactics=False).seconds), fewest
    )

    def measure() -> float:
        started = time.process_time()
        return affray.simulate(encounter, fights, 1, jobs=1, both_tactics=False).attacks / (
            time.process_time() - started
        )

    return measure


def attack_rate(name: str, tactic: str = "plain", *sets: str) -> Callable[[], float]:
    return simulation_rate(affray.load(name, tactic=tactic, sets=sets), 200)


def crowd(game: str, ours: int, theirs: int) -> Encounter:
    one, other = CROWDS[game]
    sides = f"{{ours: [{{use: {one}, count: {ours}}}], theirs: [{{use: {other}, count: {theirs}}}]}}"
    return from_text(f"game: {game}\nsides: {sides}\n")


def skirmish_with_unused_rules() -> Encounter:
    data = affray.load(SKIRMISH, tactic="plain").to_data()
    (guards,) = data["sides"]["heroes"]
    veteran = guards | {"name": "Veteran", "count": 1, "fate": 1, "abilities": ["Feint I"]}
    data["sides"]["heroes"] = [guards | {"count": 3}, veteran]
    return from_data(data)


def command(*words: str) -> Callable[[], object]:
    return partial(subprocess.run, [*COMMAND, *words], check=True, capture_output=True)


def present_baseline() -> Line:
    """Times drift, so each group of them is printed after this."""
    return Line("The baseline", median(baseline.attacks_per_second() for _ in range(3)) / 1e6, "M attacks/s")


def core(rounds: int) -> Iterator[Line]:
    for name in (SKIRMISH, *OTHER_GAMES):
        times = ratio(attack_rate(name), baseline.attacks_per_second, rounds)
        yield Line(f"{name}, plain", times, "x baseline", least=2 if name == SKIRMISH else 1)
    share = ratio(simulation_rate(skirmish_with_unused_rules(), 200), attack_rate(SKIRMISH), rounds)
    yield Line("The skirmish, with a fate point and an ability that go unused", share, "x without", least=0.85)
    for name in (SKIRMISH, *OTHER_GAMES):
        yield Line(f"{name}, smart", ratio(attack_rate(name, "smart"), attack_rate(name), rounds), "x plain", least=0.1)
    forty = attack_rate(SKIRMISH, "plain", "Guard.count=40", "Raider.count=40")
    yield Line("Cost of an attack, 40 against 40", ratio(attack_rate(SKIRMISH), forty, rounds), "x 4 v 4", most=2)


def crowds(rounds: int) -> Iterator[Line]:
    """400 fighters are compared with 10. Setting them up is a large part of a short run, so a long one is given too.

    A one-sided crowd has no target, as most of it never gets to attack.
    """
    for game in CROWDS:
        few = crowd(game, 5, 5)
        for ours, theirs, most in ((200, 200, 4), (400, 10, None)):
            many, what = crowd(game, ours, theirs), f"A smart attack, {game}, {ours} v {theirs}"
            short = ratio(simulation_rate(few, 50), simulation_rate(many, 50), rounds)
            yield Line(f"{what}, in a short run", short, "x 5 v 5", most=most)
            long = ratio(fight_rate(few, "attacks"), fight_rate(many, "attacks"), rounds)
            yield Line(f"{what}, in a long run", long, "x 5 v 5", most=most)


def fights(rounds: int) -> Iterator[Line]:
    """Every bundled fight, under its own tactics."""
    figures = {}
    for name in (item.name for item in bundled() if item.kind == "encounter"):
        figures[name] = ratio(simulation_rate(affray.load(name), 200), baseline.attacks_per_second, rounds)
        yield Line(name, figures[name], "x baseline")
    first = [figures[name] for name in FIRST_FIGHTS]
    yield Line(f"The geometric mean of the first release's {len(first)}", geometric_mean(first), "x baseline", 0.9)


def fight_rate(encounter: Encounter, counted: str = "fights") -> Callable[[], float]:
    """A way to measure fights, or attacks, per CPU second of one worker in a long run. No seed repeats."""
    player = player_for(encounter)
    play = partial(take_census, player, Supplies(player.fight.fighters, player.party, []), 1)
    return steady_rate(lambda first: getattr(play(first, BATCH), counted), TRACED_FIGHTS)


def steady_rate(play: Callable[[int], int], first: int) -> Callable[[], float]:
    """`play` plays a batch from a number on, and returns how many it counted."""
    firsts = count(first, BATCH)

    def measure(duration: float = SAMPLE_SECONDS) -> float:
        started, fights = time.process_time(), 0
        while (spent := time.process_time() - started) < duration:
            fights += play(next(firsts))
        return fights / spent

    measure(WARMING_SECONDS)
    return measure


def first_move(data: dict[str, Any]) -> None:
    fight = prepare(from_text(json.dumps(data)))
    fight.seed(1)
    fight.start()
    fight.apply(fight.suggestion(fight.to_act))


def maps(rounds: int) -> Iterator[Line]:
    for game in ("tarnished-tale", "dark-eye"):
        sides = five_a_side(game)
        bare = fight_rate(from_data(sides))
        for side, least in ((30, 1 / 3), (95, None)):
            share = ratio(fight_rate(from_data(sides | {"map": halls(side)})), bare, rounds)
            yield Line(f"{game}, 5 v 5, smart, on {side} by {side} cells", share, "x no map", least=least)
        large = sides | {"map": thin_walls(100, 2000)}
        ready = median(seconds(partial(first_move, large)) for _ in range(rounds))
        yield Line(f"{game}, 100 by 100 with 2,000 walls: the first move", ready, "s", most=2)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "large.json")
            path.write_text(json.dumps(large))
            largest = largest_process("simulate", str(path), "-n", "500", "--seed", "1")
        yield Line(f"{game}, 500 fights there: the largest process", largest, "MB", most=300)


def run_cost(adventure: Adventure, rounds: int) -> float:
    """The time of a run, over that of its fights: each alone and fresh, weighted by how many runs have it."""
    runs = runs_of(adventure, Start())
    play = partial(take_run_census, runs, [], 1, keeps_records=False)
    sample = play(TRACED_RUNS, 1000)
    played = [totals.fights.fights / 1000 for totals in (*sample.stages, *sample.wandering) if totals.fights]
    alone = [(share, fight_rate(fight)) for share, fight in zip(played, adventure.fights(), strict=True) if share]
    whole = steady_rate(lambda first: play(first, BATCH).whole.fights, TRACED_RUNS)
    return ratio(lambda: 1 / whole(), lambda: sum(share / rate() for share, rate in alone), rounds)


def adventures(rounds: int) -> Iterator[Line]:
    """With full rests between them, an adventure's fights are the same as when they are played alone."""
    for game, names in RESTED.items():
        party = [{"use": item.name} for item in bundled(game) if item.kind == "party"]
        stages = [stage for name in names.split() for stage in ({"fight": f"{game}-{name}"}, {"rest": "full"})]
        for tactic in ("smart", "plain"):
            rested = affray.load({"game": game, "party": party, "stages": stages[:-1]}, tactic=tactic)
            yield Line(
                f"{game}, {tactic}: three fights and two full rests", run_cost(rested, rounds), "x fights", most=1.3
            )
    for name in (item.name for item in bundled() if item.kind == "adventure"):
        yield Line(f"A run of {name}", run_cost(affray.load(name), rounds), "x fights", most=1.3)


def scale(rounds: int) -> Iterator[Line]:
    encounter = affray.load(SKIRMISH, tactic="plain")
    one, two = (partial(seconds, partial(affray.simulate, encounter, 1_000_000, 1, jobs=jobs)) for jobs in (1, 2))
    yield Line("A million fights on two cores, with their start", ratio(one, two, min(rounds, 3)), "x one core", 1.7)
    largest = largest_process("simulate", SKIRMISH, "--tactic", "plain", "-n", "1000000")
    yield Line("A million fights: the largest process", largest, "MB", most=150)


def largest_process(*words: str) -> float:
    """The most memory, in MB, that a command or one of its workers holds."""
    run, largest = psutil.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while run.poll() is None:
        try:
            largest = max(largest, *(process.memory_info().rss for process in (run, *run.children())))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.1)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, words)
    return largest / 1e6


def exact(rounds: int) -> Iterator[Line]:
    for name in ONE_OF_EACH:
        fight = prepare(affray.load(name))
        fight.seed(1)
        fight.start()
        attacks = [move for move in fight.moves(fight.to_act) if type(move).__name__ == "Attack"]
        taken = median(seconds(partial(move_odds, fight, attacks[0])) for _ in range(rounds))
        yield Line(f"One attack's odds in {name}", taken * 1000, "ms", most=20)
    yield Line("An exact duel at 30 LP each", median(exact_duel() for _ in range(min(rounds, 3))), "s")


def exact_duel() -> float:
    encounter = affray.load("dark-eye-duel", tactic="plain", sets=["Ortwin.lp=30", "Brega.lp=30"])
    return seconds(partial(affray.odds, encounter), time.process_time)


def icepool_duel() -> float:
    """A bare duel: 30 points each, a d20 to hit, a d20 to parry and a d6 of damage, as an absorbing chain."""
    from icepool import Die, d6, d20

    blow = (d20 <= 12).if_else((d20 <= 7).if_else(0, d6 + 1), 0)

    def exchange(state: tuple[int, int], first: int, second: int) -> tuple[int, int]:
        ours, theirs = state
        if not ours or not theirs:
            return state
        theirs = max(theirs - first, 0)
        return max(ours - second, 0) if theirs else ours, theirs

    return seconds(lambda: Die([(30, 30)]).map(exchange, blow, blow, repeat="inf", star=False), time.process_time)


def icepool(_: int) -> Iterator[Line]:
    before, theirs, after = exact_duel(), icepool_duel(), exact_duel()
    yield Line("icepool on a bare duel at 30 points", theirs, "s")
    yield Line("An exact duel at 30 LP, under the full rules", theirs / median([before, after]), "x as fast", least=10)


def commands(rounds: int) -> Iterator[Line]:
    yield Line("affray --help", median(seconds(command("--help")) for _ in range(rounds)), "s", most=0.5)
    for words, tries, most in ((["simulate"], min(rounds, 3), 2), (["balance", "--win", "80%"], 1, 15)):
        for name in FIRST_FIGHTS:
            taken = median(seconds(command(*words, name, "--seed", "1")) for _ in range(tries))
            yield Line(f"affray {' '.join(words)} {name}", taken, "s", most=most)


def main() -> int:
    listed = (core, crowds, fights, maps, adventures, scale, exact, commands, icepool)
    groups = {group.__name__: group for group in listed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(groups)}; all but icepool if left out")
    parser.add_argument("--rounds", type=int, default=5, help="how often each thing is measured")
    given = parser.parse_args()
    if unknown := set(given.groups) - set(groups):
        parser.error(f"there is no group {unknown.pop()}")
    if not COMPILED:
        parser.error("affray is not compiled here, and the targets are for the compiled core")
    missed = False
    for name in given.groups or list(groups)[:-1]:
        print(present_baseline(), flush=True)
        for line in groups[name](given.rounds):
            print(line, flush=True)
            missed |= not line.holds()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
