"""`smart` and the temperaments on a map. They weigh attacks and powers as elsewhere, and add the use of the ground."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.map.layout import OFF_MAP
from affray.engine.map.search import UNLIMITED
from affray.engine.moves import Pass
from affray.games.tarnished_tale.rules.attack import attack_score
from affray.games.tarnished_tale.rules.battleground import is_in_melee, is_threatened, map_of, planner_of
from affray.games.tarnished_tale.rules.checks import score_for
from affray.games.tarnished_tale.rules.moves import positions
from affray.games.tarnished_tale.rules.moves.actions import Aid, MapAttack, Spring, actions_left
from affray.games.tarnished_tale.rules.moves.reserving import Overwatch, Reserve
from affray.games.tarnished_tale.rules.moves.walking import Walk, immobility
from affray.games.tarnished_tale.rules.opening import aggressors
from affray.games.tarnished_tale.rules.profile import Weapon
from affray.games.tarnished_tale.rules.state import IN_REACH, JOINED, Character, TaleFight
from affray.games.tarnished_tale.rules.stealth import is_in_sight
from affray.games.tarnished_tale.rules.tactics.estimates import (
    FUTURE_DISCOUNT,
    TYPICAL_SCORE,
    estimate,
    gain_from_a_boon,
    hp_until_down,
    likely_attackers,
    mean_damage,
    share_taken,
    threat_per_hp,
)
from affray.games.tarnished_tale.rules.tactics.smart import Smart, Temperament, all_have_had_a_turn

COST_OF_A_MOVE: Final = 0.6  # of an attack's value
MOVES_ROUND: Final = 2  # how many more moves it spends to get round those in its way, before it queues
ROUNDS_OF_CREEPING: Final = 5
TOUGH: Final = 12  # with fewer HP left, no foe is worth an action spent on getting behind it


@final
class SmartOnMap(Smart):
    def __init__(self, temperament: Temperament) -> None:
        super().__init__(temperament)
        # Scratch values for the choice being made: the best attack, and whether it can be made from here.
        self.target: Character | None = None
        self.weapon: Weapon | None = None
        self.reaches = False

    def in_combat(self, fight: TaleFight, me: Character) -> AnyMove:
        self.outlook.begin(positions.foes_in_sight(fight, me))
        self._find_attack(fight, me, False)
        self._choose(0.0, None)
        movement = None if self.reaches else self._move_to_attack(fight, me)
        if movement is None and self.target is not None and not self.reaches:
            self._find_attack(fight, me, True)
        target, weapon = self.target, self.weapon
        if movement is not None:
            self._choose(self.outlook.attack_value, movement)
        elif target is not None and weapon is not None:
            self._choose(self.outlook.attack_value, self._attack(fight, me, target, weapon))
            if self.temperament.caution > 0.0 and not immobility(me) and fight.phase == JOINED:
                self._weigh_place(fight, me, target, weapon)
        self._weigh_powers_and_aid(fight, me)
        return self._seek(fight, me) if self.choice is None else self.choice

    # Attacks.

    def _find_attack(self, fight: TaleFight, me: Character, from_here: bool) -> None:
        """Set the best attack. One that needs a move counts for less, and not at all if that gives a free attack."""
        field, speed = map_of(fight), max(me.profile.speed, 1)
        stays = from_here or len(immobility(me)) > 0 or is_threatened(fight, me, me.cell)
        self.target, self.weapon, self.reaches, best = None, None, False, -1.0
        for target in self.outlook.foes:
            worth, apart = self._value_of_damage(fight, me, target), field.distance(me, target)
            resists = target.has_resistances and len(target.seen_resistances) > 0
            for weapon in me.profile.weapons if resists else me.profile.worth_using:
                reaches = apart <= weapon.reach and field.sees(me, target)
                if stays and not reaches:
                    continue
                weight = worth * self.temperament.shooting if weapon.ranged else worth
                if resists:
                    weight *= share_taken(me, target, weapon.kind)
                score = score_for(fight, me, weapon.skill, "attack")
                if reaches:
                    at_best = score if weapon.ranged and apart > 1 else score + fight.switches.boon_step
                    if weight * estimate(fight, at_best, weapon, target).unopposed <= best:
                        continue
                    score = attack_score(fight, me, target, weapon)
                else:
                    moves = max((apart - weapon.reach + speed - 1) // speed, 1)
                    weight /= 1.0 + COST_OF_A_MOVE * float(moves)
                value = weight * mean_damage(fight, me, score, weapon, target)
                if value > best:
                    self.target, self.weapon, self.reaches, best = target, weapon, reaches, value
        self.outlook.attack_value = max(best, 0.0)

    def _attack(self, fight: TaleFight, me: Character, target: Character, weapon: Weapon) -> AnyMove:
        """Only a temperament with no `care` for allies takes the risk of a shot into melee."""
        risky = weapon.ranged and self.temperament.care == 0.0 and is_in_melee(fight, me, target)
        return MapAttack(me, target, None if weapon is me.profile.first_weapon else weapon, risky)

    def _weigh_place(self, fight: TaleFight, me: Character, target: Character, weapon: Weapon) -> None:
        """Consider giving up an attack for a better place. No turn is spent on that alone."""
        left, turn = actions_left(fight, me), fight.switches.actions_per_turn
        if turn == 1 and not (fight.round & 1 and planner_of(fight).may_wait(me)):
            return
        move: AnyMove | None = None
        if left == 1 and turn > 1 and me.facing is not None and self.temperament.caution > 1.0:
            move = positions.step_back(fight, me, self.outlook.foes, target)  # hit and run
        elif left == turn and weapon.ranged:
            move = self._better_shot(fight, me, target)
        elif left == turn:
            move = self._step_into_narrows(fight, me) or self._get_behind(fight, me, target, weapon)
        if move is not None:
            self._choose(self.value, move)

    def _better_shot(self, fight: TaleFight, me: Character, target: Character) -> AnyMove | None:
        if map_of(fight).distance(me, target) <= 1:
            return positions.step_back(fight, me, self.outlook.foes, target) if self.temperament.caution > 1.0 else None
        move = positions.to_cover(fight, me, self.outlook.foes, target)
        if move is None:
            return None
        safety = threat_per_hp(fight, me) * self.temperament.caution * likely_attackers(fight, me, self.outlook.foes)[3]
        saved = safety * self.outlook.horizon(fight, me) * float(fight.switches.boon_step) / TYPICAL_SCORE
        return move if saved > self.value else None

    def _get_behind(self, fight: TaleFight, me: Character, target: Character, weapon: Weapon) -> AnyMove | None:
        """It pays only against a tough foe who is busy with someone else."""
        if target.hp < TOUGH or target.facing is None or target.facing is me:
            return None
        each = mean_damage(fight, me, attack_score(fight, me, target, weapon), weapon, target)
        attacks = float(hp_until_down(fight, target)) / max(2.0 * each, 0.1)
        pays = attacks * FUTURE_DISCOUNT * gain_from_a_boon(fight, me, weapon, target) > 1.0
        return positions.to_the_back(fight, me, target, weapon) if pays else None

    # Getting to the enemy, or letting it come.

    def _move_to_attack(self, fight: TaleFight, me: Character) -> AnyMove | None:
        target, weapon, planner = self.target, self.weapon, planner_of(fight)
        if target is None or weapon is None or not planner.may_wait(me):
            return None
        if weapon.ranged:
            move = positions.to_cover(fight, me, self.outlook.foes, target) if self.temperament.caution > 0.0 else None
        else:
            move = None
            if (holding := self._hold_narrows(fight, me, weapon)) is not None:
                return holding
        if move is not None:
            return move
        speed = me.profile.speed
        way = planner.way_to_attack(me, target, weapon.reach, MOVES_ROUND * speed)
        if way and not weapon.ranged and len(way) > max(map_of(fight).distance(me, target) + 2, speed):
            # By a roundabout way it goes for whoever is nearest, or it would turn back at each change of mind.
            for foe in self.outlook.foes:
                other = way if foe is target else planner.way_to_attack(me, foe, weapon.reach, MOVES_ROUND * speed)
                if other and len(other) < len(way):
                    target, way = foe, other
        walked = planner.stretch(me, way, speed) if way else []
        if not way or not walked:
            return None
        if not weapon.ranged and len(walked) == len(way):
            if self._lets_it_come(fight, me, target):
                return self._wait(fight, me, weapon)
            if (move := positions.to_the_back(fight, me, target, weapon)) is not None:
                return move
        return Walk(me, positions.cut_short(fight, me, walked)[-1])

    def _lets_it_come(self, fight: TaleFight, me: Character, target: Character) -> bool:
        """Moving up with its last action would give the foe the first blows."""
        if actions_left(fight, me) > 1 or self.temperament.caution == 0.0 or not fight.switches.may_reserve:
            return False
        if fight.phase != JOINED or fight.switches.actions_per_turn == 1:
            return False
        return not target.profile.first_weapon.ranged and not is_in_melee(fight, me, target)

    def _wait(self, fight: TaleFight, me: Character, weapon: Weapon) -> AnyMove:
        if not fight.switches.may_reserve or len(me.held) >= fight.switches.actions_per_turn:
            return Pass(me)
        if weapon.ranged:
            return Overwatch(me, None if weapon is me.profile.ranged_weapon else weapon)
        return Reserve(me, "attack", None, None if len(me.profile.worth_using) == 1 else weapon, (IN_REACH, None, ""))

    def _narrows(self, fight: TaleFight, me: Character, budget: i64) -> i64:
        """The narrow place to hold, if its side is outnumbered by foes who must come close. Else OFF_MAP."""
        planner = planner_of(fight)
        ours: i64 = len(me.side.standing)
        if self.temperament.caution == 0.0 or 2 * _known_enemies(me) <= 3 * ours:
            return OFF_MAP
        strikers = [foe for foe in self.outlook.foes if not foe.profile.first_weapon.ranged]
        if 2 * len(strikers) <= len(self.outlook.foes) or not planner.places.narrows_near(me.cell):
            return OFF_MAP
        for ally in me.side.standing:  # it leaves no friend to fight alone in the open
            if ally is not me and is_in_melee(fight, ally, ally) and not planner.places.fronts(ally.cell):
                return OFF_MAP
        return planner.place_to_hold(me, strikers, budget)

    def _hold_narrows(self, fight: TaleFight, me: Character, weapon: Weapon) -> AnyMove | None:
        planner, target = planner_of(fight), self.target
        cell = self._narrows(fight, me, me.profile.speed * actions_left(fight, me))
        if cell == OFF_MAP or target is None:
            return None
        way = planner.way_to(me, cell)
        walked = planner.stretch(me, way, me.profile.speed) if way else []
        return positions.facing(fight, me, walked, target) if walked else self._wait(fight, me, weapon)

    def _step_into_narrows(self, fight: TaleFight, me: Character) -> AnyMove | None:
        target, places = self.target, planner_of(fight).places
        if target is None or places.fronts(me.cell):
            return None
        cell = self._narrows(fight, me, 1)
        way = None if cell == OFF_MAP else planner_of(fight).way_to(me, cell)
        return positions.facing(fight, me, way, target) if way and len(way) == 1 else None

    def _seek(self, fight: TaleFight, me: Character) -> AnyMove:
        """With no attack in prospect, make for the nearest known enemy, or search."""
        planner, weapon = planner_of(fight), me.profile.first_weapon
        if not me.side.enemies:
            return Pass(me)
        patient = planner.may_wait(me)
        if patient and not self.outlook.foes and self._expects_them(fight, me):
            return self._wait(fight, me, weapon)
        detour: i64 = UNLIMITED
        if patient:
            detour = MOVES_ROUND * me.profile.speed
        move = positions.advance(fight, me, _nearest_first(fight, me), weapon.reach, detour, patient)
        return self._wait(fight, me, weapon) if isinstance(move, Pass) and weapon.ranged else move

    def _expects_them(self, fight: TaleFight, me: Character) -> bool:
        """Whether to wait for enemies who are out of sight. The outnumbered do, and a shooter with its last action."""
        if self.temperament.caution == 0.0 or fight.phase != JOINED:
            return False
        if _known_enemies(me) > len(me.side.standing):
            return True
        return me.profile.first_weapon.ranged and me.actions == 1 and planner_of(fight).idle_rounds[me.side.team] > 1

    def _aid(self, fight: TaleFight, me: Character, other: Character) -> AnyMove | None:
        """It goes to a dying ally only if it can tend it in the same turn, and risks nothing on the way."""
        field = map_of(fight)
        if field.reaches(me, other, 1):
            return Aid(me, other)
        if actions_left(fight, me) < 2 or immobility(me) or field.distance(me, other) > me.profile.speed + 1:
            return None
        way = field.way_into_reach(me, other.cell, other.size, 1, me.profile.speed)
        return Walk(me, way[-1]) if way and positions.is_safe(fight, me, way) else None

    # Hiding.

    def from_hiding(self, fight: TaleFight, me: Character) -> AnyMove:
        """Creep up under total cover. The last to act springs the surprise once nobody can get any closer."""
        if self.temperament.caution == 0.0 or fight.maneuver_rounds >= ROUNDS_OF_CREEPING:
            return Spring(me)
        hidden = aggressors(fight)
        last = all_have_had_a_turn(hidden)
        way = _way_under_cover(fight, me)
        if last and (not way or me.actions <= 1):
            exposed = any([is_in_sight(fight, other) for other in hidden])  # noqa: C419
            if exposed or not any([len(_way_under_cover(fight, other)) > 0 for other in hidden]):  # noqa: C419
                return Spring(me)
        return Walk(me, way[-1]) if way else Pass(me)


def _known_enemies(me: Character) -> i64:
    count: i64 = 0
    for enemy in me.side.enemies:
        if i64(enemy.seen_at[me.side.team]) != OFF_MAP:
            count += 1
    return count


def _nearest_first(fight: TaleFight, me: Character) -> list[Character]:
    """The enemies of whose place its side knows, by the length of the way to them."""
    field, enemies = map_of(fight), me.side.enemies
    ranked: list[tuple[int, int]] = []
    for place, enemy in enumerate(enemies):
        there: i64 = enemy.seen_at[me.side.team]
        if there != OFF_MAP:
            way = field.way_if_empty(me, there, enemy.size, 1)
            ranked.append((UNLIMITED if way is None else len(way), place))
    return [enemies[place] for _, place in sorted(ranked)]


def _way_under_cover(fight: TaleFight, me: Character) -> list[int]:
    """As much of one move toward the enemy as stays out of its sight."""
    field, enemies = map_of(fight), me.side.enemies
    if immobility(me) or positions.is_watched(field, me, me.cell, enemies):
        return []
    planner = planner_of(fight)
    way = planner.advance(me, _nearest_first(fight, me), 1, me.profile.speed, me.profile.speed)
    length = 0
    while length < len(way) and not positions.is_watched(field, me, way[length], enemies):
        length += 1
    return field.affordable(me, way[:length], UNLIMITED)
