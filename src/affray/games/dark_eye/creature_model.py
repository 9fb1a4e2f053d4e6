"""What a sheet can say of a creature: its kind, rage and swarm, and the poison or disease on a weapon."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from affray.formats.models import Model, Name, Number
from affray.games.dark_eye.fields import Modifier, Score, in_any_language
from affray.games.dark_eye.names import english
from affray.games.dark_eye.power_model import USUAL_POISON_LEVEL, SimpleEffect
from affray.i18n import msg

_CreatureKind = Literal[
    "people",
    "animal",
    "dragon",
    "plant",
    "demon",
    "elemental",
    "undead",
    "spirit",
    "construct",
    "fey",
    "chimera",
    "were_creature",
    "vampire",
]


def _ghost(value: Any) -> Any:
    """The word spirit is translated as the value of that name, so the kind goes by ghost in other languages."""
    is_ghost = isinstance(value, str) and english(value, ["ghost", *get_args(_CreatureKind)]) == "ghost"
    return "spirit" if is_ghost else value


CreatureKind = Annotated[_CreatureKind, in_any_language(_CreatureKind), BeforeValidator(_ghost)]
_Element = Literal["fire", "water", "air", "ore", "earth", "ice"]
Element = Annotated[_Element, in_any_language(_Element)]
_Resisting = Literal["toughness", "spirit"]


class Disease(Model):
    name: Name
    level: Number = Field(USUAL_POISON_LEVEL, ge=1, le=20)
    resist: Annotated[_Resisting, in_any_language(_Resisting)] = "toughness"


class Poison(Disease):
    onset: Score = Field(0, description=msg("The rounds until it takes effect. A minute is 12 rounds."))
    strong: list[SimpleEffect] = Field(
        min_length=1, max_length=5, description=msg("Its effects if the poison's roll succeeds.")
    )
    weak: list[SimpleEffect] = Field([], max_length=5, description=msg("Its effects if the poison's roll fails."))
    coating: bool = Field(False, description=msg("It is used up by one hit, or by 5 attacks."))


class Rage(Model):
    after_losing: Number = Field(ge=1, description=msg("It begins once so many LP are lost."))
    attack: Modifier = 0
    defence: Modifier = 0
    damage: Modifier = 0
    ignores_pain: bool = Field(False, description=msg("It ignores Pain I to III."))
    rounds: Score = Field(0, description=msg("How long it lasts. 0 means the whole fight."))

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.attack or self.defence or self.damage or self.ignores_pain):
            raise ValueError(msg("A rage needs `attack`, `defence`, `damage` or `ignores_pain`."))
        return self


class Swarm(Model):
    members: Number = Field(ge=1, le=10_000)
    base: Number = Field(10, ge=1, le=10_000, description=msg("Its base size. With fewer members it scatters."))

    @model_validator(mode="after")
    def _has_its_base_size(self) -> Self:
        if self.members < self.base:
            raise ValueError(msg("A swarm needs at least as many `members` as its `base`."))
        return self
