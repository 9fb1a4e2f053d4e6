"""Lays out a sheet's powers and resistances in a GM's words, with only the fields that apply."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from affray.errors import InputError
from affray.formats.words import fold
from affray.game_api.power_building import word_among
from affray.game_api.power_sheets import TARGET_LABELS, USUAL_CATCH, USUAL_SUMMONS, Effect, Power, PowerWords
from affray.game_api.protocol import Encounter
from affray.game_api.requirements import worded_tests
from affray.game_api.sheets import KINDS, Priority, Sheet
from affray.game_api.stat_blocks import DAMAGE_TAKEN
from affray.i18n import Joined, Label, msg, msg_in, translate
from affray.table.storage.library import Library
from affray.web.editor import words
from affray.web.editor.forms import Field, Form, Starter
from affray.web.editor.power_content import Owner, ready_made, summonable
from affray.web.editor.power_edits import ON_A_HIT
from affray.web.editor.problems import with_captions
from affray.web.editor.shapes import slots

_WHEN = {
    "action": msg("As an action"),
    "hits": msg("When it hits"),
    "is_hit": msg("When it is hit"),
    "turn_starts": msg("As its turn starts"),
    "round_starts": msg("As each round starts"),
    "round_ends": msg("As each round ends"),
    "fight_starts": msg("When it enters the fight"),
    "falls": msg("When it falls"),
    "ally_falls": msg("When an ally falls"),
}
_OTHER = {"hits": msg("The one it hits"), "is_hit": msg("The attacker"), "ally_falls": msg("The one who fell")}
_TARGETS = TARGET_LABELS | {"zone": msg("All enemies in one zone")}
_EFFECTS = {
    "damage": msg_in("power", "Damage"),
    "heal": msg_in("power", "Healing"),
    "condition": msg_in("power", "Condition"),
    "modifier": msg_in("power", "Bonus or penalty"),
    "push": msg_in("power", "Push back"),
    "summon": msg_in("power", "Summon"),
    "note": msg_in("power", "Note for the GM"),
}
# Each key's label, and what it means when it is left empty.
_CAPTIONS = {
    "when": (msg_in("power", "When"), ""),
    "with": (msg_in("power", "With"), msg("Any weapon")),
    "targets": (msg_in("power", "Affects"), ""),
    "range": (msg_in("power", "Range"), msg_in("power", "any")),
    "area": (msg_in("power", "How many"), ""),
    "radius": (msg_in("power", "Radius on a map"), ""),
    "cone": (msg_in("power", "Cone on a map"), ""),
    "line": (msg_in("power", "Line on a map"), ""),
    "uses": (msg_in("power", "Uses"), msg_in("power", "no limit")),
    "recharge": (msg_in("power", "Rounds to recharge"), ""),
    "actions": (msg_in("power", "Actions"), ""),
    "chance": (msg_in("power", "Chance"), msg_in("power", "always")),
    "if": (msg_in("power", "Only if"), msg_in("power", "always")),
    "unless_hurt_by": (msg_in("power", "Stopped by"), ""),
    "cost": (msg_in("power", "Cost"), ""),
    "pool": (msg_in("power", "Paid from"), ""),
    "check": (msg_in("power", "Its own check"), msg_in("power", "No roll")),
    "resist": (msg_in("power", "Resisted with"), msg_in("power", "Cannot be resisted")),
    "resist_modifier": (msg_in("power", "Modifier to resist"), ""),
    "kind": (msg_in("power", "Kind"), msg_in("power", "e.g. fire")),
    "armour": (msg_in("power", "Armour protects"), ""),
    "drain": (msg_in("power", "Heals the user"), ""),
    "level": (msg_in("power", "Levels"), ""),
    "per_quality": (msg_in("power", "Extra per QL"), ""),
    "if_resisted": (msg_in("power", "Only if resisted"), ""),
}
_SHORT_LIST = 20
_LIMITS = msg("Limits and rolls")
_BY_QUALITY = (msg_in("power", "Fixed"), msg_in("power", "By QL"))


@dataclass
class PowerForm(Form):
    """The form of any model. It gives each sheet in it the forms for powers and resistances."""

    setting: Encounter | None = None
    library: Library | None = None

    def _fill_model(self, made: Field, model: type[BaseModel], held: Any, derived: Any, keys: tuple[str, ...]) -> None:
        super()._fill_model(made, model, held, derived, keys)
        for field in made.inside() if issubclass(model, Power | Priority) else ():
            if field.path[-1] == "if":
                with suppress(InputError):
                    field.shown_as = translate(worded_tests(field.text))
            elif field.path[-1] == "unless_hurt_by" and ", " in field.text:
                field.shown_as = translate(Joined(map(Label, field.text.split(", ")), ", "))
        if not issubclass(model, Sheet):
            return
        if powers := _take(made, "powers"):
            self._powers(powers, Owner(held, self.setting or Encounter.usual(self.game)))
            made.fields.append(powers)
        if "powers" in slots(model) and (resistances := _take(made, "resistances")):
            made.fields.append(_resistances(resistances))

    def _powers(self, powers: Field, owner: Owner) -> None:
        powers.layout, powers.label = "powers", msg("Powers")
        powers.starters = [Starter(one.name, Label(one.name), one.sentence) for one in ready_made(self.game)]
        for power in powers.fields:
            power.label = words.thing(_values(power).get("name")).strip() or msg("Unnamed")
            power.sentence, faults = owner.read(power.value)
            for path, cause in faults:
                if (field := _at(power, path)) and not field.problems:
                    field.problems = [with_captions(cause)]
            self._power(power, owner.words)

    def _power(self, power: Field, known: PowerWords) -> None:
        """Leave the power with its first fields, then its effects, and one fold."""
        stated, own = _values(power), _captioned(power)
        when = words.typed(stated.get("when")) or "action"
        usual = "other" if when in ON_A_HIT else "self"
        targets = words.typed(stated.get("targets")) or usual
        _pick(own["when"], _WHEN, usual="action")
        labels = {"other": _OTHER.get(when, _OTHER["hits"]), **_TARGETS}
        labels |= {word: words.option(word) for word in own["targets"].shape.choices if word not in labels}
        offered = {*own["targets"].shape.choices} - (set() if when in _OTHER or targets == "other" else {"other"})
        _pick(own["targets"], {word: label for word, label in labels.items() if word in offered}, usual=usual)
        if when != "is_hit":
            _pick_word(own["with"], known.weapons, words.thing)
        _pick_word(own["check"], _in_order(known.checks, known.checks))
        _pick_word(own["resist"], _in_order(known.resists, known.checks))
        _pick(own["pool"], {words.typed(pool): words.named(pool) for pool in known.pools}, usual=_first(known.pools))
        own["area"].example = msg_in("power", "all") if targets in ("enemies", "allies") else "1"
        if stated.keys() & {"radius", "cone", "line"}:
            own["area"].example = str(USUAL_CATCH)
        if len(known.pools) == 1:
            own["cost"].label = msg("{name} ({details})", name=own["cost"].label, details=words.named(known.pools[0]))
        own["chance"].meaning = msg("Such as 50%.")
        for key in ("uses", "range", "radius", "cone", "line"):
            own[key].meaning = ""
        if any("summon" in _values(effect) for effect in own["effects"].fields):
            own["uses"].example = str(USUAL_SUMMONS)
        own["if"].shape = replace(own["if"].shape, kind="text")

        first = {
            "name": True,
            "when": True,
            "with": when == "is_hit" or (when == "hits" and bool(known.weapons)),
            "targets": True,
            "range": targets not in ("self", "other"),
            "area": targets in ("enemies", "allies"),
        }
        folded = {
            **dict.fromkeys(("uses", "recharge", "chance", "if", "unless_hurt_by"), True),
            "actions": when == "action",
            "range": targets == "other",
            "area": targets in ("other", "enemy", "ally"),
            **dict.fromkeys(("radius", "cone", "line"), targets != "self"),
            "cost": bool(known.pools),
            "pool": len(known.pools) > 1,
            "check": bool(known.checks),
            "resist": bool(known.resists),
            "resist_modifier": "resist" in stated,
        }
        first |= {key: first[key] or (key in stated and not folded[key]) for key in ("range", "area")}
        effects = own.pop("effects")
        power.fields = [own.pop(key) for key, applies in first.items() if applies or (key in stated and key == "with")]
        for field in power.fields:
            field.meaning = ""
        power.fields.append(effects)
        limits = _applying(own, folded)
        power.folds = {_LIMITS: [*limits, *_games_own(power, own, Power, [*power.fields, *limits])]}
        self._effects(effects, known, "check" in stated, "resist" in stated)

    def _effects(self, effects: Field, known: PowerWords, checked: bool, resisted: bool) -> None:
        sheets = summonable(self.game, self.library)
        conditions = known.conditions is None or known.conditions
        possible = {"modifier": bool(known.modifiers), "summon": bool(sheets), "condition": bool(conditions)}
        effects.starters = [Starter(key, label, "") for key, label in _EFFECTS.items() if possible.get(key, True)]
        for effect in effects.fields:
            _effect(effect, known, checked, resisted)
            for summon in (field for field in effect.fields if field.path[-1] == "summon"):
                summon.layout, summon.picks = "summon", sheets
                for one in summon.fields:
                    one.label = words.shown(_values(one).get("name")).strip() or msg("Unnamed")
                    if number := _take(one, "count"):
                        number.label, number.example, number.meaning = msg_in("power", "How many"), "1", ""
                        one.fields.insert(0, number)


def _effect(effect: Field, known: PowerWords, checked: bool, resisted: bool) -> None:
    stated, own = _values(effect), _captioned(effect)
    does = [key for key in _EFFECTS if key in stated]
    changes_health, lasts = bool({"damage", "heal"} & {*does}), bool({"condition", "modifier"} & {*does})
    for key, label in _EFFECTS.items():
        own[key].label, own[key].required = label, True
    own["rounds"].label = msg("Lasts (rounds)") if lasts else msg("Repeats (rounds)")
    own["rounds"].default = None
    own["rounds"].example = msg_in("power", "whole fight") if lasts else msg_in("power", "only once")
    if known.conditions is not None:
        _pick_word(own["condition"], known.conditions)
    own["modifier"].layout = "modifier"
    for amount in own["modifier"].fields:
        name = str(amount.path[-1])
        amount.label, amount.removable = msg_in("power", "Amount"), len(own["modifier"].fields) > 1
        same = word_among(name, known.modifiers)
        amount.starters = [
            Starter(name if word == same else word, _modifier_label(word), "")
            for word in (*known.modifiers, *([] if same else [name]))
            if word in (same, name) or word not in _values(own["modifier"])
        ]
    applies = {
        "damage": False,
        "kind": "damage" in does,
        "heal": False,
        "per_quality": changes_health and checked,
        "condition": False,
        "level": "condition" in does,
        **dict.fromkeys(("modifier", "push", "summon"), False),
        "rounds": changes_health or lasts,
        "armour": "damage" in does,
        "drain": "damage" in does,
        "if_resisted": resisted,
        "note": False,
    }
    effect.label = Joined([_EFFECTS[key] for key in does], ", ") or msg("Effect")
    effect.fields, effect.folds = _applying(own, applies), {}
    for field in (*effect.fields, *own["modifier"].fields):
        field.meaning = ""
        # One value for each quality makes sense only with a check.
        if field.forms and (checked or field.shape.holds):
            field.forms = [(name, taken) for name, (_, taken) in zip(_BY_QUALITY, field.forms, strict=False)]
        else:
            field.forms = []
    effect.fields += _games_own(effect, own, Effect, effect.fields)


def _resistances(field: Field) -> Field:
    field.layout, field.label, field.meaning = "resistances", msg("Resistances"), ""
    for entry in field.fields:
        entry.label = words.label(entry.path[-1])
        _pick(entry, DAMAGE_TAKEN)
    field.sentence = Joined(
        [Joined([one.label, DAMAGE_TAKEN.get(one.text, one.shown)], ": ") for one in field.fields], ", "
    )
    field.starters = [Starter(kind, words.label(kind), "") for kind in KINDS if kind not in _values(field)]
    return field


def _in_order(names: Sequence[str], skills: Sequence[str]) -> Sequence[str]:
    """A long list has its skills last, in the reader's alphabetical order."""
    if len(names) <= _SHORT_LIST:
        return names
    return sorted(names, key=lambda name: fold(words.shown(name)) if name in skills else "")


def _modifier_label(word: str) -> str:
    return words.label(word, abbreviate=True)


def _values(field: Field) -> Mapping[str, Any]:
    return field.value if isinstance(field.value, dict) else {}


def _first(names: Sequence[str]) -> str:
    return words.typed(names[0]) if names else ""


def _take(made: Field, key: str) -> Field | None:
    """Take a field out of a model's fields or folds."""
    found = next((field for field in made.inside() if field.path[-1] == key), None)
    made.fields = [field for field in made.fields if field is not found]
    folds = {title: [field for field in fields if field is not found] for title, fields in made.folds.items()}
    made.folds = {title: fields for title, fields in folds.items() if fields}
    return found


def _at(field: Field | None, path: Sequence[str | int]) -> Field | None:
    for step in path:
        field = field and next((inner for inner in field.inside() if inner.path[-1] == step), None)
    return field


def _captioned(made: Field) -> dict[str, Field]:
    """A model's fields by key, with their labels."""
    own = {str(field.path[-1]): field for field in made.inside()}
    for key in own.keys() & _CAPTIONS:
        own[key].label, own[key].example = _CAPTIONS[key]
    return own


def _applying(own: Mapping[str, Field], applies: Mapping[str, bool]) -> list[Field]:
    """The fields that apply, and any other that has a value or a problem, so that nothing is hidden."""
    fields = ((own[key], wanted) for key, wanted in applies.items() if key in own)
    return [field for field, wanted in fields if wanted or field.value is not None or field.faulty]


def _games_own(made: Field, own: Mapping[str, Field], base: type[BaseModel], shown: Sequence[Field]) -> list[Field]:
    """The keys that a game has added. Its model's `goes_with` may tie each to a field without which it is not shown."""
    ties, keys = getattr(made.shape.model, "goes_with", {}), [field.path[-1] for field in shown]
    return _applying(own, {key: key not in ties or ties[key] in keys for key in own if key not in slots(base)})


def _pick(field: Field, labels: Mapping[str, str], usual: str = "") -> None:
    """Make the field a pick-list. The usual choice is stored by leaving the key out."""
    chosen = word_among(field.text, list(labels)) if field.text else usual
    field.picks = {} if usual or chosen else {"": field.example or msg("Choose…")}
    if field.example and not field.required:
        field.picks[""] = field.example
    for word, label in labels.items():
        field.picks[field.text if word == chosen else "" if word == usual else word] = label
    field.picks.setdefault(field.text, field.shown)


def _pick_word(field: Field, known: Sequence[str], caption: Callable[[str], str] = words.option) -> None:
    _pick(field, {words.typed(word): caption(word) for word in known})
