"""Powers that take effect at once: triggers, a PC's moves, and those that the GM fires.

Their damage is laid as a threat, and lands as the round resolves.
A monster's move is an intention, which `threats.py` declares.
"""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Roll
from affray.engine.effects import Effect
from affray.engine.fighters import DOWN, STANDING, WAITING
from affray.engine.power_rules import PowerRules
from affray.engine.powers import ACTION, DAMAGE, FALLS, HITS, IS_HIT, ROUND_STARTS, SELF, UNAFFECTED, Op, Power
from affray.games.fear_the_dark.rules.forecast import loss_due
from affray.games.fear_the_dark.rules.injuries import afflict_once, lose_guard, regain_guard
from affray.games.fear_the_dark.rules.power_data import DarkPower, own
from affray.games.fear_the_dark.rules.power_rolls import log_threat, roll_check, roll_damage, roll_healing, roll_save
from affray.games.fear_the_dark.rules.resolution import clear_round, place, suffer
from affray.games.fear_the_dark.rules.rolls import resist
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Threat
from affray.games.fear_the_dark.rules.threats import threaten_newcomers


@final
class DarkPowerRules(PowerRules[Combatant]):
    def __init__(self, fight: DarkFight) -> None:
        super().__init__(fight)
        self.fight: Final = fight

    def current(self, user: Combatant) -> list[Power]:
        return list(user.present_powers())

    # Targets.

    def distance(self, user: Combatant, target: Combatant) -> i64:
        return self.fight.zones.distance(user.zone, target.zone)

    def reaches_on_map(self, user: Combatant, power: Power, target: Combatant) -> bool:
        return self.distance(user, target) <= own(power).reach

    def can_be_helped(self, target: Combatant) -> bool:
        """Guard does not undo injuries, so healing stands nobody up."""
        return target.status == STANDING

    def targets(self, user: Combatant, power: Power, named: Combatant | None) -> list[Combatant]:
        if not own(power).whole_zone:
            return super().targets(user, power, named)
        among = self.candidates(user, power)
        if named is None and among:
            distances = [int(self.distance(user, enemy)) for enemy in among]
            named = among[distances.index(min(distances))]
        return [] if named is None else [named, *[one for one in among if one is not named and one.zone == named.zone]]

    def own_choice(self, user: Combatant, power: Power, other: Combatant | None) -> list[Combatant]:
        chosen = super().own_choice(user, power, other)
        return [one for one in chosen if one.status == STANDING or (one is user and power.when == FALLS)]

    # Costs and rolls.

    def can_pay(self, user: Combatant, power: Power) -> bool:
        return user.guard - power.cost >= user.profile.least_guard

    def pay(self, user: Combatant, power: Power) -> None:
        lose_guard(self.fight, user, power.cost)

    def resolve(self, user: Combatant, power: Power, targets: list[Combatant]) -> None:
        fight, used = self.fight, own(power)
        self.pay(user, power)
        quality = roll_check(fight, user, used)
        if quality == UNAFFECTED:
            return
        if used.regains and user.status == STANDING:
            regain_guard(fight, user, used.regains)
        for target in targets if used.touches_targets else []:
            if target.status == STANDING:
                self._affect(user, used, target, roll_save(fight, user, used, target, quality))
            elif target.status == DOWN and power.when == FALLS and power.targets == SELF:
                self._rise(user, used, quality)
        if user.effects and power.when == ACTION and power.does(DAMAGE):
            fight.use_up(user, "attack")
        self.summon_and_note(user, power, [quality])

    # Effects.

    def _affect(self, user: Combatant, power: DarkPower, target: Combatant, quality: i64) -> None:
        fight, result = self.fight, power.results[quality]
        # Lasting damage is about to come again as this round ends, and that will be its first time.
        now = [op for op in result.damage if not (fight.resolving and op.rounds_at(quality))]
        if now:
            threat = self._lay(user, target, power, quality)
            roll_damage(fight, user, target, threat, now, power.when == ACTION)
            if fight.log.on and power.ownerless:
                fight.log.event("suffers", target, None, {"value": threat.value(), "sum": fight.log.sum()})
            elif fight.log.on:
                log_threat(fight, user, target, threat, True)
        if result.healing:
            regain_guard(fight, target, roll_healing(fight, user, power, quality))
        for op in result.lasting:
            if op.code == DAMAGE and target.resistances.get(op.what) == 0:
                continue
            if op.code == DAMAGE and op not in now:
                effect = Effect(power.name, "", quality, op.rounds_at(quality) + 1)
                effect.source, effect.repeats = user.name, user.powers.repeating.index((power, op))
                self.put_on(target, effect)
            else:
                self.repeat_later(user, target, power, op, quality)
        for condition in result.conditions:
            afflict_once(fight, target, condition)
        if result.push and target is not user:
            self.push(user, target, result.push)

    def _lay(self, user: Combatant, target: Combatant, power: DarkPower, quality: i64) -> Threat:
        threat = self.fight.lay(target, user, power.name, 0)
        threat.power, threat.quality = power, quality
        return threat

    def _rise(self, fighter: Combatant, power: DarkPower, quality: i64) -> None:
        """A fighter that heals itself as it falls stands again, with that much guard."""
        if power.results[quality].healing:
            fighter.set_injuries(min(fighter.injuries, fighter.profile.injuries - 1))
            fighter.guard = 0
            self.fight.set_status(fighter, STANDING)
            self._affect(fighter, power, fighter, quality)

    def damage(self, user: Combatant, target: Combatant, power: Power, op: Op, dice: Roll, amount: i64) -> None:
        """Lay lasting damage that comes again."""
        if target.status == STANDING:
            quality = next(one for one, result in enumerate(own(power).results) if op in result.damage)
            threat = self._lay(user, target, own(power), quality)
            threat.amount = max(amount, 0)
            resist(self.fight, threat, target, op.what, amount)
            self.fight.armour_changed(target)
            user.dealt += threat.value()
            if self.fight.log.on:
                self.fight.log.event(
                    "peril", target, None, {"peril": power.name, "dice": str(dice), "value": threat.value()}
                )

    def land(self, target: Combatant) -> None:
        if target.threats:
            loss = loss_due(self.fight, target)
            clear_round(target)
            if target.status == STANDING:
                suffer(self.fight, target, loss)
        clear_round(target)

    def heal(self, user: Combatant, target: Combatant, power: Power, dice: Roll, amount: i64) -> None:
        if target.status == STANDING:
            super().heal(user, target, power, dice, amount)

    def push(self, user: Combatant, target: Combatant, steps: i64) -> None:
        fight, zone = self.fight, target.zone
        for _ in range(steps):
            zone = fight.zones.away(zone, user.zone)
        if zone != target.zone:
            place(fight, target, zone, "pushed")
            if fight.to_act is not None:
                target.moved |= not target.pc
                threaten_newcomers(fight)

    def next_wave(self, user: Combatant, power: Power) -> list[Combatant]:
        if not own(power).wave:
            return super().next_wave(user, power)
        fighters = self.fight.fighters
        return [fighters[number] for number in own(power).wave if fighters[number].status == WAITING]

    def place_beside(self, user: Combatant, summoned: Combatant) -> None:
        if not summoned.profile.placed:
            summoned.zone, summoned.cell = user.zone, user.cell

    # Triggers.

    def hit(self, attacker: Combatant, target: Combatant, weapon: str) -> None:
        """Everything lands at once, so a hit also counts for one who has gone down in the same moment."""
        for user, other, when in ((attacker, target, HITS), (target, attacker, IS_HIT)):
            for power in user.powers.triggered:
                if power.when == when and power.weapon.casefold() in ("", weapon.casefold()) and not self.fight.over:
                    self.set_off(user, power, other)

    def round_starts(self) -> None:
        """The kinds of damage taken count until the next round resolves, as no damage is dealt before."""
        self.fire_for_all(ROUND_STARTS)

    def settle(self) -> None:
        """If the fight is over, the damage of powers that fired on a fall lands at once, as no round will follow."""
        while self.fight.fallen:
            super().settle()
            if self.fight.over:
                for fighter in self.fight.fighters:
                    if fighter.status == STANDING and fighter.threats:
                        self._land_last_blows(fighter)

    def _land_last_blows(self, fighter: Combatant) -> None:
        blows = [threat for threat in fighter.threats if threat.power is not None and threat.power.when == FALLS]
        if blows:
            values = [int(threat.value()) for threat in blows]
            for blow in blows:
                fighter.remove_threat(fighter.threats.index(blow))
            suffer(self.fight, fighter, sum(values) if self.fight.switches.damage_adds_up else max(values))
