"""Routes for an adventure's stages and chances, and for recaps."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from affray.errors import IllegalMoveError
from affray.i18n import msg
from affray.table.adventures import NO_ADVENTURE
from affray.table.views.adventure import AdventureView, adventure_recap, adventure_view
from affray.table.views.prospects import position, prospects
from affray.table.views.recap import Recap, recap
from affray.web import win_chance
from affray.web.access import TableAccessDep
from affray.web.api.shapes import Outlook, StageOutlook, Win
from affray.web.api.wording import answer
from affray.web.app_state import AppStateDep

router = APIRouter(prefix="/fights/{fight}")


@router.get("/recap", response_model=Recap)
def view_recap(
    access: TableAccessDep,
    adventure: Annotated[bool, Query(description="The heroes' recap of the whole adventure up to here.")] = False,
) -> Response:
    """Who dealt and took what, the closest call and the luck of the dice, as far as this key may know them."""
    with access.table.held() as table:
        return answer((adventure_recap if adventure else recap)(table, access.seat))


@router.get("/adventure", response_model=AdventureView)
def view_adventure(access: TableAccessDep) -> Response:
    """For the GM: the stages of the adventure that this fight belongs to, and what `proceed` plays next."""
    access.must_be_gm()
    with access.table.held() as table:
        shown = adventure_view(table)
    if shown is None:
        raise HTTPException(404, NO_ADVENTURE)
    return answer(shown)


@router.get("/adventure/chance")
def chance_for_what_is_left(access: TableAccessDep, app_state: AppStateDep) -> Outlook:
    """For the GM: the chance to come through from here, to within two points, and that of each stage that is left."""
    access.must_be_gm()
    with access.table.held() as table:
        if table.runner.playthrough is None:
            raise HTTPException(404, NO_ADVENTURE)
        version, at = table.header.version, position(table)
    if at is None:
        raise IllegalMoveError(msg("There is nothing to forecast now."))
    found = prospects(at, win_chance.PRECISION, executor=app_state.pool)
    stages = [
        StageOutlook(number, Win.of(one.reached), None if one.win is None else Win.of(one.win))
        for number, one in found.stages.items()
    ]
    return Outlook(version, Win.of(found.win), stages)
