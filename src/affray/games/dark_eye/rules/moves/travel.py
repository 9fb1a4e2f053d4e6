"""Walking, running and fleeing, along the line or over a map."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import FLED, STANDING
from affray.engine.map.layout import OFF_MAP
from affray.engine.map.space import NO_DISTANCES
from affray.engine.walking import use_door
from affray.games.dark_eye.rules import refusals
from affray.games.dark_eye.rules.distance import (
    WALKING_PACE,
    away_from,
    beside,
    enemies_in_reach,
    leaves_melee,
    nearest_enemy,
    way_is_clear,
)
from affray.games.dark_eye.rules.floor_plan import FloorPlan, in_cells, in_yards, known_cell, last_seen_enemy
from affray.games.dark_eye.rules.modifiers import QUIET, movement
from affray.games.dark_eye.rules.movement import break_away, go, leave_melee, walk
from affray.games.dark_eye.rules.moves.action_costs import Paid, spend_action
from affray.games.dark_eye.rules.profile import half, only_if
from affray.games.dark_eye.rules.situations import ZIGZAG
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.ways import (
    has_door_ahead,
    is_at_edge,
    is_safe,
    leg,
    way_away,
    way_leaves_melee,
    way_out,
    way_to_cell,
    way_toward,
)

FAR_AWAY: Final = 10_000_000
MOST_YARDS: Final = 1000  # the most that a typed move can name


def _named_or_nearest(
    fight: DarkEyeFight, actor: DarkEyeFighter, named: DarkEyeFighter | None
) -> DarkEyeFighter | None:
    return nearest_enemy(fight, actor) if named is None else named


def can_move_twice(actor: DarkEyeFighter) -> bool:
    """With the free action and an action."""
    return not actor.free_spent and actor.actions > 0


def _pay_for_move(fight: DarkEyeFight, actor: DarkEyeFighter, leaves: bool) -> None:
    """A move is the free action, unless that is spent or the move `leaves` melee."""
    if leaves or actor.free_spent:
        spend_action(fight, actor)
    else:
        actor.free_spent = True


def _move_along(fight: DarkEyeFight, plan: FloorPlan, actor: DarkEyeFighter, way: list[int], yards: i64) -> bool:
    """Pay for one move and make it, if it can. With a closed door straight ahead, opening that takes its place."""
    if has_door_ahead(plan, actor, way):
        _pay_for_move(fight, actor, False)
        for door in plan.closed_doors_to(actor, way[0]):
            use_door(fight, actor, door, True)
        return True
    cells = leg(plan, actor, way, yards)
    if len(cells) > 0:
        leaves = way_leaves_melee(fight, plan, actor, cells)
        _pay_for_move(fight, actor, leaves)
        walk(fight, plan, actor, leg(plan, actor, cells, break_away(fight, actor, yards)) if leaves else cells)
    return len(cells) > 0


def _is_stopped_by_door(plan: FloorPlan, actor: DarkEyeFighter, way: list[int]) -> bool:
    """Whether what is left of a way begins with a closed door."""
    if int(actor.cell) in way:
        way = way[way.index(int(actor.cell)) + 1 :]
    return actor.status == STANDING and has_door_ahead(plan, actor, way)


class Walk(Paid):
    """Move toward someone (the nearest enemy if nobody is named), `back` from them, or to a `place` or a `cell`."""

    def __init__(
        self,
        actor: DarkEyeFighter,
        target: DarkEyeFighter | None = None,
        yards: i64 = 0,
        back: bool = False,
        place: int | None = None,
        zigzag: bool = False,
        cell: int | None = None,
        facing: int | None = None,
    ) -> None:
        super().__init__(actor)
        self.target = target
        self.yards = yards
        self.back = back
        self.place = place
        self.zigzag = zigzag
        self.cell = cell
        self.facing = facing

    def _made_for(self, fight: DarkEyeFight) -> DarkEyeFighter | None:
        if self.back or self.place is not None:
            return None
        return _named_or_nearest(fight, self.actor, self.target)

    def _goal(self, fight: DarkEyeFight) -> i64:
        actor, other = self.actor, self._made_for(fight)
        if other is not None:
            goal = beside(fight, actor, other)
        else:
            direction = away_from(actor, _named_or_nearest(fight, actor, self.target))
            goal = (direction if self.back else -direction) * FAR_AWAY if self.place is None else i64(self.place)
            goal = min(max(goal, min(fight.low, actor.cell)), max(fight.high, actor.cell))
        return fight.space.toward(actor.cell, goal, self.yards) if self.yards else goal

    def _stride(self) -> i64:
        yards = movement(QUIET, self.actor)
        return half(yards) if self.zigzag else yards

    def is_free(self, fight: DarkEyeFight) -> bool:
        plan = fight.map
        if plan is not None:
            way = leg(plan, self.actor, self._way(fight, plan, self._stride()) or [], self._stride())
            return not way_leaves_melee(fight, plan, self.actor, way)
        return not self._leaves_melee(fight, self._goal(fight))

    def _leaves_melee(self, fight: DarkEyeFight, goal: i64) -> bool:
        return leaves_melee(fight, self.actor, fight.space.toward(self.actor.cell, goal, self._stride()))

    def objection(self, fight: DarkEyeFight) -> str:
        if not fight.switches.distances:
            return NO_DISTANCES
        if not self._stride():
            return refusals.ROOTED
        if fight.map is not None:
            return self._objection_on_map(fight, fight.map)
        actor = self.actor
        yards = min(fight.space.distance(actor.cell, self._goal(fight)), self._stride())
        if not yards:
            at_the_end = self.back if self.place is None else i64(self.place) != actor.cell
            return refusals.FIELD_ENDS if at_the_end else refusals.already_there(actor.name)
        return self._zigzag_objection(yards)

    def _zigzag_objection(self, yards: i64) -> str:
        # Its path is twice as long, and must be more than a walk to spoil anyone's aim.
        return refusals.ZIGZAG_TOO_SHORT if self.zigzag and 2 * yards <= WALKING_PACE else ""

    def make(self, fight: DarkEyeFight) -> None:
        if fight.map is not None:
            self.go_on_map(fight, fight.map, False)
        else:
            self.step(fight, self._goal(fight), self._made_for(fight))

    def step(self, fight: DarkEyeFight, goal: i64, other: DarkEyeFighter | None) -> None:
        actor, yards = self.actor, self._stride()
        end = fight.space.toward(actor.cell, goal, yards)
        leaves = leaves_melee(fight, actor, end)
        _pay_for_move(fight, actor, leaves)
        if leaves:
            leave_melee(fight, actor, goal, yards, other)
        else:
            go(fight, actor, end, other)
        if self.zigzag:
            actor.situations |= ZIGZAG

    # On a map.

    def _way(self, fight: DarkEyeFight, plan: FloorPlan, yards: i64) -> list[int] | None:
        """The whole way that is meant. With no enemy to make for, it searches for one."""
        actor, other = self.actor, self.target
        if self.cell is not None:
            way = way_to_cell(fight, plan, actor, self.cell, yards)
        elif other is None and (other := nearest_enemy(fight, actor) or last_seen_enemy(plan, actor)) is None:
            way = None if self.back else plan.way_to_search(actor)
        elif self.back and known_cell(actor, other) != OFF_MAP:
            way = way_away(fight, plan, actor, known_cell(actor, other), min(self.yards or yards, yards), True)
        else:
            way = way_toward(fight, plan, actor, other, yards)
        return way if way is None or not self.yards else way[: int(in_cells(plan, self.yards))]

    def _objection_on_map(self, fight: DarkEyeFight, plan: FloorPlan) -> str:
        actor, way = self.actor, self._way(fight, plan, self._stride())
        if way is None:
            return refusals.NO_WAY
        if not way:
            return refusals.NO_WAY if self.back else refusals.already_there(actor.name)
        if has_door_ahead(plan, actor, way):
            return ""
        cells = leg(plan, actor, way, self._stride())
        return self._zigzag_objection(in_yards(plan, len(cells))) if cells else refusals.WAY_BLOCKED

    def go_on_map(self, fight: DarkEyeFight, plan: FloorPlan, runs: bool) -> None:
        """A walk that begins with a door goes on with an action, as a run does."""
        actor, stride, start = self.actor, self._stride(), self.actor.cell
        twice = can_move_twice(actor)
        way = self._way(fight, plan, stride + only_if(runs and twice, stride)) or []
        both = leg(plan, actor, way, 2 * stride) if runs and twice and not self.zigzag else []
        if len(both) > len(leg(plan, actor, both, stride)) and is_safe(fight, plan, actor, both):
            actor.free_spent = True
            spend_action(fight, actor)
            walk(fight, plan, actor, both)
        else:
            twice = twice and (runs or has_door_ahead(plan, actor, way))
            if not _move_along(fight, plan, actor, way, stride):
                _pay_for_move(fight, actor, False)  # or a tactic could choose it for ever
            if int(actor.cell) in way:
                way = way[way.index(int(actor.cell)) + 1 :]
            if twice and actor.status == STANDING:
                stride = self._stride()
                if actor.actions > 0 or not way_leaves_melee(fight, plan, actor, leg(plan, actor, way, stride)):
                    _move_along(fight, plan, actor, way, stride)
        if fight.log.on and _is_stopped_by_door(plan, actor, way):
            fight.log.event("stops_at_door", actor, None, {"seen": plan.is_known_to_players(actor)})
        if self.zigzag and actor.cell != start:
            actor.situations |= ZIGZAG
        self._turn(fight, plan)

    def _turn(self, fight: DarkEyeFight, plan: FloorPlan) -> None:
        """It ends facing the way that is named, or else whom it moved to or from, or else the way of its last step."""
        actor = self.actor
        other = self.target if self.cell is not None else _named_or_nearest(fight, actor, self.target)
        if self.facing is not None:
            actor.heading = self.facing
        elif other is not None and known_cell(actor, other) != OFF_MAP:
            plan.face(actor, known_cell(actor, other), other.size)


@final
class Run(Walk):
    """Two moves in one line: the free action and an action, as far as they are needed."""

    def make(self, fight: DarkEyeFight) -> None:
        if fight.map is not None:
            self.go_on_map(fight, fight.map, True)
            return
        actor, goal, other = self.actor, self._goal(fight), self._made_for(fight)
        twice = can_move_twice(actor)
        end = fight.space.toward(actor.cell, goal, 2 * self._stride())
        if (
            twice
            and not self.zigzag
            and fight.space.distance(actor.cell, end) > self._stride()
            and way_is_clear(fight, actor, end)
        ):
            actor.free_spent = True
            spend_action(fight, actor)
            go(fight, actor, end, other)
            return
        self.step(fight, goal, other)
        goes_on = twice and actor.status == STANDING and actor.cell != goal
        if goes_on and (actor.actions > 0 or not self._leaves_melee(fight, goal)):
            self.step(fight, goal, other)


@final
class Flee(Paid):
    """Spend the whole turn running away. One who begins its next turn out of every enemy's reach has fled.

    On a map it has to get to the edge, if any way leads there.
    """

    def __init__(self, actor: DarkEyeFighter, target: DarkEyeFighter | None = None) -> None:
        super().__init__(actor)
        self.target = target

    def objection(self, fight: DarkEyeFight) -> str:
        if self.actor.prone():
            return refusals.FLEES_PRONE
        return "" if movement(QUIET, self.actor) else refusals.ROOTED

    def make(self, fight: DarkEyeFight) -> None:
        actor = self.actor
        way = None if fight.map is None else way_out(fight, fight.map, actor)
        if actor.running and way is None and not enemies_in_reach(fight, actor):
            fight.set_status(actor, FLED)
            return
        fight.log.event("runs_away", actor)
        spend_action(fight, actor)
        is_out = self._run_on_line(fight) if fight.map is None else self._run_on_map(fight, fight.map, way)
        actor.actions, actor.free_spent, actor.running = 0, True, True
        if actor.status == STANDING and is_out:
            fight.set_status(actor, FLED)

    def _run_on_map(self, fight: DarkEyeFight, plan: FloorPlan, way: list[int] | None) -> bool:
        actor, foe = self.actor, _named_or_nearest(fight, self.actor, self.target)
        yards = break_away(fight, actor, movement(QUIET, actor))
        if not yards:
            return False
        more = only_if(not actor.free_spent, movement(QUIET, actor))
        if way is None:
            there = actor.cell if foe is None else known_cell(actor, foe)
            way = [] if there == OFF_MAP else way_away(fight, plan, actor, there, yards + more, True)
        if more and has_door_ahead(plan, actor, way):
            more = 0
            for door in plan.closed_doors_to(actor, way[0]):
                use_door(fight, actor, door, True)
        walk(fight, plan, actor, leg(plan, actor, way, yards + more))
        return is_at_edge(plan, actor)

    def _run_on_line(self, fight: DarkEyeFight) -> bool:
        actor = self.actor
        goal = away_from(actor, _named_or_nearest(fight, actor, self.target)) * FAR_AWAY
        leave_melee(fight, actor, goal, movement(QUIET, actor))
        end = fight.space.toward(actor.cell, goal, movement(QUIET, actor))
        if (
            actor.status == STANDING
            and fight.switches.distances
            and not (actor.free_spent or leaves_melee(fight, actor, end))
        ):
            go(fight, actor, end)
        return not fight.low <= actor.cell <= fight.high
