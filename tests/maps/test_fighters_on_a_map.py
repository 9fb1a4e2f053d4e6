"""Placing, ways around other fighters, facing, and what a side knows."""

import pytest
from support.maps import brawl_on

from affray.engine import saved_state
from affray.engine.map.layout import LARGE, OFF_MAP, TINY
from affray.engine.walking import take_step


def cells(fight):
    return [fight.map.layout.name(fighter.cell) for fighter in fight.fighters]


def way(fight, mover, to):
    found = fight.map.way_to(mover, fight.map.layout.named(to))
    return found and [fight.map.layout.name(cell) for cell in found]


def test_copies_take_the_nearest_free_cells_that_can_be_walked_to():
    fight, _ = brawl_on("..#. ..#. ..#.", "{name: A, cell: B1, count: 3}, {name: B, cell: A1}", "{name: C, cell: D1}")
    assert cells(fight)[0] == "B1" and set(cells(fight)[1:3]) == {"A2", "B2"} and cells(fight)[3] == "A1"


def test_without_cells_the_sides_start_at_opposite_ends_of_the_largest_area():
    fight, _ = brawl_on(".#..... .######", "{name: A}", "{name: B}")
    assert cells(fight) == ["C1", "G1"]


def test_a_fighter_faces_the_nearest_enemy_unless_its_sheet_says_otherwise():
    fight, _ = brawl_on("... ...", "{name: A, cell: A1}", "{name: B, cell: C1, facing: Süden}")
    assert [fight.map.layout.directions[one.heading] for one in fight.fighters] == ["east", "south"]


def test_a_newcomer_whose_cell_is_taken_arrives_beside_it():
    fight, who = brawl_on("....", "{name: A, cell: A1}", "{name: B, cell: D1}, {name: C, cell: D1, arrives: 2}")
    fight.arrive(who["C"])
    assert cells(fight) == ["A1", "D1", "C1"]


def test_one_passes_through_an_ally_but_neither_stops_there_nor_passes_an_enemy():
    fight, who = brawl_on(".....", "{name: A, cell: A1}, {name: B, cell: B1}", "{name: C, cell: D1}")
    assert [way(fight, who["A"], to) for to in ("B1", "C1", "E1")] == [None, ["B1", "C1"], None]
    assert fight.map.affordable(who["A"], [1, 2], 1) == []


def test_up_to_four_tiny_ones_share_a_cell():
    fight, _ = brawl_on("..... .....", "{name: A, cell: A1, count: 5}", "{name: C, cell: E1}")
    rats = fight.fighters[:5]
    for rat in rats:
        rat.size, rat.cell = TINY, 0
    for rat in rats[:3]:
        rat.cell = 2
    assert way(fight, rats[3], "C1")
    rats[3].cell = 2
    assert way(fight, rats[4], "C1") is None


def test_distance_and_sight_use_the_best_cells_of_a_big_fighter():
    fight, who = brawl_on("..#. ....", "{name: A, cell: A1}", "{name: B, cell: D2}")
    who["A"].size = LARGE
    assert fight.map.distance(who["A"], who["B"]) == 2 and fight.map.sees(who["B"], who["A"])


@pytest.mark.parametrize(("grid", "behind"), [("square", {"A1", "A2", "A3"}), ("hex", {"B1", "A2", "B3"})])
def test_three_of_the_cells_around_a_fighter_are_behind_it(grid, behind):
    fight, who = brawl_on(".... .... ....", "{name: A, cell: B2, facing: east}", "{name: B, cell: D1}", grid=grid)
    layout = fight.map.layout
    assert {layout.name(cell) for cell in layout.within(5, 1) if fight.map.is_behind(cell, 1, who["A"])} == behind


def test_a_side_remembers_where_it_last_saw_an_enemy_until_it_finds_that_cell_empty():
    fight, who = brawl_on("...... #####. ......", "{name: A, cell: A1}", "{name: B, cell: F1}")
    for cell in (11, 17, 16, 15, 14):
        take_step(fight, who["B"], cell, 0)
    assert who["B"].seen_at[0] == 5
    for cell in (1, 2, 3, 4):
        take_step(fight, who["A"], cell, 0)
    assert who["B"].seen_at[0] == OFF_MAP


def test_an_unseen_enemy_changes_no_plan_and_stops_the_move():
    fight, who = brawl_on(".+..", "{name: A, cell: A1}", "{name: B, cell: C1}")
    assert way(fight, who["A"], "D1") == ["B1", "C1", "D1"]
    assert [take_step(fight, who["A"], cell, 0) for cell in (1, 2)] == [True, False]
    assert cells(fight) == ["B1", "C1"] and fight.map.grid.is_open(1)


def test_a_side_that_has_found_nobody_for_five_rounds_hears_the_enemy():
    fight, who = brawl_on(".#.", "{name: A, cell: A1}", "{name: B, cell: C1}")
    known = []
    for _ in range(6):
        known.append(who["B"].seen_at[0])
        fight.open_round()
    assert known == [OFF_MAP] * 5 + [2]


def test_a_ground_fires_its_power_on_whoever_enters_it():
    legend = {"f": {"name": "Embers", "power": {"effects": [{"damage": 2, "kind": "fire"}]}}}
    fight, who = brawl_on(".ff.", "{name: A, cell: A1, grit: 9}", "{name: B, cell: D1}", legend=legend)
    assert take_step(fight, who["A"], 1, 0) and take_step(fight, who["A"], 2, 0) and who["A"].grit == 5


@pytest.mark.parametrize(("rows", "end"), [(".....", 3), ("...#.", 2), ("..x..", 2)])
def test_a_push_stops_at_a_wall_and_in_a_pit(rows, end):
    fight, who = brawl_on(rows, "{name: A, cell: A1}", "{name: B, cell: B1}")
    assert fight.map.pushed(who["A"], who["B"], 2) == end


def test_a_snapshot_and_a_save_bring_back_places_doors_and_ground():
    fight, who = brawl_on(".+...", "{name: A, cell: A1}", "{name: B, cell: E1}")
    before, saved = fight.snapshot(), saved_state.save(fight)
    for bring_back in (lambda: fight.restore(before), lambda: saved_state.load(fight, saved)):
        take_step(fight, who["A"], 1, 0)
        assert fight.map.sees(who["A"], who["B"])
        bring_back()
        assert fight.snapshot() == before and not fight.map.sees(who["A"], who["B"])


@pytest.mark.parametrize(
    ("keys", "named", "caught"),
    [
        ("targets: enemy, area: {radius: 1}", "C", ["C", "D"]),
        ("targets: enemy, area: line 4", "D", ["D", "B", "C"]),
        ("targets: enemies, cone: 3", None, ["C", "B"]),
        ("targets: enemies, radius: 3", None, ["B", "C"]),
        ("targets: allies, radius: 9", None, ["A", "B"]),
    ],
)
def test_a_harmful_area_catches_friends_too_and_stops_at_walls(keys, named, caught):
    party = f"{{name: A, cell: A1, powers: [{{name: X, {keys}, effects: [{{damage: 1}}]}}]}}, {{name: B, cell: B1}}"
    foes = "{name: C, cell: D1}, {name: D, cell: E1}, {name: E, cell: D2}"
    fight, who = brawl_on("..... .....", party, foes, walls=[[[0, 1], [5, 1]]])
    targets = fight.powers.targets(who["A"], who["A"].powers.listed[0], who.get(named))
    assert [one.name for one in targets] == caught


def test_without_cells_the_sides_keep_out_of_water():
    fight, _ = brawl_on("~~......~ ~~~~~~~~~", "{name: A, count: 3}", "{name: B, count: 2}")
    assert sorted(cells(fight)) == ["C1", "D1", "E1", "G1", "H1"]


def test_without_cells_the_sides_start_in_water_if_there_is_nothing_else():
    fight, _ = brawl_on("~~~~", "{name: A}", "{name: B}")
    assert sorted(cells(fight)) == ["A1", "D1"]


def test_a_side_does_not_start_behind_a_wall_if_a_place_in_sight_is_nearly_as_far():
    fight, _ = brawl_on("........#. ..........", "{name: A, cell: A1}", "{name: B}")
    assert fight.map.sees(*fight.fighters) and cells(fight)[1] == "J2"
