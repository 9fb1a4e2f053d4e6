"""Between fights: what a fight leaves behind, saving the dying, and the care that goes with a rest."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.between import Between, Incident, Rest
from affray.engine.effects import Effect
from affray.engine.fighters import DOWN, STANDING
from affray.engine.healing import BADLY_HURT, DYING
from affray.engine.power_effects import is_there
from affray.engine.powers import HEAL, SELF, Power
from affray.games.dark_eye.rules.care import DRESSED, EASED, dress_wounds, ease_pain, give_first_aid, stabilise
from affray.games.dark_eye.rules.concentration import finish
from affray.games.dark_eye.rules.enchantments import poisons_in
from affray.games.dark_eye.rules.holds import let_go
from affray.games.dark_eye.rules.moves.first_aid import would_treat
from affray.games.dark_eye.rules.moves.powers import cost_refusal, hindrance, usual_cost
from affray.games.dark_eye.rules.moves.remedies import fight_fire, staunch
from affray.games.dark_eye.rules.poisons import roll_diseases
from affray.games.dark_eye.rules.power_words import (
    AE,
    BLEEDING,
    BLOODLUST,
    BURNING,
    KP,
    ONSET,
    POISONED,
    REGENERATION,
    SLOW_HEALING,
)
from affray.games.dark_eye.rules.powers import own, power_rules
from affray.games.dark_eye.rules.profile import DarkEyePower
from affray.games.dark_eye.rules.regeneration import PHASE_MINUTES, Camp, fade, regenerate
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.states import as_round_ends, as_round_starts, effect_on
from affray.games.dark_eye.rules.wounds import bleed

# Without a duration these go only as their levels fade. Fear goes with its cause.
_FADING: Final = ("Stupor", "Confusion", "Paralysis", "Pain")
_HIGHEST_POISON: Final = 1000
_MOST_ROUNDS_ON_FIRE: Final = 100


@final
class DarkEyeBetween(Between[DarkEyeFighter]):
    def __init__(self, fight: DarkEyeFight) -> None:
        super().__init__(fight, fight.powers)
        self.fight: Final = fight

    # What a fight leaves behind.

    def leave_fight(self) -> None:
        if self.fight.has_creatures:
            roll_diseases(self.fight)
        for member in self.party:
            finish(member)
            if member.holding is not None or member.held_by is not None:
                let_go(self.fight, member)
                let_go(self.fight, member.held_by)
            member.boons, member.running, member.surprised = 0, False, False

    def run_course(self, member: DarkEyeFighter) -> None:
        """A poison's onset passes, slow healing arrives, and Bloodlust ends. Fire and bleeding are fought."""
        fight = self.fight
        for effect in member.effects.copy():
            if effect.on in (ONSET, SLOW_HEALING, BLOODLUST):
                self.play_out(member, effect)
        super().run_course(member)
        for _ in range(_MOST_ROUNDS_ON_FIRE):
            if not (member.has(BURNING) and is_there(member)):
                break
            if able := self.standing():
                fight_fire(fight, member if member in able else able[0], member)
            as_round_starts(fight, member)
            self._count_round(member, BURNING)
        while member.has(BLEEDING) and is_there(member):
            if (healer := self._healer_for(member)) is not None:
                staunch(fight, healer, member)
            as_round_ends(fight, member)
            self._count_round(member, BLEEDING)
        _mark_poisons(member, poisons_in(fight, member, _HIGHEST_POISON))

    def _count_round(self, member: DarkEyeFighter, state: str) -> None:
        effect = effect_on(member, state)
        if effect is not None and effect.rounds:
            effect.rounds -= 1
            if not effect.rounds:
                self.fight.end_effect(member, effect)

    def outlasts_fight(self, member: DarkEyeFighter, effect: Effect) -> bool:
        if effect.lasting:
            return True
        return not effect.rounds and effect.amount > 0 and (effect.on in _FADING or effect.on == REGENERATION)

    def after_incident(self, member: DarkEyeFighter, incident: Incident) -> None:
        self.run_course(member)
        if own(incident.powers[member.name]).poison_level:
            _mark_poisons(member, [incident.name])

    # The dying.

    def tend_dying(self) -> None:
        """Round by round, the best healers each tend one. Spells and potions are the last resort."""
        fight = self.fight
        while dying := self.dying():
            busy: list[DarkEyeFighter] = []
            for patient in sorted(dying, key=_rounds_left):
                healer = self._healer_for(patient, busy)
                if healer is not None:
                    busy.append(healer)
                    self._treat_dying(healer, patient)
                elif fight.switches.full_stabilising:
                    patient.rounds_dying = patient.profile.con  # the others' 15 minutes are too long to wait
                if patient.is_dying() and _rounds_left(patient) <= 0:
                    self.use_healing(DYING, True)
                    self.use_healing(DYING, False)
                if patient.is_dying():
                    bleed(fight, patient)

    def _treat_dying(self, healer: DarkEyeFighter, patient: DarkEyeFighter) -> None:
        self.fight.log.event("stabilises", healer, patient)
        if self.fight.switches.full_stabilising:
            stabilise(self.fight, healer, patient)
        else:
            give_first_aid(self.fight, healer, patient, _rounds_left(patient) <= 0)

    def _healer_for(self, patient: DarkEyeFighter, busy: list[DarkEyeFighter] | None = None) -> DarkEyeFighter | None:
        best: DarkEyeFighter | None = None
        for one in self.party:
            able = one.status == STANDING and not one.helpless and (busy is None or one not in busy)
            if (
                able
                and would_treat(one, patient)
                and (best is None or _skill_at_healing(one) > _skill_at_healing(best))
            ):
                best = one
        return best

    # Spells and potions.

    def heals(self, healer: DarkEyeFighter, power: Power) -> bool:
        gives_lp = any([op.code == HEAL and not op.what for op in power.ops])  # noqa: C419
        return (gives_lp or own(power).modifies(SLOW_HEALING)) and (not power.cost or power.pool in (AE, KP))

    def is_renewed(self, healer: DarkEyeFighter, power: Power) -> bool:
        return not power.uses

    def would_use(self, healer: DarkEyeFighter, power: Power, patient: DarkEyeFighter) -> bool:
        """A caster keeps half of the energy that it also fights with, unless the patient has lost half its LP."""
        if own(power).is_wasted_on(patient.profile) or hindrance(self.fight, healer, own(power)):
            return False
        return not power.cost or 2 * patient.lp <= patient.profile.lp or _can_spare(healer, own(power), patient)

    def restores(self, user: DarkEyeFighter, power: Power) -> bool:
        """All that a rest would use, which includes arcane potions and Deep Rest."""
        gives = power.does(HEAL) or _gives_lp_later(own(power))
        return gives and (not power.cost or power.pool in (AE, KP))

    def remedy_hindrance(self, user: DarkEyeFighter, power: Power, cost: i64) -> str:
        return (cost_refusal(user, own(power), cost) if cost else "") or hindrance(self.fight, user, own(power))

    def would_help(self, power: Power, patient: DarkEyeFighter) -> bool:
        if own(power).is_wasted_on(patient.profile):
            return False
        if _gives_lp_later(own(power)):
            return patient.lp < patient.profile.lp and not patient.has_effect_named(own(power).family)
        return super().would_help(power, patient)

    def use_on(self, healer: DarkEyeFighter, power: Power, patients: list[DarkEyeFighter], cost: i64) -> None:
        if own(power).is_spell:
            self._cast(healer, own(power), patients[0], cost)
        else:
            self.powers.use(healer, power, patients)

    def _cast(self, caster: DarkEyeFighter, spell: DarkEyePower, target: DarkEyeFighter, cost: i64) -> None:
        fight = self.fight
        if fight.log.on:
            fight.log.event("casts", caster, None if target is caster else target, {"spell": spell.name, "left": 0})
        caster.powers.spend(spell)
        power_rules(fight).release(caster, spell, [target], cost or usual_cost(caster, spell, target), 0)

    def _drink_for_energy(self, member: DarkEyeFighter) -> None:
        """An arcane potion goes to a caster who has less than half of that energy left."""
        for holder in self.party:
            for power in holder.profile.action_powers:
                if _restores_what_is_low(power, member) and (power.targets != SELF or holder is member):
                    self._drink(holder, power, member)

    def _drink(self, holder: DarkEyeFighter, potion: DarkEyePower, member: DarkEyeFighter) -> None:
        for _ in range(potion.uses):
            able = holder.status == STANDING and not self.powers.hindrance(holder, potion)
            if able and _restores_what_is_low(potion, member):
                self.powers.use(holder, potion, [member])

    # Rests.

    def short_rest(self, rest: Rest) -> None:
        self.use_healing(BADLY_HURT, True)
        self._let_time_pass(self.fight.switches.short_rest_minutes)
        self._dress_wounds()
        self._get_ready()

    def night_rest(self, rest: Rest) -> None:
        """Spells come before sleep, which gives energy back. Potions are for what the night has not mended."""
        fight, camp = self.fight, Camp(rest.options)
        self.use_healing(BADLY_HURT, True)
        if not camp.storm:
            self._dress_wounds()
            self._cast_deep_rest()
        for member in self.party:
            if is_there(member):
                regenerate(fight, member, camp)
                for effect in member.effects.copy() if member.has_effects() else member.effects:
                    if effect.name == EASED or (effect.on == REGENERATION and not camp.storm):
                        fight.end_effect(member, effect)
        self._let_time_pass(PHASE_MINUTES)
        self._get_ready()

    def _let_time_pass(self, minutes: i64) -> None:
        for member in self.party:
            if member.has_effects() and is_there(member):
                fade(self.fight, member, minutes)
                _end_spent_poisons(member)

    def _dress_wounds(self) -> None:
        for member in self.party:
            if member.lp < member.profile.lp and is_there(member) and not member.has_effect_named(DRESSED):
                healer = self._healer_for(member)
                if healer is not None:
                    dress_wounds(self.fight, healer, member)

    def _cast_deep_rest(self) -> None:
        """It is cast once on each who has lost more LP than a night alone could give back."""
        for caster in self.party:
            for spell in caster.profile.spells:
                for member in self.party if spell.modifies(REGENERATION) else []:
                    lost = member.profile.lp - member.lp - member.bonus(REGENERATION)
                    wanted = lost > self.fight.switches.regeneration.most and not member.has_effect_named(spell.family)
                    able = caster.status == STANDING and (spell.targets != SELF or member is caster)
                    if wanted and able and is_there(member) and self.would_use(caster, spell, member):
                        self._cast(caster, spell, member, 0)

    def _get_ready(self) -> None:
        self.use_healing(BADLY_HURT, False)
        for member in self.party:
            if member.status == STANDING and (2 * member.ae < member.profile.ae or 2 * member.kp < member.profile.kp):
                self._drink_for_energy(member)
            if member.pain and member.lp > 0 and member.status <= DOWN and not member.has_effect_named(EASED):
                healer = self._healer_for(member)
                if healer is not None:
                    self.fight.log.event("eases_pain", healer, None if healer is member else member)
                    ease_pain(self.fight, healer, member)


def _rounds_left(patient: DarkEyeFighter) -> int:
    return patient.profile.con - patient.rounds_dying


def _skill_at_healing(healer: DarkEyeFighter) -> i64:
    """A level of a condition lowers all three attributes, so it counts for about two points of the rating."""
    return healer.profile.skills["treat_wounds"].rating - 2 * (healer.pain + healer.afflictions)


def _gives_lp_later(power: DarkEyePower) -> bool:
    return power.modifies(SLOW_HEALING) or power.modifies(REGENERATION)


def _can_spare(caster: DarkEyeFighter, power: DarkEyePower, patient: DarkEyeFighter) -> bool:
    full = caster.profile.kp if power.pool == KP else caster.profile.ae
    for spell in caster.profile.spells:
        if spell.pool == power.pool and spell.is_aimed_at_foes():
            return 2 * (caster.energy(power) - usual_cost(caster, power, patient)) >= full
    return True


def _restores_what_is_low(power: DarkEyePower, member: DarkEyeFighter) -> bool:
    for op in power.ops:
        if op.code == HEAL and op.what == AE and 2 * member.ae < member.profile.ae:
            return True
        if op.code == HEAL and op.what == KP and 2 * member.kp < member.profile.kp:
            return True
    return False


def _mark_poisons(member: DarkEyeFighter, poisons: list[str]) -> None:
    """Someone counts as poisoned until the levels that a poison gave have faded."""
    for name in poisons:
        of_it = [effect for effect in member.effects if effect.name == name]
        lingers = any([effect.on in _FADING and not effect.rounds for effect in of_it])  # noqa: C419
        if lingers and POISONED not in [effect.on for effect in of_it]:
            mark = Effect(name, POISONED, 1)
            mark.lasting = True
            member.effects.append(mark)


def _end_spent_poisons(member: DarkEyeFighter) -> None:
    """The GM's own mark has no poison's name, and stays until the GM clears it."""
    at_work = [POISONED, *[effect.name for effect in member.effects if effect.on != POISONED]]
    member.effects = [effect for effect in member.effects if effect.on != POISONED or effect.name in at_work]
