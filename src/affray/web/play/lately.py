"""What the turn's box says of the last moves, as one seat may read it."""

from dataclasses import dataclass

from affray.errors import MoveError
from affray.game_api.seats import Eyes
from affray.game_api.syntax.format import quote
from affray.i18n import Joined
from affray.table.live import Seat, Table
from affray.table.views.transcript import Passage
from affray.web.play.captions import line_caption, verb_title

_LATEST_SENTENCES = 2


@dataclass(frozen=True)
class Lately:
    own: list[str]  # the sentences of the seat's own last move, while that is recent
    latest: list[str]  # the end of the last move, unless that is the same one
    subject: str  # who does what to whom, in the move that waits for this seat's answer
    move: str  # for the GM, that whole move


def lately(table: Table, seat: Seat, log: list[Passage], moves: int, on_turn: bool) -> Lately:
    """Summarise the last moves for a seat. `log` holds the last `moves` moves as that seat sees them."""
    eyes, question = table.eyes(seat), table.head.question
    is_asked = question is not None and (eyes.gm or question.who in eyes.own)
    own = _own_passage(table, eyes, log, moves, on_turn)
    last = log[-1] if log and log[-1] is not own else None
    if is_asked and last is not None and last.number != table.head.number:
        last = None
    subject = _subject(table, eyes) if is_asked else ""
    move = line_caption(table, table.head.line) if is_asked and eyes.gm else ""
    return Lately(_texts(own), _texts(last)[-_LATEST_SENTENCES:], subject, move)


def _texts(passage: Passage | None) -> list[str]:
    return [one.text for one in passage.sentences if not one.heading] if passage else []


def _own_passage(table: Table, eyes: Eyes, log: list[Passage], moves: int, on_turn: bool) -> Passage | None:
    """The seat's last move, until a person makes another, or for the rest of the round while the seat can act."""
    prefixes = tuple(f"{quote(name)}: " for name in eyes.own)
    rows = [row for row in table.timeline.history(moves) if row.line.removeprefix("force ").startswith(prefixes)]
    since = [passage for passage in log if rows and passage.number >= rows[-1].number]
    if not since or since[0].number != rows[-1].number:
        return None
    same_round = not any(one.heading for passage in since for one in passage.sentences)
    return since[0] if rows[-1].id > table.head.undo_to or (on_turn and same_round) else None


def _subject(table: Table, eyes: Eyes) -> str:
    """Describe the waiting move. Of another's move, a player sees only a visible actor and their own targets."""
    try:
        verb, move = table.runner.read(table.head.line.removeprefix("force "))
    except MoveError:  # the opening rolls belong to no move
        return ""
    if verb.gm or not eyes.sees(move.actor):
        return ""
    targets = verb.targets(move)
    if move.actor.name in eyes.own:
        doing, named = verb_title(verb), [one for one in targets if eyes.sees(one)]
    else:
        doing, named = eyes.name(move.actor), [one for one in targets if one.name in eyes.own]
    return Joined([doing, Joined(map(eyes.name, named), ", ")], " → ") if named else ""
