"""The totals that `simulate` counts. They are whole numbers, so they do not depend on how a run is divided."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from affray.engine.field import NO_TEAM
from affray.engine.fighters import STATUS_WORDS, Fighter, health_left
from affray.engine.streams import fight_seed
from affray.lab.kernel.player import Player, health_share, takes_part
from affray.lab.kernel.records import Record, record_of
from affray.lab.kernel.spending import Account, Supplies

# Health by round and what is spent are slow to read, so they are followed only in the first fights of a run.
TRACED_FIGHTS: Final = 1000
TRACED_ROUNDS: Final = 100

_NO_STATUSES: Final = [0] * len(STATUS_WORDS)


@final
@mypyc_attr(serializable=True)
class Ending:
    """A group of fights with the same winner, length and losses. `first` is the number of the earliest."""

    def __init__(self, player: Player, first: i64) -> None:
        self.winner: i64 = player.fight.winner
        self.rounds: i64 = player.fight.round
        self.down: i64 = player.down
        self.death: bool = player.dead > 0
        self.wiped: bool = player.wiped
        self.first = first
        self.fights: i64 = 0


@final
@mypyc_attr(serializable=True)
class TallyTotals:
    """How often one of a game's tallied events happened over a run."""

    def __init__(self) -> None:
        self.total: i64 = 0
        self.fights: i64 = 0  # with at least one
        self.first_rounds: list[int] = []  # how many fights had their first in each round

    def count(self, times: i64) -> None:
        if times:
            self.total += times
            self.fights += 1

    def count_first(self, number: i64, fights: i64) -> None:
        while len(self.first_rounds) <= number:
            self.first_rounds.append(0)
        self.first_rounds[number] = i64(self.first_rounds[number]) + fights

    def add(self, other: "TallyTotals") -> None:
        self.total += other.total
        self.fights += other.fights
        for number, fights in enumerate(other.first_rounds):
            self.count_first(number, fights)


@final
@mypyc_attr(serializable=True)
class FighterTotals:
    """One fighter's final statuses, damage dealt, health left, tallies and uses of powers, summed over a run."""

    def __init__(self, fighter: Fighter) -> None:
        self.statuses: list[int] = _NO_STATUSES.copy()
        self.dealt: i64 = 0
        self.health: i64 = 0
        self.tallies: list[TallyTotals] = [TallyTotals() for _ in fighter.tallies]
        self.powers: list[TallyTotals] = [TallyTotals() for _ in fighter.powers.listed]

    def add(self, other: "FighterTotals") -> None:
        for status in range(i64(len(self.statuses))):
            self.statuses[status] = i64(self.statuses[status]) + i64(other.statuses[status])
        self.dealt += other.dealt
        self.health += other.health
        _add_each(self.tallies, other.tallies)
        _add_each(self.powers, other.powers)


def _add_each(tallies: list[TallyTotals], others: list[TallyTotals]) -> None:
    for place in range(i64(len(tallies))):  # `zip` with `strict` is slow when compiled
        tallies[place].add(others[place])


@final
@mypyc_attr(serializable=True)
class RunTotals:
    """Everything counted over a run of fights, or over a part of one."""

    def __init__(self, player: Player) -> None:
        self.fights: i64 = 0
        self.attacks: i64 = 0
        self.endings: dict[int, Ending] = {}
        self.fighters: list[FighterTotals] = [FighterTotals(fighter) for fighter in player.fight.fighters]
        self.tallies: list[TallyTotals] = [TallyTotals() for _ in player.fight.tallies]
        # (side, rounds played, percent, whether the fight was over) -> fights
        self.health: dict[tuple[int, int, int, bool], int] = {}
        self.dying: i64 = 0  # fights that leave one of the party dying
        self.spent: dict[Account, int] = {}
        self.spent_squares: dict[Account, int] = {}
        self.places: dict[int, int] = {}  # the counts of a `PlaceCounter`
        self.records: list[Record] = []  # only if they are asked for
        self.best: i64 = 0
        self.best_merit: i64 = 0
        self.worst: i64 = 0
        self.worst_merit: i64 = 0

    def add(self, later: "RunTotals") -> None:
        self._rank(later.best, later.best_merit)
        self.fights += later.fights
        self._rank(later.worst, later.worst_merit)
        self.attacks += later.attacks
        for key, ending in later.endings.items():
            if key in self.endings:
                self.endings[key].fights += ending.fights
            else:
                self.endings[key] = ending
        for own, others in zip(self.fighters, later.fighters, strict=True):
            own.add(others)
        _add_each(self.tallies, later.tallies)
        for point, fights in later.health.items():
            self.health[point] = self.health.get(point, 0) + fights
        self.dying += later.dying
        self.records.extend(later.records)
        for place, times in later.places.items():
            self.places[place] = self.places.get(place, 0) + times
        for account, used in later.spent.items():
            self.spend(account, used, later.spent_squares[account])

    def spend(self, account: Account, used: int, squares: int) -> None:
        self.spent[account] = self.spent.get(account, 0) + used
        self.spent_squares[account] = self.spent_squares.get(account, 0) + squares

    def count(self, player: Player, number: i64) -> None:
        fight = player.fight
        lead = self._count_fighters(player)
        outcome: i64 = 2 if player.won() else 1 if fight.winner == NO_TEAM else 0
        # Fights rank by outcome, losses, lead in health, and then length: a short win or a long defeat is better.
        merit = ((outcome * 1024 - player.down - player.dead << 32) + lead << 16) + (1 - outcome) * fight.round
        self._rank(number, merit)
        self.fights += 1
        self.attacks += fight.attacks
        self._ending(player, number).fights += 1
        if player.down > player.dead and player.leaves_dying():
            self.dying += 1
        for place, times in enumerate(fight.tallies):
            if times:
                self.tallies[place].count(times)
                self.tallies[place].count_first(max(player.first_rounds[place], 0), 1)

    def trace(self, sides: list[list[Fighter]], played: i64, over: bool) -> None:
        for side, fighters in enumerate(sides):
            point = (side, int(played), int(health_share(fighters)), over)
            self.health[point] = self.health.get(point, 0) + 1

    def _count_fighters(self, player: Player) -> i64:
        """Add the fight to each fighter's totals. Return the health of the party's team less that of its foes."""
        lead: i64 = 0
        for fighter, own in zip(player.fight.fighters, self.fighters):  # noqa: B905 - `strict` is slow when compiled
            so_far: i64 = own.statuses[fighter.status]
            own.statuses[fighter.status] = so_far + 1
            own.dealt += fighter.dealt
            if takes_part(fighter):
                left = health_left(fighter)
                own.health += left
                lead += left if fighter.side.team == player.team else -left
            for place, times in enumerate(fighter.tallies):
                if times:
                    own.tallies[place].count(times)
            if fighter.has_powers:
                for place, times in enumerate(fighter.powers.fired):
                    own.powers[place].count(times)
        return lead

    def _ending(self, player: Player, number: i64) -> Ending:
        losses = player.down * 4 + (2 if player.dead else 0) + (1 if player.wiped else 0)
        key: int = (player.fight.round * 1024 + player.fight.winner + 1) * 4096 + losses
        ending = self.endings.get(key)
        if ending is None:
            ending = self.endings[key] = Ending(player, number)
        return ending

    def _rank(self, number: i64, merit: i64) -> None:
        if merit > self.best_merit or not self.fights:
            self.best, self.best_merit = number, merit
        if merit < self.worst_merit or not self.fights:
            self.worst, self.worst_merit = number, merit


def take_census(
    player: Player, supplies: Supplies, run_seed: int, first: int, count: int, keeps_records: bool = False
) -> RunTotals:
    """Play `count` fights of a run, from number `first` on, and return their totals."""
    totals = RunTotals(player)
    totals.places = player.count_places()
    for number in range(first, first + count):
        if number < TRACED_FIGHTS:
            _play_traced(player, fight_seed(run_seed, number), totals)
            for account, used in supplies.spent().items():
                totals.spend(account, used, used * used)
        else:
            player.play(fight_seed(run_seed, number))
        totals.count(player, number)
        if keeps_records:
            totals.records.append(record_of(player))
    return totals


def _play_traced(player: Player, seed: i64, totals: RunTotals) -> None:
    fight = player.fight
    player.begin(seed)
    sides: list[list[Fighter]] = [[] for _ in fight.sides]
    for fighter in fight.fighters:
        sides[fighter.side.index].append(fighter)
    traced: i64 = 0
    while not fight.over:
        if fight.round and traced < TRACED_ROUNDS:
            totals.trace(sides, fight.round - 1, False)
            traced += 1
        player.play_round()
    totals.trace(sides, fight.round, True)
    player.count_losses()
