"""Attacks and powers, with what each does to one target. None changes during a fight."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.powers import (
    ANY_DISTANCE,
    CONDITION,
    DAMAGE,
    ENEMIES,
    HEAL,
    MODIFIER,
    PUSH,
    RESISTED,
    SUMMON,
    Op,
    Power,
)

# The quality of a check that succeeds. A power without a check has the first.
SUCCESS: Final = 1
CLEAN_SUCCESS: Final = 2

# As a power's `count`.
WHOLE_ZONE: Final = 0
EVERYONE: Final = 1000

EVERYWHERE: Final = 100  # as a power's `reach`: beyond every zone that an open way leads to


@final
class Condition:
    def __init__(self, name: str, changes: list[tuple[str, int]], rounds: i64, carried: bool) -> None:
        self.name: Final = name
        self.changes: Final = changes  # pairs of a value's name and the change to it
        self.effects: Final = changes or [("", 0)]  # a condition without changes is still shown on the fighter
        self.rounds: Final = rounds  # 0 for the rest of the fight
        self.carried: Final = carried and not rounds  # it can be taken into the next fight


@final
class Result:
    """What a power does to one target at one quality."""

    def __init__(self, name: str, ops: list[Op], quality: i64, carried: bool) -> None:
        self.damage: Final = [op for op in ops if op.code == DAMAGE]
        self.healing: Final = [op for op in ops if op.code == HEAL]
        self.lasting: Final = [op for op in ops if op.code <= HEAL and op.rounds_at(quality)]
        self.conditions: Final = _conditions(name, ops, quality, carried)
        self.push: Final[i64] = sum([int(op.amount_at(quality)) for op in ops if op.code == PUSH])
        self.pierces: Final[bool] = len(self.damage) > 0 and not [op for op in self.damage if op.armour]
        self.drains: Final[bool] = len([op for op in self.damage if op.drains]) > 0
        self.mean_damage: Final[float] = float(sum([op.mean_at(quality) for op in self.damage]))
        self.mean_healing: Final[float] = float(sum([op.mean_at(quality) for op in self.healing]))


def condition_groups(ops: list[Op]) -> list[list[Op]]:
    """The ops of each condition. Modifiers belong to the condition before them if they apply when and while it does."""
    groups: list[list[Op]] = []
    for op in ops:
        joins = len(groups) > 0 and (groups[-1][0].rounds, groups[-1][0].if_resisted) == (op.rounds, op.if_resisted)
        if op.code == MODIFIER and joins:
            groups[-1].append(op)
        elif op.code in (CONDITION, MODIFIER):
            groups.append([op])
    return groups


def _conditions(name: str, ops: list[Op], quality: i64, carried: bool) -> list[Condition]:
    """Modifiers without a condition go by the power's name."""
    conditions: list[Condition] = []
    for group in condition_groups(ops):
        first = group[0]
        changes = [(op.what, int(op.amount_at(quality))) for op in group if op.code == MODIFIER]
        title = first.what if first.code == CONDITION else name
        if title in [earlier.name for earlier in conditions]:
            title = f"{title} {len(conditions) + 1}"
        if first.code == MODIFIER or first.amount_at(quality):
            conditions.append(Condition(title, changes, first.rounds_at(quality), carried))
    return conditions


@final
class DarkPower(Power):
    """A power, or a monster's attack, which has the same form but is not among its `powers`."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.special = True  # false for an attack
        self.whole_zone = False
        self.regains: i64 = 0  # the guard that its user regains
        self.wave: list[int] = []  # whom a sheet's special summons, as indices into the fight's fighters

        # `complete` sets these.
        self.aimed = False  # at enemies
        self.count: i64 = 1  # the most targets that it has
        self.reach: i64 = 0
        self.results: list[Result] = []  # by quality, from RESISTED
        self.worst: i64 = SUCCESS  # the range of qualities that its rolls can give
        self.best: i64 = SUCCESS
        self.usual = Result(name, [], SUCCESS, False)
        self.pushes = False
        self.summons = False
        self.touches_targets = False  # it does more than summon, or leave a note

    def complete(self, carried: bool) -> "DarkPower":
        """Call this once the rest is set. With `carried`, its conditions can be taken into the next fight."""
        self.aimed = self.is_aimed_at_foes()
        self.count = self.area
        if self.whole_zone:
            self.count = WHOLE_ZONE
        elif not self.area:
            self.count = EVERYONE if self.targets == ENEMIES else 1
        self.reach = i64(EVERYWHERE) if self.range == ANY_DISTANCE else min(self.range, i64(EVERYWHERE))
        self.results = [
            Result(self.name, [op for op in self.ops if op.applies_at(quality)], quality, carried)
            for quality in range(RESISTED, CLEAN_SUCCESS + 1)
        ]
        self.worst, self.best = RESISTED if self.resist else SUCCESS, CLEAN_SUCCESS if self.check else SUCCESS
        self.usual = self.results[SUCCESS]
        self.pushes, self.summons = self.does(PUSH), self.does(SUMMON)
        self.touches_targets = len([op for op in self.ops if op.code < SUMMON]) > 0
        return self

    def can_be_halved(self) -> bool:
        return self.regains > 0 or self.pushes or self.does(DAMAGE) or self.does(HEAL)


def own(power: Power) -> DarkPower:
    assert isinstance(power, DarkPower)
    return power
