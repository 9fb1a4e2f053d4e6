"""Range, position and cover, and how movement changes them."""

from typing import Final

from mypy_extensions import i64

from affray.engine.effects import Effect
from affray.engine.fighters import STANDING, are_enemies
from affray.engine.map.space import NO_DISTANCES
from affray.games.tarnished_tale.rules.checks import boons
from affray.games.tarnished_tale.rules.conditions import PINNED, suffers
from affray.games.tarnished_tale.rules.state import MELEE, Character, TaleFight
from affray.games.tarnished_tale.rules.stealth import reveal
from affray.i18n import msg

IS_PINNED: Final[str] = msg("This fighter is pinned, and cannot get away.")
_ALREADY_FAR: Final[str] = msg("This fighter is already far.")
_JUST_CLOSED_ON: Final[str] = msg(
    "With one action per turn, you cannot fall back in the turn after an enemy has closed in on you."
)
_NOT_FAR: Final[str] = msg("This fighter is not far. Name a far enemy to close in on.")
_NO_STANDING_ENEMY: Final[str] = msg("You can close in only on a standing enemy.")
_ENEMY_NOT_FAR: Final[str] = msg("That enemy is not far.")

ROOM_AROUND: Final = 4  # how many can stand beside one target
PRESSED: Final = "hard pressed"


def moves_to_reach(fight: TaleFight, character: Character, target: Character) -> i64:
    return fight.space.distance(character.cell, target.cell)


def in_reach(character: Character, target: Character) -> bool:
    """Whether both are in the melee. A far character is out of its own reach too."""
    return character.cell == target.cell and not character.is_far()


def first_to_close(character: Character, target: Character) -> Character | None:
    """Whom to close in on to reach the target. None if the character is far and must first close in itself."""
    return None if character.is_far() else target


def only_self_is_far(character: Character, target: Character) -> bool:
    return character.is_far() and not target.is_far()


def ground_boons(fight: TaleFight, attacker: Character, target: Character, ranged: bool) -> i64:
    total: i64 = 0
    if attacker.in_position:
        total += boons(fight, "advantageous position", 1)
    if ranged:
        if fight.switches.distances and in_reach(attacker, target):
            total += boons(fight, "close quarters", -1)
        if target.in_cover:
            total += boons(fight, "cover", -1)
    return total


def note_attack(fight: TaleFight, attacker: Character, target: Character, ranged: bool) -> None:
    if fight.planner is not None:
        fight.planner.note_attack(attacker)
        fight.planner.field.face(attacker, target.cell, target.size)
        reveal(fight, attacker)
    if ranged:
        attacker.face(None)
    else:
        attacker.face(target)
        attacker.in_cover = False


def note_hit(character: Character) -> None:
    character.in_position = False


def has_room(attacker: Character, target: Character) -> bool:
    """Whether the attacker can stand beside the target. Only tactics use this; it is not a rule."""
    return target.faced_by < ROOM_AROUND or attacker.facing is target or len(target.side.enemies) <= ROOM_AROUND


def leave_position(character: Character) -> None:
    """Any move gives up position and cover."""
    character.in_position = character.in_cover = False


def gain_position(character: Character) -> None:
    leave_position(character)
    character.in_position = True


def take_cover(character: Character) -> None:
    leave_position(character)
    character.in_cover = True


def fall_back_refusal(character: Character) -> str:
    if character.far_cell == MELEE:
        return NO_DISTANCES
    if character.is_far():
        return _ALREADY_FAR
    if suffers(character, PINNED):
        return IS_PINNED
    for effect in character.effects:
        if effect.name == PRESSED:
            return _JUST_CLOSED_ON
    return ""


def fall_back(character: Character) -> None:
    leave_position(character)
    character.set_far(True)
    character.face(None)


def close_in_refusal(character: Character, target: Character | None) -> str:
    if character.far_cell == MELEE:
        return NO_DISTANCES
    if target is None:
        return "" if character.is_far() else _NOT_FAR
    if target.status != STANDING or not are_enemies(character, target):
        return _NO_STANDING_ENEMY
    return "" if target.is_far() else _ENEMY_NOT_FAR


def close_in(fight: TaleFight, character: Character, target: Character | None) -> None:
    leave_position(character)
    if target is None:
        character.set_far(False)
        return
    target.set_far(False)
    # With a single action, falling back every turn would keep anyone out of melee for good.
    if fight.switches.actions_per_turn == 1:
        fight.add_effect(target, Effect(PRESSED, rounds=2, anchor=target.name))


def pull_into_melee(runner: Character) -> None:
    leave_position(runner)
    runner.set_far(False)
