"""`plain`, the baseline tactic."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import plain_target
from affray.engine.kept_moves import KeptMoves
from affray.engine.moves import Pass
from affray.games.tarnished_tale.rules.attack import may_block
from affray.games.tarnished_tale.rules.distance import first_to_close, in_reach
from affray.games.tarnished_tale.rules.moves.actions import Attack, CloseIn, Spring
from affray.games.tarnished_tale.rules.moves.endings import Accept, Pursue, Refuse, Release
from affray.games.tarnished_tale.rules.opening import is_hidden
from affray.games.tarnished_tale.rules.profile import BLOCK, DODGE, Weapon
from affray.games.tarnished_tale.rules.state import MANEUVER, SURRENDER_OFFERED, Character, Tactic, TaleFight


class Plain(Tactic):
    def __init__(self) -> None:
        self.attacks: Final[KeptMoves[Attack]] = KeptMoves()

    def move(self, fight: TaleFight, me: Character) -> AnyMove:
        if fight.halt == SURRENDER_OFFERED:
            return Accept(me) if self.gives_quarter() else Refuse(me)
        if fight.halt:
            return Pursue(me) if self.pursues(fight, me) else Release(me)
        if fight.phase == MANEUVER:
            return self.from_hiding(fight, me) if is_hidden(fight, me) else Pass(me)
        return self.in_combat(fight, me)

    def in_combat(self, fight: TaleFight, me: Character) -> AnyMove:
        if not me.side.enemies:
            return Pass(me)
        return self.attack_or_close(fight, me, plain_target(me), me.profile.first_weapon)

    def attack_or_close(self, fight: TaleFight, me: Character, target: Character, weapon: Weapon) -> AnyMove:
        """Attack the target, or close in if the weapon does not reach."""
        if not weapon.ranged and not in_reach(me, target):
            return CloseIn(me, first_to_close(me, target))
        named = None if weapon is me.profile.first_weapon else weapon
        attack = self.attacks.get(target)
        if attack is None or attack.weapon is not named:
            attack = self.attacks.keep(target, Attack(me, target, named))
        return attack

    def from_hiding(self, fight: TaleFight, me: Character) -> AnyMove:
        return Spring(me)

    def response(self, fight: TaleFight, me: Character, attacker: Character, weapon: Weapon) -> i64:
        return DODGE if me.profile.respond == BLOCK and not may_block(me, weapon) else me.profile.respond

    def gives_quarter(self) -> bool:
        return True

    def pursues(self, fight: TaleFight, me: Character) -> bool:
        return True
