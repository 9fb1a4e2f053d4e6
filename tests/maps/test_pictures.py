import io
import pickle
import zipfile
from datetime import timedelta

import pytest
from PIL import Image, ImageChops

from affray.encounters import from_data, from_text, load
from affray.errors import InputError
from affray.formats import limits
from affray.formats.pictures import reencoded
from affray.table.live import Table
from affray.table.storage import pictures as picture_store
from affray.table.storage.backups import restore
from affray.table.storage.library import Library
from affray.table.storage.map_transfers import download, imported_map, is_archive, unpacked
from affray.table.storage.pictures import Pictures
from affray.table.storage.store import Store
from tests.maps.test_map_files import SIDES, export

RED = (200, 30, 30)


def saved(image, kind="PNG", **how):
    out = io.BytesIO()
    image.save(out, kind, **how)
    return out.getvalue()


def plain(colour=RED, size=(40, 20)):
    return saved(Image.new("RGB", size, colour))


def opened(content):
    return Image.open(io.BytesIO(content))


def text(keys):
    return f"game: tarnished-tale\nmap: {keys}\n{SIDES}"


def on_disk(folder, keys="{rows: ['....', '....'], picture: {file: floor.png, left: -0.5, width: 5}}"):
    (folder / "floor.png").write_bytes(plain())
    (folder / "fight.yaml").write_text(text(keys), "utf-8")
    return folder / "fight.yaml"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_upright_and_keeps_nothing_but_its_pixels(kind):
    image, exif = Image.new("RGB", (40, 20), RED), Image.Exif()
    image.paste((0, 0, 255), (0, 0, 20, 20))
    exif[0x0112], exif[0x010E] = 6, "the secret door"
    kept = reencoded(saved(image, kind, exif=exif) + b"the secret door")
    assert (kept.width, kept.height) == (20, 40) and b"secret" not in kept.content
    assert opened(kept.content).getpixel((10, 5))[2] > 240 and not opened(kept.content).getexif()


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("I;16", 32768, 128), ("L", 128, 128), ("1", 1, 255), ("RGBA", (255, 0, 0, 0), 24)]
)
def test_every_kind_of_colour_is_read(mode, colour, grey):
    assert opened(reencoded(saved(Image.new(mode, (8, 8), colour))).content).getpixel((4, 4))[0] == pytest.approx(
        grey, abs=2
    )


def test_a_large_picture_is_scaled_down_and_a_broken_one_refused():
    assert reencoded(plain(size=(2 * limits.KEPT_PICTURE_SIDE, 10)))[1:] == (limits.KEPT_PICTURE_SIDE, 5)
    for content in (b"", b"<svg/>", plain()[:60], saved(Image.new("RGB", (8, 8)), "GIF")):
        with pytest.raises(InputError):
            reencoded(content)


def test_a_picture_is_kept_once_and_is_in_backups(tmp_path):
    store = Store(tmp_path / "data")
    kept = Pictures(store).add(plain())
    assert Pictures(store).add(plain()) == Pictures(store).add(kept.content) == kept
    assert len(store.database.read("SELECT hash FROM pictures")) == 1
    store.database.back_up(tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "other")
    assert Pictures(Store(tmp_path / "other")).get(kept.id) == kept


def test_a_damaged_picture_is_never_used_and_its_fight_still_opens(tmp_path):
    store = Store(None)
    table = Table.start(store, load(on_disk(tmp_path)))
    id = table.encounter.map.picture.id
    with store.database.writing() as connection:
        connection.execute("UPDATE pictures SET width = 7")
    assert Pictures(store).get(id) is None and Table.open(store, table.header.id).fight.map
    assert Pictures(store).add(plain()).id == id and Pictures(store).get(id)


def test_only_pictures_that_have_long_been_unused_are_removed(tmp_path, monkeypatch):
    store = Store(None)
    pictures = Pictures(store)
    played = Table.start(store, load(on_disk(tmp_path))).encounter.map.picture.id
    listed, unused = pictures.add(plain((0, 90, 0))).id, pictures.add(plain((0, 0, 90))).id
    Library(store).add("encounter", "tarnished-tale", {"map": {"picture": {"id": listed}}})
    pictures.add(plain())
    assert pictures.get(unused)
    monkeypatch.setattr(picture_store, "KEPT_UNUSED", timedelta(seconds=-1))
    pictures.add(plain())
    assert pictures.get(played) and pictures.get(listed) and not pictures.get(unused)


@pytest.mark.parametrize("keys", ["{use: cave.dd2vtt}", "{rows: ['....'], picture: floor.png}"])
def test_a_fight_from_the_disk_is_saved_with_its_picture_and_without_its_path(tmp_path, keys):
    export(tmp_path)
    store, encounter = Store(None), load(on_disk(tmp_path, keys), sets=["map.B1=o"])
    assert b"PNG" not in pickle.dumps(encounter.map)
    stated = Table.open(store, Table.start(store, encounter).header.id).encounter.map.picture
    assert stated.file is None and opened(Pictures(store).get(stated.id).content).format == "JPEG"


@pytest.mark.parametrize("picture", ["{path}", "{{File: {path}}}"])
def test_an_encounter_that_was_sent_in_reaches_no_picture_on_the_disk(tmp_path, picture):
    (tmp_path / "floor.png").write_bytes(plain())
    picture = picture.format(path=repr((tmp_path / "floor.png").as_posix()))
    encounter = from_text(text(f"{{rows: ['....'], picture: {picture}}}"))
    assert (
        encounter.map.picture is None and len(encounter.warnings) == len(from_text(text("{rows: [....]}")).warnings) + 1
    )
    with pytest.raises(InputError):
        from_text(text(f"{{rows: ['....'], picture: [{picture}]}}"))


def test_a_missing_or_broken_picture_is_only_a_warning(tmp_path):
    file = on_disk(tmp_path)
    known = len(load(file).warnings)
    (tmp_path / "floor.png").write_bytes(b"no picture")
    broken = Table.start(Store(None), load(file)).encounter
    (tmp_path / "floor.png").unlink()
    for encounter in (broken, load(file)):
        assert encounter.map.picture is None and len(encounter.warnings) == known + 1


def test_a_download_with_a_picture_and_the_most_walls_comes_back_whole_and_plays_from_the_disk(tmp_path):
    here, there = Pictures(Store(None)), Pictures(Store(None))
    keys = imported_map(export(tmp_path).read_bytes(), here)
    keys["picture"]["id"] = here.add(saved(Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50))).id
    keys["walls"] = [f"3.{at:05}1,0.123456 3.{at:05}1,0.234567" for at in range(limits.WALL_SEGMENTS)]
    data = from_text(text("{rows: ['....']}")).to_data() | {"map": keys}
    data = from_data(data).to_data()
    file = download(data, here)
    assert is_archive(file.content) and unpacked(file.content, here) == data
    copy = there.get(unpacked(file.content, there)["map"]["picture"]["id"])
    difference = ImageChops.difference(opened(copy.content), opened(here.get(keys["picture"]["id"]).content))
    assert difference.convert("L").getextrema()[1] < 8
    zipfile.ZipFile(io.BytesIO(file.content)).extractall(tmp_path / "unpacked")
    stated = load(tmp_path / "unpacked" / "affray.yaml").map
    assert len(stated.walls) == limits.WALL_SEGMENTS and stated.picture.file and stated.picture.width == 3.5
    with pytest.raises(InputError):
        unpacked(file.content[:-200], there)


def test_a_map_without_a_picture_is_downloaded_as_text():
    encounter = from_text(text("{rows: ['....']}"))
    assert from_text(download(encounter.to_data(), Pictures(Store(None))).content) == encounter
