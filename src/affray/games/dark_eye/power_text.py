"""What a power does, in The Dark Eye's words."""

from collections.abc import Iterator

from affray.engine import powers
from affray.engine.fighters import Fighter
from affray.engine.powers import Op, Power
from affray.game_api.power_text import PowerText, signed
from affray.games.dark_eye.rules.distance import REACH
from affray.games.dark_eye.rules.moves.powers import usual_cost
from affray.games.dark_eye.rules.power_words import (
    ANTIDOTE,
    CLAWS,
    DOUBLES,
    ENDURANCE,
    HASTE,
    PEACE,
    REGENERATION,
    SLOW_HEALING,
    UNHARMABLE,
    WARD,
    WITH_LEVELS,
)
from affray.games.dark_eye.rules.profile import DarkEyePower
from affray.games.dark_eye.rules.state import DarkEyeFighter
from affray.i18n import DiceText, Joined, Label, msg, plural


class DarkEyePowerText(PowerText):
    def within(self, distance: int) -> str:
        if distance == REACH:
            return msg("in reach")
        return plural("within {count} yard", "within {count} yards", distance)

    def pushes(self, distance: int) -> str:
        return plural("driven back {count} yard", "driven back {count} yards", distance)

    def condition(self, op: Op) -> str:
        return super().modifier(op) if op.what in WITH_LEVELS else super().condition(op)

    def modifier(self, op: Op) -> str:
        amounts = "/".join(map(str, op.amounts))
        special: dict[str, str] = {
            "pro": Joined([signed(op.amounts), Label("PRO")]),
            CLAWS: msg("{amounts} damage with bare hands", amounts=signed(op.amounts)),
            HASTE: msg("double MOV and INI, and -2 to defend against its attacks"),
            DOUBLES: msg("{amounts} doubles", amounts=amounts),
            PEACE: msg("it cannot attack, and an attacker must beat QL {amounts} with Willpower", amounts=amounts),
            ENDURANCE: msg("ignores Pain I to III"),
            UNHARMABLE: msg("cannot be harmed, from QL {level}", level=op.amounts.count(0) + 1),
            WARD: msg("soaks {amounts} spell damage within 3 yards, and any named cost", amounts=amounts),
            SLOW_HEALING: msg("heals 1 LP for each point paid, after a time"),
            REGENERATION: msg("{amounts} LP from the next night's rest", amounts=signed(op.amounts)),
            ANTIDOTE: msg("ends poisons up to level {amounts}", amounts=amounts),
        }
        return special.get(op.what) or super().modifier(op)

    def effect(self, op: Op) -> str:
        if op.code == powers.NOTE:
            return Label(op.what)
        if op.code == powers.HEAL and op.what:
            dice = Joined([DiceText(str(roll)) for roll in op.dice], "/")
            return msg("regains {dice} {pool}", dice=dice, pool=Label(op.what))
        return super().effect(op)

    def cost(self, user: Fighter, power: Power, target: Fighter) -> int:
        assert isinstance(power, DarkEyePower)
        assert isinstance(user, DarkEyeFighter) and isinstance(target, DarkEyeFighter)
        return usual_cost(user, power, target)

    def rolls(self, power: Power) -> Iterator[str]:
        assert isinstance(power, DarkEyePower)
        if power.needs_wound:
            yield msg("Only on a hit that costs LP.")
        if power.rc:
            yield msg("One roll against RC {value}.", value=power.rc)
        yield from super().rolls(power)
        if power.harder_by_damage:
            yield msg("The damage rolled is a penalty on that check.")
        if power.poison_level:
            yield msg("It rolls as a poison of level {level}.", level=power.poison_level)
        if power.onset:
            yield plural("It takes effect after {count} round.", "It takes effect after {count} rounds.", power.onset)
        if power.missile is not None:
            yield msg("It can be defended like a shot.")


POWER_TEXT = DarkEyePowerText()
