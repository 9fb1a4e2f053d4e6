"""The tests of a priority list or a power, such as "health below 50%"."""

from typing import Any, Final, final

from mypy_extensions import i64

from affray.engine.field import Field
from affray.engine.fighters import REMOVED, STANDING, WAITING, Fighter

# What a test measures. Health and the group are in percent.
HEALTH: Final = 0
ALLY_HEALTH: Final = 1
ENEMY_HEALTH: Final = 2
ROUND: Final = 3
ALLIES: Final = 4
ENEMIES: Final = 5
LEADERS: Final = 6
GROUP: Final = 7


def health_percent(fighter: Fighter) -> float:
    return 100.0 * float(fighter.health()) / float(max(fighter.full_health(), 1))


def _count_friends(fight: Field[Any], actor: Fighter) -> i64:
    """Those who stand on its team, itself included."""
    count: i64 = 0
    for side in fight.sides:
        if side.team == actor.side.team:
            count += len(side.standing)
    return count


def _friends(fight: Field[Any], actor: Fighter) -> list[Fighter]:
    return [other for side in fight.sides if side.team == actor.side.team for other in side.standing]


@final
class Test:
    """A condition that holds while a measure lies between two bounds, both included."""

    def __init__(self, measure: i64, least: float, most: float) -> None:
        self.measure: Final = measure
        self.least: Final = least
        self.most: Final = most
        self.group: list[Fighter] = []  # the fighters that GROUP counts

    def holds(self, fight: Field[Any], actor: Fighter) -> bool:
        return self.least <= self._value(fight, actor) <= self.most

    def _value(self, fight: Field[Any], actor: Fighter) -> float:
        if self.measure == HEALTH:
            return health_percent(actor)
        if self.measure == ROUND:
            return float(fight.round)
        if self.measure == ENEMIES:
            return float(len(actor.side.enemies))
        if self.measure == ALLIES:
            return float(_count_friends(fight, actor) - 1)
        if self.measure == LEADERS:
            return _leaders(fight.fighters, actor)
        if self.measure == GROUP:
            return _still_standing(self.group)
        watched = _friends(fight, actor) if self.measure == ALLY_HEALTH else actor.side.enemies
        lowest = health_percent(watched[0]) if watched else 100.0
        for other in watched:  # compiled, `min` of a list is slow
            lowest = min(lowest, health_percent(other))
        return lowest


def _leaders(fighters: list[Fighter], actor: Fighter) -> float:
    """How many of its side's leaders have not fallen. A side without any counts as led."""
    named, left = i64(0), i64(0)
    for other in fighters:
        if other.leader and other.side is actor.side:
            named += 1
            if other.status == STANDING or other.status == WAITING:
                left += 1
    return float(left if named else 1)


def _still_standing(group: list[Fighter]) -> float:
    """The percentage that still stands, of those who have joined the fight and were not taken out by the GM."""
    joined, left = i64(0), i64(0)
    for member in group:
        if member.status != WAITING and member.status != REMOVED:
            joined += 1
        if member.status == STANDING:
            left += 1
    return 100.0 * float(left) / float(max(joined, 1))
