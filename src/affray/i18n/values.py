"""Working on the messages inside plain data: storing them, reading them back, wording them and masking names."""

from collections.abc import Callable
from typing import Any

from affray.i18n.messages import DiceText, FighterName, Joined, Label, Listed, Message, ProperName, Template, translate
from affray.i18n.thing_names import ThingInState, ThingName

_KEY = "$message"
_KINDS: dict[str, type[Message]] = {
    "template": Template,
    "label": Label,
    "proper": ProperName,
    "fighter": FighterName,
    "thing": ThingName,
    "thing_in_state": ThingInState,
    "dice": DiceText,
    "joined": Joined,
    "listed": Listed,
}
_KIND_NAMES = {kind: name for name, kind in _KINDS.items()}


def _changed(data: Any, change: Callable[[Message], Any]) -> Any:
    if isinstance(data, Message):
        return change(data)
    if isinstance(data, dict):
        return {key: _changed(value, change) for key, value in data.items()}
    return [_changed(item, change) for item in data] if isinstance(data, list | tuple) else data


def to_json(data: Any) -> Any:
    """The data with each message written out as its kind, id and values. `from_json` reads one back."""
    return _changed(data, lambda message: {_KEY: _KIND_NAMES[type(message)], "parts": to_json(message.parts)})


def from_json(mapping: dict[str, Any]) -> Any:
    """An `object_hook` for `json.loads`."""
    return _KINDS[mapping[_KEY]](*mapping["parts"]) if mapping.keys() == {_KEY, "parts"} else mapping


def translate_all(data: Any, language: str | None = None) -> Any:
    """The data with its sentences translated. A label that stands alone stays English, since programs compare it."""
    return _changed(data, lambda text: translate(text, "en" if isinstance(text, Label | DiceText) else language))


def with_names(text: str, rename: Callable[[str], str]) -> str:
    """The message with every fighter's name in it replaced."""

    def change(message: Message) -> str:
        if isinstance(message, FighterName):
            return rename(message)
        return type(message)(*_changed(message.parts, change))

    return change(text) if isinstance(text, Message) else text
