"""How a result follows one or two values, what a point of each stat is worth, and which of our rulings matter."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from typing import Unpack

from affray.encounters import Adventure, value_at
from affray.encounters.adventure_paths import first_reached, reach_of
from affray.encounters.paths import is_stated
from affray.engine.saved_state import State
from affray.errors import InputError
from affray.game_api.protocol import Encounter
from affray.game_api.sheets import Switches
from affray.game_api.switches import listed
from affray.i18n import Label, msg, plain
from affray.lab.adventure_setups import Carried, Source, Subject, fights_of, loaded
from affray.lab.changes import Knob, changed
from affray.lab.comparison import AS_IT_STANDS, Comparison, compare
from affray.lab.not_simulated import NotSimulated, not_simulated_in
from affray.lab.results import Cells, Chance, Findings, Mean, Result, figure_cells
from affray.lab.variants import Trial, measure_called, until_cancelled
from affray.lab.workers.runner import Runner, RunOptions, StoppedError, chosen_seed

MOST_POINTS = 1000
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


@dataclass(frozen=True)
class Point(Result):
    values: list[str]  # one for each axis
    figures: dict[str, Chance | Mean]


@dataclass(frozen=True)
class Sweep(Findings):
    game: str
    title: str
    fights: int  # at each point
    seed: int
    stopped: bool
    measure: str
    axes: dict[str, list[str]]
    points: list[Point]  # the last axis runs fastest
    not_simulated: list[NotSimulated]
    _of_runs: bool = False  # of an adventure

    def _cells(self) -> Iterator[Cells]:
        numbered = {name for name, values in self.axes.items() if all(map(_WHOLE_NUMBER.fullmatch, values))}
        for point in self.points:
            axes = zip(self.axes, point.values, strict=True)
            setting: Cells = [(name, int(value) if name in numbered else value) for name, value in axes]
            yield [*setting, ("fights", self.fights), *figure_cells(point.figures)]

    def _brief(self) -> str:
        figures = sorted((point.figures[self.measure] for point in self.points), key=lambda figure: figure.value)
        size = f"{len(self.points):,} points of {self.fights:,} fights"
        return f"of {' and '.join(self.axes)}, {size}: {self.measure} from {figures[0]} to {figures[-1]}"


def sweep(
    encounter: Source,
    *ranges: str,
    worth: str | None = None,
    rulings: bool = False,
    measure: str = "win",
    fights: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    state: State | Carried | None = None,
    **how: Unpack[RunOptions],
) -> Sweep | Comparison:
    """Play every value of one or two ranges, such as `Bandit.count=1..6`.

    Or else rank changes by their effect: with `worth`, a point more of each of that fighter's stats; with `rulings`,
    other settings of the switches that are our own rulings.
    """
    encounter = loaded(encounter)
    if bool(ranges) + (worth is not None) + rulings != 1 or len(ranges) > 2:
        raise InputError(msg("Sweep one or two ranges like Bandit.count=1..6, or else give --worth NAME or --rulings."))
    if not ranges:
        changes = _other_rulings(encounter) if worth is None else _points_more(encounter, worth)
        variants = {plain(AS_IT_STANDS): encounter} | changes
        within = 0.005 if precision is None else precision
        return _ranked(compare(variants, fights, seed, measure=measure, precision=within, state=state, **how))
    knobs, main, seed = [Knob.read(text) for text in ranges], measure_called(measure, encounter.game), chosen_seed(seed)
    axes = {knob.caption: knob.values for knob in knobs}
    if len(axes) < len(knobs):
        raise InputError(msg("The two ranges must be of different values."))
    if (size := math.prod(map(len, axes.values()))) > MOST_POINTS:
        raise InputError(
            msg(
                "That is {size:,} points, and the most is {most}. Give steps, like 10..40:5.",
                size=size,
                most=MOST_POINTS,
            )
        )
    grid = list(product(*axes.values()))
    within, cancel = 0.01 * len(knobs) if precision is None else precision, how.get("cancel")
    with Runner(**how) as runner:
        try:
            settings = (map(Knob.change, knobs, values) for values in until_cancelled(grid, cancel))
            trial = Trial([changed(encounter, changes) for changes in settings], seed, state, cancel)
            trial.run(runner, fights, within, lambda: trial.figure_error(main))
        except StoppedError:
            # Not every point has had a fight, so the result is one fight at the first point.
            axes, grid, runner.stopped = {name: values[:1] for name, values in axes.items()}, grid[:1], True
            trial = Trial([changed(encounter, map(Knob.change, knobs, grid[0]))], seed, state)
            trial.run_to(Runner(jobs=1), 1)
    points = [Point(list(values), trial.figures(place)) for place, values in enumerate(grid)]
    game, left_out = encounter.game.name, not_simulated_in(*trial.variants)
    return Sweep(
        game, encounter.title, trial.fights, seed, runner.stopped, main.name, axes, points, left_out, trial.of_runs
    )


def _ranked(comparison: Comparison) -> Comparison:
    first, *others = comparison.variants
    others.sort(key=lambda variant: -abs(variant.differences[comparison.measure].mean))
    return replace(comparison, variants=[first, *others])


def stats_of(encounter: Encounter, name: str) -> list[str]:
    """The game's stats as paths on one sheet: `skills.{weapons.0.skill}` becomes `skills.blades`."""
    paths, has = [], cache(partial(is_stated, encounter))
    for stat in encounter.game.stats:
        # Bare hands are described as a weapon, but the sheet has no entry for them that could be changed.
        listed, first, _ = stat.partition(".0.")
        with suppress(InputError):
            if first and "{" not in listed and not has(f"{name}.{listed}.0"):
                continue
            paths.append(re.sub(r"\{(.+?)\}", lambda inner: str(value_at(encounter, f"{name}.{inner[1]}")), stat))
    return paths


def _points_more(encounter: Subject, name: str) -> dict[str, Subject]:
    """A variant for each of a fighter's stats, raised by 1. One that does not apply, like a bow's PA, is left out."""
    changed(encounter, [f"{name}.arrives+=0"])  # raises for a wrong name, which the loop would hide
    variants = {}
    fight, own = encounter, name
    if isinstance(fight, Adventure):
        reach = reach_of(fight, f"{name}.count")
        fight, own = first_reached(fight, reach), reach.path.removesuffix(".count")
    for path in stats_of(fight, own):
        with suppress(InputError):
            variants[f"{name}.{path}+=1"] = changed(encounter, [f"{name}.{path}+=1"])
    return variants


def _other_rulings(encounter: Subject) -> dict[str, Subject]:
    variants, rules = {}, fights_of(encounter)[0].rules
    for switch in listed(type(rules)):
        name = switch["name"]
        # The round cap is the simulator's, and no rule of a game.
        if switch["standing"] == "ours" and name not in Switches.model_fields:
            for value in _alternatives(getattr(rules, name), switch["choices"]):
                with suppress(InputError):
                    variants[f"{name}={value}"] = changed(encounter, [f"{name}={value}"])
    if not variants:
        raise InputError(msg("No switch of {game} is a ruling of ours.", game=Label(encounter.game.title)))
    return variants


def _alternatives(value: object, choices: list[object]) -> list[str]:
    if not choices and isinstance(value, int):
        step = 1 if value < 10 else value // 2
        choices = [value - step, value + step]
    return [str(choice).lower() for choice in choices if choice != value]
