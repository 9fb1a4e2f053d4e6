"""The words of a move in other languages. What is typed is tried in English first, whatever the reader's language."""

from collections.abc import Callable, Iterable, Mapping

from affray.formats.words import fold, key, nearest
from affray.game_api.syntax.names import matches
from affray.i18n import ENGLISH, Label, ThingName, current_language, languages, msg_in, translate
from affray.i18n.languages import catalogue

Match = Callable[[str, Iterable[str]], list[str]]
Spellings = Mapping[str, list[str]]
"""Other ways to type some names, each with the names that it stands for."""

_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


def other_languages() -> list[str]:
    return languages()[1:]


def move_word(word: str) -> str:
    """A verb, a slot's word or a command, for display. Programs get the English word."""
    return Label(msg_in("move", word))


def word_in(word: str, language: str) -> str:
    return catalogue(language).pgettext("move", word)


def option_in(name: str, language: str) -> str:
    """An option's name in a language. It is a label, such as a weapon's name, or else a fixed word of a move."""
    label = Label(name).in_language(language)
    return word_in(name, language) if label == name and not isinstance(name, ThingName) else label


def word_keys(word: str, language: str) -> set[str]:
    """The keys under which a typed word is `word`, in English or in that language."""
    if language == ENGLISH:
        return {key(word)}
    return {key(word), *map(key, typeable(word_in(word, language)))}


def word_meant(typed: str, words: Iterable[str]) -> str | None:
    """The one of these words that was typed in full, in any language."""
    words, typed = list(words), key(typed)
    return next((word for language in languages() for word in words if typed in word_keys(word, language)), None)


def spellings(names: Iterable[str], language: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names if language != ENGLISH else ():
        for text in typeable(translate(Label(name), language)) + typeable(word_in(name, language)):
            found.setdefault(text, []).append(name)
    return found


def spelled(match: Match, typed: str, others: Spellings) -> list[str]:
    """The names with another spelling that matches what was typed."""
    return list(dict.fromkeys(name for text in match(typed, others) for name in others[text]))


def in_any_language(typed: str, names: Iterable[str], match: Match = matches) -> list[str]:
    """The names that match what was typed in English, or else in the first language in which any does."""
    names = list(names)
    found = (spelled(match, typed, spellings(names, language)) for language in other_languages())
    return match(typed, names) or next(filter(None, found), [])


def nearest_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that a mistyped word was most likely meant to be, in English or in the reader's language."""
    names = list(names)
    others = spellings(names, current_language.get())
    closest = nearest(typed, [*names, *others])
    return others[closest][0] if closest in others and closest not in names else closest


def typeable(text: str) -> list[str]:
    """The text, and how it is typed on a keyboard without accents or umlauts."""
    return list(dict.fromkeys([text, text.translate(_WITHOUT_UMLAUTS), fold(text)]))
