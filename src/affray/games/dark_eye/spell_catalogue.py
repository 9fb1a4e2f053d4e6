"""Finds what a sheet means by a spell: the group's own, one of our patterns, or one from the game's list."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from affray.formats.words import name_key
from affray.games.dark_eye.catalogue import SPELLS
from affray.games.dark_eye.custom import Custom
from affray.games.dark_eye.names import english, letters_only
from affray.games.dark_eye.played_spells import PLAYED
from affray.games.dark_eye.spell_list import ListedSpell, listed_spell, listed_spells
from affray.games.dark_eye.spell_model import Spell
from affray.i18n import ThingName

SHORTEST_RITUAL = 60  # five minutes, in actions
_PATTERNS = {spell.name: spell for spell in SPELLS}
_BY_SHORT_NAME = {letters_only(name): id for id, (name, _) in PLAYED.items() if name}
_WHOSE = {"name", "rating"}
_FIGURES = {*_WHOSE, "pool", "check", "actions", "cost", "range", "resisted_by", "by_gm"}


def is_played(id: str) -> bool:
    """Whether Affray plays the effect of the listed spell or liturgy with this id."""
    return id in PLAYED


def real_spell(name: str, liturgy: bool) -> ListedSpell | None:
    found = listed_spell(name, liturgy=liturgy)
    return found or listed_spells().get(_BY_SHORT_NAME.get(letters_only(name), ""))


def shown_name(spell: Spell) -> str:
    """Only the name of a pattern or of a listed spell is looked up among the terms of the rules."""
    is_known = spell.name in _PATTERNS or real_spell(spell.name, spell.pool == "kp") is not None
    return spell.name if is_known else ThingName(spell.name)


def known_names(custom: Custom) -> Iterator[str]:
    yield from (spell.name for spell in (*custom.spells, *SPELLS))
    for spell in listed_spells().values():
        yield from (spell.name, spell.german)


def written_out(spell: Spell, custom: Custom, liturgy: bool = False) -> Spell | None:
    """The spell with all that it takes from its pattern or from the list. None if it needs either, and has neither."""
    own = [other for other in custom.spells if other is not spell]
    name = spell.like or spell.name
    pattern = next((other for other in own if name_key(other.name) == name_key(name)), None)
    if pattern is not None:
        pattern = written_out(pattern, custom.model_copy(update={"spells": own}), liturgy)
        return pattern and _changed(pattern, spell)
    if (real := misnamed(spell, custom, liturgy)) is not None and is_played(real.id):
        return _from_list(real.id, True).model_copy(update={"name": spell.name, "rating": spell.rating})
    if (pattern := next((other for other in SPELLS if name_key(other.name) == name_key(name)), None)) is not None:
        return _changed(pattern, spell)
    if spell.like is None and not spell.model_fields_set <= _FIGURES:
        return spell
    # Translations are tried last, so that a group's own spell may have a pattern's German name.
    translated = english(name, _PATTERNS) if spell.like or spell.model_fields_set <= _WHOSE else None
    real = real_spell(name, liturgy)
    if translated is not None and (real is None or spell.like or real.liturgy != liturgy):
        renamed = spell.model_copy(update={"like" if spell.like else "name": translated})
        return written_out(renamed, custom.model_copy(update={"spells": own}), liturgy)
    if real is not None:
        found = _changed(_from_list(real.id, is_played(real.id) and not spell.by_gm), spell)
        return found.model_copy(update={"name": real.name}) if spell.name.upper() == real.id else found
    return None if spell.like or spell.model_fields_set <= _WHOSE else spell


def misnamed(spell: Spell, custom: Custom, liturgy: bool) -> ListedSpell | None:
    """The real spell whose name this one bears although it is only `like` one of our patterns, as older imports are."""
    if spell.like is None or not spell.model_fields_set <= _FIGURES | {"like"} or english(spell.name, _PATTERNS):
        return None
    pattern = english(spell.like, _PATTERNS)
    if pattern is None or any(
        name_key(other.name) in (name_key(pattern), name_key(spell.like)) for other in custom.spells
    ):
        return None
    return listed_spell(spell.name, liturgy=liturgy)


def _changed(pattern: Spell, spell: Spell) -> Spell:
    return pattern.model_copy(update={field: getattr(spell, field) for field in spell.model_fields_set})


@cache
def _from_list(id: str, with_effect: bool) -> Spell:
    """A listed spell. What the list has no figure for is left out."""
    listed = listed_spells()[id]
    figures: dict[str, Any] = {
        "name": listed.name,
        "check": list(listed.check),
        "actions": SHORTEST_RITUAL if listed.slow else listed.actions,
        "cost": listed.cost,
        "range": listed.range,
        "resisted_by": listed.resisted_by,
    }
    stated = {name: value for name, value in figures.items() if value is not None}
    return Spell.model_validate(stated | (PLAYED[id][1] if with_effect else {}))
