"""Scores for each fight, used to compare variants or moves on shared seeds."""

from typing import Final, NamedTuple

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.streams import fight_seed
from affray.lab.kernel.player import Player, health_share

# A fight is scored on these, then on whether each of the game's tallied events happened, then on how often,
# then on the party's sum of each tally that the game keeps for a fighter.
# The last score is the share of health that the party's foes have left.
MEASURES: Final = ("win", "down", "death", "wipe", "rounds", "health")


def score(player: Player, opening: AnyMove | None, run_seed: int, first: int, count: int) -> list[list[int]]:
    """Play `count` fights. Return a list for each measure, with one score for each fight."""
    fight = player.fight
    tallies: i64 = len(fight.tallies)
    own_tallies: i64 = len(fight.fighters[0].tallies)
    scores: list[list[int]] = [[] for _ in range(len(MEASURES) + 2 * tallies + own_tallies + 1)]
    for number in range(first, first + count):
        player.play(fight_seed(run_seed, number), opening)
        scores[0].append(int(player.won()))
        scores[1].append(int(player.down > 0))
        scores[2].append(int(player.dead > 0))
        scores[3].append(int(player.wiped))
        scores[4].append(fight.round)
        scores[5].append(health_share(player.party))
        for place in range(tallies):
            scores[len(MEASURES) + place].append(int(fight.tallies[place] > 0))
            scores[len(MEASURES) + tallies + place].append(fight.tallies[place])
        for place in range(own_tallies):
            total: i64 = 0
            for fighter in player.party:
                total += fighter.tallies[place]
            scores[len(MEASURES) + 2 * tallies + place].append(total)
        scores[-1].append(player.foes_health())
    return scores


class Sums(NamedTuple):
    """One measure summed over some fights: its values, their squares, and its squared differences from a baseline."""

    total: int
    squares: int
    gaps: int


def sums(values: list[int], baseline: list[int]) -> Sums:
    """Sum one measure's scores. `baseline` may be longer than `values`."""
    total = squares = gaps = 0
    for place, value in enumerate(values):
        gap = value - baseline[place]
        total += value
        squares += value * value
        gaps += gap * gap
    return Sums(total, squares, gaps)
