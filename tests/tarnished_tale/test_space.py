import pytest

from affray.engine.map.hub import CENTRE, Hub
from affray.engine.saved_state import load, save

ALL = "Ada Bo Rook Wren"
FAR = {"far": True}


def steps(fight, one, other):
    return fight.fight.space.distance(fight[one].cell, fight[other].cell)


@pytest.mark.parametrize(
    ("start", "goal", "path"), [(1, 2, [1, CENTRE, 2, 2]), (1, CENTRE, [1, CENTRE]), (3, 3, [3, 3])]
)
def test_the_way_between_outer_cells_leads_through_the_centre(start, goal, path):
    assert [Hub().toward(start, goal, count) for count in range(len(path))] == path


def test_each_who_is_far_is_one_step_from_the_melee_and_two_from_the_others(bout):
    fight = bout(ALL, Ada=FAR, Rook=FAR)
    assert [steps(fight, "Ada", other) for other in ALL.split()] == [0, 1, 2, 1]
    assert steps(fight, "Bo", "Wren") == 0


def test_far_is_saved_as_true_or_false(bout):
    fight, other = bout(ALL, Rook=FAR), bout(ALL, Wren=FAR)
    fight.play("back")
    state = save(fight.fight)
    assert [repr(state["fighters"][name]["far"]) for name in ALL.split()] == ["True", "False", "True", "False"]
    load(other.fight, state)
    assert [steps(other, "Ada", name) for name in ALL.split()] == [0, 1, 2, 1]


def test_one_who_is_far_can_use_a_melee_trait_on_itself(bout):
    mend = {"name": "Mend", "targets": "ally", "melee": True, "healing": 3}
    fight = bout(Ada=FAR | {"traits": [mend]})
    fight.play("hurt Ada 5")
    fight.play("use Mend Ada")
    assert fight["Ada"].hp == 8


def test_a_forced_attack_on_oneself_from_afar_is_a_shot_with_no_bane(bout):
    fight = bout(Ada=FAR)
    fight.play("attack Ada", 99, force=True)
    assert fight.events[0]["sum"] == [["bows", 60]]


def test_the_count_of_those_facing_a_character_follows_moves_and_restores(bout):
    fight = bout(ALL, rules={"actions_per_turn": 9})
    counts, snapshots = [], []
    for move in (["attack Rook", 99], ["attack Rook", 99], ["attack Wren", 99], ["back"]):
        fight.play(*move)
        counts.append((fight["Rook"].faced_by, fight["Wren"].faced_by))
        snapshots.append(fight.fight.snapshot())
    assert counts == [(1, 0), (1, 0), (0, 1), (0, 0)]
    for snapshot, count in zip(snapshots, counts, strict=True):
        fight.fight.restore(snapshot)
        assert (fight["Rook"].faced_by, fight["Wren"].faced_by) == count


def test_one_who_is_down_takes_no_room_beside_its_target(bout):
    fight = bout(ALL)
    fight.play("attack Rook", 99)
    standing = fight.fight.snapshot()
    fight.play("hurt Ada 10")
    down = fight.fight.snapshot()
    counts = [fight["Rook"].faced_by]
    for snapshot in (standing, down):
        fight.fight.restore(snapshot)
        counts.append(fight["Rook"].faced_by)
    fight.play("heal Ada 10")
    assert [*counts, fight["Rook"].faced_by] == [0, 1, 0, 1]
