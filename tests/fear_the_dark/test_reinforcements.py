"""Where those whom the GM adds arrive."""

import pytest
from support.tables import play, table_of

from affray.encounters import load
from affray.errors import IllegalMoveError
from affray.table.live import Table
from affray.table.storage.store import Store

FIGHT = """
game: fear-the-dark
scene: {zones: [door, hall, pit, vault]}
sides:
  party: [{name: Ada, guard: 9}]
  foes: [{name: Rat, guard: 9}, {name: Ogre, guard: 9, zone: pit}]
"""


def last_zone(table):
    return table.fight.zones.names[max(table.fight.fighters, key=lambda one: one.name.startswith("Ghoul")).zone]


@pytest.mark.parametrize(
    ("line", "zone"),
    [
        ("add ghoul", "pit"),
        ("add 2 ghoul hidden", "pit"),
        ("add {name: Ghoul, guard: 5} to party", "door"),
        ("add ghoul into hall", "hall"),
        ("add {use: ghoul, zone: door}", "door"),
        ("add {use: ghoul, zone: door} into vault", "vault"),
    ],
)
def test_a_newcomer_arrives_where_it_is_told_to_or_else_where_its_side_started(line, zone):
    table = play(table_of(FIGHT), line)
    assert last_zone(table) == zone
    assert last_zone(Table.open(table.timeline.store, table.header.id)) == zone


def test_on_a_map_a_newcomer_joins_its_side_unless_it_is_given_a_cell():
    table = Table.start(Store(None), load("fear-the-dark-gaol"), seed=1)
    hero, foes = table.fight.fighters[0], {one.zone for one in table.fight.fighters if not one.pc}
    cell = table.fight.map.layout.name(hero.cell)
    play(table, "add {name: Far, guard: 3}", f"add {{name: Near, guard: 3}} at {cell}")
    zones = {one.name: one.zone for one in table.fight.fighters}
    assert zones["Far"] in foes - {hero.zone} and zones["Near"] == hero.zone
    with pytest.raises(IllegalMoveError):
        table.play(f"add ghoul at {cell} into {table.fight.zones.names[0]}")


@pytest.mark.parametrize("saved_without_zone", [False, True])
def test_a_correction_brings_a_newcomer_back_where_it_had_arrived(saved_without_zone):
    table = play(table_of(FIGHT), "roll 1d6")
    rolled = table.head.number
    with table.timeline.changing():
        line = "add ghoul" if saved_without_zone else table.runner.typed("add ghoul")
        table.timeline.add(line, "person", table.head.id)
    play(table, f"correct {rolled}.1 {table.timeline.history(2)[0].answers[0].value[0] % 6 + 1}")
    assert last_zone(table) == ("door" if saved_without_zone else "pit")
