"""What a character can spend an action on."""

from functools import cache
from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.powers import Power
from affray.games.tarnished_tale.rules import distance
from affray.games.tarnished_tale.rules.attack import attack
from affray.games.tarnished_tale.rules.battleground import NOT_SEEN, OUT_OF_REACH, can_strike, is_in_melee, observes
from affray.games.tarnished_tale.rules.checks import check
from affray.games.tarnished_tale.rules.opening import (
    aggressors,
    before_acting,
    is_hidden,
    knows_of,
    may_act_out_of_turn,
    open_surprise,
)
from affray.games.tarnished_tale.rules.profile import Skill, Weapon
from affray.games.tarnished_tale.rules.state import (
    ATTACKS,
    BY_GM,
    JOINED,
    MANEUVER,
    MOVES,
    Character,
    TaleFight,
    TaleMove,
)
from affray.games.tarnished_tale.rules.wounds import can_be_helped, make_stable
from affray.i18n import msg, plural

UNAWARE: Final[str] = msg("You cannot act against an enemy that you have not noticed.")
_SELF_ATTACK: Final[str] = msg("You cannot attack yourself.")
_NOT_STANDING: Final[str] = msg("Only someone who is standing can be attacked.")
_TOO_FAR: Final[str] = msg("You or the target are too far for melee. Close in first.")
_TOO_SLOW_FOR_SURPRISE: Final[str] = msg("That takes more actions than surprise gives you. Leave hiding first.")
_NO_DYING_ALLY: Final[str] = msg("Only a dying ally can be made stable.")
_NO_RISK: Final[str] = msg("Only a shot at someone in melee can take the risk.")
_IN_POSITION: Final[str] = msg("This fighter already has an advantageous position.")
_IN_COVER: Final[str] = msg("This fighter is already in cover.")
_NOT_HIDDEN: Final[str] = msg("Only those who are hidden in a maneuver phase can spring the surprise.")


def actions_left(fight: TaleFight, character: Character) -> i64:
    if not character.had_turn and may_act_out_of_turn(fight, character):
        return fight.switches.surprise_actions
    return character.actions


@cache  # priority lists meet this refusal in simulations
def _too_few_actions(cost: int, left: int) -> str:
    return plural(
        "That takes {count} action, and this fighter has {left} left.",
        "That takes {count} actions, and this fighter has {left} left.",
        cost,
        left=left,
    )


class Action(TaleMove):
    """A move that costs actions. It can be made in one's turn, or reserved and made later."""

    def cost(self, fight: TaleFight) -> i64:
        return 1

    def trigger(self) -> i64:
        """The trigger that this action is for reserved actions."""
        return BY_GM

    def rule_refusal(self, fight: TaleFight) -> str:
        """Why the rules forbid the action, whether it is taken in turn or was reserved. Empty if they allow it."""
        return ""

    def take(self, fight: TaleFight) -> None:
        raise NotImplementedError

    def refusal(self, fight: TaleFight) -> str:
        left = actions_left(fight, self.actor)
        if left < self.cost(fight):
            return _too_few_actions(self.cost(fight), max(left, 0))
        return self.rule_refusal(fight)

    def make(self, fight: TaleFight) -> None:
        actor = self.actor
        if fight.phase != JOINED:
            stood = actor.status == STANDING
            before_acting(fight, actor, self.trigger() == ATTACKS)
            if actor.status != STANDING and stood:  # felled by a power that fired as the sides met
                return
        actor.actions = max(actor.actions - self.cost(fight), 0)
        if not fight.holding:
            self.take(fight)
            return
        allowed = not self.rule_refusal(fight)  # False if the GM forced the move
        fight.set_off(actor, self.trigger(), True)
        if actor.status != STANDING:
            return
        if allowed and self.rule_refusal(fight):
            fight.log.event("forestalled", actor)
        else:
            self.take(fight)
            fight.set_off(actor, self.trigger(), False)


class Attack(Action):
    def __init__(self, actor: Character, target: Character, weapon: Weapon | None = None) -> None:
        super().__init__(actor)
        self.target = target
        self.weapon = weapon

    def wielded(self, fight: TaleFight) -> Weapon:
        """The named weapon, or else the first that reaches the target."""
        if self.weapon is not None:
            return self.weapon
        if not distance.in_reach(self.actor, self.target):
            for weapon in self.actor.profile.weapons:
                if weapon.ranged:
                    return weapon
        return self.actor.profile.first_weapon

    def trigger(self) -> i64:
        return ATTACKS

    def rule_refusal(self, fight: TaleFight) -> str:
        if self.target is self.actor:
            return _SELF_ATTACK
        if self.target.status != STANDING:
            return _NOT_STANDING
        if not knows_of(fight, self.actor, self.target):
            return UNAWARE
        if is_hidden(fight, self.actor) and not fight.switches.surprise_actions:
            return _TOO_SLOW_FOR_SURPRISE
        return self.reach_refusal(fight)

    def reach_refusal(self, fight: TaleFight) -> str:
        return "" if self.wielded(fight).ranged or distance.in_reach(self.actor, self.target) else _TOO_FAR

    def take(self, fight: TaleFight) -> None:
        attack(fight, self.actor, self.target, self.wielded(fight))


@final
class MapAttack(Attack):
    def __init__(self, actor: Character, target: Character, weapon: Weapon | None = None, risky: bool = False) -> None:
        super().__init__(actor, target, weapon)
        self.risky = risky

    def wielded(self, fight: TaleFight) -> Weapon:
        if self.weapon is not None:
            return self.weapon
        for weapon in self.actor.profile.worth_using:
            if (weapon.ranged or not self.risky) and can_strike(fight, self.actor, self.target, weapon):
                return weapon
        return self.actor.profile.first_weapon

    def reach_refusal(self, fight: TaleFight) -> str:
        if not observes(fight, self.actor, self.target):
            return NOT_SEEN
        if not can_strike(fight, self.actor, self.target, self.wielded(fight)):
            return OUT_OF_REACH
        return _NO_RISK if self.risky and not self._takes_risk(fight) else ""

    def _takes_risk(self, fight: TaleFight) -> bool:
        return self.risky and self.wielded(fight).ranged and is_in_melee(fight, self.actor, self.target)

    def take(self, fight: TaleFight) -> None:
        attack(fight, self.actor, self.target, self.wielded(fight), self._takes_risk(fight))


@final
class Use(Action):
    def __init__(self, actor: Character, power: Power, target: Character | None = None) -> None:
        super().__init__(actor)
        self.power = power
        self.target = target

    def cost(self, fight: TaleFight) -> i64:
        return self.power.actions

    def trigger(self) -> i64:
        return ATTACKS if self.power.is_aimed_at_foes() else BY_GM

    def rule_refusal(self, fight: TaleFight) -> str:
        if fight.phase == MANEUVER and self.power.is_aimed_at_foes():
            if is_hidden(fight, self.actor) and self.power.actions > fight.switches.surprise_actions:
                return _TOO_SLOW_FOR_SURPRISE
            for target in fight.powers.targets(self.actor, self.power, self.target):
                if not knows_of(fight, self.actor, target):
                    return UNAWARE
        return fight.powers.refusal(self.actor, self.power, self.target)

    def take(self, fight: TaleFight) -> None:
        fight.powers.use(self.actor, self.power, fight.powers.targets(self.actor, self.power, self.target))


@final
class Aid(Action):
    def __init__(self, actor: Character, target: Character) -> None:
        super().__init__(actor)
        self.target = target

    def rule_refusal(self, fight: TaleFight) -> str:
        if self.target.is_dying() and can_be_helped(self.actor, self.target):
            return "" if fight.map is None or fight.map.reaches(self.actor, self.target, 1) else OUT_OF_REACH
        return _NO_DYING_ALLY

    def take(self, fight: TaleFight) -> None:
        fight.log.event("aids", self.actor, self.target)
        if self.target.is_dying():
            make_stable(fight, self.target)


class Movement(Action):
    def trigger(self) -> i64:
        return MOVES


@final
class GainPosition(Movement):
    def rule_refusal(self, fight: TaleFight) -> str:
        return _IN_POSITION if self.actor.in_position else ""

    def take(self, fight: TaleFight) -> None:
        fight.log.event("position", self.actor)
        distance.gain_position(self.actor)


@final
class TakeCover(Movement):
    def rule_refusal(self, fight: TaleFight) -> str:
        return _IN_COVER if self.actor.in_cover else ""

    def take(self, fight: TaleFight) -> None:
        fight.log.event("cover", self.actor)
        distance.take_cover(self.actor)


@final
class FallBack(Movement):
    def rule_refusal(self, fight: TaleFight) -> str:
        return distance.fall_back_refusal(self.actor)

    def take(self, fight: TaleFight) -> None:
        fight.log.event("falls_back", self.actor)
        distance.fall_back(self.actor)


@final
class CloseIn(Movement):
    def __init__(self, actor: Character, target: Character | None = None) -> None:
        super().__init__(actor)
        self.target = target

    def rule_refusal(self, fight: TaleFight) -> str:
        if self.target is not None and not knows_of(fight, self.actor, self.target):
            return UNAWARE
        return distance.close_in_refusal(self.actor, self._closed_on())

    def take(self, fight: TaleFight) -> None:
        # A hidden actor's event omits the target, or the target's player would be shown it.
        fight.log.event("closes", self.actor, None if is_hidden(fight, self.actor) else self._closed_on())
        distance.close_in(fight, self.actor, self._closed_on())

    def _closed_on(self) -> Character | None:
        """Whom to close in on. None if only the actor is far, since it then moves into the melee itself."""
        target = self.target
        return None if target is not None and distance.only_self_is_far(self.actor, target) else target


@final
class Handle(Movement):
    def __init__(self, actor: Character, text: str) -> None:
        super().__init__(actor)
        self.text = text

    def take(self, fight: TaleFight) -> None:
        fight.log.event("handles", self.actor, None, {"text": self.text})
        distance.leave_position(self.actor)


@final
class Spring(TaleMove):
    """Any aggressor may spring the surprise, at any time and for no action."""

    def needs_turn(self) -> bool:
        return False

    def refusal(self, fight: TaleFight) -> str:
        return "" if is_hidden(fight, self.actor) else _NOT_HIDDEN

    def make(self, fight: TaleFight) -> None:
        if aggressors(fight):
            open_surprise(fight, aggressors(fight))


@final
class RollSkill(TaleMove):
    """A check that a player rolls when the GM asks for one. It takes no action and needs no turn."""

    def __init__(self, actor: Character, skill: Skill) -> None:
        super().__init__(actor)
        self.skill = skill

    def needs_turn(self) -> bool:
        return False

    def make(self, fight: TaleFight) -> None:
        check(fight, self.actor, self.skill)
