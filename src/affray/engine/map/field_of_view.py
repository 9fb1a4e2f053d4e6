"""All the cells that one cell has sight of. It agrees with `Grid.sees`, without tracing a line to each."""

from functools import lru_cache

from mypy_extensions import i64

from affray.engine.map.grid import SHIFT, Grid
from affray.engine.map.horizon import Horizon
from affray.engine.map.layout import OFF_MAP, Layout
from affray.engine.map.walls import Segment


def corners(layout: Layout, cell: int) -> list[tuple[float, float]]:
    """A cell's corners, clockwise."""
    x, y = layout.x(cell), layout.y(cell)
    if not layout.hexes:
        return [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
    top = layout.centre_y(0)
    left, right, high, low = x - 0.5, x + 0.5, y - top / 2.0, y + top / 2.0
    return [(x, y - top), (right, high), (right, low), (x, y + top), (left, low), (left, high)]


def field_of_view(grid: Grid, viewer: int, doors: list[int] | None = None) -> set[int]:
    """Adds to `doors` those that may be in view. Opening or closing any others leaves the view as it is."""
    layout, walls = grid.layout, grid.walls
    thin = [one for one in walls.segments if grid.is_shut(one)]
    eye_x, eye_y = walls.eye_x(viewer), walls.eye_y(viewer)
    x, y = layout.x(viewer), layout.y(viewer)
    by_cells, by_thin = Horizon(_far_edges(grid, viewer), x, y), Horizon(thin, eye_x, eye_y)
    reach, seen = min(by_cells.reach, by_thin.reach) + 1.0, {viewer}
    for row in range(layout.rows):
        if abs(layout.centre_y(row) - y) > reach:
            continue
        for cell in range(row * layout.columns, (row + 1) * layout.columns):
            if cell != viewer and (
                _is_clear(grid, by_cells, by_thin, cell, SHIFT) or _is_clear(grid, by_cells, by_thin, cell, -SHIFT)
            ):
                seen.add(cell)
    if doors is not None:
        doors += [cell for cell, edges in _door_cells(grid, grid.revision) if not _all_hidden(by_cells, edges)]
        doors += [int(layout.count + one.door) for one in walls.doors if not by_thin.hides(one)]
    return seen


def _all_hidden(horizon: Horizon, edges: list[Segment]) -> bool:
    return all(horizon.hides(one) for one in edges)


def _is_clear(grid: Grid, by_cells: Horizon, by_thin: Horizon, cell: i64, shift: float) -> bool:
    if by_cells.blocks(grid.layout.x(cell), grid.layout.y(cell), shift):
        return False
    return not by_thin.blocks(grid.walls.eye_x(cell), grid.walls.eye_y(cell), shift)


def _blocks(grid: Grid, cell: int) -> bool:
    return cell != OFF_MAP and (grid.ground(cell).is_wall or grid.ground(cell).obscures)


def _around(layout: Layout, cell: int) -> list[int]:
    return [int(layout.neighbour(cell, way)) for way in range(len(layout.directions))]


def _edges(layout: Layout, cell: int) -> list[Segment]:
    points = corners(layout, cell)
    return [Segment(x, y, end_x, end_y) for (x, y), (end_x, end_y) in zip(points[-1:] + points, points, strict=False)]


@lru_cache(maxsize=2)
def _outer_cells(grid: Grid, state: str) -> dict[int, list[Segment]]:
    """The cells that block sight, with their edges. Those deep in a mass are left out."""
    layout = grid.layout
    blocking = {cell for cell in range(int(layout.count)) if _blocks(grid, cell)}
    return {cell: _edges(layout, cell) for cell in blocking if not blocking.issuperset(_around(layout, cell))}


@lru_cache(maxsize=2)
def _door_cells(grid: Grid, revision: int) -> list[tuple[int, list[Segment]]]:
    return [(cell, _edges(grid.layout, cell)) for cell in range(int(grid.layout.count)) if grid.ground(cell).is_door]


def _far_edges(grid: Grid, viewer: int) -> list[Segment]:
    """The edges by which a line from the viewer leaves a cell that blocks sight."""
    layout = grid.layout
    x, y = layout.x(viewer), layout.y(viewer)
    beside = {cell: _edges(layout, cell) for cell in _around(layout, viewer) if _blocks(grid, cell)}
    return [
        one
        for cell, edges in (_outer_cells(grid, grid.state) | beside).items()
        if cell != viewer
        for one in edges
        if (one.x - x) * (one.end_y - y) > (one.y - y) * (one.end_x - x)
    ]
