"""Rules that must mind one another. Ada acts first, then Bo."""

from dark_eye.bouts import bout, event_kinds
from dark_eye.test_creatures import SWARM

from affray.engine.effects import Effect


def test_nobody_burns_in_a_cell_that_is_under_water():
    pond = {"rows": [".w"], "legend": {"w": {"name": "pond", "situation": "under water"}}}
    fight = bout({"cell": "A1"}, {"cell": "B1"}, map=pond)
    fight.play("effect Ada Burning")
    fight.play("effect Bo Burning")
    assert (fight["Ada"].has("Burning"), fight["Bo"].has("Burning")) == (True, False)


def test_vigilance_costs_no_fate_point_if_something_else_forbids_a_defence():
    fight = bout(None, {"abilities": ["Vigilance"], "fate": 1}, scene={"surprise": "heroes"})
    fight.play("effect Bo Immobile")
    assert "undefended" in event_kinds(fight, "attack Bo", 5, 2)
    assert fight["Bo"].fate == 1


def test_a_breath_uses_up_a_modifier_on_the_next_attack():
    breath = {"name": "Breath", "rc": 14, "targets": "enemy", "effects": [{"damage": "1d6"}]}
    fight, boost = bout({"powers": [breath]}), Effect("boost", "attack", 2)
    boost.once = True
    fight.fight.add_effect(fight["Ada"], boost)
    fight.play("power Breath on Bo", 19)
    assert fight["Ada"].effects == []


def test_a_protector_parries_against_a_part_of_a_split_swarm_as_its_friend_would():
    fight = bout(SWARM, foes=[{"name": "Cy", "abilities": ["Protector"]}])
    fight.play("attack Bo and Cy", 5, 2, 19, answers={"protecting": "yes"})
    (parry,) = [event for event in fight.events if event["kind"] == "parry"]
    assert (parry["who"], dict(parry["sum"])["against a swarm"]) == ("Cy", -1)
