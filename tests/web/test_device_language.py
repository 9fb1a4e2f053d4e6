"""Each device reads in its own language."""

import html
import re

import pytest
from playwright.sync_api import expect
from support.browsing import card, one_move, seated_phone, started
from support.small_fights import FIGHTS

from affray.encounters import load
from affray.table.live import Table

GERMAN = {"accept-language": "de"}
ROAD = "game: dark-eye\nsides: {heroes: [{use: Odo}], foes: [{use: zealot}]}"
SENT_BACK = re.compile(
    r'(?:data-(?:move|odds|claim|call|dialog|line|word)|<option value|type="(?:radio|checkbox)" [^>]*value)="[^"]*"'
)


@pytest.mark.parametrize(
    ("accepted", "cookie", "language"),
    [
        ("", "", "en"),
        ("*", "", "en"),
        ("de-AT,de;q=0.9,en;q=0.8", "", "de"),
        ("en;q=0.5, fr, de; q=0.7", "", "de"),
        ("fr, de;q=0", "", "en"),
        ("en;q=x,,;, de;q=0.1", "", "de"),
        ("de", "en", "en"),
        ("en", "de", "de"),
        ("de", "../nonsense", "de"),
    ],
)
def test_the_cookie_comes_before_the_browsers_wishes_and_english_last(site, accepted, cookie, language):
    with site.client("") as visitor:
        answer = visitor.get("/join", headers={"accept-language": accepted, "cookie": f"affray-language={cookie}"})
    assert f'<html lang="{language}">' in answer.text
    assert answer.headers["content-language"] == language
    assert answer.headers["vary"] == "Accept-Language, Cookie"


def test_the_switch_changes_one_device_and_is_remembered(site, visitor):
    one, other = visitor(320, 568), visitor()
    one.goto(f"{site.address}/join")
    one.get_by_label("Language").select_option("de")
    expect(one.locator("html")).to_have_attribute("lang", "de")
    for page, heading in ((one, "Nicht gefunden"), (other, "Not found")):
        page.goto(f"{site.address}/nowhere")
        expect(page.locator("h1")).to_have_text(heading)


def test_a_german_gm_and_an_english_player_share_a_fight(site, visitor):
    table = started(site, ROAD)
    odo, gm = seated_phone(visitor, site, table, "Odo"), visitor(locale="de-DE")
    gm.goto(site.link)
    gm.goto(f"{site.address}/fights/{table.header.id}")
    card(gm, "Eiferer").get_by_title("Schaden zufügen").click()
    gm.locator("dialog input[required]").fill("3")
    with one_move(gm):
        gm.keyboard.press("Enter")
    expect(gm.locator("#scene h2")).to_have_text("Runde 1")
    expect(gm.locator("#log li").last).to_contain_text("Eiferer")
    expect(odo.locator("#log li").last).to_contain_text("Zealot")
    expect(odo.locator("#scene h2")).to_have_text("Round 1")


@pytest.mark.parametrize("name", ["dark-eye-toll", "tarnished-tale-alley", "fear-the-dark-crypt"])
def test_what_a_page_sends_back_is_the_same_in_every_language(site, client, name):
    table = Table.open(site.app_state.store, site.app_state.start(load(name), seed=1))
    who = table.fight.fighters[-1].name
    dialogs = ["rulings", "handling", "switches", "players", "log", f"fighter?who={who}"]
    dialogs += [f"move?verb={verb.word}" for verb in table.runner.verbs]
    for path in ["", *(f"/dialogs/{dialog}" for dialog in dialogs)]:
        english, german = (client.get(f"/fights/{table.header.id}{path}", headers=one).text for one in ({}, GERMAN))
        assert english != german
        # A text field's suggestions are typed text, which may be in any language.
        english, german = (re.sub(r"<datalist.*?</datalist>", "", page) for page in (english, german))
        # Each language sorts a list of names by its own words.
        assert sorted(SENT_BACK.findall(english)) == sorted(SENT_BACK.findall(german)), path


def test_the_api_translates_prose_and_puts_labels_beside_what_programs_compare(site, client):
    path = f"/api/fights/{site.start(ROAD)}"
    german, english = client.get(path, headers=GERMAN).json(), client.get(path).json()
    for view, labels in ((german, ("Eiferer", "LeP")), (english, ("Zealot", "LP"))):
        [zealot] = [one for one in view["board"]["fighters"] if one["name"] == "Zealot"]
        assert (zealot["status"], zealot["pools"][0]["name"]) == ("standing", "LP")
        assert (zealot["name_label"], zealot["pools"][0]["name_label"]) == labels
    assert [one["line"] for one in german["offers"]] == [one["line"] for one in english["offers"]]
    assert german["log"][0]["sentences"] != english["log"][0]["sentences"]
    described = client.get("/api/openapi.json").json()["components"]["schemas"]["Card"]["properties"]
    assert described.keys() == zealot.keys()
    with site.client("wrong") as stranger:
        refused = [stranger.get(path, headers=one).json() for one in (GERMAN, {})]
    assert [one["error"] for one in refused] == ["unknown"] * 2
    assert refused[0]["message"] != refused[1]["message"]


def texts(page):
    """What a reader sees or hears of a page, piece by piece."""
    pieces = re.findall(r">([^<>]+)<", page) + re.findall(r'(?:title|aria-label|placeholder)="([^"]*)"', page)
    return {html.unescape(piece).strip() for piece in pieces if re.search("[a-z]{2}", piece)}


def test_no_text_of_a_dark_eye_fight_stays_english(site, client):
    table = started(site, ROAD)
    fight, code = f"/fights/{table.header.id}", site.app_state.keys.code(table.header.id)
    pages = [fight, "/join", "/join/WRONG2", "/nowhere", f"/join/{code}", f"/join/{code}?screen=true"]
    dialogs = ["rulings", "handling", "switches", "players", "log", "help", "fighter?who=Zealot"]
    dialogs += [f"move?verb={verb.word}" for verb in table.runner.verbs if verb.word != "rule"]

    def unchanged(paths):
        accept = {"accept": "text/html"}
        both = [[texts(client.get(path, headers=accept | one).text) for one in ({}, GERMAN)] for path in paths]
        return {text for english, german in both for text in english & german}

    found = unchanged([*pages, *(f"{fight}/dialogs/{dialog}" for dialog in dialogs)])
    for line in ("dice real all", "go", "dice app all", "auto all"):
        table.play(line)
        found |= unchanged([fight, f"/join/{code}"])
    assert table.fight.over
    alike = {"Name", "Text", "Situation", "Situation…", "ok", "Blind", "Regeneration"}
    assert found <= {"Affray", "Deutsch", "English", "Odo", *alike}


def test_a_german_form_for_a_reserved_action_is_understood(site, visitor):
    table = started(site, FIGHTS["tarnished-tale"])
    gm = visitor(locale="de")
    gm.goto(site.link)
    gm.goto(f"{site.address}/fights/{table.header.id}")
    gm.locator('#turn [data-dialog*="verb=hold"]').first.dispatch_event("click")
    gm.locator("dialog input[list]").fill(gm.locator("dialog datalist option").first.get_attribute("value"))
    with one_move(gm):
        gm.locator("dialog .primary").click()
    table.refresh()
    assert "any enemy moves" in table.head.line
