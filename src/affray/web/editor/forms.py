"""A model and its data, laid out as fields: the common ones first, and the rest folded away."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from pydantic import BaseModel

from affray.encounters.columns import singular
from affray.game_api.protocol import AnyGame
from affray.game_api.sheets import Scene, Sheet, Switches
from affray.game_api.switches import listed
from affray.i18n import Joined, ProperName, msg, translate
from affray.web.editor import words
from affray.web.editor.bundled_content import sheets_by_source, usage
from affray.web.editor.drafts import MAP_KEYS, names_in_scene
from affray.web.editor.edits import fingerprint
from affray.web.editor.problems import Problems
from affray.web.editor.references import refers_to
from affray.web.editor.shapes import Path, Shape, Slot, of_model, slots, suggesting

_FEW_KEYS = 4  # a model with no more than these has none folded away
_MORE = msg("More")
_FORMS = {
    "list": msg("A list"),
    "mapping": msg("By name"),
    "number": msg("A number"),
    "dice": msg("Dice"),
    "truth": msg("Yes or no"),
}
_EXAMPLES = {"dice": msg("e.g. 1d6+2"), "share": msg("e.g. 50%")}


def element_id(path: Path) -> str:
    return "-".join(
        ["at", *(re.sub(r"\W", lambda found: f"{ord(found[0]):x}", str(step), flags=re.A) for step in path)]
    )


class Starter(NamedTuple):
    """Something that a button adds to a list or a mapping."""

    text: str  # what the edit sends
    label: str
    sentence: str


@dataclass
class Field:
    path: Path
    shape: Shape
    label: str
    value: Any = None
    default: Any = None
    meaning: str = ""
    required: bool = False
    standing: str = ""
    problems: Sequence[str] = ()
    fields: list["Field"] = field(default_factory=list)
    folds: dict[str, list["Field"]] = field(default_factory=dict)
    forms: list[tuple[str, bool]] = field(
        default_factory=list
    )  # for an `either`: each form's name, and whether the value has that form
    removable: bool = False  # an entry of a list or a mapping
    open: bool = False
    example: str = ""
    working: str = ""  # how the game gets from this value to the one that it plays with
    bundled_names: dict[str, str] = field(default_factory=dict)  # for a list of sheets: the bundled names, by source
    # power_forms.py sets the rest.
    layout: str = ""  # the macro of powers.html that shows it
    sentence: str = ""
    shown_as: str = ""
    picks: dict[str, str] = field(default_factory=dict)  # a pick-list's values and labels
    starters: list[Starter] = field(default_factory=list)

    @property
    def id(self) -> str:
        return element_id(self.path)

    @property
    def address(self) -> str:
        return json.dumps(self.path)

    @property
    def was(self) -> str:
        return fingerprint(self.value)

    @property
    def text(self) -> str:
        return words.typed(self.value)

    @property
    def shown(self) -> str:
        return self.shown_as or (translate(ProperName(self.text)) if self._is_proper_name else self._shown(self.value))

    def _shown(self, value: Any) -> str:
        match self.path:
            case (*_, listed, _, "name") if listed in words.THING_LISTS:
                return words.thing(value)
            case (*_, "zone" | "with") | (*_, "zones", _) | (*_, "links", _, _):
                return words.thing(value)
        return words.shown(value)

    @property
    def _is_proper_name(self) -> bool:
        match self.path:
            case (*_, "title" | "alias") | ("sides", _) | ("name",):
                return True
            case (*_, "fighters" | "summon" | "wandering", _, "name") | (*_, "summon", "name"):
                return True
        return False

    @property
    def suggestions(self) -> list[str]:
        """What to offer while a value, or a mapping's new key, is typed."""
        choices = [key for key, _ in self.unused_keys] if self.shape.kind == "mapping" else self.shape.choices
        return list(dict.fromkeys(map(self._shown, choices)))

    @property
    def placeholder(self) -> str:
        return words.shown(self.default) or self.example or _EXAMPLES.get(self.shape.kind, "")

    @property
    def is_tick(self) -> bool:
        return self.shape.kind == "truth" and not self.shape.optional and (self.default is not None or self.removable)

    @property
    def can_gain(self) -> bool:
        shape = self.shape
        if shape.kind == "list":
            return shape.most is None or len(self.fields) < shape.most
        if shape.kind == "mapping":
            return not shape.is_grid and (shape.parts[0].kind != "choice" or bool(self.unused_keys))
        return shape.optional and self.value is None

    @property
    def clearable(self) -> bool:
        return self.shape.optional and self.value is not None and not self.removable

    @property
    def options(self) -> list[tuple[str, str]]:
        """A pick-list's values and labels. The default has an empty value, and an invalid value is listed too."""
        if self.picks:
            return list(self.picks.items())
        choices = (True, False) if self.shape.kind == "truth" else self.shape.choices
        usual = "" if self.value is not None and self.value == self.default else words.typed(self.default)
        options = {} if usual else {"": msg("Choose…") if self.required else "—"}
        caption = self._shown if self.shape.closed else partial(words.option, key=self.path[-1])
        options |= {"" if words.typed(one) == usual else words.typed(one): caption(one) for one in choices}
        return list((options | {self.text: options.get(self.text, self.shown)}).items())

    @property
    def is_wide(self) -> bool:
        longest = max((len(translate(text)) for _, text in self.options), default=0)
        return self.shape.kind == "text" or len(self.meaning) > 24 or longest > 11 or bool(self.forms or self.working)

    @property
    def noun(self) -> str:
        return words.in_a_sentence(self.label)

    @property
    def add_caption(self) -> str:
        if self.shape.kind == "model":
            return msg("Add {name}", name=self.noun)
        if self.shape.kind == "list" and self.shape.entry(0).kind == "list" and self.shape.entry(0).most is None:
            return msg("Add a group")
        if str(self.path[-1]).endswith("s"):
            return msg("Add {name}", name=words.one_of(self.label))
        return msg("Add to {name}", name=self.noun)

    @property
    def stated(self) -> str:
        return ", ".join(one.brief for one in self.inside() if one.value is not None)

    @property
    def brief(self) -> str:
        name = translate(self.noun)
        if self.shape.holds or self.value is True or self.shape.kind == "prose":
            return name
        if self.shape.kind == "choice":
            return f"{name} {translate(words.in_a_sentence(words.option(self.value, self.path[-1])))}"
        return f"{name} {self.shown}"

    @property
    def unused_keys(self) -> list[tuple[str, str]]:
        """The keys that can still be added to a mapping, each with its label."""
        held = self.value if isinstance(self.value, dict) else {}
        return [(str(key), words.option(key)) for key in self.shape.parts[0].choices if str(key) not in held]

    @property
    def gist(self) -> str:
        return words.gist(words.with_thing_names(self.path[-1] if self.path else "", self.value)) or self.meaning

    @property
    def faulty(self) -> bool:
        return bool(self.problems) or any(inner.faulty for inner in self.inside())

    def inside(self) -> Iterator["Field"]:
        yield from self.fields
        for fold in self.folds.values():
            yield from fold

    def gist_of(self, fold: str) -> str:
        """A folded group's summary: the values set in it, or else the names of its fields."""
        stated = ", ".join(one.brief for one in self.folds[fold] if one.value is not None)
        return stated or msg("not set: {names}", names=Joined([one.noun for one in self.folds[fold]], ", "))


@dataclass
class Form:
    game: AnyGame
    problems: Problems
    sides: Sequence[str] = ()
    scene: Mapping[str, Any] = field(default_factory=dict)
    quick: bool = False  # only what `Game.quick_foe` has
    has_map: bool = False

    def of(self, model: type[BaseModel], data: Any, path: Path, derived: Any = None) -> Field:
        return self._filled(Field(path, of_model(model), "", data), derived, ())

    def _filled(self, made: Field, derived: Any, keys: tuple[str, ...]) -> Field:
        """Fill in a field and those inside it. `keys` is its path from the model, without list positions."""
        held = made.default if made.value is None else made.value
        shape = made.shape.taken(held)
        made.forms = [(_form_name(form), form is shape) for form in made.shape.parts if made.shape.kind == "either"]
        made.shape = replace(shape, optional=made.shape.optional)
        made.problems = self.problems.get(made.path, ())
        if shape.holds is None:
            made.default = made.default if derived is None or shape.kind not in ("number", "dice") else derived
            return made
        held = held if isinstance(held, shape.holds) else shape.holds()
        if shape.kind == "list" and shape.entry(0).is_sheet:
            made.bundled_names = {source: one.sheets[0].name for source, one in sheets_by_source(self.game).items()}
        if shape.model is None:
            made.fields = list(self._entries(made, held, derived, keys))
        elif made.value is not None or not made.shape.optional:
            self._fill_model(made, shape.model, held, derived, keys)
        return made

    def _entries(self, made: Field, held: Any, derived: Any, keys: tuple[str, ...]) -> Iterator[Field]:
        shape = made.shape
        if shape.kind == "list":
            steps: dict[Any, str] = {index: Joined([made.label, index + 1]) for index in range(len(held))}
        else:
            names = [*map(words.typed, shape.parts[0].choices if shape.is_grid else ()), *held]
            steps = {
                name: words.option(name) if shape.parts[0].kind == "choice" else words.shown(name) for name in names
            }
        for step, label in steps.items():
            entry = Field((*made.path, step), shape.entry(step), label, _at(held, step), required=not shape.is_grid)
            entry.removable = not shape.is_grid
            yield self._filled(entry, _at(derived, step), keys)

    def _fill_model(self, made: Field, model: type[BaseModel], held: Any, derived: Any, keys: tuple[str, ...]) -> None:
        standings = {one["name"]: one["standing"] for one in listed(model)} if issubclass(model, Switches) else {}
        is_sheet, own = issubclass(model, Sheet), slots(model).values()
        keys = () if is_sheet else keys
        for slot in sorted(own, key=lambda slot: (slot.key != "name", not slot.required, slot.key == "allies")):
            here = (*keys, slot.key)
            asked = slot.required or _leads_to(self.game.quick_foe, here)
            # A fighter's own count stands beside its name in the builder, and a stored sheet has no use for one.
            if slot.is_fixed or (self.quick and not asked) or (slot.name == "count" and is_sheet and not made.label):
                continue
            if is_sheet and slot.name in MAP_KEYS and not (self.has_map or held.get(slot.key)):
                continue
            # Two sides that were allies would have nobody to fight.
            if issubclass(model, Scene) and slot.name == "allies" and len(self.sides) < 3 and not held.get(slot.key):
                continue
            inner = Field(
                (*made.path, slot.key),
                self._with_suggestions(model, slot),
                slot.label,
                held.get(slot.key),
                slot.default,
                _help(slot, model),
                slot.required,
                standings.get(slot.name, ""),
            )
            stat = any(_keys_of(stat)[: len(here)] == here for stat in self.game.stats)
            decisive = asked or stat or slot.name == "count" or inner.shape.closed
            inner.open = asked or (decisive and bool(inner.value))
            self._filled(inner, _at(derived, slot.key), here)
            why, result = _at(derived, slot.key + words.WHY), words.typed(_at(derived, slot.key))
            if why and why != result:
                inner.working = msg("In a fight {value}: {reason}", value=words.term(result), reason=why)
            if is_sheet and slot.name in Sheet.model_fields and slot.name not in ("name", "count"):
                made.folds.setdefault(msg("Tactics, secrets and notes"), []).append(inner)
            elif decisive or (model, slot.name) in usage(self.game).common or _is_small(model, made):
                made.fields.append(inner)
            else:
                made.folds = {_MORE: [], **made.folds}
                made.folds[_MORE].append(inner)

    def _with_suggestions(self, model: type[BaseModel], slot: Slot) -> Shape:
        if issubclass(model, Sheet) and slot.name == "tactic":
            return Shape("choice", choices=tuple(self.game.tactics))
        if refers_to(self.game, slot, "side"):
            return suggesting(
                slot.shape, [*map(ProperName, self.sides)], closed=not refers_to(self.game, slot, "character")
            )
        for kind in map(singular, self.scene):
            names = names_in_scene(self.scene, kind)
            if names and refers_to(self.game, slot, kind) and all(isinstance(name, str) for name in names):
                return suggesting(slot.shape, names, closed=True)
        return suggesting(slot.shape, sorted(usage(self.game).words.get((model, slot.name), ())))


def _help(slot: Slot, model: type[BaseModel]) -> str:
    """A field's description, with the form's label in place of a key such as `pain_at`."""
    text = translate(slot.meaning)
    for other in slots(model).values() if "`" in text else ():
        if "_" in other.key or other.label.isupper():
            text = text.replace(f"`{other.key}`", translate(msg("“{name}”", name=other.label)))
    return text.replace("`", "")


def _is_small(model: type[BaseModel], made: Field) -> bool:
    """Whether to fold none of a model's fields: it has few, or is a section that is folded as a whole."""
    own = model.model_fields.keys() - (Sheet.model_fields.keys() if issubclass(model, Sheet) else set())
    return len(own) <= _FEW_KEYS or not (made.label or issubclass(model, Sheet))


def _form_name(shape: Shape) -> str:
    if shape.kind == "list" and (model := shape.entry(0).model):
        return words.label(f"{model.__name__}s")
    return words.label(shape.model.__name__) if shape.model else _FORMS.get(shape.kind, msg("One value"))


def _keys_of(stat: str) -> tuple[str, ...]:
    return tuple(step for step in stat.split(".") if not step.isdigit())


def _leads_to(data: Any, keys: Sequence[str]) -> bool:
    if isinstance(data, list | tuple):
        return any(_leads_to(item, keys) for item in data)
    return not keys or (isinstance(data, Mapping) and keys[0] in data and _leads_to(data[keys[0]], keys[1:]))


def _at(data: Any, step: str | int) -> Any:
    if isinstance(data, list):
        return data[step] if isinstance(step, int) and step < len(data) else None
    return data.get(step) if isinstance(data, dict) else None
