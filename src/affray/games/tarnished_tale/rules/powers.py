"""What the words of a power mean in Tarnished Tale. Ability traits are powers too."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fighters import DOWN, STANDING
from affray.engine.power_rules import PowerRules
from affray.engine.powers import (
    ACTION,
    ANY_DISTANCE,
    BY_TARGET,
    BY_USER,
    DAMAGE,
    ENEMIES,
    FALLS,
    RESISTED,
    UNAFFECTED,
    Op,
    Power,
)
from affray.engine.turn_order import moved
from affray.engine.walking import enter_ground
from affray.games.tarnished_tale.rules import distance
from affray.games.tarnished_tale.rules.attack import sponges, wound
from affray.games.tarnished_tale.rules.battleground import map_of, observes
from affray.games.tarnished_tale.rules.checks import check, check_margin, roll_margin, withstands
from affray.games.tarnished_tale.rules.state import APPEARS, MANEUVER, Character, TaleFight
from affray.games.tarnished_tale.rules.wounds import is_within_help, lose_hp, regain_hp, resistance_to

MELEE_RANGE: Final = 1
MARGIN_PER_QUALITY: Final = 20
BEST_QUALITY: Final = 6


def quality_of(margin: i64) -> i64:
    return min(max((margin + MARGIN_PER_QUALITY - 1) // MARGIN_PER_QUALITY, 1), BEST_QUALITY)


def is_melee(power: Power) -> bool:
    return power.range != ANY_DISTANCE and power.range <= MELEE_RANGE


def goes_by_quality(power: Power) -> bool:
    for op in power.ops:  # noqa: SIM110 - a generator is slow when compiled
        if op.per_quality or len(op.dice) > 1 or len(op.amounts) > 1 or len(op.rounds) > 1:
            return True
    return False


@final
class TalePowers(PowerRules[Character]):
    def __init__(self, fight: TaleFight) -> None:
        super().__init__(fight)
        self.fight: Final = fight

    # Whom a power reaches.

    def reaches(self, user: Character, power: Power, target: Character) -> bool:
        """Range 1 is the melee, and each of the two who is far needs 1 more."""
        if self.fight.map is not None and target is not user:
            return observes(self.fight, user, target) and self.reaches_on_map(user, power, target)
        if power.range == ANY_DISTANCE or target is user:
            return True
        return MELEE_RANGE + self.distance(user, target) <= max(power.range, MELEE_RANGE)

    def can_be_helped(self, target: Character) -> bool:
        return is_within_help(target)

    def can_pay(self, user: Character, power: Power) -> bool:
        return user.hp - power.cost > self.fight.switches.out_at

    def set_off(self, user: Character, power: Power, other: Character | None) -> None:
        """In a maneuver phase the sides have not met, so no power turns on an enemy by itself."""
        if self.fight.phase != MANEUVER or not power.is_aimed_at_foes() or power.when == FALLS:
            super().set_off(user, power, other)

    # Using it.

    def announce(self, user: Character, power: Power, targets: list[Character]) -> None:
        if power.place >= user.profile.trait_count:
            super().announce(user, power, targets)
            return
        everyone = power.targets == ENEMIES
        whom = targets[0] if targets and not everyone and targets[0] is not user else None
        self.fight.log.event("uses", user, whom, {"trait": power.name, "all": everyone})

    def resolve(self, user: Character, power: Power, targets: list[Character]) -> None:
        if power.when == ACTION and power.is_aimed_at_foes() and targets and (is_melee(power) or user.on_map):
            distance.note_attack(self.fight, user, targets[0], not is_melee(power))
        super().resolve(user, power, targets)

    def qualities(self, user: Character, power: Power, targets: list[Character]) -> list[int]:
        """A check, a check by each target, or with both a contest. The user rolls once."""
        fight = self.fight
        margin: i64 = 1
        if power.check and power.resist:
            margin = roll_margin(fight, user, user.profile.skills[power.check])
        elif power.check:
            margin = check_margin(fight, user, user.profile.skills[power.check], "", 0, goes_by_quality(power))
            if margin <= 0:
                return [UNAFFECTED] * len(targets)
        qualities: list[int] = []
        for target in targets:
            if power.resist and target.status == STANDING and self._resists(target, power, margin):
                fight.log.event("withstands", target)
                qualities.append(RESISTED)
            else:
                qualities.append(quality_of(margin))
        return qualities

    def _resists(self, target: Character, power: Power, margin: i64) -> bool:
        skill = target.profile.skills[power.resist]
        if power.check:
            return withstands(self.fight, target, skill, margin, power.resist_modifier)
        return check_margin(self.fight, target, skill, "modifier", power.resist_modifier, False) > 0

    # Its effects.

    def roll(self, user: Character, op: Op, dice: Roll) -> i64:
        log, purpose = self.fight.log, "damage" if op.code == DAMAGE else "healing"
        total = log.base("total", self.fight.dice.total(user, purpose, dice))
        if log.on:
            log.event(purpose, user, None, {"dice": str(dice), "sum": log.sum()})
        return total

    def damage(self, user: Character, target: Character, power: Power, op: Op, dice: Roll, amount: i64) -> None:
        """Armour helps as it does against a weapon: by a sponge check."""
        fight = self.fight
        if op.per_quality:
            self.log_amount(user, target, power, dice)
        if op.what:
            amount += resistance_to(fight, target, op.what, amount)
        from_outside = target is not user or power.ownerless
        if op.armour and amount > 0 and target.profile.dr and target.status == STANDING and from_outside:
            amount -= sponges(fight, target, user)
        if target is user:
            lose_hp(fight, user, max(amount, 0))
        else:
            wound(fight, user, target, amount)
        if op.what and amount > 0:
            target.powers.note_damage(op.what)

    def heal(self, user: Character, target: Character, power: Power, dice: Roll, amount: i64) -> None:
        regain_hp(self.fight, target, amount)

    def modify(self, user: Character, target: Character, power: Power, op: Op, quality: i64) -> None:
        if op.timed_by == BY_USER:
            anchor = user.name
        else:
            anchor = target.name if op.timed_by == BY_TARGET else self.fight.place_reached()
        self.put_on(target, Effect(power.name, op.what, op.amount_at(quality), op.rounds_at(quality), anchor))

    def push(self, user: Character, target: Character, steps: i64) -> None:
        if target.status == STANDING and target.on_map:
            self._push_on_map(user, target, steps)
        elif target.status == STANDING:
            was_far = target.is_far()
            distance.fall_back(target)
            if target.is_far() and not was_far:
                self.fight.log.event("pushed", target)

    def _push_on_map(self, user: Character, target: Character, steps: i64) -> None:
        """One who is pushed into a pit is out of the fight, unless it passes a check to stop at the edge."""
        fight, field = self.fight, map_of(self.fight)
        cell = field.pushed(user, target, steps)
        if field.grid.ground(cell).is_pit():
            fight.log.event("at_the_edge", target)
            if check(fight, target, target.profile.skills["athletics"]):
                while field.grid.ground(cell).is_pit() and steps > 0:
                    steps -= 1
                    cell = field.pushed(user, target, steps)
        if cell == target.cell:
            return
        target.face(None)
        field.put(target, cell)
        fight.log.event("pushed_to", target, None, {"cell": field.layout.name(cell)})
        enter_ground(fight, target)
        if field.grid.ground(cell).is_pit() and target.status == STANDING:
            target.kept_down, target.actions = True, 0
            fight.set_status(target, DOWN, "fallen into a pit")

    def place_beside(self, user: Character, summoned: Character) -> None:
        if user.on_map:
            summoned.cell, summoned.heading = user.cell, user.heading
        summoned.set_far(user.is_far() or summoned.profile.far)

    def summon(self, user: Character, power: Power) -> None:
        """The summoned are no reinforcements, so nobody rolls initiative. They act after the user, from next round."""
        fight, wave = self.fight, self.next_wave(user, power)
        super().summon(user, power)
        for summoned in reversed(wave):
            if summoned in fight.newcomers:
                fight.newcomers.remove(summoned)
                summoned.initiative = user.initiative
                fight.reorder(moved(fight.order, summoned, user, True))
                if fight.next_order:
                    fight.next_order = moved(fight.next_order, summoned, user, True)
        for summoned in wave:
            fight.set_off(summoned, APPEARS, True)
