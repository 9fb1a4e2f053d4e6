"""The recap of a fight: damage, the closest call and the luck of the dice."""

import random
from statistics import NormalDist

import pytest
from support.tables import DUEL, play, table_of

from affray.encounters import bundled, load
from affray.game_api.protocol import find_game
from affray.table.live import Table
from affray.table.storage.rows import Answer
from affray.table.storage.store import Store
from affray.table.views.luck import luck, score
from affray.table.views.markdown import markdown
from affray.table.views.recap import recap


def scored(game, purpose, die, *faces):
    return score(Answer("Ada", purpose, die, 1, list(faces), False), find_game(game).recapping)


@pytest.mark.parametrize(
    ("game", "purpose", "sides", "best"),
    [
        ("dark-eye", "attack", 20, 1),
        ("dark-eye", "Treat Wounds", 20, 1),
        ("dark-eye", "disease", 20, 20),
        ("dark-eye", "damage", 6, 6),
        ("dark-eye", "damage", 20, 20),
        ("dark-eye", "botch damage", 6, 1),
        ("dark-eye", "hit zone", 20, None),
        ("dark-eye", "botch table", 6, None),
        ("tarnished-tale", "dodge", 100, 1),
        ("tarnished-tale", "damage", 8, 8),
        ("tarnished-tale", "stray shot", 3, None),
        ("fear-the-dark", "attack", 6, 6),
        ("fear-the-dark", "maneuver", 6, 1),
        ("fear-the-dark", "injury", 6, 1),
        ("fear-the-dark", "save", 20, 1),
        ("fear-the-dark", "friction", 6, None),
    ],
)
def test_each_roll_is_judged_by_the_side_that_is_good_for_its_roller(game, purpose, sides, best):
    scores = {face: scored(game, purpose, f"1d{sides}", face) for face in range(1, sides + 1)}
    assert (max(scores, key=scores.get) if scores[1] else None) == best


def test_a_total_counts_like_its_faces():
    assert scored("dark-eye", "damage", "2d6", 11) == scored("dark-eye", "damage", "2d6", 5, 6)


def test_fair_dice_are_called_unusual_one_time_in_twenty():
    faces = random.Random(1)
    rolls = [("attack", 20)] * 5 + [("damage", 6)] * 3
    verdicts = [
        luck("", [scored("dark-eye", why, f"1d{sides}", faces.randint(1, sides)) for why, sides in rolls]).verdict
        for _ in range(4000)
    ]
    assert 70 < verdicts.count("unusually lucky") < 130
    assert 70 < verdicts.count("unusually unlucky") < 130


def test_luck_is_that_of_the_dice_that_stand():
    table = play(table_of(DUEL, rolls=[6, 1]), "ask off all")
    table.timeline.rolls = [19] * 2
    play(table, "pass", "attack Brega", "undo", "undo")
    assert [(one.rolls, one.beats) for one in recap(table).luck] == [(1, None), (1, None)]
    table.timeline.rolls = [19] * 4
    play(table, *["pass", "attack Brega"] * 4)
    ortwin = recap(table).luck[0]
    total = 2.5 / (35 / 12) ** 0.5 - 4 * 8.5 / (399 / 12) ** 0.5
    assert (ortwin.rolls, ortwin.verdict) == (5, "unusually unlucky")
    assert ortwin.beats == pytest.approx(NormalDist().cdf(total / 5**0.5))


def test_the_closest_call_is_the_lowest_point_of_a_hero_who_lives():
    table = play(table_of(DUEL), "hurt Ortwin 27", "heal Ortwin 20", "hurt Ortwin 4", "hurt Brega 29", "end")
    told = recap(table)
    assert [one.taken for one in told.fighters] == [31, 29]
    assert (told.closest_call.name, told.closest_call.round) == ("Ortwin", 1)
    assert "3 of 30 LP" in told.closest_call.text and told.closest_call.text in markdown(table)
    assert recap(play(table, "hurt Ortwin 99")).closest_call is None


def test_players_get_no_numbers_of_foes_not_even_of_what_happened_before_they_saw_them():
    table = play(table_of(DUEL, hidden=["foes"]), "hurt Brega 7")
    assert [one.name for one in recap(table, ()).fighters] == ["Ortwin"]
    told = recap(play(table, "reveal Brega"), ())
    assert (told.fighters[1].taken, [one.name for one in told.luck]) == (None, ["Ortwin"])
    assert recap(play(table, "show Brega numbers", "hurt Brega 2"), ()).fighters[1].taken == 2


@pytest.mark.parametrize("game", ["dark-eye", "fear-the-dark", "tarnished-tale"])
def test_every_game_has_a_recap(game):
    name = next(item.path for item in bundled(find_game(game)) if item.kind == "encounter")
    told = recap(Table.start(Store(None), load(name), seed=3, auto=["all"]))
    assert sum(one.taken for one in told.fighters) > 0
    assert told.luck[0].rolls > 0
