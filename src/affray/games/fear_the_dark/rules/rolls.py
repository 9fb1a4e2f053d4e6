"""Attacks, defences, checks and saves."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Reading
from affray.games.fear_the_dark.rules.forecast import loss_in_sight, reaches
from affray.games.fear_the_dark.rules.readings import BOTH_ENDS, HIGHER, LOWER, NO_FACES, KeptDie
from affray.games.fear_the_dark.rules.state import Combatant, DarkFight, Threat

ATTACK: Final = "attack"  # the name of the value that a PC's attack lays
USUAL_ATTRIBUTE: Final = 10  # for a fighter whose sheet lacks the attribute that a power calls for


def attack_die(fight: DarkFight, target: Combatant) -> KeptDie:
    return LOWER if fight.is_armoured(target) and fight.switches.armour_picks_die else HIGHER


def defence_die(fight: DarkFight, defender: Combatant) -> KeptDie:
    return HIGHER if fight.is_armoured(defender) or not fight.switches.armour_picks_die else LOWER


def roll_action_dice(fight: DarkFight, pc: Combatant, purpose: str, reading: Reading) -> tuple[i64, i64, list[int]]:
    """Return the lowest and the highest die, and the faces if the log needs them."""
    switches = fight.switches
    if switches.action_dice == 2 and not fight.log.on:
        first, second = fight.dice.pair(pc, purpose, switches.action_sides, reading)
        return min(first, second), max(first, second), NO_FACES
    faces = fight.dice.several(pc, purpose, switches.action_dice, switches.action_sides, reading)
    return LOWER.read(faces), HIGHER.read(faces), faces


def _kept_face(fight: DarkFight, kept: KeptDie, low: i64, high: i64) -> i64:
    face = high if kept.higher else low
    if fight.log.on:
        fight.log.base(kept.name if fight.switches.action_dice == 2 else kept.name_of_many, face)
    return face


def attack_bonus(fight: DarkFight, attacker: Combatant) -> i64:
    bonus = fight.log.term("attack", attacker.stage.attack)
    return bonus + fight.modifier(attacker, "attack") if attacker.effects else bonus


def defence_bonus(fight: DarkFight, defender: Combatant) -> i64:
    bonus = fight.log.term("defend", defender.profile.defend)
    return bonus + fight.modifier(defender, "defend") if defender.effects else bonus


def attack(fight: DarkFight, attacker: Combatant, target: Combatant) -> None:
    kept = attack_die(fight, target)
    low, high, faces = roll_action_dice(fight, attacker, "attack", kept)
    threat = fight.lay(
        target, attacker, ATTACK, max(_kept_face(fight, kept, low, high) + attack_bonus(fight, attacker), 0)
    )
    if target.resists:
        resist(fight, threat, target, attacker.profile.kind, threat.amount)
    attacker.dealt += threat.value()
    if fight.log.on:
        fight.log.term("armour", -threat.armour)
        data = {"faces": faces, "sum": fight.log.sum(), "value": threat.value()}
        fight.log.event("attack", attacker, target, data)
    if attacker.effects:
        fight.use_up(attacker, "attack")


def resist(fight: DarkFight, threat: Threat, target: Combatant, kind: str, damage: i64) -> None:
    """Apply the target's resistance to this much of the threat."""
    if target.resists and (change := fight.resistance(target, kind, damage)):
        threat.amount += change
        threat.resisted += change
        target.kinds_met = sorted({*target.kinds_met, kind})


def defend(fight: DarkFight, defender: Combatant, ward: Combatant, against: Combatant | None) -> None:
    kept = defence_die(fight, defender)
    low, high, faces = roll_action_dice(fight, defender, "defence", BOTH_ENDS)
    value = max(_kept_face(fight, kept, low, high) + defence_bonus(fight, defender), 0)
    if fight.switches.one_threat:
        if (chosen := worst_threat(fight, ward, against, True)) is not None:
            chosen.defended += value
    elif not fight.switches.damage_adds_up:
        for threat in ward.threats:
            if not (fight.has_piercing and threat.pierces()):
                threat.defended += value
    elif ward.threats:
        ward.defended += value
    if fight.log.on:
        left = [threat.value() for threat in ward.threats if reaches(fight, threat, ward)]
        if left and ward.defended:
            left = [loss_in_sight(fight, ward)]
        data = {"faces": faces, "sum": fight.log.sum(), "ally": ward is not defender, "left": left}
        fight.log.event("defend", defender, ward, data)
    if low == high and fight.is_armoured(defender):
        defender.armour_damage += 1
        fight.armour_changed(defender)
        if fight.log.on:
            most = fight.switches.armour_durability
            wear = {"damage": defender.armour_damage, "most": most, "ruined": defender.armour_damage >= most}
            fight.log.event("armour", defender, None, wear)
    if defender.effects:
        fight.use_up(defender, "defend")


def worst_threat(
    fight: DarkFight, ward: Combatant, source: Combatant | None, defensible: bool = False
) -> Threat | None:
    """The highest threat from `source`. Without a source, the highest that would reach the fighter."""
    worst: Threat | None = None
    highest: i64 = -1
    for threat in ward.threats:
        value = threat.value()
        if value > highest and not (defensible and threat.pierces()):
            counts = reaches(fight, threat, ward) if source is None else threat.source is source
            if counts:
                worst, highest = threat, value
    return worst


@final
class Passes(Reading):
    """The number of d20 that show an attribute's value or less."""

    def __init__(self, value: i64) -> None:
        self.value: Final = value

    def read(self, faces: list[int]) -> int:
        return len([face for face in faces if face <= self.value])

    def key(self) -> object:
        return "passes", self.value


def roll_under(fight: DarkFight, fighter: Combatant, kind: str, attribute: str, value: i64, modifier: i64) -> i64:
    """Roll against an attribute: 2d20 if `kind` is "check", and 1d20 if it is "save". Return the dice that pass."""
    value = fight.log.base(attribute, value) + fight.log.term("modifier", modifier)
    reading = Passes(value + fight.modifier(fighter, kind))
    faces = fight.dice.several(fighter, kind, 2 if kind == "check" else 1, 20, reading)
    passes = reading.read(faces)
    if fight.log.on:
        data = {"sum": fight.log.sum(), "faces": faces, "passes": passes, "clean": passes == 2}
        fight.log.event(kind, fighter, None, data)
    fight.use_up(fighter, kind)
    return passes


def attribute_of(fighter: Combatant, name: str) -> i64:
    for stated, value in fighter.profile.attributes.items():
        if stated.casefold() == name.casefold():
            return value
    return USUAL_ATTRIBUTE
