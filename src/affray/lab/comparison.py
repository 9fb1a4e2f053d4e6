"""Compares variants of an encounter, and says whether each difference is more than luck."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Unpack, overload

from affray.engine.saved_state import State
from affray.errors import InputError
from affray.i18n import Joined, Label, msg, plain
from affray.lab.adventure_setups import Carried, Source, Subject, loaded
from affray.lab.changes import changed
from affray.lab.not_simulated import NotSimulated, not_simulated_in
from affray.lab.results import Cells, Chance, Findings, Mean, Result, few, figure_cells
from affray.lab.variants import Difference, Trial, measure_called, measures_of
from affray.lab.workers.runner import Runner, RunOptions, StoppedError, chosen_seed

AS_IT_STANDS: str = Label("as it stands")
NO_EFFECT = "no effect seen"


@dataclass(frozen=True)
class Variant(Result):
    name: str
    verdict: str
    figures: dict[str, Chance | Mean]
    differences: dict[str, Difference]  # to the first variant, which has none


@dataclass(frozen=True)
class Comparison(Findings):
    game: str
    title: str
    fights: int  # of each variant
    seed: int
    stopped: bool
    measure: str
    variants: list[Variant]
    not_simulated: list[NotSimulated]
    _of_runs: bool = False  # of adventures

    def _cells(self) -> Iterator[Cells]:
        """The first variant's differences are empty, since the others are measured against it."""
        gaps = [
            figure_cells({f"{name}_difference": gap for name, gap in variant.differences.items()})
            for variant in self.variants
        ]
        gaps[0] = [(column, None) for column, _ in gaps[1]]
        for variant, own in zip(self.variants, gaps, strict=True):
            yield [("variant", variant.name), ("fights", self.fights), *figure_cells(variant.figures), *own]

    def _brief(self) -> str:
        first, *others = self.variants
        figures = [f"{one.name!r} {one.figures[self.measure]} ({one.verdict})" for one in others]
        listed = few([f"{first.name!r} {first.figures[self.measure]}", *figures])
        return f"of {self.measure}, {self.fights:,} fights each: {listed}"


@dataclass(frozen=True)
class Across(Findings):
    """The same changes, tried in several encounters."""

    game: str
    seed: int
    stopped: bool  # if so, the later encounters may be missing
    measure: str
    encounters: dict[str, Comparison]
    not_simulated: list[NotSimulated]
    _of_runs: bool = False  # of adventures

    def _cells(self) -> Iterator[Cells]:
        for name, comparison in self.encounters.items():
            first, *others = comparison.variants
            for variant in others:
                row: Cells = [("encounter", name), ("variant", variant.name), ("fights", comparison.fights)]
                for measure, figure in variant.figures.items():
                    before, gap = first.figures[measure], variant.differences[measure]
                    row += figure_cells({f"{measure}_before": before, measure: figure, f"{measure}_difference": gap})
                yield row

    def _brief(self) -> str:
        moves = [
            f"{name!r} " + " to ".join(str(variant.figures[self.measure]) for variant in comparison.variants)
            for name, comparison in self.encounters.items()
        ]
        return f"encounters, {self.measure}: {few(moves)}"


Encounters = Sequence[Source] | Mapping[str, Source]


@overload
def compare(
    variants: Encounters,
    fights: int | None = None,
    seed: int | None = None,
    *,
    across: None = None,
    measure: str = "win",
    precision: float = 0.01,
    state: State | Carried | None = None,
    **how: Unpack[RunOptions],
) -> Comparison: ...


@overload
def compare(
    variants: Encounters,
    fights: int | None = None,
    seed: int | None = None,
    *,
    across: str | Sequence[str],
    measure: str = "win",
    precision: float = 0.01,
    **how: Unpack[RunOptions],
) -> Across: ...


def compare(
    variants: Encounters,
    fights: int | None = None,
    seed: int | None = None,
    *,
    across: str | Sequence[str] | None = None,
    measure: str = "win",
    precision: float = 0.01,
    state: State | Carried | None = None,
    **how: Unpack[RunOptions],
) -> Comparison | Across:
    """Compare each variant with the first, on shared seeds, until the differences are known to within `precision`.

    With `across`, a change such as `damage=sum` or several to make together, compare each encounter with itself so
    changed.
    """
    if across is None:
        named = _named(variants, by_title=False)
        _check([named])
        with Runner(**how) as runner:
            return _compared(named, runner, fights, chosen_seed(seed), measure, precision, state)
    if state is not None:
        raise InputError(msg("A change across encounters starts each afresh, and not from a saved fight."))
    if not isinstance(across, str | Sequence) or not across:
        raise InputError(msg("Give the change to try in each encounter, such as damage=sum."))
    changes = [across] if isinstance(across, str) else list(across)
    pairs = {}
    for name, encounter in _named(variants, by_title=True).items():
        with errors_about(name):
            pairs[name] = {plain(AS_IT_STANDS): encounter, "; ".join(changes): changed(encounter, changes)}
    return compare_across(pairs, fights, seed, measure=measure, precision=precision, **how)


def compare_across(
    encounters: Mapping[str, Mapping[str, Subject]],
    fights: int | None,
    seed: int | None,
    *,
    measure: str,
    precision: float,
    **how: Unpack[RunOptions],
) -> Across:
    """Compare the variants of each encounter. All use one seed, so each comparison can be repeated by itself."""
    _check(encounters.values())
    seed, found = chosen_seed(seed), dict[str, Comparison]()
    with Runner(**how) as runner:
        for name, variants in encounters.items():
            if found and runner.must_stop():
                break
            try:
                found[name] = _compared(variants, runner, fights, seed, measure, precision, None)
            except StoppedError:
                if not found:
                    raise
                runner.stopped = True
    first = next(iter(found.values()))
    left_out = dict.fromkeys(one for comparison in found.values() for one in comparison.not_simulated)
    return Across(first.game, seed, runner.stopped, first.measure, found, list(left_out), first._of_runs)


@contextmanager
def errors_about(name: str) -> Iterator[None]:
    """Say which of several encounters a change does not fit."""
    try:
        yield
    except InputError as error:
        raise InputError(Joined([name, str(error)], ": ")) from None


def _named(encounters: Encounters, by_title: bool) -> dict[str, Subject]:
    if isinstance(encounters, Mapping):
        return {name: loaded(one) for name, one in encounters.items()}
    if isinstance(encounters, str) or not isinstance(encounters, Iterable):
        raise InputError(msg("Give the encounters to compare as a list, or as a dictionary by name."))
    listed = list(map(loaded, encounters))
    titles = {plain(encounter.title): encounter for encounter in listed if encounter.title}
    if by_title and len(titles) == len(listed):
        return titles
    return {f"{'encounter' if by_title else 'variant'} {n}": one for n, one in enumerate(listed, 1)}


def _check(groups: Collection[Mapping[str, Subject]]) -> None:
    if min(map(len, groups), default=0) < 2:
        raise InputError(msg("A comparison needs two variants or more."))
    if len({encounter.game.name for variants in groups for encounter in variants.values()}) > 1:
        raise InputError(msg("The variants must all be of one game."))


def _compared(
    named: Mapping[str, Subject],
    runner: Runner,
    fights: int | None,
    seed: int,
    measure: str,
    precision: float,
    state: State | Carried | None,
) -> Comparison:
    encounters = list(named.values())
    game = encounters[0].game
    main = measure_called(measure, game)
    watched = [main, *(each for each in measures_of(game).values() if each.is_chance)]
    trial = Trial(encounters, seed, state)
    trial.run(runner, fights, precision, lambda: max(map(trial.difference_error, watched)))
    found = []
    for place, name in enumerate(named):
        differences = {each.name: trial.difference(place, each) for each in trial.measures if place}
        verdict = _verdict(differences[main.name], trial.is_same(place)) if place else "the yardstick"
        found.append(Variant(name, verdict, trial.figures(place), differences))
    left_out = not_simulated_in(*encounters)
    return Comparison(
        game.name, encounters[0].title, trial.fights, seed, runner.stopped, main.name, found, left_out, trial.of_runs
    )


def _verdict(difference: Difference, same: bool) -> str:
    if difference.real:
        return f"really {'higher' if difference.mean > 0 else 'lower'}"
    return NO_EFFECT if same else "could be luck"
