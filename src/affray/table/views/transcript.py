"""The log as one seat may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

from affray.engine.fight import everyone
from affray.engine.log import Event
from affray.engine.powers import ROUND_ENDS, ROUND_STARTS, TURN_STARTS
from affray.game_api.protocol import AnyGame
from affray.game_api.seats import NUMBERS
from affray.game_api.sentences import sentence
from affray.game_api.syntax.advice import option_word
from affray.i18n import DiceText, FighterName
from affray.table import stage_moves
from affray.table.live import Seat, Table
from affray.table.masks import players_eyes
from affray.table.memo import Memo
from affray.table.questions import purpose_label
from affray.table.storage.rows import CHOICE, Row
from affray.table.storage.store import HistoryRow

_TIMED = (ROUND_STARTS, TURN_STARTS, ROUND_ENDS)
_UNMASKED = [NUMBERS, ""]


@dataclass(frozen=True)
class Sentence:
    text: str
    heading: bool  # a new round
    apart: bool = False  # it is no result of the move, such as regeneration as the round ends


@dataclass(frozen=True)
class Thrown:
    """A die or a choice, which `correct LABEL VALUE` changes."""

    label: str
    who: str
    purpose: str
    dice: str  # empty for a choice
    value: str
    options: list[str]


@dataclass(frozen=True)
class Passage:
    """One move. Only the GM gets its line and its dice."""

    number: int
    line: str
    sentences: list[Sentence]
    dice: list[Thrown]


def log(table: Table, seat: Seat = None, most: int | None = None, memo: Memo | None = None) -> list[Passage]:
    """The log as the seat may read it, oldest first. `most` limits it to that many of the last moves."""
    return passages(table, table.timeline.history(most), seat, memo)


def passages(
    table: Table, rows: Iterable[HistoryRow | Row], seat: Seat = None, memo: Memo | None = None
) -> list[Passage]:
    """With a `memo`, a saved row is worded once for all seats that know the same."""
    wording, now = _wording(table.encounter.game), table.eyes(seat)
    short_names = now.short_names
    timed = {
        (one.name, power.name)
        for one in everyone(table.fight)
        for power in one.powers.triggered
        if power.when in _TIMED
    }

    def passage(row: HistoryRow | Row) -> Passage:
        eyes = now
        if seat is not None and row.masks != table.head.masks:
            eyes = players_eyes(seat, table.head.masks, row.masks, short_names, now.powers)
        worded = (
            Sentence(sentence(event, wording, eyes), event["kind"] == "round", _is_apart(event, timed))
            for event in row.events
        )
        sentences = [one for one in worded if one.text]
        if eyes.gm:
            return Passage(row.number, table.runner.shown_line(row, eyes), sentences, _dice(row))
        return Passage(row.number, "", sentences, [])

    memo = memo or Memo()
    known = (now.knowledge(), frozenset(short_names.items()), frozenset(timed), tuple(table.runner.sheets))
    reader = memo.lasting(("reader", known), object)  # a token, which is quicker to look up for each row
    found = []
    for row in rows:
        # A player knows more than the others of a move in which their hero was masked.
        masked = frozenset([name for name in now.own if row.masks.get(name) != _UNMASKED])
        found.append(memo.lasting((reader, row.id, masked), partial(passage, row)))
    return [one for one in found if one.sentences or (now.gm and one.number)]


@cache
def _wording(game: AnyGame) -> dict[str, str]:
    return {**stage_moves.WORDING, **game.wording}


def _is_apart(event: Event, timed: set[tuple[str, str]]) -> bool:
    if event["kind"] in ("power", "power_chance"):
        return (event["who"], event["power"]) in timed
    return event["kind"] in ("power_repeats",)


def _dice(row: HistoryRow | Row) -> list[Thrown]:
    return [
        Thrown(
            f"{row.number}.{place}",
            FighterName(answer.who),
            purpose_label(answer.purpose),
            "" if answer.die == CHOICE else DiceText(answer.die),
            option_word(answer.value) if isinstance(answer.value, str) else " ".join(map(str, answer.value)),
            [option_word(word) for word in answer.options],
        )
        for place, answer in enumerate(row.answers, 1)
    ]
