"""Builds a fight from an encounter."""

from typing import cast

from affray.engine.fighters import Entry
from affray.game_api.power_building import word_among
from affray.game_api.protocol import Encounter, Roster
from affray.games.dark_eye import sheet as stated
from affray.games.dark_eye.custom import Custom
from affray.games.dark_eye.derive import derive, surroundings
from affray.games.dark_eye.rules.between import DarkEyeBetween
from affray.games.dark_eye.rules.fate import QUESTIONS
from affray.games.dark_eye.rules.floor_plan import in_cells
from affray.games.dark_eye.rules.flow import Flow
from affray.games.dark_eye.rules.powers import DarkEyePowers
from affray.games.dark_eye.rules.profile import Profile
from affray.games.dark_eye.rules.situations import OF_A_FIGHTER, OF_THE_GROUND
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.switches import Switches
from affray.games.dark_eye.rules.tactics.plain import Plain
from affray.games.dark_eye.rules.tactics.smart import Smart

SHOOTING_DISTANCE = 20
DOOR_DETOUR = 4  # the cells that a way goes round to spare opening a door


def build(encounter: Encounter, roster: Roster) -> DarkEyeFight:
    rules, scene = cast(stated.Switches, encounter.rules), cast(stated.Scene, encounter.scene)
    profiles: dict[int, Profile] = {}  # the copies of a sheet share one
    fighters: list[DarkEyeFighter] = []
    for (entry, sheet), place in zip(roster.entries, _places(roster.entries, scene, rules), strict=True):
        if id(sheet) not in profiles or sheet.count is None:
            profiles[id(sheet)] = derive(sheet, rules, cast(Custom, encounter.custom), entry.pc)
        profile = profiles[id(sheet)]
        tactic = Plain() if entry.tactic == "plain" else Smart(profile, entry.tactic)
        fighters.append(DarkEyeFighter(entry, profile, tactic, place))
    switches = Switches(
        rules.ambush_action,
        rules.stand_up == "free",
        rules.distances or roster.grid is not None,
        QUESTIONS.index(rules.questions),
    )
    switches.full_stabilising = rules.stabilise == "full"
    switches.regeneration, switches.short_rest_minutes = rules.regeneration, rules.short_rest_minutes
    switches.hit_zones = rules.hit_zones
    switches.botch_tables, switches.critical_tables = rules.botch_tables, rules.critical_tables
    fight = Flow(fighters, roster.sides, switches, surroundings(scene), scene.room, roster.grid)
    fight.reach = rules.attack_distance
    if fight.map is not None:
        fight.map.door_cost = DOOR_DETOUR
        fight.reach_in_cells = in_cells(fight.map, fight.reach)
        for ground in fight.map.grid.grounds:
            if known := ground.situation and word_among(ground.situation, list(OF_THE_GROUND)):
                fight.grounds[ground.situation] = OF_THE_GROUND[known]
    fight.powers = DarkEyePowers(fight)
    fight.between = DarkEyeBetween(fight)
    fight.cover = OF_A_FIGHTER[f"{scene.cover} cover"] if scene.cover else 0
    fight.ambush = None if scene.ambush is None else roster.side(scene.ambush)
    fight.surprise = [roster.side(name) for name in scene.surprise]
    return fight


def _places(entries: list[tuple[Entry, stated.Sheet]], scene: stated.Scene, rules: stated.Switches) -> list[int]:
    """Each fighter's starting place: its own `position`, or 0 for the first team and a distance for the others.

    The distance is the scene's, or else depends on whether anyone has a ranged weapon in hand.
    """
    if not rules.distances:
        return [0] * len(entries)
    distance = scene.distance
    if distance is None:
        shooting = any(sheet.weapons and sheet.carried()[0].ranged for _, sheet in entries)
        distance = SHOOTING_DISTANCE if shooting else 0
    usual = [0 if entry.side.team == 0 else distance for entry, _ in entries]
    return [
        place if sheet.position is None else sheet.position for place, (_, sheet) in zip(usual, entries, strict=True)
    ]
