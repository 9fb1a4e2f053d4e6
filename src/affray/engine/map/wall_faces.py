"""The walls to show with a field of view. No line reaches the centre of one that is seen at a slant."""

from mypy_extensions import i64

from affray.engine.map.grid import Grid
from affray.engine.map.layout import OFF_MAP


def wall_faces(grid: Grid, viewer: int, seen: set[int]) -> set[int]:
    """The walls beside the floor in a field of view."""
    layout = grid.layout
    faces: set[int] = set()
    for cell in seen:
        if cell == viewer or not (grid.ground(cell).is_wall or grid.ground(cell).obscures):
            for way in range(len(layout.directions)):
                wall = layout.neighbour(cell, way)
                if wall != OFF_MAP and grid.ground(wall).is_wall and _is_open(grid, cell, wall):
                    faces.add(wall)
    return faces


def _is_open(grid: Grid, cell: i64, neighbour: i64) -> bool:
    """Whether no thin wall or closed thin door lies between two neighbours."""
    walls, layout = grid.walls, grid.layout
    x, y = walls.eye_x(cell), walls.eye_y(cell)
    for at in [cell, neighbour]:
        for one in walls.touching(layout.padded(layout.column(at), layout.row(at))):
            if grid.is_shut(one) and one.is_crossed_by(x, y, walls.eye_x(neighbour) - x, walls.eye_y(neighbour) - y):
                return False
    return True
