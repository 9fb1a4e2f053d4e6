"""The tables and text of a result, shared by the terminal and the HTML report. All text is messages, with no markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from affray.game_api.protocol import find_game
from affray.i18n import Joined, Label, msg, msg_in
from affray.lab.results import Chance, Mean

INTERVAL = msg("95% interval")


class Cell(NamedTuple):
    text: str
    tone: Literal["", "strong", "faint", "good", "bad"] = ""
    heat: float | None = None  # from 0 to 1, in a heat map


class Bar(NamedTuple):
    share: float


Row = list[str | Cell | Bar]


@dataclass
class Table:
    headers: list[str]
    rows: list[Row]
    labels: tuple[int, ...] = (0,)  # the columns that hold words

    def has_bars(self, column: int) -> bool:
        return any(isinstance(row[column], Bar) for row in self.rows)

    def is_figure(self, column: int) -> bool:
        return column not in self.labels and not self.has_bars(column)


@dataclass
class Fold:
    """Tables that matter less, shown only on request. `summary` says what they hold."""

    summary: str
    tables: list[Table]


@dataclass
class Page:
    title: str
    subtitle: str
    lead: str = ""
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    caveat: str = ""  # what the figures leave out; it stands beside the lead
    folds: list[Fold] = field(default_factory=list)

    def assuming(self, changes: Sequence[str]) -> "Page":
        """The page, with a subtitle that names what was changed for all of its figures."""
        if not changes:
            return self
        assumed = msg("with {changes}", changes=Joined(changes, "; "))
        return replace(self, subtitle=Joined([self.subtitle, assumed], " · "))


def with_interval(figure: Chance | Mean) -> Row:
    return [str(figure), Cell(figure.interval(), "faint")]


def brief(figure: Chance | Mean) -> str | Cell:
    """A short form of a figure, for a crowded table on a page that gives the number of fights."""
    if isinstance(figure, Chance) and figure.p in (0, 1):
        return msg_in("chance", "all") if figure.p else Cell(msg_in("chance", "none"), "faint")
    return str(figure)


def subtitle(game: str, fights: str, seed: int) -> str:
    return Joined([Label(find_game(game).title), fights, msg("seed {seed}", seed=seed)], " · ")


def heat_colour(heat: float) -> str:
    """A colour from orange through cream to blue: safe for colour-blind readers, and light enough for black text."""
    end = (224, 130, 72) if heat < 0.5 else (92, 156, 214)
    blend = abs(heat - 0.5) * 2
    return "#" + "".join(
        f"{round(mid + (far - mid) * blend):02x}" for mid, far in zip((244, 238, 222), end, strict=True)
    )
