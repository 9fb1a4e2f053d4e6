"""What every game's sheet, scene and switches have in common."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from affray.formats import values
from affray.formats.field_problems import THE_VALUE, with_advice
from affray.formats.models import Model, Name, Number, Share, Text, Word
from affray.formats.shapes import shaped
from affray.formats.words import choice_named, hint, key, quoted
from affray.game_api.compass import COMPASS, compass_point
from affray.i18n import Joined, Label, ProperName, msg, plain

Standing = Literal["core", "more", "ours"]


def switch(default: Any, meaning: str, standing: Standing, **limits: Any) -> Any:
    """Declare a field of a game's `Switches`. `standing` is the source of the default."""
    return Field(default, description=meaning, json_schema_extra={"standing": standing}, **limits)


KINDS = (
    *(Label("fire"), Label("cold"), Label("acid"), Label("poison")),
    *(Label("lightning"), Label("holy"), Label("silver"), Label("magic")),
)
_IMMUNE = {"immune", "ignore", "ignores", "immun", "0"}


def kind_named(word: str) -> str:
    """Any word is a kind of damage. The usual ones can be written in any language."""
    return plain(choice_named(word, KINDS) or word)


def _resistance(value: object) -> object:
    return "none" if key(str(value)) in _IMMUNE else shaped(value, _Resistance)


Kind = Annotated[Word, AfterValidator(kind_named), Field(examples=[plain(kind) for kind in KINDS])]
_Resistance = Literal["half", "double", "none"]
Resistance = Annotated[_Resistance, BeforeValidator(_resistance)]


def _facing(typed: str) -> str:
    if (point := compass_point(typed)) is None:
        wrong = msg("{field} cannot be {value}.", field=THE_VALUE, value=quoted(typed))
        raise ValueError(with_advice(wrong, hint(typed, COMPASS)))
    return plain(point)


Facing = Annotated[Name, AfterValidator(_facing), Field(json_schema_extra={"enum": [plain(one) for one in COMPASS]})]


class Start(NamedTuple):
    """Where one fighter starts on a map."""

    cell: str | None
    facing: str | None


def starts_in(cells: str) -> list[Start]:
    """Read a sheet's `cell`, such as "B3" or "B3, C3 west, C4"."""
    starts = []
    for part in filter(None, map(str.strip, re.split("[,;]", cells))):
        found = re.fullmatch(r"(.*\d) (\D+)", part)
        starts.append(Start(found[1], _facing(found[2])) if found else Start(part, None))
    return starts


def _cells(value: object) -> str:
    typed = values.text(", ".join(map(values.name, value)) if isinstance(value, list) else value)
    listed = [" ".join(filter(None, start)) for start in starts_in(" ".join(typed.split()))]
    return ", ".join(listed) or values.name("")


Cells = Annotated[str, BeforeValidator(_cells, json_schema_input_type=str | list[str])]


class Priority(Model):
    """One line of a fighter's priority list: do this, if that, at whom."""

    do: Text = Field(description=msg("A move without its target, like `attack` or `flee`."))
    when: Text = Field("", alias="if", description=msg("Like `health below 50%` or `leader down`. Left out: always."))
    at: Text = Field("", description=msg("Like `weakest enemy`, `enemy leader`, `weakest ally`, `self` or a name."))


class Sheet(Model):
    name: Name
    short_name: Name | None = Field(
        None, title=msg("Short name"), description=msg("The name that the log uses, such as a first name.")
    )
    count: Annotated[Number, Field(ge=0, le=500)] | None = Field(
        None, description=msg("Makes this many numbered copies.")
    )
    pc: bool | None = Field(
        None,
        title=msg("Player's character"),
        description=msg("If left out, everyone on the first side is a player's character."),
    )
    arrives: Number = Field(0, ge=0, description=msg("It joins the fight at the start of this round."))
    cell: Cells | None = Field(
        None, description=msg("Where it starts on the map, such as B3. Copies can have one each: B3, C3 west, C4.")
    )
    facing: Facing | None = Field(None, description=msg("On a map. Left out: toward the nearest enemy."))
    tactic: Word = Field("smart", description=msg("How it fights when Affray chooses its moves."))
    priorities: list[Priority] = Field(
        [], max_length=20, description=msg("Moves that it tries, in this order, before it follows its tactic.")
    )
    flees_at: Share | None = Field(None, description=msg("It flees at this share of its health or less."))
    surrenders_at: Share | None = Field(None, description=msg("It surrenders at this share of its health or less."))
    group_flees_at: Share | None = Field(
        None, description=msg("When this share of the sheet's copies or less is still standing, the rest flee.")
    )
    leader: bool = Field(False, description=msg("When all of a side's leaders have fallen, its NPCs flee."))
    shown: Literal["nothing", "alias", "words", "numbers"] | None = Field(
        None,
        description=msg("What the players see of it. Left out: numbers for a PC, health in words for anyone else."),
    )
    alias: Name | None = Field(None, description=msg("The name that the players see instead of its real one."))
    not_simulated: list[Name] = Field(
        [],
        max_length=500,
        title=msg("Not simulated"),
        description=msg("What it has that Affray does not play. Every forecast names these."),
    )
    resistances: Mapping[Kind, Resistance] = Field(
        {}, max_length=50, description=msg("What it takes from a kind of damage: none, half or double.")
    )
    notes: list[Text] = Field([], description=msg("Only the GM sees these."))

    def names(self) -> list[str]:
        """The name of each fighter that this sheet makes."""
        if self.count is None or self.count == 1:
            return [self.name]
        return [f"{self.name} {number}" for number in range(1, self.count + 1)]

    def start_of(self, name: str) -> Start:
        """Where the fighter of this name starts. Copies without a cell of their own gather at the last one."""
        starts = starts_in(self.cell or "") or [Start(None, None)]
        names = self.names()[: len(starts)] if len(starts) > 1 else []
        cell, facing = starts[names.index(name) if name in names else -1]
        return Start(cell, facing or self.facing)


class Scene(Model):
    allies: list[list[Name]] = Field([], description=msg("Groups of sides that fight and win together."))


class Switches(Model):
    max_rounds: Number = switch(
        100, msg("A simulated fight that has not ended after this round is a draw."), "ours", ge=1, le=10000
    )


class Custom(Model):
    """What a group may define for itself under `custom:`. A game that offers something subclasses this."""


def counted_names(sheets: Iterable[Sheet]) -> str:
    """The sheets as "2 × Rat, Wolf", which needs no plural in any language."""
    names = [Joined([f"{sheet.count} ×" if (sheet.count or 1) > 1 else "", ProperName(sheet.name)]) for sheet in sheets]
    return Joined(names, ", ")
