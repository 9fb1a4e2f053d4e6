"""How a smart PC weighs steps and doors."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fight import AnyMove
from affray.games.fear_the_dark.rules.forecast import aimed_zone, loss_in_sight, still_acts
from affray.games.fear_the_dark.rules.moves.actions import Step
from affray.games.fear_the_dark.rules.moves.doors import Open, Shut
from affray.games.fear_the_dark.rules.painted import doors_to, has_way, is_parted, set_doors
from affray.games.fear_the_dark.rules.profile import NOWHERE
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight
from affray.games.fear_the_dark.rules.tactics.choice import WAY_BACK, Choice
from affray.games.fear_the_dark.rules.tactics.estimates import UNROLLED_THREAT, head_start
from affray.games.fear_the_dark.rules.threats import is_active, is_target

APPROACH: Final = 3.0


def weigh_steps(fight: DarkFight, pc: Combatant, choice: Choice, attack: AnyMove | None) -> None:
    """A PC that can attack does so first, and steps with its last action."""
    first = attack if pc.actions > 1 else None
    if first is not None and first is choice.best:
        return
    gap = _steps_to_range(fight, pc) if attack is None else i64(0)
    danger = choice.estimates.harm(pc, choice.own_loss)
    if not gap and danger * choice.temperament.caution * choice.temperament.mobility <= choice.worth:
        return
    here = pc.zone
    chosen: i64 = NOWHERE
    for zone in fight.one_move_away(pc):
        pc.zone = zone
        if choice.beats_best(_step_worth(fight, pc, choice, gap, danger)):
            chosen = zone
    pc.zone = here
    if chosen != NOWHERE:
        choice.best = Step(pc, chosen) if first is None else first


def _step_worth(fight: DarkFight, pc: Combatant, choice: Choice, gap: i64, danger: float) -> float:
    """The worth of standing where the PC now does. Before the step, it had this `gap` to close and this `danger`."""
    caution, mobility = choice.temperament.caution, choice.temperament.mobility
    loss = loss_in_sight(fight, pc)
    safer = caution * (danger - choice.estimates.harm(pc, loss))
    if not gap and safer * mobility <= choice.worth:
        return 0.0
    if _walks_into_threat(fight, pc):
        loss = max(loss, UNROLLED_THREAT + head_start(fight, pc, loss))
        safer = caution * (danger - choice.estimates.harm(pc, loss))
    gap_there = _steps_to_range(fight, pc)
    if gap_there < gap:
        worth = APPROACH * choice.attack_weight + safer / (2.0 if pc.actions == 1 else 8.0)
        return worth + float(gap - gap_there - 1) * WAY_BACK
    return safer * mobility - (WAY_BACK if gap_there else 0.0)


def weigh_doors(fight: DarkFight, pc: Combatant, choice: Choice) -> None:
    """Open the door on the way to the nearest foe, or shut one with the last action to keep threats out."""
    foe = _foe_to_approach(fight, pc)
    if foe is not None:
        beyond = fight.ways.toward(pc.zone, foe.zone, 1)
        if is_parted(fight, pc.zone, beyond):
            closed = doors_to(fight, pc.zone, beyond, True)
            worth = APPROACH * choice.attack_weight
            if not (pc.actions > 1 and _leaves_door_to_ally(fight, pc, choice, closed, True)):
                # Grave threats behind the door would only make it shut the door again.
                let_in = _danger_with_doors(fight, pc, choice, closed, True) - _danger_to_all(fight, pc, choice)
                worth -= max(let_in - WAY_BACK, 0.0)
            if choice.beats_best(worth):
                choice.best = Open(pc, beyond)
    danger = _danger_to_all(fight, pc, choice) if pc.actions == 1 else 0.0
    if danger > choice.worth + WAY_BACK:
        for zone in fight.zones.neighbours[pc.zone]:
            doors = doors_to(fight, pc.zone, zone, False)
            if doors and not Shut(pc, zone).refusal(fight):
                worth = danger - _danger_with_doors(fight, pc, choice, doors, False) - WAY_BACK
                if worth > choice.worth and not _leaves_door_to_ally(fight, pc, choice, doors, False):
                    choice.best, choice.worth = Shut(pc, zone), worth


def _leaves_door_to_ally(fight: DarkFight, pc: Combatant, choice: Choice, doors: list[int], opens: bool) -> bool:
    """Whether the PC can attack only through these doors, and an ally beside it can shut them afterwards."""
    if not [ally for ally in choice.allies if ally is not pc and ally.pc and ally.actions > 0 and ally.zone == pc.zone]:
        return False
    in_range = _foe_to_approach(fight, pc) is None
    set_doors(fight, doors, opens)
    in_range_then = _foe_to_approach(fight, pc) is None
    set_doors(fight, doors, not opens)
    return in_range != in_range_then


def _danger_with_doors(fight: DarkFight, pc: Combatant, choice: Choice, doors: list[int], are_open: bool) -> float:
    set_doors(fight, doors, are_open)
    danger = _danger_to_all(fight, pc, choice)
    set_doors(fight, doors, not are_open)
    return danger


def _danger_to_all(fight: DarkFight, pc: Combatant, choice: Choice) -> float:
    danger = 0.0
    for ally in choice.allies:
        if ally.pc and ally.threats:
            danger += choice.danger(pc, ally, loss_in_sight(fight, ally))
    return danger


def _foe_to_approach(fight: DarkFight, pc: Combatant) -> Combatant | None:
    """On a map, the nearest foe that a way leads to, unless some foe is in range."""
    nearest: Combatant | None = None
    for foe in pc.side.enemies:
        if fight.zones.distance(pc.zone, foe.zone) <= pc.profile.range:
            return None
        steps = fight.ways.distance(pc.zone, foe.zone)
        if has_way(fight, pc, foe) and (nearest is None or steps < fight.ways.distance(pc.zone, nearest.zone)):
            nearest = foe
    return nearest


def _steps_to_range(fight: DarkFight, pc: Combatant) -> i64:
    """How many steps the PC needs to have a foe in range. With doors in the way, it may have to go all the way."""
    if fight.map is not None:
        goal = _foe_to_approach(fight, pc)
        return i64(0) if goal is None else fight.ways.distance(pc.zone, goal.zone)
    nearest = fight.zones.count
    for foe in pc.side.enemies:
        nearest = min(nearest, fight.zones.distance(pc.zone, foe.zone))
        if nearest <= pc.profile.range:
            break
    return max(nearest - pc.profile.range, 0) if pc.side.enemies else i64(0)


def _walks_into_threat(fight: DarkFight, pc: Combatant) -> bool:
    for foe in pc.side.enemies:
        aims_at_zone = foe.intention.zone != NOWHERE and foe.intention.power is not None and still_acts(foe)
        if aims_at_zone and aimed_zone(foe) == pc.zone and not is_target(foe, pc):
            return True
    for peril in fight.scene.environment:
        if peril.zone == pc.zone and peril.damage is not None and is_active(fight, peril):
            return True
    return False
