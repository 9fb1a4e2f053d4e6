"""What each edit on an adventure's page does to its draft."""

from affray.encounters import bundled
from affray.encounters.adventure import PARTY
from affray.engine.between import RESTS
from affray.errors import InputError
from affray.formats.words import quoted
from affray.i18n import ProperName, msg, plain
from affray.table.storage.library import Data
from affray.web.editor import draft_edits
from affray.web.editor.adventures.drafts import AdventureDraft
from affray.web.editor.bundled_content import encounter_of
from affray.web.editor.drafts import Draft
from affray.web.editor.edit_requests import Outcome
from affray.web.editor.edits import Edit, EditConflictError, retype
from affray.web.editor.power_edits import edit_form
from affray.web.editor.shapes import Path

# These name no check and no condition, so they suit every game.
INCIDENTS: dict[str, Data] = {
    plain(ProperName("Falling rocks")): {"effects": [{"damage": "1d6"}]},
    plain(ProperName("Pit trap")): {"targets": 1, "effects": [{"damage": "1d6+2", "armour": False}]},
    plain(ProperName("Poisoned darts")): {
        "targets": 2,
        "effects": [{"damage": "1d3", "kind": "poison", "armour": False}],
    },
    plain(ProperName("Fire trap")): {"effects": [{"damage": "1d6+1", "kind": "fire"}]},
    plain(ProperName("Healing shrine")): {"effects": [{"heal": "1d6"}]},
    plain(ProperName("Healing potion")): {"targets": 1, "effects": [{"heal": "1d6+2"}]},
}
_FIRST_TURNS = 3


def change(draft: AdventureDraft, edit: Edit) -> Outcome:
    stages = {stage["id"]: stage for stage in draft.stages}
    match edit.do, edit.path:
        case "set", ("turn_back_at",):
            _set_or_clear(edit, draft.data, "turn_back_at")
        case "add", ("stages",):
            return Outcome(("stages", _add(draft, edit.text)), view={})
        case "remove", ("stages", str(id)) if id in stages:
            number = draft.stages.index(stages[id]) + 1
            draft.stages.remove(stages[id])
            return Outcome(said=msg("Removed stage {number}.", number=number))
        case "become", ("up" | "down" | "place" as way, str(id)) if id in stages:
            return _move(draft, stages[id], way, edit.text)
        case _, ("stages", str(id), *rest) if id in stages and rest:
            return Outcome(("stages", id, *_edit_stage(draft, stages[id]["keys"], edit, tuple(rest))))
        case "add", ("party of",):
            draft.take_party(encounter_from(draft, edit.text)[0])
            return Outcome(view={})
        case "add", ("sides",):
            return Outcome(view={"adding": draft.add_group()})
        case "remove", ("sides", str(side)) if side in draft.groups:
            draft.cast.remove_side(side)
        case "set" | "remove", ("sides", *_):
            raise EditConflictError(gone=True)
        case _:
            return draft_edits.change(draft.cast, edit, draft.library)
    return Outcome()


def encounter_from(draft: AdventureDraft, source: str) -> tuple[Draft, int | None]:
    """The encounter `own/ID` or `bundled/NAME`, and its id in the library."""
    for own in draft.library.items("encounter", draft.game.name):
        if source == f"own/{own.id}":
            return Draft.stored(own.id, draft.library), own.id
    for item in bundled(draft.game):
        if item.kind == "encounter" and source == f"bundled/{item.name}":
            return Draft.of(encounter_of(item), draft.library), None
    raise InputError(msg("There is no encounter {name} to add. It may have been deleted.", name=quoted(source)))


def add_fight(draft: AdventureDraft, source: str) -> str:
    """An adventure that has no party yet takes this fight's."""
    encounter, uses = encounter_from(draft, source)
    if not draft.cast.on_side(PARTY):
        draft.take_party(encounter)
    return draft.add_stage({} if uses else {"fight": encounter.as_typed()}, uses)


def _add(draft: AdventureDraft, source: str) -> str:
    if source in RESTS:
        return draft.add_stage({"rest": source})
    if source == "explore":
        return draft.add_stage({"explore": _FIRST_TURNS})
    if source in INCIDENTS:
        return draft.add_stage({"title": source, **INCIDENTS[source]})
    return add_fight(draft, source)


def _move(draft: AdventureDraft, stage: Data, way: str, number: str) -> Outcome:
    """Move a stage by one, or to the place with this number."""
    now = draft.stages.index(stage)
    places = {str(place + 1): place for place in range(len(draft.stages))}
    wanted = {"up": max(now - 1, 0), "down": min(now + 1, len(places) - 1)}.get(way, places.get(number, now))
    draft.stages.insert(wanted, draft.stages.pop(now))
    return Outcome((way, stage["id"]), msg("It is now stage {number}.", number=wanted + 1))


def _edit_stage(draft: AdventureDraft, keys: Data, edit: Edit, path: Path) -> Path:
    match edit.do, path:
        case "set", ("rest" | "explore" as key,) if key in keys:
            retype(edit, keys, key)  # an empty one stays, as it says what kind of stage this is
            for option in draft.game.rest_options if keys[key] != "night" else ():
                keys.pop(option, None)
        case "set", (str(key),) if key in ("title", "chance", "targets", *draft.game.rest_options):
            _set_or_clear(edit, keys, key)
            if key == "title":
                keys.pop("name", None)  # so that the log calls a trap by its title
        case _ if "effects" in keys:
            # Some edits of a power look at the sheet that has it.
            sheet = next(iter(draft.sheets(PARTY)), {}) | {"powers": [keys]}
            focus = edit_form(draft.game, edit, draft.game.sheet, sheet, ("powers", 0, *path), draft.library)
            keys.setdefault("effects", [])
            return focus[2:]
        case _:
            raise EditConflictError(gone=True)
    return path


def _set_or_clear(edit: Edit, holder: Data, key: str) -> None:
    retype(edit, holder, key)
    if not edit.text:
        del holder[key]
