"""Reads the game's names in any installed language. The translations come from the message catalogues."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from affray.formats.words import hint, key, name_key, nearest
from affray.i18n import Joined, Label, translations

# An attribute may be given by its full name as well as by its abbreviation.
_FULL_NAMES = {
    "cou": Label("Courage"),
    "sgc": Label("Sagacity"),
    "int": Label("Intuition"),
    "cha": Label("Charisma"),
    "dex": Label("Dexterity"),
    "agi": Label("Agility"),
    "con": Label("Constitution"),
    "str": Label("Strength"),
}


def english(typed: str, names: Collection[str]) -> str | None:
    """The name that was typed, in English or in translation. English is tried first, as it needs no catalogue."""
    if typed in names:
        return typed
    if found := next((name for name in names if key(name) == key(typed)), None):
        return found
    form = _form(typed)
    return next((name for word, name in _translated(tuple(names)).items() if _form(word) == form), None)


def spellings_of(names: Collection[str]) -> list[str]:
    """The names, and their translations."""
    return [*names, *_translated(tuple(names))]


def hint_in_any_language(typed: str, names: Collection[str]) -> str:
    """A sentence that suggests the nearest name or translation, or else lists the names."""
    words = spellings_of(names)
    return hint(typed, words if nearest(typed, words) else names)


@lru_cache
def _translated(names: tuple[str, ...]) -> dict[str, str]:
    """Map each translation to its name."""
    found: dict[str, str] = {}
    for name in names:
        found |= dict.fromkeys(translations(Label(name.replace("_", " "))), name)
        if name in _FULL_NAMES:
            found |= dict.fromkeys([_FULL_NAMES[name], *translations(_FULL_NAMES[name])], name)
    return found


@lru_cache(maxsize=1024)
def _form(word: str) -> str:
    """The same for Bögen, bogen and Boegen."""
    return re.sub("(?<=[aou])e", "", name_key(word))


@lru_cache(maxsize=4096)
def letters_only(name: str) -> str:
    """The letters of a name, so that breaks, hyphens and a typed-out umlaut do not affect matching."""
    return re.sub(r"[\W\d_]|(?<=[aou])e", "", name_key(name[:200]))


def check_text(attributes: Iterable[str]) -> str:
    """The attributes of a check, as in COU/INT/CHA."""
    return Joined([Label(name.upper()) for name in attributes], "/")
