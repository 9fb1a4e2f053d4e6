"""What a power does to its targets. Each game overrides the steps that its own rules decide."""

from typing import Final, Generic

from mypy_extensions import i64, mypyc_attr

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.field import Field
from affray.engine.fighters import DOWN, STANDING, WAITING, Fighter, FighterT, are_enemies, is_absent
from affray.engine.powers import (
    BY_TARGET,
    BY_USER,
    CONDITION,
    DAMAGE,
    HEAL,
    MODIFIER,
    NOTE,
    PUSH,
    SUMMON,
    Op,
    Power,
)


@mypyc_attr(allow_interpreted_subclasses=True)
class PowerEffects(Generic[FighterT]):
    def __init__(self, field: Field[FighterT]) -> None:
        self.field: Final = field

    # What a game may override.

    def roll(self, user: FighterT, op: Op, dice: Roll) -> i64:
        return self.field.dice.total(user, "damage" if op.code == DAMAGE else "healing", dice)

    def damage(self, user: FighterT, target: FighterT, power: Power, op: Op, dice: Roll, amount: i64) -> None:
        """Deal damage that has just been summed in the log, less resistance and armour."""
        field = self.field
        amount = max(amount + field.resistance(target, op.what, amount), 0)
        self.log_amount(user, target, power, dice)
        user.dealt += amount
        field.hurt(target, amount)
        if amount:
            target.powers.note_damage(op.what)

    def heal(self, user: FighterT, target: FighterT, power: Power, dice: Roll, amount: i64) -> None:
        """Give back health that has just been summed in the log."""
        self.log_amount(user, target, power, dice)
        self.field.heal(target, max(amount, 0))

    def afflict(self, user: FighterT, target: FighterT, power: Power, op: Op, quality: i64) -> None:
        """Give the target a condition."""
        self.modify(user, target, power, op, quality)

    def modify(self, user: FighterT, target: FighterT, power: Power, op: Op, quality: i64) -> None:
        anchor = user.name if op.timed_by == BY_USER else target.name if op.timed_by == BY_TARGET else None
        anchor = self.field.anchor() if anchor is None else anchor
        self.put_on(target, Effect(power.name, op.what, op.amount_at(quality), op.rounds_at(quality), anchor))

    def push(self, user: FighterT, target: FighterT, steps: i64) -> None:
        """Drive the target away from the user. Where everyone stands on one spot, nothing happens."""

    def place_beside(self, user: FighterT, summoned: FighterT) -> None:
        summoned.cell = user.cell

    def land(self, target: FighterT) -> None:
        """Between fights, deal the damage that in this game is only laid down until the round ends."""

    # The same in every game.

    def take_effect(self, user: FighterT, power: Power, targets: list[FighterT], qualities: list[int]) -> None:
        """Apply each effect to each target at its quality. Dice are rolled first, and once for all targets."""
        totals: list[int] = []  # for each effect that has dice, one for each target
        for op in power.ops:
            if op.code <= HEAL:
                self._roll_for_all(user, op, qualities, totals)
        for place in range(i64(len(targets))):
            quality: i64 = qualities[place]
            rolled_at = place
            for op in power.ops:
                rolled: i64 = 0
                if op.code <= HEAL:
                    rolled = totals[rolled_at]
                    rolled_at += len(qualities)
                if op.code < SUMMON and op.applies_at(quality):
                    self.apply(user, targets[place], power, op, quality, rolled)
        self.summon_and_note(user, power, qualities)

    def summon_and_note(self, user: FighterT, power: Power, qualities: list[int]) -> None:
        """Apply the effects that have no target."""
        for op in power.ops:
            if op.code >= SUMMON and any([op.applies_at(quality) for quality in qualities]):  # noqa: C419
                if op.code == SUMMON:
                    self.summon(user, power)
                elif op.code == NOTE and self.field.log.on:
                    self.field.log.event("power_note", user, None, {"power": power.name, "note": op.what})

    def _roll_for_all(self, user: FighterT, op: Op, qualities: list[int], totals: list[int]) -> None:
        """Append a total for each quality. Those that have the same dice share a roll."""
        start: i64 = len(totals)
        for place in range(i64(len(qualities))):
            quality: i64 = qualities[place]
            if not op.applies_at(quality):
                totals.append(0)
                continue
            dice, first = op.dice_at(quality), i64(0)
            while not (op.applies_at(qualities[first]) and op.dice_at(qualities[first]) is dice):
                first += 1
            totals.append(totals[start + first] if first < place else int(self.roll(user, op, dice)))

    def apply(self, user: FighterT, target: FighterT, power: Power, op: Op, quality: i64, rolled: i64) -> None:
        """Apply one effect to one target. `rolled` is the total of its dice, if it has any."""
        if not is_there(target):
            return
        if op.code <= HEAL:
            self._change_health(user, target, power, op, quality, rolled)
            if not op.rounds_at(quality) or not is_there(target):
                return
            if op.code != DAMAGE or target.resistances.get(op.what) != 0:  # it is not immune
                self.repeat_later(user, target, power, op, quality)
        elif op.code == CONDITION:
            self.afflict(user, target, power, op, quality)
        elif op.code == MODIFIER:
            self.modify(user, target, power, op, quality)
        elif op.code == PUSH and target is not user:
            self.push(user, target, op.amount_at(quality))

    def _change_health(self, user: FighterT, target: FighterT, power: Power, op: Op, quality: i64, rolled: i64) -> None:
        log = self.field.log
        amount = log.base("total", rolled) + log.term("quality level", op.per_quality * quality)
        if op.code == HEAL:
            self.heal(user, target, power, op.dice_at(quality), amount)
            return
        before, dealt = target.health(), user.dealt
        self.damage(user, target, power, op, op.dice_at(quality), amount)
        if not are_enemies(user, target):
            user.dealt = dealt
        drained = before - target.health()
        if op.drains and drained > 0 and target is not user and _can_regain(user):
            self.field.heal(user, drained)

    def log_amount(self, user: FighterT, target: FighterT, power: Power, dice: Roll) -> None:
        log = self.field.log
        if log.on:
            log.event("power_roll", user, target, {"power": power.name, "dice": str(dice), "sum": log.sum()})

    def put_on(self, target: FighterT, effect: Effect) -> None:
        """Add a power's effect. Of two uses of one power the stronger holds, or else the longer."""
        for earlier in target.effects:
            if earlier.name == effect.name and earlier.on == effect.on and earlier.repeats == effect.repeats:
                stronger = abs(int(earlier.amount)) - abs(int(effect.amount))
                if stronger > 0 or (not stronger and effect.rounds and not 0 < earlier.rounds <= effect.rounds):
                    self.field.log.event("adds_nothing", target, None, {"spell": effect.name})
                    return
                target.effects.remove(earlier)
                break
        if effect.amount or effect.source:
            self.field.add_effect(target, effect)

    def repeat_later(self, user: FighterT, target: FighterT, power: Power, op: Op, quality: i64) -> None:
        if power.ownerless:  # no rounds are to come, so it runs its course now
            for _ in range(op.rounds_at(quality)):
                self.land(target)
                self._come_again(user, target, power, op, quality)
            return
        effect = Effect(power.name, "", quality, op.rounds_at(quality))
        effect.source, effect.repeats = user.name, user.powers.repeating.index((power, op))
        self.put_on(target, effect)

    def repeat_effects(self) -> None:
        """Let lasting damage and healing come again, as a round ends. It goes on when its source has fallen."""
        for target in self.field.fighters:
            for effect in list(target.effects) if target.effects else target.effects:
                if effect.source and not self.field.over:
                    self.repeat(target, effect)

    def repeat(self, target: FighterT, effect: Effect) -> None:
        user = self.source_of(effect)
        if user is not None and effect in target.effects:
            power, op = user.powers.repeating[effect.repeats]
            self._come_again(user, target, power, op, effect.amount)

    def _come_again(self, user: FighterT, target: FighterT, power: Power, op: Op, quality: i64) -> None:
        if is_there(target):
            if self.field.log.on:
                self.field.log.event("power_repeats", target, None, {"power": power.name})
            self._change_health(user, target, power, op, quality, self.roll(user, op, op.dice_at(quality)))

    def source_of(self, effect: Effect) -> FighterT | None:
        """Whose power a repeating effect comes from. None if the GM has since taken the power off the sheet."""
        for fighter in self.field.fighters:
            if fighter.name == effect.source and effect.repeats < len(fighter.powers.repeating):
                return fighter
        return None

    def next_wave(self, user: FighterT, power: Power) -> list[FighterT]:
        """Those whom the power would summon now."""
        for wave in user.summons.get(power.name, []):
            waiting = [self.field.fighters[number] for number in wave if self.field.fighters[number].status == WAITING]
            if waiting:
                return waiting
        return []

    def summon(self, user: FighterT, power: Power) -> None:
        for summoned in self.next_wave(user, power):
            summoned.side = user.side
            self.place_beside(user, summoned)
            self.field.arrive(summoned)


def is_there(fighter: Fighter) -> bool:
    """Whether a power can still affect the fighter."""
    return fighter.status == STANDING or (fighter.status == DOWN and not is_absent(fighter))


def _can_regain(fighter: Fighter) -> bool:
    return fighter.status == STANDING and fighter.health() < fighter.full_health()


def has_effect_of(power: Power, target: Fighter) -> bool:
    for effect in target.effects:  # noqa: SIM110 - a generator is slow when compiled
        if effect.name == power.name:
            return True
    return False
