"""A step on a map, as far as it is the same in every game. A game's move calls this for each cell of its way."""

from mypy_extensions import i64

from affray.engine.fight import Fight
from affray.engine.fighters import STANDING, FighterT


def take_step(fight: Fight[FighterT], mover: FighterT, cell: i64, start: i64) -> bool:
    """One step of a move from `start`: open any door, enter the cell and fire its power. Return whether it goes on."""
    field = fight.map
    assert field is not None
    step = field.step_between(mover.cell, cell, mover.size)
    if step is not None and len(step.doors) > 0:
        for door in field.closed_doors_to(mover, cell):
            use_door(fight, mover, door, True)
    blocker = field.blocker(mover, cell)
    if blocker is not None:
        blocker.seen_at[mover.side.team] = blocker.cell
        fight.log.event("runs_into", mover, blocker)
        return False
    came_from = mover.cell
    if step is not None:
        mover.heading = step.direction
    field.put(mover, cell)
    if fight.log.on:
        _log_step(fight, mover, came_from, start)
    if field.grid.has_powers:
        enter_ground(fight, mover)
    return mover.status == STANDING and mover.cell == cell


def _log_step(fight: Fight[FighterT], mover: FighterT, came_from: i64, start: i64) -> None:
    """The steps of a move are one event, until something else happens on the way."""
    field, events = fight.map, fight.log.events
    assert field is not None
    if came_from == start or not events or events[-1]["kind"] != "walks" or events[-1]["who"] != mover.name:
        fight.log.event("walks", mover, None, {"from": field.layout.name(came_from)})
    events[-1]["to"] = field.layout.name(mover.cell)
    events[-1]["seen"] = field.is_known_to_players(mover)


def enter_ground(fight: Fight[FighterT], fighter: FighterT) -> None:
    """Fire the power of each kind of ground that the fighter now covers."""
    field = fight.map
    assert field is not None
    names = [field.grid.ground(part).power for part in field.cells_of(fighter)]
    for power in fighter.powers.listed:
        if power.of_ground and power.name in names:
            _find_hidden_ground(fight, fighter, power.name)
            fight.powers.set_off(fighter, power, None)


def _find_hidden_ground(fight: Fight[FighterT], fighter: FighterT, power: str) -> None:
    field = fight.map
    assert field is not None
    for part in field.cells_of(fighter):
        ground = field.grid.ground(part)
        if ground.looks_like and ground.power == power and field.is_known_to_players(fighter):
            field.find_ground(part)
            if fight.log.on:
                found = {"cell": field.layout.name(part), "mark": ground.mark, "ground": ground.name}
                fight.log.event("ground_found", None, None, found)


def end_move(fight: Fight[FighterT], mover: FighterT, start: i64) -> None:
    """End a move that began on `start`. One that was cut short on an ally's cell ends on the nearest free one."""
    field = fight.map
    assert field is not None
    if mover.status == STANDING and not field.has_room(mover, mover.cell):
        came_from = mover.cell
        field.make_room(mover)
        if fight.log.on and mover.cell != came_from:
            _log_step(fight, mover, came_from, start)


def use_door(fight: Fight[FighterT], fighter: FighterT, door: i64, opens: bool) -> None:
    assert fight.map is not None
    fight.map.set_door(door, opens)
    fight.log.event("opens_door" if opens else "closes_door", fighter)
