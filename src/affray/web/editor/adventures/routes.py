"""An adventure's page, and the routes that create, copy, download, delete and start one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fastapi import APIRouter, Response

from affray.encounters import Adventure, any_from_text, bundled
from affray.encounters.adventure import PARTY
from affray.encounters.paths import SECTIONS
from affray.errors import InputError
from affray.formats.words import quoted
from affray.game_api.incidents import power_model
from affray.game_api.protocol import find_game
from affray.game_api.switches import STANDINGS
from affray.i18n import Joined, Label, msg, translate
from affray.table.storage.library import Data
from affray.web.app_state import AppStateDep
from affray.web.editor.adventures import edits
from affray.web.editor.adventures.drafts import AdventureDraft
from affray.web.editor.adventures.stage_forms import KINDS, foes_of, owner_of, stage_forms, what_it_does
from affray.web.editor.bundled_content import encounter_of
from affray.web.editor.cache import EditorCacheDep
from affray.web.editor.downloads import download_data
from affray.web.editor.drafts import Draft, name_of, own_encounters, readable_data, store_copy
from affray.web.editor.edit_requests import store_edit
from affray.web.editor.edits import Edit, EditConflictError
from affray.web.editor.fighter_rows import offers_for, rows_of, save_to_library, text_field
from affray.web.editor.forms import element_id
from affray.web.editor.power_forms import PowerForm
from affray.web.editor.problem_links import problem_links
from affray.web.editor.problems import Problems
from affray.web.editor.start_form import id_in, start_and_open
from affray.web.guards import Form
from affray.web.pages import go_to, page

router = APIRouter(prefix="/adventures")


class Choice(NamedTuple):
    source: str
    name: str
    summary: str


@router.post("")
def new(form: Form, app_state: AppStateDep) -> Response:
    """Create an adventure: empty for a `game`, copied from a `bundled` one, or with an `encounter` as first stage."""
    library = app_state.library
    if "bundled" in form:
        draft = AdventureDraft.of(_bundled(form["bundled"]), library)
    elif (encounter := id_in(form, "encounter")) is not None:
        draft = AdventureDraft.new(Draft.stored(encounter, library).game, library)
        edits.add_fight(draft, f"own/{encounter}")
    else:
        draft = AdventureDraft.new(find_game(str(form.get("game", ""))), library)
    return go_to(f"/adventures/{draft.store()}")


@router.post("/start")
def start(form: Form, app_state: AppStateDep) -> Response:
    own = id_in(form, "adventure")
    library = app_state.library
    adventure = _bundled(form.get("bundled")) if own is None else AdventureDraft.stored(own, library).check().adventure
    return go_to(f"/adventures/{own}") if adventure is None else start_and_open(app_state, adventure, form, None)


@router.get("/{id}")
def builder(
    id: int, app_state: AppStateDep, open: str = "", quick: bool = False, adding: str = "", picking: str = ""
) -> Response:
    library = app_state.library
    draft = AdventureDraft.stored(id, library)
    game, cast, (adventure, problems) = draft.game, draft.cast, draft.check()
    setting = cast.setting()
    form = PowerForm(game, problems, [PARTY], draft.data["scene"], setting=setting, library=library)
    sections = {name: form.of(cast.models[name], draft.data[name], (name,)) for name in SECTIONS}
    form.quick = quick
    groups = {side: msg("Wandering group {number}", number=number) for number, side in enumerate(draft.groups, 1)}
    stages = stage_forms(draft, problems)
    return page(
        "editor/adventure.html",
        id=id,
        game=game,
        title=text_field(("title",), msg("Title"), draft.data["title"], problems, msg("Name this adventure")),
        turn_back_at=text_field(
            ("turn_back_at",), msg("Turns back at"), draft.data.get("turn_back_at"), problems, msg("never")
        ),
        sides={PARTY: msg("The party"), **groups},
        rows=rows_of(cast, setting, form, open),
        stages=stages,
        kinds=KINDS,
        sections=sections,
        standings=STANDINGS,
        explores=game.has_dungeon_turns,
        has_powers=power_model(game) is not None,
        quick=quick,
        adding=adding,
        offers=offers_for(cast, adding, setting, library) if adding in cast.sides else None,
        picking=picking,
        choices=_choices(draft, picking),
        problems=list(_problem_links(draft, problems)),
        adventure=adventure,
        reading=adventure and draft.reading(adventure),
    )


@router.post("/{id}/edits")
def edit(id: int, edit: Edit, app_state: AppStateDep, cache: EditorCacheDep) -> dict[str, Any]:
    library = app_state.library
    draft = AdventureDraft.stored(id, library)
    if (edit.do, edit.path[:1]) == ("add", ("library",)):
        return {"said": translate(save_to_library(draft.cast, "adventure", id, str(edit.path[-1]), library))}
    return store_edit(
        cache,
        library,
        "adventure",
        id,
        edit,
        lambda data: edits.change(AdventureDraft(draft.game, data, library), edit),
    )


@router.post("/{id}/encounters")
def new_fight(id: int, app_state: AppStateDep) -> Response:
    """Add a stage that follows a new encounter, which has the party and no foes yet, and open it in the builder."""
    library = app_state.library
    draft = AdventureDraft.stored(id, library)
    uses = draft.new_encounter().store()

    def add(data: Data) -> None:
        AdventureDraft(draft.game, data, library).add_stage({}, uses)

    library.change("adventure", id, add)
    return go_to(f"/encounters/{uses}")


@router.post("/{id}/stages/{stage_id}/encounter")
def edit_fight(id: int, stage_id: str, app_state: AppStateDep) -> Response:
    """Open a stage's fight in the builder. A fight of the stage's own moves to the library, and is then followed."""
    library = app_state.library
    draft = AdventureDraft.stored(id, library)
    stage = _stage(draft.data, stage_id)
    if "fight" in stage["keys"]:
        stage["uses"] = Draft.of_data(draft.game, _with_heroes(draft, stage), library).store()

        def follow(data: Data) -> None:
            stored = _stage(data, stage_id)
            stored["keys"].pop("fight", None)
            stored["uses"] = stage["uses"]

        library.change("adventure", id, follow)
    return go_to(f"/encounters/{stage['uses']}" if stage["uses"] else f"/adventures/{id}")


@router.get("/{id}/file")
def file(id: int, app_state: AppStateDep) -> Response:
    draft = AdventureDraft.stored(id, app_state.library)
    adventure = draft.check().adventure
    data = draft.as_typed() if adventure is None else adventure.to_data()
    return download_data(data, draft.data["title"] or Label("adventure"), app_state.store)


@router.post("/{id}/copy")
def copy(id: int, app_state: AppStateDep) -> Response:
    return go_to(f"/adventures/{store_copy(app_state.library, 'adventure', id)}")


@router.post("/{id}/delete")
def delete(id: int, app_state: AppStateDep) -> Response:
    app_state.library.delete("adventure", id)
    return go_to("/")


def _bundled(name: object) -> Adventure:
    for item in bundled():
        if item.kind == "adventure" and f"{item.game}/{item.name}" == name:
            adventure = any_from_text(item.path.read_bytes(), item.path.name)
            assert isinstance(adventure, Adventure)
            return adventure
    raise InputError(msg("There is no ready-made adventure {name}.", name=quoted(name)))


def _stage(data: Data, id: str) -> Data:
    found: Data | None = next((stage for stage in data["stages"] if stage["id"] == id), None)
    if found is None:
        raise EditConflictError(gone=True)
    return found


def _with_heroes(draft: AdventureDraft, stage: Data) -> Data:
    """A stage's fight as a whole encounter. One from an adventure's file has only places on its first side."""
    fight: Data = {"title": stage["keys"].get("title", "")} | stage["keys"]["fight"]
    side, places = next(iter(fight["sides"].items()))
    if any("name" in place for place in places):
        return fight
    adventure = draft.check().adventure
    seated = adventure and adventure.stages[draft.stages.index(stage)].fight
    if seated:
        heroes = seated.to_data()["sides"][PARTY]
    else:
        heroes = draft.sheets(PARTY)
        for hero, place in zip(heroes, places, strict=False):
            hero |= place
    return fight | {"sides": fight["sides"] | {side: heroes}}


def _choices(draft: AdventureDraft, picking: str) -> dict[str, list[Choice]]:
    """What the open dialog offers, under its headings."""
    if picking == "power":
        owner = owner_of(draft)
        return {"": [Choice(name, Label(name), what_it_does(keys, owner)) for name, keys in edits.INCIDENTS.items()]}
    if picking not in ("fight", "party"):
        return {}

    def choice(source: str, fight: Data) -> Choice:
        heroes = Joined(map(name_of, next(iter(fight["sides"].values()))), ", ")
        name = Label(fight.get("title", "")) or msg("Untitled")
        return Choice(source, name, foes_of(fight) if picking == "fight" else heroes)

    game, library = draft.game, draft.library
    own = {item.id: readable_data(library, "encounter", item.id) for item in own_encounters(library, game.name)}
    ready = [item for item in bundled(game) if item.kind == "encounter"]
    return {
        msg("Your encounters"): [
            choice(f"own/{id}", Draft(game, data, library).as_typed()) for id, data in own.items() if data
        ],
        msg("Ready-made fights"): [choice(f"bundled/{item.name}", encounter_of(item).to_data()) for item in ready],
    }


def _problem_links(draft: AdventureDraft, problems: Problems) -> Iterator[tuple[str, str, str]]:
    for path, causes in problems.items():
        if path == ("stages",):
            yield "?picking=fight", "", causes[0]
        elif path[:1] == ("stages",):
            yield from ((f"#{element_id(path[:2])}", "", cause) for cause in causes)
        else:
            yield from problem_links(draft.cast, {path: causes})
