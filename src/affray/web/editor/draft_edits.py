"""What each edit in the builder does to a draft."""

from copy import deepcopy

from affray.encounters.columns import singular
from affray.encounters.paths import SECTIONS
from affray.errors import InputError
from affray.formats.words import fold, quoted
from affray.game_api.protocol import written
from affray.i18n import ProperName, msg
from affray.table.storage.library import Data, Library
from affray.web.editor.bundled_content import sheets_by_source
from affray.web.editor.drafts import MAP_KEYS, Draft, count_of, name_of, unlettered
from affray.web.editor.edit_requests import Outcome, quick_foe
from affray.web.editor.edits import Edit, EditConflictError, retype
from affray.web.editor.power_edits import edit_form
from affray.web.editor.renames import drop_position, follow, names_of, unclear_names, use_stored_name
from affray.web.editor.words import typed


def change(draft: Draft, edit: Edit, library: Library) -> Outcome:
    before = names_of(draft)
    unclear = unclear_names(draft)
    outcome = _change(draft, edit, library)
    match edit.do, edit.path:
        case "remove", ("scene", str(key), int(place)):
            if key == "zones":
                _unpaint(draft, unclear.get(f"zone/{place}", ("", before[f"zone/{place}"]))[1])
            drop_position(draft, before, singular(key), place)
        case "set", _ if names_of(draft) == before:
            use_stored_name(draft, edit.text)
    follow(draft, before)
    return outcome


def _unpaint(draft: Draft, zone: str) -> None:
    if painted := draft.data.get("map", {}).get("zones"):
        draft.data["map"]["zones"] = {name: cells for name, cells in painted.items() if fold(name) != fold(zone)}


def _change(draft: Draft, edit: Edit, library: Library) -> Outcome:
    match edit.do, edit.path:
        case "set", ("title",):
            retype(edit, draft.data, "title")
        case "add", ("sides",):
            return Outcome(("sides", draft.add_side(f"Side {len(draft.sides) + 1}")))
        case "set", ("sides", str(side)) if side in draft.sides:
            retype(edit, draft.sides, side)
        case "remove", ("sides", str(side)) if side in draft.sides:
            said = msg("Removed {name}.", name=ProperName(draft.sides[side]) or msg("Unnamed"))
            draft.remove_side(side)
            return Outcome(said=said)
        case "add", ("sides", str(side)) if side in draft.sides:
            return _add(draft, side, edit.text, library)
        case "set", ("side of", str(id)) if id in draft.fighters and edit.text in draft.sides:
            draft.fighters[id]["side"] = edit.text
        case "add", ("copy of", str(id)) if id in draft.fighters:
            sheet = draft.sheet(id)
            sheet.pop("count", None)
            sheet["name"] = draft.unused_name(str(sheet.get("name", "Fighter")))
            return _opened(draft.add_fighter(draft.fighters[id]["side"], sheet, draft.fighters[id]["uses"]))
        case "remove", ("changes to", str(id)) if id in draft.fighters and draft.fighters[id]["uses"]:
            own = draft.fighters[id]["sheet"]
            draft.fighters[id]["sheet"] = {key: own[key] for key in own.keys() & {"count", *MAP_KEYS}}
            return Outcome(said=msg("Reset to the library version."))
        case "remove", ("fighters", str(id)) if id in draft.fighters:
            said = msg("Removed {name}.", name=name_of(draft.sheet(id)))
            del draft.fighters[id]
            return Outcome(said=said)
        case _, ("fighters", str(id), *rest) if id in draft.fighters:
            sheet = draft.sheet(id)
            focus = edit_form(draft.game, edit, draft.game.sheet, sheet, tuple(rest), library)
            draft.put_sheet(id, sheet)
            return Outcome(("fighters", id, *focus))
        case _, (str(section), *rest) if section in SECTIONS:
            focus = edit_form(draft.game, edit, draft.models[section], draft.data[section], tuple(rest), library)
            return Outcome((section, *focus))
        case _:
            raise EditConflictError(gone=True)
    return Outcome()


def add_or_count(draft: Draft, side: str, sheet: Data, uses: int | None = None) -> str:
    """Add a sheet to a side and return the fighter's id. If the side has the same sheet, raise its count."""
    name = str(sheet.get("name", "Fighter"))
    for id in draft.on_side(side):
        known = draft.sheet(id)
        is_namesake = name in (known.get("name"), unlettered(typed(known.get("name"))))
        if is_namesake and draft.fighters[id]["uses"] == uses and _stats(known) == _stats(sheet):
            draft.put_sheet(id, known | {"count": count_of(known) + 1})
            return id
    return draft.add_fighter(side, deepcopy(sheet) | {"name": draft.unused_name(name)}, uses)


def _stats(sheet: Data) -> Data:
    return {key: value for key, value in sheet.items() if key not in ("name", "count", *MAP_KEYS)}


def _add(draft: Draft, side: str, source: str, library: Library) -> Outcome:
    shipped = sheets_by_source(draft.game)
    if source == "quick":
        return _opened(draft.add_fighter(side, quick_foe(draft.game, draft.unused_name("Foe"))), quick="1")
    if source == "blank":
        return _opened(draft.add_fighter(side, {"name": draft.unused_name("New fighter")}))
    own = {f"own/{item.id}": item.id for item in library.items("sheet", draft.game.name)}
    if source in own:
        add_or_count(draft, side, library.get("sheet", own[source])[1], own[source])
        return Outcome()
    present = {draft.sheet(id).get("name") for id in draft.fighters}
    if source == "party":
        party = [sheet for one in shipped.values() if one.item.kind == "party" for sheet in one.sheets]
        sheets = [sheet for sheet in party if sheet.name not in present]
    elif source in shipped:
        sheets = shipped[source].sheets
    else:
        raise InputError(msg("There is no sheet {name} to add. It may have been deleted.", name=quoted(source)))
    for sheet in sheets:
        add_or_count(draft, side, written(sheet))
    return Outcome()


def _opened(id: str, **view: str) -> Outcome:
    return Outcome(("fighters", id, "name"), view={"open": id, **view})
