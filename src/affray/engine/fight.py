"""The flow of a fight. No loop spans a decision: round, turn and actions left are all state."""

from typing import Any, Final, Generic, TypeVar

from mypy_extensions import i64, mypyc_attr

from affray.engine.between import Between
from affray.engine.field import Field
from affray.engine.fighters import STANDING, STATUS_WORDS, WAITING, Fighter, FighterT, Side
from affray.engine.map.space import Space
from affray.engine.memory import Memory, Packer, Snapshot, Unpacker
from affray.engine.power_rules import PowerRules
from affray.engine.powers import FIGHT_STARTS
from affray.engine.turn_order import moved
from affray.i18n import FighterName, Label, msg

# Powers can take away every turn, and a table has no round cap.
MOST_IDLE_ROUNDS: Final = 100

_OVER: Final[str] = msg("The fight is over.")

FightT = TypeVar("FightT", bound="Fight[Any]")


@mypyc_attr(allow_interpreted_subclasses=True)
class Move(Generic[FightT, FighterT]):
    """One action, which never changes. Its `Verb` reads and writes it by the names of its constructor's arguments."""

    def __init__(self, actor: FighterT) -> None:
        self.actor = actor

    def needs_turn(self) -> bool:
        return True

    def refusal(self, fight: FightT) -> str:
        """The rule that forbids it, as a sentence; empty if none does. It changes nothing and rolls nothing."""
        return ""

    def binds(self, fight: FightT) -> list[FighterT]:
        """The other fighters for whom this move decides. A player needs the consent of each hero among them."""
        return []

    def make(self, fight: FightT) -> None:
        """Carry it out. The GM may force a refused move, so this must cope with anything that can be typed."""
        raise NotImplementedError


AnyMove = Move[Any, Any]


@mypyc_attr(allow_interpreted_subclasses=True)
class Orders:
    """What a fighter does in preference to its tactic, such as the GM's priority list."""

    def pick(self, fight: "Fight[Any]", actor: Fighter) -> AnyMove | None:
        raise NotImplementedError

    def round_bounds(self) -> list[float]:
        """The round numbers at which its choice may change."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Fight(Field[FighterT]):
    """The table, the simulator and the odds all drive a fight through `start`, `to_act`, `refusal` and `apply`."""

    def __init__(self, fighters: list[FighterT], sides: list[Side[FighterT]], space: Space | None = None) -> None:
        super().__init__(fighters, sides, space)
        self.max_rounds: i64 = 0  # 0 at a live table, which has no cap
        self.orders: dict[str, Orders] = {}  # by name, for each fighter that `has_orders`
        self.powers: PowerRules[FighterT] = PowerRules(self)  # a game sets its own subclass
        self.between: Between[FighterT] = Between(self, self.powers)  # likewise
        self.fights_to_come: i64 = 0  # after this one and before a rest that refills; the party's tactics save for them

        self.order: list[FighterT] = []  # the fallen and the removed keep their places
        self.next_order: list[FighterT] = []  # the order from the next round on; empty if it stays the same
        self.to_act: FighterT | None = None
        self.interrupted: list[FighterT] = []  # those whose turns go on once the present one is over
        self.cursor: i64 = 0  # everyone before this place in the order has had their turn

        self.attacks: i64 = 0
        self.tallies: list[int] = []

    # What a game fills in.

    def begin(self) -> None:
        """Set the order. Then call `open_round`, unless those in the order play a round before round 1."""
        raise NotImplementedError

    def round_opens(self) -> None:
        """Called when a numbered round has begun and its reinforcements have arrived."""

    def turn_opens(self, fighter: FighterT) -> None:
        fighter.actions = 1

    def lingers(self, fighter: FighterT) -> bool:
        """Whether the fighter's turn goes on although it has no action left. Asked only of one that `may_linger`."""
        return False

    def end_turn(self, fighter: FighterT) -> None:
        """Give up what is left of the fighter's turn."""
        fighter.actions = 0

    def holds_round(self) -> FighterT | None:
        """Who, if anyone, still has a decision to make after the last turn of the round."""
        return None

    def round_closes(self) -> None:
        """Called when everyone in the order has had a turn."""

    def joins(self, fighter: FighterT) -> None:
        """Give a place in the order to a fighter who has arrived, at the start of a round or during one."""
        self.order.append(fighter)

    def tactic_move(self, fighter: FighterT) -> AnyMove:
        """The legal move that the fighter's tactic would make. This changes no state and rolls no dice."""
        raise NotImplementedError

    def offers(self, fighter: FighterT) -> list[AnyMove]:
        """The moves worth offering to the fighter. `moves` leaves out those that the rules refuse."""
        raise NotImplementedError

    def can_fight_on(self, fighter: FighterT) -> bool:
        """On a map, whether the fighter could ever reach or hurt an enemy. If nobody can, a simulation is a draw."""
        return True

    def map_changed(self) -> None:
        """Called when the GM has placed someone or changed the ground, and after a move that only uses a door."""

    def turn_refusal(self, fighter: FighterT) -> str:
        if self.to_act is None or self.to_act is fighter:
            return ""
        return msg("It is not {name}'s turn.", name=FighterName(fighter.name))

    def anchor(self) -> str:
        """What the duration of an effect that begins now is tied to: the place that the order has reached."""
        if self.interrupted:
            return self.interrupted[0].name
        return "" if self.to_act is None else self.to_act.name

    def keep_wounds(self, memory: Memory) -> None:
        """List the state of the scene that is carried into the next fight."""

    def upgraded(self, state: dict[str, Any]) -> dict[str, Any]:
        """A saved state in today's form, if an earlier release wrote it."""
        return {"next_order": [], "closed": False, "fights_to_come": 0} | state

    # Playing the fight.

    def seed(self, seed: i64) -> None:
        self.gm.stream.seed(seed)
        for fighter in self.fighters:
            fighter.stream.seed(seed)

    def start(self) -> None:
        if self.map is not None:
            self.map.everyone_looks()
        if self.tracks_powers:
            self.powers.forget_falls()  # those who come in down did not fall here
            self.powers.fire_for_all(FIGHT_STARTS)
        if not self.over:
            self.begin()
        self.run_on()

    def moves(self, fighter: FighterT) -> list[AnyMove]:
        if self.over or fighter.status != STANDING:
            return []
        return [move for move in self.offers(fighter) if not self.refusal(move)]

    def suggestion(self, fighter: FighterT) -> AnyMove:
        if fighter.has_orders:
            ordered = self.orders[fighter.name].pick(self, fighter)
            if ordered is not None:
                return ordered
        return self.tactic_move(fighter)

    def refusal(self, move: AnyMove) -> str:
        actor: FighterT = move.actor
        if self.over:
            return _OVER
        if actor.status != STANDING:
            status = Label(STATUS_WORDS[actor.status])
            return msg("{name} cannot act: {status}.", name=FighterName(actor.name), status=status)
        return (self.turn_refusal(actor) if move.needs_turn() else "") or move.refusal(self)

    def apply(self, move: AnyMove) -> None:
        move.make(self)
        self.run_on()

    def play_out(self) -> None:
        """Let the tactics play the fight to its end."""
        while not self.over:
            fighter = self.to_act
            assert fighter is not None
            self.suggestion(fighter).make(self)
            self.run_on()

    def run_on(self) -> None:
        """Go on to the next decision."""
        if self.tracks_powers:
            self.powers.settle()
        last_round = self.round + MOST_IDLE_ROUNDS
        while not self.over and not _has_turn(self):
            cursor = self.cursor
            if len(self.interrupted) > 0:
                self.to_act = self.interrupted.pop()
            elif cursor < len(self.order):
                self.cursor = cursor + 1
                _turn_comes(self, self.order[cursor])
            else:
                self.to_act = None
                self.to_act = self.holds_round()
                if self.to_act is None:
                    self._close_round(self.round >= last_round)
            if self.tracks_powers:
                self.powers.settle()

    def _close_round(self, stalled: bool) -> None:
        self.round_closes()
        if self.tracks_powers:
            self.powers.repeat_effects()
        if self.timed:
            self.count_down("")
        if self.tracks_powers:
            self.powers.round_ends()
        drawn = stalled or (self.max_rounds > 0 and (self.round >= self.max_rounds or _is_deadlocked(self)))
        if drawn and not self.over:
            if stalled:
                self.log.event("stalled", None, None, {"rounds": MOST_IDLE_ROUNDS})
            self.called = True
            self.judge()
        if not self.over:
            self.open_round()

    def open_round(self) -> None:
        self.round += 1
        if self.next_order:
            self.order, self.next_order = self.next_order, []
        if self.log.on:
            self.log.event("round", None, None, {"round": self.round})
        self.cursor = 0
        for fighter in self.fighters:
            fighter.had_turn = False
            if fighter.status == WAITING and 0 < fighter.arrives <= self.round:
                self.arrive(fighter)
        if self.map is not None:
            self.map.round_opens(self.sides)
        if self.tracks_powers:
            self.powers.round_starts()
        self.round_opens()

    def arrive(self, fighter: FighterT) -> None:
        is_new = fighter.status == WAITING
        fighter.status = STANDING
        if self.map is not None:
            self.map.make_room(fighter)
        self.muster()
        self.log.event("arrives", fighter)
        if self.round or self.order:  # otherwise `begin` is still to set the order
            self.joins(fighter)
        self.judge()  # whether the GM can play on depends on the order
        if is_new:
            self.powers.fire(FIGHT_STARTS, fighter)

    def reorder(self, order: list[FighterT]) -> None:
        """Change the order in mid-round. Nobody's turn is skipped or repeated."""
        self.order = order
        self.cursor = 0

    def give_turn(self, fighter: FighterT) -> None:
        """Give the fighter its turn now. Whoever was acting goes on afterwards with what they had left."""
        if self.to_act is not None and self.to_act is not fighter:
            self.interrupted.append(self.to_act)
        self.to_act = None
        if not fighter.had_turn:
            self.shift_counts(fighter.name, 1)
        _open_turn(self, fighter)

    def delay_turn(self, fighter: FighterT, after: FighterT) -> None:
        """Put off its turn, which has opened, until after another's. The next round has the usual order."""
        self.next_order = self.next_order or self.order
        self.reorder(moved(self.order, fighter, after, True))
        self.shift_counts(fighter.name, -1)
        fighter.had_turn, fighter.actions = False, 0

    def change_side(self, fighter: FighterT, side: Side[FighterT]) -> None:
        fighter.side = side
        self.muster()

    def can_play_on(self) -> bool:
        return any(fighter.status == STANDING for fighter in self.order)

    def close(self) -> None:
        self.closed = self.over = True
        self.to_act = None
        self.interrupted.clear()

    def reopen(self) -> None:
        """Play on although the fight has ended. Whoever has got up or come back since then joins the order."""
        was_closed, self.closed, self.called, self.plays_on = self.closed, False, False, True
        for member in self.between.party if was_closed and self.order else []:
            if member.status == STANDING and member not in self.order:
                self.joins(member)
        self.judge()

    # Saving and restoring.

    def keep(self, memory: Memory) -> None:
        self.round = memory.number("round", self.round)
        self.order = memory.fighters("order", self.order)
        self.next_order = memory.fighters("next_order", self.next_order)
        self.to_act = memory.fighter("to_act", self.to_act)
        self.interrupted = memory.fighters("interrupted", self.interrupted)
        self.cursor = memory.number("cursor", self.cursor)
        self.called = memory.flag("called", self.called)
        self.plays_on = memory.flag("plays_on", self.plays_on)
        self.timed = memory.flag("timed", self.timed)
        self.fights_to_come = memory.number("fights_to_come", self.fights_to_come)
        self.closed = memory.flag("closed", self.closed)
        if self.closed:
            self.over, self.winner = True, memory.number("winner", self.winner)
            self.between.keep(memory)
        self.keep_wounds(memory)
        if self.map is not None:
            self.map.keep(memory)

    def keep_tallies(self, memory: Memory) -> None:
        self.attacks = memory.number("attacks", self.attacks)
        self.tallies = memory.numbers("tallies", self.tallies)

    def snapshot(self) -> Snapshot:
        """The state without dice and tallies. It is hashable, and equal states give equal snapshots."""
        packer = Packer()
        self._keep_all(packer)
        return packer.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self._keep_all(Unpacker(snapshot))
        if self.tracks_powers:
            self.powers.forget_falls()
        self.muster()

    def _keep_all(self, memory: Memory) -> None:
        self.keep(memory)
        for fighter in self.fighters:
            fighter.keep(memory)
            fighter.side = self.sides[memory.number("side", fighter.side.index)]


# These are not methods, so that the compiler can inline them.


def _has_turn(fight: Fight[FighterT]) -> bool:
    """Whether someone has a decision to make."""
    fighter = fight.to_act
    if fighter is None or fighter.status != STANDING:
        return False
    return fighter.actions > 0 or (fighter.may_linger and fight.lingers(fighter))


def _is_deadlocked(fight: Fight[FighterT]) -> bool:
    if fight.map is None or fight.timed:
        return False
    for fighter in fight.fighters:
        if fighter.status == WAITING and fighter.arrives > 0:
            return False
        if fighter.status == STANDING and fight.can_fight_on(fighter):
            return False
    return True


def _turn_comes(fight: Fight[FighterT], fighter: FighterT) -> None:
    fight.to_act = None
    if fight.timed:
        fight.count_down(fighter.name, fighter.had_turn)
    if not fighter.had_turn:
        _open_turn(fight, fighter)


def _open_turn(fight: Fight[FighterT], fighter: FighterT) -> None:
    fighter.had_turn = True
    if fighter.status == STANDING:
        fight.to_act = fighter
        if fight.map is not None:
            fight.map.turn_opens(fighter)
        fight.turn_opens(fighter)
        if fighter.triggers:
            fight.powers.turn_starts(fighter)


AnyFight = Fight[Any]


def everyone(fight: AnyFight) -> list[Fighter]:
    """The fighters, typed for code that knows no game."""
    return fight.fighters
