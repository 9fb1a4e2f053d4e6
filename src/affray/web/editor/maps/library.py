"""A map of the library, on a page of its own."""

from itertools import count
from typing import Any

from fastapi import APIRouter, Response

from affray.formats import limits
from affray.formats.words import name_key
from affray.game_api.protocol import FORMAT
from affray.i18n import Label, msg, translate
from affray.table.storage.library import Data, Library
from affray.table.storage.pictures import Kept
from affray.table.storage.store import Store
from affray.web.app_state import AppStateDep
from affray.web.editor.cache import EditorCacheDep
from affray.web.editor.downloads import download_data
from affray.web.editor.edit_requests import Outcome, store_edit
from affray.web.editor.edits import Edit, EditConflictError, retype
from affray.web.editor.forms import Field
from affray.web.editor.maps.alignment import first_placement
from affray.web.editor.maps.drawing import bare_drawing
from affray.web.editor.maps.edits import NEW_SIZE
from affray.web.editor.maps.files import MapFile
from affray.web.editor.maps.sketch import OPEN, rows_for
from affray.web.editor.shapes import Shape
from affray.web.pages import go_to, page

router = APIRouter(prefix="/maps")


def add_to_library(found: MapFile | Kept, file: str, library: Library) -> int:
    """Add an uploaded map. It gets a number if its name is taken."""
    if isinstance(found, Kept):
        placement = first_placement(found, file, NEW_SIZE[0])
        rows = (OPEN * rows_for(placement.width, False) + "\n") * rows_for(placement.height, False)
        keys = {"rows": rows, "picture": {"id": found.id, **placement._asdict()}}
        found = MapFile(keys, file.rpartition(".")[0], "", [])
    stem = found.title[: limits.NAME - 6] or translate(msg("Map"))
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    name = next(name for name in names if library.map_called(name) is None)
    return library.add("map", found.game, {"name": name, "map": found.keys})


@router.get("/{id}")
def saved_map(id: int, app_state: AppStateDep) -> Response:
    item, data = app_state.library.get("map", id)
    others = (other for other in app_state.library.items("map") if other.id != id)
    is_taken = any(name_key(other.name) == name_key(item.name) != "" for other in others)
    problems = [msg("Another map in your library has this name.")] if is_taken else []
    return page(
        "editor/saved_map.html",
        item=item,
        name=Field(
            ("name",), Shape("text"), msg("Name"), data["name"], problems=problems, example=msg("Name this map")
        ),
        drawing=bare_drawing(data["map"]),
    )


@router.post("/{id}/edits")
def rename(id: int, edit: Edit, app_state: AppStateDep, cache: EditorCacheDep) -> dict[str, Any]:
    def change(data: Data) -> Outcome:
        if (edit.do, edit.path) != ("set", ("name",)):
            raise EditConflictError(gone=True)
        retype(edit, data, "name")
        return Outcome()

    return store_edit(cache, app_state.library, "map", id, edit, change)


@router.get("/{id}/file")
def file(id: int, app_state: AppStateDep) -> Response:
    item, data = app_state.library.get("map", id)
    return map_download(data["map"], item.name, item.game, app_state.store)


def map_download(keys: Data, name: str, game: str, store: Store) -> Response:
    stated = {
        key: value for key, value in {"format": FORMAT, "game": game, "title": name, "map": keys}.items() if value
    }
    return download_data(stated, name or Label("map"), store)


@router.post("/{id}/delete")
def delete(id: int, app_state: AppStateDep) -> Response:
    app_state.library.delete("map", id)
    return go_to("/")
