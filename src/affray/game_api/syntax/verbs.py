"""Verbs and their slots. Parsing, writing, help, completion and forms are all derived from these declarations."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Any

from affray.engine.fight import AnyFight, AnyMove, Move, everyone
from affray.engine.fighters import DOWN, REMOVED, STANDING, WAITING, Fighter, are_enemies, is_down
from affray.engine.moves import Flee, Improvise, Pass, Surrender
from affray.game_api.remedy_moves import UseRemedy
from affray.game_api.seats import Eyes
from affray.game_api.syntax.names import same
from affray.game_api.syntax.spellings import word_in
from affray.i18n import Deferred, Label, msg, translate


@dataclass(frozen=True)
class Slot:
    """One argument of a move. `name` is both the constructor's argument and the move's attribute.

    With a `word` it is optional and may come anywhere ("with sword"); without one it is taken by position. A slot
    that is left out leaves the constructor's default. A slot named "actor" says who the move is about.
    """

    name: str
    _: KW_ONLY
    word: str = ""
    optional: bool = False
    label: str = ""  # replaces `name` on a form and in help

    @property
    def required(self) -> bool:
        return not self.word and not self.optional

    @property
    def caption(self) -> str:
        return Label(self.label or ("who" if self.name == "actor" else self.name.replace("_", " ")))


@dataclass(frozen=True)
class Flag(Slot):
    """True if its `word` is typed."""


@dataclass(frozen=True)
class Count(Slot):
    """A whole number."""

    least: int = -1000
    most: int = 1000
    zero_counts: bool = False  # 0 is a value like any other, and only None is left out
    adds: bool = False  # with a plus sign it is read as an `Increase`


@dataclass(frozen=True)
class Formula(Slot):
    """A number or dice, as a `Roll`."""


@dataclass(frozen=True)
class Phrase(Slot):
    """Free text, up to the next slot's word. Quotes keep it together."""


@dataclass(frozen=True)
class Clause(Phrase):
    """Free text that may name fighters. The game supplies `read(text, fighters by name)` and `write(value, eyes)`."""

    read: Callable[[str, Mapping[str, Any]], Any]
    write: Callable[[Any, Eyes], str]
    examples: Sequence[str] = ()  # what a form suggests


@dataclass(frozen=True)
class Pick(Slot):
    """One of `options(fight, actor)`, which maps what to type to the value; with `many`, a list of them."""

    options: Callable[[Any, Any], Mapping[str, Any]]
    many: bool = False
    levelled: bool = False  # a number after an option is its level, and is never read as anything else


def foe(actor: Fighter, other: Fighter) -> bool:
    return other.status == STANDING and are_enemies(actor, other)


def friend(actor: Fighter, other: Fighter) -> bool:
    return (other.status == STANDING or is_down(other)) and not are_enemies(actor, other)


def standing(actor: Fighter, other: Fighter) -> bool:
    return other.status == STANDING


def present(actor: Fighter, other: Fighter) -> bool:
    return other.status not in (WAITING, REMOVED)


@dataclass(frozen=True)
class Who(Slot):
    """Any fighter; with `many`, a list, in which a side's name stands for all on it.

    Those who are `likely` are offered, and win when a short name fits several. If the slot is required and only one
    is likely, it can be left out. A GM's verb with `many` as its "actor" makes its move for each of them.
    """

    likely: Callable[[Fighter, Fighter], bool] = present
    many: bool = False

    def offered(self, fight: AnyFight, actor: Fighter) -> list[Fighter]:
        return [other for other in everyone(fight) if self.likely(actor, other)]

    def groups(self, fight: AnyFight, actor: Fighter) -> dict[str, list[Fighter]]:
        """Side names and `all`, with the fighters that each means. A name that is also a fighter's is left out."""
        if not self.many:
            return {}
        here = [other for other in everyone(fight) if present(actor, other)]
        if self.name == "actor":
            here = [other for other in here if other.status in (STANDING, DOWN) and self.likely(actor, other)]
        groups = {side.name: [other for other in here if other.side is side] for side in fight.sides} | {"all": here}
        names = [other.name for other in everyone(fight)]
        return {name: group for name, group in groups.items() if group and not same(name, names)}


class ForEach(Move[AnyFight, Fighter]):
    """One ruling about several fighters, which is undone as one."""

    def __init__(self, moves: Sequence[AnyMove]) -> None:
        super().__init__(moves[0].actor)
        self.moves = moves

    def refusal(self, fight: AnyFight) -> str:
        return next(filter(None, (move.refusal(fight) for move in self.moves)), "")

    def make(self, fight: AnyFight) -> None:
        for move in self.moves:
            move.make(fight)


def among(*words: str) -> Callable[[Any, Any], Mapping[str, str]]:
    """Options for a `Pick` that are always the same words."""
    return lambda fight, actor: {word: word for word in words}


class Group(Enum):
    """The groups of the GM's moves, the most used first."""

    HEALTH = msg("Damage and healing")
    CONDITIONS = msg("Conditions and modifiers")
    DICE = msg("Checks and dice")
    FIGHTERS = msg("Fighters")
    ORDER = msg("Turn order")
    SCENE = msg("Positions and scene")
    PLAYERS = msg("What the players see")
    OTHER = msg("Notes and the fight")


@dataclass(frozen=True)
class Verb:
    """How one kind of move is typed. A `gm` move is the GM's: it needs no turn, and its actor need not be standing."""

    word: str
    move: Callable[..., AnyMove]  # a class, used by no other verb
    help: str
    slots: Sequence[Slot] = ()
    _: KW_ONLY
    also: Sequence[str] = ()
    gm: bool = False
    title: str = ""  # the label of its button; left out, the word
    group: Group = Group.OTHER  # where a GM's move is listed
    map_only: bool = False  # it gives way to any other verb that an abbreviation fits
    uses_power: bool = False  # its slots begin with a power and a `target`, and it can heal once the fight is over

    def refusal(self, move: AnyMove, fight: AnyFight) -> str:
        played = self.as_played(move, fight)
        return played.refusal(fight) if self.gm or played is not move else fight.refusal(move)

    def as_played(self, move: AnyMove, fight: AnyFight) -> AnyMove:
        """The move itself, unless it uses a remedy after the fight, which follows the rules for between fights."""
        if not (self.uses_power and fight.over):
            return move
        values = {slot.name: getattr(move, slot.name) for slot in self.slots}
        power = values[self.slots[0].name]
        if power not in fight.between.remedies(move.actor):
            return move
        patients = list(dict.fromkeys(self.targets(move))) or [move.actor]
        return UseRemedy(move.actor, power, patients, values.get("cost", 0))

    def target_slots(self) -> list[Who]:
        return [slot for slot in self.slots if isinstance(slot, Who) and slot.name != "actor"]

    def targets(self, move: AnyMove) -> list[Fighter]:
        """The fighters whom a move names, other than its actor."""
        values = [getattr(move, slot.name) for slot in self.target_slots()]
        return [one for value in values for one in (value if isinstance(value, list) else [value]) if one is not None]

    def usage(self) -> str:
        """How the move is typed, as a message."""
        slots = [
            (slot.word, "" if isinstance(slot, Flag) else slot.caption, getattr(slot, "many", False), slot.required)
            for slot in self.slots
        ]
        return Deferred(_usage, self.word, slots)


def _usage(verb: str, slots: Sequence[tuple[str, str, bool, bool]], language: str) -> str:
    words = [word_in(verb, language)]
    for word, caption, many, required in slots:
        value = translate(caption, language).upper().replace(" ", "-") + (", ..." if many else "")
        text = f"{word and word_in(word, language)} {value}".strip()
        words.append(text if required else f"[{text}]")
    return " ".join(words)


PASS = Verb("pass", Pass, msg("End the turn."), also=("next", "done"), title=msg("Pass"))
IMPROVISE = Verb(
    "do",
    Improvise,
    msg("Spend an action on something that the rules do not list."),
    [Phrase("text")],
    title=msg("Other action"),
)
FLEE = Verb("flee", Flee, msg("Leave the fight."), title=msg("Flee"))
SURRENDER = Verb("surrender", Surrender, msg("Give up."), title=msg("Surrender"))
