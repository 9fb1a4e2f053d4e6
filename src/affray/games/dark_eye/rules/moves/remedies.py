"""Putting out a fire, and stopping a bleeding."""

from typing import Final, final

from affray.engine.power_effects import is_there
from affray.games.dark_eye.rules import refusals
from affray.games.dark_eye.rules.checks import check, passes
from affray.games.dark_eye.rules.movement import can_close_in, close_in
from affray.games.dark_eye.rules.moves.action_costs import Paid
from affray.games.dark_eye.rules.power_words import BLEEDING, BURNING
from affray.games.dark_eye.rules.profile import half
from affray.games.dark_eye.rules.state import FIRE_FOUGHT, DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.states import effect_on
from affray.i18n import msg

STAUNCHING: Final = 2
_NOT_BURNING: Final[str] = msg("That needs someone who is Burning.")
_NOT_BLEEDING: Final[str] = msg("That needs someone who is Bleeding.")
_TRIED: Final[str] = msg("A fire allows one try a round to put it out.")


class Remedy(Paid):
    """An action for the actor itself, or for a target whom it first closes in on."""

    def __init__(self, actor: DarkEyeFighter, target: DarkEyeFighter | None = None) -> None:
        super().__init__(actor)
        self.target = target

    def patient_objection(self, patient: DarkEyeFighter) -> str:
        raise NotImplementedError

    def treat(self, fight: DarkEyeFight, patient: DarkEyeFighter) -> None:
        raise NotImplementedError

    def objection(self, fight: DarkEyeFight) -> str:
        patient = self.actor if self.target is None else self.target
        if objection := self.patient_objection(patient):
            return objection
        return "" if can_close_in(fight, self.actor, patient) else refusals.OUT_OF_REACH

    def make(self, fight: DarkEyeFight) -> None:
        patient = self.actor if self.target is None else self.target
        if close_in(fight, self.actor, patient):
            self.pay(fight)
            self.treat(fight, patient)


@final
class Extinguish(Remedy):
    def patient_objection(self, patient: DarkEyeFighter) -> str:
        if not patient.has(BURNING) or not is_there(patient):
            return _NOT_BURNING
        return _TRIED if patient.boons & FIRE_FOUGHT else ""

    def treat(self, fight: DarkEyeFight, patient: DarkEyeFighter) -> None:
        patient.boons |= FIRE_FOUGHT
        fight_fire(fight, self.actor, patient)


def fight_fire(fight: DarkEyeFight, actor: DarkEyeFighter, patient: DarkEyeFighter) -> None:
    fight.log.event("fights_fire", actor, None if patient is actor else patient)
    fire, skill = effect_on(patient, BURNING), actor.profile.skills["body_control"]
    if fire is not None and passes(fight, actor, skill, 1 - fire.amount, "size of the fire"):
        fight.end_effect(patient, fire)


@final
class Staunch(Remedy):
    def patient_objection(self, patient: DarkEyeFighter) -> str:
        return "" if patient.has(BLEEDING) and is_there(patient) else _NOT_BLEEDING

    def treat(self, fight: DarkEyeFight, patient: DarkEyeFighter) -> None:
        staunch(fight, self.actor, patient)


def staunch(fight: DarkEyeFight, actor: DarkEyeFighter, patient: DarkEyeFighter) -> None:
    fight.log.event("staunches", actor, None if patient is actor else patient)
    rounds = half(check(fight, actor, actor.profile.skills["treat_wounds"], STAUNCHING))
    bleeding = effect_on(patient, BLEEDING)
    if bleeding is None or not rounds:
        return
    if rounds >= bleeding.rounds:
        fight.end_effect(patient, bleeding)
    else:
        bleeding.rounds -= rounds
        fight.log.event("bleeds_less", patient, None, {"rounds": bleeding.rounds})
