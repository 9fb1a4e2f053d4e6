import json

import pytest
from dark_eye.bouts import BOW, SWORD, bout, facts, preview, weapon

from affray.encounters import bundled, from_text
from affray.errors import EncounterError
from affray.game_api.roster import prepare


def encounter(custom=None, **sheet):
    sides = {"a": [{"name": "Ada"} | sheet], "b": [{"name": "Bo"}]}
    return from_text(json.dumps({"game": "dark-eye", "custom": custom, "sides": sides}), "test.yaml")


def shown(**sheet):
    loaded = encounter(**sheet)
    return loaded.game.describe(loaded.sides["a"][0], loaded)


def test_values_follow_from_attributes_and_techniques():
    sword = weapon("swords", threshold=13, pa_mod=-1)
    values = shown(attributes={"cou": 14, "agi": 13, "con": 13, "str": 15}, techniques={"swords": 12}, weapons=[sword])
    assert [values[name] for name in ("lp", "ini", "dodge", "mov", "pain_at")] == [31, 14, 7, 8, [23, 15, 7, 5]]
    assert (values["spirit"], values["toughness"]) == (1, 2)
    damage = {"damage": "1d6+6", "damage_why": "1d6+4, +2 for STR 15"}
    assert values["weapons"] == [{"name": "swords", "at": 14, "pa": 7, **damage}]


@pytest.mark.parametrize(
    ("species", "lp", "mov"), [("human", 25, 8), ("elf", 22, 8), ("half-elf", 25, 8), ("dwarf", 28, 6)]
)
def test_species_sets_base_lp_and_mov(species, lp, mov):
    values = shown(species=species)
    assert (values["lp"], values["mov"]) == (lp, mov)


def test_primary_on_a_weapon_replaces_the_techniques_for_damage_only():
    values = shown(attributes={"agi": 17, "dex": 15}, weapons=[weapon("swords", threshold=14, primary="dex")])
    damage = {"damage": "1d6+5", "damage_why": "1d6+4, +1 for DEX 15"}
    assert values["weapons"][0] == {"name": "swords", "at": 6, "pa": 6, **damage}


def test_a_ranged_weapon_uses_dex_and_shows_reload_and_range():
    values = shown(attributes={"dex": 14}, weapons=[weapon("bows", reload=2, range=[10, 50, 80])])
    assert values["weapons"] == [{"name": "bows", "rc": 8, "damage": "1d6+4", "reload": 2, "range": [10, 50, 80]}]


def test_a_stated_at_without_pa_cannot_parry():
    assert shown(weapons=[{"name": "bite", "at": 9, "damage": 2}])["weapons"][0]["pa"] is None


def test_abilities_are_read_in_english_or_german_with_levels():
    for abilities in (["Finte II", "Vorstoss"], {"feint": 2, "onslaught": True}, ["feint 2", "Vorstoß"]):
        assert shown(abilities=abilities)["abilities"] == ["Feint II", "Onslaught"]


def test_armour_that_is_included_is_not_taken_off_twice():
    fight = bout({"armour": {"pro": 3, "enc": 2, "extra": True, "included": True}, "mov": 6})
    assert preview(fight, "attack Bo").endswith("= 12")
    assert (fight["Ada"].initiative, facts(fight, "Ada")["MOV"].text) == (91, "6")
    assert "-2 Encumbrance" in fight.play("check Ada climbing", 2, 2, 2)
    assert shown(armour={"enc": 2, "included": True}, weapons=[SWORD])["weapons"][0]["at"] == 12


def test_lp_lost_starts_a_fighter_wounded():
    assert (bout({"lp_lost": 16})["Ada"].lp, bout({"lp_lost": 16})["Ada"].pain) == (14, 2)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"abilities": ["Feintt"]}, "Did you mean 'Feint'"),
        ({"abilities": ["Feint IV"]}, "goes up to level 3"),
        ({"abilities": ["Feint", "Finte"]}, "named twice"),
        ({"abilities": ["Quickload (bwos)"]}, "Did you mean 'bows'"),
        ({"styles": ["duelest"]}, "no ability or style"),
        ({"spells": {"fire lanse": 8}}, "Did you mean 'fire lance'"),
        ({"lp_lost": 25}, "must start with at least 1"),
        ({"weapons": [BOW | {"pa": 3}]}, "no `at` or `pa`"),
        ({"weapons": [SWORD | {"range": [1, 2, 3]}]}, "need a ranged `technique`"),
        ({"weapons": [BOW | {"range": [9, 2, 3]}]}, "rising order"),
        ({"custom": {"abilities": [{"name": "Trip", "inflicts": "prone"}]}}, "needs the kind basic or special"),
        ({"custom": {"spells": [{"name": "a", "like": "b"}, {"name": "b", "like": "a"}]}}, "There is no spell"),
    ],
)
def test_a_fault_in_a_sheet_is_named(sheet, message):
    with pytest.raises(EncounterError, match=message):
        encounter(**sheet)


@pytest.mark.parametrize("name", [item.name for item in bundled("dark-eye") if item.is_sheet])
def test_a_bundled_sheet_beats_an_unarmed_child(name):
    child = {"name": "Child", "lp": 1, "dodge": 0, "techniques": {"brawling": 0}}
    text = json.dumps({"game": "dark-eye", "sides": {"a": [{"use": name}], "b": [child]}})
    fight = prepare(from_text(text, "test.yaml"))
    fight.seed(1)
    fight.start()
    fight.play_out()
    assert fight.winner == 0


def test_liturgies_are_listed_apart_from_spells_except_in_the_released_json():
    loaded = encounter(spells={"fire lance": 7}, liturgies={"mend": 9})
    values = loaded.game.describe(loaded.sides["a"][0], loaded)
    assert (values["spells"], values["liturgies"]) == (["fire lance 7"], ["mend 9"])
    assert loaded.game.describe_as_json(loaded.sides["a"][0], loaded)["spells"] == ["fire lance 7", "mend 9"]


def test_a_card_says_in_words_that_a_fighter_sees_well():
    said = str(facts(bout({"visibility": 0}), "Ada"))
    assert "ignores poor visibility" in said and "visibility 0" not in said
