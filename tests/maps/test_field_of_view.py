import random

import pytest
from support.maps import grid_of

from affray.engine.map.field_of_view import field_of_view
from affray.engine.map.ground import WALL
from affray.table.sight import Sight


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("seed", range(8))
def test_a_field_of_view_holds_just_the_cells_that_the_rules_give_sight_of(grid, seed):
    dice = random.Random(seed)

    def point():
        # Halves make lines that run through corners and centres.
        return [dice.randrange(19) / 2 if seed % 2 else round(dice.uniform(-1, 9), 3) for _ in "xy"]

    marks = "." * (4 if seed > 5 else 24) + "##*+/o"
    rows = " ".join("".join(dice.choices(marks, k=9)) for _ in range(7))
    doors = [{"from": point(), "to": point(), "open": bool(at)} for at in range(2)]
    built = grid_of(rows, grid=grid, walls=[[point(), point(), point()] for _ in range(seed % 3)], doors=doors)
    cells = range(built.layout.count)
    for viewer in cells:
        assert field_of_view(built, viewer) == {cell for cell in cells if built.sees(viewer, cell)}


def test_the_walls_of_a_corridor_are_seen_along_its_whole_length_and_nothing_behind_them():
    grid = grid_of("........ ######## ........ ########")
    assert Sight(grid).cells_from(16) == set(range(8, 32))


def test_thin_walls_are_seen_only_as_far_as_the_cells_beside_them():
    grid = grid_of("........ " * 3, walls=["2,0 2,3", "2,1 8,1", "0,2.2 8,2.2"], doors=[{"from": "4,1", "to": "4,2"}])
    sight = Sight(grid)
    assert sight.walls_beside(sight.cells_from(0)) == [((2, 0), (2, 2)), ((0, 2.2), (2, 2.2))]
    assert {11, 12} <= sight.cells_at_doors[0] and not {3, 4} & sight.cells_at_doors[0]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("walls", [0, 150])
def test_a_field_of_view_is_exact_far_across_a_crowded_map(grid, walls):
    dice = random.Random(walls)
    rows = " ".join("".join(dice.choices(".#", (12, 1), k=30)) for _ in range(24))
    starts = [(dice.randrange(2, 56) / 2, dice.randrange(2, 38) / 2) for _ in range(walls)]
    lines = [[[x, y], [x + dice.choice([-1, 0.5, 1]), y + dice.choice([-1, 0, 0.3])]] for x, y in starts]
    built = grid_of(rows, grid=grid, walls=lines)
    cells = range(built.layout.count)
    for viewer in dice.sample(cells, 4):
        assert field_of_view(built, viewer) == {cell for cell in cells if built.sees(viewer, cell)}


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("seed", range(3))
def test_kept_views_follow_every_change_of_doors_and_ground(grid, seed):
    dice = random.Random(seed)
    rows = " ".join("".join(dice.choices(".#+/", (12, 3, 2, 1), k=12)) for _ in range(9))
    starts = [(dice.randrange(22) / 2, dice.randrange(14) / 2) for _ in range(8)]
    built = grid_of(
        rows, grid=grid, doors=[{"from": [x, y], "to": [x + dice.choice([0, 1]), y + 1]} for x, y in starts]
    )
    count, kept = built.layout.count, Sight(built)
    doors = [*(cell for cell in range(count) if built.ground(cell).is_door), *range(count, count + len(starts))]
    viewers = dice.sample(range(count), 5)
    for step in range(24):
        assert list(map(kept.cells_from, viewers)) == list(map(Sight(built).cells_from, viewers))
        if step % 8 == 7:
            built.set_ground(dice.choice([cell for cell in range(count) if cell not in doors]), WALL)
        else:
            door = dice.choice(doors)
            built.set_door(door, not built.is_open(door))


def test_a_view_depends_only_on_the_doors_that_are_not_hidden():
    def doors_in_view(grid):
        field_of_view(grid, 9, doors := [])
        return doors

    assert doors_in_view(grid_of("...#..#. ...+..+. ...#..#.")) == [11]
    assert doors_in_view(grid_of("...#..#. .../..+. ...#..#.")) == [11, 14]
    thin = [{"from": f"{x},0", "to": f"{x},3"} for x in (3, 6)]
    assert doors_in_view(grid_of("........ " * 3, doors=thin)) == [24]
