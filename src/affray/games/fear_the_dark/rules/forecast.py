"""What would happen if the round resolved now. Resolving, the board and the tactics use this. It changes nothing."""

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.games.fear_the_dark.rules.painted import is_parted, is_shorter_by_doors
from affray.games.fear_the_dark.rules.power_data import Result
from affray.games.fear_the_dark.rules.profile import NOWHERE, Peril
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Threat


def still_acts(monster: Combatant) -> bool:
    if monster.status != STANDING or monster.intention.stopped:
        return False
    if not monster.has_powers or not monster.powers.suppressed:
        return True
    power = monster.intention.power
    return power is None or not power.special or not monster.powers.is_suppressed(power)


def steps_allowed(fight: DarkFight, monster: Combatant) -> i64:
    """How many zones the monster may move in this round."""
    steps = fight.zones_per_move(monster)
    return i64(0) if monster.moved or not steps else steps + monster.eluded


def aimed_zone(monster: Combatant) -> i64:
    """The zone that the intention aims at. A zone threat follows its target only if the monster is in pursuit."""
    intention = monster.intention
    target = intention.target
    if target is not None and (intention.zone == NOWHERE or monster.eluded):
        return target.zone
    return monster.zone if intention.zone == NOWHERE else intention.zone


def destination(fight: DarkFight, monster: Combatant) -> i64:
    """The monster's zone after its move. It stops as soon as its power is in range."""
    goal = aimed_zone(monster)
    return monster.zone if goal == monster.zone else _approach(fight, monster, goal, None)


def _approach(fight: DarkFight, monster: Combatant, goal: i64, opened: list[tuple[int, int]] | None) -> i64:
    """`opened` gets each pair of zones between which it opens a door."""
    zone, power = monster.zone, monster.intention.power
    reach = i64(0) if power is None else power.reach
    needed = fight.zones.distance(zone, goal) - reach
    if needed <= 0 or not still_acts(monster):
        return zone
    steps = steps_allowed(fight, monster)
    if needed > steps and fight.map is not None and is_shorter_by_doors(fight, zone, goal):
        return _through_doors(fight, zone, goal, reach, steps, opened)
    return fight.zones.toward(zone, goal, min(needed, steps))


def _through_doors(
    fight: DarkFight, zone: i64, goal: i64, reach: i64, steps: i64, opened: list[tuple[int, int]] | None
) -> i64:
    """Opening a door takes one of a monster's steps. Range does not count through it until the next round."""
    while steps > 0 and fight.zones.distance(zone, goal) > reach:
        beyond = fight.ways.toward(zone, goal, 1)
        if is_parted(fight, zone, beyond):
            steps -= 1
            if opened is not None:
                opened.append((int(zone), int(beyond)))
        if steps > 0:
            zone, steps = beyond, steps - 1
    return zone


def doors_on_way(fight: DarkFight, monster: Combatant) -> list[tuple[int, int]]:
    opened: list[tuple[int, int]] = []
    _approach(fight, monster, aimed_zone(monster), opened)
    return opened


def reaches(fight: DarkFight, threat: Threat, target: Combatant) -> bool:
    """Whether a threat reaches its target, after the monsters' moves and pushes."""
    source = threat.source
    if source is None or not threat.intended:
        return threat.zone == NOWHERE or threat.zone == pushed_to(fight, target)
    if not still_acts(source):
        return False
    return fight.zones.count == 1 or _in_range(fight, source, target)


def _in_range(fight: DarkFight, monster: Combatant, target: Combatant) -> bool:
    power = monster.intention.power
    assert power is not None
    zone = target.zone if power.special else pushed_to(fight, target)
    aim = aimed_zone(monster)
    if zone != aim:
        return (
            monster.intention.zone == NOWHERE and fight.zones.distance(destination(fight, monster), zone) <= power.reach
        )
    if zone == monster.zone:
        return True
    if fight.map is None:  # with no door in its way, each step brings it one zone nearer
        return fight.zones.distance(monster.zone, zone) <= power.reach + steps_allowed(fight, monster)
    return fight.zones.distance(destination(fight, monster), zone) <= power.reach


def result_due(fight: DarkFight, threat: Threat, target: Combatant) -> Result | None:
    """What the special behind an intended threat will do to its target, if it reaches."""
    power = threat.origin() if threat.intended else None
    if power is not None and power.special and reaches(fight, threat, target):
        return power.results[threat.quality]
    return None


def after_halving(monster: Combatant, amount: i64) -> i64:
    """A special's guard or push, halved if a maneuver has halved the intention."""
    return amount >> 1 if monster.intention.halved else amount


def pushed_to(fight: DarkFight, target: Combatant) -> i64:
    """The fighter's zone after the pushes of all specials that reach it."""
    return _after_pushes(fight, target) if fight.pushes_declared else target.zone


def _after_pushes(fight: DarkFight, target: Combatant) -> i64:
    zone = target.zone
    for threat in target.threats:
        source = threat.source
        if source is not None and source is not target and _may_push(source):
            result = result_due(fight, threat, target)
            if result is not None:
                for _ in range(after_halving(source, result.push)):
                    zone = fight.zones.away(zone, destination(fight, source))
    return zone


def _may_push(monster: Combatant) -> bool:
    return monster.intention.power is not None and monster.intention.power.pushes


def healing_laid(fight: DarkFight, fighter: Combatant) -> i64:
    """The healing that intentions have in store for the fighter."""
    healing: i64 = 0
    for threat in fighter.threats:
        if threat.healing and threat.source is not None and reaches(fight, threat, fighter):
            healing += after_halving(threat.source, threat.healing)
    return healing if fighter.status == STANDING else i64(0)


def guard_change(fight: DarkFight, fighter: Combatant) -> i64:
    """What healing and the cost of its own special would do to its guard, before damage is dealt."""
    power, healing = fighter.intention.power, healing_laid(fight, fighter)
    cost: i64 = 0
    if power is not None and still_acts(fighter):
        cost = power.cost
        if fighter.intention.quality > 0:
            healing += after_halving(fighter, power.regains)
    return max(min(healing, fighter.full_health() - fighter.guard + cost), 0) - cost


def is_exposed(fight: DarkFight, peril: Peril, fighter: Combatant) -> bool:
    return (
        fighter.pc and fighter.status == STANDING and (peril.zone == NOWHERE or peril.zone == pushed_to(fight, fighter))
    )


def loss_in_sight(fight: DarkFight, fighter: Combatant) -> i64:
    """The loss as the players see it coming. It ignores `is_dropped`, which they cannot know."""
    return _loss(fight, fighter, False) if fighter.threats else i64(0)


def loss_due(fight: DarkFight, fighter: Combatant) -> i64:
    """The guard that the fighter would lose to its threats."""
    return _loss(fight, fighter, not fight.switches.felled_monsters_strike)


def _loss(fight: DarkFight, fighter: Combatant, drops: bool) -> i64:
    adds_up = fight.switches.damage_adds_up
    loss: i64 = 0
    for threat in fighter.threats:
        value = threat.value()
        if adds_up:
            value += loss
        if value > loss and reaches(fight, threat, fighter) and not (drops and is_dropped(fight, threat)):
            loss = value
    if fighter.defended:
        return max(loss - fighter.defended, piercing_loss(fight, fighter, drops) if fight.has_piercing else i64(0))
    return loss


def piercing_loss(fight: DarkFight, fighter: Combatant, drops: bool) -> i64:
    """The loss that no defence can prevent."""
    values = [
        int(threat.value())
        for threat in fighter.threats
        if threat.pierces() and reaches(fight, threat, fighter) and not (drops and is_dropped(fight, threat))
    ]
    return sum(values) if fight.switches.damage_adds_up else max([0, *values])


def loss_up_to(fight: DarkFight, fighter: Combatant, enough: i64) -> i64:
    """Like `loss_in_sight`, but stop once it is at least `enough`. The latest threats are tried first."""
    return _loss_up_to(fight, fighter, enough) if fighter.threats else i64(0)


def _loss_up_to(fight: DarkFight, fighter: Combatant, enough: i64) -> i64:
    adds_up = fight.switches.damage_adds_up
    loss: i64 = 0
    place: i64 = len(fighter.threats)
    while place and loss - fighter.defended < enough:
        place -= 1
        threat = fighter.threats[place]
        value = threat.value()
        if adds_up:
            value += loss
        if value > loss and reaches(fight, threat, fighter):
            loss = value
    return max(loss - fighter.defended, 0)


def is_dropped(fight: DarkFight, threat: Threat) -> bool:
    """Whether the threat lapses as its monster falls (`felled_monsters_strike` off). This reveals its guard."""
    source = threat.source
    if fight.switches.felled_monsters_strike or source is None or source.pc:
        return False
    if threat.power is not None or source.injuries + 1 < source.profile.injuries:
        return False
    return would_be_injured(source, source.guard + guard_change(fight, source), loss_in_sight(fight, source))


def would_be_injured(fighter: Combatant, guard: i64, loss: i64) -> bool:
    """Whether guard would end too low, in a round in which the fighter loses guard and is not yet injured."""
    return guard - loss < fighter.profile.least_guard and (loss > 0 or fighter.lost_guard) and not fighter.injured
