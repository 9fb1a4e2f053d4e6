"""Applies one edit to the data behind a form. Values are kept as typed, and checked elsewhere."""

import json
import re
import zlib
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Literal

from pydantic import BaseModel, Field

from affray.errors import InputError
from affray.formats import limits
from affray.formats.words import key
from affray.i18n import msg
from affray.web.editor.bundled_content import ModelField
from affray.web.editor.shapes import Path, Shape, Step, slots, suggesting
from affray.web.editor.words import shown, typed

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")
# In an encounter file, the data at a path is nested up to four levels deeper.
_DEEPEST = limits.DEPTH - 4


class Edit(BaseModel):
    do: Literal["set", "add", "remove", "become", "undo"]
    path: Path = Field((), max_length=_DEEPEST)
    text: str = ""
    was: str | None = None  # the `fingerprint` of the value that the page showed; None overwrites any value


class EditConflictError(InputError):
    """Another page has changed the place since this one showed it."""

    def __init__(self, *, gone: bool) -> None:
        super().__init__(msg("That was removed in another tab." if gone else "That was changed in another tab."))
        self.gone = gone


def fingerprint(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value).encode()):x}"


def check_unchanged(edit: Edit, value: Any) -> None:
    if edit.was is not None and edit.was != fingerprint(value):
        raise EditConflictError(gone=False)


def retype(edit: Edit, holder: dict[str, Any], key: str) -> None:
    """Store the text of a field that belongs to no model, such as a title."""
    if edit.text != typed(holder.get(key)):
        check_unchanged(edit, holder.get(key))
    holder[key] = edit.text


def apply(
    edit: Edit, shape: Shape, data: Any, path: Path, sheet: Any = None, known: Mapping[ModelField, set[str]] = {}
) -> Path:
    """Change `data`, which has `shape`, at `path` within it. Returns the path of what should now be typed in.

    `sheet` is what to add to a list of sheets, in place of a blank one. A word that is typed in the reader's language
    is stored in English if the field offers it, or if `known` has it for that field.
    """
    if not path:
        raise EditConflictError(gone=True)
    step, rest = path[0], path[1:]
    inner, value, default = inside(shape, data, step, known)
    keyed = shape.kind == "model" or shape.is_grid  # its fields are there even while they are empty
    focus: Path = ()
    taken = inner.taken(default if value is None else value)
    if rest or edit.do == "add":
        if taken.holds is None:
            raise EditConflictError(gone=True)
        absent = not isinstance(value, taken.holds)
        if absent:
            value = deepcopy(default) if isinstance(default, taken.holds) else taken.blank()
        if rest:
            focus = apply(edit, taken, value, rest, sheet, known)
            if keyed and not value and not inner.optional and default is not None and value == default:
                value = None
        elif taken.kind != "model" and not (absent and taken.least):
            focus = _add(taken, value, edit.text, sheet)
    elif edit.do == "set":
        if edit.text != typed(value):
            check_unchanged(edit, value)
        value = _read(taken, edit.text)
        value = None if keyed and (value == "" or (taken.kind == "truth" and value == default)) else value
    elif edit.do == "become":
        forms = {str(place): form for place, form in enumerate(inner.parts)}
        value = forms.get(edit.text, taken).blank()
        value = None if keyed and value == "" and not isinstance(default, list | dict) else value
    else:
        check_unchanged(edit, value)
        value = None
    if value is not None:
        data[step] = value
    elif shape.kind == "list" or step in data:
        del data[step]
    return (step, *focus)


def inside(shape: Shape, data: Any, step: Step, known: Mapping[ModelField, set[str]]) -> tuple[Shape, Any, Any]:
    """The shape, the value and the default at one step."""
    if shape.model is not None and step in slots(shape.model):
        slot = slots(shape.model)[str(step)]
        words = sorted(known.get((shape.model, slot.name), ()))
        if words and slot.name != "name":
            # A weapon may name any skill, and not only one that a bundled weapon names.
            words += sorted(word for (_, name), more in known.items() if name != "name" for word in more)
        return suggesting(slot.shape, words), data.get(step), slot.default
    if shape.kind == "list" and isinstance(step, int) and 0 <= step < len(data):
        return shape.entry(step), data[step], None
    if shape.kind == "mapping" and (
        step in data or (shape.is_grid and str(step) in map(typed, shape.parts[0].choices))
    ):
        return shape.entry(step), data.get(step), None
    raise EditConflictError(gone=True)


def _add(shape: Shape, data: Any, name: str, sheet: Any) -> Path:
    if shape.kind == "list":
        entry = shape.entry(len(data))
        data.append(sheet if sheet and entry.is_sheet else entry.blank())
        return (len(data) - 1,)
    name = typed(_chosen(shape.parts[0], name.strip()))
    if not name:
        raise InputError(msg("First choose or type what to add."))
    if any(key(name) == key(known) for known in data):
        raise InputError(msg("“{name}” is there already.", name=shown(name)))
    data[name] = shape.entry(name).blank()
    return (name,)


def _read(shape: Shape, text: str) -> Any:
    if shape.kind == "truth" and text:
        return text == "yes"
    if shape.kind == "number" and _WHOLE.fullmatch(text):
        return int(text)
    return _chosen(shape, text)


def _chosen(shape: Shape, text: str) -> Any:
    """The choice or suggestion that is stored or shown as this text, or else the text."""
    return next((choice for spell in (typed, shown) for choice in shape.choices if spell(choice) == text), text)
