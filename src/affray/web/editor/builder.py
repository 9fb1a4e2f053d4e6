"""The encounter builder."""

from typing import Any

from fastapi import APIRouter, Response

from affray.encounters import Adventure, adventure_from_data, any_from_text, from_data
from affray.encounters.paths import SECTIONS
from affray.errors import EncounterError
from affray.game_api.protocol import AnyGame
from affray.game_api.switches import STANDINGS
from affray.i18n import Label, msg, translate
from affray.table.storage import map_transfers
from affray.table.storage.pictures import Pictures
from affray.web.app_state import AppStateDep
from affray.web.editor import draft_edits
from affray.web.editor.adventures.drafts import AdventureDraft, adventures_using, leave_copies
from affray.web.editor.cache import EditorCacheDep
from affray.web.editor.downloads import download_data
from affray.web.editor.drafts import Draft, fingerprint_of, store_copy
from affray.web.editor.edit_requests import store_edit
from affray.web.editor.edits import Edit
from affray.web.editor.fighter_rows import offers_for, rows_of, save_to_library, text_field
from affray.web.editor.forms import Field
from affray.web.editor.maps.drawing import drawing_of
from affray.web.editor.maps.fighters import Lineup
from affray.web.editor.maps.files import holds_only_a_map, read_upload
from affray.web.editor.maps.library import add_to_library
from affray.web.editor.power_forms import PowerForm
from affray.web.editor.problem_links import problem_links
from affray.web.editor.problems import Problems
from affray.web.editor.renames import restore_clear_names, unclear_names
from affray.web.editor.unfinished import read_unfinished
from affray.web.guards import MapUpload
from affray.web.pages import go_to, page

router = APIRouter(prefix="/encounters")


@router.post("/uploads")
def upload(content: MapUpload, app_state: AppStateDep, name: str = "") -> dict[str, str]:
    library, pictures, uses = app_state.library, Pictures(app_state.store), {}
    data = map_transfers.unpacked(content, pictures) if map_transfers.is_archive(content) else None
    if holds_only_a_map(content, name) if data is None else data.keys().isdisjoint(("sides", "stages")):
        return {"go": f"/maps/{add_to_library(read_upload(content, name, pictures), name, library)}"}

    def find(game: AnyGame, used: str, *, is_map: bool = False) -> Any:
        if not is_map and (item := library.sheet_called(game.name, used)):
            uses[item.name] = item.id
        return library.find(game, used, is_map=is_map)

    try:
        if data is None:
            read = any_from_text(content, name, find=find)
        else:
            read = (adventure_from_data if "stages" in data else from_data)(data, name, find=find)
        if isinstance(read, Adventure):
            return {"go": f"/adventures/{AdventureDraft.of(read, library, uses).store()}"}
        draft = Draft.of(read, library, uses)
    except EncounterError:
        if (found := read_unfinished(content if data is None else data)) is None:
            raise
        if found.kind == "sheet":
            return {"go": f"/sheets/{library.add('sheet', found.game.name, found.data)}"}
        if found.kind == "adventure":
            return {"go": f"/adventures/{AdventureDraft.of_data(found.game, found.data, library).store()}"}
        draft = Draft.of_data(found.game, found.data, library)
    return {"go": f"/encounters/{draft.store()}"}


@router.get("/{id}")
def builder(
    id: int, app_state: AppStateDep, open: str = "", quick: bool = False, adding: str = "", carry: int = 0
) -> Response:
    draft = Draft.stored(id, app_state.library)
    game, setting, (encounter, problems) = draft.game, draft.setting(), draft.check()
    sides, scene = list(draft.sides.values()), draft.data["scene"]
    form = PowerForm(game, problems, sides, scene, setting=setting, library=app_state.library)
    sections = {name: form.of(draft.models[name], draft.data[name], (name,)) for name in SECTIONS}
    form.quick, form.has_map = quick, "map" in draft.data
    return page(
        "editor/builder.html",
        id=id,
        game=game,
        title=text_field(("title",), msg("Title"), draft.data["title"], problems, msg("Name this encounter")),
        sides={side: _side_field(draft, side, problems) for side in draft.sides},
        rows=rows_of(draft, setting, form, open),
        can_gain_side=draft.takes_another_side(),
        sections=sections,
        drawing=drawing_of(draft, Lineup(draft, encounter)) if form.has_map else None,
        map_problems=[cause for path, causes in problems.items() if path[:1] == ("map",) for cause in causes],
        standings=STANDINGS,
        quick=quick,
        adding=adding,
        offers=offers_for(draft, adding, setting, app_state.library) if adding in draft.sides else None,
        problems=problem_links(draft, problems),
        encounter=encounter,
        unclear_names=unclear_names(draft).values(),
        is_ready_made=draft.is_ready_made,
        reading=encounter and fingerprint_of(encounter),
        earlier=[
            fight for fight in app_state.store.fights() if fight.game == game.name and (fight.over or fight.id == carry)
        ],
        carry=carry,
        adventures=adventures_using(app_state.library, id),
    )


@router.post("/{id}/edits")
def edit(id: int, edit: Edit, app_state: AppStateDep, cache: EditorCacheDep) -> dict[str, Any]:
    library = app_state.library
    draft = Draft.stored(id, library)
    if (edit.do, edit.path[:1]) == ("add", ("library",)):
        return {"said": translate(save_to_library(draft, "encounter", id, str(edit.path[-1]), library))}
    return store_edit(
        cache,
        library,
        "encounter",
        id,
        edit,
        lambda data: draft_edits.change(Draft(draft.game, data, library), edit, library),
    )


@router.get("/{id}/file")
def file(id: int, app_state: AppStateDep) -> Response:
    draft = Draft.stored(id, app_state.library)
    encounter = draft.check().encounter
    if encounter is None:
        restore_clear_names(draft)
    data = draft.as_typed() if encounter is None else encounter.to_data()
    return download_data(data, draft.data["title"] or Label("encounter"), app_state.store)


@router.post("/{id}/copy")
def copy(id: int, app_state: AppStateDep) -> Response:
    return go_to(f"/encounters/{store_copy(app_state.library, 'encounter', id)}")


@router.post("/{id}/delete")
def delete(id: int, app_state: AppStateDep) -> Response:
    leave_copies(app_state.library, id)
    app_state.library.delete("encounter", id)
    return go_to("/")


def _side_field(draft: Draft, side: str, problems: Problems) -> Field:
    field = text_field(("sides", side), msg("Name of the side"), draft.sides[side], problems)
    # That a new side is empty is plain to see, and no fault of its name.
    if not draft.on_side(side):
        field.problems = list(filter(None, [draft.problem_with_name(side)]))
    return field
