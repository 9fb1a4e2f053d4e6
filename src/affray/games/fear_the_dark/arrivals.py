"""Where those whom the GM adds to a fight arrive."""

from typing import cast

from affray.game_api.protocol import Encounter
from affray.game_api.roster import enlist
from affray.games.fear_the_dark import sheet as stated
from affray.games.fear_the_dark.rules.state import DarkFight


def arrival_zone(encounter: Encounter, newcomers: list[str]) -> str:
    """[ours] Where their side started, if possible apart from its enemies."""
    built, sheets = enlist(encounter)
    fight, own = cast(DarkFight, built), [cast(stated.Sheet, sheets[name]) for name in newcomers]
    if any(sheet.zone or sheet.cell for sheet in own) or (encounter.map is not None and not encounter.map.zones):
        return ""  # in the rooms of a map, a side already starts together
    side = next(fighter.side for fighter in fight.fighters if fighter.name in newcomers)
    others = [fighter for fighter in fight.fighters if fighter.name not in newcomers and fighter.arrives >= 0]
    hostile = {fighter.zone for fighter in others if fighter.side is not side}
    starts = [fighter.zone for fighter in others if fighter.side is side]
    return fight.zones.names[min(starts, key=lambda zone: zone in hostile, default=0)]
