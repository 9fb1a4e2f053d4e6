"""Watching a simulated fight, and the heat maps of the builder and the lab."""

import html
import re

import pytest
from playwright.sync_api import expect
from support.map_editing import drag

import affray
from affray.encounters import from_text, to_yaml
from affray.table.simulated_fight import SimulatedFight
from affray.web.lab import difficulty, questions

SIMULATING = 90_000  # milliseconds, in which the workers may have to start too
SIDES = """
game: dark-eye
title: The <i>yard</i>
sides:
  party: [{name: Ada, lp: 12, at: 14, pa: 5, damage: 1d6+3, pc: true%s}]
  thugs: [{name: <i>Tar</i>, lp: 12, at: 14, pa: 5, damage: 1d6+3%s}]
""".replace("at: 14, pa: 5, damage: 1d6+3", "weapons: [{name: club, at: 14, pa: 5, damage: 1d6+3}]")
PLAIN = SIDES % ("", "")
YARD = SIDES % (", cell: A1", ", cell: F2") + "map: {rows: ['......', '......']}\n"


@pytest.fixture
def opened(visitor, site, client, monkeypatch):
    """Uploads an encounter, and opens its builder or a page below that."""
    monkeypatch.setattr(difficulty, "PRECISION", 0.2)

    def enter(encounter, below="", **options):
        page, path = visitor(**options), client.post("/encounters/uploads", content=encounter).json()["go"]
        page.goto(site.link)
        page.goto(site.address + path + below)
        return page

    return enter


def expect_step(page, fight, number):
    step = fight.step(number)
    expect(page.locator("#watch-place")).to_contain_text(f"{number} of {fight.last}")
    expect(page.locator("#watch-now p:not(#outcome)")).to_have_text([one.text for one in step.passages[0].sentences])
    expect(page.locator("#watch-fighters .gauge b")).to_have_text([str(c.pools[0].value) for c in step.board.fighters])
    for token in step.board.map.fighters if step.board.map else ():
        expect(page.locator(f'.token[data-name="{token.name}"]')).to_have_attribute("data-cell", token.cell)


def test_buttons_keys_and_the_slider_step_through_the_fight_on_its_map(opened, site):
    page, fight = opened(YARD, "/watch?seed=3"), SimulatedFight(from_text(YARD), 3)
    expect_step(page, fight, 0)
    page.get_by_role("button", name="One step forward").click()
    expect_step(page, fight, 1)
    page.locator(".map-frame").click()
    page.keyboard.press("End")
    expect_step(page, fight, fight.last)
    expect(page.locator("#outcome")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect_step(page, fight, fight.last - 1)
    page.get_by_role("slider").fill("2")
    page.get_by_role("slider").press("ArrowRight")
    expect_step(page, fight, 3)
    page.wait_for_url("**step=3")
    site.restart()
    page.get_by_role("button", name="One step back").click()
    expect_step(page, fight, 2)
    page.wait_for_url("**step=2")
    page.reload()
    expect_step(page, fight, 2)
    assert not page.locator("main i").count()
    assert not site.app_state.store.database.read("SELECT id FROM fights")


def test_without_a_map_the_builder_leads_to_the_worst_fight_which_plays_to_its_end(opened):
    page = opened(PLAIN)
    page.get_by_role("link", name="The worst fight").click(timeout=SIMULATING)
    page.wait_for_url("**/watch?*")
    seed, worst = (int(re.search(rf"[?&]{name}=(\d+)", page.url)[1]) for name in ("seed", "worst"))
    fight = SimulatedFight(from_text(PLAIN), seed)
    assert seed == worst and not page.locator(".map-frame").count()
    page.get_by_role("slider").fill(str(fight.last - 2))
    page.get_by_role("combobox", name="Speed").select_option("4")
    page.get_by_role("slider").press("Space")
    expect_step(page, fight, fight.last)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_the_lab_shows_heat_maps_and_links_to_the_fights_that_it_picked(opened, monkeypatch):
    monkeypatch.setitem(questions.PRECISIONS, "quick", 0.2)
    page = opened(YARD, "/lab/simulate?seed=7&precision=quick")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator(".heat-map")).to_have_count(3, timeout=SIMULATING)
    result = affray.simulate(from_text(YARD), seed=7, precision=0.2, jobs=1)
    shown = page.locator(".heat-numbers").last.locator("text")
    assert {one.get_attribute("data-cell") for one in shown.all()} == set(result.places["party"].fall)
    assert page.locator(".heat").first.evaluate("path => getComputedStyle(path).fill") != "rgb(0, 0, 0)"
    page.get_by_role("link", name="The best fight").click()
    expect_step(page, SimulatedFight(from_text(YARD), result.replays["best"]), 0)
    expect(page.locator("header .eyebrow")).to_contain_text(str(result.replays["best"]))


def test_the_builders_heat_map_follows_the_estimate_into_the_editor_and_through_an_edit(opened):
    page = opened(YARD.replace("'......', '......'", "'......', '......', '......'"))
    numbers = page.locator("#heat-above text")
    page.get_by_role("radio", name="Positions").check()
    expect(page.locator("#heat-told")).to_contain_text("stands", timeout=SIMULATING)
    page.get_by_role("radio", name="Falls").check()
    expect(page.locator("#at-map .map-marks .heat").first).to_be_visible(timeout=SIMULATING)
    expect(page.locator("#heat-key li")).to_have_count(6)
    page.get_by_role("link", name="Edit the map").click()
    expect(page.locator("#map-arrows #heat-above text").first).to_be_visible()
    assert sum(int(text) for text in numbers.all_text_contents() if text.isdigit()) in range(95, 106)
    page.keyboard.press("w")
    drag(page, (3, 0), (3, 3))
    expect(page.locator("#stalemate")).to_be_visible()
    expect(numbers).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(numbers.first).to_be_visible()
    page.get_by_role("radio", name="Off").check()
    expect(page.locator(".heat")).to_have_count(0)


def test_threats_are_drawn_as_at_the_table(opened):
    page = opened(to_yaml(affray.load("fear-the-dark-gaol")), "/watch?seed=1&step=17")
    drawn = page.locator("#map-arrows path, #map-marks path")
    assert drawn.count() and drawn.first.evaluate("path => getComputedStyle(path).fill") != "rgb(0, 0, 0)"


def test_a_fight_picked_before_a_change_is_no_longer_called_the_best(client):
    path = client.post("/encounters/uploads", content=PLAIN).json()["go"]
    page = client.get(f"{path}/watch?seed=1&kind=best&best=1&of=earlier").text
    assert 'id="stale"' in page and "The best fight" not in page
    assert client.get(f"{path}/watch/step?seed=1&step=1&of=earlier").status_code == 404
    steps = html.unescape(re.search(r'data-steps="(.+?)"', page)[1])
    assert client.get(f"{steps}&step=1").status_code == 200


@pytest.mark.parametrize("query", ["", "seed=x", "seed=-1", f"seed={2**80}", "seed=1&best=%3Cb%3E"])
def test_a_bad_seed_is_refused(client, query):
    path = client.post("/encounters/uploads", content=PLAIN).json()["go"]
    assert client.get(f"{path}/watch?{query}").status_code in (400, 422)


def test_only_the_gm_may_watch(site, client):
    path = client.post("/encounters/uploads", content=PLAIN).json()["go"]
    with site.client(None) as stranger:
        assert stranger.get(f"{path}/watch?seed=1").status_code in (401, 403)
