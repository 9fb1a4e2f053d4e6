"""The attack: with one weapon or two, with manoeuvres, in melee or at range."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, is_among
from affray.games.dark_eye.rules import refusals
from affray.games.dark_eye.rules.attack import attack
from affray.games.dark_eye.rules.attack_refusals import blow_refusal, target_refusal
from affray.games.dark_eye.rules.attack_values import attack_value
from affray.games.dark_eye.rules.checks import passes
from affray.games.dark_eye.rules.concentration import break_off
from affray.games.dark_eye.rules.hit_zones import aim_refusal
from affray.games.dark_eye.rules.movement import close_in, reaches_both, run_up_to
from affray.games.dark_eye.rules.moves.action_costs import count_action, no_action
from affray.games.dark_eye.rules.situations import overlaid
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter, DarkEyeMove
from affray.games.dark_eye.rules.swarms import base_sizes, is_swarm
from affray.games.dark_eye.rules.weapons import Blow, Manoeuvre, Weapon
from affray.games.dark_eye.rules.zones import NO_ZONE, aiming_at


@final
class Attack(DarkEyeMove):
    """One attack action. `others` are the further foes of a sweep, or else the foe that the off hand strikes."""

    def __init__(
        self,
        actor: DarkEyeFighter,
        target: DarkEyeFighter,
        weapon: Weapon | None = None,
        manoeuvres: list[Manoeuvre] | None = None,
        situations: list[int] | None = None,
        others: list[DarkEyeFighter] | None = None,
        both: bool = False,
        zone: int | None = None,
    ) -> None:
        super().__init__(actor)
        self.target: Final = target
        self.weapon: Final = weapon
        self.manoeuvres: Final = manoeuvres
        self.situations: Final = situations
        self.others: Final = others
        self.both: Final = both
        self.zone: Final = zone
        self.ordinary: Final = manoeuvres is None and situations is None and others is None and not (both or zone)
        # A tactic makes the same attack many times. This holds while the weapon is the same.
        self._known_blow: Blow | None = None
        if not self.ordinary and others is None:
            self._known_blow = self._blow_with_options(actor.hands.main if weapon is None else weapon)

    def blow(self) -> Blow:
        """The attack as it is declared; the first one, if there are several."""
        weapon = self.actor.hands.main if self.weapon is None else self.weapon
        if self.ordinary:
            return weapon.blow
        blow = self._known_blow
        return blow if blow is not None and blow.weapon is weapon else self._blow_with_options(weapon)

    def _blow_with_options(self, weapon: Weapon) -> Blow:
        basic: Manoeuvre | None = None
        special: Manoeuvre | None = None
        situations: i64 = aiming_at(self.zone or NO_ZONE)
        if self.manoeuvres is not None:
            manoeuvres: list[Manoeuvre] = self.manoeuvres  # compiled, a loop over an optional list is slow
            for manoeuvre in manoeuvres:
                if manoeuvre.special:
                    special = manoeuvre
                else:
                    basic = manoeuvre
        if self.situations is not None:
            for situation in self.situations:
                situations = overlaid(situations, situation)
        sweeps = (special is not None and special.foes > 1) or (basic is not None and basic.foes > 1)
        if self.others is not None and not self.both:
            if (special is not None and special.one_roll) or (basic is not None and basic.one_roll):
                return Blow(weapon, basic, special, situations, False, len(self.others))
            if not sweeps and is_swarm(self.actor):
                return Blow(weapon, basic, special, situations, False, 0, False, len(self.others) + 1)
        return Blow(weapon, basic, special, situations, self.both or (self.others is not None and not sweeps))

    def refusal(self, fight: DarkEyeFight) -> str:
        actor, blow = self.actor, self.blow()
        if actor.actions <= 0:
            return no_action(fight, actor)
        if self.manoeuvres is not None and len(self.manoeuvres) > len(blow.manoeuvres):
            return refusals.TOO_MANY_MANOEUVRES
        refusal = blow_refusal(fight, actor, self.target, blow)
        if not refusal and (blow.paired or self.others is not None):
            refusal = self._further_refusal(fight, blow, self.others or [self.target])
        return refusal

    def _further_refusal(self, fight: DarkEyeFight, blow: Blow, others: list[DarkEyeFighter]) -> str:
        actor = self.actor
        if blow.weapon.ranged:
            return refusals.SHOT_AT_SEVERAL
        if blow.paired:
            second = actor.hands.second
            if second is None or second is blow.weapon:
                return refusals.NO_SECOND_WEAPON
            if blow.special is not None or actor.in_special_stance():
                return refusals.TWO_WEAPONS_SPECIAL
            if len(others) > 1:
                return refusals.TWO_WEAPONS_TARGETS
        elif self.target in others:
            return refusals.SWEEP_SAME_TARGET
        elif blow.parts > 1:
            if blow.parts > base_sizes(actor):
                return refusals.SWARM_TOO_SMALL
        elif len(others) >= max([int(manoeuvre.foes) for manoeuvre in blow.manoeuvres]):
            return refusals.SWEEP_TOO_MANY
        for other in others:
            if refusal := target_refusal(actor, other, blow):
                return refusal
            if self.zone and (refusal := aim_refusal(other, blow)):
                return refusal
            if fight.switches.distances and not reaches_both(fight, actor, self.target, other, blow.charge):
                return refusals.FURTHER_TARGET_AWAY
        return ""

    def make(self, fight: DarkEyeFight) -> None:
        actor, blow = self.actor, self.blow()
        break_off(fight, actor)
        if not blow.ordinary and not _passes_checks(fight, actor, blow):
            count_action(actor)
            return
        if blow.weapon.ranged:
            _use_shot(actor, blow.weapon)
        elif blow.charge:
            if not run_up_to(fight, actor, self.target):
                count_action(actor)
                return
        elif not close_in(fight, actor, self.target):
            return
        if fight.has_pikes and _is_stopped(actor, blow):
            count_action(actor)
            return
        if blow.paired:
            actor.paired = True
        steady = _strike(fight, actor, self.target, blow, self.others if blow.one_roll else None)
        if blow.paired:
            self._second_weapon(fight, blow, steady)
        elif self.others is not None and steady and not blow.one_roll:
            _sweep(fight, actor, self.others, blow)
        elif not blow.ordinary and steady:
            _series(fight, actor, self.target, blow)
        # Surprise lasts for the whole action, and so for both weapons.
        self.target.surprised = False
        if self.others is not None:
            for other in self.others:
                other.surprised = False
        count_action(actor)

    def _second_weapon(self, fight: DarkEyeFight, first: Blow, steady: bool) -> None:
        weapon, basic = self.actor.hands.second, first.basic
        if weapon is not None and steady:
            basic = basic if basic is not None and basic.weapons & weapon.bit else None
            target = self.others[0] if self.others else self.target
            _strike_again(fight, self.actor, target, Blow(weapon, basic, None, first.situations, True))


def _is_stopped(attacker: DarkEyeFighter, blow: Blow) -> bool:
    """Whether an attack that it met on the way has left it unable to strike."""
    if attacker.status != STANDING:
        return True
    return attacker.run_up > 0 and (not attacker.hands.holds(blow.weapon) or (blow.charge and attacker.prone()))


def _passes_checks(fight: DarkEyeFight, attacker: DarkEyeFighter, blow: Blow) -> bool:
    """Roll the skills that the manoeuvres need first, such as Riding for a mounted charge."""
    for manoeuvre in blow.manoeuvres:
        if manoeuvre.skill_check and not passes(fight, attacker, attacker.profile.skills[manoeuvre.skill_check]):
            fight.log.event("attack_lost", attacker, None, {"manoeuvre": manoeuvre.family})
            return False
    return True


def _strike(
    fight: DarkEyeFight,
    attacker: DarkEyeFighter,
    target: DarkEyeFighter,
    blow: Blow,
    others: list[DarkEyeFighter] | None = None,
) -> bool:
    if fight.counts_assailants and not blow.weapon.ranged and not is_among(attacker, target.assailants):
        target.assailants.append(attacker)
    return attack(fight, attacker, target, blow, others)


def _sweep(fight: DarkEyeFight, attacker: DarkEyeFighter, others: list[DarkEyeFighter], first: Blow) -> None:
    for before, other in enumerate(others):
        further = Blow(
            first.weapon, first.basic, first.special, first.situations, False, before + 1, False, first.parts
        )
        if not _strike_again(fight, attacker, other, further):
            return


def _series(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, first: Blow) -> None:
    """Make a manoeuvre's further attacks on the same target."""
    weapon = first.weapon
    count: i64 = 0
    for manoeuvre in first.manoeuvres:
        count += manoeuvre.extra_blows
    for before in range(count):
        if target.status != STANDING or not attacker.ammunition_left(weapon):
            return
        if attacker.ammunition[weapon.number] > 0:
            attacker.ammunition[weapon.number] -= 1
        further = Blow(weapon, first.basic, first.special, first.situations, False, before + 1)
        if not _strike_again(fight, attacker, target, further):
            return


def _strike_again(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter, blow: Blow) -> bool:
    """Make a further attack of the same action, if it can be made. Return False on a botch."""
    if attacker.status != STANDING or target.status != STANDING or not attacker.hands.holds(blow.weapon):
        return True
    if attack_value(fight, attacker, target, blow) > 0:
        return _strike(fight, attacker, target, blow)
    if fight.log.on:
        fight.log.event("hopeless", attacker, target, {"sum": fight.log.sum()})
    return True


def _use_shot(shooter: DarkEyeFighter, weapon: Weapon) -> None:
    to_load = shooter.hands.to_load
    if (to_load[weapon.number] and not weapon.reload) or (weapon.crossbow and not shooter.aim):
        shooter.free_spent = True
    to_load[weapon.number] = max(weapon.reload, 1)
    if shooter.ammunition[weapon.number] > 0:
        shooter.ammunition[weapon.number] -= 1
