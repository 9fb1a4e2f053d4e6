"""Moving on a map, with all that can interrupt a move, and using a door."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine import map_moves
from affray.engine.fighters import STANDING, are_enemies
from affray.engine.map.kept_ways import Avoided
from affray.engine.map.layout import OFF_MAP
from affray.engine.walking import end_move, take_step
from affray.games.tarnished_tale.rules.attack import attack
from affray.games.tarnished_tale.rules.battleground import (
    could_be_threatened,
    is_threatened,
    map_of,
    may_strike_freely,
    planner_of,
    threatens,
)
from affray.games.tarnished_tale.rules.conditions import PINNED, STUNNED, suffers
from affray.games.tarnished_tale.rules.distance import IS_PINNED
from affray.games.tarnished_tale.rules.moves.actions import Movement
from affray.games.tarnished_tale.rules.opening import look_for_hidden
from affray.games.tarnished_tale.rules.state import ATTACKS, ENTERS, IN_REACH, MOVES, SEEN, Character, TaleFight
from affray.games.tarnished_tale.rules.stealth import could_reveal
from affray.i18n import msg

_WHERE_TO: Final[str] = msg("Name a cell or a fighter to move to, as in: move D4.")
_NO_SPEED: Final[str] = msg("This fighter has no speed, and cannot move.")
_THERE_ALREADY: Final[str] = msg("This fighter is there already.")
_NO_WAY: Final[str] = msg("No free way leads there.")
_WHEREABOUTS: Final[str] = msg("You do not know where that fighter is.")


@final
class Walk(Movement):
    """A move to a cell. With `toward`, or up to a fighter, it covers as much of the way as it can."""

    def __init__(
        self,
        actor: Character,
        cell: int | None = None,
        target: Character | None = None,
        toward: bool = False,
        facing: int | None = None,
    ) -> None:
        super().__init__(actor)
        self.cell, self.target, self.toward, self.facing = cell, target, toward, facing

    def _whole_way(self, fight: TaleFight) -> list[int] | None:
        actor, target, cell = self.actor, self.target, self.cell
        if cell is not None:
            return planner_of(fight).way_to(actor, cell)
        there = OFF_MAP if target is None else known_cell(actor, target)
        if target is None or there == OFF_MAP:
            return None
        weapon = actor.profile.melee_weapon
        steps: i64 = 1
        if weapon is not None and are_enemies(actor, target):
            steps = weapon.reach
        way = map_of(fight).way_into_reach(actor, there, target.size, steps)
        return map_of(fight).way_if_empty(actor, there, target.size, steps) if way is None else way

    def way(self, fight: TaleFight) -> list[int]:
        """The cells that the move goes through."""
        actor, whole = self.actor, self._whole_way(fight)
        if not whole:
            return []
        return safest(fight, actor, planner_of(fight).stretch(actor, whole, actor.profile.speed))

    def rule_refusal(self, fight: TaleFight) -> str:
        actor, target, cell = self.actor, self.target, self.cell
        if (cell is None) == (target is None):
            return _WHERE_TO
        if refusal := immobility(actor):
            return refusal
        if target is not None and known_cell(actor, target) == OFF_MAP:
            return _WHEREABOUTS
        whole = self._whole_way(fight)
        if target is actor or (whole is not None and not whole):
            return _THERE_ALREADY
        if whole is None:
            return _NO_WAY
        walked = planner_of(fight).stretch(actor, whole, actor.profile.speed)
        if cell is not None and not self.toward and len(walked) < len(whole):
            return msg(
                "The way to {cell} costs {cost}, and a move covers {speed}. To go part of it: move toward {cell}.",
                cell=map_of(fight).layout.name(cell),
                cost=map_of(fight).cost(actor, whole),
                speed=actor.profile.speed,
            )
        return "" if walked else _NO_WAY

    def take(self, fight: TaleFight) -> None:
        way, facing = self.way(fight), self.facing
        cell = self.cell
        if cell is not None and not self.toward and not (way and way[-1] == cell):  # the GM has forced it
            way = self._whole_way(fight) or []
        if walk(fight, self.actor, way) and facing is not None:
            self.actor.heading = facing


def immobility(character: Character) -> str:
    """Why it cannot move at all; empty if it can."""
    if suffers(character, PINNED):
        return IS_PINNED
    return "" if character.profile.speed else _NO_SPEED


def known_cell(mover: Character, other: Character) -> i64:
    if not are_enemies(mover, other):
        return other.cell
    if other.status != STANDING:
        return other.cell
    return other.seen_at[mover.side.team]


def is_dangerous(fight: TaleFight, mover: Character, way: list[int]) -> bool:
    """Whether the mover can foresee a free attack or a ground's power between the two ends of a way."""
    field = map_of(fight)
    grid = field.grid
    if not (grid.has_powers or could_be_threatened(fight, mover, i64(len(way)) - 1)):
        return False
    for place in range(i64(len(way)) - 1):
        cell: i64 = way[place]
        if (grid.has_powers and field.is_known_hazard(mover, cell)) or is_threatened(fight, mover, cell):
            return True
    return False


@final
class _Dangers(Avoided):
    """The cells between the two ends of a move on which the mover can foresee a free attack or a ground's power."""

    def __init__(self, fight: TaleFight, mover: Character, end: i64) -> None:
        self.fight: Final = fight
        self.mover: Final = mover
        self.end: Final = end
        self.strikers: Final[list[Character]] = []
        field, speed = map_of(fight), mover.profile.speed
        near = field.layout.within(mover.cell, speed) if field.grid.has_powers else []
        self.hazards: Final = [cell for cell in near if field.is_known_hazard(mover, cell) and self._is_between(cell)]
        key = self.hazards.copy()
        for enemy in mover.side.enemies:
            weapon = enemy.profile.melee_weapon
            if weapon is None or field.distance(mover, enemy) > speed + weapon.reach:
                continue
            if may_strike_freely(fight, enemy, mover) and planner_of(fight).in_sight(mover, enemy):
                self.strikers.append(enemy)
                key.append(~(((weapon.reach << 16 | enemy.cell) << 3 | enemy.heading) << 2 | enemy.size))
        super().__init__(key)

    def cells(self) -> list[int]:
        cells = self.hazards.copy()
        for enemy in self.strikers:
            weapon = enemy.profile.melee_weapon
            assert weapon is not None
            for cell in map_of(self.fight).layout.within(enemy.cell, weapon.reach + max(enemy.size - 1, 0)):
                if threatens(self.fight, enemy, cell, 1) and self._is_between(cell):
                    cells.append(cell)
        return cells

    def _is_between(self, cell: i64) -> bool:
        field, mover = map_of(self.fight), self.mover
        return not (field.overlap(cell, 1, self.end, mover.size) or field.overlap(cell, 1, mover.cell, mover.size))


def safest(fight: TaleFight, mover: Character, way: list[int]) -> list[int]:
    """The way itself, or if it is dangerous, a safe one to the same cell that one move covers."""
    if not is_dangerous(fight, mover, way):
        return way
    safe = planner_of(fight).way_around(mover, way[-1], mover.profile.speed, _Dangers(fight, mover, way[-1]))
    return way if safe is None else safe


def walk(fight: TaleFight, mover: Character, way: list[int]) -> bool:
    """Go along a way, step by step. Return whether nothing has stopped the mover."""
    field, phase, start = map_of(fight), fight.phase, mover.cell
    mover.face(None)
    if mover.obscured:
        mover.concealed = True  # until it comes into sight and loses the contest
    goes_on = True
    searched: i64 = -2  # the map's count of changes at the last search for the hidden
    exposed = len(way) > 1 and (fight.holding or could_be_threatened(fight, mover, i64(len(way)) - 1))
    for cell in way:
        here = mover.cell
        if exposed and not mover.concealed:
            _give_free_attacks(fight, mover)
        goes_on = _can_go_on(fight, mover, here, phase) and _step(fight, mover, cell, start)
        if goes_on:
            only_stepped, searched = field.change_count == searched + 1, field.change_count
            if not only_stepped or could_reveal(fight, mover):
                look_for_hidden(fight)
            if fight.holding:
                _set_off_by_step(fight, mover)
            goes_on = _can_go_on(fight, mover, cell, phase)
        if not goes_on:
            break
    if mover.obscured:
        mover.concealed = False
    end_move(fight, mover, start)
    field.turn_opens(mover)  # a search need not come back to what is in sight from here
    return goes_on


def _can_go_on(fight: TaleFight, mover: Character, cell: i64, phase: i64) -> bool:
    if mover.status != STANDING or mover.cell != cell or fight.phase != phase or fight.over:
        return False
    return not (mover.effects and (suffers(mover, PINNED) or suffers(mover, STUNNED)))


def _step(fight: TaleFight, mover: Character, cell: i64, start: i64) -> bool:
    if take_step(fight, mover, cell, start):
        return True
    blocker = map_of(fight).blocker(mover, cell)
    if blocker is not None and mover.status == STANDING:
        look_for_hidden(fight, [one for one in (mover, blocker) if one.concealed])
    return False


def _set_off_by_step(fight: TaleFight, mover: Character) -> None:
    fight.set_off(mover, SEEN, True)
    fight.set_off(mover, IN_REACH, True)
    fight.set_off(mover, ENTERS, True)
    fight.set_off(mover, MOVES, False)


def _give_free_attacks(fight: TaleFight, mover: Character) -> None:
    cell = mover.cell
    for enemy in fight.fighters:
        if not are_enemies(enemy, mover) or enemy.status != STANDING or enemy.unnoticed:
            continue
        weapon = enemy.profile.melee_weapon
        if weapon is not None and threatens(fight, enemy, cell, mover.size) and may_strike_freely(fight, enemy, mover):
            if mover.status != STANDING or mover.cell != cell:
                return
            enemy.struck_freely = True
            fight.log.event("free_attack", enemy, mover)
            attack(fight, enemy, mover, weapon)
            fight.set_off(enemy, ATTACKS, True)
            fight.set_off(enemy, ATTACKS, False)


class DoorAction(Movement):
    """Using a door without going through it takes a move."""

    def __init__(self, actor: Character, cell: int | None = None) -> None:
        super().__init__(actor)
        self.cell = cell

    def use(self) -> map_moves.UseDoor:
        raise NotImplementedError

    def rule_refusal(self, fight: TaleFight) -> str:
        return self.use().refusal(fight)

    def take(self, fight: TaleFight) -> None:
        self.use().make(fight)
        look_for_hidden(fight)
        fight.set_off(self.actor, SEEN, True)


@final
class OpenDoor(DoorAction):
    def use(self) -> map_moves.UseDoor:
        return map_moves.OpenDoor(self.actor, self.cell)


@final
class ShutDoor(DoorAction):
    def use(self) -> map_moves.UseDoor:
        return map_moves.ShutDoor(self.actor, self.cell)
