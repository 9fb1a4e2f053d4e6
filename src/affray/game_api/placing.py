"""Puts the fighters of a new fight on its map."""

from collections.abc import Iterable, Iterator, Mapping

from affray.engine.battle_map import BattleMap
from affray.engine.fighters import STANDING, WAITING, Fighter
from affray.engine.map.grid import Grid
from affray.engine.map.layout import OFF_MAP, ORDINARY
from affray.engine.map.search import KEEPS_DOORS_SHUT, UNLIMITED
from affray.game_api.compass import direction_named
from affray.game_api.map_building import cell_named
from affray.game_api.sheets import Sheet

_MOST_TRIED = 500  # cells, in the search for a start in sight of the other sides
_SPREAD = 8  # how far a fighter stands from its side's start to keep to plain ground


def place_fighters(field: BattleMap[Fighter], sheets: Mapping[str, Sheet]) -> Iterator[Fighter]:
    """Give each fighter a cell and a facing. Yield those for whom there is no room."""
    own = {one: sheets[one.name].start_of(one.name) for one in field.fighters}
    stated = {one: cell_named(field.layout, start.cell) for one, start in own.items() if start.cell}
    starts = team_starts(field, stated) if field.zones is None else {}  # with zones, the game has chosen the cells
    here = [fighter for fighter in field.fighters if fighter.status == STANDING]
    for fighter in field.fighters:
        fighter.cell = stated.get(fighter, starts.get(fighter.side.team, fighter.cell))
    for fighter in here:
        fighter.status = WAITING  # so that it takes up no room yet
    # The first on each stated cell comes before any copy can spill onto that cell.
    firsts = {stated[fighter]: fighter for fighter in reversed(here) if fighter in stated}
    for fighter in sorted(here, key=lambda one: (firsts.get(one.cell) is not one, one not in stated)):
        free = field.nearest_free(fighter, fighter.cell)
        if starts and fighter not in stated and free != OFF_MAP and not _is_plain(field.grid, free):
            free = next(_plain_places(field, fighter), free)
        fighter.status = STANDING
        if free == OFF_MAP:
            yield fighter
        else:
            fighter.cell = free
    for fighter in field.fighters:
        if facing := own[fighter].facing:
            fighter.heading = direction_named(field.layout, facing)
        else:
            face_nearest_enemy(field, fighter)


def face_nearest_enemy(field: BattleMap[Fighter], fighter: Fighter) -> None:
    enemies = [other for other in field.fighters if other.status == STANDING and other.side.team != fighter.side.team]
    if enemies:
        nearest = min(enemies, key=lambda enemy: field.layout.distance(fighter.cell, enemy.cell))
        field.face(fighter, nearest.cell, nearest.size)


def face_what_is_seen(field: BattleMap[Fighter], fighters: Iterable[Fighter], sheets: Mapping[str, Sheet]) -> None:
    """Turn the heroes and allies among these, unless their sheets give a facing, so that it gives no foe away.

    Each faces the nearest enemy that its side sees, or else the middle of the map.
    """
    layout, teams = field.layout, {one.side.team for one in field.fighters if one.pc}
    standing = [one for one in field.fighters if one.status == STANDING and not one.hidden]
    for fighter in fighters:
        team = fighter.side.team
        if team not in teams or sheets[fighter.name].start_of(fighter.name).facing:
            continue
        friends = [one for one in standing if one.side.team == team]
        enemies = [one for one in standing if one.side.team != team and not one.concealed]
        enemies.sort(key=lambda enemy: layout.distance(fighter.cell, enemy.cell))
        seen = next((enemy for enemy in enemies if any(field.sees(friend, enemy) for friend in friends)), None)
        fighter.heading = 0  # for one who stands in the middle
        if seen is None:
            field.face(fighter, layout.cell_at(layout.columns // 2, layout.rows // 2))
        else:
            field.face(fighter, seen.cell, seen.size)


def team_starts(field: BattleMap[Fighter], stated: dict[Fighter, int]) -> dict[int, int]:
    """Where each team's unplaced fighters gather: by its first placed one, or far from the others."""
    starts = {fighter.side.team: cell for fighter, cell in reversed(stated.items())}
    for team in dict.fromkeys(fighter.side.team for fighter in field.fighters):
        if team not in starts:
            costs = [_costs_from(field, cell) for cell in starts.values()] or [_from_an_end(field)]
            apart = {cell: min(one.get(cell, 0) for one in costs) for cell in costs[0]}
            starts[team] = _far_place(field.grid, apart, list(starts.values()))
    return starts


def _far_place(grid: Grid, apart: dict[int, int], others: list[int]) -> int:
    """The farthest plain cell, or one nearly as far that another side sees: the farthest is often behind a wall."""
    farthest = max(apart.values())
    plain = [cell for cell in apart if 2 * apart[cell] >= farthest and _is_plain(grid, cell)]
    cells = sorted(plain or apart, key=lambda cell: (-apart[cell], cell))
    nearly = (cell for cell in cells[:_MOST_TRIED] if 3 * apart[cell] >= 2 * farthest)
    return next((cell for cell in nearly if any(grid.sees(other, cell) for other in others)), cells[0])


def _is_plain(grid: Grid, cell: int) -> bool:
    ground = grid.ground(cell)
    return ground.cost == 1 and not (ground.is_water or ground.is_door or ground.power or ground.obscures)


def _plain_places(field: BattleMap[Fighter], fighter: Fighter) -> Iterator[int]:
    """The free, plain cells near the fighter's own, nearest first. A side that starts in water stays there."""
    grid, search = field.grid, field.search
    if _is_plain(grid, fighter.cell):
        search.begin(ORDINARY, KEEPS_DOORS_SHUT)
        search.run(fighter.cell, _SPREAD)
        for cell in sorted(search.reached, key=search.cost):
            if _is_plain(grid, cell) and grid.fits(cell, fighter.size) and field.has_room(fighter, cell):
                yield cell


def _costs_from(field: BattleMap[Fighter], start: int) -> dict[int, int]:
    field.search.begin(ORDINARY, 0)
    field.search.run(start, UNLIMITED)
    grid, search = field.grid, field.search
    return {cell: search.cost(cell) for cell in search.reached if cell == start or not grid.ground(cell).is_door}


def _from_an_end(field: BattleMap[Fighter]) -> dict[int, int]:
    """The costs from one end of the largest connected area, whose other end is then the first team's place."""
    largest: dict[int, int] = {0: 0}
    seen: set[int] = set()
    for cell in range(field.layout.count):
        if cell not in seen and field.grid.fits(cell):
            area = _costs_from(field, cell)
            largest = area if not seen or len(area) > len(largest) else largest
            seen.update(area)
    return _costs_from(field, max(largest, key=lambda cell: (largest[cell], cell)))
