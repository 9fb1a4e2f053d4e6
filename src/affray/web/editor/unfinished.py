"""Reads files that fail their checks, as long as the forms can show all that is in them."""

from typing import Any, NamedTuple

from affray.encounters.adventure import SECTIONS
from affray.encounters.headers import check_format, stated_game
from affray.encounters.map_checks import checked_map
from affray.encounters.map_files import written_out_map
from affray.encounters.uses import Origin
from affray.errors import EncounterError
from affray.formats.documents import read_document
from affray.formats.places import Place, PlacedDict, Report, placed
from affray.game_api.incidents import power_model
from affray.game_api.map_sheets import Map
from affray.game_api.protocol import AnyGame, written
from affray.table.storage.library import Data, Kind
from affray.web.editor.shapes import Shape, of_model, slots


class Unfinished(NamedTuple):
    kind: Kind
    game: AnyGame
    data: Data


def read_unfinished(content: bytes | Data) -> Unfinished | None:
    report = Report()
    try:
        document = (
            read_document(content, "", report) if isinstance(content, bytes) else placed(content, Place(""), report)
        )
        if not isinstance(document, PlacedDict):
            return None
        check_format(document, report)
        game = stated_game(document, report)
        report.raise_any()
    except EncounterError:
        return None
    if game is None:
        return None
    data = _plain(document.without("format", "game"))
    if "stages" in data:
        return Unfinished("adventure", game, data) if _is_adventure(game, data) else None
    if "sides" in data:
        if "map" in data:
            data["map"] = _map_keys(data["map"])
        return Unfinished("encounter", game, data) if _is_encounter(game, data) else None
    is_sheet = "format" in document and _fits(of_model(game.sheet), data)
    return Unfinished("sheet", game, data) if is_sheet else None


def _is_encounter(game: AnyGame, data: Data) -> bool:
    sheets = Shape("list", parts=(of_model(game.sheet),))
    shapes = {
        "title": Shape("text"),
        "scene": of_model(game.scene),
        "rules": of_model(game.switches),
        "custom": of_model(game.custom),
        "sides": Shape("mapping", parts=(Shape("text"), sheets)),
    }
    if data.get("map", {}) is None:
        return False
    return all(name == "map" or (name in shapes and _fits(shapes[name], value)) for name, value in data.items())


def _is_adventure(game: AnyGame, data: Data) -> bool:
    rest = {key: value for key, value in data.items() if key not in ("party", "wandering", "stages", "turn_back_at")}
    groups, stages = data.get("wandering", []), data["stages"]
    if "map" in data or "sides" in data or not (isinstance(groups, list) and isinstance(stages, list)):
        return False
    sides = {str(number): side for number, side in enumerate([data.get("party", []), *groups])}
    return (
        _is_encounter(game, rest | {"sides": sides})
        and _fits(Shape("text"), data.get("turn_back_at", ""))
        and all(isinstance(stage, dict) and _is_stage(game, stage) for stage in stages)
    )


def _is_stage(game: AnyGame, stage: Data) -> bool:
    """A fight's map is changed to what a draft holds."""
    own = {key: value for key, value in stage.items() if key not in ("title", "chance", "targets")}
    if not all(_fits(Shape("text"), stage.get(key, "")) for key in ("title", "chance")):
        return False
    if "fight" in own:
        fight = own.pop("fight")
        if not isinstance(fight, dict) or not fight.get("sides") or fight.pop("game", game.name) != game.name:
            return False
        fight.pop("format", None)
        if "map" in fight:
            fight["map"] = _map_keys(fight["map"])
        return own.keys() <= set(SECTIONS) and _is_encounter(game, own) and _is_encounter(game, fight)
    if "effects" in own:
        return (model := power_model(game)) is not None and _fits(of_model(model), own)
    keys = {"explore"} if "explore" in own else {"rest", *game.rest_options} if "rest" in own else set()
    return bool(keys) and own.keys() <= keys and all(_fits(Shape("text"), value) for value in own.values())


def _map_keys(data: Any) -> Data | None:
    """A map as a draft holds it. Only its scale and its grounds have fields, so the rest must be sound."""
    if not isinstance(data, dict):
        return None
    typed = {key: data[key] for key in ("scale", "legend") if key in data and _fits(slots(Map)[key].shape, data[key])}
    plain = {key: value for key, value in data.items() if key not in typed}
    plain |= {"legend": {mark: {} for mark in typed["legend"]}} if "legend" in typed else {}
    report = Report()
    try:
        keys = written_out_map(placed(plain, Place(""), report), Place(""), Origin(), report)
        stated = checked_map(keys, Place(""), report)
    except EncounterError:
        return None
    return None if stated is None else written(stated) | typed


def _fits(shape: Shape, value: Any) -> bool:
    """Whether every part of the value has a field in the form. What a field holds may be wrong."""
    shape = shape.taken(value)
    if shape.holds is None:
        return isinstance(value, str | int | float)
    if not isinstance(value, shape.holds):
        return False
    parts: Any = value
    if shape.model is not None:
        known = slots(shape.model)
        return all(key in known and _fits(known[key].shape, part) for key, part in parts.items())
    steps = parts.items() if shape.kind == "mapping" else enumerate(parts)
    return all(_fits(shape.entry(step), part) for step, part in steps)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
