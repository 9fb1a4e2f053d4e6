"""A hint on the map says what the move then does, and tells a seat nothing that it may not know."""

import random

import pytest
from support.maps import on_map
from support.tables import table_of

from affray.encounters.bundles import bundled_encounter
from affray.engine.battlefield import Trail
from affray.i18n import plain
from affray.table.views import pointing
from affray.table.views.hints import hint
from affray.table.views.known_fight import known_fight
from affray.table.views.offers import preview

SWORD = "lp: 90, dodge: 5, mov: 4, weapons: [{name: sword, at: 12, pa: 8, damage: 1d3}]"
SHEETS = {"dark-eye": SWORD, "tarnished-tale": "use: footpad, speed: 4, hp: 90"}
WALKING_GAMES = list(SHEETS)
SPIKES = {"t": {"name": "Spikes", "power": {"effects": [{"damage": 1}]}}}
FIELD = "........ ........ ........ ........ ........"


def table_on(game, rows=FIELD, ada="A3", foes=("H3",), sheet="", lines=(), **keys):
    """It is Ada's turn. The foes are Orc, and Wight if there are two."""
    party = f"{{name: Ada, cell: {ada}, {SHEETS[game]}, {sheet}}}"
    named = zip(("Orc", "Wight"), foes, strict=False)
    others = ", ".join(f"{{name: {name}, cell: {cell}, {SHEETS[game]}}}" for name, cell in named)
    table = table_of(on_map(game, rows, party, others, **{"grid": "square"} | keys))
    while table.fight.to_act.name != "Ada":
        table.play("pass")
    for line in lines:
        table.play(line)
    return table


def pointed(table, cell, seat=None, tool=""):
    known = known_fight(table, seat)
    actor = pointing.actors(known)[0]
    move = pointing.meant(known, actor, known.map.layout.named(cell), pointing.tools(known, actor).get(tool)).move
    return move and hint(known, move)


def names(things):
    return [one.name for one in things]


def cells(table, numbers):
    return [table.fight.map.layout.name(cell) for cell in numbers]


def all_hints(table, seat):
    known = known_fight(table, seat)
    told = [pointing.reach(known, pointing.actors(known)[0])]
    for cell in cells(table, range(known.map.layout.count)):
        one = pointed(table, cell, seat)
        told.append(one and (plain(one.line), one.refusal, one.way, one.cost, names(one.strikers), one.hazards))
    return told


def walked(table, line):
    """Make a move by the rules alone. Return the cells that its actor stood on, and the events."""
    fight, (_, move) = table.fight, table.runner.read(line)
    before, trail = table.runner.save(), Trail(move.actor)
    fight.dice.source, fight.map.onlooker = None, trail
    for fighter in fight.fighters:
        fighter.asked = False
    assert not fight.refusal(move)
    move.make(fight)
    trail.look_at(move.actor)
    events, fight.map.onlooker = fight.log.take(), None
    table.runner.load(table.encounter, before)
    return trail.cells, events


@pytest.mark.parametrize("game", WALKING_GAMES)
@pytest.mark.parametrize(("seed", "keys"), [(1, {}), (2, {"grid": "hex"}), (3, {"diagonals": "alternate"})])
def test_a_hint_has_the_way_and_the_free_attacks_of_the_move(game, seed, keys):
    chance = random.Random(seed)
    rows = [chance.choices(".~o#+", [20, 3, 1, 2, 1], k=8) for _ in range(5)]
    rows[2][0] = rows[2][2] = rows[1][3] = "."
    table = table_on(game, " ".join(map("".join, rows)), foes=("C3", "D2"), **keys)
    kinds, struck = table.encounter.game.map_play.free_attacks, 0
    for cell in cells(table, range(40)):
        one = pointed(table, cell)
        if one and one.way and one.verb.word != "attack":
            way, events = walked(table, one.line)
            strikers = {event["who"] for event in events if event["kind"] in kinds}
            foreseen = [(one.way[-1], set(names(one.strikers)))]
            if one.risk:
                foreseen.append((one.risk.end, set(names(one.strikers + one.risk.strikers))))
            assert (way[-1], strikers) in foreseen, cell
            assert way == one.way[: len(way)], cell
            struck += bool(one.strikers)
    assert struck


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_the_shaded_cells_are_those_that_a_click_gets_to(game):
    table = table_on(game, "..~...#..... .o~...#..... ..~......... ..#x........ ............", foes=("L1",))
    known = known_fight(table, None)
    near, far = pointing.reach(known, pointing.actors(known)[0])
    hints = {cell: pointed(table, name) for cell, name in enumerate(cells(table, range(60)))}
    assert {cell for cell, one in hints.items() if one and one.way[-1:] == [cell]} == {*near, *far}
    assert {hints[cell].verb.word for cell in near} == {"move"}
    assert {hints[cell].verb.word for cell in far} == ({"run"} if game == "dark-eye" else set())


def test_difficult_ground_counts_in_the_cost_and_a_run_takes_the_action():
    table = table_on("dark-eye", ".~......", "A1", ["H1"])
    assert [(one.cost, one.actions) for one in (pointed(table, "C1"), pointed(table, "F1"))] == [(3, 0), (6, 1)]


def test_leaving_melee_in_the_dark_eye_risks_a_free_attack_on_a_failed_roll():
    one = pointed(table_on("dark-eye", ada="D3", foes=["E3"]), "A3")
    assert (names(one.strikers), names(one.risk.strikers), one.actions) == ([], ["Orc"], 1)
    assert one.risk.end == one.way[2]


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_a_foe_is_attacked_if_it_can_be_and_else_walked_up_to(game):
    assert pointed(table_on(game, foes=["B3"]), "B3").verb.word == "attack"
    table = table_on(game)
    one = pointed(table, "H3")
    assert (one.verb.word in ("move", "run"), names(one.targets), len(one.way) > 4) == (True, ["Orc"], True)


def test_a_dark_eye_attack_shows_the_way_into_reach():
    table = table_on("dark-eye", "........", "A1", ["E1"])
    one = pointed(table, "E1")
    assert (one.verb.word, cells(table, one.way)) == ("attack", ["A1", "B1", "C1", "D1"])


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_pointing_at_a_door_beside_the_fighter_opens_it(game):
    table = table_on(game, ".+......", "A1", ["H1"])
    table.play(pointed(table, "B1", ["Ada"]).line, ["Ada"])
    assert table.fight.map.grid.is_open(1)


def test_a_dark_eye_move_that_ends_at_a_closed_door_says_so():
    table = table_on("dark-eye", "...+....", "A1", ["H1"])
    assert pointed(table, "D1").stops_at_door
    table.play("move E1")
    assert [event["kind"] for event in table.head.events] == ["walks", "stops_at_door"]


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_a_fighter_turns_to_the_cell_pointed_at(game):
    table = table_on(game)
    table.play(pointed(table, "C1", tool="face").line)
    assert table.fight.map.layout.directions[table.fight.fighters[0].heading] == "north-east"


@pytest.mark.parametrize("game", WALKING_GAMES)
@pytest.mark.parametrize("shape", ["radius: 1", "cone: 4", "line: 4"])
def test_an_area_shows_those_whom_the_power_then_catches(game, shape):
    power = f"powers: [{{name: Fire, targets: enemies, range: 9, {shape}, effects: [{{damage: 2}}]}}]"
    table = table_on(game, foes=("D3", "D2"), sheet=power)
    known = known_fight(table, None)
    tool = next(key for key in pointing.tools(known, pointing.actors(known)[0]) if key.endswith("Fire"))
    one = pointed(table, "C4", tool=tool)
    assert names(one.area.caught) == [foe.name for foe in known.located if foe.cell in one.area.cells]
    before = {foe.name: foe.health() for foe in table.fight.fighters}
    table.play(one.line)
    hurt = [foe.name for foe in table.fight.fighters if foe.health() < before[foe.name]]
    assert hurt == names(one.area.caught) == (["Orc"] if shape == "line: 4" else ["Orc", "Wight"])


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_hints_do_not_betray_a_hidden_foe(game):
    tables = [table_on(game, foes=("H3", cell), lines=["hide Wight"]) for cell in ("B3", "C2", "H5")]
    assert all_hints(tables[0], ["Ada"]) == all_hints(tables[1], ["Ada"]) == all_hints(tables[2], ["Ada"])


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_hints_do_not_betray_a_hidden_trap(game):
    costly = {"t": SPIKES["t"] | {"cost": 3}}
    tables = [table_on(game, rows, legend=costly) for rows in (FIELD, "........ ........ .t...... ..t..... ........")]
    assert all_hints(tables[0], ["Ada"]) == all_hints(tables[1], ["Ada"])
    assert all_hints(tables[0], None) != all_hints(tables[1], None)


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_heroes_go_round_a_trap_only_once_they_know_of_it(game):
    def springs(table, line):
        return any(event["kind"] == "ground_power" for event in walked(table, line)[1])

    table = table_on(game, "........ ........ .t...... ........ ........", legend=SPIKES)
    assert springs(table, "move C3")
    assert not springs(
        table_on(game, "........ ........ ......t. ........ ........", legend=SPIKES, lines=["pass"]), "move F3"
    )
    for line in ("move C3", "place Ada A3"):
        table.play(line)
    assert not springs(table, "move C3")
    table.play("undo 2")
    assert springs(table, "move C3")


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_hints_do_not_betray_what_lies_behind_a_wall(game):
    rooms = ["...#.... ...#.... ...+.... ...#.... ...#....", "...#.#.. ...#~... ...+~#.. ...#.o.. ...#x..."]
    tables = [table_on(game, rows, "B3", foes=[cell]) for rows, cell in zip(rooms, ("H3", "E1"), strict=True)]
    assert all_hints(tables[0], ["Ada"]) == all_hints(tables[1], ["Ada"])
    assert all_hints(tables[0], None) != all_hints(tables[1], None)


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_a_thin_door_is_opened_by_pointing_at_the_unseen_cell_behind_it(game):
    table = table_on(game, "........", "A1", ["H1"], doors=[{"from": [1, 0], "to": [1, 1]}])
    table.play(pointed(table, "B1", ["Ada"]).line, ["Ada"])
    assert table.fight.map.grid.opened == [0]


def test_the_odds_of_an_attack_do_not_betray_a_trap_on_the_way():
    deadly = {"t": {"name": "Spikes", "power": {"effects": [{"damage": 200}]}}}
    tables = [
        table_on("dark-eye", rows, "A1", ["E1"], lines=["show Orc numbers"], legend=deadly)
        for rows in (".....", ".t...")
    ]
    odds = [preview(table, "attack Orc", ["Ada"]).chance for table in tables]
    assert odds[0] == odds[1] > 0


@pytest.mark.parametrize("lines", [[], ["end"]])
def test_the_value_of_an_attack_does_not_betray_hidden_ground_during_a_fight_or_after_it(lines):
    fumes = {"t": {"name": "Fumes", "situation": "visibility 2", "power": {"effects": [{"damage": 1}]}}}
    tables = [table_on("dark-eye", rows, "A1", ["B1"], lines=lines, legend=fumes) for rows in ("...", ".t.")]
    values = [preview(table, "attack Orc", ["Ada"]).value for table in tables]
    assert values[0] == values[1] > 0


def gaol():
    table = table_of(bundled_encounter("fear-the-dark-gaol").path.read_text(encoding="utf-8"))
    for _ in range(3):
        if not any(threat.lands for threat in outlook(table).threats):
            table.play("resolve")
    return table


def outlook(table):
    return table.encounter.game.map_play.outlook(table.fight, table.eyes(None))


def values(found):
    return [(one.source.name, one.target.name, one.value) for one in found.threats if one.lands and one.source]


@pytest.mark.parametrize("maneuver", ["halve", "stop", "push"])
def test_a_maneuver_s_hint_has_the_threats_that_it_leaves(maneuver):
    table = gaol()
    known, before = known_fight(table, None), values(outlook(table))
    moves = [known.runner.read(f'{maneuver} "{source}"')[1] for source, _, _ in before]
    one = hint(known, next(move for move in moves if not known.fight.refusal(move)))
    table.play(one.line)
    while table.head.question:
        table.play("")
    assert values(one.outlooks[0]) == values(outlook(table)) != before


def test_a_defence_leaves_a_loss_between_those_of_its_hint():
    table = gaol()
    hero = next(one.target for one in outlook(table).threats if one.lands)
    known = known_fight(table, [hero.name])
    actor = pointing.actors(known)[0]
    one = hint(known, pointing.meant(known, actor, actor.cell).move)
    before = outlook(table).losses[hero]
    table.play(one.line, [hero.name])
    most, least = (after.losses[actor] for after in one.outlooks)
    assert least <= outlook(table).losses[hero] <= most < before


def test_pointing_at_a_zone_moves_there():
    table = table_of(bundled_encounter("fear-the-dark-gaol").path.read_text(encoding="utf-8"))
    actor = table.fight.to_act
    table.play(pointed(table, "H7").line)
    assert table.fight.zones.names[actor.zone] == "passage"


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_pointing_behind_a_far_door_walks_up_to_it_and_then_opens_it(game):
    door = {"walls": ["4,0 4,1", "4,2 4,5"], "doors": [{"from": "4,1", "to": "4,2"}]}
    table, seat = table_on(game, **door), ("Ada",)
    assert cells(table, pointed(table, "E2", seat).way[-1:]) == ["D2"]
    table.play("place Ada D2")
    assert pointed(table, "E2", seat).verb.word == "open"


@pytest.mark.parametrize("game", WALKING_GAMES)
def test_pointing_into_the_fog_leads_to_the_nearest_known_cell(game):
    table, seat = table_on(game, walls=["4,0 4,5"]), ("Ada",)
    assert cells(table, pointed(table, "G5", seat).way[-1:]) == ["D5"]
    table.play("place Ada D5")
    assert pointed(table, "G5", seat) is None


def test_an_area_on_free_ground_goes_to_the_foe_beside_it_rather_than_one_across_a_corner():
    fire = "powers: [{name: Fire, targets: enemies, range: 9, radius: 1, effects: [{damage: 2}]}]"
    table = table_on("dark-eye", foes=("G2", "G3"), sheet=fire)
    assert [names(pointed(table, cell, tool="power Fire").targets) for cell in ("F2", "F3")] == [["Orc"], ["Wight"]]
