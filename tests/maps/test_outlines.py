import re
from random import Random

import pytest

from affray.engine.map.layout import Layout
from affray.lab.map_svg.shapes import outline_of


def turns_around(x, y, path):
    """How often the loops of a path wind around a point, clockwise."""
    turns = 0
    for loop in path.split("Z")[:-1]:
        points = [tuple(map(float, point.split())) for point in re.split("[ML]", loop)[1:]]
        for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1], strict=True):
            if (y1 > y) != (y2 > y) and x1 + (y - y1) * (x2 - x1) / (y2 - y1) > x:
                turns += 1 if y2 > y1 else -1
    return turns


@pytest.mark.parametrize("hexes", [False, True])
@pytest.mark.parametrize("share", [0, 0.2, 0.5, 0.8, 1])
def test_an_outline_goes_once_around_its_cells_and_around_no_others(hexes, share):
    dice = Random(share)
    for columns, rows in [(1, 1), (1, 6), (6, 1), (9, 8)]:
        layout = Layout(columns, rows, hexes)
        inside = [dice.random() < share for _ in range(layout.count)]
        path = outline_of(layout, [cell for cell, chosen in enumerate(inside) if chosen])
        assert [turns_around(layout.x(cell), layout.y(cell), path) for cell in range(layout.count)] == inside


def test_a_straight_border_is_one_line():
    assert outline_of(Layout(4, 3, False), [1, 2, 3, 5, 6, 7]) == "M1 0L4 0L4 2L1 2Z"
