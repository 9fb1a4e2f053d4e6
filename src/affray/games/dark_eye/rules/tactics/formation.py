"""Where to stand before the lines meet: beside one's friends, in front of casters and shooters, and out of a rush.

Fights cannot stall, because a fighter waits only for a foe who is on its way, or while its own side shoots better.
"""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, are_enemies, is_among
from affray.engine.powers import DAMAGE
from affray.games.dark_eye.rules.attack_values import attack_value, band
from affray.games.dark_eye.rules.distance import gap, in_melee
from affray.games.dark_eye.rules.modifiers import QUIET, movement
from affray.games.dark_eye.rules.power_words import KP
from affray.games.dark_eye.rules.profile import Profile, only_if
from affray.games.dark_eye.rules.situations import COVER, FULL_COVER
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.tactics.estimates import EIGHTHS, eighths, quarters_lost, through

USUAL_RUSH: Final = 16  # the yards that a foe is expected to cover in a turn
MOST_FRIENDS: Final = 8  # that a fighter keeps pace with, so that a choice stays cheap in a large fight
LEAST_ADVANCE: Final = 2  # yards in a turn, however slow its friends are
USUAL_PRO: Final = 2
NO_FRONT: Final = -1
AT_ONCE: Final = -1


def is_frail_caster(profile: Profile) -> bool:
    """A caster with next to no armour, who is not much better with its weapon than with its spells against foes.

    Of liturgies only those count that deal damage, since most priests are at home in a melee.
    """
    hostile = [
        one for one in profile.spells if one.ops and one.is_aimed_at_foes() and (one.pool != KP or one.does(DAMAGE))
    ]
    ratings = [int(one.skill.rating) for one in hostile if one.skill is not None]
    casts = profile.ae + profile.kp > 0 and len(profile.spells) > 0
    return casts and profile.pro <= 1 and int(profile.weapons[0].at) <= max([7, *ratings]) + 3


def is_shooter(fighter: DarkEyeFighter) -> bool:
    return fighter.hands.main.ranged and fighter.ammunition_left(fighter.hands.main)


def needs_shielding(fighter: DarkEyeFighter) -> bool:
    return is_shooter(fighter) or fighter.tactic.keeps_back


def safe_depth(fight: DarkEyeFight) -> i64:
    """How far behind a friend one is safe from a foe who will not run past that friend."""
    return 2 * fight.reach + 1


def _neighbours(fighter: DarkEyeFighter) -> list[DarkEyeFighter]:
    """The fighter and the friends next to it on the roster."""
    first, standing = max(fighter.rank - MOST_FRIENDS // 2, 0), fighter.side.standing
    if first == 0 and len(standing) <= MOST_FRIENDS + 1:
        return standing
    return standing[first : first + MOST_FRIENDS + 1]


def is_in_the_front(friend: DarkEyeFighter) -> bool:
    return not friend.running and not needs_shielding(friend)


def stopping_distance(fight: DarkEyeFight, fighter: DarkEyeFighter, goal: DarkEyeFighter) -> i64:
    """How near to the goal a fighter in the front should go in this turn, if it cannot strike yet. Or AT_ONCE."""
    now = gap(fight, fighter, goal)
    if (
        is_shooter(goal)
        or goal.surprised
        or goal.running
        or (len(fighter.side.standing) == 1 and len(fighter.side.enemies) == 1)
    ):
        return AT_ONCE
    slowest: i64 = 0  # how near the slowest friend can be by the end of the round
    screen = now  # where it waits: level with the front, and ahead of all who need shielding
    for friend in _neighbours(fighter):
        if friend is fighter:
            continue
        if in_melee(fight, friend):
            return AT_ONCE
        yards = gap(fight, friend, goal)
        if needs_shielding(friend):
            screen = min(screen, yards - safe_depth(fight))
        elif not friend.running and yards <= now + USUAL_RUSH:
            stride = only_if(not friend.had_turn, movement(QUIET, friend))
            if yards <= stride + fight.reach:
                return AT_ONCE  # that friend is about to strike
            slowest, screen = max(slowest, yards - 2 * stride), min(screen, yards)
    together = max(min(slowest, now - only_if(not fighter.moved, LEAST_ADVANCE)), 0)
    lead = _firepower(fight, fighter.side.standing, goal, True) - _firepower(
        fight, fighter.side.enemies, fighter, False
    )
    if lead > 0 or (goal.moved > 0 and (lead == 0 or bool(fighter.situations & COVER))):
        return now if fighter.situations & COVER else max(screen, 0)
    # From just beyond the foe's free move, whoever closes the gap is struck first.
    brink = movement(QUIET, goal) + fight.reach + 1
    if lead == 0 and now > brink:
        return max(together, brink)
    return together


def friend_to_go_in_with(fight: DarkEyeFight, fighter: DarkEyeFighter) -> DarkEyeFighter | None:
    """The last friend in the front whose turn is still to come, if several foes would strike before that."""
    friend: DarkEyeFighter | None = None
    foes: i64 = 0
    for other in fight.order:
        if other.status != STANDING or other.had_turn or other.unnoticed or is_among(other, fight.postponed):
            continue
        if are_enemies(fighter, other):
            foes += only_if(is_in_the_front(other), 1)
        elif foes > 1 and is_in_the_front(other) and gap(fight, fighter, other) <= USUAL_RUSH:
            friend = other
    return friend


def _firepower(fight: DarkEyeFight, side: list[DarkEyeFighter], target: DarkEyeFighter, own: bool) -> i64:
    """What a side's shooters would deal to the target in a round, roughly. Only its `own` side's RC is known."""
    total: i64 = 0
    for one in side:
        bow = one.hands.main
        if is_shooter(one) and not one.running and band(fight, one, target, bow.blow):
            hurts = through(eighths(bow.damage), target.profile.pro) >= EIGHTHS
            if not own or (hurts and attack_value(fight, one, target, bow.blow) > 0):
                # Friends must agree on who shoots better, so armour is taken as usual. Cover makes a shooter last.
                damage = through(eighths(bow.damage), USUAL_PRO)
                total += damage * (2 + only_if(bool(one.situations & COVER), 1)) // (bow.reload + 1)
    return total


def front_distance(fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter) -> i64:
    """How near to this foe the foremost friend in the front stands. NO_FRONT if there is no such friend."""
    nearest: i64 = NO_FRONT
    for friend in _neighbours(fighter):
        if friend is not fighter and is_in_the_front(friend):
            yards = gap(fight, friend, foe)
            if nearest == NO_FRONT or yards < nearest:
                nearest = yards
    return nearest


def front_needs_help(fight: DarkEyeFight, fighter: DarkEyeFighter) -> bool:
    """Whether the front faces twice its number in melee. One who has lost half its LP counts as a half."""
    friends: i64 = 0
    foes: i64 = 0
    for friend in fighter.side.standing:
        if is_in_the_front(friend):
            friends += 2 - only_if(quarters_lost(friend) >= 2, 1)
    for foe in fighter.side.enemies[: 2 * MOST_FRIENDS]:
        if not foe.running and in_melee(fight, foe):
            foes += max(foe.profile.size, 1) - only_if(quarters_lost(foe) >= 2, 1)
    return foes >= 2 * friends


def shooters_at(fight: DarkEyeFight, fighter: DarkEyeFighter, loaded: bool) -> i64:
    """How many foes are free to shoot at the fighter; with `loaded`, in their next turn. It counts up to 2."""
    count: i64 = 0
    for foe in fighter.side.enemies:
        bow = foe.hands.main
        if is_shooter(foe) and not foe.running and band(fight, foe, fighter, bow.blow):
            in_time = not loaded or not bow.reload or not foe.hands.to_load[bow.number]
            count += only_if(in_time and not in_melee(fight, foe), 1)
            if count == 2:
                break
    return count


def is_under_fire(fight: DarkEyeFight, caster: DarkEyeFighter) -> bool:
    """Whether a casting of several actions is likely to be broken off by a shot."""
    if caster.situations & FULL_COVER:
        return False
    return shooters_at(fight, caster, True) > only_if(bool(caster.situations & COVER), 1)
