"""Keys and values of any game, in words for a form.

Bundled names and rule names stay English in the data. They are translated where they are shown, also in fields.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from affray.encounters.columns import singular
from affray.i18n import ENGLISH, Deferred, DiceText, Joined, Label, Message, ThingName, msg, translate

_SMALL_WORDS = {"a", "an", "as", "at", "by", "do", "if", "in", "is", "no", "of", "on", "or", "to", "up"}
_DICE = re.compile(r"[-+\d ]*d\d[-+\dd ]*")
THING_LISTS = ("weapons", "powers", "attacks", "specials")
_LONGEST_GIST = 90
WHY = "_why"  # ends the key under which a game explains one of a sheet's derived values


def _caption(english: str, names: Sequence[str], capital: bool, language: str) -> str:
    """`english`, or in another language the first of the names that its catalogue has."""
    if language == ENGLISH:
        return english
    text = next((found for name in names if (found := translate(Label(name), language)) != name), english)
    return text[:1].upper() + text[1:] if capital else text


def label(key: object, *, abbreviate: bool = False) -> str:
    """A key as a label. With `abbreviate`, a short word such as `at` or `mov` is put in capitals."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(key)).replace("_", " ").split() or [""]
    for place, word in enumerate(words):
        if len(word) <= 2:
            short = (abbreviate and place == 0) or word.lower() not in _SMALL_WORDS
        else:
            short = word == "npc" or (abbreviate and len(word) == 3 and len(words) == 1)
        words[place] = word.upper() if short else word
    text = " ".join(words)
    text, spaced = text[:1].upper() + text[1:], str(key).replace("_", " ")
    # Only the capitals tell the attack value AT from the word "At".
    return Deferred(_caption, text, (text, spaced) if len(spaced) <= 3 else (spaced, text), True)


def in_a_sentence(text: str) -> str:
    """A label without its capital. Other languages keep it, since their nouns may need it."""
    return Deferred(_in_a_sentence, text)


def _in_a_sentence(text: str, language: str) -> str:
    return translate(text, language) if language != ENGLISH or text[:2].isupper() else text[:1].lower() + text[1:]


def one_of(text: str) -> str:
    """The singular of a label such as "Weapons", for use in a sentence."""
    one = singular(in_a_sentence(text))
    return Deferred(_caption, one, (one, text), False)


def option(choice: object, key: object = "") -> str:
    """A choice as a pick-list names it. A catalogue may have a word for it under this key, as "pain rounding: down"."""
    if isinstance(choice, bool):
        return msg("Yes" if choice else "No")
    caption = label(choice, abbreviate=len(str(choice)) == 3)
    return Deferred(_caption, caption, (f"{key}: {choice}".replace("_", " "), caption), True)


def typed(value: Any) -> str:
    """A single value as its field holds it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None or isinstance(value, list | dict) else str(value)


def shown(value: Any) -> str:
    """A single value as its field shows it to the reader."""
    return translate(_translatable(value, typed(value)))


def thing(value: Any) -> str:
    """The name of a weapon, a power or a zone, as its field shows it."""
    return translate(ThingName(typed(value)))


def with_thing_names(key: object, value: Any) -> Any:
    """The value under this key, with the names of the weapons, powers or zones in it marked as such."""
    if key not in (*THING_LISTS, "zone", "zones"):
        return value
    if isinstance(value, list):
        return [with_thing_names(key, one) for one in value]
    if isinstance(value, dict) and isinstance(value.get("name"), str):
        return value | {"name": ThingName(value["name"])}
    return ThingName(value) if isinstance(value, str) else value


def term(value: Any) -> str:
    """A single value for use in a sentence."""
    return _translatable(value, typed(value).replace("_", " "))


def _translatable(value: Any, english: str) -> str:
    if isinstance(value, Message):
        return value
    if isinstance(value, bool):
        return msg("yes" if value else "no")
    if _DICE.fullmatch(english):
        return DiceText(english)
    return Deferred(_caption, english, (english, english.replace("_", " ")), False)


def spoken(value: Any) -> str:
    """Any data as one line in the reader's language, without empty and false values."""
    if isinstance(value, Mapping):
        said = {key: one for key, one in value.items() if _is_figure(key) and _says_something(one)}
        parts = [translate(named(key)) + ("" if one is True else f" {spoken(one)}") for key, one in said.items()]
        return (
            f"{shown(value['name'])} ({', '.join(parts)})"
            if value.get("name") and parts
            else (", ".join(parts) or shown(value.get("name")))
        )
    if isinstance(value, list | tuple):
        return ("/" if all(isinstance(one, int) for one in value) else ", ").join(map(spoken, value))
    return shown(value)


def gist(value: Any) -> str:
    """A short summary of a folded part, which lists its entries by name where they have one."""
    if isinstance(value, list):
        value = [gist(one) if isinstance(one, list) else _name_or_all(one) for one in value]
    text = spoken(value)
    return text if len(text) <= _LONGEST_GIST else f"{text[: _LONGEST_GIST - 1]}…"


def figures(described: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A sheet's derived values, each with a caption. A named entry, such as a weapon, is captioned by its name."""
    found: list[tuple[str, str]] = []
    # Whole groups, such as every skill, come last: a line that is cut short should keep the weapons.
    for key, stated in sorted(described.items(), key=lambda item: isinstance(item[1], Mapping)):
        value = with_thing_names(key, stated)
        if key == "powers" and value:
            found.insert(0, (msg("Powers"), gist(value)))
        elif key == "traits" and value:
            found.append((label(key, abbreviate=False), gist(value)))
        elif isinstance(value, list) and value and all(isinstance(one, Mapping) and "name" in one for one in value):
            found += [(shown(one["name"]), _entry_in_brief(one)) for one in value]
        elif _is_figure(key) and _says_something(value):
            found.append((label(key, abbreviate=not isinstance(value, bool)), "" if value is True else spoken(value)))
    return found


def _entry_in_brief(entry: Mapping[str, Any]) -> str:
    """A skill stands beside its score, as in `blades 66`."""
    if not {"skill", "score"} <= entry.keys():
        return spoken({**entry, "name": ""})
    return f"{shown(entry['skill'])} {entry['score']}, {spoken({**entry, 'name': '', 'skill': '', 'score': ''})}"


def _is_figure(key: object) -> bool:
    return key != "name" and not str(key).endswith(WHY)


def _name_or_all(value: Any) -> Any:
    return value.get("name") or value if isinstance(value, dict) else value


def named(key: object) -> str:
    spaced = str(key).replace("_", " ")
    english = spaced.upper() if len(spaced) <= 3 else spaced
    return Deferred(_caption, english, (english, spaced), False)


def _says_something(value: Any) -> bool:
    return value is not None and value is not False and value not in ("", [], {})


def trail(owner: str, path: Sequence[str | int]) -> str:
    """A field's path in words, such as `Bandit › Weapons 1 › Damage`."""
    steps = (f" {step + 1}" if isinstance(step, int) else Joined([" ›", option(step)]) for step in path)
    return Joined([owner, *steps], "")
