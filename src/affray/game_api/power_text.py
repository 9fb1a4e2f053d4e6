"""Says what a power does, for the builder and for stat blocks. A game overrides the words that are its own."""

from collections.abc import Callable, Iterator, Sequence

from affray.engine import powers
from affray.engine.fighters import Fighter
from affray.engine.map.areas import CONE, LINE, RADIUS
from affray.engine.powers import Op, Power
from affray.game_api.requirements import worded_tests
from affray.game_api.stat_blocks import Item
from affray.i18n import DiceText, Joined, Label, msg, or_list, plural

_WHEN = {
    powers.FIGHT_STARTS: msg("Fires when it enters the fight."),
    powers.ROUND_STARTS: msg("Fires as each round starts."),
    powers.ROUND_ENDS: msg("Fires as each round ends."),
    powers.TURN_STARTS: msg("Fires as its turn starts."),
    powers.HITS: msg("Fires when it hits."),
    powers.IS_HIT: msg("Fires when it is hit."),
    powers.FALLS: msg("Fires when it falls."),
    powers.ALLY_FALLS: msg("Fires when an ally falls."),
    powers.BY_RULE: msg("Fires when it hits."),
}
_TARGETS = {
    powers.SELF: msg("itself"),
    powers.ALLY: msg("an ally"),
    powers.ENEMY: msg("an enemy"),
    powers.ALLIES: msg("all allies"),
    powers.ENEMIES: msg("all enemies"),
}
_SHAPES: dict[int, Callable[..., str]] = {
    RADIUS: lambda length: msg("On a map: a radius of {length}.", length=length),
    CONE: lambda length: msg("On a map: a cone of {length}.", length=length),
    LINE: lambda length: msg("On a map: a line of {length}.", length=length),
}
_OTHER = {powers.IS_HIT: msg("the attacker"), powers.ALLY_FALLS: msg("the one who fell")}


class PowerText:
    # What a game may override.

    def within(self, distance: int) -> str:
        return msg("within {distance}", distance=distance)

    def length(self, length: int) -> str:
        return str(length)

    def pushes(self, distance: int) -> str:
        return msg("driven back {distance}", distance=distance)

    def damage(self, dice: str, kind: str) -> str:
        if kind:
            return msg("{dice} {kind} damage", dice=dice, kind=Label(kind))
        return msg("{dice} damage", dice=dice)

    def healing(self, dice: str) -> str:
        return msg("{dice} healing", dice=dice)

    def condition(self, op: Op) -> str:
        return Joined(["" if op.amounts == [1] else signed(op.amounts), Label(op.what)])

    def modifier(self, op: Op) -> str:
        return Joined([signed(op.amounts), Label(op.what)])

    def rolls(self, power: Power) -> Iterator[str]:
        """Sentences on the user's check and the targets' resistance."""
        if power.check:
            yield msg("It needs a check on {skill}.", skill=Label(power.check))
        if power.resist:
            yield msg("Resisted with {skill}.", skill=resistance_text(power))

    def cost(self, user: Fighter, power: Power, target: Fighter) -> int:
        """What the user pays if it names no cost."""
        return power.cost

    # The same in every game.

    def item(self, power: Power) -> Item:
        """The power as a line of a stat block."""
        return Item(Label(power.name), self.price(power), self.what_it_does(power))

    def sentence(self, power: Power) -> str:
        price = self.price(power)
        return Joined([self.what_it_does(power), Joined(["(", price, ")"], "") if price else ""])

    def price(self, power: Power) -> str:
        parts = [
            plural("{count} action", "{count} actions", power.actions) if power.when == powers.ACTION else "",
            Joined([str(power.cost), Label(power.pool)]) if power.cost else "",
            plural("{count} use", "{count} uses", power.uses) if power.uses else "",
            plural("once in {count} round", "once in {count} rounds", power.recharge) if power.recharge else "",
        ]
        return Joined(parts, ", ")

    def price_between_fights(self, user: Fighter, power: Power, patient: Fighter) -> str:
        """Actions and recharging do not count then."""
        cost, left = self.cost(user, power, patient), user.powers.uses_left[power.place]
        parts = [
            Joined([str(cost), Label(power.pool)]) if cost else "",
            plural("{count} use left", "{count} uses left", left) if power.uses else "",
        ]
        return Joined(parts, ", ")

    def what_it_does(self, power: Power, whom: str = "") -> str:
        """`whom` names the targets of a power that has no user."""
        usual = [op for op in power.ops if op.code < powers.SUMMON and not op.if_resisted]
        lesser = [op for op in power.ops if op.code < powers.SUMMON and op.if_resisted]
        affects = msg("Affects {targets}: {effects}.", effects=self.effects(usual), targets=whom or self.whom(power))
        return Joined(
            [
                self._when(power),
                affects if usual else "",
                *(msg("Summons {fighters}.", fighters=op.what) for op in power.ops if op.code == powers.SUMMON),
                *(_as_sentence(op.what) for op in power.ops if op.code == powers.NOTE),
                *self.rolls(power),
                msg("If resisted: {effects}.", effects=self.effects(lesser)) if lesser else "",
                *self._limits(power),
            ]
        )

    def _when(self, power: Power) -> str:
        if not power.weapon:
            return _WHEN.get(power.when, "")
        weapon = Label(power.weapon)
        if power.when == powers.IS_HIT:
            return msg("Fires when it is hit with {weapon}.", weapon=weapon)
        return msg("Fires when it hits with {weapon}.", weapon=weapon)

    def whom(self, power: Power) -> str:
        whom = _OTHER.get(power.when, msg("the one hit")) if power.targets == powers.OTHER else _TARGETS[power.targets]
        if power.area and power.targets == powers.OTHER:
            whom = msg("{target} and the {count} nearest", target=whom, count=power.area - 1)
        elif power.area and power.is_aimed_at_foes():
            whom = plural("{count} enemy", "up to {count} enemies", power.area)
        elif power.area:
            whom = plural("{count} ally", "up to {count} allies", power.area)
        limited = power.range != powers.ANY_DISTANCE and power.targets != powers.SELF
        return Joined([whom, self.within(power.range) if limited else ""])

    def _limits(self, power: Power) -> Iterator[str]:
        if power.shape:
            yield _SHAPES[power.shape](length=self.length(power.length))
        if tests := worded_tests(power.requirement):
            yield msg("Only if {test}.", test=tests)
        if power.chance < 100:
            yield msg("It works {percent}% of the time.", percent=power.chance)
        if power.unless_hurt_by:
            yield msg("Not in a round in which it took {kind} damage.", kind=or_list(map(Label, power.unless_hurt_by)))

    def effects(self, ops: Sequence[Op]) -> str:
        return Joined([self.effect(op) for op in ops], ", ")

    def effect(self, op: Op) -> str:
        if op.code == powers.PUSH:
            return self.pushes(op.amounts[0])
        rounds = rounds_text(op.rounds)
        if op.code > powers.HEAL:
            text = self.condition(op) if op.code == powers.CONDITION else self.modifier(op)
            details = [rounds]
        else:
            dice: str = Joined([DiceText(str(roll)) for roll in op.dice], "/")
            if op.per_quality:
                dice = msg("{dice} {amount:+} per QL", dice=dice, amount=op.per_quality)
            text = self.healing(dice) if op.code == powers.HEAL else self.damage(dice, op.what)
            details = [
                msg("ignores armour") if op.code == powers.DAMAGE and not op.armour else "",
                msg("heals the user as much") if op.code == powers.DAMAGE and op.drains else "",
                msg("again at the end of {rounds}", rounds=rounds) if rounds else "",
            ]
        return msg("{name} ({details})", name=text, details=Joined(details, ", ")) if any(details) else text


def _as_sentence(note: str) -> str:
    return Joined([Label(note), "." if note[-1:].isalnum() else ""], "")


def resistance_text(power: Power) -> str:
    return Joined([Label(power.resist), f"{power.resist_modifier:+}" if power.resist_modifier else ""])


def signed(amounts: Sequence[int]) -> str:
    return "/".join(f"{amount:+}" for amount in amounts)


def rounds_text(rounds: Sequence[int]) -> str:
    if len(set(rounds)) > 1:
        return msg("{counts} rounds by QL", counts="/".join(map(str, rounds)))
    return plural("{count} round", "{count} rounds", rounds[0]) if rounds[0] else ""
