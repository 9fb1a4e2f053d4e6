"""A poison's onset, coatings, and disease."""

from typing import Final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fighters import DEAD, FLED
from affray.engine.power_effects import is_there
from affray.games.dark_eye.rules.checks import FAILED, Check
from affray.games.dark_eye.rules.kinds import KINDS
from affray.games.dark_eye.rules.power_words import INFECTED, ONSET, SPIRIT
from affray.games.dark_eye.rules.profile import DarkEyePower, Skill
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.weapons import Disease, Weapon
from affray.i18n import ThingInState

POISON_BASE: Final = 10
COATING_ATTACKS: Final = 5


def can_be_poisoned(fighter: DarkEyeFighter) -> bool:
    return KINDS[fighter.profile.kind].can_be_poisoned


def poison_check(level: i64, resisted_by: i64, name: str = "poison") -> Check:
    value = int(POISON_BASE + level)
    skill = Skill(name, (value, value, value), level, False)
    skill.attribute_names = [name, name, name]
    return Check(skill, -resisted_by)


def await_onset(fight: DarkEyeFight, power: DarkEyePower, target: DarkEyeFighter) -> None:
    """The poison rolls once its onset has passed. A further dose until then changes nothing."""
    for effect in target.effects:
        if effect.name == power.family and effect.on == ONSET:
            return
    number = [one for _, one in _namesakes(fight, power.family)].index(power) + 1
    target.effects.append(Effect(power.family, ONSET, number, power.onset, fight.anchor()))
    fight.timed = True
    if fight.log.on:
        fight.log.event("poisoned", target, None, {"poison": power.family, "rounds": power.onset})


def _namesakes(fight: DarkEyeFight, name: str) -> list[tuple[DarkEyeFighter, DarkEyePower]]:
    """The poisons of this name. An onset's amount is a place in this list, since the level is secret."""
    found: list[tuple[DarkEyeFighter, DarkEyePower]] = []
    for fighter in fight.fighters:
        for poison in fighter.powers.listed:
            if isinstance(poison, DarkEyePower) and poison.family == name and poison not in [one for _, one in found]:
                found.append((fighter, poison))
    return found


def poison_behind(fight: DarkEyeFight, effect: Effect) -> tuple[DarkEyeFighter, DarkEyePower] | None:
    """Whose poison an onset belongs to. None if the fight has just ended, or the poison is off the sheet now."""
    found = _namesakes(fight, effect.name)
    return found[effect.amount - 1] if 0 < effect.amount <= len(found) and (fight.closed or not fight.over) else None


def wear_coating(fight: DarkEyeFight, fighter: DarkEyeFighter, weapon: Weapon, hit: bool) -> None:
    """Count an attack with the weapon. A hit uses its coating up, whether or not it has worked."""
    coating = weapon.coating
    if coating is None:
        return
    if fighter.powers.is_used_up(coating):
        fighter.coated_attacks[weapon.number] = 0
        return
    fighter.coated_attacks[weapon.number] += 1
    if hit or fighter.coated_attacks[weapon.number] >= COATING_ATTACKS:
        fighter.powers.uses_left[coating.place] = 0
        fighter.coated_attacks[weapon.number] = 0
        fight.log.event("coating_gone", fighter, None, {"weapon": weapon.name})


def infect(fight: DarkEyeFight, target: DarkEyeFighter, disease: Disease) -> None:
    if not can_be_poisoned(target) or not is_there(target):
        return
    for effect in target.effects:
        if effect.name == disease.name or effect.name.startswith(disease.name + " ("):
            return
    target.effects.append(Effect(disease.name, INFECTED, _diseases(fight, disease.name).index(disease) + 1))
    fight.log.event("infected", target, None, {"disease": disease.name})


def roll_diseases(fight: DarkEyeFight) -> None:
    """After the fight each disease rolls once for each who was infected. Its course is the GM's."""
    for fighter in fight.fighters:
        if fighter.has_effects() and fighter.status != DEAD and fighter.status <= FLED:
            for effect in fighter.effects.copy():
                if effect.on == INFECTED:
                    fighter.effects.remove(effect)
                    diseases = _diseases(fight, effect.name)
                    if 0 < effect.amount <= len(diseases):
                        _roll_disease(fight, fighter, diseases[effect.amount - 1])


def _diseases(fight: DarkEyeFight, name: str) -> list[Disease]:
    """The diseases of this name. An infection's amount is a place in this list, counted from 1."""
    found: list[Disease] = []
    for fighter in fight.fighters:
        for weapon in fighter.profile.weapons:
            if weapon.disease is not None and weapon.disease.name == name and weapon.disease not in found:
                found.append(weapon.disease)
    return found


def _roll_disease(fight: DarkEyeFight, fighter: DarkEyeFighter, disease: Disease) -> None:
    profile = fighter.profile
    resistance = profile.toughness
    if disease.resist == SPIRIT:
        resistance = profile.spirit
    test = poison_check(disease.level, resistance + profile.disease_resistance, "disease")
    test.graded = False
    faces: list[int] = []
    strong = False
    if test.possible():
        faces = fight.dice.several(fighter, "disease", 3, 20, test)
        strong = test.points_left(faces) != FAILED
    course = Effect(ThingInState(disease.name + (" (severe)" if strong else " (mild)")))
    course.lasting = True
    fighter.effects.append(course)
    if fight.log.on:
        data = {"disease": disease.name, "level": disease.level, "value": test.first, "faces": faces}
        fight.log.event("disease_roll", fighter, None, data | {"strong": strong})
