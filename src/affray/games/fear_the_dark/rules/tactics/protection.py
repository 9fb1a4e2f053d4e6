"""How a smart PC weighs defences and maneuvers."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.kept_moves import KeptMoves
from affray.games.fear_the_dark.rules.forecast import destination, loss_in_sight, piercing_loss
from affray.games.fear_the_dark.rules.moves.actions import Defend
from affray.games.fear_the_dark.rules.moves.maneuvers import (
    Block,
    Halve,
    Push,
    Redirect,
    Stop,
    rolls_to_stop,
    within_reach,
)
from affray.games.fear_the_dark.rules.rolls import defence_bonus, defence_die, worst_threat
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Threat, is_from
from affray.games.fear_the_dark.rules.tactics.choice import WAY_BACK, Choice
from affray.games.fear_the_dark.rules.tactics.estimates import guessed_need, head_start, point_worth, progress
from affray.games.fear_the_dark.rules.threats import is_target

ROUNDING: Final = 1e-9  # a limit is widened by this, as its terms are added in another order


@final
class Protection:
    def __init__(self, choice: Choice) -> None:
        self.choice: Final = choice
        self.estimates: Final = choice.estimates
        self.defences: Final[KeptMoves[Defend]] = KeptMoves()
        self.blocks: Final[KeptMoves[Block]] = KeptMoves()
        self.halvings: Final[KeptMoves[Halve]] = KeptMoves()
        self.stops: Final[KeptMoves[Stop]] = KeptMoves()
        self.pushes: Final[KeptMoves[Push]] = KeptMoves()

        # For the present choice.
        self.danger = 0.0  # to all the allies in view
        self.most_saved = 0.0  # by a maneuver that costs one roll and helps only those who are `at_stake`

    def weigh(self, fight: DarkFight, pc: Combatant) -> None:
        choice = self.choice
        neediest, most, in_all = pc, 0.0, 0.0
        for ally in choice.allies:
            danger = 0.0
            if ally.pc and ally.threats:
                loss = choice.own_loss if ally is pc else loss_in_sight(fight, ally)
                danger = choice.danger(pc, ally, loss)
                in_all += danger
                if loss and danger > choice.worth and ally.zone == pc.zone:
                    self._weigh_defence(fight, pc, ally, loss)
                if loss and danger > most:
                    neediest, most = ally, danger
            ally.notes.danger, ally.notes.at_stake = danger, False
        # A maneuver cannot prevent more harm than the total, so skip them all if that is too small.
        if in_all > choice.worth + self.estimates.friction_cost:
            least_cost = self._cost(pc, 1, 0)
            if in_all > choice.worth + least_cost:
                self.danger, self.most_saved = in_all, pc.notes.danger - least_cost + ROUNDING
                self._weigh_maneuvers(fight, pc, neediest)

    def _weigh_defence(self, fight: DarkFight, pc: Combatant, ward: Combatant, loss: i64) -> None:
        floor: i64 = 0
        if fight.switches.one_threat and (threat := worst_threat(fight, ward, None, True)) is not None:
            was_cancelled, threat.cancelled = threat.cancelled, True
            floor = loss_in_sight(fight, ward)
            threat.cancelled = was_cancelled
        if fight.has_piercing:
            floor = max(floor, piercing_loss(fight, ward, False))
        saved = self.estimates.saved_by_defence(ward, defence_die(fight, pc), defence_bonus(fight, pc), loss, floor)
        if self.choice.beats_best(self.choice.harm_weight(pc, ward) * saved):
            self.choice.best = self.defences.get(ward) or self.defences.keep(
                ward, Defend(pc, None if ward is pc else ward)
            )

    def _weigh_maneuvers(self, fight: DarkFight, pc: Combatant, ward: Combatant) -> None:
        """Weigh the maneuvers against the worst threat to the ally who is in most danger."""
        choice, threat = self.choice, worst_threat(fight, ward, None)
        if threat is None or not threat.value():
            return
        self._put_at_stake(pc, ward)
        can_block = within_reach(fight, pc, ward)
        if can_block and self.most_saved > choice.worth:
            threat.cancelled = True
            if choice.beats_best(self._saving(fight, pc, 1, choice.worth)):
                choice.best = self.blocks.get(ward) or self.blocks.keep(ward, Block(pc, None if ward is pc else ward))
            threat.cancelled = False
        monster = threat.source
        if monster is None or not threat.intended or not within_reach(fight, pc, monster):
            return
        if monster.intention.beyond_target:
            self._put_targets_at_stake(pc, monster)
        # If a block would undo all that the monster does, no other way of hindering it can be better.
        may_hinder = not can_block or monster.intention.beyond_target or fight.pushes_declared
        if may_hinder and self.most_saved > choice.worth:
            self._weigh_halving(fight, pc, monster)
        self._weigh_stopping(fight, pc, monster, threat, may_hinder)
        if may_hinder and fight.zones.count > 1 and self.most_saved - WAY_BACK > choice.worth:
            self._weigh_pushing(fight, pc, monster)

    def _put_at_stake(self, pc: Combatant, ally: Combatant) -> None:
        ally.notes.at_stake = True
        if ally is not pc:
            self.most_saved += ally.notes.danger

    def _put_targets_at_stake(self, pc: Combatant, monster: Combatant) -> None:
        for ally in self.choice.allies:
            if ally.pc and not ally.notes.at_stake and is_target(monster, ally):
                self._put_at_stake(pc, ally)

    def _weigh_halving(self, fight: DarkFight, pc: Combatant, monster: Combatant) -> None:
        if rolls_to_stop(monster) > 1 and not monster.intention.halved:
            _halve(self.choice.allies, monster, True)
            if self.choice.beats_best(self._saving(fight, pc, 1, self.choice.worth)):
                self.choice.best = self.halvings.get(monster) or self.halvings.keep(monster, Halve(pc, monster))
            _halve(self.choice.allies, monster, False)

    def _weigh_stopping(
        self, fight: DarkFight, pc: Combatant, monster: Combatant, threat: Threat, may_hinder: bool
    ) -> None:
        """Weigh stopping an intention, and redirecting it to a monster in the same zone, at two cost rolls each."""
        may_stop = may_hinder and rolls_to_stop(monster) > 1
        may_redirect = not threat.halved and _has_company(monster, self.choice.foes)
        if (may_stop or may_redirect) and self.danger > self.choice.worth + self._cost(pc, 2, 0):
            monster.intention.stopped = True
            saved = self._saving(fight, pc, 2, 0.0 if may_redirect else self.choice.worth)
            monster.intention.stopped = False
            if may_stop and self.choice.beats_best(saved):
                self.choice.best = self.stops.get(monster) or self.stops.keep(monster, Stop(pc, monster))
            if may_redirect and saved > 0.0:
                self._weigh_redirecting(fight, pc, monster, threat, saved)

    def _weigh_redirecting(
        self, fight: DarkFight, pc: Combatant, monster: Combatant, threat: Threat, saved: float
    ) -> None:
        choice = self.choice
        chosen: Combatant | None = None
        for victim in choice.foes:
            if victim is not monster and victim.zone == monster.zone:
                needed, laid = guessed_need(victim), loss_in_sight(fight, victim)
                gain = progress(threat.amount + head_start(fight, victim, laid), laid, needed)
                worth = saved + gain * (choice.attack_weight * point_worth(victim, needed))
                if worth > choice.worth and destination(fight, victim) == victim.zone:
                    chosen, choice.worth = victim, worth
        if chosen is not None:
            choice.best = Redirect(pc, monster, chosen)

    def _weigh_pushing(self, fight: DarkFight, pc: Combatant, monster: Combatant) -> None:
        zone, held = monster.zone, monster.moved
        behind = fight.zones.away(zone, pc.zone)
        if behind != zone:
            monster.zone, monster.moved = behind, True
            if self.choice.beats_best(self._saving(fight, pc, 1, self.choice.worth) - WAY_BACK):
                self.choice.best = self.pushes.get(monster) or self.pushes.keep(monster, Push(pc, monster))
            monster.zone, monster.moved = zone, held

    def _cost(self, pc: Combatant, rolls: i64, coming: i64) -> float:
        """The cost of paying the lower die when `coming` guard will be lost too. A second roll costs its average."""
        harm = self.estimates.harm_of_lower_die(pc, self.estimates.usual_cost * (rolls - 1) + coming)
        return self.estimates.friction_cost * float(rolls) + self.choice.temperament.caution * harm

    def _saving(self, fight: DarkFight, pc: Combatant, rolls: i64, too_little: float) -> float:
        """How much less than `danger` the harm to the PC and the allies in view now is, with the maneuver's cost.

        Only those who are `at_stake` are looked at again. It stops counting once the saving is down to `too_little`.
        """
        choice = self.choice
        left = self._cost(pc, rolls, loss_in_sight(fight, pc) if pc.notes.at_stake else choice.own_loss)
        for ally in choice.allies:
            if self.danger - left <= too_little:
                break
            if ally is not pc:
                left += (
                    choice.danger(pc, ally, loss_in_sight(fight, ally)) if ally.notes.at_stake else ally.notes.danger
                )
        return self.danger - left


def _halve(allies: list[Combatant], monster: Combatant, halved: bool) -> None:
    for ally in allies:
        if ally.notes.at_stake:
            for threat in ally.threats:
                if is_from(threat, monster):
                    threat.halved = halved


def _has_company(monster: Combatant, foes: list[Combatant]) -> bool:
    for other in foes:  # noqa: SIM110 - a generator is slow when compiled
        if other is not monster and other.zone == monster.zone:
            return True
    return False
