"""What a table's headers and cells mean, worked out from a game's sheet model."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from affray.formats.models import Model, written_key
from affray.formats.shapes import LISTS, alternatives, reads_itself
from affray.formats.words import name_key
from affray.game_api.protocol import AnyGame, Encounter
from affray.game_api.sheets import Sheet

_LONGEST_HEADER = 100
_UNUSUAL = 17
_COMMON_WORDS = {
    **dict.fromkeys(("fighter", "character", "character name", "monster", "npc", "figur", "gegner"), "name"),
    **dict.fromkeys(("number", "quantity", "qty", "amount", "copies", "anzahl"), "count"),
    **dict.fromkeys(("note", "comment", "comments", "remarks", "notiz", "notizen", "bemerkung"), "notes"),
    **dict.fromkeys(("flees", "flee", "flee at"), "flees_at"),
    **dict.fromkeys(("tactics", "taktik"), "tactic"),
    "player character": "pc",
    "kurzname": "short_name",
    "dmg": "damage",
}


class Column(NamedTuple):
    """Where a column's cells go: to a key of the sheet, or to a key inside that."""

    field: str
    inner: str = ""
    entry: int | None = None  # which one, where the field is a list such as the weapons
    kind: Literal["value", "truth", "text", "lines", "list", "pairs", "either"] = "value"


def form(header: str) -> str:
    """The normal form of a header, which is the same for `Weapon 2: AT`, `weapon2.at` and `WEAPON_2_AT`."""
    return "_".join(re.findall(r"[0-9]+|[^\W\d_]+", name_key(header[:_LONGEST_HEADER])))


def singular(field: str) -> str:
    return field[:-3] + "y" if field.endswith("ies") else field.removesuffix("s")


def _model(annotation: Any) -> type[Model] | None:
    return next((one for one in alternatives(annotation) if isinstance(one, type) and issubclass(one, Model)), None)


def _fields(model: type[Model]) -> Iterator[tuple[str, Any, Any]]:
    """Each key with its plain type and its kind of cell. A game's own come first, and so win a shared word."""
    for name in sorted(model.model_fields, key=lambda name: name != "name" and name in Sheet.model_fields):
        field = model.model_fields[name]
        first = next(one for one in alternatives(field.annotation) if one is not NoneType)
        kind = "truth" if first is bool else "value"
        if get_origin(first) is dict or get_origin(first) in LISTS:
            kind = "either" if reads_itself(field.metadata) else "pairs" if get_origin(first) is dict else "list"
        if name in ("name", "short_name", "alias", "notes"):
            kind = "lines" if name == "notes" else "text"
        yield written_key(model, name), first, kind


class Columns:
    def __init__(self, game: AnyGame) -> None:
        own = {form(word): meant for word, meant in game.table_words().items()}
        self._choices = {word: meant for word, meant in own.items() if "." not in meant}
        self._words = {form(word): meant for word, meant in _COMMON_WORDS.items()} | self._choices
        self.known = {name: Column(name, kind="text") for name in ("use", "game")}
        self.named: set[str] = set()  # the lists whose entries need a name
        self._mappings: dict[str, TypeAdapter[Any]] = {}
        fields = list(_fields(game.sheet))
        self.known |= {form(name): Column(name, kind=kind) for name, _, kind in fields}
        for name, plain, _ in fields:
            if get_origin(plain) is dict:
                self._add_mapping(name, get_args(plain)[0])
            elif get_origin(plain) in LISTS and (model := _model(get_args(plain)[0])):
                self._add_model(name, model, 1)
            elif model := _model(plain):
                self._add_model(name, model, None)
        for word in own.keys() - self._choices.keys():
            field, _, inner = own[word].partition(".")
            self.known[word] = Column(field, inner)

    def _add_mapping(self, field: str, keys: Any) -> None:
        self._mappings[field] = TypeAdapter(keys)
        for choice in get_args(keys) if get_origin(keys) is Literal else ():
            self.known.setdefault(form(choice), Column(field, choice))

    def _add_model(self, field: str, model: type[Model], entry: int | None) -> None:
        inside = [Column(field, name, entry, kind) for name, _, kind in _fields(model)]
        for column in inside:
            for header in (f"{field} {column.inner}", f"{singular(field)} {column.inner}", column.inner):
                self.known.setdefault(form(header), column)
        if entry is None:
            # `Armour` alone is its first number, and `Mount` alone its name.
            first = written_key(model, next(iter(model.model_fields)))
            self.known[form(field)] = next(column for column in inside if column.inner == first)
            return
        self.known.setdefault(form(singular(field)), inside[0])
        if inside[0].inner == "name":
            self.named.add(field)
            if self.known[form(field)].kind == "list":
                self.known[form(field)] = inside[0]

    def word(self, text: str) -> str:
        """The sheet's own word for a choice or a key that is typed in a cell."""
        return self._choices.get(form(text), text)

    def is_naming(self, header: str) -> bool:
        word = form(re.split(r"[(\[]", header[:_LONGEST_HEADER])[0])
        return self._words.get(word, word) in ("name", "use")

    def find(self, header: str) -> Column | None:
        """The column that a header names.

        A remark in brackets, such as a unit, is ignored if the whole is not known.
        """
        if len(header) > _LONGEST_HEADER:
            return None
        bare = re.split(r"[(\[]", header)[0]
        return self._find(header) or (self._find(bare) if bare != header else None)

    def _find(self, header: str) -> Column | None:
        parts = form(header).split("_")
        numbers = [part for part in parts if part.isdigit()]
        words = [part for part in parts if not part.isdigit()]
        for spelling in (words, [self._words.get("_".join(words), "")], [self._words.get(one, one) for one in words]):
            column = self.known.get(form("_".join(spelling))) or self._in_mapping("_".join(spelling))
            if column is not None and not numbers:
                return column
            if column is not None and len(numbers) == 1:
                column = column if column.entry else self.known.get(form(f"{column.field} name"))
                return column._replace(entry=int(numbers[0])) if column and column.entry else None
        return None

    def _in_mapping(self, word: str) -> Column | None:
        """The column for a key of a mapping: `Skill: stealth`, or just `Stealth` if the game has a fixed list."""
        for field, keys in self._mappings.items():
            for prefix in (f"{field}_", f"{singular(field)}_"):
                if word.startswith(prefix):
                    inner = word.removeprefix(prefix)
                    return Column(field, self._words.get(inner, inner))
            if _accepts(keys, word) and not _accepts(keys, "any_word_at_all"):
                return Column(field, word)
        return None

    def mapping_for(self, column: Column) -> str | None:
        """The mapping that a column's cells name keys of: `skills`, for a weapon's `skill`."""
        return next((field for field in self._mappings if singular(field) == column.inner), None)


def _accepts(keys: TypeAdapter[Any], word: str) -> bool:
    try:
        keys.validate_python(word)
    except ValidationError:
        return False
    return True


def has_assumed_health(game: AnyGame, sheet: dict[str, Any]) -> bool:
    """Whether an unchecked sheet neither states its health, nor has a value that the game derives it from."""
    assumed = _health_with(game)
    if assumed is None or "use" in sheet:
        return False
    stated = [
        (field, inner) for field, value in sheet.items() for inner in (value if isinstance(value, dict) else [""])
    ]
    return all(_health_with(game, *one) in (None, assumed) for one in stated)


@lru_cache(maxsize=1024)
def _health_with(game: AnyGame, field: str = "", inner: str = "") -> Any:
    """The health of a sheet that has only a name and an unusual number at this key. None if that is no valid sheet."""
    stated = {field: {inner: _UNUSUAL} if inner else _UNUSUAL} if field else {}
    try:
        sheet = game.sheet.model_validate(stated | {"name": "any"})
    except ValidationError:
        return None
    return game.describe(sheet, Encounter.usual(game, [sheet])).get(game.stats[0])


@cache
def columns_of(game: AnyGame) -> Columns:
    return Columns(game)
