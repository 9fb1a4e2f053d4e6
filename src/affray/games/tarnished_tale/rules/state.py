"""Everything that changes in a fight: each character's state and the fight's own."""

from typing import Any, Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove, Fight, Move
from affray.engine.fighters import DOWN, STANDING, Entry, Fighter, Pool, Side, are_enemies
from affray.engine.map.grid import Grid
from affray.engine.map.hub import CENTRE, Hub
from affray.engine.map.layout import OFF_MAP
from affray.engine.map_tactics import Planner
from affray.engine.memory import Memory, Record
from affray.games.tarnished_tale.rules.profile import Profile, Switches, Weapon

MELEE: Final = CENTRE  # the cell of everyone who is not far

# The phases of a fight.
JOINED: Final = 0
JOINING: Final = 1  # initiative is to be rolled as the next round opens
MANEUVER: Final = 2
SURPRISE: Final = 3
PHASES: Final = ("joined", "joined", "maneuver", "surprise")

# What combat can be halted for.
NO_HALT: Final = 0
SURRENDER_OFFERED: Final = 1
CHASE: Final = 2
HALTS: Final = ("", "surrender", "chase")

# The triggers that a reserved action can wait for. BY_GM is any condition that the Facilitator must judge.
BY_GM: Final = 0
MOVES: Final = 1
ATTACKS: Final = 2
APPEARS: Final = 3
SEEN: Final = 4  # this and the next two need a map
IN_REACH: Final = 5
ENTERS: Final = 6


@final
class Held(Record):
    """A reserved action. It stores its action and weapon by name, so that it can be saved."""

    def __init__(self) -> None:
        self.deed = ""
        self.weapon = ""
        self.target: Character | None = None
        self.trigger: i64 = BY_GM
        self.watched: Character | None = None  # None for any enemy
        self.text = ""  # the condition that is BY_GM, or the cells that are watched
        self.cell: i64 = OFF_MAP  # where a reserved move leads

    def keep(self, memory: Memory) -> None:
        self.deed = memory.text("deed", self.deed)
        self.weapon = memory.text("weapon", self.weapon)
        self.target = memory.fighter("target", self.target)
        self.trigger = memory.number("sign", self.trigger)
        self.watched = memory.fighter("watched", self.watched)
        self.text = memory.text("text", self.text)
        if self.deed == "move":
            self.cell = memory.number("cell", self.cell)


@final
class Character(Fighter):
    def __init__(self, entry: Entry, profile: Profile, tactic: "Tactic", granted_surprise: bool, far_cell: i64) -> None:
        super().__init__(entry)
        self.profile: Final = profile
        self.tactic: Final = tactic
        self.granted_surprise: Final = granted_surprise  # it has surprise when it enters the fight

        self.hp: i64 = profile.hp
        self.failures: i64 = 0
        self.stable = False
        self.just_fell = False
        self.carried = False
        self.has_resistances: Final = len(entry.resistances) > 0
        self.seen_resistances: list[str] = []  # the kinds for which its enemies have seen one work

        self.far_cell: Final = far_cell  # where it stands when it is far: its own cell, or MELEE without distances
        self.cell = far_cell if profile.far else MELEE
        self.in_position = False
        self.in_cover = False
        self.facing: Character | None = None  # whom it stands beside, having attacked them in melee
        self.faced_by: i64 = 0  # how many on its list of enemies are facing it
        self._counted_for: Character | None = None  # whose `faced_by` includes it

        self.held: list[Held] = []
        self.has_surprise = False
        self.surrender_refused = False  # its surrender has been refused since its turn opened
        self.just_caught = False  # its side has just been caught in a chase

        # On a map.
        self.struck_freely = False  # it has made a free attack since its turn opened
        self.obscured = False  # it ended its turn in total cover, and has not been in sight since
        self.sneaked = False  # it has won this round's contest to stay hidden

        self.initiative: i64 = 0  # for display, unless `profile.keeps_initiative`; the rules use the order

    def health(self) -> i64:
        return self.hp

    def full_health(self) -> i64:
        return self.profile.hp

    def is_dying(self) -> bool:
        return self.status == DOWN and self.hp == 0 and not self.stable

    def is_far(self) -> bool:
        return self.cell != MELEE and not self.on_map

    def set_far(self, far: bool) -> None:
        if self.on_map:
            return
        if far:
            self.cell = self.far_cell
        else:
            self.cell = MELEE

    def face(self, target: "Character | None") -> None:
        if self.facing is not target:
            self.facing = target
            self.update_faced_by()

    def update_faced_by(self) -> None:
        """Call this when it turns to another, or when the lists of enemies change."""
        faced = self.facing
        if faced is not None and (self.status != STANDING or self.unnoticed or not are_enemies(self, faced)):
            faced = None
        if faced is not self._counted_for:
            if self._counted_for is not None:
                self._counted_for.faced_by -= 1
            if faced is not None:
                faced.faced_by += 1
            self._counted_for = faced

    def pools(self) -> list[Pool]:
        return [Pool("HP", self.hp, self.profile.hp)]

    def set_pool(self, name: str, value: i64) -> None:
        self.hp = max(value, 0)

    def keep_wounds(self, memory: Memory) -> None:
        self.hp = memory.number("hp", self.hp)
        self.failures = memory.number("failures", self.failures)
        self.stable = memory.flag("stable", self.stable)

    def keep(self, memory: Memory) -> None:
        super().keep(memory)
        self.just_fell = memory.flag("just_fell", self.just_fell)
        self.carried = memory.flag("carried", self.carried)
        if self.on_map:
            self.struck_freely = memory.flag("struck_freely", self.struck_freely)
            self.concealed = memory.flag("concealed", self.concealed)
            self.obscured = memory.flag("obscured", self.obscured)
            self.sneaked = memory.flag("sneaked", self.sneaked)
        else:
            self.set_far(memory.flag("far", self.is_far()))
            self.in_position = memory.flag("in_position", self.in_position)
            self.in_cover = memory.flag("in_cover", self.in_cover)
        self.face(memory.fighter("facing", self.facing))
        self.held = memory.records("held", self.held, Held)
        self.has_surprise = memory.flag("has_surprise", self.has_surprise)
        self.surrender_refused = memory.flag("spurned", self.surrender_refused)
        self.just_caught = memory.flag("cornered", self.just_caught)
        if self.has_resistances:
            self.seen_resistances = memory.texts("seen_resistances", self.seen_resistances)
        if self.profile.keeps_initiative:
            self.initiative = memory.number("initiative", self.initiative)

    def keep_tallies(self, memory: Memory) -> None:
        super().keep_tallies(memory)
        self.initiative = memory.number("initiative", self.initiative)


class TaleFight(Fight[Character]):
    """The state of the fight as a whole. `flow.Flow` adds the order of play."""

    def __init__(
        self, fighters: list[Character], sides: list[Side[Character]], switches: Switches, grid: Grid | None = None
    ) -> None:
        super().__init__(fighters, sides, Hub() if grid is None else grid)
        self.switches: Final = switches
        self.planner: Final[Planner[Character] | None] = None if self.map is None else Planner(self.map, sides)
        self.last_to_act: Character | None = None  # on a map, whose turn has yet to be closed
        self.hidden: Side[Character] | None = None
        self.ambush: Side[Character] | None = None
        self.has_lost_anyone: Final = [False] * len(sides)  # for each team; if False, none of it is down

        self.phase: i64 = JOINED
        self.maneuver_rounds: i64 = 0
        self.overlooked = False  # the Facilitator rules that this maneuver round ends with no contest
        self.newcomers: list[Character] = []  # initiative has yet to be rolled for their arrival
        self.holding = False  # someone has a reserved action
        self.awaited: i64 = 0  # a bit for each trigger that a reserved action waits for, and maybe others

        self.halt: i64 = NO_HALT
        self.leaving: list[Character] = []  # those who run, or who offer to surrender
        self.lead: i64 = 0

        self.seconds: i64 = 0  # from the start of the fight to the start of this round; no rule reads it

    def muster(self) -> None:
        super().muster()
        for team in range(i64(len(self.has_lost_anyone))):
            self.has_lost_anyone[team] = False
        self.awaited = 0
        for character in self.fighters:
            self._note_status(character)
            self._note_triggers(character)

    def set_status(self, fighter: Character, status: i64, cause: str = "") -> None:
        super().set_status(fighter, status, cause)
        self._note_status(fighter)

    def _note_status(self, character: Character) -> None:
        character.update_faced_by()
        if character.status == DOWN:
            self.has_lost_anyone[character.side.team] = True

    def cut_round(self) -> None:
        """End the round at once for a change of phase. All turns and actions left in it are lost."""
        self.to_act, self.cursor = None, len(self.order)
        self.maneuver_rounds, self.overlooked = 0, False
        self.interrupted.clear()
        if self.phase == MANEUVER and not self.switches.reroll_after_maneuver:
            self.next_order = self.next_order or self.order.copy()
        elif self.phase == JOINED or self.switches.reroll_after_maneuver:
            self.next_order.clear()
        for character in self.fighters:
            character.actions, character.had_turn = 0, True

    def spend_a_round(self) -> None:
        self.seconds += self.switches.round_seconds

    def actions_in_a_turn(self) -> i64:
        if self.phase == SURPRISE:
            return self.switches.surprise_actions
        return self.switches.actions_per_turn

    def place_reached(self) -> str:
        """Whose turn it is in the order; empty between rounds."""
        return super().anchor()

    def pause_turn(self) -> None:
        """Interrupt the current turn. It resumes later with the actions that it has left."""
        acting = self.to_act
        if acting is not None and acting.actions > 0 and acting not in self.interrupted:
            self.interrupted.append(acting)
        self.to_act = None

    def set_off(self, cause: Character, trigger: i64, before: bool) -> None:
        """Fire the reserved actions that wait for this. `Flow` implements it, because they are moves."""
        raise NotImplementedError

    def forfeit(self, holder: Character) -> None:
        """Discard the character's reserved actions."""
        if self.log.on:
            self.log.event("forfeits", holder, None, {"many": len(holder.held) > 1})
        holder.held = []
        self.update_holding()

    def update_holding(self) -> None:
        self.awaited = 0
        for character in self.fighters:
            self._note_triggers(character)
        self.holding = self.awaited != 0

    def _note_triggers(self, character: Character) -> None:
        for held in character.held:
            self.awaited |= 1 << held.trigger

    def awaits(self, trigger: i64) -> bool:
        """If False, no reserved action can fire by itself on this trigger."""
        return self.holding and trigger != BY_GM and self.awaited >> trigger & 1 != 0

    def keep(self, memory: Memory) -> None:
        super().keep(memory)
        self.phase = memory.number("phase", self.phase)
        self.maneuver_rounds = memory.number("maneuver_rounds", self.maneuver_rounds)
        self.overlooked = memory.flag("overlooked", self.overlooked)
        self.newcomers = memory.fighters("newcomers", self.newcomers)
        self.holding = memory.flag("holding", self.holding)
        self.halt = memory.number("halt", self.halt)
        self.leaving = memory.fighters("leaving", self.leaving)
        self.lead = memory.number("lead", self.lead)
        if self.planner is not None:
            self.planner.keep(memory)
            self.last_to_act = memory.fighter("last_to_act", self.last_to_act)

    def keep_tallies(self, memory: Memory) -> None:
        super().keep_tallies(memory)
        self.seconds = memory.number("seconds", self.seconds)

    def upgraded(self, state: dict[str, Any]) -> dict[str, Any]:
        if "seconds" not in state:  # every round took 12 seconds, and only the rest of the time was saved
            state = state | {"seconds": max(state["round"] - 1, 0) * 12 + state.get("extra_seconds", 0)}
        return super().upgraded(state)


TaleMove = Move[TaleFight, Character]


class Tactic:
    """How a character chooses when no person chooses for it. Each character has its own."""

    def move(self, fight: TaleFight, me: Character) -> AnyMove:
        raise NotImplementedError

    def response(self, fight: TaleFight, me: Character, attacker: Character, weapon: Weapon) -> i64:
        """Choose DODGE, BLOCK or SPONGE, without knowing the attacker's roll."""
        raise NotImplementedError
