"""Building a fight from an encounter's sheets, scene and switches."""

from functools import cached_property
from typing import Any, cast, get_args

from affray.engine.fighters import Entry, Side
from affray.engine.map.painted_zones import PaintedZones
from affray.engine.map.zones import Zones
from affray.formats.words import fold
from affray.game_api.map_building import cell_named
from affray.game_api.placing import team_starts
from affray.game_api.protocol import Encounter, Roster
from affray.games.fear_the_dark import sheet as stated
from affray.games.fear_the_dark.build_powers import from_attack, from_power, from_special, power_words
from affray.games.fear_the_dark.rules import profile as rules
from affray.games.fear_the_dark.rules.between import DarkBetween
from affray.games.fear_the_dark.rules.flow import Flow
from affray.games.fear_the_dark.rules.painted import follow_token
from affray.games.fear_the_dark.rules.power_data import Condition, DarkPower
from affray.games.fear_the_dark.rules.powers import DarkPowerRules
from affray.games.fear_the_dark.rules.readings import Matches
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Tactic
from affray.games.fear_the_dark.rules.tactics.estimates import Estimates, Temperament
from affray.games.fear_the_dark.rules.tactics.monster import SmartMonster
from affray.games.fear_the_dark.rules.tactics.plain import Plain
from affray.games.fear_the_dark.rules.tactics.smart import Smart
from affray.games.fear_the_dark.switches import Switches
from affray.games.fear_the_dark.zone_plan import ONE_ZONE, cells_by_zone
from affray.i18n import Label, ThingName

EVENTS: tuple[stated.Event, ...] = get_args(stated.Event)
FACES: tuple[stated.Face, ...] = get_args(stated.Face)
EVENT_NAMES = ("Respite", "The grind", "Inventory mishap", "Environment", "Spoor", "Encounter")
EVENT_TALLIES = tuple(Label(name.lower()) for name in EVENT_NAMES)
OWN_EVENT = "Event"

_TEMPERAMENTS = {
    "smart": Temperament(aggression=1.0, caution=1.0, care=1.0, mobility=1.0),
    "brute": Temperament(aggression=2.5, caution=0.3, care=0.2, mobility=0.3),
    "coward": Temperament(aggression=0.8, caution=2.5, care=0.2, mobility=1.5),
    "guardian": Temperament(aggression=1.0, caution=0.8, care=3.0, mobility=0.5),
    "skirmisher": Temperament(aggression=1.0, caution=1.0, care=0.5, mobility=3.0),
}


def build(encounter: Encounter, roster: Roster) -> DarkFight:
    scene, switches = cast(stated.Scene, encounter.scene), cast(Switches, encounter.rules)
    builder = _FighterBuilder(encounter, roster, scene, switches)
    built = _scene(scene, builder.zones)
    players = next((entry.side for entry, _ in roster.entries if entry.pc), roster.sides[0])
    monsters = next(side for side in reversed(roster.sides) if side is not players)
    for entry, sheet in list(roster.entries):
        builder.enlist(entry, sheet)
    built.wandering = [builder.reserve(group, monsters) for group in scene.wandering]
    fighters = [builder.fighters[entry.name] for entry, _ in roster.entries]
    fight = Flow(fighters, roster.sides, built, builder.rules, roster.grid or builder.zones)
    if builder.painted is not None:
        _put_on_map(fight, builder.painted, roster, bool(encounter.map and encounter.map.zones))
    fight.powers = DarkPowerRules(fight)
    fight.between = DarkBetween(fight)
    fight.friction = scene.friction
    return fight


def _put_on_map(fight: DarkFight, zones: PaintedZones, roster: Roster, is_painted: bool) -> None:
    """Give each fighter its zone, and the cell around which the engine finds it room."""
    field = fight.map
    assert field is not None
    field.zones = zones
    fight.link_zones()
    sheets = {entry.name: sheet for entry, sheet in roster.entries}
    cells = {
        one: cell_named(field.layout, cell) if cell else zones.middles[one.zone]
        for one in fight.fighters
        if (cell := sheets[one.name].start_of(one.name).cell) or sheets[one.name].zone or is_painted
    }
    # Rooms have no order that the GM chose, so the sides start apart, as in the other games.
    starts = {} if is_painted else team_starts(field, cells)  # type: ignore[arg-type]
    for fighter in fight.fighters:
        fighter.cell = cells[fighter] if fighter in cells else starts[fighter.side.team]
        follow_token(fight, field, fighter)


class _FighterBuilder:
    """Makes the fighters, including those that they can summon."""

    def __init__(self, encounter: Encounter, roster: Roster, scene: stated.Scene, switches: Switches) -> None:
        self.encounter = encounter
        self.roster, self.switches, self.rules = roster, switches, compiled_switches(switches)
        cells = {} if roster.grid is None else cells_by_zone(encounter, roster.grid)
        names: list[str] = [ThingName(name) for name in cells or scene.zones or [ONE_ZONE]]
        links = [(_zone(names, near), _zone(names, far)) for near, far in scene.links]
        self.zones = Zones(names, links)
        self.painted = None if roster.grid is None else PaintedZones(roster.grid, names, list(cells.values()), links)
        self.fighters: dict[str, Combatant] = {}
        self.waves = 0

    def enlist(self, entry: Entry, sheet: stated.Sheet) -> None:
        stages = [self._stage(stated.Stage(), None, sheet, entry.side)]
        for stage in sheet.stages():
            stages.append(self._stage(stage, stages[-1], sheet, entry.side))
        most = self.switches.out_at_total if entry.pc else injuries_to_fall(sheet)
        powers = [from_power(power, power_words(sheet, self.encounter)) for power in sheet.powers]
        profile = rules.Profile(stages, powers, most, sheet.defend, sheet.range, sheet.attributes)
        profile.least_guard = int(self.switches.injury_at_zero)
        profile.kind = sheet.kind or ""
        profile.placed = sheet.zone is not None or bool(self.painted and sheet.cell)
        zone = max(_zone(self.zones.names, sheet.zone), 0)
        self.fighters[entry.name] = Combatant(entry, profile, zone, self._tactic(entry))
        self.fighters[entry.name].give_powers([power for power in profile.powers if power.special])

    def _tactic(self, entry: Entry) -> Tactic:
        if entry.tactic == "plain":
            return Plain()
        if not entry.pc:
            return SmartMonster(_TEMPERAMENTS[entry.tactic])
        return Smart(_TEMPERAMENTS[entry.tactic], self._estimates)

    @cached_property
    def _estimates(self) -> Estimates:
        return Estimates(self.rules, self.switches.out_at_total)

    def reserve(self, sheets: list[stated.Sheet], side: Side[Any]) -> list[int]:
        """Enlist fighters who wait until a rule brings them in, and return their indices on the roster."""
        self.waves += bool(sheets)
        wave = f"wave {self.waves}"
        first = len(self.roster.entries)
        names = {entry.name for sheet in sheets for entry in self.roster.reserve(sheet, side, wave)}
        added = self.roster.entries[first:]  # also those whom their powers can summon
        for entry, sheet in added:
            self.enlist(entry, sheet)
        return [place for place, (entry, _) in enumerate(added, first) if entry.name in names]

    def _stage(
        self, changes: stated.Stage, before: rules.Stage | None, sheet: stated.Sheet, side: Side[Any]
    ) -> rules.Stage:
        if before is None:
            attacks = [from_attack(attack, sheet) for attack in sheet.attacks]
            specials = [self._special(special, sheet, side) for special in sheet.specials]
            return rules.Stage("", sheet.guard, sheet.armoured, sheet.attack, attacks, specials)
        return rules.Stage(
            ThingName(changes.name or ""),
            before.guard if changes.guard is None else changes.guard,
            before.armoured if changes.armoured is None else changes.armoured,
            before.attack if changes.attack is None else changes.attack,
            before.attacks if changes.attacks is None else [from_attack(attack, sheet) for attack in changes.attacks],
            before.specials
            if changes.specials is None
            else [self._special(one, sheet, side) for one in changes.specials],
        )

    def _special(self, special: stated.Special, sheet: stated.Sheet, side: Side[Any]) -> DarkPower:
        return from_special(special, sheet, self.reserve(special.summons, side))


def injuries_to_fall(sheet: stated.Sheet) -> int:
    return sheet.injuries if isinstance(sheet.injuries, int) else len(sheet.injuries) + 1


def _zone(names: list[str], name: str | None) -> int:
    return rules.NOWHERE if name is None else [fold(known) for known in names].index(fold(name))


def _condition(condition: stated.Condition | None) -> Condition | None:
    if condition is None:
        return None
    return Condition(ThingName(condition.name), condition.changes(), condition.rounds, True)


def _scene(scene: stated.Scene, zones: Zones) -> rules.Scene:
    built = rules.Scene(zones, [_entry(face, scene.events.get(event)) for face, event in enumerate(FACES, 1)])
    built.environment = [_peril(peril, zones) for peril in scene.environment]
    built.base_friction = scene.base_friction
    built.grind = list(filter(None, map(_condition, scene.grind)))
    built.mishap = _condition(scene.mishap)
    built.hazard = None if scene.hazard is None else rules.Peril("hazard", scene.hazard)
    return built


def _peril(peril: stated.Peril, zones: Zones) -> rules.Peril:
    built = rules.Peril(ThingName(peril.name), peril.damage)
    built.condition, built.zone = _condition(peril.condition), _zone(zones.names, peril.zone)
    built.kind = peril.kind or ""
    built.first_round, built.every = peril.first_round, peril.every
    return built


def _entry(face: int, entry: stated.FrictionEntry | None) -> rules.FrictionEntry | None:
    if entry is None:
        return rules.FrictionEntry(EVENT_NAMES[face - 1], face) if face <= len(EVENTS) else None
    event = 0 if entry.like is None else EVENTS.index(entry.like) + 1
    usual = EVENT_NAMES[(event or face) - 1] if (event or face) <= len(EVENTS) else OWN_EVENT
    built = rules.FrictionEntry(ThingName(entry.name) if entry.name else usual, event)
    built.text, built.condition, built.friction = ThingName(entry.text), _condition(entry.condition), entry.friction
    built.peril = None if entry.damage is None else rules.Peril(built.name, entry.damage)
    return built


def compiled_switches(switches: Switches) -> rules.Switches:
    built = rules.Switches()
    built.actions_per_turn = switches.actions_per_turn
    built.zones_per_move = switches.zones_per_move
    built.action_dice, built.action_sides = switches.action_dice.groups[0]
    built.damage_adds_up = switches.damage == "sum"
    built.armour_picks_die = switches.armour_effect == "die"
    built.armour_points = 0 if switches.armour_effect == "die" else switches.armour_effect
    built.one_threat = switches.defence == "one_threat"
    built.armour_durability = switches.armour_durability
    built.felled_monsters_strike = switches.felled_monsters_strike
    built.monsters_pursue = switches.monsters_pursue
    built.guard_after_injury = {"keep": rules.KEEP, "zero": rules.ZERO, "full": rules.FULL}[switches.guard_after_injury]
    built.injury_dice, built.injury_sides = switches.injury_dice.groups[0]
    built.smallest_up_to, built.median_up_to = map(int, switches.injury_bands.split("/"))
    built.lower_die_friction = switches.lower_die_friction
    built.friction_sides, built.matches = switches.friction_die, Matches(switches.friction_match)
    built.fatal_level = switches.fatal_level
    built.friction_per_round = switches.friction_per_round
    built.second_draft = switches.friction_draft == "second"
    built.breather_guard, built.breather_turns = switches.breather_guard, switches.breather_turns
    built.night_ends_grind, built.night_mends_armour = switches.night_ends_grind, switches.night_mends_armour
    return built
