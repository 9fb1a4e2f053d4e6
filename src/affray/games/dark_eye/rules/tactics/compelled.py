"""What being Immobile or in Bloodlust forbids, and what such a fighter does whatever its tactic and orders."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING
from affray.engine.moves import Pass, Surrender
from affray.games.dark_eye.rules.attack_refusals import weapon_refusal
from affray.games.dark_eye.rules.distance import gap, nearest_enemy
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.moves.casting_skills import Improvise, RollSkill, UseSkill
from affray.games.dark_eye.rules.moves.declarations import CallOnFate, Declare, Delay
from affray.games.dark_eye.rules.moves.hands import Draw
from affray.games.dark_eye.rules.moves.postures import getting_up
from affray.games.dark_eye.rules.moves.powers import Cast
from affray.games.dark_eye.rules.moves.travel import Flee, Run
from affray.games.dark_eye.rules.power_words import BLOODLUST
from affray.games.dark_eye.rules.refusals import IN_BLOODLUST
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.tactics.footwork import allowed
from affray.i18n import msg

_IMMOBILE: Final[str] = msg("A fighter who is Immobile can do nothing that needs movement.")


def state_refusal(actor: DarkEyeFighter, move: AnyMove) -> str:
    if actor.is_immobile() and not isinstance(move, (Pass, Surrender, Improvise, RollSkill, CallOnFate, Delay)):
        return "" if isinstance(move, UseSkill) and move.skill.motionless else _IMMOBILE
    return IN_BLOODLUST if actor.has(BLOODLUST) and isinstance(move, (Cast, Declare, Flee, Surrender)) else ""


def compelled_move(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    if fighter.is_immobile():
        return Pass(fighter)
    if not fighter.has(BLOODLUST):
        return None
    move = _in_bloodlust(fight, fighter) if fighter.actions > 0 else None
    return Pass(fighter) if move is None else move


def _in_bloodlust(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    target = nearest_enemy(fight, fighter) if fighter.side.enemies else _nearest(fight, fighter)
    if fighter.prone():
        return getting_up(fighter)
    if target is None:
        return None if fight.map is None else allowed(fight, Run(fighter))
    hands = fighter.hands
    if hands.main.ranged or hands.main.bare:
        for weapon in fighter.profile.weapons:
            serves = not (weapon.shield or hands.holds(weapon) or weapon_refusal(fight, fighter, weapon.blow))
            if serves and (draw := allowed(fight, Draw(fighter, weapon))) is not None:
                return draw
    for weapon in [*hands.held, hands.body]:
        attack = Attack(fighter, target, None if weapon is hands.main else weapon)
        if not attack.refusal(fight):
            return attack
    return allowed(fight, Run(fighter, target=target)) if gap(fight, fighter, target) > fight.reach else None


def _nearest(fight: DarkEyeFight, fighter: DarkEyeFighter) -> DarkEyeFighter | None:
    nearest: DarkEyeFighter | None = None
    least: i64 = 0
    for other in fight.fighters:
        is_candidate = other is not fighter and other.status == STANDING and not other.hidden
        if is_candidate and (nearest is None or gap(fight, fighter, other) < least):
            nearest, least = other, gap(fight, fighter, other)
    return nearest
