"""The text of a move's button, made from the move's values so that each reader gets it in their own language."""

from typing import Any, NamedTuple

from affray.encounters.bundles import bundled_sheets
from affray.engine.fight import AnyMove
from affray.engine.map.layout import OFF_MAP
from affray.errors import MoveError
from affray.game_api.seats import Eyes
from affray.game_api.syntax.map_slots import Cell
from affray.game_api.syntax.spellings import move_word, option_in
from affray.game_api.syntax.verbs import Clause, Count, Flag, Formula, Pick, Slot, Verb, Who
from affray.i18n import Deferred, DiceText, Joined, Label, ProperName, ThingName, msg
from affray.table.live import Table

PREPOSITIONS = ("toward", "against")  # a slot with such a label needs it on its button: "Run toward Bo"


class Caption(NamedTuple):
    title: str  # the move's values up to its first target
    detail: str  # the values after that


def verb_title(verb: Verb) -> str:
    return verb.title or move_word(verb.word)


def option_label(name: str) -> str:
    return name if isinstance(name, ProperName | ThingName) else Deferred(_option_label, name)


def _option_label(name: str, language: str) -> str:
    # A catalogue has a key such as `max_rounds` with spaces.
    spaced = name.replace("_", " ")
    return next((found for one in (name, spaced) if (found := option_in(one, language)) != one), name)


def with_verb(title: str, values: str) -> str:
    return msg("{move} {values}", move=title, values=values) if values else title


def line_caption(table: Table, line: str) -> str:
    """The GM's line as a whole button would show it, or nothing if it is no move in the present state."""
    try:
        verb, move = table.runner.read(line.removeprefix("force "))
    except MoveError:
        return ""
    return with_verb(verb_title(verb), Joined(caption(table, table.eyes(None), verb, move)))


def caption(table: Table, eyes: Eyes, verb: Verb, move: AnyMove) -> Caption:
    title: list[str] = []
    detail: list[str] = []
    has_target = False
    retreats = any(isinstance(slot, Flag) and slot.name == "back" and getattr(move, slot.name) for slot in verb.slots)
    for slot in verb.slots:
        shown = _values(table, eyes, slot, move)
        if not shown or (retreats and has_target and slot.name == "back"):
            continue
        word = move_word(slot.word) if slot.word and not isinstance(slot, Flag) else ""
        if has_target:
            # Label the second of two names, so that their roles are clear.
            is_second_name = isinstance(slot, Who) and not word
            named = msg("({role}: {names})", role=Label(slot.caption), names=Joined(shown, ", "))
            detail.append(named if is_second_name else Joined([word, Joined(shown, ", ")]))
        elif isinstance(slot, Who) and slot.name != "actor":
            has_target = True
            word = msg("away from") if retreats else word
            if slot.label == "toward" and getattr(move, "cell", None) is not None:
                word = msg("facing")  # the cell says where to go
            title += [word or ("→" if title else Label(slot.label) if slot.label in PREPOSITIONS else ""), shown[0]]
            detail.append(Joined(shown[1:], ", "))
        else:
            title += [word, Joined(shown, ", ")]
    return Caption(Joined(title), Joined(detail))


def _values(table: Table, eyes: Eyes, slot: Slot, move: AnyMove) -> list[str]:
    value: Any = getattr(move, slot.name, None)
    if isinstance(slot, Flag):
        return [Label(slot.label) if slot.label else move_word(slot.word)] if value else []
    is_unstated = isinstance(slot, Count) and value == 0 and not slot.required and not slot.zero_counts
    if value is None or value in ("", []) or is_unstated:
        return []
    values = value if isinstance(value, list) else [value]
    if isinstance(slot, Who):
        return [eyes.short_name(fighter) for fighter in values]
    if isinstance(slot, Pick):
        options = slot.options(table.fight, move.actor)
        chosen = value if slot.many else [value]
        return [option_label(next(name for name, option in options.items() if option == one)) for one in chosen]
    if isinstance(slot, Cell):
        return [] if value == OFF_MAP else [slot.write(value, table.fight)]
    if isinstance(slot, Clause):
        return [slot.write(value, eyes)]
    if slot.name == "sheet":
        titles = {one.name: one.title for one in bundled_sheets(table.encounter.game)}
        return [ProperName(titles.get(value, value))]
    return [DiceText(str(value)) if isinstance(slot, Formula) else str(value)]
