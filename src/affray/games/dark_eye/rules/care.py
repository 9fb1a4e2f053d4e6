"""Care for the wounded: stabilising, dressing wounds, easing Pain, and healing that takes minutes."""

from typing import Final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fighters import STANDING, WAITING, are_enemies
from affray.engine.power_effects import is_there
from affray.games.dark_eye.rules.checks import BOTCHED, CRITICAL, passes, roll_check
from affray.games.dark_eye.rules.concentration import finish
from affray.games.dark_eye.rules.modifiers import check_modifier
from affray.games.dark_eye.rules.power_words import REGENERATION, SLOW_HEALING
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.wounds import make_stable, regain_lp, take_damage
from affray.i18n import Label

STABILISING: Final[str] = Label("stabilising")  # a task, and what the effect of a failure is on
STABILISING_ACTIONS: Final = 180  # 15 minutes
_FAILURES: Final[str] = Label("earlier failures")
EASED: Final[str] = Label("eased Pain")
DRESSED: Final[str] = Label("dressed wounds")
_BOTCH: Final = Roll([(1, 6)], 0)


def is_tended(fight: DarkEyeFight, patient: DarkEyeFighter) -> bool:
    """Whether the dying count waits, as it does for a stabilising or a slow healing that is under way."""
    for helper in fight.fighters:
        if helper.spell_target is patient and helper.status == STANDING:
            spell = helper.spell
            if helper.task == STABILISING or (spell is not None and spell.modifies(SLOW_HEALING)):
                return True
    return patient.bonus(SLOW_HEALING) > 0


def has_time(fight: DarkEyeFight) -> bool:
    """Whether the GM plays on after the fight, with nobody still to come. Long work is then done at once."""
    if not fight.plays_on:
        return False
    for fighter in fight.fighters:  # noqa: SIM110 - a generator is slow when compiled
        if fighter.status == WAITING and fighter.arrives > 0:
            return False
    return True


def finish_care(fight: DarkEyeFight) -> None:
    """After the fight the winners' slow healing arrives, and they roll for those whom they are stabilising."""
    for fighter in fight.fighters:
        if fighter.side.team == fight.winner:
            for effect in fighter.effects.copy():
                if effect.on == SLOW_HEALING:
                    effect.rounds = 0
                    fight.end_effect(fighter, effect)
    for fighter in fight.fighters:
        patient = fighter.spell_target
        if patient is not None and fighter.task == STABILISING and fighter.status == STANDING:
            stabilise(fight, fighter, patient)


def slow_healing_ends(fight: DarkEyeFight, patient: DarkEyeFighter, effect: Effect) -> None:
    """The LP arrive if its time has run out, and not if the GM has cleared it."""
    if not effect.rounds and is_there(patient):
        regain_lp(fight, patient, effect.amount)


def give_first_aid(fight: DarkEyeFight, helper: DarkEyeFighter, patient: DarkEyeFighter, last_chance: bool) -> None:
    """Stabilising by the quick rule."""
    if passes(fight, helper, helper.profile.skills["treat_wounds"], vital=last_chance):
        make_stable(fight, patient)


def stabilise(fight: DarkEyeFight, helper: DarkEyeFighter, patient: DarkEyeFighter) -> None:
    """The roll at the end of the 15 minutes. A success leaves the patient with 1 LP."""
    finish(helper)
    if not patient.is_dying():
        return
    failures = patient.bonus(STABILISING)
    patient.effects = [effect for effect in patient.effects if effect.on != STABILISING]
    if _treats(fight, helper, patient, -(-patient.lp // 2), failures, False):
        # A foe who is saved does not take up the fight again.
        patient.kept_down = patient.kept_down or are_enemies(helper, patient)
        regain_lp(fight, patient, 1 - patient.lp)
    elif patient.is_dying():
        patient.effects.append(Effect(_FAILURES, STABILISING, failures - 1))


def ease_pain(fight: DarkEyeFight, helper: DarkEyeFighter, patient: DarkEyeFighter) -> None:
    levels = _treats(fight, helper, patient, 0, 0, True) % CRITICAL
    if levels:
        eased = Effect(EASED, "Pain", -levels)
        eased.lasting = True
        fight.powers.put_on(patient, eased)


def dress_wounds(fight: DarkEyeFight, helper: DarkEyeFighter, patient: DarkEyeFighter) -> None:
    """The next regeneration gives QL more LP, or on a critical the points left, which are the whole rating."""
    fight.log.event("dresses_wounds", helper, None if patient is helper else patient)
    outcome = _treats(fight, helper, patient, 0, 0, True)
    if outcome:
        more = outcome % CRITICAL
        if outcome > CRITICAL:
            more = max(more, helper.profile.skills["treat_wounds"].rating)
        dressed = Effect(DRESSED, REGENERATION, more)
        dressed.lasting = True
        fight.powers.put_on(patient, dressed)


def _treats(
    fight: DarkEyeFight, helper: DarkEyeFighter, patient: DarkEyeFighter, wounds: i64, failures: i64, graded: bool
) -> i64:
    """Roll Treat Wounds, and return the outcome. A botch costs the patient 1d6 LP."""
    skill, log = helper.profile.skills["treat_wounds"], fight.log
    modifier = check_modifier(fight, helper, skill) + log.term("LP below 0", wounds) + log.term(_FAILURES, failures)
    outcome = roll_check(fight, helper, skill, modifier, not graded, None, graded, True)
    if outcome != BOTCHED:
        return outcome
    take_damage(fight, patient, fight.dice.total(helper, "botch damage", _BOTCH))
    return 0
