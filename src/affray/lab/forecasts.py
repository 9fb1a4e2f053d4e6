"""Simulates an encounter or an adventure."""

from typing import Unpack, overload

from affray.encounters import Adventure
from affray.encounters.adventure_paths import stage_called
from affray.engine.saved_state import State
from affray.errors import InputError
from affray.game_api.protocol import Encounter
from affray.i18n import msg
from affray.lab import simulation
from affray.lab.adventure_setups import Carried, Source, Start, loaded
from affray.lab.adventure_simulation import simulate_adventure
from affray.lab.simulation import Simulation
from affray.lab.stage_results import AdventureSimulation
from affray.lab.workers.runner import Runner, RunOptions, chosen_seed


@overload
def simulate(
    encounter: Adventure,
    fights: int | None = None,
    seed: int | None = None,
    *,
    precision: float = 0.01,
    state: State | Carried | None = None,
    start: Start | int | str | None = None,
    both_tactics: bool = True,
    each_fight: bool = False,
    **how: Unpack[RunOptions],
) -> AdventureSimulation: ...


@overload
def simulate(
    encounter: Source,
    fights: int | None = None,
    seed: int | None = None,
    *,
    precision: float = 0.01,
    state: State | Carried | None = None,
    start: Start | int | str | None = None,
    both_tactics: bool = True,
    each_fight: bool = False,
    **how: Unpack[RunOptions],
) -> Simulation: ...


def simulate(
    encounter: Source,
    fights: int | None = None,
    seed: int | None = None,
    *,
    precision: float = 0.01,
    state: State | Carried | None = None,
    start: Start | int | str | None = None,
    both_tactics: bool = True,
    each_fight: bool = False,
    **how: Unpack[RunOptions],
) -> Simulation:
    """Play `fights` fights or, without that, until every chance is known to within `precision`.

    Of an adventure it plays whole runs, from the stage with the number or title `start` if that is given.
    With `both_tactics`, a short run more gives the party's chance with the tactics `plain` and `smart`.
    With `each_fight`, the result keeps how each fight ended, for `rows("fights")`.
    """
    encounter = loaded(encounter)
    if isinstance(state, Carried):
        state = state.into(encounter)
    if isinstance(encounter, Encounter):
        if start is not None:
            raise InputError(msg("Only an adventure can start from a stage."))
        return simulation.simulate(
            encounter,
            fights,
            seed,
            precision=precision,
            state=state,
            both_tactics=both_tactics,
            each_fight=each_fight,
            **how,
        )
    if not isinstance(start, Start):
        start = Start(0 if start is None else stage_called(encounter, start), state=state)
    with Runner(**how) as runner:
        return simulate_adventure(
            encounter,
            fights,
            chosen_seed(seed),
            runner,
            precision=precision,
            start=start,
            both_tactics=both_tactics,
            each_run=bool(each_fight),
        )
