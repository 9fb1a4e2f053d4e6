"""How a smart PC weighs its powers. The scores compare with those of its other moves."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.powers import ALLY
from affray.engine.thrift import saves_for_later
from affray.games.fear_the_dark.rules.forecast import loss_in_sight
from affray.games.fear_the_dark.rules.moves.actions import Use
from affray.games.fear_the_dark.rules.power_data import DarkPower
from affray.games.fear_the_dark.rules.rolls import attack_bonus
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight
from affray.games.fear_the_dark.rules.tactics.choice import Choice
from affray.games.fear_the_dark.rules.tactics.estimates import (
    LOST_GUARD,
    UNROLLED_THREAT,
    foes_in_view,
    guessed_need,
    head_start,
    point_worth,
    progress,
    threat_size,
)
from affray.games.fear_the_dark.rules.tactics.power_worth import (
    benefit,
    chance_of,
    chance_to_work,
    expected_damage,
    help_worth,
    later_harm,
)

SUMMONED: Final = 6.0
THRIFT: Final = 3.0  # the cost of spending one of a limited number of uses, which may be needed more later
SPREAD: Final = 0.35  # damage is tried at its mean, and this share of it below and above
CONDITION_POINT: Final = 0.8
LOW_GUARD: Final = 0.5  # added for each point of healing to one who could not bear a usual threat


@final
class PowerChoice:
    """Weighs each use of a PC's powers, by its worth for each action that it takes."""

    def __init__(self, fight: DarkFight, pc: Combatant, choice: Choice) -> None:
        self.fight: Final = fight
        self.pc: Final = pc
        self.choice: Final = choice
        self.temperament: Final = choice.temperament
        self.estimates: Final = choice.estimates

    def weigh_all(self) -> None:
        fight, pc, allies = self.fight, self.pc, self.choice.allies
        for power in pc.power_moves():
            if power.actions > pc.actions or fight.powers.hindrance(pc, power):
                continue
            if not (power.uses and saves_for_later(fight, pc)):
                aims = allies if power.targets == ALLY else [pc]
                for aim in foes_in_view(fight.zones, pc, power.reach) if power.aimed else aims:
                    if fight.powers.reaches(pc, power, aim):
                        worth = self._worth(power, fight.powers.targets(pc, power, aim), allies) / float(power.actions)
                        if self.choice.beats_best(worth):
                            self.choice.best = Use(pc, power, None if aim is pc else aim)

    def _worth(self, power: DarkPower, targets: list[Combatant], allies: list[Combatant]) -> float:
        fight, pc = self.fight, self.pc
        own = SUMMONED * float(len(fight.powers.next_wave(pc, power))) + self._healed(pc, float(power.regains))
        worth = chance_to_work(pc, power) * own
        for target in targets:
            worth += self._against(power, target, allies) if power.aimed else self._for(power, target)
        if power.uses:
            worth -= THRIFT
        if power.cost:
            coming = loss_in_sight(fight, pc)
            paid = self.estimates.harm(pc, coming + power.cost) - self.estimates.harm(pc, coming)
            worth -= self.temperament.caution * paid
        return worth

    def _against(self, power: DarkPower, foe: Combatant, allies: list[Combatant]) -> float:
        fight, worth = self.fight, 0.0
        needed, laid = guessed_need(foe), loss_in_sight(fight, foe)
        for quality in range(power.worst, power.best + 1):
            chance, result = chance_of(self.pc, power, quality), power.results[quality]
            if chance > 0.0:
                points = -result.mean_healing
                if result.damage:
                    damage = expected_damage(result, quality, foe, attack_bonus(fight, self.pc))
                    for share in (1.0 - SPREAD, 1.0, 1.0 + SPREAD):
                        points += progress(i64(share * damage + 0.5) + head_start(fight, foe, laid), laid, needed) / 3.0
                gain = self._healed(self.pc, points) if result.drains else 0.0
                if laid < needed:  # otherwise it looks sure to be injured, and may well fall
                    points += later_harm(power, quality, foe)
                    danger = float(threat_size(foe)) / float(UNROLLED_THREAT)
                    for condition in result.conditions:
                        gain -= CONDITION_POINT * danger * benefit(condition, foe)
                gain += self.choice.attack_weight * point_worth(foe, needed) * points
                worth += chance * (gain + self._pushed(foe, result.push, allies))
        return worth

    def _pushed(self, foe: Combatant, steps: i64, allies: list[Combatant]) -> float:
        """The harm that pushing the foe away would prevent in this round."""
        zone, held = foe.zone, foe.moved
        if not steps or self.fight.zones.away(zone, self.pc.zone) == zone:
            return 0.0
        before = self._danger(allies)
        for _ in range(steps):
            foe.zone = self.fight.zones.away(foe.zone, self.pc.zone)
        foe.moved = True
        after = self._danger(allies)
        foe.zone, foe.moved = zone, held
        return before - after

    def _danger(self, allies: list[Combatant]) -> float:
        return float(sum([self.estimates.harm(ally, loss_in_sight(self.fight, ally)) for ally in allies if ally.pc]))

    def _for(self, power: DarkPower, ally: Combatant) -> float:
        healed = chance_to_work(self.pc, power) * self._healed(ally, power.usual.mean_healing)
        weight = self.temperament.caution if ally is self.pc else self.temperament.care
        return weight * (healed + CONDITION_POINT * help_worth(self.pc, power, ally, 0.0))

    def _healed(self, ally: Combatant, amount: float) -> float:
        """The worth of regaining guard, including any injury that this would prevent."""
        regained = min(i64(amount + 0.5), ally.full_health() - ally.guard)
        if regained <= 0:
            return 0.0
        loss, guard = loss_in_sight(self.fight, ally), ally.guard
        before = self.estimates.harm(ally, loss)
        ally.guard = guard + regained
        after = self.estimates.harm(ally, loss)
        ally.guard = guard
        point = LOST_GUARD + LOW_GUARD if guard - loss < UNROLLED_THREAT // 2 else LOST_GUARD
        return before - after + point * float(regained)
