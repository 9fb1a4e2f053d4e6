"""Zones that are painted on a map."""

import json

import pytest
from support.bout import Bout
from support.delve import ADA, BO, monster, text, zone

import affray
from affray.encounters import from_text
from affray.engine import saved_state
from affray.errors import EncounterError
from affray.game_api.roster import enlist, prepare
from affray.game_api.seats import GM_EYES

ZONES = {"stair": "A1:B3", "loft": "D1:E3", "roof": "F1:G3"}
DOOR = {"rows": ["..#....", "..+....", "..#...."], "zones": ZONES}
OPEN = DOOR | {"cells": {"C2": "/"}}
WALLED = DOOR | {"cells": {"C2": "#"}}
IN_LOFT = monster(zone="loft")


def mapped(plan, pcs=(ADA,), monsters=(IN_LOFT,), scene=None, **rules):
    return json.dumps(json.loads(text(pcs, monsters, scene, **rules)) | {"map": plan}, indent=1)


def on(*args, **kwargs):
    return Bout(mapped(*args, **kwargs))


def beside(bout, name):
    (shown,) = [one for one in bout.game.panel(bout.fight, GM_EYES)["zones"] if one["name"] == name]
    return shown["next_to"], shown["closed_to"]


def tokens_are_in_their_zones(fight):
    return all(
        fight.map.zones.zone_of(one.cell) == one.zone and fight.map.grid.fits(one.cell) for one in fight.fighters
    )


@pytest.mark.parametrize(
    ("plan", "ways"),
    [
        (DOOR, ([], ["loft"])),
        (OPEN, (["loft"], [])),
        (WALLED, ([], [])),
        (DOOR | {"cells": {"C2": "x"}}, ([], [])),
        (DOOR | {"zones": ZONES | {"stair": "A1:C3"}}, ([], ["loft"])),
        (DOOR | {"zones": ZONES | {"loft": "C1:E3"}}, ([], ["loft"])),
        (DOOR | {"cells": {"C1": "."}}, (["loft"], [])),
        (DOOR | {"cells": {"C2": "."}, "doors": [{"from": [3, 1], "to": [3, 2]}]}, ([], ["loft"])),
        (DOOR | {"grid": "hex"}, ([], ["loft"])),
    ],
)
def test_zones_are_next_to_each_other_where_a_way_leads_from_one_to_the_other(plan, ways):
    assert beside(on(plan), "stair") == ways


def test_a_link_of_the_scene_joins_zones_whatever_the_ground():
    assert beside(on(WALLED, scene={"links": [["stair", "roof"]]}), "stair") == (["roof"], [])


@pytest.mark.parametrize("line", ["open", "open door", "open loft", "open door to loft", "open C2", "open door C2"])
def test_a_closed_door_stops_moves_and_shots_until_an_action_opens_it(line):
    bout = on(DOOR, [ADA | {"range": 5}])
    assert bout.refusal("move loft") == bout.refusal("attack") != ""
    bout.play(line)
    assert (bout["Ada"].actions, bout.refusal("move loft"), bout.refusal("attack")) == (1, "", "")


def test_a_power_without_a_range_does_not_reach_a_zone_that_is_cut_off_and_its_shape_is_not_measured():
    flask = {"name": "flask", "targets": "enemy", "radius": 1, "effects": [{"damage": 3}]}
    bout = on(DOOR, [ADA | {"powers": [flask]}], [monster(cell="D1"), monster("Rat", cell="G3")])
    assert bout.refusal("use flask on ghoul")
    bout.play("open")
    bout.play("use flask on ghoul")
    assert [len(bout[name].threats) for name in ("Ghoul", "Rat")] == [1, 1]


def test_one_action_shuts_all_doors_between_two_zones_but_no_open_arch():
    bout = on(OPEN | {"cells": {"C1": "/", "C2": "#", "C3": "/"}})
    bout.play("shut loft")
    assert beside(bout, "stair") == ([], ["loft"])
    assert on(OPEN | {"cells": {"C1": ".", "C2": "/"}}).refusal("shut loft")


@pytest.mark.parametrize("reach", [0, 2])
def test_a_door_that_is_shut_on_a_monster_stops_it_for_one_round_only(reach):
    bout = on(OPEN, monsters=[monster(zone="loft", reach=reach)])
    bout.play("shut")
    bout.play("resolve")
    assert (bout["Ada"].guard, zone(bout, "Ghoul"), beside(bout, "stair")[0]) == (6, "loft", ["loft"])
    bout.play("shut")
    bout.play("resolve")
    assert (bout["Ada"].guard, zone(bout, "Ghoul")) == (2, "stair")


def test_a_monster_s_door_is_an_intention_that_is_saved_and_can_be_stopped():
    bout = on(OPEN)
    bout.play("ghoul: shut stair")
    state = saved_state.save(bout.fight)
    bout.play("resolve")
    assert beside(bout, "stair") == ([], ["loft"])
    saved_state.load(bout.fight, state)
    assert (beside(bout, "stair"), bout["Ghoul"].intention.door_to) == ((["loft"], []), 0)
    bout.play("stop ghoul", 1, 1)
    bout.play("resolve")
    assert beside(bout, "stair") == (["loft"], [])


def test_the_gm_s_changes_to_the_ground_join_and_part_zones():
    bout = on(WALLED)
    assert bout.refusal("move loft")
    bout.play("ground C1 .")
    assert bout.refusal("move loft") == ""
    bout.play("ground F1:F3 #")
    assert beside(bout, "roof") == ([], [])


def test_placing_a_fighter_on_a_cell_or_in_a_zone_sets_both():
    bout = on(OPEN)
    bout.play("place ada G3")
    assert (zone(bout, "Ada"), bout.fight.map.layout.name(bout["Ada"].cell)) == ("roof", "G3")
    bout.play("place ada loft")
    assert (zone(bout, "Ada"), bout.fight.map.distance(bout["Ada"], bout["Ghoul"])) == ("loft", 1)
    assert bout.refusal("place ada C2")
    assert bout.refusal("place ada")


def test_a_zone_holds_more_fighters_than_it_has_cells():
    bout = on(OPEN | {"zones": ZONES | {"loft": "D2"}})
    bout.play("move loft")
    assert bout["Ada"].cell == bout["Ghoul"].cell


def test_without_painted_zones_each_room_is_one_and_the_sides_start_apart():
    bout = on({"rows": DOOR["rows"]}, monsters=[monster()])
    assert {zone(bout, "Ada"), zone(bout, "Ghoul")} == {"zone 1", "zone 2"}
    assert beside(bout, "zone 1") == ([], ["zone 2"])
    assert on({"rows": ["...", "..."]}, monsters=[monster()]).fight.zones.count == 1


@pytest.mark.parametrize(
    ("plan", "sheet", "scene", "words"),
    [
        (DOOR | {"zones": ZONES | {"roof": "E3:G3"}}, {}, {}, "E3 lies in two zones"),
        (DOOR | {"zones": ZONES | {"pillar": "C1"}}, {}, {}, "no cell that one can stand on"),
        (OPEN, {"cell": "C2"}, {}, "in no zone"),
        (OPEN, {"cell": "D2", "zone": "stair"}, {}, "in loft and not in stair"),
        (OPEN, {"zone": "lofty"}, {}, "Did you mean"),
        (OPEN, {"count": 7}, {}, "no room"),
        (OPEN, {}, {"zones": ["stair", "lofts", "roof"]}, "not painted"),
        (OPEN, {}, {"zones": ["stair", "loft"]}, "lack"),
        ({"rows": DOOR["rows"]}, {}, {"zones": ["stair", "loft"]}, "paints none"),
    ],
)
def test_zones_that_do_not_fit_are_refused_with_their_line(plan, sheet, scene, words):
    with pytest.raises(EncounterError, match=words) as caught:
        from_text(mapped(plan, [ADA | sheet], scene=scene), "fight.yaml")
    assert caught.value.problems[0].line > 1


def test_the_panel_gives_each_threat_s_source_and_target():
    bout = on(OPEN)
    (threat,) = bout.game.panel(bout.fight, GM_EYES)["fighters"][0]["threats"]
    assert (threat["from"], threat["to"], threat["value"]) == ("Ghoul", "Ada", 4)


@pytest.mark.parametrize("tactic", ["plain", "smart"])
def test_a_tactic_opens_the_door_on_its_way_and_passes_over_a_target_that_is_walled_in(tactic):
    plan = DOOR | {"cells": {"F1:F3": "#"}}
    bout = on(plan, [ADA | {"tactic": tactic}], [monster("Rat", zone="roof", tactic=tactic), IN_LOFT])
    assert (bout.suggestion(), bout["Rat"].intention.declared) == ("open loft", False)


def test_a_smart_pc_shuts_a_door_on_a_deadly_threat_with_its_last_action():
    bout = on(OPEN, [ADA | {"tactic": "smart"}, BO], [monster(zone="loft", damage=20, targets=2)])
    bout.play("do listen")
    assert bout.suggestion() == "shut loft"


def test_a_simulated_fight_in_which_nobody_can_reach_anybody_is_a_draw_at_once():
    result = affray.simulate(from_text(mapped(WALLED)), 3, 1, both_tactics=False)
    assert (result.draw.p, result.rounds.mean) == (1, 1)


@pytest.mark.parametrize("name", ["fear-the-dark-gaol", "fear-the-dark-chasm"])
@pytest.mark.parametrize("tactic", ["plain", "smart", "coward", "skirmisher"])
def test_the_tactics_finish_the_bundled_fights_with_every_token_in_its_zone(name, tactic):
    for seed in range(3):
        fight = prepare(affray.load(name, tactic=tactic))
        fight.seed(seed)
        fight.start()
        while not fight.over:
            before = fight.snapshot()
            move = fight.suggestion(fight.to_act)
            assert (fight.snapshot(), fight.refusal(move)) == (before, "")
            fight.apply(move)
            assert tokens_are_in_their_zones(fight)
        assert fight.round < 40


def test_a_map_that_joins_the_zones_in_a_row_gives_the_same_events_as_none():
    data = affray.load("fear-the-dark-belfry").to_data()
    row = {"rows": ["." * 12] * 4, "zones": {"stair": "A1:D4", "loft": "E1:H4", "bell frame": "I1:L4"}}

    def events(data):
        fight, _ = enlist(from_text(json.dumps(data | {"rules": {}}), "fight.json"))
        fight.max_rounds, fight.log.on = 100, True
        fight.seed(4)
        fight.start()
        fight.play_out()
        return fight.log.take()

    assert events(data | {"map": row}) == events(data)


def test_a_smart_pc_leaves_a_door_shut_while_a_deadly_threat_waits_behind_it():
    bout = on(OPEN, [BO, ADA | {"tactic": "smart"}], [monster(zone="loft", damage=20, targets=2)])
    bout.play("shut loft")
    bout.play("pass")
    assert bout.fight.to_act.name == "Ada"
    assert bout.suggestion() != "open loft"


def test_a_smart_pc_shoots_through_a_door_that_an_ally_can_shut_afterwards():
    archer = ADA | {"tactic": "smart", "range": 1}
    bout = on(DOOR, [archer, BO | {"tactic": "smart"}], [monster(zone="loft", damage=20, targets=2)])
    assert bout.suggestion() == "open loft"
    bout.play("open loft")
    assert bout.suggestion() != "shut loft"
    bout.play("attack", 1, 1)
    bout.play("do listen")
    assert bout.suggestion() == "shut loft"
