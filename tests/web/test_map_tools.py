"""The map at the GM's table, with mouse, keyboard and touch."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.browsing import card, is_in_view, join_link, one_move, type_move, version
from support.maps import on_map

THIN = {"walls": [[[0, 3], [2, 3]]], "doors": [{"from": [2, 3], "to": [3, 3]}]}
ROOMS = on_map(
    "brawl",
    "..#..... ..+..... ..#..... ........ ........",
    "{name: Ada, cell: B2}",
    """{name: '<b>"Thug"', cell: E1}, {name: Ogre, cell: F3}""",
    **THIN,
)
THUG = '<b>"Thug"'
_ON_SCREEN = """async (cell) => {
    const { frame, map } = await import("/static/map-table.js");
    const [x, y] = map.toFrame(...map.cells.centre(cell)), box = frame.getBoundingClientRect();
    return [box.left + x, box.top + y];
}"""


def spot(page, cell):
    return page.evaluate(_ON_SCREEN, cell)


def token(page, name):
    return page.locator(f"#map-tokens .token[data-name={json.dumps(name)}]")


def drag(page, start, end):
    page.mouse.move(*spot(page, start))
    page.mouse.down()
    page.mouse.move(*spot(page, end), steps=3)
    page.mouse.up()


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def fingers(page, *moments):
    """Each moment has the place of every finger."""
    device = page.context.new_cdp_session(page)
    for place, points in enumerate([*moments, []]):
        kind = "touchEnd" if not points else "touchMove" if place else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})


def shown_map(client):
    return client.get("/api/fights/1").json()["board"]["map"]


@pytest.fixture
def table(gm, site):
    gm.goto(f"{site.address}/fights/{site.start(ROOMS)}")
    return gm


def test_the_mouse_places_anyone_and_works_the_doors(table, client):
    table.mouse.move(*spot(table, "E1"))
    expect(table.locator("#map-told")).to_contain_text(THUG)
    expect(table.locator("#order .lit .name")).to_have_text(THUG)
    card(table, "Ogre").hover()
    expect(table.locator(".token.lit")).to_have_attribute("data-name", "Ogre")
    with one_move(table):
        drag(table, "E1", "A5")
    for door in ("C2", "0"):
        with one_move(table):
            table.locator(f".door[data-door='{door}'] .leaf").click()
    shown = shown_map(client)
    assert {one["name"]: one["cell"] for one in shown["fighters"]} == {"Ada": "B2", THUG: "A5", "Ogre": "F3"}
    assert (shown["ground"][1][2], shown["doors"][0]["open"]) == ("/", True)
    expect(table.locator(".door.open[data-at='2.5 3']")).to_have_count(1)

    table.locator("[data-map-tool=ground]").click()
    table.locator("#map-ground-kind").select_option("#")
    with one_move(table):
        drag(table, "E5", "D4")
    assert shown_map(client)["ground"][3:] == ["...##...", "...##..."]


def test_a_large_token_is_dragged_by_any_of_its_cells(gm, site):
    ogre = "{use: bruiser, name: Ogre, size: large, cell: C1}"
    fight = site.start(on_map("tarnished-tale", "...... " * 4, "{use: hesk, cell: A1}", ogre, grid="square"))
    gm.goto(f"{site.address}/fights/{fight}")
    gm.keyboard.down("Shift")
    with one_move(gm):
        drag(gm, "D2", "F4")
    expect(token(gm, "Ogre")).to_have_attribute("data-cell", "E3")


def test_every_tool_works_by_keyboard(table, client):
    keys(table, "v", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowUp")
    with one_move(table):
        keys(table, " ", "ArrowLeft", "Enter")
    expect(token(table, THUG)).to_have_attribute("data-cell", "D1")
    keys(table, "d", "Enter", "ArrowLeft", "ArrowLeft", "Enter")
    expect(table.locator("#map-told")).to_have_text("From D1 to B1: distance 2; no way; out of sight")
    with one_move(table):
        keys(table, "o", "ArrowDown", "Enter")
    with one_move(table):
        keys(table, "t", "ArrowLeft", "Enter")
    assert shown_map(client)["ground"][1] == "~./....."
    keys(table, "Escape")
    expect(table.locator("[data-map-tool='']")).to_have_attribute("aria-pressed", "true")


def test_the_wheel_zooms_on_the_pointer_and_a_drag_pans(table):
    before, far = spot(table, "D4"), spot(table, "H4")
    table.mouse.move(*before)
    expect(table.locator(".map-cursor path")).to_have_attribute("d", re.compile("^M"))
    table.mouse.wheel(0, -100)
    expect(table.locator(".map-cursor path")).to_have_attribute("d", "")  # so no hint follows the map
    table.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert spot(table, "D4") == pytest.approx(before, abs=1)
    assert spot(table, "H4")[0] > far[0] + 30
    wanted = spot(table, "D3")
    drag(table, "D4", "D3")
    assert spot(table, "D4") == pytest.approx(wanted, abs=1)
    table.locator("[data-zoom=fit]").click()
    assert spot(table, "H4") == pytest.approx(far)


def test_fingers_drag_a_token_and_pinch(visitor, site):
    page = visitor(1024, 768, has_touch=True)
    page.goto(site.link)
    page.goto(f"{site.address}/fights/{site.start(ROOMS)}")
    with one_move(page):
        fingers(page, [spot(page, "E1")], [spot(page, "E3")], [spot(page, "D4")])
    expect(token(page, THUG)).to_have_attribute("data-cell", "D4")
    (left, y), (right, _) = spot(page, "D2"), spot(page, "E2")
    before, apart = version(page), right - left
    fingers(page, [(left, y), (right, y)], [(left - apart / 2, y), (right + apart / 2, y)])
    page.evaluate("new Promise(requestAnimationFrame)")
    assert spot(page, "E2")[0] - spot(page, "D2")[0] == pytest.approx(2 * apart, rel=0.05)
    assert version(page) == before


def test_a_token_walks_its_way_and_goes_back_on_undo(table):
    def frames_of(line):
        table.evaluate("window.walks = []")
        type_move(table, line)
        return table.evaluate("walks")

    table.evaluate("void (Element.prototype.animate = (frames) => walks.push(frames.map((one) => one.transform)))")
    assert frames_of("place Ogre F4") == []  # these pages ask for reduced motion
    table.emulate_media(reduced_motion="no-preference")
    type_move(table, "door C2 open")
    there = [f"translate({x}px, {y}px)" for x, y in ((-2, -1), (-1, -1), (0, -1), (0, 0))]
    back = [f"translate({x}px, {y}px)" for x, y in ((2, 1), (2, 0), (1, 0), (0, 0))]
    assert (frames_of("move D3"), frames_of("undo"), frames_of("redo")) == ([there], [back], [there])


def test_a_ping_reaches_the_shared_screen_and_is_no_move(table, visitor, site, client):
    screen, before = visitor(), version(table)
    screen.goto(f"{join_link(site, 1)}?screen=true")
    table.locator("[data-map-tool=ping]").click()
    table.mouse.click(*spot(table, "A1"))
    expect(screen.locator(".map-pings .ring")).to_have_attribute("cx", "0.5")
    assert client.get("/api/fights/1").json()["board"]["version"] == before
    screen.reload()
    expect(screen.locator(".map-pings")).to_have_count(0)


def test_the_tools_are_the_gms_and_refuse_what_is_not_on_the_map(site, client):
    site.start(ROOMS)
    site.start("game: brawl\nsides: {party: [{name: Ada}], foes: [{name: Thug}]}")
    found = client.get("/fights/1/map/measure?start=A4&end=C5").json()
    assert (found["distance"], found["cost"], found["cover"], found["way"][-1]) == (2, 2, "none", "C5")
    for path in ("1/map/measure?start=A1&end=Z9", "1/map/doors/7", "2/map/measure?start=A1&end=A2"):
        assert client.get(f"/fights/{path}").is_client_error
    with site.client(site.app_state.keys.code(1)) as watcher:
        assert watcher.get("/fights/1/map/measure?start=A4&end=C5").status_code == 401
        assert watcher.post("/fights/1/map/ping", json={"cell": "A1"}).status_code == 401


def test_a_move_sends_only_the_layers_that_it_changes(table):
    def sent(line):
        table.evaluate("window.sent = []")
        type_move(table, line)
        return set(table.evaluate("sent")) & {"map-picture", "map-ground", "map-zones", "map-walls", "map-tokens"}

    table.evaluate(
        "document.addEventListener('updated', ({ detail }) => window.sent?.push(...Object.keys(detail.regions)))"
    )
    type_move(table, "place Ogre F4")
    assert sent("place Ogre G4") == {"map-tokens"}
    assert sent("door C2 open") == {"map-walls"}


@pytest.mark.parametrize("fight", ["fear-the-dark-chasm", "tarnished-tale-toll-house"])
def test_map_turn_and_panel_fit_a_laptop(visitor, site, fight):
    page = visitor(1366, 768)
    page.goto(site.link)
    page.goto(f"{site.address}/fights/{site.start(fight)}")
    assert page.locator(".map-frame").bounding_box()["height"] > 360
    for part in ("[data-move=go]", "#prompt input", "#panel :is([data-move=resolve], [data-move=interrupt])"):
        assert is_in_view(page.locator(part))
