"""A power's sentence, in this game's terms."""

from collections.abc import Iterator

from affray.engine.powers import BY_PLACE, BY_USER, MODIFIER, Op, Power
from affray.game_api.power_text import PowerText, resistance_text, signed
from affray.games.tarnished_tale.rules.attack import DEFLECT
from affray.games.tarnished_tale.rules.powers import MELEE_RANGE
from affray.i18n import Label, msg, msg_in, plural

_ROLLS = {
    "attack": msg_in("boons on", "attacks"),
    "defence": msg_in("boons on", "dodge, block and sponge"),
    "check": msg_in("boons on", "every roll"),
}


class TaleText(PowerText):
    def within(self, distance: int) -> str:
        if distance <= MELEE_RANGE:
            return msg("in the melee")
        return msg("(not if both are far)") if distance == MELEE_RANGE + 1 else ""

    def pushes(self, distance: int) -> str:
        return msg("driven out of the melee")

    def modifier(self, op: Op) -> str:
        if op.what in _ROLLS:
            return msg("{amount} on {rolls}", amount=signed(op.amounts), rolls=_ROLLS[op.what])
        return msg("it may block ranged attacks") if op.what == DEFLECT else super().modifier(op)

    def effect(self, op: Op) -> str:
        if op.code != MODIFIER or op.timed_by == BY_PLACE or not op.rounds[0]:
            return super().effect(op)
        return msg("{name} ({details})", name=self.modifier(op), details=_turns(op.rounds[0], op.timed_by == BY_USER))

    def rolls(self, power: Power) -> Iterator[str]:
        if not (power.check and power.resist):
            yield from super().rolls(power)
            return
        yield msg("Contest: {skill} against {other}.", skill=Label(power.check), other=resistance_text(power))


class MapText(TaleText):
    def within(self, distance: int) -> str:
        return plural("within {count} cell", "within {count} cells", max(distance, 1))

    def pushes(self, distance: int) -> str:
        return plural("driven back {count} cell", "driven back {count} cells", distance)


def _turns(turns: int, by_user: bool) -> str:
    if turns == 1:
        return msg("until the user's next turn" if by_user else "until the target's next turn")
    return msg(
        "until the user has begun {turns} more turns" if by_user else "until the target has begun {turns} more turns",
        turns=turns,
    )
