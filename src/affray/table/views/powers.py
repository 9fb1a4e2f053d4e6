"""What is left of a fighter's powers, and what the lasting ones do to their targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.engine import powers
from affray.engine.effects import Effect
from affray.engine.fight import AnyFight
from affray.engine.fighters import Fighter
from affray.game_api.seats import NUMBERS, Eyes
from affray.i18n import DiceText, Joined, Label, msg, msg_in


@dataclass(frozen=True)
class PowerState:
    name: str
    automatic: bool  # it fires by itself, and is not a move
    uses: int | None  # None for no limit
    uses_left: int | None
    ready_in_round: int | None  # None unless it is recharging
    suppressed: bool
    state: str  # the above in words; empty if there is nothing to say

    def is_changed(self) -> bool:
        return self.suppressed or self.ready_in_round is not None or self.uses_left != self.uses

    def caption(self) -> str:
        return msg("{name} ({details})", name=self.name, details=self.state) if self.state else self.name


def power_states(fight: AnyFight, fighter: Fighter, eyes: Eyes) -> list[PowerState]:
    """Only the GM and the fighter's own player get any. The others learn of a power from the log."""
    if not (eyes.gm or fighter.name in eyes.own):
        return []
    return [power_state(fight, fighter, power) for power in fight.powers.current(fighter)]


def power_state(fight: AnyFight, fighter: Fighter, power: powers.Power) -> PowerState:
    own = fighter.powers
    left = own.uses_left[power.place] if power.uses else None
    wait = own.waits[power.place] if power.recharge and left != 0 else 0
    ready, suppressed = max(fight.round, 1) + wait if wait else None, own.is_suppressed(power)
    state = [
        msg_in("power", "suppressed") if suppressed else "",
        "" if left is None else f"{left}/{power.uses}",
        msg("ready in round {number}", number=ready) if ready else "",
    ]
    automatic = power.when != powers.ACTION
    return PowerState(Label(power.name), automatic, power.uses or None, left, ready, suppressed, Joined(state, ", "))


def in_brief(states: Sequence[PowerState], most: int) -> str:
    """The powers on one line, those that have changed first. Only unchanged ones are left out beyond `most`."""
    ordered = sorted(states, key=lambda one: (not one.is_changed(), not one.state))
    shown = [one for place, one in enumerate(ordered) if place < most or one.is_changed()]
    rest = len(ordered) - len(shown)
    listed = Joined([one.caption() for one in shown], ", ")
    return Joined([listed, msg("and {count} more", count=rest) if rest else ""])


def each_round(fight: AnyFight, effect: Effect, eyes: Eyes) -> str:
    """What lasting damage or healing does. Its dice are among the numbers of whoever caused it."""
    source = fight.powers.source_of(effect) if effect.source else None
    if source is None:
        return ""
    op = source.powers.repeating[effect.repeats][1]
    if eyes.level(source) < NUMBERS:
        return msg_in("power", "healing") if op.code == powers.HEAL else msg_in("power", "damage")
    extra = op.per_quality * effect.amount
    dice = DiceText(str(op.dice_at(effect.amount)) + (f"{extra:+}" if extra else ""))
    return msg("heals {dice}", dice=dice) if op.code == powers.HEAL else dice
