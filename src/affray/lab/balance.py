"""Searches ranges of an encounter's values (knobs) for the difficulty that the GM wants."""

import math
import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import Unpack

from affray.encounters import to_yaml
from affray.encounters.map_checks import is_lack_of_room
from affray.engine.streams import SEEDS
from affray.errors import EncounterError, InputError
from affray.i18n import msg
from affray.lab.adventure_setups import Carried, Source, Subject, fights_of, loaded
from affray.lab.changes import Knob, changed
from affray.lab.files import write_text
from affray.lab.not_simulated import NotSimulated, not_simulated_in
from affray.lab.results import Cells, Findings, Result, Z, figure_cells
from affray.lab.usual_knobs import usual_knobs
from affray.lab.variants import Trial
from affray.lab.verdict import Party
from affray.lab.workers.runner import Runner, RunOptions, check_size, chosen_seed

OFFERS = 3
NEAR_ENOUGH = 0.02  # to a chance of winning
STAGES = 4
LINES_A_STAGE = 6
WIDENINGS = 3  # how often the usual range of foes is doubled while even its top is too easy

Setting = tuple[int, ...]  # for each knob, the index of its value


@dataclass(frozen=True)
class Goal(Result):
    win: float | None
    at_most: dict[str, float]

    @property
    def measures(self) -> list[str]:
        return [*([] if self.win is None else ["win"]), *self.at_most]

    @property
    def tolerance(self) -> float:
        """How precisely chances must be known: one percentage point, or less for a small limit."""
        return min([0.01, *(max(limit / 4, 0.002) for limit in self.at_most.values())])

    @property
    def fights(self) -> int:
        """The number of fights needed to know a chance near the goal to within the tolerance."""
        aims = [*self.at_most.values(), *([] if self.win is None else [self.win])]
        return max(2000, 100 * math.ceil(max(aim * (1 - aim) for aim in aims) * (Z / self.tolerance) ** 2 / 100))

    def excess(self, trial: Trial) -> tuple[float, float]:
        """By how much the fight is too hard, and the error of that figure. It aims slightly below each limit."""
        gaps = [
            (trial.chance(0, name).p - limit + min(self.tolerance, limit / 4), trial.chance(0, name).error)
            for name, limit in self.at_most.items()
        ]
        if self.win is not None:
            gaps.append((self.win - trial.chance(0, "win").p, trial.chance(0, "win").error))
        return max(gaps)

    def miss(self, party: Party) -> float:
        """By how much the party's chances miss the goal, or 0 if they meet it."""
        misses = [getattr(party, name).p - limit for name, limit in self.at_most.items()]
        return float(max(0, *misses, 0 if self.win is None else abs(party.win.p - self.win) - NEAR_ENOUGH))


@dataclass(frozen=True)
class Offer(Result):
    changes: list[str]
    meets_goal: bool
    party: Party
    _encounter: Subject

    @property
    def encounter(self) -> Subject:
        return self._encounter

    def write(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        write_text(path, to_yaml(self._encounter), overwrite)


@dataclass(frozen=True)
class Balance(Findings):
    game: str
    title: str
    fights: int  # of each offer, on seeds that the search did not use
    seed: int
    stopped: bool
    goal: Goal
    knobs: list[str]
    tried: int
    before: Party
    offers: list[Offer]  # the best first
    not_simulated: list[NotSimulated]
    _of_runs: bool = False  # of an adventure

    def _cells(self) -> Iterator[Cells]:
        """Offer 0 is the encounter as it was."""
        before: tuple[list[str], bool, Party] = [], not self.goal.miss(self.before), self.before
        offers = [before, *((offer.changes, offer.meets_goal, offer.party) for offer in self.offers)]
        for number, (changes, met, party) in enumerate(offers):
            labels: Cells = [("offer", number), ("changes", "; ".join(changes)), ("meets_goal", met)]
            yield [*labels, ("fights", self.fights), *figure_cells(vars(party))]

    def _brief(self) -> str:
        best = self.offers[0]
        offer = f"{'; '.join(best.changes) or 'no change'} {'meets' if best.meets_goal else 'misses'} the goal"
        return f"where {offer}: win {best.party.win} (before, {self.before.win})"


def balance(
    encounter: Source,
    *knobs: str,
    win: float | None = None,
    down: float | None = None,
    death: float | None = None,
    wipe: float | None = None,
    fights: int | None = None,
    seed: int | None = None,
    state: Carried | None = None,
    **how: Unpack[RunOptions],
) -> Balance:
    """Find encounters that the party wins about as often as `win`, with at most the other chances.

    Knobs are ranges such as `Bandit.count=1..8`. Without any, they are the number and the health of the foes.
    `fights` is how many each offer is checked with, and the most that the search gives to a setting.
    """
    at_most = {name: limit for name, limit in (("down", down), ("death", death), ("wipe", wipe)) if limit is not None}
    if win is None and not at_most:
        raise InputError(msg("Give a goal, such as --win 80%, or a limit with --down, --death or --wipe."))
    if not all(0 <= chance <= 1 for chance in (win or 0, *at_most.values())):
        raise InputError(msg("A goal is a chance from 0 to 1."))
    encounter, goal, seed = loaded(encounter), Goal(win, at_most), chosen_seed(seed)
    check_size(fights, goal.tolerance)
    with Runner(**how) as runner:
        for widening in range(WIDENINGS + 1):
            texts = list(knobs) or usual_knobs(encounter, widening)
            search = _Search(encounter, list(map(Knob.read, texts)), goal, seed, runner, fights or goal.fights, state)
            hardest = search.hardest()
            if knobs or runner.must_stop() or not search.fits(hardest) or search.excess(hardest) > -goal.tolerance:
                break
        best_settings = search.best_settings()
        # The search favours settings that had lucky seeds, so the figures that are shown come from fresh seeds.
        check = Trial([encounter, *map(search.encounter, best_settings)], seed + SEEDS // 2, state)
        check.run_to(runner, fights or goal.fights)
    parties = {setting: _party(check, place) for place, setting in enumerate(best_settings, 1)}
    misses = {setting: goal.miss(party) for setting, party in parties.items()}
    # Those that miss by the same stay in the search's order.
    ranked = sorted(
        best_settings, key=lambda setting: (misses[setting], 0 if misses[setting] else search.distance(setting))
    )
    offers = [Offer(search.changes(s), not misses[s], parties[s], search.encounter(s)) for s in ranked]
    return Balance(
        game=encounter.game.name,
        title=encounter.title,
        fights=check.fights,
        seed=seed,
        stopped=runner.stopped,
        goal=goal,
        knobs=texts,
        tried=len(search.trials),
        before=_party(check, 0),
        offers=offers[:OFFERS],
        not_simulated=not_simulated_in(encounter, *(offer.encounter for offer in offers[:OFFERS])),
        _of_runs=check.of_runs,
    )


def _party(trial: Trial, variant: int) -> Party:
    return Party(*(trial.chance(variant, name) for name in ("win", "down", "death", "wipe")))


class _Search:
    """Bisects along one knob at a time: from the encounter as it stands, and then from the best settings so far."""

    def __init__(
        self,
        start: Subject,
        knobs: Sequence[Knob],
        goal: Goal,
        seed: int,
        runner: Runner,
        most: int,
        state: Carried | None,
    ) -> None:
        self.most_fights, self.state, self.has_map = most, state, any(fight.map for fight in fights_of(start))
        self.start, self.knobs, self.goal, self.seed, self.runner = start, knobs, goal, seed, runner
        self.present = [knob.present(start) for knob in knobs]
        self.origin: Setting = tuple(map(_nearest_place, knobs, self.present))
        self.trials: dict[Setting, Trial] = {}
        self._fitting: dict[Setting, bool] = {}

    def changes(self, setting: Setting) -> list[str]:
        chosen = zip(self.knobs, setting, self.present, strict=True)
        return [
            knob.change(knob.values[at]) for knob, at, now in chosen if knob.values[at].lower() != (now or "").lower()
        ]

    def encounter(self, setting: Setting) -> Subject:
        return changed(self.start, self.changes(setting))

    def fits(self, setting: Setting) -> bool:
        """Whether everyone has a place to start. On a map, more copies may find no room."""
        if self.has_map and setting not in self._fitting and setting not in self.trials:
            try:
                self.encounter(setting)
                self._fitting[setting] = True
            except EncounterError as error:
                self._fitting[setting] = not all(map(is_lack_of_room, error.problems))
        return self._fitting.get(setting, True)

    def distance(self, setting: Setting) -> float:
        """How far a setting is from the original: 0.1 for each changed knob, plus the share of its range moved."""
        turned = zip(self.knobs, setting, self.origin, strict=True)
        return sum(0.1 + abs(at - home) / len(knob.values) for knob, at, home in turned if at != home)

    def hardest(self) -> Setting:
        """The highest value of every knob. With the default knobs, this is the hardest fight."""
        return tuple(len(knob.values) - 1 for knob in self.knobs)

    def best_settings(self) -> list[Setting]:
        """Run the search, and return the settings to check on fresh seeds."""
        self.excess(self.origin)
        found: list[Setting] = []
        searched: set[tuple[int, Setting]] = set()
        # Each stage changes one more knob, so a goal that is far away can need a stage for each.
        for stage in range(max(STAGES, len(self.knobs) + 1)):
            if stage >= STAGES and any(map(self._hits, found)):
                break
            starts = sorted(found, key=self._rank) or [self.origin]
            lines = {(knob, _with_value(start, knob, 0)): None for start in starts for knob in range(len(self.knobs))}
            fresh = [line for line in lines if line not in searched]
            for line in fresh[: LINES_A_STAGE * (1 if stage else 3)]:
                if self.runner.must_stop() or (stage and sum(map(self._hits, set(found))) > OFFERS):
                    break
                searched.add(line)
                found.append(self._best_along(*line))
        # Where few lines reach the goal, the runners-up on them are the next nearest.
        best = sorted(set(found), key=self._rank)[: OFFERS + 1]
        best = [setting for setting in best if self._hits(setting)]
        spare = sorted(filterfalse(self._is_worse_than_original, self.trials), key=self._rank)
        own = [] if self.goal.miss(_party(self.trials[self.origin], 0)) else [self.origin]
        return list(dict.fromkeys([*own, *best, *spare]))[: OFFERS + 1]

    def excess(self, setting: Setting) -> float:
        if setting not in self.trials:
            trial = self.trials[setting] = Trial([self.encounter(setting)], self.seed, self.state)
            # A setting gets more fights only while it cannot be told from the goal.
            for fights in (100, 400, round(20 / self.goal.tolerance)):
                trial.run_to(self.runner, min(fights, self.most_fights))
                excess, error = self.goal.excess(trial)
                if abs(excess) > error or self.runner.must_stop():
                    break
        return self.goal.excess(self.trials[setting])[0]

    def _hits(self, setting: Setting) -> bool:
        return abs(self.excess(setting)) < 1.5 * self.goal.tolerance and not self.goal.miss(
            _party(self.trials[setting], 0)
        )

    def _gap(self, setting: Setting) -> tuple[float, float]:
        """How far a setting is from the goal. Where the party always wins or loses, the lead in health decides."""
        excess = self.excess(setting)
        lead = self.trials[setting].lead(0)
        return abs(excess), lead if excess < 0 else -lead

    def _is_worse_than_original(self, setting: Setting) -> bool:
        """Whether a setting makes a fight that is too easy easier still, or one that is too hard harder."""
        same_side = (self.excess(setting) < 0) == (self.excess(self.origin) < 0)
        missed = self.goal.miss(_party(self.trials[setting], 0)) > 0
        return missed and same_side and self._gap(setting) > self._gap(self.origin)

    def _rank(self, setting: Setting) -> tuple[bool, bool, tuple[float, float], float, Setting]:
        hits, misses = self._hits(setting), self.goal.miss(_party(self.trials[setting], 0)) > 0
        return not hits, misses, (0, 0) if hits else self._gap(setting), self.distance(setting), setting

    def _best_along(self, knob: int, through: Setting) -> Setting:
        line = [_with_value(through, knob, place) for place in range(len(self.knobs[knob].values))]
        if not self.knobs[knob].ordered:
            return min([*filter(self.fits, line)] or line, key=self._gap)
        if not self.fits(line[-1]):
            del line[bisect_left(line, True, 1, key=lambda setting: not self.fits(setting)) :]
        low, high = 0, len(line) - 1
        hard_at_low = self.excess(line[low]) > 0
        crosses = hard_at_low != (self.excess(line[high]) > 0)
        while crosses and high - low > 1 and not self.runner.must_stop():
            middle = (low + high) // 2
            excess = self.excess(line[middle])
            if abs(excess) < self.goal.tolerance / 2 and self._hits(line[middle]):
                return line[middle]
            low, high = (middle, high) if (excess > 0) == hard_at_low else (low, middle)
        return min(line[low], line[high], key=self._rank)


def _with_value(setting: Setting, knob: int, place: int) -> Setting:
    return (*setting[:knob], place, *setting[knob + 1 :])


def _nearest_place(knob: Knob, present: str | None) -> int:
    values, now = [value.lower().removesuffix("%") for value in knob.values], (present or "").lower().removesuffix("%")
    if knob.ordered and now.lstrip("-").isdecimal():
        return min(range(len(values)), key=lambda place: abs(int(values[place]) - int(now)))
    return values.index(now) if now in values else 0
