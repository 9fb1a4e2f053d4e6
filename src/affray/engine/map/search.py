"""Finds the cheapest ways over a map, around those who stand on it."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.map.grid import Grid, Step
from affray.engine.map.layout import LARGE, OFF_MAP, ORDINARY

NO_WAY: Final = -1  # as a cost
UNLIMITED: Final = 1_000_000
KEEPS_DOORS_SHUT: Final = -1  # as the cost of opening one

_BLOCKED: Final = 0
_PASSABLE: Final = 1


class Goal:
    """What a search looks for."""

    def is_at(self, cell: i64) -> bool:
        raise NotImplementedError

    def least_cost_from(self, cell: i64) -> i64:
        """A cost that is never too high, and falls by at most 1 with a step. A good one saves most of the search."""
        return 0


@final
class _Cell:
    """What a search knows of a cell. A field counts only if it bears the present search's stamp."""

    def __init__(self, number: i64) -> None:
        self.number: Final = number
        self.taken: i64 = 0  # the stamp plus _BLOCKED or _PASSABLE
        self.stamp: i64 = 0
        self.best: i64 = 0  # the node by which it is cheapest


@final
class _Node:
    """A cell, and whether an odd number of diagonals led to it."""

    def __init__(self, number: i64, cell: _Cell, odd: i64) -> None:
        self.number: Final = number
        self.cell: Final = cell
        self.odd: Final = odd
        self.stamp: i64 = 0  # 1 more once it has been visited
        self.cost: i64 = 0
        self.previous: i64 = -1


@final
class _Queue:
    """It gives back its last entry first. The list never shrinks, so that no search has to ask for memory."""

    def __init__(self) -> None:
        self.nodes: Final[list[_Node]] = []
        self.length: i64 = 0

    def push(self, node: _Node) -> None:
        if self.length < len(self.nodes):
            self.nodes[self.length] = node
        else:
            self.nodes.append(node)
        self.length += 1

    def pop(self) -> _Node:
        self.length -= 1
        return self.nodes[self.length]


@final
class Search:
    """One search at a time: `begin`, mark the cells that are taken, `run`, and read the answers.

    Its numbers are fields of objects that are made once, since compiled code boxes each number that it puts in a list.
    """

    def __init__(self, grid: Grid) -> None:
        count = grid.layout.count
        self.grid: Final = grid
        self.size: i64 = ORDINARY
        self.door_cost: i64 = KEEPS_DOORS_SHUT
        self.reached: list[int] = []  # after a search without a goal: where it can stop, the cheapest first
        self._stamp: i64 = 0
        self._count: Final = count
        self._cells: Final = [_Cell(cell) for cell in range(int(count))]
        nodes = int(2 * count if grid.layout.alternate else count)
        self._nodes: Final = [_Node(node, self._cells[node % count], node // count) for node in range(nodes)]
        self._queues: Final[list[_Queue]] = []  # by rank: the cost so far plus the least that is to come
        self._highest_rank: i64 = 0

    def begin(self, size: i64, door_cost: i64) -> None:
        self.size, self.door_cost = size, door_cost
        self._stamp += 2

    def take(self, cell: i64, passable: bool) -> None:
        """Nobody can stop on this cell, and unless it is `passable` nobody can enter it."""
        marked = self._cells[cell]
        if not passable:
            marked.taken = self._stamp + _BLOCKED
        elif marked.taken < self._stamp:
            marked.taken = self._stamp + _PASSABLE

    def can_enter(self, cell: i64) -> bool:
        for part in self.grid.layout.footprint(cell, self.size):
            if self._cells[part].taken == self._stamp + _BLOCKED:
                return False
        return True

    def can_stop(self, cell: i64) -> bool:
        if self.size < LARGE:
            return self._cells[cell].taken < self._stamp
        for part in self.grid.layout.footprint(cell, self.size):  # noqa: SIM110 - a generator is slow when compiled
            if self._cells[part].taken >= self._stamp:
                return False
        return True

    def step_cost(self, step: Step, odd: i64) -> i64:
        """What a step costs after an odd (1) or even (0) number of diagonals, or NO_WAY."""
        cost = step.cost
        if step.diagonal:
            cost += odd
        if len(step.doors) > 0 and (closed := self.grid.closed_among(step.doors)):
            if self.door_cost == KEEPS_DOORS_SHUT:
                return NO_WAY
            cost += closed * self.door_cost
        return cost

    def run(self, start: i64, budget: i64, goal: Goal | None = None) -> i64:
        """Search up to a cost. Return the first cell that is a goal and can be stopped on, or OFF_MAP."""
        self.reached, self._highest_rank = [], -1
        self._queue(self._nodes[start], -1, 0, UNLIMITED, goal)
        found: i64 = OFF_MAP
        rank = self._highest_rank
        while 0 <= rank <= self._highest_rank:
            queue = self._queues[rank]
            while found == OFF_MAP and queue.length > 0:
                node = queue.pop()
                if node.stamp == self._stamp:
                    if self._arrives(node, start, goal):
                        found = node.cell.number
                    else:
                        self._go_on(node, budget, goal)
            queue.length = 0
            rank += 1
        return found

    def _arrives(self, node: _Node, start: i64, goal: Goal | None) -> bool:
        """Visit a node, and return whether the search ends there."""
        cell = node.cell
        node.stamp = self._stamp + 1
        if cell.stamp != self._stamp:
            cell.stamp, cell.best = self._stamp, node.number
            if cell.number == start or self.can_stop(cell.number):
                if goal is not None:
                    return goal.is_at(cell.number)
                self.reached.append(cell.number)
        return False

    def _go_on(self, node: _Node, budget: i64, goal: Goal | None) -> None:
        stamp, so_far, odd, nodes = self._stamp, node.cost, node.odd, self._nodes
        steps = self.grid.steps(node.cell.number, self.size)
        # A queue gives back its last entry first, and so among equals a straight step.
        for place in range(i64(len(steps)) - 1, -1, -1):
            step = steps[place]
            to = nodes[step.to + (odd ^ i64(step.diagonal)) * self._count]
            if (to.stamp >= stamp and to.cost <= so_far + step.cost) or to.cell.taken == stamp + _BLOCKED:
                continue
            cost = self.step_cost(step, odd)
            if cost != NO_WAY and so_far + cost <= budget and (self.size < LARGE or self.can_enter(step.to)):
                self._queue(to, node.number, so_far + cost, budget, goal)

    def _queue(self, node: _Node, previous: i64, cost: i64, budget: i64, goal: Goal | None) -> None:
        if node.stamp >= self._stamp and node.cost <= cost:
            return
        rank = cost
        if goal is not None:
            rank += goal.least_cost_from(node.cell.number)
            if rank > budget:
                return
        node.stamp, node.cost, node.previous = self._stamp, cost, previous
        if rank > self._highest_rank:
            self._highest_rank = rank
            while len(self._queues) <= rank:
                self._queues.append(_Queue())
        self._queues[rank].push(node)

    def cost(self, cell: i64) -> i64:
        """What the last search found that a cell costs, or NO_WAY."""
        if self._cells[cell].stamp != self._stamp:
            return NO_WAY
        return self._nodes[self._cells[cell].best].cost

    def way(self, found: i64) -> list[int] | None:
        """The path to what `run` has returned."""
        return None if found == OFF_MAP else self.path(found)

    def path(self, cell: i64) -> list[int]:
        """The cells on the way to one that the last search reached, without the start."""
        cells: list[int] = []
        node = self._nodes[self._cells[cell].best]
        while node.previous >= 0:
            cells.append(node.cell.number)
            node = self._nodes[node.previous]
        cells.reverse()
        return cells
