"""How `smart` deals with fire, bleeding, a creature's hold and a foe's kind, and how a swarm splits."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.engine.fighters import are_enemies
from affray.games.dark_eye.rules.attack_refusals import weapon_refusal
from affray.games.dark_eye.rules.attack_values import attack_value
from affray.games.dark_eye.rules.creature_blows import hits_unrolled
from affray.games.dark_eye.rules.d20 import successful_faces
from affray.games.dark_eye.rules.distance import enemies_in_reach, gap, nearest_enemy
from affray.games.dark_eye.rules.holds import grip_of, grip_on
from affray.games.dark_eye.rules.kind_damage import is_ordinary, weapon_halves
from affray.games.dark_eye.rules.modifiers import QUIET, conditions
from affray.games.dark_eye.rules.moves.attacks import Attack
from affray.games.dark_eye.rules.moves.first_aid import would_treat
from affray.games.dark_eye.rules.moves.hands import Draw
from affray.games.dark_eye.rules.moves.postures import Escape, Release
from affray.games.dark_eye.rules.moves.remedies import Extinguish, Staunch
from affray.games.dark_eye.rules.power_words import BLEEDING, BURNING
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.swarms import base_sizes, swarm_damage
from affray.games.dark_eye.rules.tactics import estimates
from affray.games.dark_eye.rules.tactics.estimates import EIGHTHS, eighths, landing, passing, quarters_lost, through
from affray.games.dark_eye.rules.tactics.footwork import allowed
from affray.games.dark_eye.rules.weapons import GRAPPLES, PINS, Blow, Manoeuvre, Weapon

FAIR_CHANCE: Final = 5  # out of 20
MOST_PARTS: Final = 6


def _can_likely_extinguish(fighter: DarkEyeFighter) -> bool:
    """Whether it has a fair chance to put out a small fire."""
    return passing(fighter.profile.skills["body_control"]) + 2 * conditions(QUIET, fighter, True) >= FAIR_CHANCE


def put_itself_out(fight: DarkEyeFight, fighter: DarkEyeFighter, reckless: bool) -> AnyMove | None:
    """It bears a small fire if it is reckless, or has little hope of putting it out."""
    size = fighter.level(BURNING)
    hopeful = size > 0 and not reckless and _can_likely_extinguish(fighter)
    if size > 1 or (size and (hopeful or not fighter.side.enemies)):
        return allowed(fight, Extinguish(fighter))
    return None


def tend(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    """Help a friend who burns or bleeds, or itself."""
    for other in fight.fighters:
        if not other.has_effects() or are_enemies(fighter, other) or fighter.profile.creature:
            continue
        move: AnyMove | None = None
        if other.has(BURNING):
            move = allowed(fight, Extinguish(fighter, other))
        elif other.has(BLEEDING) and would_treat(fighter, other):
            move = allowed(fight, Staunch(fighter, other))
        if move is not None:
            return move
    return None


def creature_move(fight: DarkEyeFight, fighter: DarkEyeFighter, reckless: bool) -> AnyMove | None:
    grip, held = grip_of(fighter), fighter.holding
    if grip is not None and held is not None:
        return _hold_on(fight, fighter, held, reckless or grip.hold == PINS)
    holder, grip = fighter.held_by, grip_on(fighter)
    if grip is not None and holder is not None and _should_escape(fighter, holder, grip):
        return Escape(fighter)
    if fighter.progress:
        return None
    rescue = None if reckless or fighter.profile.creature else _rescue(fight, fighter)
    return _better_weapon(fight, fighter) if rescue is None else rescue


def _rescue(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    """Put out a friend who would otherwise burn to death on the ground."""
    for other in fight.fighters:
        in_need = other.lp <= 0 and other.has(BURNING) and not are_enemies(fighter, other)
        if in_need and would_treat(fighter, other) and _can_likely_extinguish(fighter):
            return allowed(fight, Extinguish(fighter, other))
    return None


def _hold_on(fight: DarkEyeFight, fighter: DarkEyeFighter, held: DarkEyeFighter, stays: bool) -> AnyMove | None:
    """It cannot defend while it holds on, so it lets go once it is badly hurt and others are at it."""
    if not stays and quarters_lost(fighter) >= 2 and len(enemies_in_reach(fight, fighter)) > 1:
        return Release(fighter)
    weapon, grip = fighter.profile.weapons[fighter.grip_weapon], grip_of(fighter)
    others = [one for one in fighter.hands.held if one is not weapon]
    is_best = hits_unrolled(fighter, held, weapon.blow) or (grip is not None and grip.hold == PINS)
    for one in [weapon, *others] if is_best else [*others, weapon]:
        attack = Attack(fighter, held, one)
        if not attack.refusal(fight):
            return attack
    return None


def _should_escape(fighter: DarkEyeFighter, holder: DarkEyeFighter, grip: Manoeuvre) -> bool:
    """The holder cannot defend, so striking it is better unless the hold hampers or hurts much."""
    costly = (grip.hold == GRAPPLES and fighter.hands.main.reach > 0) or holder.grip_hits * grip.rising_damage >= 2
    own, theirs = fighter.profile.skills["feat_of_strength"], holder.profile.skills["feat_of_strength"]
    return costly and quarters_lost(holder) < 3 and passing(own) >= passing(theirs)


def _worth(fighter: DarkEyeFighter, weapon: Weapon, foe: DarkEyeFighter) -> i64:
    damage = eighths(weapon.damage) * weapon_halves(fighter, weapon, foe) // 2
    return successful_faces(weapon.at) * through(damage, foe.profile.pro)


def _better_weapon(fight: DarkEyeFight, fighter: DarkEyeFighter) -> AnyMove | None:
    """Draw a melee weapon that does far more against the kind of the foes around."""
    main = fighter.hands.main
    for weapon in fighter.profile.weapons:
        if is_ordinary(fighter, weapon) or main.ranged or weapon.ranged or weapon.shield or fighter.hands.holds(weapon):
            continue
        foe = nearest_enemy(fight, fighter)
        if foe is None or weapon_halves(fighter, weapon, foe) <= weapon_halves(fighter, main, foe):
            continue
        is_better = 2 * _worth(fighter, weapon, foe) > 3 * _worth(fighter, main, foe)
        if is_better and not weapon_refusal(fight, fighter, weapon.blow):
            return allowed(fight, Draw(fighter, weapon))
    return None


def split(
    fight: DarkEyeFight, swarm: DarkEyeFighter, target: DarkEyeFighter, weapon: Weapon
) -> list[DarkEyeFighter] | None:
    """The further foes over whom a swarm does best to spread, if any."""
    if gap(fight, swarm, target) > fight.reach or weapon.ranged:
        return None
    near = [foe for foe in swarm.side.enemies if foe is not target and gap(fight, swarm, foe) <= fight.reach]
    best: i64 = 1
    highest: i64 = 0
    for parts in range(1, min(min(base_sizes(swarm), MOST_PARTS), i64(len(near)) + 1) + 1):
        blow, worth = Blow(weapon, None, None, 0, False, 0, False, parts), i64(0)
        damage = eighths(weapon.damage) + EIGHTHS * swarm_damage(QUIET, swarm, parts)
        for foe in [target, *near[: parts - 1]]:
            chance = landing(attack_value(fight, swarm, foe, blow), estimates.defence(fight, foe, swarm, blow))
            worth += chance * through(damage, foe.profile.pro)
        if worth > highest and attack_value(fight, swarm, target, blow) > 0:
            best, highest = parts, worth
    return near[: best - 1] or None
