"""The smart tactics of a monster. It knows who is threatened and how hurt each foe looks, but no foe's numbers."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.crowds import IN_VIEW, in_view
from affray.engine.fight import AnyMove
from affray.engine.kept_moves import KeptMoves
from affray.engine.moves import Pass
from affray.engine.powers import ALLY
from affray.games.fear_the_dark.rules.forecast import loss_up_to, steps_allowed
from affray.games.fear_the_dark.rules.injuries import has_condition
from affray.games.fear_the_dark.rules.moves.actions import Attack, Special
from affray.games.fear_the_dark.rules.painted import has_way
from affray.games.fear_the_dark.rules.power_data import (
    EVERYONE,
    SUCCESS,
    WHOLE_ZONE,
    Condition,
    DarkPower,
)
from affray.games.fear_the_dark.rules.rolls import attack_bonus
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Tactic
from affray.games.fear_the_dark.rules.tactics.estimates import Temperament, foes_in_view, quarters_left
from affray.games.fear_the_dark.rules.tactics.power_worth import (
    benefit,
    chance_of,
    chance_to_work,
    expected_damage,
    help_worth,
    later_harm,
)

# What a special's effects are worth, in points of damage.
CONDITION: Final = 2.0
SEVERITY: Final = 0.75  # the share of a condition's estimated harm that counts, if that is more
PUSH: Final = 1.0
SUMMONED: Final = 6.0
COST: Final = 0.5  # for each point of guard that it costs
DRAIN: Final = 0.5  # for each point of guard that it may bring back
PIERCING: Final = 1.3  # the factor for damage that no defence reduces
# Shares of a threat's worth.
BELOW_HIGHEST: Final = 0.15  # what is left for a threat below the highest, since the highest may be cancelled
CROWDING: Final = 0.04  # how much each point already laid lessens a further threat, where damage adds up
WEAKNESS: Final = 0.1  # added for each quarter of its health that the target has lost
IN_ARMOUR: Final = 0.85
SHIELDING: Final = 0.1  # added against a foe who stands by a leader or a hurt ally
AT_RANGE: Final = 0.1  # added for an attack from a distance
OUT_OF_REACH: Final = 0.05


@final
class SmartMonster(Tactic):
    def __init__(self, temperament: Temperament) -> None:
        self.temperament: Final = temperament
        self.worth = 0.0
        self.power: DarkPower | None = None
        self.target: Combatant | None = None
        self.attacks: Final[KeptMoves[Attack]] = KeptMoves()

        # For the present choice.
        self.bonus: i64 = 0
        self.steps: i64 = 0
        self.wards: Final[list[Combatant]] = []  # the leaders and the hurt among its allies in view

    def move(self, fight: DarkFight, fighter: Combatant) -> AnyMove:
        self.worth, self.power, self.target = 0.0, None, None
        self.bonus, self.steps = attack_bonus(fight, fighter), steps_allowed(fight, fighter)
        if fight.zones.count > 1:
            self._find_wards(fighter)
        for attack in fighter.stage.attacks:
            self._weigh(fight, fighter, attack)
        # A monster with attacks never uses specials in two rounds in a row, so it cannot stall the fight.
        if fighter.has_powers and (not fighter.stage.attacks or fighter.special_round != fight.round - 1):
            for special in fighter.power_moves():
                if not fight.powers.hindrance(fighter, special):
                    self._weigh(fight, fighter, special)
        return self._best(fight, fighter)

    def _find_wards(self, monster: Combatant) -> None:
        self.wards.clear()
        for ally in in_view(monster, monster.side.standing):
            if ally is not monster and (ally.leader or ally.guard < ally.full_health()):
                self.wards.append(ally)

    def _best(self, fight: DarkFight, fighter: Combatant) -> AnyMove:
        power, target = self.power, self.target
        if power is None:
            return Pass(fighter)
        others = None
        if target is not None and power.aimed and 1 < power.count < EVERYONE:
            others = self._others(fight, fighter, power, target)
        if power.special or target is None:
            return Special(fighter, power, target, others)
        named = None if power is fighter.stage.attacks[0] else power
        if named is None and others is None:
            return self.attacks.get(target) or self.attacks.keep(target, Attack(fighter, target))
        return Attack(fighter, target, named, others)

    def _weigh(self, fight: DarkFight, monster: Combatant, power: DarkPower) -> None:
        own = self._to_itself(fight, monster, power) if power.special else 0.0
        if not power.aimed:
            self._weigh_help(fight, monster, power, own)
            return
        enemies = monster.side.enemies
        seen = foes_in_view(fight.zones, monster, power.reach + self.steps)
        if power.count == WHOLE_ZONE or power.count == EVERYONE:
            for enemy in seen:
                enemy.notes.worth = self._against(fight, monster, power, enemy)
            for enemy in seen:
                if power.count == WHOLE_ZONE:
                    worth = _in_zone(enemies, seen, enemy)
                else:
                    worth = _in_range(fight, monster, power, enemy, seen)
                self._keep_if_best(own + worth, power, enemy)
        else:
            count = float(min(power.count, i64(len(enemies))))
            for enemy in seen:
                self._keep_if_best(own + self._against(fight, monster, power, enemy) * count, power, enemy)

    def _to_itself(self, fight: DarkFight, monster: Combatant, power: DarkPower) -> float:
        regained = float(min(power.regains, monster.full_health() - monster.guard))
        summoned = float(len(fight.powers.next_wave(monster, power))) if power.summons else 0.0
        gain = self.temperament.caution * regained + self.temperament.care * SUMMONED * summoned
        return chance_to_work(monster, power) * gain - self.temperament.caution * COST * float(power.cost)

    def _weigh_help(self, fight: DarkFight, monster: Combatant, power: DarkPower, own: float) -> None:
        if power.targets != ALLY:
            self._weigh_help_for(fight, monster, power, own, monster)
            return
        for aim in in_view(monster, monster.side.standing):
            self._weigh_help_for(fight, monster, power, own, aim)

    def _weigh_help_for(
        self, fight: DarkFight, monster: Combatant, power: DarkPower, worth: float, aim: Combatant
    ) -> None:
        if fight.powers.reaches(monster, power, aim):
            if power.touches_targets:
                for ally in fight.powers.targets(monster, power, aim):
                    if not _is_declared(ally, power):
                        weight = self.temperament.caution if ally is monster else self.temperament.care
                        worth += weight * help_worth(monster, power, ally, 1.0)
            self._keep_if_best(worth, power, None if aim is monster else aim)

    def _keep_if_best(self, worth: float, power: DarkPower, target: Combatant | None) -> None:
        if worth > self.worth:
            self.worth, self.power, self.target = worth, power, target

    def _against(self, fight: DarkFight, monster: Combatant, power: DarkPower, enemy: Combatant) -> float:
        distance = i64(0) if monster.zone == enemy.zone else fight.zones.distance(monster.zone, enemy.zone)
        too_far = distance > power.reach + self.steps
        if too_far and fight.map is not None:
            if not has_way(fight, monster, enemy):
                return 0.0
            distance = fight.ways.distance(monster.zone, enemy.zone)
            too_far = distance > self.steps  # range does not count through a closed door
        if too_far:
            return 0.0 if power.special and monster.stage.attacks else OUT_OF_REACH / float(distance)
        temperament, worth = self.temperament, 0.0
        if power.special:
            for quality in range(power.worst, power.best + 1):
                if (chance := chance_of(monster, power, quality)) > 0.0:
                    worth += chance * self._effects_worth(fight, monster, power, enemy, quality)
        else:
            worth = self._effects_worth(fight, monster, power, enemy, SUCCESS)
        worth *= 1.0 + temperament.caution * WEAKNESS * float(4 - quarters_left(enemy))
        if fight.is_armoured(enemy) and fight.switches.armour_picks_die:
            worth *= 1.0 - (1.0 - IN_ARMOUR) * min(temperament.caution, 2.0)
        return worth if fight.zones.count == 1 else self._across_zones(power, enemy, distance, worth)

    def _effects_worth(
        self, fight: DarkFight, monster: Combatant, power: DarkPower, enemy: Combatant, quality: i64
    ) -> float:
        result, worth = power.usual if quality == SUCCESS else power.results[quality], 0.0
        if result.damage:
            damage = expected_damage(result, quality, enemy, self.bonus)
            damage = max(damage if result.pierces else damage - float(fight.armour_points(enemy)), 0.1)
            worth = self.temperament.aggression * _damage_worth(fight, enemy, damage)
            if result.pierces:
                worth *= PIERCING
            if result.drains:
                worth += DRAIN * min(damage, float(monster.full_health() - monster.guard))
        if power.special:
            worth -= result.mean_healing
            if (result.conditions or result.lasting) and not _is_declared(enemy, power):
                return _with_later_harm(worth, power, quality, enemy)
        return worth

    def _across_zones(self, power: DarkPower, enemy: Combatant, distance: i64, worth: float) -> float:
        worth += self.temperament.mobility * PUSH * float(power.usual.push)
        if 0 < distance <= power.reach:
            worth *= 1.0 + self.temperament.mobility * AT_RANGE
        if self.wards and _count_in(self.wards, enemy.zone):
            worth *= 1.0 + self.temperament.care * SHIELDING
        return worth

    def _others(
        self, fight: DarkFight, monster: Combatant, power: DarkPower, target: Combatant
    ) -> list[Combatant] | None:
        """The further targets of a power: the enemies nearest to the first, since the monster moves toward that."""
        others: list[Combatant] = []
        for distance in range(fight.zones.count):
            for enemy in monster.side.enemies:
                if enemy is not target and fight.zones.distance(target.zone, enemy.zone) == distance:
                    others.append(enemy)
                    if len(others) + 1 == power.count:
                        return others
        return others or None


def _in_zone(enemies: list[Combatant], seen: list[Combatant], first: Combatant) -> float:
    """The worth against all in the zone of one of those seen."""
    zone, worth = first.zone, first.notes.worth
    for other in seen:
        if other is not first and other.zone == zone:
            worth += other.notes.worth
    if len(enemies) > IN_VIEW:
        worth *= float(_count_in(enemies, zone)) / float(_count_in(seen, zone))
    return worth


def _in_range(fight: DarkFight, monster: Combatant, power: DarkPower, first: Combatant, seen: list[Combatant]) -> float:
    """The worth against all who will be in range once the monster has moved toward the first."""
    needed = fight.zones.distance(monster.zone, first.zone) - power.reach
    zone = fight.zones.toward(monster.zone, first.zone, min(needed, steps_allowed(fight, monster)))
    worth = 0.0
    for enemy in seen:
        if enemy is first or fight.zones.distance(zone, enemy.zone) <= power.reach:
            worth += enemy.notes.worth
    return worth * float(len(monster.side.enemies)) / float(len(seen))


def _with_later_harm(worth: float, power: DarkPower, quality: i64, enemy: Combatant) -> float:
    worth += later_harm(power, quality, enemy)
    for condition in power.results[quality].conditions:
        if not has_condition(enemy, condition):
            worth += _condition_worth(condition, enemy)
    return worth


def _condition_worth(condition: Condition, enemy: Combatant) -> float:
    """Any hindrance is worth CONDITION, and a severe one more."""
    harm = -benefit(condition, enemy)
    return harm if harm < 0.0 else max(CONDITION, SEVERITY * harm)


def _damage_worth(fight: DarkFight, enemy: Combatant, damage: float) -> float:
    if not enemy.threats:
        return damage
    if not fight.switches.damage_adds_up:
        # Only the highest threat counts, so monsters spread their threats.
        laid = loss_up_to(fight, enemy, i64((1.0 - BELOW_HIGHEST) * damage) + 1)
        return max(damage - float(laid), BELOW_HIGHEST * damage)
    # Every threat counts in full. But a PC is injured only once a round, so spreading them still injures more PCs.
    return damage / (1.0 + CROWDING * float(loss_up_to(fight, enemy, 100)))


def _count_in(fighters: list[Combatant], zone: i64) -> i64:
    count: i64 = 0
    for fighter in fighters:
        count += i64(fighter.zone == zone)
    return count


def _is_declared(enemy: Combatant, special: DarkPower) -> bool:
    """Whether a special of the same name is already declared against this enemy."""
    for threat in enemy.threats:  # noqa: SIM110 - a generator is slow when compiled
        if threat.name == special.name:
            return True
    return False
