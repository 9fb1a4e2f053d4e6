"""Checks and contests on a d100, with boons and banes."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.games.tarnished_tale.rules.conditions import banes_from
from affray.games.tarnished_tale.rules.profile import Skill, Switches
from affray.games.tarnished_tale.rules.state import Character, TaleFight

D100: Final = 100
ON_EVERY_ROLL: Final = ("check", "boon", "bane")


def highest_pass(score: i64) -> i64:
    """A roll passes only if it is strictly below the score."""
    return score - 1


def highest_defence(switches: Switches, score: i64, margin: i64) -> i64:
    """The highest roll with which a defender wins a contest against this margin. The defender wins a tie."""
    if switches.pass_cancels:
        return max(score - margin, highest_pass(score))
    return score - margin


def boons(fight: TaleFight, reason: str, count: i64) -> i64:
    """Return what this many boons add to a score. Banes are negative boons."""
    return fight.log.term(reason, count * fight.switches.boon_step)


def score_for(fight: TaleFight, character: Character, skill: Skill, use: str) -> i64:
    """Return the score with its effects. `use` is the kind of roll: attack, defence, initiative or check."""
    score = fight.log.base(skill.name, skill.score)
    if character.effects:
        score += effect_modifier(fight, character, use)
    return score


def effect_modifier(fight: TaleFight, character: Character, use: str) -> i64:
    total: i64 = 0
    for effect in character.effects:
        if effect.on == use or effect.on == "check":
            total += fight.log.term(effect.name, effect.amount)
        elif effect.on == "boon":
            total += boons(fight, effect.name, effect.amount)
        elif effect.on == "bane":
            total += boons(fight, effect.name, -effect.amount)
        else:
            total += boons(fight, effect.name, -effect.amount * banes_from(effect.on, use))
    return total


def spend_one_off_effects(fight: TaleFight, character: Character, use: str) -> None:
    """Remove the one-off modifiers on this kind of roll. For speed, call it only if `character.effects`."""
    for effect in character.effects:
        if effect.once:
            for on in (use, *ON_EVERY_ROLL):
                fight.use_up(character, on)
            return


def check(fight: TaleFight, character: Character, skill: Skill, further_boons: i64 = 0) -> bool:
    modifier = further_boons * fight.switches.boon_step
    return check_margin(fight, character, skill, "the Facilitator's word", modifier, False) > 0


def check_margin(fight: TaleFight, character: Character, skill: Skill, reason: str, modifier: i64, graded: bool) -> i64:
    """Roll a check and return its margin, which is above 0 if it passed. Unless `graded`, only that may be read."""
    score = score_for(fight, character, skill, "check") + fight.log.term(reason, modifier)
    if graded:
        face = fight.dice.between(character, skill.name, D100, 0, highest_pass(score))
    else:
        face = fight.dice.against(character, skill.name, D100, highest_pass(score))
    if fight.log.on:
        data = {"skill": skill.name, "sum": fight.log.sum(), "face": face, "success": face <= highest_pass(score)}
        fight.log.event("check", character, None, data)
    if character.effects:
        spend_one_off_effects(fight, character, "check")
    return score - face


def roll_margin(fight: TaleFight, character: Character, skill: Skill, use: str = "check") -> i64:
    """Roll for one party in a contest, and return its margin."""
    score = score_for(fight, character, skill, use)
    face = fight.dice.die(character, skill.name, D100)
    _finish_contest_roll(fight, character, score, face, use)
    return score - face


def withstands(fight: TaleFight, defender: Character, skill: Skill, margin: i64, modifier: i64 = 0) -> bool:
    """Roll for the defender in a contest, and return whether it wins."""
    score = score_for(fight, defender, skill, "check") + fight.log.term("modifier", modifier)
    highest = highest_defence(fight.switches, score, margin)
    face = fight.dice.against(defender, skill.name, D100, highest)
    _finish_contest_roll(fight, defender, score, face, "check")
    return face <= highest


def _finish_contest_roll(fight: TaleFight, character: Character, score: i64, face: i64, use: str) -> None:
    if fight.log.on:
        data = {"sum": fight.log.sum(), "face": face, "margin": score - face}
        if use == "initiative":
            fight.log.event("tied", character, _rival(fight, character), data)
        else:
            fight.log.event("contests", character, None, data)
    if character.effects:
        spend_one_off_effects(fight, character, use)


def _rival(fight: TaleFight, character: Character) -> Character:
    """Someone with the same initiative, by preference one whom the players see. Only those who do are shown the tie."""
    rival = character
    for other in fight.fighters:
        if other is not character and other.status == STANDING and other.initiative == character.initiative:
            if other.pc:
                return other
            if rival is character or rival.unknown or fight.lurks(rival):
                rival = other
    return rival


def best_at(fight: TaleFight, among: list[Character], skill: str) -> Character:
    return _extreme(fight, among, skill, 1)


def worst_at(fight: TaleFight, among: list[Character], skill: str) -> Character:
    return _extreme(fight, among, skill, -1)


def _extreme(fight: TaleFight, among: list[Character], skill: str, sign: i64) -> Character:
    found, highest = among[0], i64(0)
    profile = found.profile
    used = profile.skills[skill]
    for character in among:
        if character.profile is not profile:  # copies of a sheet stand together, and need one look-up
            profile = character.profile
            used = profile.skills[skill]
        score = sign * score_for(fight, character, used, "check")
        if character is found or score > highest:
            found, highest = character, score
    return found
