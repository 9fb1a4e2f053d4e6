"""Advice during a fight: the best move, and the party's chance. It plays copies of the fight with fresh dice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Unpack

from affray.engine.fight import everyone
from affray.engine.saved_state import State
from affray.errors import InputError
from affray.game_api.protocol import Encounter
from affray.game_api.syntax.format import write_move
from affray.game_api.syntax.parser import read_move
from affray.i18n import FighterName, msg
from affray.lab.kernel.player import Player
from affray.lab.kernel.scores import MEASURES, score, sums
from affray.lab.results import Chance, Result
from affray.lab.setups import fight_from, fight_to_repeat, fighter_called
from affray.lab.variants import Difference, Trial
from affray.lab.workers.runner import Job, Runner, RunOptions, chosen_seed

FIRST_BATCH = 50
MOST_FIGHTS = 100_000
# A move is dropped when it is this many intervals behind: a wide margin, as it is tested many times.
DROPPED_AT = 1.7
_WIN, _HEALTH = MEASURES.index("win"), MEASURES.index("health")


@dataclass(frozen=True)
class RankedMove(Result):
    move: str
    win: Chance  # for the actor's team
    behind: Difference  # to the best, on the seeds that both were played on
    tied: bool  # it cannot be told from the best
    health: float  # the share that the team has left at the end
    fights: int


@dataclass(frozen=True)
class Advice(Result):
    actor: str
    moves: list[RankedMove]  # the best first


def advise(
    encounter: Encounter,
    state: State,
    *,
    actor: str | None = None,
    seconds: float = 1.0,
    fights: int = MOST_FIGHTS,
    seed: int | None = None,
    **how: Unpack[RunOptions],
) -> Advice:
    """Rank the available moves. The tactics play on from each, for as long as it may still be the best."""
    name, lines = _actor_and_moves(encounter, state, actor)
    candidates = remaining = [_Candidate(line) for line in lines]
    seed, played = chosen_seed(seed), 0
    with Runner(**how | {"jobs": how.get("jobs") or (None if how.get("executor") else 1)}) as runner:
        runner.deadline, pace = seconds, float("inf")
        while played < fights and not runner.stopped:
            job = Job(partial(_playouts, encounter, state, name, [one.line for one in remaining], seed), len(remaining))
            job.played, job.pace = played, pace
            for piece in runner.play(job, min(max(2 * played, FIRST_BATCH), fights)):
                for candidate, (wins, health) in zip(remaining, piece, strict=True):
                    candidate.wins += wins
                    candidate.health += health
            played, pace = job.played, job.pace
            best = max(remaining, key=_Candidate.merit)
            remaining = [one for one in remaining if (gap := one.gap(best)).mean + DROPPED_AT * gap.error >= 0]
            if (len(remaining) == 1 and played >= 40 * FIRST_BATCH) or runner.must_stop():
                break
    ranked = sorted(candidates, key=lambda one: (one is best, not one.gap(best).real, one.merit()), reverse=True)
    return Advice(name, [one.ranked(best) for one in ranked])


def chance_from(
    encounter: Encounter,
    state: State | None,
    *,
    precision: float = 0.02,
    seed: int | None = None,
    meanwhile: Callable[[Chance], None] | None = None,
    **how: Unpack[RunOptions],
) -> Chance:
    """The party's chance of winning from here. `meanwhile` gets the rougher figures on the way to it."""
    trial = Trial([encounter], chosen_seed(seed), state)

    def error() -> float:
        chance = trial.chance(0, "win")
        if meanwhile is not None and chance.error > precision:
            meanwhile(chance)
        return chance.error

    with Runner(**how) as runner:
        trial.run(runner, None, precision, error)
    return trial.chance(0, "win")


class _Candidate:
    def __init__(self, line: str) -> None:
        self.line = line
        self.wins: list[int] = []
        self.health: list[int] = []

    def merit(self) -> tuple[float, float]:
        return fmean(self.wins), fmean(self.health)

    def gap(self, best: "_Candidate") -> Difference:
        fights = len(self.wins)
        return Difference.between(sums(self.wins, best.wins), sum(best.wins[:fights]), fights)

    def ranked(self, best: "_Candidate") -> RankedMove:
        gap, fights = self.gap(best), len(self.wins)
        return RankedMove(
            self.line, Chance.of(sum(self.wins), fights), gap, not gap.real, fmean(self.health) / 100, fights
        )


def _actor_and_moves(encounter: Encounter, state: State, name: str | None) -> tuple[str, list[str]]:
    fight = fight_from(encounter, state)
    if fight.over or fight.to_act is None:
        raise InputError(msg("The fight is decided, so there is nothing to advise on."))
    actor = fight.to_act if name is None else fighter_called(name, fight)
    moves = fight.moves(actor)
    if not moves:
        raise InputError(msg("{name} has no move to make now.", name=FighterName(actor.name)))
    # The tactic's own choice comes first, and so wins a tie.
    moves = [fight.suggestion(actor), *moves] if actor is fight.to_act else moves
    return actor.name, list(dict.fromkeys(write_move(move, encounter.game.verbs_in(fight), fight) for move in moves))


def _playouts(
    encounter: Encounter, state: State, name: str, lines: list[str], seed: int
) -> Callable[[int, int], list[tuple[list[int], list[int]]]]:
    fight = fight_to_repeat(encounter, state)
    team = fighter_called(name, fight).side.team
    player = Player(fight, [fighter for fighter in everyone(fight) if fighter.side.team == team])
    moves = [read_move(line, encounter.game.verbs_in(fight), fight)[1] for line in lines]

    def play(first: int, count: int) -> list[tuple[list[int], list[int]]]:
        return [(scores[_WIN], scores[_HEALTH]) for scores in (score(player, m, seed, first, count) for m in moves)]

    return play
