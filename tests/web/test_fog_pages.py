"""What reaches a player's browser of a map, and the map on phones and the shared screen."""

import io
import json
import re

from PIL import Image, ImageDraw
from playwright.sync_api import expect
from support.browsing import PHONE, Wire, is_in_view, join, join_link, one_move, seated_phone, shows, started
from support.maps import on_map

from affray.table.storage.pictures import Pictures
from affray.web.play.tiles import BLANK

CELL = 64  # pixels, so that a tile is 8 cells wide
FLOOR, SECRET = (40, 160, 60), (250, 20, 240)
TILE = re.compile(r"/join/\w+/tiles/\w+\.jpg")


def cellar(site, lair=SECRET, foe="Ogre", walls=(), **keys):
    """Two rooms of 24 by 8 cells in all. A thin wall with a door parts them, in the middle of the second tile."""
    image = Image.new("RGB", (24 * CELL, 8 * CELL), FLOOR)
    ImageDraw.Draw(image).rectangle((12 * CELL, 0, 24 * CELL, 8 * CELL), lair)
    image.save(content := io.BytesIO(), "PNG")
    keys |= {
        "picture": {"id": Pictures(site.app_state.store).add(content.getvalue()).id},
        "walls": ["12,0 12,3", "12,4 12,8", *walls],
        "doors": [{"from": "12,3", "to": "12,4"}],
    }
    hero, foes = "{use: verrin, name: Ada, cell: B4, facing: east}", f"{{use: footpad, name: {foe}, cell: W4}}"
    encounter = on_map("tarnished-tale", ("." * 24 + " ") * 8, hero, foes, grid="square", **keys)
    return started(site, encounter, seed=1)


def tiles(site, table):
    with site.client("") as guest:
        addresses = TILE.findall(guest.get(join_link(site, table.header.id), params={"screen": True}).text)
        return {address: guest.get(address).content for address in addresses}


def is_near(pixel, colour):
    return max(abs(one - other) for one, other in zip(pixel, colour, strict=True)) < 12


def test_a_tile_is_blank_where_the_heroes_have_not_seen(site):
    _, second = (Image.open(io.BytesIO(content)) for content in tiles(site, cellar(site)).values())
    assert is_near(second.getpixel((4 * CELL - 20, 30)), FLOOR)
    assert all(is_near(pixel, BLANK) for _, pixel in second.crop((4 * CELL + 2, 0, *second.size)).getcolors(1 << 18))


def test_pictures_that_differ_only_out_of_sight_give_the_same_tiles(site):
    one, other = (list(tiles(site, cellar(site, lair)).values()) for lair in (SECRET, (0, 0, 0)))
    assert len(one) == 2 and one == other


def test_a_move_changes_only_the_tiles_that_show_more_and_no_address_gets_more_than_is_shown(site, client):
    table = cellar(site)
    before = list(tiles(site, table))
    table.play("fog reveal M1")
    after = tiles(site, table)
    first, second = after
    assert (first, len(after)) == (before[0], 2) and second != before[1]
    assert is_near(Image.open(io.BytesIO(after[second])).getpixel((4 * CELL + 30, 30)), SECRET)
    table.play("undo")
    whole = f"/pictures/{table.encounter.map.picture.id}.jpg"
    other_table = first.replace(first.split("/")[2], site.app_state.keys.code(cellar(site, (0, 0, 0)).header.id))
    with site.client(site.app_state.keys.code(table.header.id)) as guest:
        asked = (first, second, first[:-6] + "xx.jpg", other_table, whole)
        assert [guest.get(address).status_code for address in asked] == [200, 404, 404, 404, 401]
    assert client.get(whole).status_code == 200


def test_a_fight_whose_picture_is_missing_is_shown_without_it(site, client):
    table = cellar(site)
    with site.app_state.store.database.writing() as connection:
        connection.execute("DELETE FROM pictures")
    page = client.get(f"/fights/{table.header.id}").text
    assert tiles(site, table) == {} and "map-tokens" in page and "<image" not in page


def test_a_seat_is_sent_the_same_whatever_is_out_of_sight(site):
    lair = {"cells": {"P2:Q3": "f"}, "legend": {"f": {"name": "Embers"}}, "zones": {"lair": ["M1:X8"]}}
    sent = []
    for table in (cellar(site), cellar(site, foe="Troll", walls=["12,5 20,5.3"], **lair)):
        fight, code = table.header.id, site.app_state.keys.code(table.header.id)
        with site.client(code) as guest:
            key = guest.post(f"/api/fights/{fight}/seats", json={"character": "Ada"}).json()["key"]
            pages = guest.get(f"/join/{code}").text + guest.get(f"/join/{code}?screen=true").text
        with site.client(key) as seat:
            answer = seat.get(f"/api/fights/{fight}").json()
        answer["board"]["id"] = 0
        sent.append((re.sub(rf'{code}|{re.escape(key)}|data-fight="\d"|/fights/\d', "", pages), json.dumps(answer)))
    assert sent[0] == sent[1] and "Ada" in sent[0][0]


def test_a_phone_gets_a_foe_and_its_room_only_once_the_door_is_open(site, visitor):
    table, phone = cellar(site, walls=["17.125,0 17.125,2"]), visitor(**PHONE)
    wire = Wire(phone)
    join(phone, join_link(site, table.header.id), "Ada")
    table.play("place Ada L4")
    shows(phone, table.header.version)
    secrets = ("Ogre", "17.125", table.encounter.map.picture.id)
    assert [secret in wire.text() for secret in secrets] == [False, False, False]
    table.play("door L4, M4 open")
    expect(phone.locator("#map-tokens .token")).to_have_count(2)
    assert [secret in wire.text() for secret in secrets] == [True, True, False]
    phone.unroute_all(behavior="ignoreErrors")


def is_in_frame(token):
    inner, outer = token.bounding_box(), token.page.locator(".map-frame").bounding_box()
    return all(
        0 <= inner[at] - outer[at] <= outer[size] - inner[size] for at, size in (("x", "width"), ("y", "height"))
    )


def touch(page, *paths):
    """Put a finger on the first point of each path, and move them all together."""
    session = page.context.new_cdp_session(page)
    for step, points in enumerate(zip(*paths, strict=True)):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": fingers}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_phone_pans_and_pinches_the_map_and_nothing_else(site, visitor):
    phone = seated_phone(visitor, site, cellar(site), "Ada", height=844)
    hero, frame = phone.locator(".token.acting .body"), phone.locator(".map-frame").bounding_box()
    first = hero.bounding_box()
    assert is_in_frame(hero) and first["width"] > 28 and frame["height"] > 844 / 2.5
    touch(phone, [(350 - 30 * step, 300 - 4 * step) for step in range(10)])
    phone.wait_for_function("() => document.querySelector('.token.acting .body').getBoundingClientRect().right < 0")
    touch(phone, *([(195 + side * (30 + 8 * step), 200) for step in range(6)] for side in (-1, 1)))
    phone.get_by_role("button", name="Find my hero").tap()
    assert is_in_frame(hero) and hero.bounding_box()["width"] > 1.5 * first["width"]
    assert phone.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    assert phone.locator(".map-frame").bounding_box() == frame

    expect(phone.locator("#log")).to_be_hidden()
    phone.get_by_role("button", name="Hero and log").tap()
    expect(phone.locator("#log")).to_be_visible()
    assert is_in_view(phone.locator("#turn h2"))
    phone.get_by_role("button", name="Map", exact=True).tap()
    assert is_in_frame(hero)


def test_the_shared_screen_frames_what_the_heroes_know(site, visitor):
    table, screen = cellar(site), visitor(1920, 1080)
    screen.goto(join_link(site, table.header.id) + "?screen=true")
    hero = screen.locator(".token.acting .body")
    expect(hero).to_be_in_viewport(ratio=1)
    near = hero.bounding_box()["width"]
    table.play("fog off")
    expect(screen.locator("#map-tokens .token")).to_have_count(2)
    assert (
        all(map(is_in_frame, screen.locator("#map-tokens .token .body").all())) and hero.bounding_box()["width"] < near
    )
    assert is_in_view(screen.locator("#turn h2"))


def test_the_gm_reveals_cells_with_the_fog_tool_and_sees_what_the_players_see(site, gm):
    table = cellar(site)
    gm.goto(f"{site.address}/fights/{table.header.id}")
    expect(gm.locator("#map-fog .never-seen")).to_be_visible()
    gm.get_by_role("button", name="Fog", exact=True).click()
    foe = gm.locator(".token[data-name=Ogre] .body").bounding_box()
    with one_move(gm):
        gm.mouse.move(foe["x"] + foe["width"] / 2, foe["y"] + foe["height"] / 2)
        gm.mouse.down()
        gm.mouse.move(foe["x"] - foe["width"], foe["y"] + foe["height"] / 2, steps=3)
        gm.mouse.up()
    assert table.refresh() and table.head.line == "fog reveal V4:W4"
    gm.get_by_label("Shade").uncheck()
    expect(gm.locator("#map-fog .never-seen")).to_be_hidden()
    with one_move(gm):
        gm.get_by_role("button", name="Turn fog off").click()
    expect(gm.get_by_role("button", name="Turn fog on")).to_be_visible()


def test_a_foe_that_leaves_sight_fades_where_it_was_last_seen(site, visitor):
    table, screen = cellar(site), visitor()
    table.play("place Ogre E4")
    screen.emulate_media(reduced_motion="no-preference")
    screen.goto(join_link(site, table.header.id) + "?screen=true")
    # Animations are held until the test ends them.
    screen.evaluate("void (Element.prototype.animate = () => (window.fading = {}))")
    table.play("place Ogre W4")
    expect(screen.locator(".map-leaving .token > g")).to_have_attribute("transform", "translate(4.5 3.5) scale(.01)")
    expect(screen.locator(".token[data-cell]")).to_have_count(1)
    screen.evaluate("fading.onfinish()")
    expect(screen.locator(".map-leaving .token")).to_have_count(0)
    expect(screen.locator("#map-fog-key li")).to_have_count(2)


def test_a_long_effect_leaves_the_heros_name_whole_under_a_phones_map(site, visitor):
    table = cellar(site)
    table.play('effect Ada "Shaken and deafened by a shrill note" for 3')
    table.play('effect Ada "Wet"')
    phone = seated_phone(visitor, site, table, "Ada")
    assert phone.locator("#own h2").evaluate("name => name.scrollWidth <= name.clientWidth")
    expect(phone.locator("#own .row > .tag:visible")).to_have_count(1)
