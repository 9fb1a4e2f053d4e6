"""The estimate of an encounter's difficulty that the builder shows."""

from collections.abc import Callable

from fastapi import APIRouter, Response
from markupsafe import Markup

from affray.errors import AffrayError
from affray.lab.map_svg.heat import heat_key
from affray.lab.not_simulated import caveat_on
from affray.lab.reports.heat_maps import Heat, heat_layers, heats_of
from affray.lab.results import Chance, roughly
from affray.lab.simulation import Simulation, simulate
from affray.lab.verdict import spending, whole_percents
from affray.lab.workers.runner import RunOptions
from affray.web.app_state import AppState, AppStateDep
from affray.web.editor.drafts import Draft, fingerprint_of
from affray.web.editor.edits import fingerprint
from affray.web.lab.cache import LabCache, LabCacheDep
from affray.web.lab.runs import Run
from affray.web.lab.subjects import state_after
from affray.web.lab.watch import watch_links
from affray.web.pages import page

router = APIRouter(prefix="/encounters")

PRECISION = 0.02
SECONDS = 4
ROUGH_FIGHTS = 50
EARLY_SECONDS = 0.4
EARLY_FIGHTS = 10
SEED = 1  # fixed, so that the estimate changes only when the encounter does


@router.get("/{id}/difficulty")
def difficulty(id: int, app_state: AppStateDep, cache: LabCacheDep, early: bool = False, carry: int = 0) -> Response:
    """With `early`, a fight on a map gets a first estimate from a few fights, since those are slow to simulate.

    With `carry`, the party starts as that saved fight left it.
    """
    encounter = Draft.stored(id, app_state.library).checked()
    try:
        state = state_after(app_state.store, carry, encounter)
    except AffrayError as error:
        return page("lab/difficulty.html", run={"answer": None, "error": str(error)})

    def read(how: RunOptions) -> Simulation:
        return simulate(encounter, seed=SEED, precision=PRECISION, state=state, **how)

    reading = fingerprint_of(encounter) + (fingerprint(state) if state else "")
    run, early = estimate(app_state, cache, id, reading, read, early and encounter.map is not None)
    return page(
        "lab/difficulty.html",
        run=run,
        early=early,
        heats=_heats(run.answer),
        heat_key=heat_key(),
        watch_links=watch_links(id, fingerprint_of(encounter), run.answer.replays if run.answer else {}, carry),
        carry=carry,
        brief=brief,
        caveat_on=caveat_on,
        spending=spending,
        whole_percents=whole_percents,
    )


def estimate(
    app_state: AppState, cache: LabCache, id: int, reading: str, read: Callable[[RunOptions], Simulation], early: bool
) -> tuple[Run[Simulation], bool]:
    """The finished run for a library item, and whether it is only a first estimate. It cancels an older one.

    `reading` is a fingerprint of what is simulated.
    """
    known, run = cache.estimates.get(id) or ("", None)
    if run is None or known != reading or (run.done.is_set() and run.answer is None):
        run = cache.supersede(("difficulty", id), Run(read, app_state.pool))
        # An early run is usually cut short, and must not be taken for the whole one.
        cache.estimates.put(("" if early else reading, run), id)
    else:
        early = False
    # After the time limit, stop as soon as there are enough fights for a rough figure.
    run.wait(EARLY_SECONDS if early else SECONDS)
    while not run.done.wait(0.05):
        if run.played >= (EARLY_FIGHTS if early else ROUGH_FIGHTS):
            run.cancel.set()
    if early and not run.cancel.is_set():
        early = False
        cache.estimates.put((reading, run), id)
    return run, early


def _heats(result: Simulation | None) -> list[tuple[Heat, Markup, Markup]]:
    if result is None or result._map is None:
        return []
    return [(heat, *heat_layers(result._map.view, heat)) for heat in heats_of(result)]


def brief(chance: Chance) -> str:
    """A chance as a percentage that is never 0% or 100%, or as a range if few fights were played."""
    if chance.error > 0.05 or (chance.p in (0, 1) and chance.error > 0.01):
        return whole_percents(chance)
    return roughly(chance.p)
