import json
from itertools import product

import pytest
from dark_eye.bouts import BOW, PASSED, SWORD, bout, skip, weapon

from affray.encounters import from_text
from affray.engine.fighters import FLED, STANDING
from affray.game_api.roster import prepare
from affray.games.dark_eye.rules.checks import Check, quality
from affray.games.dark_eye.rules.tactics.estimates import SURE
from affray.games.dark_eye.rules.tactics.powers import _prospects

PLAIN = {"tactic": "plain"}
PARTY = ("brannock", "isaude", "tamsin", "odo")


def outcomes(encounter, fights):
    fight = prepare(encounter)
    fresh = fight.snapshot()
    for seed in range(fights):
        fight.restore(fresh)
        fight.seed(seed)
        fight.start()
        fight.play_out()
        yield fight


def sides(scene=None, **sides):
    return from_text(json.dumps({"game": "dark-eye", "scene": scene, "sides": sides}), "test.yaml")


def test_plain_loads_stands_walks_and_changes_weapon_when_it_must():
    fight = bout(PLAIN | {"weapons": [BOW], "actions": 2})
    fight.play(fight.suggestion(), 15)
    assert fight.suggestion() == "load"
    assert bout(PLAIN | {"prone": True}).suggestion() == "stand"
    assert bout(PLAIN, scene={"distance": 20}).suggestion() == "move Bo"
    assert bout(PLAIN | {"weapons": [BOW, SWORD]}, scene={"distance": 1}).suggestion() == "draw sword"


def test_plain_takes_its_bare_hands_or_passes_when_its_weapon_is_hopeless():
    useless = PLAIN | {"weapons": [SWORD | {"at": 0}]}
    assert bout(useless).suggestion() == "attack Bo with bare hands"
    assert bout(useless | {"techniques": {"brawling": 0}}).suggestion() == "pass"


def test_plain_spends_no_fate_point():
    fight = bout(None, PLAIN | {"fate": 3, "lp_lost": 19})
    fight.play("attack Bo", 5, 15, 2, *PASSED)
    assert fight["Bo"].fate == 3


def test_smart_strikes_hard_at_armour_and_feints_at_a_foe_who_can_defend():
    ada = {"abilities": ["Feint I", "Forceful Blow I"], "weapons": [SWORD | {"at": 15}]}
    assert bout(ada, {"armour": {"pro": 6}}).suggestion() == "attack Bo using Forceful Blow I"
    assert bout(ada | {"weapons": [SWORD | {"at": 15, "damage": "3d6+9"}]}).suggestion() == "attack Bo using Feint I"


def test_smart_goes_for_one_who_looks_hurt():
    assert bout(foes=[{"name": "Cy", "lp_lost": 16}]).suggestion() == "attack Cy"


@pytest.mark.parametrize(
    "secret",
    [
        {"lp": 6, "pain_at": []},
        {"dodge": 0, "weapons": [SWORD | {"pa": 0}]},
        {"resistances": {"swords": "double"}},
        {"toughness": -9},
    ],
)
def test_smart_does_not_know_a_foes_numbers(secret):
    for ada in ({"weapons": [weapon("swords")]}, {"ae": 30, "spells": {"mind bolt": 14}}):
        assert bout(ada, foes=[{"name": "Cy"} | secret]).suggestion() == bout(ada, foes=[{"name": "Cy"}]).suggestion()


def test_no_more_attack_one_target_in_a_round_than_could_stand_round_it():
    fight = bout(foes=[{"name": f"Foe {number}"} for number in range(4)])
    skip(fight)
    for _ in range(4):
        fight.play(fight.suggestion(), 15)
    assert fight.suggestion() == "pass"


def test_smart_takes_its_bow_while_there_is_time_and_its_sword_in_melee():
    assert bout({"weapons": [SWORD, BOW]}, scene={"distance": 50}).suggestion() == "draw bow"
    assert bout({"weapons": [SWORD, BOW]}, scene={"distance": 20}).suggestion() == "run Bo"
    assert bout({"weapons": [BOW, SWORD]}, scene={"distance": 1}).suggestion() == "draw sword"


def test_smart_casts_and_heals_a_fallen_friend():
    fight = bout(
        {"ae": 9, "kp": 9, "spells": {"fire lance": 12}, "liturgies": {"mend": 12}},
        {"position": 15},
        friends=[{"name": "Cy"}],
    )
    assert fight.suggestion() == "cast fire lance Bo"
    fight.play("hurt Cy 30")
    assert fight.suggestion() == "cast mend Cy"


def test_smart_sweeps_a_crowd_charges_from_afar_and_uses_both_weapons():
    strong = {"weapons": [SWORD | {"at": 16}]}
    assert (
        bout(strong | {"abilities": ["Sweep"]}, foes=[{"name": "Cy"}]).suggestion() == "attack Bo and Cy using Sweep I"
    )
    assert bout(strong | {"abilities": ["Charge"]}, scene={"distance": 7}).suggestion() == "attack Bo using Charge"
    assert bout({"weapons": [SWORD, SWORD | {"name": "axe", "off_hand": True}]}).suggestion() == "attack Bo both"


def test_smart_spends_a_fate_point_to_stay_up():
    assert "spends a fate point" in bout({"fate": 1}).play("hurt Ada 25", 2, 2, 19, 2)


def test_a_brute_goes_all_out_where_smart_keeps_its_guard():
    assert bout({"abilities": ["Onslaught"], "tactic": "brute"}).suggestion() == "declare Onslaught"
    assert bout({"abilities": ["Onslaught"]}).suggestion() == "attack Bo"


def test_a_coward_runs_at_half_its_lp():
    assert bout({"tactic": "coward", "lp_lost": 15}).suggestion() == "flee"


@pytest.mark.parametrize(("tactic", "target"), [("smart", "Bo"), ("guardian", "Cy")])
def test_a_guardian_goes_for_whoever_attacks_its_friend(tactic, target):
    fight = bout(friends=[{"name": "Di", "tactic": tactic}], foes=[{"name": "Cy"}])
    skip(fight, 2)
    fight.play("attack Ada", 15)
    assert fight.suggestion() == f"attack {target}"


@pytest.mark.parametrize(("tactic", "move"), [("smart", "load"), ("skirmisher", "move back")])
def test_a_skirmisher_gives_ground_while_it_loads(tactic, move):
    fight = bout({"tactic": tactic, "weapons": [BOW], "actions": 2}, scene={"distance": 12})
    fight.play("shoot", 15)
    assert fight.suggestion() == move


@pytest.mark.parametrize("tactic", ["plain", "smart", "brute"])
def test_running_away_ends_whoever_gives_chase(tactic):
    runner = {"name": "Hare", "lp": 500, "flees_at": "100%", "skills": {"body_control": 20}}
    ends = {
        fight.fighters[0].status for fight in outcomes(sides(a=[runner], b=[{"name": "Hound", "tactic": tactic}]), 10)
    }
    assert ends == {FLED}


def test_a_swift_archer_cannot_step_away_for_ever():
    archer = {
        "name": "Archer",
        "mov": 14,
        "weapons": [BOW | {"damage": 1}],
        "priorities": [{"do": "move back", "if": "enemies 1"}],
    }
    slow = {"name": "Dwarf", "mov": 4, "lp": 200, "weapons": [SWORD]}
    assert {
        fight.fighters[1].status == STANDING and not fight.called for fight in outcomes(sides(a=[archer], b=[slow]), 10)
    } == {True}


def test_smart_beats_plain_in_a_mirror_match_of_the_party():
    smart = [{"use": name} for name in PARTY]
    plain = [{"use": name, "name": f"Other {name}", "pc": True} | PLAIN for name in PARTY]
    winners = [fight.winner for fight in outcomes(sides(a=smart, b=plain), 60)]
    assert winners.count(0) >= 0.6 * len(winners)


def test_a_snapshot_undoes_every_change_made_since():
    fight = bout()
    fresh = fight.fight.snapshot()
    for line in ("drop", "place Bo 90", "scene cramped", "situation Bo prone"):
        fight.play(line)
    fight.fight.restore(fresh)
    fight.play("attack Bo", 12, 8)
    assert (fight["Bo"].cell, fight["Bo"].prone(), fight.fight.high) == (0, False, 40)


@pytest.mark.parametrize("modifier", [-9, 0, 10])
def test_the_prospects_of_a_check_are_those_of_all_its_8000_rolls(modifier):
    sheet = {"attributes": {"cou": 12, "con": 10}, "skills": {"self_control": 7}}
    test = Check(bout(sheet)["Ada"].profile.self_control, modifier)
    levels = [level for faces in product(range(1, 21), repeat=3) if (level := quality(test.points_left(list(faces))))]
    assert _prospects(test) == (len(levels) * SURE // 8000, int(sum(levels) / len(levels) + 0.5))
