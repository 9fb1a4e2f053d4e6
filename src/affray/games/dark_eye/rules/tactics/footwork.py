"""The moves of a fighter who is not in melee: closing in, waiting, keeping behind the front, and taking cover."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import is_among
from affray.games.dark_eye.rules.distance import gap, is_seen, nearest_enemy
from affray.games.dark_eye.rules.floor_plan import in_cells
from affray.games.dark_eye.rules.modifiers import QUIET, movement
from affray.games.dark_eye.rules.moves.action_costs import Paid
from affray.games.dark_eye.rules.moves.declarations import Delay
from affray.games.dark_eye.rules.moves.postures import Ride, TakeCover
from affray.games.dark_eye.rules.moves.travel import MOST_YARDS, Run, Walk
from affray.games.dark_eye.rules.profile import Profile
from affray.games.dark_eye.rules.situations import COVER, CRAMPED
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.tactics.estimates import has_room
from affray.games.dark_eye.rules.tactics.formation import (
    AT_ONCE,
    NO_FRONT,
    USUAL_RUSH,
    friend_to_go_in_with,
    front_distance,
    is_shooter,
    safe_depth,
    shooters_at,
    stopping_distance,
)
from affray.games.dark_eye.rules.tactics.ground import approach, is_open_ground_to, seek_cover, step_back
from affray.games.dark_eye.rules.tactics.routes import Scout


def allowed(fight: DarkEyeFight, move: Paid) -> AnyMove | None:
    return None if move.objection(fight) else move


@final
class Footwork:
    """A `reckless` fighter waits for nobody and chases those who run. A `patient` one lets the foe come."""

    def __init__(self, profile: Profile, reckless: bool, patient: bool) -> None:
        self.reckless: Final = reckless
        self.patient: Final = patient
        self.charges: Final = any(manoeuvre.run_up > 0 for manoeuvre in profile.manoeuvres)

    def _goal(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> DarkEyeFighter | None:
        goal: DarkEyeFighter | None = None
        for foe in fighter.side.enemies:
            worth_it = (self.reckless or not foe.running) and has_room(fight, fighter, foe)
            if (
                worth_it
                and (goal is None or gap(fight, fighter, foe) < gap(fight, fighter, goal))
                and is_seen(fight, fighter, foe)
            ):
                goal = foe
        return goal

    def go_round(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
        """Leave a foe who has no room for one more attacker, and make for the next. A cramped space allows no way."""
        goal = self._goal(fight, fighter)
        if goal is None or fight.map is not None or (fight.situations | fighter.situations) & CRAMPED:
            return None
        return allowed(fight, Run(fighter, goal))

    def advance(self, fight: DarkEyeFight, fighter: DarkEyeFighter, within: i64, can_strike: bool) -> AnyMove | None:
        """Come `within` so many yards of the nearest foe, as far as its friends keep up. None if it stays."""
        goal, scout = self._goal(fight, fighter), fight.planner
        if scout is not None and not (
            goal is not None
            and scout.may_wait(fighter)
            and is_open_ground_to(scout, fighter, goal, fight.reach_in_cells)
        ):
            return None if can_strike else self._find_way(fight, scout, fighter, within)
        if goal is None:
            return None
        if not fighter.mounted and fighter.mount_lp and (ride := allowed(fight, Ride(fighter))) is not None:
            return ride
        now, stride = gap(fight, fighter, goal), movement(QUIET, fighter)
        yards = min(now - within, MOST_YARDS)
        stop: i64 = AT_ONCE
        if not self.reckless and not can_strike and yards > 0:
            stop = stopping_distance(fight, fighter, goal)
        if stop != AT_ONCE:
            goes_in = stop <= fight.reach and now - fight.reach <= 2 * stride
            awaited = friend_to_go_in_with(fight, fighter) if goes_in else None
            if awaited is None and _may_come(fight, fighter, goal):
                awaited = goal
            if awaited is not None and not (delay := Delay(fighter, awaited)).refusal(fight):
                return delay
        if stop > within and now - stop < 2 * stride:
            return _go(fight, fighter, goal, now - stop)
        if within > fight.reach and yards > 0:
            return allowed(fight, Walk(fighter, goal, yards))
        if self.charges and yards > 2 * stride:
            # It stops a move short, to charge from there.
            return allowed(fight, Run(fighter, goal, yards - stride))
        if can_strike or (self.patient and goal.run_up and yards <= USUAL_RUSH):
            return None
        return allowed(fight, Run(fighter, goal))

    def _find_way(self, fight: DarkEyeFight, scout: Scout, fighter: DarkEyeFighter, within: i64) -> AnyMove | None:
        """A caster goes only as far as it must to have a foe in sight and range."""
        steps = max(in_cells(scout.field, within), fight.reach_in_cells)
        for foe in fighter.side.enemies:
            if scout.field.reaches(fighter, foe, steps):
                steps = fight.reach_in_cells
        return approach(fight, scout, fighter, steps, self.reckless)


def _go(fight: DarkEyeFight, fighter: DarkEyeFighter, goal: DarkEyeFighter, yards: i64) -> AnyMove | None:
    if yards <= 0:
        return None
    if yards <= movement(QUIET, fighter):
        return allowed(fight, Walk(fighter, goal, yards))
    return allowed(fight, Run(fighter, goal, yards))


def _may_come(fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter) -> bool:
    """Whether the foe may yet come within striking distance in this round, so that it pays to let it move first."""
    if foe.had_turn or is_among(foe, fight.postponed) or (not foe.moved and fight.round > 1):
        return False
    return gap(fight, fighter, foe) <= 2 * movement(QUIET, foe) + movement(QUIET, fighter) + fight.reach


def follow_front(fight: DarkEyeFight, caster: DarkEyeFighter, within: i64, free_only: bool) -> AnyMove | None:
    """Come `within` so many yards of the nearest foe, but stay behind the front.

    With `free_only` it moves only if the free action gets it there.
    """
    foe = nearest_enemy(fight, caster)
    if foe is None or not within:
        return None
    if fight.planner is not None and not fight.planner.field.sees(caster, foe):
        steps = in_cells(fight.planner.field, within)
        return None if free_only else approach(fight, fight.planner, caster, steps, False)
    front = front_distance(fight, caster, foe)
    stop = within if front == NO_FRONT else max(within, front + safe_depth(fight))
    yards = min(gap(fight, caster, foe) - stop, MOST_YARDS)
    if yards <= 0 or (free_only and (caster.free_spent or stop > within or yards > movement(QUIET, caster))):
        return None
    return allowed(fight, Walk(caster, foe, yards))


def step_behind_front(fight: DarkEyeFight, fighter: DarkEyeFighter, most: i64) -> AnyMove | None:
    """Use the free action to get behind its friends before a foe arrives, if that is at `most` so many yards."""
    foe = nearest_enemy(fight, fighter)
    if foe is None or fighter.free_spent or fighter.situations & COVER or foe.running or is_shooter(foe):
        return None
    now, front = gap(fight, fighter, foe), front_distance(fight, fighter, foe)
    yards = front + safe_depth(fight) - now
    if front == NO_FRONT or now > USUAL_RUSH + fight.reach or not 0 < yards <= min(most, movement(QUIET, fighter)):
        return None
    if fight.map is not None:
        return step_back(fight, fight.map, fighter, foe, yards)
    return allowed(fight, Walk(fighter, foe, yards, back=True))


def take_cover(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    """Take what cover the scene has, if a foe can shoot. For one who stays where it is."""
    if fight.planner is not None and not fight.cover:
        return seek_cover(fight, fight.planner, fighter)
    if not fight.cover or fighter.situations & COVER or not shooters_at(fight, fighter, False):
        return None
    return allowed(fight, TakeCover(fighter))
