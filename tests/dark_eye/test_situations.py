import pytest
from dark_eye.bouts import BOW, FAILED, PASSED, SWORD, bout, defences, event_kinds, facts, preview, skip, weapon

from affray.engine import saved_state
from affray.engine.fighters import FLED, STANDING
from affray.engine.map.space import NO_DISTANCES
from affray.game_api.roster import enlist
from affray.game_api.seats import GM_EYES
from affray.games.dark_eye.rules import refusals

TWO = {"weapons": [SWORD, SWORD | {"name": "axe", "off_hand": True}]}
RIDER = {"mount": {"lp": 20, "ini": 95, "mov": 12}, "abilities": ["Mounted Charge", "Hammer Blow"]}
CY = [{"name": "Cy"}]


def test_all_start_on_one_spot_unless_a_first_weapon_is_ranged():
    assert [bout(None, sheet)["Bo"].cell for sheet in ({}, {"weapons": [SWORD, BOW]}, {"weapons": [BOW]})] == [
        0,
        0,
        20,
    ]
    assert (bout(scene={"distance": 7})["Bo"].cell, bout(None, {"position": -3})["Bo"].cell) == (7, -3)


def test_a_move_covers_mov_with_the_free_action_and_again_with_the_action():
    fight = bout(scene={"distance": 30})
    fight.play("move to Bo")
    assert (fight["Ada"].cell, fight.fight.to_act.name) == (8, "Ada")
    fight.play("move 3")
    assert (fight["Ada"].cell, fight.fight.to_act.name) == (11, "Bo")
    fight.play("run")
    assert fight["Bo"].cell == 14


def test_a_short_name_with_a_number_means_the_shortest_name_that_fits():
    fight = bout(foes=[{"name": "Bandit archer 1"}, {"name": "Bandit 1"}])
    assert "Ada attacks Bandit 1" in fight.play("attack ban1", 15)


def test_an_attack_closes_in_with_the_free_action_if_that_is_enough():
    assert "Ada moves 8 yd up to Bo" in bout(scene={"distance": 9}).play("attack Bo", 15)
    assert "out of reach" in bout(scene={"distance": 10}).refusal("attack Bo")


def test_the_gm_sets_places_and_distances():
    fight = bout(foes=CY)
    fight.play("place foes at 12")
    fight.play("distance Ada Bo 5")
    assert [one["place"] for one in fight.game.panel(fight.fight, GM_EYES)["fighters"]] == [7, 12, 12]


def test_without_distances_everyone_is_in_reach_and_the_band_is_named():
    fight = bout({"weapons": [BOW]}, rules={"distances": False})
    assert (fight.refusal("attack Bo"), fight.refusal("move")) == ("", NO_DISTANCES)
    assert preview(fight, "attack Bo far, into melee") == "RC 12, -2 far range, -2 into a melee = 8"


def test_giving_ground_ends_at_the_edge_of_the_field():
    fight = bout(scene={"distance": 20, "room": 5})
    fight.play("move back")
    assert (fight["Ada"].cell, fight.refusal("move back")) == (-5, "The field ends here. To leave it, flee.")
    assert fight.refusal("move place -9") == fight.refusal("move back")


def test_leaving_melee_takes_the_action_and_body_control_at_minus_1_for_each_enemy():
    fight = bout(foes=CY)
    assert "(-2 enemies in reach)" in fight.play("move back", *PASSED)
    assert (fight["Ada"].cell, fight.fight.to_act.name) == (-8, "Bo")


def test_failing_to_leave_melee_gives_each_enemy_an_attack_and_half_the_move():
    fight = bout(foes=CY)
    assert fight.play("move back", *FAILED, 15, 15).count("attack of opportunity on Ada") == 2
    assert fight["Ada"].cell == -4


def test_running_past_an_enemy_gives_it_an_attack_of_opportunity():
    fight = bout(None, {"position": 3}, foes=[{"name": "Cy", "position": 8}])
    assert "out of reach" in fight.refusal("attack Cy")
    assert "Bo makes an attack of opportunity" in fight.play("move Cy", 15)


@pytest.mark.parametrize("dice", [PASSED, FAILED])
def test_leaving_melee_through_an_enemy_gives_it_one_attack_whatever_the_check(dice):
    assert bout(scene={"distance": 1}).play("move place 8", *dice, 15).count("makes an attack of opportunity") == 1


def test_enemy_sense_makes_attacks_of_opportunity_harder():
    assert "-4 attack of opportunity, -4 Enemy Sense = 4" in bout({"abilities": ["Enemy Sense"]}).play(
        "move back", *FAILED, 9
    )


@pytest.mark.parametrize("rules", [{}, {"distances": False}])
def test_a_runner_has_fled_when_it_begins_a_second_turn_out_of_reach(rules):
    fight = bout(rules=rules)
    fight.play("flee", *PASSED)
    skip(fight)
    assert fight["Ada"].status == STANDING
    fight.play("flee")
    assert fight["Ada"].status == FLED


def test_a_runner_who_is_caught_is_struck_from_behind_and_must_break_away_again():
    fight = bout(None, {"mov": 16})
    fight.play("flee", *PASSED)
    assert "-4 from behind" in fight.play("attack Ada", 5, 2)
    fight.play("flee", *PASSED)
    assert (fight["Ada"].status, fight["Ada"].cell) == (STANDING, -32)


def test_a_runner_who_crosses_the_edge_has_fled():
    assert "Ada has fled" in bout(scene={"room": 10}).play("flee", *PASSED)


def test_two_weapons_strike_twice_at_minus_2_and_the_off_hand_at_a_further_minus_4():
    fight = bout(TWO, foes=CY)
    told = fight.play("attack Bo and Cy", 15, 15)
    assert "Bo with sword: AT 12, -2 two weapons = 10" in told
    assert "Cy with axe: AT 12, -4 off hand, -2 two weapons = 6" in told
    assert defences(fight, "attack Ada") == ["Parry (6)", "Parry with axe (2)", "Dodge (4)"]


def test_two_weapons_do_not_hinder_a_shield_parry():
    fight = bout({"weapons": [SWORD, weapon("shields", off_hand=True)]})
    fight.play("attack Bo both", 15, 15)
    assert defences(fight, "attack Ada") == ["Parry (6)", "Shield (6)", "Dodge (4)"]


@pytest.mark.parametrize(
    ("ability", "value"), [("Two-Weapon Combat I", 7), ("Two-Weapon Combat II", 8), ("Ambidextrous", 10)]
)
def test_abilities_offset_the_penalties_for_two_weapons(ability, value):
    assert f"= {value}; rolled 16" in bout(TWO | {"abilities": [ability]}).play("attack Bo both", 15, 16)


def test_a_botch_with_the_first_weapon_cancels_the_second():
    assert event_kinds(bout(TWO), "attack Bo both", 20, 15, 1) == ["attack", "botch", "loses"]


def test_two_weapons_allow_no_special_manoeuvre_and_no_two_hander():
    assert bout(TWO | {"abilities": ["Disarm"]}).refusal("attack Bo both using disarm") == refusals.TWO_WEAPONS_SPECIAL
    big = {"weapons": [SWORD | {"two_handed": True}, TWO["weapons"][1]]}
    assert "one-handed" in bout(big).refusal("attack Bo both")


def test_an_advantageous_position_is_plus_2_against_the_foes_named_until_either_moves():
    fight = bout(foes=CY)
    fight.play("position Bo")
    assert defences(fight, "attack Ada") == ["Parry (10)", "Dodge (8)"]
    assert (preview(fight, "Ada: attack Bo"), preview(fight, "Ada: attack Cy")) == (
        "AT 12, +2 advantageous position = 14",
        "AT 12",
    )
    fight.play("Bo: move place 1")
    assert preview(fight, "Ada: attack Bo") == "AT 12"


def test_a_risky_position_needs_body_control():
    fight = bout()
    fight.play("position risky", *FAILED)
    assert fight["Ada"].vantage == []


def test_from_behind_defence_is_minus_4_until_one_turns_round_for_free():
    assert defences(bout(), "attack Bo behind") == ["Parry (4)", "Dodge (2)"]
    fight = bout()
    fight.play("situation Ada from behind")
    fight.play("face")
    skip(fight)
    assert defences(fight, "attack Ada") == ["Parry (8)", "Dodge (6)"]


@pytest.mark.parametrize(
    ("arms", "at", "pa"),
    [
        ({"reach": "short"}, 0, 0),
        ({"reach": "medium"}, -4, -4),
        ({"reach": "long"}, -8, -8),
        ({"technique": "shields", "size": "small"}, -2, -2),
        ({"technique": "shields", "size": "medium"}, -4, -3),
        ({"technique": "shields", "size": "large"}, -6, -4),
    ],
)
def test_a_cramped_space_hinders_by_length_and_size(arms, at, pa):
    sheet = {"weapons": [SWORD | {"pa": 12} | arms]}
    fight = bout(sheet, sheet, scene={"cramped": True})
    assert preview(fight, "attack Bo").endswith(f" {12 + at}")
    assert defences(fight, "attack Bo")[0].endswith(f"({12 + pa})")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_poor_visibility_hinders_melee_and_twice_as_much_shots(level):
    scene = {"visibility": level}
    assert preview(bout(scene=scene), "attack Bo") == f"AT 12, -{level} visibility = {12 - level}"
    assert defences(bout(scene=scene), "attack Bo") == [f"Parry ({8 - level})", f"Dodge ({6 - level})"]
    assert preview(bout({"weapons": [BOW]}, scene=scene), "attack Bo").endswith(f"= {12 - 2 * level}")


def test_at_visibility_4_at_is_halved_and_defences_and_shots_need_a_1():
    scene = {"visibility": 4}
    assert preview(bout(scene=scene), "attack Bo") == "AT 12, -6 halved by visibility = 6"
    assert defences(bout(scene=scene), "attack Bo") == ["Parry (1)", "Dodge (1)"]
    assert preview(bout({"weapons": [BOW]}, scene=scene), "attack Bo").endswith("= 1")


def test_a_situation_on_a_fighter_or_an_attack_stands_before_that_of_the_scene():
    fight = bout({"visibility": 0})
    fight.play("scene visibility 3")
    assert [preview(fight, line)[-2:] for line in ("attack Bo", "Bo: attack Ada", "Bo: attack Ada visibility 1")] == [
        "12",
        " 9",
        "11",
    ]
    fight.play("scene visibility 3 off")
    assert preview(fight, "Bo: attack Ada") == "AT 12"


@pytest.mark.parametrize(("water", "penalty"), [("waist", 2), ("under", 6)])
def test_water_hinders_at_and_pa_but_not_dodge(water, penalty):
    fight = bout(scene={"water": water})
    assert preview(fight, "attack Bo").endswith(f"= {12 - penalty}")
    assert defences(fight, "attack Bo") == [f"Parry ({8 - penalty})", "Dodge (6)"]


def test_the_prone_attack_at_minus_4_defend_at_minus_2_and_crawl():
    fight = bout({"prone": True}, {"prone": True})
    assert (preview(fight, "attack Bo"), facts(fight, "Ada")["MOV"].text) == ("AT 12, -4 prone = 8", "1")
    assert defences(fight, "attack Bo") == ["Parry (6)", "Dodge (4)"]


def test_standing_up_is_free_or_by_a_switch_an_action_that_risks_an_attack():
    fight = bout({"prone": True})
    fight.play("stand")
    assert fight.fight.to_act.name == "Ada"
    fight = bout({"prone": True}, rules={"stand_up": "action"})
    assert "attack of opportunity" in fight.play("stand", *FAILED, 15)
    assert (fight["Ada"].prone(), fight.fight.to_act.name) == (False, "Bo")


def test_a_situation_typed_as_an_effect_is_refused_with_the_right_move():
    assert bout().refusal("effect Bo prone").endswith("situation Bo prone")


def test_a_rider_has_the_mounts_ini_and_mov_and_the_better_of_those_on_foot():
    fight = bout(RIDER | {"armour": {"enc": 2}})
    assert (fight["Ada"].initiative, facts(fight, "Ada")["MOV"].text) == (94, "12")
    assert preview(fight, "attack Bo") == "AT 12, -1 Encumbrance, +2 advantageous position = 13"
    skip(fight)
    assert defences(fight, "attack Ada") == ["Parry (9)", "Dodge (5)"]
    assert preview(bout(RIDER, {"mount": {}}), "attack Bo") == "AT 12"


def test_a_rider_has_no_two_hander_and_no_special_manoeuvre_until_it_dismounts():
    assert "A rider cannot" in bout(RIDER | {"weapons": [weapon("two_handed_swords")]}).refusal("attack Bo")
    fight = bout(RIDER | {"actions": 2})
    assert fight.refusal("attack Bo using hammer blow") == refusals.NOT_FOR_RIDERS
    fight.play("dismount")
    assert fight.refusal("attack Bo using hammer blow") == ""


def test_a_mounted_charge_adds_2_and_half_the_mounts_mov_and_no_weapon_parries_it():
    told = bout(RIDER, scene={"distance": 10}).play("attack Bo using mounted charge", *PASSED, 5, 15, 1)
    assert "Bo dodges" in told
    assert "total 5, +8 Mounted Charge = 13" in told


def test_a_lancer_deals_1_more_and_has_1_more_against_foot():
    fight = bout(RIDER | {"styles": ["lancer"]})
    told = fight.play("attack Bo", 5, 15, 1)
    assert "AT 12, +1 lancer, +2 advantageous position = 15" in told
    assert "total 5, +1 lancer = 6" in told
    assert defences(fight, "attack Ada") == ["Parry (11)", "Dodge (7)"]


@pytest.mark.parametrize(("dice", "mounted"), [(PASSED, True), ((*FAILED, *PASSED, 1, 1), False)])
def test_when_its_mount_is_hurt_a_rider_needs_riding_to_stay_on(dice, mounted):
    fight = bout(None, {"mount": {"lp": 20}})
    assert "(-2 mount hurt)" in fight.play("attack Bo mount", 5, 15, 6, *dice)
    assert (fight["Bo"].mounted, fight["Bo"].prone(), fight["Bo"].mount_lp, fight["Bo"].lp) == (
        mounted,
        not mounted,
        10,
        30,
    )


def test_a_rider_falls_with_its_mount():
    assert "Bo is thrown" in bout(None, {"mount": {"lp": 5}}).play("attack Bo mount", 5, 15, 1, *PASSED, 1, 1)


def held():
    fight = bout({"techniques": {"brawling": 12}})
    fight.play("attack Bo with bare hands using grapple", 5, 15)
    return fight


def test_a_grapple_holds_and_does_not_hurt_and_the_holder_cannot_defend():
    fight = held()
    assert (fight["Bo"].lp, facts(fight, "Bo")["MOV"].text) == (30, "0")
    told = fight.play("attack Ada", 5, 1)
    assert "AT 12, -4 cramped = 8" in told
    assert "it is holding someone" in told
    assert defences(fight, "attack Bo") == ["Parry (4)", "Dodge (2)"]


@pytest.mark.parametrize(("holder", "free"), [(FAILED, True), (PASSED, False)])
def test_escape_is_a_competitive_feat_of_strength_and_a_tie_goes_to_the_holder(holder, free):
    fight = held()
    fight.play("escape", *PASSED, *holder)
    assert (fight["Bo"].held_by is None) == free


def test_a_rider_whose_mount_fell_begins_the_next_fight_on_foot():
    fight = bout(RIDER)
    fight.play("set Ada mount 0", *PASSED, 1, 1)
    again, _ = enlist(fight.encounter)
    saved_state.carry(again, saved_state.wounds(fight.fight))
    assert (fight["Ada"].prone(), again.fighters[0].prone(), again.fighters[0].mounted) == (True, False, False)


@pytest.mark.parametrize(("rise", "fall"), [("heal Ada 40", "hurt Ada 30"), ("revive Ada", "surrendered Ada")])
def test_a_hold_does_not_come_back_when_the_holder_stands_again(rise, fall):
    fight = bout({"techniques": {"brawling": 12}}, friends=[{"name": "Cy", "position": -30}])
    fight.play("attack Bo with bare hands using grapple", 5, 15)
    for line in (fall, "move place 8", rise):
        fight.play(line)
    assert (facts(fight, "Bo")["MOV"].text, fight["Ada"].holding) == ("8", None)


def test_only_bare_hands_and_natural_weapons_grapple():
    assert "does not suit" in bout().refusal("attack Bo using grapple")
    assert "Ada holds Bo" in bout({"creature": True}).play("attack Bo using grapple", 5, 15)


def test_a_rider_does_not_parry_with_a_two_hander():
    fight = bout(None, {"mount": {}, "weapons": [weapon("two_handed_swords", pa_mod=6)]})
    assert "Bo dodges" in fight.play("attack Bo", 5, 2)


def test_a_rider_does_not_riposte():
    rider = {"mount": {}, "abilities": ["Riposte"], "weapons": [weapon("fencing_weapons")]}
    assert defences(bout(None, rider), "attack Bo") == ["Parry (8)", "Dodge (6)"]


def test_a_rider_who_is_down_falls_unrolled_when_the_mount_is_hurt():
    fight = bout(None, {"mount": {}}, foes=CY)
    fight.play("hurt Bo 30")
    assert "Bo is thrown" in fight.play("attack Bo mount", 5, 1, 1, 1)


def test_each_target_of_an_attack_on_mounts_needs_one():
    assert "not mounted" in bout(TWO, {"mount": {}}, foes=CY).refusal("attack Bo and Cy when mount")


def test_blindness_makes_no_hopeless_shot_or_defence_possible():
    scene = {"visibility": 4}
    assert "0 or less" in bout({"weapons": [BOW | {"rc": 4}]}, {"size": "tiny"}, scene=scene).refusal("shoot")
    assert "no defence is above 0" in bout({"weapons": [BOW]}, {"dodge": 4}, scene=scene).play("shoot", 1, 9, 1)


def test_an_advantage_that_closing_in_gives_up_is_not_promised():
    fight = bout(scene={"distance": 5})
    fight.play("situation Ada advantage")
    assert (preview(fight, "attack Bo"), preview(fight, "attack Bo advantage")[-2:]) == ("AT 12", "14")
    assert "AT 12; rolled" in fight.play("attack Bo", 15)


def test_the_second_half_of_a_run_leaves_no_melee_without_an_action():
    fight = bout(foes=[{"name": "Cy", "position": -9}])
    fight.play("run back", *PASSED)
    assert (fight["Ada"].cell, fight["Ada"].actions) == (-8, 0)


def test_a_rider_with_a_shield_in_the_dusk_has_every_modifier_named_against_a_spell():
    bo = {"mount": {}, "armour": {"enc": 2}, "weapons": [SWORD, weapon("shields", pa_mod=3, off_hand=True)]}
    fight = bout({"ae": 8, "spells": {"fire lance": 0}, "actions": 2}, bo, scene={"visibility": 2})
    fight.play("cast fire lance")
    named = "PA 12, -1 Encumbrance, +2 advantageous position, -4 against a shot, -2 visibility = 7"
    assert named in fight.play("cast", *PASSED, 7)


def test_situations_of_the_scene_can_lie_on_one_attack():
    fight = bout()
    assert preview(fight, "attack Bo cramped, waist-deep") == "AT 12, -4 cramped, -2 waist-deep water = 6"
    assert defences(fight, "attack Bo cramped") == ["Parry (4)", "Dodge (6)"]


def test_no_forced_move_leaves_anyone_both_prone_and_mounted():
    fight = bout(RIDER)
    fight.play("prone", force=True)
    assert (fight["Ada"].prone(), fight["Ada"].mounted) == (True, False)
    fight.play("mount", force=True)
    assert (fight["Ada"].prone(), fight["Ada"].mounted) == (False, True)


@pytest.mark.parametrize(("line", "place"), [("flee", -16), ("flee from Cy", 16)])
def test_one_flees_from_the_nearest_enemy_unless_another_is_named(line, place):
    fight = bout(None, {"position": 20}, foes=[{"name": "Cy", "position": -30}])
    fight.play(line)
    assert fight["Ada"].cell == place
