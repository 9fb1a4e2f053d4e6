"""Every way to lose LP, and what protects against each."""

import pytest
from dark_eye.bouts import BOW, FAILED, SWORD, bout, skip

from affray.engine.effects import Effect

TABLES = {"botch_tables": True}
BOTCH = (20, 20)
NO_PAIN = {"pain_at": []}


def parried_punch(victim, arms):
    fight = bout(victim | {"techniques": {"brawling": 14}}, {"weapons": [SWORD | arms]})
    fight.play("attack Bo with bare", 2, 2, 4, answers={"defence": "parry"})  # half of 8
    return fight["Ada"]


def own_weapon(victim, arms):
    fight = bout(victim | {"weapons": [SWORD | {"damage": "1d6"} | arms]}, rules=TABLES)
    fight.play("attack Bo", *BOTCH, 5, 6, 4)
    return fight["Ada"]


def stray_shot(victim, arms):
    bow = BOW | {"damage": "1d6"} | arms
    fight = bout({"weapons": [bow]}, friends=[victim | {"name": "Cy"}], rules=TABLES, scene={"distance": 30})
    fight.play("attack Bo", *BOTCH, 3, 3, 4)
    return fight["Cy"]


by_accident = pytest.mark.parametrize("accident", [parried_punch, own_weapon, stray_shot])


@by_accident
@pytest.mark.parametrize(
    ("victim", "arms", "lost"),
    [
        ({"kind": "demon"}, {}, 2),
        ({"kind": "demon"}, {"magical": True}, 4),
        ({"kind": "spirit"}, {"consecrated": True}, 2),
        ({"kind": "undead"}, {"bane": ["undead"]}, 8),
        ({"resistances": {"fire": "none"}}, {"kind": "fire"}, 0),
    ],
)
def test_a_weapon_is_what_it_is_however_it_hurts(accident, victim, arms, lost):
    assert accident(victim | NO_PAIN, arms).lp == 30 - lost


@by_accident
def test_wounds_from_a_bane_are_noted_however_they_come(accident):
    assert accident({"kind": "were_creature"} | NO_PAIN, {"silver": True}).bane_wounds == 8


def test_a_torso_wound_from_a_bane_is_not_regenerated():
    fight = bout(
        {"weapons": [SWORD | {"silver": True}]}, {"kind": "were_creature", "lp": 99}, rules={"hit_zones": True}
    )
    fight.play("attack Bo", 5, 19, 5, 1, *FAILED, 3)
    assert (fight["Bo"].lp, fight["Bo"].bane_wounds) == (85, 14)


# Each is the moves that lead up to it, and the move and dice that cost Ada 1 LP or more.
MISFORTUNES = {
    "blow": (["pass"], "attack Ada", (5, 19, 1)),
    "botch": ([], "attack Bo", (*BOTCH, 1)),
    "fall": ([], "set Ada mount 0", (*FAILED, 1, 1)),
    "fire": (["effect Ada Burning by 1", "pass"], "pass", (3,)),
    "bleeding": (["effect Ada Bleeding by 1 for 3", "pass"], "pass", ()),
    "treatment": (["effect Ada Pain by 1"], "ease", (20, 20, 1, 1)),
}
RIDER = {"mount": {"lp": 40, "ini": 95, "mov": 12}}


def ready_for(misfortune, ada):
    before, line, dice = MISFORTUNES[misfortune]
    fight = bout(ada | NO_PAIN | (RIDER if misfortune == "fall" else {}))
    for move in before:
        fight.play(move)
    return fight, line, dice


def make_unharmable(fight):
    fight.fight.add_effect(fight["Ada"], Effect("charm", "unharmable", 1, 0))


@pytest.mark.parametrize("misfortune", MISFORTUNES)
@pytest.mark.parametrize("unharmable", [False, True])
def test_the_unharmable_take_no_damage(misfortune, unharmable):
    fight, line, dice = ready_for(misfortune, {})
    if unharmable:
        make_unharmable(fight)
    fight.play(line, *dice)
    assert (fight["Ada"].lp == 30) == unharmable


@pytest.mark.parametrize("misfortune", MISFORTUNES)
def test_flesh_wound_comes_off_any_damage_that_would_fell(misfortune):
    fight, line, dice = ready_for(misfortune, {"abilities": ["Flesh Wound"], "fate": 1, "lp_lost": 29})
    fight.play(line, *dice, 6, answers={"fate point": ["no", "yes"] if misfortune == "blow" else "yes"})
    assert (fight["Ada"].lp, fight["Ada"].fate) == (1, 0)


def test_the_unharmable_pay_costs_and_take_what_the_gm_deals():
    fight = bout({"powers": [{"name": "Blood oath", "cost": "3 LP", "effects": [{"note": "sworn"}]}]})
    make_unharmable(fight)
    fight.play("power blood oath")
    fight.play("hurt Ada 2")
    assert fight["Ada"].lp == 25


def test_a_fire_that_does_no_harm_stops_no_power():
    mending = {"name": "Mending", "when": "round_ends", "unless_hurt_by": "fire", "effects": [{"heal": 2}]}
    fight = bout({"powers": [mending], "lp_lost": 5})
    make_unharmable(fight)
    fight.play("effect Ada Burning by 1")
    for _ in range(2):
        skip(fight)
        fight.play("pass", 3)
    assert fight["Ada"].lp == 29


def test_burning_shows_a_resistance_to_fire():
    fight, line, dice = ready_for("fire", {"resistances": {"fire": "half"}})
    fight.play(line, *dice)
    assert (fight["Ada"].lp, fight["Ada"].seen_resistances) == (28, ["fire"])
