"""What comes next in an adventure. The simulator and the table both follow a `Course`, one step at a time."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.between import SHORT, Between, Incident, Rest
from affray.engine.fight import Fight
from affray.engine.fighters import Fighter, health_left
from affray.engine.memory import Memory
from affray.engine.streams import SEEDS

# The kinds of stage, which are also steps.
FIGHT: Final = 0
REST: Final = 1
EXPLORE: Final = 2  # as a step, one dungeon turn
POWER: Final = 3
# The other steps.
WANDERERS: Final = 4  # a fight with the wandering group number `groups_met - 1`
TEND: Final = 5
SKIP: Final = 6  # the stage does not happen
START: Final = 7
# The ends.
WON: Final = 8
LOST: Final = 9
TURNED_BACK: Final = 10

STEP_WORDS: Final = (
    *("fight", "rest", "explore", "power", "wanderers", "tend", "skip", "start"),
    *("won", "lost", "turned back"),
)
ALWAYS: Final = 100
NEVER_TURNS_BACK: Final = -1

_STRIDE: Final = 0x1E3779B97F4B  # below 2**45, so that no product overflows
_MOST: Final = 128  # above the limits on stages, turns and groups


@final
class Leg:
    """What the course needs to know of a stage."""

    def __init__(self, kind: i64, chance: i64, turns: i64, rest: Rest | None, incident: Incident | None) -> None:
        self.kind: Final = kind
        self.chance: Final = chance  # in percent
        self.turns: Final = turns
        self.rest: Final = rest
        self.incident: Final = incident
        self.rank: i64 = 0  # how many earlier stages are of its kind
        self.fights_to_come: i64 = 0  # after it, and before the party is sure to sleep


@final
class Course:
    """One party's way through an adventure.

    Call `advance` until `is_over`. If the step `is_fighting`, start that fight with `step_seed`, `fights_to_come` and
    the wounds of the last. Otherwise call `play`.
    """

    def __init__(self, legs: list[Leg], groups: i64, turn_back_at: i64) -> None:
        self.legs: Final = legs
        self.groups: Final = groups
        self.turn_back_at: Final = turn_back_at
        for place, leg in enumerate(legs):
            leg.rank = sum([1 for earlier in legs[:place] if earlier.kind == leg.kind])
            leg.fights_to_come = _fights_before_sleep(legs[place + 1 :])

        self.seed: i64 = 0
        self.stage: i64 = -1
        self.step: i64 = START
        self.step_seed: i64 = 0
        self.arrives = False  # the step is the first of its stage
        self.turns_left: i64 = 0
        self.groups_due: i64 = 0
        self.groups_met: i64 = 0

    def begin(self, seed: int, stage: i64 = 0) -> None:
        """Start a run just before this stage, counted from 0."""
        self.seed = self.step_seed = seed % SEEDS
        self.stage, self.step, self.arrives = stage - 1, START, False
        self.turns_left = self.groups_due = self.groups_met = 0

    def keep(self, memory: Memory) -> None:
        self.seed = memory.number("seed", self.seed)
        self.stage = memory.number("stage", self.stage)
        self.step = memory.number("step", self.step)
        self.step_seed = memory.number("step_seed", self.step_seed)
        self.turns_left = memory.number("turns_left", self.turns_left)
        self.groups_due = memory.number("groups_due", self.groups_due)
        self.groups_met = memory.number("groups_met", self.groups_met)

    def is_over(self) -> bool:
        return self.step >= WON

    def is_fighting(self) -> bool:
        return self.step == FIGHT or self.step == WANDERERS

    def fights_to_come(self) -> i64:
        return self.legs[self.stage].fights_to_come

    def advance(self, fight: Fight[Fighter]) -> i64:
        """Go on to the next step and return it. `fight` is the latest one, or before the first the party alone."""
        self.arrives = False
        between: Between[Fighter] = fight.between
        if self.is_over():
            return self.step
        if self.is_fighting():
            if fight.winner != fight.sides[0].team:
                return self._end(LOST)
            self.step, self.step_seed = TEND, _seed_of(self.step_seed, TEND, 0, 0)
            return TEND
        if self.step != SKIP and not between.standing():
            return self._end(LOST)
        self.groups_due = min(self.groups_due + between.encounters_due, self.groups - self.groups_met)
        between.encounters_due = 0
        if self.groups_due > 0:
            self.groups_due -= 1
            self.groups_met += 1
            return self._take(WANDERERS, self.groups_met - 1, 0)
        return self._turn() if self.turns_left > 0 else self._next_stage(fight)

    def play(self, fight: Fight[Fighter]) -> None:
        """Play the present step, unless it is a fight."""
        step = self.step
        if step != TEND and step != REST and step != EXPLORE and step != POWER:
            return
        between: Between[Fighter] = fight.between
        fight.gm.stream.seed(self.step_seed)
        for member in between.party:
            member.stream.seed(self.step_seed)
        leg = self.legs[self.stage]
        if step == TEND:
            between.tend()
        elif leg.rest is not None:
            between.rest(leg.rest)
        elif leg.incident is not None:
            between.befall(leg.incident)
        else:
            between.explore()

    def enter(self, stage: i64) -> i64:
        """Begin a stage, whatever its chance and the party's health. At the table this is the GM's word."""
        leg = self.legs[stage]
        self.stage, self.turns_left, self.arrives = stage, leg.turns, True
        return self._turn() if leg.kind == EXPLORE else self._take(leg.kind, leg.rank, 0)

    def skip(self) -> None:
        """Leave out what is left of the present stage."""
        self.step, self.turns_left = SKIP, 0

    def _next_stage(self, fight: Fight[Fighter]) -> i64:
        if self.stage + 1 >= len(self.legs):
            return self._end(WON)
        self.stage += 1
        self.arrives = True
        leg = self.legs[self.stage]
        if not self._happens(leg, fight):
            self.skip()
            return SKIP
        # A hurt party still rests, and cannot see a trap or a shrine coming.
        if (leg.kind == FIGHT or leg.kind == EXPLORE) and self._gives_up(fight.between.party):
            return self._end(TURNED_BACK)
        return self.enter(self.stage)

    def _happens(self, leg: Leg, fight: Fight[Fighter]) -> bool:
        if leg.chance >= ALWAYS or leg.chance <= 0:
            return leg.chance > 0
        fight.gm.stream.seed(_seed_of(self.seed, leg.kind, leg.rank, _MOST - 1))
        face = fight.dice.against(fight.gm, "stage", ALWAYS, fight.log.base("chance", leg.chance))
        if fight.log.on:
            data = {"stage": self.stage + 1, "face": face, "most": leg.chance, "success": face <= leg.chance}
            fight.log.event("stage_chance", None, None, data)
        return face <= leg.chance

    def _gives_up(self, party: list[Fighter]) -> bool:
        if self.turn_back_at == NEVER_TURNS_BACK:
            return False
        left: i64 = 0
        full: i64 = 0
        for fighter in party:
            left += health_left(fighter)
            full += fighter.full_health()
        return 100 * left <= self.turn_back_at * full and full > 0

    def _turn(self) -> i64:
        leg = self.legs[self.stage]
        self.turns_left -= 1
        return self._take(EXPLORE, leg.rank, leg.turns - self.turns_left)

    def _take(self, step: i64, rank: i64, turn: i64) -> i64:
        self.step, self.step_seed = step, _seed_of(self.seed, step, rank, turn)
        return step

    def _end(self, step: i64) -> i64:
        self.step, self.turns_left = step, 0
        return step


def _seed_of(seed: i64, step: i64, rank: i64, turn: i64) -> i64:
    """A step's own seed. The first fight has the run's.

    Steps are counted within their kind, so the third fight has the same dice with and without a rest before it.
    """
    return (seed + ((turn * 8 + step) * _MOST + rank) * _STRIDE) & (SEEDS - 1)


def _fights_before_sleep(legs: list[Leg]) -> i64:
    fights: i64 = 0
    for leg in legs:
        if leg.rest is not None and leg.rest.kind != SHORT and leg.chance == ALWAYS:
            break
        if leg.kind == FIGHT and leg.chance > 0:
            fights += 1
    return fights
