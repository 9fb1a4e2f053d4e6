"""An adventure in the browser and through the API."""

import re

import pytest
from playwright.sync_api import expect
from support.adventures import MINE, WIN
from support.browsing import PHONE, Wire, card, join, join_link, press, started, type_move
from support.small_fights import FIGHTS

from affray.encounters import any_from_text, from_text
from affray.table import adventures
from affray.table.storage.store import Store
from affray.web.editor.drafts import Draft


def begin(site, *lines):
    """Play these lines as a terminal would."""
    table = adventures.open_present(Store(site.folder), site.app_state.start_adventure(any_from_text(MINE), seed=1))
    for line in lines:
        table = adventures.play(table, line).table
    return table


def go_on(gm, button, title):
    with gm.expect_navigation():
        gm.get_by_role("button", name=button, exact=True).click()
    expect(gm.locator(".fight-title")).to_have_text(title)


def test_an_evening_is_played_from_stage_to_stage_and_a_phone_follows(site, gm, visitor):
    begin(site)
    gm.goto(f"{site.address}/fights/1")
    phone = visitor(**PHONE)
    wire = Wire(phone)
    join(phone, join_link(site, 1), "Ann")
    go_on(gm, "Start the fight", "Secret gate")
    expect(card(phone, "Guard")).to_be_visible()
    type_move(gm, WIN)
    expect(phone.locator(".luck li")).to_have_count(2)
    expect(gm.locator("#stages tbody tr").last).to_contain_text(re.compile(r"\d%.*\d%", re.DOTALL))
    press(gm, "Play this stage")
    expect(phone.locator("#log")).to_contain_text("Falling rocks")

    gm.get_by_text("Foes that start hidden").click()
    gm.get_by_label("Wolf 2").check()
    go_on(gm, "Play it without rolling", "Secret den")
    expect(card(phone, "Wolf 1")).to_be_visible()
    site.restart()
    go_on(gm, "Take back this fight", "Secret gate")
    expect(card(phone, "Guard")).to_be_visible()
    expect(phone.locator("#own h2")).to_have_text("Ann")
    assert not [word for word in ("Secret", "Troll", "Wolf 2", "Full rest", "stage 3") if word in wire.text()]

    press(gm, "Skip it")
    press(gm, "Play this stage")
    go_on(gm, "Start the fight", "Secret lair")
    type_move(gm, WIN)
    press(gm, "Finish the adventure")
    for page in (gm, phone):
        expect(page.locator("#turn h2")).to_have_text("The party has come through the adventure.")
        expect(page.locator("#turn .closest").first).to_be_visible()


def test_the_home_page_resumes_an_adventure_and_a_stage_is_changed_to_an_own_encounter(site, gm):
    begin(site, "", "hurt Ann 7", WIN)
    Draft.of(from_text(FIGHTS["dark-eye"]), site.app_state.library).store()
    site.restart()
    gm.goto(site.address)
    listed = gm.locator("section[aria-labelledby=running] li")
    expect(listed).to_contain_text(["stage 2 of 5"])
    expect(listed).to_contain_text("Ann: 23 of 30 LP")
    gm.get_by_role("link", name="Resume Secret mine").click()
    gm.get_by_role("button", name="Change it").click()
    press(gm, "Secret title", "dialog")
    go_on(gm, "Start the fight", "Secret title")
    expect(card(gm, "Ann")).to_contain_text("23")


@pytest.mark.parametrize("hides_foes", [True, False])
def test_hiding_all_foes_is_offered_unless_the_adventure_does_that_anyway(site, gm, hides_foes):
    number = site.app_state.start_adventure(any_from_text(MINE), seed=1, hides_foes=hides_foes)
    gm.goto(f"{site.address}/fights/{number}")
    expect(gm.locator('.hiding [data-word="hide"]')).to_have_count(1)
    expect(gm.locator('.hiding [data-word="hidden"]')).to_have_count(0 if hides_foes else 1)


def test_a_rest_is_offered_after_any_fight(site, gm):
    started(site, FIGHTS["dark-eye"], "hurt Ann 7", "end")
    gm.goto(f"{site.address}/fights/1")
    press(gm, "Full rest")
    pool = site.app_state.table(1).view("ann", lambda table: table.fight.fighters[0].pools()[0])
    assert pool.value == pool.most
    expect(gm.locator("#turn tbody tr").first.locator("td").last).to_have_text("7")


def test_a_program_plays_an_adventure_and_only_the_gm_sees_its_stages(site, client, monkeypatch):
    monkeypatch.setattr("affray.web.win_chance.PRECISION", 0.2)
    board = client.post("/api/fights", json={"encounter": MINE, "seed": 1}).json()["board"]
    code = client.get("/api/fights/1/seats").json()["code"]
    first = {"line": "proceed", "version": board["version"]}
    made = client.post("/api/fights/1/moves", json=first).json()
    assert (made["fight"], client.post("/api/fights/1/moves", json=first).status_code) == (2, 409)
    client.post("/api/fights/2/moves", json={"line": WIN, "version": made["version"]})
    shown = client.get("/api/fights/2/adventure").json()
    assert (shown["fights"], shown["next"]["number"], shown["stages"][0]["state"]) == ([1, 2], 2, "played")
    outlook = client.get("/api/fights/2/adventure/chance").json()
    assert outlook["win"]["p"] > 0.5 and outlook["stages"][-1]["number"] == 5
    assert [one["adventure"] for one in client.get("/api/fights").json()["fights"]] == [1, 1]
    with site.client(code) as watcher:
        assert [one["id"] for one in watcher.get("/api/fights").json()["fights"]] == [2]
        for path in ("/api/fights/2/adventure", "/api/fights/2/adventure/chance", "/fights/2/dialogs/stage"):
            assert watcher.get(path).status_code in (401, 403)
        assert [one["taken"] for one in watcher.get("/api/fights/2/recap").json()["fighters"]] == [0, 0, None]
        assert len(watcher.get("/api/fights/2/recap?adventure=true").json()["fighters"]) == 2


@pytest.mark.parametrize("path", ["/playing/9", "/api/fights/1/adventure"])
def test_an_adventure_that_is_not_there_is_missing(site, client, path):
    site.start(FIGHTS["dark-eye"])
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(("name", "explores"), [("dark-eye", False), ("fear-the-dark", True)])
def test_exploring_can_be_added_in_a_game_with_dungeon_turns(site, client, name, explores):
    hero = "{use: odo}" if name == "dark-eye" else "{use: sefa}"
    foe = "{use: wolf}" if name == "dark-eye" else "{use: ghoul}"
    text = f"game: {name}\nparty: [{hero}]\nstages:\n  - fight: {{sides: {{foes: [{foe}]}}}}\n"
    number = site.app_state.start_adventure(any_from_text(text), seed=1)
    dialog = client.get(f"/fights/{number}/dialogs/stage")
    assert dialog.status_code == 200 and ("explore 3" in dialog.text) == explores


def test_between_fights_a_player_heals_a_friend_from_the_phone_with_real_dice(site, visitor):
    healer = MINE.replace("name: Ann,", "name: Ann, ae: 20, spells: {healing balm: 10, fire lance: 10},")
    table = adventures.open_present(Store(site.folder), site.app_state.start_adventure(any_from_text(healer), seed=1))
    for line in ("", WIN, "hurt Bo 7", "dice real Ann"):
        table = adventures.play(table, line).table
    phone = visitor(**PHONE)
    wire = Wire(phone)
    join(phone, join_link(site, table.header.id), "Ann")
    offer = phone.locator("#turn .offer")
    expect(offer).to_have_count(1)
    offer.tap()
    phone.get_by_label("What the dice show").fill("2 2 3")
    press(phone, "Enter")
    expect(card(phone, "Bo")).to_contain_text("30/30")
    expect(card(phone, "Ann")).to_be_visible()
    expect(phone.locator("#own")).to_contain_text("13/20")
    expect(offer).to_have_count(0)
    assert not [word for word in ("Secret", "Troll", "Wolf", "Falling rocks") if word in wire.text()]
