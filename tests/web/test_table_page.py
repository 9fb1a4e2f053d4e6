import re
from collections import Counter

import pytest
from markupsafe import escape
from playwright.sync_api import expect
from support.browsing import card, names_in_sight, one_move, press, shows, type_move, version
from support.small_fights import FIGHTS

from affray.game_api.syntax.verbs import Pick, Who
from affray.table.live import Table
from affray.table.storage.store import Store


@pytest.fixture
def sit(gm, site):
    def at(encounter, *lines):
        table = Table.open(Store(site.folder), site.start(encounter))
        for line in lines:
            table.play(line)
        gm.goto(f"{site.address}/fights/{table.header.id}")
        return table

    return at


@pytest.mark.parametrize("game", FIGHTS)
def test_a_whole_fight_is_played_by_clicks_and_ends_in_a_summary(gm, sit, game):
    sit(FIGHTS[game])
    while not gm.get_by_text("The fight is over", exact=True).count():
        attack = gm.locator('#turn .team-0 .offers [data-move^="attack"]:visible')
        with one_move(gm):
            (attack.first if attack.count() else gm.locator("#turn [data-first]")).click()
    expect(gm.locator("#turn h2")).to_have_text("Victory for heroes.")
    expect(gm.locator("#turn tbody tr")).to_have_count(5)
    expect(gm.get_by_role("link", name="Carry wounds")).to_have_attribute("href", "/?carry=1")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Log as Markdown").click()
    assert download.value.path().read_text().startswith("# Secret title\n\nVictory for heroes.")


def test_buttons_show_odds_and_a_form_shows_the_target_number_before_the_roll(gm, sit):
    sit(FIGHTS["dark-eye"])
    expect(gm.locator(".suggested .odds")).to_have_text(re.compile(r"\d\d% · \d+\.\d damage"))
    gm.get_by_role("button", name="Attack with options").click()
    expect(gm.locator(".forecast b")).to_have_text("17")
    gm.get_by_text("Situation", exact=True).click()
    gm.get_by_label("advantage", exact=False).first.check()
    expect(gm.locator(".forecast b")).to_have_text("19")
    press(gm, "Attack", "dialog")
    expect(gm.locator("#log li").last).to_contain_text("= 19")


def test_real_dice_are_tapped_in_and_a_die_is_corrected_from_the_log(gm, sit):
    sit(FIGHTS["dark-eye"])
    gm.get_by_role("button", name="Dice", exact=True).click()
    with one_move(gm):
        gm.get_by_label("Real dice: heroes").click()
    expect(gm.get_by_label("Real dice: Bo")).to_be_checked()
    gm.keyboard.press("Escape")
    type_move(gm, "attack Thug")
    press(gm, "18", "#turn")
    expect(gm.locator("#log li").last).to_contain_text("rolled 18: miss")
    gm.locator("#log").get_by_role("button", name="attack 18").click()
    gm.get_by_label("Correct roll").fill("21")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog")).to_contain_text("give a number from 1 to 20")
    gm.get_by_label("Correct roll").fill("")
    press(gm, "9", "dialog")
    gm.locator("#turn").get_by_role("button", name="3", exact=True).click()
    press(gm, "4", "#turn")
    expect(gm.locator("#log")).to_contain_text("total 27")


def test_a_whole_side_is_hurt_from_one_form(gm, sit):
    table = sit(FIGHTS["dark-eye"])
    gm.get_by_label("Damage Bo").click()
    gm.get_by_label("Who").select_option("heroes")
    gm.get_by_label("Amount").fill("7")
    expect(gm.get_by_label("Who")).to_have_value("heroes")
    press(gm, "Damage", "dialog")
    table.refresh()
    assert [one.health() for one in table.fight.fighters] == [53, 53, 17, 17, 17]


def test_the_gms_word_comes_from_forms_and_a_refusal_can_be_overruled(gm, site, sit):
    site.app_state.library.keep_sheet("brawl", {"name": "Bouncer", "grit": 8, "skill": 4})
    sit(FIGHTS["brawl"])
    gm.get_by_label("Put an effect on Bo").click()
    gm.get_by_label("Name").fill("dazed, for now")
    gm.get_by_label("Rounds").fill("2")
    press(gm, "Add condition", "dialog")
    expect(card(gm, "Bo")).to_contain_text("dazed, for now (2 rounds)")
    assert "Lurker" not in names_in_sight(site)
    press(gm, "Reveal Lurker")
    assert "Lurker" in names_in_sight(site)
    gm.get_by_role("button", name="Add fighter").click()
    gm.get_by_label("Bouncer (your library)").check()
    gm.get_by_label("Count", exact=True).fill("2")
    press(gm, "Add fighter", "dialog")
    expect(card(gm, "Bouncer 2")).to_be_visible()
    gm.get_by_role("button", name="Attack with options").click()
    gm.get_by_label("Who").select_option("Bouncer 2")
    expect(gm.get_by_role("dialog")).to_contain_text("It is not Bouncer 2's turn.")
    press(gm, "Do it anyway")
    expect(gm.locator("#log")).to_contain_text("Bouncer 2 swings at")


@pytest.mark.parametrize("game", FIGHTS)
def test_every_verb_has_a_form_and_every_dialog_opens(site, client, game):
    table = Table.open(site.app_state.store, site.start(FIGHTS[game]))
    table.play("note Rain begins")

    def dialog(name):
        return client.get(f"/fights/1/dialogs/{name}").raise_for_status().text

    for verb in table.runner.verbs:
        form = dialog(f"move?verb={verb.word}&who=Thug")
        assert re.findall(r'<form data-line="(.*?)"', form) == [verb.word]
        # Only an optional list with nothing to choose from is left out, and a third side in a game of two.
        needed = [slot.word for slot in verb.slots if slot.required or not isinstance(slot, Pick | Who)]
        if (game, verb.word) == ("fear-the-dark", "add"):
            needed.remove("new-side")
        shown = re.findall(r'data-word="(.*?)"', form)
        assert Counter(needed) <= Counter(shown) <= Counter(slot.word for slot in verb.slots), verb.word
    contents = {
        "fighter?who=Thug": ["Thug", "Secret note"],
        "rulings": [f"verb={verb.word}" for verb in table.runner.verbs if verb.word in ("hurt", "heal", "set")],
        "help": [escape(verb.help) for verb in table.runner.verbs],
        "handling": ["Ann", "Bo", "Thug", "Viscount", "Lurker"],
        "switches": list(table.encounter.game.switches.model_fields),
        "log": ["Rain begins"],
        "players": ["Ann", "Bo", site.app_state.keys.code(1)],
    }
    for name, expected in contents.items():
        text = dialog(name)
        assert [part for part in expected if part not in text] == [], name


def test_the_keyboard_alone_plays_undoes_and_redoes(gm, sit):
    sit(FIGHTS["dark-eye"])
    first = gm.locator("#order").inner_text()
    for key in "gu":
        with one_move(gm):
            gm.keyboard.press(key)
    assert gm.locator("#order").inner_text() == first
    with one_move(gm):
        gm.keyboard.press("r")
    assert gm.locator("#order").inner_text() != first
    gm.keyboard.type("/hurt An")
    expect(gm.locator("#completions")).to_have_js_property("innerHTML", '<option value="hurt Ann"></option>')
    nameless = "all => all.filter(one => !(one.ariaLabel || one.textContent.trim() || one.labels.length)).length"
    assert gm.locator("button, input, select").evaluate_all(nameless) == 0


@pytest.mark.parametrize("answered_between", [False, True])
def test_a_double_click_makes_one_move(gm, sit, answered_between):
    table = sit(FIGHTS["dark-eye"])
    # The clicks state their own times, so that a slow machine cannot part them.
    click = """(button, detail) => button.dispatchEvent(Object.defineProperty(
        new MouseEvent("click", { bubbles: true, detail }), "timeStamp", { value: 5000 + 150 * detail }))"""
    for count in (1, 2):
        gm.get_by_role("button", name="Pass", exact=True).evaluate(click, count)
        if answered_between:
            shows(gm, 2)
    shows(gm, 2)
    type_move(gm, "note Last")
    table.refresh()
    assert table.header.version == 3


def test_the_page_follows_the_terminal_without_wiping_what_is_being_typed(gm, sit):
    terminal = sit(FIGHTS["dark-eye"])
    gm.get_by_label("Type a move").fill("note half a thou")
    gm.get_by_label("Damage Bo").click()
    gm.get_by_label("Amount").fill("1d")
    terminal.play("hurt Ann 7")
    expect(card(gm, "Ann").locator(".gauge b")).to_have_text("53")
    gm.keyboard.type("1+2")
    press(gm, "Damage", "dialog")
    expect(card(gm, "Bo").locator(".gauge b")).to_have_text("57")
    expect(gm.get_by_label("Type a move")).to_have_value("note half a thou")


def test_a_lost_connection_is_shown_and_mends_itself(gm, site, sit):
    terminal = sit(FIGHTS["brawl"])
    with site.stopped():
        expect(gm.get_by_text("The connection is lost")).to_be_visible()
        terminal.play("say Meanwhile")
    expect(gm.locator("#log")).to_contain_text("Meanwhile")
    expect(gm.get_by_text("The connection is lost")).to_be_hidden()


def test_seven_tabs_of_one_browser_all_follow(gm, sit):
    sit(FIGHTS["brawl"])
    tabs = [gm.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(gm.url)
    type_move(gm, "say Everyone")
    for tab in tabs:
        shows(tab, version(gm))


def test_the_chance_of_winning_follows_the_fight_and_advice_can_be_taken(gm, sit):
    sit("brawl-last-orders", "auto strangers", "ask off all")
    expect(gm.locator(".chance:not(.stale) b")).to_have_text(re.compile(r"\d+%"))
    gm.get_by_role("button", name="Advice").click()
    with one_move(gm):
        gm.locator(".advice button").first.click()
    type_move(gm, "kill Cook")
    type_move(gm, "kill Carter")
    expect(gm.locator(".chance:not(.stale) b")).to_have_text("no")


def test_each_game_has_its_own_screen(gm, sit):
    sit("dark-eye-toll")
    expect(gm.locator("#panel svg")).to_have_attribute("aria-label", re.compile("At 36 yards: Bandit archer 1"))
    sit("fear-the-dark-crypt")
    expect(gm.locator("#panel .intention").first).to_contain_text("Sweep → Hesper, Ilo, Nadja")
    sit(FIGHTS["tarnished-tale"], "force Ann: hold attack Thug when the bell rings")
    with one_move(gm):
        gm.locator("#panel").get_by_role("button", name="Trigger").click()
    expect(gm.locator("#log li").last).to_contain_text("Ann attacks Thug")


@pytest.mark.parametrize("game", ["dark-eye", "tarnished-tale", "fear-the-dark"])
def test_the_table_of_a_fight_of_thirty_weighs_under_200_kb_with_its_scripts_and_styles(site, client, game):
    table = Table.open(site.app_state.store, site.start(FIGHTS[game].replace("name: Thug", "name: Thug, count: 26")))
    while table.head.number < 25 and not table.fight.over:
        table.play("go")
    page = client.get("/fights/1").text
    files = set(re.findall(r'"(/(?:static|games)/[^"#]+)', page)) | {"/static/live.js", "/static/forms.js"}
    files |= {"/static/morph.js", "/static/odds.js"}
    assert len(page.encode()) + sum(len(client.get(file).content) for file in files) < 200_000
