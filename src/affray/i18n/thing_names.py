"""The names of weapons, powers, conditions and zones, which a person may have chosen."""

import re
from typing import Any

from affray.i18n.compiling import THING_NAME
from affray.i18n.languages import ENGLISH, flagged
from affray.i18n.messages import Label, Message

_NUMBER = re.compile(r" (\d+|[IVX]+)$")


class ThingName(Label):
    """Only bundled names are translated, and no terms spelt alike: a zone called "Stage" is no monster's stage.

    The rules are given their names in this form, so that any `Label` made from one keeps to it.
    """

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        text: str = parts[0]
        if language == ENGLISH or isinstance(text, Message):
            return Label._word(language, text)
        bundled = flagged(language, THING_NAME)
        return Label._word(language, text) if text in bundled or _NUMBER.sub("", text) in bundled else text


class ThingInState(ThingName):
    """A thing's name, and in brackets a word of the rules for its state: "sword (broken)"."""

    @staticmethod
    def _word(language: str, *parts: Any) -> str:
        name, _, state = parts[0].removesuffix(")").rpartition(" (")
        return f"{ThingName._word(language, name)} ({Label._word(language, state)})"
