"""Hiding on a map, which goes by sight. A character who is `concealed` is hidden."""

from affray.engine.fighters import STANDING, are_enemies
from affray.games.tarnished_tale.rules.battleground import map_of
from affray.games.tarnished_tale.rules.checks import best_at, roll_margin, withstands
from affray.games.tarnished_tale.rules.state import Character, TaleFight


def is_in_sight(fight: TaleFight, character: Character) -> bool:
    field = map_of(fight)
    for enemy in character.side.enemies:  # noqa: SIM110 - a generator is slow when compiled
        if field.sees(enemy, character):
            return True
    return False


def turn_ends(fight: TaleFight) -> None:
    """Whoever has had the last turn is obscured if it is in total cover from every enemy."""
    last, fight.last_to_act = fight.last_to_act, None
    if last is not None and last.status == STANDING and not last.concealed:
        last.obscured = not is_in_sight(fight, last)


def reveal(fight: TaleFight, character: Character) -> None:
    character.obscured = character.sneaked = False
    if character.concealed:
        character.concealed = False
        map_of(fight).look_around(character)


def could_reveal(fight: TaleFight, mover: Character) -> bool:
    """Whether `search_for_hidden` can come to anything, if only this one's place has changed since it last ran."""
    hides = mover.concealed or mover.obscured
    for other in fight.fighters:
        matters = hides or other.concealed or other.obscured
        if matters and other.status == STANDING and are_enemies(mover, other) and map_of(fight).sees(mover, other):
            return True
    return False


def search_for_hidden(fight: TaleFight) -> list[Character]:
    """Let each hidden character who is in sight contest, once in a round. Return those who are found."""
    found: list[Character] = []
    for character in fight.fighters:
        if (character.concealed or character.obscured) and character.status == STANDING:
            if character.sneaked or not is_in_sight(fight, character):
                continue
            was_obscured, character.obscured = character.obscured, False
            if not character.concealed or (fight.overlooked and not was_obscured):
                continue
            if _stays_hidden(fight, character):
                character.sneaked = True
                fight.log.event("stays_hidden", character)
            else:
                reveal(fight, character)
                fight.log.event("spotted", character)
                found.append(character)
    return found


def _stays_hidden(fight: TaleFight, character: Character) -> bool:
    watchers = [enemy for enemy in character.side.enemies if map_of(fight).sees(enemy, character)]
    keenest = best_at(fight, watchers, "observation")
    margin = roll_margin(fight, keenest, keenest.profile.skills["observation"])
    return withstands(fight, character, character.profile.skills["stealth"], margin)


def round_ends(fight: TaleFight) -> list[Character]:
    """Those who have stayed in sight for the whole round contest now. Return those who are found."""
    turn_ends(fight)
    found = search_for_hidden(fight)
    for character in fight.fighters:
        character.sneaked = False
    return found
