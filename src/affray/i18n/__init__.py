"""Messages as data, and their wording in each reader's language. docs/languages.md explains how to use them."""

from affray.i18n.languages import ENGLISH, choose_language, current_language, languages, reading_in, system_language
from affray.i18n.messages import (
    Deferred,
    DiceText,
    FighterName,
    Joined,
    Label,
    Message,
    ProperName,
    and_list,
    msg,
    msg_in,
    number,
    or_list,
    plain,
    plural,
    translate,
    translations,
)
from affray.i18n.thing_names import ThingInState, ThingName

__all__ = [
    "ENGLISH",
    "Deferred",
    "DiceText",
    "FighterName",
    "Joined",
    "Label",
    "Message",
    "ProperName",
    "ThingInState",
    "ThingName",
    "and_list",
    "choose_language",
    "current_language",
    "languages",
    "msg",
    "msg_in",
    "number",
    "or_list",
    "plain",
    "plural",
    "reading_in",
    "system_language",
    "translate",
    "translations",
]
