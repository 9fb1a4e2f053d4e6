"""A stored state is plain text. This keeps beside it which names of effects and threats a person has chosen."""

from collections.abc import Iterator
from typing import Any

from affray.engine.saved_state import State
from affray.i18n import Message, ThingName
from affray.i18n.values import from_json, to_json

_KEY = "chosen_names"


def note_chosen_names(state: State) -> None:
    names = dict.fromkeys(record["name"] for record in _named(state) if isinstance(record["name"], ThingName))
    state[_KEY] = [to_json(name) for name in names if not isinstance(name.parts[0], Message)]


def restore_chosen_names(state: State) -> None:
    if names := {name: name for name in map(from_json, state.get(_KEY, ()))}:
        for record in _named(state):
            record["name"] = names.get(record["name"], record["name"])


def _named(state: State) -> Iterator[dict[str, Any]]:
    for fighter in state["fighters"].values():
        for value in fighter.values():
            if type(value) is list:
                yield from (record for record in value if type(record) is dict and "name" in record)
