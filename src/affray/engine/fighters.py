"""Fighters and sides, as far as they are the same in every game."""

from typing import Any, Final, Generic, NamedTuple, Self, TypeVar, final

from mypy_extensions import i64, mypyc_attr

from affray.engine.dice import Roller
from affray.engine.effects import Effect
from affray.engine.map.layout import OFF_MAP, ORDINARY
from affray.engine.memory import Memory
from affray.engine.powers import Power, Powers
from affray.i18n import Label, msg

STANDING: Final = 0
DOWN: Final = 1
DEAD: Final = 2
FLED: Final = 3
SURRENDERED: Final = 4
WAITING: Final = 5  # still to arrive
REMOVED: Final = 6
STATUS_WORDS: Final = ("standing", "down", "dead", "fled", "surrendered", "waiting", "removed")

NEVER: Final = -1  # as `arrives`: only when a rule or the GM brings it in

# What a resistance leaves of damage, in halves.
RESISTANCES: Final = {"none": 0, "half": 1, "double": 4}

_NO_POWERS: Final = Powers([])

FighterT = TypeVar("FighterT", bound="Fighter")


class Pool(NamedTuple):
    """Something that runs out, such as LP. `marks` are the values worth a line on its bar."""

    name: str
    value: int
    most: int
    marks: tuple[int, ...] = ()
    signed: bool = False  # it can fall below 0


@final
class Side(Generic[FighterT]):
    """Allied sides share a `team`. Both lists are in file order, and the fight keeps them up to date."""

    def __init__(self, name: str, index: i64, team: i64) -> None:
        self.name: Final = name
        self.index: Final = index
        self.team: Final = team
        self.standing: Final[list[FighterT]] = []
        self.enemies: Final[list[FighterT]] = []


@final
class Entry:
    """What is known of a fighter before a game builds it: its name, side, tactic and time of arrival."""

    def __init__(self, name: str, side: Side[Any], pc: bool, tactic: str) -> None:
        self.name = name
        self.side = side
        self.pc = pc
        self.tactic = tactic
        self.arrives: i64 = 0
        self.leader = False
        self.resistances: dict[str, int] = {}  # by kind of damage, each a value of RESISTANCES
        self.summons: dict[str, list[list[int]]] = {}  # by power, the places on the roster of each wave


@mypyc_attr(allow_interpreted_subclasses=True)
class Fighter(Roller):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry.name)
        self.pc: Final = entry.pc
        self.leader: Final = entry.leader
        self.arrives: Final = entry.arrives
        self.resistances: Final = entry.resistances
        self.summons: Final = entry.summons
        self.powers = _NO_POWERS
        self.has_powers = False
        self.triggers: i64 = 0  # the bits of its powers' triggers
        self.has_orders = False
        self.number: i64 = 0  # its place among the fight's fighters
        self.asked = False  # a person makes its choices in mid-move
        # Only a live table sets these three.
        self.unknown = False  # the players do not know that it is there: the GM hides it, or it has been in the fog
        self.hidden = False  # a foe whom the players cannot see: no move is aimed at it unless it is named
        self.unnoticed = False  # hidden, and it has done nothing to give itself away: it is on no list of enemies

        self.side: Side[Self] = entry.side
        self.status: i64 = WAITING if entry.arrives else STANDING
        self.cell: i64 = 0  # where it stands in the fight's space; each game saves it under its own word
        self.on_map = False  # the next four count only on a map
        self.size: i64 = ORDINARY
        self.heading: i64 = 0  # the direction that it faces
        self.seen_at: list[int] = []  # for each team, the cell where that last saw it
        self.concealed = False  # a rule hides it from those who have sight of its cell; the game saves this
        self.rank: i64 = 0  # its place among those who stand on its side
        self.score: i64 = 0  # meaningful only while the order is being ranked
        self.kept_down = False  # the GM has put it down, whatever its health
        self.absent = False  # it was down as the fight began, and is not there while it is `kept_down`
        self.helpless = False  # it stands, but is on no list of enemies and keeps no fight going
        self.had_turn = False
        self.actions: i64 = 0
        self.may_linger = False  # its turn may go on after its last action; a game that changes this saves it
        self.effects: list[Effect] = []

        # Tallies: no rule reads them.
        self.dealt: i64 = 0
        self.tallies: list[int] = []

    def give_powers(self, listed: list[Power]) -> None:
        """Call this before the fight is made."""
        if listed:
            self.powers, self.has_powers = Powers(listed), True
            for power in self.powers.triggered:
                self.triggers |= power.when

    def health(self) -> i64:
        """The present value of the pool that attacks reduce."""
        raise NotImplementedError

    def full_health(self) -> i64:
        raise NotImplementedError

    def staying_power(self) -> i64:
        """About how much damage it can still take."""
        return self.health()

    def is_injured(self) -> bool:
        """Whether it has an injury that its health does not show."""
        return False

    def is_dying(self) -> bool:
        return False

    def pools(self) -> list[Pool]:
        """The game's own pools, health first. `all_pools` adds the uses of powers."""
        raise NotImplementedError

    def set_pool(self, name: str, value: i64) -> None:
        """Store the value. The fight's `changed` then applies the consequences."""
        raise NotImplementedError

    def keep_wounds(self, memory: Memory) -> None:
        """List the state that is carried into the next fight."""
        raise NotImplementedError

    def keep_pools(self, memory: Memory) -> None:
        """`keep_wounds`, with the uses of its own powers."""
        self.keep_wounds(memory)
        if self.has_powers:
            self.powers.keep_uses(memory, self.powers.carried)

    def list_supplies(self, left: list[int]) -> None:
        """Append the value of each pool after the first. A game may do so without building its `pools`."""
        for pool in self.pools()[1:]:
            left.append(pool.value)

    def keep(self, memory: Memory) -> None:
        self.status = memory.number("status", self.status)
        self.kept_down = memory.flag("kept_down", self.kept_down)
        self.absent = self.kept_down and memory.flag("absent", self.absent)
        self.had_turn = memory.flag("had_turn", self.had_turn)
        self.actions = memory.number("actions", self.actions)
        self.effects = memory.records("effects", self.effects, Effect)
        self.keep_wounds(memory)
        if self.has_powers:
            self.powers.keep(memory)
        if self.on_map:
            self._keep_place(memory)

    def _keep_place(self, memory: Memory) -> None:
        self.cell = memory.number("cell", self.cell)
        self.heading = memory.number("heading", self.heading)
        seen_at = memory.numbers("seen_at", self.seen_at)
        missing = len(self.seen_at) - len(seen_at)  # the GM may have added a side
        self.seen_at = seen_at + [OFF_MAP] * missing if missing > 0 else seen_at

    def keep_tallies(self, memory: Memory) -> None:
        self.dealt = memory.number("dealt", self.dealt)
        self.tallies = memory.numbers("tallies", self.tallies)
        if self.has_powers:
            self.powers.keep_tallies(memory)


def all_pools(fighter: Fighter) -> list[Pool]:
    """Every pool that the GM can set, health first."""
    powers = fighter.powers
    uses = [Pool(uses_label(power), powers.uses_left[power.place], power.uses) for power in powers.limited]
    return fighter.pools() + uses


def set_any_pool(fighter: Fighter, name: str, value: i64) -> None:
    for power in fighter.powers.limited:
        if power.uses_key == name:
            fighter.powers.uses_left[power.place] = max(value, 0)
            return
    fighter.set_pool(name, value)


def uses_label(power: Power) -> str:
    name = power.uses_key.removesuffix(" uses")  # numbered, if the fighter has two powers of one name
    return Label(msg("{trait} uses", trait=Label(power.name if name == power.name else name)))


def takes_room(fighter: Fighter) -> bool:
    """On a map. The helpless take none, or one of them in a doorway would stall the fight."""
    return fighter.status == STANDING and not fighter.helpless


def is_down(fighter: Fighter) -> bool:
    return fighter.status == DOWN or fighter.status == DEAD


def is_absent(fighter: Fighter) -> bool:
    return fighter.absent and fighter.kept_down


def health_left(fighter: Fighter) -> i64:
    """A fighter's health, or 0 if it is down or dead."""
    if is_down(fighter):
        return 0
    return max(fighter.health(), 0)


def are_enemies(one: Fighter, other: Fighter) -> bool:
    return one.side.team != other.side.team


def is_among(fighter: FighterT, fighters: list[FighterT]) -> bool:
    for other in fighters:  # noqa: SIM110 - much quicker than `in` when compiled
        if other is fighter:
            return True
    return False


def plain_target(attacker: FighterT) -> FighterT:
    """The target of the baseline tactic: the k-th standing fighter attacks the k-th standing enemy."""
    rank = attacker.rank
    count: i64 = len(attacker.side.enemies)
    if rank >= count:
        rank %= count
    return attacker.side.enemies[rank]
