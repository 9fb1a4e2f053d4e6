"""An attack, the response to it, and its damage."""

from typing import Final

from mypy_extensions import i64

from affray.engine.fighters import STANDING
from affray.engine.powers import ON_A_HIT
from affray.games.tarnished_tale.rules.battleground import map_boons, others_in_melee
from affray.games.tarnished_tale.rules.checks import (
    D100,
    boons,
    highest_defence,
    highest_pass,
    score_for,
    spend_one_off_effects,
)
from affray.games.tarnished_tale.rules.distance import ground_boons, note_attack, note_hit
from affray.games.tarnished_tale.rules.profile import BLOCK, DODGE, RESPONSES, SPONGE, Weapon
from affray.games.tarnished_tale.rules.state import Character, TaleFight
from affray.games.tarnished_tale.rules.wounds import lose_hp, resistance_to
from affray.i18n import msg

DEFLECT: Final = "deflect"


def attack_score(fight: TaleFight, attacker: Character, target: Character, weapon: Weapon, risky: bool = False) -> i64:
    """`risky` is a shot into melee that takes the risk in place of the bane."""
    score = score_for(fight, attacker, weapon.skill, "attack")
    if fight.map is not None:
        return score + map_boons(fight, attacker, target, weapon, risky)
    return score + ground_boons(fight, attacker, target, weapon.ranged)


def may_respond(fight: TaleFight, defender: Character, attacker: Character) -> bool:
    return defender.status == STANDING and (fight.switches.defend_when_surprised or not attacker.has_surprise)


def may_block(defender: Character, weapon: Weapon) -> bool:
    if not defender.profile.can_block:
        return False
    return not weapon.ranged or defender.profile.blocks_shots or deflects(defender)


def deflects(defender: Character) -> bool:
    """Whether an effect lets it block shots."""
    for effect in defender.effects:  # noqa: SIM110 - a generator is slow when compiled
        if effect.on == DEFLECT:
            return True
    return False


def response_score(fight: TaleFight, defender: Character, response: i64) -> i64:
    if response == DODGE:
        return score_for(fight, defender, defender.profile.dodge, "defence")
    if response == BLOCK:
        return score_for(fight, defender, defender.profile.block, "defence") + boons(fight, "blocking", 1)
    return score_for(fight, defender, defender.profile.sponge, "defence")


def damage_stopped(defender: Character, response: i64) -> i64:
    """What a block or a sponge takes off the damage, if it succeeds."""
    return defender.profile.blocks if response == BLOCK else defender.profile.dr


def attack(fight: TaleFight, attacker: Character, target: Character, weapon: Weapon, risky: bool = False) -> None:
    margin = _roll_attack(fight, attacker, target, weapon, risky)
    note_attack(fight, attacker, target, weapon.ranged)
    if risky and margin <= 0 and -2 * margin < weapon.skill.score:
        target, margin = _struck_instead(fight, attacker, target), 1
    if margin > 0:
        if not may_respond(fight, target, attacker):
            fight.log.event("undefended", target)
            _hit(fight, attacker, target, weapon, 0, False)
        else:
            response = target.tactic.response(fight, target, attacker, weapon)
            if target.asked:
                response = _ask_response(fight, target, weapon, response)
            if not _response_succeeds(fight, target, attacker, response, margin):
                _hit(fight, attacker, target, weapon, 0, False)
            elif response != DODGE:
                _hit(fight, attacker, target, weapon, damage_stopped(target, response), response == BLOCK)


def _struck_instead(fight: TaleFight, shooter: Character, target: Character) -> Character:
    others = others_in_melee(fight, shooter, target)
    struck = others[0] if len(others) == 1 else others[fight.dice.die(shooter, "stray shot", len(others)) - 1]
    fight.log.event("strays", shooter, struck)
    return struck


def _roll_attack(fight: TaleFight, attacker: Character, target: Character, weapon: Weapon, risky: bool) -> i64:
    """Roll the attack, and return its margin, which is above 0 if it passed. The response contests this margin."""
    decisive: i64 = 0 if fight.dice.source is None else _decisive_margin(fight, attacker, target, weapon)
    score = attack_score(fight, attacker, target, weapon, risky)
    highest_that_matters = highest_pass(score)  # all higher faces simply miss
    if risky:
        highest_that_matters = score + ((weapon.skill.score - 1) >> 1)
    face = fight.dice.between(attacker, "attack", D100, score - decisive, highest_that_matters)
    fight.attacks += 1
    if fight.log.on:
        data = {"weapon": weapon.name, "sum": fight.log.sum(), "face": face, "success": face <= highest_pass(score)}
        fight.log.event("attack", attacker, target, data)
    if attacker.effects:
        spend_one_off_effects(fight, attacker, "attack")
    return score - face


def _decisive_margin(fight: TaleFight, attacker: Character, target: Character, weapon: Weapon) -> i64:
    """The margin from which all hits have the same outcome. Exact odds treat those faces as one."""
    if target.asked:
        return 1_000_000_000
    if fight.switches.pass_cancels or not may_respond(fight, target, attacker):
        return 1
    response = target.tactic.response(fight, target, attacker, weapon)
    return 1 if response == SPONGE else max(response_score(fight, target, response), 1)


def _ask_response(fight: TaleFight, defender: Character, weapon: Weapon, suggested: i64) -> i64:
    options: dict[str, str] = {}
    for response in range(len(RESPONSES)):
        helps = damage_stopped(defender, response) > 0 and (response == SPONGE or may_block(defender, weapon))
        if response in (DODGE, suggested) or helps:
            options[RESPONSES[response]] = _response_label(fight, defender, response)
    if len(options) == 1:
        return suggested
    return RESPONSES.index(fight.choices.ask(defender, "response", options, RESPONSES[suggested]))


def _response_label(fight: TaleFight, defender: Character, response: i64) -> str:
    score, amount = response_score(fight, defender, response), damage_stopped(defender, response)
    if response == DODGE:
        return msg("Dodge ({score}): win the contest to take no damage", score=score)
    if response == BLOCK:
        return msg("Block ({score}): win the contest to take {amount} less damage", score=score, amount=amount)
    return msg("Sponge ({score}): pass the check to take {amount} less damage", score=score, amount=amount)


def _response_succeeds(fight: TaleFight, defender: Character, attacker: Character, response: i64, margin: i64) -> bool:
    score = response_score(fight, defender, response)
    highest = highest_pass(score) if response == SPONGE else highest_defence(fight.switches, score, margin)
    kind = RESPONSES[response]
    face = fight.dice.against(defender, kind, D100, highest)
    if fight.log.on:
        data = {"sum": fight.log.sum(), "face": face, "margin": score - face, "against": margin}
        fight.log.event(kind, defender, attacker, data | {"success": face <= highest})
    if defender.effects:
        spend_one_off_effects(fight, defender, "defence")
    return face <= highest


def _hit(fight: TaleFight, attacker: Character, target: Character, weapon: Weapon, stopped: i64, blocked: bool) -> None:
    log = fight.log
    damage = log.base("total", fight.dice.total(attacker, "damage", weapon.damage))
    damage += log.term("Strength", weapon.strength)
    if attacker.effects:
        damage += fight.modifier(attacker, "damage")
        fight.use_up(attacker, "damage")
    if log.on:
        log.event("damage", attacker, None, {"dice": str(weapon.damage), "sum": log.sum()})
    if weapon.kind:
        damage += resistance_to(fight, target, weapon.kind, damage)
        if damage > stopped:
            target.powers.note_damage(weapon.kind)
    if stopped and log.on:
        log.event("stops", target, None, {"amount": stopped})
    wound(fight, attacker, target, damage - stopped)
    # A block that stops all the damage is a defence that held. A sponge is only armour.
    if (attacker.triggers | target.triggers) & ON_A_HIT and not (blocked and damage <= stopped):
        fight.powers.hit(attacker, target, weapon.name)


def sponges(fight: TaleFight, defender: Character, attacker: Character) -> i64:
    """Roll a sponge check against a power's damage, and return what the armour stops."""
    if not _response_succeeds(fight, defender, attacker, SPONGE, 0):
        return 0
    if fight.log.on:
        fight.log.event("stops", defender, None, {"amount": defender.profile.dr})
    return defender.profile.dr


def wound(fight: TaleFight, attacker: Character, target: Character, damage: i64) -> None:
    note_hit(target)
    attacker.dealt += lose_hp(fight, target, max(damage, 0))
