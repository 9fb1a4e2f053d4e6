"""Losing guard, injuries and conditions."""

from typing import Final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fighters import DEAD, DOWN, STANDING
from affray.games.fear_the_dark.rules.power_data import Condition
from affray.games.fear_the_dark.rules.profile import FULL, ZERO, Switches
from affray.games.fear_the_dark.rules.readings import LARGEST, MEDIAN, NO_FACES, SMALLEST, InjuryDie
from affray.games.fear_the_dark.rules.state import GUARD, Combatant, DarkFight, tally

# Indices into a fighter's tallies.
INJURIES_TAKEN: Final = 0
LEVELS_TAKEN: Final = 1
MANEUVERS_MADE: Final = 2


def injury_die(switches: Switches, shortfall: i64) -> InjuryDie:
    return (
        SMALLEST if shortfall <= switches.smallest_up_to else MEDIAN if shortfall <= switches.median_up_to else LARGEST
    )


def _roll_level(fight: DarkFight, pc: Combatant, die: InjuryDie) -> tuple[i64, list[int]]:
    """Return the level, and the faces if the log needs them."""
    switches = fight.switches
    if switches.injury_dice == 3 and not fight.log.on:
        first, second, third = fight.dice.trio(pc, "injury", switches.injury_sides, die)
        return die.of_three(first, second, third), NO_FACES
    faces = fight.dice.several(pc, "injury", switches.injury_dice, switches.injury_sides, die)
    return die.read(faces), faces


def lose_guard(fight: DarkFight, fighter: Combatant, amount: i64) -> None:
    if amount > 0:
        fighter.guard -= amount
        fighter.lost_guard = True
        if fight.log.on:
            fight.log.event("loses", fighter, None, {"amount": amount, "guard": fighter.guard})


def regain_guard(fight: DarkFight, fighter: Combatant, amount: i64) -> None:
    amount = max(min(amount, fighter.full_health() - fighter.guard), 0)
    fighter.guard += amount
    if fight.log.on:
        fight.log.event("regains", fighter, None, {"amount": amount, "guard": fighter.guard})


def injure(fight: DarkFight, fighter: Combatant) -> None:
    fighter.injured = True
    tally(fighter.tallies, INJURIES_TAKEN, 1)
    if fighter.pc:
        _injure_pc(fight, fighter)
    else:
        _injure_monster(fight, fighter)


def _injure_pc(fight: DarkFight, pc: Combatant) -> None:
    die = injury_die(fight.switches, -pc.guard)
    level, faces = _roll_level(fight, pc, die)
    pc.levels.append(level)
    pc.injuries += level
    tally(pc.tallies, LEVELS_TAKEN, level)
    if fight.log.on:
        data = {"shortfall": -pc.guard, "faces": sorted(faces), "die": die.name, "level": level}
        fight.log.event("injury", pc, None, data | {"total": pc.injuries, "most": pc.profile.injuries})
    if fight.switches.guard_after_injury == ZERO:
        pc.guard = 0
    elif fight.switches.guard_after_injury == FULL:
        pc.guard = pc.full_health()
    if level >= fight.switches.fatal_level:
        fight.set_status(pc, DEAD, "a fatal injury")
    elif pc.injuries >= pc.profile.injuries:
        fight.set_status(pc, DOWN, "injuries")


def _injure_monster(fight: DarkFight, monster: Combatant) -> None:
    monster.injuries += 1
    if monster.injuries >= monster.profile.injuries:
        fight.set_status(monster, DOWN, "injuries")
        return
    before = monster.stage
    monster.find_stage()
    monster.guard = monster.full_health()
    if fight.log.on:
        data = {"injuries": monster.injuries, "most": monster.profile.injuries, "guard": monster.guard}
        fight.log.event(
            "wounded", monster, None, data | {"changes": monster.stage is not before, "stage": monster.stage.name}
        )


def has_condition(fighter: Combatant, condition: Condition) -> bool:
    for effect in fighter.effects:  # noqa: SIM110 - a generator is slow when compiled
        if effect.name == condition.name and not effect.source:
            return True
    return False


def afflict(fight: DarkFight, fighter: Combatant, condition: Condition) -> None:
    rounds = _rounds_left(fight, condition)
    for on, amount in condition.effects:
        effect = Effect(condition.name, on, amount, rounds, "")
        effect.lasting = condition.carried
        fighter.effects.append(effect)
    if rounds:
        fight.timed = True
    if fight.log.on:
        changes = [[on, amount] for on, amount in condition.changes]
        data = {"condition": condition.name, "changes": changes, "rounds": condition.rounds}
        fight.log.event("condition", fighter, None, data)
    update_guard_and_status(fight, fighter)


def afflict_once(fight: DarkFight, fighter: Combatant, condition: Condition) -> None:
    """Give a condition, or restart its duration if the fighter has it. Only the grind's conditions stack."""
    if not has_condition(fighter, condition):
        afflict(fight, fighter, condition)
    for effect in fighter.effects:
        if effect.name == condition.name and effect.rounds and not effect.source:
            effect.rounds = _rounds_left(fight, condition)


def _rounds_left(fight: DarkFight, condition: Condition) -> i64:
    """A round that is under way is still counted off as it ends, so it is added to the duration."""
    if condition.rounds and (fight.resolving or fight.to_act is not None):
        return condition.rounds + 1
    return condition.rounds


def update_guard_and_status(fight: DarkFight, fighter: Combatant) -> None:
    """Apply the conditions' change to guard, which never injures. Put the fighter down or up by its injuries."""
    change = fight.modifier(fighter, GUARD)
    fighter.guard += change - fighter.guard_change
    fighter.guard_change = change
    if fighter.injuries < fighter.profile.injuries:
        if fighter.status == DOWN and not fighter.pc and fighter.guard < fighter.profile.least_guard:
            fighter.guard = fighter.full_health()
        fight.recover(fighter)
    elif fighter.status == STANDING:
        fight.set_status(fighter, DOWN, "injuries")
