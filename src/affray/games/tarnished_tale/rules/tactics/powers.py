"""What a power is worth to `smart`, from its data alone: the threat that it takes from enemies or keeps for allies."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.crowds import each_stands_for
from affray.engine.fighters import DOWN, STANDING, are_enemies, is_among
from affray.engine.kept_moves import KeptMoves
from affray.engine.power_effects import has_effect_of
from affray.engine.powers import ALLIES, BY_TARGET, DAMAGE, ENEMIES, HEAL, PUSH, SELF, SUMMON, Op, Power
from affray.games.tarnished_tale.rules.battleground import map_of
from affray.games.tarnished_tale.rules.checks import score_for
from affray.games.tarnished_tale.rules.conditions import SLOWED, STUNNED, banes_from
from affray.games.tarnished_tale.rules.moves.actions import Use, actions_left
from affray.games.tarnished_tale.rules.powers import quality_of
from affray.games.tarnished_tale.rules.profile import Skill
from affray.games.tarnished_tale.rules.state import Character, TaleFight
from affray.games.tarnished_tale.rules.tactics.crowds import friends_in_view
from affray.games.tarnished_tale.rules.tactics.estimates import (
    FUTURE_DISCOUNT,
    TYPICAL_SCORE,
    Outlook,
    chance_to_pass,
    chance_to_win,
    hp_until_down,
    mean_within,
    share_taken,
    threat_per_hp,
)
from affray.games.tarnished_tale.rules.wounds import can_be_helped

WHOLE_FIGHT: Final = 1000.0


@final
class Appraisal:
    """One power in the hands of one character. Each choice calls `begin`, and then `per_action` for each target."""

    def __init__(
        self, fight: TaleFight, me: Character, power: Power, outlook: Outlook, own_weight: float, ally_weight: float
    ) -> None:
        self.fight: Final = fight
        self.me: Final = me
        self.power: Final = power
        self.outlook: Final = outlook
        self.own_weight: Final = own_weight
        self.ally_weight: Final = ally_weight
        self.skill: Final = me.profile.skills[power.check] if power.check else None
        self.resisted_by: Final[list[Skill | None]] = [None] * (len(fight.fighters) + 1)  # by a profile's number
        self.moves: Final[KeptMoves[Use]] = KeptMoves()  # one that names nobody is kept under its user
        self.only_heals: Final = power.only_does(HEAL)
        self.summons: Final = power.does(SUMMON)
        self.score: i64 = 0
        self.quality: i64 = 1  # a typical one

    def begin(self) -> None:
        if self.skill is not None:
            self.score = score_for(self.fight, self.me, self.skill, "check")
            self.quality = quality_of(self.score >> 1)

    def move(self, named: Character | None) -> Use:
        move = self.moves.get(named or self.me)
        if move is None or move.target is not named:
            move = self.moves.keep(named or self.me, Use(self.me, self.power, named))
        return move

    def per_action(self, named: Character | None) -> float:
        """The value of using it on this target, for each action that it takes."""
        fight, me, power = self.fight, self.me, self.power
        value = 0.0
        if power.targets == SELF:
            value = self._on(me)
        elif power.area:
            for target in fight.powers.targets(me, power, named):
                if power.is_aimed_at_foes() and not are_enemies(me, target):  # only on a map
                    return 0.0
                value += self._on(target)
        elif power.targets == ENEMIES:
            for enemy in self.outlook.foes:
                value += self._on(enemy)
            if not me.on_map:  # there it weighs only those in sight
                value *= each_stands_for(self.outlook.foes, me.side.enemies)
        elif power.targets == ALLIES:
            for friend in friends_in_view(fight, me, power):
                if can_be_helped(me, friend):
                    value += self._on(friend)
        elif named is not None:
            value = self._on(named)
        if self.summons:
            value += self._summoning()
        if power.chance < 100:
            value *= float(power.chance) / 100.0
        if power.cost:
            value -= float(power.cost) * threat_per_hp(fight, me) * self.own_weight
        return value / float(power.actions)

    def _on(self, target: Character) -> float:
        power = self.power
        if self.only_heals and target.hp >= target.profile.hp:
            return 0.0
        if power.shape and target.on_map:  # an area can take in those who are beyond its range
            if are_enemies(self.me, target) and not is_among(target, self.outlook.foes):
                return 0.0
        elif not self.fight.powers.reaches(self.me, power, target):
            return 0.0
        good, good_if_resisted = 0.0, 0.0  # for the target
        for op in power.ops:
            if op.if_resisted:
                good_if_resisted += self._good_of(op, target)
            else:
                good += self._good_of(op, target)
        if good == 0.0 and good_if_resisted == 0.0:
            return 0.0
        weight = -1.0 if power.is_aimed_at_foes() else self.own_weight if target is self.me else self.ally_weight
        chance = self._chance(target)
        return weight * good * chance + weight * good_if_resisted * (1.0 - chance)

    def _chance(self, target: Character) -> float:
        power = self.power
        if not power.resist:
            return chance_to_pass(self.score) if power.check else 1.0
        skill = self.resisted_by[target.profile.number]
        if skill is None:
            skill = target.profile.skills[power.resist]
            self.resisted_by[target.profile.number] = skill
        resistance = score_for(self.fight, target, skill, "check") + power.resist_modifier
        if power.check:
            return chance_to_win(self.fight, self.score, resistance, False)
        return 1.0 - chance_to_pass(resistance)

    def _good_of(self, op: Op, target: Character) -> float:
        if op.code == DAMAGE:
            return -self._harm(op, target)
        if op.code == HEAL:
            return self._healing(op, target)
        if op.code >= SUMMON or target.status != STANDING:
            return 0.0
        if op.code == PUSH and target.on_map:
            return -self._push_on_map(op, target)
        if op.code == PUSH:
            # It must close in again, but so must whoever wants to strike at it.
            loses_action = self.fight.switches.distances and not (target.is_far() or target.profile.first_weapon.ranged)
            return -0.5 * self._action_of(target) if loses_action and target is not self.me else 0.0
        return 0.0 if has_effect_of(self.power, target) else self._lasting_good(op, target)

    # Damage and healing.

    def _times(self, op: Op, target: Character) -> float:
        """How often damage or healing comes, counting later ones for less."""
        rounds = op.rounds_at(self.quality)
        if not rounds or has_effect_of(self.power, target):
            return 1.0
        rounds_to_come = self.outlook.horizon(self.fight, self.me) / float(self.fight.switches.actions_per_turn)
        return 1.0 + FUTURE_DISCOUNT * min(float(rounds), rounds_to_come)

    def _harm(self, op: Op, target: Character) -> float:
        fight, me = self.fight, self.me
        dice, bonus, room = op.dice_at(self.quality), op.per_quality * self.quality, hp_until_down(fight, target)
        damage = mean_within(dice, bonus, room)
        if op.armour and target.profile.dr:
            sponged = mean_within(dice, bonus - target.profile.dr, room)
            damage += (sponged - damage) * chance_to_pass(target.profile.sponge.score)
        factor = self._times(op, target) * share_taken(me, target, op.what)
        if factor != 1.0:
            damage = min(damage * factor, float(room))
        harm = damage * threat_per_hp(fight, target)
        if op.drains and self.power.is_aimed_at_foes():
            harm += min(damage, float(me.profile.hp - me.hp)) * threat_per_hp(fight, me) * FUTURE_DISCOUNT
        return harm

    def _healing(self, op: Op, target: Character) -> float:
        """It waits until little of the healing would be wasted. If much always would be, it waits until half HP."""
        missing = target.profile.hp - target.hp
        if target.kept_down or missing <= 0:
            return 0.0
        dice, bonus, enough = op.dice_at(self.quality), op.per_quality * self.quality, 0.9 * op.mean_at(self.quality)
        healed = mean_within(dice, bonus, missing)
        may_wait = healed < enough and target.status != DOWN and self.power.targets != ALLIES
        if may_wait and (missing < target.hp or mean_within(dice, bonus, target.profile.hp) >= enough):
            return 0.0
        if op.rounds_at(self.quality):
            healed = min(healed * self._times(op, target), float(missing))
        after = float(target.hp - self.fight.switches.out_at) + healed
        return target.profile.threat * min(healed, max(after, 0.0)) / max(after, 1.0)

    # Modifiers, conditions and summons.

    def _action_of(self, character: Character) -> float:
        return self.outlook.attack_value * character.profile.threat / self.me.profile.threat

    def _push_on_map(self, op: Op, target: Character) -> float:
        field = map_of(self.fight)
        cell = field.pushed(self.me, target, op.amount_at(self.quality))
        if field.grid.ground(cell).is_pit():
            return target.profile.threat * (1.0 - chance_to_pass(target.profile.skills["athletics"].score))
        loses_action = cell != target.cell and not target.profile.first_weapon.ranged and target is not self.me
        return 0.5 * self._action_of(target) if loses_action else 0.0

    def _lasting_good(self, op: Op, target: Character) -> float:
        on, amount, step = op.what, op.amount_at(self.quality), self.fight.switches.boon_step
        attacks, defences = self._rolls_affected(op, target)
        rolls = attacks + defences
        if on == "attack" or on == "defence" or on == "check":
            share = float(amount) / TYPICAL_SCORE
            rolls = attacks if on == "attack" else defences if on == "defence" else rolls
        elif on == "boon" or on == "bane":
            share = float(amount * step) / TYPICAL_SCORE * (1.0 if on == "boon" else -1.0)
        elif on == "damage":
            weapon = target.profile.first_weapon
            share, rolls = float(amount) / max(weapon.damage.mean + float(weapon.strength), 1.0), attacks
        elif on in (STUNNED, SLOWED):
            turn = self.fight.switches.actions_per_turn
            lost = float(turn) if on == STUNNED else float(min(amount, turn - 1))
            share, rolls = -lost / float(turn) if amount > 0 else 0.0, attacks
        else:
            on_attacks, on_defence = banes_from(on, "attack"), banes_from(on, "defence")
            share = -float(max(on_attacks, on_defence) * amount * step) / TYPICAL_SCORE
            rolls = (attacks if on_attacks else 0.0) + (defences if on_defence else 0.0)
        return share * self._action_of(target) * min(rolls, self.outlook.horizon(self.fight, self.me))

    def _rolls_affected(self, op: Op, target: Character) -> tuple[float, float]:
        """About how many attacks and how many responses the target makes while the effect lasts."""
        rounds = op.rounds_at(self.quality)
        if not rounds:
            return WHOLE_FIGHT, WHOLE_FIGHT
        turn = float(self.fight.switches.actions_per_turn)
        if target is self.me:
            attacks = float(rounds - 1) * turn + float(actions_left(self.fight, target) - self.power.actions)
        elif op.timed_by == BY_TARGET:
            attacks = float(rounds - 1) * turn
        else:
            attacks = float(rounds) * turn
        return attacks, float(rounds) * turn / 2.0

    def _summoning(self) -> float:
        """Those who are summoned attack for the rest of the fight, and draw attacks."""
        value = 0.0
        for summoned in self.fight.powers.next_wave(self.me, self.power):
            value += self._action_of(summoned) * max(self.outlook.horizon(self.fight, self.me) * FUTURE_DISCOUNT, 1.0)
        return value * (chance_to_pass(self.score) if self.power.check else 1.0)
