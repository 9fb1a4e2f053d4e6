"""Losing and regaining Hit Points, going down and dying."""

from mypy_extensions import i64

from affray.engine.fighters import DEAD, DOWN, FLED, STANDING, are_enemies, is_absent, is_among
from affray.games.tarnished_tale.rules.checks import check
from affray.games.tarnished_tale.rules.state import Character, TaleFight


def lose_hp(fight: TaleFight, character: Character, amount: i64) -> i64:
    """Take away HP, down to 0 at most, and return how many were lost."""
    lost = min(amount, character.hp)
    character.hp -= lost
    if fight.log.on:
        fight.log.event("loses", character, None, {"amount": amount, "hp": character.hp, "most": character.profile.hp})
    if amount and character.hp <= fight.switches.out_at:
        character.stable = False
        if lost:
            character.just_fell = character.hp == 0
        take_stock(fight, character)
    return lost


def resistance_to(fight: TaleFight, character: Character, kind: str, damage: i64) -> i64:
    """What the character's resistance to a kind takes off the damage, or its weakness adds. Everyone sees it work."""
    change = fight.resistance(character, kind, damage)
    if change:
        if kind not in character.seen_resistances:
            character.seen_resistances = sorted([*character.seen_resistances, kind])
        if fight.log.on:
            data = {"damage": kind, "amount": change, "more": change > 0, "all": change == -damage}
            fight.log.event("resistance", character, None, data)
    return change


def is_within_help(character: Character) -> bool:
    return character.status == STANDING or (
        character.status == DOWN and not character.carried and not is_absent(character)
    )


def can_be_helped(helper: Character, other: Character) -> bool:
    return not are_enemies(helper, other) and is_within_help(other)


def regain_hp(fight: TaleFight, character: Character, amount: i64) -> None:
    amount = max(min(amount, character.profile.hp - character.hp), 0)
    character.hp += amount
    if fight.log.on:
        data = {"amount": amount, "hp": character.hp, "most": character.profile.hp}
        fight.log.event("regains", character, None, data)
    take_stock(fight, character)


def take_stock(fight: TaleFight, character: Character) -> None:
    """Set the character down or standing, according to its HP."""
    if character.hp > 0:
        character.failures, character.stable, character.just_fell = 0, False, False
    if character.hp <= fight.switches.out_at:
        if character.status == STANDING:
            character.actions, character.just_fell = 0, character.hp == 0
            fight.set_status(character, DOWN, "unconscious" if character.hp else "dying")
    elif character.status == DOWN and not character.kept_down:
        if character.carried:
            fight.set_status(character, FLED)
        elif fight.closed or is_among(character, fight.order):
            fight.recover(character)
        else:
            fight.arrive(character)


def make_stable(fight: TaleFight, character: Character) -> None:
    character.stable = True
    fight.log.event("stable", character)


def roll_dying_check(fight: TaleFight, character: Character) -> None:
    """Roll a dying character's Hardiness check at the end of a round, except the round in which it fell."""
    if character.just_fell:
        character.just_fell = False
    elif check(fight, character, character.profile.hardiness):
        make_stable(fight, character)
    else:
        character.failures += 1
        if character.failures >= fight.switches.dying_failures:
            fight.set_status(character, DEAD, "too many failed Hardiness checks")
