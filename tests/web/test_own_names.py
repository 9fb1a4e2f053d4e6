"""A name that a person has chosen is not taken for a term of the rules that is spelt alike."""

import json

import pytest
from support.browsing import started
from support.map_editing import Editing
from support.maps import on_map

from affray.encounters import load
from affray.encounters.bundles import bundled
from affray.engine.fight import everyone
from affray.game_api.roster import enlist
from affray.games.dark_eye.game import GAME as DARK_EYE
from affray.games.dark_eye.played_spells import PLAYED
from affray.games.fear_the_dark.game import GAME as FEAR_THE_DARK
from affray.games.tarnished_tale.game import GAME as TARNISHED_TALE
from affray.i18n import FighterName, Label, ProperName, ThingInState, ThingName, plain, translate
from affray.i18n.values import from_json, to_json
from affray.web.editor.drafts import Draft

GERMAN = {"accept-language": "de"}
TERMS = {"side": "mill race", "fighter": "Grey sleep", "title": "Naphtha Flask"}
FOES = f"{{use: bandit, name: {TERMS['fighter']}, count: 2}}"
FIGHT = f"title: {TERMS['title']}\n" + on_map("dark-eye", "..... .....", "{use: brannock}", FOES)
FIGHT = FIGHT.replace("foes:", f"{TERMS['side']}:")


@pytest.mark.parametrize("term", ["more", *TERMS.values()])
def test_a_term_is_translated_as_a_label_but_not_as_a_name(term):
    stored = json.loads(json.dumps(to_json(ProperName(term))), object_hook=from_json)
    assert translate(Label(term), "de") != term == translate(stored, "de")
    assert translate(FighterName(f"{term} 2 (wave 3)"), "de").startswith(f"{term} 2 (")


def test_bundled_names_are_translated_as_names_too():
    items = [one for game in (DARK_EYE, FEAR_THE_DARK, TARNISHED_TALE) for one in bundled(game)]
    fights = [enlist(load(one.name))[0] for one in items if one.kind == "encounter"]
    names = {name for fight in fights for one in everyone(fight) for name in (one.name, one.side.name)}
    names |= {one.title for one in items} | {"Heroes", "Foes", "Foe", "New fighter", "Stranger", "others"}
    assert [name for name in names if translate(ProperName(name), "de") != translate(Label(name), "de")] == []
    assert translate(FighterName("Bandit 2"), "de") == "Räuber 2"


def test_no_german_page_translates_them(client, site):
    editing, _ = Editing(client, site, FIGHT, grid=None), started(site, FIGHT, "hurt Grey sleep 1, Grey sleep 2 99")
    fighter = editing.key(TERMS["fighter"]).partition("/")[0]
    forms = [f"/fights/1/dialogs/move?verb={verb}" for verb in ("side", "attack", "add")]
    builder = [f"{editing.address}?open={fighter}", f"{editing.address}/map"]
    for address in ("/", *builder, "/fights/1", "/api/fights/1", *forms):
        page = client.get(address, headers=GERMAN).text
        assert any(term in page for term in TERMS.values()), address
        mistaken = [translate(Label(term), "de") for term in TERMS.values()]
        assert [word for word in mistaken if word in page] == [], address


THINGS = ["Hopeless", "Dangerous", "Stalemate"]
SPIT = "{name: Dangerous, targets: enemy, range: 9, effects: [{damage: 1, rounds: 3}]}"
WITH_THINGS = {
    "dark-eye": "weapons: [{name: Hopeless, at: 12, damage: 1d6}]",
    "tarnished-tale": "skills: {melee: 50}, weapons: [{name: Hopeless, skill: melee, damage: 1d6}]",
    "fear-the-dark": "zone: Stalemate, attacks: [{name: Hopeless, damage: 1d6}]",
}


def test_bundled_weapons_powers_and_zones_are_still_translated():
    names = set()
    for game in (DARK_EYE, FEAR_THE_DARK, TARNISHED_TALE):
        for one in bundled(game):
            if one.kind == "encounter":
                fight = enlist(load(one.name))[0]
                names.update(fight.zones.names if game is FEAR_THE_DARK else ())
                for fighter in everyone(fight):
                    names.update(thing.name for thing in fighter.powers.listed)
                    names.update(thing.name for thing in getattr(fighter.profile, "weapons", ()))
    assert [name for name in names if translate(Label(name), "de") != translate(Label(plain(name)), "de")] == []
    assert translate(ThingName("dagger 2"), "de") == "Dolch 2"


@pytest.mark.parametrize("game", WITH_THINGS)
def test_no_german_page_takes_a_weapon_a_power_or_a_zone_for_a_term(client, site, game):
    scene = "scene: {zones: [Stalemate, Yard]}" if game == "fear-the-dark" else ""
    guard = "guard: 9," if scene else ""
    foe = f"{{name: Orc, {guard} {WITH_THINGS[game]}, powers: [{SPIT}]}}"
    text = f"game: {game}\n{scene}\nsides: {{party: [{{{guard} name: Ada}}], foes: [{foe}]}}"
    address = client.post("/encounters/uploads", content=text).json()["go"]
    [_, orc] = Draft.stored(int(address.rpartition("/")[2]), site.app_state.library).fighters
    started(site, text, "ask off all", "trigger Orc Dangerous on Ada", "force Orc: attack Ada")
    dialogs = [f"/fights/1/dialogs/{name}?who=Orc" for name in ("powers", "stat-block")]
    mistaken = [translate(Label(term), "de") for term in THINGS]
    assert not set(mistaken) & set(THINGS)
    for shown in (f"{address}?open={orc}", "/fights/1", "/fights/1/log.md", *dialogs):
        page = client.get(shown, headers=GERMAN).text
        assert "Dangerous" in page, shown
        assert [line for line in page.splitlines() if any(word in line for word in mistaken)] == [], shown


WEARY = "{name: Stalemate, attack: -1, defend: -1}"
OWN_RULES = {
    "dark-eye": (
        "custom: {abilities: [{name: Hopeless, kind: basic, levels: 2, at: -1}]}",
        "ae: 30, abilities: {Hopeless: 2}, mount: {name: Stalemate, lp: 30},"
        "weapons: [{name: Stalemate, at: 12, damage: 1d6, disease: {name: Hopeless, level: 3}}],"
        "spells: [{name: Dangerous, rating: 18, check: [cou, cou, cou], cost: [1, 2], range: self, effect: pro}]",
        ["trigger Orc Dangerous II", "force Orc: attack Ada using Hopeless II"],
    ),
    "tarnished-tale": (
        "",
        "traits: [{name: Dangerous, uses: 2, targets: self, boons: 1, turns: 9}]",
        ["trigger Orc Dangerous", "boon Ada because Stalemate"],
    ),
    "fear-the-dark": (
        f"scene: {{environment: [{{name: Hopeless, damage: 1, condition: {WEARY}}}],"
        "events: {respite: {name: Hopeless, text: Stalemate}}}",
        f"guard: 9, injuries: [{{name: Hopeless}}], specials: [{{name: Dangerous, damage: 1, condition: {WEARY}}}]",
        ["trigger Orc Dangerous on Ada", "threat Ada 1 as Hopeless", "hurt Orc 10", "pass"],
    ),
}


@pytest.mark.parametrize("game", OWN_RULES)
def test_own_spells_traits_conditions_and_notes_stay_as_typed_also_after_an_undo(client, site, game):
    top, keys, lines = OWN_RULES[game]
    hero = "{name: Ada, guard: 30}" if game == "fear-the-dark" else "{name: Ada}"
    text = f"game: {game}\n{top}\nsides: {{party: [{hero}], foes: [{{name: Orc, notes: [Hopeless], {keys}}}]}}"
    rulings = ["effect Ada Hopeless", "modify Orc -1 attack because Stalemate", "note x", "undo"]
    started(site, text, "ask off all", *lines, *rulings, "clear Ada Hopeless")
    dialogs = [f"/fights/1/dialogs/{name}?who=Orc" for name in ("powers", "stat-block", "fighter")]
    forms = [f"/fights/1/dialogs/move?verb={verb}&who=Orc" for verb in ("clear", "trigger", "attack")]
    mistaken = [translate(Label(term), "de") for term in THINGS]
    for shown in ("/fights/1", "/fights/1/log.md", *dialogs, *forms):
        page = client.get(shown, headers=GERMAN).raise_for_status().text
        assert [line for line in page.splitlines() if any(word in line for word in mistaken)] == [], shown


def test_the_state_of_a_thing_is_translated_and_its_name_only_if_it_is_bundled():
    names = [ThingInState(f"{name} (broken)") for name in ("dagger", "Hopeless")]
    stored, broken = json.loads(json.dumps(to_json(names)), object_hook=from_json), translate(Label("broken"), "de")
    assert [translate(name, "de") for name in stored] == [f"Dolch ({broken})", f"Hopeless ({broken})"]


def test_the_short_names_of_spells_are_translated():
    names = [plain(name) for name, _ in PLAYED.values() if name]
    assert "healing balm" in names
    assert [name for name in names if translate(Label(name), "de") == name] == []
