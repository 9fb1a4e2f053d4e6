"""A hero's own healing spell, potion or power, once the fight is over."""

from affray.engine.fight import AnyFight, Move
from affray.engine.fighters import Fighter
from affray.engine.powers import Power
from affray.i18n import msg


class UseRemedy(Move[AnyFight, Fighter]):
    """It does not begin with `tend`: a player's move neither winds the fight up nor rolls for the dying."""

    def __init__(self, actor: Fighter, power: Power, patients: list[Fighter], cost: int) -> None:
        super().__init__(actor)
        self.power, self.patients, self.cost = power, patients, cost

    def refusal(self, fight: AnyFight) -> str:
        if len(self.patients) > len(fight.between.patients(self.power, self.patients)):
            return msg("That power cannot have so many targets.")
        return fight.between.remedy_refusal(self.actor, self.power, self.patients, self.cost)

    def make(self, fight: AnyFight) -> None:
        fight.between.use_remedy(self.actor, self.power, self.patients, self.cost)
