"""Weighing spells, liturgies and the powers that are used as a move."""

from itertools import product
from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import DOWN, are_enemies
from affray.engine.powers import ALLIES, DAMAGE, ENEMIES, HEAL, RESISTED, SELF, SUMMON
from affray.engine.thrift import saves_for_later
from affray.games.dark_eye.rules.blasts import falloff, in_blast
from affray.games.dark_eye.rules.checks import Check, quality
from affray.games.dark_eye.rules.concentration import readied_power
from affray.games.dark_eye.rules.d20 import successful_faces
from affray.games.dark_eye.rules.distance import REACH, gap
from affray.games.dark_eye.rules.modifiers import check_modifier
from affray.games.dark_eye.rules.moves.powers import Cast, UsePower, hindrance, in_range
from affray.games.dark_eye.rules.poisons import poison_check
from affray.games.dark_eye.rules.power_rolls import is_resisted_by_a_value
from affray.games.dark_eye.rules.power_words import FATE, LP
from affray.games.dark_eye.rules.profile import PER_POINT, DarkEyePower, Profile, only_if
from affray.games.dark_eye.rules.situations import COVER
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.tactics import estimates
from affray.games.dark_eye.rules.tactics.attacks import MOST_WEIGHED, AttackPlanner
from affray.games.dark_eye.rules.tactics.estimates import EIGHTHS, ONE_LP, SURE
from affray.games.dark_eye.rules.tactics.power_gains import HORIZON, gain, summons_gain

USUAL_RESISTANCE: Final = 1
_WIDEST: Final = 12  # modifiers beyond this are taken as this

_known_prospects: Final[dict[object, tuple[int, int]]] = {}


def _unlike_faces(attribute: int) -> list[tuple[int, int]]:
    """The faces that count differently, each with how many count like it. Those from 2 to the attribute are alike."""
    highest = min(max(attribute, 2), 19)
    return [(1, 1), (highest, highest - 1), *[(face, 1) for face in range(highest + 1, 21)]]


def _prospects(test: Check) -> tuple[int, int]:
    """The chance that a check succeeds, and its usual quality level if it does."""
    if not test.possible():
        return 0, 1
    if test.key() not in _known_prospects:
        first, second, third = [_unlike_faces(attribute) for attribute in test.attributes()]
        passed = levels = 0
        for (a, like_a), (b, like_b), (c, like_c) in product(first, second, third):
            if level := int(quality(test.points_left([a, b, c]))):
                passed += like_a * like_b * like_c
                levels += like_a * like_b * like_c * level
        _known_prospects[test.key()] = passed * SURE // 20**3, (2 * levels + passed) // (2 * passed)
    return _known_prospects[test.key()]


def unresisted(power: DarkEyePower) -> i64:
    """The chance, out of SURE, that a usual target fails to resist by a skill, or that a poison has its full effect."""
    if power.poison_level:
        return _prospects(poison_check(power.poison_level, USUAL_RESISTANCE + power.resist_modifier))[0]
    if power.resisting_skill:
        return min(max(SURE // 2 - power.resist_modifier * (SURE // 10), SURE // 10), SURE - SURE // 10)
    return SURE


@final
class PowerEstimate:
    """A user's estimate of one power: its chance, its usual quality level and its effect."""

    def __init__(self, power: DarkEyePower) -> None:
        self.power: Final = power
        self.chances: Final[list[int]] = [-1] * (2 * _WIDEST + 1)
        self.qualities: Final[list[int]] = [1] * (2 * _WIDEST + 1)
        self.catches_several: Final = power.targets in (ALLIES, ENEMIES) or power.area > 1 or power.shape > 0
        self.hurts: Final = power.is_aimed_at_foes() and power.does(DAMAGE)
        self.summons: Final = power.does(SUMMON)
        self.price: i64 = _price(power)
        self.unresisted: Final[i64] = unresisted(power)
        self.chance: i64 = SURE * power.chance // 100
        if power.rc:
            self.chance = self.chance * successful_faces(power.rc) // 20
        self.quality: i64 = 1

    def update(self, fight: DarkEyeFight, user: DarkEyeFighter) -> None:
        power, skill = self.power, self.power.skill
        if skill is not None:
            modifier = check_modifier(fight, user, skill)
            modifier -= only_if(is_resisted_by_a_value(power), USUAL_RESISTANCE + power.resist_modifier)
            place = min(max(modifier, -_WIDEST), _WIDEST) + _WIDEST
            if self.chances[place] < 0:
                self.chances[place], self.qualities[place] = _prospects(Check(skill, place - _WIDEST))
            self.chance, self.quality = i64(self.chances[place]) * power.chance // 100, self.qualities[place]

    def gain(self, fight: DarkEyeFight, user: DarkEyeFighter, named: DarkEyeFighter) -> i64:
        """What a successful use is worth, on all whom it catches."""
        total: i64 = 0
        if self.summons:
            total = summons_gain(fight, user, self.power)
        if self.power.radius:
            return self._blast_gain(fight, user, named)
        if not self.catches_several:
            return total + self._gain_on(fight, user, named)
        for target in fight.powers.targets(user, self.power, named):
            if self.power.is_aimed_at_foes() and not are_enemies(user, target):
                return 0  # an area on a map catches friends too
            total += self._gain_on(fight, user, target)
        return total

    def _blast_gain(self, fight: DarkEyeFight, user: DarkEyeFighter, named: DarkEyeFighter) -> i64:
        """Nothing if it would catch a friend, or if the target is likely to be among friends before it is cast."""
        power = self.power
        waits = named.hands.main.ranged or len(named.profile.spells) > 0 or not fight.switches.distances
        if catches_friend(fight, user, power, named) or (power.actions > 2 * user.profile.actions and not waits):
            return 0
        total: i64 = 0
        for foe in in_blast(fight, power, named):
            less = EIGHTHS * falloff(power, gap(fight, foe, named) + 1)
            total += max(self._gain_on(fight, user, foe) - less, 0)
        return total

    def _gain_on(self, fight: DarkEyeFight, user: DarkEyeFighter, target: DarkEyeFighter) -> i64:
        power = self.power
        worth = gain(fight, user, power, target, self.quality)
        if self.unresisted < SURE:
            weak = gain(fight, user, power, target, RESISTED)
            worth = (worth * self.unresisted + weak * (SURE - self.unresisted)) // SURE
        if power.missile is not None:
            worth = worth * (20 - successful_faces(estimates.defence(fight, target, user, power.missile.blow))) // 20
        return worth


def catches_friend(fight: DarkEyeFight, user: DarkEyeFighter, power: DarkEyePower, target: DarkEyeFighter) -> bool:
    return power.radius > 0 and any([not are_enemies(user, one) for one in in_blast(fight, power, target)])  # noqa: C419


def _price(power: DarkEyePower) -> i64:
    if power.pool == LP:
        return power.cost * ONE_LP
    if power.pool == FATE:
        return power.cost * 2 * ONE_LP
    if power.costing == PER_POINT:
        return 2 * power.cost * (ONE_LP // 5)
    return power.cost * (ONE_LP // 5)


def works_on_a_foe(user: DarkEyeFighter, power: DarkEyePower) -> bool:
    for foe in user.side.enemies:  # noqa: SIM110 - a generator is slow when compiled
        if not power.is_wasted_on(foe.profile):
            return True
    return False


def _would_be_broken_off(caster: DarkEyeFighter, power: DarkEyePower, pressed: bool) -> bool:
    """Whether it is a spell of more than two rounds, in melee or in the open before a foe's bow."""
    if not power.is_spell or power.actions <= 2 * caster.profile.actions:
        return False
    return pressed or (not caster.situations & COVER and _faces_a_bow(caster))


def _faces_a_bow(fighter: DarkEyeFighter) -> bool:
    for foe in fighter.side.enemies:  # noqa: SIM110 - a generator is slow when compiled
        if foe.hands.main.ranged:
            return True
    return False


def _raise_price(estimate: PowerEstimate, estimates: list[PowerEstimate]) -> None:
    """Energy that goes on a bonus, a condition or a costly blast is dearer if it could pay for plain damage."""
    power = estimate.power
    for other in estimates:
        if other.hurts and other.price and other.power.pool == power.pool and not other.power.radius:
            if power.radius:
                estimate.price *= 3
            elif not estimate.hurts and not power.does(HEAL):
                estimate.price = 3 * estimate.price // 2
            return


@final
class PowerPlanner:
    """Finds the spell or power that is worth most for each action that it takes."""

    def __init__(self, profile: Profile, planner: AttackPlanner) -> None:
        usable = [power for power in [*profile.spells, *profile.action_powers] if power.ops and not power.for_gm]
        # What would take longer than a fight usually lasts is left for afterwards.
        self.estimates: Final = [PowerEstimate(one) for one in usable if one.actions <= HORIZON * profile.actions]
        for estimate in self.estimates:
            _raise_price(estimate, self.estimates)
        self.planner: Final = planner
        self.power: DarkEyePower | None = None
        self.target: DarkEyeFighter | None = None
        self.worth: i64 = 0
        self.reach: i64 = 0  # of the longest damaging power that it could use

    def seek(self, fight: DarkEyeFight, user: DarkEyeFighter, pressed: bool) -> None:
        """Find the best power and target. A caster who is `pressed` is in melee, where long castings often fail."""
        self.power, self.target, self.worth, self.reach = None, None, 0, 0
        saves = saves_for_later(fight, user)
        for estimate in self.estimates:
            power = estimate.power
            if saves and (power.uses or power.cost):
                continue
            if hindrance(fight, user, power) or _would_be_broken_off(user, power, pressed):
                continue
            estimate.update(fight, user)
            if estimate.hurts and estimate.chance > SURE // 4 and not power.radius and works_on_a_foe(user, power):
                self.reach = max(self.reach, power.range)
            target, gained = self._best_target(fight, user, estimate)
            if target is not None:
                worth = estimate.chance * gained - estimate.price
                worth //= power.actions
                if pressed and power.is_spell:
                    worth //= power.actions
                if worth > self.worth:
                    self.power, self.target, self.worth = power, target, worth

    def move(self, user: DarkEyeFighter, power: DarkEyePower) -> AnyMove:
        if power.is_spell:
            return Cast(user, power, self.target)
        aimed = (
            power.targets not in (SELF, ALLIES, ENEMIES)
            or power.area > 0
            or (power.shape > 0 and self.target is not user)
        )
        return UsePower(user, power, self.target if aimed else None)

    def going_on(self, fight: DarkEyeFight, user: DarkEyeFighter) -> AnyMove | None:
        """The move that goes on with the spell or power that it has begun, if it still can."""
        spell, target = user.spell, user.spell_target
        if spell is not None:
            if target is not None and catches_friend(fight, user, spell, target):
                return None
            cast = Cast(user)
            return None if cast.objection(fight) else cast
        use = UsePower(user)
        return None if readied_power(user) is None or use.objection(fight) else use

    def _best_target(
        self, fight: DarkEyeFight, user: DarkEyeFighter, estimate: PowerEstimate
    ) -> tuple[DarkEyeFighter | None, i64]:
        """Whom to name, and what a successful use is then worth."""
        power = estimate.power
        if power.targets == SELF or (power.targets == ALLIES and not power.area):
            return user, estimate.gain(fight, user, user)
        hostile = power.is_aimed_at_foes()
        best: DarkEyeFighter | None = None
        best_gain: i64 = 0
        highest: i64 = 0
        weighed: i64 = 0
        for other in user.side.enemies if hostile else fight.fighters:
            if not hostile and (are_enemies(user, other) or other.status > DOWN or other.kept_down):
                continue
            if estimate.catches_several:
                if not fight.powers.reaches(user, power, other):
                    continue
            elif power.range != REACH and not in_range(fight, user, power, other):
                continue  # for a touch this costs more than the estimate, so it is asked last
            urge = gained = estimate.gain(fight, user, other)
            if estimate.hurts:
                urge *= self.planner.weight(fight, user, other)
            if urge > highest and in_range(fight, user, power, other):
                best, best_gain, highest, weighed = other, gained, urge, weighed + 1
            elif estimate.catches_several:
                weighed += 1
            if weighed == MOST_WEIGHED:
                break
        return best, best_gain
