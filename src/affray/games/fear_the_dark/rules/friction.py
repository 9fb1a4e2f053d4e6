"""The friction pool and its events, which end each round and each dungeon turn."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING, WAITING
from affray.games.fear_the_dark.rules.injuries import afflict, afflict_once
from affray.games.fear_the_dark.rules.profile import FrictionEntry
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, tally
from affray.games.fear_the_dark.rules.threats import friction_perils, threaten

RESPITE: Final = 1
GRIND: Final = 2
MISHAP: Final = 3
ENVIRONMENT: Final = 4
SPOOR: Final = 5
ENCOUNTER: Final = 6

# Indices into the fight's tallies. The first six count the matches of each face, and of higher faces that are like it.
GRIND_CONDITIONS: Final = 6
WANDERING_GROUPS: Final = 7

MOST_DICE: Final = 100


def change_pool(fight: DarkFight, dice: i64) -> None:
    fight.friction = max(min(fight.friction + dice, MOST_DICE), 0)


def friction_turn(fight: DarkFight) -> None:
    """Add to the pool, roll it, and apply each match."""
    change_pool(fight, fight.switches.friction_per_round)
    roll_friction(fight)


def roll_friction(fight: DarkFight) -> None:
    matches, sides = fight.switches.matches, fight.switches.friction_sides
    # Nobody is asked to roll dice that are too few to match.
    if fight.friction >= matches.needed:
        fight.friction_roll = fight.dice.several(fight.gm, "friction", fight.friction, sides, matches)
    elif fight.friction_roll:
        fight.friction_roll = []
    faces = fight.friction_roll
    if fight.log.on:
        fight.log.event(
            "friction", None, None, {"pool": fight.friction, "faces": sorted(faces), "matches": matches.faces(faces)}
        )
    matched: i64 = matches.read(faces)
    if not matched:
        return
    before = fight.friction
    for face in range(i64(1), sides + 1):
        if matched >> face & 1:
            entry = fight.scene.table[face - 1]
            if entry is not None:
                _apply_entry(fight, entry, face)
            elif fight.log.on:
                fight.log.event("no_event", None, None, {"face": face})
    if fight.switches.second_draft:
        fight.friction = fight.scene.base_friction
    if fight.log.on and fight.friction != before:
        fight.log.event("pool", None, None, {"pool": fight.friction})


def _apply_entry(fight: DarkFight, entry: FrictionEntry, face: i64) -> None:
    counted_as = face if face <= ENCOUNTER else entry.event
    if counted_as:
        tally(fight.tallies, counted_as - 1, 1)
    if fight.log.on:
        fight.log.event("friction_event", None, None, {"face": face, "name": entry.name, "text": entry.text})
    if entry.event == RESPITE:
        change_pool(fight, -2)
    elif entry.event == GRIND:
        _grind(fight)
    elif entry.event == MISHAP:
        _mishap(fight)
    elif entry.event == ENVIRONMENT:
        fight.hazard_looms = fight.scene.hazard is not None
    elif entry.event == SPOOR:
        fight.spoors += 1
        if fight.spoors % 2 == 0:
            fight.log.event("spoor")
            _encounter(fight)
    elif entry.event == ENCOUNTER:
        _encounter(fight)
    if entry.friction:
        change_pool(fight, entry.friction)
    if entry.peril is not None:
        fight.entries_looming |= i64(1) << face
    if entry.condition is not None:
        for pc in _standing_pcs(fight):
            afflict_once(fight, pc, entry.condition)


def _standing_pcs(fight: DarkFight) -> list[Combatant]:
    return [fighter for fighter in fight.fighters if fighter.pc and fighter.status == STANDING]


def _grind(fight: DarkFight) -> None:
    if fight.grinds < len(fight.scene.grind):
        condition = fight.scene.grind[fight.grinds]
        for pc in _standing_pcs(fight):
            afflict(fight, pc, condition)
            if condition.carried:
                pc.grind.append(condition.name)
        fight.grinds += 1
        tally(fight.tallies, GRIND_CONDITIONS, 1)


def resume_grind(fight: DarkFight) -> None:
    """Continue the grind after the conditions that all standing PCs have carried in from the last fight."""
    for member in fight.between.party:
        if member.effects:
            fight.grinds = min([_grinds_carried(fight, pc) for pc in _standing_pcs(fight)], default=0)
            return


def _grinds_carried(fight: DarkFight, pc: Combatant) -> int:
    """How many of the grind's conditions the PC has. Names can repeat, so each effect counts only once."""
    names = [effect.name for effect in pc.effects]
    for carried, condition in enumerate(fight.scene.grind):
        if condition.name not in names:
            return carried
        for _ in range(min(len(condition.effects), names.count(condition.name))):
            names.remove(condition.name)
    return len(fight.scene.grind)


def _mishap(fight: DarkFight) -> None:
    if fight.scene.mishap is not None and (pcs := _standing_pcs(fight)):
        unlucky = pcs[fight.dice.die(fight.gm, "whose mishap", len(pcs)) - 1] if len(pcs) > 1 else pcs[0]
        afflict_once(fight, unlucky, fight.scene.mishap)


def _encounter(fight: DarkFight) -> None:
    if fight.closed:
        fight.between.encounters_due += 1
        fight.log.event("encounter_due")
    elif fight.groups_called < len(fight.scene.wandering):
        fight.groups_called += 1


def bring_wanderers(fight: DarkFight) -> None:
    while fight.groups_come < fight.groups_called:
        for number in fight.scene.wandering[fight.groups_come]:
            monster = fight.fighters[number]
            if monster.status == WAITING:
                fight.arrive(monster)
        fight.groups_come += 1
        tally(fight.tallies, WANDERING_GROUPS, 1)


def bring_perils(fight: DarkFight) -> None:
    """Lay the threats that last round's friction roll brought. They last for this round only."""
    fight.perils_now = fight.entries_looming | i64(fight.hazard_looms)
    fight.hazard_looms, fight.entries_looming = False, 0
    if fight.perils_now:
        for peril in friction_perils(fight):
            threaten(fight, peril)
