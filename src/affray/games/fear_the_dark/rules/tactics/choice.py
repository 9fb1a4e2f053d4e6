"""The choice of a smart PC while it is being made: whom it weighs, and the best move so far."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.crowds import in_view
from affray.engine.fight import AnyMove
from affray.games.fear_the_dark.rules.forecast import loss_in_sight
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight
from affray.games.fear_the_dark.rules.tactics.estimates import Estimates, Temperament, foes_in_view

URGENCY: Final = 0.05  # attacks count this much more with each round, as the friction pool grows
WAY_BACK: Final = 1.0  # the cost of a step away, which may have to be walked back
ALLY_CAN_ACT: Final = 0.5  # how much an ally's danger counts while that ally can still act


@final
class Choice:
    def __init__(self, temperament: Temperament, estimates: Estimates) -> None:
        self.temperament: Final = temperament
        self.estimates: Final = estimates

        # `begin` sets these.
        self.best: AnyMove | None = None
        self.worth = 0.0
        self.foes: list[Combatant] = []
        self.allies: list[Combatant] = []  # they include the PC itself
        self.own_loss: i64 = 0  # if it does nothing
        self.attack_weight = 0.0

    def begin(self, fight: DarkFight, pc: Combatant) -> None:
        self.best, self.worth = None, 0.0
        self.foes = foes_in_view(fight.zones, pc, pc.profile.range)
        self.allies = in_view(pc, pc.side.standing)
        self.own_loss = loss_in_sight(fight, pc)
        self.attack_weight = self.temperament.aggression * (1.0 + URGENCY * float(fight.round))

    def beats_best(self, worth: float) -> bool:
        """If so, the caller sets `best`."""
        if worth <= self.worth:
            return False
        self.worth = worth
        return True

    def harm_weight(self, pc: Combatant, ally: Combatant) -> float:
        if ally is pc:
            return self.temperament.caution
        if ally.actions > 0:
            return self.temperament.care * ALLY_CAN_ACT
        return self.temperament.care

    def danger(self, pc: Combatant, ally: Combatant, loss: i64) -> float:
        """What it means to the PC that the ally is about to lose this much."""
        return self.harm_weight(pc, ally) * self.estimates.harm(ally, loss)
