"""Messages about one field's value, which a file, a table and a form each name in their own way."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from affray.errors import InputError
from affray.i18n import Joined, msg
from affray.i18n.messages import Template

Value = TypeVar("Value")
_ADVISED = "{detail} {advice}"
THE_VALUE = msg("The value")
"""What a message has for its `{field}` until `said_of` names the field."""


def said_of(field: str, detail: str) -> str:
    """`detail` with the field's name as its `{field}`, or in front of it if it has no such placeholder."""
    if field and isinstance(detail, Template):
        id, values, *rest = detail.parts
        if values.get("field") == THE_VALUE:
            return Template(id, values | {"field": field}, *rest)
        if id == _ADVISED:
            return with_advice(said_of(field, values["detail"]), values["advice"])
    return Joined([field, detail], ": ")


def with_advice(detail: str, advice: str) -> str:
    """`detail` and a further sentence, in a form in which `said_of` can still name the field."""
    return Template(_ADVISED, {"detail": detail, "advice": advice}, "", "") if advice else detail


def field_cause(
    owner: str, path: Sequence[str | int], detail: str, *, missing_key: str = "", is_blank: bool = False
) -> str:
    """A problem's cause that names its sheet or section and its field. `Problem` gives the parts back."""
    text = Joined([owner, said_of(".".join(str(step)[:60] for step in path), detail)], ": ")
    about = {"detail": detail, "path": list(path), "missing_key": missing_key, "is_blank": is_blank}
    return Template("{text}", {"text": text, "about_field": about}, "", "")


def read_field(field: str, read: Callable[[object], Value], typed: object) -> Value:
    """Read a value with one of the readers in `values`. Its error becomes an InputError that names the field."""
    try:
        return read(typed)
    except ValueError as error:
        raise InputError(said_of(field, str(error))) from None
