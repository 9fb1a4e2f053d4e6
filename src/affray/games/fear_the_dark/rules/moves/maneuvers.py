"""Maneuvers: actions that change this round's threats, and cost guard."""

from functools import cache
from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, are_enemies
from affray.engine.powers import Op
from affray.games.fear_the_dark.rules.costs import pay
from affray.games.fear_the_dark.rules.forecast import still_acts
from affray.games.fear_the_dark.rules.injuries import MANEUVERS_MADE
from affray.games.fear_the_dark.rules.moves.actions import NO_SUCH_THREAT, NOT_STANDING, ONLY_PCS, spend_action
from affray.games.fear_the_dark.rules.profile import NOWHERE
from affray.games.fear_the_dark.rules.resolution import place
from affray.games.fear_the_dark.rules.rolls import resist, worst_threat
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, DarkMove, Threat, is_from, tally
from affray.games.fear_the_dark.rules.threats import possible_targets, remove_threats
from affray.i18n import msg, msg_in, translations

READY_MADE: Final = ("halve", "block", "stop", "push", "strip", "redirect")

TOO_FAR: Final[str] = msg(
    "The target is too far away. A maneuver reaches as far as the PC's range, and at least the next zone."
)
NO_INTENTION: Final[str] = msg("That monster has declared no action.")
HALVED_ALREADY: Final[str] = msg("That intention is halved already.")
NOTHING_TO_HALVE: Final[str] = msg("The target has declared nothing that can be halved.")
BLOCK_INSTEAD: Final[str] = msg("Only a monster can be stopped. To cancel a threat to a PC, use block.")
STOP_INSTEAD: Final[str] = msg("Block protects you or an ally. To cancel what a monster intends, use stop.")
PUSH_MONSTERS: Final[str] = msg("Only a monster can be pushed.")
NO_ZONE_BEHIND: Final[str] = msg("There is no zone to push the monster back into.")
PUSH_ONE_ZONE: Final[str] = msg("A monster can be pushed only into a zone next to its own.")
NO_ARMOUR: Final[str] = msg("The target must be a monster with armour.")
NOTHING_TO_REDIRECT: Final[str] = msg("The target has declared nothing that can be redirected.")
SAME_TARGET: Final[str] = msg("Choose a new target other than the monster and its current target.")
HAS_OWN_MOVE: Final[str] = msg("That maneuver is a move of its own. Type it without the word maneuver.")


@cache
def _ready_made_words() -> list[str]:
    """The words of the ready-made maneuvers in every language."""
    return [*READY_MADE, *[other for word in READY_MADE for other in translations(msg_in("move", word))]]


def within_reach(fight: DarkFight, pc: Combatant, other: Combatant) -> bool:
    """Whether the other is within the PC's range or in the next zone."""
    return fight.zones.distance(pc.zone, other.zone) <= max(pc.profile.range, 1)


def rolls_to_stop(monster: Combatant) -> i64:
    power = monster.intention.power
    return 2 if power is not None and (power.special or power.count != 1) else 1


class Maneuver(DarkMove):
    def __init__(self, actor: Combatant, target: Combatant) -> None:
        super().__init__(actor)
        self.target = target

    def rolls(self) -> i64:
        """The number of cost rolls, unless another cost has been agreed."""
        return 1

    def obstacle(self, fight: DarkFight) -> str:
        return ""

    def take_effect(self, fight: DarkFight) -> None:
        raise NotImplementedError

    def refusal(self, fight: DarkFight) -> str:
        if not self.actor.pc:
            return ONLY_PCS
        if self.target.status != STANDING:
            return NOT_STANDING
        if not within_reach(fight, self.actor, self.target):
            return TOO_FAR
        return self.obstacle(fight)

    def make(self, fight: DarkFight) -> None:
        spend_action(self.actor)
        tally(self.actor.tallies, MANEUVERS_MADE, 1)
        rolls = self.rolls()
        self.take_effect(fight)
        pay(fight, self.actor, rolls)


def _nothing_intended(monster: Combatant) -> str:
    return "" if monster.intention.declared and still_acts(monster) else NO_INTENTION


@final
class Halve(Maneuver):
    def obstacle(self, fight: DarkFight) -> str:
        intention = self.target.intention
        if intention.halved:
            return HALVED_ALREADY
        if intention.power is None or not intention.power.can_be_halved():
            return NOTHING_TO_HALVE
        return _nothing_intended(self.target)

    def take_effect(self, fight: DarkFight) -> None:
        self.target.intention.halved = self.target.intention.declared
        for fighter in possible_targets(fight, self.target):
            for threat in fighter.threats:
                if is_from(threat, self.target):
                    threat.halved = True
        fight.log.event("halves", self.actor, self.target)


@final
class Stop(Maneuver):
    """Cancels a whole intention."""

    def rolls(self) -> i64:
        return rolls_to_stop(self.target)

    def obstacle(self, fight: DarkFight) -> str:
        return BLOCK_INSTEAD if self.target.pc else _nothing_intended(self.target)

    def take_effect(self, fight: DarkFight) -> None:
        self.target.intention.stopped = self.target.intention.declared
        remove_threats(fight, self.target)
        fight.log.event("stops", self.actor, self.target)


@final
class Block(Maneuver):
    """Cancels one threat in front of a character: the highest, unless its source is named."""

    def __init__(self, actor: Combatant, ally: Combatant | None = None, against: Combatant | None = None) -> None:
        super().__init__(actor, actor if ally is None else ally)
        self.ally = ally
        self.against = against

    def obstacle(self, fight: DarkFight) -> str:
        if are_enemies(self.actor, self.target):
            return STOP_INSTEAD
        threat = worst_threat(fight, self.target, self.against)
        return "" if threat is not None and threat.value() else NO_SUCH_THREAT

    def take_effect(self, fight: DarkFight) -> None:
        if (threat := worst_threat(fight, self.target, self.against)) is not None:
            if fight.log.on:
                fight.log.event("cancels", self.actor, self.target, {"value": threat.value()})
            threat.cancelled = True


@final
class Push(Maneuver):
    def __init__(self, actor: Combatant, target: Combatant, zone: int | None = None) -> None:
        super().__init__(actor, target)
        self.zone = zone

    def goal(self, fight: DarkFight) -> i64:
        return fight.zones.away(self.target.zone, self.actor.zone) if self.zone is None else self.zone

    def obstacle(self, fight: DarkFight) -> str:
        if self.target.pc:
            return PUSH_MONSTERS
        if fight.zones.distance(self.target.zone, self.goal(fight)) == 1:
            return ""
        return NO_ZONE_BEHIND if self.zone is None else PUSH_ONE_ZONE

    def take_effect(self, fight: DarkFight) -> None:
        self.target.moved = True
        fight.log.event("pushes", self.actor, self.target)
        place(fight, self.target, self.goal(fight), "pushed")


@final
class Strip(Maneuver):
    def obstacle(self, fight: DarkFight) -> str:
        return "" if not self.target.pc and fight.is_armoured(self.target) else NO_ARMOUR

    def take_effect(self, fight: DarkFight) -> None:
        self.target.stripped = True
        fight.armour_changed(self.target)
        fight.log.event("strips", self.actor, self.target)


@final
class Redirect(Maneuver):
    """Turns a whole intention on one other target, at the value of its highest threat."""

    def __init__(self, actor: Combatant, target: Combatant, victim: Combatant) -> None:
        super().__init__(actor, target)
        self.victim = victim

    def rolls(self) -> i64:
        return 2

    def binds(self, fight: DarkFight) -> list[Combatant]:
        return [self.victim]

    def obstacle(self, fight: DarkFight) -> str:
        intention = self.target.intention
        if intention.power is None or intention.target is None:
            return NOTHING_TO_REDIRECT
        if self.victim is self.target or (self.victim is intention.target and intention.power.count == 1):
            return SAME_TARGET
        return NOT_STANDING if self.victim.status != STANDING else _nothing_intended(self.target)

    def take_effect(self, fight: DarkFight) -> None:
        monster, power = self.target, self.target.intention.power
        if power is None or not power.aimed:
            return
        highest: i64 = 0
        for fighter in possible_targets(fight, monster):
            for threat in fighter.threats:
                if is_from(threat, monster):
                    highest = max(highest, threat.amount - threat.resisted)
        remove_threats(fight, monster)
        monster.intention.target, monster.intention.zone = self.victim, NOWHERE
        turned = fight.lay(self.victim, monster, power.name, highest)
        turned.intended, turned.halved = True, monster.intention.halved
        monster.intention.redirected = True
        turned.quality = max(monster.intention.quality, 0)
        _resist_shares(fight, turned, self.victim, power.results[turned.quality].damage)
        fight.armour_changed(self.victim)
        if fight.log.on:
            fight.log.event("redirects", self.actor, monster, {"others": [self.victim.name], "value": turned.value()})


def _resist_shares(fight: DarkFight, threat: Threat, victim: Combatant, ops: list[Op]) -> None:
    """[ours] A value of several kinds is shared among them by their mean damage, and each share is resisted apart."""
    means: dict[str, float] = {}
    for op in ops:
        mean = op.dice_at(threat.quality).mean + float(op.per_quality * threat.quality)
        means[op.what] = means.get(op.what, 0.0) + max(mean, 0.5)
    left, whole = int(threat.amount), sum(means.values(), 0.0)
    for kind, mean in means.items():
        share = int(left * mean / whole + 0.5)
        resist(fight, threat, victim, kind, share)
        left, whole = left - share, whole - mean


@final
class OtherManeuver(Maneuver):
    """A maneuver described in free text. The GM applies its effect."""

    def __init__(self, actor: Combatant, text: str) -> None:
        super().__init__(actor, actor)
        self.text = text

    def obstacle(self, fight: DarkFight) -> str:
        word = self.text.partition(" ")[0].lower()
        return HAS_OWN_MOVE if word in _ready_made_words() else ""

    def take_effect(self, fight: DarkFight) -> None:
        fight.log.event("maneuver", self.actor, None, {"text": self.text})
