"""What an attack or a power does, in this game's words."""

from collections.abc import Iterator, Sequence

from affray.engine.powers import CONDITION, DAMAGE, MODIFIER, Op, Power
from affray.game_api.power_text import PowerText, resistance_text, rounds_text
from affray.games.fear_the_dark.rules.power_data import condition_groups, own
from affray.i18n import Joined, Label, msg, plural


class DarkPowerText(PowerText):
    def within(self, distance: int) -> str:
        return plural("within {count} zone", "within {count} zones", distance) if distance else msg("in its own zone")

    def pushes(self, distance: int) -> str:
        return plural("pushed back {count} zone", "pushed back {count} zones", distance)

    def damage(self, dice: str, kind: str) -> str:
        if kind:
            return msg("a threat of {dice} ({kind})", dice=dice, kind=Label(kind))
        return msg("a threat of {dice}", dice=dice)

    def healing(self, dice: str) -> str:
        return msg("regains {amount} guard", amount=dice)

    def effects(self, ops: Sequence[Op]) -> str:
        others = [self.effect(op) for op in ops if op.code not in (CONDITION, MODIFIER)]
        return Joined([*others, *map(self._condition, condition_groups(list(ops)))], ", ")

    def _condition(self, group: list[Op]) -> str:
        changes, rounds = [self.modifier(op) for op in group if op.code == MODIFIER], rounds_text(group[0].rounds)
        name: str = Label(group[0].what) if group[0].code == CONDITION else Joined(changes, ", ")
        details = [*changes, rounds] if group[0].code == CONDITION else [rounds]
        return msg("{name} ({details})", name=name, details=Joined(details, ", ")) if any(details) else name

    def whom(self, power: Power) -> str:
        if not own(power).whole_zone or not power.range:
            return super().whom(power)
        return Joined([msg("all enemies in one zone"), self.within(power.range) if power.range > 0 else ""])

    def rolls(self, power: Power) -> Iterator[str]:
        if own(power).regains:
            yield msg("The monster regains {amount} guard.", amount=own(power).regains)
        if any(op.code == DAMAGE and not op.armour for op in power.ops):
            yield msg("No defence reduces it.")
        if power.check:
            yield msg("It needs a check on {skill}.", skill=Label(power.check))
        if power.resist:
            yield msg("Each target makes a save on {attribute}.", attribute=resistance_text(power))


TEXT = DarkPowerText()
