"""Casting a spell or a liturgy, and using a power as a move. Either may take several actions."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.power_effects import is_there
from affray.engine.power_targets import OUT_OF_RANGE
from affray.engine.powers import ALLY, ENEMY, SELF
from affray.games.dark_eye.rules import refusals
from affray.games.dark_eye.rules.care import has_time
from affray.games.dark_eye.rules.concentration import break_off, finish, readied_power
from affray.games.dark_eye.rules.distance import REACH, gap
from affray.games.dark_eye.rules.movement import can_close_in, close_in
from affray.games.dark_eye.rules.moves.action_costs import Paid, count_action
from affray.games.dark_eye.rules.power_words import KP
from affray.games.dark_eye.rules.powers import power_rules
from affray.games.dark_eye.rules.profile import FIXED, PER_POINT, UP_TO_RATING, DarkEyePower
from affray.games.dark_eye.rules.state import UNHINDERED, DarkEyeFight, DarkEyeFighter
from affray.i18n import msg

TOO_CONFUSED: Final = 3
_NO_POWER_NAMED: Final[str] = msg("Name the power.")


_FIXED_COST: Final[str] = msg("That spell has a fixed cost.")
_FIXED_TIME: Final[str] = msg("That spell has a fixed casting time.")


def _lacks_energy(spell: DarkEyePower) -> str:
    return refusals.NOT_ENOUGH_KP if spell.pool == KP else refusals.NOT_ENOUGH_AE


def _most_cost(spell: DarkEyePower) -> i64:
    """The most that can be paid for a spell whose rating is the limit."""
    return spell.cost if spell.skill is None else max(spell.skill.rating, spell.cost)


def usual_cost(caster: DarkEyeFighter, spell: DarkEyePower, target: DarkEyeFighter) -> i64:
    """Where the caster names no cost: what heals the target fully, as much as it has for points, or else the least."""
    if spell.costing == UP_TO_RATING:
        return max(min(min(target.profile.lp - target.lp, _most_cost(spell)), caster.energy(spell)), spell.cost)
    if spell.costing == PER_POINT:
        return max(caster.energy(spell), spell.cost)
    return spell.cost


def cost_refusal(caster: DarkEyeFighter, spell: DarkEyePower, cost: i64) -> str:
    if spell.costing == FIXED and cost != spell.cost:
        return _FIXED_COST
    if cost < spell.cost and not spell.for_gm:
        return msg("That spell costs at least {cost}.", cost=spell.cost)
    if spell.costing == UP_TO_RATING and cost > _most_cost(spell):
        return msg("At most {cost} can be paid for that spell.", cost=_most_cost(spell))
    return _lacks_energy(spell) if cost > caster.energy(spell) else ""


def hindrance(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower) -> str:
    """Why a spell or a power cannot be used now, whatever its target."""
    if power.is_spell:
        if user.energy(power) < power.cost:
            return _lacks_energy(power)
        if user.afflictions and user.level("Confusion") >= TOO_CONFUSED and not user.boons & UNHINDERED:
            return refusals.CONFUSED
    return fight.powers.hindrance(user, power)


def _may_close_in(user: DarkEyeFighter, power: DarkEyePower) -> bool:
    """What works by touch begins with a free move into reach. Moving later would break it off."""
    return power.range == REACH and power is not user.spell and power.name != user.task


def _casts_blind(user: DarkEyeFighter, power: DarkEyePower, target: DarkEyeFighter) -> bool:
    return power.is_spell and user.is_blind_to(target)


def in_range(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower, target: DarkEyeFighter) -> bool:
    if _may_close_in(user, power):
        return can_close_in(fight, user, target)
    if _casts_blind(user, power, target):
        return gap(fight, user, target) <= fight.reach
    return fight.powers.reaches(user, power, target)


def _usual_target(user: DarkEyeFighter, power: DarkEyePower) -> DarkEyeFighter | None:
    if power.targets in (SELF, ALLY):
        return user
    return user.side.enemies[0] if power.targets == ENEMY and len(user.side.enemies) == 1 else None


def _face_target(fight: DarkEyeFight, user: DarkEyeFighter, target: DarkEyeFighter | None) -> None:
    if fight.map is not None and target is not None:
        fight.map.face(user, target.cell, target.size)


def _use_surprise_up(power: DarkEyePower, targets: list[DarkEyeFighter]) -> None:
    if power.is_aimed_at_foes():
        for target in targets:
            target.surprised = False


@final
class Cast(Paid):
    """One action of a spell's casting time. With nothing named, it goes on with the one that was begun."""

    def __init__(
        self,
        actor: DarkEyeFighter,
        spell: DarkEyePower | None = None,
        target: DarkEyeFighter | None = None,
        cost: i64 = 0,
        actions: i64 = 0,
    ) -> None:
        super().__init__(actor)
        self.spell = spell
        self.target = target
        self.cost = cost
        self.actions = actions

    def chosen(self) -> DarkEyePower | None:
        return self.actor.spell if self.spell is None else self.spell

    def aimed_at(self, spell: DarkEyePower) -> DarkEyeFighter | None:
        if self.target is not None:
            return self.target
        return self.actor.spell_target if spell is self.actor.spell else _usual_target(self.actor, spell)

    def objection(self, fight: DarkEyeFight) -> str:
        actor, spell = self.actor, self.chosen()
        if spell is None:
            return refusals.NO_SPELL_NAMED
        target = self.aimed_at(spell)
        if target is None or not is_there(target):
            return refusals.NO_TARGET_NAMED
        if spell.targets == SELF and target is not actor and not spell.for_gm:
            return refusals.only_on_caster(spell.name)
        if spell.targets != SELF and not in_range(fight, actor, spell, target):
            if spell.range == REACH:
                return refusals.OUT_OF_REACH
            if _casts_blind(actor, spell, target):
                return refusals.CASTS_BLIND
            if fight.map is not None and not fight.map.sees(actor, target):
                return refusals.TOTAL_COVER
            return refusals.out_of_spell_range(spell.name, spell.range)
        if self.actions and self.actions != spell.actions and not spell.for_gm:
            return _FIXED_TIME
        cost = self.cost
        if not cost and spell is actor.spell:
            cost = actor.named_cost
        return (cost_refusal(actor, spell, cost) if cost else "") or hindrance(fight, actor, spell)

    def make(self, fight: DarkEyeFight) -> None:
        actor, spell = self.actor, self.chosen()
        target = None if spell is None else self.aimed_at(spell)
        if spell is None or target is None:
            self.pay(fight)
            return
        if spell is not actor.spell:
            break_off(fight, actor)
            if spell.range == REACH and spell.targets != SELF and not close_in(fight, actor, target):
                return
        _face_target(fight, actor, target)
        count_action(actor)
        actor.spell, actor.spell_target, actor.progress = spell, target, actor.progress + 1
        if self.cost:
            actor.named_cost = self.cost
        if self.actions:
            actor.named_actions = self.actions
        left = max(actor.casting_time(spell) - actor.progress, 0)
        if left and has_time(fight):
            left = 0
        if fight.log.on:
            fight.log.event("casts", actor, None if target is actor else target, {"spell": spell.name, "left": left})
        if not left:
            self._release(fight, spell, target)

    def _release(self, fight: DarkEyeFight, spell: DarkEyePower, target: DarkEyeFighter) -> None:
        actor, cost = self.actor, self.actor.named_cost
        lacks_cost, lacks_time = spell.lacks_cost and not cost, spell.lacks_time and not actor.named_actions
        if lacks_cost or lacks_time:
            fight.log.event(
                "figures_unknown", actor, None, {"spell": spell.name, "cost": lacks_cost, "time": lacks_time}
            )
        if not cost:
            cost = usual_cost(actor, spell, target)
        finish(actor)
        actor.powers.spend(spell)
        power_rules(fight).release(actor, spell, [target], cost, 0)
        _use_surprise_up(spell, [target])


@final
class UsePower(Paid):
    """One action of a power. With nothing named, it goes on with the one that was begun."""

    def __init__(
        self, actor: DarkEyeFighter, power: DarkEyePower | None = None, target: DarkEyeFighter | None = None
    ) -> None:
        super().__init__(actor)
        self.power = power
        self.target = target

    def chosen(self) -> DarkEyePower | None:
        return readied_power(self.actor) if self.power is None else self.power

    def aimed_at(self, power: DarkEyePower) -> DarkEyeFighter | None:
        if self.target is not None:
            return self.target
        return self.actor.spell_target if power.name == self.actor.task else _usual_target(self.actor, power)

    def objection(self, fight: DarkEyeFight) -> str:
        actor, power = self.actor, self.chosen()
        if power is None:
            return _NO_POWER_NAMED
        target = self.aimed_at(power)
        refusal = fight.powers.refusal(actor, power, target)
        if refusal == OUT_OF_RANGE and target is not None and power.range == REACH:
            return "" if in_range(fight, actor, power, target) else refusals.OUT_OF_REACH
        return refusal

    def make(self, fight: DarkEyeFight) -> None:
        actor, power = self.actor, self.chosen()
        if power is None:
            self.pay(fight)
            return
        target = self.aimed_at(power)
        if power.name != actor.task:
            break_off(fight, actor)
            if power.range == REACH and target is not None and not close_in(fight, actor, target):
                return
        _face_target(fight, actor, target)
        count_action(actor)
        actor.task, actor.spell_target, actor.progress = power.name, target, actor.progress + 1
        if actor.progress < power.actions:
            fight.log.event("readies_power", actor, None, {"power": power.name, "left": power.actions - actor.progress})
            return
        finish(actor)
        targets = fight.powers.targets(actor, power, target)
        fight.powers.use(actor, power, targets)
        _use_surprise_up(power, targets)
