"""The map editor's page and requests."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Response

from affray.encounters.bundles import bundled
from affray.encounters.map_checks import checked_map
from affray.errors import InputError
from affray.formats import values
from affray.formats.field_problems import read_field
from affray.formats.places import Place, Report, placed
from affray.game_api.map_view import has_facing
from affray.game_api.protocol import written
from affray.i18n import Joined, ProperName, msg, translate
from affray.table.storage.library import Data, Library, map_for_game
from affray.table.storage.pictures import Kept, Pictures
from affray.web.app_state import AppState, AppStateDep
from affray.web.editor.bundled_content import encounter_of
from affray.web.editor.drafts import Draft, fingerprint_of, readable_data
from affray.web.editor.edit_requests import Outcome, conflict_reply
from affray.web.editor.edits import EditConflictError
from affray.web.editor.forms import Field
from affray.web.editor.maps import zones
from affray.web.editor.maps.drawing import Drawing, bare_drawing, drawing_of, swatches
from affray.web.editor.maps.edits import MapEdit, MapEditor, WouldLoseError
from affray.web.editor.maps.fighters import Lineup
from affray.web.editor.maps.files import read_upload
from affray.web.editor.maps.forms import MapForm
from affray.web.editor.maps.history import History, HistoryDep, lifespan, parts_of
from affray.web.editor.maps.library import map_download
from affray.web.editor.maps.sketch import OPEN, Sketch, drawable
from affray.web.editor.problem_links import problem_links
from affray.web.editor.shapes import Shape
from affray.web.guards import MapUpload
from affray.web.pages import page

router = APIRouter(prefix="/encounters/{id}/map", lifespan=lifespan)


@router.get("")
def map_editor(
    id: int, app_state: AppStateDep, history: HistoryDep, ground: str = "", choosing: bool = False, carry: int = 0
) -> Response:
    draft = Draft.stored(id, app_state.library)
    encounter, problems = draft.check()
    keys, game = draft.data.get("map"), draft.game
    shown: dict[str, Any] = {"lineup": None}
    if keys:
        lineup, stated = Lineup(draft, encounter), drawable(keys)
        form = MapForm(game, problems, setting=draft.setting())
        legend = keys.get("legend", {})
        shown = {
            "lineup": lineup,
            "drawing": drawing_of(draft, lineup),
            "picture": stated.picture and stated.picture.box(lineup.layout),
            "settings": form.of_measures(keys),
            "swatches": swatches(lineup),
            "is_empty": not (stated.walls or stated.picture or "".join(stated.marks()).strip(OPEN)),
            "custom": legend,
            "ground": form.of_ground(ground, legend[ground]) if ground in legend else None,
            "zones": [
                Field(
                    path := ("scene", "zones", place), Shape("text"), msg("Zone"), name, problems=problems.get(path, ())
                )
                for place, name in enumerate(zones.zone_names(draft))
            ],
        }
    return page(
        "editor/map.html",
        id=id,
        game=game,
        draft=draft,
        encounter=encounter,
        reading=encounter and fingerprint_of(encounter),
        problems=problem_links(draft, problems),
        history=history,
        has_zones=zones.has_zones(draft),
        has_facing=has_facing(game),
        offers=_offers(draft, app_state.library) if choosing or not keys else None,
        saved_names=[item.name for item in app_state.library.items("map")],
        carry=carry,
        **shown,
    )


def _offers(draft: Draft, library: Library) -> dict[str, list[tuple[str, str, Drawing]]]:
    """The maps to choose from, each with its source and name."""
    own = ((item, readable_data(library, "map", item.id)) for item in library.items("map"))
    ready = ((item, encounter_of(item).map) for item in bundled(draft.game) if item.kind == "encounter")
    return {
        "own": [
            (f"own/{item.id}", item.name or msg("Unnamed"), bare_drawing(data["map"])) for item, data in own if data
        ],
        "bundled": [
            (
                f"bundled/{item.name}",
                ProperName(item.title),
                bare_drawing(written(stated), draft.game.usual_grid),
            )
            for item, stated in ready
            if stated
        ],
    }


@router.post("/edits")
def edit_map(id: int, edit: MapEdit, app_state: AppStateDep, history: HistoryDep) -> dict[str, Any]:
    """A refusal is an ordinary reply, since the page sends an edit again and again until it gets one."""
    draft = Draft.stored(id, app_state.library)
    try:
        if (edit.do, edit.path) == ("add", ("library",)):
            return {"said": translate(_save_to_library(draft, edit, app_state.library))}
        return _stored(id, app_state, history, edit, lambda editor: editor.change(edit))
    except EditConflictError as error:
        return conflict_reply(error)
    except WouldLoseError as error:
        confirmed = edit.model_dump() | {"confirmed": True, "id": ""}
        choice = msg("Resize") if edit.path == ("size",) else msg("Replace")
        return {"said": translate(str(error)), "choices": {translate(choice): confirmed}}
    except InputError as error:
        return {"said": translate(str(error))}


@router.post("/uploads")
def upload_map(
    id: int, content: MapUpload, app_state: AppStateDep, history: HistoryDep, name: str = ""
) -> dict[str, Any]:
    found = read_upload(content, name, Pictures(app_state.store))

    def take(editor: MapEditor) -> Outcome:
        if isinstance(found, Kept):
            return editor.put_picture(found, name)
        outcome = editor.replace(map_for_game(found.keys, found.game, editor.draft.game))
        outcome.said = Joined([outcome.said, *found.warnings])
        return outcome

    tool = "align" if isinstance(found, Kept) else "fighter"
    return _stored(id, app_state, history, MapEdit(do="add", path=("map",)), take) | {"tool": tool}


@router.get("/file")
def map_file(id: int, app_state: AppStateDep) -> Response:
    draft = Draft.stored(id, app_state.library)
    return map_download(_sound_map(draft), draft.data["title"], draft.game.name, app_state.store)


def _stored(
    id: int, app_state: AppState, history: History, edit: MapEdit, do: Callable[[MapEditor], Outcome]
) -> dict[str, Any]:
    library, outcome = app_state.library, Outcome()
    game = Draft.stored(id, library).game

    def change(data: Data) -> None:
        nonlocal outcome
        draft = Draft(game, data, library)
        if edit.id and edit.id in history.received:
            return
        if edit.do == "undo":
            history.undo(draft)
        elif edit.do == "redo":
            history.redo(draft)
        else:
            before = parts_of(draft)
            outcome = do(MapEditor(draft, library, Pictures(app_state.store)))
            history.note(before, parts_of(draft), edit.path if edit.do == "set" and edit.was else None)
        history.received.append(edit.id)

    library.change("encounter", id, change)
    return outcome.reply(can_undo=True)


def _sound_map(draft: Draft) -> Data:
    if "map" not in draft.data:
        raise InputError(msg("This encounter has no map."))
    keys, report = Sketch(draft.data["map"], draft.game.usual_grid).as_keys(), Report()
    checked_map(placed(keys, Place(""), report), Place(""), report)
    report.raise_any()
    return keys


def _save_to_library(draft: Draft, edit: MapEdit, library: Library) -> str:
    name = read_field(msg("Name"), values.name, edit.text)
    data = {"name": name, "map": _sound_map(draft)}
    known = library.map_called(name)
    if known and not edit.confirmed and readable_data(library, "map", known.id) != data:
        raise WouldLoseError(msg("Your library already has a map called {name}.", name=name))
    library.add("map", draft.game.name, data)
    if known:
        library.delete("map", known.id)
    return msg("{name} is saved in your library.", name=name)
