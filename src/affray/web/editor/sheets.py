"""A sheet of the library, on a page of its own."""

from functools import partial
from itertools import count
from typing import Any

from fastapi import APIRouter, Response

from affray.encounters import sheet_yaml
from affray.encounters.assembly import check_sheet
from affray.formats import limits
from affray.formats.words import name_key
from affray.formats.yaml_output import write_yaml
from affray.game_api.protocol import FORMAT, AnyGame, Encounter, find_game
from affray.game_api.sheets import Sheet
from affray.i18n import Label, ProperName, msg, translate
from affray.table.storage.library import Data, Item, Library
from affray.web.app_state import AppStateDep
from affray.web.editor import words
from affray.web.editor.cache import EditorCacheDep
from affray.web.editor.downloads import download
from affray.web.editor.drafts import WITH_FIGHTERS, Draft, readable_data
from affray.web.editor.edit_requests import Outcome, described, store_edit
from affray.web.editor.edits import Edit
from affray.web.editor.power_edits import edit_form
from affray.web.editor.power_forms import PowerForm
from affray.web.editor.problems import ProblemFinder, Problems
from affray.web.editor.renames import Names, follow, names_of
from affray.web.guards import Form as Posted
from affray.web.pages import go_to, page

router = APIRouter(prefix="/sheets")


@router.post("")
def new(posted: Posted, app_state: AppStateDep) -> Response:
    return go_to(f"/sheets/{app_state.library.add('sheet', find_game(str(posted.get('game', ''))).name, {})}")


@router.get("/{id}")
def sheet(id: int, app_state: AppStateDep) -> Response:
    item, data = app_state.library.get("sheet", id)
    game = find_game(item.game)
    _, problems = _checked(game, data)
    if any(
        other.id != id and name_key(other.name) == name_key(item.name) != ""
        for other in app_state.library.items("sheet", game.name)
    ):
        problems.setdefault(("name",), []).append(msg("Another sheet in your library has this name."))
    derived = described(data, Encounter.usual(game))
    return page(
        "editor/sheet.html",
        item=item,
        game=game,
        form=PowerForm(game, problems, library=app_state.library).of(game.sheet, data, (), derived),
        figures=words.figures(derived),
        users=_users(app_state.library, item),
    )


@router.post("/{id}/edits")
def edit(id: int, edit: Edit, app_state: AppStateDep, cache: EditorCacheDep) -> dict[str, Any]:
    library = app_state.library
    item, _ = library.get("sheet", id)
    game = find_game(item.game)

    def change(data: Data) -> Outcome:
        return Outcome(edit_form(game, edit, game.sheet, data, edit.path, library))

    def follow_name(before: Names, data: Data) -> None:
        follow(Draft(game, data, library), before)

    # A new name is also that of the fighters tied to the sheet.
    users = _users(library, item) if edit.path == ("name",) else []
    names = {user: names_of(Draft(game, library.get(user.kind, user.id)[1], library)) for user in users}
    reply = store_edit(cache, library, "sheet", id, edit, change)
    for user, before in names.items():
        library.change(user.kind, user.id, partial(follow_name, before))
    return reply


@router.post("/{id}/copy")
def copy(id: int, app_state: AppStateDep) -> Response:
    item, data = app_state.library.get("sheet", id)
    stem = translate(ProperName(item.name) or msg("Unnamed"))
    names = (_copy_name(stem, number) for number in count(1))
    name = next(name for name in names if app_state.library.sheet_called(item.game, name) is None)
    return go_to(f"/sheets/{app_state.library.add('sheet', item.game, data | {'name': name})}")


@router.get("/{id}/file")
def file(id: int, app_state: AppStateDep) -> Response:
    item, data = app_state.library.get("sheet", id)
    game = find_game(item.game)
    checked, _ = _checked(game, data)
    text = write_yaml({"format": FORMAT, "game": game.name, **data}) if checked is None else sheet_yaml(game, checked)
    return download(text, item.name or Label("sheet"), ".yaml", "application/yaml")


@router.post("/{id}/delete")
def delete(id: int, app_state: AppStateDep) -> Response:
    """Delete a sheet. Whatever uses it keeps a copy, unless the sheet cannot be read."""
    library = app_state.library
    if readable_data(library, "sheet", id) is None:
        library.delete("sheet", id)
        return go_to("/")
    item, _ = library.get("sheet", id)

    def write_out(data: Data) -> None:
        draft = Draft(find_game(item.game), data, library)
        for fighter in _using(data, id):
            draft.tie(fighter, None, draft.sheet(fighter))

    for user in _users(library, item):
        library.change(user.kind, user.id, write_out)
    library.delete("sheet", id)
    return go_to("/")


def _copy_name(name: str, number: int) -> str:
    def worded(stem: str) -> str:
        return translate(msg("{name} (copy)" if number == 1 else "{name} (copy {number})", name=stem, number=number))

    return worded(name[: limits.NAME - len(worded(""))])


def _checked(game: AnyGame, data: Data) -> tuple[Sheet | None, Problems]:
    finder = ProblemFinder()
    return finder.run(partial(check_sheet, game, finder.placed(data, ()), finder.place(()), "sheet")), finder.problems


def _using(encounter: Data, sheet: int) -> list[str]:
    return [id for id, fighter in encounter["fighters"].items() if fighter["uses"] == sheet]


def _users(library: Library, sheet: Item) -> list[Item]:
    items = (one for kind in WITH_FIGHTERS for one in library.items(kind, sheet.game))
    return [one for one in items if (data := readable_data(library, one.kind, one.id)) and _using(data, sheet.id)]
