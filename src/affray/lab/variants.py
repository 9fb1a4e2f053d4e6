"""Several variants of a fight, played on the same seeds so that luck cancels out of their differences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import TypeVar

from affray.encounters import Adventure
from affray.engine.saved_state import State
from affray.errors import InputError
from affray.formats.words import hint, key, quoted
from affray.game_api.protocol import AnyGame
from affray.i18n import Joined, Label, msg, msg_in
from affray.lab.adventure_setups import Carried, Start, Subject, player_of
from affray.lab.kernel.scores import MEASURES, Sums, score, sums
from affray.lab.results import Chance, Mean, standard_error, student_t
from affray.lab.workers.runner import Job, Runner, StoppedError

_CAPTIONS = {
    "win": msg("The party wins"),
    "down": msg("Someone goes down"),
    "death": msg("Someone dies"),
    "wipe": msg("The party is wiped out"),
    "rounds": msg("Rounds"),
    "health": msg("Party's health left, %"),
}
HEADINGS = {
    "win": msg("Win"),
    "down": msg_in("column", "Down"),
    "death": msg("Death"),
    "wipe": msg("Wiped out"),
    "rounds": msg("Rounds"),
    "health": msg("Health"),
}
_MEANS = ("rounds", "health")
_ALWAYS_DONE = 25

Item = TypeVar("Item")


@dataclass(frozen=True)
class Measure:
    name: str
    caption: str
    is_chance: bool
    place: int  # among a fight's scores

    @property
    def heading(self) -> str:
        """A short column heading, for a table whose introduction gives the full caption."""
        return HEADINGS.get(self.name) or msg("Chance" if self.is_chance else "Mean")


def measures_of(game: AnyGame, of_runs: bool = False) -> dict[str, Measure]:
    listed: list[tuple[str, str, bool]] = [(name, _CAPTIONS[name], name not in _MEANS) for name in MEASURES]
    listed += [(f"any_{key(name)}", msg("At least once: {event}", event=Label(name)), True) for name in game.tallies]
    for name in game.tallies:
        times = msg("Times per run: {event}" if of_runs else "Times per fight: {event}", event=Label(name))
        listed.append((key(name), times, False))
    listed += [(key(name), msg("The party's {tally}", tally=Label(name)), False) for name in game.fighter_tallies]
    return {name: Measure(name, caption, is_chance, place) for place, (name, caption, is_chance) in enumerate(listed)}


def measure_called(name: str, game: AnyGame) -> Measure:
    known = measures_of(game)
    if key(name) not in known:
        raise InputError(Joined([msg("There is no measure {name}.", name=quoted(name)), hint(name, known)]))
    return known[key(name)]


@dataclass(frozen=True)
class Difference(Mean):
    """A variant's figure less the baseline's. It is `real` if its interval excludes 0."""

    real: bool

    @classmethod
    def between(cls, own: Sums, baseline: int, fights: int) -> "Difference":
        total = own.total - baseline
        # Half a fight is added each way (Agresti and Min), so that a few fights that agree prove nothing.
        reach = student_t(fights) * standard_error(total, own.gaps + 1, fights + 2)
        reach = max(reach, 3 / fights)  # one time in twenty, a change that shows this often is never seen
        mean = total / fights
        return cls(mean, mean - reach, mean + reach, abs(mean) > reach)


class Trial:
    """The summed scores of variants that are played on the same seeds. The first variant is the baseline."""

    def __init__(
        self,
        variants: Sequence[Subject],
        seed: int,
        state: State | Start | Carried | None = None,
        cancel: Event | None = None,
    ) -> None:
        self.variants = list(variants)
        recipe = partial(_scorer, self.variants, state, seed)
        self.job = Job(recipe, len(variants), partial(recipe, cancel))
        self.measures = list(measures_of(variants[0].game).values())
        self.sums = [[Sums(0, 0, 0)] * (len(self.measures) + 1) for _ in variants]

    @property
    def of_runs(self) -> bool:
        return all(isinstance(variant, Adventure) for variant in self.variants)

    @property
    def fights(self) -> int:
        return self.job.played

    def run(self, runner: Runner, fights: int | None, precision: float, error: Callable[[], float]) -> None:
        self._take(runner.play_until_known(self.job, fights, precision, error))

    def run_to(self, runner: Runner, fights: int) -> None:
        self._take(runner.play(self.job, fights))

    def _take(self, pieces: Iterable[list[list[Sums]]]) -> None:
        for piece in pieces:
            self.sums = [list(map(_added, so_far, more)) for so_far, more in zip(self.sums, piece, strict=True)]

    def figures(self, variant: int) -> dict[str, Chance | Mean]:
        return {measure.name: self.figure(variant, measure) for measure in self.measures}

    def chance(self, variant: int, name: str) -> Chance:
        return Chance.of(self.sums[variant][MEASURES.index(name)].total, self.fights)

    def lead(self, variant: int) -> float:
        """The percentage of health that the party has left, less that of its foes."""
        own = self.sums[variant]
        return (own[MEASURES.index("health")].total - own[-1].total) / self.fights

    def is_same(self, variant: int) -> bool:
        return not any(self.sums[variant][measure.place].gaps for measure in self.measures)

    def figure(self, variant: int, measure: Measure) -> Chance | Mean:
        total, squares, _ = self.sums[variant][measure.place]
        return Chance.of(total, self.fights) if measure.is_chance else Mean.of(total, squares, self.fights)

    def difference(self, variant: int, measure: Measure) -> Difference:
        return Difference.between(self.sums[variant][measure.place], self.sums[0][measure.place].total, self.fights)

    def figure_error(self, measure: Measure) -> float:
        return max(self._scaled(self.figure(variant, measure).error, measure) for variant in range(len(self.sums)))

    def difference_error(self, measure: Measure) -> float:
        return max(self._scaled(self.difference(variant, measure).error, measure) for variant in range(len(self.sums)))

    def _scaled(self, error: float, measure: Measure) -> float:
        """An error in the unit of `precision`: as it is for a chance, and as a share of the largest for a mean."""
        largest = max(scores[measure.place].total for scores in self.sums) / self.fights
        return error if measure.is_chance else error / max(largest, 1)


def _added(one: Sums, other: Sums) -> Sums:
    return Sums(one.total + other.total, one.squares + other.squares, one.gaps + other.gaps)


def until_cancelled(items: Iterable[Item], cancel: Event | None) -> Iterator[Item]:
    """Yield the items, and raise StoppedError once `cancel` is set.

    The first few are always yielded, so that a small run has figures for every variant.
    """
    for place, item in enumerate(items):
        if place >= _ALWAYS_DONE and cancel is not None and cancel.is_set():
            raise StoppedError
        yield item


def _scorer(
    variants: list[Subject], state: State | Start | Carried | None, seed: int, cancel: Event | None = None
) -> Callable[[int, int], list[list[Sums]]]:
    players = [player_of(variant, state) for variant in until_cancelled(variants, cancel)]

    def play(first: int, count: int) -> list[list[Sums]]:
        scores = [score(player, None, seed, first, count) for player in until_cancelled(players, cancel)]
        return [list(map(sums, own, scores[0])) for own in scores]

    return play
