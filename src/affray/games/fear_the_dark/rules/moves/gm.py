"""The GM's moves that only this game has."""

from typing import final

from affray.engine.dice import Roll
from affray.engine.fighters import STANDING
from affray.engine.moves import Increase, new_value
from affray.games.fear_the_dark.rules.costs import cost_text
from affray.games.fear_the_dark.rules.friction import MOST_DICE, roll_friction
from affray.games.fear_the_dark.rules.resolution import place
from affray.games.fear_the_dark.rules.rolls import roll_under, worst_threat
from affray.games.fear_the_dark.rules.state import Combatant, Cost, DarkFight, DarkMove
from affray.games.fear_the_dark.rules.threats import threaten_newcomers
from affray.i18n import FighterName, Label, ThingName, msg, or_list


@final
class Resolve(DarkMove):
    """Resolves the round. Actions that are left are lost."""

    def needs_turn(self) -> bool:
        return False

    def refusal(self, fight: DarkFight) -> str:
        return msg("The fight is over.") if fight.over else ""

    def make(self, fight: DarkFight) -> None:
        if not fight.over:
            fight.released = True
            for pc in fight.order:
                pc.actions = 0


@final
class SetThreat(DarkMove):
    """Changes the threat with that source or name, or else the highest. Lays a new one if there is none."""

    def __init__(self, actor: Combatant, amount: Roll, source: Combatant | None = None, name: str = "") -> None:
        super().__init__(actor)
        self.amount, self.source, self.name = amount, source, name

    def refusal(self, fight: DarkFight) -> str:
        return (
            "" if self.actor.status == STANDING else msg("{name} is not standing.", name=FighterName(self.actor.name))
        )

    def make(self, fight: DarkFight) -> None:
        target = self.actor
        if self.name and self.source is None:
            threat = next((threat for threat in target.threats if threat.name.casefold() == self.name.casefold()), None)
        else:
            threat = worst_threat(fight, target, self.source)
        if threat is None or (threat.cancelled and self.source is None and not self.name):
            threat = fight.lay(target, self.source, ThingName(self.name) or "threat", 0)
        threat.resisted = 0
        threat.amount = max(fight.dice.total(fight.gm, "threat", self.amount), 0)
        fight.log.event("gm_threat", target, None, {"amount": threat.amount})


@final
class Place(DarkMove):
    def __init__(self, actor: Combatant, zone: int) -> None:
        super().__init__(actor)
        self.zone = zone

    def make(self, fight: DarkFight) -> None:
        place(fight, self.actor, self.zone, "gm_place")
        threaten_newcomers(fight)


@final
class AgreeCost(DarkMove):
    def __init__(self, actor: Combatant, guard: int = 0, rolls: int = 0, friction: int = 0) -> None:
        super().__init__(actor)
        self.guard, self.rolls, self.friction = guard, rolls, friction

    def refusal(self, fight: DarkFight) -> str:
        return "" if self.actor.pc else msg("Only a PC can make a maneuver.")

    def make(self, fight: DarkFight) -> None:
        cost = Cost(self.actor, self.rolls, self.guard, self.friction)
        fight.costs = [other for other in fight.costs if other.payer is not self.actor] + [cost]
        fight.log.event("gm_cost", self.actor, None, {"cost": cost_text(cost)})


@final
class SetArmourDamage(DarkMove):
    def __init__(self, actor: Combatant, damage: int | Increase) -> None:
        super().__init__(actor)
        self.damage = damage

    def make(self, fight: DarkFight) -> None:
        self.actor.armour_damage = new_value(self.damage, self.actor.armour_damage)
        fight.armour_changed(self.actor)
        fight.log.event("gm_armour", self.actor, None, {"damage": self.actor.armour_damage})


@final
class SetFriction(DarkMove):
    def __init__(self, actor: Combatant, dice: int | Increase | None = None, roll: bool = False) -> None:
        super().__init__(actor)
        self.dice, self.roll = dice, roll

    def refusal(self, fight: DarkFight) -> str:
        return msg("Give the number of dice, or add the word roll.") if self.dice is None and not self.roll else ""

    def make(self, fight: DarkFight) -> None:
        if self.dice is not None:
            fight.friction = min(new_value(self.dice, fight.friction), MOST_DICE)
            fight.log.event("pool", None, None, {"pool": fight.friction})
        if self.roll:
            roll_friction(fight)


class Save(DarkMove):
    def __init__(self, actor: Combatant, attribute: str = "", against: int | None = None) -> None:
        super().__init__(actor)
        self.attribute, self.against = attribute, against
        self.kind = "save"

    def refusal(self, fight: DarkFight) -> str:
        if self.attribute or self.against is not None:
            return ""
        if not self.actor.profile.attributes:
            return msg("The sheet has no attributes. Give a number, as in: against 12.")
        known = or_list(map(Label, self.actor.profile.attributes))
        return msg("Name an attribute ({attributes}), or give a number, as in: against 12.", attributes=known)

    def make(self, fight: DarkFight) -> None:
        value = self.actor.profile.attributes.get(self.attribute, 0) if self.against is None else self.against
        roll_under(fight, self.actor, self.kind, self.attribute or "against", value, 0)


@final
class Check(Save):
    """A check with time, skill or tools. If none is named, the fighter counts as having two."""

    def __init__(
        self,
        actor: Combatant,
        attribute: str = "",
        against: int | None = None,
        time: bool = False,
        skill: bool = False,
        tools: bool = False,
    ) -> None:
        super().__init__(actor, attribute, against)
        self.time, self.skill, self.tools = time, skill, tools
        self.kind = "check"
        self.means = [time, skill, tools].count(True) or 2

    def refusal(self, fight: DarkFight) -> str:
        if self.means < 2:
            return msg("A check needs at least two of time, skill and tools.")
        return "" if self.means == 3 else super().refusal(fight)

    def make(self, fight: DarkFight) -> None:
        if self.means == 3:
            fight.log.event("no_roll", self.actor)
        else:
            super().make(fight)
