"""Turns a stated map into the engine's grid."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from affray.engine.map.grid import Grid
from affray.engine.map.ground import IMPASSABLE, Ground, usual_grounds
from affray.engine.map.layout import OFF_MAP, Layout
from affray.engine.map.walls import Segment, Walls
from affray.errors import InputError
from affray.formats.words import quoted
from affray.game_api.map_sheets import Legend, Map
from affray.i18n import ThingName, msg

_RANGE = re.compile(r"\s*(?::|\.\.|-|–)\s*")


def layout_of(stated: Map, usual_grid: str) -> Layout:
    rows = stated.marks()
    return Layout(len(rows[0]), len(rows), (stated.grid or usual_grid) == "hex", stated.diagonals == "alternate")


def build_grid(stated: Map, usual_grid: str = "square", usual_scale: float = 1.0) -> Grid:
    layout, grounds = layout_of(stated, usual_grid), usual_grounds()
    usual = {ground.mark: ground for ground in grounds}
    grounds += [_ground(mark, legend, usual[legend.like]) for mark, legend in stated.legend.items()]
    kinds = {ground.mark: kind for kind, ground in enumerate(grounds)}
    cells = [kinds[mark] for row in stated.marks() for mark in row]
    for names, mark in stated.cells.items():
        for cell in cells_named(layout, names):
            cells[cell] = kinds[mark]
    segments = [Segment(*start, *end) for line in stated.walls for start, end in pairwise(line)]
    segments += [Segment(*door.start, *door.end, place) for place, door in enumerate(stated.doors)]
    opened = [place for place, door in enumerate(stated.doors) if door.open]
    grid = Grid(layout, grounds, cells, Walls(layout, segments), opened)
    grid.scale = stated.scale or usual_scale
    return grid


def _ground(mark: str, legend: Legend, like: Ground) -> Ground:
    is_wall = like.is_wall if legend.sight is None else legend.sight == "blocked"
    cost = IMPASSABLE if is_wall else like.cost if legend.cost is None else legend.cost
    ground = Ground(mark, ThingName(legend.name) if legend.name else like.name, cost)
    ground.is_wall = is_wall
    ground.obscures = like.obscures if legend.sight is None else legend.sight == "obscured"
    ground.gives_cover = like.gives_cover if legend.cover is None else legend.cover
    ground.is_water = legend.water and not is_wall
    ground.situation, ground.power = legend.situation or "", legend.power.name if legend.power else ""
    if legend.power is not None if legend.hidden is None else legend.hidden:
        ground.looks_like = like.mark
    return ground


def cell_named(layout: Layout, name: str) -> int:
    cell = layout.named(name)
    if cell == OFF_MAP:
        last = layout.name(layout.count - 1)
        raise InputError(msg("There is no cell {name}. The map runs from A1 to {last}.", name=quoted(name), last=last))
    return cell


def cells_named(layout: Layout, names: str) -> list[int]:
    """The cells of a text such as "D4" or "A1:C4, D5". A range is the block between two corners."""
    cells: list[int] = []
    for part in re.split(r"\s*[,;]\s*|(?<=\d)\s+(?=[A-Za-z])", names.strip()):
        corners = [cell_named(layout, corner) for corner in _RANGE.split(part, maxsplit=1)]
        columns, rows = sorted(map(layout.column, corners)), sorted(map(layout.row, corners))
        across, down = range(columns[0], columns[-1] + 1), range(rows[0], rows[-1] + 1)
        cells += [layout.cell_at(column, row) for row in down for column in across]
    return list(dict.fromkeys(cells))


def cell_blocks(layout: Layout, cells: Iterable[int]) -> list[str]:
    """The reverse of `cells_named`: neighbours are joined into blocks such as A1:C4."""
    blocks: list[list[int]] = []
    ending_at: dict[tuple[int, int], list[int]] = {}
    for _, pairs in groupby(enumerate(sorted(set(cells))), lambda pair: (pair[1] - pair[0], layout.row(pair[1]))):
        run = [cell for _, cell in pairs]
        block = ending_at.pop((run[0] - layout.columns, run[-1] - layout.columns), [])
        if not block:
            blocks.append(block)
        block[:] = [block[0] if block else run[0], run[-1]]
        ending_at[run[0], run[-1]] = block
    return [":".join(map(layout.name, dict.fromkeys(block))) for block in blocks]
