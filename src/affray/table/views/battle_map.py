"""The fighters on a map, and their cells in words."""

from functools import lru_cache

from affray.engine.fight import AnyFight, everyone
from affray.engine.fighters import Fighter
from affray.game_api.map_view import Token, has_facing
from affray.game_api.protocol import AnyGame
from affray.game_api.seats import Fact
from affray.i18n import Joined, Label, msg, msg_in
from affray.table.fog import is_on_map

_INITIALS = {
    "north": msg_in("compass", "N"),
    "north-east": msg_in("compass", "NE"),
    "east": msg_in("compass", "E"),
    "south-east": msg_in("compass", "SE"),
    "south": msg_in("compass", "S"),
    "south-west": msg_in("compass", "SW"),
    "west": msg_in("compass", "W"),
    "north-west": msg_in("compass", "NW"),
}


def on_the_map(fight: AnyFight) -> list[Fighter]:
    return [one for one in everyone(fight) if is_on_map(one)]


def cell_fact(one: Token, game: AnyGame) -> Fact:
    return _cell_fact(one.cell, one.facing if one.status == "standing" and has_facing(game) else "")


@lru_cache(maxsize=1024)
def _cell_fact(cell: str, facing: str) -> Fact:
    if not facing:
        return Fact(Label("Cell"), cell)
    return Fact(Label("Cell"), Joined([cell, _INITIALS[facing]]), msg("facing {direction}", direction=Label(facing)))
