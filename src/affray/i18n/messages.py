"""Text for people, kept as an id and values until a front words it for its reader.

Every message is also a `str` that holds its English wording, which is what programs get. String operations give a plain
`str` that can no longer be translated, so combine messages with `msg`, `Joined`, `and_list` or `or_list` instead.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, Self, TypeVar

from affray.i18n.languages import ENGLISH, catalogue, current_language, languages, proper_names

LabelT = TypeVar("LabelT", bound="Label")
# The context under which names and terms stand in a catalogue.
LABELS = "name"
# A name may end in a copy's number or a level: "Bandit 2", "Feint II".
_NUMBERED = re.compile(r"(.+?)( (?:\d+|[IVX]+|[A-Z]))")
# A fighter that a rule brings in may have its wave in brackets: "Wax servant 1 (wave 2)".
_WITH_NOTE = re.compile(r"(.+) \((wave \d+|[a-z]+)\)")


class Message(str):
    """The base of all text that can be translated. `parts` are the arguments that make the same message again."""

    parts: tuple[Any, ...]

    def __new__(cls, *parts: Any) -> Self:
        message = str.__new__(cls, cls._word(ENGLISH, *parts))
        message.parts = parts
        return message

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        raise NotImplementedError

    def in_language(self, language: str) -> str:
        return plain(self) if language == ENGLISH else self._word(language, *self.parts)

    def __str__(self) -> str:
        # So that str(error) still gives the message.
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), self.parts


class Template(Message):
    """An English sentence with named placeholders, which is its id in the catalogues, and their values."""

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        id, values, context, many = parts
        if language == ENGLISH:
            return str.format_map(many if many and values["count"] != 1 else id, values)
        if many:
            text = catalogue(language).ngettext(id, many, values["count"])
        else:
            text = catalogue(language).pgettext(context, id) if context else catalogue(language).gettext(id)
        return text.format_map({key: _Value(value, language) for key, value in values.items()})

    @property
    def id(self) -> str:
        return str(self.parts[0])

    @property
    def values(self) -> Mapping[str, Any]:
        values: Mapping[str, Any] = self.parts[1]
        return values


class Label(Message):
    """A name or a term, such as a weapon's or a modifier's. One that no catalogue has is shown as it is."""

    def __new__(cls, text: str) -> Self:
        # A board has a thousand of them, and nearly all were on the last one.
        if type(text) is str:
            kept: Self = _kept_label(cls, text)
            return kept
        return text if type(text) is cls else _new_label(cls, text)

    def in_language(self, language: str) -> str:
        if language == ENGLISH:
            return plain(self)
        text: str = self.parts[0]
        return text.in_language(language) if isinstance(text, Message) else _kept_wording(self._word, language, text)

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        text: str = parts[0]
        if language == ENGLISH or not text:
            return text
        if isinstance(text, Message):
            return text.in_language(language)
        found = catalogue(language).pgettext(LABELS, text)
        if found == text and (numbered := _NUMBERED.fullmatch(text)):
            return Label._word(language, numbered[1]) + numbered[2]
        if found == text and (with_note := _WITH_NOTE.fullmatch(text)):
            return f"{Label._word(language, with_note[1])} ({Label._word(language, with_note[2])})"
        return found


def _new_label(kind: type[LabelT], text: str) -> LabelT:
    label = str.__new__(kind, text)
    label.parts = (text,)
    return label


_kept_label: Callable[..., Any] = lru_cache(maxsize=4096)(_new_label)


@lru_cache(maxsize=4096, typed=True)
def _kept_wording(word: Callable[[str, str], str], language: str, text: str) -> str:
    return word(language, text)


class ProperName(Label):
    """What a fighter, a side or a fight is called. Only bundled names are translated, and no terms spelt alike."""

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        text: str = parts[0]
        if language == ENGLISH or isinstance(text, Message) or text in proper_names(language):
            return Label._word(language, text)
        if numbered := _NUMBERED.fullmatch(text):
            return ProperName._word(language, numbered[1]) + numbered[2]
        if with_note := _WITH_NOTE.fullmatch(text):
            return f"{ProperName._word(language, with_note[1])} ({Label._word(language, with_note[2])})"
        return text


class FighterName(ProperName):
    """A fighter's name. A seat that does not know the fighter gets another name in its place."""


class DiceText(Message):
    """Text such as "2d6+1", whose dice are written with each language's own letter."""

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        if language == ENGLISH:
            return str(parts[0])
        return re.sub(r"(?<![^\W\d])d(?=\d)", translate(msg_in("dice", "d"), language), str(parts[0]))


class Joined(Message):
    """Pieces with a separator between them. Empty pieces are left out."""

    def __new__(cls, pieces: Iterable[object], separator: str = " ") -> Self:
        pieces = [piece for piece in pieces if piece != ""]
        joined = str.__new__(cls, str.join(separator, map(format, pieces)))
        joined.parts = (pieces, separator)
        return joined

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        pieces, separator = parts
        return str(separator).join([format(_Value(piece, language)) for piece in pieces])


class Listed(Message):
    """Items listed as each language lists them."""

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        from babel.lists import format_list

        items, style = parts
        worded = [format(_Value(item, language)) for item in items]
        return format_list(worded, style, "en_GB" if language == ENGLISH else language)


class Deferred(Message):
    """Text that a function words when it is given the language. It cannot be stored."""

    def __new__(cls, word: Callable[..., str], *arguments: Any) -> Self:
        return super().__new__(cls, partial(word, *arguments))

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        return str(parts[0](language))


def msg(id: str, /, **values: object) -> Template:
    """A whole sentence or label: `msg("{name} has no action left.", name=FighterName(name))`."""
    return Template(id, values, "", "") if values else _kept_template(id)


@lru_cache(maxsize=1024, typed=True)
def _kept_template(id: str) -> Template:
    return Template(id, {}, "", "")


def msg_in(context: str, id: str, /, **values: object) -> Template:
    """As `msg`, for English words that need different translations in different places."""
    return Template(id, values, context, "")


def plural(one: str, many: str, count: int, /, **values: object) -> Template:
    """A message that depends on a number, which its text can name as `{count}`."""
    return Template(one, values | {"count": count}, "", many)


def number(value: float, spec: str = "") -> Template:
    """A number in a format such as `,`, `.1f` or `.0%`, with each language's own marks."""
    return Template(f"{{number:{spec}}}", {"number": value}, "", "")


def and_list(items: Iterable[object]) -> Listed:
    return Listed(list(items), "standard")


def or_list(items: Iterable[object]) -> Listed:
    return Listed(list(items), "or")


def translate(text: str, language: str | None = None) -> str:
    """A message in that language, or else in the reader's. Any other text is left as it is."""
    return text.in_language(language or current_language.get()) if isinstance(text, Message) else text


def translations(message: Message) -> list[str]:
    """Its other wordings in all installed languages, for reading what a person has typed."""
    worded = (message.in_language(language) for language in languages()[1:])
    return [text for text in dict.fromkeys(worded) if text != message]


def plain(text: str) -> str:
    """The English wording as an ordinary `str`, for libraries that refuse a subclass."""
    return str.__str__(text)


class _Value:
    """A placeholder's value, which formats itself for one language."""

    def __init__(self, value: object, language: str) -> None:
        self.value, self.language = value, language

    def __format__(self, spec: str) -> str:
        value, language = self.value, self.language
        if isinstance(value, str):
            return format(translate(value, language), spec)
        text = format(value, spec)
        return text if language == ENGLISH or not isinstance(value, int | float) else _local_number(text, language)


@lru_cache(maxsize=1024)
def _local_number(english: str, language: str) -> str:
    from babel import Locale, numbers

    marks = {ord("."): numbers.get_decimal_symbol(language), ord(","): numbers.get_group_symbol(language)}
    digits = english.removesuffix("%").translate(marks)
    if not english.endswith("%"):
        return digits
    pattern = Locale.parse(language).percent_formats[None]
    return f"{pattern.prefix[0]}{digits}{pattern.suffix[0]}"
