"""Builds a fight from an encounter."""

from typing import cast

from affray.engine.map.layout import HUGE, LARGE, ORDINARY, TINY
from affray.formats.words import fold
from affray.game_api.protocol import Encounter, Roster
from affray.games.tarnished_tale import sheet as stated
from affray.games.tarnished_tale.derive import derive, derive_powers, derive_switches
from affray.games.tarnished_tale.rules.between import TaleBetween
from affray.games.tarnished_tale.rules.flow import Flow
from affray.games.tarnished_tale.rules.powers import TalePowers
from affray.games.tarnished_tale.rules.profile import Profile
from affray.games.tarnished_tale.rules.state import MELEE, Character, Tactic, TaleFight
from affray.games.tarnished_tale.rules.tactics.plain import Plain
from affray.games.tarnished_tale.rules.tactics.plain_on_map import PlainOnMap
from affray.games.tarnished_tale.rules.tactics.smart import TEMPERAMENTS, Smart
from affray.games.tarnished_tale.rules.tactics.smart_on_map import SmartOnMap

SIZES = {"tiny": TINY, "medium": ORDINARY, "large": LARGE, "huge": HUGE}


def build(encounter: Encounter, roster: Roster) -> TaleFight:
    scene, surprising = cast(stated.Scene, encounter.scene), _granted_surprise(encounter)
    rules = cast(stated.Switches, encounter.rules)
    characters = []
    profiles: dict[int, Profile] = {}
    for number, (entry, sheet) in enumerate(roster.entries, 1):
        far_cell = MELEE + number if rules.distances else MELEE
        if (profile := profiles.get(id(sheet))) is None:
            profile = profiles[id(sheet)] = derive(sheet, rules)
            profile.number = len(profiles)
        tactic = _tactic(entry.tactic, roster.grid is not None)
        characters.append(Character(entry, profile, tactic, entry.name in surprising, far_cell))
        characters[-1].give_powers(derive_powers(sheet, rules))
        characters[-1].size = SIZES[sheet.size]
    fight = Flow(characters, roster.sides, derive_switches(rules), roster.grid)
    fight.powers = TalePowers(fight)
    fight.between = TaleBetween(fight)
    fight.hidden = None if scene.hidden is None else roster.side(scene.hidden)
    fight.ambush = None if scene.ambush is None else roster.side(scene.ambush)
    return fight


def _tactic(name: str, on_map: bool) -> Tactic:
    if on_map:
        return PlainOnMap() if name == "plain" else SmartOnMap(TEMPERAMENTS[name])
    return Plain() if name == "plain" else Smart(TEMPERAMENTS[name])


def _granted_surprise(encounter: Encounter) -> set[str]:
    """The names of those who enter with surprise. A side's name covers only those of it who arrive first."""
    named = set(map(fold, cast(stated.Scene, encounter.scene).surprise))
    granted = set()
    for side, sheets in encounter.sides.items():
        first = min(sheet.arrives for sheet in sheets)
        for sheet in cast(list[stated.Sheet], sheets):
            whole = sheet.surprise or fold(sheet.name) in named or (fold(side) in named and sheet.arrives == first)
            granted |= {name for name in sheet.names() if whole or (named and fold(name) in named)}
    return granted
