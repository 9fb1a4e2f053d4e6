"""A hero's own healing once the fight is over."""

import json

import pytest
from support.adventures import Evening
from support.between import FOES, HEROES, text
from support.tables import health, play, table_of, told

from affray.errors import IllegalMoveError
from affray.table import adventures
from affray.table.storage.store import Store
from affray.table.views.offers import offers, preview

ADA = ["Ada"]
USE = {"dark-eye": "power", "tarnished-tale": "use", "fear-the-dark": "use"}
SALVE = {"name": "salve", "targets": "ally", "range": 1, "actions": 2, "uses": 1, "effects": [{"heal": "1d4"}]}
CASTER = {"ae": 20, "spells": {"healing balm": 10, "fire lance": 10, "Deep Rest": 5}}
PASSES = [2, 2, 3]


def won(game="dark-eye", ada=None, bo=None, **more):
    """Bo has lost 4."""
    party = {"Ada": {"powers": [SALVE]} if ada is None else ada, "Bo": bo or {}}
    table = play(table_of(text(game, party, **more)), "remove Orc")
    full = table.fight.fighters[1].pools()[0]
    return play(table, f"set Bo {full.name} {full.most - 4}")


def use(table, line, *rolls):
    table.timeline.rolls = list(rolls)
    table.play(line, ADA)
    assert not table.timeline.rolls and not table.head.question


def offered(table):
    return [(offer.verb, offer.targets) for offer in offers(table, ADA)]


def pools(table, name):
    return {pool.name: pool.value for one in table.fight.fighters if one.name == name for pool in one.pools()}


@pytest.mark.parametrize("game", USE)
@pytest.mark.parametrize("on_map", [False, True])
def test_a_remedy_is_offered_for_the_hurt_reaches_them_at_once_and_is_used_up(game, on_map):
    far = {"map": {"rows": ["." * 12] * 2}, "bo": {"cell": "L1"}, "foe": {"cell": "F2"}} if on_map else {}
    table = won(game, {"powers": [SALVE]} | ({"cell": "A1"} if on_map else {}), **far)
    before, winner = health(table, "Bo"), table.fight.winner
    assert offered(table) == [(USE[game], ["Bo"])] and not offers(table, ["Bo"]) and not offers(table, [])
    line = offers(table, ADA)[0].line
    assert not preview(table, line, ADA).refusal
    use(table, line, 3)
    assert health(table, "Bo") == before + 3
    assert (table.fight.over, table.fight.closed, table.fight.winner) == (True, False, winner)
    assert not offered(table)
    with pytest.raises(IllegalMoveError):
        table.play(line, ADA)


@pytest.mark.parametrize("game", USE)
def test_lasting_healing_runs_its_course_and_a_power_recharges(game):
    song = {"name": "song", "targets": "allies", "recharge": 3, "effects": [{"heal": 1, "rounds": 1}]}
    table = won(game, {"powers": [song]})
    before = health(table, "Bo")
    for times in (1, 2):
        use(table, f"{USE[game]} song")
        assert health(table, "Bo") == before + 2 * times and not table.fight.fighters[1].effects


@pytest.mark.parametrize("game", USE)
def test_a_remedy_for_the_whole_party_is_offered_once_and_only_while_it_helps(game):
    song = {"name": "song", "targets": "allies", "effects": [{"heal": 4}]}
    table = play(won(game, {"powers": [song]}), "hurt Ada 2")
    assert offered(table) == [(USE[game], [])]
    use(table, offers(table, ADA)[0].line)
    assert all(one.health() == one.full_health() for one in table.fight.between.party)
    assert not offered(table) and not offered(play(table, "kill Bo"))


@pytest.mark.parametrize(("cost", "paid"), [("", 8), ("cost 5", 5)])
def test_a_balm_heals_as_much_as_is_paid(cost, paid):
    table = play(won(ada=CASTER), "set Bo LP 22")
    use(table, f"cast healing balm Bo {cost}", *PASSES)
    assert (health(table, "Bo"), pools(table, "Ada")["AE"]) == (22 + paid, 20 - paid)


@pytest.mark.parametrize(
    "line",
    ["cast fire lance Bo", "cast healing balm Bo cost 11", "cast healing balm Orc", "cast", "pass", "rest short"],
)
def test_nothing_else_is_open_to_a_player(line):
    table = play(table_of(text("dark-eye", {"Ada": CASTER, "Bo": {}})), "hurt Orc 30")
    with pytest.raises(IllegalMoveError):
        table.play(line, ADA)


@pytest.mark.parametrize("ruling", ["down Ada", "suppress Ada salve", "kill Bo"])
def test_a_remedy_needs_a_user_who_can_use_it_and_a_living_patient(ruling):
    table = play(won(), ruling)
    assert not offered(table)
    with pytest.raises(IllegalMoveError):
        table.play("power salve Bo", ADA)


def test_a_player_cannot_use_what_another_hero_has():
    with pytest.raises(IllegalMoveError):
        won().play("Ada: power salve Bo", ["Bo"])


def test_a_remedy_leaves_the_dying_to_the_gm_unless_it_is_for_them():
    table = play(won(), "set Bo LP 0", "set Ada LP 20")
    bo = table.fight.fighters[1]
    use(table, "power salve", 2)
    assert (health(table, "Ada"), bo.is_dying(), bo.rounds_dying) == (22, True, 0)
    use(play(table, "undo"), "power salve Bo", 2)
    assert (bo.lp, bo.is_dying()) == (2, False)


@pytest.mark.parametrize("first", [[], ["tend"]])
def test_deep_rest_lasts_until_the_night(first):
    table = play(won(ada=CASTER), *first)
    use(table, "cast Deep Rest Bo", *PASSES)
    assert len(offered(table)) == 1
    play(table, "tend")
    assert table.fight.fighters[1].bonus("regeneration") == 4


def test_an_arcane_potion_is_offered_when_energy_is_lacking():
    potion = {"name": "draught", "uses": 1, "effects": [{"heal": 5, "restores": "AE"}]}
    table = won(ada={"ae": 20, "powers": [potion]})
    assert not offered(table)
    play(table, "set Ada AE 3")
    use(table, offers(table, ADA)[0].line)
    assert pools(table, "Ada")["AE"] == 8


@pytest.mark.parametrize("game", USE)
def test_real_dice_survive_a_restart_and_undo_and_the_healing_goes_into_the_next_fight(game, tmp_path):
    party = [{"name": "Ada", "powers": [SALVE]} | HEROES[game], {"name": "Bo"} | HEROES[game]]
    stages = [{"fight": {"sides": {"foes": [{"name": name} | FOES[game]]}}} for name in ("Orc", "Secret")]
    evening = Evening(json.dumps({"game": game, "party": party, "stages": stages}), Store(tmp_path))
    table = evening.play("proceed", "remove Orc", "hurt Bo 4", "dice real Ada").table
    before = health(table, "Bo")
    adventures.play(table, f"{USE[game]} salve {'on ' * (game == 'fear-the-dark')}Bo", ADA)
    table = evening.table = adventures.open_present(Store(tmp_path), 1)
    assert table.head.question.who == "Ada" and not offered(table)
    adventures.play(table, "3", ADA)
    assert health(table, "Bo") == before + 3 and "Secret" not in told(table, ADA)
    evening.play("undo")
    assert health(table, "Bo") == before
    evening.play("redo", "dice app Ada", "proceed")
    assert evening.table is not table and health(evening.table, "Bo") == before + 3
    assert evening.table.fight.fighters[0].powers.uses_left == [0]


SHOWER = {"name": "shower", "targets": "ally", "area": 2, "effects": [{"heal": 1}]}


def test_a_patient_who_is_named_twice_is_healed_once():
    table = won("fear-the-dark", {"powers": [SHOWER]})
    before = health(table, "Bo")
    use(table, "use shower on Bo and Bo")
    assert health(table, "Bo") == before + 1


def test_a_remedy_is_refused_for_more_patients_than_it_takes_in():
    with pytest.raises(IllegalMoveError):
        won("fear-the-dark").play("use salve on Ada and Bo", ADA)


def struck_then_cast(damage):
    """Ada hits the Orc, who falls to a damage die of 6. Then she casts a balm, which in a fight takes 16 actions."""
    table = table_of(text("dark-eye", {"Ada": CASTER | {"ini": 30, "actions": 2}}, {"lp": 10}))
    play(table, "ask off all", "set Ada LP 25").timeline.rolls = [5, 19, damage, *PASSES]
    play(table, "attack Orc", "Ada: cast healing balm Ada").timeline.rolls = []
    return table


@pytest.mark.parametrize(("damage", "corrected"), [(1, 6), (6, 1)])
def test_a_correction_does_not_turn_an_action_in_a_fight_into_a_remedy_or_back(damage, corrected):
    table = struck_then_cast(damage)
    table.play(f"correct damage {corrected}")
    assert (table.fight.over, table.head.line.split()[1]) == (corrected == 6, "attack")
    assert (health(table, "Ada"), pools(table, "Ada")["AE"]) == (25, 20)


@pytest.mark.parametrize(("damage", "lp"), [(1, 25), (6, 30)])
def test_a_power_is_used_again_after_a_correction_that_leaves_the_outcome_as_it_was(damage, lp):
    table = struck_then_cast(damage)
    line = table.head.line
    assert not table.play(f"correct {table.head.number - 1}.1 6")
    assert (table.head.line, health(table, "Ada")) == (line, lp)
