"""The values derived from a sheet, and the rule switches. No fight changes them, so copies of a sheet share them."""

from typing import Final, final

from mypy_extensions import i64

from affray.engine.dice import Roll

DODGE: Final = 0
BLOCK: Final = 1
SPONGE: Final = 2
RESPONSES: Final = ["dodge", "block", "sponge"]


@final
class Switches:
    def __init__(self) -> None:
        self.boon_step: i64 = 0
        self.pass_cancels = False
        self.defend_when_surprised = False
        self.ambush_skill = ""
        self.actions_per_turn: i64 = 0
        self.round_seconds: i64 = 0
        self.roll_each_round = False
        self.initiative_aptitude = ""
        self.failing_gives_zero = False
        self.ties_by_file = False
        self.reroll_on_arrival = False
        self.reroll_after_maneuver = False
        self.surprise_actions: i64 = 0
        self.may_reserve = False
        self.reserved_lapse = False  # as the holder's next turn opens
        self.chases = False
        self.distances = False
        self.out_at: i64 = 0
        self.dying_failures: i64 = 0
        self.escape_lead: i64 = 0
        self.waking_hp: i64 = 0
        self.night_hp = Roll([], 0)


@final
class Skill:
    def __init__(self, name: str, score: i64) -> None:
        self.name: Final = name
        self.score: Final = score


@final
class Estimate:
    """What tactics expect of an attack with one weapon. The arguments are the key under which it is kept."""

    def __init__(self, target: "Profile | None", score: i64, room: i64, modifier: i64, deflects: bool) -> None:
        self.target: Final = target
        self.score: Final = score
        self.room: Final = room  # the most damage that counts
        self.modifier: Final = modifier  # of the target's responses
        self.deflects: Final = deflects
        self.unopposed = 0.0  # the mean damage
        self.response: i64 = DODGE  # the one that lets the least damage through
        self.opposed = 0.0  # that damage


ESTIMATES_KEPT: Final = 1024  # for each weapon; a power of 2
_NO_ESTIMATE: Final = Estimate(None, 0, 0, 0, False)


@final
class Weapon:
    def __init__(self, name: str, skill: Skill, damage: Roll, strength: i64, ranged: bool, kind: str = "") -> None:
        self.name: Final = name
        self.skill: Final = skill
        self.damage: Final = damage
        self.strength: Final = strength  # what Strength adds to its damage
        self.ranged: Final = ranged
        self.kind: Final = kind  # of its damage
        self.reach: i64 = 1  # on a map, in cells; a ranged weapon has no limit
        self.range: i64 = 0  # on a map, a shot beyond so many cells has a bane; 0 if none has
        self.estimates: Final = [_NO_ESTIMATE] * ESTIMATES_KEPT


@final
class Profile:
    def __init__(self, skills: dict[str, Skill], weapons: list[Weapon]) -> None:
        self.skills: Final = skills
        self.weapons: Final = weapons  # bare hands come last
        self.first_weapon: Final = weapons[0]
        self.worth_using: Final = weapons[:-1] or weapons  # bare hands only for those who have nothing else
        self.number: i64 = 0  # among the profiles of its fight
        self.trait_count: i64 = 0  # its first so many powers are ability traits
        self.initiative: Final = skills["initiative"]
        self.dodge: Final = skills["dodge"]
        self.block: Final = skills["block"]
        self.sponge: Final = skills["sponge"]
        self.hardiness: Final = skills["hardiness"]
        self.hp: i64 = 0
        self.full_initiative: i64 = 0  # what a passed initiative check gives
        self.keeps_initiative = False  # newcomers are placed by its initiative score, which is then part of the state
        self.dr: i64 = 0
        self.can_block = False
        self.blocks: i64 = 0  # how much damage a block stops
        self.blocks_shots = False
        self.respond: i64 = DODGE
        self.far = False  # at the start
        self.speed: i64 = 0
        self.melee_weapon: Weapon | None = None  # the one with the longest reach, with which it threatens cells
        self.ranged_weapon: Weapon | None = None  # its first
        self.threat = 0.0  # the mean damage of its best attack, for tactics
