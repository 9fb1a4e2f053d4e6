"""The smart tactics of a PC. It applies each option to the fight, reads the forecast, and undoes the change."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.kept_moves import KeptMoves
from affray.engine.moves import Pass
from affray.games.fear_the_dark.rules.forecast import loss_in_sight, loss_up_to
from affray.games.fear_the_dark.rules.moves.actions import Attack
from affray.games.fear_the_dark.rules.rolls import attack_bonus, attack_die
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Tactic
from affray.games.fear_the_dark.rules.tactics.choice import Choice
from affray.games.fear_the_dark.rules.tactics.estimates import (
    Estimates,
    Temperament,
    guessed_need,
    head_start,
    point_worth,
)
from affray.games.fear_the_dark.rules.tactics.movement import weigh_doors, weigh_steps
from affray.games.fear_the_dark.rules.tactics.pc_powers import PowerChoice
from affray.games.fear_the_dark.rules.tactics.power_worth import known_share
from affray.games.fear_the_dark.rules.tactics.protection import Protection

FINISHING: Final = 0.5  # where damage adds up: the share added for a monster that is all but injured


@final
class Smart(Tactic):
    def __init__(self, temperament: Temperament, estimates: Estimates) -> None:
        self.temperament: Final = temperament
        self.estimates: Final = estimates
        self.choice: Final = Choice(temperament, estimates)
        self.protection: Final = Protection(self.choice)
        self.attacks: Final[KeptMoves[Attack]] = KeptMoves()

    def move(self, fight: DarkFight, fighter: Combatant) -> AnyMove:
        choice = self.choice
        choice.begin(fight, fighter)
        choice.best = attack = self._best_attack(fight, fighter)
        self.protection.weigh(fight, fighter)
        if fighter.has_powers:
            PowerChoice(fight, fighter, choice).weigh_all()
        if fight.zones.count > 1:
            weigh_steps(fight, fighter, choice, attack)
            if fight.map is not None:
                weigh_doors(fight, fighter, choice)
        return Pass(fighter) if choice.best is None else choice.best

    def pays_lower(self, fight: DarkFight, pc: Combatant, low: i64, high: i64) -> bool:
        coming = loss_in_sight(fight, pc)
        saved = self.estimates.harm(pc, high + coming) - self.estimates.harm(pc, low + coming)
        return saved * self.temperament.caution > self.estimates.friction_cost

    def _best_attack(self, fight: DarkFight, pc: Combatant) -> AnyMove | None:
        bonus = attack_bonus(fight, pc)
        target: Combatant | None = None
        for foe in self.choice.foes:
            in_range = foe.zone == pc.zone or fight.zones.distance(pc.zone, foe.zone) <= pc.profile.range
            # Even a hopeless attack is better than passing.
            if in_range and self.choice.beats_best(self._attack_worth(fight, pc, foe, bonus) + 0.001):
                target = foe
        if target is None:
            return None
        return self.attacks.get(target) or self.attacks.keep(target, Attack(pc, target))

    def _attack_worth(self, fight: DarkFight, pc: Combatant, foe: Combatant, bonus: i64) -> float:
        adds_up, needed = fight.switches.damage_adds_up, guessed_need(foe)
        laid = loss_up_to(fight, foe, needed if adds_up else bonus + fight.switches.action_sides)
        gain = self.estimates.progress_of_die(
            attack_die(fight, foe), bonus + head_start(fight, foe, laid), laid, needed
        )
        if gain > 0.0:
            gain *= self.choice.attack_weight * point_worth(foe, needed) * known_share(foe, pc.profile.kind)
            if adds_up and laid < needed:
                gain *= 1.0 + FINISHING * float(laid) / float(needed)
        return gain
