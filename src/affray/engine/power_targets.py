"""Whom a power reaches and catches."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from affray.engine.fighters import DEAD, STANDING, FighterT, are_enemies
from affray.engine.map.areas import RADIUS, area
from affray.engine.map.search import UNLIMITED
from affray.engine.measures import health_percent
from affray.engine.power_effects import PowerEffects, is_there
from affray.engine.powers import (
    ALLIES,
    ALLY,
    ANY_DISTANCE,
    ENEMIES,
    ENEMY,
    HEAL,
    OTHER,
    SELF,
    Power,
)
from affray.i18n import msg

NAME_A_TARGET: Final[str] = msg("Name the target of that power.")
NOBODY_IN_RANGE: Final[str] = msg("Nobody is within range of that power.")
ONLY_SELF: Final[str] = msg("That power works only on its user.")
_ONLY_ENEMIES: Final[str] = msg("That power can target only a standing enemy.")
ONLY_ALLIES: Final[str] = msg("That power can target only a living ally who is here.")
OUT_OF_RANGE: Final[str] = msg("The target is out of that power's range.")


@mypyc_attr(allow_interpreted_subclasses=True)
class PowerTargets(PowerEffects[FighterT]):
    # What a game may override.

    def distance(self, user: FighterT, target: FighterT) -> i64:
        if self.field.map is not None:
            return self.field.map.distance(user, target)
        return self.field.space.distance(user.cell, target.cell)

    def in_cells(self, length: i64) -> i64:
        """A power's range or length as cells of the map."""
        return length

    def reaches(self, user: FighterT, power: Power, target: FighterT) -> bool:
        if self.field.map is not None and target is not user:
            return self.reaches_on_map(user, power, target)
        return power.range == ANY_DISTANCE or target is user or self.distance(user, target) <= power.range

    def reaches_on_map(self, user: FighterT, power: Power, target: FighterT) -> bool:
        assert self.field.map is not None
        return self.field.map.reaches(user, target, self.range_in_cells(power))

    def range_in_cells(self, power: Power) -> i64:
        """A cone or a line reaches as far as it is long. So does a radius around the user."""
        if power.shape and (power.shape != RADIUS or (power.range == ANY_DISTANCE and power.targets >= ALLIES)):
            return max(self.in_cells(power.length), 1)
        if power.range == ANY_DISTANCE:
            return UNLIMITED
        return max(self.in_cells(power.range), 1)

    def can_be_helped(self, target: FighterT) -> bool:
        return is_there(target)

    # The same in every game.

    def candidates(self, user: FighterT, power: Power) -> list[FighterT]:
        """The enemies or the allies within range, in file order. Allies who are down count only for healing."""
        if power.is_aimed_at_foes():
            return [enemy for enemy in user.side.enemies if self.reaches(user, power, enemy)]
        heals = power.does(HEAL)
        return [
            other
            for other in self.field.fighters
            if (other.status == STANDING or (heals and other is not user and self.can_be_helped(other)))
            and not are_enemies(user, other)
            and self.reaches(user, power, other)
        ]

    def targets(self, user: FighterT, power: Power, named: FighterT | None) -> list[FighterT]:
        """Whom the power catches. An area takes in those nearest to the one named, or else to the user."""
        if power.targets == SELF:
            return [user]
        if power.shape and self._measures_areas():
            return self._in_area(user, power, named)
        if power.targets in (ENEMIES, ALLIES):
            caught = self.candidates(user, power)
            return self._nearest(user, named, caught, power.area) if power.area else caught
        if named is None and power.targets == ALLY:
            named = user
        elif named is None and power.targets == ENEMY and len(user.side.enemies) == 1:
            named = user.side.enemies[0]
        if named is None:
            return []
        return self._nearest(user, named, self.candidates(user, power), power.area) if power.area > 1 else [named]

    def _measures_areas(self) -> bool:
        return self.field.map is not None and self.field.map.zones is None

    def area_cells(self, user: FighterT, power: Power, named: FighterT | None) -> set[int]:
        """The cells of the map that the power covers. Empty if it has no area there."""
        if power.targets == SELF or not power.shape or not self._measures_areas():
            return set()
        aim = self._aim(user, power, named)
        return set() if aim is None else self._cells_aimed_at(user, power, aim)

    def _aim(self, user: FighterT, power: Power, named: FighterT | None) -> FighterT | None:
        around_user = power.shape == RADIUS and power.range == ANY_DISTANCE and power.targets >= ALLIES
        if around_user or (named is None and not power.is_aimed_at_foes()):
            return user
        if named is not None:
            return named
        in_range = self.candidates(user, power)
        return self._nearest(user, None, in_range, 1)[0] if in_range else None

    def _cells_aimed_at(self, user: FighterT, power: Power, aim: FighterT) -> set[int]:
        field = self.field.map
        assert field is not None
        length = max(self.in_cells(power.length), 1)
        return {
            cell
            for part in self._origins(user, power, aim)
            for cell in area(field.grid, power.shape, length, part, part if power.shape == RADIUS else aim.cell)
        }

    def _in_area(self, user: FighterT, power: Power, named: FighterT | None) -> list[FighterT]:
        """A harmful area catches friends too, but not its user unless that aims it at others close by."""
        field, aim = self.field.map, self._aim(user, power, named)
        assert field is not None
        if aim is None:
            return []
        cells = self._cells_aimed_at(user, power, aim)
        harms = power.is_aimed_at_foes()
        caught = [
            one
            for one in self.field.fighters
            if one.status == STANDING
            and not (one.unnoticed and one is not aim)
            and (not (one is user and (aim is user or power.shape != RADIUS)) if harms else not are_enemies(user, one))
            and not cells.isdisjoint(field.cells_of(one))
        ]
        return [aim, *[one for one in caught if one is not aim]] if aim in caught else caught

    def _origins(self, user: FighterT, power: Power, aim: FighterT) -> list[int]:
        """Where an area starts. A big user breathes from its nearest cell, and has a radius around its whole body."""
        field = self.field.map
        assert field is not None
        if power.shape == RADIUS:
            return field.cells_of(user) if aim is user else [aim.cell]
        return [min([(int(field.layout.distance(part, aim.cell)), part) for part in field.cells_of(user)])[1]]

    def _nearest(self, user: FighterT, named: FighterT | None, among: list[FighterT], most: i64) -> list[FighterT]:
        centre = user if named is None else named
        ranked = sorted([(int(self.distance(centre, one)), at) for at, one in enumerate(among) if one is not named])
        others = [among[at] for _, at in ranked]
        return (others if named is None else [named, *others])[: int(most)]

    def own_choice(self, user: FighterT, power: Power, other: FighterT | None) -> list[FighterT]:
        """The targets of a power that nobody aims: the nearest enemy, or the ally who is worst off."""
        if power.targets == OTHER:
            there = other is not None and other.status <= DEAD and self.reaches(user, power, other)
            return self.targets(user, power, other) if there else []
        if power.targets not in (ENEMY, ALLY):
            return self.targets(user, power, None)
        among = self.candidates(user, power)
        if not among:
            return []
        if power.targets == ENEMY:
            return self.targets(user, power, self._nearest(user, None, among, 1)[0])
        return self.targets(user, power, min(among, key=health_percent))

    def target_refusal(self, user: FighterT, power: Power, named: FighterT | None) -> str:
        targets = self.targets(user, power, named)
        if not targets:
            return NAME_A_TARGET if power.targets in (ENEMY, OTHER) else NOBODY_IN_RANGE
        if named is None and power.shape and self._measures_areas():
            foes = [target for target in targets if are_enemies(user, target)]
            return "" if foes or not power.is_aimed_at_foes() else NOBODY_IN_RANGE
        target = targets[0] if named is None else named
        if power.targets == SELF:
            return "" if target is user else ONLY_SELF
        if power.is_aimed_at_foes() and not (target.status == STANDING and are_enemies(user, target)):
            return _ONLY_ENEMIES
        if not power.is_aimed_at_foes() and (are_enemies(user, target) or not self.can_be_helped(target)):
            return ONLY_ALLIES
        return "" if self.reaches(user, power, target) else OUT_OF_RANGE
