"""Treating wounds: stabilising the dying, and easing Pain."""

from typing import Final, final

from affray.engine.power_effects import is_there
from affray.games.dark_eye.rules import refusals
from affray.games.dark_eye.rules.care import STABILISING, STABILISING_ACTIONS, ease_pain, give_first_aid, stabilise
from affray.games.dark_eye.rules.concentration import break_off
from affray.games.dark_eye.rules.movement import can_close_in, close_in
from affray.games.dark_eye.rules.moves.action_costs import Paid, count_action
from affray.games.dark_eye.rules.moves.remedies import Remedy
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.i18n import msg

_NO_PAIN: Final[str] = msg("Pain can be eased only for someone who has Pain, and at least 1 LP.")


def would_treat(helper: DarkEyeFighter, patient: DarkEyeFighter) -> bool:
    """Whether first aid is worth offering. Creatures give none; those who feel no pain neither give nor get any."""
    return not helper.profile.creature and bool(helper.profile.pain_at) and bool(patient.profile.pain_at)


@final
class Treat(Paid):
    def __init__(self, actor: DarkEyeFighter, target: DarkEyeFighter) -> None:
        super().__init__(actor)
        self.target = target

    def objection(self, fight: DarkEyeFight) -> str:
        if not self.target.is_dying():
            return refusals.NOT_DYING
        return "" if can_close_in(fight, self.actor, self.target) else refusals.OUT_OF_REACH

    def make(self, fight: DarkEyeFight) -> None:
        if not close_in(fight, self.actor, self.target):
            return
        if fight.switches.full_stabilising:
            self._go_on_stabilising(fight)
            return
        self.pay(fight)
        give_first_aid(fight, self.actor, self.target, False)

    def _go_on_stabilising(self, fight: DarkEyeFight) -> None:
        actor, target = self.actor, self.target
        if actor.task != STABILISING or actor.spell_target is not target:
            break_off(fight, actor)
        count_action(actor)
        actor.task, actor.spell_target, actor.progress = STABILISING, target, actor.progress + 1
        fight.log.event("stabilises", actor, target)
        if actor.progress >= STABILISING_ACTIONS:
            stabilise(fight, actor, target)


@final
class EasePain(Remedy):
    def patient_objection(self, patient: DarkEyeFighter) -> str:
        return "" if patient.pain and patient.lp > 0 and is_there(patient) else _NO_PAIN

    def treat(self, fight: DarkEyeFight, patient: DarkEyeFighter) -> None:
        ease_pain(fight, self.actor, patient)
