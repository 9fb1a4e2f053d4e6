"""Routes for a move's odds, the chance of winning, and advice. Worker processes compute them."""

import asyncio
from concurrent.futures import BrokenExecutor

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from affray.errors import AffrayError, IllegalMoveError
from affray.i18n import msg
from affray.lab.advice import advise
from affray.lab.not_simulated import not_simulated_in
from affray.web.access import TableAccess, TableAccessDep
from affray.web.api.shapes import Advised, Counsel, Lines, Moment, Previews, Prospect, Win
from affray.web.api.wording import answer
from affray.web.app_state import AppState, AppStateDep
from affray.web.previews import previews, with_odds

router = APIRouter(prefix="/fights/{fight}")


@router.post("/previews", response_model=Previews)
async def preview_moves(asked: Lines, access: TableAccessDep, app_state: AppStateDep) -> Response:
    """Each line's target number, its exact chance of doing damage and its mean damage, or why it would be refused."""

    def at_once() -> Previews:
        with access.table.held() as table:
            return Previews(*previews(table, asked.lines, access.seat, odds=False))

    if not asked.odds:
        return answer(await run_in_threadpool(at_once))
    work = await run_in_threadpool(
        app_state.pool.submit, with_odds, app_state.folder, access.table.id, asked.lines, access.seat
    )
    try:
        return answer(Previews(*await asyncio.wrap_future(work)))
    except BrokenExecutor:
        raise AffrayError(msg("The calculation stopped unexpectedly. Try again.")) from None


@router.get("/chance")
def chance_of_winning(access: TableAccessDep) -> Prospect:
    """For the GM: the party's chance from here, to within two points, and what is known of its course."""
    access.must_be_gm()
    with access.table.held() as table:
        version, head, encounter = table.header.version, table.head, table.encounter
    course = [Moment(point.move, point.round, Win.of(point.chance)) for point in access.table.win_chance.course(head)]
    return Prospect(version, course[-1].win, course, [one.to_json() for one in not_simulated_in(encounter)])


@router.get("/advice", response_model=Counsel)
def advice(access: TableAccessDep, app_state: AppStateDep) -> Response:
    """For the GM: the moves of whoever is to act, the best for their side first. It takes about a second."""
    return answer(counsel(access, app_state))


def counsel(access: TableAccess, app_state: AppState) -> Counsel:
    access.must_be_gm()
    with access.table.held() as table:
        version, head, encounter, over = table.header.version, table.head, table.encounter, table.fight.over
    if head.question or over:
        raise IllegalMoveError(msg("There is no move to choose now."))
    found = advise(encounter, head.state, executor=app_state.pool)
    return Counsel(version, found.actor, [Advised(one.move, Win.of(one.win), one.tied) for one in found.moves])
