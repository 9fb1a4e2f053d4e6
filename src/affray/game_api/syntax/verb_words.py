"""Finds the verb that a typed word means."""

from collections.abc import Sequence

from affray.errors import UnreadableMoveError
from affray.formats.words import key, quoted
from affray.game_api.syntax.advice import ambiguous, suggestion
from affray.game_api.syntax.map_slots import MAP_WORDS, NEEDS_A_MAP
from affray.game_api.syntax.spellings import (
    move_word,
    nearest_name,
    word_keys,
    word_meant,
)
from affray.game_api.syntax.verbs import (
    Verb,
)
from affray.i18n import ENGLISH, Joined, languages, msg


def find_verb(word: str, verbs: Sequence[Verb]) -> Verb:
    """Find a verb by its word or the start of it, in any language."""
    return verb_in(word, verbs, languages())


def verb_in(word: str, verbs: Sequence[Verb], tried: Sequence[str]) -> Verb:
    """As `find_verb`, in the `tried` languages only."""
    for language in tried:
        found = verbs_meant(word, verbs, language)
        if len(found) == 1:
            return found[0]
        if found:
            raise ambiguous(word, [move_word(verb.word) for verb in found])
    if word.isdecimal():
        raise UnreadableMoveError(
            msg("No die is being asked for. Type a move first; `correct` changes an earlier die.")
        )
    if word_meant(word, MAP_WORDS) and not any(verb.map_only for verb in verbs):
        raise UnreadableMoveError(Joined([msg("There is no move {word}.", word=quoted(word)), NEEDS_A_MAP]))
    closest = nearest_name(word, [verb.word for verb in verbs])
    advice = suggestion(move_word(closest)) if closest else msg("Try help.")
    raise UnreadableMoveError(Joined([msg("There is no move {word}.", word=quoted(word)), advice]))


def verbs_meant(word: str, verbs: Sequence[Verb], language: str = ENGLISH) -> list[Verb]:
    """The verb that a word names, or else those that it begins. Of those, a fighter's moves win over the GM's."""
    typed = key(word)
    for verb in verbs:
        if any(typed in word_keys(one, language) for one in (verb.word, *verb.also)):
            return [verb]
    begun = [verb for verb in verbs if typed and any(one.startswith(typed) for one in word_keys(verb.word, language))]
    begun = [verb for verb in begun if not verb.map_only] or begun
    return [verb for verb in begun if not verb.gm] or begun
