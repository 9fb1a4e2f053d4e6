"""Estimates that tactics choose by, worked out from the rules' own scores."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.crowds import each_stands_for, in_view
from affray.engine.dice import Roll
from affray.engine.fighters import are_enemies
from affray.games.tarnished_tale.rules import distance
from affray.games.tarnished_tale.rules.attack import (
    attack_score,
    damage_stopped,
    deflects,
    may_block,
    may_respond,
    response_score,
)
from affray.games.tarnished_tale.rules.checks import D100, effect_modifier, highest_defence, highest_pass
from affray.games.tarnished_tale.rules.profile import BLOCK, DODGE, ESTIMATES_KEPT, SPONGE, Estimate, Weapon
from affray.games.tarnished_tale.rules.state import Character, TaleFight

FUTURE_DISCOUNT: Final = 0.7  # a gain to come counts for less than one now
TYPICAL_SCORE: Final = 45.0  # one point on a roll changes its result by about 1 part in this many

# The chance of winning a contest is cached for so many scores from the lowest on, for each contest rule.
CACHED_SCORES: Final = 160
LOWEST_CACHED: Final = -48
UNCOUNTED: Final = -1.0
_COUNTED: Final[list[float]] = [UNCOUNTED] * (4 * CACHED_SCORES * CACHED_SCORES)


def _faces_up_to(highest: i64) -> i64:
    return min(max(highest, 0), D100)


def chance_to_pass(score: i64) -> float:
    return float(_faces_up_to(highest_pass(score))) / 100.0


def chance_to_win(fight: TaleFight, score: i64, defence: i64, must_pass: bool) -> float:
    """The chance of winning a contest against a defender. An attack must also pass."""
    row, column = score - LOWEST_CACHED, defence - LOWEST_CACHED
    if not (0 <= row < CACHED_SCORES and 0 <= column < CACHED_SCORES):
        return _count_wins(fight, score, defence, must_pass)
    place = ((i64(fight.switches.pass_cancels) * 2 + i64(must_pass)) * CACHED_SCORES + row) * CACHED_SCORES + column
    chance = _COUNTED[place]
    if chance == UNCOUNTED:
        chance = _COUNTED[place] = _count_wins(fight, score, defence, must_pass)
    return chance


def _count_wins(fight: TaleFight, score: i64, defence: i64, must_pass: bool) -> float:
    ways: i64 = 0
    faces: i64 = _faces_up_to(highest_pass(score)) if must_pass else D100
    for face in range(faces):
        ways += D100 - _faces_up_to(highest_defence(fight.switches, defence, score - (face + 1)))
    return float(ways) / 10_000.0


def _mean_above(roll: Roll, floor: i64) -> float:
    """The mean of what the dice show above `floor`. It is exact for one die, and takes several as one large one."""
    if floor <= roll.least:
        return roll.mean - float(floor)
    above = roll.most - floor
    return 0.0 if above <= 0 else float(above * (above + 1)) / float(2 * (roll.most - roll.least + 1))


def mean_within(roll: Roll, bonus: i64, room: i64) -> float:
    """The mean of the dice and a bonus, where only what lies between 0 and `room` counts."""
    return _mean_above(roll, -bonus) - _mean_above(roll, room - bonus)


def hp_until_down(fight: TaleFight, character: Character) -> i64:
    """The damage that would put it down."""
    return max(character.hp - fight.switches.out_at, 1)


def estimate(fight: TaleFight, score: i64, weapon: Weapon, target: Character) -> Estimate:
    """What to expect of an attack with this score. The same few come up again and again, so the weapon keeps them."""
    room = min(hp_until_down(fight, target), weapon.damage.most + weapon.strength)
    modifier, deflecting = i64(0), False
    if target.effects:
        modifier, deflecting = effect_modifier(fight, target, "defence"), weapon.ranged and deflects(target)
    place = (room + 97 * target.profile.number + 221 * score + 59 * modifier) & (ESTIMATES_KEPT - 1)
    kept = weapon.estimates[place]
    if (
        kept.target is not target.profile
        or kept.score != score
        or kept.room != room
        or kept.modifier != modifier
        or kept.deflects != deflecting
    ):
        kept = Estimate(target.profile, score, room, modifier, deflecting)
        _work_out(fight, kept, weapon, target)
        weapon.estimates[place] = kept
    return kept


def _work_out(fight: TaleFight, attack: Estimate, weapon: Weapon, target: Character) -> None:
    whole = mean_within(weapon.damage, weapon.strength, attack.room)
    hits = chance_to_pass(attack.score)
    attack.unopposed = hits * whole
    attack.opposed = chance_to_win(fight, attack.score, response_score(fight, target, DODGE), True) * whole
    for response, helps in [(BLOCK, may_block(target, weapon)), (SPONGE, target.profile.dr != 0)]:
        if helps:
            defence = response_score(fight, target, response)
            if response == SPONGE:
                in_full = hits * (1.0 - chance_to_pass(defence))
            else:
                in_full = chance_to_win(fight, attack.score, defence, True)
            lessened = mean_within(weapon.damage, weapon.strength - damage_stopped(target, response), attack.room)
            damage = in_full * whole + (hits - in_full) * lessened
            if damage < attack.opposed:
                attack.response, attack.opposed = response, damage


def mean_damage(fight: TaleFight, attacker: Character, score: i64, weapon: Weapon, target: Character) -> float:
    """The mean damage of an attack against the target's best response."""
    attack = estimate(fight, score, weapon, target)
    if may_respond(fight, target, attacker):
        return attack.opposed
    return attack.unopposed


def share_taken(me: Character, target: Character, kind: str) -> float:
    """What the target takes of this kind of damage, as far as `me` can know."""
    if not target.has_resistances or kind not in target.resistances:
        return 1.0
    if kind in target.seen_resistances or not are_enemies(me, target):
        return float(target.resistances[kind]) / 2.0
    return 1.0


def threat_of(weapons: list[Weapon]) -> float:
    """The mean damage of an attack with the best of these weapons, before any response. It is at least 0.1."""
    return max(
        [
            0.1,
            *[chance_to_pass(one.skill.score) * (one.damage.mean + float(one.strength)) for one in weapons],
        ]
    )


def likely_attackers(fight: TaleFight, me: Character, foes: list[Character]) -> tuple[float, float, float, float]:
    """How many enemies are likely to strike at it and to shoot at it, and the threat of each kind."""
    strikers, shooters, melee_threat, ranged_threat = 0.0, 0.0, 0.0, 0.0
    share = each_stands_for(foes, me.side.enemies) / float(len(me.side.standing))
    for enemy in foes:
        if enemy.facing is me and distance.in_reach(enemy, me):
            strikers, melee_threat = strikers + 1.0, max(melee_threat, enemy.profile.threat)
        elif enemy.profile.first_weapon.ranged:
            shooters, ranged_threat = shooters + share, ranged_threat + share * enemy.profile.threat
        elif enemy.facing is None:
            strikers += share / 2.0
    return strikers, shooters, melee_threat, ranged_threat


def gain_from_a_boon(fight: TaleFight, me: Character, weapon: Weapon, target: Character) -> float:
    """How much one boon raises the attack's mean damage, as a fraction."""
    score = attack_score(fight, me, target, weapon)
    with_it = mean_damage(fight, me, score + fight.switches.boon_step, weapon, target)
    return with_it / max(mean_damage(fight, me, score, weapon, target), 0.001) - 1.0


def threat_per_hp(fight: TaleFight, character: Character) -> float:
    """The character's threat divided by the damage that would put it down."""
    return character.profile.threat / float(hp_until_down(fight, character))


def fighting_strength(fight: TaleFight, characters: list[Character]) -> float:
    threat, hp = _threat_and_hp(fight, characters)
    return threat * hp


def _threat_and_hp(fight: TaleFight, characters: list[Character]) -> tuple[float, float]:
    threat, hp = 0.0, i64(0)
    for character in characters:
        threat += character.profile.threat
        hp += hp_until_down(fight, character)
    return threat, float(hp)


@final
class Outlook:
    """What one character makes of the fight, for the choice that it is making."""

    def __init__(self) -> None:
        self.foes: list[Character] = []  # the enemies that it considers
        self.attack_value = 0.0  # of its best attack; other options are scaled by it
        self._horizon = UNCOUNTED

    def begin(self, foes: list[Character]) -> None:
        self.foes, self.attack_value, self._horizon = foes, 0.0, UNCOUNTED

    def horizon(self, fight: TaleFight, me: Character) -> float:
        """About how many actions it has until one side is down. Responses stop about a third of all damage."""
        if not self.foes:
            return 0.0
        if self._horizon == UNCOUNTED:
            ours = in_view(me, me.side.standing)
            scale = each_stands_for(self.foes, me.side.enemies) / each_stands_for(ours, me.side.standing)
            our_threat, our_hp = _threat_and_hp(fight, ours)
            their_threat, their_hp = _threat_and_hp(fight, self.foes)
            self._horizon = 1.5 * min(scale * their_hp / our_threat, our_hp / their_threat / scale)
        return self._horizon
