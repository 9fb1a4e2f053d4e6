"""Reads and writes the three attributes of a check that the GM makes up, such as COU/INT/CHA."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from affray.errors import UnreadableMoveError
from affray.formats.words import quoted
from affray.game_api.seats import Eyes
from affray.games.dark_eye.fields import Attribute
from affray.games.dark_eye.names import check_text, english, hint_in_any_language
from affray.i18n import msg

_ATTRIBUTES: tuple[str, ...] = get_args(get_args(Attribute)[0])
EXAMPLES = ["COU/INT/CHA", "SGC/INT/DEX", "AGI/CON/STR"]


def read_attributes(text: str, _: Mapping[str, Any]) -> list[str]:
    words = re.findall(r"[^\s/,]+", text)
    if len(words) != 3:
        raise UnreadableMoveError(msg("Name three attributes and a rating, such as: COU/INT/CHA rating 7"))
    found = []
    for word in words:
        if (name := english(word, _ATTRIBUTES)) is None:
            hint = hint_in_any_language(word, _ATTRIBUTES)
            raise UnreadableMoveError(msg("There is nothing called {name} here. {hint}", name=quoted(word), hint=hint))
        found.append(name)
    return found


def write_attributes(attributes: list[str], _: Eyes) -> str:
    return check_text(attributes)
