"""The conditions without levels that a power can give, and driving a target back."""

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.walking import enter_ground
from affray.games.dark_eye.rules.attack import can_be_disarmed
from affray.games.dark_eye.rules.distance import away_from, gap
from affray.games.dark_eye.rules.floor_plan import FloorPlan, in_cells, in_yards
from affray.games.dark_eye.rules.holds import let_go, take_hold
from affray.games.dark_eye.rules.movement import leave_spot
from affray.games.dark_eye.rules.situations import PRONE
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import DISARMS, FELLS, HOLDS
from affray.games.dark_eye.rules.wounds import FALL, fall_prone, take_fall


def inflict(fight: DarkEyeFight, user: DarkEyeFighter, target: DarkEyeFighter, condition: str) -> bool:
    """Give a condition that has a rule of its own. Return False for any other, which is kept as an effect."""
    if condition == FELLS:
        if target.status == STANDING:
            fall_prone(fight, target)
    elif condition == DISARMS:
        if target.status == STANDING and can_be_disarmed(target):
            _disarm(fight, target)
    elif condition == HOLDS:
        if target.status == STANDING and target is not user and gap(fight, user, target) <= fight.reach:
            take_hold(fight, user, target)
    else:
        return False
    return True


def _disarm(fight: DarkEyeFight, target: DarkEyeFighter) -> None:
    if fight.log.on:
        fight.log.event("disarmed", target, None, {"weapon": target.hands.main.name})
    target.hands.drop(target.hands.main)


def drive(fight: DarkEyeFight, target: DarkEyeFighter, direction: i64, yards: i64, event: str) -> None:
    end = min(max(target.cell + direction * yards, min(fight.low, target.cell)), max(fight.high, target.cell))
    if fight.switches.distances:
        drive_to(fight, target, end, event)


def drive_to(fight: DarkEyeFight, target: DarkEyeFighter, end: i64, event: str) -> None:
    """Move a fighter outside its turn. Nobody gets an attack of opportunity."""
    if end == target.cell:
        return
    plan, cells = fight.map, fight.space.distance(target.cell, end)
    if fight.log.on:
        fight.log.event(event, target, None, {"yards": int(cells) if plan is None else int(in_yards(plan, cells))})
    leave_spot(fight, target)
    let_go(fight, target.held_by)
    target.cell = end
    if plan is not None:
        _enter_cell(fight, plan, target)


def _enter_cell(fight: DarkEyeFight, plan: FloorPlan, fighter: DarkEyeFighter) -> None:
    plan.put(fighter, fighter.cell)
    if plan.grid.ground(fighter.cell).is_pit():
        fight.log.event("falls_into_pit", fighter)
        fighter.situations |= PRONE
        take_fall(fight, fighter, FALL)
    if plan.grid.has_powers and fighter.status == STANDING:
        enter_ground(fight, fighter)


def drive_back(fight: DarkEyeFight, user: DarkEyeFighter, target: DarkEyeFighter, yards: i64) -> None:
    if fight.map is None:
        drive(fight, target, away_from(target, user), yards, "driven_back")
    else:
        drive_to(fight, target, fight.map.pushed(user, target, in_cells(fight.map, yards)), "driven_back")
