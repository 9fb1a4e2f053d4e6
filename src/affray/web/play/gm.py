"""The GM's table."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response
from markupsafe import Markup

from affray.table.live import Table
from affray.table.views.adventure import adventure_view
from affray.table.views.completion import completions
from affray.table.views.markdown import markdown
from affray.web.access import gm_only
from affray.web.app_state import AppState, AppStateDep, OpenTable
from affray.web.pages import go_to
from affray.web.play import afterwards
from affray.web.play.screens import Regions, live, moved_to, regions, seats_regions
from affray.web.streams import wants_stream

router = APIRouter(dependencies=[Depends(gm_only)])
router.include_router(afterwards.router)
_MOVES = 25


@router.get("/fights/{fight}")
def table_page(fight: int, request: Request, app_state: AppStateDep) -> Response:
    fights = app_state.store.adventures.fights_with(fight)
    if fights[-1:] == [fight] and not wants_stream(request):
        return go_to(f"/playing/{fights[0]}")
    return _table(fight, request, app_state)


@router.get("/playing/{adventure}")
def adventure_page(adventure: int, request: Request, app_state: AppStateDep) -> Response:
    """The table of whichever fight the adventure stands at."""
    present = partial(app_state.store.adventures.present, app_state.store.header(adventure).id)
    return _table(present(), request, app_state, present)


def _table(fight: int, request: Request, app_state: AppState, present: Callable[[], int] | None = None) -> Response:
    opened = app_state.table(fight)

    def look() -> Regions:
        if present is not None and wants_stream(request) and present() != fight:
            return moved_to(present())
        seated = tuple(app_state.keys.holders(fight).items())

        def render(table: Table) -> Regions:
            lan = bool(app_state.lan.links)
            return seats_regions(table, None, _MOVES, None, ["tools"], key="", seated=dict(seated), lan=lan)

        with opened.held() as table:
            shown = opened.view(("gm", seated, bool(app_state.lan.links)), render)
            return shown | _chances(opened, table, app_state)

    with opened.held() as table:
        grounds = table.fight.map.grid.grounds if table.fight.map else []
    title = app_state.store.header(fight).title
    return live(request, opened, "play/table_page.html", look, title=title, grounds=grounds)


def _chances(opened: OpenTable, table: Table, app_state: AppState) -> Regions:
    """The regions that change as simulations finish."""
    shown = {"chance": Markup(), "stages": Markup()}
    if not table.runner.party_alone:
        shown |= regions(["chance"], estimate=opened.win_chance.estimate(table), over=table.fight.over)
    if table.runner.playthrough is not None and app_state.store.adventures.present(opened.id) == opened.id:
        adventure, forecast = opened.view("adventure", adventure_view), opened.adventure_chance.forecast(table)
        shown |= regions(["stages"], adventure=adventure, forecast=forecast, over=table.fight.over)
    return shown


@router.get("/fights/{fight}/log.md")
def log_file(fight: int, app_state: AppStateDep, players: bool = False) -> Response:
    with app_state.table(fight).held() as table:
        text = markdown(table, () if players else None)
    headers = {"content-disposition": f'attachment; filename="fight-{fight}{"-players" * players}.md"'}
    return Response(text.encode(errors="replace"), media_type="text/markdown", headers=headers)


@router.get("/fights/{fight}/completions")
def complete(fight: int, typed: str, app_state: AppStateDep) -> list[str]:
    with app_state.table(fight).held() as table:
        return [typed[: len(typed) - length] + text for text, length in completions(table, typed[:200])[:40]]


@router.post("/fights/{fight}/players")
def bring_players(fight: int, earlier: Annotated[int, Body(embed=True)], app_state: AppStateDep) -> None:
    if app_state.store.header(earlier).id != fight:
        with app_state.table(fight).held() as table:
            app_state.bring_players(earlier, table)


@router.post("/lan")
async def switch_lan(on: Annotated[bool, Body(embed=True)], request: Request, app_state: AppStateDep) -> None:
    app_state.lan.switch(on, request.app, request.scope["server"][1])
    app_state.announce()
