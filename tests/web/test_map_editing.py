"""What the map editor's requests do to an encounter, and maps in the library."""

import io
import zipfile
from itertools import product
from pathlib import Path

import pytest
from support.map_editing import BRAWL, TALE, Editing, ruled_picture

from affray.encounters import from_text
from affray.errors import InputError
from affray.game_api.roster import prepare
from affray.table.storage.backups import restore
from affray.table.storage.library import Library
from affray.table.storage.map_transfers import unpacked
from affray.table.storage.pictures import Pictures
from affray.table.storage.store import Store
from affray.web.editor.bundled_content import sheets_by_source
from affray.web.editor.maps import geometry
from affray.web.editor.maps.sketch import Sketch

RED_TOWER = Path("/work/shared/import/maps/red-tower.dd2vtt")
DELVE = """game: fear-the-dark
scene: {zones: [hall, crypt]}
sides: {party: [{use: brannoch}], foes: [{use: ghoul, zone: crypt}]}"""
ROOM = {f"{column}{row}" for column in "CDE" for row in (3, 4)}


@pytest.fixture
def editing(client, site):
    return Editing(client, site)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_room_is_shut_until_it_gets_a_door(client, site, grid):
    editing = Editing(client, site, grid=grid)
    editing.stroke("room", "E4", "C3")
    assert editing.reach("C3", opens_doors=True) == ROOM
    at = (2.05, editing.grid.layout.centre_y(2))
    editing.stroke("door", at)
    assert (editing.reach("C3"), "A1" in editing.reach("C3", opens_doors=True)) == (ROOM, True)
    editing.stroke("door", at)
    assert "A1" in editing.reach("C3")


def test_a_room_next_to_another_keeps_the_door_between_them(editing):
    editing.stroke("room", "C3", "E4")
    editing.stroke("door", (5, 2.5))
    editing.stroke("room", "F3", "G4")
    assert editing.reach("C3", opens_doors=True) == ROOM | {"F3", "F4", "G3", "G4"}


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_wall_snaps_to_the_edges_of_cells_and_the_eraser_takes_out_one_piece(client, site, grid):
    editing = Editing(client, site, grid=grid)
    editing.stroke("wall", (4.1, -0.2), (3.9, 12.2))
    left = editing.reach("A1")
    assert ("A12" in left, "P1" in left, len(left) + len(editing.reach("P1"))) == (True, False, 16 * 12)
    editing.stroke("erase", (4, editing.grid.layout.centre_y(2)))
    assert ("P1" in editing.reach("A1"), len(editing.map.walls)) == (True, 2)


def test_a_free_wall_joins_the_end_of_another_and_takes_a_door(editing):
    editing.stroke("wall", (1.3, 1.3), (5.3, 4.3), snaps=False)
    editing.stroke("wall", (5.4, 4.2), (8.2, 4.4), snaps=False)
    assert editing.map.walls[1][0] == (5.3, 4.3)
    editing.stroke("door", (3.3, 2.9))
    assert (editing.map.doors[0].start, editing.map.doors[0].end) == ((2.9, 2.5), (3.7, 3.1))


def test_ground_is_painted_by_brush_rectangle_and_fill(editing):
    editing.stroke("ground", "B1", "E1", text="o")
    editing.stroke("ground", "H5", "G6", text="#", shape="rectangle")
    editing.stroke("room", "C3", "E4")
    editing.stroke("ground", "D3", text="~", shape="fill")
    editing.stroke("door", "G5")
    painted = [editing.cells_of(mark) for mark in "o#~+"]
    assert painted == [{"B1", "C1", "D1", "E1"}, {"H5", "G6", "H6"}, ROOM, {"G5"}]
    editing.stroke("erase", "A1", "H6", shape="rectangle")
    assert (len(editing.cells_of(".")), editing.map.walls) == (16 * 12, [])


def test_a_custom_ground_can_be_mistyped_painted_and_removed(editing, client):
    mark = editing.edit("add", "map", "legend")["view"]["ground"]
    editing.edit("set", "map", "legend", mark, "cost", text="lots")
    editing.stroke("ground", (3.5, 3.5), text=mark)
    assert list(editing.draft.check().problems) == [("map", "legend", mark, "cost")]
    assert client.get(f"{editing.address}/map?ground={mark}").status_code == 200
    again = Editing(client, editing.site, client.get(f"{editing.address}/file").content, grid=None)
    assert again.draft.data["map"] == editing.draft.data["map"]
    editing.edit("set", "map", "legend", mark, "cost", text="3")
    assert editing.grid.ground(editing.grid.layout.named("D4")).cost == 3
    editing.edit("remove", "map", "legend", mark)
    assert (editing.cells_of("~"), editing.map.legend) == ({"D4"}, {})


def test_a_ground_gets_a_trap_from_its_form(client, site):
    editing = Editing(client, site, TALE)
    power = ("map", "legend", editing.edit("add", "map", "legend")["view"]["ground"], "power")
    editing.edit("add", *power)
    editing.edit("set", *power, "effects", 0, "damage", text="2d6")
    editing.edit("add", *power, "effects", text="push")
    assert client.get(f"{editing.address}/map?ground={power[2]}").status_code == 200
    damage, push = editing.map.legend[power[2]].power.effects
    assert (str(damage.damage), push.push) == ("2d6", 1)


def test_drawing_moves_nobody(editing):
    before = editing.places()
    editing.stroke("wall", (8, 0), (8, 12))
    assert editing.places() == before


def test_moving_one_copy_leaves_everyone_else_in_place(editing):
    before = editing.places()
    editing.stroke("fighter", "H6", text=editing.key("Thug", 1))
    assert editing.places() == before | {"Thug 2": "H6"}
    editing.stroke("fighter", "H6", text=editing.key("Ada"))
    assert editing.places() == before | {"Ada": "H6", "Thug 2": before["Ada"]}


def test_one_copy_is_turned_alone(client, site):
    editing = Editing(client, site, TALE, "hex")
    before = [fighter.heading for fighter in prepare(editing.draft.checked()).fighters]
    editing.edit("set", "turn", text=f"{editing.key('Footpad', 1)} left")
    before[2] = (before[2] - 1) % 6
    assert [fighter.heading for fighter in prepare(editing.draft.checked()).fighters] == before


def test_nobody_is_put_in_a_wall_or_left_in_one(editing):
    editing.stroke("fighter", "H6", text=editing.key("Ada"))
    editing.stroke("ground", "H6", text="#")
    aside = editing.places()["Ada"]
    assert aside in {"H5", "G6", "I6", "H7"}
    assert "H6" in editing.stroke("fighter", "H6", text=editing.key("Ada"))["said"]
    assert editing.places()["Ada"] == aside


def test_every_step_is_undone_and_redone_and_other_edits_stay(editing, client):
    def state():
        return editing.draft.as_typed() | {"title": ""}

    states = [state()]
    for tool, points, text in [
        ("room", ("C3", "E4"), ""),
        ("fighter", ("D3",), editing.key("Ada")),
        ("ground", ("D3",), "x"),
    ]:
        editing.stroke(tool, *points, text=text)
        states.append(state())
    editing.edit("remove", "map")
    states.append(state())
    client.post(f"{editing.address}/edits", json={"do": "set", "path": ["title"], "text": "Cellar"})
    for do, wanted in [*(("undo", one) for one in states[-2::-1]), *(("redo", one) for one in states[1:])]:
        editing.edit(do)
        assert state() == wanted
    assert editing.draft.data["title"] == "Cellar"


def test_an_edit_that_arrives_twice_is_made_once(editing):
    for _ in range(2):
        editing.stroke("door", (3, 2.5), id="same")
    assert [door.open for door in editing.map.doors] == [False]


def test_a_smaller_size_asks_first_and_says_what_is_lost(editing):
    editing.stroke("room", "C3", "J4")
    editing.stroke("ground", "K1", "L1", text="o")
    asked = editing.edit("set", "size", text="6×6")
    assert ("2 painted cells" in asked["said"], editing.grid.layout.columns) == (True, 16)
    editing.client.post(f"{editing.address}/map/edits", json=asked["choices"]["Resize"])
    assert editing.reach("C3") == ROOM | {"F3", "F4"}
    assert "choices" not in editing.edit("set", "size", text="30×8")
    for wrong in ("0×5", "201×5", "many×5"):
        assert editing.edit("set", "size", text=wrong)["said"]
    assert editing.grid.layout.columns == 30


def test_the_other_grid_covers_the_same_area(editing):
    editing.stroke("ground", "C11", text="o")
    editing.stroke("fighter", "C12", text=editing.key("Ada"))
    editing.edit("set", "grid", text="hex")
    assert (editing.grid.layout.rows, editing.places()["Ada"], "C13" in editing.cells_of("o")) == (14, "C13", True)
    editing.edit("set", "grid", text="square")
    assert editing.grid.layout.rows == 12


def test_painted_zones_keep_in_step_with_the_scene(client, site):
    editing = Editing(client, site, DELVE)
    assert editing.map.zones == {"hall": ["A1:H12"], "crypt": ["I1:P12"]}
    editing.stroke("room", "C3", "E4")
    editing.stroke("zone", "C3", text="new", shape="fill")
    for typed in ("", "hall", "vault"):
        editing.edit("set", "scene", "zones", 2, text=typed)
    assert (editing.draft.data["scene"]["zones"], editing.map.zones["vault"]) == (["hall", "crypt", "vault"], ["C3:E4"])
    editing.stroke("fighter", "D3", text=editing.key("Ghoul"))
    client.post(f"{editing.address}/edits", json={"do": "remove", "path": ["scene", "zones", 1]})
    assert list(editing.map.zones) == ["hall", "vault"]
    editing.edit("remove", "map")
    assert editing.draft.checked().sides["foes"][0].zone == "vault"


def test_an_unfinished_encounter_can_be_drawn_on(client, site):
    editing = Editing(client, site, BRAWL.replace("{name: Ada}", "{name: Ada, cell: Z99, tactic: odd}"))
    editing.stroke("fighter", (4.5, 4.5), text=editing.key("Thug", 1))
    assert editing.draft.sheet(editing.key("Thug").partition("/")[0])["cell"].endswith("E5")
    assert [client.get(f"{editing.address}{page}").status_code for page in ("", "/map")] == [200, 200]


def test_a_picture_takes_its_size_from_its_name_or_from_the_cells_across(editing):
    editing.upload(ruled_picture(), "Crypt [30x20].png")
    assert (editing.grid.layout.columns, editing.grid.layout.rows) == (30, 20)
    editing.stroke("ground", "K2", text="o")
    editing.edit("set", "picture", "width", text="7,5")
    assert (editing.map.picture.width, editing.map.picture.height, editing.cells_of("o")) == (7.5, 5, {"K2"})


def test_a_rough_drag_over_one_square_finds_the_pictures_own_grid(editing):
    editing.upload(ruled_picture(spacing=41.5, first=(12, 30)), "cave.png")
    pixel = 16 / 900
    editing.stroke("align", (218 * pixel, 156 * pixel), (262 * pixel, 199 * pixel))
    picture = editing.map.picture
    assert (picture.width, picture.left, picture.top) == pytest.approx(
        (900 / 41.5, -12 / 41.5, 1 - 30 / 41.5), abs=0.06
    )


def test_a_drag_over_a_picture_without_a_grid_is_taken_as_it_is(editing):
    editing.upload(ruled_picture(spacing=0), "cave.png")
    editing.stroke("align", (4, 2), (4.8, 2.8))
    assert editing.map.picture.width == pytest.approx(20)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"", "empty.png"),
        (b"\x89PNG cut short", "cave.png"),
        (b"GIF89a", "cave.gif"),
        (b'{"resolution": {"map_size": {"x": 900, "y": 9}}}', "huge.dd2vtt"),
        (b'{"resolution": {"map_s', "short.uvtt"),
        (b"rows: |\n  ..\n  ...\n", "ragged.yaml"),
        (b"name: Ada", "sheet.yaml"),
        (b"PK\x03\x04affray.yaml", "broken.zip"),
        (b"%PDF-1.4\x00\x01", "cave.pdf"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_lost(editing, content, name):
    editing.stroke("room", "C3", "E4")
    before = editing.draft.data
    reply = editing.upload(content, name)
    assert (400 <= reply.status_code < 500, bool(reply.json()["message"]), editing.draft.data) == (True, True, before)


@pytest.mark.skipif(not RED_TOWER.exists(), reason="The sample is not here.")
def test_a_universal_vtt_file_brings_walls_doors_and_its_picture(editing, site):
    assert editing.upload(RED_TOWER.read_bytes(), RED_TOWER.name).status_code == 200
    stated = editing.map
    assert stated.walls and stated.doors and Pictures(site.app_state.store).get(stated.picture.id)


def test_downloads_keep_the_picture(editing, client, site):
    editing.upload(ruled_picture(), "cave.png")
    editing.stroke("room", "C3", "E4")
    whole = client.get(f"{editing.address}/file").content
    assert "picture.jpg" in zipfile.ZipFile(io.BytesIO(whole)).namelist()
    assert Editing(client, site, whole, grid=None).map == editing.map
    editing.edit("add", "library", text="Cave")
    (item,) = site.app_state.library.items("map")
    alone = client.get(f"/maps/{item.id}/file").content
    client.post(f"/maps/{item.id}/delete")
    address = client.post("/encounters/uploads", content=alone).json()["go"]
    other = Editing(client, site, grid=f"own/{address.rpartition('/')[2]}")
    assert (other.map, [item.name for item in site.app_state.library.items("map")]) == (editing.map, ["Cave"])


def test_a_download_with_any_byte_of_its_index_damaged_opens_or_is_refused(editing, client, site):
    editing.upload(ruled_picture(90, 60), "cave.png")
    whole, refused = client.get(f"{editing.address}/file").content, 0
    for place, byte in product(range(whole.index(b"PK\x01\x02"), len(whole)), (b"\x0e", b"\xff")):
        try:
            unpacked(whole[:place] + byte + whole[place + 1 :], Pictures(site.app_state.store))
        except InputError:
            refused += 1
    assert refused


def test_a_backup_holds_the_librarys_maps(editing, site, tmp_path):
    editing.upload(ruled_picture(90, 60), "cave.png")
    editing.edit("add", "library", text="Cave")
    site.app_state.store.database.back_up(tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "other")
    store = Store(tmp_path / "other")
    assert Pictures(store).get(Library(store).find(editing.draft.game, "cave", is_map=True)["picture"]["id"])


def test_use_finds_a_library_map_in_an_upload_and_over_the_api(editing, client, site):
    editing.stroke("room", "C3", "E4")
    editing.edit("add", "library", text="Old Cellar")
    text = BRAWL + "\nmap: {use: old cellar, cells: {A5: o}}"
    used = Editing(client, site, text, grid=None)
    assert (used.reach("C3"), used.cells_of("o")) == (ROOM, {"A5"})
    assert client.post("/api/fights", json={"encounter": text}).json()["board"]["map"]["walls"]


def test_a_second_click_on_a_placed_foe_still_raises_its_count(client, site):
    editing = Editing(client, site, TALE)
    editing.stroke("fighter", "H6", text=editing.key("Footpad"))
    foes = list(editing.draft.sides)[1]
    source = next(source for source in sheets_by_source(editing.draft.game) if source.endswith("footpad"))
    client.post(f"{editing.address}/edits", json={"do": "add", "path": ["sides", foes], "text": source})
    assert list(editing.places())[-1] == "Footpad 4"


@pytest.mark.parametrize("game", ["tarnished-tale", "dark-eye", "fear-the-dark"])
def test_a_map_is_drawn_before_there_are_fighters_or_room_for_them(client, site, game):
    editing = Editing(client, site, grid=None)
    editing.address = client.post("/encounters", data={"game": game}).headers["location"]
    editing.edit("add", "map", text="hex")
    editing.stroke("ground", (1, 1), text="#", shape="fill")
    assert set(editing.draft.data["map"]["rows"].split()) == {"#"}
    for side in editing.draft.sides:
        client.post(f"{editing.address}/edits", json={"do": "add", "path": ["sides", side], "text": "party"})
        assert [client.get(f"{editing.address}{page}").status_code for page in ("", "/map")] == [200, 200]


def test_a_library_map_is_renamed_and_used_in_another_game(client, site):
    ford = Editing(client, site, "game: dark-eye\nsides: {a: [{use: odo}], b: [{use: ogre}]}", "bundled/dark-eye-ford")
    ford.edit("set", "map", "scale", text="2")
    ford.edit("add", "library", text="Ford")
    ford.stroke("ground", "A1", text="o")
    assert "choices" in ford.edit("add", "library", text="ford")
    (item,) = site.app_state.library.items("map")
    client.post(f"/maps/{item.id}/edits", json={"do": "set", "path": ["name"], "text": "River"})
    assert "River" in client.get("/").text
    tale = Editing(client, site, TALE, f"own/{item.id}")
    assert (tale.map.grid, tale.map.scale, tale.cells_of("w")) == ("square", None, ford.cells_of("w"))
    assert from_text(client.get(f"{tale.address}/file").text).map == tale.map


def test_a_larger_map_leaves_the_fighters_where_they_stood(editing):
    before = editing.places()
    editing.edit("set", "size", text="30×30")
    assert editing.places() == before


def test_redrawing_a_large_room_of_hexes_compares_each_wall_only_with_those_near_it(monkeypatch):
    sketch, compared = Sketch({"rows": ("." * 100 + "\n") * 100}, "hex"), []
    block = sketch.block([(2, 2), (95, 80)])
    sketch.add_room(block)
    first, without = sketch.segments(), geometry._without
    monkeypatch.setattr(geometry, "_without", lambda *pair: compared.append(pair) or without(*pair))
    sketch.add_room(block)
    assert sketch.segments() == first and len(compared) < 20 * len(first)
    assert sketch.flooded((50, 50), same_ground=True) == block
