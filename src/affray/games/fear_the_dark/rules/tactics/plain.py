"""The baseline tactic."""

from typing import Final, final

from affray.engine.fight import AnyMove
from affray.engine.fighters import plain_target
from affray.engine.kept_moves import KeptMoves
from affray.engine.moves import Pass
from affray.games.fear_the_dark.rules.moves.actions import Attack, Defend, Step
from affray.games.fear_the_dark.rules.moves.doors import approach
from affray.games.fear_the_dark.rules.painted import has_way
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Tactic


@final
class Plain(Tactic):
    def __init__(self) -> None:
        self.attacks: Final[KeptMoves[Attack]] = KeptMoves()
        self.defend: Defend | None = None

    def move(self, fight: DarkFight, fighter: Combatant) -> AnyMove:
        if fighter.pc and fighter.actions < fight.actions_of(fighter) and _is_threatened(fighter):
            if self.defend is None:
                self.defend = Defend(fighter)
            return self.defend
        if not fighter.side.enemies or not (fighter.pc or fighter.stage.attacks):
            return Pass(fighter)
        target = plain_target(fighter)
        if fight.map is not None and not has_way(fight, fighter, target):
            enemies, first = fighter.side.enemies, fighter.side.enemies.index(target)
            others = [enemy for enemy in enemies[first:] + enemies[:first] if has_way(fight, fighter, enemy)]
            if not others:
                return Pass(fighter)
            target = others[0]
        if fighter.pc and (gap := fight.zones.distance(fighter.zone, target.zone) - fighter.profile.range) > 0:
            steps = min(gap, fight.zones_per_move(fighter))
            if steps and fight.map is not None:
                return approach(fight, fighter, target.zone)
            return Step(fighter, fight.zones.toward(fighter.zone, target.zone, steps)) if steps else Pass(fighter)
        return self.attacks.get(target) or self.attacks.keep(target, Attack(fighter, target))


def _is_threatened(pc: Combatant) -> bool:
    """Whether any threat above 0 lies in front of the PC, even one that cannot reach it."""
    total = -pc.defended
    for threat in pc.threats:
        total += threat.value()
        if total > 0:
            return True
    return False
