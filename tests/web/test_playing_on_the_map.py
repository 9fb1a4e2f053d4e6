"""Moves are made by pointing at the map, with a mouse, a finger and the keys."""

from playwright.sync_api import expect
from support.browsing import one_move, seated_phone, started, version
from support.maps import on_map

SHEET = "lp: 90, dodge: 5, mov: 4, weapons: [{name: sword, at: 12, pa: 8, damage: 1d3}]"
FIRE = "powers: [{name: Fire, targets: enemies, range: 9, radius: 1, effects: [{damage: 2}]}]"
FIGHT = on_map(
    "dark-eye",
    ".......... +......... .......... .......... ..........",
    f"{{name: Ada, cell: A3, ini: 40, {SHEET}, {FIRE}}}, {{name: Bo, cell: H1, ini: 20, {SHEET}}}",
    f"{{name: <Orc>, cell: D3, ini: 1, {SHEET}}}, {{name: Wight, cell: H2, ini: 1, {SHEET}}}",
)
_SPOT = """async cell => {
    const { frame, map } = await import("/static/map-table.js");
    frame.scrollIntoView({ block: "nearest" });
    map.show(cell);
    const [[x, y], box] = [map.toFrame(...map.cells.centre(cell)), frame.getBoundingClientRect()];
    return [box.left + x, box.top + y];
}"""


def spot(page, cell):
    expect(page.locator(".map-frame[data-playing]")).to_be_attached()
    return page.evaluate(_SPOT, cell)


def token(page, name):
    return page.locator(f'#map-tokens .token[data-name="{name}"]')


def opened(gm, site, encounter=FIGHT, *lines):
    table = started(site, encounter, *lines)
    gm.goto(f"{site.address}/fights/{table.header.id}")
    return table


def last_line(table):
    table.refresh()
    return table.head.line


def test_the_mouse_shows_a_way_and_the_odds_and_a_click_or_a_drag_makes_the_move(gm, site):
    table, hint = opened(gm, site), gm.locator("#map-hint")
    expect(gm.locator(".reach")).to_have_count(2)
    gm.mouse.move(*spot(gm, "D3"))
    expect(hint).to_contain_text("<Orc>")
    expect(hint.locator(".odds")).to_contain_text("%")
    gm.mouse.move(*spot(gm, "B5"))
    expect(hint).to_contain_text("B5")
    expect(gm.locator(".way")).to_have_count(1)
    with one_move(gm):
        gm.mouse.dblclick(*spot(gm, "B5"))
    assert last_line(table) == "Ada: move B5"
    expect(gm.locator(".reach")).to_have_count(1)
    gm.mouse.move(*spot(gm, "B5"))
    gm.mouse.down()
    gm.mouse.move(*spot(gm, "E5"), steps=3)
    with one_move(gm):
        gm.mouse.up()
    assert last_line(table) == "Ada: move E5"


def test_the_hint_goes_while_the_mouse_pans_and_comes_back(gm, site):
    opened(gm, site)
    (x, y), hint = spot(gm, "B5"), gm.locator("#map-hint")
    gm.mouse.move(x, y)
    expect(hint).to_contain_text("B5")
    gm.mouse.down()
    gm.mouse.move(x + 30, y - 30, steps=3)
    expect(hint).to_be_hidden()
    gm.mouse.up()
    gm.mouse.move(*spot(gm, "B4"))
    expect(hint).to_contain_text("B4")


def test_an_area_is_shown_with_those_it_catches_before_it_is_cast(gm, site):
    table = opened(gm, site)
    gm.locator('#map-bar [name="tool"]').select_option("power Fire")
    gm.mouse.move(*spot(gm, "I3"))
    expect(gm.locator(".area")).to_have_count(1)
    expect(gm.locator("#map-hint .warning")).to_contain_text("Bo")
    with one_move(gm):
        gm.mouse.click(*spot(gm, "I3"))
    table.refresh()
    assert [one.name for one in table.fight.fighters if one.health() < 90] == ["Bo", "Wight"]


def test_the_keys_turn_a_fighter_and_a_button_shows_its_move(gm, site):
    table = opened(gm, site)
    gm.locator("#turn .suggested").hover()
    expect(gm.locator(".ring.aimed").first).to_be_attached()
    spot(gm, "A3")
    gm.locator(".map-frame").press("Enter")
    expect(gm.locator('#map-bar [name="tool"]')).to_have_value("face")
    gm.keyboard.press("ArrowDown")
    expect(gm.locator(".will-face")).to_have_count(1)
    with one_move(gm):
        gm.keyboard.press("Enter")
    assert last_line(table) == "Ada: face south"


def test_a_tap_shows_the_hint_and_only_its_confirmation_makes_the_move(visitor, site):
    table = started(site, FIGHT)
    phone = seated_phone(visitor, site, table, "Ada")
    before, confirm = version(phone), phone.locator("#map-hint [data-confirm]")
    phone.touchscreen.tap(*spot(phone, "E4"))
    expect(phone.locator("#map-hint")).to_contain_text("E4")
    phone.locator("#map-hint [data-dismiss]").tap()
    expect(confirm).to_be_hidden()
    phone.touchscreen.tap(*spot(phone, "A2"))
    expect(confirm).to_be_visible()
    assert version(phone) == before
    with one_move(phone):
        confirm.tap()
    assert last_line(table) == "Ada: open door A2"
    expect(confirm).to_be_hidden()


def test_a_threat_s_arrow_shows_what_a_maneuver_would_leave_and_then_does(gm, site):
    hero = "{name: Ada, guard: 30, attack: 1, defend: 1}"
    ogre = "{name: Ogre, guard: 9, attacks: [{name: club, damage: 8}]}"
    opened(gm, site, on_map("fear-the-dark", "..... ..... .....", hero, ogre), "ask off")
    number = gm.locator("#map-arrows .threat-number")
    expect(number).to_have_text("8")
    gm.locator('#map-bar [name="tool"]').select_option("halve")
    place = spot(gm, token(gm, "Ogre").get_attribute("data-cell"))
    gm.mouse.move(*place)
    expect(gm.locator(".map-aimed .threat-number")).to_have_text("8→4")
    with one_move(gm):
        gm.mouse.click(*place)
    expect(number).to_have_text("4")


def test_the_line_about_a_tapped_token_follows_the_fight(visitor, site):
    table = started(site, FIGHT)
    phone = seated_phone(visitor, site, table, "Ada")
    phone.touchscreen.tap(*spot(phone, "D3"))
    expect(phone.locator("#map-told")).to_contain_text("D3")
    table.play("place <Orc> E4")
    expect(phone.locator("#map-told")).to_contain_text("E4")
    table.play("hide <Orc>")
    expect(phone.locator("#map-told")).to_be_empty()
