"""Rolling initiative."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Reading
from affray.engine.fighters import STANDING, WAITING, is_among
from affray.engine.turn_order import ranked
from affray.games.tarnished_tale.rules.checks import D100, highest_pass, score_for, spend_one_off_effects
from affray.games.tarnished_tale.rules.state import JOINING, SURPRISE, Character, TaleFight


def roll_order(fight: TaleFight) -> list[Character]:
    """Roll initiative for everyone who is standing, and return the full order."""
    standing = [character for character in fight.fighters if character.status == STANDING]
    return with_the_rest(fight, by_initiative(fight, standing))


def by_initiative(fight: TaleFight, characters: list[Character]) -> list[Character]:
    scores: list[int] = [_roll_initiative(fight, character) for character in characters]
    if fight.dice.source is not None and not fight.log.on and len(scores) == 2 and scores[0] == scores[1]:
        _shorten_tie(fight, characters[0], characters[1], scores)
    order = ranked(fight, characters, scores)
    if fight.log.on:
        fight.log.event("order", None, None, {"others": [character.name for character in order]})
    return order


@final
class _Lead(Reading):
    """Whether the first of two who contest has the greater margin (1), the same (0) or the lesser (-1)."""

    def __init__(self, ahead: int) -> None:
        self.ahead: Final = ahead  # by how much its score is the higher

    def read(self, faces: list[int]) -> int:
        lead = self.ahead - faces[0] + faces[1]
        return int(lead > 0) - int(lead < 0)

    def key(self) -> object:
        return self.ahead


def _shorten_tie(fight: TaleFight, one: Character, other: Character, scores: list[int]) -> None:
    """For exact odds, settle a tie of two by one throw with three outcomes, where two dice would make 10,000."""
    if not fight.switches.ties_by_file:
        reading = _Lead(_initiative_skill(fight, one) - _initiative_skill(fight, other))
        lead = reading.read(fight.dice.several(one, "initiative", 2, D100, reading))
        if not lead:
            fight.dice.void(1)
        scores[0] += lead


def with_the_rest(fight: TaleFight, first: list[Character]) -> list[Character]:
    """Append all others who have arrived. They need a place for their effects to end, or in case they stand again."""
    if len(first) == len(fight.fighters):
        return first
    order = first.copy()
    for other in fight.fighters:
        if other.status != WAITING and not is_among(other, first):
            order.append(other)
    return order


def _initiative_skill(fight: TaleFight, character: Character) -> i64:
    return score_for(fight, character, character.profile.initiative, "initiative")


def _roll_initiative(fight: TaleFight, character: Character) -> i64:
    """Passing gives the full Intuition score, failing gives half."""
    score = _initiative_skill(fight, character)
    face = fight.dice.against(character, "initiative", D100, highest_pass(score))
    passed = face <= highest_pass(score)
    if passed:
        character.initiative = character.profile.full_initiative
    elif fight.switches.failing_gives_zero:
        character.initiative = 0
    else:
        character.initiative = character.profile.full_initiative >> 1
    if fight.log.on:
        data = {"sum": fight.log.sum(), "face": face, "success": passed, "score": character.initiative}
        if fight.switches.initiative_aptitude != "intuition":
            data["aptitude"] = fight.switches.initiative_aptitude
        if fight.switches.failing_gives_zero:
            data["zero"] = True
        fight.log.event("initiative", character, None, data)
    if character.effects:
        spend_one_off_effects(fight, character, "initiative")
    return character.initiative


def rolls_next_round(fight: TaleFight) -> bool:
    """Whether everyone is going to roll initiative as the next round opens."""
    return fight.switches.roll_each_round or (fight.phase in (SURPRISE, JOINING) and not fight.next_order)


def roll_anew(fight: TaleFight) -> None:
    """Roll the next round's order in mid-round, unless that round rolls one anyway."""
    if not rolls_next_round(fight):
        fight.log.event("rolls_anew")
        fight.next_order = roll_order(fight)


def place_newcomers(fight: TaleFight, newcomers: list[Character]) -> None:
    """Only the newcomers roll. Each goes before the first who has a lower score."""
    for newcomer in newcomers:
        _roll_initiative(fight, newcomer)
        if fight.phase != SURPRISE and fight.phase != JOINING:
            fight.reorder(_placed(newcomer, fight.order))
        if fight.next_order:
            fight.next_order = _placed(newcomer, fight.next_order)


def _placed(newcomer: Character, order: list[Character]) -> list[Character]:
    others = [other for other in order if other is not newcomer]
    for place, other in enumerate(others):
        if other.status == STANDING and other.initiative < newcomer.initiative:
            return [*others[:place], newcomer, *others[place:]]
    return [*others, newcomer]
