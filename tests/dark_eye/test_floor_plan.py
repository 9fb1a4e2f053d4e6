"""The rules on a map. Ada acts first, then Bo."""

import pytest
from dark_eye.bouts import BOW, FAILED, PASSED, bout

from affray.engine.fighters import FLED, STANDING
from affray.game_api.seats import GM_EYES
from affray.game_api.sentences import sum_text
from affray.game_api.syntax.format import write_move
from affray.game_api.syntax.parser import read_move

FIELD = " ".join(["." * 14] * 5)
MISS = 19
ARCHER = {"weapons": [BOW]}
HORSE = {"mount": {"lp": 40, "ini": 95, "mov": 12}}
SHOVE = {"powers": [{"name": "shove", "targets": "enemy", "range": 1, "effects": [{"push": 3}]}]}


def on(rows, ada_at, bo_at, ada=None, bo=None, plan=None, **more):
    plan = {"rows": rows.split()} | (plan or {})
    return bout({"cell": ada_at} | (ada or {}), {"cell": bo_at} | (bo or {}), map=plan, **more)


def cell(b, name):
    return b.fight.map.layout.name(b[name].cell)


def facing(b, name):
    return b.fight.map.layout.directions[b[name].heading]


def terms(b, line):
    _, move = read_move(line, b.game.verbs_in(b.fight), b.fight)
    return dict(b.game.preview(b.fight, move)[1:])


def kinds(b):
    return [event["kind"] for event in b.events]


def offered(b):
    return [write_move(move, b.game.verbs_in(b.fight), b.fight) for move in b.fight.moves(b.fight.to_act)]


def defence(b):
    return sum_text(next(event for event in b.events if event["kind"] == "parry")["sum"])


@pytest.mark.parametrize(("scale", "band"), [(1, {"close range": 2}), (2, {}), (6, {"far range": -2})])
def test_the_range_band_is_the_cells_times_the_scale(scale, band):
    assert terms(on(FIELD, "A1", "K1", ARCHER, plan={"scale": scale}), "attack Bo") == band


def test_low_cover_is_half_cover_and_the_gm_can_overrule_it():
    b = on("....o.", "A1", "F1", ARCHER)
    assert terms(b, "attack Bo")["half cover"] == -4
    assert terms(b, "attack Bo when no cover") == {"close range": 2}
    assert terms(b, "attack Bo when full cover") == {"close range": 2, "full cover": -8}


def test_total_cover_allows_no_shot_unless_the_gm_names_a_cover():
    b = on("..#..", "A1", "E1", ARCHER)
    assert b.refusal("attack Bo") and not b.refusal("attack Bo when half cover")


def test_total_cover_allows_no_spell():
    caster = {"ae": 30, "spells": {"fire lance": 10}}
    assert on("..#..", "A1", "E1", caster).refusal("cast fire lance Bo")
    assert not on(".....", "A1", "E1", caster).refusal("cast fire lance Bo")


def test_nobody_strikes_through_a_thin_wall():
    assert on("..", "A1", "B1", plan={"walls": [[[1, 0], [1, 1]]]}).refusal("attack Bo")


@pytest.mark.parametrize(("reach", "ends"), [(1, "E1"), (2, "D1")])
def test_an_attack_closes_in_to_the_attack_distance(reach, ends):
    b = on("......", "A1", "F1", rules={"attack_distance": reach})
    b.play("attack Bo", MISS)
    assert cell(b, "Ada") == ends


def test_closing_in_counts_the_ground():
    assert not on("..........", "A1", "J1").refusal("attack Bo")
    assert on("..~.......", "A1", "J1").refusal("attack Bo")


@pytest.mark.parametrize(
    ("faces", "line", "behind"), [("east", "", True), ("north", "", False), ("east", " when from the front", False)]
)
def test_an_attack_from_behind_lowers_the_defence(faces, line, behind):
    b = on(FIELD, "B2", "C2", bo={"facing": faces})
    b.play("attack Bo" + line, 5, 2)
    assert ("from behind" in defence(b)) == behind


def test_a_fighter_faces_its_last_target_or_step():
    b = on(FIELD, "B2", "B3", {"facing": "north"})
    b.play("attack Bo", MISS)
    assert facing(b, "Ada") == "south"
    b = on(FIELD, "D1", "N5")
    b.play("move A1")
    assert facing(b, "Ada") == "west"
    b.play("move C1 facing south")
    assert facing(b, "Ada") == "south"


def test_turning_on_the_spot_is_the_free_action():
    b = on(FIELD, "B2", "C2", {"facing": "west"})
    assert any("face" in line for line in offered(b))
    b.play("face")
    assert (facing(b, "Ada"), b["Ada"].free_spent, b["Ada"].actions) == ("east", True, 1)


@pytest.mark.parametrize(
    ("situation", "term"),
    [("waist-deep", {"waist-deep water": -2}), ("cramped", {"cramped": -4}), ("dark", {"visibility": -3})],
)
def test_the_legend_gives_its_situation_where_the_attacker_will_stand(situation, term):
    b = on("..w.", "A1", "D1", plan={"legend": {"w": {"name": "odd", "situation": situation}}})
    assert terms(b, "attack Bo") == term
    assert terms(b, "attack Bo when dry, not cramped, visibility 0") == {}


def test_a_shot_into_the_dark_is_a_shot_in_the_dark():
    b = on("...d", "A1", "D1", ARCHER, plan={"legend": {"d": {"name": "shadow", "situation": "visibility 1"}}})
    assert terms(b, "attack Bo")["visibility"] == -2


def test_each_foe_that_is_passed_strikes_once():
    b = on("....... ###.#.#", "A1", "D2", foes=[{"name": "Cy", "cell": "F2"}])
    b.play("move G1", MISS, MISS)
    assert kinds(b).count("opportunity") == 2 and cell(b, "Ada") == "G1"


def test_a_move_goes_round_a_foe_if_it_can():
    b = on(FIELD, "A2", "D1")
    b.play("move G2")
    assert "opportunity" not in kinds(b) and cell(b, "Ada") == "G2"


def test_one_who_is_felled_in_passing_stays_there():
    b = on("........ ###.####", "A1", "D2", {"lp": 3, "pain_at": []})
    b.play("move H1", 2, 1)
    assert b["Ada"].status != STANDING and cell(b, "Ada") == "D1"


@pytest.mark.parametrize(("dice", "ends"), [(PASSED, "J1"), ((*FAILED, MISS), "F1")])
def test_leaving_melee_takes_the_action_and_a_check(dice, ends):
    b = on("." * 14, "B1", "A1", {"skills": {"body_control": 4}})
    b.play("move J1", *dice)
    assert cell(b, "Ada") == ends and b.fight.to_act is b["Bo"]


def test_one_step_round_a_foe_is_free_and_a_second_is_leaving_melee():
    b = on(FIELD, "B3", "C3")
    b.play("move C2")
    assert b["Ada"].actions == 1
    b = on(FIELD, "B3", "C3", {"skills": {"body_control": 4}})
    b.play("move D3", *PASSED)
    assert "check" in kinds(b)


def test_a_run_is_two_moves():
    b = on("." * 20, "A1", "T1")
    b.play("run Bo")
    assert cell(b, "Ada") == "Q1"


def test_a_move_stops_at_a_closed_door_and_opening_it_is_the_free_action():
    b = on("...+...", "A1", "G1")
    b.play("move E1")
    assert cell(b, "Ada") == "C1"
    b = on("...+...", "C1", "G1")
    b.play("open door")
    assert (b["Ada"].free_spent, b["Ada"].actions) == (True, 1)
    b = on("...+...", "C1", "G1")
    b.play("move E1")
    assert cell(b, "Ada") == "E1" and b.fight.to_act is b["Bo"]


def test_a_move_goes_round_a_door_that_a_friend_stands_before_even_past_a_foe():
    b = on("..+. ..#. ..#. .... ....", "A1", "B5", friends=[{"name": "Cy", "cell": "B1"}])
    assert not b.refusal("move D1")
    b.play("move D1", MISS)
    assert cell(b, "Ada") == "D1"


def test_a_move_that_gets_nowhere_is_paid_for_so_that_no_tactic_repeats_it_for_ever():
    b = on("..+...", "A1", "F1", friends=[{"name": "Cy", "cell": "B1"}])
    _, move = read_move("move D1", b.game.verbs_in(b.fight), b.fight)
    assert b.fight.refusal(move)
    b.fight.apply(move)
    assert (cell(b, "Ada"), b["Ada"].free_spent) == ("A1", True)


def test_a_charge_needs_its_run_up_on_the_map():
    charger = {"abilities": ["Charge"], "weapons": [{"name": "sword", "technique": "swords", "damage": "1d6+4"}]}
    assert on(FIELD, "A1", "D1", charger).refusal("attack Bo using Charge")
    b = on("." * 14, "A1", "M1", charger)
    b.play("attack Bo using Charge", 5, 19, 1)
    assert cell(b, "Ada") == "L1"


def test_a_runner_has_fled_at_the_edge_and_not_before():
    wall = "#" * 22
    b = on(f"{wall} #{'.' * 21} {wall}", "D2", "B2")
    b.play("flee")
    assert b["Ada"].status == STANDING
    b.play("pass")
    b.play("flee")
    assert b["Ada"].status == FLED


def test_first_aid_needs_a_way_to_the_patient():
    for rows, refused in (("......", False), (".#....", True)):
        b = on(rows, "A1", "F1", friends=[{"name": "Di", "cell": "D1"}])
        b.play("hurt Di 31")
        assert bool(b.refusal("treat Di")) == refused


def test_a_rider_is_large_until_it_dismounts():
    b = on(FIELD, "A1", "N5", HORSE)
    mounted = b.fight.snapshot()
    b.play("dismount")
    assert len(b.fight.map.cells_of(b["Ada"])) == 1
    b.fight.restore(mounted)
    assert len(b.fight.map.cells_of(b["Ada"])) == 4


def test_a_push_ends_at_a_wall_or_in_a_pit():
    b = on("...#.", "A1", "B1", SHOVE)
    b.play("power shove Bo")
    assert cell(b, "Bo") == "C1"
    b = on("...x.", "A1", "B1", SHOVE)
    b.play("power shove Bo", *FAILED, 3, 3)
    assert (cell(b, "Bo"), b["Bo"].prone(), b["Bo"].lp) == ("D1", True, 24)


def test_a_blast_does_not_go_through_walls():
    from affray.games.dark_eye.rules.blasts import in_blast

    others = [{"name": "Cy", "cell": "H1"}, {"name": "Ed", "cell": "L1"}]
    b = on("..........#.", "A1", "J1", {"ae": 40, "spells": {"fireball": 12}}, foes=others)
    assert [one.name for one in in_blast(b.fight, b["Ada"].profile.spells[0], b["Bo"])] == ["Bo", "Cy"]


def test_ground_that_fells_an_attacker_stops_the_attack():
    embers = {"f": {"name": "embers", "power": {"effects": [{"damage": 50}]}}}
    b = on("..f...", "A1", "F1", plan={"legend": embers})
    b.play("attack Bo")
    assert "attack" not in kinds(b) and cell(b, "Ada") == "C1"


def test_an_unseen_foe_is_in_no_offer_and_cannot_be_made_for():
    b = on(".#. .#. ...", "A1", "C1")
    assert not any("Bo" in line for line in offered(b))
    assert b.refusal("move Bo") and b.refusal("attack Bo")


def test_the_board_has_no_line_on_a_map():
    b = on(FIELD, "A1", "N5")
    assert b.game.panel(b.fight, GM_EYES)["fighters"] == []
