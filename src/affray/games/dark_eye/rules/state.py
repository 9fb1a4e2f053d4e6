"""Everything that changes in a fight: each fighter's state and the fight's own."""

from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove, Fight, Move
from affray.engine.fighters import DOWN, Entry, Fighter, Pool, Side
from affray.engine.map import layout
from affray.engine.map.grid import Grid
from affray.engine.map.line import Line
from affray.engine.map_tactics import Planner
from affray.engine.memory import Memory
from affray.engine.powers import Power
from affray.games.dark_eye.rules.edges import Edge
from affray.games.dark_eye.rules.hands import Hands
from affray.games.dark_eye.rules.power_words import BLIND, BLOODLUST, ENDURANCE, IMMOBILE, INVISIBLE
from affray.games.dark_eye.rules.profile import DarkEyePower, Profile
from affray.games.dark_eye.rules.situations import PRONE
from affray.games.dark_eye.rules.switches import Switches
from affray.games.dark_eye.rules.weapons import MOUNTED, Blow, Weapon
from affray.i18n import Label, msg

HIGHEST_LEVEL: Final = 4
_SIZES_ON_A_MAP: Final = (layout.TINY, layout.ORDINARY, layout.ORDINARY, layout.LARGE, layout.HUGE)

# The result of its Self-Control check at Pain IV.
UNTESTED: Final = 0
ENDURES: Final = 1
OVERCOME: Final = 2

# What it has spent fate points on for this round, as bits.
GOES_FIRST: Final = 1
GUARDED: Final = 2
UNHINDERED: Final = 4
READY: Final = 8  # it is offered every reroll
# What else it has done in this round, as further bits.
BRACED: Final = 256  # it has spent an action before its turn
FORMED: Final = 512
HAS_GRIPPED: Final = 1 << 16  # its hold has begun or dealt its damage
FIRE_FOUGHT: Final = 1 << 17  # someone has tried to put out the fire on it


@final
class DarkEyeFighter(Fighter):
    def __init__(self, entry: Entry, profile: Profile, tactic: "Tactic", place: i64) -> None:
        super().__init__(entry)
        self.give_powers(profile.powers)
        self.profile: Final = profile
        self.tactic: Final = tactic

        self.lp: i64 = profile.lp - profile.lp_lost
        self.pain: i64 = 0
        self.resolve: i64 = UNTESTED
        self.rounds_dying: i64 = 0
        self.stable = False
        self.defences_made: i64 = 0
        self.surprised = False
        self.initiative: i64 = 0
        self.hands: Final = Hands(profile.weapons)
        self.ae: i64 = profile.ae
        self.kp: i64 = profile.kp
        self.fate: i64 = profile.fate
        self.ammunition: list[int] = [weapon.ammunition for weapon in profile.weapons]
        self.mount_lp: i64 = 0 if profile.mount is None else profile.mount.lp
        self.mounted: bool = profile.mount is not None
        self.encumbrance: i64 = 0
        self.afflictions: i64 = 0  # the levels of Stupor, Fear, Confusion and Paralysis together
        self.cell = place
        self.situations: i64 = profile.situations
        self.vantage: list[DarkEyeFighter] = []  # those against whom it has the advantageous position
        self.holding: DarkEyeFighter | None = None
        self.held_by: DarkEyeFighter | None = None
        self.running = False  # it is running away from the fight
        self.formation: i64 = 0  # what the formation that it leads is for
        self.aim: i64 = 0
        self.spell: DarkEyePower | None = None  # being cast
        self.spell_target: DarkEyeFighter | None = None
        self.task = ""  # the skill or the power that it is at work on
        self.progress: i64 = 0  # actions spent on either
        self.named_cost: i64 = 0  # these two are 0 unless the caster has named them
        self.named_actions: i64 = 0

        # For a turn.
        self.free_spent = False
        self.moved: i64 = 0
        self.run_up: i64 = 0

        # For a round.
        self.stance: i64 = 0
        self.guard_down: str | None = None  # the ability that leaves it no defence
        self.paired = False  # it has struck with two weapons
        self.relief: i64 = 0  # off the penalty for earlier defences
        self.boons: i64 = 0
        self.assailants: list[DarkEyeFighter] = []

        self.resists: Final = len(self.resistances) > 0
        self.seen_resistances: list[str] = []  # the kinds of damage against which one has been seen to work
        # Only a fighter with a `Nature` changes these.
        self.bane_wounds: i64 = 0  # the LP that it has lost to its bane
        self.has_raged = False
        self.faced: list[DarkEyeFighter] = []  # those who have rolled against its Fearsome
        self.grip: i64 = 0  # the manoeuvre with which it holds, counted from 1
        self.grip_weapon: i64 = 0
        self.grip_hits: i64 = 0
        self.eluded: DarkEyeFighter | None = None  # who has `elusion` on AT against it in this round
        self.eluded_by = ""
        self.elusion: i64 = 0
        self.attacks_made: list[int] = [0] * len(profile.weapons)  # in this turn, with each limited weapon
        self.coated_attacks: list[int] = [0] * len(profile.weapons)

        self._fit_size()
        self.count_levels()

    def has(self, state: str) -> bool:
        return self.has_effects() and self.bonus(state) > 0

    def is_paralysed(self) -> bool:
        return self.afflictions >= HIGHEST_LEVEL and self.level("Paralysis") == HIGHEST_LEVEL

    def is_immobile(self) -> bool:
        return self.helpless or self.has(IMMOBILE)

    def has_effect_named(self, name: str) -> bool:
        for effect in self.effects:  # noqa: SIM110 - a generator is slow when compiled
            if effect.name == name:
                return True
        return False

    def is_blind_to(self, other: "DarkEyeFighter") -> bool:
        return self.has(BLIND) or (other.has(INVISIBLE) and other.side.team != self.side.team)

    def has_spent(self, weapon: Weapon) -> bool:
        """Whether it has made all the attacks that the weapon allows in a turn."""
        return weapon.per_turn > 0 and self.attacks_made[weapon.number] >= weapon.per_turn

    def level(self, condition: str, besides: i64 = 0) -> i64:
        """A condition's level: the sum of its effects, plus the levels given as `besides`."""
        total = besides
        if self.has_effects():
            for effect in self.effects:
                if effect.on == condition:
                    total += effect.amount
        return min(max(total, 0), HIGHEST_LEVEL)

    def bonus(self, value: str) -> i64:
        """The sum of its effects on a value."""
        total: i64 = 0
        for effect in self.effects:
            if effect.on == value:
                total += effect.amount
        return total

    def casting_time(self, spell: Power) -> i64:
        if self.named_actions:
            return self.named_actions
        return spell.actions

    def count_levels(self) -> None:
        """Work out Pain from its LP, Encumbrance from its armour, and add the levels that effects give."""
        profile = self.profile
        pain, encumbrance = profile.pain_from(self.lp), profile.enc
        self.afflictions = 0
        if self.has_effects():
            pain, encumbrance = self.level("Pain", pain), self.level("Encumbrance", encumbrance)
            if (pain < HIGHEST_LEVEL and self.bonus(ENDURANCE) > 0) or self.bonus(BLOODLUST) > 0:
                pain = 0
            self.afflictions = self.level("Stupor") + self.level("Fear")
            self.afflictions += self.level("Confusion") + self.level("Paralysis")
        if profile.pain_shift and 0 < pain < HIGHEST_LEVEL:
            pain = min(max(pain + profile.pain_shift, 0), HIGHEST_LEVEL)
        self.pain, self.encumbrance = pain, min(encumbrance, HIGHEST_LEVEL)

    def set_mounted(self, mounted: bool) -> None:
        self.mounted = mounted
        self._fit_size()

    def _fit_size(self) -> None:
        """The room that it takes up on a map. A mount is large."""
        self.size = _SIZES_ON_A_MAP[self.profile.size]
        if self.mounted:
            self.size = max(self.size, layout.LARGE)

    def has_effects(self) -> bool:
        return len(self.effects) > 0  # compiled, this is quicker than testing the list itself

    def prone(self) -> bool:
        return bool(self.situations & PRONE)

    def can_wield(self, melee_weapon: Weapon) -> bool:
        """Whether it can make a plain attack with the weapon. A lance is only for charging."""
        return not (self.mounted and melee_weapon.on_foot_only) and not melee_weapon.lance

    def in_special_stance(self) -> bool:
        """Whether it has declared a stance that counts as its special manoeuvre."""
        return self.stance != 0 and self.profile.stances[self.stance - 1].special

    def can_use_special(self, when: i64) -> bool:
        """Whether it may use a special manoeuvre. A rider may use only those that need a mount."""
        return not self.mounted or when == MOUNTED

    def has_acted(self) -> bool:
        return self.had_turn and self.actions < self.profile.actions

    def energy(self, power: Power) -> i64:
        return self.kp if power.pool == "KP" else self.ae

    def ammunition_left(self, weapon: Weapon) -> bool:
        return self.ammunition[weapon.number] != 0

    def health(self) -> i64:
        return self.lp

    def full_health(self) -> i64:
        return self.profile.lp

    def is_dying(self) -> bool:
        return self.status == DOWN and self.lp <= 0 and not self.stable

    def pools(self) -> list[Pool]:
        profile = self.profile
        pools = [Pool("LP", self.lp, profile.lp, tuple(profile.pain_at), True)]
        further = [Pool("AE", self.ae, profile.ae), Pool("KP", self.kp, profile.kp)]
        further.append(Pool("Fate", self.fate, profile.fate))
        further.append(Pool("Mount", self.mount_lp, 0 if profile.mount is None else profile.mount.lp))
        further += [Pool(_shots(one.name), self.ammunition[one.number], one.ammunition) for one in profile.weapons]
        return pools + [pool for pool in further if pool.most > 0]

    def list_supplies(self, left: list[int]) -> None:
        profile = self.profile
        if profile.ae > 0:
            left.append(self.ae)
        if profile.kp > 0:
            left.append(self.kp)
        if profile.fate > 0:
            left.append(self.fate)
        if profile.mount is not None and profile.mount.lp > 0:
            left.append(self.mount_lp)
        for weapon in profile.weapons:
            if weapon.ammunition > 0:
                left.append(self.ammunition[weapon.number])

    def set_pool(self, name: str, value: i64) -> None:
        left = max(value, 0)
        if name == "LP":
            self.lp = value
        elif name == "AE":
            self.ae = left
        elif name == "KP":
            self.kp = left
        elif name == "Fate":
            self.fate = left
        elif name == "Mount":
            self.mount_lp = left
        else:
            for weapon in self.profile.weapons:
                if name == _shots(weapon.name):
                    self.ammunition[weapon.number] = left

    def keep_wounds(self, memory: Memory) -> None:
        self.lp = memory.number("lp", self.lp)
        self.resolve = memory.number("resolve", self.resolve)
        self.stable = memory.flag("stable", self.stable)
        if self.profile.has_further_pools:
            self.ae = memory.number("ae", self.ae)
            self.kp = memory.number("kp", self.kp)
            self.fate = memory.number("fate", self.fate)
            self.mount_lp = memory.number("mount_lp", self.mount_lp)
            ammunition = memory.numbers("ammunition", self.ammunition)
            # The sheet may have changed since the last fight.
            if len(ammunition) == len(self.ammunition):
                self.ammunition = ammunition

    def keep(self, memory: Memory) -> None:
        super().keep(memory)
        self.hands.keep(memory)
        self.pain = memory.number("pain", self.pain)
        self.rounds_dying = memory.number("rounds_dying", self.rounds_dying)
        self.defences_made = memory.number("defences_made", self.defences_made)
        self.surprised = memory.flag("surprised", self.surprised)
        self.initiative = memory.number("initiative", self.initiative)
        if memory.flag("mounted", self.mounted) != self.mounted:
            self.set_mounted(not self.mounted)
        self.encumbrance = memory.number("encumbrance", self.encumbrance)
        self.afflictions = memory.number("afflictions", self.afflictions)
        self.helpless = self.is_paralysed()
        self.cell = memory.number("place", self.cell)
        self.situations = memory.number("situations", self.situations)
        self.vantage = memory.fighters("vantage", self.vantage)
        self.holding = memory.fighter("holding", self.holding)
        self.held_by = memory.fighter("held_by", self.held_by)
        self.running = memory.flag("running", self.running)
        self.aim = memory.number("aim", self.aim)
        if self.profile.formation is not None:
            self.formation = memory.number("formation", self.formation)
        if spells := self.profile.spells:
            spell = memory.number("spell", 0 if self.spell is None else spells.index(self.spell) + 1)
            self.spell = spells[spell - 1] if 0 < spell <= len(spells) else None
            self.named_cost = memory.number("named_cost", self.named_cost)
            self.named_actions = memory.number("named_actions", self.named_actions)
        self.spell_target = memory.fighter("spell_target", self.spell_target)
        self.task = memory.text("task", self.task)
        self.progress = memory.number("progress", self.progress)
        self.free_spent = memory.flag("free_spent", self.free_spent)
        self.may_linger = memory.flag("lingers", self.may_linger)
        self.moved = memory.number("moved", self.moved)
        self.run_up = memory.number("run_up", self.run_up)
        self.stance = memory.number("stance", self.stance)
        self.guard_down = memory.text("guard_down", self.guard_down or "") or None
        self.paired = memory.flag("paired", self.paired)
        self.relief = memory.number("relief", self.relief)
        self.boons = memory.number("boons", self.boons)
        self.assailants = memory.fighters("assailants", self.assailants)
        if self.resists:
            self.seen_resistances = memory.texts("seen_resistances", self.seen_resistances)
        if self.profile.nature is not None:
            self._keep_nature(memory)

    def _keep_nature(self, memory: Memory) -> None:
        self.bane_wounds = memory.number("bane_wounds", self.bane_wounds)
        self.has_raged = memory.flag("has_raged", self.has_raged)
        self.faced = memory.fighters("faced", self.faced)
        self.grip = memory.number("grip", self.grip)
        self.grip_weapon = memory.number("grip_weapon", self.grip_weapon)
        self.grip_hits = memory.number("grip_hits", self.grip_hits)
        self.eluded = memory.fighter("eluded", self.eluded)
        self.eluded_by = memory.text("eluded_by", self.eluded_by)
        self.elusion = memory.number("elusion", self.elusion)
        made = memory.numbers("attacks_made", self.attacks_made)
        coated = memory.numbers("coated_attacks", self.coated_attacks)
        if len(made) == len(self.attacks_made):
            self.attacks_made, self.coated_attacks = made, coated
        else:  # the GM has changed the sheet
            self.grip, self.grip_weapon = 0, 0


class DarkEyeFight(Fight[DarkEyeFighter]):
    """The state of the fight as a whole. `flow.Flow` adds the order of play."""

    def __init__(
        self,
        fighters: list[DarkEyeFighter],
        sides: list[Side[DarkEyeFighter]],
        switches: Switches,
        situations: i64,
        room: i64,
        grid: Grid | None = None,
    ) -> None:
        super().__init__(fighters, sides, Line() if grid is None else grid)
        self.switches: Final = switches
        self.ambush: Side[DarkEyeFighter] | None = None
        self.surprise: list[Side[DarkEyeFighter]] = []
        self.room: Final = room
        self.cover: i64 = 0  # the situation that anyone can get by taking cover
        self.reach: i64 = 1  # the attack distance, in yards
        self.reach_in_cells: i64 = 1
        self.planner: Final = None if self.map is None else Planner(self.map, sides)
        self.grounds: dict[str, int] = {}  # the situations of a map's legend, by their names there
        self.situations = situations
        self.postponed: list[DarkEyeFighter] = []  # they have put off their turns in this round
        self.edges: list[Edge] = []

        places = [int(fighter.cell) for fighter in fighters] or [0]
        self.low: i64 = min(places) - room
        self.high: i64 = max(places) + room
        weapons = [weapon for fighter in fighters for weapon in fighter.profile.weapons]
        self.has_creatures: Final = any(fighter.profile.nature is not None for fighter in fighters)
        self.has_protectors: Final = any(weapon.protects for weapon in weapons)
        self.has_pikes: Final = any(weapon.brace is not None for weapon in weapons)
        self.has_formations: Final = any(fighter.profile.formation is not None for fighter in fighters)
        self.has_leaders: Final = any(fighter.profile.leads for fighter in fighters)
        self.led: list[DarkEyeFighter] = []  # they have a leader's bonus in the next round
        self.counts_assailants: Final = len(fighters) > 2 and any(one.tactic.minds_crowds for one in fighters)

    def keep(self, memory: Memory) -> None:
        super().keep(memory)
        self.situations = memory.number("situations", self.situations)
        if self.planner is not None:
            self.planner.keep(memory)
        self.low = memory.number("low", self.low)
        self.high = memory.number("high", self.high)
        self.postponed = memory.fighters("postponed", self.postponed)
        if self.has_leaders:
            self.led = memory.fighters("led", self.led)
        if self.switches.critical_tables:
            self.edges = memory.records("edges", self.edges, Edge)

    def after_hit(self, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow, damage: i64, lost: i64) -> None:
        """Use the powers that a hit sets off. Its `damage` is before armour, and the target has `lost` so many LP."""
        raise NotImplementedError

    def has_edges(self) -> bool:
        return len(self.edges) > 0

    def upgraded(self, state: dict[str, Any]) -> dict[str, Any]:
        if state.get("usual_places"):
            usual = list(state["order"])
            delays: list[tuple[str, int]] = list(zip(state["postponed"], state["usual_places"], strict=True))
            for name, place in reversed(delays):
                usual.remove(name)
                usual.insert(place, name)
            state = state | {"next_order": usual}
        return super().upgraded(state)


DarkEyeMove = Move[DarkEyeFight, DarkEyeFighter]


class Tactic:
    """How a fighter chooses when no person chooses for it. Each fighter has its own, which holds nothing to save."""

    def __init__(self, sensible: bool) -> None:
        self.spends_fate = sensible
        self.wary = sensible  # it does not parry a weapon with bare hands
        self.minds_crowds = sensible
        self.keeps_back = False  # it is a caster who stays behind its friends

    def move(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove:
        raise NotImplementedError

    def ripostes(self, fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter, value: i64) -> bool:
        """Whether to riposte instead of parrying at this value."""
        return False

    def protects(self, fighter: DarkEyeFighter, friend: DarkEyeFighter) -> bool:
        """Whether to spend a defence on parrying for a friend."""
        return False

    def goes_on_casting(self, fighter: DarkEyeFighter, blow: Blow, value: i64) -> bool:
        """Whether to take the blow and keep the spell, instead of defending at this value."""
        return False


@lru_cache
def _shots(weapon: str) -> str:
    """The name of a weapon's pool of ammunition."""
    return Label(msg("Shots ({weapon})", weapon=Label(weapon)))
