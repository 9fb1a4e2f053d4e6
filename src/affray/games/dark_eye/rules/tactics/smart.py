"""The default tactic, and the temperaments that vary it."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import STANDING, are_enemies
from affray.engine.map.layout import OFF_MAP
from affray.engine.moves import Pass
from affray.games.dark_eye.rules.attack_refusals import is_ready, weapon_refusal
from affray.games.dark_eye.rules.attack_values import band
from affray.games.dark_eye.rules.d20 import successful_faces
from affray.games.dark_eye.rules.distance import REACH, WALKING_PACE, gap, in_melee, is_seen, nearest_enemy
from affray.games.dark_eye.rules.floor_plan import ground_at, in_cells
from affray.games.dark_eye.rules.formations import FOR_ATTACK, FOR_DEFENCE
from affray.games.dark_eye.rules.holds import grip_on, is_held, is_holding
from affray.games.dark_eye.rules.mishaps import mishap_refusal
from affray.games.dark_eye.rules.modifiers import QUIET, conditions, cramped_and_water, movement, situations_of
from affray.games.dark_eye.rules.moves import powers
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.moves.declarations import CallOnFate, Declare, stance_refusal
from affray.games.dark_eye.rules.moves.first_aid import Treat, would_treat
from affray.games.dark_eye.rules.moves.hands import BEST_AIM, Aim, Draw, Load
from affray.games.dark_eye.rules.moves.leading import FormUp, Lead
from affray.games.dark_eye.rules.moves.on_map import Turn
from affray.games.dark_eye.rules.moves.postures import Escape, Release, TurnRound, getting_up
from affray.games.dark_eye.rules.moves.travel import MOST_YARDS, Run, Walk
from affray.games.dark_eye.rules.profile import Profile, only_if
from affray.games.dark_eye.rules.shots import cannot_be_readied
from affray.games.dark_eye.rules.situations import BEHIND, COVER, CRAMPED
from affray.games.dark_eye.rules.state import UNHINDERED, DarkEyeFight, DarkEyeFighter, Tactic
from affray.games.dark_eye.rules.swarms import is_swarm
from affray.games.dark_eye.rules.tactics.attacks import AttackPlanner
from affray.games.dark_eye.rules.tactics.creatures import creature_move, put_itself_out, split, tend
from affray.games.dark_eye.rules.tactics.estimates import EIGHTHS, SURE, eighths, quarters_lost, through
from affray.games.dark_eye.rules.tactics.footwork import Footwork, allowed, follow_front, step_behind_front, take_cover
from affray.games.dark_eye.rules.tactics.formation import (
    NO_FRONT,
    USUAL_RUSH,
    front_distance,
    front_needs_help,
    is_frail_caster,
    is_shooter,
    is_under_fire,
    needs_shielding,
)
from affray.games.dark_eye.rules.tactics.ground import approach, get_behind, place_to_hold, take_up
from affray.games.dark_eye.rules.tactics.powers import PowerPlanner, works_on_a_foe
from affray.games.dark_eye.rules.tactics.routes import Scout, range_of
from affray.games.dark_eye.rules.weapons import Blow, Weapon


@final
class Smart(Tactic):
    def __init__(self, profile: Profile, temperament: str) -> None:
        super().__init__(True)
        self.reckless: Final = temperament == "brute"
        self.protective: Final = temperament == "guardian"
        self.timid: Final = temperament == "coward"
        self.elusive: Final = temperament == "skirmisher" or temperament == "coward"
        self.plans: Final = AttackPlanner(profile, self.reckless, self.protective)
        self.magic: Final = PowerPlanner(profile, self.plans)
        self.steps: Final = Footwork(profile, self.reckless, self.protective or self.timid)
        self.keeps_back = is_frail_caster(profile) and not self.reckless
        self.shoots: Final = any(weapon.ranged for weapon in profile.weapons)

    def move(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove:
        if fighter.actions <= 0:
            return Pass(fighter)
        move = self._urgent_move(fight, fighter)
        if move is None:
            move = self._fight(fight, fighter) if fighter.side.enemies else None
        if move is None:
            move = _first_aid(fight, fighter)
        if move is None and fighter.profile.leads and fighter.side.enemies:
            move = allowed(fight, Lead(fighter))
        return Pass(fighter) if move is None else move

    def _urgent_move(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
        if fighter.prone():
            return getting_up(fighter)
        if fighter.has_effects() and (remedy := put_itself_out(fight, fighter, self.reckless)) is not None:
            return remedy
        if fight.has_creatures and (special := creature_move(fight, fighter, self.reckless)) is not None:
            return special
        if fighter.situations & BEHIND and not fighter.free_spent:
            return TurnRound(fighter) if fight.map is None else Turn(fighter, int(fighter.heading))
        if fighter.holding is not None and (throw := _throw(fight, fighter, fighter.holding)) is not None:
            return throw
        if fight.has_formations and not fighter.formation:
            form = FormUp(fighter, only_if(self.protective, FOR_DEFENCE) | only_if(not self.protective, FOR_ATTACK))
            if not form.refusal(fight):
                return form
        if is_holding(fighter) and len(fighter.side.enemies) > 1 and not fighter.grip:
            return Release(fighter)
        if is_held(fighter) and fighter.hands.main.reach > 1 and grip_on(fighter) is None:
            return Escape(fighter)
        if fighter.progress:
            return self.magic.going_on(fight, fighter)
        return None

    def _fight(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
        plans, magic, pressed = self.plans, self.magic, in_melee(fight, fighter)
        if fight.planner is not None and (placing := self._on_map(fight, fight.planner, fighter, pressed)) is not None:
            return placing
        if self.elusive and (retreat := self._keep_away(fight, fighter, pressed)) is not None:
            return retreat
        bow = self._bow(fight, fighter, pressed) if self.shoots else None
        behind = self.keeps_back and bow is None and not pressed and self._stays_behind(fight, fighter)
        plans.forget()
        plans.mind_friends(fight, fighter)
        if not behind:  # from there it prefers any spell to any attack
            self._weigh_attacks(fight, fighter, bow, pressed)
        if magic.estimates and (cast := self._cast(fight, fighter, pressed, behind)) is not None:
            return cast
        if bow is not None:
            return self._shoot(fight, fighter, bow)
        if behind:
            yards = _reach(fight, fighter, magic, False)
            if yards or not front_needs_help(fight, fighter):
                return self._support(fight, fighter, yards)
            self._weigh_attacks(fight, fighter, None, False)
        if (not plans.blow.charge or plans.target is None) and (draw := _rearm(fight, fighter, pressed)) is not None:
            return draw
        if self.protective and not pressed and (care := _first_aid(fight, fighter)) is not None:
            return care
        target = plans.target
        if target is None or (magic.reach > fight.reach and not pressed):
            within = max(magic.reach, fight.reach)
            advance = (
                self.steps.go_round(fight, fighter)
                if pressed
                else self.steps.advance(fight, fighter, within, target is not None)
            )
            if advance is not None:
                return advance
            if target is None:
                return take_cover(fight, fighter)
        if is_swarm(fighter) and plans.blow.ordinary and (others := split(fight, fighter, target, plans.blow.weapon)):
            return Attack(fighter, target, plans.blow.weapon, None, None, others)
        declaration = self._declaration(fight, fighter)
        if declaration is None and fight.map is not None and not (pressed or self.reckless or plans.blow.charge):
            declaration = get_behind(fight, fight.map, fighter, target)
        return plans.attack(fighter, target) if declaration is None else declaration

    def _on_map(self, fight: DarkEyeFight, scout: Scout, fighter: DarkEyeFighter, pressed: bool) -> AnyMove | None:
        """Hold a doorway, or look for the enemy. None if it is to fight as it would anywhere."""
        if pressed:
            return None
        place = OFF_MAP if self.reckless or needs_shielding(fighter) else place_to_hold(scout, fighter)
        if place != OFF_MAP:
            if (step := take_up(fight, scout, fighter, place)) is not None:
                return step
            for foe in fighter.side.enemies:
                if scout.field.reaches_from(place, 1, foe.cell, foe.size, fight.reach_in_cells):
                    return None
            return _rearm(fight, fighter, False) or _first_aid(fight, fighter) or Pass(fighter)
        if nearest_enemy(fight, fighter) is not None:
            return None
        main, steps = fighter.hands.main, fight.reach_in_cells
        if main.ranged and not weapon_refusal(fight, fighter, main.blow):
            if fighter.hands.to_load[main.number] and main.reload:
                return Load(fighter)
            steps = range_of(fight, scout.field, main)
        elif self.keeps_back:
            steps = max(steps, in_cells(scout.field, _reach(fight, fighter, self.magic, False)))
        return _first_aid(fight, fighter) or approach(fight, scout, fighter, steps, self.reckless) or Pass(fighter)

    def _weigh_attacks(self, fight: DarkEyeFight, fighter: DarkEyeFighter, bow: Weapon | None, pressed: bool) -> None:
        plans = self.plans
        if bow is not None:
            plans.seek(fight, fighter, bow, False)
        else:
            if pressed or not fight.switches.distances:
                self._weigh_blows(fight, fighter, False)
            if plans.target is None:
                self._weigh_blows(fight, fighter, True)
        if self.steps.charges and fighter.hands.main.lance and not pressed:
            plans.forget()
        if plans.target is not None:
            plans.refine(fight, fighter, plans.target)
        elif self.steps.charges and bow is None and not pressed:
            plans.seek_charge(fight, fighter)

    def _weigh_blows(self, fight: DarkEyeFight, fighter: DarkEyeFighter, closing: bool) -> None:
        hands = fighter.hands
        for weapon in hands.held:
            serves = (weapon is hands.main or weapon.natural) and _serves_in_melee(fighter, weapon)
            if serves and not self.plans.seek(fight, fighter, weapon, closing):
                return  # every melee weapon reaches the same foes
        if self.plans.target is None and not hands.main.bare:
            # Its weapon may be useless here, as a spear is in a tunnel.
            self.plans.seek(fight, fighter, hands.body, closing)

    # Casters.

    def _stays_behind(self, fight: DarkEyeFight, caster: DarkEyeFighter) -> bool:
        """Whether it has friends in front to stay behind."""
        foe = nearest_enemy(fight, caster)
        return fight.switches.distances and foe is not None and front_distance(fight, caster, foe) != NO_FRONT

    def _cast(self, fight: DarkEyeFight, caster: DarkEyeFighter, pressed: bool, behind: bool) -> AnyMove | None:
        """Use the best spell or power, or first use the free action to get to a better place for it."""
        magic = self.magic
        harried = not pressed and len(caster.profile.spells) > 0 and is_under_fire(fight, caster)
        magic.seek(fight, caster, pressed or harried)
        power, target = magic.power, magic.target
        # A frail caster would rather cast than walk up to several foes, or past its friends.
        shy = behind or (self.keeps_back and not pressed and not is_shooter(caster) and len(caster.side.enemies) > 1)
        if power is None or (magic.worth <= self.plans.worth and not (shy and fight.switches.distances)):
            return None
        step: AnyMove | None = None
        if not pressed and power.is_spell and target is not None and (target is caster or power.range > REACH):
            if harried and power.actions > 1 and not caster.situations & COVER:
                step = take_cover(fight, caster) if not caster.free_spent else None
                step = step or follow_front(fight, caster, _reach(fight, caster, magic, True), True)
            if step is None and behind:
                slack = MOST_YARDS if target is caster else int(power.range - gap(fight, caster, target))
                step = step_behind_front(fight, caster, slack)
            if step is None and not caster.free_spent:
                step = take_cover(fight, caster)
        return magic.move(caster, power) if step is None else step

    def _support(self, fight: DarkEyeFight, caster: DarkEyeFighter, spell_range: i64) -> AnyMove | None:
        """What a caster behind the front does when it has nothing to cast from where it stands."""
        step = follow_front(fight, caster, spell_range, False)
        return step or step_behind_front(fight, caster, MOST_YARDS) or take_cover(fight, caster)

    # At range.

    def _bow(self, fight: DarkEyeFight, fighter: DarkEyeFighter, pressed: bool) -> Weapon | None:
        """The ranged weapon to load, aim or shoot, if there is time for that."""
        foe = nearest_enemy(fight, fighter)
        if foe is None:
            return None
        if pressed:
            main = fighter.hands.main
            usable = main.point_blank is not None and not weapon_refusal(fight, fighter, main.blow)
            return main if usable and is_ready(fighter, main) else None
        hands, yards = fighter.hands, gap(fight, fighter, foe)
        unhurried = yards > 2 * USUAL_RUSH or self.elusive
        may_change = not self.reckless and yards > USUAL_RUSH // 2 + fight.reach
        for weapon in fighter.profile.weapons:
            if weapon.ranged and not weapon_refusal(fight, fighter, weapon.blow):
                to_load: i64 = hands.to_load[weapon.number]
                if hands.dropped & weapon.bit:
                    if hands.main.bare and to_load <= 2 and may_change:
                        return weapon  # it has only just dropped it
                    continue
                if hands.holds(weapon) and (to_load <= 2 or unhurried or not movement(QUIET, fighter)):
                    return weapon
                if (
                    may_change
                    and (unhurried or fighter.profile.quickdraw & weapon.bit)
                    and not to_load
                    and band(fight, fighter, foe, weapon.blow)
                ):
                    return weapon
        return None

    def _shoot(self, fight: DarkEyeFight, fighter: DarkEyeFighter, bow: Weapon) -> AnyMove | None:
        plans, named = self.plans, None if bow is fighter.hands.main else bow
        if not fighter.hands.holds(bow):
            return Draw(fighter, bow)
        needs_free_action = bow.crossbow or (not bow.reload and fighter.hands.to_load[bow.number] > 0)
        if plans.target is not None and not (fighter.free_spent or needs_free_action or fighter.aim or self.reckless):
            step = step_behind_front(fight, fighter, WALKING_PACE) or take_cover(fight, fighter)
            if step is not None:
                return step
        if not is_ready(fighter, bow):
            return Load(fighter, named)
        if plans.target is None:
            if fight.planner is not None:
                return approach(fight, fight.planner, fighter, range_of(fight, fight.planner.field, bow), self.reckless)
            return allowed(fight, Walk(fighter))
        if cannot_be_readied(fighter, bow):
            return allowed(fight, Aim(fighter, named))
        # An action spent on aiming pays if it adds more than the shot's own share of the time between two shots.
        chance, loaded = successful_faces(plans.value), not fighter.hands.to_load[bow.number]
        if loaded and fighter.aim < BEST_AIM and chance < 2 * (bow.reload + 1 + fighter.aim // 2) and chance < 17:
            foe = nearest_enemy(fight, fighter)
            if foe is not None and (gap(fight, fighter, foe) > USUAL_RUSH or in_melee(fight, foe)):
                return Aim(fighter, named)
        return plans.attack(fighter, plans.target)

    def _keep_away(self, fight: DarkEyeFight, fighter: DarkEyeFighter, pressed: bool) -> AnyMove | None:
        """The move with which a shooter backs away from a foe who is free to close in, if it should."""
        foe, bow = nearest_enemy(fight, fighter), fighter.hands.main
        armed = bow.ranged and fighter.ammunition_left(bow)
        if foe is None or not armed or fighter.free_spent or gap(fight, fighter, foe) > USUAL_RUSH:
            return None
        if pressed:
            # Only while a friend keeps the foe busy is it worth the action.
            return allowed(fight, Run(fighter, back=True)) if foe.assailants else None
        if in_melee(fight, foe) or foe.running or is_ready(fighter, bow):
            return None
        if fighter.situations & COVER and NO_FRONT < front_distance(fight, fighter, foe) < gap(fight, fighter, foe):
            return None  # a friend is in the foe's way, so it keeps its cover
        return allowed(fight, Walk(fighter, back=True))

    # Stances, fate and defence.

    def _declaration(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
        if fighter.fate > 1 and not fighter.boons & UNHINDERED and conditions(QUIET, fighter, True) <= -4:
            return CallOnFate(fighter, UNHINDERED)
        for stance in fighter.profile.stances:
            if stance_refusal(fighter, stance):
                continue
            if (stance.special or stance.takes_action) and (
                self.plans.blow.special is not None or self.plans.blow.paired
            ):
                continue
            if stance.takes_action:
                suits = stance.defence > 0 and self._is_cornered(fight, fighter)
            elif stance.no_basic:
                suits = _outreaches_foes(fight, fighter) and (
                    self.plans.blow.basic is None or quarters_lost(fighter) > 1
                )
            elif stance.takes_free_action and not in_melee(fight, fighter):
                suits = False
            else:
                exposed = stance.no_defence or stance.defence < 0
                suits = stance.at >= 0 and (not exposed or self.reckless or not _threats(fight, fighter, USUAL_RUSH))
            if suits:
                return Declare(fighter, stance)
        return None

    def _is_cornered(self, fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
        """Whether it is badly hurt, foes have yet to strike, and a healthier ally is in melee."""
        if self.reckless or quarters_lost(fighter) < 3 - only_if(self.timid or self.protective, 1):
            return False
        for friend in fighter.side.standing:
            if quarters_lost(friend) < 2 and in_melee(fight, friend):
                return _threats(fight, fighter, fight.reach) > 1
        return False

    def ripostes(self, fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter, value: i64) -> bool:
        return value >= 7 and (self.reckless or (foe.actions <= 1 and not _threats(fight, fighter, fight.reach)))

    def protects(self, fighter: DarkEyeFighter, friend: DarkEyeFighter) -> bool:
        if friend.status != STANDING or self.reckless or self.timid:
            return False
        return self.protective or friend.spell is not None or quarters_lost(friend) > quarters_lost(fighter)

    def goes_on_casting(self, fighter: DarkEyeFighter, blow: Blow, value: i64) -> bool:
        damage = through(eighths(blow.weapon.damage), fighter.profile.pro)
        return value < 6 and EIGHTHS * (fighter.lp - 8) > damage


def _reach(fight: DarkEyeFight, caster: DarkEyeFighter, magic: PowerPlanner, quick: bool) -> i64:
    """The longest range of the spells that it could cast at a foe; with `quick`, in one action. 0 if it has none."""
    yards: i64 = 0
    for estimate in magic.estimates:
        power = estimate.power
        suits = power.is_aimed_at_foes() and power.range > fight.reach and (power.actions == 1 or not quick)
        suits = suits and not power.radius and works_on_a_foe(caster, power)
        if suits and estimate.chance > SURE // 4 and not powers.hindrance(fight, caster, power):
            yards = max(yards, power.range)
    return yards


def _serves_in_melee(fighter: DarkEyeFighter, weapon: Weapon) -> bool:
    return not weapon.ranged and fighter.can_wield(weapon)


def _throw(fight: DarkEyeFight, fighter: DarkEyeFighter, held: DarkEyeFighter) -> AnyMove | None:
    for manoeuvre in fighter.profile.manoeuvres:
        if manoeuvre.needs_hold and held.status == STANDING and not held.prone():
            throw = Attack(fighter, held, fighter.hands.body, [manoeuvre])
            if not throw.refusal(fight):
                return throw
    return None


def _outreaches_foes(fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
    """Whether a foe with a shorter weapon is near, and has yet to take its turn."""
    for foe in fighter.side.enemies:
        if (
            not foe.had_turn
            and foe.hands.reach < fighter.hands.reach
            and gap(fight, fighter, foe) <= USUAL_RUSH // 2
            and is_seen(fight, fighter, foe)
        ):
            return True
    return False


def _threats(fight: DarkEyeFight, fighter: DarkEyeFighter, yards: i64) -> i64:
    """How many enemies within so many yards have yet to take their turn."""
    count: i64 = 0
    for foe in fighter.side.enemies:
        if not foe.had_turn and gap(fight, fighter, foe) <= yards and is_seen(fight, fighter, foe):
            count += 1
    return count


def _rearm(fight: DarkEyeFight, fighter: DarkEyeFighter, pressed: bool) -> AnyMove | None:
    """Draw a melee weapon, or pick one up, if what it holds will not do."""
    hands = fighter.hands
    main = hands.main
    if main.lance and fighter.mounted and not pressed and _can_tilt(fight, fighter, main):
        return None
    if _serves_in_melee(fighter, main) and not (main.bare and main.number) and not _is_unwieldy(fight, fighter, main):
        return None
    best = hands.body
    highest: i64 = 0
    for weapon in fighter.profile.weapons:
        if _serves_in_melee(fighter, weapon) and not weapon.shield and not mishap_refusal(fighter, weapon):
            value = weapon.at + cramped_and_water(QUIET, situations_of(fight, fighter, weapon.blow), weapon, False)
            worth = successful_faces(value) * through(eighths(weapon.damage), 2)
            worth = worth * 2 // 3 if pressed and hands.dropped & weapon.bit else worth
            # Changing weapons costs an action.
            worth = worth * 4 // 3 if weapon is main else worth
            if worth > highest:
                best, highest = weapon, worth
    return None if best is main or best.natural else Draw(fighter, best)


def _can_tilt(fight: DarkEyeFight, fighter: DarkEyeFighter, lance: Weapon) -> bool:
    """Whether it has a charge for the lance, and the foes are still far enough away for one."""
    foe = nearest_enemy(fight, fighter)
    for manoeuvre in fighter.profile.manoeuvres:
        if foe is not None and manoeuvre.run_up and manoeuvre.weapons & lance.bit:
            return gap(fight, fighter, foe) - fight.reach >= manoeuvre.run_up
    return False


def _is_unwieldy(fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon) -> bool:
    if fight.map is not None and ground_at(fight, fight.map, fighter.cell, fighter.size) & CRAMPED:
        return weapon.reach > 0
    return weapon.reach > 0 and bool((fight.situations | fighter.situations) & CRAMPED)


def _first_aid(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    if (remedy := tend(fight, fighter)) is not None:
        return remedy
    for other in fight.fighters:
        in_need = other.is_dying() and not are_enemies(fighter, other) and would_treat(fighter, other)
        risky = in_need and fighter.tactic.keeps_back and in_melee(fight, other) and not in_melee(fight, fighter)
        if in_need and not risky and (treat := allowed(fight, Treat(fighter, other))):
            return treat
    return None
