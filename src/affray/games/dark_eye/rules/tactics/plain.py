"""The baseline tactic: attack a fixed target with the first usable weapon."""

from typing import Final, final

from affray.engine.fight import AnyMove
from affray.engine.fighters import plain_target
from affray.engine.kept_moves import KeptMoves
from affray.engine.moves import Pass
from affray.games.dark_eye.rules.attack_refusals import is_ready, weapon_refusal
from affray.games.dark_eye.rules.attack_values import attack_value, band
from affray.games.dark_eye.rules.movement import can_close_in
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.moves.hands import Draw, Load
from affray.games.dark_eye.rules.moves.postures import getting_up
from affray.games.dark_eye.rules.moves.travel import Walk
from affray.games.dark_eye.rules.shots import cannot_be_readied
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter, Tactic
from affray.games.dark_eye.rules.tactics.routes import first_with_a_way, plain_advance, range_of
from affray.games.dark_eye.rules.weapons import Weapon


@final
class Plain(Tactic):
    def __init__(self) -> None:
        super().__init__(False)
        self.attacks: Final[KeptMoves[Attack]] = KeptMoves()  # with the main weapon
        self.last: Attack | None = None

    def move(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove:
        if len(fighter.side.enemies) == 0 or fighter.actions <= 0:
            return Pass(fighter)
        if fighter.prone():
            return getting_up(fighter)
        target = plain_target(fighter)
        if fight.planner is not None:
            target = first_with_a_way(
                fight.planner, fighter, target, range_of(fight, fight.planner.field, fighter.hands.main)
            )
        for weapon in fighter.profile.weapons:
            if fighter.hands.dropped & weapon.bit or not _is_usable(fight, fighter, weapon):
                continue
            if attack_value(fight, fighter, target, weapon.blow) > 0:
                if _can_attack_now(fight, fighter, target, weapon):
                    return self._attack(fighter, target, weapon)
                return _prepare(fight, fighter, target, weapon)
        return _prepare(fight, fighter, target, fighter.hands.body)

    def _attack(self, fighter: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon) -> AnyMove:
        if weapon is not fighter.hands.main:
            return Attack(fighter, target, weapon)
        last = self.last
        if last is None or last.target is not target:
            last = self.last = self.attacks.get(target) or self.attacks.keep(target, Attack(fighter, target))
        return last


def _is_usable(fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon) -> bool:
    if weapon.ranged:
        return not weapon_refusal(fight, fighter, weapon.blow)
    return fighter.can_wield(weapon) and not fighter.has_spent(weapon)


def _can_attack_now(fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon) -> bool:
    if not fighter.hands.holds(weapon):
        return False
    if weapon.ranged:
        return (
            is_ready(fighter, weapon)
            and not cannot_be_readied(fighter, weapon)
            and band(fight, fighter, target, weapon.blow) != 0
        )
    return can_close_in(fight, fighter, target)


def _prepare(fight: DarkEyeFight, fighter: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon) -> AnyMove:
    """Draw, load or come closer. Pass if none of these is needed or possible."""
    if not fighter.hands.holds(weapon):
        return Draw(fighter, weapon)
    if weapon.ranged and not is_ready(fighter, weapon):
        return Load(fighter, None if weapon is fighter.hands.main else weapon)
    if cannot_be_readied(fighter, weapon) and band(fight, fighter, target, weapon.blow):
        return Pass(fighter)
    if fight.planner is not None:
        steps = range_of(fight, fight.planner.field, weapon)
        can_attack = _can_attack_now(fight, fighter, target, weapon)
        return (None if can_attack else plain_advance(fight.planner, fighter, target, steps)) or Pass(fighter)
    walk = Walk(fighter, target)
    return Pass(fighter) if _can_attack_now(fight, fighter, target, weapon) or walk.objection(fight) else walk
