"""Reads and writes the condition of a reserved action, such as "when any enemy moves"."""

import re
from collections.abc import Iterator, Mapping, Sequence

from affray.errors import AmbiguousMoveError
from affray.formats.words import fold, quoted
from affray.game_api.seats import Eyes
from affray.game_api.syntax.names import matches
from affray.games.tarnished_tale.rules.moves.reserving import TRIGGER_WORDS, Condition
from affray.games.tarnished_tale.rules.state import APPEARS, ATTACKS, BY_GM, ENTERS, IN_REACH, MOVES, SEEN, Character
from affray.i18n import FighterName, languages, msg, msg_in, or_list, translate

_ANY_ENEMY = msg_in("trigger", "any enemy")
# What may be typed. Each is a list of alternatives, which may be of any length in a translation.
_WHEN = msg_in("typed alternatives", "when")
_ARTICLES = msg_in("typed alternatives", "the")
_ANYONE = msg_in("typed alternatives", "any enemy, an enemy, enemy, any foe, a foe, foe, anyone, anybody, someone, any")
_OTHER_VERBS = {
    SEEN: msg_in("typed alternatives", "comes into sight, comes in sight, comes into view, is in sight, is spotted"),
    IN_REACH: msg_in(
        "typed alternatives",
        "comes into reach, comes in reach, comes within reach, is within reach, "
        "comes into range, comes in range, comes within range, is within range, is in range",
    ),
    ENTERS: msg_in("typed alternatives", "reaches, crosses, steps on, moves to, moves into"),
}
_BLOCK = r"[A-Za-z]{1,2}[0-9]{1,3}(?::[A-Za-z]{1,2}[0-9]{1,3})?"
_CELLS = re.compile(rf"(?<!\S){_BLOCK}(?:[, ]+{_BLOCK})*(?!\S)")
_USUAL = (MOVES, ATTACKS, APPEARS)


def read_map_condition(text: str, known: Mapping[str, Character]) -> Condition:
    """A map adds `X is seen`, `X is in reach` and `X enters CELLS`."""
    for cells in reversed(list(_CELLS.finditer(text))):
        trigger, watched, _ = read_condition(f"{text[: cells.start()]}{text[cells.end() :]}", known, (ENTERS,))
        if trigger == ENTERS:
            return trigger, watched, ", ".join(re.findall(_BLOCK, cells[0].upper()))
    return read_condition(text, known, (*_USUAL, SEEN, IN_REACH))


def read_condition(text: str, known: Mapping[str, Character], triggers: Sequence[int] = _USUAL) -> Condition:
    """`X moves`, `X attacks` and `X appears` fire by themselves. Anything else is for the Facilitator to fire."""
    for language in languages():
        # A form's field does not show that "when" is there already.
        while (rest := _without_first(text, _WHEN, language)) != text:
            text = rest
        for trigger, who in _readings(text, language, triggers):
            if not who or fold(who) in _alternatives(_ANYONE, language):
                return trigger, None, ""
            if (watched := _watched(who, known, language)) is not None:
                return trigger, watched, ""
    return BY_GM, None, text


def write_condition(condition: Condition, eyes: Eyes) -> str:
    trigger, watched, text = condition
    return text if trigger == BY_GM else _worded(trigger, _ANY_ENEMY if watched is None else eyes.name(watched), text)


def _worded(trigger: int, who: str, cells: str = "") -> str:
    if trigger == ENTERS:
        return msg_in("trigger", "{who} enters {cells}", who=who, cells=cells)
    if trigger in (SEEN, IN_REACH):
        return msg_in("trigger", "{who} is seen" if trigger == SEEN else "{who} is in reach", who=who)
    if trigger == MOVES:
        return msg_in("trigger", "{who} moves", who=who)
    return msg_in("trigger", "{who} attacks" if trigger == ATTACKS else "{who} appears", who=who)


def _alternatives(words: str, language: str) -> list[str]:
    return fold(translate(words, language)).split(", ")


def _without_first(text: str, words: str, language: str) -> str:
    first, _, rest = text.partition(" ")
    return rest if rest and fold(first) in _alternatives(words, language) else text


def _readings(text: str, language: str, triggers: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The trigger whose verb ends the text, with the words that are left. A verb may have parts, as "sich bewegt"."""
    words = text.split()
    for trigger in triggers:
        others = _alternatives(_OTHER_VERBS[trigger], language) if trigger in _OTHER_VERBS else []
        for phrase in (*_alternatives(TRIGGER_WORDS[trigger], language), *others):
            *parts, verb = phrase.split()
            if words and fold(words[-1]) == verb and (trigger in _USUAL or {*parts} <= {*map(fold, words)}):
                yield trigger, " ".join(word for word in words[:-1] if fold(word) not in parts)


def _watched(who: str, known: Mapping[str, Character], language: str) -> Character | None:
    shown = {translate(FighterName(name), language): name for name in known}
    for typed in (who, _without_first(who, _ARTICLES, language)):
        named = matches(typed, known) or [shown[name] for name in matches(typed, shown)]
        if len(named) > 1:
            names = or_list(map(FighterName, named[:8]))
            raise AmbiguousMoveError(
                msg("{word} could be {names}. Name one, or say any enemy.", word=quoted(who), names=names)
            )
        if named:
            return known[named[0]]
    return None


EXAMPLES = tuple(_worded(trigger, _ANY_ENEMY) for trigger in _USUAL)
MAP_EXAMPLES = (
    _worded(IN_REACH, _ANY_ENEMY),
    _worded(SEEN, _ANY_ENEMY),
    _worded(ENTERS, _ANY_ENEMY, "A1:B2"),
    *EXAMPLES,
)
