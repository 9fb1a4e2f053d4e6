"""The edits of a form that are particular to powers and resistances."""

from copy import deepcopy
from itertools import count
from typing import Any, NamedTuple

from pydantic import BaseModel

from affray.errors import InputError
from affray.formats.words import fold, quoted
from affray.game_api.power_sheets import Effect, Power
from affray.game_api.protocol import AnyGame, Encounter, written
from affray.game_api.sheets import Sheet
from affray.i18n import Label, msg, plain
from affray.table.storage.library import Data, Library
from affray.web.editor.bundled_content import sheets_by_source, usage
from affray.web.editor.edits import Edit, EditConflictError, apply, check_unchanged, inside
from affray.web.editor.power_content import Owner, ready_made, sheet_to_summon, summonable
from affray.web.editor.shapes import Path, of_model, slots
from affray.web.editor.words import shown, typed

ON_A_HIT = ("hits", "is_hit")
_BLANK: Data = {"name": plain(Label("New power")), "targets": "enemy", "effects": [{"damage": "1d6"}]}
# An effect is shown by the key that it has, so such a key stays when its field is emptied.
_STARTS = {"damage": "1d6", "heal": "1d6", "condition": "", "push": 1, "note": ""}


class _Holder(NamedTuple):
    """A model that a path passes through, and the rest of the path."""

    model: type[BaseModel]
    data: Data
    rest: Path


def edit_form(
    game: AnyGame, edit: Edit, model: type[BaseModel], data: Data, path: Path, library: Library | None = None
) -> Path:
    """Apply an edit to the data of any form. Returns the path of what should now be typed in."""
    holders = _holders(model, data, path)
    model_here, here, rest = holders[-1]
    before = dict(here)
    if rest and rest[0] in slots(model_here) and (focus := _replacing(game, edit, holders, library)) is not None:
        return (*path[: -len(rest)], *focus)
    shipped = sheets_by_source(game).get(edit.text) if edit.do == "add" else None
    focus = apply(edit, of_model(model), data, path, shipped and written(shipped.sheets[0]), usage(game).words)
    if issubclass(model_here, Effect) and rest and rest[0] in before.keys() & _STARTS:
        here.setdefault(str(rest[0]), "")
    elif issubclass(model_here, Power) and rest == ("when",):
        _keep_aim(before.get("when"), here)
    elif issubclass(model_here, Power) and rest == ("with",) and here.get("when") == "hits" and "with" in here:
        here["with"] = edit.text  # it is picked from the sheet's own weapons, and so needs no translating
    elif issubclass(model_here, Sheet) and (edit.do, rest) == ("add", ("resistances",)):
        here["resistances"][focus[-1]] = "half"
    return focus


def _holders(model: type[BaseModel], data: Any, path: Path) -> list[_Holder]:
    found, shape = [_Holder(model, data, path)], of_model(model)
    for place, step in enumerate(path[:-1]):
        inner, data, _ = inside(shape, data, step, {})
        shape = inner.taken(data)
        if shape.holds is None or not isinstance(data, shape.holds):
            break
        if shape.model is not None and isinstance(data, dict):
            found.append(_Holder(shape.model, data, path[place + 1 :]))
    return found


def _replacing(game: AnyGame, edit: Edit, holders: list[_Holder], library: Library | None) -> Path | None:
    """Make an edit that no other form has, and return where it leads. None if it is not such an edit."""
    model, here, rest = holders[-1]
    match edit.do, rest:
        case "add", ("powers",) if issubclass(model, Sheet):
            return "powers", _append(here, "powers", _new_power(game, edit.text, here.get("powers"))), "name"
        case "add", ("effects",) if issubclass(model, Power):
            return "effects", _append(here, "effects", _new_effect(game, edit.text, holders[-2].data, library))
        case "add", ("modifier", str(name)) if issubclass(model, Effect):
            _change_modifier(here, name, edit.text)
            return ("modifier",)
        case "become", ("summon", int(place)) if issubclass(model, Effect):
            _, summoned, _ = inside(slots(model)["summon"].shape, here.get("summon") or [], place, {})
            if edit.text:
                check_unchanged(edit, summoned)
                number = {"count": summoned["count"]} if isinstance(summoned, dict) and "count" in summoned else {}
                here["summon"][place] = _summoned(game, library, edit.text) | number
            return rest
    return None


def _append(data: Data, key: str, entry: Data) -> int:
    data[key] = [*data[key], entry] if isinstance(data.get(key), list) else [entry]
    return len(data[key]) - 1


def _new_power(game: AnyGame, name: str, others: Any) -> Data:
    power = deepcopy(next((one.data for one in ready_made(game) if one.name == name), _BLANK))
    taken = {fold(typed(one.get("name"))) for one in _mappings(others)}
    names = (f"{power['name']} {number}" if number > 1 else power["name"] for number in count(1))
    return power | {"name": next(name for name in names if fold(name) not in taken)}


def _new_effect(game: AnyGame, key: str, sheet: Data, library: Library | None) -> Data:
    if key == "modifier":
        return {key: {plain(name): -1 for name in Owner(sheet, Encounter.usual(game)).words.modifiers[:1]}}
    if key == "summon":
        return {key: [_summoned(game, library, source) for source in list(summonable(game, library))[:1]]}
    return {key: _STARTS[key]} if key in _STARTS else {}


def _summoned(game: AnyGame, library: Library | None, source: str) -> Data:
    if (sheet := sheet_to_summon(game, library, source)) is None:
        raise InputError(msg("There is no sheet {name} to add. It may have been deleted.", name=quoted(source)))
    return sheet


def _change_modifier(effect: Data, old: str, new: str) -> None:
    amounts = effect.get("modifier")
    if not isinstance(amounts, dict) or old not in amounts:
        raise EditConflictError(gone=True)
    if new not in amounts:
        effect["modifier"] = {new if name == old else name: amount for name, amount in amounts.items()}


def _keep_aim(when_before: Any, power: Data) -> None:
    """A power for one enemy stays so: on a hit that is the other fighter, and otherwise an enemy."""
    was, now = when_before in ON_A_HIT, power.get("when") in ON_A_HIT
    if now and not was and power.get("targets") == "enemy":
        del power["targets"]
    elif was and not now and power.get("targets", "other") == "other":
        power["targets"] = "enemy"


def follow_weapon(before: Data, sheet: Data, path: Path) -> None:
    """If the edit at `path` has renamed a weapon, make the powers that go `with` it follow."""
    if len(path) < 3 or path[-1] != "name" or path[-3] in ("powers", "summon") or not isinstance(path[-2], int):
        return
    old: Any = before
    new: Any = sheet
    try:
        for step in path[:-3]:
            old, new = old[step], new[step]
        names = [fold(typed(one.get("name"))) for one in old[path[-3]]]
        was, name = names[path[-2]], typed(new[path[-3]][path[-2]].get("name"))
    except (LookupError, TypeError, AttributeError):  # the list was the game's default, or is not a list of weapons
        return
    for power in _mappings(new.get("powers")) if names.count(was) == 1 else ():
        named = typed(power.get("with"))
        if power.get("when") == "hits" and "with" in power and was in (fold(named), fold(shown(named))):
            power["with"] = name


def _mappings(listed: Any) -> list[Data]:
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
