"""What the tactics choose, and that no trick makes the party unbeatable."""

from itertools import product
from random import Random

import pytest
from support.delve import ADA, BO, ROW, delve, in_front, monster, text

from affray.encounters import bundled, from_text, load
from affray.engine.fighters import FLED
from affray.engine.moves import Pass
from affray.game_api.roster import prepare
from affray.games.fear_the_dark.rules.forecast import loss_in_sight
from affray.games.fear_the_dark.rules.moves.actions import Attack, Defend, Step
from affray.games.fear_the_dark.rules.moves.maneuvers import Halve, Push, Stop
from affray.games.fear_the_dark.rules.readings import HIGHER, LOWER
from affray.games.fear_the_dark.rules.tactics.estimates import Estimates, progress
from affray.games.fear_the_dark.rules.tactics.memo import UNKNOWN, Memo

SMART = ADA | {"tactic": "smart"}
ZONES = {"zones": ROW}


def test_plain_attacks_and_then_defends_if_threatened_or_else_attacks_again():
    bout = delve([ADA, BO])
    for line in ("attack Ghoul", "defend", "attack Ghoul", "attack Ghoul"):
        assert bout.suggestion() == line
        bout.play(line, 1, 2)


def test_plain_defends_against_a_threat_in_front_of_it_even_from_afar():
    bout = delve(monsters=[monster(zone="pit")], scene=ZONES)
    bout.play("move hall")
    assert bout.suggestion() == "defend"


def test_plain_moves_toward_its_target():
    bout = delve(monsters=[monster(damage=0, zone="pit")], scene=ZONES)
    for line in ("move hall", "move vault"):
        assert bout.suggestion() == line
        bout.play(line)


def test_smart_attacks_where_no_high_value_lies_yet():
    bout = delve([SMART], [monster(damage=1, count=2)])
    bout.play("attack ghoul 1", 6, 6)
    assert bout.suggestion() == "attack Ghoul 2"


def test_smart_defends_against_an_injury_but_not_against_a_scratch():
    assert delve([SMART | {"armoured": True}], [monster(damage=8)]).suggestion() == "defend"
    assert delve([SMART | {"armoured": True}], [monster(damage=1)]).suggestion() == "attack Ghoul"


def test_smart_maneuvers_against_what_no_defence_would_stop():
    assert delve([SMART], [monster(damage=20)]).suggestion() == "block"


def test_smart_strikes_first_and_then_steps_out_of_a_zone_threat():
    bout = delve([SMART], [monster(damage=9, targets="zone")], ZONES)
    assert bout.suggestion() == "attack Ghoul"
    bout.play("attack", 1, 2)
    assert bout.suggestion() == "move hall"


@pytest.mark.parametrize(("guard", "friction"), [(20, 0), (2, 1)])
def test_smart_pays_the_lower_die_when_the_higher_would_hurt(guard, friction):
    bout = delve([SMART | {"guard": guard}])
    bout.play("block", 2, 3)
    assert bout.fight.friction == friction


def test_smart_does_not_know_an_unhurt_monsters_guard():
    def choice(first, second):
        return delve([SMART], [monster("Ghoul", 1, first), monster("Rat", 1, second)]).suggestion()

    assert choice(1, 30) == choice(30, 1)


def test_a_guardian_shields_an_ally_whom_a_brute_leaves_alone():
    for tactic, line in (("guardian", "block Bo"), ("brute", "attack Ghoul")):
        bout = delve([BO, ADA | {"tactic": tactic, "armoured": True}], [monster(damage=7)])
        bout.play("pass")
        assert bout.suggestion() == line


def test_a_skirmisher_steps_clear_of_what_smart_would_stand():
    for tactic, line in (("skirmisher", "move hall"), ("smart", "attack Ghoul")):
        bout = delve([ADA | {"tactic": tactic, "defend": -5}], [monster(damage=3, targets="zone")], ZONES)
        bout.play("attack", 1, 1)
        assert bout.suggestion() == line


def test_smart_monsters_spread_their_threats_and_summon():
    call = {"name": "call", "summons": [monster("Rat", count=2)]}
    bout = delve([ADA, BO], [monster(count=2, tactic="smart"), monster("Priest", tactic="smart", specials=[call])])
    assert (in_front(bout["Ada"]), in_front(bout["Bo"]), bout["Priest"].intention.power.name) == ([4], [4], "call")


def test_monsters_follow_morale_and_priority_lists():
    hunter = monster("Hunter", 2, tactic="smart", priorities=[{"do": "attack", "at": "Bo"}])
    bout = delve([ADA, BO], [monster(damage=0, tactic="coward"), hunter])
    bout.play("attack ghoul", 4, 4)
    bout.play("resolve")
    assert (bout["Ghoul"].status, in_front(bout["Bo"])) == (FLED, [2])


def test_a_priority_list_can_name_a_special_or_a_maneuver():
    web = {"name": "web", "condition": "Webbed"}
    spider = monster(tactic="smart", specials=[web], priorities=[{"do": "special web", "at": "Bo"}])
    bout = delve([SMART | {"priorities": [{"do": "stop", "if": "round 1"}]}, BO], [spider])
    assert (bout["Ghoul"].intention.target, bout.suggestion()) == (bout["Bo"], "stop Ghoul")


def fights(encounter, count, trick=None):
    fight = prepare(encounter)
    fresh = fight.snapshot()
    for seed in range(count):
        fight.restore(fresh)
        fight.seed(seed)
        fight.start()
        while trick and not fight.over:
            pc = fight.to_act
            fight.apply(next(move for move in [*trick(fight, pc), Pass(pc)] if not fight.refusal(move)))
        fight.play_out()
        yield fight


def test_smart_wins_the_hardest_bundled_fight_far_more_often_than_plain():
    def wins(tactic):
        return sum(fight.winner == 0 for fight in fights(load("fear-the-dark-chapel", tactic=f"delvers={tactic}"), 40))

    assert wins("smart") >= wins("plain") + 15


@pytest.mark.parametrize("name", [item.name for item in bundled("fear-the-dark") if item.kind == "encounter"])
def test_no_tactic_draws_a_bundled_fight_out_to_the_round_cap(name):
    for tactic in load(name).game.tactics:
        ends = [(fight.over, fight.called) for fight in fights(load(name, tactic=tactic), 8)]
        assert ends == [(True, False)] * 8


def attacks(pc):
    return [Attack(pc, foe) for foe in pc.side.enemies]


def hit_and_run(fight, pc):
    """Strike, then step to where the least would land and the foe is farthest. Out of range, come in first."""
    foe, here = pc.side.enemies[0], pc.zone

    def risk(zone):
        pc.zone = zone
        loss, pc.zone = loss_in_sight(fight, pc), here
        return loss, -fight.zones.distance(zone, foe.zone)

    if pc.actions == 1 and loss_in_sight(fight, pc):
        return [Step(pc, min(fight.zones.neighbours[here], key=risk))]
    return [*attacks(pc), Step(pc, None, foe)]


def always(maneuver):
    return lambda fight, pc: [maneuver(pc, pc.side.enemies[0]), *attacks(pc)]


def turtle(fight, pc):
    return [Defend(pc)] if loss_in_sight(fight, pc) else attacks(pc)


RING = {"zones": [*ROW, "lake", "shore"], "links": [["shore", "door"]]}
ARCHER = ADA | {"range": 1, "armoured": True, "defend": 1}


def wins_by(trick, targets=1, **rules):
    giant = monster(damage="2d6+2", guard=150, targets=targets, zone="hall")
    return [fight.winner for fight in fights(from_text(text([ARCHER], [giant], RING, **rules), "x.yaml"), 10, trick)]


@pytest.mark.parametrize("targets", [1, "zone"])
@pytest.mark.parametrize("trick", [hit_and_run, always(Stop), always(Halve), always(Push), turtle])
def test_no_trick_lets_one_archer_wear_down_a_giant(trick, targets):
    assert wins_by(trick, targets) == [1] * 10


@pytest.mark.parametrize("targets", [1, "zone"])
def test_without_pursuit_stepping_away_is_unbeatable(targets):
    assert wins_by(hit_and_run, targets, monsters_pursue=False) == [0] * 10


@pytest.mark.parametrize("injured", [False, True])
@pytest.mark.parametrize("rules", [{}, {"action_dice": "3d8", "injury_bands": [2, 4], "injury_at_zero": True}])
def test_the_harm_of_a_cost_roll_is_the_average_over_the_lower_die(injured, rules):
    bout = delve(**rules)
    ada, estimates = bout["Ada"], Estimates(bout.fight.switches, 8)
    ada.injured = injured
    for ada.guard, ada.injuries, besides in product(range(-14, 12), (0, 5, 7), (0, 4)):
        harms = [chance * estimates.harm(ada, face + besides) for face, chance in enumerate(estimates.chances(LOWER))]
        assert estimates.harm_of_lower_die(ada, besides) == pytest.approx(sum(harms))


def test_a_kept_estimate_is_the_one_that_would_be_worked_out_anew():
    bout = delve()
    ada, kept = bout["Ada"], Estimates(bout.fight.switches, 8)
    random = Random(1)
    for _ in range(400):
        ada.guard, ada.injuries = random.choice((-2, 3)), random.choice((0, 7))
        ada.injured, ada.lost_guard = random.random() < 0.5, random.random() < 0.5
        die, bonus, loss = random.choice((LOWER, HIGHER)), random.choice((-1, 2)), random.choice((4, 9))
        floor, faces = random.choice((0, 3)), list(enumerate(kept.chances(die)))
        after = sum(chance * kept.harm(ada, max(loss - max(face + bonus, 0), floor)) for face, chance in faces)
        assert kept.saved_by_defence(ada, die, bonus, loss, floor) == pytest.approx(kept.harm(ada, loss) - after)
        gain = sum(chance * progress(face + bonus, floor, loss) for face, chance in faces)
        assert kept.progress_of_die(die, bonus, floor, loss) == pytest.approx(gain)


def test_a_memo_never_answers_for_other_numbers():
    memo, keys = Memo(), list(product(range(-6, 6), repeat=4))
    for value, key in enumerate(keys):
        memo.put(*key, float(value))
    assert all(memo.get(*key) in (value, UNKNOWN) for value, key in enumerate(keys))
    assert memo.get(*keys[-1]) == len(keys) - 1


def test_weighing_a_defence_leaves_a_blocked_threat_blocked():
    gaze = {"name": "gaze", "when": "round_starts", "targets": "enemy", "effects": [{"damage": 9, "armour": False}]}
    bout = delve([SMART], [monster(damage=20, powers=[gaze])], defence="one_threat")
    bout.play("block", 1, 1)
    before = bout.fight.snapshot()
    bout.suggestion()
    assert (bout.fight.snapshot(), in_front(bout["Ada"])) == (before, [9, 0])
