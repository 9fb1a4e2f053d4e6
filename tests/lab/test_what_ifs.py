import csv
import io
import threading

import pytest

import affray
from affray.encounters import vary
from affray.engine import saved_state
from affray.game_api.roster import enlist
from affray.lab.advice import advise, chance_from
from affray.lab.kernel.scores import Sums
from affray.lab.spreadsheets import to_csv
from affray.lab.variants import Difference


def exact_win(encounter):
    return affray.odds(encounter).win["ours"]


def test_a_difference_is_found_real_and_its_interval_holds_the_exact_one(brawl):
    weaker, stronger = brawl(), brawl({"grit": 4})
    gap = affray.compare([weaker, stronger], 1000, seed=1).variants[1].differences["win"]
    assert gap.real
    assert gap.low < exact_win(stronger) - exact_win(weaker) < gap.high


def test_shared_seeds_narrow_the_interval_of_a_difference(brawl):
    first, second = affray.compare([brawl(), brawl({"grit": 4})], 1000, seed=1).variants
    assert second.differences["win"].error < first.figures["win"].error


def test_intervals_of_a_difference_cover_the_exact_one_about_95_times_in_100(brawl):
    variants = [brawl({"grit": 1}, {"grit": 1}), brawl({"grit": 1, "skill": 1}, {"grit": 1})]
    gaps = [affray.compare(variants, 50, seed).variants[1].differences["win"] for seed in range(300)]
    assert 0.91 <= sum(gap.low <= 2 / 7 - 2 / 3 <= gap.high for gap in gaps) / len(gaps) <= 0.99


def test_a_change_that_does_nothing_is_not_called_real(brawl):
    variant = affray.compare([brawl(), brawl(title="Renamed")], seed=1).variants[1]
    assert (variant.verdict, variant.differences["win"].mean) == ("no effect seen", 0)


def test_one_fight_proves_nothing(brawl):
    hopeless = brawl({"grit": 1}, {"grit": 9, "skill": 6})
    assert not affray.compare([hopeless, brawl({"grit": 99})], 1).variants[1].differences["win"].real


def test_variants_must_be_several_and_of_one_game(brawl):
    for variants in ([brawl()], [brawl(), affray.load("dark-eye-duel")]):
        with pytest.raises(affray.InputError):
            affray.compare(variants)


def test_each_point_of_a_sweep_is_that_encounter_simulated(brawl):
    result = affray.sweep(brawl(), "Bob.grit+=-1..1:2", "punch=1,2", fights=100, seed=3)
    assert [point.values for point in result.points] == [["-1", "1"], ["-1", "2"], ["1", "1"], ["1", "2"]]
    assert (
        result.points[1].figures["win"] == affray.simulate(brawl((), {"grit": 2}, rules={"punch": 2}), 100, 3).party.win
    )


@pytest.mark.parametrize(
    "ranges",
    [
        (),
        ("Bob.grit",),
        ("Bob.grit=5..1",),
        ("Bob.grit=1..5:0",),
        ("Bob.grit=1..9999",),
        ("Bob.grit=0..2",),
        ("Bob.grit=1d4..1d6",),
        ("Bob.grit=1..2", "Bob.grit=1..3"),
        ("Bob.grit=1..99", "Ann.grit=1..99"),
        ("Zed.grit=1..2",),
    ],
)
def test_a_range_that_cannot_be_swept_is_refused(brawl, ranges):
    with pytest.raises(affray.InputError):
        affray.sweep(brawl(), *ranges)


def test_stats_are_ranked_by_what_a_point_is_worth(brawl):
    result = affray.sweep(brawl({"grit": 6, "skill": 1}), worth="Ann", fights=500, seed=1)
    assert [variant.name for variant in result.variants] == ["as it stands", "Ann.skill+=1", "Ann.grit+=1"]
    with pytest.raises(affray.InputError, match="no fighter"):
        affray.sweep(brawl(), worth="Zed")


@pytest.mark.parametrize(
    ("name", "hero", "stats"),
    [
        ("dark-eye-duel", "Ortwin", "lp weapons.0.at weapons.0.pa weapons.0.damage armour.pro dodge ini"),
        (
            "tarnished-tale-alley",
            "Mara",
            "hp skills.blades weapons.0.damage skills.dodge skills.block skills.sponge armour.dr "
            "aptitudes.strength aptitudes.intuition",
        ),
        ("fear-the-dark-crypt", "Hesper", "guard attack defend"),
    ],
)
def test_every_game_has_stats_to_rank(name, hero, stats):
    _, *ranked = affray.sweep(affray.load(name, tactic="plain"), worth=hero, fights=20, seed=1).variants
    assert {variant.name for variant in ranked} == {f"{hero}.{stat}+=1" for stat in stats.split()}
    effects = [abs(variant.differences["win"].mean) for variant in ranked]
    assert effects == sorted(effects, reverse=True)
    assert any(difference.mean for variant in ranked for difference in variant.differences.values())


def test_only_our_own_rulings_are_varied():
    result = affray.sweep(affray.load("fear-the-dark-crypt", tactic="plain"), rulings=True, fights=2)
    varied = {variant.name for variant in result.variants}
    assert {"defence=one_threat", "felled_monsters_strike=false", "fatal_level=5", "fatal_level=7"} <= varied
    assert not any(name.startswith(("actions_per_turn", "max_rounds")) for name in varied)


def test_csv_keeps_names_as_text_and_numbers_as_numbers(brawl):
    names = ["=1+1", "@sum", " +x", "a;=b", "-3"]
    rows = list(csv.DictReader(io.StringIO(to_csv(affray.compare(dict.fromkeys(names, brawl()), 10)))))
    assert [row["variant"] for row in rows] == ["'=1+1", "'@sum", "' +x", "a;'=b", "-3"]
    assert float(rows[0]["win_low"]) <= float(rows[0]["win"]) <= float(rows[0]["win_high"])


def test_balance_finds_an_encounter_whose_exact_chance_is_the_goal(brawl):
    start = brawl({"grit": 2}, {"grit": 4})
    goal = exact_win(vary(start, sets=["Bob.grit=1"]))
    best = affray.balance(start, "Bob.grit=1..8", win=goal, seed=1).offers[0]
    assert (best.changes, best.meets_goal) == (["Bob.grit=1"], True)
    assert exact_win(best.encounter) == goal


def test_balance_turns_two_knobs_where_one_will_not_do(brawl):
    best = affray.balance(brawl({"grit": 2}, {"grit": 2}), "Bob.grit=1..2", "Bob.skill=1..3", down=0.04, seed=1).offers[
        0
    ]
    assert (best.changes, best.meets_goal) == (["Bob.grit=1", "Bob.skill=1"], True)
    assert exact_win(best.encounter) > 0.96


def test_an_encounter_that_meets_the_goal_is_offered_as_it_stands(brawl):
    assert affray.balance(brawl({"grit": 9}, {"grit": 1}), "Bob.grit=1..2", down=0.2, seed=1).offers[0].changes == []


def test_a_goal_out_of_reach_is_not_called_met(brawl):
    best = affray.balance(brawl((), {"grit": 1}), "Bob.grit=1..2", win=0.05, seed=1).offers[0]
    assert (best.changes, best.meets_goal) == (["Bob.grit=2"], False)


def test_a_cancelled_balance_still_answers_and_turns_the_foes_by_default(brawl):
    cancel = threading.Event()
    cancel.set()
    result = affray.balance(brawl(), win=0.8, cancel=cancel)
    assert (result.stopped, result.knobs) == (True, ["Bob.count=1..5", "Bob.grit=1..12"])


def under_way(encounter):
    fight, _ = enlist(encounter)
    fight.seed(1)
    fight.start()
    return saved_state.save(fight)


def test_advice_ranks_the_moves_and_shows_a_tie_as_a_tie(brawl):
    encounter = brawl({"grit": 2, "skill": 5}, {"grit": 1, "count": 2})
    state = under_way(encounter)
    advice = advise(encounter, state, seconds=600, fights=400, seed=1)
    tied = {ranked.move for ranked in advice.moves if ranked.tied}
    assert tied == {ranked.move for ranked in advice.moves[:2]} == {"attack Bob 1", "attack Bob 2"}
    assert advice.moves[2].move == "pass"
    assert advice.moves[-1].fights < advice.moves[0].fights == 400
    assert state == under_way(encounter)


@pytest.mark.parametrize("name", ["dark-eye-troll", "tarnished-tale-alley", "fear-the-dark-crypt"])
def test_advice_with_no_time_still_plays_every_move(name):
    encounter = affray.load(name)
    moves = advise(encounter, under_way(encounter), seconds=0).moves
    assert len(moves) > 3
    assert all(ranked.fights and ranked.tied for ranked in moves)


def test_advice_is_for_the_actors_own_side(brawl):
    encounter = brawl({"grit": 1, "skill": 1}, {"skill": 6})
    state = under_way(encounter) | {"to_act": "Bob", "cursor": 2}
    state["fighters"]["Bob"]["actions"] = 1
    best = advise(encounter, state, seconds=600, fights=100).moves[0]
    assert (best.move, best.win.p) == ("attack Ann", 1)
    with pytest.raises(affray.InputError, match="no move"):
        advise(encounter, state, actor="Ann")


def test_the_chance_from_here_is_the_exact_one(brawl):
    encounter = brawl()
    state = under_way(encounter)
    state["fighters"]["Bob"]["grit"] = 1
    chance = chance_from(encounter, state, seed=1)
    assert chance.error <= 0.02
    assert chance.low < affray.odds(encounter, state=state).win["ours"] < chance.high


@pytest.mark.parametrize(("wins", "fights", "real"), [(1, 1, False), (3, 6, False), (6, 6, True), (30, 60, True)])
def test_a_lead_in_a_handful_of_fights_is_not_called_real(wins, fights, real):
    assert Difference.between(Sums(wins, wins, wins), 0, fights).real == real


@pytest.mark.parametrize("fights", [20, 200, 10_000])
def test_a_difference_that_never_showed_may_still_be_as_large_as_chance_could_hide(fights):
    highest = Difference.between(Sums(0, 0, 0), 0, fights).high
    assert (1 - highest) ** fights <= 0.05


def test_the_rough_chances_on_the_way_cost_no_further_fights(brawl):
    rough, played = [], []
    how = {"precision": 0.03, "seed": 1, "jobs": 1}
    chance = chance_from(brawl(), None, meanwhile=rough.append, progress=lambda done, _: played.append(done), **how)
    assert chance == chance_from(brawl(), None, **how)
    assert rough[0] == chance_from(brawl(), None, **how | {"precision": 0.05})
    assert min(one.error for one in rough) > 0.03 >= chance.error
    assert played == sorted(played)
