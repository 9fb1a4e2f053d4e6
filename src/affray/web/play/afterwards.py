"""What follows a fight: its recap, rests, and the stages of an adventure."""

from typing import Any, NamedTuple

from fastapi import APIRouter, Response

from affray.encounters import Stage, bundled
from affray.engine.between import RESTS
from affray.errors import InputError
from affray.table.adventures import NO_ADVENTURE
from affray.table.live import Seat, Table
from affray.table.views.adventure import adventure_recap, adventure_view, outcome
from affray.table.views.recap import Recap, recap
from affray.web.access import TableAccessDep
from affray.web.app_state import AppStateDep
from affray.web.editor.stored_fights import named_encounters
from affray.web.pages import page

router = APIRouter()
_REST_TITLES = {rest: Stage(rest=rest).name for rest in RESTS}


class Story(NamedTuple):
    """What any seat may know of the adventure."""

    party_alone: bool
    moved_on: bool  # from the last fight, by a rest or another stage
    outcome: str
    recap: Recap | None  # once it has ended


def afterwards(table: Table, seat: Seat) -> dict[str, Any]:
    """The context for `afterwards.html`."""
    if not table.fight.over:
        return {}
    ended, moved_on = outcome(table), table.runner.playthrough is not None and table.fight.closed
    return {
        "recap": recap(table, seat),
        "story": Story(table.runner.party_alone, moved_on, ended, adventure_recap(table, seat) if ended else None),
        "adventure": adventure_view(table) if seat is None else None,
        "hides_foes": table.runner.playthrough is not None and table.runner.playthrough.progress.hides_foes,
        "tended": table.fight.closed,
        "rest_titles": _REST_TITLES,
        "rest_options": bool(table.encounter.game.rest_options),
    }


@router.get("/fights/{fight}/dialogs/stage")
def stage_dialog(access: TableAccessDep, app_state: AppStateDep, number: int = 0, replace: bool = False) -> Response:
    """Choose a stage to add before the one with this number, or before the next, or to put in its place."""
    with access.table.held() as table:
        shown, game = adventure_view(table), table.encounter.game
        if shown is None:
            raise InputError(NO_ADVENTURE)
    first_to_come = next((one.number for one in shown.stages if one.state == "to come"), len(shown.stages) + 1)
    return page(
        "play/dialogs/stage.html",
        word="replace" if replace else "insert",
        place=number or first_to_come,
        stages=len(shown.stages),
        rest_titles=_REST_TITLES,
        explores=game.has_dungeon_turns,
        own=[(name, name) for name in named_encounters(app_state.library, game)],
        ready=[(item.title, item.name) for item in bundled(game) if item.kind == "encounter"],
    )


@router.get("/fights/{fight}/dialogs/adventure")
def recap_dialog(access: TableAccessDep, app_state: AppStateDep) -> Response:
    with access.table.held() as table:
        told = adventure_recap(table)
    fights = app_state.store.adventures.fights_with(access.table.id)[1:]
    earlier = [app_state.store.header(fight) for fight in fights if fight < access.table.id]
    return page("play/dialogs/adventure.html", recap=told, earlier=earlier)
