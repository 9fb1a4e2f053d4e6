"""The optional tables of criticals, which replace what a confirmed 1 gives."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.games.dark_eye.rules.attack_values import attack_value
from affray.games.dark_eye.rules.checks import passes
from affray.games.dark_eye.rules.d20 import successful_faces
from affray.games.dark_eye.rules.edges import (
    FEWER_PENALTIES,
    NO_ATTACK,
    NO_MANOEUVRES,
    ON_ATTACK,
    ON_DEFENCE,
    POSITION,
    Edge,
    edge,
)
from affray.games.dark_eye.rules.modifiers import applies
from affray.games.dark_eye.rules.power_words import UNCONSCIOUS
from affray.games.dark_eye.rules.profile import half
from affray.games.dark_eye.rules.state import DarkEyeFight, DarkEyeFighter
from affray.games.dark_eye.rules.states import is_immune
from affray.games.dark_eye.rules.table_effects import TABLE_DICE, add_modifier, add_stupor, add_timed, stagger
from affray.games.dark_eye.rules.weapons import Blow, Manoeuvre, Weapon
from affray.i18n import Label, msg

_HIT: Final[str] = Label("critical hit")
_HEAVY_HIT: Final[str] = Label("critical hit, for an hour")
_DEFENCE: Final[str] = Label("critical defence")
_OUTPLAYED: Final[str] = Label("a foe's critical defence")

_OF_AN_ATTACK: Final[dict[int, str]] = {
    2: msg("+2 damage"),
    3: msg("+2 damage, and +1 Stupor for 2 rounds"),
    4: msg("damage x 1.5"),
    5: msg("damage x 1.5, and +1 Pain for 5 rounds"),
    6: msg("damage x 1.5, and +1 Stupor for 5 rounds"),
    7: msg("damage x 2"),
    8: msg("damage x 2, and +1 Stupor for 5 rounds"),
    9: msg("damage x 2, and +1 Pain for 5 rounds"),
    10: msg("the target defends at -4, and passes Body Control -2 or is prone"),
    11: msg("the target has +2 Stupor for an hour, and passes Self-Control -2 or is unconscious for 5 rounds"),
    12: msg("damage x 3"),
}
_IN_MELEE: Final[dict[int, str]] = {
    2: msg("+2 AT against this foe"),
    3: msg("+2 defence against this foe"),
    4: msg("the foe can use no manoeuvre against them"),
    5: msg("the foe cannot attack them"),
    6: msg("an advantageous position against this foe"),
    7: msg("an attack of opportunity"),
    8: msg("an attack of opportunity, with a basic manoeuvre if wanted"),
    9: msg("an attack of opportunity at a further -2, with +3 damage"),
    10: msg("an attack of opportunity, and +1 AT against this foe"),
    11: msg("an attack of opportunity, and +2 defence against this foe"),
    12: msg("two attacks of opportunity, the first at +2"),
}
_AGAINST_A_SHOT: Final[dict[int, str]] = {
    2: msg("up to 2 points of penalties on AT and RC are ignored"),
    3: msg("up to 1 point of penalties on AT and RC is ignored"),
    4: msg("the shooter defends against them at -3"),
    5: msg("the shooter defends at -1"),
    6: msg("+1 AT and RC"),
    7: msg("the next defence is no harder"),
    8: msg("+1 defence"),
    9: msg("+2 AT and RC"),
    10: msg("+2 AT and RC, and +1 defence"),
    11: msg("all attacks on the shooter have +1"),
    12: msg("all attacks on the shooter have +1, and the shooter defends at -1"),
}


def _roll(fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter, table: dict[int, str]) -> i64:
    row = fight.dice.total(fighter, "critical table", TABLE_DICE)
    if fight.log.on:
        fight.log.event("critical_table", fighter, foe, {"row": row, "result": table[row]})
    return row


# A critical attack that lands.


def roll_critical_hit(fight: DarkEyeFight, attacker: DarkEyeFighter, target: DarkEyeFighter) -> i64:
    return _roll(fight, attacker, target, _OF_AN_ATTACK)


def critical_damage(row: i64, damage: i64) -> i64:
    """What this row adds to the damage, before PRO."""
    if row <= 3:
        return 2
    if row <= 6:
        return half(damage)
    if row <= 9:
        return damage
    if row == 12:
        return 2 * damage
    return 0


def critical_effect(fight: DarkEyeFight, target: DarkEyeFighter, row: i64) -> None:
    """What this row does to the target, once it has taken the damage."""
    if row == 3:
        add_timed(fight, target, _HIT, "Stupor", 1, 2)
    elif row in (5, 9):
        add_timed(fight, target, _HIT, "Pain", 1, 5)
    elif row in (6, 8):
        add_timed(fight, target, _HIT, "Stupor", 1, 5)
    elif row == 10:
        add_modifier(fight, target, _HIT, "defence", -4)
        stagger(fight, target)
    elif row == 11:
        add_stupor(fight, target, _HEAVY_HIT, 2)
        can_faint = target.status == STANDING and not is_immune(fight, target, UNCONSCIOUS)
        if can_faint and not passes(fight, target, target.profile.self_control, -2, vital=True):
            add_timed(fight, target, UNCONSCIOUS, "", 0, 5)


# A critical defence in melee.


def _opening(modifier: i64, damage: i64) -> Manoeuvre:
    manoeuvre = Manoeuvre(_DEFENCE, _DEFENCE, True)
    manoeuvre.modifier, manoeuvre.damage = modifier, damage
    return manoeuvre


_HARD_OPENING: Final = _opening(-2, 3)
_EASY_OPENING: Final = _opening(2, 0)


def critical_parry(fight: DarkEyeFight, defender: DarkEyeFighter, foe: DarkEyeFighter) -> list[Manoeuvre | None]:
    """Roll for a parry or a dodge in melee. Return the attacks of opportunity that it gives, each by its manoeuvre."""
    row = _roll(fight, defender, foe, _IN_MELEE)
    if row == 2:
        _add_edge(fight, Edge(ON_ATTACK, defender, foe, 2))
    elif row in (3, 11):
        _add_edge(fight, Edge(ON_DEFENCE, defender, foe, 2))
    elif row == 4:
        _add_edge(fight, Edge(NO_MANOEUVRES, foe, defender))
    elif row == 5:
        _add_edge(fight, Edge(NO_ATTACK, foe, defender))
    elif row == 6:
        _gain_position(fight, defender, foe)
    elif row == 8:
        return [_basic_manoeuvre(fight, defender, foe)]
    elif row == 9:
        return [_HARD_OPENING]
    elif row == 10:
        _add_edge(fight, Edge(ON_ATTACK, defender, foe, 1))
    elif row == 12:
        return [_EASY_OPENING, None]
    return [None] if row >= 7 else []


def _gain_position(fight: DarkEyeFight, defender: DarkEyeFighter, foe: DarkEyeFighter) -> None:
    """A position that it had taken by itself stays as it is, with no limit in time."""
    if foe not in defender.vantage:
        defender.vantage = [*defender.vantage, foe]
    elif not edge(fight.edges, POSITION, defender, foe):
        return
    _add_edge(fight, Edge(POSITION, defender, foe))


def opening_with(weapon: Weapon, manoeuvre: Manoeuvre) -> Blow:
    return Blow(weapon, manoeuvre, opportunity=True)


def _basic_manoeuvre(fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter) -> Manoeuvre | None:
    """Choose a basic manoeuvre for an attack of opportunity. A tactic takes the one with the highest mean damage."""
    weapon = fighter.hands.melee
    if weapon is None or edge(fight.edges, NO_MANOEUVRES, fighter, foe):
        return None
    choices: dict[str, Manoeuvre | None] = {"none": None}
    labels: dict[str, str] = {"none": msg("No manoeuvre")}
    best, most = "none", _mean_damage(fight, fighter, foe, weapon.opportunity, 0)
    for manoeuvre in fighter.profile.manoeuvres:
        simple = not manoeuvre.special and manoeuvre.foes == 1 and not manoeuvre.run_up
        if simple and manoeuvre.weapons & weapon.bit and applies(manoeuvre.when, fighter, foe):
            blow, word = opening_with(weapon, manoeuvre), manoeuvre.name.lower()
            if attack_value(fight, fighter, foe, blow) > 0:
                choices[word], labels[word] = manoeuvre, Label(manoeuvre.name)
                mean = _mean_damage(fight, fighter, foe, blow, manoeuvre.damage)
                if mean > most and fighter.tactic.wary:
                    best, most = word, mean
    if fighter.asked and len(choices) > 1:
        best = fight.choices.ask(fighter, "manoeuvre", labels, best)
    return choices[best]


def _mean_damage(fight: DarkEyeFight, fighter: DarkEyeFighter, foe: DarkEyeFighter, blow: Blow, bonus: i64) -> float:
    faces = successful_faces(attack_value(fight, fighter, foe, blow))
    return float(faces) * (blow.dice.mean + float(bonus - foe.profile.pro))


# A critical defence against a shot.


def critical_evasion(fight: DarkEyeFight, defender: DarkEyeFighter, shooter: DarkEyeFighter) -> bool:
    """Roll for a defence against a shot. Return whether the result is the usual one."""
    row = _roll(fight, defender, shooter, _AGAINST_A_SHOT)
    if row <= 3:
        _add_edge(fight, Edge(FEWER_PENALTIES, defender, None, 4 - row))
    if row == 4:
        _add_edge(fight, Edge(ON_DEFENCE, shooter, defender, -3))
    if row in (5, 12):
        add_modifier(fight, shooter, _OUTPLAYED, "defence", -1)
    if row == 6:
        add_modifier(fight, defender, _DEFENCE, "attack", 1)
    if row in (9, 10):
        add_modifier(fight, defender, _DEFENCE, "attack", 2)
    if row in (8, 10):
        add_modifier(fight, defender, _DEFENCE, "defence", 1)
    if row >= 11:
        _add_edge(fight, Edge(ON_ATTACK, None, shooter, 1))
    return row == 7


def _add_edge(fight: DarkEyeFight, new: Edge) -> None:
    """An edge replaces an earlier one of its kind between the same two."""
    others = [one for one in fight.edges if one.kind != new.kind or one.who is not new.who or one.foe is not new.foe]
    fight.edges = [*others, new]


def count_down_edges(fight: DarkEyeFight) -> None:
    for one in fight.edges:
        one.rounds -= 1
        if not one.rounds and one.kind == POSITION and isinstance(one.who, DarkEyeFighter):
            one.who.vantage = [foe for foe in one.who.vantage if foe is not one.foe]
    fight.edges = [one for one in fight.edges if one.rounds > 0]
