"""Estimates and weights for the smart tactics. All scores are in points of guard."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.crowds import IN_VIEW, in_view
from affray.engine.map.zones import Zones
from affray.games.fear_the_dark.rules.forecast import would_be_injured
from affray.games.fear_the_dark.rules.injuries import injury_die
from affray.games.fear_the_dark.rules.profile import Switches
from affray.games.fear_the_dark.rules.readings import LARGEST, MEDIAN, SMALLEST, KeptDie, ways_of_sorted_die
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight
from affray.games.fear_the_dark.rules.tactics.memo import UNKNOWN, Memo
from affray.games.fear_the_dark.rules.threats import threat_from

DAMAGE_POINT: Final = 0.35  # the worth of each point of damage to a monster
THREAT_POINT: Final = 0.7  # the worth of felling a monster, for each point that it threatens
UNROLLED_THREAT: Final = 6  # the guess for a threat that is not rolled yet
USUAL_GUARD: Final = 8
LOST_GUARD: Final = 0.5
INJURY_LEVEL: Final = 1.5
FALLING: Final = 14.0
FRICTION_DIE: Final = 0.8


@final
class Temperament:
    """The weights that tell the smart tactics apart. Each is 1 for `smart`."""

    def __init__(self, aggression: float, caution: float, care: float, mobility: float) -> None:
        self.aggression: Final = aggression  # for harm done
        self.caution: Final = caution  # for harm to itself
        self.care: Final = care  # for harm to its allies
        self.mobility: Final = mobility  # for keeping its distance


def _chances(count: int, sides: int, index: int) -> list[float]:
    ways = ways_of_sorted_die(count, sides, index)
    all_ways = sum(ways)
    return [some / all_ways for some in ways]


def _friction_cost(switches: Switches) -> float:
    """A friction die matters less the more sides it has, and the more dice a match needs."""
    rarity = max(float(switches.friction_sides) / 6.0, 1.0) * float(switches.matches.needed - 1)
    return FRICTION_DIE * float(switches.lower_die_friction) / rarity


def foes_in_view(zones: Zones, fighter: Combatant, reach: i64) -> list[Combatant]:
    """The enemies to weigh. In a crowd, these are chosen from those within `reach` zones, if there are any."""
    foes = fighter.side.enemies
    return foes if len(foes) <= IN_VIEW else _sample_of_foes(zones, fighter, reach)


def _sample_of_foes(zones: Zones, fighter: Combatant, reach: i64) -> list[Combatant]:
    foes = fighter.side.enemies
    if zones.count > 1:
        foes = [foe for foe in foes if zones.distance(fighter.zone, foe.zone) <= reach] or foes
    return in_view(fighter, foes)


def quarters_left(foe: Combatant) -> i64:
    """The foe's health as the players see it: the whole quarters of its guard that are left, from 0 to 4."""
    full = max(foe.full_health(), 1)
    return i64(4) if foe.guard >= full else 4 * max(foe.guard, 0) // full


def guessed_guard(foe: Combatant) -> i64:
    """Guess a foe's guard from what anyone can see: how much it has lost, and how hurt it looks."""
    lost, eighths_left = foe.full_health() - foe.guard, 2 * quarters_left(foe) + 1
    return i64(USUAL_GUARD) if eighths_left > 8 else lost * eighths_left // (8 - eighths_left)


def guessed_need(foe: Combatant) -> i64:
    """Guess the loss that would injure a foe."""
    return max(guessed_guard(foe) + 1 - foe.profile.least_guard, 1)


def head_start(fight: DarkFight, target: Combatant, laid: i64) -> i64:
    """What to add to a new value to get the target's loss from it, when `laid` is its loss so far."""
    return (laid if fight.switches.damage_adds_up else i64(0)) - fight.armour_points(target)


def progress(value: i64, laid: i64, needed: i64) -> float:
    """The gain from an attack's value over the loss already laid. Points beyond `needed` count for a fifth."""
    if value <= laid:
        return 0.0
    sure = min(value, needed) - min(laid, needed)
    return float(sure) + 0.2 * float(value - laid - sure)


def threat_size(foe: Combatant) -> i64:
    """How dangerous a monster is, judged by the threat that it has laid in this round."""
    target, power = foe.intention.target, foe.intention.power
    threat = None if target is None else threat_from(foe, target)
    if threat is None or power is None or not threat.amount:
        return UNROLLED_THREAT
    return threat.amount if power.count == 1 else 2 * threat.amount


def point_worth(foe: Combatant, needed: i64) -> float:
    """What each point of damage to a monster is worth, if `needed` would injure it."""
    return DAMAGE_POINT + THREAT_POINT * float(threat_size(foe)) / float(needed)


@final
class Estimates:
    """The chances of the action dice, and the average cost of an injury to a PC, under one set of switches."""

    def __init__(self, switches: Switches, out_at_total: i64) -> None:
        self.switches: Final = switches
        self.totals: Final = out_at_total
        self.lower: Final = _chances(switches.action_dice, switches.action_sides, 0)
        self.higher: Final = _chances(switches.action_dice, switches.action_sides, switches.action_dice - 1)
        self.lower_mean: Final[float] = sum([face * chance for face, chance in enumerate(self.lower)])
        self.usual_cost: Final[i64] = int(self.lower_mean + 0.5)
        self.friction_cost: Final[float] = _friction_cost(switches)  # of choosing the lower die
        self.costs: Final[list[float]] = []  # for each injury die, and each total of levels so far
        for die in (SMALLEST, MEDIAN, LARGEST):
            ways = ways_of_sorted_die(switches.injury_dice, switches.injury_sides, die.index(switches.injury_dice))
            levels = sum([level * some for level, some in enumerate(ways)])
            for total in range(int(out_at_total)):
                falls = sum(ways[min(int(switches.fatal_level), int(out_at_total) - total) :])
                self.costs.append((INJURY_LEVEL * levels + FALLING * falls) / sum(ways))
        self.lowest_guard: Final[i64] = -switches.median_up_to  # from here down, any loss reads the largest die
        # Averages over the faces of a die.
        self._progress: Final = Memo()
        self._defences: Final = Memo()
        self._lower_die_costs: Final = Memo()

    def chances(self, kept: KeptDie) -> list[float]:
        """The chance of each face of the kept die."""
        return self.higher if kept.higher else self.lower

    def _cost(self, shortfall: i64, injuries: i64) -> float:
        return self.costs[injury_die(self.switches, shortfall).place * self.totals + min(injuries, self.totals - 1)]

    def harm(self, fighter: Combatant, loss: i64) -> float:
        """The cost to a PC of losing this much guard in this round."""
        harm = LOST_GUARD * float(loss)
        if would_be_injured(fighter, fighter.guard, loss):
            harm += self._cost(loss - fighter.guard, fighter.injuries)
        return harm

    def harm_of_lower_die(self, fighter: Combatant, besides: i64) -> float:
        """The average `harm` of losing the lower action die plus `besides`."""
        harm = LOST_GUARD * (self.lower_mean + float(besides))
        if would_be_injured(fighter, fighter.guard, besides + self.switches.action_sides):
            guard = max(fighter.guard - besides, self.lowest_guard)
            cost = self._lower_die_costs.get(guard, fighter.injuries, 0, 0)
            if cost == UNKNOWN:
                cost = self._lower_die_costs.put(guard, fighter.injuries, 0, 0, self._lower_die_cost(fighter, guard))
            harm += cost
        return harm

    def _lower_die_cost(self, fighter: Combatant, guard: i64) -> float:
        faces = range(max(guard - fighter.profile.least_guard, 0) + 1, self.switches.action_sides + 1)
        return float(sum([self.lower[face] * self._cost(face - guard, fighter.injuries) for face in faces]))

    def saved_by_defence(self, ward: Combatant, die: KeptDie, bonus: i64, loss: i64, floor: i64) -> float:
        """How much less `harm` the ward's loss does after a defence, on average. The loss stays at least `floor`."""
        rest = (floor * self.totals + min(ward.injuries, self.totals - 1)) * 8
        rest += 4 * i64(die.higher) + 2 * i64(ward.injured) + i64(ward.lost_guard)
        saved = self._defences.get(loss, ward.guard, bonus, rest)
        if saved == UNKNOWN:
            saved = self.harm(ward, loss) - self._harm_after(ward, die, bonus, loss, floor)
            self._defences.put(loss, ward.guard, bonus, rest, saved)
        return saved

    def _harm_after(self, ward: Combatant, die: KeptDie, bonus: i64, loss: i64, floor: i64) -> float:
        odds, harm = self.chances(die), 0.0
        for face in range(i64(1), self.switches.action_sides + 1):
            harm += odds[face] * self.harm(ward, max(loss - max(face + bonus, 0), floor))
        return harm

    def progress_of_die(self, die: KeptDie, added: i64, laid: i64, needed: i64) -> float:
        """The average `progress` of the die plus `added`. It depends only on how far each is above `laid`."""
        ahead, missing = added - laid, max(needed - laid, 0)
        gain = self._progress.get(ahead, missing, i64(die.higher), 0)
        if gain == UNKNOWN:
            gain = self._progress.put(ahead, missing, i64(die.higher), 0, self._average_progress(die, ahead, missing))
        return gain

    def _average_progress(self, die: KeptDie, added: i64, needed: i64) -> float:
        odds, gain = self.chances(die), 0.0
        for face in range(i64(1), self.switches.action_sides + 1):
            gain += odds[face] * progress(face + added, 0, needed)
        return gain
