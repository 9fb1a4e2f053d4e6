"""The kinds of creature: what harms each, and what it is immune to."""

from typing import Final, final

from mypy_extensions import i64

from affray.i18n import Label

PEOPLE: Final = "people"
ANIMAL: Final = "animal"
ELEMENTAL: Final = "elemental"
WERE_CREATURE: Final = "were_creature"

# What damage comes from. Each is a place in a kind's `halves`.
ORDINARY: Final = 0
MAGICAL: Final = 1
CONSECRATED: Final = 2
BANE: Final = 3
SPELL: Final = 4
LITURGY: Final = 5
SUBSTANCE: Final = 6  # a poison, which no kind weakens

# Listed so that the catalogue has their names.
ELEMENTS: Final[list[str]] = [Label("fire"), Label("water"), Label("air"), Label("ore"), Label("earth"), Label("ice")]
OPPOSITES: Final = {"fire": "water", "water": "fire", "air": "ore", "ore": "air", "earth": "ice", "ice": "earth"}


@final
class Kind:
    def __init__(self, label: str, halves: list[int], conditions: list[str] | None, schools: list[str]) -> None:
        self.label: Final = label
        self.halves: Final = [*halves, halves[SPELL], 2]  # what is left of damage, in halves
        self.conditions: Final = conditions  # those with levels that it can have; None for all
        self.schools: Final = schools  # it is immune to their spells
        self.living = True
        self.can_be_poisoned = True  # or diseased
        self.wards_spells = False  # it adds its Spirit to PRO against spells, and defends repeatedly

    def can_have(self, condition: str) -> bool:
        return self.conditions is None or condition in self.conditions

    def factor(self, source: i64) -> i64:
        return self.halves[source]


def _kinds() -> dict[str, Kind]:
    usual, with_bane = [2, 2, 2, 2, 2], [2, 2, 2, 4, 2]
    of_demons = ["influence", "healing", "illusion", "change"]
    kinds = {
        PEOPLE: Kind(Label("people"), usual, None, []),
        ANIMAL: Kind(Label("animal"), usual, None, []),
        "dragon": Kind(Label("dragon"), usual, None, []),
        "plant": Kind(Label("plant"), usual, None, []),
        "demon": Kind(Label("demon"), [1, 2, 2, 4, 2], [], of_demons),
        ELEMENTAL: Kind(Label("elemental"), [1, 2, 1, 1, 2], [], of_demons),
        "undead": Kind(Label("undead"), with_bane, ["Paralysis"], ["influence", "healing", "illusion"]),
        "spirit": Kind(
            Label("ghost"),
            [0, 1, 1, 2, 1],
            ["Fear", "Pain", "Confusion"],
            ["healing", "illusion", "change", "telekinesis"],
        ),
        "construct": Kind(Label("construct"), with_bane, ["Confusion", "Paralysis"], ["change"]),
        "fey": Kind(Label("fey"), usual, None, ["illusion"]),
        "chimera": Kind(Label("chimera"), with_bane, None, []),
        WERE_CREATURE: Kind(Label("were creature"), [1, 1, 1, 4, 2], None, []),
        "vampire": Kind(Label("vampire"), [1, 1, 1, 4, 2], None, []),
    }
    for name in ("demon", ELEMENTAL, "undead", "spirit", "construct"):
        kinds[name].living = kinds[name].can_be_poisoned = False
    kinds["fey"].can_be_poisoned = False
    kinds["demon"].wards_spells = kinds[ELEMENTAL].wards_spells = True
    return kinds


KINDS: Final = _kinds()
