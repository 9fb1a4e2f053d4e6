"""Surrender and retreat. Each halts combat until the other side has answered."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import DOWN, FLED, STANDING, SURRENDERED, is_among
from affray.games.tarnished_tale.rules.checks import best_at
from affray.games.tarnished_tale.rules.distance import pull_into_melee
from affray.games.tarnished_tale.rules.opening import open_surprise
from affray.games.tarnished_tale.rules.state import CHASE, NO_HALT, Character, TaleFight
from affray.i18n import msg

HALTED: Final[tuple[str, str, str]] = (
    "",
    msg("Combat is halted. First accept or refuse the offer of surrender."),
    msg("A chase is on. First chase the runners or let them go."),
)


def opponents(fight: TaleFight) -> list[Character]:
    """The pursuers, or those to whom the surrender is offered."""
    if not fight.leaving:
        return []
    return [enemy for enemy in fight.leaving[0].side.enemies if not is_among(enemy, fight.leaving)]


def awaits_answer(fight: TaleFight) -> bool:
    """Set `to_act` to whoever answers for the other side. If either side has nobody left, resume and return False."""
    fight.leaving = [character for character in fight.leaving if character.status == STANDING]
    others = opponents(fight)
    if not others:
        let_go(fight)
        return False
    fight.pause_turn()
    if fight.halt == CHASE:
        fight.to_act = best_at(fight, others, "athletics")
    else:
        fight.to_act = ([other for other in others if other.leader] or others)[0]
    return True


def leavers(actor: Character, whole_side: bool) -> list[Character]:
    return list(actor.side.standing) if whole_side else [actor]


def halt_combat(fight: TaleFight, halt: i64, kind: str, actor: Character, whole_side: bool) -> None:
    fight.halt, fight.lead = halt, 0
    fight.leaving = leavers(actor, whole_side)
    _log_leaving(fight, kind, actor if len(fight.leaving) > 1 else None)


def _log_leaving(fight: TaleFight, kind: str, chooser: Character | None = None) -> None:
    if not fight.log.on or not fight.leaving:
        return
    if not all(one.hidden for one in fight.leaving):
        fight.log.event(kind, chooser, None, {"others": [one.name for one in fight.leaving], "lead": fight.lead})
        return
    # The players have to answer, so they must be told. They are shown an event only if it names someone they see.
    heroes = [other for other in opponents(fight) if other.pc]
    data = {"many": len(fight.leaving) > 1, "lead": fight.lead, "away": fight.lead >= fight.switches.escape_lead}
    fight.log.event(f"{kind}_unseen", chooser or fight.leaving[0], heroes[0] if heroes else None, data)


def resume(fight: TaleFight) -> list[Character]:
    """End the halt, and return those who were running or surrendering."""
    leaving = fight.leaving
    fight.halt, fight.lead, fight.leaving = NO_HALT, 0, []
    fight.pause_turn()
    return leaving


def let_go(fight: TaleFight) -> None:
    """Complete the surrender or the escape. Runners who were the last of their side carry off its fallen."""
    status = FLED if fight.halt == CHASE else SURRENDERED
    for character in resume(fight):
        character.actions = 0
        fight.set_status(character, status)
        if status == FLED and not character.side.standing:
            for fallen in fight.fighters:
                if fallen.side is character.side and fallen.status == DOWN and not fallen.carried:
                    fallen.carried = True
                    fight.log.event("carried", fallen)


def set_lead(fight: TaleFight, lead: i64) -> None:
    fight.lead = lead
    _log_leaving(fight, "lead" if lead else "caught")
    if lead >= fight.switches.escape_lead:
        let_go(fight)
    elif lead == 0:
        _catch(fight)


def _catch(fight: TaleFight) -> None:
    """The pursuers get a surprise round, and combat resumes with new initiative."""
    pursuers = opponents(fight)
    runners = resume(fight)
    for runner in runners:
        pull_into_melee(runner)
    for character in fight.fighters:
        if character.side is runners[0].side:
            character.just_caught = True
    open_surprise(fight, pursuers)
