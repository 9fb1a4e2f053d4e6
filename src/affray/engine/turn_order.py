"""Putting fighters in order for their turns: sorting by score, rolling off ties, and moving one to another place."""

from typing import Final

from mypy_extensions import i64

from affray.engine.field import Field
from affray.engine.fighters import FighterT

# Up to this many, an insertion sort is the quickest, and every simulated fight begins with a sort.
_SORTED_BY_HAND: Final = 32
_MOST_BUCKETS: Final = 256


def ranked(field: Field[FighterT], fighters: list[FighterT], scores: list[int]) -> list[FighterT]:
    """Sort the fighters, highest score first. Those who are tied roll off until the tie is broken.

    Someone whom the players cannot see loses a tie without a roll, since a roll-off would give them away.
    """
    order = fighters.copy()
    for place in range(i64(len(order))):
        fighter = order[place]
        fighter.score = 2 * i64(scores[place])
        if field.has_players and (fighter.unknown or field.lurks(fighter)):
            fighter.score -= 1
    _rank(field, order, 0, len(order), False)
    return order


def moved(order: list[FighterT], fighter: FighterT, beside: FighterT | None, after: bool) -> list[FighterT]:
    """The order with a fighter put before or after another, or at the top if that one is not in it."""
    others = [other for other in order if other is not fighter]
    others.insert(others.index(beside) + int(after) if beside is not None and beside in others else 0, fighter)
    return others


def _sort(order: list[FighterT], first: i64, end: i64) -> None:
    """Sort a stretch of the order by score, highest first. Those who are tied keep their order."""
    if end - first > _SORTED_BY_HAND:
        order[first:end] = _roughly_sorted(order[first:end])
    for unsorted in range(first + 1, end):
        fighter, place = order[unsorted], unsorted
        while place > first and (ahead := order[place - 1]).score < fighter.score:
            order[place] = ahead
            place -= 1
        order[place] = fighter


def _roughly_sorted(crowd: list[FighterT]) -> list[FighterT]:
    """A bucket sort. It is exact unless the scores span more numbers than there are buckets."""
    highest = lowest = crowd[0].score
    for fighter in crowd:
        highest, lowest = max(highest, fighter.score), min(lowest, fighter.score)
    shift: i64 = 0
    while (highest - lowest) >> shift >= _MOST_BUCKETS:
        shift += 1
    buckets: list[list[FighterT] | None] = [None] * int(((highest - lowest) >> shift) + 1)
    for fighter in crowd:
        place = (highest - fighter.score) >> shift
        bucket = buckets[place]
        if bucket is None:
            buckets[place] = [fighter]
        else:
            bucket.append(fighter)
    return [fighter for bucket in buckets if bucket is not None for fighter in bucket]


def _rank(field: Field[FighterT], order: list[FighterT], first: i64, end: i64, rolled_off: bool) -> None:
    """Sort a stretch of the order by score, in place, and roll off the ties in it."""
    _sort(order, first, end)
    if rolled_off and order[first].score == order[end - 1].score:
        field.dice.void(end - first)
    while first < end:
        score, past_tie = order[first].score, first + 1
        while past_tie < end and order[past_tie].score == score:
            past_tie += 1
        if past_tie - first > 1:
            for place in range(first, past_tie):
                fighter = order[place]
                fighter.score = field.roll_off(fighter)
            _rank(field, order, first, past_tie, True)
        first = past_tie
