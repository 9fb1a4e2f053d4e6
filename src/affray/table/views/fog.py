"""A fight's map as one seat knows it."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from affray.engine.fight import everyone
from affray.engine.fighters import Fighter
from affray.game_api.map_view import (
    IN_SIGHT,
    REMEMBERED,
    UNKNOWN,
    MapView,
    Token,
    Zone,
    ground_rows,
    legend_of,
    map_view,
)
from affray.game_api.seats import Eyes
from affray.table.fog import OPEN, Fog
from affray.table.live import Seat, Table
from affray.table.views.battle_map import on_the_map


def known_cells(table: Table, seat: Seat) -> frozenset[int] | None:
    """The cells that a seat sees or has seen. None if it knows the whole map."""
    fog, eyes = table.runner.fog, table.eyes(seat)
    if fog is None or eyes.gm or not fog.on:
        return None
    ground = fog.seen(_teams(fog, eyes), _in_sight(table, fog, eyes)).ground
    return frozenset(cell for cell, mark in enumerate(ground) if mark != UNKNOWN)


def on_seats_map(table: Table, eyes: Eyes) -> list[Fighter]:
    """Those whose cells a seat may know: its own side, and whoever stands where it has sight."""
    fog = table.runner.fog
    if fog is None:
        return []
    here = [one for one in on_the_map(table.fight) if eyes.sees(one)]
    if eyes.gm or (fog.field.zones is not None and not fog.on):
        return here
    teams, cells = _teams(fog, eyes), _in_sight(table, fog, eyes) if fog.on else range(fog.field.layout.count)
    return [one for one in here if one.side.team in teams or fog.shows(one, cells)]


def seat_map(table: Table, eyes: Eyes, tokens: Collection[Token] = ()) -> MapView | None:
    fog, stated = table.runner.fog, table.encounter.map
    if fog is None or stated is None:
        return None
    grid, layout = fog.field.grid, fog.field.layout
    view = map_view(grid, stated, tokens, fog.field.zones)
    if eyes.gm:
        return view
    marks = list("".join(view.ground))
    if fog.on:
        now = _in_sight(table, fog, eyes)
        marks, doors = fog.seen(_teams(fog, eyes), now)
        no_floor = {UNKNOWN, *(ground.mark for ground in grid.grounds if ground.is_wall)}
        floor = (cell for cell, mark in enumerate(marks) if mark not in no_floor)
        zones = [Zone(one.name, [at for at in one.cells if marks[layout.named(at)] != UNKNOWN]) for one in view.zones]
        view = replace(
            view,
            walls=fog.sight.walls_beside(floor) if view.walls else [],
            doors=[
                replace(one, open=mark == OPEN) for one, mark in zip(view.doors, doors, strict=True) if mark != UNKNOWN
            ],
            zones=[zone for zone in zones if zone.cells],
            sight=_sight(fog, now, marks),
        )
    shown = _without_hidden_ground(table, fog, marks)
    return replace(view, ground=ground_rows(grid, shown), legend=legend_of(grid, shown))


def players_sight(table: Table) -> list[str]:
    """The `sight` of the shared screen's map."""
    fog, eyes = table.runner.fog, table.eyes(())
    if fog is None or not fog.on:
        return []
    now = _in_sight(table, fog, eyes)
    return _sight(fog, now, fog.seen(_teams(fog, eyes), now).ground)


def _sight(fog: Fog, now: frozenset[int], marks: list[str]) -> list[str]:
    return ground_rows(fog.field.grid, _sight_marks(now, "".join(marks)))


@lru_cache(maxsize=4)
def _sight_marks(now: frozenset[int], marks: str) -> str:
    sight = list(marks.translate({ord(mark): REMEMBERED for mark in set(marks) - {UNKNOWN}}))
    for cell in now:
        sight[cell] = IN_SIGHT
    return "".join(sight)


def _teams(fog: Fog, eyes: Eyes) -> set[int]:
    heroes = [one for one in everyone(fog.fight) if (one.name in eyes.own if eyes.own else one.pc and eyes.sees(one))]
    return {one.side.team for one in heroes} or {fog.fight.sides[0].team}


def _in_sight(table: Table, fog: Fog, eyes: Eyes) -> frozenset[int]:
    return fog.in_sight(_teams(fog, eyes), table.runner.masks)


def _without_hidden_ground(table: Table, fog: Fog, marks: list[str]) -> str:
    """Hidden ground has the mark that it looks like, but for the cells where the players saw it set off."""
    looks = {ground.mark: ground.looks_like for ground in fog.field.grid.grounds if ground.looks_like}
    if not looks:
        return "".join(marks)
    found = {(fog.field.layout.named(one["cell"]), one["mark"]) for one in table.timeline.events("ground_found")}
    return "".join([mark if (cell, mark) in found else looks.get(mark, mark) for cell, mark in enumerate(marks)])
