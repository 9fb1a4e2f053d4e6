"""The state of a fight: the combatants, their threats and intentions, and the friction pool."""

from typing import Any, Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove, Fight, Move
from affray.engine.fighters import STANDING, Entry, Fighter, Pool, Side
from affray.engine.map.space import Space
from affray.engine.map.zones import Zones
from affray.engine.memory import Memory, Record
from affray.engine.powers import ACTION
from affray.games.fear_the_dark.rules.power_data import SUCCESS, DarkPower, Result
from affray.games.fear_the_dark.rules.profile import NOWHERE, Profile, Scene, Stage, Switches

GUARD: Final = "guard"
INJURIES: Final = "injuries"
ACTIONS: Final = "actions"
MOVE: Final = "move"


@final
class Threat(Record):
    """Damage that lies in front of a fighter, from a PC's attack, a monster's intention, the scene or the GM.

    An intention lays one in front of each of its targets, also if it deals no damage.
    """

    def __init__(self) -> None:
        self.renew(None, "", 0)

    def renew(self, source: "Combatant | None", name: str, amount: i64) -> None:
        self.source = source
        self.name = name
        self.amount = amount
        self.intended = False  # it is part of its source's intention, and lands only if that reaches
        self.zone: i64 = NOWHERE  # a threat from the environment lands only in this zone
        self.halved = False
        self.armour: i64 = 0  # what its target's armour takes off it
        self.defended: i64 = 0
        self.cancelled = False
        self.power: DarkPower | None = None  # the power that laid it, unless it is intended
        self.quality: i64 = SUCCESS
        self.resisted: i64 = 0  # the part of `amount` that comes from its target's resistances
        self.healing: i64 = 0  # the guard that an intention will give back

    def origin(self) -> DarkPower | None:
        """The power or the monster's attack that laid it."""
        return self.source.intention.power if self.intended and self.source is not None else self.power

    def result(self) -> Result | None:
        power = self.origin()
        return None if power is None else power.results[self.quality]

    def pierces(self) -> bool:
        """Whether neither armour nor a defence reduces it."""
        power = self.origin()
        return power is not None and power.special and power.results[self.quality].pierces

    def value(self) -> i64:
        if self.cancelled:
            return 0
        return max((self.amount >> 1 if self.halved else self.amount) - self.armour - self.defended, 0)

    def keep(self, memory: Memory) -> None:
        self.source = memory.fighter("source", self.source)
        self.name = memory.text("name", self.name)
        self.amount = memory.number("amount", self.amount)
        self.intended = memory.flag("intended", self.intended)
        self.zone = memory.number("zone", self.zone)
        self.halved = memory.flag("halved", self.halved)
        self.armour = memory.number("armour", self.armour)
        self.defended = memory.number("defended", self.defended)
        self.cancelled = memory.flag("cancelled", self.cancelled)
        self.resisted = memory.number("resisted", self.resisted)
        if self.source is not None and self.source.has_powers:
            self.power = _keep_power(memory, self.power, self.source.profile.powers)
            self.quality = memory.number("quality", self.quality)
            self.healing = memory.number("healing", self.healing)
        else:
            self.power, self.quality, self.healing = None, SUCCESS, 0


def _keep_power(memory: Memory, power: DarkPower | None, among: list[DarkPower]) -> DarkPower | None:
    place = memory.number("power", among.index(power) if power is not None and power in among else -1)
    return among[place] if 0 <= place < len(among) else None


@final
class _ThreatCache:
    """Reuses one `Threat` for each index in a fighter's threats, as making one costs more than rolling for it."""

    def __init__(self) -> None:
        self.threats: Final[list[Threat]] = []

    def for_place(self, place: i64) -> Threat:
        while len(self.threats) <= place:
            self.threats.append(Threat())
        return self.threats[place]

    def vacate(self, place: i64) -> None:
        """Those after this index move up by one."""
        if place < len(self.threats):
            self.threats.append(self.threats.pop(place))


@final
class Intention(Record):
    """What a monster has declared: a `power`, a move to `zone` or toward `target`, a door's use, or free `text`."""

    def __init__(self, powers: list[DarkPower]) -> None:
        self.powers: Final = powers
        self.declared = False
        self.power: DarkPower | None = None
        self.quality: i64 = SUCCESS  # UNAFFECTED if the power's chance or check has failed
        self.target: Combatant | None = None
        self.zone: i64 = NOWHERE
        self.text = ""
        self.halved = False
        self.beyond_target = False  # its threats may lie in front of others than `target`
        self.stopped = False
        self.redirected = False
        self.door_to: i64 = NOWHERE  # on a map: the zone whose door it opens or shuts
        self.opens = False

        # These count only while the round resolves.
        self.ends_in: i64 = NOWHERE
        self.is_eluded = False

    def clear(self) -> None:
        self.declared = self.halved = self.stopped = self.redirected = self.beyond_target = False
        self.power = None
        self.quality = SUCCESS
        self.target = None
        self.zone = self.door_to = NOWHERE
        self.text = ""

    def keep(self, memory: Memory) -> None:
        if not memory.flag("declared", self.declared):
            if self.declared:
                self.clear()
            return
        self.declared = True
        self.beyond_target = True  # it is not saved, and True is always safe
        self.power = _keep_power(memory, self.power, self.powers)
        self.quality = memory.number("quality", self.quality)
        self.target = memory.fighter("target", self.target)
        self.zone = memory.number("aimed_at", self.zone)
        self.text = memory.text("text", self.text)
        self.halved = memory.flag("halved", self.halved)
        self.stopped = memory.flag("stopped", self.stopped)
        self.redirected = memory.flag("redirected", self.redirected)


@final
class Notes:
    """What a tactic notes about a fighter. Each choice writes what it will read, so none of this is saved."""

    def __init__(self) -> None:
        self.danger = 0.0  # to an ally of the PC who chooses
        self.at_stake = False  # the maneuvers that are being weighed could change that danger
        self.worth = 0.0  # of a monster's power against it


@final
class Combatant(Fighter):
    def __init__(self, entry: Entry, profile: Profile, zone: i64, tactic: "Tactic") -> None:
        super().__init__(entry)
        self.profile: Final = profile
        self.resists: Final = len(entry.resistances) > 0
        self.may_linger = not entry.pc
        self.tactic: Final = tactic
        self.intention: Final = Intention(profile.powers)
        self.notes: Final = Notes()
        self._threat_cache: Final = _ThreatCache()

        self.stage: Stage = profile.stages[0]
        self.guard: i64 = self.stage.guard
        self.guard_change: i64 = 0  # the part of its guard that comes from conditions
        self.injuries: i64 = 0  # a monster's count, or the sum of a PC's levels
        self.levels: list[int] = []
        self.armour_damage: i64 = 0
        self.grind: list[str] = []  # the lasting conditions that the grind has given a PC, in whichever scene
        self.zone: i64 = zone  # on a map, `cell` is where its token stands in that zone
        self.eluded: i64 = 0  # rounds in a row in which its target has moved and it has reached nobody
        self.kinds_met: list[str] = []  # those of its resistances that the fight has shown, for the tactics
        self.special_round: i64 = -1  # the round in which it last declared a special

        # These last until the round is resolved.
        self.threats: list[Threat] = []
        self.defended: i64 = 0  # what defences take off the total of its threats, where these add up
        self.lost_guard = False
        self.injured = False
        self.moved = False  # a PC that has stepped; a monster that was pushed, and so does not follow
        self.stripped = False
        self.due: i64 = 0  # the guard that it is about to lose, only while the round resolves

    def add_threat(self, source: "Combatant | None", name: str, amount: i64) -> Threat:
        threat = self._threat_cache.for_place(len(self.threats))
        threat.renew(source, name, amount)
        self.threats.append(threat)
        return threat

    def remove_threats_of(self, monster: "Combatant") -> None:
        """Remove the threats that this monster's intention has laid in front of this fighter."""
        place: i64 = len(self.threats)
        while place:
            place -= 1
            if is_from(self.threats[place], monster):
                self.remove_threat(place)

    def remove_threat(self, place: i64) -> None:
        self.threats.pop(place)
        self._threat_cache.vacate(place)
        if not self.threats:
            self.defended = 0

    def health(self) -> i64:
        return self.guard

    def full_health(self) -> i64:
        return max(self.stage.guard + self.guard_change, 0)

    def staying_power(self) -> i64:
        """A monster has its guard again after each injury but the last."""
        return max(self.guard, 0) + max(self.profile.injuries - self.injuries - 1, 0) * self.stage.guard

    def is_injured(self) -> bool:
        return self.injuries > 0

    def pools(self) -> list[Pool]:
        guard = Pool(GUARD, self.guard, self.full_health(), (), True)
        return [guard, Pool(INJURIES, self.injuries, self.profile.injuries)]

    def set_pool(self, name: str, value: i64) -> None:
        if name == GUARD:
            self.guard = value
        else:
            self.set_injuries(max(value, 0))

    def set_injuries(self, injuries: i64) -> None:
        """Set the total. A PC keeps as many of its earlier injuries as fit in it."""
        self.injuries = injuries
        if self.pc:
            while sum(self.levels) > injuries:
                self.levels.pop()
            if sum(self.levels) < injuries:
                self.levels.append(injuries - sum(self.levels))
        self.find_stage()

    def find_stage(self) -> None:
        stages = self.profile.stages
        self.stage = stages[min(self.injuries, i64(len(stages)) - 1)]

    def keep_wounds(self, memory: Memory) -> None:
        self.guard = memory.number("guard", self.guard)
        self.guard_change = memory.number("guard_change", self.guard_change)
        self.injuries = memory.number("injuries", self.injuries)
        self.armour_damage = memory.number("armour_damage", self.armour_damage)
        if self.pc:
            self.levels = memory.numbers("levels", self.levels)
            self.grind = memory.texts("grind", self.grind)
        else:
            self.find_stage()

    def keep(self, memory: Memory) -> None:
        super().keep(memory)
        self.zone = memory.number("zone", self.zone)
        self.threats = memory.records("threats", self.threats, Threat)
        self.defended = memory.number("defended", self.defended) if self.threats else i64(0)
        self.lost_guard = memory.flag("lost_guard", self.lost_guard)
        self.injured = memory.flag("injured", self.injured)
        self.moved = memory.flag("moved", self.moved)
        self.stripped = memory.flag("stripped", self.stripped)
        if self.resists:
            self.kinds_met = memory.texts("kinds_met", self.kinds_met)
        if not self.pc:
            self.eluded = memory.number("eluded", self.eluded)
            self.special_round = memory.number("special_round", self.special_round)
            self.intention.keep(memory)
            if self.on_map and self.intention.declared:
                self.intention.door_to = memory.number("door_to", self.intention.door_to)
                self.intention.opens = memory.flag("opens", self.intention.opens and self.intention.door_to != NOWHERE)

    def present_powers(self) -> list[DarkPower]:
        return self.stage.specials + self.profile.own_powers

    def power_moves(self) -> list[DarkPower]:
        """The powers that it can use as a move in its present stage."""
        if not self.profile.own_powers:
            return self.stage.specials
        return [power for power in self.present_powers() if power.when == ACTION]


@final
class Cost(Record):
    """An agreed cost for a PC's next maneuver: cost rolls, a fixed loss of guard, and friction dice."""

    def __init__(self, payer: Combatant | None = None, rolls: i64 = 0, guard: i64 = 0, friction: i64 = 0) -> None:
        self.payer = payer
        self.rolls = rolls
        self.guard = guard
        self.friction = friction

    def keep(self, memory: Memory) -> None:
        self.payer = memory.fighter("payer", self.payer)
        self.rolls = memory.number("rolls", self.rolls)
        self.guard = memory.number("guard", self.guard)
        self.friction = memory.number("friction", self.friction)


class DarkFight(Fight[Combatant]):
    """The state of the fight as a whole. `flow.Flow` adds the order of play."""

    def __init__(
        self, fighters: list[Combatant], sides: list[Side[Combatant]], scene: Scene, switches: Switches, space: Space
    ) -> None:
        super().__init__(fighters, sides, space)
        self.scene: Final = scene
        self.zones: Zones = scene.zones  # on a map, as the doors and the ground join them now
        self.ways: Zones = scene.zones  # the same for someone who opens the doors
        self.switches: Final = switches
        self.monsters: Final = [fighter for fighter in fighters if not fighter.pc]
        ops = [op for fighter in fighters for power in fighter.powers.listed for op in power.ops]
        self.has_piercing: Final = not all(op.armour for op in ops)
        self.follows_up: Final = self.tracks_powers or any(op.drains for op in ops)
        self.resolving = False  # never true between moves

        self.friction: i64 = 0
        self.friction_roll: list[int] = []
        self.grinds: i64 = 0
        self.spoors: i64 = 0
        self.groups_called: i64 = 0
        self.groups_come: i64 = 0
        self.hazard_looms = False
        self.entries_looming: i64 = 0  # a bit for each friction face whose entry threatens next round
        self.perils_now: i64 = 0  # the same bits for this round; bit 0 is the hazard
        self.costs: list[Cost] = []  # agreed for maneuvers still to come in this round
        self.specials_declared = False  # this flag and the next let most rounds skip a search
        self.pushes_declared = False
        self.released = False  # the GM has said to resolve

    def link_zones(self) -> None:
        """On a map, call this after any change to the doors or the ground."""
        if self.map is not None and self.map.zones is not None:
            links = self.map.zones.links()
            self.zones, self.ways = links.zones, links.ways

    def is_armoured(self, fighter: Combatant) -> bool:
        worn = fighter.stage.armoured and not fighter.stripped
        return worn and fighter.armour_damage < self.switches.armour_durability

    def armour_points(self, fighter: Combatant) -> i64:
        """What the fighter's armour takes off each value in front of it."""
        if self.switches.armour_points and self.is_armoured(fighter):
            return self.switches.armour_points
        return 0

    def lay(self, target: Combatant, source: Combatant | None, name: str, amount: i64) -> Threat:
        """Put a threat in front of a fighter."""
        threat = target.add_threat(source, name, amount)
        if self.switches.armour_points:
            threat.armour = self.armour_points(target)
        return threat

    def armour_changed(self, fighter: Combatant) -> None:
        for threat in fighter.threats:
            threat.armour = i64(0) if threat.pierces() else self.armour_points(fighter)

    def actions_of(self, pc: Combatant) -> i64:
        if pc.effects:
            return max(self.switches.actions_per_turn + self.modifier(pc, ACTIONS), 1)
        return self.switches.actions_per_turn

    def zones_per_move(self, fighter: Combatant) -> i64:
        if fighter.effects:
            return max(self.switches.zones_per_move + self.modifier(fighter, MOVE), 0)
        return self.switches.zones_per_move

    def one_move_away(self, fighter: Combatant) -> list[int]:
        steps = self.zones_per_move(fighter)
        if steps == 1:
            return self.zones.neighbours[fighter.zone]
        return self._within(fighter, steps)

    def _within(self, fighter: Combatant, steps: i64) -> list[int]:
        return [zone for zone in range(len(self.zones.names)) if 0 < self.zones.distance(fighter.zone, zone) <= steps]

    def players_have_begun(self) -> bool:
        return any(pc.status == STANDING and pc.actions < self.actions_of(pc) for pc in self.order)

    def upgraded(self, state: dict[str, Any]) -> dict[str, Any]:
        saved: dict[str, Any] = dict(state["fighters"])
        for monster in self.monsters:
            if "specials_used" in saved.get(monster.name, {}):
                saved[monster.name] = _with_uses_left(monster, saved[monster.name])
        for pc in [fighter for fighter in self.fighters if fighter.pc and fighter.name in saved]:
            saved[pc.name] = {"grind": [one.name for one in self.scene.grind[: state["grinds"]]]} | saved[pc.name]
        return {"perils_now": 0} | super().upgraded(state) | {"fighters": saved}

    def keep_wounds(self, memory: Memory) -> None:
        self.friction = memory.number("friction", self.friction)
        self.spoors = memory.number("spoors", self.spoors)

    def keep(self, memory: Memory) -> None:
        super().keep(memory)
        if self.map is not None:
            self.link_zones()
        self.friction_roll = memory.numbers("friction_roll", self.friction_roll)
        self.grinds = memory.number("grinds", self.grinds)
        self.groups_called = memory.number("groups_called", self.groups_called)
        self.groups_come = memory.number("groups_come", self.groups_come)
        self.hazard_looms = memory.flag("hazard_looms", self.hazard_looms)
        self.entries_looming = memory.number("entries_looming", self.entries_looming)
        self.perils_now = memory.number("perils_now", self.perils_now)
        self.costs = memory.records("costs", self.costs, Cost)
        self.specials_declared = memory.flag("specials_declared", self.specials_declared)
        self.pushes_declared = memory.flag("pushes_declared", self.pushes_declared)
        self.released = memory.flag("released", self.released)
        self.resolving = False  # a move may have stopped in the middle to ask for dice


def _with_uses_left(monster: Combatant, saved: dict[str, Any]) -> dict[str, Any]:
    """Earlier releases saved a place in the profile's powers for each use of a special."""
    used, powers = saved["specials_used"], monster.profile.powers
    left = {power.uses_key: power.uses - used.count(place) for place, power in enumerate(powers) if power.uses}
    return saved | left


DarkMove = Move[DarkFight, Combatant]


class Tactic:
    """How a fighter chooses when no person chooses for it. Each fighter has its own."""

    def move(self, fight: DarkFight, fighter: Combatant) -> AnyMove:
        raise NotImplementedError

    def pays_lower(self, fight: DarkFight, pc: Combatant, low: i64, high: i64) -> bool:
        """Whether to pay the lower die of a cost roll, which adds a friction die."""
        return True


def is_from(threat: Threat, monster: Combatant) -> bool:
    """Whether the threat is part of this monster's intention."""
    return threat.intended and threat.source is monster


def tally(tallies: list[int], place: i64, amount: i64) -> None:
    """Add to a tally. When compiled, this is several times as fast as `+=` on the list."""
    so_far: i64 = tallies[place]
    tallies[place] = so_far + amount
