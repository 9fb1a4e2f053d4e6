"""Finds the map that `use` names: a map file, an encounter, a Universal VTT file, a stored map or a bundled fight."""

import math
import os
from pathlib import Path
from typing import Any

from affray.encounters.bundles import bundled, bundled_encounter
from affray.encounters.uses import Origin, overlaid
from affray.engine.map.layout import HEX_ROW
from affray.errors import InputError
from affray.formats import limits, universal_vtt
from affray.formats.documents import read_document, read_export
from affray.formats.kinds import binary_kind
from affray.formats.places import Place, PlacedDict, Report, located, placed
from affray.formats.text import decode, read_bytes
from affray.formats.words import choice_named, did_you_mean, nearest, quoted
from affray.game_api.map_sheets import TOO_MANY_WALLS
from affray.game_api.protocol import AnyGame
from affray.i18n import Joined, msg


def written_out_map(data: Any, place: Place, origin: Origin, report: Report, game: AnyGame | None = None) -> Any:
    """The keys of a map, with the map that its `use` names filled in. A stored one is found only for a `game`."""
    if isinstance(data, str) and "\n" not in data:
        data = placed({"use": data}, place, report)
    if not isinstance(data, PlacedDict):
        return data
    data = _with_picture_found(data, origin, report)
    if data.spelling("use") is None:
        return data
    name, place = str(data.value("use")).strip(), data.place_of("use")
    if game is not None and origin.find and (stored := origin.find(game, name, is_map=True)) is not None:
        return overlaid(placed(dict(stored), place, report), data.without("use"))
    path, label = _find(name, origin, place, report)
    if str(path.resolve()) in origin.chain or len(origin.chain) >= limits.DEPTH:
        report.stop(place, msg("use forms a cycle: {name} leads back to itself.", name=quoted(name)))
    hexes = choice_named(str(data.value("grid")), ("hex", "square")) == "hex"
    used = map_in(read_map_file(path, label, report, hexes), label, report)
    used = written_out_map(used, Place(label), origin.inside(path), report)
    return overlaid(used, data.without("use")) if isinstance(used, PlacedDict) else used


def _with_picture_found(data: PlacedDict, origin: Origin, report: Report) -> PlacedDict:
    """The keys with the whole path of the picture's file. One that cannot be reached is left out, with a warning."""
    picture, place = data.value("picture"), data.place_of("picture")
    if isinstance(picture, str):
        picture = placed({"file": picture}, place, report)
    if picture is not None and not isinstance(picture, PlacedDict):
        report.stop(place, msg("picture must name one file, not {value}.", value=quoted(picture)))
    if picture is None or picture.value("file") in (None, origin.picture):
        return data
    name, data, picture = str(picture.value("file")).strip(), data.without("picture"), picture.without("file")
    if path := origin.file(name):
        picture.put("file", str(path.resolve()), place)
        data.put("picture", picture, place)
    else:
        report.warn(located(place, msg("The picture {name} was not found, so the map has none.", name=quoted(name))))
    return data


def picture_in(path: Path) -> bytes:
    """The content of a picture's file, or the picture in a Universal VTT file."""
    content = read_bytes(path, limits.MAP_BYTES)
    if binary_kind(content) is None and universal_vtt.is_universal_vtt(document := read_export(decode(content))):
        return universal_vtt.read_plan(document).picture
    return content


def _find(name: str, origin: Origin, place: Place, report: Report) -> tuple[Path, str]:
    if path := origin.file(name):
        return path, os.path.normpath(path)
    item = bundled_encounter(name)
    if item is None:
        report.stop(place, _not_found(name, origin))
    return item.path, item.path.name


def _not_found(name: str, origin: Origin) -> str:
    if cause := origin.out_of_reach(name):
        return cause
    names = [item.name for item in bundled() if item.kind == "encounter"]
    closest = nearest(name, names + origin.files_like(name))
    return Joined([msg("There is no map called {name}.", name=quoted(name)), did_you_mean(closest)])


def read_map_file(path: Path, label: str, report: Report, hexes: bool = False) -> Any:
    """A file's data. A Universal VTT file gives the keys of a map, with hexes laid over it if asked."""
    try:
        content = read_bytes(path, limits.MAP_BYTES)
        document = read_export(decode(content))
        if universal_vtt.is_universal_vtt(document):
            plan = universal_vtt.read_plan(document)
            return placed(keys_of_plan(plan, hexes, {"file": path.name} if plan.picture else {}), Place(label), report)
        if path.suffix.casefold() in universal_vtt.SUFFIXES:
            raise InputError(universal_vtt.NOT_ONE)
    except InputError as error:
        report.stop(Place(label), str(error))
    return read_document(content, label, report, limits.MAP_TEXT_BYTES if document else limits.ENCOUNTER_BYTES)


def is_encounter(document: Any) -> bool:
    return isinstance(document, PlacedDict) and document.spelling("sides") is not None


def map_in(document: Any, label: str, report: Report) -> Any:
    """The map of an encounter or a map file. A map file may have its keys under `map`, or at the top."""
    if isinstance(document, PlacedDict) and document.value("map") is not None:
        return document.value("map")
    if is_encounter(document) or not isinstance(document, PlacedDict):
        report.stop(Place(label), msg("There is no map in this file."))
    return document.without("format", "game", "title")


def keys_of_plan(plan: universal_vtt.Plan, hexes: bool, picture: dict[str, str]) -> dict[str, Any]:
    """The keys of a map. `picture` has the file or the id of the plan's picture, or is empty."""
    if sum(len(line) - 1 for line in plan.walls) > limits.WALL_SEGMENTS:
        raise InputError(TOO_MANY_WALLS)
    rows = max(round(plan.height / HEX_ROW - 0.25), 1) if hexes else math.ceil(plan.height)
    keys: dict[str, Any] = {
        "grid": "square",
        "rows": ("." * math.ceil(plan.width) + "\n") * min(rows, limits.MAP_SIDE),
        "walls": [" ".join(f"{x:f},{y:f}" for x, y in line) for line in plan.walls],
        "doors": [{"from": start, "to": end, "open": is_open} for start, end, is_open in plan.doors],
    }
    return keys | {"picture": picture | {"width": plan.width, "height": plan.height}} if picture else keys
