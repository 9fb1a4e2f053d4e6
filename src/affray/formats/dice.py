"""Dice expressions as people write them."""

import re
import unicodedata

from affray.engine.dice import Roll
from affray.errors import InputError
from affray.formats import limits
from affray.formats.words import PLAIN_MINUS, quoted
from affray.i18n import msg

_LONGEST = 1000
# German books write W for the die, and a W alone is a d6.
_TERM = re.compile(
    r"(?P<signs>(?:[+-] ?){0,2})"
    r"(?:(?P<count>[0-9]*) ?(?P<die>[dw]) ?(?P<sides>[0-9]+|%)?|(?P<number>[0-9]+)) ?"
)


def read_dice(text: str | int) -> Roll:
    """Read `2d6+1`, `1W6 + 4`, `d20+-5` or a bare number."""
    if isinstance(text, int) and not isinstance(text, bool):
        return Roll([], _within_limit(text, text))
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise _unreadable(text)
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().translate(PLAIN_MINUS).split())
    if not plain or len(plain) > _LONGEST:
        raise _unreadable(text)
    groups: list[tuple[int, int]] = []
    bonus = position = 0
    while position < len(plain):
        term = _TERM.match(plain, position)
        if term is None or (position and not term["signs"]):
            raise _unreadable(text)
        position = term.end()
        sign = -1 if term["signs"].count("-") == 1 else 1
        if term["number"]:
            bonus += sign * _within_limit(int(term["number"]), text)
        else:
            count, sides = _group(term, text)
            groups.append((sign * count, sides))
    if sum(abs(count) for count, _ in groups) > limits.DICE:
        raise InputError(msg("{text} has too many dice: the limit is {limit}.", text=quoted(text), limit=limits.DICE))
    return Roll(groups, _within_limit(bonus, text))


def _group(term: re.Match[str], text: str) -> tuple[int, int]:
    if term["sides"] is None and term["die"] == "d":
        raise InputError(msg("{text} does not say how many sides the die has. Write it like 1d6+2.", text=quoted(text)))
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"] or 6)
    if count == 0:
        raise InputError(msg("{text} rolls no dice. For a fixed amount, write the number alone.", text=quoted(text)))
    if not 1 <= sides <= limits.SIDES:
        raise InputError(
            msg("{text} cannot be rolled: a die has 1 to {limit} sides.", text=quoted(text), limit=limits.SIDES)
        )
    return count, sides


def _within_limit(number: int, text: str | int) -> int:
    if abs(number) > limits.NUMBER:
        raise InputError(
            msg("{text} is out of range: numbers go up to {limit:,}.", text=quoted(text), limit=limits.NUMBER)
        )
    return number


def _unreadable(text: object) -> InputError:
    return InputError(msg("{text} cannot be read as dice. Write them like 1d6+4, 2W6 or 7.", text=quoted(text)))
