"""Distance, cost, sight, cover and areas."""

import json
import random
from pathlib import Path

import pytest
from support.maps import grid_of

from affray.encounters.loader import read_map
from affray.engine.map.areas import CONE, LINE, RADIUS, area
from affray.engine.map.grid import COVERS
from affray.engine.map.ground import OPEN, WALL
from affray.engine.map.layout import HUGE, LARGE, ORDINARY, Layout
from affray.engine.map.search import KEEPS_DOORS_SHUT, NO_WAY, UNLIMITED, Search
from affray.formats.limits import MAP_SIDE
from affray.game_api.map_building import build_grid

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
RANDOM = [(seed, grid) for seed in range(8) for grid in ("hex", "square")]


def costs(grid, start, size=ORDINARY, door_cost=KEEPS_DOORS_SHUT):
    search = Search(grid)
    search.begin(size, door_cost)
    search.run(start, UNLIMITED)
    return [None if search.cost(cell) == NO_WAY else search.cost(cell) for cell in range(grid.layout.count)]


def cost(grid, start, end, **how):
    return costs(grid, grid.layout.named(start), **how)[grid.layout.named(end)]


def cover(grid, viewer, target):
    return COVERS[grid.cover(grid.layout.named(viewer), grid.layout.named(target))]


def random_keys(seed, grid):
    """A map of 8 by 7 with every kind of ground, and walls that run along edges, through corners and anywhere."""
    dice = random.Random(seed)

    def point():
        return [dice.choice([dice.randint(-2, 18) / 2, round(dice.uniform(-1, 9), 3)]) for _ in range(2)]

    rows = " ".join("".join(dice.choices(".~o*x#+/", [30, 2, 2, 1, 1, 3, 1, 1], k=8)) for _ in range(7))
    doors = [{"from": point(), "to": point(), "open": bool(seed % 2)}]
    return {"rows": rows, "grid": grid, "walls": [[point(), point(), point()]], "doors": doors}


@pytest.mark.parametrize(("file", "start"), [(file, start) for file in EXPECTED for start in EXPECTED[file]])
def test_the_figures_agree_with_a_separate_implementation(file, start):
    grid = build_grid(read_map(SAMPLES / file))
    layout, origin = grid.layout, grid.layout.named(start)
    found = {
        name: {
            "distance": layout.distance(origin, layout.named(name)),
            "cost": cost(grid, start, name),
            "sight": grid.sees(origin, layout.named(name)),
            "cover": cover(grid, start, name),
        }
        for name in EXPECTED[file][start]
    }
    assert found == EXPECTED[file][start]


@pytest.mark.parametrize(("seed", "kind"), RANDOM)
def test_sight_is_mutual_and_every_step_can_be_taken_back(seed, kind):
    grid = grid_of(**random_keys(seed, kind))
    cells = range(grid.layout.count)
    assert all(grid.sees(one, other) == grid.sees(other, one) for one in cells for other in cells)
    steps = {(cell, step.to) for cell in cells if grid.ground(cell).cost for step in grid.steps(cell)}
    assert steps == {(end, start) for start, end in steps}


@pytest.mark.parametrize(("seed", "kind"), RANDOM)
def test_no_way_costs_less_than_the_distance_and_on_open_ground_it_costs_just_that(seed, kind):
    keys = random_keys(seed, kind) | {"diagonals": ("equal", "alternate")[seed % 2]}
    grid, bare = grid_of(**keys), grid_of("........ " * 7, grid=kind, diagonals=keys["diagonals"])
    distances = [grid.layout.distance(seed * 5, cell) for cell in range(56)]
    assert costs(bare, seed * 5) == distances
    assert all(cost is None or cost >= least for cost, least in zip(costs(grid, seed * 5), distances, strict=True))


@pytest.mark.parametrize(("seed", "kind"), RANDOM)
def test_what_is_kept_gives_the_answers_of_a_fresh_map_after_any_change(seed, kind):
    keys = random_keys(seed, kind)
    grid, cells = grid_of(**keys), range(56)

    def answers(grid):
        return [grid.cover(one, other) for one in cells[::3] for other in cells], costs(grid, 20)

    answers(grid)
    grid.set_door(grid.layout.count, not keys["doors"][0]["open"])
    keys["doors"][0]["open"] ^= True
    for door in [cell for cell in cells if grid.ground(cell).is_door]:
        grid.set_door(door, not grid.is_open(door))
    keys["rows"] = keys["rows"].translate(str.maketrans("+/", "/+"))
    assert answers(grid) == answers(grid_of(**keys))
    grid.set_ground(27, WALL)
    grid.set_ground(12, OPEN)
    assert answers(grid) == answers(grid_of(**keys, cells={"D4": "#", "E2": "."}))


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("seed", range(10))
def test_nothing_gets_through_a_wall_across_the_map_wherever_it_runs(seed, kind):
    dice = random.Random(seed)
    points = [[dice.randint(5, 11) / 2, y / 2] for y in (-4, 3, 7, 20)]
    grid = grid_of("........ " * 6, grid=kind, walls=[points])
    assert cost(grid, "A1", "H6") is None and cover(grid, "A3", "H3") == "total"


def test_cells_are_named_as_in_a_spreadsheet():
    layout = Layout(200, 3, False)
    assert [layout.name(cell) for cell in (0, 25, 26, 599)] == ["A1", "Z1", "AA1", "GR3"]
    assert all(layout.named(layout.name(cell).lower()) == cell for cell in range(600))
    assert [layout.named(name) for name in ("A4", "GS1", "A0", "7")] == [-1] * 4


def test_nobody_cuts_the_corner_of_a_wall_but_that_of_a_pit_is_no_matter():
    assert (cost(grid_of(".# .."), "A1", "B2"), cost(grid_of(".x .."), "A1", "B2")) == (2, 1)


def test_one_sees_into_and_out_of_smoke_but_not_through_it():
    grid = grid_of(".*.")
    assert [cover(grid, *pair) for pair in (("A1", "B1"), ("B1", "C1"), ("A1", "C1"))] == ["none", "none", "total"]


def test_low_cover_helps_only_the_one_beside_it():
    grid = grid_of("...o.")
    assert (cover(grid, "A1", "E1"), cover(grid, "E1", "A1")) == ("half", "none")


def test_a_closed_door_is_a_wall_unless_the_mover_may_open_it():
    for grid in (grid_of(".+."), grid_of("...", doors=[{"from": [1, 0], "to": [1, 1]}])):
        assert (cost(grid, "A1", "C1"), cost(grid, "A1", "C1", door_cost=1)) == (None, 3)


def test_a_large_fighter_needs_a_gap_of_two_and_never_straddles_a_wall():
    assert cost(grid_of("..#.. ..... ..#.."), "A1", "D1", size=LARGE) is None
    assert cost(grid_of("..#.. ..... ....."), "A2", "D2", size=LARGE) == 3
    assert cost(grid_of("..... .....", walls=[[[2, 1], [3, 1]]]), "A1", "D1", size=LARGE) is None


@pytest.mark.parametrize(("hexes", "cells"), [(False, [4, 9]), (True, [3, 7])])
def test_big_fighters_cover_several_cells(hexes, cells):
    assert [len(set(Layout(5, 5, hexes).footprint(12, size))) for size in (LARGE, HUGE)] == cells


def test_an_area_reaches_only_the_cells_that_its_origin_sees():
    grid = grid_of("..... ..... ...#. ..... .....")

    def names(shape, length, user, aim):
        layout = grid.layout
        return " ".join(map(layout.name, area(grid, shape, length, layout.named(user), layout.named(aim))))

    assert names(RADIUS, 1, "E5", "A1") == "A1 B1 A2 B2"
    assert names(CONE, 2, "C1", "C5") == "B2 C2 D2 A3 B3 C3 D3 E3"
    assert names(LINE, 4, "A3", "B3") == "B3 C3 D3"


@pytest.mark.parametrize("columns", [1, 2, 7, 99, MAP_SIDE])
def test_each_cell_has_its_row(columns):
    layout = Layout(columns, MAP_SIDE, False)
    assert all(layout.row(cell) == cell // columns for cell in range(layout.count))
