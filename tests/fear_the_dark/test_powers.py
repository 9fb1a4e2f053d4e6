"""Powers: their damage is laid down and seen coming, and their healing is guard."""

from fractions import Fraction

import pytest
from ruamel.yaml import YAML
from support.delve import ADA, BO, ROW, delve, in_front, monster, text, zone

from affray.encounters import from_text
from affray.engine.fighters import DOWN, STANDING, WAITING
from affray.engine.power_rules import RECHARGING, USED_UP
from affray.engine.saved_state import load, save
from affray.errors import EncounterError
from affray.game_api.roster import enlist
from affray.game_api.seats import GM_EYES
from affray.games.fear_the_dark.game import GAME
from affray.games.fear_the_dark.rules.moves.actions import CANNOT_MOVE, TOO_FEW_ACTIONS
from affray.lab.odds import move_odds

TOUGH = ADA | {"guard": 30}
ZONES = {"zones": ROW}
VENOM = {"name": "Venom", "when": "hits", "effects": [{"damage": 2, "armour": False, "rounds": 1}]}
READY_MADE = YAML(typ="safe").load(GAME.folder / "content" / "powers.yaml")


def power(*effects, **keys):
    return {"name": "trick", "effects": list(effects)} | keys


def having(sheet, *effects, **keys):
    return sheet | {"powers": [power(*effects, **keys)]}


def shown(bout, name):
    return next(one for one in GAME.panel(bout.fight, GM_EYES)["fighters"] if one["name"] == name)


def names(fighter):
    return {effect.name for effect in fighter.effects}


# A monster's moves.


def test_a_monsters_power_is_an_intention_that_recharges_only_once_it_has_happened():
    bout = delve([TOUGH, BO], [having(monster(attack=1), {"damage": "1d6"}, targets="enemies", recharge=2)])
    bout.play("ghoul: use trick", 2, 5)
    assert (in_front(bout["Ada"]), in_front(bout["Bo"])) == ([3], [6])
    bout.play("stop ghoul", 1, 1, 1, 1)
    bout.play("resolve")
    bout.play("ghoul: power trick", 1, 1)
    bout.play("resolve")
    assert (bout["Bo"].guard, bout.refusal("ghoul: use trick")) == (4, RECHARGING)
    bout.play("resolve")
    assert bout.refusal("ghoul: use trick") == ""


def test_a_power_on_all_enemies_lands_only_within_its_range():
    bout = delve([ADA, BO], [having(monster(), {"damage": 3}, targets="enemies", range=0)], ZONES)
    bout.play("ghoul: use trick on ada")
    bout.play("bo: move hall")
    bout.play("resolve")
    assert (bout["Ada"].guard, bout["Bo"].guard) == (3, 6)


def test_check_and_saves_are_rolled_as_it_is_declared_and_amounts_go_by_their_result():
    effects = [{"damage": [3, 5], "condition": "frightened"}, {"damage": 1, "if_resisted": True}]
    witch = having(monster(attributes={"will": 12}), *effects, targets="zone", check="will", resist="agility")
    bout = delve([ADA | {"attributes": {"Agility": 15}}, BO], [witch])
    bout.play("ghoul: use trick", 12, 1, 15, 11)
    assert (in_front(bout["Ada"]), in_front(bout["Bo"])) == ([1], [5])
    assert [shown(bout, name)["would_gain"] for name in ("Ada", "Bo")] == [[], ["frightened"]]
    bout.play("ghoul: use trick", 12, 13, 16, 10)
    assert (in_front(bout["Ada"]), in_front(bout["Bo"])) == ([3], [1])


def test_a_failed_chance_lays_nothing_and_still_spends_the_use():
    bout = delve(monsters=[having(monster(), {"damage": 9}, targets="enemy", chance="50%", uses=1)])
    bout.play("ghoul: use trick", 4)
    bout.play("resolve")
    assert (bout["Ada"].guard, bout.refusal("ghoul: use trick")) == (6, USED_UP)


def test_whoever_has_saved_against_a_zone_does_not_roll_again_when_another_enters():
    bout = delve([ADA, BO | {"zone": "hall"}], [having(monster(), {"damage": 3}, targets="zone", resist="will")], ZONES)
    bout.play("ghoul: use trick on ada", 1)
    bout.play("bo: move door", 20)
    assert (shown(bout, "Ada")["threats"], in_front(bout["Bo"])) == ([], [3])


def test_healing_for_an_ally_is_seen_coming_can_be_halved_and_comes_before_damage():
    bout = delve([TOUGH], [having(monster("Witch"), {"heal": "1d6"}, targets="ally"), monster()])
    bout.play("hurt ghoul 6")
    bout.play("witch: use trick on ghoul", 5)
    assert (shown(bout, "Ghoul")["guard_after"], shown(bout, "Ghoul")["threats"]) == (6, [])
    bout.play("halve witch", 1, 1)
    bout.play("attack ghoul", 1, 3)
    bout.play("resolve")
    assert (bout["Ghoul"].guard, bout["Ghoul"].status) == (0, STANDING)


def test_a_drain_gives_back_what_got_past_the_defence():
    bout = delve([TOUGH], [having(monster(), {"damage": 6, "drain": True}, targets="enemy")])
    bout.play("hurt ghoul 6")
    bout.play("ghoul: use trick")
    bout.play("defend", 2, 4)
    bout.play("resolve")
    assert bout["Ghoul"].guard == 5


def test_suppressing_a_declared_power_takes_its_threats_away():
    bout = delve(monsters=[having(monster(), {"damage": 5}, targets="enemy")])
    bout.play("ghoul: use trick")
    bout.play("suppress ghoul trick")
    bout.play("resolve")
    assert bout["Ada"].guard == 6


# Triggers.


def test_what_a_hit_sets_off_is_laid_for_the_next_round_and_lasts_its_rounds():
    bout = delve([TOUGH], [monster(powers=[VENOM]), monster("Rat", attacks=[])])
    bout.play("threat ghoul 9")
    laid = []
    for _ in range(3):
        bout.play("resolve")
        laid.append(in_front(bout["Ada"]))
    assert (bout["Ghoul"].status, laid, bout["Ada"].guard) == (DOWN, [[2], [2], []], 22)


@pytest.mark.parametrize("damage", ["highest", "sum"])
def test_an_attack_that_is_wholly_defended_is_no_hit(damage):
    bout = delve([TOUGH], [monster(powers=[VENOM])], damage=damage)
    bout.play("defend", 4, 5)
    bout.play("resolve")
    assert names(bout["Ada"]) == set()


@pytest.mark.parametrize("damage", ["highest", "sum"])
def test_no_defence_reduces_damage_that_ignores_armour(damage):
    bout = delve([TOUGH], [monster(powers=[VENOM])], damage=damage)
    bout.play("resolve")
    bout.play("defend", 6, 6)
    assert shown(bout, "Ada")["would_lose"] == 2
    bout.play("resolve")
    assert bout["Ada"].guard == 24


def test_a_trigger_with_a_weapon_fires_only_for_that_attack():
    attacks = [{"name": "claws", "damage": 1}, {"name": "bite", "damage": 1}]
    bout = delve([TOUGH], [monster(attacks=attacks, powers=[VENOM | {"with": "bite"}])])
    bout.play("resolve")
    assert names(bout["Ada"]) == set()
    bout.play("ghoul: attack ada with bite")
    bout.play("resolve")
    assert names(bout["Ada"]) == {"Venom"}


def test_spines_threaten_only_an_attacker_within_their_range():
    spiny = having(monster(attacks=[], guard=20), {"damage": 3}, when="is_hit", range=0)
    bout = delve([ADA, BO | {"zone": "hall", "range": 1}], [spiny], ZONES)
    bout.play("attack", 1, 2)
    bout.play("bo: attack", 1, 2)
    bout.play("resolve")
    assert (in_front(bout["Ada"]), in_front(bout["Bo"])) == ([3], [])


@pytest.mark.parametrize(("kind", "guard"), [("silver", 5), ("fire", 1)])
def test_regeneration_is_stopped_by_its_kind_of_damage_and_a_weakness_doubles_it(kind, guard):
    troll = having(monster(resistances={"fire": "double"}), {"heal": 1}, when="round_ends", unless_hurt_by="fire")
    bout = delve([TOUGH | {"kind": kind}], [troll])
    bout.play("attack", 1, 3)
    bout.play("resolve")
    assert bout["Ghoul"].guard == guard


def test_resistances_count_against_attacks_and_the_environment_and_follow_a_redirect():
    scene = {"environment": [{"name": "embers", "damage": 5, "kind": "fire"}]}
    foes = [monster(damage=8, kind="fire"), monster("Rat", attacks=[], resistances={"fire": "double"})]
    bout = delve([TOUGH | {"resistances": {"fire": "half"}}], foes, scene)
    assert in_front(bout["Ada"]) == [4, 3]
    bout.play("redirect ghoul rat", 1, 1, 1, 1)
    assert in_front(bout["Rat"]) == [16]


@pytest.mark.parametrize(("resistances", "value"), [({"fire": "none"}, 6), ({"acid": "half"}, 5), ({}, 8)])
def test_each_kind_in_a_redirected_value_is_resisted_apart(resistances, value):
    spitter = having(
        monster(attacks=[], tactic="smart"),
        {"damage": 2, "kind": "fire"},
        {"damage": 6, "kind": "acid"},
        targets="enemy",
    )
    bout = delve([TOUGH], [spitter, monster("Rat", attacks=[], resistances=resistances)])
    bout.play("redirect ghoul rat", 1, 1, 1, 1)
    assert in_front(bout["Rat"]) == [value]


@pytest.mark.parametrize(("others", "guard", "laid"), [([], 1, []), ([monster("Rat", attacks=[])], 6, [5])])
def test_a_death_burst_waits_for_the_next_round_unless_there_is_none(others, guard, laid):
    bomb = having(monster(attacks=[], guard=1), {"damage": 5}, when="falls", targets="enemies")
    bout = delve(monsters=[bomb, *others])
    bout.play("attack ghoul", 1, 2)
    bout.play("resolve")
    assert (bout["Ada"].guard, in_front(bout["Ada"]), bout.fight.over) == (guard, laid, not others)


def test_a_last_monster_that_splits_or_rises_keeps_the_fight_going():
    split = power({"summon": [monster("Blob", 2, count=2)]}, name="Split", when="falls", uses=1)
    rise = power({"heal": 3}, when="falls", uses=1)
    for own, standing in ((split, {"Blob 1": 7, "Blob 2": 7}), (rise, {"Ghoul": 3})):
        bout = delve([TOUGH], [monster(guard=5, powers=[own])])
        bout.play("attack", 6, 6)
        bout.play("resolve")
        assert {one.name: one.guard for one in bout.fight.sides[1].standing} == standing
        assert (bout.fight.over, len(bout["Ada"].threats)) == (False, len(standing))


def test_a_wandering_monster_can_summon():
    caller = having(monster("Piper"), {"summon": [monster("Rat")]}, when="fight_starts", uses=1)
    bout = delve([TOUGH], scene={"friction": 2, "wandering": [[caller]]})
    assert bout["Rat"].status == WAITING
    bout.play("resolve", 6, 6)
    assert (bout["Rat"].status, len(bout["Ada"].threats)) == (STANDING, 3)


def test_every_turn_starts_with_the_round_and_only_once():
    aura = power({"damage": 1}, when="turn_starts", targets="enemy")
    bout = delve([ADA, BO | {"powers": [aura]}], [monster(attacks=[], powers=[aura])])
    bout.play("pass")
    assert (in_front(bout["Ada"]), in_front(bout["Ghoul"])) == ([1], [1])


# A PC's moves.


def test_a_potion_heals_at_once_and_takes_its_actions_and_its_use():
    bout = delve([having(ADA, {"heal": "1d6"}, targets="ally", uses=1, actions=2), BO])
    bout.play("hurt bo 5")
    before = save(bout.fight)
    bout.play("use trick on bo", 3)
    assert (bout["Bo"].guard, bout["Ada"].actions, bout["Ada"].powers.uses_left) == (4, 0, [0])
    load(bout.fight, before)
    bout.play("attack", 1, 1)
    assert bout.refusal("use trick on bo") == TOO_FEW_ACTIONS


def test_a_pcs_damage_is_laid_and_against_armour_the_lower_of_two_rolls_counts():
    pc = having(ADA | {"attack": 1}, {"damage": "1d8"}, targets="zone", cost=2)
    bout = delve([pc], [monster(armoured=True), monster("Rat")])
    bout.play("use trick on ghoul", 7, 2, 5)
    assert (in_front(bout["Ghoul"]), in_front(bout["Rat"]), bout["Ghoul"].guard, bout["Ada"].guard) == ([3], [6], 7, 4)


def test_the_exact_odds_of_a_power_include_its_check_and_the_save():
    pc = having(ADA | {"attributes": {"will": 10}}, {"damage": [2, 4]}, targets="enemy", check="will", resist="will")
    fight = delve([pc]).fight
    move = next(move for move in fight.moves(fight.to_act) if type(move).__name__ == "Use")
    assert move_odds(fight, move).damage == {0: Fraction(5, 8), 2: Fraction(1, 4), 4: Fraction(1, 8)}


def test_a_push_moves_a_monster_at_once_and_it_does_not_follow():
    bout = delve([having(ADA, {"push": 1}, targets="enemy")], scene=ZONES)
    bout.play("use trick")
    bout.play("resolve")
    assert (zone(bout, "Ghoul"), bout["Ada"].guard) == ("hall", 6)


# Conditions.


def test_a_monster_that_is_stunned_for_a_round_declares_nothing_in_the_next():
    bout = delve([having(TOUGH, {"condition": "stunned", "rounds": 1}, targets="enemy")])
    bout.play("use trick")
    laid = []
    for _ in range(2):
        bout.play("resolve")
        laid.append(in_front(bout["Ada"]))
    assert laid == [[], [4]]


def test_a_stunned_pc_keeps_one_action_and_a_slowed_one_cannot_move():
    effects = [{"condition": "Stunned III", "rounds": 1}, {"condition": "slowed", "rounds": 1}]
    bout = delve([TOUGH], [having(monster(), *effects, when="fight_starts", targets="enemies")], ZONES)
    assert (bout["Ada"].actions, bout.refusal("move hall")) == (1, CANNOT_MOVE)
    bout.play("resolve")
    assert (bout["Ada"].actions, bout.refusal("move hall")) == (2, "")


def test_the_end_of_a_condition_with_two_changes_is_told_once():
    aura = having(monster(), {"condition": "frightened", "rounds": 1}, when="fight_starts", targets="enemies")
    bout = delve([TOUGH], [aura])
    bout.play("resolve")
    assert ([event["kind"] for event in bout.events].count("effect_ends"), bout["Ada"].effects) == (1, [])


def test_a_condition_that_changes_nothing_is_named_as_not_simulated():
    effects = [{"condition": "Cursed"}, {"condition": "Webbed", "modifier": "defend -2"}, {"condition": "slowed"}]
    encounter = from_text(text(monsters=[having(monster(), *effects, targets="enemy")]))
    assert GAME.not_simulated(encounter.sides["monsters"][0], encounter) == ["Cursed"]


# Tactics.


@pytest.mark.parametrize(("tactic", "laid"), [("plain", 4), ("smart", 9)])
def test_only_a_smart_monster_declares_a_power(tactic, laid):
    assert in_front(delve(monsters=[having(monster(tactic=tactic), {"damage": 9}, targets="enemy")])["Ada"]) == [laid]


def test_a_smart_monster_prefers_a_sure_attack_to_an_unlikely_power():
    foe = having(monster(tactic="smart"), {"damage": 9}, targets="enemy", chance="30%")
    assert in_front(delve(monsters=[foe])["Ada"]) == [4]


def test_a_smart_monster_heals_a_hurt_ally():
    bout = delve([TOUGH], [having(monster("Witch", tactic="smart"), {"heal": 6}, targets="ally"), monster()])
    assert bout["Witch"].intention.power.name == "claws"
    bout.play("hurt ghoul 6")
    bout.play("resolve")
    assert shown(bout, "Ghoul")["guard_after"] == 7


@pytest.mark.parametrize(("lost", "drinks"), [(2, False), (9, True)])
def test_a_smart_pc_keeps_its_potion_until_it_is_needed(lost, drinks):
    bout = delve([having(ADA | {"guard": 10, "tactic": "smart"}, {"heal": 8}, uses=1)], [monster(damage=6)])
    bout.play(f"hurt ada {lost}")
    assert ("use" in bout.suggestion()) == drinks


def test_a_smart_pc_learns_that_a_foe_is_immune():
    pc = having(TOUGH | {"tactic": "smart"}, {"damage": 9, "kind": "fire"}, targets="enemy")
    bout = delve([pc], [monster(damage=1, resistances={"fire": "none"})])
    assert "use" in bout.suggestion()
    bout.play("use trick")
    assert "attack" in bout.suggestion()


# Files.


@pytest.mark.parametrize("ready", READY_MADE, ids=lambda ready: ready["name"])
@pytest.mark.parametrize("user", ["Ada", "Ghoul"])
def test_each_ready_made_power_loads_on_any_sheet_and_fires(ready, user):
    pc, foe = (sheet | ({"powers": [ready]} if sheet["name"] == user else {}) for sheet in (TOUGH, monster()))
    fight, _ = enlist(from_text(text([pc], [foe])))
    fight.start()
    fighter, other = sorted(fight.fighters[:2], key=lambda one: one.name != user)
    listed = fighter.powers.listed[0]
    fighter.guard, fight.log.on = 1, True
    fight.powers.use(fighter, listed, [other if listed.aimed else fighter])
    assert {event["kind"] for event in fight.log.take()} - {"power"}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"when": "hits", "with": "clows"}, "claws"),
        ({"check": "will"}, "none to choose"),
        ({"targets": "zone", "area": 2}, "area"),
        ({"effects": [{"modifier": "atack -1"}]}, "attack"),
        ({"effects": [{"summon": [monster("Rat", zone="attic")]}]}, "no zone"),
        ({"name": "howl"}, "repeated"),
    ],
)
def test_a_power_that_names_what_the_fight_lacks_is_refused(keys, said):
    foe = having(monster(specials=[{"name": "howl", "guard": 1}]), {"damage": 1}, **keys)
    with pytest.raises(EncounterError, match=said):
        from_text(text(monsters=[foe]))


def test_a_save_on_an_attribute_that_nobody_has_is_warned_of():
    encounter = from_text(text(monsters=[having(monster(), {"damage": 1}, targets="enemy", resist="agilty")]))
    assert "agility" in encounter.warnings[0]


def test_the_uses_of_specials_in_an_earlier_releases_save_still_count():
    specials = [{"name": "howl", "guard": 1, "uses": 3}, {"name": "wail", "guard": 1, "uses": 1}]
    bout = delve(monsters=[monster(specials=specials)])
    state = save(bout.fight)
    kept = {key: value for key, value in state["fighters"]["Ghoul"].items() if not key.endswith(" uses")}
    state["fighters"]["Ghoul"] = kept | {"specials_used": [1, 2, 1]}
    load(bout.fight, state)
    assert bout["Ghoul"].powers.uses_left == [1, 0]
