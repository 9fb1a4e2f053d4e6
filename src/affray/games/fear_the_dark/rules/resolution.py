"""Resolving a round: monsters move, then specials take effect, then damage is dealt."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.map_moves import blocked_door
from affray.games.fear_the_dark.rules.aftermath import follow_up, landings
from affray.games.fear_the_dark.rules.forecast import (
    after_halving,
    destination,
    doors_on_way,
    guard_change,
    healing_laid,
    is_exposed,
    loss_due,
    pushed_to,
    reaches,
    result_due,
    still_acts,
    would_be_injured,
)
from affray.games.fear_the_dark.rules.injuries import afflict_once, has_condition, injure, lose_guard, regain_guard
from affray.games.fear_the_dark.rules.painted import doors_to, move_token, use_doors
from affray.games.fear_the_dark.rules.power_data import Condition
from affray.games.fear_the_dark.rules.profile import NOWHERE
from affray.games.fear_the_dark.rules.state import GUARD, Combatant, DarkFight, Threat, is_from
from affray.games.fear_the_dark.rules.threats import is_active

_NO_CONDITIONS: Final[list[Condition]] = []


def resolve(fight: DarkFight) -> None:
    if fight.log.on:
        fight.log.event("resolve")
    # All threats land at once, so every loss is worked out before any is applied.
    for fighter in fight.fighters:
        fighter.due = loss_due(fight, fighter) if fighter.threats and fighter.status == STANDING else i64(0)
    landed = landings(fight) if fight.follows_up else None
    if fight.zones.count > 1 or fight.specials_declared or fight.scene.environment:
        _moves_and_specials(fight)
    for fighter in fight.fighters:
        if fighter.status == STANDING:
            suffer(fight, fighter, fighter.due)
        clear_round(fighter)
    fight.specials_declared = fight.pushes_declared = False
    if landed is not None:
        for fighter in fight.fighters:
            if fighter.powers.hurt_by:
                fighter.powers.hurt_by = []
        follow_up(fight, landed)
        fight.powers.settle()


def suffer(fight: DarkFight, fighter: Combatant, loss: i64) -> None:
    lose_guard(fight, fighter, loss)
    if would_be_injured(fighter, fighter.guard, 0):
        if fight.map is not None and fight.map.onlooker is not None:
            fight.map.onlooker.look_at(fighter)  # the injury may give it its guard back
        injure(fight, fighter)


def clear_round(fighter: Combatant) -> None:
    if fighter.threats:
        fighter.threats.clear()
    if fighter.intention.declared:
        fighter.intention.clear()
    fighter.due = fighter.defended = 0
    fighter.lost_guard = fighter.injured = fighter.moved = fighter.stripped = False


@final
class _Due:
    """What specials and the environment will do to one fighter, besides damage."""

    def __init__(self, fighter: Combatant, healing: i64, zone: i64, conditions: list[Condition]) -> None:
        self.fighter: Final = fighter
        self.healing: Final = healing
        self.is_pushed: Final[bool] = zone != fighter.zone
        self.zone: Final = zone
        self.conditions: Final = conditions


def _moves_and_specials(fight: DarkFight) -> None:
    """All of it is worked out before anyone moves."""
    due = _effects_due(fight) if fight.specials_declared or _environment_afflicts(fight) else None
    if fight.zones.count > 1:
        _move_monsters(fight)
    if due is not None:
        for monster in fight.monsters:
            _use_special(fight, monster)
        _take_effect(fight, due)
    if fight.map is not None:
        _use_declared_doors(fight)


def _environment_afflicts(fight: DarkFight) -> bool:
    for peril in fight.scene.environment:  # noqa: SIM110 - a generator is slow when compiled
        if peril.condition is not None and is_active(fight, peril):
            return True
    return False


def _effects_due(fight: DarkFight) -> list[_Due]:
    due: list[_Due] = []
    for fighter in fight.fighters:
        if fighter.status == STANDING and (fighter.pc or fighter.threats):
            healing, zone = healing_laid(fight, fighter), pushed_to(fight, fighter)
            conditions = conditions_due(fight, fighter)
            if healing or zone != fighter.zone or conditions:
                due.append(_Due(fighter, healing, zone, conditions))
    return due


def _take_effect(fight: DarkFight, due: list[_Due]) -> None:
    for one in due:
        if one.healing:
            regain_guard(fight, one.fighter, one.healing)
    for one in due:
        if one.is_pushed:
            place(fight, one.fighter, one.zone, "pushed")
    for one in due:
        for condition in one.conditions:
            afflict_once(fight, one.fighter, condition)


def _move_monsters(fight: DarkFight) -> None:
    for monster in fight.monsters:
        if monster.status == STANDING:
            monster.intention.ends_in = destination(fight, monster)
            monster.intention.is_eluded = _is_eluded(fight, monster)
    if fight.map is not None:
        _open_doors_on_the_way(fight)
    for monster in fight.monsters:
        if monster.status == STANDING:
            if monster.intention.ends_in != monster.zone:
                place(fight, monster, monster.intention.ends_in, "moves")
            if monster.intention.is_eluded:
                monster.eluded += 1
                fight.log.event("pursues", monster)
            else:
                monster.eluded = 0


def _open_doors_on_the_way(fight: DarkFight) -> None:
    for monster, doors in [(monster, doors_on_way(fight, monster)) for monster in fight.monsters]:
        for near, far in doors:
            use_doors(fight, monster, near, far, True)


def _use_declared_doors(fight: DarkFight) -> None:
    assert fight.map is not None
    for monster in fight.monsters:
        far, opens = monster.intention.door_to, monster.intention.opens
        if far != NOWHERE and still_acts(monster):
            doors = doors_to(fight, monster.zone, far, opens)
            if not blocked_door(fight.map, doors, opens):  # type: ignore[arg-type]
                use_doors(fight, monster, monster.zone, far, opens)


def place(fight: DarkFight, fighter: Combatant, zone: i64, how: str) -> None:
    stays, fighter.zone = fighter.zone == zone, zone
    if fight.map is not None and not stays:
        move_token(fight, fight.map, fighter)
    if fight.log.on:
        fight.log.event(how, fighter, None, {"zone": fight.zones.names[zone]})


def _is_eluded(fight: DarkFight, monster: Combatant) -> bool:
    """Whether the monster reaches nobody, and its target has moved, it meets a door or it is already in pursuit."""
    target = monster.intention.target
    if not fight.switches.monsters_pursue or target is None or not still_acts(monster):
        return False
    if (
        not (target.pc and target.moved)
        and not monster.eluded
        and not (fight.map is not None and doors_on_way(fight, monster))
    ):
        return False
    for enemy in monster.side.enemies:
        for threat in enemy.threats:
            if is_from(threat, monster) and reaches(fight, threat, enemy):
                return False
    return True


def conditions_due(fight: DarkFight, fighter: Combatant) -> list[Condition]:
    """The conditions that specials and the environment would give the fighter in this round."""
    due = _NO_CONDITIONS
    if fighter.status == STANDING:
        for threat in fighter.threats:
            if _may_afflict(threat) and (result := result_due(fight, threat, fighter)) is not None:
                for condition in result.conditions:
                    due = _with(due, condition)
        for peril in fight.scene.environment:
            if peril.condition is not None and is_active(fight, peril) and is_exposed(fight, peril, fighter):
                due = _with(due, peril.condition)
    return due


def _may_afflict(threat: Threat) -> bool:
    result = threat.result()
    return result is not None and len(result.conditions) > 0


def _with(due: list[Condition], condition: Condition) -> list[Condition]:
    for other in due:
        if other.name == condition.name:
            return due
    return [*due, condition]


def guard_before_damage(fight: DarkFight, fighter: Combatant) -> i64:
    """The fighter's guard after specials and the environment have taken effect, but before damage."""
    gained = [condition for condition in conditions_due(fight, fighter) if not has_condition(fighter, condition)]
    change: i64 = sum([amount for condition in gained for on, amount in condition.changes if on == GUARD])
    return fighter.guard + guard_change(fight, fighter) + change


def _use_special(fight: DarkFight, monster: Combatant) -> None:
    special = monster.intention.power
    if special is None or not special.special or not still_acts(monster):
        return
    monster.powers.spend(special)
    if fight.log.on:
        fight.log.event("special", monster, None, {"power": special.name})
    if special.cost:
        fight.powers.pay(monster, special)
    quality = monster.intention.quality
    if quality > 0:
        if special.regains:
            regain_guard(fight, monster, after_halving(monster, special.regains))
        fight.powers.summon_and_note(monster, special, [quality])
