"""Plays an encounter many times and summarises the results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import Unpack

from affray.engine.field import NO_TEAM
from affray.engine.fight import everyone
from affray.engine.fighters import DEAD, DOWN, FLED, NEVER, REMOVED, SURRENDERED, WAITING, Fighter
from affray.engine.saved_state import State
from affray.engine.streams import fight_seed
from affray.errors import InputError
from affray.formats.words import hint, quoted
from affray.game_api.protocol import Encounter
from affray.i18n import Joined, msg, plain
from affray.lab.each_fight import EachFight
from affray.lab.kernel.player import Player
from affray.lab.kernel.spending import PARTY, Supplies
from affray.lab.kernel.tallies import (
    TRACED_FIGHTS,
    TRACED_ROUNDS,
    Ending,
    FighterTotals,
    RunTotals,
    TallyTotals,
    take_census,
)
from affray.lab.not_simulated import NotSimulated, not_simulated_in
from affray.lab.party_tactics import by_tactic
from affray.lab.places import Places, StartingMap, map_at_start, place_cells, places_by_side
from affray.lab.results import Cells, Chance, Findings, Mean, Result, Value, as_rows, few, quantile
from affray.lab.setups import player_for, summoners_in
from affray.lab.verdict import Party, PartyOutcome, Spent, TacticOutcome, stalemate_cause, verdict_on
from affray.lab.workers.runner import COMPILED, Job, Runner, RunOptions, chosen_seed

BANDS = (0.1, 0.25, 0.5, 0.75, 0.9)


@dataclass(frozen=True)
class SideOutcome(Result):
    win: Chance


@dataclass(frozen=True)
class Length(Mean):
    median: int
    histogram: dict[int, int]  # round -> fights that ended in it


@dataclass(frozen=True)
class Tally(Result):
    mean: float
    any: Chance


@dataclass(frozen=True)
class TimedTally(Tally):
    first_round: float | None  # the mean, over the fights in which it happened
    by_round: list[float]  # from round 0: the chance that it has happened by the end of that round


@dataclass(frozen=True)
class FighterOutcome(Result):
    side: str
    present: Chance
    down: Chance
    dead: Chance
    fled: Chance
    surrendered: Chance
    dealt: float
    health: float  # the share that it has left, over the fights that it took part in
    tallies: dict[str, Tally]
    spent: dict[str, Spent]  # by pool
    powers: dict[str, Tally]  # how often each is used
    summoned_by: str | None


@dataclass(frozen=True)
class Simulation(Findings):
    game: str
    title: str
    fights: int
    seed: int
    compiled: bool
    seconds: float
    stopped: bool
    attacks: int
    verdict: str
    party: PartyOutcome
    sides: dict[str, SideOutcome]
    draw: Chance
    rounds: Length
    fighters: dict[str, FighterOutcome]
    tallies: dict[str, TimedTally]
    replays: dict[str, int]  # typical, best, worst -> that fight's own seed
    not_simulated: list[NotSimulated]
    places: dict[str, Places]  # by side; empty without a map
    _health: dict[str, dict[int, list[int]]]  # side -> rounds played -> percent left at each of BANDS
    _map: StartingMap | None = None
    _each_fight: EachFight | None = field(default=None, compare=False)

    def rows(self, of: str = "figures") -> list[dict[str, Value]]:
        """A row for each of the `figures`, of the `fights` (with `each_fight=True`), or of the `places` on the map."""
        if of == "figures":
            return super().rows()
        if of == "places" and of in self._kinds_of_rows():
            return as_rows(place_cells(self.places))
        if of != "fights":
            kinds = self._kinds_of_rows()
            raise InputError(Joined([msg("There are no rows of {name}.", name=quoted(of)), hint(str(of), kinds)]))
        if self._each_fight is None:
            raise InputError(msg("For a row for each fight, simulate with each_fight=True."))
        return as_rows(self._each_fight.cells())

    def _kinds_of_rows(self) -> list[str]:
        return ["figures", "fights", "places"]

    def _cells(self) -> Iterator[Cells]:
        return (figures_of(*figure) for figure in _simulated(self))

    def _brief(self) -> str:
        wins = few([f"{name} {side.win}" for name, side in self.sides.items()])
        return f"of {self.fights:,} fights, seed {self.seed}: wins for {wins}; {self.rounds} rounds"

    def _sentences(self) -> dict[str, str]:
        return {"verdict": verdict_on(self.party)}


def figures_of(fighter: str, measure: str, name: str, found: Chance | Mean | float) -> Cells:
    labels: Cells = [("fighter", fighter), ("measure", measure), ("name", name)]
    if isinstance(found, Chance | Mean):
        return [*labels, ("value", found.value), ("low", found.low), ("high", found.high)]
    return [*labels, ("value", found), ("low", None), ("high", None)]


def _simulated(result: Simulation) -> Iterator[tuple[str, str, str, Chance | Mean | float]]:
    """Each figure with its fighter, its measure, and the side, tactic, pool, event or power that it is of."""
    party = result.party
    yield from (("", name, "", getattr(party, name)) for name in ("win", "down", "death", "wipe", "dying"))
    yield "", "draw", "", result.draw
    yield "", "rounds", "", result.rounds
    yield from (("", "side_win", name, side.win) for name, side in result.sides.items())
    yield from (("", "tactic_win", name, tactic.win) for name, tactic in party.tactics.items())
    yield from (("", "spent", name, spent) for name, spent in party.spent.items())
    yield from _tallied("", "event", result.tallies)
    for who, fate in result.fighters.items():
        for name in ("present", "down", "dead", "fled", "surrendered", "dealt", "health"):
            yield who, name, "", getattr(fate, name)
        yield from ((who, "spent", name, spent) for name, spent in fate.spent.items())
        yield from _tallied(who, "event", fate.tallies)
        yield from _tallied(who, "power", fate.powers)


def _tallied(who: str, measure: str, tallies: Mapping[str, Tally]) -> Iterator[tuple[str, str, str, Chance | float]]:
    for name, tally in tallies.items():
        yield who, measure, name, tally.mean
        yield who, f"any_{measure}", name, tally.any


def simulate(
    encounter: Encounter,
    fights: int | None = None,
    seed: int | None = None,
    *,
    precision: float = 0.01,
    state: State | None = None,
    both_tactics: bool = True,
    each_fight: bool = False,
    **how: Unpack[RunOptions],
) -> Simulation:
    """As `affray.simulate`, for an encounter."""
    seed, player = chosen_seed(seed), player_for(encounter, state)
    summary = Summary(encounter, player)
    with Runner(**how) as runner:
        job = Job(partial(_fight_counter, encounter, state, seed, bool(each_fight)))
        for totals in runner.play_until_known(job, fights, precision, summary.error):
            summary.totals.add(totals)
        seconds, stopped, tactics = runner.seconds(), runner.stopped, {}
        if both_tactics and not stopped:
            played = TacticOutcome(summary.totals.fights, summary.party().win)
            tactics = by_tactic(encounter, state, [fighter.name for fighter in player.party], played, seed, runner)
    return summary.simulation(seed, seconds, stopped, tactics)


def _fight_counter(
    encounter: Encounter, state: State | None, seed: int, each_fight: bool
) -> Callable[[int, int], RunTotals]:
    player = player_for(encounter, state)
    return partial(take_census, player, _supplies(encounter, player), seed, keeps_records=each_fight)


def _supplies(encounter: Encounter, player: Player) -> Supplies:
    return Supplies(everyone(player.fight), player.party, list(encounter.game.health_pools))


class Summary:
    """Turns a run's totals into chances and means."""

    def __init__(self, encounter: Encounter, player: Player) -> None:
        self.encounter, self.player, self.totals = encounter, player, RunTotals(player)
        self.map = map_at_start(encounter, player)
        self.at_start, self.summoners = _supplies(encounter, player).start, summoners_in(player.fight)
        self.traced = TRACED_FIGHTS

    def error(self) -> float:
        chances = [*vars(self.party()).values(), *(side.win for side in self.sides().values()), self.wins(NO_TEAM)]
        for fate in self.fates().values():
            chances += [fate.present, fate.down, fate.dead, fate.fled, fate.surrendered]
            chances += [tally.any for tally in fate.tallies.values()]
        chances += [self.chance(tally.fights) for tally in self.totals.tallies]
        return float(max(chance.error for chance in chances))

    def simulation(self, seed: int, seconds: float, stopped: bool, tactics: dict[str, TacticOutcome]) -> Simulation:
        totals, rounds = self.totals, self.length()
        party = PartyOutcome(
            **vars(self.party()),
            dying=self.chance(totals.dying),
            spent=self.spent()[PARTY],
            tactics=tactics,
            _stalemate=self.stalemate(),
        )
        replays = {"typical": self.typical(rounds.median), "best": totals.best, "worst": totals.worst}
        fates = self.fates()
        each = EachFight(totals.records, seed, self.encounter.game, self.player, fates) if totals.records else None
        return Simulation(
            game=self.encounter.game.name,
            title=self.encounter.title,
            fights=totals.fights,
            seed=seed,
            compiled=COMPILED,
            seconds=seconds,
            stopped=stopped,
            attacks=totals.attacks,
            verdict=plain(verdict_on(party)),
            party=party,
            sides=self.sides(),
            draw=self.wins(NO_TEAM),
            rounds=rounds,
            fighters=fates,
            tallies=dict(
                zip(map(plain, self.encounter.game.tallies), map(self.timed_tally, totals.tallies), strict=True)
            ),
            # A seed can replay a fight only from its start.
            replays={} if self.player.under_way else {kind: fight_seed(seed, n) for kind, n in replays.items()},
            not_simulated=not_simulated_in(self.encounter),
            places=places_by_side(self.player.fight, totals.places, int(totals.fights)),
            _health={side.name: self.health(side.index, rounds) for side in self.player.fight.sides},
            _map=self.map,
            _each_fight=each,
        )

    def chance(self, hits: int) -> Chance:
        return Chance.of(hits, self.totals.fights)

    def ended(self, so: Callable[[Ending], bool]) -> Chance:
        return self.chance(sum(ending.fights for ending in self.totals.endings.values() if so(ending)))

    def wins(self, team: int) -> Chance:
        return self.ended(lambda ending: ending.winner == team)

    def party(self) -> Party:
        return Party(
            win=self.wins(self.player.team),
            down=self.ended(lambda ending: ending.down > 0),
            death=self.ended(lambda ending: ending.death),
            wipe=self.ended(lambda ending: ending.wiped),
        )

    def stalemate(self) -> str:
        last, on_map = self.encounter.rules.max_rounds, self.encounter.map is not None
        cut_off = self.ended(lambda end: end.winner == NO_TEAM and not end.wiped and end.rounds < last and on_map)
        return stalemate_cause(cut_off, self.ended(lambda end: end.winner == NO_TEAM and end.rounds >= last), last)

    def spent(self) -> defaultdict[str, dict[str, Spent]]:
        """By owner and pool."""
        totals, spent = self.totals, defaultdict[str, dict[str, Spent]](dict)
        for (owner, pool), start in self.at_start.items():
            sums = totals.spent.get((owner, pool), 0), totals.spent_squares.get((owner, pool), 0)
            mean = Mean.of(*sums, min(int(totals.fights), self.traced))
            spent[owner][pool] = Spent(mean.mean, max(mean.low, 0), mean.high, start)
        return spent

    def sides(self) -> dict[str, SideOutcome]:
        return {side.name: SideOutcome(self.wins(side.team)) for side in self.player.fight.sides}

    def length(self) -> Length:
        histogram = _fights_by(list(self.totals.endings.values()), lambda ending: ending.rounds)
        total = sum(rounds * fights for rounds, fights in histogram.items())
        squares = sum(rounds * rounds * fights for rounds, fights in histogram.items())
        mean = Mean.of(total, squares, self.totals.fights)
        return Length(mean.mean, mean.low, mean.high, quantile(histogram, 0.5), histogram)

    def typical(self, rounds: int) -> int:
        """The number of a fight that has the likeliest winner, and is nearest to the median losses and length."""
        endings = list(self.totals.endings.values())
        winners = _fights_by(endings, lambda ending: ending.winner)
        alike = [ending for ending in endings if ending.winner == max(winners, key=winners.__getitem__)]
        down = quantile(_fights_by(alike, lambda ending: ending.down), 0.5)
        return min(
            alike, key=lambda end: (abs(end.down - down), abs(end.rounds - rounds), -end.fights, end.first)
        ).first

    def fates(self) -> dict[str, FighterOutcome]:
        fighters, spent = zip(everyone(self.player.fight), self.totals.fighters, strict=True), self.spent()
        fates = {fighter: self.fate(fighter, totals, spent[fighter.name]) for fighter, totals in fighters}
        return {
            fighter.name: fate
            for fighter, fate in fates.items()
            if fate.present.p or (fighter.arrives != NEVER and fighter.status != REMOVED)
        }

    def fate(self, fighter: Fighter, totals: FighterTotals, spent: dict[str, Spent]) -> FighterOutcome:
        fights, ended = int(self.totals.fights), totals.statuses
        present = fights - ended[WAITING] - ended[REMOVED]
        tallies = map(self.tally, totals.tallies)
        powers = [power.uses_key.removesuffix(" uses") for power in fighter.powers.listed]  # names may repeat
        return FighterOutcome(
            side=fighter.side.name,
            present=self.chance(present),
            down=self.chance(ended[DOWN] + ended[DEAD]),
            dead=self.chance(ended[DEAD]),
            fled=self.chance(ended[FLED]),
            surrendered=self.chance(ended[SURRENDERED]),
            dealt=int(totals.dealt) / fights,
            health=int(totals.health) / max(present * int(fighter.full_health()), 1),
            tallies=dict(zip(map(plain, self.encounter.game.fighter_tallies), tallies, strict=True)),
            spent=spent,
            powers=dict(zip(powers, map(self.tally, totals.powers), strict=True)),
            summoned_by=self.summoners[fighter].name if fighter in self.summoners else None,
        )

    def tally(self, totals: TallyTotals) -> Tally:
        return Tally(int(totals.total) / int(self.totals.fights), self.chance(totals.fights))

    def timed_tally(self, tally: TallyTotals) -> TimedTally:
        fights, rounds = int(self.totals.fights), sum(number * some for number, some in enumerate(tally.first_rounds))
        return TimedTally(
            mean=int(tally.total) / fights,
            any=self.chance(tally.fights),
            first_round=rounds / int(tally.fights) if tally.fights else None,
            by_round=[some / fights for some in accumulate(tally.first_rounds)],
        )

    def health(self, side: int, length: Length) -> dict[int, list[int]]:
        """A side's health by round, at each of BANDS. A finished fight keeps counting with its final health."""
        first = max(self.player.fight.round - 1, 0)
        last = min(quantile(length.histogram, 0.98), first + TRACED_ROUNDS - 1)
        shares: dict[int, Counter[int]] = {played: Counter() for played in range(first, max(last, first) + 1)}
        for (whose, played, share, over), fights in self.totals.health.items():
            for number in range(played, last + 1 if over else played + 1) if whose == side else ():
                if number in shares:
                    shares[number][share] += fights
        return {played: [quantile(seen, band) for band in BANDS] for played, seen in shares.items() if seen}


def _fights_by(endings: Sequence[Ending], value: Callable[[Ending], int]) -> dict[int, int]:
    counts: Counter[int] = Counter()
    for ending in endings:
        counts[value(ending)] += ending.fights
    return dict(sorted(counts.items()))
