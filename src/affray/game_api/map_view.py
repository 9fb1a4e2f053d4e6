"""A map as plain data, for the API and for whatever draws it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from affray.engine.fighters import STATUS_WORDS, Fighter
from affray.engine.map.grid import Grid
from affray.engine.map.ground import Ground
from affray.engine.map.painted_zones import PaintedZones
from affray.game_api.map_building import cells_named
from affray.game_api.map_sheets import Map, Point
from affray.game_api.protocol import AnyGame
from affray.i18n import Label

SIZES = ("tiny", "ordinary", "large", "huge")
UNKNOWN = " "  # the mark of a cell that the reader knows nothing of
IN_SIGHT, REMEMBERED = ".", "-"


@dataclass(frozen=True)
class GroundKind:
    mark: str
    name: str
    like: str  # the mark of the usual ground that is most like it
    water: bool = False  # it is drawn as water


@dataclass(frozen=True)
class ThinDoor:
    start: Point
    end: Point
    open: bool


@dataclass(frozen=True)
class Zone:
    name: str
    cells: list[str]


@dataclass(frozen=True)
class Token:
    """A fighter on the map. `name` is that of its card."""

    name: str
    cell: str
    covers: list[str]  # every cell that it takes up
    size: str
    facing: str
    status: str
    team: int


@dataclass(frozen=True)
class MapView:
    grid: str  # hex or square
    columns: int
    rows: int
    scale: float
    ground: list[str]  # for each row, the mark of each cell as it is now
    legend: list[GroundKind]
    walls: list[tuple[Point, ...]]
    doors: list[ThinDoor]
    zones: list[Zone]
    fighters: list[Token]
    sight: list[str] = field(default_factory=list)  # under fog, rows of IN_SIGHT, REMEMBERED and UNKNOWN


def map_view(grid: Grid, stated: Map, tokens: Iterable[Token] = (), played: PaintedZones | None = None) -> MapView:
    """`played` are the zones of a fight that moves by them, which has some even if the map paints none."""
    layout = grid.layout
    zones = {name: cells_named(layout, ", ".join(parts)) for name, parts in stated.zones.items() if parts}
    if played is not None and len(played.names) > 1:
        zones = dict(zip(played.names, played.cells, strict=True))
    marks = marks_of(grid)
    return MapView(
        grid="hex" if layout.hexes else "square",
        columns=layout.columns,
        rows=layout.rows,
        scale=grid.scale,
        ground=ground_rows(grid, marks),
        legend=legend_of(grid, marks),
        walls=stated.walls,
        doors=[ThinDoor(door.start, door.end, place in grid.opened) for place, door in enumerate(stated.doors)],
        zones=[Zone(Label(name), [layout.name(cell) for cell in cells]) for name, cells in zones.items()],
        fighters=list(tokens),
    )


def marks_of(grid: Grid) -> str:
    """The mark of each cell as it is now."""
    return _marks(grid, grid.state)


@lru_cache(maxsize=4)
def _marks(grid: Grid, state: str) -> str:
    return "".join([grid.ground(cell).mark for cell in range(grid.layout.count)])


def ground_rows(grid: Grid, marks: str) -> list[str]:
    columns = grid.layout.columns
    return [marks[first : first + columns] for first in range(0, len(marks), columns)]


def legend_of(grid: Grid, marks: str) -> list[GroundKind]:
    return [GroundKind(one.mark, one.name, _like(one), one.is_water) for one in grid.grounds if one.mark in marks]


def _like(ground: Ground) -> str:
    if ground.is_door:
        return "+" if ground.is_wall else "/"
    if ground.is_wall or ground.is_pit():
        return "#" if ground.is_wall else "x"
    return "*" if ground.obscures else "o" if ground.gives_cover else "~" if ground.cost > 1 else "."


def token(grid: Grid, fighter: Fighter, name: str, team: int, at: int | None = None) -> Token:
    layout, at = grid.layout, fighter.cell if at is None else at
    covers = [layout.name(cell) for cell in layout.footprint(at, fighter.size) if cell >= 0]
    facing, status = layout.directions[fighter.heading], STATUS_WORDS[fighter.status]
    return Token(name, layout.name(at), covers, SIZES[fighter.size], facing, status, team)


@lru_cache
def team_colour(team: int) -> int:
    """Which of the four colours and shapes a team has. Only the first side and its allies have the first."""
    return team and (team - 1) % 3 + 1


def has_facing(game: AnyGame) -> bool:
    return any(verb.word == "face" for verb in (*game.verbs, *game.map_verbs))
