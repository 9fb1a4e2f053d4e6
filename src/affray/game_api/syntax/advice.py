"""Words the choices and hints in an error about a typed line."""

from collections.abc import Sequence

from affray.errors import AmbiguousMoveError
from affray.formats.words import quoted
from affray.game_api.syntax.spellings import (
    nearest_name,
    option_in,
)
from affray.game_api.syntax.verbs import (
    Verb,
)
from affray.i18n import Deferred, Joined, Label, Message, msg


def ambiguous(typed: str, names: Sequence[str]) -> AmbiguousMoveError:
    return AmbiguousMoveError(msg("{typed} could be {names}.", typed=quoted(typed), names=either(names)))


def option_word(name: str) -> str:
    """An option's name for display. Programs get the English name."""
    return name if isinstance(name, Message) else Label(Deferred(option_in, name))


def name_advice(typed: str, names: Sequence[str]) -> str:
    """A sentence that suggests the name nearest to a mistyped one, or else lists the names."""
    if closest := nearest_name(typed, names):
        return suggestion(option_word(closest))
    return msg("Choose {options}.", options=either([option_word(name) for name in names])) if names else ""


def suggestion(name: str) -> str:
    return msg("Did you mean {name}?", name=name)


def how_to_type(verb: Verb) -> str:
    return msg("The move is: {usage}", usage=verb.usage())


def either(names: Sequence[str]) -> str:
    # Not `or_list`, which loads Babel: reading a priority list meets this error, and a simulation should start quickly.
    *others, last = [*names[:8], msg("{count} more", count=len(names) - 8)] if len(names) > 9 else names
    return msg("{others} or {last}", others=Joined(others, ", "), last=last) if others else last
