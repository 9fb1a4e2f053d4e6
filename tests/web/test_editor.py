"""Home, the builder and import, as a GM uses them."""

import re

import pytest
from playwright.sync_api import expect

from affray.encounters import from_text
from affray.game_api.protocol import find_game, game_names
from affray.table.live import Table
from affray.web.editor import words

MARKUP = "<img src=x onerror=alert(1)>\"'</textarea>"
PUB = """
game: brawl
title: Closing time
sides:
  regulars: [{name: Ada, grit: 4}, {name: Bo}]
  sailors: [{name: Tar, count: 2, grit: 2}]
"""
HERO = """
game: dark-eye
name: Wenna
lp: {lp}
spare_armour: [{{name: mail, pro: 4, enc: 2}}]
weapons:
  - {{name: sabre, technique: swords, damage: 1d6+3}}
  - {{name: mace, technique: impact_weapons, damage: 1d6+4}}
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true").first


def as_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def drop(page, name, text):
    carried = page.evaluate_handle("new DataTransfer()")
    carried.evaluate("(carried, [name, text]) => carried.items.add(new File([text], name))", [name, text])
    page.dispatch_event("main", "drop", {"dataTransfer": carried})


def open_sheet(page, name):
    page.locator(".who", has_text=name).click()
    expect(field(page, "Name")).to_have_value(name)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def started(page, site):
    page.wait_for_url(re.compile(r"/fights/\d+$"))
    return Table.open(site.app_state.store, int(page.url.rpartition("/")[2]))


@pytest.fixture(autouse=True)
def _rough_readings(monkeypatch):
    """Make the difficulty estimates rough, since precise ones would slow the browser down."""
    monkeypatch.setattr("affray.web.lab.difficulty.PRECISION", 0.2)
    monkeypatch.setattr("affray.web.lab.difficulty.SECONDS", 0)
    monkeypatch.setattr("affray.web.lab.difficulty.ROUGH_FIGHTS", 10)


@pytest.fixture
def pub(visitor, site, client):
    """The builder, on a small encounter of the fourth game."""
    page, path = visitor(), client.post("/encounters/uploads", content=PUB).json()["go"]
    page.goto(f"{site.address}{path}?key={site.app_state.keys.gm}")
    return page


@pytest.fixture
def stored(client):
    return lambda: from_text(client.get("/encounters/1/file").text)


@pytest.mark.parametrize("name", game_names())
def test_an_encounter_is_built_from_forms_and_started(gm, site, name):
    game = find_game(name)
    button(gm, game.title).click()
    gm.wait_for_url("**/encounters/1")
    expect(button(gm, "Start the fight")).to_be_disabled()
    field(gm, "Title").fill("First night")
    button(gm, "Add fighters").first.click()
    gm.locator("#offers-party .offer").first.click()
    button(gm, "Done").click()
    button(gm, "Add fighters").last.click()
    gm.locator("#offers-bestiary .offer").first.click(click_count=2)
    expect(gm.locator(".offer.added")).to_contain_text("× 2")
    button(gm, "Done").click()
    button(gm, "Quick foe").click()
    expect(field(gm, "Name")).to_be_focused()
    gm.keyboard.type("Rook")
    button(gm, "One more Rook").click()
    button(gm, "Start the fight").click()

    encounter = started(gm, site).encounter
    assert (encounter.game, encounter.title) == (game, "First night")
    assert [[len(sheet.names()) for sheet in side] for side in encounter.sides.values()] == [[1], [2, 2]]
    assert encounter.sides["Foes"][1] == game.sheet.model_validate({**game.quick_foe, "name": "Rook", "count": 2})
    assert encounter.scene == game.scene.model_validate(dict(game.new_scene))


def test_a_fault_stands_beside_its_field_and_the_text_outlives_a_reload(pub):
    open_sheet(pub, "Ada")
    field(pub, "Grit").fill("plenty")
    expect(field(pub, "Grit")).to_have_accessible_description(re.compile("^The value must be a number, not 'plenty'."))
    expect(field(pub, "Grit")).to_be_focused()
    expect(button(pub, "Start the fight")).to_be_disabled()
    field(pub, "Skill").fill("5")
    pub.reload()
    expect(field(pub, "Grit")).to_have_value("plenty")
    expect(field(pub, "Skill")).to_have_value("5")
    button(pub, "Done").click()
    pub.get_by_role("link", name="Ada › Grit").click()
    expect(field(pub, "Grit")).to_be_focused()
    pub.keyboard.type("9")
    expect(pub.locator(".who", has_text="Ada")).to_contain_text("Grit 9")
    expect(button(pub, "Start the fight")).to_be_enabled()


def test_the_difficulty_follows_the_edits(pub):
    field(pub, "How many of Tar").fill("1")
    expect(pub.locator(".rating")).to_have_text(re.compile("Easy|Fair|Hard"))
    field(pub, "How many of Tar").fill("12")
    expect(pub.locator(".rating")).to_have_text("Hopeless")


def test_an_update_leaves_alone_what_is_being_typed(pub, stored):
    held = []
    pub.route("**/edits", lambda route: held.append(route), times=1)
    with pub.expect_request("**/edits"):
        field(pub, "Title").fill("Last")
    pub.keyboard.type(" orders")
    held[0].continue_()
    pub.keyboard.type("!")
    saved(pub)
    expect(field(pub, "Title")).to_have_value("Last orders!")
    assert stored().title == "Last orders!"


def test_what_is_typed_while_the_server_is_away_is_saved_when_it_is_back(pub, stored):
    pub.context.set_offline(True)
    field(pub, "Title").fill("In the cellar")
    expect(pub.locator("#saved")).to_contain_text("Not saved yet")
    pub.context.set_offline(False)
    saved(pub)
    assert stored().title == "In the cellar"


def test_two_tabs_keep_each_others_work_and_a_clash_is_the_gms_to_settle(pub, visitor, site, stored):
    other = visitor()
    other.goto(f"{pub.url}?key={site.app_state.keys.gm}")
    open_sheet(other, "Bo")
    field(pub, "Title").fill("One")
    button(pub, "Remove Ada").click()
    expect(pub.locator("#remark")).to_contain_text("Removed Ada.")
    field(other, "Title").fill("Two")
    field(other, "Grit").fill("8")
    expect(other.locator("#remark")).to_contain_text("changed in another tab. Here you typed: Two")
    saved(other)
    assert (stored().title, [(one.name, one.grit) for one in stored().sides["regulars"]]) == ("One", [("Bo", 8)])
    button(other, "Use mine").click()
    expect(field(other, "Title")).to_have_value("Two")


def test_a_removal_is_undone_by_keyboard(pub, stored):
    before = stored()
    button(pub, "Remove Tar").press("Enter")
    expect(button(pub, "Undo")).to_be_focused()
    pub.keyboard.press("Enter")
    expect(button(pub, "Remove Tar")).to_be_visible()
    assert stored() == before


def test_switches_show_their_meaning_and_standing_and_nested_lists_grow(pub, stored):
    pub.get_by_text("House rules").click()
    expect(pub.locator(".switch", has_text="Punch")).to_contain_text(re.compile(r"core\s*The grit that a hit costs"))
    field(pub, "Punch").fill("2")
    button(pub, "Add a side").click()
    expect(pub.locator("input:focus")).to_have_value("Side 3")
    pub.keyboard.type("watch")
    button(pub, "Quick foe").last.click()
    pub.get_by_text("Scene", exact=True).click()
    pub.get_by_text("Allies", exact=True).click()
    button(pub, "Add a group").click()
    for place, side in enumerate(("regulars", "watch"), 1):
        button(pub, "Add to allies 1").click()
        field(pub, f"Allies 1 {place}").select_option(side)
    saved(pub)
    assert (stored().rules.punch, stored().scene.allies) == (2, [["regulars", "watch"]])


def test_names_and_notes_stay_text(pub, site, stored):
    field(pub, "Title").fill(MARKUP)
    field(pub, "Name of the side").fill(MARKUP)
    open_sheet(pub, "Ada")
    field(pub, "Name").fill(MARKUP)
    pub.get_by_text("Tactics, secrets and notes").click()
    pub.get_by_text("Notes", exact=True).click()
    button(pub, "Add note").click()
    field(pub, "Notes 1").fill(MARKUP)
    button(pub, "Save to library").click()
    expect(pub.locator("#remark")).to_contain_text(f"{MARKUP} is saved")
    assert (stored().title, stored().sides[MARKUP][0].notes) == (MARKUP, [MARKUP])
    for path in (pub.url.removeprefix(site.address), "/", "/sheets/2", "/encounters/1/lab/compare"):
        pub.goto(site.address + path)
        expect(pub.locator("main")).to_contain_text(MARKUP)
        expect(pub.locator("img")).to_have_count(0)


def test_a_file_is_opened_and_downloads_as_the_same_encounter(gm):
    field(gm, "Open an encounter file").set_input_files(as_file("pub.yaml", PUB))
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "Closing-time.yaml"
    assert from_text(download.value.path().read_bytes()) == from_text(PUB)


def test_an_uploaded_file_cannot_use_one_on_the_disk(gm, site, tmp_path):
    private = tmp_path / "private.yaml"
    private.write_text("name: Hidden one\n")
    upload = PUB.replace("{name: Bo}", f"{{use: '{private}'}}")
    field(gm, "Open an encounter file").set_input_files(as_file("pub.yaml", upload))
    expect(gm.get_by_role("alert")).to_contain_text(re.compile("pub.yaml:5: .* other files cannot be read from here"))
    gm.goto(f"{site.address}/import")
    gm.locator("#pasted").fill(f"game: brawl\nuse: '{private}'")
    button(gm, "Read this text").click()
    expect(gm.get_by_role("alert")).to_contain_text("other files cannot be read from here")
    assert site.app_state.library.items("encounter") == site.app_state.library.items("sheet") == []


def test_a_hero_is_equipped_in_the_preview_and_a_second_import_reaches_its_encounters(gm, site, stored):
    button(gm, "The Dark Eye").click()
    builder = gm.url
    button(gm, "Quick foe").click()
    button(gm, "Add fighters").first.click()
    gm.get_by_role("link", name="Import").click()
    gm.wait_for_url("**/import?*")
    field(gm, "Choose files to import").set_input_files(as_file("wenna.yaml", HERO.format(lp=31)))
    gm.get_by_role("combobox", name="Armour").select_option("mail (PRO 4, ENC 2)")
    expect(gm.get_by_role("group", name="Wenna")).to_contain_text("PRO 4")
    gm.get_by_role("combobox", name="Off hand").select_option("sabre")
    expect(gm.locator("#save")).to_be_disabled()
    gm.get_by_role("combobox", name="Main hand").select_option("mace")
    gm.locator("#save").click()
    open_sheet(gm, "Wenna")
    field(gm, "Dodge").fill("9")
    saved(gm)
    [wenna] = stored().sides["Heroes"]
    assert (wenna.lp, wenna.armour.pro, wenna.carried()[0].name) == (31, 4, "mace")

    gm.goto(f"{site.address}/import")
    drop(gm, "wenna.yaml", HERO.format(lp=35))
    expect(gm.get_by_role("group", name="Wenna")).to_contain_text("Updates the one in your library")
    gm.locator("#save").click()
    expect(gm.locator("a[href^='/sheets/']")).to_have_count(1)
    gm.goto(builder)
    expect(gm.locator(".who", has_text="Wenna")).to_contain_text(re.compile(r"LP 35.*Dodge 9", re.DOTALL))


def test_pasted_text_is_previewed_with_its_warnings_and_only_the_ticked_are_saved(gm, site):
    block = "{}\nCOU 12 SGC 10 INT 11 CHA 9\nDEX 12 AGI 12 CON 13 STR 13\nLP 30 INI 12+1D6\nDO 5 SPI 1 TOU 1 MOV 8\n"
    block += "Club: AT 12 PA 6 DP 1D6+2 RE medium\nPRO/ENC: 1/0\nSpecial Abilities: Moon Juggling\n\n"
    text = block.format("Ferryman") + block.format("Poacher")
    gm.goto(f"{site.address}/import")
    gm.locator("#pasted").fill(text)
    button(gm, "Read this text").click()
    expect(gm.locator(".notice.warn")).to_contain_text("Moon Juggling")
    gm.get_by_role("checkbox", name="Poacher").uncheck()
    gm.reload()
    expect(gm.locator("#pasted")).to_have_value(text)
    button(gm, "Save 1 to your library").click()
    expect(gm.locator("a[href^='/sheets/']")).to_have_text([re.compile("Ferryman")])


def test_home_runs_a_fight_carries_its_wounds_on_and_deletes_it(gm, site):
    button(gm, "Run Last orders").click()
    first = started(gm, site)
    hero = next(one for one in first.fight.fighters if one.pc)
    first.play(f"hurt {hero.name} 1")
    gm.goto(f"{site.address}/?carry={first.header.id}")
    button(gm, "Build it with the same party").click()
    button(gm, "Quick foe").click()
    button(gm, "Start the fight").click()
    carried = next(one for one in started(gm, site).fight.fighters if one.name == hero.name)
    assert carried.health() == carried.full_health() - 1

    gm.goto(site.address)
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export the log: Last orders").click()
    assert download.value.path().read_text().startswith("# Last orders")
    button(gm, "Delete Last orders").click()
    button(gm, "Delete").click()
    expect(gm.get_by_role("link", name="Resume")).to_have_count(1)
    assert [fight.title for fight in site.app_state.store.fights()] == [""]


def test_a_slow_page_does_not_open_the_picker_again(pub):
    button(pub, "Add fighters").last.click()
    expect(pub.locator("#picker")).to_be_visible()
    held, rows = [], pub.locator(".who").count()
    pub.route(re.compile(r"\?adding="), lambda route: held.append(route))
    with pub.expect_request(re.compile(r"\?adding=")):
        pub.locator("#offers-bestiary .offer").first.click()
    button(pub, "Done").click()
    expect(pub.locator("#picker")).to_have_count(0)
    held[0].continue_()
    expect(pub.locator(".who")).to_have_count(rows + 1)
    expect(pub.locator("#picker")).to_have_count(0)


def test_each_paste_adds_to_the_preview_and_a_fighter_pasted_again_is_replaced(gm, site):
    def paste(*sheets):
        gm.locator("#pasted").fill(f"game: brawl\nsheets: [{', '.join(sheets)}]")
        button(gm, "Read this text").click()

    gm.goto(f"{site.address}/import")
    paste("{name: Ada, grit: 4}", "{name: Bo}")
    paste("{name: Tar}")
    expect(gm.locator("#previews .title")).to_have_text(["Ada", "Bo", "Tar"])
    paste("{name: Ada, grit: 9}")
    expect(gm.locator("#previews .title")).to_have_text(["Bo", "Tar", "Ada"])
    gm.get_by_role("checkbox", name="Tar").uncheck()
    button(gm, "Save 2 to your library").click()
    button(gm, "Duplicate Ada").click()
    expect(field(gm, "Name")).to_have_value("Ada (copy)")
    expect(field(gm, "Grit")).to_have_value("9")
    assert sorted(item.name for item in site.app_state.library.items("sheet")) == ["Ada", "Ada (copy)", "Bo"]


@pytest.mark.parametrize(
    ("section", "title"), [("Your encounters", "Closing time"), ("Ready-made fights", "Last orders")]
)
def test_run_on_the_home_page_offers_real_dice(gm, site, client, section, title):
    client.post("/encounters/uploads", content=PUB)
    gm.reload()
    gm.get_by_role("region", name=section).get_by_label("Players roll real dice").check()
    button(gm, f"Run {title}").click()
    header = started(gm, site).header
    assert (header.title, bool(header.settings.real)) == (title, True)


def test_a_bonus_that_the_game_adds_to_a_field_is_named_beside_it(gm, client):
    gm.goto(
        gm.url.rstrip("/") + client.post("/encounters", data={"bundled": "dark-eye/dark-eye-toll"}).headers["location"]
    )
    open_sheet(gm, "Isaude")
    expect(field(gm, "Damage")).to_have_value("1d6+3")
    expect(field(gm, "Damage")).to_have_accessible_description(re.compile(r"1d6\+4: 1d6\+3, \+1 for \w+ \d+"))


def test_the_explanation_of_a_value_is_not_listed_among_the_figures():
    weapon = {"name": "sword", "damage": "1d6+4", "damage_why": "1d6+3, +1"}
    described = {"dodge": 7, "dodge_why": "6, +1", "weapons": [weapon]}
    assert words.figures(described) == words.figures({"dodge": 7, "weapons": [{"name": "sword", "damage": "1d6+4"}]})
    assert [text for _, text in words.figures(described)] == ["7", "damage 1d6+4"]


def test_a_row_gives_a_weapons_skill_with_its_score_and_traits_by_name():
    weapon = {"name": "sabre", "skill": "blades", "score": 66, "damage": "1d6"}
    traits = [{"name": "Lunge", "targets": "all_enemies"}, {"name": "Feint", "banes": 3}]
    assert words.figures({"weapons": [weapon], "traits": traits}) == [
        ("sabre", "blades 66, damage 1d6"),
        ("Traits", "Lunge, Feint"),
    ]
