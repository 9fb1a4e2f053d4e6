"""Building an adventure: its stages, the library that they follow, its files, its forecast and its lab."""

import csv
import io
import re
import zipfile
from functools import partial
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from support.building import Tags
from support.map_editing import ruled_picture

from affray import load
from affray.encounters import adventure_from_data, any_from_text, bundled
from affray.engine.fight import everyone
from affray.game_api.roster import prepare
from affray.lab.balance import balance
from affray.lab.comparison import compare
from affray.lab.forecasts import simulate
from affray.lab.sweep import sweep
from affray.table.adventures import open_present, play
from affray.table.live import Table
from affray.table.simulated_fight import SimulatedFight
from affray.table.storage.pictures import Pictures
from affray.web.editor.adventures.drafts import AdventureDraft
from affray.web.editor.adventures.edits import INCIDENTS
from affray.web.editor.drafts import Draft
from affray.web.lab.pick_list import variables_of
from affray.web.lab.subjects import state_after

WOLVES = "{game: dark-eye, title: Wolves, sides: {heroes: [{use: brannock}], pack: [{use: wolf}]}}"
MINE = """
game: dark-eye
title: The mine
party: [{use: brannock}]
turn_back_at: 10%
stages:
  - {title: Rocks, effects: [{damage: 10, armour: false}]}
  - {rest: night, camp: poor}
  - {fight: {sides: {pack: [{use: wolf}]}}, chance: 90%, rules: {max_rounds: 9}}
"""


@pytest.fixture(autouse=True)
def quick_estimates(monkeypatch):
    for name, value in {"SECONDS": 0, "ROUGH_FIGHTS": 4, "EARLY_SECONDS": 0, "EARLY_FIGHTS": 2}.items():
        monkeypatch.setattr(f"affray.web.lab.difficulty.{name}", value)
    for tool in (simulate, compare, sweep, balance):
        monkeypatch.setattr(f"affray.web.lab.questions.{tool.__name__}", partial(tool, fights=8))
    monkeypatch.setattr("affray.lab.workers.runner.FIRST_LOOK", 20)


def number(address):
    return int(address.rpartition("/")[2])


def uploaded(client, content):
    return client.post("/encounters/uploads", content=content).json()["go"]


def posted(client, address, **fields):
    return client.post(address, data=fields, follow_redirects=False).headers["location"]


def edit(client, address, do, path=(), text=""):
    reply = client.post(f"{address}/edits", json={"do": do, "path": list(path), "text": text})
    assert reply.status_code == 200, reply.text
    return reply.json()


def draft_at(site, address):
    return AdventureDraft.stored(number(address), site.app_state.library)


def ids(site, address):
    return [stage["id"] for stage in draft_at(site, address).stages]


def foes(site, address):
    fight = draft_at(site, address).checked().stages[0].fight
    return [name for side, sheet in fight.sheets() if side != "party" for name in sheet.names()]


def answer(client, site, address, tool, **fields):
    """Ask the lab, and return the address of the finished run and the page that shows it."""
    shown = posted(client, f"{address}/lab/{tool}", seed="1", **fields)
    run = f"{address}/runs/{parse_qs(urlsplit(shown).query)['run'][0]}"
    while not client.get(run).json()["done"]:
        pass
    return run, client.get(shown).text


def test_a_stage_follows_its_encounter_and_keeps_a_copy_when_that_is_deleted(client, site):
    encounter = uploaded(client, WOLVES)
    address = posted(client, "/adventures", encounter=number(encounter))
    assert [sheet.name for sheet in draft_at(site, address).checked().party] == ["Brannock"]
    *_, wolf = Draft.stored(number(encounter), site.app_state.library).fighters
    edit(client, encounter, "set", ["fighters", wolf, "count"], "2")
    edit(client, encounter, "set", ["title"], "More wolves")
    assert f'href="{address}"' in client.get(encounter).text
    assert foes(site, address) == ["Wolf 1", "Wolf 2"]
    client.post(f"{encounter}/delete")
    assert foes(site, address) == ["Wolf 1", "Wolf 2"]
    assert draft_at(site, address).checked().stages[0].name == "More wolves"


def test_a_stage_that_comes_back_without_its_encounter_says_so(client, site):
    encounter = uploaded(client, WOLVES)
    address = posted(client, "/adventures", encounter=number(encounter))
    [stage] = ids(site, address)
    edit(client, address, "remove", ["stages", stage])
    client.post(f"{encounter}/delete")
    edit(client, address, "undo")
    assert list(draft_at(site, address).check().problems) == [("stages", stage)]
    assert client.get(address).status_code == 200


def test_a_hero_follows_the_library_and_stays_when_the_sheet_is_deleted(client, site):
    address = uploaded(client, MINE)
    [hero] = draft_at(site, address).cast.fighters
    edit(client, address, "add", ["library", hero])
    sheet = f"/sheets/{draft_at(site, address).cast.fighters[hero]['uses']}"
    edit(client, sheet, "set", ["name"], "Bran")
    client.post(f"{sheet}/delete")
    assert [one.name for one in draft_at(site, address).checked().party] == ["Bran"]


def test_an_uploaded_adventure_is_downloaded_the_same(client):
    downloaded = client.get(f"{uploaded(client, MINE)}/file").text
    assert any_from_text(downloaded).to_data() == any_from_text(MINE).to_data()


def test_an_adventure_too_long_for_one_file_opens_again_and_plays_from_the_disk(client, site, tmp_path):
    foes = [{"use": "wolf", "name": f"Wolf {letter}", "notes": "howl " * 790 + letter} for letter in "ABCDEFGHIJ"]
    adventure = load({"game": "dark-eye", "party": [{"use": "odo"}], "stages": [{"fight": foes}] * 8})
    content = client.get(f"/adventures/{AdventureDraft.of(adventure, site.app_state.library).store()}/file").content
    assert draft_at(site, uploaded(client, content)).check().adventure.to_data() == adventure.to_data()
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "unpacked")
    assert load(tmp_path / "unpacked" / "affray.yaml").to_data() == adventure.to_data()


def test_an_adventure_with_errors_is_downloaded_and_opened_as_typed(client, site):
    address = uploaded(client, MINE)
    edit(client, address, "add", ["stages"], f"own/{number(uploaded(client, WOLVES))}")
    edit(client, address, "set", ["stages", ids(site, address)[1], "chance"], "often")
    again = uploaded(client, client.get(f"{address}/file").text)
    stage = ids(site, again)[1]
    assert list(draft_at(site, again).check().problems) == [("stages", stage, "chance")]
    for one in (address, again):
        edit(client, one, "set", ["stages", ids(site, one)[1], "chance"], "50%")
    assert draft_at(site, again).checked().to_data() == draft_at(site, address).checked().to_data()


def test_a_file_that_the_page_cannot_show_is_refused_with_its_stage_and_line(client):
    refused = client.post("/encounters/uploads?name=mine.yaml", content=MINE + "  - {fight: wolves.yaml}\n")
    assert refused.is_client_error
    assert "mine.yaml:10" in refused.text


def test_each_ready_made_adventure_is_copied_whole(client, site):
    for item in (item for item in bundled() if item.kind == "adventure"):
        address = posted(client, "/adventures", bundled=f"{item.game}/{item.name}")
        assert draft_at(site, address).checked().to_data() == load(item.name).to_data()
        assert client.get(address).status_code == 200


def test_each_maps_picture_travels_with_the_adventure(client, site, tmp_path):
    pictures = Pictures(site.app_state.store)
    kept = pictures.add(ruled_picture()).id
    fight = {"sides": {"pack": [{"use": "wolf"}]}, "map": {"rows": ["......"] * 4}}
    painted = fight | {"map": fight["map"] | {"picture": {"id": kept}}}
    stages = [{"fight": fight}, {"rest": "short"}, {"fight": painted}]
    adventure = adventure_from_data({"game": "dark-eye", "party": [{"use": "brannock"}], "stages": stages})
    content = client.get(f"/adventures/{AdventureDraft.of(adventure, site.app_state.library).store()}/file").content
    first, _, last = draft_at(site, uploaded(client, content)).checked().stages
    assert first.fight.map.picture is None
    assert pictures.get(last.fight.map.picture.id) is not None
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "unpacked")
    assert load(tmp_path / "unpacked" / "affray.yaml").stages[2].fight.map.picture.file


def test_a_fight_from_a_file_becomes_an_encounter_to_be_edited(client, site):
    address = uploaded(client, MINE)
    before = draft_at(site, address).checked()
    encounter = posted(client, f"{address}/stages/{ids(site, address)[2]}/encounter")
    assert Draft.stored(number(encounter), site.app_state.library).check().problems == {}
    assert draft_at(site, address).stages[2]["uses"] == number(encounter)
    assert draft_at(site, address).checked().stages[2].fight.to_data() == before.stages[2].fight.to_data()


@pytest.mark.parametrize("game", ["dark-eye", "fear-the-dark", "tarnished-tale"])
def test_every_kind_of_stage_can_be_added_and_varied(client, site, game):
    address = posted(client, "/adventures", game=game)
    offered = [
        tag["data-text"] for tag in Tags(client.get(f"{address}?picking=fight").text).found if "data-name" in tag
    ]
    for source in (offered[0], "short", "night", "explore", *INCIDENTS):
        edit(client, address, "add", ["stages"], source)
    group = edit(client, address, "add", ["sides"])["view"]["adding"]
    edit(client, address, "add", ["sides", group], "quick")
    edit(client, address, "add", ["stages", ids(site, address)[-1], "effects"], "modifier")
    adventure = draft_at(site, address).checked()
    assert [stage.kind_word for stage in adventure.stages[:5]] == ["fight", "rest", "rest", "explore", "power"]
    assert (len(adventure.wandering), len(adventure.stages[-1].power.effects)) == (1, 2)
    for query in ("?picking=power", "?picking=party", "?adding=party", "/lab/sweep?mode=worth"):
        assert client.get(address + query).status_code == 200
    variables = variables_of(adventure)
    for path in ("2.rest", "5.rest", "4.explore", "1.chance", "turn_back_at"):
        assert variables[path].value_in(adventure)


def test_the_lab_tries_each_rest_and_finds_the_number_of_foes(client, site):
    address = uploaded(client, MINE)
    run, _ = answer(client, site, address, "sweep", what0="2.rest")
    assert all(rest in client.get(f"{run}/table").text for rest in ("none", "short", "night", "full"))
    run, _ = answer(client, site, address, "compare", what0="2.rest", **{"to0:2.rest": "none"})
    assert client.get(f"{run}/report").status_code == 200
    wolves = {f"{end}0:3.Wolf.count": value for end, value in {"from": "1", "to": "2", "by": "1"}.items()}
    run, _ = answer(client, site, address, "balance", win="1", what0="3.Wolf.count", **wolves)
    kept = draft_at(site, posted(client, f"{run}/offers/0", keep="")).checked()
    assert kept.stages[2].fight.sides["pack"][0].count == 2


def test_it_starts_with_real_dice_and_each_fights_foes_hidden(client, site):
    address = posted(client, "/adventures", encounter=number(uploaded(client, WOLVES)))
    playing = posted(client, "/adventures/start", adventure=number(address), real="on", hidden="on")
    table = open_present(site.app_state.store, number(playing))
    assert "Brannock" in table.header.settings.real
    table = play(table, "proceed").table
    assert table.runner.masks["Wolf"] == table.runner.masks["Wolf"].hidden()
    assert table.runner.playthrough.progress.hides_foes


def test_an_encounters_forecast_starts_with_the_wounds_carried_over(client, site):
    weak = WOLVES.replace("{use: wolf}", "{use: wolf, lp: 3}")
    earlier = Table.start(site.app_state.store, any_from_text(WOLVES), seed=1)
    earlier.play("damage Brannock 99")
    address, carry = uploaded(client, weak), earlier.header.id

    def wins(query):
        return float(re.search(r'class="fill" height="100%" width="([\d.]+)%', client.get(address + query).text)[1])

    assert wins("/difficulty") > 90
    assert wins(f"/difficulty?carry={carry}") == 0
    run, _ = answer(client, site, address, "simulate", carry=str(carry))
    assert re.search(r",win,[^,]*,0(\.0)?,", client.get(f"{run}/table").text)
    for tool, fields in {
        "compare": {"to0:Wolf.lp": "2"},
        "sweep": {"from0:Wolf.lp": "2", "to0:Wolf.lp": "3", "by0:Wolf.lp": "1"},
        "balance": {"from0:Wolf.lp": "2", "to0:Wolf.lp": "3", "by0:Wolf.lp": "1", "win": "99"},
    }.items():
        run, _ = answer(client, site, address, tool, carry=str(carry), what0="Wolf.lp", **fields)
        assert {row["win"] for row in csv.DictReader(client.get(f"{run}/table").text.splitlines())} == {"0"}


def test_a_watched_fight_starts_with_the_wounds_carried_over(client, site):
    earlier = Table.start(site.app_state.store, any_from_text(WOLVES), seed=1)
    earlier.play("damage Brannock 12")
    encounter = earlier.encounter
    state = state_after(site.app_state.store, earlier.header.id, encounter)
    for row in simulate(encounter, 3, 1, state=state, each_fight=True, both_tactics=False).rows("fights"):
        watched = SimulatedFight(encounter, row["seed"], earlier)
        assert watched.table.fight.round == row["rounds"]
        watched.close()
    estimate = client.get(f"{uploaded(client, WOLVES)}/difficulty?carry={earlier.header.id}").text
    link = next(tag["href"] for tag in Tags(estimate).found if "/watch" in tag.get("href", ""))
    assert f"carry={earlier.header.id}" in link
    assert client.get(link).status_code == 200


def test_an_adventure_is_built_forecast_and_started(gm, client, site):
    uploaded(client, WOLVES)
    gm.reload()
    gm.get_by_role("button", name="New adventure").click()
    gm.get_by_role("dialog").get_by_role("button", name="The Dark Eye").click()
    gm.get_by_role("button", name="Trap or shrine").click()
    gm.get_by_role("button", name="Add Pit trap").click()
    gm.get_by_role("button", name="Fight", exact=True).click()
    gm.get_by_role("button", name="Add Wolves", exact=True).click()
    trap, fight = gm.locator("[data-stage]").first, gm.locator("[data-stage]").last
    expect(fight.locator("[data-figure=win]")).to_be_visible()
    expect(trap.locator("[data-figure=health] b")).to_have_text("100%")
    trap.get_by_text("Change what it does").click()
    trap.get_by_role("textbox", name="Damage").fill("lots")
    expect(trap.locator(".problem")).to_be_visible()
    expect(gm.get_by_role("button", name="Start the adventure")).to_be_disabled()
    trap.get_by_role("textbox", name="Damage").fill("9")
    health = everyone(prepare(any_from_text(WOLVES)))[0].health()
    expect(fight.locator("[data-figure=health] b")).to_have_text(f"{1 - 9 / health:.0%}")
    expect(gm.locator("#forecast-charts svg")).to_have_count(1)
    gm.get_by_role("button", name="Start the adventure").click()
    expect(gm.locator(".next-step h3")).to_have_text("Pit trap")


def test_stages_are_moved_by_keyboard_and_by_dragging_and_that_is_undone(gm, client, site):
    address = uploaded(client, MINE)
    rocks, rest, wolf = ids(site, address)
    gm.goto(site.address + address)

    def expect_order(*stages):
        for place, stage in enumerate(stages):
            expect(gm.locator("[data-stage]").nth(place)).to_have_attribute("data-stage", stage)
        assert ids(site, address) == list(stages)

    gm.get_by_role("button", name="Move Rocks down").press("Enter")
    expect_order(rest, rocks, wolf)
    expect(gm.get_by_role("button", name="Move Rocks down")).to_be_focused()
    gm.keyboard.press("Enter")
    expect_order(rest, wolf, rocks)
    gm.keyboard.press("Control+z")
    expect_order(rest, rocks, wolf)
    gm.locator(".grip").last.drag_to(gm.locator(".grip").first)
    expect_order(wolf, rest, rocks)
    expect(gm.locator(f"#forecast-{wolf} [data-figure=health] b")).to_have_text("100%")
    gm.get_by_role("button", name="Undo").click()
    expect_order(rest, rocks, wolf)
