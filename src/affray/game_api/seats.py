"""What the GM and each player may see. Everything that is shown is filtered through `Eyes`."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Final, NamedTuple

from affray.engine.dice import Roller
from affray.i18n import FighterName, msg

# How much is known of a fighter; each level includes those below it.
NOTHING: Final = 0
ALIAS: Final = 1  # that it is there, under another name
WORDS: Final = 2  # who it is, what it does things with, and its health in words
NUMBERS: Final = 3
LEVELS: Final = ("nothing", "alias", "words", "numbers")

UNSEEN: Final = msg("something unseen")
UNKNOWN_EFFECT: Final = msg("unknown effect")


class Mask(NamedTuple):
    """What the players see of one fighter. An alias, once given, replaces the name at every level."""

    level: int
    alias: str = ""
    before_hiding: int = NOTHING  # the level that `reveal` brings back
    noticed: bool = False  # while it is hidden: the players have been told of something that it did

    def hidden(self) -> "Mask":
        return self if self.level == NOTHING else Mask(NOTHING, self.alias, self.level)


class LastingPower(NamedTuple):
    """A power whose name stays on its targets as that of an effect."""

    name: str
    owners: tuple[str, ...]


_KNOWN, _UNKNOWN = Mask(NUMBERS), Mask(NOTHING)


@dataclass(frozen=True)
class Fact:
    """One item on the board. A fact about a fighter is shown only to seats that see it at level `needs` or above."""

    label: str
    text: str
    why: str = ""
    needs: int = NUMBERS


class Eyes:
    """What one seat can see: everything if `masks` is None (the GM), else the masks and the characters in `own`.

    `short_names` maps full names to those that the log and moves use. `powers` has the fight's lasting powers by name.
    """

    def __init__(
        self,
        masks: Mapping[str, Mask] | None = None,
        own: Collection[str] = (),
        short_names: Mapping[str, str] | None = None,
        powers: Mapping[str, LastingPower] | None = None,
    ) -> None:
        self._masks = None if masks is None else {**masks, **dict.fromkeys(own, _KNOWN)}
        self._knowledge: Hashable = None
        self.short_names = short_names or {}
        self.powers = powers or {}
        self.own = frozenset(own)
        self.gm = masks is None
        self.knows_cell = True

    def without_cell(self) -> "Eyes":
        """For the facts of a fighter who is out of sight on a map. None may depend on where it stands."""
        eyes = copy(self)
        eyes.knows_cell = False
        return eyes

    def level(self, who: Roller | str) -> int:
        return self._mask(who).level

    def sees(self, who: Roller | str) -> bool:
        return self.gm or self._mask(who).level > NOTHING

    def name(self, who: Roller | str) -> str:
        mask = self._mask(who)
        return UNSEEN if mask.level == NOTHING else FighterName(mask.alias or _name(who))

    def short_name(self, who: Roller | str) -> str:
        """The name for the log and for moves. An alias comes before a short name."""
        mask = self._mask(who)
        if mask.level == NOTHING:
            return UNSEEN
        return FighterName(mask.alias or self.short_names.get(_name(who), _name(who)))

    def effect_name(self, name: str) -> str:
        """An effect bears the name of its power, which is known only with one of those who have it."""
        power = self.powers.get(name)
        if power is None:
            return name
        return power.name if any(self.level(owner) >= WORDS for owner in power.owners) else UNKNOWN_EFFECT

    def known_names(self, fighters: Iterable[Roller]) -> tuple[str, ...]:
        """The names of those whom the seat sees, as plain text."""
        if self._masks is None:
            return tuple([fighter.name for fighter in fighters])
        return tuple([mask.alias or one.name for one in fighters if (mask := self._mask(one)).level > NOTHING])

    def knowledge(self) -> Hashable:
        """Equal for two seats that know the same of every fighter, whichever of them they play."""
        if self._knowledge is None and self._masks is not None:
            self._knowledge = frozenset(self._masks.items())
        return self._knowledge

    def _mask(self, who: Roller | str) -> Mask:
        return _KNOWN if self._masks is None else self._masks.get(_name(who), _UNKNOWN)


def _name(who: Roller | str) -> str:
    return who if isinstance(who, str) else who.name


GM_EYES: Final = Eyes()
