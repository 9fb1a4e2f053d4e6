"""Running moves again: one that has waited for an answer, and those that follow a corrected one."""

from affray.errors import IllegalMoveError, MoveError
from affray.game_api.seats import Eyes
from affray.game_api.syntax.format import quote
from affray.i18n import Joined, msg, plural
from affray.table.move_runner import START
from affray.table.questions import answer_first
from affray.table.rulings import Show
from affray.table.storage.rows import Answer, Resumption, Row
from affray.table.storage.store import HistoryRow
from affray.table.timeline import Timeline

_LONGEST_NOTE = 1000


def replay(
    timeline: Timeline,
    move: Row | HistoryRow,
    answers: list[Answer],
    undo_to: int,
    then: Resumption | None,
    gm: bool = True,
) -> str:
    """Make a move again after the head, then the later ones. Return a remark if any wait or are taken back."""
    if then is not None and then.seed is not None:
        timeline.runner.reseed(then.seed)
    timeline.add(move.line, move.by, undo_to, answers, then)
    if then is None:
        return ""
    for place, id in enumerate(then.later):
        left = len(then.later) - place
        if timeline.head.question:
            waiting = plural(
                "One later move will be made again once this is answered.",
                "{count} later moves will be made again once this is answered.",
                left,
            )
            return waiting if gm else ""
        row = timeline.store.history(timeline.header.id, id, 1)[0]
        try:
            _refuse_changed_power(timeline, row)
            timeline.add(row.line, row.by, undo_to, row.answers, Resumption(then.undo_to, then.later[place + 1 :]))
        except MoveError as error:
            lost = plural(
                "One later move was taken back, since move {number} ({line}) is refused now:",
                "{count} later moves were taken back, since move {number} ({line}) is refused now:",
                left,
                number=row.number,
                line=timeline.runner.shown_line(row),
            )
            remark = Joined([lost, str(error), msg("`undo` brings it all back.")])
            if gm:
                return remark
            # A player's answer has led here. The reason may hold secrets, so it goes to the GM's log.
            timeline.add(f"note {quote(remark[:_LONGEST_NOTE])}", "person", undo_to)
            return msg("After the GM's correction, the later moves no longer fit and were taken back.")
    return ""


def _refuse_changed_power(timeline: Timeline, move: HistoryRow) -> None:
    """The same line is one action in a fight and a whole remedy after it, so it must not pass from one to the other."""
    if move.line == START or not timeline.runner.stored(move.line).verb.uses_power:
        return
    head = timeline.head
    timeline.go_to(timeline.row(timeline.row(move.id).parent))
    was_over = timeline.runner.fight.over
    timeline.go_to(head)
    if was_over != timeline.runner.fight.over:
        raise IllegalMoveError(msg("The fight is not over.") if was_over else msg("The fight is over."))


def resume(timeline: Timeline, answers: list[Answer], gm: bool) -> tuple[str, int]:
    """Run the waiting move again with more answers. Return a remark, and the row to which undo now leads.

    Undo takes back the whole move. For a move by a tactic on `auto`, it returns to the question.
    """
    waiting = timeline.head
    undo_to = waiting.id if waiting.by == "tactic" else waiting.undo_to
    undo_to = undo_to if waiting.resumption is None else waiting.resumption.undo_to
    timeline.go_to(timeline.row(waiting.parent))
    return replay(timeline, waiting, waiting.answers + answers, undo_to, waiting.resumption, gm), undo_to


def rule_meanwhile(timeline: Timeline, line: str, eyes: Eyes) -> str:
    """Make a ruling just before the waiting move, which keeps its answers. Undo then takes back the ruling alone."""
    waiting = timeline.head
    assert waiting.question is not None
    advice, shown = answer_first(waiting.question, waiting.number > 1), timeline.runner.shown_line(waiting)
    timeline.go_to(timeline.row(waiting.parent))
    ruling = timeline.runner.typed(line, eyes)
    if waiting.number == 1 and not isinstance(ruling.move, Show):
        raise IllegalMoveError(
            Joined([msg("Until the fight has started, the only rulings are show, hide and reveal."), advice])
        )
    timeline.add(ruling, "person", waiting.id)
    if timeline.head.question:
        raise IllegalMoveError(Joined([msg("That ruling needs an answer of its own."), advice]))
    if any(timeline.head.state[field] != waiting.state[field] for field in ("round", "to_act", "called")):
        raise IllegalMoveError(Joined([msg("That ruling would end the turn."), advice]))
    then = waiting.resumption
    if not (then and then.later) and waiting.by != "tactic":
        then = Resumption(timeline.head.id if waiting.number > 1 else 0, [], then.seed if then else None)
    place = len(timeline.new_rows)
    try:
        remark = replay(timeline, waiting, waiting.answers, waiting.id, then)
    except MoveError as error:
        refused = msg("After that ruling, `{line}` would be refused:", line=shown)
        raise IllegalMoveError(Joined([refused, str(error), advice])) from None
    if timeline.new_rows[place].events[: len(waiting.events)] != waiting.events:
        return Joined(
            [msg("The ruling counts as made before `{line}`, and has changed that move.", line=shown), remark]
        )
    return remark
