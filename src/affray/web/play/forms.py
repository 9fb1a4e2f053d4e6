"""A form for any verb, made from its slots. The page strings the answers together into a line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from affray.encounters.bundles import bundled_sheets
from affray.engine.fight import everyone
from affray.engine.fighters import STANDING, Fighter
from affray.engine.map.layout import OFF_MAP
from affray.errors import IllegalMoveError
from affray.formats.words import fold
from affray.game_api.seats import Eyes
from affray.game_api.syntax.map_slots import Cell, Cells
from affray.game_api.syntax.spellings import move_word
from affray.game_api.syntax.verb_words import find_verb
from affray.game_api.syntax.verbs import Clause, Count, Flag, Formula, Pick, Slot, Verb, Who, present
from affray.i18n import DiceText, FighterName, Label, ProperName, msg, translate
from affray.table.live import Seat, Table
from affray.table.storage.library import Library
from affray.web.play.captions import option_label


@dataclass(frozen=True)
class Field:
    slot: Slot
    kind: str  # one, many, flag, number, signed, dice, cell or text
    options: Mapping[str, str] = field(default_factory=dict)  # what to send -> its label; for text, only suggestions
    unlikely: list[str] = field(default_factory=list)  # fighters that are not offered, but that the GM may still choose
    chosen: list[str] = field(default_factory=list)
    hint: str = ""  # the placeholder, or in a list the label for choosing nothing
    label: str = ""  # replaces the slot's own caption

    @property
    def caption(self) -> str:
        """The field's label. For a slot such as "rolls <number>" it is the word, which says more than "number"."""
        if self.label:
            return self.label
        slot = self.slot
        return move_word(slot.word) if slot.word and slot.label in ("number", "dice", "who") else slot.caption


@dataclass(frozen=True)
class MoveForm:
    verb: Verb
    actor: str
    actors: list[str]  # the fighters and sides to choose from; empty if the move has no actor
    fields: list[Field]
    help: str

    @property
    def about_actor(self) -> bool:
        return any(slot.name == "actor" for slot in self.verb.slots)


def move_form(table: Table, seat: Seat, library: Library, word: str, who: str, like: str) -> MoveForm:
    """Build a verb's form. `who` is its actor or subject, and `like` is a line whose choices it starts with."""
    eyes, verb = table.eyes(seat), find_verb(word, table.runner.verbs)
    mine = {eyes.name(one): one for one in everyone(table.fight) if eyes.gm or one.name in eyes.own}
    if not mine or (verb.gm and not eyes.gm):
        raise IllegalMoveError(msg("You cannot make that move."))
    about = next((slot for slot in verb.slots if slot.name == "actor" and isinstance(slot, Who)), None)
    usual = table.fight.to_act if table.fight.to_act in mine.values() else next(iter(mine.values()))
    assert usual is not None
    if about is not None:
        actors = [name for name, one in mine.items() if about.likely(usual, one) or name == who]
    else:
        actors = [] if verb.gm else [name for name, one in mine.items() if one.status == STANDING or name == who]
    actor = mine.get(who) or (usual if eyes.name(usual) in actors or not actors else mine[actors[0]])
    groups = list(about.groups(table.fight, usual)) if about is not None and eyes.gm else []

    values: dict[str, Any] = {}
    if like:
        move = table.runner.read(like, eyes)[1]
        values = {slot.name: getattr(move, slot.name, None) for slot in verb.slots}
    elif who and verb.gm and about is None:
        values = {slot.name: actor for slot in verb.slots[:1] if isinstance(slot, Who | Pick)}
    slots = [slot for slot in verb.slots if slot is not about and _applies(slot, table)]
    fields = [_field(table, eyes, actor, slot, values.get(slot.name)) for slot in slots]
    fields, help = [_with_suggestions(one, verb, table, library) for one in fields], verb.help
    if verb.uses_power and table.fight.over:
        fields, help = _for_remedies(table, actor, fields), msg("Between fights, healing takes no actions.")
    return MoveForm(verb, who if who in groups else eyes.name(actor), actors + groups, fields, help)


def _applies(slot: Slot, table: Table) -> bool:
    encounter = table.encounter
    return slot.name != "new_side" or encounter.game.allows_sides(encounter, len(encounter.sides) + 1)


def _for_remedies(table: Table, actor: Fighter, fields: list[Field]) -> list[Field]:
    """Only the powers that can be used between fights, and nothing about how long they take."""
    power, *others = fields
    assert isinstance(power.slot, Pick)
    powers, remedies = power.slot.options(table.fight, actor), table.fight.between.remedies(actor)
    options = {name: label for name, label in power.options.items() if powers[name] in remedies}
    return [replace(power, options=options), *(one for one in others if one.slot.name != "actions")]


def _field(table: Table, eyes: Eyes, actor: Fighter, slot: Slot, value: Any) -> Field:
    values = value if isinstance(value, list) else [value]
    if isinstance(slot, Who):
        likely = [eyes.name(one) for one in slot.offered(table.fight, actor) if eyes.sees(one)]
        others = [FighterName(one.name) for one in everyone(table.fight) if eyes.gm and present(actor, one)]
        chosen = [eyes.name(one) for one in values if isinstance(one, Fighter)]
        return _choice(slot, likely, [name for name in others if name not in likely], chosen)
    if isinstance(slot, Pick):
        options = slot.options(table.fight, actor)
        chosen = [name for name, option in options.items() if value is not None and option in values]
        return _choice(slot, list(options), [], chosen if slot.many else chosen[:1])
    if isinstance(slot, Flag):
        return Field(slot, "flag", chosen=[slot.word] if value else [])
    if isinstance(slot, Count):
        chosen = [str(value)] if value else []
        # A browser's number field drops a plus sign.
        if slot.adds:
            return Field(slot, "signed", chosen=chosen, hint=msg("4, or +4 to add"))
        return Field(slot, "number", chosen=chosen)
    if isinstance(slot, Cell):
        chosen = [] if value in (None, OFF_MAP) else [slot.write(value, table.fight)]
        return Field(slot, "cell", chosen=chosen, hint="A1:C4, D5" if isinstance(slot, Cells) else "D4")
    if isinstance(slot, Clause):
        return Field(
            slot,
            "text",
            {translate(example): "" for example in slot.examples},
            chosen=[translate(slot.write(value, eyes))] if value else [],
        )
    if isinstance(slot, Formula):
        return Field(slot, "dice", hint=msg("5 or {dice}", dice=DiceText("1d6+2")))
    return Field(slot, "text", chosen=[value] if isinstance(value, str) else [])


def _choice(slot: Who | Pick, likely: list[str], unlikely: list[str], chosen: list[str]) -> Field:
    if slot.required and not slot.many and not chosen:
        chosen = likely[:1]
    label = ProperName if isinstance(slot, Who) else option_label
    return Field(slot, "many" if slot.many else "one", {name: label(name) for name in likely}, unlikely, chosen)


def _with_suggestions(plain: Field, verb: Verb, table: Table, library: Library) -> Field:
    """Add lists and hints to the free-text slots of the table's own verbs."""
    game = table.encounter.game
    match verb.word, plain.slot.name:
        case "add", "sheet":
            here = [sheet.name for _, sheet in table.encounter.sheets()]
            sheets = {name: msg("{name} (as in this fight)", name=FighterName(name)) for name in reversed(here)}
            for item in library.items("sheet", game.name):
                sheets.setdefault(item.name, msg("{name} (your library)", name=item.name))
            for bundled in sorted(bundled_sheets(game), key=lambda one: fold(translate(ProperName(one.title)))):
                sheets.setdefault(bundled.name, msg("{name} (bundled)", name=ProperName(bundled.title)))
            return replace(plain, kind="one", options=sheets)
        case "add", "side":
            sides = {side.name: ProperName(side.name) for side in table.fight.sides}
            return replace(plain, kind="one", options=sides, hint=msg("Default (the foes)"))
        case "add", "new_side":
            return replace(plain, label=msg("or a new side, hostile to all"), hint=msg("The new side's name"))
        case "add", "count":
            return replace(plain, hint="1")
        case "effect", "name":
            return replace(plain, options={translate(Label(name)): about for name, about in game.effects.items()})
    return plain
