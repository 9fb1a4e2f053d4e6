"""Ways and sight are kept, and must be what a new search or a new look would find."""

from random import Random

import pytest
from support.maps import brawl_on

import affray
from affray.engine.battle_map import OneOf
from affray.engine.map.ground import OPEN, WALL
from affray.engine.map.layout import HUGE, LARGE, OFF_MAP
from affray.engine.map.search import UNLIMITED
from affray.engine.memory import Packer, Unpacker
from affray.game_api.roster import prepare

ROWS = "...#.... .~.+.... ...#..o. ...#.... ...+.~.. ...#...."
KINDS = [{"grid": "hex"}, {"grid": "square"}, {"grid": "square", "diagonals": "alternate"}]


def scenes(kind, size):
    """One fight again and again, after someone has moved, a door or the ground has changed, or all was undone."""
    fight, who = brawl_on(ROWS, "{name: A, cell: B2, count: 3}", "{name: B, cell: F3}, {name: C, cell: F5}", **kind)
    field, dice, packer = fight.map, Random(size), Packer()
    who["B"].size = size
    fight.keep(packer)
    for _ in range(60):
        change, one = dice.randrange(8), dice.choice(fight.fighters)
        if change == 0:
            fight.keep(Unpacker(packer.snapshot()))
        elif change == 1:
            field.grid.set_ground(field.layout.named(dice.choice(["C2", "D3", "E4"])), dice.choice([OPEN, WALL]))
        elif change < 5:
            field.set_door(field.layout.named(dice.choice(["D2", "D5"])), dice.random() < 0.5)
        else:
            cell = dice.randrange(field.layout.count)
            if field.grid.fits(cell, one.size) and field.has_room(one, cell):
                field.put(one, cell)
        yield fight, field


def searched(field, mover, goal, budget, opens_doors):
    found = field.explore(mover, budget, goal, opens_doors)
    return None if found == OFF_MAP else field.search.path(found)


@pytest.mark.parametrize("size", [1, LARGE, HUGE])
@pytest.mark.parametrize("kind", KINDS)
def test_a_kept_way_is_the_one_that_a_search_round_everyone_finds(kind, size):
    for fight, field in scenes(kind, size):
        for mover, target in ((fight.fighters[0], fight.fighters[3]), (fight.fighters[3], fight.fighters[1])):
            for steps, budget, opens_doors in ((1, 4, False), (1, UNLIMITED, True), (3, 4, True)):
                goal = field.in_reach(mover.size, target.cell, target.size, steps)
                kept = field.way_round_others(mover, goal, budget, opens_doors)
                assert kept == searched(field, mover, goal, budget, opens_doors)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kept_way_to_a_lookout_is_the_one_that_a_search_finds(kind):
    for fight, field in scenes(kind, 1):
        for mover in fight.fighters:
            unseen = OneOf([cell for cell in field.lookouts.cells if not field.grid.sees(mover.cell, cell)])
            field.checked[mover.side.team] = 0
            assert field.way_to_search(mover) == searched(field, mover, unseen, UNLIMITED, True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_cells_seen_near_by_follow_the_doors_and_the_ground(kind):
    for _, field in scenes(kind, 1):
        for viewer in map(field.layout.named, ("B2", "C2", "E4")):
            near = field.layout.within(viewer, 2)
            assert field.grid.seen_within(viewer, 2) == [cell for cell in near if field.grid.sees(viewer, cell)]


def test_a_way_that_meets_no_door_is_kept_when_one_opens_but_not_when_the_ground_changes():
    fight, who = brawl_on(ROWS, "{name: A, cell: A4}", "{name: B, cell: F3}", grid="square")
    field, named = fight.map, fight.map.layout.named
    way = field.way_to(who["A"], named("A6"))
    field.set_door(named("D2"), True)
    assert field.way_to(who["A"], named("A6")) is way
    field.grid.set_ground(named("A5"), WALL)
    assert named("A5") in way
    assert named("A5") not in field.way_to(who["A"], named("A6"))


@pytest.mark.parametrize("name", ["dark-eye-ford", "dark-eye-mill", "tarnished-tale-toll-house"])
def test_the_ways_kept_from_earlier_fights_change_no_fight(name):
    def end_of(fight, seed):
        fight.max_rounds = 50
        fight.seed(seed)
        fight.start()
        fight.play_out()
        return fight.snapshot()[0]

    encounter = affray.load(name)
    used = prepare(encounter)
    start = used.snapshot()
    for seed in range(4):
        used.restore(start)
        assert end_of(used, seed) == end_of(prepare(encounter), seed)
