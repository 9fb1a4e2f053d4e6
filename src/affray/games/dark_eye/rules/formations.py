"""Formations: a fighter with the ability shares a bonus with the friends beside it."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, are_enemies, is_among
from affray.games.dark_eye.rules.distance import gap
from affray.games.dark_eye.rules.profile import Formation
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter

FOR_ATTACK: Final = 1
FOR_DEFENCE: Final = 2
PURPOSES: Final = {"attack": FOR_ATTACK, "defence": FOR_DEFENCE}


def _can_form(fighter: DarkEyeFighter) -> bool:
    return fighter.status == STANDING and not (fighter.prone() or fighter.running or fighter.unnoticed)


def members(fight: DarkEyeFight, head: DarkEyeFighter) -> list[DarkEyeFighter]:
    """The head of a formation and the first friends beside it; nobody if it is alone."""
    formation, found = head.profile.formation, [head]
    if formation is None or not _can_form(head):
        return []
    for other in fight.fighters:
        beside = other is not head and not are_enemies(other, head) and gap(fight, head, other) <= fight.reach
        if beside and _can_form(other) and len(found) < formation.size:
            found.append(other)
    return found if len(found) > 1 else []


def formation_bonus(fight: DarkEyeFight, fighter: DarkEyeFighter, purpose: i64) -> i64:
    """The best bonus of the formations that the fighter is in."""
    best: Formation | None = None
    for head in fight.fighters:
        formation = head.profile.formation
        if formation is None or head.formation != purpose or (best is not None and best.bonus >= formation.bonus):
            continue
        if is_among(fighter, members(fight, head)):
            best = formation
    if best is None:
        return 0
    return fight.log.term(best.name, best.bonus)
