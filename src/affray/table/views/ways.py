"""The ways that fighters have just walked, as far as one seat saw them."""

from collections.abc import Iterable, Iterator

from affray.engine.fight import everyone
from affray.engine.fighters import Fighter
from affray.engine.log import Event
from affray.game_api.seats import Eyes
from affray.table.live import Seat, Table

_MOST_MOVES = 12


def latest_ways(table: Table, seat: Seat) -> dict[str, list[str]]:
    """The cells walked since a person last acted, by the name that the seat knows."""
    eyes, rows = table.eyes(seat), table.timeline.history(_MOST_MOVES)
    events = [event for row in rows if row.id > table.head.undo_to for event in row.events]
    ways: dict[str, list[str]] = {}
    for who, way, known in _walks(table, eyes, events):
        before = ways.get(who, [])
        ways[who] = before + way[1:] if known == way and before[-1:] == way[:1] else known
    return {eyes.name(one): ways[one.name] for one in everyone(table.fight) if one.name in ways and eyes.sees(one)}


def halfway(table: Table, eyes: Eyes) -> dict[Fighter, str]:
    """Where those who walk in a move that waits for an answer have got to. Empty for one whom the seat cannot see.

    The fight itself is as it was before that move.
    """
    if table.head.question is None:
        return {}
    cells = {who: known[-1] if known else "" for who, _, known in _walks(table, eyes, table.head.events)}
    return {one: cells[one.name] for one in everyone(table.fight) if one.name in cells and eyes.sees(one)}


def _walks(table: Table, eyes: Eyes, events: Iterable[Event]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Who walked, its way, and the last cells of that way which the seat knows."""
    fighters = everyone(table.fight)
    hero_teams = {one.side.team for one in fighters if one.pc}
    own_teams = {one.side.team for one in fighters if one.name in eyes.own} or hero_teams
    own = {one.name for one in fighters if eyes.gm or one.side.team in own_teams}
    for event in events:
        if "way" in event:
            who, way = event["who"], event["way"]
            # What was in sight is noted for all heroes together, so rival parties are told none of it.
            known = len(way) if who in own else event["steps_seen"] if len(hero_teams) <= 1 else 0
            yield who, way, way[len(way) - known :]
