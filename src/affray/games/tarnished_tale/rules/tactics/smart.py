"""`smart`, and the temperaments that vary it.

Each option is scored by the threat that it takes from the enemy, or keeps for one's own side, per action.
The tactic uses only what it can see, such as weapons, armour, skill and wounds. It never looks at an enemy's powers,
reserved actions or roll, at a resistance that it has not seen work, nor at anyone who is hidden or still to arrive.
"""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.crowds import IN_VIEW
from affray.engine.fight import AnyMove
from affray.engine.fighters import DOWN, NEVER, are_enemies
from affray.engine.moves import Pass
from affray.engine.powers import ALLY, ENEMY
from affray.engine.thrift import saves_for_later
from affray.games.tarnished_tale.rules import distance
from affray.games.tarnished_tale.rules.attack import attack_score
from affray.games.tarnished_tale.rules.checks import best_at, score_for, worst_at
from affray.games.tarnished_tale.rules.endings import opponents
from affray.games.tarnished_tale.rules.moves.actions import (
    Aid,
    CloseIn,
    FallBack,
    GainPosition,
    Spring,
    TakeCover,
    actions_left,
)
from affray.games.tarnished_tale.rules.opening import aggressors
from affray.games.tarnished_tale.rules.powers import is_melee
from affray.games.tarnished_tale.rules.profile import Weapon
from affray.games.tarnished_tale.rules.state import Character, TaleFight
from affray.games.tarnished_tale.rules.tactics.crowds import foes_in_view, friends_in_view
from affray.games.tarnished_tale.rules.tactics.estimates import (
    FUTURE_DISCOUNT,
    TYPICAL_SCORE,
    Outlook,
    chance_to_pass,
    chance_to_win,
    estimate,
    fighting_strength,
    gain_from_a_boon,
    likely_attackers,
    mean_damage,
    share_taken,
    threat_per_hp,
)
from affray.games.tarnished_tale.rules.tactics.plain import Plain
from affray.games.tarnished_tale.rules.tactics.powers import Appraisal
from affray.games.tarnished_tale.rules.wounds import can_be_helped

HITS_PER_ATTACK: Final = 0.35  # about how many attacks land
WORTH_WAITING: Final = 4.0  # a position seldom pays over fewer attacks
HELPERS_EACH: Final = 6  # in a crowd, about how many of a side would notice one who is dying


@final
class Temperament:
    """Weights on what `smart` values; each is 1 for `smart` itself, and 0 rules the thing out."""

    def __init__(
        self, caution: float = 1.0, care: float = 1.0, shooting: float = 1.0, ruthlessness: float = 1.0
    ) -> None:
        self.caution: Final = caution  # its own safety
        self.care: Final = care  # its allies' safety
        self.shooting: Final = shooting
        self.ruthlessness: Final = ruthlessness  # pursuing runners and refusing surrender


TEMPERAMENTS: Final = {
    "smart": Temperament(),
    "brute": Temperament(caution=0.0, care=0.0, shooting=0.3, ruthlessness=2.0),
    "coward": Temperament(caution=3.0, care=0.3, shooting=2.0, ruthlessness=0.0),
    "guardian": Temperament(care=2.0, ruthlessness=0.0),
    "skirmisher": Temperament(caution=2.0, shooting=1.5),
}


def all_have_had_a_turn(characters: list[Character]) -> bool:
    for character in characters:  # noqa: SIM110 - a generator is slow when compiled
        if not character.had_turn:
            return False
    return True


class Smart(Plain):
    def __init__(self, temperament: Temperament) -> None:
        super().__init__()
        self.temperament: Final = temperament
        self.appraisals: Final[list[Appraisal]] = []  # of the powers that are moves
        self.idle_moves: Final[list[AnyMove]] = []  # kept, since most of a crowd have nothing else to do
        # Scratch values for the choice being made.
        self.outlook: Final = Outlook()
        self.choice: AnyMove | None = None
        self.value = 0.0

    def in_combat(self, fight: TaleFight, me: Character) -> AnyMove:
        self._choose(0.0, None)
        self.outlook.begin(foes_in_view(fight, me))
        self._weigh_attacks(fight, me)
        self._weigh_powers_and_aid(fight, me)
        if self.choice is not None:
            return self.choice
        if not self.idle_moves:
            self.idle_moves.extend([Pass(me), GainPosition(me)])
        return self.idle_moves[i64(len(me.side.enemies) > 0 and not me.in_position)]

    def _choose(self, value: float, move: AnyMove | None) -> None:
        self.value, self.choice = value, move

    # Attacks and positioning.

    def _weigh_attacks(self, fight: TaleFight, me: Character) -> None:
        chosen: Character | None = None
        wielded, best = me.profile.first_weapon, -1.0
        for target in self.outlook.foes:
            has_room = distance.has_room(me, target)
            if not has_room and me.profile.ranged_weapon is None:
                continue
            resists = target.has_resistances and len(target.seen_resistances) > 0  # even bare hands may then do more
            value_of_damage = self._value_of_damage(fight, me, target)
            for weapon in me.profile.weapons if resists else me.profile.worth_using:
                weight = value_of_damage
                if resists:
                    weight *= share_taken(me, target, weapon.kind)
                if weapon.ranged:
                    weight *= self.temperament.shooting
                elif not has_room:
                    continue
                elif me.cell != target.cell:
                    weight /= 1.0 + 0.6 * float(distance.moves_to_reach(fight, me, target))
                value = weight * mean_damage(fight, me, attack_score(fight, me, target, weapon), weapon, target)
                if value > best:
                    chosen, wielded, best = target, weapon, value
        if chosen is not None:
            self.outlook.attack_value = best
            self._choose(best, self.attack_or_close(fight, me, chosen, wielded))
            if self.temperament.caution > 0.0 and not me.in_position:
                self._weigh_ground(fight, me, chosen, wielded)

    def _value_of_damage(self, fight: TaleFight, me: Character, target: Character) -> float:
        """The value of one point of damage to the target. A guardian prefers those who attack its allies."""
        victim = target.facing
        if self.temperament.care > 1.0 and victim is not None and victim is not me and not are_enemies(me, victim):
            return threat_per_hp(fight, target) * self.temperament.care
        return threat_per_hp(fight, target)

    def _weigh_ground(self, fight: TaleFight, me: Character, target: Character, weapon: Weapon) -> None:
        """Consider cover, position and falling back. Each costs an action now and improves later ones."""
        outlook = self.outlook
        strikers, shooters, melee_threat, ranged_threat = likely_attackers(fight, me, outlook.foes)
        safety = threat_per_hp(fight, me) * self.temperament.caution
        near = distance.in_reach(me, target)
        if weapon.ranged and ranged_threat > 0.0 and not (near and fight.switches.distances) and not me.in_cover:
            step = float(fight.switches.boon_step)
            cover = safety * ranged_threat * outlook.horizon(fight, me) * step / TYPICAL_SCORE
            if cover > self.value:
                self._choose(cover, TakeCover(me))
        hits_and_runs = self.temperament.caution > 1.0 and me.facing is not None and actions_left(fight, me) == 1
        may_fall_back = (hits_and_runs or weapon.ranged) and not me.is_far() and not distance.fall_back_refusal(me)
        if may_fall_back and hits_and_runs:
            self._choose(self.value, FallBack(me))
            return
        untouched = 1.0 / max((strikers + shooters) * HITS_PER_ATTACK, 0.01)
        if untouched < WORTH_WAITING and not may_fall_back:
            return
        horizon = outlook.horizon(fight, me)
        untouched = min(horizon - 1.0, untouched)
        if untouched < WORTH_WAITING and not may_fall_back:
            return
        gain = outlook.attack_value * FUTURE_DISCOUNT * gain_from_a_boon(fight, me, weapon, target)
        position = gain * untouched if (weapon.ranged or near) and not me.in_cover else 0.0
        if may_fall_back:
            # Falling back removes the bane on its shots, and whoever comes after it loses an action.
            back = safety * min(melee_threat, me.profile.threat) * HITS_PER_ATTACK
            if near:
                back += max(gain * min(horizon - 1.0, 1.0 + 1.0 / max(strikers, 0.01)), position)
            if back > self.value:
                self._choose(back, FallBack(me))
        if position > self.value:
            self._choose(position, GainPosition(me))

    # Powers and first aid.

    def _weigh_powers_and_aid(self, fight: TaleFight, me: Character) -> None:
        if me.has_powers:
            self._weigh_powers(fight, me)
        if self.temperament.care > 0.0 and fight.has_lost_anyone[me.side.team]:
            self._weigh_aid(fight, me)

    def _weigh_powers(self, fight: TaleFight, me: Character) -> None:
        if not self.appraisals:
            own_weight, ally_weight = max(self.temperament.caution, 0.5), self.temperament.care
            for power in me.powers.as_moves:
                self.appraisals.append(Appraisal(fight, me, power, self.outlook, own_weight, ally_weight))
        left = actions_left(fight, me)
        for appraisal in self.appraisals:
            power = appraisal.power
            if power.actions > left or me.powers.is_used_up(power) or fight.powers.hindrance(me, power):
                continue
            if not (power.uses and saves_for_later(fight, me)):
                self._weigh_power(fight, me, appraisal)

    def _weigh_power(self, fight: TaleFight, me: Character, appraisal: Appraisal) -> None:
        power = appraisal.power
        appraisal.begin()
        if power.targets != ENEMY and power.targets != ALLY and not power.area:
            self._consider(fight, me, appraisal, None)
        elif power.is_aimed_at_foes():
            for foe in self.outlook.foes:
                self._consider(fight, me, appraisal, foe)
        else:
            for friend in friends_in_view(fight, me, power):
                if can_be_helped(me, friend):
                    self._consider(fight, me, appraisal, friend)

    def _consider(self, fight: TaleFight, me: Character, appraisal: Appraisal, target: Character | None) -> None:
        power = appraisal.power
        if target is not None and power.targets == ENEMY and is_melee(power) and not distance.has_room(me, target):
            return
        value = appraisal.per_action(target)
        if value > self.value and not fight.powers.target_refusal(me, power, target):
            self._choose(value, appraisal.move(target))

    def _weigh_aid(self, fight: TaleFight, me: Character) -> None:
        """Consider aiding the dying. A life is worth three attacks. In a crowd each checks only part of the roster.

        Nobody tends what a power has summoned.
        """
        count: i64 = len(fight.fighters)
        first, end = i64(0), count
        if count > IN_VIEW:
            helpers: i64 = len(me.side.standing)
            first = me.rank * count // helpers
            end = first + min(HELPERS_EACH * count // helpers, count)
        for place in range(first, end):
            other = fight.fighters[place - count * i64(place >= count)]  # it wraps round
            if other.status == DOWN and can_be_helped(me, other) and other.is_dying() and other.arrives != NEVER:
                fails = 1.0 - chance_to_pass(score_for(fight, other, other.profile.hardiness, "check"))
                risk = 1.0
                for _ in range(fight.switches.dying_failures - other.failures):
                    risk *= fails
                value = risk * self.temperament.care * 3.0 * max(self.outlook.attack_value, 0.001)
                if value > self.value and (move := self._aid(fight, me, other)) is not None:
                    self._choose(value, move)

    def _aid(self, fight: TaleFight, me: Character, other: Character) -> AnyMove | None:
        return Aid(me, other)

    # Hiding, responses, surrender and pursuit.

    def from_hiding(self, fight: TaleFight, me: Character) -> AnyMove:
        """Take up position. The last to act springs the surprise, before the targets can roll to notice."""
        last = all_have_had_a_turn(aggressors(fight))
        if self.temperament.caution == 0.0 or (last and me.actions <= 1):
            return Spring(me)
        if me.profile.first_weapon.ranged:
            if not distance.fall_back_refusal(me):
                return FallBack(me)
        elif not distance.close_in_refusal(me, None):
            return CloseIn(me)
        if not me.in_position:
            return GainPosition(me)
        return Spring(me) if last else Pass(me)

    def response(self, fight: TaleFight, me: Character, attacker: Character, weapon: Weapon) -> i64:
        return estimate(fight, attack_score(fight, attacker, me, weapon), weapon, me).response

    def gives_quarter(self) -> bool:
        return self.temperament.ruthlessness <= 1.0

    def pursues(self, fight: TaleFight, me: Character) -> bool:
        """`smart` pursues only if no other enemy is left, the runners are weaker, and it has a fair chance."""
        if self.temperament.ruthlessness != 1.0:
            return self.temperament.ruthlessness > 1.0
        if len(me.side.enemies) > len(fight.leaving) or fighting_strength(fight, fight.leaving) > fighting_strength(
            fight, me.side.standing
        ):
            return False
        fastest, slowest = best_at(fight, opponents(fight), "athletics"), worst_at(fight, fight.leaving, "athletics")
        speed = score_for(fight, fastest, fastest.profile.skills["athletics"], "check")
        return (
            chance_to_win(fight, speed, score_for(fight, slowest, slowest.profile.skills["athletics"], "check"), False)
            > 0.4
        )
