"""Words as people type them: normal forms to match by, the nearest valid word, and text that is safe to print."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Any

from affray.i18n import Joined, Label, Message, msg, msg_in, translations

DASHES = "‐‑‒–—―−"

PLAIN_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))
_GAPS = re.compile(rf"[\s_{DASHES}-]+")
_SPELLINGS = {"armor": "armour", "defense": "defence", "manoeuvre": "maneuver", "manoeuver": "maneuver"}
_SPELLING = re.compile("|".join(_SPELLINGS))
# Only the accents of Latin, Greek and Cyrillic: in most other scripts a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'", "‘": "'"})
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_WORD = 100
_SHORTLIST = 20
# Normalising takes quadratic time on a long run of accents, and no valid name is that long.
_LONGEST_NAME = 1000
_MOST_LISTED = 50
CHOICES_ARE = msg("The choices are")
# What other games and tools call things. Spelling alone would lead from `on_hit` to `is_hit`, which is the opposite.
_SYNONYMS = (
    ("when", "trigger"),
    ("rounds", "duration"),
    ("kind", "type", "damage_type"),
    ("resist", "save"),
    ("recharge", "cooldown"),
    ("uses", "charges"),
    ("hits", "on_hit"),
    ("is_hit", "when_hit", "on_being_hit"),
    ("falls", "dies", "death", "on_death"),
    ("round_starts", "start_of_round"),
    ("round_ends", "end_of_round"),
    ("turn_starts", "start_of_turn"),
    ("enemies", "all", "everyone", "foes"),
    ("toughness", "hardiness", "constitution"),
    ("afraid", "frightened", "fear"),
)


def _composed(text: str) -> str:
    return text if len(text) > _LONGEST_NAME else unicodedata.normalize("NFKC", text)


def key(text: str) -> str:
    """The normal form of a key or a choice, which is the same for `Max Rounds`, `max-rounds` and `max_rounds`."""
    return _key(text) if len(text) > _LONGEST_WORD else _remembered_key(text)


def _key(text: str) -> str:
    joined = _GAPS.sub("_", _composed(_composed(text).casefold()).strip())
    return _SPELLING.sub(lambda found: _SPELLINGS[found[0]], joined)


_remembered_key = lru_cache(maxsize=4096)(_key)


def fold(text: str) -> str:
    """The form in which names are compared: no letter case, accents or doubled spaces."""
    if len(text) > _LONGEST_NAME:
        return " ".join(text.casefold().split())
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(unicodedata.normalize("NFC", _ACCENTS.sub("", apart)).translate(_STROKED).split())


def name_key(name: str) -> str:
    """The form in which a typed name is matched: as `key`, and without accents."""
    return key(fold(name))


def choice_named(typed: str, options: Iterable[str]) -> str | None:
    """The option that was typed: by its own word, or else by a translation of its label or of its word in a move."""
    options = list(options)
    own = next((option for option in options if key(option) == key(typed)), None)
    # Numbers and dice are no words, and need not wait for the catalogues to load.
    if own is not None or len(typed) > _LONGEST_WORD or re.search("[0-9]", typed):
        return own
    wanted = name_key(typed)
    found = [option for option in options if wanted in _translated_forms(option)]
    return found[0] if len(found) == 1 else None


def _translated_forms(option: str) -> set[str]:
    labels = (Label(option), Label(option.replace("_", " ")), msg_in("move", option))
    return {name_key(word) for label in labels for word in translations(label)}


def nearest(word: str, options: Iterable[str]) -> str | None:
    """The option that `word` was most likely meant to be, if any is close."""
    if len(word) > _LONGEST_WORD:
        return None
    wanted = name_key(word)
    known = {name_key(option): option for option in reversed(list(options))}
    meant = [word for group in _SYNONYMS if wanted in group for word in group if word in known]
    if meant and wanted not in known:
        return known[meant[0]]
    # The full comparison is slow, so only the options with the most letters in common get it.
    likely = sorted(known, key=lambda form: len(set(form) ^ set(wanted)))[:_SHORTLIST]
    close = get_close_matches(wanted, likely, n=1, cutoff=0.6)
    if close:
        return known[close[0]]
    # Written out where the key is short (`strength` for `str`), or the other way round.
    begun = [form for form in known if min(len(form), len(wanted)) > 2 and _one_begins_other(form, wanted)]
    return known[min(begun, key=len)] if begun else None


def _one_begins_other(first: str, second: str) -> bool:
    return first.startswith(second) or second.startswith(first)


def pieces(text: str, separators: str = ",;") -> list[str]:
    """The items of a typed list. A separator in brackets does not count."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(f"[(){re.escape(separators)}]", text):
        if mark[0] in "()":
            depth = max(depth + (1 if mark[0] == "(" else -1), 0)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def printable(text: str) -> str:
    """`text` with terminal control characters written as escapes. Line feeds and tabs are kept, and so is a message."""
    if not _UNSAFE.search(text):
        return text
    return with_text_changed(text, partial(_UNSAFE.sub, lambda found: found[0].encode("unicode_escape").decode()))


def with_text_changed(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to plain text, or to each plain text that a message is made of, so that it stays a message."""

    def changed(part: Any) -> Any:
        if isinstance(part, Message):
            return type(part)(*changed(part.parts))
        if isinstance(part, dict):
            return {name: changed(value) for name, value in part.items()}
        if isinstance(part, list | tuple):
            return [changed(item) for item in part]
        return change(part) if isinstance(part, str) else part

    return str(changed(text))


def quoted(value: object) -> str:
    """A value as a message shows it: short, on one line and without control characters."""
    if isinstance(value, dict):
        return msg("a mapping")
    if isinstance(value, list | tuple):
        return msg("a list")
    if value is None:
        return msg_in("value", "nothing")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value) if not abs(value) > 10**20 else msg("a huge number")
    text = str(value)
    text = printable(text if len(text) <= 60 else text[:57] + "...")
    return msg("'{text}'", text=text.replace("\n", " ") if "\n" in text else text)


def did_you_mean(option: str | None) -> str:
    return "" if option is None else msg("Did you mean {option}?", option=quoted(option))


def hint(word: str, options: Iterable[str], listed_as: str = CHOICES_ARE) -> str:
    """A message that suggests the option nearest to a wrong word, or else lists the options under `listed_as`.

    Options that are labels are shown in the reader's language.
    """
    options = list(options)
    closest = nearest(word, options)
    if closest is not None or not options:
        return did_you_mean(closest)
    listed = Joined([Joined(options[:_MOST_LISTED], ", "), ", ..." if len(options) > _MOST_LISTED else "."], "")
    return printable(Joined([Label(listed_as), listed]))
