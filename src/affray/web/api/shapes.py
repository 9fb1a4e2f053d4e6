"""The API's request and response bodies, apart from the table's own views."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from affray.formats import limits
from affray.game_api.syntax.parser import LONGEST_LINE
from affray.lab.results import Chance
from affray.table.views.board import Board
from affray.table.views.offers import Offer, Preview
from affray.table.views.transcript import Passage

Line = Annotated[str, Field(max_length=LONGEST_LINE, examples=["attack Raider 1", "go", "undo"])]


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class NewFight(Sent):
    encounter: str = Field(min_length=1)
    """The text of an encounter or an adventure, as YAML or JSON, or the name of a bundled one."""
    seed: int | None = None
    carry: int | None = None
    """The fight whose wounds and players come along."""
    hidden: list[Annotated[str, Field(max_length=limits.NAME)]] = Field(
        default_factory=list, max_length=limits.FIGHTERS
    )
    """Fighters or sides that start hidden from the players."""


class Move(Sent):
    line: Line
    """A move, an answer or a command, as at the prompt."""
    version: int
    """That of the board on which it was chosen."""


class Lines(Sent):
    lines: list[Line] = Field(max_length=20)
    odds: bool = True
    """Work out each one's chance and damage too."""


class Claim(Sent):
    character: str
    beside: str | None = None
    """For the GM: give it to whoever holds this other character."""
    token: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]{32,128}$")
    """With a table's code: a random secret. Claims with the same one get the same seat, so a claim can be repeated."""


@dataclass(frozen=True)
class Failure:
    error: str
    message: str


@dataclass(frozen=True)
class Listed:
    id: int
    title: str
    game: str
    round: int
    over: bool
    adventure: int | None = None  # the number of the adventure that it belongs to


@dataclass(frozen=True)
class Fights:
    fights: list[Listed]


@dataclass(frozen=True)
class View:
    board: Board
    offers: list[Offer]
    log: list[Passage]


@dataclass(frozen=True)
class Made:
    version: int
    remark: str
    fight: int  # where play goes on, which `proceed` and `takeback` can change. `version` is that fight's.


@dataclass(frozen=True)
class Previews:
    version: int
    previews: list[Preview]


@dataclass(frozen=True)
class Win:
    """A chance with its 95% interval."""

    p: float
    low: float
    high: float

    @classmethod
    def of(cls, chance: Chance) -> "Win":
        return cls(chance.p, chance.low, chance.high)


@dataclass(frozen=True)
class Moment:
    move: int
    round: int
    win: Win


@dataclass(frozen=True)
class Prospect:
    version: int
    win: Win
    course: list[Moment]
    not_simulated: list[dict[str, str]]  # each has a `fighter` and a `name`


@dataclass(frozen=True)
class StageOutlook:
    number: int
    reached: Win
    win: Win | None


@dataclass(frozen=True)
class Outlook:
    version: int
    win: Win
    stages: list[StageOutlook]


@dataclass(frozen=True)
class Advised:
    line: str
    win: Win
    tied: bool


@dataclass(frozen=True)
class Counsel:
    version: int
    actor: str
    moves: list[Advised]


@dataclass(frozen=True)
class Chair:
    character: str
    taken: bool
    own: bool


@dataclass(frozen=True)
class Seats:
    code: str
    seats: list[Chair]


@dataclass(frozen=True)
class Seated:
    key: str
